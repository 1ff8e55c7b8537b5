#include "plot/layers/points/points.h"
#include "plot/views/common/best-axes.h"
#include "plot/views/common/choices.h"
#include "plot/views/common/plane.h"
#include "plot/views/common/texts.h"

enum {
    MOST_BLENDED_SHARES = 20000000,
};

/* At full jitter: of the gap between two labels, and of a numeric axis's range. */
static const double NOMINAL_JITTER = 0.45;
static const double NUMERIC_JITTER = 0.05;
static const double USUAL_NOMINAL_JITTER = 0.65;

static const char *const AXIS_IDS[] = {"x", "y"};
static const char *const LOG_IDS[] = {"log-x", "log-y"};

static gboolean suits(const AditScene *scene)
{
    return scene->table->columns > 0;
}

/* The attribute to plot against @given: its best partner, or else one of the best pair. */
static gint choose_partner(const AditTable *table, guint given, AditChannel colour,
                           const AditJob *job, GError **error)
{
    g_autoptr(GArray) pairs = adit_rank_axes(table, colour.table, colour.column, job, error);
    for (guint i = 0; pairs && i < pairs->len; i++) {
        const AditAxesScore *pair = &g_array_index(pairs, AditAxesScore, i);
        if (pair->x == given || pair->y == given)
            return pair->x == given ? pair->y : pair->x;
    }
    return pairs ? (gint)g_array_index(pairs, AditAxesScore, 0).x : -1;
}

static AditPlane *choose_plane(const AditScene *scene, const AditSettings *settings,
                               AditChannel colour, const AditJob *job, GError **error)
{
    const AditTable *table = scene->table;
    /* Every step of a run gets the axes of its result. */
    const AditSection *ending = adit_scene_section(scene, "final_assignments");
    if (ending && colour.table != table)
        colour.table = ending->table;
    if (!adit_settings_is(settings, "axes", "attributes")) {
        g_autofree char *scheme =
            g_strconcat(adit_settings_text(settings, "axes"), " components=2", NULL);
        return adit_plane_of_projection(table, scheme, job, error);
    }
    gint columns[] = {-1, -1};
    for (int axis = 0; axis < 2; axis++)
        if (!adit_settings_is_auto(settings, AXIS_IDS[axis]) &&
            (columns[axis] = adit_settings_column(settings, AXIS_IDS[axis], table, -1, error)) < 0)
            return NULL;
    if (columns[0] < 0 && columns[1] < 0 && !adit_settings_boolean(settings, LOG_IDS[0]) &&
        !adit_settings_boolean(settings, LOG_IDS[1]))
        return adit_plane_for_groups(table, colour.table, colour.column, job, error);
    for (int axis = 0; axis < 2; axis++)
        if (columns[axis] < 0 &&
            (columns[axis] = choose_partner(table, columns[!axis], colour, job, error)) < 0)
            return NULL;
    return adit_plane_of_columns(table, columns[0], columns[1], job, error);
}

static gboolean read_channel(const AditTable *table, const AditSettings *settings, const char *id,
                             AditChannel *channel, GError **error)
{
    if (adit_settings_is_auto(settings, id))
        return TRUE;
    const gint column = adit_settings_column(settings, id, table, -1, error);
    *channel = (AditChannel){table, column};
    return column >= 0;
}

static void make_logarithmic(AditAxis *axis, const AditColumn *values)
{
    axis->kind = ADIT_AXIS_LOG;
    for (gsize row = 0; row < values->length; row++)
        if (values->values[row] > 0 && (axis->low <= 0 || values->values[row] < axis->low))
            axis->low = values->values[row];
}

static double jitter_on(const AditAxis *axis, const AditSettings *settings)
{
    const gboolean nominal = axis->kind == ADIT_AXIS_NOMINAL;
    const double amount = !adit_settings_is_auto(settings, "jitter")
                              ? adit_settings_real(settings, "jitter")
                          : nominal ? USUAL_NOMINAL_JITTER
                                    : 0;
    const AditScale scale = adit_scale_at_rest(axis);
    return amount * (nominal ? NOMINAL_JITTER : NUMERIC_JITTER * (scale.high - scale.low));
}

static void note_hidden_rows(AditChart *chart, const AditPlane *plane)
{
    const gboolean log_x = chart->axes[0].kind == ADIT_AXIS_LOG;
    const gboolean log_y = chart->axes[1].kind == ADIT_AXIS_LOG;
    gsize missing = 0;
    gsize unplaceable = 0;
    for (gsize row = 0; row < plane->table->rows; row++) {
        const double x = plane->values[0]->values[row];
        const double y = plane->values[1]->values[row];
        if (!isfinite(x) || !isfinite(y))
            missing++;
        else if ((log_x && x <= 0) || (log_y && y <= 0))
            unplaceable++;
    }
    if (missing > 0)
        adit_note_append(&chart->note, adit_missing_rows_note(missing));
    if (unplaceable > 0)
        adit_note_append(
            &chart->note,
            g_strdup_printf(
                adit_plural("%s row is hidden, as a log axis shows only positive values.",
                            "%s rows are hidden, as a log axis shows only positive values.",
                            unplaceable),
                adit_count_shown(unplaceable).text));
}

static gboolean check_overlays(const char *wanted, GError **error)
{
    g_autoptr(AditLabels) known = adit_labels_new();
    g_autoptr(GString) names = g_string_new("none");
    adit_labels_add(known, names->str);
    for (const AditOverlay *const *overlay = adit_overlays(); *overlay; overlay++) {
        adit_labels_add(known, (*overlay)->id);
        g_string_append_printf(names, ", %s", (*overlay)->id);
    }
    g_auto(GStrv) ids = adit_list_split(wanted);
    for (char **id = ids; *id; id++)
        if (adit_labels_find(known, *id) < 0)
            return adit_fail(error, ADIT_ERROR_USAGE,
                             _("There is no overlay “%s”; the overlays are %s"), *id, names->str);
    return TRUE;
}

static gboolean add_overlays(AditChart *chart, const AditPlane *plane, const AditRun *run,
                             const char *wanted, const AditJob *job, GError **error)
{
    for (const AditOverlay *const *overlay = adit_overlays(); *overlay; overlay++) {
        if (!adit_overlay_is_wanted(*overlay, wanted) || !(*overlay)->suits(run))
            continue;
        if (chart->axes[0].kind == ADIT_AXIS_LOG || chart->axes[1].kind == ADIT_AXIS_LOG) {
            adit_note_append(&chart->note, g_strdup(_("Overlays need linear axes.")));
            break;
        }
        if (!(*overlay)->add(chart, plane, run, job, error))
            return FALSE;
    }
    return TRUE;
}

static AditChart *chart_for(const AditPlane *plane, const AditSettings *settings,
                            AditPointsStyle *style)
{
    AditChart *chart =
        adit_plane_chart(plane, g_strdup_printf(_("Scatter plot of %s against %s"),
                                                adit_attribute_title(plane->attributes[1]),
                                                adit_attribute_title(plane->attributes[0])));
    for (int axis = 0; axis < 2; axis++) {
        if (adit_settings_boolean(settings, LOG_IDS[axis]) &&
            chart->axes[axis].kind == ADIT_AXIS_LINEAR)
            make_logarithmic(&chart->axes[axis], plane->values[axis]);
        if (plane->columns[axis] >= 0)
            style->sources[axis] = (AditChannel){plane->table, plane->columns[axis]};
    }
    style->x = plane->values[0];
    style->y = plane->values[1];
    style->jitter =
        (AditPoint){jitter_on(&chart->axes[0], settings), jitter_on(&chart->axes[1], settings)};
    if (!adit_settings_is_auto(settings, "opacity"))
        style->opacity = adit_settings_real(settings, "opacity");
    note_hidden_rows(chart, plane);
    if (plane->table->rows > ADIT_MOST_MARKERS &&
        (style->shape.table || style->size.table || style->label.table))
        adit_note_append(&chart->note, g_strdup(_("Zoom in to see shapes, sizes and labels.")));
    return chart;
}

static AditFigure *build(const AditScene *scene, const AditSettings *settings, const AditJob *job,
                         GError **error)
{
    const AditTable *table = scene->table;
    AditChannel colour;
    AditPointsStyle style = {table};
    if (!check_overlays(adit_settings_text(settings, "overlays"), error) ||
        !adit_choose_colour(scene, settings, &colour, error) ||
        !read_channel(table, settings, "shape", &style.shape, error) ||
        !read_channel(table, settings, "size", &style.size, error) ||
        !read_channel(table, settings, "label", &style.label, error))
        return NULL;
    style.colour_table = colour.table;
    style.colour_column = colour.column;
    g_autofree double *memberships = NULL;
    const AditModel *model = colour.table && colour.table != table ? scene->run->model : NULL;
    if (model && model->class->predict && table->rows * model->outputs <= MOST_BLENDED_SHARES &&
        !(style.memberships = memberships = adit_model_predict(model, table, job, error)))
        return NULL;
    g_autoptr(AditPlane) plane = choose_plane(scene, settings, colour, job, error);
    if (!plane)
        return NULL;
    g_autoptr(AditChart) chart = chart_for(plane, settings, &style);
    plane->jitter = style.jitter;
    plane->read_only = !adit_settings_boolean(settings, "handles");
    if (!adit_chart_add_points(chart, &style, chart->legend, job, error) ||
        (scene->run && !add_overlays(chart, plane, scene->run,
                                     adit_settings_text(settings, "overlays"), job, error)))
        return NULL;
    return adit_chart_finish(&chart);
}

/* The ids of the projections are those of their filters. */
static const AditChoice axes[] = {
    {"attributes", N_("Attributes")},
    {"pca", N_("Principal plane")},
    {"ica", N_("Independent components")},
    {"nmf", N_("Non-negative parts")},
    {0},
};

static const AditOption options[] = {
    {"axes", N_("Axes"), N_("Two attributes, or a projection of them all"), ADIT_OPTION_CHOICE,
     "attributes", .choices = axes},
    {"x", N_("X"), N_("The horizontal axis"), ADIT_OPTION_ATTRIBUTE, .automatic = N_("Best"),
     .only_when = "axes=attributes"},
    {"y", N_("Y"), N_("The vertical axis"), ADIT_OPTION_ATTRIBUTE, .automatic = N_("Best"),
     .only_when = "axes=attributes"},
    ADIT_COLOUR_OPTION,
    {"shape", N_("Shape"), N_("What the markers’ shapes show"), ADIT_OPTION_ATTRIBUTE,
     .automatic = N_("As the colour"), .types = ADIT_TYPE_BIT(ADIT_NOMINAL), .advanced = TRUE},
    {"size", N_("Size"), N_("What the markers’ areas show"), ADIT_OPTION_ATTRIBUTE,
     .automatic = N_("None"), .types = ADIT_NUMERIC_TYPES, .advanced = TRUE},
    {"label", N_("Label"), N_("Written beside each point that has room"), ADIT_OPTION_ATTRIBUTE,
     .automatic = N_("None"), .advanced = TRUE},
    {"jitter", N_("Jitter"), N_("Moves equal points apart"), ADIT_OPTION_REAL, "auto", 0, 1, 0.1,
     .automatic = N_("Nominal axes"), .advanced = TRUE},
    {"opacity", N_("Opacity"), N_("Lower it to see through crowds"), ADIT_OPTION_REAL, "auto", 0.05,
     1, 0.05, .automatic = N_("Automatic"), .advanced = TRUE},
    {"log-x", N_("Logarithmic X"), N_("Equal steps are equal ratios"), ADIT_OPTION_BOOLEAN, "false",
     .advanced = TRUE},
    {"log-y", N_("Logarithmic Y"), N_("Equal steps are equal ratios"), ADIT_OPTION_BOOLEAN, "false",
     .advanced = TRUE},
    {"overlays", N_("Overlays"), N_("What the run adds, as a list; none for nothing"),
     ADIT_OPTION_TEXT, .hidden = TRUE},
    {"handles", N_("Handles"), N_("Lets the run’s centres be dragged"), ADIT_OPTION_BOOLEAN, "true",
     .hidden = TRUE},
    {0},
};

const AditView adit_scatter_view = {
    .id = "scatter",
    .title = N_("Scatter"),
    .help = N_("A point for each row, on two attributes or on a projection."),
    .places = ADIT_IN_CLUSTER | ADIT_IN_VISUALIZE,
    .options = options,
    .suits = suits,
    .build = build,
};
