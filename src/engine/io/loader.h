/* Reads the rows of a text format in parallel, straight into columns. A format supplies the
 * function that reads one line. */
#pragma once

#include "engine/io/input.h"
#include "engine/io/scanner.h"

typedef struct {
    gboolean is_text; /* it takes adit_row_put_text() */
    gboolean is_kept; /* a former load filled it, and this one leaves it alone */
    AditColumn *values;
    AditLabels *labels;         /* of a text column, in order of appearance */
    AditLabels **worker_labels; /* while loading */
} AditLoadedColumn;

typedef struct AditRow AditRow;

/* A format puts this first in its own state, fills in the first part and calls adit_load(). */
typedef struct {
    const AditInput *input;
    AditSyntax syntax;
    const char *begin;
    const char *end;
    /* Passes one line, and returns whether it was a row. It may set the row's error. */
    gboolean (*read_row)(AditRow *row);
    /* If set, it is tried first, to pass many rows at once. It returns how many. */
    gsize (*read_rows)(AditRow *row);
    gboolean sparse; /* cells past `width` then add columns */
    gboolean weighted;
    guint width;
    AditLoadedColumn *columns;

    gsize rows;
    double *weights;
} AditLoader;

struct AditRow {
    AditLoader *loader;
    AditScanner scanner;
    gsize index;
    guint worker;
    AditBuffer *entries;
    AditBuffer scratch; /* for the format */
    gsize text_bytes;   /* what its new texts take */
    GError **error;
};

gboolean adit_loader_set_width(AditLoader *loader, gsize width, GError **error);
gboolean adit_fail_too_wide(GError **error);
void adit_loader_clear(AditLoader *loader);

gboolean adit_load(AditLoader *loader, const AditJob *job, GError **error);

/* How many lines from @begin to @end are not empty. */
gsize adit_count_lines(const char *begin, const char *end);

/* Makes the table of the loaded columns, which it takes; those whose attribute is NULL are left
 * out. Text columns give their labels to their attributes. */
AditTable *adit_loader_finish(AditLoader *loader, const char *name, GPtrArray *attributes,
                              GError **error);

/* An array for the above. */
GPtrArray *adit_attributes_new(void);

void adit_row_put_sparse(AditRow *row, guint column, double value);

/* Cells that are not put hold 0, or the empty text. */
static inline void adit_row_put(AditRow *row, guint column, double value)
{
    if (row->entries)
        adit_row_put_sparse(row, column, value);
    else
        row->loader->columns[column].values->values[row->index] = value;
}

void adit_row_put_text(AditRow *row, guint column, const char *text);

/* Fails at the row's last token, with the value FALSE. */
#define adit_row_fail(row, ...)                                                                    \
    adit_input_fail((row)->loader->input, (row)->scanner.start, (row)->error, __VA_ARGS__)

/* Fails because the line ended after @count of @width values. */
gboolean adit_row_fail_short(AditRow *row, guint count, guint width);

/* Fails because the last cell is one more than @width. */
gboolean adit_row_fail_long(AditRow *row, guint width);
