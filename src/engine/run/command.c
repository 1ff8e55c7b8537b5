#include "engine/run/command.h"

#include "engine/catalog.h"
#include "engine/run/call.h"

#include <string.h>

/* With a prompt or a folder before it, as a terminal shows it. */
static const char PROGRAM[] = "^\\s*(?:\\$\\s+)?(?:\\S*/)?(adit-cli)(?:\\s|$)";
/* Alone, after the "Scheme:" of Weka's reports, or in a call of java. */
static const char WEKA_CLASS[] = "^\\s*(?:Scheme:\\s*|(?:\\$\\s+)?java\\s.*?\\s?)?"
                                 "(weka\\.(?:classifiers|clusterers|associations|filters)\\.)";

static void append_word(GString *line, const char *word)
{
    static const char plain[] = G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-_./:,";
    g_string_append_c(line, ' ');
    if (*word && !word[strspn(word, plain)]) {
        g_string_append(line, word);
    } else if (strchr(word, '\'') && !strpbrk(word, "\"$`\\!")) {
        g_string_append_printf(line, "\"%s\"", word);
    } else {
        g_autofree char *quoted = g_shell_quote(word);
        g_string_append(line, quoted);
    }
}

static void append_option(GString *line, const char *option, const char *value)
{
    append_word(line, option);
    append_word(line, value);
}

/* Adds the options that differ from their defaults, and says whether any do. */
static gboolean append_changes(GString *line, const char *option, const AditSettings *settings)
{
    g_autofree char *text = settings ? adit_settings_to_text(settings) : NULL;
    const char *changes = text ? strchr(text, ' ') : NULL;
    if (changes)
        append_option(line, option, changes + 1);
    return changes != NULL;
}

static void append_setup(GString *line, const AditSettings *setup, const char *test_path)
{
    g_autoptr(AditSettings) rest = adit_settings_copy(setup);
    if (!adit_settings_option(setup, "test"))
        return;
    if (adit_settings_is(setup, "test", "folds"))
        append_option(line, "--folds", adit_settings_text(setup, "folds"));
    else if (adit_settings_is(setup, "test", "split"))
        append_option(line, "--split", adit_settings_text(setup, "percent"));
    else if (test_path)
        append_option(line, "--test", test_path);
    else if (adit_settings_is(setup, "test", "training") && adit_settings_option(setup, "folds"))
        append_word(line, "--training");
    for (const AditOption *option = setup->options; option->id; option++) {
        const gboolean said = g_str_equal(option->id, "test")
                                  ? test_path || !adit_settings_is(setup, "test", "file")
                                  : option->only_when != NULL;
        if (said)
            adit_settings_set(rest, option->id, option->initial, NULL);
    }
    append_changes(line, "--setup", rest);
}

static void append_data(GString *line, const AditRun *run, const AditSource *source)
{
    const AditPipeline *pipeline = run->request.pipeline;
    /* The window reads a test file by guessing, whatever was corrected for the data. */
    if (append_changes(line, "--import", source->import) && run->request.test)
        append_option(line, "--test-import", "");
    /* Else the last column would be the class before the filters, and not only after them. */
    if (adit_run_scheme(run)->kind == ADIT_CLASSIFY && pipeline->length > 0 &&
        !adit_table_class(adit_pipeline_stage(pipeline, 0)->table))
        append_option(line, "--class", "none");
    for (guint length = 1; length <= pipeline->length; length++) {
        g_autofree char *filter =
            adit_settings_to_text(adit_pipeline_stage(pipeline, length)->filter->settings);
        append_option(line, "--filter", filter);
    }
}

char *adit_command_line(const AditRun *run, const AditSource *source)
{
    GString *line = g_string_new("adit-cli");
    g_autofree char *scheme = adit_settings_to_text(run->request.settings);
    append_option(line, adit_kind_id(adit_run_scheme(run)->kind), scheme);
    append_word(line, source->path);
    if (source->kept_run)
        append_option(line, "--run", adit_number_exact(source->kept_run).text);
    else
        append_data(line, run, source);
    append_setup(line, run->request.setup, source->kept_run ? NULL : source->test_path);
    if (run->seed != 1)
        g_string_append_printf(line, " --seed %" G_GINT64_FORMAT, run->seed);
    return g_string_free(line, FALSE);
}

/* Where the group of @pattern starts in @text, or NULL. */
static const char *find(const char *pattern, const char *text)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    int start = 0;
    return g_regex_match(regex, text, 0, &match) && g_match_info_fetch_pos(match, 1, &start, NULL)
               ? text + start
               : NULL;
}

gboolean adit_is_command(const char *text)
{
    if (find(PROGRAM, text) || find(WEKA_CLASS, text))
        return TRUE;
    g_autofree char *line = g_strstrip(g_strdup(text));
    if (strpbrk(line, "\r\n"))
        return FALSE;
    g_autofree char *name = g_strndup(line, strcspn(line, " \t"));
    g_autoptr(AditSettings) settings = adit_catalog_parse(name, NULL);
    return settings || adit_catalog_find(name) || find("^[\\w-]+\\s+([\\w-]+=\\S)", line);
}

static void add_role(GPtrArray *filters, const char *attributes, const char *role)
{
    AditSettings *filter = adit_settings_new(adit_catalog_find("set-role"));
    adit_settings_set(filter, "attributes", attributes, NULL);
    adit_settings_set(filter, "role", role, NULL);
    g_ptr_array_add(filters, filter);
}

static gboolean parse_call(AditCommand *command, const char *text, GError **error)
{
    g_auto(GStrv) words = adit_split_words(text, error);
    g_auto(AditCall) call = {0};
    if (!words || !adit_call_parse(&call, words, FALSE, error))
        return FALSE;
    AditKind kind = ADIT_FILTER;
    while (call.words && kind <= ADIT_CLUSTER && !g_str_equal(call.words[0], adit_kind_id(kind)))
        kind++;
    if (!call.words || kind > ADIT_CLUSTER || !call.words[1])
        return adit_fail(error, ADIT_ERROR_USAGE,
                         _("Only a classify, associate, cluster or filter command with a scheme "
                           "can fill a form"));
    if (call.ignore)
        add_role(command->filters, call.ignore, "ignored");
    if (call.class_name && !g_str_equal(call.class_name, "none")) {
        g_autoptr(GString) list = g_string_new(NULL);
        adit_list_append(list, call.class_name);
        add_role(command->filters, list->str, "class");
    }
    command->seed = call.seed;
    command->test_path = g_strdup(call.test);
    command->settings = adit_catalog_parse_kind(call.words[1], kind, error);
    command->setup = command->settings ? adit_call_setup(&call, kind, error) : NULL;
    return command->setup && adit_call_add_filters(&call, command->filters, error);
}

gboolean adit_command_parse(AditCommand *command, const char *text, GError **error)
{
    command->filters = g_ptr_array_new_with_free_func((GDestroyNotify)adit_settings_unref);
    command->seed = 1;
    if (find(PROGRAM, text))
        return parse_call(command, find(PROGRAM, text), error);
    const char *weka = find(WEKA_CLASS, text);
    g_autofree char *scheme = g_strstrip(g_strdup(weka ? weka : text));
    command->settings = adit_catalog_parse(scheme, error);
    return command->settings != NULL;
}

void adit_command_clear(AditCommand *command)
{
    g_clear_pointer(&command->settings, adit_settings_unref);
    g_clear_pointer(&command->setup, adit_settings_unref);
    g_clear_pointer(&command->filters, g_ptr_array_unref);
    g_clear_pointer(&command->test_path, g_free);
}
