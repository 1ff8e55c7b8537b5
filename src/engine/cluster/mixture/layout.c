#include "engine/cluster/mixture/layout.h"

#include "engine/base/memory.h"
#include "engine/base/number.h"
#include "engine/base/parallel.h"
#include "engine/base/sort.h"
#include "engine/math/distributions/distributions.h"
#include "engine/table/builder.h"
#include "engine/table/statistics.h"

#include <math.h>

enum {
    PRECISION_SAMPLE = 1000,
    MAX_FULL_VARIABLES = 500,
};

const AditChoice adit_covariance_choices[] = {
    {"diagonal", N_("Diagonal")},
    {"full", N_("Full")},
    {"spherical", N_("Spherical")},
    {0},
};

/* NAN outside the variable's range. */
static double transform(const AditVariable *variable, double value)
{
    switch (variable->kind) {
    case ADIT_VARIABLE_LOG_NORMAL:
        return value > variable->lower ? log(value - variable->lower) : (double)NAN;
    case ADIT_VARIABLE_LOG_ODDS:
        return value > variable->lower && value < variable->upper
                   ? log(value - variable->lower) - log(variable->upper - value)
                   : (double)NAN;
    case ADIT_VARIABLE_POISSON:
        return value >= 0 && value == floor(value) ? value : (double)NAN;
    default:
        return value;
    }
}

double adit_variable_encode(const AditVariable *variable, double value)
{
    return (transform(variable, value) - variable->offset) / variable->unit;
}

double adit_variable_decode(const AditVariable *variable, double coordinate)
{
    const double value = coordinate * variable->unit + variable->offset;
    if (variable->kind == ADIT_VARIABLE_LOG_NORMAL)
        return variable->lower + exp(value);
    if (variable->kind == ADIT_VARIABLE_LOG_ODDS)
        return variable->lower + (variable->upper - variable->lower) / (1 + exp(-value));
    return value;
}

double adit_variable_log_factor(const AditVariable *variable, double value)
{
    switch (variable->kind) {
    case ADIT_VARIABLE_LOG_NORMAL:
        return -log(variable->unit) - log(value - variable->lower);
    case ADIT_VARIABLE_LOG_ODDS:
        return log((variable->upper - variable->lower) / variable->unit) -
               log(value - variable->lower) - log(variable->upper - value);
    case ADIT_VARIABLE_POISSON:
        return -adit_log_gamma(value + 1);
    default:
        return -log(variable->unit);
    }
}

static gboolean refuse_value(const AditVariable *variable, const char *name, double value,
                             GError **error)
{
    const AditNumberText shown = adit_number_shown(value, 6);
    const AditNumberText lower = adit_number_shown(variable->lower, 6);
    if (variable->kind == ADIT_VARIABLE_POISSON)
        return adit_fail(error, ADIT_ERROR_DATA,
                         _("“%s” cannot be Poisson: its value %s is not a count"), name,
                         shown.text);
    if (variable->kind == ADIT_VARIABLE_LOG_NORMAL)
        return adit_fail(
            error, ADIT_ERROR_DATA,
            _("“%s” cannot be log-normal: its value %s is not above the lower bound, %s"), name,
            shown.text, lower.text);
    return adit_fail(
        error, ADIT_ERROR_DATA,
        _("“%s” cannot be log-odds: its value %s is not between the bounds, %s and %s"), name,
        shown.text, lower.text, adit_number_shown(variable->upper, 6).text);
}

static AditColumn *transform_column(const AditVariable *variable, const AditTable *table,
                                    GError **error)
{
    g_autoptr(AditColumn) values = adit_table_dense_column(table, variable->column, error);
    g_autoptr(AditColumn) result = values ? adit_column_new(table->rows, error) : NULL;
    for (gsize row = 0; result && row < table->rows; row++) {
        result->values[row] = transform(variable, values->values[row]);
        if (isnan(result->values[row]) && !isnan(values->values[row])) {
            refuse_value(variable, table->attributes[variable->column]->name, values->values[row],
                         error);
            return NULL;
        }
    }
    return g_steal_pointer(&result);
}

static gboolean is_plain(const AditVariable *variable)
{
    return variable->kind == ADIT_VARIABLE_NORMAL || variable->kind == ADIT_VARIABLE_NOMINAL;
}

AditTable *adit_mixture_layout_transform(const AditMixtureLayout *layout, const AditTable *table,
                                         GError **error)
{
    g_autoptr(GHashTable) changed = g_hash_table_new(NULL, NULL);
    for (AditVariable *v = layout->variables; v < layout->variables + layout->count; v++)
        if (!is_plain(v))
            g_hash_table_insert(changed, GUINT_TO_POINTER(v->column), v);
    if (g_hash_table_size(changed) == 0)
        return adit_table_ref(table);
    g_autoptr(AditTableBuilder) builder = adit_table_builder_like(table);
    for (guint column = 0; column < table->columns; column++) {
        const AditVariable *variable = g_hash_table_lookup(changed, GUINT_TO_POINTER(column));
        if (variable
                ? !adit_table_builder_add(builder, adit_attribute_ref(table->attributes[column]),
                                          transform_column(variable, table, error))
                : !adit_table_builder_keep(builder, table, column, error))
            return NULL;
    }
    return adit_table_builder_finish(builder);
}

gint adit_mixture_layout_find(const AditMixtureLayout *layout, guint column)
{
    for (guint v = 0; v < layout->count; v++)
        if (layout->variables[v].column == column)
            return v;
    return -1;
}

/* Sets the kind of the columns that the option @id lists. */
static gboolean read_kind(const AditSettings *settings, const char *id, AditVariableKind kind,
                          const AditTable *table, AditVariableKind *kinds, GError **error)
{
    if (!*adit_settings_text(settings, id))
        return TRUE;
    g_autoptr(GArray) columns = adit_settings_columns(settings, id, table, error);
    for (guint i = 0; columns && i < columns->len; i++) {
        const guint column = g_array_index(columns, guint, i);
        if (kinds[column] != ADIT_VARIABLE_NORMAL && kinds[column] != kind)
            return adit_fail(error, ADIT_ERROR_USAGE, _("“%s” is given two distributions"),
                             table->attributes[column]->name);
        kinds[column] = kind;
    }
    return columns != NULL;
}

static gboolean list_variables(AditMixtureLayout *layout, const AditSettings *settings,
                               const AditTable *table, GError **error)
{
    g_autofree AditVariableKind *kinds = adit_new(AditVariableKind, table->columns, error);
    layout->variables = adit_new(AditVariable, table->input_count, error);
    if (!kinds || !layout->variables ||
        !read_kind(settings, "log-normal", ADIT_VARIABLE_LOG_NORMAL, table, kinds, error) ||
        !read_kind(settings, "log-odds", ADIT_VARIABLE_LOG_ODDS, table, kinds, error) ||
        !read_kind(settings, "poisson", ADIT_VARIABLE_POISSON, table, kinds, error))
        return FALSE;
    const AditVariable common = {.lower = adit_settings_real(settings, "lower-bound"),
                                 .upper = adit_settings_real(settings, "upper-bound"),
                                 .unit = 1};
    for (AditVariableKind group = ADIT_VARIABLE_LOG_ODDS; group <= ADIT_VARIABLE_NOMINAL; group++) {
        for (guint i = 0; i < table->input_count; i++) {
            const AditLabels *labels = table->attributes[table->inputs[i]]->labels;
            AditVariable variable = common;
            variable.column = table->inputs[i];
            variable.kind = labels ? ADIT_VARIABLE_NOMINAL : kinds[variable.column];
            variable.labels = adit_labels_count(labels);
            if (MAX(variable.kind, ADIT_VARIABLE_LOG_ODDS) == group)
                layout->variables[layout->count++] = variable;
        }
    }
    return TRUE;
}

/* Rounding to a step h adds an error of h / √12, and no cluster can be shown to be tighter. The
 * step is the smallest gap in a sample. Returns NAN on failure. */
static double rounding_deviation(const AditTable *table, guint column, GError **error)
{
    double values[PRECISION_SAMPLE] = {0};
    const gsize count = MIN(table->rows, PRECISION_SAMPLE);
    for (gsize i = 0; i < count; i++)
        values[i] = adit_table_value(table, i * table->rows / count, column);
    g_autofree guint32 *order = adit_sorted_order(values, count, error);
    double step = HUGE_VAL;
    for (gsize i = 1; order && i < count; i++)
        if (values[order[i]] > values[order[i - 1]])
            step = fmin(step, values[order[i]] - values[order[i - 1]]);
    return order ? step / sqrt(12) : (double)NAN;
}

static gboolean scale_continuous(AditVariable *variable, const AditMixtureLayout *layout,
                                 const AditSettings *settings, const AditTable *transformed,
                                 const AditStatistics *statistics, GError **error)
{
    const double spread = statistics->maximum > statistics->minimum ? statistics->spread : 0;
    if (!isfinite(spread))
        return adit_fail(error, ADIT_ERROR_DATA,
                         _("The values of “%s” are too far apart to square; scale them"),
                         transformed->attributes[variable->column]->name);
    double least = 0;
    if (!adit_settings_is_auto(settings, "min-deviation"))
        least = adit_settings_real(settings, "min-deviation");
    else if (isnan(least = rounding_deviation(transformed, variable->column, error)))
        return FALSE;
    else
        least = fmin(least, spread / 10);
    variable->offset = statistics->mean;
    variable->unit = spread > 0 ? spread : 1;
    variable->variance = spread > 0;
    /* Below these, rounding swamps a variance, or a covariance matrix cannot be factorised. */
    const double computable = layout->covariance == ADIT_COVARIANCE_FULL ? 1e-12 : 1e-24;
    variable->least_variance = CLAMP(pow(least / variable->unit, 2), computable, 1e100);
    return TRUE;
}

/* A sphere is round in the data's own units, so all variables share one unit and one floor. */
static void share_scale(AditMixtureLayout *layout)
{
    AditVariable *const end = layout->variables + layout->continuous;
    double unit = 0;
    double least = 0;
    for (const AditVariable *v = layout->variables; v < end; v++)
        unit = fmax(unit, v->unit);
    for (const AditVariable *v = layout->variables; v < end; v++)
        least += v->least_variance * pow(v->unit / unit, 2) / layout->continuous;
    for (AditVariable *v = layout->variables; v < end; v++) {
        v->variance *= pow(v->unit / unit, 2);
        v->least_variance = least;
        v->unit = unit;
    }
}

static gboolean measure_variables(AditMixtureLayout *layout, const AditSettings *settings,
                                  const AditTable *table, const AditJob *job, GError **error)
{
    g_autoptr(AditTable) transformed = adit_mixture_layout_transform(layout, table, error);
    g_autofree guint *columns = adit_new(guint, layout->count, error);
    if (!transformed || !columns)
        return FALSE;
    const guint listed = layout->count;
    for (guint v = 0; v < listed; v++)
        columns[v] = layout->variables[v].column;
    g_autofree AditStatistics *statistics =
        adit_statistics_new(transformed, columns, listed, job, error);
    layout->count = 0;
    for (guint v = 0; statistics && v < listed; v++) {
        AditVariable variable = layout->variables[v];
        const gboolean continuous = variable.kind < ADIT_VARIABLE_POISSON;
        if (!(statistics[v].weight > 0) ||
            (continuous && statistics[v].minimum == statistics[v].maximum &&
             adit_settings_is_auto(settings, "min-deviation")))
            continue;
        if (!adit_job_check(job, error) ||
            (continuous &&
             !scale_continuous(&variable, layout, settings, transformed, &statistics[v], error)))
            return FALSE;
        variable.mean = continuous ? 0 : statistics[v].mean;
        variable.first_slot = layout->slots;
        layout->slots += variable.labels ? variable.labels + 1 : 0;
        layout->continuous += continuous;
        layout->numeric += !variable.labels;
        layout->variables[layout->count++] = variable;
    }
    return statistics != NULL;
}

AditMixtureLayout *adit_mixture_layout_new(const AditSettings *settings, const AditTable *table,
                                           const AditJob *job, GError **error)
{
    g_autoptr(AditMixtureLayout) layout = g_atomic_rc_box_new0(AditMixtureLayout);
    if (adit_settings_option(settings, "covariance"))
        layout->covariance = adit_settings_choice(settings, "covariance");
    if (!list_variables(layout, settings, table, error) ||
        !measure_variables(layout, settings, table, job, error))
        return NULL;
    if (layout->covariance == ADIT_COVARIANCE_FULL && layout->continuous > MAX_FULL_VARIABLES)
        return adit_fail_null(error, ADIT_ERROR_LIMIT,
                              _("Full covariance takes at most %d numeric attributes; choose the "
                                "diagonal shape, or reduce them with PCA"),
                              MAX_FULL_VARIABLES);
    if (layout->continuous == 0)
        layout->covariance = ADIT_COVARIANCE_DIAGONAL;
    if (layout->covariance == ADIT_COVARIANCE_SPHERICAL)
        share_scale(layout);
    return g_steal_pointer(&layout);
}

AditMixtureLayout *adit_mixture_layout_ref(const AditMixtureLayout *layout)
{
    return g_atomic_rc_box_acquire((AditMixtureLayout *)layout);
}

static void clear_layout(AditMixtureLayout *layout)
{
    g_free(layout->variables);
}

void adit_mixture_layout_unref(AditMixtureLayout *layout)
{
    g_atomic_rc_box_release_full(layout, (GDestroyNotify)clear_layout);
}

/* Writes @count coordinates and adds their log factors. Returns how many values were impossible. */
ADIT_INLINE int encode_values(const AditVariable *variable, double log_unit, const double *values,
                              int count, double *restrict coordinates, double *restrict factors)
{
    int impossible = 0;
    if (variable->kind == ADIT_VARIABLE_NOMINAL) {
        for (int i = 0; i < count; i++)
            coordinates[i] =
                variable->first_slot + (isnan(values[i]) ? variable->labels : values[i]);
    } else if (variable->kind == ADIT_VARIABLE_NORMAL) {
        for (int i = 0; i < count; i++) {
            coordinates[i] = (values[i] - variable->offset) / variable->unit;
            factors[i] -= isnan(values[i]) ? 0 : log_unit;
        }
    } else {
        for (int i = 0; i < count; i++) {
            coordinates[i] = adit_variable_encode(variable, values[i]);
            factors[i] += isnan(coordinates[i]) ? 0 : adit_variable_log_factor(variable, values[i]);
            impossible += isnan(coordinates[i]) && !isnan(values[i]);
        }
    }
    return impossible;
}

ADIT_VECTORISED static void encode_chunk(const AditMixtureRows *rows, const AditChunk *chunk)
{
    const AditMixtureLayout *layout = rows->layout;
    for (gsize v = 0; v <= layout->count; v++) {
        const double log_unit = v < layout->count ? log(layout->variables[v].unit) : 0;
        for (gsize block = chunk->begin; block < chunk->end; block++) {
            const gsize first = block * ADIT_LANES;
            const int lanes = MIN(ADIT_LANES, rows->table->rows - first);
            double *coordinates = rows->values + block * rows->block_size + v * ADIT_LANES;
            double *factors = rows->values + (block + 1) * rows->block_size - ADIT_LANES;
            double scratch[ADIT_LANES];
            for (int lane = 0; v == layout->count && lane < lanes; lane++)
                coordinates[lane] = adit_table_weight(rows->table, first + lane);
            if (v < layout->count)
                chunk->sums[0] +=
                    encode_values(&layout->variables[v], log_unit,
                                  adit_table_read(rows->table, layout->variables[v].column, first,
                                                  lanes, scratch),
                                  lanes, coordinates, factors);
        }
    }
}

AditMixtureRows *adit_mixture_rows_new(const AditMixtureLayout *layout, const AditTable *table,
                                       const AditJob *job, GError **error)
{
    g_autoptr(AditMixtureRows) rows = g_new0(AditMixtureRows, 1);
    rows->layout = adit_mixture_layout_ref(layout);
    rows->table = adit_table_ref(table);
    rows->blocks = (table->rows + ADIT_LANES - 1) / ADIT_LANES;
    rows->block_size = (layout->count + (gsize)2) * ADIT_LANES;
    rows->weight = adit_table_total_weight(table);
    const gsize cells = rows->blocks * rows->block_size;
    if (!adit_job_afford(job, 8.0 * cells, error) ||
        !(rows->allocation = adit_new(double, cells + ADIT_ALIGNMENT_SLACK, error)))
        return NULL;
    rows->values = adit_aligned(rows->allocation);
    const AditJob aside = adit_job_aside(job);
    double impossible;
    if (!adit_parallel_sum(&aside, rows->blocks, adit_chunk_size(16.0 * rows->block_size, 1),
                           encode_chunk, rows, &impossible, 1, error))
        return NULL;
    if (impossible > 0)
        adit_job_warn(job, _("Values outside the range of their distribution count as missing"));
    rows->has_missing = impossible > 0;
    for (guint v = 0; v < layout->numeric; v++)
        rows->has_missing |=
            adit_table_stored_column(table, layout->variables[v].column)->has_missing;
    return g_steal_pointer(&rows);
}

void adit_mixture_rows_free(AditMixtureRows *rows)
{
    adit_mixture_layout_unref(rows->layout);
    adit_table_unref(rows->table);
    g_free(rows->allocation);
    g_free(rows);
}
