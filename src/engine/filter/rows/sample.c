#include "engine/base/memory.h"
#include "engine/base/sort.h"
#include "engine/filter/rows/row-filter.h"

#include <math.h>

typedef struct {
    gsize rows;
    gsize wanted;
} Stratum;

/* Each stratum gets its share rounded down, and the largest remainders get the rest. */
static gboolean apportion(Stratum *strata, gsize count, gsize rows, gsize wanted, GError **error)
{
    g_autofree double *shortfalls = adit_new(double, count, error);
    if (!shortfalls)
        return FALSE;
    gsize given = 0;
    for (gsize i = 0; i < count; i++) {
        given += strata[i].wanted = strata[i].rows * wanted / rows;
        shortfalls[i] = -(double)(strata[i].rows * wanted % rows);
    }
    g_autofree guint32 *order = adit_sorted_order(shortfalls, count, error);
    for (gsize i = 0; order && i < wanted - given; i++)
        strata[order[i]].wanted++;
    return order != NULL;
}

/* Rows without a class are a stratum of their own. */
static gsize stratum_of(const AditColumn *classes, gsize row)
{
    return classes && !isnan(classes->values[row]) ? (gsize)classes->values[row] + 1 : 0;
}

static gsize count_wanted(const AditSettings *settings, gsize rows)
{
    if (!adit_settings_is_auto(settings, "rows"))
        return MIN((gsize)adit_settings_integer(settings, "rows"), rows);
    return MAX((gsize)round(adit_settings_real(settings, "percent") / 100 * rows), 1);
}

static gboolean pick_rows(AditRowPick *pick, GError **error)
{
    const AditTable *table = pick->table;
    if (table->rows == 0)
        return TRUE;
    const AditAttribute *class_attribute = adit_table_class(table);
    const gboolean stratified = adit_settings_boolean(pick->settings, "stratified") &&
                                class_attribute && class_attribute->type == ADIT_NOMINAL;
    const gsize count = stratified ? adit_labels_count(class_attribute->labels) + 1 : 1;
    g_autoptr(AditColumn) classes =
        stratified ? adit_table_dense_column(table, table->class_column, error) : NULL;
    g_autofree Stratum *strata = adit_new(Stratum, count, error);
    if (!strata || (stratified && !classes))
        return FALSE;
    for (gsize row = 0; row < table->rows; row++)
        strata[stratum_of(classes, row)].rows++;
    if (!apportion(strata, count, table->rows, count_wanted(pick->settings, table->rows), error))
        return FALSE;
    /* Selection sampling (Knuth's algorithm S) keeps the rows in their order. */
    for (gsize row = 0; row < table->rows; row++) {
        Stratum *stratum = &strata[stratum_of(classes, row)];
        if (adit_random_below(&pick->random, stratum->rows--) < stratum->wanted) {
            stratum->wanted--;
            pick->rows[pick->count++] = row;
        }
    }
    return TRUE;
}

static AditModel *fit(const AditSettings *settings, const AditTable *table, const AditJob *job,
                      GError **error)
{
    return adit_row_filter_new(settings, table, pick_rows, job);
}

static const AditOption options[] = {
    {"percent", N_("Percentage"), N_("How much of the data to keep"), ADIT_OPTION_REAL, "50",
     0.0001, 100, 5, .only_when = "rows=auto"},
    {"rows", N_("Number of rows"), N_("Keeps exactly so many instead"), ADIT_OPTION_INTEGER, "auto",
     1, G_MAXINT32, .automatic = N_("By percentage")},
    {"stratified", N_("Stratified"), N_("Each label of a nominal class keeps its share"),
     ADIT_OPTION_BOOLEAN, "true"},
    ADIT_SEED_OPTION,
    {0},
};

const AditScheme adit_sample_scheme = {
    .id = "sample",
    .kind = ADIT_FILTER,
    .title = N_("Sample"),
    .family = ADIT_ROWS_FAMILY,
    .help = N_("Keeps a random part of the rows, in their order."),
    .traits = ADIT_PICKS_ROWS,
    .options = options,
    .fit = fit,
};
