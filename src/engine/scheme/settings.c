#include "engine/scheme/settings.h"

#include "engine/base/number.h"
#include "engine/scheme/scheme.h"

#include <string.h>

static char *initial_value(const AditOption *option)
{
    char *value = adit_option_normalise(option, option->initial ? option->initial : "", NULL);
    g_assert(value);
    return value;
}

AditSettings *adit_settings_new_for(const char *id, const AditOption *options)
{
    AditSettings *settings = g_atomic_rc_box_new0(AditSettings);
    settings->id = id;
    settings->options = options;
    while (options && options[settings->count].id)
        settings->count++;
    settings->values = g_new0(char *, settings->count + 1);
    for (guint i = 0; options && i < settings->count; i++)
        settings->values[i] = initial_value(&options[i]);
    return settings;
}

AditSettings *adit_settings_new(const AditScheme *scheme)
{
    AditSettings *settings = adit_settings_new_for(scheme->id, scheme->options);
    settings->scheme = scheme;
    return settings;
}

AditSettings *adit_settings_copy(const AditSettings *settings)
{
    AditSettings *copy = g_atomic_rc_box_new(AditSettings);
    *copy = *settings;
    copy->values = g_strdupv(settings->values);
    return copy;
}

AditSettings *adit_settings_ref(const AditSettings *settings)
{
    return g_atomic_rc_box_acquire((AditSettings *)settings);
}

static void clear_settings(AditSettings *settings)
{
    g_strfreev(settings->values);
}

void adit_settings_unref(AditSettings *settings)
{
    g_atomic_rc_box_release_full(settings, (GDestroyNotify)clear_settings);
}

const AditOption *adit_settings_option(const AditSettings *settings, const char *id)
{
    for (guint i = 0; i < settings->count; i++)
        if (g_str_equal(settings->options[i].id, id))
            return &settings->options[i];
    return NULL;
}

static gboolean fail_unknown_option(const AditSettings *settings, const char *id, GError **error)
{
    g_autoptr(GString) ids = g_string_new(NULL);
    for (guint i = 0; i < settings->count; i++)
        g_string_append_printf(ids, "%s%s", i ? ", " : "", settings->options[i].id);
    if (settings->count == 0)
        return adit_fail(error, ADIT_ERROR_USAGE, _("%s has no option “%s”, nor any other"),
                         settings->id, id);
    return adit_fail(error, ADIT_ERROR_USAGE, _("%s has no option “%s”; its options are %s"),
                     settings->id, id, ids->str);
}

gboolean adit_settings_set(AditSettings *settings, const char *id, const char *text, GError **error)
{
    const AditOption *option = adit_settings_option(settings, id);
    if (!option)
        return fail_unknown_option(settings, id, error);
    char *value = adit_option_normalise(option, text, error);
    if (!value)
        return FALSE;
    g_free(settings->values[option - settings->options]);
    settings->values[option - settings->options] = value;
    return TRUE;
}

gboolean adit_settings_set_number(AditSettings *settings, const char *id, double value,
                                  GError **error)
{
    return adit_settings_set(settings, id, adit_number_exact(value).text, error);
}

gboolean adit_settings_apply(AditSettings *settings, const char *text, GError **error)
{
    g_auto(GStrv) words = adit_split_words(text, error);
    for (char **word = words; words && *word; word++) {
        char *equals = strchr(*word, '=');
        if (!equals)
            return adit_fail(error, ADIT_ERROR_USAGE,
                             _("“%s” has no value; an option is written as name=value"), *word);
        *equals = '\0';
        if (!adit_settings_set(settings, *word, equals + 1, error))
            return FALSE;
    }
    return words != NULL;
}

static gboolean is_changed(const AditSettings *settings, guint index)
{
    g_autofree char *initial = initial_value(&settings->options[index]);
    return !g_str_equal(initial, settings->values[index]);
}

char *adit_settings_to_text(const AditSettings *settings)
{
    GString *text = g_string_new(settings->id);
    for (guint i = 0; i < settings->count; i++) {
        if (!is_changed(settings, i))
            continue;
        const char *value = settings->values[i];
        g_autofree char *quoted = strpbrk(value, " \t\r\n'\"\\#") ? g_shell_quote(value) : NULL;
        g_string_append_printf(text, " %s=%s", settings->options[i].id, quoted ? quoted : value);
    }
    return g_string_free(text, FALSE);
}

static void append_summary(GString *text, const AditSettings *settings, const AditOption *option)
{
    const char *value = adit_settings_text(settings, option->id);
    if (option->type == ADIT_OPTION_CHOICE) {
        g_string_append(text, _(option->choices[adit_settings_choice(settings, option->id)].title));
        return;
    }
    g_string_append_printf(text, "%s: ", _(option->title));
    if (option->type == ADIT_OPTION_BOOLEAN)
        g_string_append(text, adit_settings_boolean(settings, option->id) ? _("on") : _("off"));
    else if (adit_settings_is_auto(settings, option->id))
        g_string_append(text, _(option->automatic));
    else if (option->type == ADIT_OPTION_REAL)
        g_string_append(text, adit_number_shown(adit_settings_real(settings, option->id), 6).text);
    else
        g_string_append(text, value);
}

char *adit_settings_summary_beside(const AditSettings *settings, const AditSettings *other)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < settings->count; i++) {
        const AditOption *option = &settings->options[i];
        const gboolean telling =
            is_changed(settings, i) || !g_str_equal(settings->values[i], other->values[i]);
        if (option->hidden || !telling || !adit_settings_applies(settings, option))
            continue;
        if (text->len > 0)
            g_string_append(text, " · ");
        append_summary(text, settings, option);
    }
    return g_string_free(text, FALSE);
}

char *adit_settings_summary(const AditSettings *settings)
{
    return adit_settings_summary_beside(settings, settings);
}

gboolean adit_settings_equal(const AditSettings *a, const AditSettings *b)
{
    return g_str_equal(a->id, b->id) &&
           g_strv_equal((const char *const *)a->values, (const char *const *)b->values);
}

gboolean adit_settings_applies(const AditSettings *settings, const AditOption *option)
{
    if (!option->only_when)
        return TRUE;
    g_auto(GStrv) words = g_strsplit_set(option->only_when, "=|", -1);
    return g_strv_contains((const char *const *)words + 1, adit_settings_text(settings, words[0]));
}

static const AditOption *known_option(const AditSettings *settings, const char *id)
{
    const AditOption *option = adit_settings_option(settings, id);
    if (!option)
        g_error("%s has no option %s", settings->id, id);
    return option;
}

const char *adit_settings_text(const AditSettings *settings, const char *id)
{
    return settings->values[known_option(settings, id) - settings->options];
}

gboolean adit_settings_is(const AditSettings *settings, const char *id, const char *value)
{
    return g_str_equal(adit_settings_text(settings, id), value);
}

gboolean adit_settings_is_auto(const AditSettings *settings, const char *id)
{
    const AditOption *option = known_option(settings, id);
    const gboolean number = option->type == ADIT_OPTION_INTEGER || option->type == ADIT_OPTION_REAL;
    return option->automatic && adit_settings_is(settings, id, number ? "auto" : "");
}

gboolean adit_settings_boolean(const AditSettings *settings, const char *id)
{
    return adit_settings_is(settings, id, "true");
}

double adit_settings_real(const AditSettings *settings, const char *id)
{
    return g_ascii_strtod(adit_settings_text(settings, id), NULL);
}

gint64 adit_settings_integer(const AditSettings *settings, const char *id)
{
    const double value = adit_settings_real(settings, id);
    return (gint64)value;
}

guint adit_settings_choice(const AditSettings *settings, const char *id)
{
    const AditChoice *choices = known_option(settings, id)->choices;
    guint position = 0;
    while (!adit_settings_is(settings, id, choices[position].id))
        position++;
    return position;
}

gint64 adit_settings_seed(const AditSettings *settings, const AditJob *job)
{
    return adit_settings_is_auto(settings, "seed") ? job->seed
                                                   : adit_settings_integer(settings, "seed");
}

static gboolean check_type(const AditOption *option, const AditAttribute *attribute, GError **error)
{
    return adit_option_suits(option, attribute) ||
           adit_fail(error, ADIT_ERROR_USAGE, _("“%s” is of type %s, which does not suit “%s”"),
                     attribute->name, adit_type_title(attribute->type), _(option->title));
}

GArray *adit_settings_columns(const AditSettings *settings, const char *id, const AditTable *table,
                              GError **error)
{
    const AditOption *option = known_option(settings, id);
    g_autoptr(GArray) columns =
        adit_option_columns(option, adit_settings_text(settings, id), table, error);
    if (!columns)
        return NULL;
    for (guint i = 0; i < columns->len; i++)
        if (!check_type(option, table->attributes[g_array_index(columns, guint, i)], error))
            return NULL;
    if (adit_settings_is(settings, id, ""))
        for (guint i = 0; i < table->input_count; i++)
            if (adit_option_suits(option, table->attributes[table->inputs[i]]))
                g_array_append_val(columns, table->inputs[i]);
    return g_steal_pointer(&columns);
}

gint adit_settings_column(const AditSettings *settings, const char *id, const AditTable *table,
                          gint fallback, GError **error)
{
    const AditOption *option = known_option(settings, id);
    const char *name = adit_settings_text(settings, id);
    if (!*name) {
        if (fallback < 0)
            adit_set_error(error, ADIT_ERROR_USAGE, _("Choose an attribute for “%s”"),
                           _(option->title));
        return fallback;
    }
    guint64 position = adit_table_find(table, name) + 1;
    const gboolean by_position =
        position == 0 && table->columns > 0 &&
        g_ascii_string_to_unsigned(name, 10, 1, table->columns, &position, NULL);
    const gint column = by_position ? (gint)position - 1 : adit_table_require(table, name, error);
    return column >= 0 && check_type(option, table->attributes[column], error) ? column : -1;
}
