#include "support/harness.h"
#include "support/tables.h"

#include "engine/classify/bayes/network.h"

/* The worked example of Manning, Raghavan and Schütze, Introduction to Information Retrieval. */
ADIT_TEST("/word-models/textbook", word_models_textbook)
{
    g_autoptr(AditTable) table = test_parse(
        "t.arff",
        "@relation r\n@attribute Chinese real\n@attribute Beijing real\n@attribute Shanghai real\n"
        "@attribute Macao real\n@attribute Tokyo real\n@attribute Japan real\n@attribute c "
        "{China,other}\n@data\n"
        "{0 2,1 1}\n{0 2,2 1}\n{0 1,3 1}\n{0 1,4 1,5 1,6 other}\n{0 3,4 1,5 1,6 ?}\n");
    g_autoptr(AditModel) model = test_fit("multinomial-bayes", table);
    g_autofree double *probabilities = adit_model_predict(model, table, test_job(), NULL);
    /* The book's prior is 3/4; here it is smoothed like the rest. */
    const double china = 4.0 / 6 * pow(3.0 / 7, 3) / 14 / 14;
    const double other = 2.0 / 6 * pow(2.0 / 9, 5);
    assert_close(probabilities[8], china / (china + other), 1e-12);
}

ADIT_TEST("/word-models/from-raw-text", word_models_from_raw_text)
{
    g_autoptr(AditTable) texts = test_example("ReutersCorn-test.arff.gz");
    g_autoptr(AditTable) words = test_filter("word-vectors", texts);
    g_autoptr(AditRun) run = test_run("multinomial-bayes", words, NULL);
    /* Weka's figures for the same word counts. */
    assert_close(test_number(run, "correct"), 567, 0);
    assert_close(test_number(run, "roc_area"), 0.766, 5e-4);
    g_assert_cmpint(adit_labels_find(
                        adit_report_table(run->report, "top_words")->attributes[1]->labels, "corn"),
                    >=, 0);
}

ADIT_TEST("/bayes-net/structure-as-weka", bayes_net_structure_as_weka)
{
    g_autoptr(AditTable) iris = test_example("iris.arff");
    g_autoptr(AditModel) model = test_fit("bayes-net search=k2 max-parents=2", iris);
    const AditNetwork *network = adit_as_network(model);
    static const guint parents[] = {1, 1, 1, 2, 0};
    for (guint node = 0; node < 5; node++)
        g_assert_cmpuint(network->nodes[node].parent_count, ==, parents[node]);
    g_assert_cmpuint(network->nodes[3].parents[1], ==, 2);
}

ADIT_TEST("/aode/offers-to-discretize", aode_offers_to_discretize)
{
    g_autoptr(AditTable) iris = test_example("iris.arff");
    g_autoptr(AditSettings) settings = test_settings("aode");
    g_autoptr(AditObstacle) obstacle = adit_find_obstacle(settings, iris);
    g_assert_true(g_str_has_prefix(obstacle->remedy_filter, "discretize"));
}

ADIT_TEST("/bayes-net/too-wide-to-search", bayes_net_too_wide_to_search)
{
    g_autoptr(AditTable) table = test_generate((TestShape){12, 0, 2001, 2});
    g_autoptr(GError) error = NULL;
    g_assert_null(test_try("bayes-net search=tan", table, "test=training", test_job(), &error));
    g_assert_error(error, ADIT_ERROR, ADIT_ERROR_LIMIT);
    g_autoptr(AditRun) naive = test_run("bayes-net max-parents=1", table, "test=training");
    assert_close(test_number(naive, "arcs"), 2001, 0);
}

ADIT_TEST("/bayes-net/stored-arcs", bayes_net_stored_arcs)
{
    g_autoptr(AditTable) weather = test_example("weather.nominal.arff");
    g_autoptr(AditSettings) settings = test_settings("bayes-net");
    /* The first three arcs are a chain, and the fourth closes it. */
    static const gint32 parents[] = {4, 0, 1, 2};
    static const gint32 children[] = {0, 1, 2, 0};
    for (gsize count = 0; count <= 4; count++) {
        g_autoptr(AditReport) state = adit_report_new();
        adit_state_put_indices(state, "arc_parents", parents, count, NULL);
        adit_state_put_indices(state, "arc_children", children, count, NULL);
        g_autoptr(AditModel) model = adit_restore(settings, weather, state, test_job(), NULL);
        g_assert_cmpint(model != NULL, ==, count < 4);
        if (count == 3)
            assert_close(adit_as_network(model)->nodes[0].probabilities[0], 2.5 / 10.5, 1e-15);
    }
}

/* The number of rows of class @label with the labels that @row has in @parent and @child. */
static double count_alike(const AditTable *table, gsize row, guint parent, guint child, guint label)
{
    double count = 0;
    for (gsize other = 0; other < table->rows; other++)
        count += adit_table_value(table, other, table->class_column) == label &&
                 adit_table_value(table, other, parent) == adit_table_value(table, row, parent) &&
                 adit_table_value(table, other, child) == adit_table_value(table, row, child);
    return count;
}

/* So many rows are counted as bits. This follows the paper's formula. */
ADIT_TEST("/aode/as-defined", aode_as_defined)
{
    enum {
        INPUTS = 6,
        CLASSES = 5
    };
    g_autoptr(AditTable) table = test_generate((TestShape){4000, 0, INPUTS, CLASSES});
    g_autoptr(AditModel) model = test_fit("aode", table);
    g_autofree double *predictions = adit_model_predict(model, table, test_job(), NULL);
    for (gsize row = 0; row < table->rows; row += 1333) {
        double scores[CLASSES] = {0};
        double total = 0;
        for (guint c = 0; c < CLASSES; c++) {
            for (guint parent = 0; parent < INPUTS; parent++) {
                const double own = count_alike(table, row, parent, parent, c);
                double score =
                    (own + 1) /
                    (table->rows +
                     (double)CLASSES * adit_labels_count(table->attributes[parent]->labels));
                for (guint child = 0; child < INPUTS; child++)
                    if (child != parent)
                        score *= (count_alike(table, row, parent, child, c) + 1) /
                                 (own + adit_labels_count(table->attributes[child]->labels));
                scores[c] += score;
                total += score;
            }
        }
        for (guint c = 0; c < CLASSES; c++)
            assert_close(predictions[row * CLASSES + c], scores[c] / total, 1e-12);
    }
}
