/* The commands that describe Adit itself. */
#include "cli/commands.h"

#include "engine/catalog.h"
#include "engine/generate/generator.h"
#include "engine/io/read.h"
#include "plot/view.h"

static gboolean add_options(AditReport *report, const AditOption *options, GError **error)
{
    static const AditField fields[] = {
        {"id", N_("Option"), ADIT_STRING},
        {"default", N_("Default"), ADIT_STRING},
        {"values", N_("Takes"), ADIT_STRING},
        {"help", N_("Meaning"), ADIT_STRING},
        {0},
    };
    g_autoptr(AditRecords) records = adit_records_new(fields);
    for (const AditOption *option = options; option && option->id; option++) {
        g_autofree char *values = adit_option_describe(option);
        adit_records_add_text(records, option->id);
        adit_records_add_text(records, option->initial ? option->initial : "");
        adit_records_add_text(records, values);
        adit_records_add_text(records, _(option->help ? option->help : option->title));
    }
    return adit_report_add_table(report, "options", N_("Options"),
                                 adit_records_finish(records, error),
                                 options ? 0 : ADIT_NOT_IN_TEXT);
}

static void add_scheme(AditReport *report, const AditScheme *scheme)
{
    adit_report_add_text(report, "id", N_("Scheme"), scheme->id);
    adit_report_add_text(report, "kind", N_("Command"), adit_kind_id(scheme->kind));
    adit_report_add_text(report, "title", N_("Title"), _(scheme->title));
    adit_report_add_text(report, "help", N_("Purpose"), _(scheme->help));
    if (scheme->citation)
        adit_report_add_text(report, "citation", N_("Citation"), scheme->citation);
    g_autoptr(GString) classes = g_string_new(NULL);
    for (const AditWekaClass *weka = scheme->weka; weka && weka->name; weka++)
        g_string_append_printf(classes, "%s%s", classes->len ? ", " : "", weka->name);
    if (classes->len > 0)
        adit_report_add_text(report, "weka", N_("In Weka"), classes->str);
}

static gboolean add_help(AditReport *report, const char *topic, GError **error)
{
    if (g_str_equal(topic, "import"))
        return add_options(report, adit_read_options, error);
    for (AditKind kind = ADIT_FILTER; kind <= ADIT_CLUSTER; kind++)
        if (g_str_equal(topic, adit_kind_id(kind)))
            return add_options(report, adit_setup_options(kind), error);
    const AditGenerator *generator = adit_generator_find(topic);
    if (generator) {
        adit_report_add_text(report, "id", N_("Generator"), generator->id);
        adit_report_add_text(report, "help", N_("Purpose"), _(generator->help));
        return add_options(report, generator->options, error);
    }
    const AditView *view = adit_catalog_find(topic) ? NULL : adit_view_find(topic);
    if (view) {
        adit_report_add_text(report, "id", N_("View"), view->id);
        adit_report_add_text(report, "help", N_("Purpose"), _(view->help));
        return add_options(report, view->options, error);
    }
    g_autoptr(AditSettings) settings = adit_catalog_parse(topic, error);
    if (!settings)
        return FALSE;
    add_scheme(report, settings->scheme);
    return add_options(report, settings->options, error);
}

gboolean adit_command_help(const AditCall *call, const AditJob *job, GError **error)
{
    g_autoptr(AditReport) report = adit_report_new();
    if (!add_help(report, call->words[1], error))
        return FALSE;
    adit_call_print(call, report, job);
    return TRUE;
}

static const AditField purpose_fields[] = {
    {"id", N_("Id"), ADIT_STRING}, {"help", N_("Purpose"), ADIT_STRING}, {0}};

static AditTable *list_views(GError **error)
{
    g_autoptr(AditRecords) views = adit_records_new(purpose_fields);
    for (const AditView *const *view = adit_views(); *view; view++) {
        adit_records_add_text(views, (*view)->id);
        adit_records_add_text(views, _((*view)->help));
    }
    return adit_records_finish(views, error);
}

static AditTable *list_generators(GError **error)
{
    g_autoptr(AditRecords) generators = adit_records_new(purpose_fields);
    for (const AditGenerator *const *generator = adit_generators(); *generator; generator++) {
        adit_records_add_text(generators, (*generator)->id);
        adit_records_add_text(generators, _((*generator)->help));
    }
    return adit_records_finish(generators, error);
}

gboolean adit_command_list(const AditCall *call, const AditJob *job, GError **error)
{
    static const AditField fields[] = {
        {"id", N_("Id"), ADIT_STRING},
        {"kind", N_("Command"), ADIT_STRING},
        {"title", N_("Title"), ADIT_STRING},
        {0},
    };
    g_autoptr(AditRecords) schemes = adit_records_new(fields);
    for (const AditScheme *const *scheme = adit_catalog(); *scheme; scheme++) {
        adit_records_add_text(schemes, (*scheme)->id);
        adit_records_add_text(schemes, adit_kind_id((*scheme)->kind));
        adit_records_add_text(schemes, _((*scheme)->title));
    }
    g_autoptr(AditReport) report = adit_report_new();
    if (!adit_report_add_table(report, "schemes", N_("Schemes"),
                               adit_records_finish(schemes, error), 0) ||
        !adit_report_add_table(report, "views", N_("Views, for --plot"), list_views(error), 0) ||
        !adit_report_add_table(report, "generators", N_("Kinds of data, for generate"),
                               list_generators(error), 0))
        return FALSE;
    adit_call_print(call, report, job);
    return TRUE;
}
