#include "app/associate/covered-rows.h"

#include "app/widgets/common.h"
#include "app/widgets/data-grid.h"
#include "engine/base/memory.h"
#include "engine/table/builder.h"

struct _AditCoveredRows {
    AdwBin parent;
    AditDataGrid *grid;
    AditFinding finding;
    gboolean stale;
    AditTask *gathering;
};

typedef struct {
    AditTask task;
    AditFinding finding;
    AditTable *rows;
} GatherTask;

enum {
    EXCEPTION,
    SUPPORTER,
    OUTCOMES,
};

G_DEFINE_FINAL_TYPE(AditCoveredRows, adit_covered_rows, ADW_TYPE_BIN)

/* For a rule, @outcomes is the first column. */
static AditTable *arrange_columns(const AditFinding *finding, AditColumn *outcomes, GError **error)
{
    const AditItems *items = adit_finding_model(finding)->items;
    const AditClaim *claim = &finding->claim;
    g_autoptr(AditTableBuilder) builder = adit_table_builder_like(items->table);
    g_autoptr(AditLabels) labels =
        adit_labels_new_from((const char *const[]){_("Exception"), _("Holds"), NULL});
    if (adit_finding_is_rule(finding))
        adit_table_builder_add(builder, adit_attribute_new(_("Rule"), ADIT_NOMINAL, labels),
                               adit_column_ref(outcomes));
    g_autofree gboolean *placed = adit_new(gboolean, items->table->columns, error);
    const guint named = claim->premises + claim->consequences;
    for (guint i = 0; placed && i < named + items->table->columns; i++) {
        const guint column =
            i < named ? items->items[ADIT_LITERAL_ITEM(claim->literals[i])].column : i - named;
        if (!placed[column] && !adit_table_builder_keep(builder, items->table, column, error))
            return NULL;
        placed[column] = TRUE;
    }
    return placed ? adit_table_builder_finish(builder) : NULL;
}

static gboolean gather(AditTask *task, const AditJob *job, GError **error)
{
    static const AditRuleCells cells[OUTCOMES] = {
        [EXCEPTION] = ADIT_RULE_EXCEPTIONS, [SUPPORTER] = ADIT_RULE_SUPPORTERS};
    GatherTask *gathering = (GatherTask *)task;
    const AditRuleModel *model = adit_finding_model(&gathering->finding);
    const AditTable *table = model->items->table;
    g_autoptr(AditColumn) outcomes = adit_column_new(table->rows, error);
    g_autofree guint32 *rows = adit_new(guint32, table->rows, error);
    if (!outcomes || !rows)
        return FALSE;
    gsize count = 0;
    for (guint outcome = 0; outcome < OUTCOMES; outcome++) {
        g_autoptr(AditSelection) selection =
            adit_rule_model_select(model, &gathering->finding.claim, cells[outcome], error);
        if (!selection)
            return FALSE;
        for (gsize row = 0; row < table->rows && count < table->rows; row++) {
            if (adit_selection_has(selection, adit_table_id(table, row))) {
                outcomes->values[row] = outcome;
                rows[count++] = row;
            }
        }
    }
    g_autoptr(AditTable) arranged = arrange_columns(&gathering->finding, outcomes, error);
    gathering->rows = arranged ? adit_table_view(arranged, rows, count, error) : NULL;
    return gathering->rows != NULL;
}

static void finish_gathering(AditTask *task, const GError *error)
{
    AditCoveredRows *self = ADIT_COVERED_ROWS(task->owner);
    self->stale = error != NULL;
    adit_data_grid_set_table(self->grid, ((GatherTask *)task)->rows);
    if (error)
        adit_notify(GTK_WIDGET(self), error->message);
}

static void clear_gathering(AditTask *task)
{
    adit_finding_clear(&((GatherTask *)task)->finding);
    g_clear_pointer(&((GatherTask *)task)->rows, adit_table_unref);
}

static void gather_if_showing(AditCoveredRows *self)
{
    static const AditTaskClass class = {sizeof(GatherTask), gather, finish_gathering,
                                        clear_gathering};
    if (!self->stale || !gtk_widget_get_mapped(GTK_WIDGET(self)))
        return;
    GatherTask *gathering = (GatherTask *)adit_task_new(&class, G_OBJECT(self));
    adit_finding_set(&gathering->finding, &self->finding);
    adit_widget_start(&gathering->task, &self->gathering, NULL);
}

void adit_covered_rows_set(AditCoveredRows *self, const AditFinding *finding)
{
    adit_task_cancel(&self->gathering);
    adit_finding_set(&self->finding, finding);
    self->stale = finding->run != NULL;
    gather_if_showing(self);
    if (!self->gathering)
        adit_data_grid_set_table(self->grid, NULL);
}

static void adit_covered_rows_dispose(GObject *object)
{
    adit_finding_clear(&ADIT_COVERED_ROWS(object)->finding);
    G_OBJECT_CLASS(adit_covered_rows_parent_class)->dispose(object);
}

static void adit_covered_rows_class_init(AditCoveredRowsClass *class)
{
    G_OBJECT_CLASS(class)->dispose = adit_covered_rows_dispose;
}

static void adit_covered_rows_init(AditCoveredRows *self)
{
    self->grid = ADIT_DATA_GRID(adit_data_grid_new(ADIT_GRID_DATA_ROWS, _("Covered rows")));
    adw_bin_set_child(ADW_BIN(self),
                      g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", self->grid, NULL));
    g_signal_connect_after(self, "map", G_CALLBACK(gather_if_showing), NULL);
}
