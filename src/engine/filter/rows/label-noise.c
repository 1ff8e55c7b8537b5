#include "engine/filter/rows/cell-filter.h"

#include <math.h>

static AditModel *fit(const AditSettings *settings, const AditTable *table, const AditJob *job,
                      GError **error)
{
    const gint column =
        adit_settings_column(settings, "attribute", table, table->class_column, error);
    if (column < 0)
        return NULL;
    const AditAttribute *attribute = table->attributes[column];
    const guint labels = adit_labels_count(attribute->labels);
    if (attribute->type != ADIT_NOMINAL || labels < 2)
        return adit_fail_null(error, ADIT_ERROR_USAGE,
                              _("Noise needs a nominal attribute with at least two labels, which "
                                "“%s” is not"),
                              attribute->name);
    g_autoptr(AditTable) known = adit_table_known_rows(table, column, error);
    AditRandom random = adit_filter_random(settings, job);
    g_autofree guint32 *order = known ? adit_permutation(known->rows, &random, error) : NULL;
    if (!order)
        return NULL;
    const gsize count = (gsize)round(adit_settings_real(settings, "percent") / 100 * known->rows);
    GArray *edits = g_array_sized_new(FALSE, FALSE, sizeof(AditCellEdit), count);
    for (gsize i = 0; i < count; i++) {
        const guint label = (guint)adit_table_value(known, order[i], column);
        const AditCellEdit edit = {adit_table_id(known, order[i]),
                                   (label + 1 + adit_random_below(&random, labels - 1)) % labels};
        g_array_append_val(edits, edit);
    }
    return adit_cell_filter_new(settings, table, column, FALSE, adit_attribute_ref(attribute),
                                edits);
}

static const AditOption options[] = {
    {"percent", N_("Percentage"), N_("How many of the rows get another label"), ADIT_OPTION_REAL,
     "10", 0, 100, 5},
    {"attribute", N_("Attribute"), N_("Whose labels change"), ADIT_OPTION_ATTRIBUTE,
     .automatic = N_("The class"), .types = ADIT_TYPE_BIT(ADIT_NOMINAL)},
    ADIT_SEED_OPTION,
    {0},
};

const AditScheme adit_label_noise_scheme = {
    .id = "label-noise",
    .kind = ADIT_FILTER,
    .title = N_("Add label noise"),
    .family = ADIT_ROWS_FAMILY,
    .help = N_("Gives random rows a wrong label, to see how a scheme copes."),
    .traits = ADIT_EDITS_ROWS,
    .options = options,
    .example = "attribute=n0",
    .fit = fit,
};
