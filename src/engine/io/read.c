#include "engine/io/read.h"

#include "engine/io/decode.h"
#include "engine/io/formats.h"
#include "engine/io/scanner.h"
#include "engine/table/roles.h"

#include <string.h>

enum {
    START_LINES = 40,
    START_CHARACTERS = 300,
    LONGEST_LINE = 64000000,
    SIGNATURE_BYTES = 1 << 14,
};

/* In the order of the option's choices. */
typedef enum {
    FORMAT_AUTO,
    FORMAT_CSV,
    FORMAT_ARFF,
    FORMAT_XRFF,
    FORMAT_XLSX,
    FORMAT_ODS,
    FORMAT_C45,
    FORMAT_LIBSVM,
    FORMAT_TAB,
    FORMAT_BASKET,
    FORMAT_BASKET_LIST,
} Format;

static const AditChoice FORMATS[] = {
    {"auto", N_("Automatic")},
    {"csv", N_("CSV or TSV")},
    {"arff", N_("ARFF")},
    {"xrff", N_("XRFF")},
    {"xlsx", N_("Excel workbook")},
    {"ods", N_("OpenDocument sheet")},
    {"c45", N_("C4.5")},
    {"libsvm", N_("LIBSVM")},
    {"tab", N_("Orange table")},
    {"basket", N_("One basket a line")},
    {"basket-list", N_("Basket and item")},
    {0},
};

static AditReader *const READERS[] = {
    [FORMAT_CSV] = adit_read_delimited,  [FORMAT_ARFF] = adit_read_arff,
    [FORMAT_XRFF] = adit_read_xrff,      [FORMAT_XLSX] = adit_read_xlsx,
    [FORMAT_ODS] = adit_read_ods,        [FORMAT_C45] = adit_read_c45,
    [FORMAT_LIBSVM] = adit_read_libsvm,  [FORMAT_TAB] = adit_read_delimited,
    [FORMAT_BASKET] = adit_read_baskets, [FORMAT_BASKET_LIST] = adit_read_basket_list,
};

const AditOption adit_read_options[] = {
    {"format", N_("Format"), N_("How the file is laid out"), ADIT_OPTION_CHOICE, "auto",
     .choices = FORMATS},
    {"encoding", N_("Encoding"), N_("Such as UTF-8 or WINDOWS-1253; empty to detect it"),
     ADIT_OPTION_TEXT},
    {"sheet", N_("Sheet"), N_("A name, or a number from 1; empty for the active sheet"),
     ADIT_OPTION_TEXT},
    {"separator", N_("Separator"), N_("What stands between two cells"), ADIT_OPTION_CHOICE, "auto",
     .choices = (const AditChoice[]){{"auto", N_("Automatic")},
                                     {"tab", N_("Tab")},
                                     {"semicolon", N_("Semicolon")},
                                     {"comma", N_("Comma")},
                                     {"bar", N_("Bar")},
                                     {"space", N_("Spaces")},
                                     {"none", N_("None")},
                                     {0}}},
    {"decimal", N_("Decimal mark"), N_("Settles what 1,234 and 1.234 mean"), ADIT_OPTION_CHOICE,
     "auto",
     .choices =
         (const AditChoice[]){
             {"auto", N_("Automatic")}, {"point", N_("Point")}, {"comma", N_("Comma")}, {0}}},
    {"dates", N_("Dates"), N_("Settles what 01/02/2024 means"), ADIT_OPTION_CHOICE, "auto",
     .choices = (const AditChoice[]){{"auto", N_("Automatic")},
                                     {"day-first", N_("Day first")},
                                     {"month-first", N_("Month first")},
                                     {0}}},
    {"header", N_("Header"), N_("Whether the first row names the columns"), ADIT_OPTION_CHOICE,
     "auto",
     .choices = (const AditChoice[]){{"auto", N_("Automatic")},
                                     {"no", N_("None")},
                                     {"yes", N_("One row")},
                                     {"two", N_("Two rows")},
                                     {0}}},
    {"skip", N_("Skip lines"), N_("Lines to leave out above the table, such as a title"),
     ADIT_OPTION_INTEGER, "auto", 0, 1e6, .automatic = N_("Automatic")},
    {"footer", N_("Footer lines"), N_("Lines to leave out below the table, such as totals"),
     ADIT_OPTION_INTEGER, "auto", 0, 1e6, .automatic = N_("Automatic")},
    {"types", N_("Column types"), N_("A list such as zip:nominal,name:string,3:date,x:numeric"),
     ADIT_OPTION_TEXT},
    {0},
};

static gboolean starts_with(const AditInput *input, const char *signature)
{
    const gsize length = strlen(signature);
    return (gsize)(input->end - input->begin) >= length &&
           memcmp(input->begin, signature, length) == 0;
}

/* The formats that are not decoded as text. */
static Format guess_container(const AditInput *input)
{
    static const char ods_mark[] = "mimetypeapplication/vnd.oasis";
    const gsize size = input->end - input->begin;
    if (starts_with(input, "PK\3\4"))
        return adit_input_is(input, ".ods") ||
                       (size > 100 && memcmp(input->begin + 30, ods_mark, strlen(ods_mark)) == 0)
                   ? FORMAT_ODS
                   : FORMAT_XLSX;
    if (adit_input_is(input, ".xrff") ||
        ((starts_with(input, "<?xml") || starts_with(input, "<dataset")) &&
         g_strstr_len(input->begin, MIN(size, SIGNATURE_BYTES), "<dataset")))
        return FORMAT_XRFF;
    return FORMAT_AUTO;
}

static Format guess_text_format(const AditInput *input)
{
    if (adit_is_arff(input) || adit_input_is(input, ".arff"))
        return FORMAT_ARFF;
    if (adit_is_c45(input))
        return FORMAT_C45;
    if (adit_is_libsvm(input))
        return FORMAT_LIBSVM;
    return adit_input_is(input, ".basket") ? FORMAT_BASKET : FORMAT_CSV;
}

static char *first_lines(const AditInput *input)
{
    GString *start = g_string_new(NULL);
    const char *at = input->begin;
    for (int line = 0; line < START_LINES && at < input->end; line++) {
        const char *end = at;
        for (int i = 0; i < START_CHARACTERS && end < input->end && !strchr("\r\n", *end); i++)
            end = g_utf8_next_char(end);
        g_string_append_len(line ? g_string_append_c(start, '\n') : start, at, end - at);
        at = adit_next_line(end, input->end);
    }
    return g_string_free(start, FALSE);
}

/* A line that is too long covers one of these places. */
static gboolean check_lines(const AditInput *input, GError **error)
{
    for (const char *at = input->begin; input->end - at > LONGEST_LINE;) {
        const char *begin = at += LONGEST_LINE;
        while (begin > at - LONGEST_LINE && begin[-1] != '\n' && begin[-1] != '\r')
            begin--;
        if (adit_next_line(at, begin + MIN(input->end - begin, LONGEST_LINE + 1)) - begin <=
            LONGEST_LINE)
            continue;
        g_autofree char *limit = g_format_size(LONGEST_LINE);
        adit_set_error(error, ADIT_ERROR_LIMIT, _("The line is longer than the limit of %s"),
                       limit);
        return adit_input_locate(input, at, error);
    }
    return TRUE;
}

static AditTable *read_input(AditInput *input, GError **error)
{
    if (!adit_input_unpack(input, error))
        return NULL;
    if (starts_with(input, "\xd0\xcf\x11\xe0"))
        return adit_input_fail_null(input, NULL, error,
                                    _("This is an old or password-protected Excel workbook; save "
                                      "it as xlsx without a password, or as CSV"));
    Format format = adit_settings_choice(input->options, "format");
    if (format == FORMAT_AUTO)
        format = guess_container(input);
    if (format != FORMAT_XRFF && format != FORMAT_XLSX && format != FORMAT_ODS) {
        input->guesses->is_text = TRUE;
        if (!adit_input_decode(input, error) || !check_lines(input, error))
            return NULL;
        input->guesses->start = first_lines(input);
    }
    if (input->begin == input->end)
        return adit_input_fail_null(input, NULL, error, _("The file is empty"));
    if (format == FORMAT_AUTO)
        format = guess_text_format(input);
    adit_input_note(input, "format", FORMATS[format].id);
    g_autoptr(AditTable) table = READERS[format](input, error);
    format = adit_settings_choice(input->guesses->settings, "format");
    if (!table || format == FORMAT_BASKET || format == FORMAT_BASKET_LIST)
        return g_steal_pointer(&table);
    return adit_table_with_default_class(table, FALSE);
}

void adit_guesses_clear(AditGuesses *guesses)
{
    g_clear_pointer(&guesses->settings, adit_settings_unref);
    g_clear_pointer(&guesses->sheets, g_strfreev);
    g_clear_pointer(&guesses->start, g_free);
}

AditTable *adit_read_guessing(GFile *file, GBytes *bytes, const char *name,
                              const AditSettings *options, AditGuesses *guesses, const AditJob *job,
                              GError **error)
{
    g_autoptr(AditSettings) defaults = adit_settings_new_for("import", adit_read_options);
    g_autofree char *base = bytes ? g_strdup(name) : g_file_get_basename(file);
    g_autofree char *shown = g_utf8_make_valid(base, -1);
    guesses->settings = adit_settings_copy(defaults);
    g_auto(AditInput) input = {shown, bytes ? NULL : file, .options = options ? options : defaults,
                               .guesses = guesses, .job = adit_job_part(job, 0, 1)};
    if (bytes)
        adit_input_set_bytes(&input, g_bytes_ref(bytes));
    else if (!adit_input_load(&input, file, error))
        return NULL;
    return read_input(&input, error);
}

AditTable *adit_read_bytes(GBytes *bytes, const char *name, const AditSettings *options,
                           const AditJob *job, GError **error)
{
    g_auto(AditGuesses) guesses = {0};
    return adit_read_guessing(NULL, bytes, name, options, &guesses, job, error);
}

AditTable *adit_read_file(GFile *file, const AditSettings *options, const AditJob *job,
                          GError **error)
{
    g_auto(AditGuesses) guesses = {0};
    return adit_read_guessing(file, NULL, NULL, options, &guesses, job, error);
}
