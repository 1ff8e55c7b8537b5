#include "engine/filter/attributes/column-filter.h"
#include "engine/table/builder.h"

enum {
    MOST_LABELS = 100000,
};

typedef struct {
    AditModel model;
    guint first;
    guint second;
    AditAttribute *joined;
} Join;

static void clear(AditModel *model)
{
    adit_attribute_unref(((Join *)model)->joined);
}

static AditColumn *pair_labels(const Join *self, const AditTable *table, GError **error)
{
    const AditAttribute *const *trained = self->model.training->attributes;
    g_autoptr(AditColumn) first =
        adit_column_coded_as(table, self->first, trained[self->first], error);
    g_autoptr(AditColumn) second =
        adit_column_coded_as(table, self->second, trained[self->second], error);
    AditColumn *pairs = first && second ? adit_column_copy_dense(second, error) : NULL;
    const guint stride = adit_labels_count(trained[self->second]->labels);
    for (gsize entry = 0; pairs && entry < first->stored; entry++)
        pairs->values[adit_column_row(first, entry)] += first->values[entry] * stride;
    return pairs;
}

static AditTable *apply(const AditModel *model, const AditTable *table, const AditJob *job,
                        GError **error)
{
    const Join *self = (const Join *)model;
    g_autoptr(AditTableBuilder) builder = adit_table_builder_like(table);
    for (guint column = 0; column < table->columns; column++) {
        if (!adit_job_check(job, error))
            return NULL;
        if (column == MIN(self->first, self->second))
            continue;
        if (column == MAX(self->first, self->second)
                ? !adit_table_builder_add(builder, adit_attribute_ref(self->joined),
                                          pair_labels(self, table, error))
                : !adit_table_builder_keep(builder, table, column, error))
            return NULL;
    }
    return adit_table_builder_finish(builder);
}

static AditAttribute *join_attributes(const AditAttribute *first, const AditAttribute *second)
{
    g_autoptr(AditLabels) labels = adit_labels_new();
    for (guint i = 0; i < adit_labels_count(first->labels); i++) {
        for (guint j = 0; j < adit_labels_count(second->labels); j++) {
            g_autofree char *pair = g_strconcat(adit_labels_get(first->labels, i), " & ",
                                                adit_labels_get(second->labels, j), NULL);
            adit_labels_add_distinct(labels, pair);
        }
    }
    g_autofree char *name = g_strconcat(first->name, " & ", second->name, NULL);
    AditAttribute *joined = adit_attribute_new(name, ADIT_NOMINAL, labels);
    joined->role = second->role == ADIT_ROLE_CLASS ? ADIT_ROLE_CLASS : first->role;
    return joined;
}

static AditModel *fit(const AditSettings *settings, const AditTable *table, const AditJob *job,
                      GError **error)
{
    static const AditModelClass class = {sizeof(Join), clear, .apply = apply};
    const gint first = adit_settings_column(settings, "attribute", table, -1, error);
    const gint second = first < 0 ? -1 : adit_settings_column(settings, "with", table, -1, error);
    if (second < 0)
        return NULL;
    if (first == second)
        return adit_fail_null(error, ADIT_ERROR_USAGE, _("Choose two different attributes"));
    const double pairs = (double)adit_labels_count(table->attributes[first]->labels) *
                         adit_labels_count(table->attributes[second]->labels);
    if (pairs > MOST_LABELS)
        return adit_fail_null(error, ADIT_ERROR_LIMIT,
                              _("That would make %s labels, and the limit is %s"),
                              adit_count_shown(pairs).text, adit_count_shown(MOST_LABELS).text);
    Join *self = (Join *)adit_model_new(&class, settings, table);
    self->first = first;
    self->second = second;
    self->joined = join_attributes(table->attributes[first], table->attributes[second]);
    return &self->model;
}

static const AditOption options[] = {
    {"attribute", N_("Attribute"), N_("Its label comes first"), ADIT_OPTION_ATTRIBUTE,
     .types = ADIT_TYPE_BIT(ADIT_NOMINAL)},
    {"with", N_("Join with"), N_("Its label comes second"), ADIT_OPTION_ATTRIBUTE,
     .types = ADIT_TYPE_BIT(ADIT_NOMINAL)},
    {0},
};

const AditScheme adit_join_scheme = {
    .id = "join",
    .kind = ADIT_FILTER,
    .title = N_("Join two attributes"),
    .family = ADIT_ATTRIBUTES_FAMILY,
    .help = N_("Replaces two nominal attributes by one, with a label for each pair of theirs."),
    .options = options,
    .example = "attribute=n0 with=n1",
    .fit = fit,
};
