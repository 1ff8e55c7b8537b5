/* The first rows of a delimited file, from which its layout is guessed. */
#pragma once

#include "engine/io/input.h"
#include "engine/io/scanner.h"

/* In the order of the option's choices, which is also the order of preference. */
typedef enum {
    ADIT_SEPARATOR_AUTO,
    ADIT_SEPARATOR_TAB,
    ADIT_SEPARATOR_SEMICOLON,
    ADIT_SEPARATOR_COMMA,
    ADIT_SEPARATOR_BAR,
    ADIT_SEPARATOR_SPACE,
    ADIT_SEPARATOR_NONE,
} AditSeparator;

typedef struct {
    const char *begin;
    const char *end;
    GPtrArray *cells;
    guint filled;             /* cells that are not empty */
    guint extent;             /* cells up to the last of those */
    gboolean is_quoted;       /* every cell is */
    gboolean first_is_quoted; /* the first filled one is */
    gboolean after_blank;     /* an empty row stands before it */
} AditSampleRow;

typedef struct {
    AditSeparator separator;
    AditSyntax syntax;
    const char *begin;
    AditSampleRow *rows; /* none is empty */
    guint count;
    guint width;       /* the commonest number of cells */
    char point;        /* the decimal mark of a workbook's sheet; else 0 */
    guint least_width; /* of a workbook's sheet, whose rows end at their last cell; else 0 */
} AditSample;

/* Samples from the line that the option “skip” gives. ADIT_SEPARATOR_AUTO takes the option's
 * separator, or the one that suits best. */
AditSample *adit_sample_new(const AditInput *input, AditSeparator separator);
void adit_sample_free(AditSample *sample);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AditSample, adit_sample_free)

/* Leaves out the rows from @end on. */
void adit_sample_cut(AditSample *sample, const char *end);

void adit_sample_note_separator(const AditSample *sample, const AditInput *input);

AditSampleRow adit_sample_row(const AditSyntax *syntax, const char *begin, const char *end);
void adit_sample_row_clear(AditSampleRow *row);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(AditSampleRow, adit_sample_row_clear)

/* Empty past the row's end. */
static inline const char *adit_sample_cell(const AditSampleRow *row, guint column)
{
    return column < row->cells->len ? row->cells->pdata[column] : "";
}
