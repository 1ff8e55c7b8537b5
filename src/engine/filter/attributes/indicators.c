#include "engine/filter/attributes/column-filter.h"
#include "engine/math/simd.h"
#include "engine/table/builder.h"

#include <math.h>

/* With more labels than this, the indicators are mostly zeros and are stored sparse. */
enum {
    MOST_DENSE_LABELS = 16,
};

typedef struct {
    AditModel model;
    GPtrArray *outputs; /* for each input column, a GPtrArray of attributes, or NULL to keep it */
} Indicators;

static void clear(AditModel *model)
{
    g_ptr_array_unref(((Indicators *)model)->outputs);
}

/* Fills the sparse @columns, which stand for the labels from @first on. */
static gboolean spread(const AditColumn *source, guint first, const GPtrArray *columns,
                       GError **error)
{
    for (gsize entry = 0; entry < source->stored; entry++) {
        const double label = source->values[entry];
        const gsize row = adit_column_row(source, entry);
        if (label >= first &&
            !adit_column_append(columns->pdata[(guint)label - first], row, 1, error))
            return FALSE;
        for (guint i = 0; isnan(label) && i < columns->len; i++)
            if (!adit_column_append(columns->pdata[i], row, NAN, error))
                return FALSE;
    }
    for (guint i = 0; i < columns->len; i++)
        if (!adit_column_finish(columns->pdata[i], source->length, error))
            return FALSE;
    return TRUE;
}

/* The same for a dense @source and dense columns, one column at a time so that it vectorises. */
ADIT_VECTORISED static void indicate(const AditColumn *source, double label,
                                     double *restrict values)
{
    for (gsize row = 0; row < source->length; row++)
        values[row] = isnan(source->values[row])     ? (double)NAN
                      : source->values[row] == label ? 1.0
                                                     : 0.0;
}

static gboolean add_dense(AditTableBuilder *builder, const AditColumn *source, guint first,
                          const GPtrArray *attributes, GError **error)
{
    for (guint i = 0; i < attributes->len; i++) {
        AditColumn *column = adit_column_new(source->length, error);
        if (!column)
            return FALSE;
        indicate(source, first + i, column->values);
        adit_table_builder_add(builder, adit_attribute_ref(attributes->pdata[i]), column);
    }
    return TRUE;
}

static gboolean add_indicators(AditTableBuilder *builder, const AditTable *table, guint column,
                               const AditAttribute *trained, const GPtrArray *attributes,
                               const AditJob *job, GError **error)
{
    const guint first = adit_labels_count(trained->labels) - attributes->len;
    g_autoptr(AditColumn) coded = adit_column_coded_as(table, column, trained, error);
    if (!coded)
        return FALSE;
    if (!coded->sparse && attributes->len <= MOST_DENSE_LABELS)
        return add_dense(builder, coded, first, attributes, error);
    /* The first label of a sparse column is in the rows that have no entry. */
    g_autoptr(AditColumn) source =
        coded->sparse && first == 0 ? adit_column_copy_dense(coded, error) : adit_column_ref(coded);
    gsize missing = 0;
    for (gsize entry = 0; entry < coded->stored; entry++)
        missing += isnan(coded->values[entry]) != 0;
    if (!source || !adit_job_afford(job, 12.0 * missing * attributes->len, error))
        return FALSE;
    g_autoptr(GPtrArray) columns =
        g_ptr_array_new_with_free_func((GDestroyNotify)adit_column_unref);
    for (guint i = 0; i < attributes->len; i++)
        g_ptr_array_add(columns, adit_column_new_growing(TRUE));
    if (!spread(source, first, columns, error))
        return FALSE;
    for (guint i = 0; i < attributes->len; i++)
        adit_table_builder_add(builder, adit_attribute_ref(attributes->pdata[i]),
                               adit_column_ref(columns->pdata[i]));
    return TRUE;
}

static AditTable *apply(const AditModel *model, const AditTable *table, const AditJob *job,
                        GError **error)
{
    const GPtrArray *outputs = ((const Indicators *)model)->outputs;
    gsize filled = 0;
    for (guint column = 0; column < table->columns; column++) {
        const GPtrArray *attributes = outputs->pdata[column];
        filled += attributes && adit_table_stored_column(table, column)->sparse &&
                  attributes->len == adit_labels_count(model->training->attributes[column]->labels);
    }
    if (!adit_afford_filling(table, filled, job, error))
        return NULL;
    g_autoptr(AditTableBuilder) builder = adit_table_builder_like(table);
    for (guint column = 0; column < table->columns; column++) {
        const GPtrArray *attributes = outputs->pdata[column];
        if (!adit_job_check(job, error) ||
            !(attributes
                  ? add_indicators(builder, table, column, model->training->attributes[column],
                                   attributes, job, error)
                  : adit_table_builder_keep(builder, table, column, error)))
            return NULL;
        adit_job_set_progress(job, (column + 1.0) / table->columns);
    }
    return adit_table_builder_finish(builder);
}

static GPtrArray *name_indicators(const AditAttribute *source, gboolean all)
{
    const guint labels = adit_labels_count(source->labels);
    GPtrArray *attributes = g_ptr_array_new_with_free_func((GDestroyNotify)adit_attribute_unref);
    for (guint label = labels == 2 && !all; label < labels; label++) {
        g_autofree char *name =
            g_strconcat(source->name, "=", adit_labels_get(source->labels, label), NULL);
        AditAttribute *attribute = adit_attribute_new(name, ADIT_NUMERIC, NULL);
        /* Several columns cannot be the class, and as inputs they would give it away. */
        attribute->role = source->role == ADIT_ROLE_INPUT ? ADIT_ROLE_INPUT : ADIT_ROLE_IGNORED;
        g_ptr_array_add(attributes, attribute);
    }
    return attributes;
}

static void free_output(gpointer attributes)
{
    if (attributes)
        g_ptr_array_unref(attributes);
}

static AditModel *fit(const AditSettings *settings, const AditTable *table, const AditJob *job,
                      GError **error)
{
    static const AditModelClass class = {sizeof(Indicators), clear, .apply = apply};
    g_autoptr(GArray) columns = adit_filter_columns(settings, table, job, error);
    if (!columns)
        return NULL;
    Indicators *self = (Indicators *)adit_model_new(&class, settings, table);
    self->outputs = g_ptr_array_new_with_free_func(free_output);
    g_ptr_array_set_size(self->outputs, table->columns);
    for (guint i = 0; i < columns->len; i++) {
        const guint column = g_array_index(columns, guint, i);
        self->outputs->pdata[column] =
            name_indicators(table->attributes[column], adit_settings_boolean(settings, "all"));
    }
    return &self->model;
}

static const AditOption options[] = {
    ADIT_ATTRIBUTES_OPTION(N_("All nominal inputs"), ADIT_TYPE_BIT(ADIT_NOMINAL)),
    {"all", N_("Both of two labels"), N_("Otherwise two labels make a single column"),
     ADIT_OPTION_BOOLEAN, "false"},
    {0},
};

static const AditWekaFlag weka_flags[] = {
    {"-A", "all=true"}, {"-R first-last", ""}, {"-R", "attributes="}, {0}};

const AditScheme adit_indicators_scheme = {
    .id = "indicators",
    .kind = ADIT_FILTER,
    .title = N_("Nominal to indicators"),
    .family = ADIT_ATTRIBUTES_FAMILY,
    .help = N_("Replaces a nominal attribute by a column of 0 and 1 for each label."),
    .options = options,
    .weka =
        (const AditWekaClass[]){
            {"weka.filters.unsupervised.attribute.NominalToBinary", NULL, weka_flags}, {0}},
    .fit = fit,
};
