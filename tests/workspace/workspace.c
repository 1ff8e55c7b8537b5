/* The open document and its background jobs, without a display. */
#include "support/harness.h"
#include "support/tables.h"

#include "engine/base/random.h"
#include "engine/catalog.h"
#include "workspace/workspace.h"

#include <string.h>

typedef struct {
    AditTask task;
    AditRequest request;
    AditRun *run;
} RunTask;

/* Counts the tasks that were cancelled, too, until their workers let go of them. */
static guint living_runs;

static void settle(AditActivity *activity)
{
    while (!adit_activity_is_idle(activity) || living_runs > 0)
        g_main_context_iteration(NULL, TRUE);
}

static void open_text(AditWorkspace *workspace, const char *name, const char *text)
{
    g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));
    adit_workspace_open(workspace, &(AditOrigin){.bytes = bytes, .name = (char *)name});
}

static void adopt_rows(AditWorkspace *workspace, gsize rows)
{
    g_autoptr(AditTable) table =
        test_generate((TestShape){rows, .numeric = 4, .groups = 3, .separation = 1});
    g_autoptr(AditPipeline) pipeline = adit_pipeline_new(table);
    adit_workspace_adopt(workspace, pipeline, &(AditOrigin){.name = (char *)"generated"});
}

static void add_filter(AditWorkspace *workspace, const char *text)
{
    g_autoptr(AditSettings) filter = test_settings(text);
    adit_workspace_add_filter(workspace, filter);
}

static void count_signal(guint *count)
{
    ++*count;
}

static gboolean carry_out_run(AditTask *task, const AditJob *job, GError **error)
{
    RunTask *running = (RunTask *)task;
    running->run = adit_run(&running->request, ADIT_STEP_BUDGET, job, error);
    return running->run != NULL;
}

static void finish_run(AditTask *task, const GError *error)
{
    AditWorkspace *workspace = ADIT_WORKSPACE(task->owner);
    const RunTask *running = (const RunTask *)task;
    /* A result for data that has since been replaced must never arrive. */
    g_assert_true(adit_pipeline_stage(running->request.pipeline, 0) ==
                  adit_pipeline_stage(adit_workspace_pipeline(workspace), 0));
    if (!error)
        adit_workspace_record(workspace, running->run, task->seconds, FALSE);
}

static void clear_run(AditTask *task)
{
    adit_request_clear(&((RunTask *)task)->request);
    g_clear_pointer(&((RunTask *)task)->run, adit_run_unref);
    living_runs--;
}

static void start_run(AditWorkspace *workspace, const AditScheme *scheme, AditTask **slot)
{
    static const AditTaskClass class = {sizeof(RunTask), carry_out_run, finish_run, clear_run};
    RunTask *running = (RunTask *)adit_task_new(&class, G_OBJECT(workspace));
    running->request = (AditRequest){adit_pipeline_ref(adit_workspace_pipeline(workspace)),
                                     adit_settings_new(scheme)};
    running->task.job->may_keep_partial = TRUE;
    running->task.job->threads = 3;
    living_runs++;
    adit_activity_start(adit_workspace_activity(workspace), &running->task, slot, scheme->title);
}

static guint count_runs(AditWorkspace *workspace, AditKind kind)
{
    return g_list_model_get_n_items(G_LIST_MODEL(adit_workspace_history(workspace, kind)));
}

ADIT_TEST("/workspace/the-last-file-wins-and-a-bad-one-changes-nothing", the_last_file_wins)
{
    g_autoptr(AditWorkspace) workspace = adit_workspace_new();
    guint opened = 0;
    guint refused = 0;
    g_signal_connect_swapped(workspace, "opened", G_CALLBACK(count_signal), &opened);
    g_signal_connect_swapped(workspace, "refused", G_CALLBACK(count_signal), &refused);
    open_text(workspace, "first.csv", "a,b\n1,2\n");
    open_text(workspace, "second.csv", "a,b\n1,2\n3,4\n");
    settle(adit_workspace_activity(workspace));
    open_text(workspace, "bad.arff", "@relation r\n@attribute a numeric\n@data\nmany\n");
    settle(adit_workspace_activity(workspace));
    g_assert_cmpuint(opened, ==, 1);
    g_assert_cmpuint(refused, ==, 1);
    g_assert_cmpstr(adit_workspace_origin(workspace)->name, ==, "second.csv");
    g_assert_cmpuint(adit_workspace_table(workspace)->rows, ==, 2);
}

ADIT_TEST("/workspace/edits-queue-and-undo-one-by-one", edits_queue_and_undo_one_by_one)
{
    g_autoptr(AditWorkspace) workspace = adit_workspace_new();
    adopt_rows(workspace, 30);
    add_filter(workspace, "remove attributes=x0");
    add_filter(workspace, "remove attributes=x1");
    settle(adit_workspace_activity(workspace));
    g_assert_cmpuint(adit_workspace_table(workspace)->columns, ==, 3);

    add_filter(workspace, "remove attributes=x2");
    adit_workspace_undo(workspace);
    settle(adit_workspace_activity(workspace));
    g_assert_cmpuint(adit_workspace_table(workspace)->columns, ==, 3);
    adit_workspace_undo(workspace);
    g_assert_cmpint(adit_table_find(adit_workspace_table(workspace), "x1"), ==, 0);
    g_assert_true(adit_workspace_can_redo(workspace));
    add_filter(workspace, "normalize");
    settle(adit_workspace_activity(workspace));
    g_assert_false(adit_workspace_can_redo(workspace));
}

ADIT_TEST("/workspace/a-failed-edit-drops-those-behind-it", a_failed_edit_drops_those_behind_it)
{
    g_autoptr(AditWorkspace) workspace = adit_workspace_new();
    guint failed = 0;
    g_signal_connect_swapped(workspace, "failed", G_CALLBACK(count_signal), &failed);
    adopt_rows(workspace, 30);
    add_filter(workspace, "remove attributes=absent");
    add_filter(workspace, "remove attributes=x1");
    settle(adit_workspace_activity(workspace));
    g_assert_cmpuint(failed, ==, 1);
    g_assert_false(adit_workspace_can_undo(workspace));
}

ADIT_TEST("/workspace/a-superseded-run-is-dropped", a_superseded_run_is_dropped)
{
    g_autoptr(AditWorkspace) workspace = adit_workspace_new();
    AditTask *slot = NULL;
    adopt_rows(workspace, 30);
    start_run(workspace, adit_catalog_find("zero-r"), &slot);
    start_run(workspace, adit_catalog_find("kmeans"), &slot);
    settle(adit_workspace_activity(workspace));
    g_assert_cmpuint(count_runs(workspace, ADIT_CLASSIFY), ==, 0);
    g_assert_cmpuint(count_runs(workspace, ADIT_CLUSTER), ==, 1);

    start_run(workspace, adit_catalog_find("kmeans"), &slot);
    adopt_rows(workspace, 20);
    settle(adit_workspace_activity(workspace));
    g_assert_cmpuint(count_runs(workspace, ADIT_CLUSTER), ==, 0);
}

static void take_a_step(AditWorkspace *workspace, AditRandom *random, AditTask **slot)
{
    static const char *const filters[] = {"normalize", "discretize", "pca", "shuffle"};
    const guint32 schemes = g_strv_length((char **)adit_catalog());
    switch (adit_random_below(random, 16)) {
    case 0:
        adopt_rows(workspace, 100 + adit_random_below(random, 1500));
        break;
    case 1:
        add_filter(workspace, filters[adit_random_below(random, G_N_ELEMENTS(filters))]);
        break;
    case 2:
        adit_workspace_undo(workspace);
        break;
    case 3:
        adit_workspace_redo(workspace);
        break;
    case 4:
        adit_activity_stop(adit_workspace_activity(workspace));
        break;
    case 5:
        g_list_store_remove_all(adit_workspace_history(workspace, ADIT_CLUSTER));
        break;
    case 6:
    case 7:
    case 8:
        if (!adit_activity_is_idle(adit_workspace_activity(workspace)))
            g_main_context_iteration(NULL, TRUE);
        break;
    default:
        start_run(workspace, adit_catalog()[adit_random_below(random, schemes)], slot);
    }
}

/* Chiefly for the sanitizers. Each workspace is closed while its jobs run. */
ADIT_TEST("/workspace/a-random-walk-leaves-nothing-behind", a_random_walk_leaves_nothing_behind)
{
    for (gint64 seed = 0; seed < (g_test_thorough() ? 100 : 8); seed++) {
        AditRandom random = adit_random_stream(1, seed);
        AditWorkspace *workspace = adit_workspace_new();
        g_autoptr(AditActivity) activity = g_object_ref(adit_workspace_activity(workspace));
        AditTask *slots[3] = {NULL};
        adopt_rows(workspace, 1000);
        for (gsize step = 0; step < 60; step++)
            take_a_step(workspace, &random, &slots[step % G_N_ELEMENTS(slots)]);
        g_object_add_weak_pointer(G_OBJECT(workspace), (gpointer *)&workspace);
        g_object_unref(workspace);
        g_assert_null(workspace);
        g_assert_true(adit_activity_is_idle(activity));
        settle(activity);
    }
}
