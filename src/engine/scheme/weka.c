#include "engine/scheme/weka.h"

#include <string.h>

static gboolean pass_to_nested(const AditWekaClass *weka, char **words, AditSettings *settings,
                               GError **error)
{
    for (guint i = 0; i < settings->count; i++) {
        if (settings->options[i].type != ADIT_OPTION_SCHEME)
            continue;
        g_autoptr(GString) text = g_string_new(settings->values[i]);
        for (; *words; words++) {
            g_autofree char *quoted = strchr(*words, ' ') ? g_shell_quote(*words) : NULL;
            g_string_append_printf(text, " %s", quoted ? quoted : *words);
        }
        return adit_settings_set(settings, settings->options[i].id, text->str, error);
    }
    return !*words ||
           adit_fail(error, ADIT_ERROR_USAGE, _("%s takes no flags after “--”"), weka->name);
}

static gboolean apply_argument(const AditWekaFlag *flag, const char *argument,
                               AditSettings *settings, GError **error)
{
    if (!argument)
        return adit_fail(error, ADIT_ERROR_USAGE, _("The flag %s needs a value"), flag->flag);
    g_autofree char *quoted = g_shell_quote(argument);
    g_autofree char *text = g_strconcat(flag->options, quoted, NULL);
    return g_str_equal(flag->options, "=") || adit_settings_apply(settings, text, error);
}

/* Returns how many words the first flag took, or 0 on failure. */
static guint apply_flag(const AditWekaClass *weka, char **words, AditSettings *settings,
                        GError **error)
{
    g_autofree char *pair = g_strjoin(" ", words[0], words[1], NULL);
    for (const AditWekaFlag *flag = weka->flags; flag && flag->flag; flag++) {
        if (words[1] && g_str_equal(flag->flag, pair))
            return adit_settings_apply(settings, flag->options, error) ? 2 : 0;
        if (!g_str_equal(flag->flag, words[0]))
            continue;
        if (g_str_has_suffix(flag->options, "="))
            return apply_argument(flag, words[1], settings, error) ? 2 : 0;
        return adit_settings_apply(settings, flag->options, error) ? 1 : 0;
    }
    adit_set_error(error, ADIT_ERROR_USAGE, _("Adit has no counterpart of the flag %s of %s"),
                   words[1] && words[1][0] != '-' ? pair : words[0], weka->name);
    return 0;
}

gboolean adit_weka_apply_flags(const AditWekaClass *weka, char **words, AditSettings *settings,
                               GError **error)
{
    while (*words) {
        if (g_str_equal(*words, "--"))
            return pass_to_nested(weka, words + 1, settings, error);
        const guint taken = apply_flag(weka, words, settings, error);
        if (taken == 0)
            return FALSE;
        words += taken;
    }
    return TRUE;
}
