/* A figure to read: lines of a table, and paragraphs between them. It grows to fill a large room,
 * and scrolls in a small one. */
#pragma once

#include "plot/figure.h"

/* The rows whose value in `column` lies from `low` to `high`. */
typedef struct {
    guint column;
    double low;
    double high;
} AditRowRange;

/* The sheet copies the texts. Any member may be unset. */
typedef struct {
    const char *text;
    const char *aside;   /* small and muted, below the text */
    const char *details; /* shown on hover */
    gboolean bold;
    gboolean muted;
    AditPaint key; /* a class's marker before the text */
    AditPaint bar; /* behind the text, `share` of the cell wide */
    double share;
    gboolean is_switch; /* drawn with a switch, which is `on` or not */
    gboolean on;
    const char *scheme_change; /* see AditHit */
    guint range_count;         /* a click selects the rows that are in all of `ranges` */
    AditRowRange ranges[2];
} AditCell;

typedef struct AditWorksheet AditWorksheet;

/* The first of the @columns holds names, and wraps; the others hold figures. @rows is the table
 * that cells select from, or NULL. Takes @description. */
AditWorksheet *adit_worksheet_new(guint columns, const AditTable *rows, char *description);

/* Makes it a cell of a panel: it starts at the top, and its text never grows. */
void adit_worksheet_set_compact(AditWorksheet *sheet);

/* Adds a line with a cell for each column; @ruled draws a line above it. */
void adit_worksheet_add_line(AditWorksheet *sheet, const AditCell *cells, gboolean ruled);

/* Adds text that spans the columns; @spaced leaves a gap above it. */
void adit_worksheet_add_paragraph(AditWorksheet *sheet, AditCell cell, gboolean spaced);

/* The width and height that the last drawing left out, if @figure is a worksheet; else none. */
AditPoint adit_worksheet_overflow(const AditFigure *figure);

static inline AditFigure *adit_worksheet_figure(AditWorksheet *sheet)
{
    return (AditFigure *)sheet;
}

/* A bold cell with the name and marker of the class @label. */
static inline AditCell adit_class_cell(const AditLabels *labels, guint label)
{
    return (AditCell){adit_labels_get(labels, label), .details = adit_labels_get(labels, label),
                      .bold = TRUE, .key = adit_group_paint(label)};
}
