#include "engine/filter/projection/projection.h"

#include <math.h>

static AditModel *fit(const AditSettings *settings, const AditTable *table, const AditJob *job,
                      GError **error)
{
    const AditFeatureScaling scaling = adit_settings_boolean(settings, "standardize")
                                           ? ADIT_FEATURES_STANDARDIZED
                                           : ADIT_FEATURES_CENTRED;
    g_autoptr(AditProjection) pca =
        adit_projection_new(ADIT_PROJECTION_PCA, scaling, settings, table, job, error);
    if (!pca)
        return NULL;
    const double total = pca->features->variance * pca->features->degrees;
    AditSvdGoal goal = {G_MAXINT32, INFINITY, adit_settings_seed(settings, job)};
    if (!adit_settings_is_auto(settings, "components")) {
        goal.most = adit_settings_integer(settings, "components");
    } else {
        goal.enough = adit_settings_real(settings, "variance") * total * (1 - 1e-13);
        if (!adit_settings_is_auto(settings, "most"))
            goal.most = adit_settings_integer(settings, "most");
    }
    if (!(pca->spectrum = adit_projection_decompose(pca, goal, job, error)))
        return NULL;
    pca->patterns = g_steal_pointer(&pca->spectrum->vectors);
    const double kept = total - pca->error * pca->error;
    if (isfinite(goal.enough) && pca->count < goal.most && kept < goal.enough * (1 - 1e-6))
        adit_job_warn(job,
                      _("On data this large the search stops at %zu components, which keep %s of "
                        "the variance. For more, give the number of components."),
                      pca->count, adit_share_shown(kept / total).text);
    return &g_steal_pointer(&pca)->model;
}

static AditModel *restore(const AditSettings *settings, const AditTable *table,
                          const AditState *state, const AditJob *job, GError **error)
{
    return adit_projection_restore(ADIT_PROJECTION_PCA, settings, table, state, job, error);
}

static const AditOption options[] = {
    {"components", N_("Components"), N_("How many new axes to keep"), ADIT_OPTION_INTEGER, "auto",
     1, 100000, .automatic = N_("By variance")},
    {"variance", N_("Variance to keep"), N_("Keeps components until they explain this share"),
     ADIT_OPTION_REAL, "0.95", 0.01, 1, 0.01, .only_when = "components=auto"},
    {"standardize", N_("Standardize"), N_("Keeps attributes with large units from dominating"),
     ADIT_OPTION_BOOLEAN, "true"},
    {"most", N_("Most components"), N_("Stop here even if less variance is kept"),
     ADIT_OPTION_INTEGER, "auto", 1, 100000, .automatic = N_("No limit"),
     .only_when = "components=auto", .advanced = TRUE},
    ADIT_PROJECTION_ATTRIBUTES_OPTION,
    ADIT_SEED_OPTION,
    {0},
};

static const AditWekaFlag weka_flags[] = {
    {"-C", "standardize=false"},
    {"-R", "variance="},
    {"-M -1", ""},
    {"-M", "most="},
    {"-A", "="},
    {0},
};

const AditScheme adit_pca_scheme = {
    .id = "pca",
    .kind = ADIT_FILTER,
    .title = N_("Principal components"),
    .family = N_("Projections"),
    .help = N_("Replaces the attributes with the few directions along which the rows vary most."),
    .citation = "Pearson 1901; Hotelling 1933",
    .traits = ADIT_PROJECTION_TRAITS,
    .options = options,
    .weka = (const AditWekaClass[]){{"weka.filters.unsupervised.attribute.PrincipalComponents", "",
                                     weka_flags},
                                    {"weka.attributeSelection.PrincipalComponents", "", weka_flags},
                                    {0}},
    .fit = fit,
    .restore = restore,
};
