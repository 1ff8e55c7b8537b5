#include "engine/classify/instance/prototypes.h"

static AditModel *fit(const AditSettings *settings, const AditTable *table, const AditJob *job,
                      GError **error)
{
    return adit_fit_prototypes(ADIT_IB4, settings, table, job, error);
}

static AditModel *restore(const AditSettings *settings, const AditTable *table,
                          const AditState *state, const AditJob *job, GError **error)
{
    return adit_restore_prototypes(ADIT_IB4, settings, table, state, job, error);
}

const AditScheme adit_ib4_scheme = {
    .id = "ib4",
    .kind = ADIT_CLASSIFY,
    .title = N_("Attribute weights (IB4)"),
    .family = ADIT_INSTANCE_FAMILY,
    .help = N_("As IB3, and learns how much each attribute matters to each class."),
    .citation = "Aha 1992",
    .traits = ADIT_TAKES_ANY | ADIT_NOMINAL_CLASS,
    .options = (const AditOption[]){ADIT_RECORD_OPTIONS, ADIT_ROW_ORDER_OPTIONS("auto"), {0}},
    .memory = adit_lazy_model_memory,
    .fit = fit,
    .restore = restore,
};
