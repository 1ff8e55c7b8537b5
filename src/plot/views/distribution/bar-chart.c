#include "plot/views/distribution/bar-chart.h"

#include "plot/layers/marks.h"

enum {
    MOST_COLOURS = 100,
};

static char *describe_bar(const AditBars *bars, const AditAttribute *attribute, guint bar)
{
    if (bars->labels)
        return g_strdup(adit_labels_get(bars->labels, bar));
    const double inset = bars->whole ? 0.5 : 0;
    const double edge = bars->origin + bar * bars->width;
    /* An edge that should be 0 may be off by rounding. */
    const double low = fabs(edge) < bars->width * 1e-6 ? 0 : edge;
    const double high = fabs(edge + bars->width) < bars->width * 1e-6 ? 0 : edge + bars->width;
    g_autofree char *from = adit_attribute_show(attribute, low + inset, 13);
    g_autofree char *to = adit_attribute_show(attribute, high - inset, 13);
    if (bars->whole && bars->width == 1)
        return g_steal_pointer(&from);
    return bars->whole || bar + 1 == bars->count ? g_strdup_printf(_("%s to %s"), from, to)
                                                 : g_strdup_printf(_("%s to under %s"), from, to);
}

static char *describe_part(AditBarsRequest request, const AditBars *bars, const char *range,
                           guint colour, double weight, double height)
{
    const char *name = request.table->attributes[request.column]->name;
    if (request.colour_column < 0 || request.colour_column == (gint)request.column)
        return g_strdup_printf(_("%s: %s\nRows: %s (%s)"), name, range,
                               adit_number_shown(weight, 4).text,
                               adit_share_shown(weight / bars->statistics.weight).text);
    const AditLabels *labels = request.table->attributes[request.colour_column]->labels;
    return g_strdup_printf(_("%s: %s\n%s: %s of %s rows (%s)"), name, range,
                           colour + 1 < bars->colours ? adit_labels_get(labels, colour)
                                                      : _("Missing"),
                           adit_number_shown(weight, 4).text, adit_number_shown(height, 4).text,
                           adit_share_shown(weight / height).text);
}

static void add_bar(AditMarks *marks, AditBarsRequest request, AditBarStyle style,
                    const AditBars *bars, guint bar)
{
    const double *weights = bars->weights + (gsize)bar * bars->colours;
    double height = 0;
    for (guint colour = 0; colour < bars->colours; colour++)
        height += weights[colour];
    g_autofree char *range = describe_bar(bars, request.table->attributes[request.column], bar);
    const gboolean one_value = bars->labels || (bars->whole && bars->width == 1);
    const double gap = one_value ? 0.12 : style.title ? 0 : 0.03;
    const double left = bars->origin + (bar + gap) * bars->width;
    const double right = bars->origin + (bar + 1 - gap) * bars->width;
    double top = 0;
    for (guint colour = 0; colour < bars->colours; colour++) {
        if (!(weights[colour] > 0))
            continue;
        const double bottom = top;
        top += weights[colour] / (style.shares ? height : 1);
        g_autofree char *details =
            describe_part(request, bars, range, colour, weights[colour], height);
        const AditNumberText count = style.shares ? adit_share_shown(weights[colour] / height)
                                                  : adit_number_shown(weights[colour], 3);
        adit_marks_add_rect(
            marks, (AditPoint){left, bottom}, (AditPoint){right, top},
            (AditMark){adit_faded(adit_bars_paint(bars, colour), style.faint ? 0.4 : 1),
                       .label = one_value && !style.faint ? count.text : NULL, .label_size = 0.88,
                       .details = details, .group = bar * bars->colours + colour + 1,
                       .selected = ADIT_FILL_UPWARDS});
    }
}

/* Says which rows have no bar. */
static char *describe_left_out(const AditBars *bars, AditBarsRequest request)
{
    const guint labels = adit_labels_count(request.table->attributes[request.column]->labels);
    g_autoptr(GStrvBuilder) parts = g_strv_builder_new();
    g_autofree char *frequent =
        g_strdup_printf(_("Top %u of %s"), bars->count, adit_count_shown(labels).text);
    g_autofree char *missing =
        g_strdup_printf(_("%s missing"), adit_count_shown(bars->statistics.missing).text);
    if (labels > bars->count)
        g_strv_builder_add(parts, frequent);
    if (bars->statistics.missing > 0)
        g_strv_builder_add(parts, missing);
    if (adit_table_stored_column(request.table, request.column)->has_infinite)
        g_strv_builder_add(parts, _("infinite values left out"));
    g_auto(GStrv) texts = g_strv_builder_end(parts);
    return texts[0] ? g_strjoinv(" · ", texts) : NULL;
}

AditChart *adit_bar_chart_new(AditBarsRequest request, AditBarStyle style, const AditJob *job,
                              GError **error)
{
    g_autoptr(AditBars) bars = adit_bars_new(request, job, error);
    if (!bars)
        return NULL;
    const AditTable *table = request.table;
    const AditAttribute *attribute = table->attributes[request.column];
    AditAxis x =
        adit_axis_for(attribute, bars->origin, bars->origin + MAX(bars->count, 1) * bars->width);
    x.title = style.title ? NULL : x.title;
    x.labels = bars->labels;
    x.no_grid = TRUE;
    if (bars->labels)
        x.kind = ADIT_AXIS_NOMINAL;
    else if (bars->whole && x.kind == ADIT_AXIS_LINEAR)
        x.kind = ADIT_AXIS_WHOLE;
    AditAxis y = {table->weights ? _("Weight") : _("Rows"),
                  table->weights ? ADIT_AXIS_LINEAR : ADIT_AXIS_WHOLE, 0,
                  bars->tallest > 0 ? 1.04 * bars->tallest : 1, .fixed = TRUE};
    if (style.shares)
        y = (AditAxis){_("Share of the bar"), ADIT_AXIS_PERCENT, 0, 1, .fixed = TRUE};
    y.title = style.title ? NULL : y.title;

    AditChart *chart =
        adit_chart_new(x, y, g_strdup_printf(_("Distribution of %s"), attribute->name));
    chart->title = g_strdup(style.title);
    chart->note = describe_left_out(bars, request);
    if (!style.title && request.colour_column >= 0)
        adit_legend_add_groups(chart->legend, table, request.colour_column, ADIT_KEY_BOX);
    AditMarks *marks = adit_chart_add_marks(chart, ADIT_ROWS);
    for (guint bar = 0; bar < bars->count; bar++)
        add_bar(marks, request, style, bars, bar);
    adit_marks_set_groups(marks, table, g_steal_pointer(&bars->groups),
                          bars->count * bars->colours);
    return chart;
}

gboolean adit_bar_colour(const AditSettings *settings, const AditTable *table, gint *column,
                         GError **error)
{
    if (adit_settings_is_auto(settings, "colour")) {
        *column = adit_colouring_class(table);
        return TRUE;
    }
    *column = adit_settings_column(settings, "colour", table, -1, error);
    return *column >= 0 && (adit_labels_count(table->attributes[*column]->labels) <= MOST_COLOURS ||
                            adit_fail(error, ADIT_ERROR_LIMIT,
                                      _("“%s” has too many labels to colour by; the limit is %d"),
                                      table->attributes[*column]->name, MOST_COLOURS));
}

char *adit_name_with_role(const AditAttribute *attribute)
{
    return attribute->role == ADIT_ROLE_INPUT
               ? g_strdup(attribute->name)
               : g_strdup_printf("%s · %s", attribute->name, adit_role_title(attribute->role));
}
