#include "engine/base/memory.h"
#include "engine/classify/instance/voting.h"
#include "engine/classify/instance/weka-search.h"

static AditTable *newest_rows(const AditTable *table, gsize count, GError **error)
{
    if (count == 0 || count >= table->rows)
        return adit_table_ref(table);
    g_autofree guint32 *rows = adit_new(guint32, count, error);
    for (gsize i = 0; rows && i < count; i++)
        rows[i] = table->rows - count + i;
    return rows ? adit_table_view(table, rows, count, error) : NULL;
}

static AditVotingModel *new_model(const AditSettings *settings, const AditTable *table,
                                  const AditJob *job, GError **error)
{
    g_autoptr(AditTable) rows =
        newest_rows(table, adit_settings_integer(settings, "window"), error);
    AditVotingModel *self = rows ? adit_voting_model_new(settings, table, rows, job, error) : NULL;
    if (self) {
        self->k = MIN((gsize)adit_settings_integer(settings, "k"), rows->rows);
        self->weighting = adit_settings_choice(settings, "weighting");
    }
    return self;
}

static AditModel *fit(const AditSettings *settings, const AditTable *table, const AditJob *job,
                      GError **error)
{
    AditVotingModel *self = new_model(settings, table, job, error);
    g_autoptr(AditModel) model = (AditModel *)self;
    if (self && adit_settings_boolean(settings, "choose-k") &&
        !adit_voting_model_choose_k(self, adit_settings_boolean(settings, "squared-error"), job,
                                    error))
        return NULL;
    return g_steal_pointer(&model);
}

static AditModel *restore(const AditSettings *settings, const AditTable *table,
                          const AditState *state, const AditJob *job, GError **error)
{
    AditVotingModel *self = new_model(settings, table, job, error);
    g_autoptr(AditModel) model = (AditModel *)self;
    return self && adit_voting_model_read_errors(self, state, error) ? g_steal_pointer(&model)
                                                                     : NULL;
}

static const AditChoice weightings[] = {
    {"equal", N_("Equal")},
    {"inverse", N_("1 / distance")},
    {"similarity", N_("1 − distance")},
    {0},
};

static const AditOption options[] = {
    {"k", N_("Neighbours"), N_("Rows tied with the last one vote too"), ADIT_OPTION_INTEGER, "1", 1,
     1e6},
    {"weighting", N_("Votes"), N_("Whether nearer rows count for more"), ADIT_OPTION_CHOICE,
     "equal", .choices = weightings},
    {"choose-k", N_("Choose the best k"), N_("Up to that many, by leave-one-out"),
     ADIT_OPTION_BOOLEAN, "false"},
    {"squared-error", N_("By squared error"), N_("For a numeric class; otherwise absolute error"),
     ADIT_OPTION_BOOLEAN, "false", .only_when = "choose-k=true", .advanced = TRUE},
    ADIT_DISTANCE_OPTIONS,
    {"window", N_("Newest rows only"), N_("Keeps this many of the last rows; 0 keeps all"),
     ADIT_OPTION_INTEGER, "0", 0, 2e9, .advanced = TRUE},
    {0},
};

static const AditWekaFlag weka_flags[] = {
    {"-K", "k="},
    {"-I", "weighting=inverse"},
    {"-F", "weighting=similarity"},
    {"-X", "choose-k=true"},
    {"-E", "squared-error=true"},
    {"-W", "window="},
    {0},
};

const AditScheme adit_ibk_scheme = {
    .id = "ibk",
    .kind = ADIT_CLASSIFY,
    .title = N_("k nearest (IBk)"),
    .family = ADIT_INSTANCE_FAMILY,
    .help = N_("Lets a row’s k nearest neighbours vote on its class."),
    .citation = "Cover and Hart 1967; Aha, Kibler and Albert 1991",
    .traits = ADIT_TAKES_ANY | ADIT_NOMINAL_CLASS | ADIT_NUMERIC_CLASS | ADIT_USES_WEIGHTS |
              ADIT_COUNTS_ROWS,
    .options = options,
    .weka = (const AditWekaClass[]){{"weka.classifiers.lazy.IBk", .flags = weka_flags,
                                     .translate = adit_weka_translate_search},
                                    {0}},
    .memory = adit_lazy_model_memory,
    .fit = fit,
    .restore = restore,
};
