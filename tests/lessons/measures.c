#include "measures.h"

#include "engine/associate/rule-model.h"
#include "engine/classify/bayes/naive-bayes.h"
#include "plot/views/instance/query.h"
#include "support/harness.h"

AditRun *stage_first_moment(const AditStage *stage)
{
    const gsize moment = adit_stage_step(stage)->first_moment;
    if (!stage->run)
        return NULL;
    return moment == G_MAXSIZE ? adit_run_ref(stage->run)
                               : adit_run_at_step(stage->run, moment, test_job(), NULL);
}

static double section_value(const AditRun *run, const char *id, guint index)
{
    const AditSection *section = adit_report_find(run->report, id);
    g_assert_nonnull(section);
    g_assert_cmpuint(index, <, section->rows * section->columns);
    return section->values[index];
}

double measure_result(const AditStage *stage, const char *what, guint index)
{
    return section_value(stage->run, what, index);
}

double measure_moment(const AditStage *stage, const char *what, guint index)
{
    g_autoptr(AditRun) run = stage_first_moment(stage);
    return section_value(run, what, index);
}

double measure_objective(const AditStage *stage, const char *what, guint index)
{
    return adit_steps_get(stage->run->steps, index)->objective;
}

static AditTable *query_of(const AditStage *stage)
{
    return adit_query_row(stage->run->data, adit_stage_step(stage)->query, NULL);
}

double measure_chance(const AditStage *stage, const char *what, guint index)
{
    g_autoptr(AditRun) run =
        what ? test_run(what, stage->run->data, NULL) : stage_first_moment(stage);
    g_autoptr(AditTable) query = query_of(stage);
    g_autofree double *chances = adit_model_predict(run->model, query, test_job(), NULL);
    return chances[index];
}

double measure_query(const AditStage *stage, const char *what, guint index)
{
    g_autoptr(AditTable) query = query_of(stage);
    return adit_table_value(query, 0, index);
}

static AditFactor *factors_of(const AditStage *stage)
{
    g_autoptr(AditTable) query = query_of(stage);
    return adit_naive_bayes_explain(adit_as_naive_bayes(stage->run->model), query, 0, test_job(),
                                    NULL);
}

double measure_factor(const AditStage *stage, const char *what, guint index)
{
    g_autofree AditFactor *factors = factors_of(stage);
    const AditFactor *factor = &factors[index];
    return g_str_equal(what, "count")       ? factor->count
           : g_str_equal(what, "total")     ? factor->total
           : g_str_equal(what, "mean")      ? factor->mean
           : g_str_equal(what, "deviation") ? factor->deviation
                                            : factor->value;
}

double measure_score(const AditStage *stage, const char *what, guint index)
{
    g_autofree AditFactor *factors = factors_of(stage);
    double product = 1;
    for (guint line = 0; line <= stage->run->data->input_count; line++)
        product *= factors[2 * line + index].value;
    return product;
}

double measure_rule(const AditStage *stage, const char *what, guint index)
{
    const AditRule *rule = &adit_rule_model_of(stage->run->model)->rules[index];
    const double confidence = (double)rule->count / rule->premise_count;
    const double baseline = (double)rule->consequence_count / stage->run->data->rows;
    return g_str_equal(what, "count")        ? rule->count
           : g_str_equal(what, "confidence") ? confidence
           : g_str_equal(what, "baseline")   ? baseline
                                             : confidence / baseline;
}

double measure_rules_of_count(const AditStage *stage, const char *what, guint index)
{
    const AditRuleModel *model = adit_rule_model_of(stage->run->model);
    guint count = 0;
    for (gsize i = 0; i < model->count; i++)
        count += model->rules[i].count == index;
    return count;
}

static gboolean has_label(const AditTable *table, gsize row, const char *name, guint label)
{
    return !name || adit_table_value(table, row, adit_table_find(table, name)) == label;
}

double measure_rows(const AditStage *stage, const char *what, guint index)
{
    guint count = 0;
    for (gsize row = 0; row < stage->pipeline->table->rows; row++)
        count += has_label(stage->pipeline->table, row, what, index);
    return count;
}

double measure_mean(const AditStage *stage, const char *what, guint index)
{
    const AditTable *table = stage->pipeline->table;
    double sum = 0;
    for (gsize row = 0; row < table->rows; row++)
        sum += has_label(table, row, what, index) ? adit_table_value(table, row, 0) : 0;
    return sum / measure_rows(stage, what, index);
}

double measure_correlation(const AditStage *stage, const char *what, guint index)
{
    const AditTable *table = stage->pipeline->table;
    double sums[2] = {0};
    double products[3] = {0};
    for (gsize row = 0; row < table->rows; row++) {
        const double values[] = {adit_table_value(table, row, 0), adit_table_value(table, row, 1)};
        for (guint i = 0; i < 2; i++)
            sums[i] += values[i];
        for (guint i = 0; i < 3; i++)
            products[i] += values[i / 2] * values[(i + 1) / 2];
    }
    for (guint i = 0; i < 3; i++)
        products[i] -= sums[i / 2] * sums[(i + 1) / 2] / table->rows;
    return products[1] / sqrt(products[0] * products[2]);
}

double measure_best_k(const AditStage *stage, const char *what, guint index)
{
    double highest = -HUGE_VAL;
    guint best = 0;
    for (guint k = 2; k <= 10; k++) {
        g_autofree char *scheme = g_strdup_printf("kmeans k=%u", k);
        g_autoptr(AditRun) run = test_run(scheme, stage->pipeline->table, NULL);
        best = test_number(run, what) > highest ? k : best;
        highest = fmax(highest, test_number(run, what));
    }
    return best;
}
