#include "scores.h"
#include "support/tables.h"

#include "engine/base/random.h"
#include "engine/classify/instance/prototypes.h"

static const char *sentence_at(const AditRun *past)
{
    return adit_report_find(past->report, "sentence")->text;
}

ADIT_TEST("/ib2/by-hand", ib2_keeps_the_rows_that_it_gets_wrong)
{
    g_autoptr(AditTable) table =
        test_parse("line.csv", "x,class\n0,a\n1,a\n10,b\n9,b\n4,b\n1.5,a\n3,a\n");
    g_autoptr(AditRun) run = test_run("ib2 shuffle=false", table, "test=training");
    const AditTable *kept = adit_report_table(run->report, "prototypes");
    const guint32 expected[] = {0, 2, 4, 6};
    g_assert_cmpuint(kept->rows, ==, 4);
    g_assert_cmpuint(adit_steps_count(run->steps), ==, 5);
    for (gsize i = 0; i < 4; i++) {
        g_assert_cmpuint(adit_table_id(kept, i), ==, expected[i]);
        g_autoptr(AditRun) past = adit_run_at_step(run, i, test_job(), NULL);
        g_assert_cmpfloat(test_number(past, "stored"), ==, i + 1);
    }
    g_autoptr(AditRun) last = adit_run_at_step(run, 3, test_job(), NULL);
    g_assert_cmpstr(sentence_at(last), ==, "Row 7 is kept, as Row 5 gets it wrong.");
}

ADIT_TEST("/ib2/saves-rows", ib2_is_nearly_as_good_as_ib1_with_far_fewer_rows)
{
    g_autoptr(AditTable) table = test_example("segment-challenge.arff");
    g_autoptr(AditRun) run = test_run("ib2", table, NULL);
    g_assert_cmpfloat(test_number(run, "stored"), <, table->rows / 5.0);
    g_assert_cmpfloat(test_number(run, "accuracy"), >,
                      test_score("ib1", table, NULL, "accuracy") - 0.04);
}

static AditTable *noisy_groups(void)
{
    g_autoptr(AditTable) clean = test_generate((TestShape){900, 2, 0, 2});
    return test_filter("label-noise percent=15", clean);
}

ADIT_TEST("/ib3/noise", ib3_beats_ib2_under_noise)
{
    g_autoptr(AditTable) table = noisy_groups();
    g_autoptr(AditRun) ib2 = test_run("ib2", table, NULL);
    g_autoptr(AditRun) ib3 = test_run("ib3", table, NULL);
    g_assert_cmpfloat(test_number(ib3, "accuracy"), >, test_number(ib2, "accuracy") + 0.1);
    g_assert_cmpfloat(test_number(ib3, "stored"), <, test_number(ib2, "stored") / 3);

    /* Row i was made in group i % 2, so the rows with a wrong label are known. */
    const AditPrototypeModel *model = adit_as_prototype_model(ib3->model);
    guint noise[ADIT_ROW_DROPPED + 1] = {0};
    for (gsize row = 0; row < table->rows; row++)
        noise[model->records[row].fate] +=
            adit_table_value(table, row, table->class_column) != row % 2;
    g_assert_cmpuint(noise[ADIT_ROW_KEPT], <=, 2);
    g_assert_cmpuint(noise[ADIT_ROW_DROPPED], >, 60);
}

ADIT_TEST("/ib3/steps", the_steps_of_ib3_replay_the_run)
{
    g_autoptr(AditTable) table = noisy_groups();
    g_autoptr(AditJob) job = adit_job_new();
    job->seed = 7;
    g_autoptr(AditRun) run = test_try("ib3", table, "test=training", job, NULL);
    gboolean told_of_a_drop = FALSE;
    for (gsize i = 0; i + 1 < adit_steps_count(run->steps); i += 9) {
        g_autoptr(AditRun) past = adit_run_at_step(run, i, test_job(), NULL);
        g_assert_cmpfloat(test_number(past, "stored") + test_number(past, "on_trial"), ==,
                          adit_steps_get(run->steps, i)->objective);
        told_of_a_drop |= g_strrstr(sentence_at(past), "is dropped: ") != NULL;
    }
    g_assert_true(told_of_a_drop);
}

ADIT_TEST("/ib3/small", ib3_beats_the_majority_on_few_rows)
{
    g_autoptr(AditTable) labor = test_example("labor.arff");
    g_autoptr(AditRun) run = test_run("ib3", labor, NULL);
    g_assert_cmpfloat(test_number(run, "accuracy"), >, test_number(run, "baseline"));
}

/* The class is whether the first two of twelve uniform attributes add up to more than 1. */
static AditTable *mostly_irrelevant(double missing)
{
    g_autoptr(GString) text = g_string_new("a,b,c,d,e,f,g,h,i,j,k,l,class\n");
    AditRandom random = adit_random_seeded(3);
    for (int row = 0; row < 1000; row++) {
        guint sum = 0;
        for (int column = 0; column < 12; column++) {
            const guint value = adit_random_below(&random, 1000);
            sum += column < 2 ? value : 0;
            if (adit_random_uniform(&random) >= missing)
                g_string_append_printf(text, "%u", value);
            g_string_append_c(text, ',');
        }
        g_string_append(text, sum > 1000 ? "high\n" : "low\n");
    }
    return test_parse("irrelevant.csv", text->str);
}

ADIT_TEST("/ib4/irrelevant", ib4_beats_ib3_given_irrelevant_attributes)
{
    g_autoptr(AditTable) table = mostly_irrelevant(0);
    g_autoptr(AditRun) run = test_run("ib4", table, NULL);
    g_assert_cmpfloat(test_number(run, "accuracy"), >,
                      test_score("ib3", table, NULL, "accuracy") + 0.03);
    const double *weights = adit_report_find(run->report, "attribute_weights")->values;
    for (gsize cell = 4; cell < 24; cell++)
        g_assert_cmpfloat(weights[cell], <, MIN(weights[cell % 2], weights[2 + cell % 2]));
}

ADIT_TEST("/ib5/missing", ib5_is_ib4_but_for_missing_values)
{
    g_autoptr(AditTable) whole = mostly_irrelevant(0);
    g_assert_cmpfloat(test_score("ib5", whole, NULL, "correct"), ==,
                      test_score("ib4", whole, NULL, "correct"));

    /* Over x alone the query is 0.3 from the first row, which counts twice for two attributes. */
    g_autoptr(AditTable) table = test_parse("gap.csv", "x,y,class\n0,0,a\n10,10,b\n3,,a\n");
    g_autoptr(AditTable) training = adit_table_view(table, (const guint32[]){0, 1}, 2, NULL);
    g_autoptr(AditTable) query = adit_table_view(table, &(guint32){2}, 1, NULL);
    g_autoptr(AditModel) model = test_fit("ib5 passes=1 shuffle=false", training);
    g_autoptr(AditBallot) ballot = adit_ballot_new(model, query, test_job(), NULL);
    g_assert_cmpuint(ballot->voters[0].row, ==, 0);
    assert_close(ballot->voters[0].distance, sqrt(2 * 0.09), 1e-12);
    g_assert_cmpfloat(ballot->shares[1], ==, 0);
}
