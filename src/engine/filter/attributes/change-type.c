#include "engine/base/memory.h"
#include "engine/filter/attributes/label-values.h"
#include "engine/filter/values/cell-text.h"

#include <math.h>

static gboolean learn_numbers(const AditAttribute *source, AditType type, AditColumnRule *rule,
                              const AditJob *job, GError **error)
{
    adit_rule_set_type(rule, source, type, NULL);
    if (!source->labels)
        return TRUE;
    rule->map = adit_rule_look_up;
    rule->count = adit_labels_count(source->labels);
    if (!(rule->numbers = adit_new(double, rule->count, error)))
        return FALSE;
    g_autoptr(GError) first_failure = NULL;
    gsize failures = 0;
    for (gsize label = 0; label < rule->count; label++) {
        if (!adit_cell_parse(rule->attribute, adit_labels_get(source->labels, label),
                             &rule->numbers[label], &first_failure)) {
            rule->numbers[label] = NAN;
            failures++;
        }
    }
    if (failures > 0 && failures == rule->count && !job->silent)
        return adit_fail(error, ADIT_ERROR_USAGE, _("No value of “%s” can be converted: %s"),
                         source->name, first_failure->message);
    if (failures > 0)
        adit_job_warn(job,
                      adit_plural("%zu value of “%s” becomes missing: %s",
                                  "%zu different values of “%s” become missing: %s", failures),
                      failures, source->name, first_failure->message);
    return TRUE;
}

static gboolean learn(const AditModel *model, gconstpointer totals, AditColumnRule *rule,
                      const AditJob *job, GError **error)
{
    const AditAttribute *source = model->training->attributes[rule->source];
    const AditType type = adit_settings_choice(model->settings, "to");
    if (type == source->type)
        return TRUE;
    if (!(type == ADIT_NOMINAL || type == ADIT_STRING
              ? adit_rule_label_values(totals, type, rule, error)
              : learn_numbers(source, type, rule, job, error)))
        return FALSE;
    if (type == ADIT_STRING && source->role != ADIT_ROLE_IGNORED)
        rule->attribute->role = ADIT_ROLE_LABEL;
    else if (source->type == ADIT_STRING && source->role == ADIT_ROLE_LABEL)
        rule->attribute->role = ADIT_ROLE_INPUT;
    return TRUE;
}

static AditModel *learn_all(const AditSettings *settings, const AditTable *table,
                            const AditJob *job, GError **error)
{
    g_autoptr(AditClassTotals) totals = adit_count_every_row(table, error);
    return totals ? adit_column_filter_fit(settings, table, learn, totals, job, error) : NULL;
}

/* Only a nominal attribute is bound to the values of the training rows. */
static AditTable *apply(const AditModel *model, const AditTable *table, const AditJob *job,
                        GError **error)
{
    if (table == model->training || adit_settings_choice(model->settings, "to") == ADIT_NOMINAL)
        return adit_column_filter_apply(model, table, job, error);
    AditJob quiet = adit_job_aside(job);
    quiet.silent = TRUE;
    g_autoptr(AditModel) own = learn_all(model->settings, table, &quiet, error);
    return own ? adit_column_filter_apply(own, table, job, error) : NULL;
}

static AditModel *fit(const AditSettings *settings, const AditTable *table, const AditJob *job,
                      GError **error)
{
    static const AditModelClass class = {sizeof(AditColumnFilter), adit_column_filter_clear,
                                         .apply = apply};
    AditModel *model = learn_all(settings, table, job, error);
    if (model)
        model->class = &class;
    return model;
}

/* In the order of AditType. */
static const AditChoice types[] = {
    {"numeric", N_("Numeric")},
    {"nominal", N_("Nominal")},
    {"string", N_("Text")},
    {"date", N_("Date")},
    {0},
};

static const AditOption options[] = {
    ADIT_ATTRIBUTES_OPTION(NULL, 0),
    {"to", N_("New type"), N_("As a number, a date is milliseconds since 1970"), ADIT_OPTION_CHOICE,
     "nominal", .choices = types},
    {0},
};

const AditScheme adit_change_type_scheme = {
    .id = "change-type",
    .kind = ADIT_FILTER,
    .title = N_("Change type"),
    .family = ADIT_ATTRIBUTES_FAMILY,
    .help = N_("Reads the same values as numbers, labels, text or dates."),
    .options = options,
    .example = "attributes=x0",
    .fit = fit,
};
