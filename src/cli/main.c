#include "config.h"

#include "cli/commands.h"
#include "cli/progress.h"

#include <locale.h>
#include <stdio.h>

enum {
    EXIT_BAD_DATA = 1,
    EXIT_BAD_CALL = 2,
};

typedef struct {
    const char *name;
    const char *operands;
    guint operand_count;
    gboolean (*carry_out)(const AditCall *call, const AditJob *job, GError **error);
    AditKind kind; /* of a command that runs a scheme, and so has no function of its own */
} Command;

static const Command commands[] = {
    {"list", "", 0, adit_command_list},
    {"help", "SCHEME", 1, adit_command_help},
    {"info", "FILE", 1, adit_command_info},
    {"convert", "FILE -o OUT", 1, adit_command_convert},
    {"generate", "KIND -o OUT", 1, adit_command_convert},
    {"filter", "SCHEME FILE", 2, .kind = ADIT_FILTER},
    {"classify", "SCHEME FILE", 2, .kind = ADIT_CLASSIFY},
    {"associate", "SCHEME FILE", 2, .kind = ADIT_ASSOCIATE},
    {"cluster", "SCHEME FILE", 2, .kind = ADIT_CLUSTER},
};

void adit_call_print(const AditCall *call, AditReport *report, const AditJob *job)
{
    adit_progress_hide();
    adit_report_close(report, job);
    for (char **warning = report->warnings; !call->json && *warning; warning++)
        fprintf(stderr, _("Warning: %s\n"), *warning);
    g_autofree char *text = call->json ? adit_report_to_json(report) : adit_report_to_text(report);
    fputs(text, stdout);
    if (call->json)
        fputc('\n', stdout);
}

static gboolean dispatch(const AditCall *call, const AditJob *job, GError **error)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (const Command *command = commands; command < commands + G_N_ELEMENTS(commands);
         command++) {
        g_string_append_printf(names, "%s%s", names->len ? ", " : "", command->name);
        if (!g_str_equal(command->name, call->words[0]))
            continue;
        if (g_strv_length(call->words) != command->operand_count + 1)
            return adit_fail(error, ADIT_ERROR_USAGE, _("Usage: adit-cli %s %s"), command->name,
                             command->operands);
        return command->carry_out ? command->carry_out(call, job, error)
                                  : adit_command_run(call, command->kind, job, error);
    }
    return adit_fail(error, ADIT_ERROR_USAGE, _("There is no command “%s”; the commands are %s"),
                     call->words[0], names->str);
}

static int report_failure(const GError *error)
{
    fprintf(stderr, "%s\n", error->message);
    const gboolean bad_call =
        error->domain == G_OPTION_ERROR || g_error_matches(error, ADIT_ERROR, ADIT_ERROR_USAGE);
    return bad_call ? EXIT_BAD_CALL : EXIT_BAD_DATA;
}

int main(int argc, char **argv)
{
    g_autoptr(AditJob) job = adit_job_new();
    g_autoptr(GError) error = NULL;
    /* Only local files are opened, and loading GIO's modules would cost more than a small job. */
    g_setenv("GIO_USE_VFS", "local", TRUE);
    adit_use_locale();

    g_auto(AditCall) call = {0};
    if (!adit_call_parse(&call, argv, TRUE, &error))
        return report_failure(error);
    if (call.version)
        return puts("adit-cli " ADIT_VERSION) < 0;
    /* Scripts read JSON, so nothing in it follows the language. */
    if (call.json) {
        setlocale(LC_MESSAGES, "C");
        setlocale(LC_NUMERIC, "C");
    }
    job->seed = call.seed;
    job->threads = call.threads;
    adit_progress_show(job);
    const gboolean done = dispatch(&call, job, &error);
    adit_progress_hide();
    if (done && (fflush(stdout) != 0 || ferror(stdout)))
        adit_set_error(&error, ADIT_ERROR_DATA, _("The report could not be written"));
    return error ? report_failure(error) : 0;
}
