#include "engine/catalog.h"
#include "engine/cluster/mixture/mixture-model.h"

static AditModel *fit(const AditSettings *settings, const AditTable *table, const AditJob *job,
                      GError **error)
{
    const AditJob clustering = adit_job_part(job, 0, 0.9);
    const AditJob aside = adit_job_aside(job);
    g_autoptr(AditSettings) base_settings =
        adit_catalog_parse_kind(adit_settings_text(settings, "base"), ADIT_CLUSTER, error);
    g_autoptr(AditModel) base =
        base_settings ? adit_fit(base_settings, table, &clustering, error) : NULL;
    g_autofree gint32 *clusters = base ? adit_model_assign(base, table, &aside, error) : NULL;
    if (!clusters)
        return NULL;
    if (base->outputs == 0)
        return adit_fail_null(error, ADIT_ERROR_DATA, _("%s found no clusters to fit a density to"),
                              _(base_settings->scheme->title));
    g_autoptr(AditMixtureRows) rows = adit_mixture_training_rows(settings, table, job, error);
    if (!rows)
        return NULL;
    const AditMixturePlan no_iterations = {ADIT_PRIOR_SIZES};
    AditMixtureFit *fitted = adit_mixture_iterate(
        adit_mixture_of_clusters(rows, clusters, base->outputs, ADIT_PRIOR_SIZES, &aside, error),
        rows, &no_iterations, &aside, error);
    if (fitted) {
        fitted->iterations = 1;
        fitted->converged = TRUE;
    }
    return (AditModel *)adit_mixture_model_new(settings, rows, fitted, job);
}

static const AditOption options[] = {
    {"base", N_("Clusterer"), N_("Its clusters each get a distribution"), ADIT_OPTION_SCHEME,
     "kmeans"},
    ADIT_COVARIANCE_OPTION,
    ADIT_VARIABLE_OPTIONS,
    {0},
};

static const AditWekaFlag weka_flags[] = {{"-W", "base="}, {"-M", "min-deviation="}, {0}};

const AditScheme adit_density_wrapper_scheme = {
    .id = "density-wrapper",
    .kind = ADIT_CLUSTER,
    .title = N_("Density from clusters"),
    .family = N_("Mixtures"),
    .help = N_("Fits a distribution to each cluster of another scheme, which gives a likelihood."),
    .citation = "Witten and Frank 2005",
    .traits = ADIT_TAKES_ANY | ADIT_USES_WEIGHTS,
    .options = options,
    .weka = (const AditWekaClass[]){{"weka.clusterers.MakeDensityBasedClusterer",
                                     "base=weka.clusterers.SimpleKMeans min-deviation=1e-6",
                                     weka_flags},
                                    {0}},
    .memory = adit_mixture_memory,
    .fit = fit,
    .restore = adit_mixture_restore,
};
