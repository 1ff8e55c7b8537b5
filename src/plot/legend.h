/* The key of a chart or panel: entries that can select their rows, and a colour bar. */
#pragma once

#include "plot/figure.h"

typedef enum {
    ADIT_KEY_MARKER,
    ADIT_KEY_BOX,
    ADIT_KEY_LINE,
    ADIT_KEY_DASHES,
    ADIT_KEY_RING, /* the marker's outline */
} AditKey;

typedef struct AditLegend AditLegend;

AditLegend *adit_legend_new(void);
void adit_legend_free(AditLegend *legend);

/* Texts are copied. A heading names the entries after it. */
void adit_legend_add_heading(AditLegend *legend, const char *text);
void adit_legend_add(AditLegend *legend, const char *text, AditKey key, AditPaint paint,
                     AditShape shape);

/* Lets a click on the last entry select the rows that have @value, or NAN, in @column. */
void adit_legend_link(AditLegend *legend, const AditTable *table, guint column, double value);

/* A heading and a linked entry for each label of a nominal column that some row has, in its group's
 * colour and shape; and one for missing values, if there are any. */
void adit_legend_add_groups(AditLegend *legend, const AditTable *table, guint column, AditKey key);

/* A colour bar for a ramp, shade, diverging or grey paint whose ends stand for @low and @high. */
void adit_legend_set_bar(AditLegend *legend, const char *title, AditPaintKind kind, double low,
                         double high);

/* Draws above or beside the picture, and returns what is left of @bounds. */
AditRect adit_legend_draw(AditLegend *legend, const AditCanvas *canvas, AditRect bounds);

gboolean adit_legend_hit(const AditLegend *legend, AditPointer pointer, AditHit *hit);
