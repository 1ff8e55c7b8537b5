#include "support/harness.h"
#include "support/tables.h"

#include "engine/classify/tree/tree.h"

/* Weka prints 15.27/2.27, 10.77/4.77 and 30.96/1.0. */
ADIT_TEST("/decision-tree/fractional-rows", fractional_rows)
{
    static const double leaves[][3] = {{1, 15.27, 2.27}, {3, 10.77, 4.77}, {4, 30.96, 1}};
    g_autoptr(AditTable) labor = test_example("labor.arff");
    g_autoptr(AditRun) run = test_run("decision-tree", labor, "test=training");
    const AditTable *tree = adit_report_table(run->report, "tree");
    g_assert_cmpuint(tree->rows, ==, 5);
    for (int i = 0; i < 3; i++) {
        assert_close(adit_table_value(tree, (gsize)leaves[i][0], 3), leaves[i][1], 5e-3);
        assert_close(adit_table_value(tree, (gsize)leaves[i][0], 4), leaves[i][2], 5e-3);
    }
}

ADIT_TEST("/decision-tree/rules", tree_as_rules)
{
    g_autoptr(AditTable) iris = test_example("iris.arff");
    g_autoptr(AditRun) run = test_run("decision-tree", iris, "test=training");
    assert_close(test_number(run, "leaves"), 5, 0);
    g_autofree char *text = adit_report_to_text(run->report);
    assert_contains(text, "0.6 < petalwidth ≤ 1.7, petallength ≤ 4.9");
}

ADIT_TEST("/decision-tree/any-scale", tree_at_any_scale)
{
    g_autoptr(AditTable) table =
        test_parse("t.csv", "x,c\n1e-300,a\n2e-300,a\n3e-300,b\n4e-300,b\n1e300,c\n1.5e308,c\n");
    g_autoptr(AditRun) run = test_run("decision-tree prune=false", table, "test=training");
    assert_close(test_number(run, "correct"), 6, 0);
}

ADIT_TEST("/one-r/boundary-goes-up", one_r_boundary_goes_up)
{
    g_autoptr(AditTable) table = test_parse("t.csv", "x,c\n1,a\n2,a\n4,b\n5,b\n3,?\n");
    g_autoptr(AditModel) model = test_fit("one-r min-bucket=2", table);
    g_autofree double *probabilities = adit_model_predict(model, table, test_job(), NULL);
    assert_close(probabilities[9], 1, 0);
}

ADIT_TEST("/decision-stump/numeric-class", stump_for_numeric_class)
{
    g_autoptr(AditTable) cpu = test_example("cpu.arff");
    g_autoptr(AditRun) run = test_run("decision-stump", cpu, "test=training");
    const AditTreeModel *tree = adit_as_tree_model(run->model);
    static const double weka[] = {88.92682926829268, 961.25, 105.622009569378};
    assert_close(tree->root.value, 48000, 0);
    for (int i = 0; i < 3; i++)
        assert_close(adit_tree_node_prediction(tree, &tree->root.children[i], &tree->root), weka[i],
                     1e-10);
}

/* Words that are rare or common, some counted and some nominal, with a few values missing. */
static AditTable *make_words(gboolean sparse)
{
    enum {
        ROWS = 1500,
        WORDS = 150
    };
    g_autoptr(GString) text = g_string_new("@relation words\n");
    for (int word = 0; word < WORDS; word++)
        g_string_append_printf(text, "@attribute w%d %s\n", word, word % 7 ? "numeric" : "{0,1,2}");
    g_string_append(text, "@attribute class {a,b}\n@data\n");
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int row = 0; row < ROWS; row++) {
        const int label = g_rand_boolean(random);
        g_string_append(text, sparse ? "{" : "");
        for (int word = 0; word < WORDS; word++) {
            const gboolean used =
                g_rand_double(random) < (word % 2 == label ? 2.0 : 0.3) / (word + 5);
            const char value = used ? "111112222?"[g_rand_int_range(random, 0, 10)] : '0';
            if (!sparse)
                g_string_append_printf(text, "%c,", value);
            else if (used)
                g_string_append_printf(text, "%d %c,", word, value);
        }
        g_string_append_printf(text, sparse ? "150 %c}\n" : "%c\n", 'a' + label);
    }
    return test_parse("words.arff", text->str);
}

/* A dense table has a full list for every input at every node. */
ADIT_TEST("/decision-tree/sparse-as-dense", tree_sparse_as_dense)
{
    g_autoptr(AditTable) sparse = make_words(TRUE);
    g_autoptr(AditTable) dense = make_words(FALSE);
    g_assert_true(sparse->has_sparse && !dense->has_sparse);
    g_autoptr(AditRun) short_cut = test_run("decision-tree prune=false", sparse, "test=training");
    g_autoptr(AditRun) plain = test_run("decision-tree prune=false", dense, "test=training");
    g_assert_cmpfloat(test_number(plain, "leaves"), >, 50);
    assert_close(test_number(short_cut, "leaves"), test_number(plain, "leaves"), 0);
    assert_close(test_number(short_cut, "rmse"), test_number(plain, "rmse"), 1e-9);
}
