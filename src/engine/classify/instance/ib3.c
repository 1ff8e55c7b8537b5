#include "engine/classify/instance/prototypes.h"

static AditModel *fit(const AditSettings *settings, const AditTable *table, const AditJob *job,
                      GError **error)
{
    return adit_fit_prototypes(ADIT_IB3, settings, table, job, error);
}

static AditModel *restore(const AditSettings *settings, const AditTable *table,
                          const AditState *state, const AditJob *job, GError **error)
{
    return adit_restore_prototypes(ADIT_IB3, settings, table, state, job, error);
}

const AditScheme adit_ib3_scheme = {
    .id = "ib3",
    .kind = ADIT_CLASSIFY,
    .title = N_("Noise-tolerant (IB3)"),
    .family = ADIT_INSTANCE_FAMILY,
    .help = N_("Keeps a record for each stored row, and trusts only the good predictors."),
    .citation = "Aha, Kibler and Albert 1991",
    .traits = ADIT_TAKES_ANY | ADIT_NOMINAL_CLASS,
    .options =
        (const AditOption[]){
            ADIT_RECORD_OPTIONS, ADIT_ROW_ORDER_OPTIONS("auto"), ADIT_DISTANCE_OPTIONS, {0}},
    .memory = adit_lazy_model_memory,
    .fit = fit,
    .restore = restore,
};
