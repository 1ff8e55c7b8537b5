#include "app/classify/comparison-page.h"

#include "app/widgets/common.h"
#include "app/widgets/data-grid.h"
#include "engine/evaluate/classes/comparison.h"

#include <math.h>

static const double SIGNIFICANCE = 0.05;

struct _AditComparisonPage {
    GtkBox parent;
    GtkLabel *explanation;
    AditDataGrid *grid;
    AditRunPage *page; /* holds this one */
    GListModel *history;
    AditTask *working;
};

typedef struct {
    AditTask task;
    GPtrArray *entries;
    const AditEntry *reference; /* one of them */
    AditTable *table;
} CompareTask;

static const AditField nominal_scores[] = {
    {"accuracy", N_("Accuracy")}, {"baseline", N_("Baseline")}, {"kappa", N_("Kappa")},
    {"roc_area", N_("ROC area")}, {"rmse", N_("RMSE")},
};

static const AditField numeric_scores[G_N_ELEMENTS(nominal_scores)] = {
    {"rmse", N_("RMSE")},
    {"baseline_rmse", N_("Baseline")},
    {"correlation", N_("Correlation")},
    {"mae", N_("Mean absolute error")},
    {"relative_rmse", N_("Root relative squared error")},
};

G_DEFINE_FINAL_TYPE(AditComparisonPage, adit_comparison_page, GTK_TYPE_BOX)

static gboolean has_nominal_class(const AditEntry *entry)
{
    return adit_table_class(entry->run->data)->labels != NULL;
}

static char *cell_text(const AditTable *table, gsize row, guint column)
{
    const char *id = table->attributes[column]->name;
    const double value = adit_table_value(table, row, column);
    const gboolean nominal = adit_table_find(table, "accuracy") >= 0;
    if (isnan(value))
        return g_strdup("");
    if (table->attributes[column]->labels)
        return NULL;
    if (g_str_equal(id, "accuracy") || g_str_equal(id, "baseline") ||
        g_str_equal(id, "relative_rmse"))
        return g_strdup(adit_share_shown(value).text);
    if (g_str_equal(id, "difference"))
        return nominal ? g_strdup_printf("%+.1f%%", 100 * value) : g_strdup_printf("%+.4g", value);
    if (g_str_equal(id, "p") && value < 0.001)
        return g_strdup_printf("< %.3f", 0.001);
    return nominal || g_str_equal(id, "p") ? g_strdup_printf("%.3f", value)
                                           : g_strdup(adit_number_shown(value, 4).text);
}

/* Leaves @comparison as it is where there can be no test. */
static const char *judge(const AditEntry *entry, const AditEntry *reference,
                         AditComparison *comparison)
{
    if (entry == reference)
        return _("Reference");
    if (!adit_report_table(entry->run->report, "folds") ||
        !adit_report_table(reference->run->report, "folds"))
        return _("Needs folds");
    if (!adit_compare_runs(entry->run, reference->run, comparison, NULL))
        return _("Other folds");
    if (!(comparison->p_value < SIGNIFICANCE))
        return _("May be chance");
    return comparison->first_is_better ? _("Better") : _("Worse");
}

static void add_run(AditRecords *records, const AditEntry *entry, const AditEntry *reference,
                    const AditField *scores)
{
    const AditRun *run = entry->run;
    const AditSettings *setup = run->request.setup;
    AditComparison comparison = {NAN, NAN, NAN};
    const char *verdict = judge(entry, reference, &comparison);
    g_autofree char *title = adit_entry_title(entry);
    g_autofree char *options = adit_settings_summary(run->request.settings);
    g_autofree char *test = adit_settings_summary(setup);
    double values[G_N_ELEMENTS(nominal_scores)];
    for (gsize i = 0; i < G_N_ELEMENTS(values); i++)
        values[i] = has_nominal_class(entry) == has_nominal_class(reference)
                        ? adit_report_number(run->report, scores[i].id)
                        : (double)NAN;
    adit_records_add_text(records, title);
    adit_records_add_number(records, values[0]);
    adit_records_add_number(records, values[1]);
    adit_records_add_text(records, verdict);
    adit_records_add_number(records, comparison.p_value);
    adit_records_add_text(records, options);
    adit_records_add_number(records, comparison.difference);
    for (gsize i = 2; i < G_N_ELEMENTS(values); i++)
        adit_records_add_number(records, values[i]);
    adit_records_add_number(records, comparison.t);
    adit_records_add_number(records, entry->seconds);
    adit_records_add_text(records, *test ? test : _("Cross-validation"));
    adit_records_add_text(records, adit_table_class(run->data)->name);
}

static gboolean compare(AditTask *task, const AditJob *job, GError **error)
{
    CompareTask *work = (CompareTask *)task;
    const AditField *scores = has_nominal_class(work->reference) ? nominal_scores : numeric_scores;
    const AditField fields[] = {
        {"run", N_("Scheme"), ADIT_STRING},
        scores[0],
        scores[1],
        {"verdict", N_("Verdict"), ADIT_STRING},
        {"p", "p"},
        {"options", N_("Options"), ADIT_STRING},
        {"difference", N_("Difference")},
        scores[2],
        scores[3],
        scores[4],
        {"t", "t"},
        {"seconds", N_("Seconds")},
        {"test", N_("Test on"), ADIT_STRING},
        {"class", N_("Class"), ADIT_STRING},
        {0},
    };
    g_autoptr(AditRecords) records = adit_records_new(fields);
    for (guint i = 0; i < work->entries->len; i++) {
        if (!adit_job_check(job, error))
            return FALSE;
        add_run(records, work->entries->pdata[i], work->reference, scores);
    }
    work->table = adit_records_finish(records, error);
    return work->table != NULL;
}

static void finish_comparing(AditTask *task, const GError *error)
{
    AditComparisonPage *self = ADIT_COMPARISON_PAGE(task->owner);
    const CompareTask *work = (const CompareTask *)task;
    g_autofree char *title = adit_entry_title(work->reference);
    g_autofree char *text =
        work->entries->len > 1
            ? g_strdup_printf(
                  _("Each run against “%s”, by the corrected paired t-test over the folds, with p "
                    "below %.2f. Choose a run in the history to test against that one."),
                  title, SIGNIFICANCE)
            : g_strdup(_("Run another scheme, or other options, to compare it with this one."));
    gtk_label_set_text(self->explanation, error ? error->message : text);
    adit_data_grid_set_table(self->grid, work->table);
}

static void clear_comparing(AditTask *task)
{
    g_ptr_array_unref(((CompareTask *)task)->entries);
    g_clear_pointer(&((CompareTask *)task)->table, adit_table_unref);
}

static void refresh(AditComparisonPage *self)
{
    static const AditTaskClass class = {sizeof(CompareTask), compare, finish_comparing,
                                        clear_comparing};
    adit_task_cancel(&self->working);
    const AditEntry *reference =
        gtk_widget_get_mapped(GTK_WIDGET(self)) ? adit_run_page_entry(self->page) : NULL;
    if (!reference || !g_list_store_find(G_LIST_STORE(self->history), (gpointer)reference, NULL))
        return;
    CompareTask *work = (CompareTask *)adit_task_new(&class, G_OBJECT(self));
    work->reference = reference;
    work->entries = g_ptr_array_new_with_free_func(g_object_unref);
    for (guint i = 0; i < g_list_model_get_n_items(self->history); i++)
        g_ptr_array_add(work->entries, g_list_model_get_item(self->history, i));
    adit_widget_start(&work->task, &self->working, NULL);
}

static void adit_comparison_page_class_init(AditComparisonPageClass *class)
{
    g_type_ensure(ADIT_TYPE_DATA_GRID);
    gtk_widget_class_set_template_from_resource(GTK_WIDGET_CLASS(class),
                                                ADIT_UI("classify/comparison-page.ui"));
    adit_bind_child(class, AditComparisonPage, explanation);
    adit_bind_child(class, AditComparisonPage, grid);
}

static void adit_comparison_page_init(AditComparisonPage *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    adit_data_grid_set_up(self->grid, ADIT_GRID_PLAIN, _("Comparison of the runs"));
    adit_data_grid_set_cell_text(self->grid, cell_text);
    g_signal_connect_after(self, "map", G_CALLBACK(refresh), NULL);
}

GtkWidget *adit_comparison_page_new(AditRunPage *page, AditWorkspace *workspace)
{
    AditComparisonPage *self = g_object_new(ADIT_TYPE_COMPARISON_PAGE, NULL);
    self->page = page;
    self->history = G_LIST_MODEL(adit_workspace_history(workspace, ADIT_CLASSIFY));
    adit_connect(page, "shown", refresh, self);
    return GTK_WIDGET(self);
}
