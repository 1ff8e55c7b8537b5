#include "engine/filter/attributes/column-filter.h"
#include "engine/table/roles.h"

typedef struct {
    AditModel model;
    GArray *columns;
} SetRole;

static void clear(AditModel *model)
{
    g_array_unref(((SetRole *)model)->columns);
}

static AditTable *apply(const AditModel *model, const AditTable *table, const AditJob *job,
                        GError **error)
{
    const GArray *columns = ((const SetRole *)model)->columns;
    return adit_table_with_role(table, (const guint *)columns->data, columns->len,
                                adit_settings_choice(model->settings, "role"));
}

static AditModel *fit(const AditSettings *settings, const AditTable *table, const AditJob *job,
                      GError **error)
{
    static const AditModelClass class = {sizeof(SetRole), clear, .apply = apply};
    g_autoptr(GArray) columns = adit_filter_columns(settings, table, job, error);
    if (!columns)
        return NULL;
    if (adit_settings_choice(settings, "role") == ADIT_ROLE_CLASS && columns->len != 1)
        return adit_fail_null(error, ADIT_ERROR_USAGE, _("Only one attribute can be the class"));
    SetRole *self = (SetRole *)adit_model_new(&class, settings, table);
    self->columns = g_steal_pointer(&columns);
    return &self->model;
}

/* In the order of AditRole. */
static const AditChoice roles[] = {
    {"input", N_("Input")},
    {"class", N_("Class")},
    {"label", N_("Label")},
    {"ignored", N_("Ignored")},
    {0},
};

static const AditOption options[] = {
    ADIT_ATTRIBUTES_OPTION(NULL, 0),
    {"role", N_("Role"), N_("Schemes learn from inputs; a label names the rows"),
     ADIT_OPTION_CHOICE, "ignored", .choices = roles},
    {0},
};

const AditScheme adit_set_role_scheme = {
    .id = "set-role",
    .kind = ADIT_FILTER,
    .title = N_("Set role"),
    .family = ADIT_ATTRIBUTES_FAMILY,
    .help = N_("Makes attributes inputs, the class or labels, or has them ignored."),
    .options = options,
    .example = "attributes=x0",
    .fit = fit,
};
