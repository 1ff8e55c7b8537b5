#include "engine/filter/attributes/suggest.h"

static void suggest_many(AditSettings *settings, const AditOption *option,
                         const AditFilterContext *context)
{
    if (option->automatic && context->selected->len < 2)
        return;
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = 0; i < context->selected->len; i++) {
        const AditAttribute *attribute =
            context->table->attributes[g_array_index(context->selected, guint, i)];
        if (adit_option_suits(option, attribute))
            adit_list_append(names, attribute->name);
    }
    adit_settings_set(settings, option->id, names->str, NULL);
}

/* The first that suits of the selected attributes, or else of all from the current one on. */
static gint suggest_one(const AditOption *option, const AditFilterContext *context, gint taken)
{
    const AditTable *table = context->table;
    const guint selected = context->selected->len;
    for (gsize i = 0; i < (gsize)selected + table->columns; i++) {
        const gint column =
            i < selected ? g_array_index(context->selected, gint, i)
                         : (gint)((i - selected + MAX(context->current, 0)) % table->columns);
        if (column != taken && adit_option_suits(option, table->attributes[column]))
            return column;
    }
    return -1;
}

static void suggest_text(AditSettings *settings, const AditOption *option,
                         const AditFilterContext *context, const AditAttribute *attribute)
{
    const gboolean has_labels = attribute && adit_labels_count(attribute->labels) > 0;
    g_autofree char *text = NULL;
    if (g_str_equal(option->id, "rows") && context->rows)
        text = adit_selection_to_text(context->rows);
    else if (has_labels && (g_str_equal(option->id, "labels") || g_str_equal(option->id, "value")))
        text = g_strdup(adit_labels_get(attribute->labels, 0));
    else if (attribute && g_str_equal(settings->id, "rename"))
        text = g_strdup(attribute->name);
    if (text)
        adit_settings_set(settings, option->id, text, NULL);
}

AditSettings *adit_suggest_settings(const AditScheme *scheme, const AditFilterContext *context)
{
    AditSettings *settings = adit_settings_new(scheme);
    gint column = -1;
    for (const AditOption *option = scheme->options; option && option->id; option++) {
        if (option->type == ADIT_OPTION_ATTRIBUTES)
            suggest_many(settings, option, context);
        else if (option->type == ADIT_OPTION_TEXT)
            suggest_text(settings, option, context,
                         column < 0 ? NULL : context->table->attributes[column]);
        else if (option->type == ADIT_OPTION_ATTRIBUTE && !option->automatic &&
                 (column = suggest_one(option, context, column)) >= 0)
            adit_settings_set(settings, option->id, context->table->attributes[column]->name, NULL);
    }
    return settings;
}
