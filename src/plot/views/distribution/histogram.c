#include "plot/views/distribution/bar-chart.h"

enum {
    USUAL_MOST_BARS = 40,
};

static gboolean suits(const AditScene *scene)
{
    return scene->table->columns > 0;
}

static AditFigure *build(const AditScene *scene, const AditSettings *settings, const AditJob *job,
                         GError **error)
{
    const gint column = adit_settings_column(settings, "attribute", scene->table, 0, error);
    const gboolean given = !adit_settings_is_auto(settings, "bars");
    AditBarsRequest request = {scene->table, column, -1,
                               given ? adit_settings_integer(settings, "bars") : USUAL_MOST_BARS,
                               given};
    if (column < 0 || !adit_bar_colour(settings, scene->table, &request.colour_column, error))
        return NULL;
    const AditBarStyle style = {.shares = adit_settings_is(settings, "height", "shares")};
    return (AditFigure *)adit_bar_chart_new(request, style, job, error);
}

static const AditChoice heights[] = {{"rows", N_("Rows")}, {"shares", N_("Shares")}, {0}};

static const AditOption options[] = {
    {"attribute", N_("Attribute"), N_("Whose values are counted"), ADIT_OPTION_ATTRIBUTE,
     .automatic = N_("The first")},
    ADIT_BAR_COLOUR_OPTION,
    {"height", N_("Height"), N_("Shares compare the colours from bar to bar"), ADIT_OPTION_CHOICE,
     "rows", .choices = heights},
    {"bars", N_("Bars"), N_("About how many; their edges stay round"), ADIT_OPTION_INTEGER, "auto",
     2, 200, .automatic = N_("Automatic"), .advanced = TRUE},
    {0},
};

const AditView adit_histogram_view = {
    .id = "histogram",
    .title = N_("Histogram"),
    .help = N_("How the values of one attribute are spread, coloured by class."),
    .places = ADIT_IN_PREPROCESS,
    .options = options,
    .suits = suits,
    .build = build,
};
