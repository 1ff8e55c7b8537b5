/* One writer a format. Rows are written in parallel, so a writer keeps no state of its own. */
#pragma once

#include "engine/base/job.h"
#include "engine/io/dates.h"
#include "engine/table/table.h"

typedef struct {
    const AditTable *table;
    const AditJob *job;
    AditDatePrecision *precisions; /* a column each */
} AditOutput;

/* A row's cells: all of them, or with `columns` those that a sparse row must state. */
typedef struct {
    const double *values;
    const guint32 *columns;
    guint count;
    double weight;
    gsize index;
} AditOutputRow;

typedef struct {
    const char *id; /* and extension */
    gboolean may_be_sparse;
    void (*head)(const AditOutput *output, GString *text);
    void (*row)(const AditOutput *output, const AditOutputRow *row, GString *text);
    const char *tail;
} AditWriter;

extern const AditWriter adit_arff_writer, adit_xrff_writer, adit_csv_writer, adit_tsv_writer;

static inline guint adit_output_column(const AditOutputRow *row, guint cell)
{
    return row->columns ? row->columns[cell] : cell;
}

/* Appends @text as the format needs it. */
typedef void AditQuoter(GString *output, const char *text);

/* Appends a known value. Texts and dates go through @quote; a list's items are parted by commas. */
void adit_output_value(const AditOutput *output, guint column, double value, AditQuoter *quote,
                       GString *text);
