#include "engine/base/memory.h"
#include "engine/filter/rows/row-filter.h"
#include "engine/filter/values/cell-text.h"

#include <math.h>
#include <string.h>

typedef enum {
    EQUAL,
    UNEQUAL,
    BELOW,
    AT_MOST,
    ABOVE,
    AT_LEAST,
    CONTAINING,
    MISSING,
    KNOWN,
} Relation;

typedef struct {
    Relation relation;
    double bound;
    guint8 *labels; /* whether each label is one of those asked for */
} Condition;

static gboolean holds(const Condition *condition, double value)
{
    if (isnan(value))
        return condition->relation == MISSING;
    if (condition->labels)
        return condition->labels[(gsize)value] != (condition->relation == UNEQUAL);
    const double bound = condition->bound;
    const gboolean outcomes[KNOWN + 1] = {
        [EQUAL] = value == bound,
        [UNEQUAL] = value != bound,
        [BELOW] = value<bound, [AT_MOST] = value <= bound, [ABOVE] = value> bound,
        [AT_LEAST] = value >= bound,
        [KNOWN] = TRUE};
    return outcomes[condition->relation];
}

static guint8 *labels_containing(const AditLabels *labels, const char *part, const AditJob *job,
                                 GError **error)
{
    g_autofree guint8 *found = adit_new(guint8, adit_labels_count(labels), error);
    g_autofree char *folded_part = g_utf8_casefold(part, -1);
    for (guint label = 0; found && label < adit_labels_count(labels); label++) {
        if (!adit_job_check(job, error))
            return NULL;
        g_autofree char *folded = g_utf8_casefold(adit_labels_get(labels, label), -1);
        found[label] = strstr(folded, folded_part) != NULL;
    }
    return g_steal_pointer(&found);
}

static gboolean read_condition(const AditRowPick *pick, const AditAttribute *attribute,
                               Condition *condition, GError **error)
{
    const char *text = adit_settings_text(pick->settings, "value");
    const Relation relation = condition->relation = adit_settings_choice(pick->settings, "is");
    if (relation == MISSING || relation == KNOWN)
        return TRUE;
    if (attribute->labels ? relation >= BELOW && relation <= AT_LEAST : relation == CONTAINING)
        return adit_fail(error, ADIT_ERROR_USAGE,
                         _("“%s” is of type %s, which cannot be compared in that way"),
                         attribute->name, adit_type_title(attribute->type));
    if (attribute->labels) {
        condition->labels = relation == CONTAINING
                                ? labels_containing(attribute->labels, text, pick->job, error)
                                : adit_listed_labels(attribute, text, error);
        return condition->labels != NULL;
    }
    return adit_cell_parse(attribute, text, &condition->bound, error) &&
           (!isnan(condition->bound) ||
            adit_fail(error, ADIT_ERROR_USAGE, _("Type a value to compare with")));
}

static gboolean pick_rows(AditRowPick *pick, GError **error)
{
    const gint column = adit_settings_column(pick->settings, "attribute", pick->table, -1, error);
    Condition condition = {0};
    if (column < 0 || !read_condition(pick, pick->table->attributes[column], &condition, error))
        return FALSE;
    g_autoptr(AditColumn) values = adit_table_dense_column(pick->table, column, error);
    const gboolean invert = adit_settings_boolean(pick->settings, "invert");
    for (gsize row = 0; values && row < values->length; row++)
        if (holds(&condition, values->values[row]) != invert)
            pick->rows[pick->count++] = row;
    g_free(condition.labels);
    return values != NULL;
}

static AditModel *fit(const AditSettings *settings, const AditTable *table, const AditJob *job,
                      GError **error)
{
    return adit_row_filter_new(settings, table, pick_rows, job);
}

static const AditChoice relations[] = {
    {"equal", N_("Equal to")},        {"unequal", N_("Not equal to")},
    {"below", N_("Below")},           {"at-most", N_("At most")},
    {"above", N_("Above")},           {"at-least", N_("At least")},
    {"containing", N_("Containing")}, {"missing", N_("Missing")},
    {"known", N_("Not missing")},     {0},
};

static const AditOption options[] = {
    {"attribute", N_("Attribute"), N_("Whose value decides"), ADIT_OPTION_ATTRIBUTE},
    {"is", N_("Condition"), N_("A missing value meets no comparison"), ADIT_OPTION_CHOICE, "equal",
     .choices = relations},
    {"value", N_("Value"), N_("A number, a date, or labels parted by commas"), ADIT_OPTION_TEXT,
     .only_when = "is=equal|unequal|below|at-most|above|at-least|containing"},
    ADIT_INVERT_ROWS_OPTION,
    {0},
};

const AditScheme adit_keep_where_scheme = {
    .id = "keep-where",
    .kind = ADIT_FILTER,
    .title = N_("Keep rows by condition"),
    .family = ADIT_ROWS_FAMILY,
    .help = N_("Keeps the rows in which an attribute meets a condition, or removes them."),
    .traits = ADIT_PICKS_ROWS,
    .options = options,
    .example = "attribute=x0 is=above value=2",
    .fit = fit,
};
