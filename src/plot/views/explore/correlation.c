#include "engine/base/memory.h"
#include "engine/base/random.h"
#include "engine/filter/projection/correlations.h"
#include "plot/views/common/choices.h"
#include "plot/views/explore/heat-grid.h"
#include "plot/views/explore/likeness.h"

enum {
    USUAL_ATTRIBUTES = 200,
    MOST_ATTRIBUTES = 1000,
};

static AditFigure *build(const AditScene *scene, const AditSettings *settings, const AditJob *job,
                         GError **error)
{
    const AditTable *table = scene->table;
    const AditChannel class = {table->class_column >= 0 ? table : NULL, table->class_column};
    g_autofree char *note = NULL;
    g_autoptr(GArray) columns = adit_choose_attributes(scene, settings, class, USUAL_ATTRIBUTES,
                                                       MOST_ATTRIBUTES, &note, job, error);
    if (!columns)
        return NULL;
    if (adit_settings_is_auto(settings, "attributes") && class.table &&
        adit_attribute_is_numeric(adit_table_class(table)))
        g_array_append_val(columns, class.column);
    const guint count = columns->len;
    g_autofree double *correlations = adit_correlations(table, columns, job, error);
    g_autofree double *values = correlations ? adit_new(double, (gsize)count *count, error) : NULL;
    if (!values)
        return NULL;
    g_autofree guint32 *order = adit_settings_is(settings, "order", "likeness")
                                    ? adit_order_by_likeness(correlations, count, job, error)
                                    : adit_permutation(count, NULL, error);
    if (!order)
        return NULL;
    g_autoptr(AditLabels) names = adit_labels_new();
    for (gsize i = 0; i < count; i++) {
        adit_labels_add_distinct(names,
                                 table->attributes[g_array_index(columns, guint, order[i])]->name);
        for (gsize j = 0; j < count; j++)
            values[i * count + j] = correlations[(gsize)order[i] * count + order[j]];
    }
    const AditHeatGrid grid = {values, names, names, _("Correlation"), ADIT_PAINT_DIVERGING,
                               1,      TRUE};
    AditChart *chart = adit_heat_grid_chart(
        &grid, g_strdup(_("The correlation of each pair of attributes")), error);
    if (chart)
        chart->note = g_steal_pointer(&note);
    return (AditFigure *)chart;
}

static gboolean suits(const AditScene *scene)
{
    return adit_scene_has_inputs(scene, ADIT_NUMERIC_TYPES, 2);
}

static const AditChoice orders[] = {
    {"likeness", N_("By likeness")}, {"file", N_("As in the data")}, {0}};

static const AditOption options[] = {
    ADIT_SHOWN_ATTRIBUTES_OPTION(ADIT_NUMERIC_TYPES),
    {"order", N_("Order"), N_("Likeness puts correlated attributes together"), ADIT_OPTION_CHOICE,
     "likeness", .choices = orders},
    {0},
};

const AditView adit_correlation_view = {
    .id = "correlation",
    .title = N_("Correlation"),
    .help = N_("How closely each pair of numeric attributes moves together."),
    .places = ADIT_IN_VISUALIZE,
    .options = options,
    .suits = suits,
    .build = build,
};
