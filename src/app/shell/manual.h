/* The pages of docs/, which are built into the program, as blocks to lay out. */
#pragma once

#include <gio/gio.h>

#define ADIT_MANUAL_FOLDER "/org/adit/Adit/docs/"

typedef enum {
    ADIT_BLOCK_PARAGRAPH,
    ADIT_BLOCK_HEADING,
    ADIT_BLOCK_ITEM,
    ADIT_BLOCK_CODE,
    ADIT_BLOCK_TABLE,
    ADIT_BLOCK_IMAGE,
} AditBlockType;

typedef struct {
    AditBlockType type;
    GPtrArray *cells; /* GStrings of Pango markup: a table's row by row, else just one */
    GString *plain;   /* all of it without markup */
    guint level;      /* of a heading, from 1 */
    guint number;     /* of an item in a numbered list, else 0 */
    guint columns;    /* of a table */
    char *image;      /* its resource path */
} AditBlock;

/* The file names of the pages, such as "files.md", in reading order. */
GStrv adit_manual_pages(void);

char *adit_manual_title(const char *page);

/* The AditBlocks of one of the pages. */
GPtrArray *adit_manual_read(const char *page);

/* Whether a link that ends in #@anchor leads to @block. */
gboolean adit_block_has_anchor(const AditBlock *block, const char *anchor);
