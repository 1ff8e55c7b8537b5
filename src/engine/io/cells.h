/* Puts the cells of a delimited file into its columns. */
#pragma once

#include "engine/io/layout.h"
#include "engine/io/loader.h"

#include <stdatomic.h>

typedef struct {
    AditLoader loader;
    AditLayout layout;
    atomic_bool *misfits; /* a column each: it was taken for numbers or dates and is not */
    gboolean is_grid;     /* from a workbook, whose rows end at their last cell */
    atomic_size_t short_rows;
    atomic_size_t first_short; /* its offset in the file */
} AditDelimited;

/* The loader's two functions. The second reads regular lines, a column at a time. */
gboolean adit_delimited_row(AditRow *row);
gsize adit_delimited_rows(AditRow *row);
