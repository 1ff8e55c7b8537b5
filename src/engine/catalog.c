#include "engine/catalog.h"

#include "engine/scheme-list.h"

#include <string.h>

#define DECLARE(name) extern const AditScheme name;
#define ADDRESS(name) &(name),

ADIT_SCHEMES(DECLARE)

const AditScheme *const *adit_catalog(void)
{
    static const AditScheme *const schemes[] = {ADIT_SCHEMES(ADDRESS) NULL};
    return schemes;
}

const AditScheme *adit_catalog_find(const char *id)
{
    for (const AditScheme *const *scheme = adit_catalog(); *scheme; scheme++)
        if (g_str_equal((*scheme)->id, id))
            return *scheme;
    return NULL;
}

/* Weka's own reports shorten names, so "bayes.NaiveBayes" and "NaiveBayes" match too. */
static gboolean names_weka_class(const char *name, const AditWekaClass *weka)
{
    g_autofree char *tail = g_strconcat(".", name, NULL);
    return g_str_equal(weka->name, name) || g_str_has_suffix(weka->name, tail);
}

static AditSettings *parse_weka(const AditScheme *scheme, const AditWekaClass *weka, char **flags,
                                GError **error)
{
    g_autoptr(AditSettings) settings = adit_settings_new(scheme);
    if (!adit_settings_apply(settings, weka->defaults ? weka->defaults : "", error) ||
        !(weka->translate ? weka->translate : adit_weka_apply_flags)(weka, flags, settings, error))
        return NULL;
    return g_steal_pointer(&settings);
}

static AditSettings *parse(const char *text, const AditKind *kind, GError **error)
{
    g_auto(GStrv) words = adit_split_words(text, error);
    if (!words)
        return NULL;
    const char *name = words[0] ? words[0] : "";
    g_autoptr(GString) ids = g_string_new(NULL);
    for (const AditScheme *const *scheme = adit_catalog(); *scheme; scheme++) {
        if (kind && (*scheme)->kind != *kind)
            continue;
        if (g_str_equal((*scheme)->id, name) && strstr(text, name)) {
            g_autoptr(AditSettings) settings = adit_settings_new(*scheme);
            const char *options = strstr(text, name) + strlen(name);
            return adit_settings_apply(settings, options, error) ? g_steal_pointer(&settings)
                                                                 : NULL;
        }
        for (const AditWekaClass *weka = (*scheme)->weka; weka && weka->name; weka++)
            if (names_weka_class(name, weka))
                return parse_weka(*scheme, weka, words + 1, error);
        g_string_append_printf(ids, "%s%s", ids->len ? ", " : "", (*scheme)->id);
    }
    if (kind)
        return adit_fail_null(error, ADIT_ERROR_USAGE,
                              _("There is no %s scheme “%s”; the choices are %s"),
                              adit_kind_id(*kind), name, ids->str);
    return adit_fail_null(error, ADIT_ERROR_USAGE, _("There is no scheme “%s”; the choices are %s"),
                          name, ids->str);
}

/* A mistake in a nested scheme is reported with the call, before any data is read. */
static AditSettings *checked(AditSettings *parsed, GError **error)
{
    g_autoptr(AditSettings) settings = parsed;
    for (guint i = 0; settings && i < settings->count; i++) {
        if (settings->options[i].type != ADIT_OPTION_SCHEME)
            continue;
        g_autoptr(AditSettings) nested =
            adit_catalog_parse_kind(settings->values[i], settings->scheme->kind, error);
        if (!nested)
            return NULL;
    }
    return g_steal_pointer(&settings);
}

AditSettings *adit_catalog_parse(const char *text, GError **error)
{
    return checked(parse(text, NULL, error), error);
}

AditSettings *adit_catalog_parse_kind(const char *text, AditKind kind, GError **error)
{
    return checked(parse(text, &kind, error), error);
}
