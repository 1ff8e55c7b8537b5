#include "engine/classify/instance/weka-search.h"

#include "engine/distance/space.h"

static gboolean apply_search(const char *text, AditSettings *settings, GError **error)
{
    /* -S and -L shape a tree, -P counts its work; none changes the neighbours. */
    static const AditWekaFlag scan_flags[] = {ADIT_WEKA_DISTANCE_FLAGS("-A"), {"-P", ""}, {0}};
    static const AditWekaFlag tree_flags[] = {ADIT_WEKA_DISTANCE_FLAGS("-A"),
                                              {"-S", "="},
                                              {"-W", "="},
                                              {"-L", "="},
                                              {"-C", "="},
                                              {"-B", "="},
                                              {"-N", ""},
                                              {"-P", ""},
                                              {0}};
    g_auto(GStrv) words = adit_split_words(text, error);
    if (!words)
        return FALSE;
    if (!words[0] || !g_str_has_prefix(words[0], "weka.core.neighboursearch."))
        return adit_fail(error, ADIT_ERROR_USAGE, _("“%s” is not one of Weka’s neighbour searches"),
                         text);
    const AditWekaClass search = {
        words[0], .flags = g_str_has_suffix(words[0], "Tree") ? tree_flags : scan_flags};
    return adit_weka_apply_flags(&search, words + 1, settings, error);
}

gboolean adit_weka_translate_search(const AditWekaClass *weka, char **words, AditSettings *settings,
                                    GError **error)
{
    g_autoptr(GPtrArray) others = g_ptr_array_new();
    for (gboolean nested = FALSE; *words; words++) {
        nested |= g_str_equal(*words, "--");
        if (nested || !g_str_equal(*words, "-A") || !words[1])
            g_ptr_array_add(others, *words);
        else if (!apply_search(*++words, settings, error))
            return FALSE;
    }
    g_ptr_array_add(others, NULL);
    return adit_weka_apply_flags(weka, (char **)others->pdata, settings, error);
}
