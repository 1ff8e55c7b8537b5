#include "engine/classify/instance/nnge.h"

#include "engine/base/memory.h"
#include "engine/base/parallel.h"
#include "engine/classify/instance/lazy-model.h"
#include "engine/classify/instance/replay.h"

#include <math.h>

enum {
    /* The report writes out the largest rules, up to this many conditions in all. */
    MAX_CONDITIONS = 100000,
};

typedef struct {
    const AditNngeModel *model;
    const AditTable *table;
    double *predictions;
} Prediction;

/* The rank of the nearest box, the largest among equals. @point is scratch, and @costs is filled.
 */
static gsize find_nearest(const AditNngeModel *self, const AditTable *table, gsize row,
                          double *point, double *costs)
{
    const AditBoxes *boxes = self->boxes;
    for (guint d = 0; d < boxes->dimensions; d++)
        point[d] = adit_table_value(table, row, table->inputs[d]);
    adit_boxes_costs(boxes, point, self->scales, costs);
    gsize nearest = 0;
    double least = costs[self->ranking[0]];
    for (gsize rank = 1; rank < boxes->count; rank++) {
        if (G_UNLIKELY(costs[self->ranking[rank]] < least)) {
            nearest = rank;
            least = costs[self->ranking[rank]];
        }
    }
    return nearest;
}

gssize adit_nnge_nearest(const AditNngeModel *model, const AditTable *query, double *distance,
                         GError **error)
{
    g_autofree double *point = adit_new(double, model->boxes->dimensions, error);
    g_autofree double *costs = adit_new(double, model->boxes->capacity, error);
    if (!point || !costs)
        return -1;
    const gsize rank = find_nearest(model, query, 0, point, costs);
    *distance = sqrt(costs[model->ranking[rank]]);
    return rank;
}

static void predict_chunk(const Prediction *task, const AditChunk *chunk)
{
    const AditNngeModel *self = task->model;
    const AditBoxes *boxes = self->boxes;
    g_autofree double *point = adit_new(double, boxes->dimensions, chunk->error);
    g_autofree double *costs = adit_new(double, boxes->capacity, chunk->error);
    for (gsize row = chunk->begin; point && costs && row < chunk->end; row++) {
        const gsize box = self->ranking[find_nearest(self, task->table, row, point, costs)];
        task->predictions[row * self->model.outputs + boxes->info[box].class] = 1;
    }
}

static gboolean predict(const AditModel *model, const AditTable *table, double *predictions,
                        const AditJob *job, GError **error)
{
    const Prediction task = {(const AditNngeModel *)model, table, predictions};
    const double work = (double)task.model->boxes->capacity * table->input_count;
    return adit_parallel_for(job, table->rows, adit_chunk_size(work, 1), predict_chunk, &task,
                             error);
}

/* NULL if the box takes every label. */
static char *nominal_condition(const AditBoxes *boxes, gsize box, guint d,
                               const AditAttribute *attribute)
{
    g_autoptr(GString) list = g_string_new(NULL);
    guint count = 0;
    for (guint label = 0; label < adit_labels_count(attribute->labels); label++)
        if (adit_boxes_has_label(boxes, box, d, label))
            g_string_append_printf(list, count++ ? ", %s" : "%s",
                                   adit_labels_get(attribute->labels, label));
    if (count == adit_labels_count(attribute->labels))
        return NULL;
    return g_strdup_printf(count == 1 ? "%s = %s" : "%s ∈ {%s}", attribute->name, list->str);
}

static char *numeric_condition(const AditBoxes *boxes, gsize box, guint d,
                               const AditAttribute *attribute)
{
    g_autofree char *low = adit_attribute_show(attribute, adit_boxes_low(boxes, box, d), 7);
    g_autofree char *high = adit_attribute_show(attribute, adit_boxes_high(boxes, box, d), 7);
    return g_str_equal(low, high) ? g_strdup_printf("%s = %s", attribute->name, low)
                                  : g_strdup_printf("%s ≤ %s ≤ %s", low, attribute->name, high);
}

AditLabels *adit_nnge_conditions(const AditNngeModel *model, gsize rank)
{
    const AditTable *table = model->model.training;
    AditLabels *conditions = adit_labels_new();
    for (guint d = 0; d < table->input_count; d++) {
        const AditAttribute *attribute = table->attributes[table->inputs[d]];
        g_autofree char *condition = (attribute->labels ? nominal_condition : numeric_condition)(
            model->boxes, model->ranking[rank], d, attribute);
        if (condition)
            adit_labels_add(conditions, condition);
    }
    return conditions;
}

gint32 *adit_nnge_ranks_of_rows(const AditNngeModel *model, GError **error)
{
    const gsize rows = model->model.training->rows;
    g_autofree gint32 *of_box = adit_new(gint32, model->boxes->count, error);
    gint32 *ranks = of_box ? adit_new(gint32, rows, error) : NULL;
    for (gsize rank = 0; ranks && rank < model->boxes->count; rank++)
        of_box[model->ranking[rank]] = rank;
    for (gsize row = 0; ranks && row < rows; row++)
        ranks[row] = model->box_of_row[row] == ADIT_NO_BOX ? -1 : of_box[model->box_of_row[row]];
    return ranks;
}

static AditTable *tabulate_rules(const AditNngeModel *self, gsize count, GError **error)
{
    static const AditField fields[] = {{"class", N_("Class"), ADIT_NOMINAL},
                                       {"rows", N_("Rows"), ADIT_NUMERIC},
                                       {"conditions", N_("If"), ADIT_STRING, .list = TRUE},
                                       {0}};
    const AditTable *table = self->model.training;
    g_autoptr(AditRecords) records = adit_records_new(fields);
    for (gsize i = 0; i < count; i++) {
        const AditBoxInfo *info = &self->boxes->info[self->ranking[i]];
        g_autoptr(AditLabels) conditions = adit_nnge_conditions(self, i);
        adit_records_add_text(records,
                              adit_labels_get(adit_table_class(table)->labels, info->class));
        adit_records_add_number(records, info->members);
        adit_records_add_list(records, conditions);
    }
    return adit_records_finish(records, error);
}

/* What the latest turn did. */
static char *tell_turn(const AditNngeModel *self)
{
    const AditTable *table = self->model.training;
    const AditLabels *classes = adit_table_class(table)->labels;
    const AditNngeTurn *turn = &self->latest;
    g_autofree char *name = adit_table_row_name(table, turn->row);
    const char *class =
        adit_labels_get(classes, self->boxes->info[self->box_of_row[turn->row]].class);
    g_autofree char *outcome =
        g_strdup_printf(turn->outcome == ADIT_NNGE_GROWN ? _("%s makes a rectangle of “%s” grow.")
                        : turn->outcome == ADIT_NNGE_ALONE
                            ? _("%s stands alone, as no rectangle of “%s” can grow to it.")
                            : _("%s lies in a rectangle of “%s”."),
                        name, class);
    if (turn->split_class < 0)
        return g_steal_pointer(&outcome);
    g_autofree char *split = g_strdup_printf(_("%s falls in a rectangle of “%s”, and splits it."),
                                             name, adit_labels_get(classes, turn->split_class));
    return g_strjoin(" ", split, outcome, NULL);
}

static gboolean describe(const AditModel *model, AditReport *report, GError **error)
{
    const AditNngeModel *self = (const AditNngeModel *)model;
    const AditBoxes *boxes = self->boxes;
    gsize singles = 0;
    for (gsize i = 0; i < boxes->count; i++)
        singles += boxes->info[i].members == 1;
    adit_report_add_number(report, "rectangles", N_("Rectangles"), boxes->count - singles,
                           ADIT_COUNT);
    adit_report_add_number(report, "single_rows", N_("Single rows"), singles, ADIT_COUNT);
    if (self->unfinished) {
        g_autofree char *sentence = tell_turn(self);
        adit_report_add_text(report, "sentence", N_("This step"), sentence);
    }
    const gsize listed = CLAMP(MAX_CONDITIONS / boxes->dimensions, 1, boxes->count);
    g_autoptr(AditLabels) names = adit_input_names(model->training);
    return adit_report_add_series(report, "attribute_weights", N_("Attribute weights"),
                                  self->weights, boxes->dimensions, names, 0, error) &&
           adit_report_add_table(report, "rules",
                                 listed < boxes->count ? N_("The largest rules") : N_("Rules"),
                                 tabulate_rules(self, listed, error), 0);
}

static void clear(AditModel *model)
{
    AditNngeModel *self = (AditNngeModel *)model;
    g_clear_pointer(&self->boxes, adit_boxes_free);
    g_free(self->ranking);
    g_free(self->box_of_row);
    g_free(self->weights);
    g_free(self->scales);
}

static AditModel *rewind_to(const AditModel *model, const AditStep *step, const AditJob *job,
                            GError **error)
{
    const gsize turns = adit_replay_turns(step, error);
    if (turns == 0 || turns == ADIT_ALL_TURNS)
        return turns ? adit_model_ref(model) : NULL;
    g_autoptr(AditModel) past = adit_model_new(model->class, model->settings, model->training);
    AditNngeModel *self = (AditNngeModel *)past;
    self->unfinished = TRUE;
    const AditJob unobserved = adit_job_part(job, 0, 1);
    return adit_nnge_learn(self, turns, &unobserved, error) ? g_steal_pointer(&past) : NULL;
}

static gboolean store_state(const AditModel *model, AditState *state, GError **error)
{
    const AditNngeModel *self = (const AditNngeModel *)model;
    adit_state_put_number(state, "rectangles", self->boxes->count);
    return adit_state_put_indices(state, "rectangle of row", (const gint32 *)self->box_of_row,
                                  model->training->rows, error);
}

static const AditModelClass nnge_class = {
    sizeof(AditNngeModel), clear, predict, .describe = describe, .rewind = rewind_to,
    .store = store_state};

const AditNngeModel *adit_as_nnge_model(const AditModel *model)
{
    return model->class == &nnge_class ? (const AditNngeModel *)model : NULL;
}

static AditModel *fit(const AditSettings *settings, const AditTable *table, const AditJob *job,
                      GError **error)
{
    g_autoptr(AditModel) model = adit_model_new(&nnge_class, settings, table);
    return adit_nnge_learn((AditNngeModel *)model, ADIT_ALL_TURNS, job, error)
               ? g_steal_pointer(&model)
               : NULL;
}

static AditModel *restore(const AditSettings *settings, const AditTable *table,
                          const AditState *state, const AditJob *job, GError **error)
{
    const gsize count = adit_state_get_count(state, "rectangles", 0, table->rows, error);
    g_autofree gint32 *boxes =
        adit_state_get_indices(state, "rectangle of row", table->rows, 0, count, error);
    g_autoptr(AditModel) model = adit_model_new(&nnge_class, settings, table);
    return boxes && adit_nnge_enclose((AditNngeModel *)model, boxes, count, job, error)
               ? g_steal_pointer(&model)
               : NULL;
}

static double memory(const AditSettings *settings, const AditTable *table)
{
    return table->rows * (24.0 * table->input_count + 64);
}

static const AditOption options[] = {
    {"attempts", N_("Attempts"), N_("Rectangles that a row tries to extend before it stands alone"),
     ADIT_OPTION_INTEGER, "5", 1, 1000},
    {"bins", N_("Bins"), N_("For measuring how much a number says about the class"),
     ADIT_OPTION_INTEGER, "5", 1, 1000},
    {0},
};

const AditScheme adit_nnge_scheme = {
    .id = "nnge",
    .kind = ADIT_CLASSIFY,
    .title = N_("Rectangles (NNge)"),
    .family = ADIT_INSTANCE_FAMILY,
    .help =
        N_("Merges rows of one class into rectangles, which read as rules; the nearest decides."),
    .citation = "Martin 1995",
    .traits = ADIT_TAKES_ANY | ADIT_NOMINAL_CLASS,
    .options = options,
    .weka =
        (const AditWekaClass[]){
            {"weka.classifiers.rules.NNge",
             .flags = (const AditWekaFlag[]){{"-G", "attempts="}, {"-I", "bins="}, {0}}},
            {0}},
    .memory = memory,
    .fit = fit,
    .restore = restore,
};
