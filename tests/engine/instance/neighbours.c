#include "support/harness.h"
#include "support/tables.h"

#include "engine/base/sort.h"
#include "engine/distance/neighbours/neighbours.h"

typedef struct {
    const AditPoints *points;
    const AditPoints *queries;
    AditReach reach;
    gint visits;
} Oracle;

/* Sorts every row by its cost, for one query in seven. */
static void compare_with_all_pairs(Oracle *oracle, const AditNeighbourhood *found)
{
    const AditPoints *points = oracle->points;
    const AditReach *reach = &oracle->reach;
    g_atomic_int_inc(&oracle->visits);
    if (found->query % (oracle->queries == points ? 97 : 7) != 0)
        return;
    g_autofree double *point = g_new(double, points->dimensions);
    g_autofree double *costs = g_new(double, points->count);
    adit_points_get(oracle->queries, found->query, point);
    const AditProbe probe = adit_probe(points->space, point);
    for (gsize row = 0; row < points->count; row++)
        costs[row] = adit_points_cost(points, row, &probe);
    if (reach->skip_self)
        costs[found->query] = NAN;
    g_autofree guint32 *order = adit_sorted_order(costs, points->count, NULL);
    double bound = reach->bounded ? reach->max_cost : HUGE_VAL;
    if (reach->k > 0 && reach->k <= points->count)
        bound = fmin(bound, costs[order[reach->k - 1]]);
    gsize expected = 0;
    while (expected < points->count && costs[order[expected]] <= bound)
        expected++;
    g_assert_cmpuint(found->count, ==, expected);
    for (gsize i = 0; i < expected; i++) {
        g_assert_cmpfloat(found->items[i].cost, ==, costs[found->items[i].row]);
        g_assert_true(reach->k == 0 || found->items[i].row == order[i]);
        costs[found->items[i].row] = NAN;
    }
}

static void assert_search(const AditIndex *index, Oracle oracle)
{
    g_assert_true(adit_index_search(index, oracle.queries, &oracle.reach, compare_with_all_pairs,
                                    &oracle, test_job(), NULL));
    g_assert_cmpint(oracle.visits, ==, oracle.queries->count);
}

static void assert_exact_for(const char *scheme, TestShape shape, TestShape query_shape)
{
    g_autoptr(AditTable) table = test_generate(shape);
    query_shape.rows = 150;
    query_shape.seed = 5;
    g_autoptr(AditTable) others = test_generate(query_shape);
    g_autoptr(AditSettings) settings = test_settings(scheme);
    g_autoptr(AditPoints) points =
        adit_points_for_training(settings, table, ADIT_MISSING_FARTHEST, test_job(), NULL);
    g_autoptr(AditPoints) queries = adit_points_new(points->space, others, test_job(), NULL);
    g_autoptr(AditIndex) index = adit_index_new(points, test_job(), NULL);

    /* A radius that some row lies exactly on. */
    g_autofree double *point = g_new(double, points->dimensions);
    adit_points_get(queries, 0, point);
    const AditProbe probe = adit_probe(points->space, point);
    const double radius = adit_points_cost(points, 0, &probe);

    assert_search(index, (Oracle){points, queries, {1}});
    assert_search(index, (Oracle){points, queries, {shape.rows + 1}});
    assert_search(index, (Oracle){points, queries, {0, TRUE, radius}});
    assert_search(index, (Oracle){points, queries, {9, TRUE, radius / 3}});
    assert_search(index, (Oracle){points, points, {5, .skip_self = TRUE}});
}

static void assert_exact(const char *scheme, TestShape shape)
{
    assert_exact_for(scheme, shape, shape);
}

ADIT_TEST("/neighbours/tree", tree_is_exact)
{
    assert_exact("ibk", (TestShape){1111, 3, 0, 3, .separation = 1});
    assert_exact("ibk normalize=false", (TestShape){1000, 2, 0, 3, .whole = TRUE, .offset = 1e9});
    assert_exact("ibk distance=city-block", (TestShape){1100, 2, 1, 3, .whole = TRUE});
    assert_exact_for("ibk", (TestShape){1100, 2, 1, 3}, (TestShape){0, 2, 1, 3, .missing = 0.3});
}

ADIT_TEST("/neighbours/sieve", sieve_is_exact)
{
    assert_exact("ibk", (TestShape){1001, 20, 0, 3, .separation = 1});
    assert_exact("ibk normalize=false", (TestShape){700, 6, 0, 3, .whole = TRUE, .offset = 1e9});
    assert_exact("ibk normalize=false", (TestShape){700, 6, 0, 2, .separation = 1e9});
    assert_exact("ibk normalize=false", (TestShape){400, 6, 0, 2, .separation = 1e60});
    assert_exact("ibk distance=cosine", (TestShape){700, 6, 0, 3, .whole = TRUE});
    assert_exact("ibk weights=n0:3,x1:0", (TestShape){700, 4, 4, 3, .missing = 0.15});
    assert_exact("ibk", (TestShape){700, 0, 9, 3, .missing = 0.05});
}

ADIT_TEST("/neighbours/scan", scan_is_exact)
{
    assert_exact("ibk distance=city-block", (TestShape){700, 6, 2, 3, .missing = 0.1});
    assert_exact("ibk", (TestShape){3, 2, 0, 3});
}

ADIT_TEST("/neighbours/sparse", postings_are_exact)
{
    assert_exact("ibk", (TestShape){300, 200, 0, 3, .zeros = 0.96, .whole = TRUE, .sparse = TRUE});
    assert_exact("ibk distance=cosine", (TestShape){300, 200, 0, 3, .zeros = 0.96});
    assert_exact("ibk distance=city-block",
                 (TestShape){300, 150, 20, 3, .zeros = 0.97, .missing = 0.005});
}
