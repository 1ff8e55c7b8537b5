/* What must not matter to a classifier or a clusterer. Every scheme in the catalogue is held to
 * each property, unless the property names it as one whose method says otherwise. */
#include "support/harness.h"
#include "support/tables.h"

#include "engine/base/random.h"
#include "engine/catalog.h"
#include "engine/table/builder.h"

enum {
    ROWS = 48,
    SEEDS = 3,
};

typedef AditTable *(*Change)(const AditTable *table);

typedef struct {
    const char *name;
    Change change;
    gboolean changes_queries; /* as well as the training rows */
    const char *const *exempt;
    Change change_of_original; /* may be NULL */
} Property;

typedef struct {
    const Property *property;
    const AditScheme *scheme;
} Case;

static AditTable *shuffle_rows(const AditTable *table)
{
    AditRandom random = adit_random_seeded(7);
    g_autofree guint32 *order = adit_permutation(table->rows, &random, NULL);
    return adit_table_view(table, order, table->rows, NULL);
}

static AditTable *reverse_columns(const AditTable *table)
{
    g_autoptr(AditTableBuilder) builder = adit_table_builder_like(table);
    for (guint column = table->columns; column-- > 0;)
        adit_table_builder_keep(builder, table, column, NULL);
    return adit_table_builder_finish(builder);
}

/* Each numeric input x becomes @offset + x * @base to a power of its own. */
static AditTable *rescale(const AditTable *table, double base, double offset)
{
    g_autoptr(AditTableBuilder) builder = adit_table_builder_like(table);
    for (guint j = 0; j < table->columns; j++) {
        AditColumn *column = adit_column_new(table->rows, NULL);
        for (gsize row = 0; row < table->rows; row++) {
            const double value = adit_table_value(table, row, j);
            column->values[row] = adit_attribute_is_numeric(table->attributes[j])
                                      ? offset + value * pow(base, (double)j - 1)
                                      : value;
        }
        adit_table_builder_add(builder, adit_attribute_ref(table->attributes[j]), column);
    }
    return adit_table_builder_finish(builder);
}

static AditTable *change_units(const AditTable *table)
{
    return rescale(table, 3e7, 0);
}

static AditTable *move_origin(const AditTable *table)
{
    return rescale(table, 1, 1e6);
}

static AditTable *double_weights(const AditTable *table)
{
    double weights[ROWS];
    for (gsize row = 0; row < ROWS; row++)
        weights[row] = row % 4 ? 1 : 2;
    return adit_table_with_weights(table, weights, NULL);
}

static AditTable *repeat_rows(const AditTable *table)
{
    guint32 rows[ROWS + ROWS / 4];
    for (gsize i = 0; i < G_N_ELEMENTS(rows); i++)
        rows[i] = i < ROWS ? i : (i - ROWS) * 4;
    return adit_table_view(table, rows, G_N_ELEMENTS(rows), NULL);
}

static const char *const NONE[] = {NULL};
/* These learn from one row at a time. */
static const char *const INCREMENTAL[] = {"ib2", "ib3", "ib4", "ib5", "nnge", "cobweb", NULL};
/* These take numbers as counts. */
static const char *const COUNTING[] = {"multinomial-bayes", "complement-bayes", NULL};

static const Property PROPERTIES[] = {
    {"row-order", shuffle_rows, FALSE, INCREMENTAL},
    {"column-order", reverse_columns, TRUE, NONE},
    {"units", change_units, TRUE, COUNTING},
    {"origin", move_origin, TRUE, COUNTING},
    {"weights", double_weights, FALSE, NONE, repeat_rows},
};

/* A classifier's probabilities; or, as clusters may be numbered in any order, the chance that each
 * two rows share one. */
static GArray *opinions(const AditScheme *scheme, const AditTable *table, const AditTable *queries)
{
    g_autofree char *text = g_strjoin(" ", scheme->id, scheme->example, NULL);
    g_autoptr(AditModel) model = test_fit(text, table);
    g_autofree double *shares = adit_model_predict(model, queries, test_job(), NULL);
    const guint width = model->outputs;
    GArray *values = g_array_new(FALSE, FALSE, sizeof(double));
    if (scheme->kind == ADIT_CLASSIFY)
        return g_array_append_vals(values, shares, queries->rows * width);
    for (gsize a = 0; a < queries->rows; a++) {
        for (gsize b = 0; b < a; b++) {
            double together = 0;
            for (guint c = 0; c < width; c++)
                together += shares[a * width + c] * shares[b * width + c];
            g_array_append_val(values, together);
        }
    }
    return values;
}

static void check_case(gconstpointer data)
{
    const AditScheme *scheme = ((const Case *)data)->scheme;
    const Property *property = ((const Case *)data)->property;
    const gboolean numeric = (scheme->traits & ADIT_TAKES_NUMERIC) != 0;
    /* Iterations stop within a tolerance of their limit. */
    const double tolerance = scheme->kind == ADIT_CLUSTER ? 1e-2 : 1e-6;
    for (gint64 seed = 0; seed < SEEDS; seed++) {
        g_autoptr(AditTable) table = test_generate((TestShape){
            ROWS, .numeric = numeric ? 3 : 0, .nominal = numeric ? 0 : 3, .groups = 3,
            .separation = scheme->kind == ADIT_CLUSTER ? 30 : 2, .positive = TRUE, .seed = seed});
        g_autoptr(AditTable) original = property->change_of_original
                                            ? property->change_of_original(table)
                                            : adit_table_ref(table);
        g_autoptr(AditTable) changed = property->change(table);
        g_autoptr(GArray) expected = opinions(scheme, original, table);
        g_autoptr(GArray) actual =
            opinions(scheme, changed, property->changes_queries ? changed : table);
        for (guint i = 0; i < expected->len; i++)
            assert_close(g_array_index(actual, double, i), g_array_index(expected, double, i),
                         tolerance);
    }
}

static gboolean applies(const Property *property, const AditScheme *scheme)
{
    if (scheme->kind != ADIT_CLASSIFY && scheme->kind != ADIT_CLUSTER)
        return FALSE;
    if (property->change == double_weights &&
        (scheme->traits & (ADIT_USES_WEIGHTS | ADIT_COUNTS_ROWS)) != ADIT_USES_WEIGHTS)
        return FALSE;
    return !g_strv_contains(property->exempt, scheme->id);
}

static void add_tests(void)
{
    for (const AditScheme *const *scheme = adit_catalog(); *scheme; scheme++) {
        for (gsize i = 0; i < G_N_ELEMENTS(PROPERTIES); i++) {
            if (!applies(&PROPERTIES[i], *scheme))
                continue;
            g_autofree char *path =
                g_strdup_printf("/invariance/%s/%s", PROPERTIES[i].name, (*scheme)->id);
            g_test_add_data_func_full(path,
                                      g_memdup2(&(Case){&PROPERTIES[i], *scheme}, sizeof(Case)),
                                      check_case, g_free);
        }
    }
}

__attribute__((constructor)) static void register_invariance(void)
{
    test_register_suite(add_tests);
}
