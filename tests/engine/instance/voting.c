#include "scores.h"
#include "support/tables.h"

#include "engine/catalog.h"
#include "engine/classify/instance/voting.h"
#include "engine/evaluate/classes/predictions.h"

/* Weka gets 539 and 558, since its test rows widen the ranges. These are an independent
 * re-implementation's, with the ranges frozen. */
ADIT_TEST("/ibk/frozen-ranges", diabetes_with_frozen_ranges)
{
    assert_scores(NULL, 0, {"lazy.IB1", "diabetes", 537, NAN},
                  {"lazy.IBk -K 3", "diabetes", 560, NAN});
}

ADIT_TEST("/ibk/weka/folds", folds_agree_with_weka)
{
    assert_scores(
        NULL, 5e-5, {"lazy.IB1", "vote", 402, 0.2754}, {"lazy.IB1", "ionosphere", 303, 0.3698},
        {"lazy.IBk -K 3", "vote", 403, 0.2309}, {"lazy.IBk -K 3", "labor", 52, 0.2615},
        {"lazy.IBk -K 5 -I", "vote", 403, 0.2252}, {"lazy.IBk -K 5 -I", "ionosphere", 298, 0.3371},
        {"lazy.IBk -K 9 -X", "vote", 403, 0.2272}, {"lazy.IBk -K 3 -W 100", "vote", 401, 0.2453});
}

/* Training rows cannot widen the ranges, so here Weka is right on any data. */
ADIT_TEST("/ibk/weka/training", training_rows_agree_with_weka)
{
    assert_scores(
        "test=training", 6e-5, {"lazy.IBk -K 3", "glass", 173, 0.179},
        {"lazy.IBk -K 5 -F", "labor", 55, 0.1968}, {"lazy.IBk -K 7", "ionosphere", 301, 0.2891},
        {"lazy.IBk -K 5 -I", "cpu", NAN, 11.3364}, {"lazy.IBk -K 9 -X -E", "cpu", NAN, 9.9443},
        {"lazy.IBk -K 3 -W 0 -A \"weka.core.neighboursearch.LinearNNSearch -A "
         "\\\"weka.core.ManhattanDistance -R first-last\\\"\"",
         "glass", 182, 0.166});
}

ADIT_TEST("/ibk/weka/unknown-flag", an_unknown_flag_is_named)
{
    g_autoptr(GError) error = NULL;
    g_assert_null(adit_catalog_parse("weka.classifiers.lazy.IBk -K 3 -Z", &error));
    assert_contains(error->message, "-Z");
}

static AditBallot *ballot_for(const char *scheme, const char *rows, const char *query)
{
    static const char header[] = "@relation r\n@attribute x numeric\n@attribute y numeric\n"
                                 "@attribute n {p,q}\n@attribute class {a,b}\n@data\n";
    g_autofree char *training_text = g_strconcat(header, rows, NULL);
    g_autofree char *query_text = g_strconcat(header, query, NULL);
    g_autoptr(AditTable) training = test_parse("training.arff", training_text);
    g_autoptr(AditTable) row = test_parse("query.arff", query_text);
    g_autoptr(AditModel) model = test_fit(scheme, training);
    g_autofree double *prediction = adit_model_predict(model, row, test_job(), NULL);
    AditBallot *ballot = adit_ballot_new(model, row, test_job(), NULL);
    g_assert_cmpmem(ballot->prediction, 2 * sizeof(double), prediction, 2 * sizeof(double));
    return ballot;
}

ADIT_TEST("/ibk/ballot", the_ballot_is_the_arithmetic_by_hand)
{
    /* Both ranges are 10, so the squared distances are 0.09 + 0.16, 0.49 + 0.36 and 1.49 + 0.16. */
    static const char rows[] = "0,0,p,a\n10,10,p,b\n10,0,q,b\n";
    g_autoptr(AditBallot) ballot = ballot_for("ibk k=3 weighting=inverse", rows, "3,4,p,?\n");
    const double costs[] = {0.25, 0.85, 1.65};
    const double terms[] = {0.09, 0.16, 0, 0.49, 0.36, 0, 0.49, 0.16, 1};
    double votes[3];
    g_assert_cmpuint(ballot->listed, ==, 3);
    for (gsize i = 0; i < 3; i++) {
        votes[i] = 1 / (sqrt(costs[i] / 3) + 0.001);
        g_assert_cmpuint(ballot->voters[i].row, ==, i);
        assert_close(ballot->voters[i].distance, sqrt(costs[i]), 1e-12);
        assert_close(ballot->voters[i].vote, votes[i], 1e-12);
        for (gsize d = 0; d < 3; d++)
            assert_close(ballot->shares[3 * i + d], terms[3 * i + d] / costs[i], 1e-12);
    }
    assert_close(ballot->prediction[0],
                 (votes[0] + 1.0 / 3) / (votes[0] + votes[1] + votes[2] + 2.0 / 3), 1e-12);

    /* A missing x is as far as it can be, 1; the weight multiplies the squared gap in y. */
    g_autoptr(AditBallot) gappy = ballot_for("ibk weights=y:4", rows, "?,4,p,?\n");
    assert_close(gappy->voters[0].distance, sqrt(1 + 4 * 0.16), 1e-12);
}

ADIT_TEST("/ibk/ties", ties_all_vote_but_ib1_takes_the_first)
{
    static const char rows[] = "0,0,p,b\n2,0,p,a\n2,0,p,a\n8,0,p,b\n";
    g_autoptr(AditBallot) all = ballot_for("ibk", rows, "1,0,p,?\n");
    g_autoptr(AditBallot) first = ballot_for("ib1", rows, "1,0,p,?\n");
    g_assert_cmpuint(all->count, ==, 3);
    assert_close(all->prediction[0], 2.25 / 3.5, 1e-15);
    g_assert_cmpfloat(first->prediction[1], ==, 1);
}

/* Single precision cannot tell these apart, and |a|² + |b|² - 2ab cannot even in double. */
ADIT_TEST("/ibk/large-values", large_values_that_differ_by_one)
{
    for (guint columns = 1; columns <= 8; columns += 7) {
        g_autoptr(GString) text = g_string_new("@relation r\n");
        for (guint column = 0; column < columns; column++)
            g_string_append_printf(text, "@attribute x%u numeric\n", column);
        g_string_append(text, "@attribute class {even,odd}\n@data\n");
        for (int row = 0; row < 600; row++) {
            for (guint column = 0; column < columns; column++)
                g_string_append_printf(text, "%d,",
                                       column == 0 ? 1000000000 + row
                                       : row < 300 ? 0
                                                   : 1000000000);
            g_string_append(text, row % 2 ? "odd\n" : "even\n");
        }
        g_autoptr(AditTable) table = test_parse("large.arff", text->str);
        /* Alone, a row is its own neighbour; with k = 2 the two beside it outvote it. */
        g_assert_cmpfloat(test_score("ibk normalize=false", table, "test=training", "correct"), ==,
                          600);
        g_assert_cmpfloat(test_score("ibk k=2 normalize=false", table, "test=training", "correct"),
                          <=, 4);
    }
}

/* Row by row, each would have all the others as its tied neighbours. */
ADIT_TEST("/ibk/identical-rows", identical_rows_are_predicted_once)
{
    g_autoptr(AditTable) table = test_generate((TestShape){30000, 4, 0, 3});
    const double constants[] = {7, NAN, 1e-300, 1e300};
    for (guint column = 0; column < 4; column++) {
        g_autoptr(AditTable) former = table;
        table = test_with_constant(former, column, constants[column]);
    }
    static const char *const schemes[] = {"ib1", "ibk k=5", "kstar", "lwl"};
    for (gsize i = 0; i < G_N_ELEMENTS(schemes); i++)
        g_assert_cmpfloat(test_score(schemes[i], table, "test=training", "correct"), ==, 10000);
}

ADIT_TEST("/ibk/cases", the_awkward_cases_have_sound_predictions)
{
    static const char *const schemes[] = {"ib1", "ibk", "ib2 passes=3", "kstar", "lwl", "nnge"};
    static const char *const files[] = {"tests/data/cases/a02_nb_zero_variance.arff",
                                        "tests/data/cases/a03_nb_underflow.arff.gz"};
    g_autoptr(AditTable) rare = test_read("tests/data/cases/a11_cv_rare_class.arff");
    for (gsize i = 0; i < G_N_ELEMENTS(schemes); i++) {
        for (gsize j = 0; j < G_N_ELEMENTS(files); j++) {
            g_autoptr(AditTable) table = test_read(files[j]);
            g_assert_cmpfloat(test_score(schemes[i], table, "test=training", "correct"), ==,
                              table->rows);
        }
        g_assert_cmpfloat(test_score(schemes[i], rare, NULL, "total"), ==, 13);
    }
}

/* A numeric last column is an input of the file, and becomes the class only in the run. */
ADIT_TEST("/ibk/unlabelled", a_file_without_the_class_is_predicted)
{
    g_autoptr(AditTable) table = test_parse("known.csv", "x,y\n0,10\n1,20\n9,70\n");
    g_autoptr(AditTable) file = test_parse("new.csv", "x\n0.4\n");
    g_autoptr(AditRun) run = test_run("ibk k=2", table, "test=training");
    g_autoptr(AditTable) predictions = adit_predict_file(run, file, test_job(), NULL);
    g_assert_nonnull(predictions);
    g_assert_cmpfloat(adit_table_value(predictions, 0, adit_predictions_start(predictions) + 1), ==,
                      15);
}

ADIT_TEST("/ibk/restored", the_chosen_k_is_restored)
{
    g_autoptr(AditTable) table = test_generate((TestShape){200, 2, 0, 2, .separation = 1});
    g_autoptr(AditModel) model = test_fit("ibk k=15 choose-k=true", table);
    g_autoptr(AditReport) state = adit_store(model, NULL);
    g_assert_cmpuint(adit_state_length(state, "errors"), ==, 15);
    g_autoptr(AditModel) restored = adit_restore(model->settings, table, state, test_job(), NULL);
    g_assert_cmpuint(adit_as_voting_model(restored)->k, ==, adit_as_voting_model(model)->k);
}
