#include "engine/base/memory.h"
#include "engine/cluster/map/map-model.h"
#include "engine/cluster/map/map-start.h"
#include "engine/cluster/map/map-training.h"

enum {
    MOST_AUTOMATIC_UNITS = 400,
    FEWEST_AUTOMATIC_EPOCHS = 10,
    MOST_AUTOMATIC_EPOCHS = 40,
    ROWS_FOR_ALL_EPOCHS = 1000000,
};

static double real_or(const AditSettings *settings, const char *id, double automatic)
{
    return adit_settings_is_auto(settings, id) ? automatic : adit_settings_real(settings, id);
}

/* Vesanto's rule of 5√n units, on a grid a little wider than it is high. */
static AditGrid choose_grid(const AditSettings *settings, gsize rows)
{
    const double units = CLAMP(5 * sqrt(rows), 4, MOST_AUTOMATIC_UNITS);
    const double given_width = real_or(settings, "width", 0);
    const double height =
        real_or(settings, "height", given_width > 0 ? units / given_width : sqrt(units));
    const double rounded = fmax(round(height), 1);
    return (AditGrid){(guint)fmax(round(real_or(settings, "width", units / rounded)), 1),
                      (guint)rounded, adit_settings_is(settings, "grid", "hexagonal")};
}

static AditMapPlan make_plan(const AditSettings *settings, const AditTable *table)
{
    AditMapPlan plan = {choose_grid(settings, table->rows),
                        adit_settings_is(settings, "training", "online"),
                        adit_settings_is(settings, "neighbourhood", "bubble"),
                        adit_settings_is(settings, "init", "random")};
    plan.epochs = (guint)real_or(
        settings, "epochs",
        CLAMP(ROWS_FOR_ALL_EPOCHS / table->rows, FEWEST_AUTOMATIC_EPOCHS, MOST_AUTOMATIC_EPOCHS));
    /* The fewer rows each unit meets, the farther each must pull it. */
    const double meetings = (double)plan.epochs * table->rows / adit_grid_units(plan.grid);
    plan.rate = real_or(settings, "rate", CLAMP(3 / sqrt(meetings), 0.02, 0.5));
    const double side = MAX(plan.grid.width, plan.grid.height);
    /* A unit with few rows leans on its neighbours; one with many can stand alone. */
    const double rows_per_unit = (double)table->rows / adit_grid_units(plan.grid);
    const double gaussian_radius = CLAMP(0.47 * pow(rows_per_unit, -0.05), 0.38, 0.47);
    /* Online, the units lag behind the radius, so it ends narrower. */
    plan.last_radius = real_or(settings, "final-radius",
                               (plan.bubble ? 0.8 : gaussian_radius) * (plan.online ? 0.75 : 1));
    plan.first_radius =
        real_or(settings, "radius", fmax(side / (plan.bubble ? 2 : 4), plan.last_radius));
    return plan;
}

static AditModel *fit(const AditSettings *settings, const AditTable *table, const AditJob *job,
                      GError **error)
{
    const AditMapPlan plan = make_plan(settings, table);
    const AditJob aside = adit_job_aside(job);
    if (adit_grid_units(plan.grid) > ADIT_MOST_UNITS)
        return adit_fail_null(error, ADIT_ERROR_LIMIT,
                              _("A map has at most %s units; make it narrower or lower"),
                              adit_count_shown(ADIT_MOST_UNITS).text);
    g_autoptr(AditMapSpace) space = adit_map_space_new(settings, table, &aside, error);
    g_autoptr(AditPoints) points = space ? adit_map_points(space, table, job, error) : NULL;
    g_autoptr(AditScreen) screen = points ? adit_screen_new(points, &aside, error) : NULL;
    if (!screen)
        return NULL;
    AditRandom random = adit_random_seeded(adit_settings_seed(settings, job));
    g_autofree double *units =
        plan.random_start ? adit_map_start_at_rows(points, plan.grid, &random, error)
                          : adit_map_start_on_plane(points, plan.grid, &random, &aside, error);
    g_autofree gint32 *row_units = units ? adit_new(gint32, table->rows, error) : NULL;
    AditMapState state = {units, row_units};
    if (!row_units || !adit_map_train(screen, &plan, &random, &state, job, error))
        return NULL;
    const AditMapParts parts = {table, space, points, plan.grid, &state};
    AditModel *model = adit_map_model_new(settings, parts, NULL, &aside, error);
    return !model && adit_job_keep_partial(job, error)
               ? adit_map_model_new(settings, parts, NULL, &aside, error)
               : model;
}

static double memory(const AditSettings *settings, const AditTable *table)
{
    const double units = MIN(adit_grid_units(choose_grid(settings, table->rows)), ADIT_MOST_UNITS);
    return 2 * adit_points_memory(table) + 20.0 * table->rows +
           96 * units * adit_map_dimensions(table);
}

static const AditOption options[] = {
    {"width", N_("Width"), N_("Units across"), ADIT_OPTION_INTEGER, "auto", 1, 1000,
     .automatic = N_("Automatic")},
    {"height", N_("Height"), N_("Rows of units; 1 makes a chain"), ADIT_OPTION_INTEGER, "auto", 1,
     1000, .automatic = N_("Automatic")},
    {"k", N_("Clusters"), N_("How many groups the units form"), ADIT_OPTION_INTEGER, "3", 1, 10000},
    {"grid", N_("Grid"), N_("A unit has six neighbours, or four"), ADIT_OPTION_CHOICE, "hexagonal",
     .choices = (const AditChoice[]){{"hexagonal", N_("Hexagonal")},
                                     {"rectangular", N_("Rectangular")},
                                     {0}},
     .advanced = TRUE},
    {"training", N_("Training"), N_("Units move after each epoch, or after each row"),
     ADIT_OPTION_CHOICE, "batch",
     .choices = (const AditChoice[]){{"batch", N_("Batch")}, {"online", N_("Online")}, {0}},
     .advanced = TRUE},
    {"epochs", N_("Epochs"), N_("Passes over the rows; automatic is 40, or fewer on large data"),
     ADIT_OPTION_INTEGER, "auto", 1, 100000, .automatic = N_("Automatic"), .advanced = TRUE},
    {"init", N_("Start from"), N_("Random rows show the net untangling"), ADIT_OPTION_CHOICE, "pca",
     .choices =
         (const AditChoice[]){{"pca", N_("Principal plane")}, {"random", N_("Random rows")}, {0}},
     .advanced = TRUE},
    {"neighbourhood", N_("Neighbourhood"),
     N_("The pull fades with distance, or ends at the radius"), ADIT_OPTION_CHOICE, "gaussian",
     .choices = (const AditChoice[]){{"gaussian", N_("Gaussian")}, {"bubble", N_("Bubble")}, {0}},
     .advanced = TRUE},
    {"radius", N_("First radius"), N_("In units; a wide start orders the map"), ADIT_OPTION_REAL,
     "auto", 0.01, 1000, 0.5, .automatic = N_("Automatic"), .advanced = TRUE},
    {"final-radius", N_("Last radius"), N_("More gives a smoother map, less a closer fit"),
     ADIT_OPTION_REAL, "auto", 0.01, 1000, 0.1, .automatic = N_("Automatic"), .advanced = TRUE},
    {"rate", N_("Learning rate"), N_("How far a row pulls its unit at first"), ADIT_OPTION_REAL,
     "auto", 0.0001, 1, 0.01, .automatic = N_("Automatic"), .only_when = "training=online",
     .advanced = TRUE},
    ADIT_SCALING_OPTIONS,
    ADIT_SEED_OPTION,
    {0},
};

const AditScheme adit_som_scheme = {
    .id = "som",
    .kind = ADIT_CLUSTER,
    .title = N_("Self-organising map"),
    .family = N_("Maps"),
    .help = N_("Drapes a net of units over the data, so that similar rows land near each other."),
    .citation = "Kohonen 1982; Vesanto and Alhoniemi 2000",
    .traits = ADIT_TAKES_ANY | ADIT_USES_WEIGHTS | ADIT_STEPS_BLEND,
    .options = options,
    .memory = memory,
    .fit = fit,
    .restore = adit_map_restore,
};
