#include "engine/evaluate/clusters/evaluation.h"

#include "engine/base/memory.h"
#include "engine/base/sort.h"
#include "engine/evaluate/clusters/agreement.h"
#include "engine/evaluate/clusters/pairwise.h"
#include "engine/evaluate/clusters/scatter.h"
#include "engine/table/builder.h"
#include "engine/table/folds.h"
#include "engine/table/roles.h"

#include <math.h>

enum {
    ALL_PAIRS_UP_TO = 5000,
    USUAL_SAMPLE = 2500,
    SMALLEST_SAMPLE = 300,
    PAIR_WORK = 600000000,
    MOST_BYTES_AFTER_STOP = 1 << 24,
    MAX_CONTINGENCY_CELLS = 4000000,
};

static const AditChoice test_modes[] = {
    {"training", N_("Training set")},
    {"split", N_("Percentage split")},
    {"file", N_("Test file")},
    {0},
};

const AditOption adit_cluster_setup_options[] = {
    {"ignore", N_("Leave out"), N_("The class and labels are always left out"),
     ADIT_OPTION_ATTRIBUTES, .automatic = N_("Nothing more")},
    {"test", N_("Likelihood on"), N_("Rows that a density model has not seen judge it fairly"),
     ADIT_OPTION_CHOICE, "training", .choices = test_modes, .advanced = TRUE},
    {"percent", N_("Training percentage"), N_("The other rows are tested"), ADIT_OPTION_REAL, "66",
     0.01, 99.99, 1, .only_when = "test=split", .advanced = TRUE},
    {"index-rows", N_("Rows for the silhouette"), N_("Indices over pairs of rows use a sample"),
     ADIT_OPTION_INTEGER, "auto", 3, 60000, .automatic = N_("Automatic"), .advanced = TRUE},
    {0},
};

typedef struct {
    const AditRun *run;
    const gint32 *clusters;
    guint k;
} Clustering;

AditTable *adit_cluster_data(const AditSettings *setup, const AditTable *table, GError **error)
{
    g_autoptr(GArray) columns =
        adit_list_columns(adit_settings_text(setup, "ignore"), table, error);
    if (!columns)
        return NULL;
    for (guint i = columns->len; i-- > 0;)
        if (table->attributes[g_array_index(columns, guint, i)]->role != ADIT_ROLE_INPUT)
            g_array_remove_index_fast(columns, i);
    if (columns->len == 0)
        return adit_table_ref(table);
    return adit_table_with_role(table, (const guint *)columns->data, columns->len,
                                ADIT_ROLE_IGNORED);
}

AditTable *adit_cluster_column(const AditTable *table, const gint32 *clusters, guint k,
                               GError **error)
{
    AditAttribute *attribute = adit_attribute_new("cluster", ADIT_NOMINAL, NULL);
    attribute->title = N_("Cluster");
    for (guint c = 0; c < k; c++)
        adit_labels_add(attribute->labels, adit_number_exact(c + 1).text);
    AditColumn *column = adit_column_new(table->rows, error);
    for (gsize row = 0; column && row < table->rows; row++)
        column->values[row] = clusters[row] == ADIT_NOISE ? (double)NAN : clusters[row];
    g_autoptr(AditTableBuilder) builder = adit_table_builder_like(table);
    return adit_table_builder_add(builder, attribute, column) ? adit_table_builder_finish(builder)
                                                              : NULL;
}

AditTable *adit_assignments(const AditModel *model, const AditTable *table,
                            gboolean with_memberships, const AditJob *job, GError **error)
{
    g_autofree gint32 *clusters = adit_model_assign(model, table, job, error);
    g_autoptr(AditTable) hard =
        clusters ? adit_cluster_column(table, clusters, model->outputs, error) : NULL;
    if (!hard || !with_memberships || !model->class->predict)
        return g_steal_pointer(&hard);
    g_autofree double *memberships = adit_model_predict(model, table, job, error);
    g_autoptr(AditTableBuilder) builder = adit_table_builder_like(table);
    return memberships && adit_table_builder_keep(builder, hard, 0, error) &&
                   adit_table_builder_add_matrix(builder, "p_", hard->attributes[0]->labels,
                                                 memberships, error)
               ? adit_table_builder_finish(builder)
               : NULL;
}

/* A table of the rows' clusters and one number each. */
static AditTable *tabulate(const AditTable *rows, const gint32 *clusters, guint k,
                           const AditField *field, const double *values, GError **error)
{
    g_autoptr(AditTable) hard = adit_cluster_column(rows, clusters, k, error);
    g_autoptr(AditTableBuilder) builder = adit_table_builder_like(rows);
    if (!hard || !adit_table_builder_keep(builder, hard, 0, error))
        return NULL;
    AditAttribute *attribute = adit_attribute_new(field->id, ADIT_NUMERIC, NULL);
    attribute->title = field->title;
    return adit_table_builder_add(builder, attribute,
                                  adit_column_new_from(values, rows->rows, error))
               ? adit_table_builder_finish(builder)
               : NULL;
}

static gboolean add_sizes(const Clustering *clustering, GError **error)
{
    AditReport *report = clustering->run->report;
    g_autofree double *sizes = adit_new(double, clustering->k + 1, error);
    if (!sizes)
        return FALSE;
    for (gsize row = 0; row < clustering->run->data->rows; row++)
        sizes[clustering->clusters[row] + 1]++;
    guint filled = 0;
    for (guint c = 1; c <= clustering->k; c++)
        filled += sizes[c] > 0;
    adit_report_add_number(report, "clusters", N_("Clusters"), filled, ADIT_COUNT);
    if (sizes[0] > 0)
        adit_report_add_number(report, "noise", N_("Noise rows"), sizes[0], ADIT_COUNT);
    if (!adit_report_find(report, "iterations"))
        adit_report_add_number(report, "iterations", N_("Iterations"), 1, ADIT_NOT_IN_TEXT);
    return adit_report_add_series(report, "sizes", N_("Sizes"), sizes + 1, clustering->k, NULL,
                                  ADIT_COUNT, error);
}

/* A direction has no place among the data's values, so the means are then taken afresh. */
static gboolean add_centres(const Clustering *clustering, const AditSpace *space,
                            const double *centres, const AditJob *job, GError **error)
{
    const AditRun *run = clustering->run;
    if (adit_report_find(run->report, "centres"))
        return TRUE;
    if (adit_space_is_angular(space)) {
        g_autoptr(AditPoints) points =
            adit_points_for_training(NULL, run->data, ADIT_MISSING_IMPUTE, job, error);
        g_autoptr(AditScatter) plain =
            points ? adit_scatter_new(points, clustering->clusters, clustering->k, job, error)
                   : NULL;
        return plain && add_centres(clustering, points->space, plain->centres, job, error);
    }
    return adit_report_add_table(
        run->report, "centres", N_("Centres"),
        adit_space_to_table(space, run->data, centres, clustering->k, error), 0);
}

static gboolean add_scatter(const Clustering *clustering, const AditPoints *points,
                            const AditJob *job, GError **error)
{
    AditReport *report = clustering->run->report;
    g_autoptr(AditScatter) scatter =
        adit_scatter_new(points, clustering->clusters, clustering->k, job, error);
    if (!scatter)
        return FALSE;
    adit_report_add_number(report, "sse", N_("SSE"), scatter->sse,
                           ADIT_LOWER_IS_BETTER | ADIT_HEADLINE);
    adit_report_add_number(report, "davies_bouldin", N_("Davies–Bouldin"), scatter->davies_bouldin,
                           ADIT_LOWER_IS_BETTER | ADIT_HEADLINE);
    adit_report_add_number(report, "calinski_harabasz", N_("Calinski–Harabasz"),
                           scatter->calinski_harabasz, ADIT_HIGHER_IS_BETTER);
    adit_report_add_number(report, "within_scatter", N_("Scatter within, W"), scatter->within,
                           ADIT_LOWER_IS_BETTER);
    adit_report_add_number(report, "between_scatter", N_("Scatter between, B"),
                           MAX(scatter->total - scatter->within, 0), ADIT_HIGHER_IS_BETTER);
    adit_report_add_number(report, "total_scatter", N_("Total scatter, T"), scatter->total, 0);
    return add_centres(clustering, points->space, scatter->centres, job, error) &&
           adit_report_add_table(report, "assignments", N_("Assignments"),
                                 tabulate(points->table, clustering->clusters, clustering->k,
                                          &(AditField){"distance", N_("Distance to centre")},
                                          scatter->distances, error),
                                 ADIT_VIEWS_ONLY);
}

static gsize sample_size(const AditSettings *setup, const AditPoints *points, gsize clustered)
{
    if (!adit_settings_is_auto(setup, "index-rows"))
        return MIN(clustered, (gsize)adit_settings_integer(setup, "index-rows"));
    const double affordable =
        fmin(sqrt(PAIR_WORK / adit_points_row_work(points)), PAIR_WORK / 4.0 / points->dimensions);
    if (clustered <= ALL_PAIRS_UP_TO && clustered <= affordable)
        return clustered;
    return MIN(clustered, (gsize)CLAMP(affordable, SMALLEST_SAMPLE, USUAL_SAMPLE));
}

/* A view of the rows that the pairwise indices use, in order of cluster; writes their clusters. */
static AditTable *sample_rows(const Clustering *clustering, const AditPoints *points,
                              gint32 *clusters, const AditJob *job, GError **error)
{
    g_autofree guint32 *rows = adit_new(guint32, points->count, error);
    if (!rows)
        return NULL;
    gsize clustered = 0;
    for (gsize row = 0; row < points->count; row++)
        if (clustering->clusters[row] != ADIT_NOISE)
            rows[clustered++] = row;
    const gsize count = sample_size(clustering->run->request.setup, points, clustered);
    g_autofree double *keys = adit_new(double, count, error);
    if (!keys)
        return NULL;
    AditRandom random = adit_random_seeded(job->seed);
    for (gsize i = 0; i < count; i++) {
        const gsize chosen = count < clustered ? i + adit_random_below(&random, clustered - i) : i;
        const guint32 row = rows[chosen];
        rows[chosen] = rows[i];
        rows[i] = row;
        keys[i] = clustering->clusters[row];
    }
    g_autofree guint32 *order = adit_sorted_order(keys, count, error);
    if (!order)
        return NULL;
    for (gsize i = 0; i < count; i++) {
        order[i] = rows[order[i]];
        clusters[i] = clustering->clusters[order[i]];
    }
    if (count < clustered) {
        adit_report_add_number(clustering->run->report, "index_sample",
                               N_("Rows sampled for silhouette, Dunn and C-index"), count,
                               ADIT_COUNT);
        adit_job_warn(job, _("Silhouette, Dunn and C-index come from a sample of %s rows"),
                      adit_count_shown(count).text);
    }
    return adit_table_view(points->table, order, count, error);
}

static gboolean add_pairwise(const Clustering *clustering, const AditPoints *all,
                             const AditJob *job, GError **error)
{
    AditReport *report = clustering->run->report;
    g_autofree gint32 *clusters = adit_new(gint32, all->count, error);
    g_autoptr(AditTable) sample =
        clusters ? sample_rows(clustering, all, clusters, job, error) : NULL;
    if (!sample)
        return FALSE;
    const AditJob aside = adit_job_aside(job);
    g_autoptr(AditPoints) points = adit_points_new(all->space, sample, &aside, error);
    g_autofree gsize *starts = adit_new(gsize, clustering->k + 1, error);
    g_autofree double *silhouettes = adit_new(double, sample->rows, error);
    if (!points || !starts || !silhouettes)
        return FALSE;
    guint groups = 0;
    for (gsize i = 1; i <= sample->rows; i++)
        if (i == sample->rows || clusters[i] != clusters[i - 1])
            starts[++groups] = i;
    AditPairwise indices;
    if (!adit_measure_pairwise(points, starts, groups, silhouettes, &indices, job, error))
        return FALSE;
    adit_report_add_number(report, "silhouette", N_("Silhouette"), indices.silhouette,
                           ADIT_HIGHER_IS_BETTER | ADIT_HEADLINE);
    adit_report_add_number(report, "dunn", N_("Dunn"), indices.dunn, ADIT_HIGHER_IS_BETTER);
    adit_report_add_number(report, "c_index", N_("C-index"), indices.c_index, ADIT_LOWER_IS_BETTER);
    return adit_report_add_table(report, "silhouettes", N_("Silhouettes"),
                                 tabulate(sample, clusters, clustering->k,
                                          &(AditField){"silhouette", N_("Silhouette")}, silhouettes,
                                          error),
                                 ADIT_VIEWS_ONLY);
}

static gboolean add_matching(AditReport *report, const AditSection *table, guint k, GError **error)
{
    const AditContingency counts = {table->values, table->rows, table->columns};
    /* Noise, in the last row, stands for no class. */
    g_autofree gint32 *matches =
        adit_match_groups((AditContingency){table->values, k, table->columns}, error);
    AditAgreement agreement;
    if (!matches || !adit_measure_agreement(counts, &agreement, error))
        return FALSE;
    double wrong = 0;
    for (gsize i = 0; i < counts.rows * counts.columns; i++)
        if (i / counts.columns >= k || matches[i / counts.columns] != (gint32)(i % counts.columns))
            wrong += counts.counts[i];
    adit_report_add_number(report, "adjusted_rand", N_("Adjusted Rand"), agreement.adjusted_rand,
                           ADIT_HIGHER_IS_BETTER | ADIT_HEADLINE);
    adit_report_add_number(report, "nmi", N_("Normalised mutual information"),
                           agreement.mutual_information, ADIT_HIGHER_IS_BETTER);
    adit_report_add_number(report, "incorrect", N_("Rows in another class’s cluster"), wrong,
                           ADIT_COUNT | ADIT_LOWER_IS_BETTER);
    return TRUE;
}

static gboolean add_agreement(const Clustering *clustering, const AditJob *job, GError **error)
{
    const AditTable *data = clustering->run->data;
    AditReport *report = clustering->run->report;
    const AditAttribute *class_attribute = adit_table_class(data);
    if (!class_attribute || class_attribute->type != ADIT_NOMINAL)
        return TRUE;
    const gsize classes = adit_labels_count(class_attribute->labels);
    if (classes * clustering->k > MAX_CONTINGENCY_CELLS) {
        adit_job_warn(job, _("There are too many classes and clusters to compare them"));
        return TRUE;
    }
    g_autoptr(AditLabels) names = adit_labels_new();
    for (guint c = 0; c < clustering->k; c++)
        adit_labels_add(names, adit_number_exact(c + 1).text);
    if (adit_report_number(report, "noise") > 0)
        adit_labels_add(names, _("Noise"));
    g_autoptr(AditColumn) actual = adit_table_dense_column(data, data->class_column, error);
    AditSection *table = adit_report_add_matrix(
        report, "classes_to_clusters", N_("Clusters against classes"), adit_labels_count(names),
        classes, names, class_attribute->labels, ADIT_COUNT, error);
    if (!actual || !table)
        return FALSE;
    gsize known = 0;
    for (gsize row = 0; row < data->rows; row++) {
        if (isnan(actual->values[row]))
            continue;
        const gint32 cluster = clustering->clusters[row];
        table->values[(cluster == ADIT_NOISE ? clustering->k : (gsize)cluster) * classes +
                      (gsize)actual->values[row]] += adit_table_weight(data, row);
        known += adit_table_weight(data, row) > 0;
    }
    return known == 0 || add_matching(report, table, clustering->k, error);
}

static gboolean add_likelihood(const AditRun *run, const char *id, const char *title,
                               const AditModel *model, const AditTable *table, const AditJob *job,
                               GError **error)
{
    g_autofree double *densities =
        model && table ? adit_model_log_density(model, table, job, error) : NULL;
    if (!densities)
        return FALSE;
    double sum = 0;
    for (gsize row = 0; row < table->rows; row++)
        sum += adit_table_weight(table, row) * densities[row];
    adit_report_add_number(run->report, id, title, sum / adit_table_total_weight(table),
                           ADIT_HIGHER_IS_BETTER | ADIT_HEADLINE);
    return TRUE;
}

static gboolean add_likelihoods(const AditRun *run, const AditJob *job, GError **error)
{
    const AditSettings *setup = run->request.setup;
    const gboolean held_out = !adit_settings_is(setup, "test", "training");
    if (!run->model->class->log_density) {
        if (held_out)
            adit_job_warn(job, _("%s has no density, so there is no likelihood to test"),
                          _(adit_run_scheme(run)->title));
        return TRUE;
    }
    if (!adit_report_find(run->report, "log_likelihood") &&
        !add_likelihood(run, "log_likelihood", N_("Log-likelihood"), run->model, run->data, job,
                        error))
        return FALSE;
    if (!held_out)
        return TRUE;
    g_autoptr(AditTable) training = NULL;
    g_autoptr(AditTable) test = NULL;
    g_autoptr(AditModel) model = NULL;
    if (adit_settings_is(setup, "test", "split")) {
        if (adit_split(run->data, adit_settings_real(setup, "percent"), job->seed, &training, &test,
                       error))
            model = adit_fit(run->request.settings, training, job, error);
    } else if (run->request.test) {
        model = adit_model_ref(run->model);
        test = adit_run_prepare(run, run->request.test, job, error);
    } else {
        return adit_fail(error, ADIT_ERROR_USAGE, _("Choose a test file"));
    }
    return add_likelihood(run, "test_log_likelihood", N_("Log-likelihood on test rows"), model,
                          test, job, error);
}

/* Whoever pressed Stop should not wait for further passes over large data. */
static gboolean add_without_indices(const Clustering *clustering, const AditJob *job,
                                    GError **error)
{
    const AditRun *run = clustering->run;
    adit_job_warn(job, _("The run was stopped, so its validity indices were not computed"));
    return add_sizes(clustering, error) &&
           adit_report_add_table(
               run->report, "assignments", N_("Assignments"),
               adit_cluster_column(run->data, clustering->clusters, clustering->k, error),
               ADIT_VIEWS_ONLY) &&
           add_agreement(clustering, job, error);
}

gboolean adit_evaluate_clusterer(const AditRun *run, const AditJob *job, GError **error)
{
    const AditJob aside = adit_job_aside(job);
    adit_job_enter_phase(job, "predict");
    g_autofree gint32 *clusters = adit_model_assign(run->model, run->data, &aside, error);
    if (!clusters)
        return FALSE;
    adit_job_enter_phase(job, "validate");
    const Clustering clustering = {run, clusters, run->model->outputs};
    if (adit_job_kept_partial(job) && adit_points_memory(run->data) > MOST_BYTES_AFTER_STOP)
        return add_without_indices(&clustering, job, error);
    g_autoptr(AditPoints) points = adit_points_for_training(run->request.settings, run->data,
                                                            ADIT_MISSING_IMPUTE, &aside, error);
    return points && add_sizes(&clustering, error) &&
           add_pairwise(&clustering, points, job, error) &&
           add_scatter(&clustering, points, &aside, error) &&
           add_agreement(&clustering, job, error) && add_likelihoods(run, &aside, error);
}
