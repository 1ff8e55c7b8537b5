/* The geometry and drawing of a grid. Only the cells in view are ever looked at, so neither the
 * number of rows nor that of columns matters. */
#pragma once

#include "plot/canvas.h"

enum {
    ADIT_SHEET_MARGIN = -1, /* the row of the headings, or the column of the row numbers */
};

typedef struct {
    gssize row;
    gint column;
} AditSheetCell;

/* A cell's text, or NULL for the usual one. */
typedef char *(*AditCellText)(const AditTable *table, gsize row, guint column);

typedef struct {
    AditTable *table;
    AditCellText cell_text; /* may be NULL */
    gboolean data_rows;     /* rows go by their ids */
    gboolean shows_selection;
    gint sort_column; /* -1 if there is none */
    gboolean descending;
    AditSheetCell cursor;
    gboolean focused;
    AditPoint scroll;
    /* Set by adit_sheet_measure(). */
    double font_size;
    double row_height;
    int lines; /* of text in a row */
    double gutter;
    double *edges; /* of the columns, from 0; one more than there are columns */
} AditSheet;

void adit_sheet_measure(AditSheet *sheet, double font_size, double width);

/* Widens or narrows one column. */
void adit_sheet_resize(AditSheet *sheet, guint column, double width);

/* The size of all the cells, with the margins. */
AditPoint adit_sheet_size(const AditSheet *sheet);

AditRect adit_sheet_cell_bounds(const AditSheet *sheet, AditSheetCell cell);

/* FALSE beyond the last row or column. */
gboolean adit_sheet_locate(const AditSheet *sheet, AditPoint at, AditSheetCell *cell);

/* Free with g_free(). */
char *adit_sheet_text(const AditSheet *sheet, AditSheetCell cell);

void adit_sheet_draw(const AditSheet *sheet, const AditCanvas *canvas, AditRect bounds);
