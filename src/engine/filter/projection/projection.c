#include "engine/filter/projection/projection.h"

#include "engine/base/memory.h"
#include "engine/base/sort.h"
#include "engine/filter/projection/hals.h"
#include "engine/table/builder.h"

#include <math.h>
#include <string.h>

enum {
    MOST_FEATURES_IN_TEXT = 60,
    MOST_PATTERN_CELLS = 200000,
    TOP_FEATURES = 10,
};

static const struct {
    const char *prefix;
    const char *patterns_id;
    const char *patterns_title;
} kinds[] = {
    [ADIT_PROJECTION_PCA] = {"PC", "loadings", N_("Loadings")},
    [ADIT_PROJECTION_ICA] = {"IC", "mixing", N_("Mixing")},
    [ADIT_PROJECTION_NMF] = {"Part", "parts", N_("Parts")},
};

static void clear(AditModel *model)
{
    AditProjection *projection = (AditProjection *)model;
    g_clear_pointer(&projection->features, adit_features_unref);
    g_clear_pointer(&projection->spectrum, adit_svd_free);
    g_free(projection->patterns);
    g_free(projection->unmixing);
}

char *adit_projection_name(const AditProjection *projection, gsize component)
{
    return g_strdup_printf("%s%zu", kinds[projection->kind].prefix, component + 1);
}

static double variance_along(const AditProjection *projection, gsize component)
{
    return projection->spectrum->squares[component] / projection->features->degrees;
}

double adit_projection_share(const AditProjection *projection, gsize component)
{
    return MIN(variance_along(projection, component) / projection->features->variance, 1);
}

char *adit_component_title(const AditProjection *projection, gsize component)
{
    g_autofree char *name = adit_projection_name(projection, component);
    return projection->spectrum
               ? g_strdup_printf(
                     _("%s (%s of the variance)"), name,
                     adit_share_shown(adit_projection_share(projection, component)).text)
               : g_steal_pointer(&name);
}

guint32 *adit_projection_ranking(const AditProjection *projection, gsize component, GError **error)
{
    const gsize size = projection->features->count;
    g_autofree double *keys = adit_new(double, size, error);
    for (gsize i = 0; keys && i < size; i++)
        keys[i] = -fabs(projection->patterns[component * size + i]);
    return keys ? adit_sorted_order(keys, size, error) : NULL;
}

GPtrArray *adit_projection_scores(const AditProjection *projection, const AditTable *table,
                                  const AditJob *job, GError **error)
{
    const gboolean parts = projection->kind == ADIT_PROJECTION_NMF;
    const AditJob projecting = adit_job_part(job, 0, parts ? 0.3 : 1);
    const AditJob solving = adit_job_part(job, 0.3, 1);
    g_autoptr(GPtrArray) scores =
        adit_features_project(projection->features, table,
                              projection->unmixing ? projection->unmixing : projection->patterns,
                              projection->count, &projecting, error);
    const AditMatrix patterns =
        adit_matrix(projection->patterns, projection->count, projection->features->count);
    if (!scores || (parts && !adit_hals_solve(patterns, scores, &solving, error)))
        return NULL;
    return g_steal_pointer(&scores);
}

static AditTable *apply(const AditModel *model, const AditTable *table, const AditJob *job,
                        GError **error)
{
    const AditProjection *projection = (const AditProjection *)model;
    g_autoptr(GArray) used =
        adit_settings_columns(model->settings, "attributes", model->training, error);
    g_autofree gboolean *replaced = adit_new(gboolean, table->columns, error);
    g_autoptr(GPtrArray) scores =
        used && replaced ? adit_projection_scores(projection, table, job, error) : NULL;
    if (!scores)
        return NULL;
    for (guint i = 0; i < used->len; i++)
        replaced[g_array_index(used, guint, i)] = TRUE;
    g_autoptr(AditTableBuilder) builder = adit_table_builder_like(table);
    for (guint column = 0; column < table->columns; column++)
        if (!replaced[column] && (gint)column != table->class_column &&
            !adit_table_builder_keep(builder, table, column, error))
            return NULL;
    for (gsize i = 0; i < projection->count; i++) {
        g_autofree char *name = adit_projection_name(projection, i);
        adit_table_builder_add(builder, adit_attribute_new(name, ADIT_NUMERIC, NULL),
                               adit_column_ref(scores->pdata[i]));
    }
    if (table->class_column >= 0 &&
        !adit_table_builder_keep(builder, table, table->class_column, error))
        return NULL;
    return adit_table_builder_finish(builder);
}

static gboolean describe_variances(const AditProjection *projection, const AditLabels *names,
                                   AditReport *report, GError **error)
{
    const gsize count = projection->count;
    g_autofree double *values = adit_new(double, 2 * count, error);
    if (!values)
        return FALSE;
    double kept = 0;
    for (gsize i = 0; i < count; i++) {
        kept += values[i] = adit_projection_share(projection, i);
        values[count + i] = variance_along(projection, i);
    }
    adit_report_add_number(report, "variance_kept", N_("Variance kept"), MIN(kept, 1),
                           ADIT_SHARE | ADIT_HEADLINE);
    return adit_report_add_series(report, "explained_variance", N_("Explained variance"), values,
                                  count, names, ADIT_SHARE, error) &&
           adit_report_add_series(report, "eigenvalues", N_("Eigenvalues"), values + count, count,
                                  names, 0, error);
}

static gboolean describe_patterns(const AditProjection *projection, const AditLabels *names,
                                  AditReport *report, GError **error)
{
    const gsize size = projection->features->count;
    g_autoptr(AditLabels) features = adit_labels_new();
    for (gsize i = 0; i < size; i++) {
        g_autofree char *name =
            adit_feature_name(&projection->features->feature[i], projection->model.training);
        adit_labels_add_distinct(features, name);
    }
    AditSection *section = adit_report_add_matrix(
        report, kinds[projection->kind].patterns_id, kinds[projection->kind].patterns_title, size,
        projection->count, features, names, size > MOST_FEATURES_IN_TEXT ? ADIT_NOT_IN_TEXT : 0,
        error);
    for (gsize i = 0; section && i < size; i++)
        for (gsize j = 0; j < projection->count; j++)
            section->values[i * projection->count + j] = projection->patterns[j * size + i];
    return section != NULL;
}

static AditTable *top_features(const AditProjection *projection, const AditLabels *names,
                               GError **error)
{
    static const AditField fields[] = {
        {"component", N_("Component"), ADIT_STRING},
        {"attributes", N_("Strongest attributes"), ADIT_STRING, .list = TRUE},
        {0},
    };
    const gsize size = projection->features->count;
    g_autoptr(AditRecords) records = adit_records_new(fields);
    for (gsize component = 0; component < projection->count; component++) {
        g_autofree guint32 *order = adit_projection_ranking(projection, component, error);
        if (!order)
            return NULL;
        g_autoptr(AditLabels) top = adit_labels_new();
        for (gsize i = 0;
             i < MIN(size, TOP_FEATURES) && projection->patterns[component * size + order[i]] != 0;
             i++) {
            g_autofree char *name = adit_feature_name(&projection->features->feature[order[i]],
                                                      projection->model.training);
            adit_labels_add(top, name);
        }
        adit_records_add_text(records, adit_labels_get(names, component));
        adit_records_add_list(records, top);
    }
    return adit_records_finish(records, error);
}

static gboolean describe(const AditModel *model, AditReport *report, GError **error)
{
    const AditProjection *projection = (const AditProjection *)model;
    const gsize size = projection->features->count;
    g_autoptr(AditLabels) names = adit_labels_new();
    for (gsize i = 0; i < projection->count; i++) {
        g_autofree char *name = adit_projection_name(projection, i);
        adit_labels_add(names, name);
    }
    adit_report_add_number(report, "components", N_("Components"), projection->count,
                           ADIT_COUNT | ADIT_HEADLINE);
    adit_report_add_number(report, "reconstruction_error", N_("Reconstruction error"),
                           projection->error, ADIT_LOWER_IS_BETTER);
    if (projection->kind != ADIT_PROJECTION_PCA)
        adit_report_add_number(report, "iterations", N_("Iterations"), projection->iterations,
                               ADIT_COUNT);
    else if (!describe_variances(projection, names, report, error))
        return FALSE;
    if (size * projection->count <= MOST_PATTERN_CELLS &&
        !describe_patterns(projection, names, report, error))
        return FALSE;
    return projection->kind != ADIT_PROJECTION_NMF ||
           adit_report_add_table(report, "top_attributes", N_("Strongest attributes"),
                                 top_features(projection, names, error), 0);
}

/* The features are not stored, since one pass over the training rows gives them again. */
static gboolean store(const AditModel *model, AditState *state, GError **error)
{
    const AditProjection *projection = (const AditProjection *)model;
    const AditSvd *spectrum = projection->spectrum;
    const gsize cells = projection->count * projection->features->count;
    adit_state_put_number(state, "components", projection->count);
    adit_state_put_number(state, "standardized", projection->features->standardized);
    adit_state_put_number(state, "reconstruction error", projection->error);
    adit_state_put_number(state, "iterations", projection->iterations);
    return adit_state_put(state, kinds[projection->kind].patterns_id, projection->patterns, cells,
                          error) &&
           (!projection->unmixing ||
            adit_state_put(state, "unmixing", projection->unmixing, cells, error)) &&
           (!spectrum || adit_state_put(state, "squared singular values", spectrum->squares,
                                        spectrum->known, error));
}

static AditModel *rewind_to(const AditModel *model, const AditStep *step, const AditJob *job,
                            GError **error);

static const AditModelClass projection_class = {
    sizeof(AditProjection), clear,          .apply = apply, .describe = describe,
    .rewind = rewind_to,    .store = store,
};

/* A step's state is the patterns, followed for ICA by the unmixing. */
static AditModel *rewind_to(const AditModel *model, const AditStep *step, const AditJob *job,
                            GError **error)
{
    const AditProjection *last = (const AditProjection *)model;
    const gsize bytes = last->count * last->features->count * sizeof(double);
    if (last->spectrum || step->state_length * sizeof(double) != (last->unmixing ? 2 : 1) * bytes) {
        adit_state_damaged("steps", error);
        return NULL;
    }
    AditProjection *past =
        (AditProjection *)adit_model_new(&projection_class, model->settings, model->training);
    past->kind = last->kind;
    past->features = adit_features_ref(last->features);
    past->count = last->count;
    past->patterns = g_memdup2(step->state, bytes);
    past->unmixing = last->unmixing ? g_memdup2(step->state + step->state_length / 2, bytes) : NULL;
    past->error = last->unmixing ? last->error : step->objective;
    past->iterations = step->number + 1;
    return &past->model;
}

const AditProjection *adit_projection_of(const AditModel *model)
{
    return model && model->class == &projection_class ? (const AditProjection *)model : NULL;
}

AditProjection *adit_projection_new(AditProjectionKind kind, AditFeatureScaling scaling,
                                    const AditSettings *settings, const AditTable *table,
                                    const AditJob *job, GError **error)
{
    g_autoptr(GArray) columns = adit_settings_columns(settings, "attributes", table, error);
    if (!columns)
        return NULL;
    if (columns->len == 0)
        return adit_fail_null(error, ADIT_ERROR_DATA,
                              _("%s needs numeric or nominal input attributes"),
                              _(settings->scheme->title));
    g_autoptr(AditProjection) projection =
        (AditProjection *)adit_model_new(&projection_class, settings, table);
    projection->kind = kind;
    if (!(projection->features = adit_features_new(table, columns, scaling, job, error)))
        return NULL;
    if (projection->features->count == 0)
        return adit_fail_null(error, ADIT_ERROR_DATA, _("No input attribute varies between rows"));
    return g_steal_pointer(&projection);
}

AditSvd *adit_projection_decompose(AditProjection *projection, AditSvdGoal goal, const AditJob *job,
                                   GError **error)
{
    const AditSettings *settings = projection->model.settings;
    const AditFeatures *features = projection->features;
    g_autoptr(AditSvd) svd =
        adit_features_svd(features, projection->model.training, goal, job, error);
    if (!svd)
        return NULL;
    if (svd->count == 0)
        return adit_fail_null(error, ADIT_ERROR_DATA, _("No input attribute varies between rows"));
    if (!adit_settings_is_auto(settings, "components") && svd->count < goal.most)
        adit_job_warn(job,
                      adit_plural("The data spans only %zu dimension, and so gives one component",
                                  "The data spans only %zu dimensions, and so gives as many "
                                  "components",
                                  svd->count),
                      svd->count);
    const double total = features->variance * features->degrees;
    double lost = total;
    for (gsize i = 0; i < svd->count; i++)
        lost -= svd->squares[i];
    projection->count = svd->count;
    projection->error = lost > 1e-13 * total ? sqrt(lost) : 0;
    return g_steal_pointer(&svd);
}

static double *copy_stored(const AditState *state, const char *name, gsize count, GError **error)
{
    const double *stored = adit_state_get(state, name, count, error);
    double *values = stored ? adit_new(double, count, error) : NULL;
    return values ? memcpy(values, stored, count * sizeof *values) : NULL;
}

static void restore_spectrum(AditProjection *pca, const AditState *state, GError **error)
{
    const char *name = "squared singular values";
    pca->spectrum = g_new0(AditSvd, 1);
    pca->spectrum->count = pca->count;
    pca->spectrum->known = MAX(adit_state_length(state, name), pca->count);
    pca->spectrum->squares = copy_stored(state, name, pca->spectrum->known, error);
}

AditModel *adit_projection_restore(AditProjectionKind kind, const AditSettings *settings,
                                   const AditTable *table, const AditState *state,
                                   const AditJob *job, GError **error)
{
    g_autoptr(GError) damage = NULL;
    const AditFeatureScaling scaling = kind == ADIT_PROJECTION_NMF ? ADIT_FEATURES_RAW
                                       : adit_state_get_count(state, "standardized", 0, 1, &damage)
                                           ? ADIT_FEATURES_STANDARDIZED
                                           : ADIT_FEATURES_CENTRED;
    g_autoptr(AditProjection) projection =
        adit_projection_new(kind, scaling, settings, table, job, error);
    if (!projection)
        return NULL;
    const gsize size = projection->features->count;
    projection->count = adit_state_get_count(state, "components", 1, size, &damage);
    projection->iterations = adit_state_get_count(state, "iterations", 0, G_MAXINT32, &damage);
    projection->error = adit_state_get_number(state, "reconstruction error", &damage);
    projection->patterns =
        copy_stored(state, kinds[kind].patterns_id, projection->count * size, &damage);
    if (kind == ADIT_PROJECTION_ICA)
        projection->unmixing = copy_stored(state, "unmixing", projection->count * size, &damage);
    if (kind == ADIT_PROJECTION_PCA)
        restore_spectrum(projection, state, &damage);
    if (!damage)
        return &g_steal_pointer(&projection)->model;
    g_propagate_error(error, g_steal_pointer(&damage));
    return NULL;
}
