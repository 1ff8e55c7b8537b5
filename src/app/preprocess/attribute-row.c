#include "app/preprocess/attribute-row.h"

#include "app/widgets/common.h"
#include "plot/canvas.h"

#include <math.h>

enum {
    SHORT_NAME = 18, /* so many characters need no tooltip */
};

/* In font sizes. */
static const double HEIGHT = 2.9;
static const double BARS_WIDTH = 4.6;

struct _AditAttributeRow {
    GtkWidget parent;
    AditTable *table;
    guint column;
    AditBars *bars;
    gboolean lacks_bars; /* until new ones come, the same attribute keeps its former bars */
};

G_DEFINE_FINAL_TYPE(AditAttributeRow, adit_attribute_row, GTK_TYPE_WIDGET)

/* Such as "Numeric · Input · 3% missing". */
static char *describe(const AditAttributeRow *self)
{
    const AditAttribute *attribute = self->table->attributes[self->column];
    const gsize missing = self->bars && !self->lacks_bars ? self->bars->statistics.missing : 0;
    g_autofree char *gaps =
        missing ? g_strdup_printf(_("%s missing"),
                                  adit_share_shown((double)missing / self->table->rows).text)
                : NULL;
    return g_strjoin(" · ", adit_type_title(attribute->type), adit_role_title(attribute->role),
                     gaps, NULL);
}

static void announce(AditAttributeRow *self)
{
    g_autofree char *description = self->table ? describe(self) : g_strdup("");
    GtkWidget *item = gtk_widget_get_parent(GTK_WIDGET(self));
    gtk_accessible_update_property(GTK_ACCESSIBLE(item), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   self->table ? self->table->attributes[self->column]->name : "",
                                   GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, description, -1);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

gboolean adit_attribute_row_shows(AditAttributeRow *self, const AditTable *table, guint column)
{
    return self->table == table && (!table || self->column == column);
}

void adit_attribute_row_set(AditAttributeRow *self, const AditTable *table, guint column)
{
    if (adit_attribute_row_shows(self, table, column))
        return;
    g_autoptr(AditTable) former = self->table;
    if (!former || !table ||
        !g_str_equal(former->attributes[self->column]->name, table->attributes[column]->name))
        g_clear_pointer(&self->bars, adit_bars_free);
    self->table = table ? adit_table_ref(table) : NULL;
    self->column = column;
    self->lacks_bars = table != NULL;
    announce(self);
}

gboolean adit_attribute_row_lacks_bars(AditAttributeRow *self)
{
    return self->lacks_bars;
}

void adit_attribute_row_set_bars(AditAttributeRow *self, AditBars *bars)
{
    g_clear_pointer(&self->bars, adit_bars_free);
    self->bars = bars;
    self->lacks_bars = FALSE;
    announce(self);
}

static void draw_bars(const AditCanvas *canvas, const AditBars *bars, AditRect area, double alpha)
{
    const double width = area.width / MAX(bars->count, 1);
    const double gap = bars->labels && width >= 4 ? MAX(round(width / 8), 1) : 0;
    for (gsize bar = 0; bar < bars->count; bar++) {
        const double left = round(area.x + bar * width);
        double bottom = area.y + area.height;
        for (guint colour = 0; colour < bars->colours; colour++) {
            const double weight = bars->weights[bar * bars->colours + colour];
            if (!(weight > 0))
                continue;
            const double height = weight / bars->tallest * area.height;
            bottom -= height;
            cairo_rectangle(canvas->cr, left, bottom,
                            round(area.x + (bar + 1) * width) - left - gap, height);
            adit_set_paint(canvas, adit_faded(adit_bars_paint(bars, colour), alpha));
            cairo_fill(canvas->cr);
        }
    }
    const double base = area.y + area.height + 0.5;
    adit_draw_line(canvas, (AditPoint){area.x, base}, (AditPoint){area.x + area.width, base},
                   adit_faded(ADIT_MUTED, 0.5), 1);
}

static void draw(const AditAttributeRow *self, const AditCanvas *canvas, double width,
                 double height)
{
    const AditAttribute *attribute = self->table->attributes[self->column];
    const double bars_width = round(BARS_WIDTH * canvas->theme.font_size);
    const gboolean ignored = attribute->role == ADIT_ROLE_IGNORED;
    g_autofree char *description = describe(self);
    adit_draw_text(canvas, attribute->name, (AditPoint){0, 0.3 * height},
                   (AditTextStyle){ignored ? ADIT_MUTED : ADIT_INK, 1.04, .align_y = 0.5,
                                   .max_width = width - bars_width - 6,
                                   .bold = attribute->role == ADIT_ROLE_CLASS});
    adit_draw_text(canvas, description, (AditPoint){0, 0.77 * height},
                   (AditTextStyle){ADIT_MUTED, 0.86, .align_y = 0.5, .max_width = width});
    if (self->bars)
        draw_bars(canvas, self->bars,
                  (AditRect){width - bars_width, 2, bars_width, round(0.5 * height)},
                  ignored ? 0.35 : 1);
}

/* A list view keeps some two hundred rows, and labels for them all would stall it. */
static void adit_attribute_row_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    const AditAttributeRow *self = ADIT_ATTRIBUTE_ROW(widget);
    const graphene_rect_t area = {
        {0, 0}, {(float)gtk_widget_get_width(widget), (float)gtk_widget_get_height(widget)}};
    if (!self->table)
        return;
    cairo_t *cr = gtk_snapshot_append_cairo(snapshot, &area);
    g_auto(AditCanvas) canvas =
        adit_canvas_begin(cr, adit_widget_theme(widget), NULL, gtk_widget_get_scale_factor(widget));
    draw(self, &canvas, (double)area.size.width, (double)area.size.height);
    cairo_destroy(cr);
}

static void adit_attribute_row_measure(GtkWidget *widget, GtkOrientation orientation, int for_size,
                                       int *minimum, int *natural, int *minimum_baseline,
                                       int *natural_baseline)
{
    *minimum = *natural = orientation == GTK_ORIENTATION_VERTICAL
                              ? (int)(HEIGHT * adit_widget_theme(widget).font_size)
                              : 0;
}

static gboolean adit_attribute_row_query_tooltip(GtkWidget *widget, int x, int y, gboolean keyboard,
                                                 GtkTooltip *tooltip)
{
    const AditAttributeRow *self = ADIT_ATTRIBUTE_ROW(widget);
    const char *name = self->table ? self->table->attributes[self->column]->name : "";
    gtk_tooltip_set_text(tooltip, name);
    return g_utf8_strlen(name, -1) > SHORT_NAME;
}

static void adit_attribute_row_finalize(GObject *object)
{
    AditAttributeRow *self = ADIT_ATTRIBUTE_ROW(object);
    g_clear_pointer(&self->table, adit_table_unref);
    g_clear_pointer(&self->bars, adit_bars_free);
    G_OBJECT_CLASS(adit_attribute_row_parent_class)->finalize(object);
}

static void adit_attribute_row_class_init(AditAttributeRowClass *class)
{
    G_OBJECT_CLASS(class)->finalize = adit_attribute_row_finalize;
    GTK_WIDGET_CLASS(class)->snapshot = adit_attribute_row_snapshot;
    GTK_WIDGET_CLASS(class)->measure = adit_attribute_row_measure;
    GTK_WIDGET_CLASS(class)->query_tooltip = adit_attribute_row_query_tooltip;
    gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(class), GTK_ACCESSIBLE_ROLE_PRESENTATION);
}

static void adit_attribute_row_init(AditAttributeRow *self)
{
    gtk_widget_set_has_tooltip(GTK_WIDGET(self), TRUE);
    adit_connect(adw_style_manager_get_default(), "notify", gtk_widget_queue_draw, self);
}
