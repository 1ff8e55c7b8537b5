#include "engine/run/call.h"

#include "engine/catalog.h"

enum {
    MAX_THREADS = 1024,
};

static GOptionContext *new_context(AditCall *call)
{
    /* File names pass through as bytes, and so does UTF-8 text in the C locale. */
    const GOptionArg text = G_OPTION_ARG_FILENAME;
    const GOptionArg texts = G_OPTION_ARG_FILENAME_ARRAY;
    const GOptionArg flag = G_OPTION_ARG_NONE;
    const GOptionEntry entries[] = {
        {"json", 0, 0, flag, &call->json, N_("Print the report as JSON")},
        {"class", 0, 0, text, &call->class_name, N_("The class attribute"), N_("NAME|none")},
        {"ignore", 0, 0, text, &call->ignore, N_("Attributes to leave out"), N_("A,B")},
        {"filter", 0, 0, texts, &call->filters, N_("Apply a filter first; refitted in each fold"),
         N_("SCHEME")},
        {"format", 0, 0, text, &call->format, N_("The format of the input"), N_("NAME")},
        {"import", 0, 0, text, &call->import, N_("Correct the reader’s guesses; see “help import”"),
         N_("OPTIONS")},
        {"run", 0, 0, G_OPTION_ARG_INT, &call->run,
         N_("Take the rows and filters of this run of a workspace"), "N"},
        {"output", 'o', 0, text, &call->output, N_("Write the table here"), N_("OUT")},
        {"folds", 0, 0, text, &call->folds, N_("Cross-validate with this many folds (10)"), "N"},
        {"test", 0, 0, text, &call->test, N_("Test on another file"), N_("FILE")},
        {"test-import", 0, 0, text, &call->test_import, N_("The test file’s own --import"),
         N_("OPTIONS")},
        {"split", 0, 0, text, &call->split, N_("Train on this share, and test on the rest"),
         N_("PERCENT")},
        {"training", 0, 0, flag, &call->training, N_("Test on the training rows")},
        {"setup", 0, 0, text, &call->setup, N_("Other evaluation options; see “help cluster”"),
         N_("OPTIONS")},
        {"predictions", 0, 0, text, &call->predictions, N_("Write each row’s prediction"),
         N_("OUT")},
        {"assignments", 0, 0, text, &call->assignments, N_("Write each row’s cluster"), N_("OUT")},
        {"report", 0, 0, text, &call->report, N_("Write a report as HTML or PDF"), N_("OUT")},
        {"plot", 0, 0, texts, &call->plots, N_("Draw a view as PNG, SVG or PDF"), N_("VIEW=OUT")},
        {"plot-size", 0, 0, text, &call->plot_size, N_("The size of plots (900x600)"), "WxH"},
        {"plot-font", 0, 0, G_OPTION_ARG_DOUBLE, &call->plot_font, N_("Their font size (13)"), "N"},
        {"seed", 0, 0, G_OPTION_ARG_INT64, &call->seed, N_("The random seed (1)"), "N"},
        {"threads", 0, 0, G_OPTION_ARG_INT, &call->threads, N_("How many threads to use"), "N"},
        {"version", 0, 0, flag, &call->version, N_("Print the version")},
        {G_OPTION_REMAINING, 0, 0, texts, &call->words, NULL, N_("COMMAND …")},
        {0},
    };
    GOptionContext *context = g_option_context_new(NULL);
    g_option_context_add_main_entries(context, entries, GETTEXT_PACKAGE);
    g_option_context_set_summary(
        context,
        _("Commands:\n"
          "  list                      The schemes and views\n"
          "  help SCHEME               The options of a scheme or view\n"
          "  info FILE                 The attributes and their statistics\n"
          "  convert FILE -o OUT       Write in the format of the extension\n"
          "  generate KIND -o OUT      Make data, such as \"moons rows=200\"\n"
          "  filter SCHEME FILE        Transform the table\n"
          "  classify SCHEME FILE      Fit and evaluate a classifier\n"
          "  associate SCHEME FILE     Find rules\n"
          "  cluster SCHEME FILE       Find and judge clusters\n"
          "\n"
          "A SCHEME is one argument, such as \"kmeans k=3\" or a Weka scheme string.\n"
          "A FILE is data, a workspace, or a built-in example such as example:iris.arff."));
    return context;
}

gboolean adit_call_parse(AditCall *call, char **argv, gboolean may_help, GError **error)
{
    *call = (AditCall){.seed = 1, .threads = g_get_num_processors(), .plot_font = 13};
    g_autoptr(GOptionContext) context = new_context(call);
    g_option_context_set_help_enabled(context, may_help);
    g_auto(GStrv) arguments = g_strdupv(argv);
    for (char **argument = arguments; *argument; argument++)
        if (g_str_equal(*argument, "help") && argument == arguments + 1 && !argument[1])
            g_strlcpy(*argument, "-h", sizeof "help");
    if (!g_option_context_parse_strv(context, &arguments, error))
        return FALSE;
    if (may_help && !call->words && !call->version) {
        g_autofree char *help = g_option_context_get_help(context, TRUE, NULL);
        return adit_fail(error, ADIT_ERROR_USAGE, "%s", g_strchomp(help));
    }
    if (call->threads < 1 || call->threads > MAX_THREADS)
        return adit_fail(error, ADIT_ERROR_USAGE, _("--threads takes a number from 1 to %d"),
                         MAX_THREADS);
    if (!!call->folds + !!call->test + !!call->split + call->training > 1)
        return adit_fail(error, ADIT_ERROR_USAGE,
                         _("Give only one of --folds, --test, --split and --training"));
    return TRUE;
}

void adit_call_clear(AditCall *call)
{
    char *const texts[] = {call->class_name,  call->ignore,      call->format,      call->import,
                           call->output,      call->test,        call->folds,       call->split,
                           call->setup,       call->predictions, call->assignments, call->plot_size,
                           call->test_import, call->report};
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
    g_strfreev(call->words);
    g_strfreev(call->filters);
    g_strfreev(call->plots);
}

AditSettings *adit_call_setup(const AditCall *call, AditKind kind, GError **error)
{
    g_autoptr(AditSettings) setup =
        adit_settings_new_for(adit_kind_id(kind), adit_setup_options(kind));
    const char *mode = call->test       ? "file"
                       : call->split    ? "split"
                       : call->training ? "training"
                                        : NULL;
    if ((mode && !adit_settings_set(setup, "test", mode, error)) ||
        (call->folds && !adit_settings_set(setup, "folds", call->folds, error)) ||
        (call->split && !adit_settings_set(setup, "percent", call->split, error)) ||
        (call->setup && !adit_settings_apply(setup, call->setup, error)))
        return NULL;
    return g_steal_pointer(&setup);
}

gboolean adit_call_add_filters(const AditCall *call, GPtrArray *filters, GError **error)
{
    for (char **text = call->filters; text && *text; text++) {
        AditSettings *filter = adit_catalog_parse_kind(*text, ADIT_FILTER, error);
        if (!filter)
            return FALSE;
        g_ptr_array_add(filters, filter);
    }
    return TRUE;
}
