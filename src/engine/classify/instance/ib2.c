#include "engine/classify/instance/prototypes.h"

static AditModel *fit(const AditSettings *settings, const AditTable *table, const AditJob *job,
                      GError **error)
{
    return adit_fit_prototypes(ADIT_IB2, settings, table, job, error);
}

static AditModel *restore(const AditSettings *settings, const AditTable *table,
                          const AditState *state, const AditJob *job, GError **error)
{
    return adit_restore_prototypes(ADIT_IB2, settings, table, state, job, error);
}

const AditScheme adit_ib2_scheme = {
    .id = "ib2",
    .kind = ADIT_CLASSIFY,
    .title = N_("Condensed (IB2)"),
    .family = ADIT_INSTANCE_FAMILY,
    .help = N_("Keeps only the rows that those kept so far get wrong."),
    .citation = "Aha, Kibler and Albert 1991",
    .traits = ADIT_TAKES_ANY | ADIT_NOMINAL_CLASS,
    .options = (const AditOption[]){ADIT_ROW_ORDER_OPTIONS("1"), ADIT_DISTANCE_OPTIONS, {0}},
    .memory = adit_lazy_model_memory,
    .fit = fit,
    .restore = restore,
};
