#include "engine/mixture/fits.h"

#include "engine/cluster/map/map-model.h"

static double squared_gap(const AditMapModel *map, guint unit, const AditTable *table, gsize row)
{
    const AditSpace *space = map->space->space;
    double sum = 0;
    for (guint d = 0; d < space->dimensions; d++) {
        const double gap =
            adit_table_value(table, row, d) - map->units[unit * space->dimensions + d];
        sum += isnan(gap) ? 0 : gap * gap;
    }
    return sum;
}

/* The first of the nearest units, apart from @skipped. */
static guint nearest_unit(const AditMapModel *map, const AditTable *table, gsize row, gint skipped)
{
    guint best = skipped == 0;
    for (guint unit = 0; unit < adit_grid_units(map->grid); unit++)
        if ((gint)unit != skipped &&
            squared_gap(map, unit, table, row) < squared_gap(map, best, table, row))
            best = unit;
    return best;
}

static double grid_distance(AditGrid grid, guint a, guint b)
{
    const gint rows[] = {a / grid.width, b / grid.width};
    const double across = (double)(a % grid.width) - b % grid.width +
                          (grid.hexagonal ? (rows[0] % 2 - rows[1] % 2) / 2.0 : 0);
    return hypot(across, (rows[0] - rows[1]) * (grid.hexagonal ? sqrt(0.75) : 1));
}

static void assert_matches(const AditMapModel *map, const AditTable *table)
{
    double distance = 0;
    double torn = 0;
    for (gsize row = 0; row < table->rows; row++) {
        const guint unit = nearest_unit(map, table, row, -1);
        g_assert_cmpint(map->row_units[row], ==, unit);
        distance += sqrt(squared_gap(map, unit, table, row));
        torn += grid_distance(map->grid, unit, nearest_unit(map, table, row, unit)) > 1.5;
    }
    assert_close(map->quantisation_error, distance / table->rows, 1e-9);
    assert_close(map->topographic_error, torn / table->rows, 1e-12);
    g_autoptr(AditTable) same_rows = adit_table_with_weights(table, NULL, NULL);
    g_autofree gint32 *clusters = adit_model_assign(&map->model, same_rows, test_job(), NULL);
    for (gsize row = 0; row < table->rows; row++)
        g_assert_cmpint(clusters[row], ==, map->unit_clusters[map->row_units[row]]);
}

/* A batch epoch makes each unit the mean of the rows, weighted by a Gaussian of the distance on the
 * grid to each row's unit. */
static void assert_batch_epoch(const char *options, TestShape shape)
{
    g_autoptr(AditTable) table = test_generate(shape);
    g_autofree char *scheme =
        g_strconcat("som normalize=false epochs=1 final-radius=1.5 ", options, NULL);
    g_autoptr(AditRun) run = test_run(scheme, table, NULL);
    g_autoptr(AditRun) start = adit_run_at_step(run, 0, test_job(), NULL);
    const AditMapModel *before = adit_as_map_model(start->model);
    const AditMapModel *after = adit_as_map_model(run->model);
    assert_matches(before, table);
    assert_matches(after, table);
    for (guint unit = 0; unit < adit_grid_units(after->grid); unit++) {
        for (guint d = 0; d < shape.numeric; d++) {
            double sum = 0;
            double weight = 0;
            for (gsize row = 0; row < table->rows; row++) {
                const double value = adit_table_value(table, row, d) - shape.offset;
                const double pull = exp(
                    -pow(grid_distance(after->grid, unit, before->row_units[row]) / 1.5, 2) / 2);
                sum += isnan(value) ? 0 : pull * value;
                weight += isnan(value) ? 0 : pull;
            }
            assert_close(adit_map_value(after, unit, d) - shape.offset, sum / weight,
                         1e-5 * MAX(shape.separation, 1));
        }
    }
}

ADIT_TEST("/som/a-batch-epoch-by-the-formula", batch_epoch)
{
    assert_batch_epoch("width=5 height=4", (TestShape){300, 4, 0, 3, 1});
    assert_batch_epoch("width=4 height=5 grid=rectangular",
                       (TestShape){300, 3, 0, 3, 1, .missing = 0.2});
    assert_batch_epoch("width=9 height=1", (TestShape){200, 2, 0, 3, 1});
    assert_batch_epoch("width=11 height=10 init=random",
                       (TestShape){300, 2, 0, 3, 1, .offset = 1e9, .whole = TRUE});
    assert_batch_epoch("width=6 height=5 init=random", (TestShape){300, 3, 0, 2, 1e7});
}

/* Over ten seeds, R's kohonen::som on a hexagonal grid of 6 by 5 has quantisation errors of up to
 * 0.296, and topographic errors of up to 0.147. */
ADIT_TEST("/som/fits-as-closely-as-kohonen", as_kohonen)
{
    static const char *const ways[] = {"", "training=online", "neighbourhood=bubble",
                                       "neighbourhood=bubble training=online"};
    for (gsize i = 0; i < G_N_ELEMENTS(ways); i++) {
        g_autofree char *scheme =
            g_strconcat("som width=6 height=5 normalize=false epochs=100 ", ways[i], NULL);
        g_autoptr(AditRun) run = test_run_example(scheme, "iris.arff");
        g_assert_cmpfloat(test_number(run, "quantization_error"), <, 0.296 * 1.02);
        g_assert_cmpfloat(test_number(run, "topographic_error"), <, 0.147);
    }
}

ADIT_TEST("/som/a-chain-untangles", chain_untangles)
{
    static const char *const schemes[] = {
        "som width=12 height=1 init=random radius=6",
        "som width=12 height=1 init=random radius=6 training=online"};
    g_autoptr(GString) file = g_string_new("x\n");
    for (int i = 0; i < 240; i++)
        g_string_append_printf(file, "%d\n", i);
    g_autoptr(AditTable) table = test_parse("line.csv", file->str);
    for (gsize i = 0; i < G_N_ELEMENTS(schemes); i++) {
        g_autoptr(AditRun) run = test_run(schemes[i], table, NULL);
        const AditMapModel *map = adit_as_map_model(run->model);
        const double sense = adit_map_value(map, 11, 0) > adit_map_value(map, 0, 0) ? 1 : -1;
        for (guint unit = 1; unit < 12; unit++)
            assert_close(sense * (adit_map_value(map, unit, 0) - adit_map_value(map, unit - 1, 0)),
                         20, 6);
        assert_close(test_number(run, "topographic_error"), 0, 0);
        assert_close(adit_map_height(map, 0), fabs(map->units[1] - map->units[0]), 1e-12);
        assert_close(adit_map_height(map, 5), fabs(map->units[6] - map->units[4]) / 2, 1e-12);
        const AditStep *last = adit_steps_get(run->steps, adit_steps_count(run->steps) - 1);
        assert_close(last->objective, test_number(run, "quantization_error"), 1e-4);
    }
}

static guint unit_of(const AditRun *run, const char *country)
{
    return adit_as_map_model(run->model)
        ->row_units[adit_labels_find(run->data->attributes[0]->labels, country)];
}

ADIT_TEST("/som/like-countries-lie-together", like_countries)
{
    g_autoptr(AditRun) run = test_run_example("som", "countries.csv");
    const AditGrid grid = adit_as_map_model(run->model)->grid;
    g_assert_cmpfloat(grid_distance(grid, unit_of(run, "Norway"), unit_of(run, "Sweden")), <, 2);
    g_assert_cmpfloat(grid_distance(grid, unit_of(run, "Chad"), unit_of(run, "Niger")), <, 2);
    g_assert_cmpfloat(grid_distance(grid, unit_of(run, "Norway"), unit_of(run, "Chad")), >, 6);
    g_assert_cmpfloat(test_number(run, "topographic_error"), <, 0.1);
}

ADIT_TEST("/som/units-cluster-as-planted", units_cluster)
{
    g_autoptr(AditTable) table = test_generate((TestShape){600, 6, 0, 6, .missing = 0.03});
    g_autoptr(AditRun) run = test_run("som k=6", table, NULL);
    g_assert_cmpfloat(test_number(run, "adjusted_rand"), >, 0.95);
    g_autoptr(AditRun) votes = test_run_example("som k=2", "vote.arff");
    g_assert_cmpfloat(test_number(votes, "incorrect"), <, 65);
}

ADIT_TEST("/som/stop-keeps-what-it-had", som_stop_keeps)
{
    g_autoptr(AditTable) table = test_generate((TestShape){500, 4, 0, 3});
    g_autoptr(AditRun) run = test_run_until_stopped("som epochs=50000", table);
    g_assert_cmpfloat(test_number(run, "iterations"), <, 50000);
    g_assert_cmpfloat(test_number(run, "adjusted_rand"), >, 0.5);
}
