/* Decision regions on two attributes. */
#include "engine/table/builder.h"
#include "plot/views/classify/class-plane.h"
#include "plot/views/classify/regions.h"
#include "plot/views/common/choices.h"
#include "plot/views/common/texts.h"

/* The run's scheme, fitted as if the plane's attributes were the only inputs. */
static AditModel *refit(const AditRun *run, const AditPlane *plane, const AditJob *job,
                        GError **error)
{
    const AditTable *table = plane->table;
    g_autoptr(AditTableBuilder) builder = adit_table_builder_like(table);
    for (gint column = 0; column < (gint)table->columns; column++)
        if ((column == plane->columns[0] || column == plane->columns[1] ||
             column == table->class_column) &&
            !adit_table_builder_keep(builder, table, column, error))
            return NULL;
    g_autoptr(AditTable) narrow = adit_table_builder_finish(builder);
    AditJob quiet = *job;
    quiet.silent = TRUE;
    quiet.seed = run->seed;
    return adit_fit(run->request.settings, narrow, &quiet, error);
}

static gboolean suits(const AditScene *scene)
{
    return adit_scene_is(scene, ADIT_CLASSIFY) && scene->run->data->input_count >= 2;
}

static AditFigure *build(const AditScene *scene, const AditSettings *settings, const AditJob *job,
                         GError **error)
{
    const AditRun *run = scene->run;
    const AditJob aside = adit_job_aside(job);
    g_autoptr(AditPlane) plane = adit_class_plane(run->data, settings, &aside, error);
    g_autoptr(AditChart) chart =
        plane ? adit_class_plane_chart(plane,
                                       g_strdup_printf(_("Decision regions on %s and %s"),
                                                       plane->attributes[0]->name,
                                                       plane->attributes[1]->name),
                                       &aside, error)
              : NULL;
    if (!chart)
        return NULL;
    /* Refitted on two words, a word model would compare them only with each other; and a step of
     * the timeline, which has no scores, must show its own model. Settings that name another
     * attribute fail to refit, and the run's model then serves. */
    const gboolean left_out = adit_settings_is(settings, "others", "refit");
    const gboolean words = adit_scene_section(scene, "top_words") != NULL;
    const gboolean refits =
        left_out && !words && run->data->input_count > 2 && adit_scene_section(scene, "total");
    g_autoptr(AditModel) narrow = refits ? refit(run, plane, job, NULL) : NULL;
    if (narrow)
        adit_note_append(
            &chart->note,
            g_strdup(_(
                "The scheme is refitted on these two attributes alone; the scores use them all.")));
    const AditOthers others = adit_settings_is(settings, "others", "typical") ? ADIT_OTHERS_TYPICAL
                              : left_out && words                             ? ADIT_OTHERS_ABSENT
                                                                              : ADIT_OTHERS_FOLLOW;
    return adit_chart_add_regions(chart, plane, narrow ? narrow : run->model, others, job, error)
               ? adit_chart_finish(&chart)
               : NULL;
}

static const AditChoice treatments[] = {
    {"refit", N_("Left out")},
    {"follow", N_("Follow the axes")},
    {"typical", N_("At typical values")},
    {0},
};

static const AditOption options[] = {
    ADIT_CLASS_PLANE_OPTIONS(NULL),
    {"others", N_("Other attributes"), N_("Refit without them, or give them stand-in values"),
     ADIT_OPTION_CHOICE, "refit", .choices = treatments},
    {0},
};

const AditView adit_boundary_view = {
    .id = "boundary",
    .title = N_("Boundary"),
    .help = N_(
        "The class that is predicted at each point of two attributes; stronger colour is surer."),
    .places = ADIT_IN_CLASSIFY,
    .options = options,
    .suits = suits,
    .build = build,
};
