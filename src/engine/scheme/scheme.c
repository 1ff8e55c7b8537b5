#include "engine/scheme/scheme.h"

#include "engine/table/builder.h"

#include <math.h>

enum {
    GLANCE = 1000,
};

const char *adit_kind_id(AditKind kind)
{
    static const char *const ids[] = {"filter", "classify", "associate", "cluster"};
    return ids[kind];
}

AditObstacle *adit_obstacle_new(char *reason, char *remedy_title, char *remedy_filter)
{
    AditObstacle *obstacle = g_new(AditObstacle, 1);
    *obstacle = (AditObstacle){reason, remedy_title, remedy_filter};
    return obstacle;
}

void adit_obstacle_free(AditObstacle *obstacle)
{
    g_free(obstacle->reason);
    g_free(obstacle->remedy_title);
    g_free(obstacle->remedy_filter);
    g_free(obstacle->remedy_scheme);
    g_free(obstacle);
}

static AditObstacle *numeric_class_obstacle(const char *title, const AditAttribute *class_attribute)
{
    g_autoptr(GString) list = g_string_new(NULL);
    adit_list_append(list, class_attribute->name);
    g_autofree char *quoted = g_shell_quote(list->str);
    return adit_obstacle_new(
        g_strdup_printf(_("%s needs a nominal class, and “%s” is numeric"), title,
                        class_attribute->name),
        g_strdup(_("Discretize the class")),
        g_strdup_printf("discretize method=equal-frequency bins=3 attributes=%s", quoted));
}

static AditObstacle *class_obstacle(const AditScheme *scheme, const AditTable *table)
{
    const AditAttribute *class_attribute = adit_table_class(table);
    const char *title = _(scheme->title);
    char *reason = NULL;
    if (!(scheme->traits & (ADIT_NOMINAL_CLASS | ADIT_NUMERIC_CLASS)))
        return NULL;
    if (!class_attribute)
        reason = g_strdup_printf(_("%s needs a class attribute"), title);
    else if (class_attribute->type == ADIT_STRING)
        reason = g_strdup_printf(_("The class “%s” is free text"), class_attribute->name);
    else if (class_attribute->type != ADIT_NOMINAL && !(scheme->traits & ADIT_NUMERIC_CLASS))
        return numeric_class_obstacle(title, class_attribute);
    else if (class_attribute->type == ADIT_NOMINAL && !(scheme->traits & ADIT_NOMINAL_CLASS))
        reason = g_strdup_printf(_("%s needs a numeric class, and “%s” is nominal"), title,
                                 class_attribute->name);
    return reason ? adit_obstacle_new(reason, NULL, NULL) : NULL;
}

static AditObstacle *no_inputs_obstacle(const AditScheme *scheme, const AditTable *table)
{
    for (guint column = 0; column < table->columns; column++)
        if (table->attributes[column]->type == ADIT_STRING &&
            table->attributes[column]->role != ADIT_ROLE_IGNORED)
            return adit_obstacle_new(
                g_strdup_printf(_("%s cannot learn from raw text"), _(scheme->title)),
                g_strdup(_("Turn the text into word vectors")), g_strdup("word-vectors"));
    return adit_obstacle_new(
        g_strdup_printf(_("%s needs at least one input attribute"), _(scheme->title)), NULL, NULL);
}

/* Baskets often come as columns of 0 and 1. A glance suffices here; fitting checks the rest. */
static gboolean looks_like_an_item(const AditColumn *column)
{
    for (gsize i = 0; i < MIN(column->stored, GLANCE); i++)
        if (column->values[i] != 0 && column->values[i] != 1 && !isnan(column->values[i]))
            return FALSE;
    return TRUE;
}

/* Weka's baskets have one label for an item that was bought, and a gap for one that was not. With
 * the gaps filled or passed over, every row is the same. */
static gboolean differs_only_in_gaps(const AditTable *table)
{
    gboolean has_gaps = FALSE;
    gboolean has_labels = FALSE;
    for (guint i = 0; i < table->input_count; i++) {
        const AditAttribute *attribute = table->attributes[table->inputs[i]];
        if (attribute->type != ADIT_NOMINAL || adit_labels_count(attribute->labels) > 1)
            return FALSE;
        has_labels |= adit_labels_count(attribute->labels) == 1;
        has_gaps |= adit_table_stored_column(table, table->inputs[i])->has_missing;
    }
    return has_gaps && has_labels;
}

static AditObstacle *input_obstacle(const AditScheme *scheme, const AditTable *table)
{
    if (scheme->kind == ADIT_FILTER || scheme->traits & ADIT_IGNORES_INPUTS)
        return NULL;
    if (table->input_count == 0)
        return no_inputs_obstacle(scheme, table);
    if (scheme->kind == ADIT_CLUSTER && differs_only_in_gaps(table))
        return adit_obstacle_new(g_strdup(_("The rows differ only in which values are missing")),
                                 g_strdup(_("Treat missing as absent")), g_strdup("label-missing"));
    guint numeric = 0;
    for (guint i = 0; i < table->input_count; i++)
        numeric += adit_attribute_is_numeric(table->attributes[table->inputs[i]]) &&
                   !(scheme->kind == ADIT_ASSOCIATE &&
                     looks_like_an_item(adit_table_stored_column(table, table->inputs[i])));
    const guint nominal = table->input_count - numeric;
    if (numeric > 0 && !(scheme->traits & ADIT_TAKES_NUMERIC))
        return adit_obstacle_new(
            g_strdup_printf(_("%s needs nominal attributes"), _(scheme->title)),
            g_strdup_printf(
                adit_plural("Discretize %u attribute", "Discretize %u attributes", numeric),
                numeric),
            g_strdup(scheme->kind == ADIT_CLASSIFY ? "discretize method=mdl"
                                                   : "discretize method=equal-frequency bins=3"));
    if (nominal > 0 && !(scheme->traits & ADIT_TAKES_NOMINAL))
        return adit_obstacle_new(
            g_strdup_printf(_("%s needs numeric attributes"), _(scheme->title)),
            g_strdup_printf(adit_plural("Turn %u attribute into indicators",
                                        "Turn %u attributes into indicators", nominal),
                            nominal),
            g_strdup("indicators"));
    return NULL;
}

AditObstacle *adit_find_obstacle(const AditSettings *settings, const AditTable *table)
{
    const AditScheme *scheme = settings->scheme;
    if (table->rows == 0 && scheme->kind != ADIT_FILTER)
        return adit_obstacle_new(g_strdup(_("The data has no rows")), NULL, NULL);
    AditObstacle *obstacle = class_obstacle(scheme, table);
    if (!obstacle && scheme->obstacle)
        obstacle = scheme->obstacle(settings, table);
    return obstacle ? obstacle : input_obstacle(scheme, table);
}

double adit_estimate_memory(const AditSettings *settings, const AditTable *table)
{
    return settings->scheme->memory ? settings->scheme->memory(settings, table) : 0;
}

static gboolean check_suits(const AditSettings *settings, const AditTable *table, GError **error)
{
    g_autoptr(AditObstacle) obstacle = adit_find_obstacle(settings, table);
    if (obstacle && obstacle->remedy_filter && obstacle->remedy_scheme)
        return adit_fail(error, ADIT_ERROR_LIMIT, _("%s; use the filter “%s”, or the scheme “%s”"),
                         obstacle->reason, obstacle->remedy_filter, obstacle->remedy_scheme);
    if (obstacle && obstacle->remedy_filter)
        return adit_fail(error, ADIT_ERROR_DATA, _("%s; the filter “%s” would help"),
                         obstacle->reason, obstacle->remedy_filter);
    return !obstacle || adit_fail(error, ADIT_ERROR_DATA, "%s", obstacle->reason);
}

static AditTable *training_rows(const AditScheme *scheme, const AditTable *table,
                                const AditJob *job, GError **error)
{
    g_autoptr(AditTable) usable = adit_scheme_input(scheme, table, job, error);
    if (!usable || scheme->kind != ADIT_CLASSIFY)
        return g_steal_pointer(&usable);
    g_autoptr(AditTable) labelled = adit_table_known_rows(usable, usable->class_column, error);
    if (labelled && labelled->rows == 0)
        return adit_fail_null(error, ADIT_ERROR_DATA, _("No row has a value for the class “%s”"),
                              adit_table_class(table)->name);
    return g_steal_pointer(&labelled);
}

AditTable *adit_scheme_input(const AditScheme *scheme, const AditTable *table, const AditJob *job,
                             GError **error)
{
    if (scheme->kind == ADIT_FILTER && !(scheme->traits & ADIT_LEARNS))
        return adit_table_ref(table);
    return adit_table_finite(table, job, error);
}

AditModel *adit_fit(const AditSettings *settings, const AditTable *table, const AditJob *job,
                    GError **error)
{
    const AditScheme *scheme = settings->scheme;
    if (!adit_job_check(job, error) || !check_suits(settings, table, error) ||
        !adit_job_afford(job, adit_estimate_memory(settings, table), error))
        return NULL;
    g_autoptr(AditTable) training = training_rows(scheme, table, job, error);
    if (!training)
        return NULL;
    if (training->weights && scheme->traits & ADIT_USES_WEIGHTS && scheme->kind != ADIT_FILTER &&
        !(adit_table_total_weight(training) > 0))
        return adit_fail_null(error, ADIT_ERROR_DATA, _("Every row has a weight of 0"));
    if (training->weights && !(scheme->traits & ADIT_USES_WEIGHTS) && scheme->kind != ADIT_FILTER)
        adit_job_warn(job, _("%s does not use the rows’ weights"), _(scheme->title));
    return scheme->fit(settings, training, job, error);
}

AditState *adit_store(const AditModel *model, GError **error)
{
    g_autoptr(AditReport) state = adit_report_new();
    if (!model->settings->scheme->restore)
        return g_steal_pointer(&state);
    if (!model->class->store(model, state, error) ||
        (model->clusters && !adit_state_put_indices(state, "training clusters", model->clusters,
                                                    model->training->rows, error)))
        return NULL;
    return g_steal_pointer(&state);
}

gboolean adit_restore_clusters(const AditState *state, AditModel *model, GError **error)
{
    model->clusters = adit_state_get_indices(state, "training clusters", model->training->rows,
                                             ADIT_NOISE, model->outputs, error);
    return model->clusters != NULL;
}

AditModel *adit_restore(const AditSettings *settings, const AditTable *table,
                        const AditState *state, const AditJob *job, GError **error)
{
    const AditScheme *scheme = settings->scheme;
    if (!scheme->restore || state->sections->len == 0)
        return adit_fit(settings, table, job, error);
    g_autoptr(AditTable) training =
        check_suits(settings, table, error) ? training_rows(scheme, table, job, error) : NULL;
    g_autoptr(AditModel) model =
        training ? scheme->restore(settings, training, state, job, error) : NULL;
    if (model && scheme->kind == ADIT_CLUSTER && !model->clusters &&
        adit_report_find(state, "training clusters") && !adit_restore_clusters(state, model, error))
        return NULL;
    return g_steal_pointer(&model);
}
