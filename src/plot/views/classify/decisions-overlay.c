#include "plot/views/classify/regions.h"

static gboolean suits(const AditRun *run)
{
    return adit_run_scheme(run)->kind == ADIT_CLASSIFY ||
           adit_run_scheme(run)->kind == ADIT_CLUSTER;
}

static gboolean add(AditChart *chart, const AditPlane *plane, const AditRun *run,
                    const AditJob *job, GError **error)
{
    return adit_chart_add_regions(chart, plane, run->model, ADIT_OTHERS_FOLLOW, job, error);
}

const AditOverlay adit_decisions_overlay = {"decisions", N_("Regions"), .optional = TRUE,
                                            .suits = suits, .add = add};
