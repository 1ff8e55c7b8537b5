#include "plot/legend.h"

#include "engine/base/i18n.h"
#include "engine/base/number.h"
#include "engine/table/statistics.h"
#include "plot/axis.h"

enum {
    MAX_GROUP_ENTRIES = 120,
    MAX_ROWS_ABOVE = 2,
    BAR_STOPS = 12,
    ROW_HEIGHT = 19,
    TIGHT_ROW_HEIGHT = 14,
    KEY_WIDTH = 19,
    ENTRY_GAP = 14,
    MAX_TEXT_WIDTH = 170,
};

static const double TEXT_SIZE = 0.93;

typedef struct {
    char *text;
    gboolean heading;
    AditKey key;
    AditPaint paint;
    AditShape shape;
    AditTable *table; /* with the two below, what a click selects */
    guint column;
    double value;
    double width;
    AditRect box; /* of the last drawing; empty if it did not fit */
} Entry;

struct AditLegend {
    GArray *entries;
    gsize left_out;
    double measured_at; /* the font size that the widths are for */
    char *bar_title;
    AditPaintKind bar_kind;
    AditAxis bar_axis;
};

static void clear_entry(Entry *entry)
{
    g_free(entry->text);
    g_clear_pointer(&entry->table, adit_table_unref);
}

AditLegend *adit_legend_new(void)
{
    AditLegend *legend = g_new0(AditLegend, 1);
    legend->entries = g_array_new(FALSE, FALSE, sizeof(Entry));
    g_array_set_clear_func(legend->entries, (GDestroyNotify)clear_entry);
    return legend;
}

void adit_legend_free(AditLegend *legend)
{
    g_array_unref(legend->entries);
    g_free(legend->bar_title);
    g_free(legend);
}

static Entry *entry_at(const AditLegend *legend, guint index)
{
    return &g_array_index(legend->entries, Entry, index);
}

void adit_legend_add_heading(AditLegend *legend, const char *text)
{
    g_array_append_vals(legend->entries, &(Entry){g_strdup(text), TRUE}, 1);
}

void adit_legend_add(AditLegend *legend, const char *text, AditKey key, AditPaint paint,
                     AditShape shape)
{
    g_array_append_vals(legend->entries, &(Entry){g_strdup(text), FALSE, key, paint, shape}, 1);
}

void adit_legend_link(AditLegend *legend, const AditTable *table, guint column, double value)
{
    Entry *entry = entry_at(legend, legend->entries->len - 1);
    entry->table = adit_table_ref(table);
    entry->column = column;
    entry->value = value;
}

void adit_legend_add_groups(AditLegend *legend, const AditTable *table, guint column, AditKey key)
{
    const AditAttribute *attribute = table->attributes[column];
    g_autoptr(AditTable) unweighted = adit_table_with_weights(table, NULL, NULL);
    g_autofree double *counts = adit_label_weights(unweighted, column, NULL);
    adit_legend_add_heading(legend, adit_attribute_title(attribute));
    double missing = table->rows;
    for (guint label = 0, added = 0; counts && label < adit_labels_count(attribute->labels);
         label++) {
        missing -= counts[label];
        if (counts[label] > 0 && added++ >= MAX_GROUP_ENTRIES) {
            legend->left_out++;
        } else if (counts[label] > 0) {
            adit_legend_add(legend, adit_labels_get(attribute->labels, label), key,
                            adit_group_paint(label), adit_group_shape(label));
            adit_legend_link(legend, table, column, label);
        }
    }
    if (counts && missing > 0) {
        /* Only a report's columns have titles, and there a row without a group is noise. */
        adit_legend_add(legend, attribute->title ? _("None") : _("Missing"), key,
                        adit_group_paint(-1), adit_group_shape(-1));
        adit_legend_link(legend, table, column, NAN);
    }
}

void adit_legend_set_bar(AditLegend *legend, const char *title, AditPaintKind kind, double low,
                         double high)
{
    g_free(legend->bar_title);
    legend->bar_title = g_strdup(title);
    legend->bar_kind = kind;
    legend->bar_axis = (AditAxis){.low = low, .high = high};
}

static AditTextStyle entry_style(const Entry *entry, double max_width)
{
    return (AditTextStyle){entry->heading ? ADIT_MUTED : ADIT_INK, TEXT_SIZE, 0, 0.5, max_width};
}

static double key_width(const AditCanvas *canvas, const Entry *entry)
{
    return entry->heading ? 0 : adit_scaled(canvas, KEY_WIDTH);
}

static void draw_key(const AditCanvas *canvas, const Entry *entry, AditPoint centre)
{
    const double radius = adit_scaled(canvas, 4.5);
    if (entry->key == ADIT_KEY_LINE || entry->key == ADIT_KEY_DASHES) {
        cairo_set_dash(canvas->cr, &(double){radius * 0.7}, entry->key == ADIT_KEY_DASHES, 0);
        adit_draw_line(canvas, (AditPoint){centre.x - 1.6 * radius, centre.y},
                       (AditPoint){centre.x + 1.6 * radius, centre.y}, entry->paint, 2);
        cairo_set_dash(canvas->cr, NULL, 0, 0);
        return;
    }
    if (entry->key == ADIT_KEY_BOX)
        adit_path_rounded(canvas, adit_rect_inset((AditRect){centre.x, centre.y}, -1.2 * radius),
                          2);
    else
        adit_path_shape(canvas, entry->shape, centre, radius);
    if (entry->key == ADIT_KEY_RING)
        adit_finish_path(canvas, (AditPaint){0}, entry->paint, 1.5);
    else
        adit_finish_path(canvas, entry->paint, (AditPaint){0}, 0);
}

static void draw_entries(const AditLegend *legend, const AditCanvas *canvas)
{
    for (guint i = 0; i < legend->entries->len; i++) {
        const Entry *entry = entry_at(legend, i);
        const double middle = entry->box.y + entry->box.height / 2;
        const double key = key_width(canvas, entry);
        if (entry->box.height == 0)
            continue;
        if (!entry->heading)
            draw_key(canvas, entry, (AditPoint){entry->box.x + key * 0.4, middle});
        adit_draw_text(canvas, entry->text, (AditPoint){entry->box.x + key, middle},
                       entry_style(entry, entry->box.width - key + 1));
    }
}

/* Returns the height taken, or 0 if the entries need too many rows. */
static double place_above(const AditLegend *legend, const AditCanvas *canvas, AditRect bounds)
{
    const double row_height = adit_scaled(canvas, ROW_HEIGHT);
    double x = 0;
    int row = 0;
    for (guint i = 0; i < legend->entries->len; i++) {
        Entry *entry = entry_at(legend, i);
        const double width = MIN(entry->width, bounds.width);
        if (x + width > bounds.width) {
            x = 0;
            row++;
        }
        entry->box = (AditRect){bounds.x + x, bounds.y + row * row_height, width, row_height};
        x += width + adit_scaled(canvas, entry->heading ? ENTRY_GAP / 2.0 : ENTRY_GAP);
    }
    return row < MAX_ROWS_ABOVE && !legend->left_out ? (row + 1.25) * row_height : 0;
}

/* Returns the width taken. */
static double place_beside(const AditLegend *legend, const AditCanvas *canvas, AditRect bounds)
{
    const double gap = adit_scaled(canvas, 8);
    const guint count = legend->entries->len;
    const guint most_rows =
        MAX((guint)(bounds.height / adit_scaled(canvas, TIGHT_ROW_HEIGHT)), 3) - 1;
    double width = adit_scaled(canvas, 56);
    for (guint i = 0; i < count; i++)
        width = MAX(width, entry_at(legend, i)->width);
    const guint wanted = MAX((count + most_rows - 1) / most_rows, 1);
    const guint columns = CLAMP((guint)(bounds.width * 0.36 / adit_scaled(canvas, 85)), 1, wanted);
    const guint rows = MIN(most_rows, (count + columns - 1) / columns);
    const double row_height = MIN(adit_scaled(canvas, ROW_HEIGHT), bounds.height / (rows + 1));
    width = MIN(width + gap, bounds.width * 0.36 / columns);
    const double left = bounds.x + bounds.width - columns * width + gap;
    for (guint i = 0; i < count; i++) {
        const guint column = i / rows;
        entry_at(legend, i)->box =
            (AditRect){left + column * width, bounds.y + i % rows * row_height, width - gap,
                       column < columns ? row_height : 0};
    }
    const gsize hidden = legend->left_out + count - MIN(count, rows * columns);
    if (hidden > 0) {
        g_autofree char *more = g_strdup_printf(_("%s more"), adit_count_shown(hidden).text);
        adit_draw_text(canvas, more, (AditPoint){left, bounds.y + MIN(rows, count) * row_height},
                       (AditTextStyle){ADIT_MUTED, TEXT_SIZE, .max_width = columns * width - gap});
    }
    return columns * width + gap / 2;
}

static void fill_bar(const AditLegend *legend, const AditCanvas *canvas, AditRect bar)
{
    cairo_pattern_t *gradient = cairo_pattern_create_linear(0, bar.y + bar.height, 0, bar.y);
    for (int stop = 0; stop <= BAR_STOPS; stop++) {
        const double share = (double)stop / BAR_STOPS;
        const double value = legend->bar_kind == ADIT_PAINT_DIVERGING ? 2 * share - 1 : share;
        const AditColour colour = adit_colour(&canvas->theme, adit_paint(legend->bar_kind, value));
        cairo_pattern_add_color_stop_rgb(gradient, share, colour.red, colour.green, colour.blue);
    }
    cairo_set_source(canvas->cr, gradient);
    adit_path_rounded(canvas, bar, 2);
    cairo_fill_preserve(canvas->cr);
    adit_finish_path(canvas, (AditPaint){0}, ADIT_GRID, 1);
    cairo_pattern_destroy(gradient);
}

/* Returns the width taken. */
static double draw_bar(const AditLegend *legend, const AditCanvas *canvas, AditRect bounds)
{
    const AditTextStyle tick_style = {ADIT_MUTED, 0.85, 0, 0.5};
    const double unit = adit_scaled(canvas, 1);
    const double height = MIN(bounds.height * 0.7, 240 * unit);
    const double top = bounds.y + (bounds.height - height) * 0.4;
    AditScale scale = adit_scale_at_rest(&legend->bar_axis);
    scale.from = top + height;
    scale.to = top;
    g_autoptr(GArray) ticks =
        adit_axis_ticks(&legend->bar_axis, &scale, MIN(30 * unit, height / 4));
    double text_width = 0;
    for (guint i = 0; i < ticks->len; i++)
        text_width = MAX(text_width, adit_text_width(canvas, g_array_index(ticks, AditTick, i).text,
                                                     tick_style));
    const double width = 46 * unit + text_width;
    const double left = bounds.x + bounds.width - width + 12 * unit;
    fill_bar(legend, canvas, (AditRect){left, top, 11 * unit, height});
    for (guint i = 0; i < ticks->len; i++) {
        const AditTick *tick = &g_array_index(ticks, AditTick, i);
        adit_draw_text(canvas, tick->text,
                       (AditPoint){left + 15 * unit, adit_scale_map(&scale, tick->value)},
                       tick_style);
    }
    adit_draw_text(
        canvas, legend->bar_title, (AditPoint){bounds.x + bounds.width, top + height / 2},
        (AditTextStyle){ADIT_INK, TEXT_SIZE, 0.5, 1, bounds.height * 0.85, .angle = -G_PI_2});
    return width;
}

AditRect adit_legend_draw(AditLegend *legend, const AditCanvas *canvas, AditRect bounds)
{
    for (guint i = 0; legend->measured_at != canvas->theme.font_size && i < legend->entries->len;
         i++) {
        Entry *entry = entry_at(legend, i);
        entry->width = key_width(canvas, entry) +
                       adit_text_width(canvas, entry->text,
                                       entry_style(entry, adit_scaled(canvas, MAX_TEXT_WIDTH)));
    }
    legend->measured_at = canvas->theme.font_size;
    if (legend->entries->len > 0) {
        const double height = place_above(legend, canvas, bounds);
        bounds.y += height;
        bounds.height -= height;
        if (height == 0)
            bounds.width -= place_beside(legend, canvas, bounds);
        draw_entries(legend, canvas);
    }
    if (legend->bar_title)
        bounds.width -= draw_bar(legend, canvas, bounds);
    return bounds;
}

gboolean adit_legend_hit(const AditLegend *legend, AditPointer pointer, AditHit *hit)
{
    for (guint i = 0; i < legend->entries->len; i++) {
        const Entry *entry = entry_at(legend, i);
        if (!entry->table || entry->box.height == 0 || !adit_rect_contains(entry->box, pointer.at))
            continue;
        hit->text = g_strdup_printf("%s\n%s", entry->text, _("Click to select these rows"));
        hit->outline =
            (AditRect){entry->box.x - 2, entry->box.y, entry->box.width + 6, entry->box.height};
        if (pointer.gesture == ADIT_CLICK)
            hit->rows =
                adit_selection_of_range(entry->table, entry->column, entry->value, entry->value);
        return TRUE;
    }
    return FALSE;
}
