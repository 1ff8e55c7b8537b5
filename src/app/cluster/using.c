#include "app/cluster/using.h"

#include "app/widgets/common.h"
#include "app/widgets/table-dialog.h"
#include "engine/evaluate/clusters/evaluation.h"
#include "engine/evaluate/inspect/add-clusters.h"
#include "engine/evaluate/inspect/naming.h"
#include "engine/io/read.h"
#include "engine/table/builder.h"

typedef struct {
    AditTask task;
    AditModel *filter;
    AditPipeline *before;
    AditPipeline *after;
} AddTask;

typedef struct {
    AditTask task;
    AditRun *run;
    GFile *file;
    AditTable *assigned;
} AssignTask;

static gboolean add_columns(AditTask *task, const AditJob *job, GError **error)
{
    AddTask *adding = (AddTask *)task;
    adding->after = adit_pipeline_append_fitted(adding->before, adding->filter, job, error);
    return adding->after != NULL;
}

static void finish_adding(AditTask *task, const GError *error)
{
    const AddTask *adding = (const AddTask *)task;
    AditWorkspace *workspace = adit_widget_workspace(GTK_WIDGET(task->owner));
    if (error) {
        adit_workspace_report(workspace, _("The data was not changed"), error);
    } else if (adit_workspace_pipeline(workspace) == adding->before) {
        g_autofree char *text =
            g_strdup_printf(_("The clusters are in the column “%s”"),
                            adding->after->table->attributes[adding->before->table->columns]->name);
        adit_workspace_push(workspace, adding->after);
        adit_notify(GTK_WIDGET(task->owner), text);
    }
}

static void clear_adding(AditTask *task)
{
    AddTask *adding = (AddTask *)task;
    adit_model_unref(adding->filter);
    adit_pipeline_unref(adding->before);
    g_clear_pointer(&adding->after, adit_pipeline_unref);
}

void adit_add_cluster_columns(GtkWidget *owner, AditTask **slot, const AditRun *run,
                              gboolean memberships)
{
    static const AditTaskClass class = {sizeof(AddTask), add_columns, finish_adding, clear_adding};
    const AditPipeline *present = adit_workspace_pipeline(adit_widget_workspace(owner));
    if (adit_pipeline_without_annotations(present) !=
        adit_pipeline_without_annotations(run->request.pipeline)) {
        adit_notify(owner, _("The data has changed since this run."));
        return;
    }
    AddTask *adding = (AddTask *)adit_task_new(&class, G_OBJECT(owner));
    adding->filter = adit_add_clusters_filter(run, present->table, memberships);
    adding->before = adit_pipeline_ref(present);
    adit_widget_start(&adding->task, slot, _("Add clusters"));
}

static gboolean assign(AditTask *task, const AditJob *job, GError **error)
{
    AssignTask *assigning = (AssignTask *)task;
    const AditJob reading = adit_job_part(job, 0, 0.5);
    const AditJob placing = adit_job_part(job, 0.5, 1);
    g_autoptr(AditTable) table = adit_read_file(assigning->file, NULL, &reading, error);
    g_autoptr(AditTable) rows = table ? adit_run_prepare(assigning->run, table, job, error) : NULL;
    g_autoptr(AditTable) clusters =
        rows ? adit_assignments(assigning->run->model, rows, TRUE, &placing, error) : NULL;
    if (!clusters)
        return FALSE;
    g_autoptr(AditTable) named =
        adit_with_cluster_names(clusters, adit_cluster_names(assigning->run));
    assigning->assigned = adit_table_beside(named, rows->rows == table->rows ? table : rows, error);
    return assigning->assigned != NULL;
}

static void finish_assigning(AditTask *task, const GError *error)
{
    GtkWidget *owner = GTK_WIDGET(task->owner);
    if (error) {
        adit_workspace_report(adit_widget_workspace(owner), _("The rows were not assigned"), error);
        return;
    }
    g_auto(GStrv) warnings = adit_job_dup_warnings(task->job);
    g_autofree char *note = g_strjoinv("\n", warnings);
    adit_table_dialog_present(owner, _("Clusters of the New Rows"), note,
                              ((AssignTask *)task)->assigned);
}

static void clear_assigning(AditTask *task)
{
    AssignTask *assigning = (AssignTask *)task;
    adit_run_unref(assigning->run);
    g_object_unref(assigning->file);
    g_clear_pointer(&assigning->assigned, adit_table_unref);
}

void adit_assign_file(GtkWidget *owner, AditTask **slot, const AditRun *run, GFile *file)
{
    static const AditTaskClass class = {sizeof(AssignTask), assign, finish_assigning,
                                        clear_assigning};
    AssignTask *assigning = (AssignTask *)adit_task_new(&class, G_OBJECT(owner));
    assigning->run = adit_run_ref(run);
    assigning->file = g_object_ref(file);
    adit_widget_start(&assigning->task, slot, _("Assigning new rows"));
}
