#include "workspace/lesson-stage.h"

#include "engine/generate/generator.h"
#include "plot/views/associate/rule-text.h"
#include "plot/views/instance/query.h"
#include "workspace/examples.h"

AditStage adit_stage_copy(const AditStage *stage)
{
    if (!stage->lesson)
        return (AditStage){0};
    return (AditStage){adit_lesson_ref(stage->lesson), stage->index,
                       adit_origin_copy(&stage->origin), adit_pipeline_ref(stage->pipeline),
                       stage->run ? adit_run_ref(stage->run) : NULL};
}

void adit_stage_clear(AditStage *stage)
{
    g_clear_pointer(&stage->lesson, adit_lesson_unref);
    adit_origin_clear(&stage->origin);
    g_clear_pointer(&stage->pipeline, adit_pipeline_unref);
    g_clear_pointer(&stage->run, adit_run_unref);
}

static AditTable *make_table(AditStage *stage, const AditJob *job, GError **error)
{
    const AditLessonStep *step = adit_stage_step(stage);
    if (step->data_kind == ADIT_DATA_GENERATED) {
        g_autoptr(AditSettings) settings = adit_generator_parse(step->data, NULL);
        stage->origin.name = g_strdup(_(adit_generator_find(settings->id)->title));
        return adit_generate(settings, job, error);
    }
    if (step->data_kind == ADIT_DATA_FILE) {
        g_autoptr(GFile) folder = g_file_get_parent(stage->lesson->file);
        g_autoptr(GFile) file = g_file_get_child(folder, step->data);
        stage->origin = adit_origin_copy(&(AditOrigin){file});
    } else {
        stage->origin = adit_example_origin(step->data);
    }
    return stage->origin.name
               ? adit_origin_read(&stage->origin, job, error)
               : adit_fail_null(error, ADIT_ERROR_USAGE, _("There is no example “%s”"), step->data);
}

static gboolean set_data(AditStage *stage, const AditStage *former, const AditJob *job,
                         GError **error)
{
    const AditLessonStep *step = adit_stage_step(stage);
    if (former->lesson == stage->lesson && adit_stage_step(former)->data_kind == step->data_kind &&
        g_str_equal(adit_stage_step(former)->data, step->data)) {
        stage->origin = adit_origin_copy(&former->origin);
        stage->pipeline = adit_pipeline_ref(adit_pipeline_stage(former->pipeline, 0));
        return TRUE;
    }
    g_autoptr(AditTable) table = make_table(stage, job, error);
    stage->pipeline = table ? adit_pipeline_new(table) : NULL;
    return table != NULL;
}

static gboolean are_same(const AditSettings *a, const AditSettings *b)
{
    return a->scheme == b->scheme && adit_settings_equal(a, b);
}

static gboolean apply_filters(AditStage *stage, const AditStage *former, const AditJob *job,
                              GError **error)
{
    const GPtrArray *filters = adit_stage_step(stage)->filters;
    for (guint i = 0; stage->pipeline && i < filters->len; i++) {
        g_autoptr(AditPipeline) before = stage->pipeline;
        const AditPipeline *known = former->pipeline && former->pipeline->length > i
                                        ? adit_pipeline_stage(former->pipeline, i + 1)
                                        : NULL;
        stage->pipeline = known && known->previous == before &&
                                  are_same(known->filter->settings, filters->pdata[i])
                              ? adit_pipeline_ref(known)
                              : adit_pipeline_append(before, filters->pdata[i], job, error);
    }
    return stage->pipeline != NULL;
}

static gboolean run_scheme(AditStage *stage, const AditStage *former, const AditJob *job,
                           GError **error)
{
    const AditLessonStep *step = adit_stage_step(stage);
    if (!step->scheme)
        return TRUE;
    const AditRequest request = {stage->pipeline, step->scheme, step->setup};
    stage->run = former->run && former->pipeline == stage->pipeline &&
                         are_same(adit_stage_step(former)->scheme, step->scheme) &&
                         are_same(adit_stage_step(former)->setup, step->setup)
                     ? adit_run_ref(former->run)
                     : adit_run(&request, ADIT_STEP_BUDGET, job, error);
    return stage->run != NULL;
}

static gboolean check_row(AditStage *stage, const AditStage *former, const AditJob *job,
                          GError **error)
{
    const AditSettings *query = adit_stage_step(stage)->query;
    const AditScene scene = adit_stage_scene(stage, stage->run);
    const AditRuleModel *rules = adit_scene_rules(&scene);
    if (!adit_stage_step(stage)->has_query)
        return TRUE;
    if (rules)
        return adit_settings_is_auto(query, "row") ||
               (gsize)adit_settings_integer(query, "row") <= rules->count ||
               adit_fail(error, ADIT_ERROR_USAGE, _("The last rule is number %s"),
                         adit_count_shown(rules->count).text);
    g_autoptr(AditTable) row = adit_query_row(scene.table, query, error);
    return row != NULL;
}

/* The window would fall back on another picture, beside a text that is not about it. */
static gboolean check_view(AditStage *stage, const AditStage *former, const AditJob *job,
                           GError **error)
{
    g_autoptr(AditSettings) view = adit_stage_view(stage);
    if (!adit_view_find(view->id) || (!view->options && adit_view_find(view->id)->options))
        return TRUE;
    const AditScene scene = adit_stage_scene(stage, stage->run);
    g_autoptr(AditFigure) figure = adit_view_build(view, &scene, job, error);
    return figure != NULL;
}

static gboolean check_timeline(AditStage *stage, const AditStage *former, const AditJob *job,
                               GError **error)
{
    const gsize first = adit_stage_step(stage)->first_moment;
    const gsize count = adit_run_step_count(stage->run);
    if (first == G_MAXSIZE || first < count)
        return TRUE;
    return count ? adit_fail(error, ADIT_ERROR_USAGE, _("The timeline ends at step %s"),
                             adit_count_shown(count).text)
                 : adit_fail(error, ADIT_ERROR_USAGE, _("This step has no timeline"));
}

gboolean adit_stage_move(AditStage *stage, const AditLesson *lesson, guint index,
                         const AditJob *job, GError **error)
{
    static const struct {
        const char *key;
        gboolean (*carry_out)(AditStage *stage, const AditStage *former, const AditJob *job,
                              GError **error);
    } parts[] = {{"Data", set_data}, {"Filters", apply_filters}, {"Scheme", run_scheme},
                 {"Row", check_row}, {"View", check_view},       {"Timeline", check_timeline}};
    g_auto(AditStage) next = {adit_lesson_ref(lesson), index};
    for (gsize i = 0; i < G_N_ELEMENTS(parts); i++) {
        if (!parts[i].carry_out(&next, stage, job, error)) {
            adit_lesson_locate_error(lesson, adit_stage_step(&next)->name, parts[i].key, error);
            return FALSE;
        }
    }
    adit_stage_clear(stage);
    *stage = adit_stage_copy(&next);
    return TRUE;
}

AditSettings *adit_stage_view(const AditStage *stage)
{
    const AditLessonStep *step = adit_stage_step(stage);
    AditSettings *view = adit_settings_copy(step->view);
    if (step->has_query && adit_settings_option(view, "values"))
        for (const AditOption *option = step->query->options; option->id; option++)
            adit_settings_set(view, option->id, adit_settings_text(step->query, option->id), NULL);
    return view;
}

AditScene adit_stage_scene(const AditStage *stage, const AditRun *run)
{
    const AditTable *table = !run ? stage->pipeline->table
                             : adit_run_scheme(run)->kind == ADIT_FILTER
                                 ? adit_report_table(run->report, "output")
                                 : run->data;
    return (AditScene){(AditTable *)table, (AditRun *)run};
}
