#include "engine/base/sort.h"
#include "engine/filter/attributes/label-values.h"
#include "engine/table/builder.h"

#include <math.h>

/* The column filter's outputs. */
enum {
    BASKET,
    ITEM,
};

/* Both columns of @pairs number their values from 0. */
static gboolean fill_items(const AditTable *pairs, const GPtrArray *items, const AditJob *job,
                           GError **error)
{
    g_autoptr(AditColumn) basket_of = adit_table_dense_column(pairs, BASKET, error);
    g_autoptr(AditColumn) item_of = adit_table_dense_column(pairs, ITEM, error);
    g_autofree guint32 *order =
        basket_of && item_of ? adit_sorted_order(basket_of->values, pairs->rows, error) : NULL;
    for (gsize i = 0; order && i < pairs->rows; i++) {
        const double basket = basket_of->values[order[i]];
        const double item = item_of->values[order[i]];
        if (isnan(basket) || isnan(item))
            continue;
        AditColumn *column = items->pdata[(gsize)item];
        if (!adit_job_check(job, error) ||
            (column->length <= basket && !adit_column_append(column, (gsize)basket, 1, error)))
            return FALSE;
    }
    return order != NULL;
}

static AditTable *gather_baskets(const AditTable *pairs, const AditJob *job, GError **error)
{
    const AditAttribute *basket = pairs->attributes[BASKET];
    const AditLabels *names = pairs->attributes[ITEM]->labels;
    const gsize rows = adit_labels_count(basket->labels);
    g_autoptr(GPtrArray) items = g_ptr_array_new_with_free_func((GDestroyNotify)adit_column_unref);
    for (guint item = 0; item < adit_labels_count(names); item++)
        g_ptr_array_add(items, adit_column_new_growing(TRUE));
    if (!fill_items(pairs, items, job, error))
        return NULL;

    g_autoptr(AditTableBuilder) builder = adit_table_builder_new(pairs->name, rows);
    AditColumn *numbers = adit_column_new(rows, error);
    for (gsize row = 0; numbers && row < rows; row++)
        numbers->values[row] = row;
    if (!adit_table_builder_add(
            builder, adit_attribute_new(basket->name, ADIT_STRING, basket->labels), numbers))
        return NULL;
    g_autoptr(AditLabels) presence = adit_labels_new_from((const char *const[]){"0", "1", NULL});
    for (guint item = 0; item < items->len; item++) {
        if (!adit_column_finish(items->pdata[item], rows, error))
            return NULL;
        adit_table_builder_add(
            builder, adit_attribute_new(adit_labels_get(names, item), ADIT_NOMINAL, presence),
            adit_column_ref(items->pdata[item]));
    }
    return adit_table_builder_finish(builder);
}

/* The items are those of the training rows, but every table has baskets of its own. */
static AditTable *apply(const AditModel *model, const AditTable *table, const AditJob *job,
                        GError **error)
{
    const AditJob aside = adit_job_aside(job);
    g_autoptr(GArray) basket = g_array_new(FALSE, FALSE, sizeof(guint));
    g_array_append_val(basket, adit_column_filter_rule(model, BASKET)->source);
    g_autoptr(AditModel) numbering = adit_column_filter_new(model->settings, table, basket);
    g_autoptr(AditClassTotals) totals = adit_count_every_row(table, error);
    if (!totals ||
        !adit_rule_label_values(totals, ADIT_STRING, adit_column_filter_rule(numbering, 0), error))
        return NULL;
    g_autoptr(AditTable) baskets = adit_column_filter_apply(numbering, table, &aside, error);
    g_autoptr(AditTable) items =
        baskets ? adit_column_filter_apply(model, table, &aside, error) : NULL;
    g_autoptr(AditTableBuilder) builder = adit_table_builder_like(table);
    if (!items || !adit_table_builder_keep(builder, baskets, 0, error) ||
        !adit_table_builder_keep(builder, items, ITEM, error))
        return NULL;
    g_autoptr(AditTable) pairs = adit_table_builder_finish(builder);
    return gather_baskets(pairs, job, error);
}

static AditModel *fit(const AditSettings *settings, const AditTable *table, const AditJob *job,
                      GError **error)
{
    static const AditModelClass class = {sizeof(AditColumnFilter), adit_column_filter_clear,
                                         .apply = apply};
    const gint basket = adit_settings_column(settings, "basket", table, 0, error);
    const gint item = basket < 0 ? -1 : adit_settings_column(settings, "item", table, 1, error);
    if (item < 0)
        return NULL;
    if (basket == item || table->columns < 2)
        return adit_fail_null(error, ADIT_ERROR_USAGE, _("Choose two different attributes"));
    g_autoptr(GArray) columns = g_array_new(FALSE, FALSE, sizeof(guint));
    g_array_append_vals(columns, (const guint[]){basket, item}, 2);
    g_autoptr(AditModel) model = adit_model_new(&class, settings, table);
    adit_column_filter_init(model, columns);
    g_autoptr(AditClassTotals) totals = adit_count_every_row(table, error);
    if (!totals ||
        !adit_rule_label_values(totals, ADIT_NOMINAL, adit_column_filter_rule(model, ITEM), error))
        return NULL;
    return g_steal_pointer(&model);
}

static const AditOption options[] = {
    {"basket", N_("Basket"), N_("Rows with the same value here become one row"),
     ADIT_OPTION_ATTRIBUTE, .automatic = N_("The first attribute")},
    {"item", N_("Item"), N_("Each of its values becomes an attribute"), ADIT_OPTION_ATTRIBUTE,
     .automatic = N_("The second attribute")},
    {0},
};

const AditScheme adit_pairs_to_baskets_scheme = {
    .id = "pairs-to-baskets",
    .kind = ADIT_FILTER,
    .title = N_("List to baskets"),
    .family = N_("Text and baskets"),
    .help = N_("Turns a row for each item bought into a row for each basket."),
    .traits = ADIT_MAKES_ROWS,
    .options = options,
    .example = "basket=n0 item=n1",
    .fit = fit,
};
