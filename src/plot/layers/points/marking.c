#include "plot/layers/points/marking.h"

#include "engine/base/i18n.h"
#include "engine/base/memory.h"
#include "engine/base/number.h"
#include "engine/base/random.h"
#include "engine/table/statistics.h"

#include <math.h>
#include <string.h>

enum {
    DETAIL_LINES = 10,
    MOST_SHAPES_IN_LEGEND = 14,
};

static const double SMALLEST_SIZE = 0.5;
static const double LARGEST_SIZE = 2.6;

void adit_marking_free(AditMarking *marking)
{
    const AditChannels *channels = &marking->channels;
    const AditTable *tables[] = {marking->table, channels->colour.table, channels->shape.table,
                                 channels->size.table, channels->label.table};
    for (gsize i = 0; i < G_N_ELEMENTS(tables); i++)
        if (tables[i])
            adit_table_unref((AditTable *)tables[i]);
    g_clear_pointer(&marking->selection, adit_selection_unref);
    g_free(marking->colours);
    g_free(marking->memberships);
    g_free(marking->selected);
    g_free(marking);
}

static AditChannel hold(AditChannel channel)
{
    return (AditChannel){channel.table ? adit_table_ref(channel.table) : NULL, channel.column};
}

static double value_of(AditChannel channel, gsize row)
{
    return adit_table_value(channel.table, row, channel.column);
}

static gboolean set_colours(AditMarking *marking, AditLegend *legend, const AditJob *job,
                            GError **error)
{
    const AditChannel colour = marking->channels.colour;
    const AditAttribute *attribute = adit_channel_attribute(colour);
    g_autoptr(AditColumn) column = adit_table_dense_column(colour.table, colour.column, error);
    g_autofree AditStatistics *range =
        adit_statistics_new(colour.table, &colour.column, 1, job, error);
    if (!column || !range)
        return FALSE;
    const double span = range->maximum - range->minimum;
    for (gsize row = 0; row < column->length; row++) {
        const double value = column->values[row];
        const double share = span > 0 ? (value - range->minimum) / span : 0.5;
        if (isfinite(value + share))
            marking->colours[row] =
                1 + (guint)(attribute->labels ? value : share * (ADIT_MOST_COLOURS - 1)) %
                        ADIT_MOST_COLOURS;
    }
    if (legend && attribute->labels)
        adit_legend_add_groups(legend, colour.table, colour.column,
                               marking->channels.shape.table ? ADIT_KEY_BOX : ADIT_KEY_MARKER);
    else if (legend)
        adit_legend_set_bar(legend, adit_attribute_title(attribute), ADIT_PAINT_RAMP,
                            range->minimum, range->maximum);
    return TRUE;
}

static void add_shape_keys(AditLegend *legend, AditChannel shape)
{
    const AditAttribute *attribute = adit_channel_attribute(shape);
    adit_legend_add_heading(legend, adit_attribute_title(attribute));
    for (guint label = 0; label < MIN(adit_channel_groups(shape), MOST_SHAPES_IN_LEGEND); label++) {
        adit_legend_add(legend, adit_labels_get(attribute->labels, label), ADIT_KEY_MARKER,
                        ADIT_MUTED, adit_group_shape(label));
        adit_legend_link(legend, shape.table, shape.column, label);
    }
}

static gboolean set_sizes(AditMarking *marking, AditLegend *legend, const AditJob *job,
                          GError **error)
{
    const AditChannel size = marking->channels.size;
    g_autofree AditStatistics *range = adit_statistics_new(size.table, &size.column, 1, job, error);
    if (!range)
        return FALSE;
    marking->size_low = range->minimum;
    marking->size_high = range->maximum;
    if (!legend)
        return TRUE;
    const AditAttribute *attribute = adit_channel_attribute(size);
    adit_legend_add_heading(legend, adit_attribute_title(attribute));
    for (int large = 0; large < 2; large++) {
        g_autofree char *value =
            adit_attribute_show(attribute, large ? range->maximum : range->minimum, 3);
        g_autofree char *text = g_strdup_printf(large ? _("largest %s") : _("smallest %s"), value);
        adit_legend_add(legend, text, ADIT_KEY_RING, ADIT_MUTED, ADIT_SHAPE_CIRCLE);
    }
    return TRUE;
}

AditMarking *adit_marking_new(const AditTable *table, const AditChannels *channels,
                              AditLegend *legend, const AditJob *job, GError **error)
{
    g_autoptr(AditMarking) marking = g_new0(AditMarking, 1);
    marking->table = adit_table_ref(table);
    marking->channels = (AditChannels){hold(channels->colour), NULL, hold(channels->shape),
                                       hold(channels->size), hold(channels->label)};
    marking->colours = adit_new(guint16, table->rows, error);
    marking->selected = adit_new(guint8, table->rows, error);
    if (!marking->colours || !marking->selected ||
        (channels->colour.table && !set_colours(marking, legend, job, error)))
        return NULL;
    for (gsize row = 0; !channels->colour.table && row < table->rows; row++)
        marking->colours[row] = 1;
    if (channels->shape.table && legend)
        add_shape_keys(legend, channels->shape);
    if (channels->size.table && !set_sizes(marking, legend, job, error))
        return NULL;
    const gsize shares =
        channels->memberships ? table->rows * adit_channel_groups(channels->colour) : 0;
    if (shares > 0 && !(marking->memberships = adit_new(float, shares, error)))
        return NULL;
    for (gsize i = 0; i < shares; i++)
        marking->memberships[i] = (float)channels->memberships[i];
    return g_steal_pointer(&marking);
}

static gboolean has_ramp(const AditMarking *marking)
{
    const AditAttribute *attribute = adit_channel_attribute(marking->channels.colour);
    return attribute && !attribute->labels;
}

void adit_marking_update(AditMarking *marking, const AditCanvas *canvas)
{
    for (int i = -1; i < ADIT_MOST_COLOURS; i++) {
        const AditPaint paint = has_ramp(marking) && i >= 0
                                    ? adit_paint(ADIT_PAINT_RAMP, i / (ADIT_MOST_COLOURS - 1.0))
                                    : adit_group_paint(i);
        const AditColour colour = adit_colour(&canvas->theme, paint);
        const float entry[] = {(float)colour.red, (float)colour.green, (float)colour.blue, 1};
        memcpy(marking->palette[i + 1], entry, sizeof entry);
    }
    if (canvas->selection == marking->selection)
        return;
    g_clear_pointer(&marking->selection, adit_selection_unref);
    marking->selection = adit_selection_ref(canvas->selection);
    for (gsize row = 0; row < marking->table->rows; row++)
        marking->selected[row] =
            adit_selection_has(canvas->selection, adit_table_id(marking->table, row));
}

const float *adit_marking_blend(const AditMarking *marking, gsize row, float *blend)
{
    const guint groups = adit_channel_groups(marking->channels.colour);
    float sums[4] = {0};
    for (guint group = 0; group < groups; group++)
        for (int channel = 0; channel < 4; channel++)
            sums[channel] += marking->memberships[row * groups + group] *
                             marking->palette[group % ADIT_MOST_COLOURS + 1][channel];
    return memcpy(blend, sums, sizeof sums);
}

void adit_marking_set_source(const AditMarking *marking, cairo_t *cr, gsize row, double alpha)
{
    float blend[4];
    const float *colour = adit_marking_colour(marking, row, blend);
    cairo_set_source_rgba(cr, (double)colour[0], (double)colour[1], (double)colour[2], alpha);
}

AditShape adit_marking_shape(const AditMarking *marking, gsize row)
{
    if (marking->channels.shape.table)
        return adit_group_shape(value_of(marking->channels.shape, row));
    return adit_group_shape(has_ramp(marking) && marking->colours[row] ? 0
                                                                       : marking->colours[row] - 1);
}

double adit_marking_size(const AditMarking *marking, gsize row)
{
    if (!marking->channels.size.table || !(marking->size_high > marking->size_low))
        return 1;
    const double share = (value_of(marking->channels.size, row) - marking->size_low) /
                         (marking->size_high - marking->size_low);
    const double least = SMALLEST_SIZE * SMALLEST_SIZE;
    return sqrt(least + (LARGEST_SIZE * LARGEST_SIZE - least) * (isfinite(share) ? share : 0));
}

char *adit_marking_label(const AditMarking *marking, gsize row)
{
    const AditChannel label = marking->channels.label;
    return label.table && !isnan(value_of(label, row))
               ? adit_attribute_show(adit_channel_attribute(label), value_of(label, row), 4)
               : NULL;
}

/* Adds a line for the channel, unless @named has its attribute. */
static void append_value(GString *text, GPtrArray *named, AditChannel channel, gsize row)
{
    const AditAttribute *attribute = adit_channel_attribute(channel);
    if (!attribute || g_ptr_array_find(named, attribute, NULL))
        return;
    g_ptr_array_add(named, (AditAttribute *)attribute);
    g_autofree char *value = adit_attribute_show(attribute, value_of(channel, row), 6);
    g_string_append_printf(text, "\n%s: %s", adit_attribute_title(attribute), value);
}

void adit_marking_answer(const AditMarking *marking, gsize row, const AditChannel *shown,
                         guint count, AditGesture gesture, AditHit *hit)
{
    const AditTable *table = marking->table;
    const AditChannels *channels = &marking->channels;
    g_autofree char *name = adit_table_row_name(table, row);
    g_autoptr(GPtrArray) named = g_ptr_array_new();
    GString *text = g_string_new(name);
    append_value(text, named, channels->colour, row);
    const guint groups = marking->memberships ? adit_channel_groups(channels->colour) : 0;
    for (guint group = 0; group < groups; group++) {
        const double share = (double)marking->memberships[row * groups + group];
        if (share >= 0.02)
            g_string_append_printf(
                text, _("\nMembership of %s: %s"),
                adit_labels_get(adit_channel_attribute(channels->colour)->labels, group),
                adit_share_shown(share).text);
    }
    for (guint i = 0; i < count; i++)
        append_value(text, named, shown[i], row);
    append_value(text, named, channels->shape, row);
    append_value(text, named, channels->size, row);
    if (table->class_column >= 0)
        append_value(text, named, (AditChannel){table, table->class_column}, row);
    /* A sparse row, such as a text, is better told by what it has. */
    for (guint i = 0; i < table->input_count && named->len < DETAIL_LINES; i++)
        if (!table->has_sparse || adit_table_value(table, row, table->inputs[i]) != 0)
            append_value(text, named, (AditChannel){table, table->inputs[i]}, row);
    hit->text = g_string_free(text, FALSE);
    if (gesture == ADIT_CLICK) {
        hit->rows = adit_selection_new(table->id_limit);
        adit_selection_add(hit->rows, adit_table_id(table, row));
    }
}

/* The chosen one of the @index-th of @count equal runs of @total things. */
static gsize pick(AditRandom *random, gsize index, gsize count, gsize total)
{
    const gsize begin = index * total / count;
    return begin + adit_random_below(random, (index + 1) * total / count - begin);
}

gsize adit_marking_sample(const AditMarking *marking, gsize most, guint32 *rows)
{
    const gsize total = marking->table->rows;
    AditRandom random = adit_random_seeded(1);
    gsize count = 0;
    for (gsize i = 0; i < MIN(most, total); i++) {
        rows[count] = pick(&random, i, MIN(most, total), total);
        count += !marking->selected[rows[count]];
    }
    gsize selected = 0;
    for (gsize row = 0; marking->selection && row < total; row++)
        selected += marking->selected[row];
    const gsize wanted = MIN(selected, MAX(MIN(most, total) - count, most / 8));
    for (gsize i = 0, row = 0, passed = 0; i < wanted; i++) {
        for (const gsize target = pick(&random, i, wanted, selected); passed <= target; row++)
            passed += marking->selected[row];
        rows[count++] = row - 1;
    }
    return count;
}
