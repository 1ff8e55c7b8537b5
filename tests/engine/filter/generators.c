#include "checks.h"
#include "engine/generate/generator.h"
#include "engine/generate/painting.h"
#include "engine/table/selection.h"
#include "engine/table/statistics.h"
#include "support/harness.h"
#include "support/tables.h"

static AditTable *try_generating(const char *text, guint threads, GError **error)
{
    g_autoptr(AditJob) job = adit_job_new();
    job->threads = threads;
    g_autoptr(AditSettings) settings = adit_generator_parse(text, error);
    return settings ? adit_generate(settings, job, error) : NULL;
}

static AditTable *generate(const char *text)
{
    g_autoptr(GError) error = NULL;
    AditTable *table = try_generating(text, 2, &error);
    g_assert_no_error(error);
    return table;
}

static AditStatistics statistics_in(const AditTable *table, guint label, guint column)
{
    g_autoptr(AditSelection) members =
        adit_selection_of_range(table, table->class_column, label, label);
    g_autoptr(AditTable) rows = adit_selection_rows(members, table, FALSE, NULL);
    g_autofree AditStatistics *statistics = adit_statistics_new(rows, &column, 1, test_job(), NULL);
    return *statistics;
}

ADIT_TEST("/generate/a-seed-fixes-the-table", seed_fixes_the_table)
{
    for (const AditGenerator *const *generator = adit_generators(); *generator; generator++) {
        g_autofree char *text = g_strconcat((*generator)->id, " rows=20000 seed=5", NULL);
        g_autofree char *reseeded = g_strconcat(text, "1", NULL);
        g_autofree char *least = g_strconcat((*generator)->id, " rows=1", NULL);
        g_autoptr(AditTable) table = generate(text);
        g_autoptr(AditTable) on_one_thread = try_generating(text, 1, NULL);
        g_autoptr(AditTable) other = generate(reseeded);
        g_autoptr(AditTable) one_row = generate(least);
        g_assert_cmpuint(table->rows, ==, 20000);
        g_assert_cmpuint(one_row->rows, ==, 1);
        assert_tables_equal(on_one_thread, table, 0);
        gsize differing = 0;
        for (gsize row = 0; row < 100; row++)
            differing += adit_table_value(table, row, 0) != adit_table_value(other, row, 0);
        g_assert_cmpuint(differing, >, 10);
        for (guint column = 0; column < table->columns; column++)
            g_assert_false(adit_table_stored_column(table, column)->has_missing);
    }
}

ADIT_TEST("/generate/blobs-have-their-sizes-spreads-and-separation", blobs_follow_their_options)
{
    g_autoptr(AditTable) table =
        generate("blobs rows=40000 k=2 columns=12 size-ratio=3 spread-ratio=2 separation=10");
    double squares = 0;
    for (guint column = 0; column < 12; column++) {
        const AditStatistics first = statistics_in(table, 0, column);
        const AditStatistics second = statistics_in(table, 1, column);
        assert_close(first.weight, 30000, 0);
        assert_close(first.deviation, 1, 0.02);
        assert_close(second.deviation, 2, 0.06);
        squares += pow(first.mean - second.mean, 2);
    }
    assert_close(sqrt(squares), 10 * 1.5, 0.1);
}

ADIT_TEST("/generate/noise-is-normal-and-independent", noise_is_normal)
{
    g_autoptr(AditTable) table = generate("blobs rows=100000 k=1");
    double within_one = 0;
    double beyond_three = 0;
    double product = 0;
    for (gsize row = 0; row < table->rows; row++) {
        const double x = adit_table_value(table, row, 0);
        within_one += fabs(x) < 1;
        beyond_three += fabs(x) > 3;
        product += x * adit_table_value(table, row, 1);
    }
    assert_close(within_one / table->rows, 0.6827, 0.005);
    assert_close(beyond_three / table->rows, 0.0027, 0.0006);
    assert_close(product / table->rows, 0, 0.012);
}

ADIT_TEST("/generate/elongated-blobs-are-stretched-along-the-diagonal", elongated_blobs)
{
    g_autoptr(AditTable) table = generate("elongated rows=20000 k=1 elongation=5");
    double along = 0;
    double across = 0;
    for (gsize row = 0; row < table->rows; row++) {
        along += pow(adit_table_value(table, row, 0) + adit_table_value(table, row, 1), 2);
        across += pow(adit_table_value(table, row, 0) - adit_table_value(table, row, 1), 2);
    }
    assert_close(sqrt(along / across), 5, 0.12);
}

ADIT_TEST("/generate/outliers-lie-outside", outliers_lie_outside)
{
    g_autoptr(AditTable) table = generate("outliers rows=1000 k=1 outliers=20");
    g_assert_cmpstr(adit_labels_get(adit_table_class(table)->labels, 1), ==, "outlier");
    assert_close(statistics_in(table, 1, 0).weight, 200, 0);
    for (gsize row = 0; row < table->rows; row++)
        if (adit_table_value(table, row, 2) == 1)
            g_assert_cmpfloat(
                hypot(adit_table_value(table, row, 0), adit_table_value(table, row, 1)), >, 4);
}

ADIT_TEST("/generate/points-without-noise-lie-on-their-curves", points_lie_on_curves)
{
    g_autoptr(AditTable) rings = generate("rings k=3 noise=0");
    g_autoptr(AditTable) moons = generate("moons noise=0");
    g_autoptr(AditTable) spirals = generate("spirals rows=300 k=3 noise=0");
    for (gsize row = 0; row < 300; row++) {
        assert_close(hypot(adit_table_value(rings, row, 0), adit_table_value(rings, row, 1)),
                     adit_table_value(rings, row, 2) + 1, 1e-4);
        const double moon = adit_table_value(moons, row, 2);
        assert_close(hypot(adit_table_value(moons, row, 0) - moon,
                           adit_table_value(moons, row, 1) - moon / 2),
                     1, 1e-4);
        const double x = adit_table_value(spirals, row, 0);
        const double y = adit_table_value(spirals, row, 1);
        assert_close(remainder(hypot(x, y) + adit_table_value(spirals, row, 2) -
                                   3 * atan2(y, x) / (2 * G_PI),
                               3),
                     0, 1e-3);
    }
}

ADIT_TEST("/generate/single-link-recovers-the-default-curves", curves_are_separable)
{
    static const char *const shapes[] = {"rings", "moons", "spirals"};
    for (gsize i = 0; i < G_N_ELEMENTS(shapes); i++) {
        g_autoptr(AditTable) table = generate(shapes[i]);
        g_autoptr(AditRun) linked = test_run("agglomerative k=2 link=single", table, NULL);
        g_autoptr(AditRun) centred = test_run("kmeans k=2", table, NULL);
        assert_close(test_number(linked, "adjusted_rand"), 1, 1e-12);
        g_assert_cmpfloat(test_number(centred, "adjusted_rand"), <, 0.6);
    }
}

ADIT_TEST("/generate/a-mixture-has-its-components", mixture_has_its_components)
{
    g_autoptr(AditTable) table =
        generate("mixture-1d rows=30000 'means=-5, 0.5,20' deviations=2 shares=1,2,3");
    const double means[] = {-5, 0.5, 20};
    for (guint i = 0; i < 3; i++) {
        const AditStatistics statistics = statistics_in(table, i, 0);
        assert_close(statistics.weight, 5000 * (i + 1), 0);
        assert_close(statistics.mean, means[i], 0.1);
        assert_close(statistics.deviation, 2, 0.07);
    }
}

ADIT_TEST("/generate/ica-finds-the-sources-of-signals", ica_finds_the_sources)
{
    g_autoptr(AditTable) table = generate("signals originals=true");
    g_autoptr(AditTable) unmixed = test_filter("ica components=3", table);
    for (guint source = 3; source < 6; source++) {
        g_autofree AditStatistics *statistics =
            adit_statistics_new(table, &source, 1, test_job(), NULL);
        double best = 0;
        for (guint i = 0; i < unmixed->input_count; i++) {
            double product = 0;
            double squares = 0;
            for (gsize row = 0; row < table->rows; row++) {
                const double value = adit_table_value(unmixed, row, unmixed->inputs[i]);
                product += value * adit_table_value(table, row, source);
                squares += value * value;
            }
            best = fmax(best, fabs(product) / sqrt(squares * table->rows) / statistics->spread);
        }
        g_assert_cmpfloat(best, >, 0.98);
    }
}

ADIT_TEST("/generate/baskets-hold-their-bundles", baskets_hold_bundles)
{
    g_autoptr(AditTable) table = generate("baskets rows=20000 support=30 confidence=0.9 size=3");
    g_assert_true(table->has_sparse);
    g_assert_cmpuint(table->columns, ==, 29);
    double together = 0;
    double across = 0;
    double others = 0;
    for (gsize row = 0; row < table->rows; row++) {
        together += adit_table_value(table, row, 0) * adit_table_value(table, row, 1);
        across += adit_table_value(table, row, 0) * adit_table_value(table, row, 3);
    }
    for (guint column = 9; column < 29; column++)
        others += adit_table_stored_column(table, column)->stored;
    assert_close(together / table->rows, 0.3 * 0.9 * 0.9, 0.012);
    assert_close(across / table->rows, 0.27 * 0.27, 0.008);
    assert_close(others / table->rows, 3, 0.05);
}

ADIT_TEST("/generate/refusals-name-the-cause", refusals_name_the_cause)
{
    static const char *const cases[][2] = {
        {"squares", "moons, spirals"},
        {"moons k=3", "noise"},
        {"mixture-1d means=1,two", "“two”"},
        {"mixture-1d means=", "Means"},
        {"mixture-1d means=1,2,3", "as many as there are means (3)"},
        {"mixture-1d deviations=-1", "“-1”"},
        {"blobs rows=1000000000 columns=1000000", "memory"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(try_generating(cases[i][0], 1, &error));
        assert_contains(error->message, cases[i][1]);
    }
}

ADIT_TEST("/generate/a-painting-takes-two-numbers-and-the-class", painting_takes_two_numbers)
{
    g_autoptr(AditTable) table =
        test_classed("@attribute n {p,q}\n@attribute a real\n@attribute b real\n@attribute c "
                     "real\n@attribute kind {B,z}\n@data\np,1,2,3,z\nq,4,?,6,?\n");
    g_assert_false(adit_is_painting(table));
    g_autoptr(AditTable) painting = adit_painting_from(table, NULL);
    g_assert_true(adit_is_painting(painting));
    g_autoptr(GArray) dabs = adit_painting_dabs(painting);
    g_array_append_vals(dabs, &(AditDab){7, 8, 3}, 1);
    g_autoptr(AditTable) painted = adit_painting_with(painting, dabs, NULL);
    assert_cells(painted, "a,b,kind|1,2,z|4,?,?|7,8,D");
    assert_labels(painted, 2, "B|z|C|D");
}
