/* What a report is made of, before it is set as HTML or PDF. Every text in it is plain. */
#pragma once

#include "plot/export.h"
#include "plot/report/write-up.h"

typedef enum {
    ADIT_BLOCK_CHAPTER,   /* only a title */
    ADIT_BLOCK_HEADLINES, /* cells: a score's value and its name, in turn */
    ADIT_BLOCK_FACTS,     /* cells: rows that each begin with a name */
    ADIT_BLOCK_TABLE,     /* cells: the header, then the rows */
    ADIT_BLOCK_CARD,      /* cells: a cluster's name, then lines about it */
    ADIT_BLOCK_FIGURE,
    ADIT_BLOCK_TEXT, /* cells: paragraphs */
} AditBlockKind;

enum {
    /* As many as fit across a page. A wider table is set as several. */
    ADIT_BLOCK_COLUMNS = 9,
};

typedef struct {
    AditBlockKind kind;
    char *title; /* above it; may be NULL */
    char *note;  /* below it; may be NULL */
    GPtrArray *cells;
    guint columns;
    gboolean numeric[ADIT_BLOCK_COLUMNS];
    guint group; /* of a card */
    AditFigure *figure;
    AditPage page; /* of the figure */
} AditBlock;

GPtrArray *adit_blocks_new(void);

/* Returns the block, which @blocks owns. */
AditBlock *adit_blocks_add(GPtrArray *blocks, AditBlockKind kind, const char *title, guint columns);

/* Adds a cell on one line, cut if it is very long. */
void adit_block_put(AditBlock *block, const char *text);

/* The same, taking @text. */
void adit_block_take(AditBlock *block, char *text);

/* Adds a series, matrix, table or tree, cut if it is long. @row_names may be NULL. */
gboolean adit_blocks_add_section(GPtrArray *blocks, const AditSection *section,
                                 const AditLabels *row_names, GError **error);

gboolean adit_blocks_add_chapter(GPtrArray *blocks, const AditChapter *chapter,
                                 const char *data_name, const AditJob *job, GError **error);

GBytes *adit_set_html(const char *title, const char *byline, const GPtrArray *blocks,
                      const AditJob *job, GError **error);
GBytes *adit_set_pdf(const char *title, const char *byline, const GPtrArray *blocks,
                     const AditJob *job, GError **error);
