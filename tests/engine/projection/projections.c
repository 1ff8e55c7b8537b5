/* Expected values are those of scikit-learn and NumPy. */
#include "support/harness.h"
#include "support/tables.h"

#include "engine/filter/projection/correlations.h"
#include "engine/filter/projection/projection.h"
#include "engine/table/builder.h"

static AditTable *iris_like_rows(const AditTable *iris)
{
    static const double values[][2] = {{5, 7.5}, {3, 2}, {4, 1}, {1, 2}, {0, 0}};
    g_autoptr(AditTableBuilder) builder = adit_table_builder_new("new", 2);
    for (guint column = 0; column < iris->columns; column++)
        adit_table_builder_add(builder, adit_attribute_ref(iris->attributes[column]),
                               adit_column_new_from(values[column], 2, NULL));
    return adit_table_builder_finish(builder);
}

static AditTable *project_new_rows(const AditRun *run)
{
    g_autoptr(AditTable) rows = iris_like_rows(run->data);
    return adit_model_apply(run->model, rows, test_job(), NULL);
}

static AditTable *table_of(gsize rows, gsize columns, double (*cell)(gsize row, gsize column),
                           gboolean sparse)
{
    g_autoptr(AditTableBuilder) builder = adit_table_builder_new("made", rows);
    for (gsize c = 0; c < columns; c++) {
        AditColumn *column = adit_column_new_growing(sparse);
        for (gsize r = 0; r < rows; r++)
            adit_column_append(column, r, cell(r, c), NULL);
        adit_column_finish(column, rows, NULL);
        g_autofree char *name = g_strdup_printf("x%zu", c);
        adit_table_builder_add(builder, adit_attribute_new(name, ADIT_NUMERIC, NULL), column);
    }
    return adit_table_builder_finish(builder);
}

ADIT_TEST("/pca/iris", pca_on_iris)
{
    g_autoptr(AditTable) iris = test_example("iris.arff");
    g_autoptr(AditRun) run = test_run("pca components=2 standardize=false", iris, NULL);
    assert_values(run, "explained_variance", 1e-8, 0.924616207, 0.053015568);
    assert_values(run, "eigenvalues", 1e-8, 4.224840768, 0.242243572);
    assert_values(run, "loadings", 1e-8, 0.361589677, 0.656539883, -0.08226889, 0.729712371,
                  0.856572105, -0.175767403, 0.358843926, -0.07470647);
    assert_close(test_number(run, "reconstruction_error"), 3.9024137848008027, 1e-9);
    g_autoptr(AditTable) scores = project_new_rows(run);
    assert_close(adit_table_value(scores, 0, 0), -0.165069033, 1e-8);
    assert_close(adit_table_value(scores, 1, 1), 0.743569793, 1e-8);
    g_autoptr(AditRun) usual = test_run("pca", iris, NULL);
    assert_values(usual, "explained_variance", 1e-8, 0.727704521, 0.230305233);
}

static double wide_cell(gsize r, gsize c)
{
    return (r * c * 7 + r * r + 3 * c) % 101 / 101.0 + (r % 4) * (c % 5) * 0.2;
}

ADIT_TEST("/pca/200-by-50000", pca_on_wide_data)
{
    g_autoptr(AditTable) table = table_of(200, 50000, wide_cell, FALSE);
    g_autoptr(AditRun) run = test_run("pca components=5 standardize=false", table, NULL);
    assert_values(run, "explained_variance", 1e-8, 0.788413707, 0.00722006, 0.006329043,
                  0.006283882, 0.006240506);
}

static double word_count(gsize r, gsize c)
{
    return (r * 31 + c * 17 + r * c) % 11 == 0 && (r % 3 == c % 3 || (r + c) % 7 == 0)
               ? 1.0 + (r + c) % 4
               : 0;
}

ADIT_TEST("/projection/sparse-input", sparse_input)
{
    g_autoptr(AditTable) table = table_of(300, 400, word_count, TRUE);
    g_autoptr(AditRun) pca = test_run("pca components=3 standardize=false", table, NULL);
    g_assert_true(adit_projection_of(pca->model)->features->sparse);
    assert_values(pca, "explained_variance", 1e-8, 0.038512355, 0.038226131, 0.037963589);
    g_autoptr(AditRun) nmf = test_run("nmf components=3", table, NULL);
    assert_close(test_number(nmf, "reconstruction_error"), 168.163, 0.2);
}

ADIT_TEST("/ica/iris", ica_on_iris)
{
    g_autoptr(AditTable) iris = test_example("iris.arff");
    /* Iris has a second fixed point, which either program reaches from some starts. */
    g_autoptr(AditRun) run = test_run("ica components=2 tolerance=1e-14 seed=3", iris, NULL);
    assert_values(run, "mixing", 1e-5, 0.707211088, 0.390227155, -0.201418579, 0.340535354,
                  1.755094463, 0.079020276, 0.735311494, 0.032580353);
    g_autoptr(AditTable) sources = project_new_rows(run);
    assert_close(adit_table_value(sources, 1, 0), -0.817783214, 1e-5);
    assert_close(adit_table_value(sources, 0, 1), -1.267241543, 1e-5);
}

/* Three waves, then three mixtures of them. */
static double wave_or_mixture(gsize row, gsize column)
{
    static const double mixing[][3] = {{1, 1, 1}, {0.5, 2, 1}, {1.5, 1, 2}};
    const double waves[] = {sin(row / 19.0), row / 43 % 2, row % 31 / 15.0};
    if (column < 3)
        return waves[column];
    const double *weights = mixing[column - 3];
    return weights[0] * waves[0] + weights[1] * waves[1] + weights[2] * waves[2];
}

ADIT_TEST("/ica/recovers-planted-sources", ica_recovers_sources)
{
    g_autoptr(AditTable) table = table_of(3000, 6, wave_or_mixture, FALSE);
    g_autoptr(AditTable) both = test_filter("ica attributes=4-6", table);
    g_autoptr(GArray) columns = adit_list_columns("1-6", both, NULL);
    g_autofree double *correlations = adit_correlations(both, columns, test_job(), NULL);
    for (gsize wave = 0; wave < 3; wave++) {
        const double *with = correlations + wave * 6 + 3;
        assert_close(fmax(fabs(with[0]), fmax(fabs(with[1]), fabs(with[2]))), 1, 0.002);
    }
}

static double rebuilt(const AditProjection *nmf, const AditTable *weights, gsize row, gsize feature)
{
    double value = 0;
    for (guint part = 0; part < nmf->count; part++)
        value += adit_table_value(weights, row, part) *
                 nmf->patterns[part * nmf->features->count + feature];
    return value;
}

ADIT_TEST("/nmf/iris", nmf_on_iris)
{
    g_autoptr(AditTable) iris = test_example("iris.arff");
    g_autoptr(AditRun) run =
        test_run("nmf components=2 tolerance=1e-10 max-iterations=5000", iris, NULL);
    assert_close(test_number(run, "reconstruction_error"), 3.9454189906939177, 1e-6);
    g_autoptr(AditTable) weights = project_new_rows(run);
    static const double expected[] = {5.311770114, 2.638960035, 3.73402971, 1.234751542};
    for (gsize feature = 0; feature < 4; feature++)
        assert_close(rebuilt(adit_projection_of(run->model), weights, 0, feature),
                     expected[feature], 1e-3);
}

ADIT_TEST("/nmf/reports-the-error-of-its-output", nmf_error_is_true)
{
    static const gsize shapes[][2] = {{37, 150}, {150, 37}};
    for (gsize i = 0; i < G_N_ELEMENTS(shapes); i++) {
        g_autoptr(AditTable) table = table_of(shapes[i][0], shapes[i][1], wide_cell, FALSE);
        g_autoptr(AditRun) run = test_run("nmf components=9", table, NULL);
        const AditTable *weights = adit_report_table(run->report, "output");
        double squares = 0;
        for (gsize row = 0; row < table->rows; row++)
            for (gsize column = 0; column < table->columns; column++)
                squares += pow(rebuilt(adit_projection_of(run->model), weights, row, column) -
                                   wide_cell(row, column),
                               2);
        assert_close(test_number(run, "reconstruction_error") / sqrt(squares), 1, 1e-4);
    }
}

ADIT_TEST("/nmf/names-a-negative-attribute", nmf_refuses_negatives)
{
    g_autoptr(AditTable) table = test_parse("t.csv", "gain,loss\n1,2\n3,-4\n5,6\n");
    g_autoptr(GError) error = NULL;
    g_assert_null(test_try("nmf", table, NULL, test_job(), &error));
    assert_contains(error->message, "“loss”");
}

ADIT_TEST("/projection/feeds-other-schemes", projections_feed_schemes)
{
    g_autoptr(AditTable) table = test_generate((TestShape){90, 8, 0, 3, .offset = 50});
    static const char *const schemes[] = {"pca components=2", "ica components=2",
                                          "nmf components=3"};
    for (gsize i = 0; i < G_N_ELEMENTS(schemes); i++) {
        g_autoptr(AditTable) projected = test_filter(schemes[i], table);
        g_autoptr(AditRun) classes = test_run("ibk", projected, NULL);
        assert_close(test_number(classes, "correct"), 90, 0);
        g_autoptr(AditRun) clusters = test_run("kmeans k=3", projected, NULL);
        assert_close(test_number(clusters, "adjusted_rand"), 1, 1e-9);
    }
}

ADIT_TEST("/correlations/iris", correlations_of_iris)
{
    g_autoptr(AditTable) iris = test_example("iris.arff");
    g_autoptr(GArray) columns = adit_list_columns("1-4", iris, NULL);
    g_autofree double *correlations = adit_correlations(iris, columns, test_job(), NULL);
    assert_close(correlations[1], -0.10936925, 1e-8);
    assert_close(correlations[11], 0.962757097, 1e-8);
    assert_close(correlations[13], -0.35654409, 1e-8);
}
