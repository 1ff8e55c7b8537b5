/* C4.5's pair of files: .names declares the attributes, and .data or .test holds the rows. */
#include "engine/io/declared.h"
#include "engine/io/decode.h"
#include "engine/io/formats.h"

#include <string.h>

typedef struct {
    AditLoader loader;
    GPtrArray *attributes;
} C45;

static void clear_c45(C45 *file)
{
    adit_loader_clear(&file->loader);
    g_clear_pointer(&file->attributes, g_ptr_array_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(C45, clear_c45)

static AditSyntax c45_syntax(const char *separators)
{
    AditSyntax syntax = adit_syntax(separators, "", FALSE);
    adit_syntax_mark(&syntax, "|", ADIT_BYTE_COMMENT);
    return syntax;
}

static void drop_full_stop(AditScanner *scanner)
{
    if (scanner->owes_cell || scanner->length == 0 || scanner->text[scanner->length - 1] != '.')
        return;
    do
        scanner->length--;
    while (scanner->length > 0 && g_ascii_isspace(scanner->text[scanner->length - 1]));
}

/* Reads the words of one declaration, which goes on over line ends after a comma or colon. Returns
 * whether a colon followed the first. */
static gboolean read_entry(AditScanner *scanner, GPtrArray *words)
{
    gboolean named = FALSE;
    g_ptr_array_set_size(words, 0);
    while (scanner->at < scanner->end) {
        if (adit_scan(scanner) != ADIT_TOKEN_CELL || scanner->length == 0)
            continue;
        drop_full_stop(scanner);
        g_ptr_array_add(words, g_strdup(adit_scanner_text(scanner)));
        if (!scanner->owes_cell)
            break;
        named |= words->len == 1 && scanner->at[-1] == ':';
    }
    return named;
}

/* A nominal attribute with no labels takes those of the rows. */
static AditAttribute *declare(const char *name, char **words, guint count, GError **error)
{
    const char *type = count == 1 ? words[0] : "";
    if (g_str_equal(type, "continuous"))
        return adit_attribute_new(name, ADIT_NUMERIC, NULL);
    if (g_str_equal(type, "label"))
        return adit_attribute_new(name, ADIT_STRING, NULL);
    g_autoptr(AditAttribute) attribute = adit_attribute_new(name, ADIT_NOMINAL, NULL);
    if (g_str_equal(type, "ignore"))
        attribute->role = ADIT_ROLE_IGNORED;
    else if (!g_str_has_prefix(type, "discrete "))
        for (guint i = 0; i < count; i++)
            if (!adit_declare_label(attribute, words[i], error))
                return NULL;
    return g_steal_pointer(&attribute);
}

/* The first entry lists the classes, or names the attribute that holds them. */
static gboolean add_class(GPtrArray *attributes, const AditLabels *names, const GPtrArray *classes,
                          GError **error)
{
    const gint named = classes->len == 1 ? adit_labels_find(names, classes->pdata[0]) : -1;
    AditAttribute *class = named >= 0
                               ? attributes->pdata[named]
                               : declare("class", (char **)classes->pdata, classes->len, error);
    if (!class)
        return FALSE;
    class->role = ADIT_ROLE_CLASS;
    if (named < 0)
        g_ptr_array_add(attributes, class);
    return TRUE;
}

static GPtrArray *read_names(const AditInput *input, GError **error)
{
    const AditSyntax syntax = c45_syntax(",:");
    g_auto(AditScanner) scanner = adit_scanner(&syntax, input->begin, input->end);
    g_autoptr(GPtrArray) attributes = adit_attributes_new();
    g_autoptr(GPtrArray) classes = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) words = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(AditLabels) names = adit_labels_new();
    if (read_entry(&scanner, classes))
        return adit_input_fail_null(input, scanner.start, error,
                                    _("A C4.5 names file must begin with the list of classes"));
    for (gboolean named; named = read_entry(&scanner, words), words->len > 0;) {
        if (!named || words->len < 2)
            return adit_input_fail_null(input, scanner.start, error,
                                        _("A declaration has the form name: continuous. or "
                                          "name: label, label."));
        AditAttribute *attribute =
            adit_declare_name(names, words->pdata[0], error)
                ? declare(words->pdata[0], (char **)words->pdata + 1, words->len - 1, error)
                : NULL;
        if (!attribute) {
            adit_input_locate(input, scanner.start, error);
            return NULL;
        }
        g_ptr_array_add(attributes, attribute);
    }
    if (attributes->len == 0)
        adit_set_error(error, ADIT_ERROR_DATA, _("No attribute is declared"));
    else if (add_class(attributes, names, classes, error))
        return g_steal_pointer(&attributes);
    adit_input_locate(input, NULL, error);
    return NULL;
}

static gboolean read_row(AditRow *row)
{
    const GPtrArray *attributes = ((const C45 *)row->loader)->attributes;
    for (guint column = 0; column < attributes->len; column++) {
        if (adit_scan(&row->scanner) != ADIT_TOKEN_CELL)
            return column > 0 && adit_row_fail_short(row, column, attributes->len);
        drop_full_stop(&row->scanner);
        if (!adit_row_put_declared(row, column, attributes->pdata[column]))
            return FALSE;
    }
    while (adit_scan(&row->scanner) == ADIT_TOKEN_CELL)
        if (row->scanner.length > 0)
            return adit_row_fail_long(row, attributes->len);
    return TRUE;
}

/* The other file of the pair. */
typedef struct {
    AditInput input;
    char *name;
} Partner;

static void clear_partner(Partner *partner)
{
    adit_input_clear(&partner->input);
    g_free(partner->name);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Partner, clear_partner)

static gboolean open_partner(Partner *partner, const AditInput *input, const char *extension,
                             GError **error)
{
    g_autofree char *stem = adit_input_stem(input);
    g_autofree char *capitals = g_ascii_strup(extension, -1);
    g_autoptr(GFile) folder = input->file ? g_file_get_parent(input->file) : NULL;
    const char *const endings[][2] = {{capitals, ""}, {extension, ".gz"}, {extension, ""}};
    for (gsize i = 0; i < G_N_ELEMENTS(endings); i++) {
        g_free(partner->name);
        partner->name = g_strconcat(stem, endings[i][0], endings[i][1], NULL);
        g_autoptr(GFile) file = folder ? g_file_get_child(folder, partner->name) : NULL;
        if (!file || !g_file_query_exists(file, NULL))
            continue;
        partner->input = (AditInput){partner->name, .options = input->options,
                                     .guesses = input->guesses, .job = input->job};
        return adit_input_load(&partner->input, file, error) &&
               adit_input_unpack(&partner->input, error) &&
               adit_input_decode(&partner->input, error);
    }
    return adit_input_fail(input, NULL, error, _("C4.5 needs the file %s beside this one"),
                           partner->name);
}

/* Many a .names file is prose, and its .data file then plain CSV. */
gboolean adit_is_c45(const AditInput *input)
{
    if (!adit_input_is(input, ".data") && !adit_input_is(input, ".test"))
        return adit_input_is(input, ".names");
    g_auto(Partner) partner = {0};
    g_autoptr(GPtrArray) attributes =
        open_partner(&partner, input, ".names", NULL) ? read_names(&partner.input, NULL) : NULL;
    return attributes != NULL;
}

AditTable *adit_read_c45(AditInput *input, GError **error)
{
    const gboolean has_names = adit_input_is(input, ".names");
    g_auto(Partner) partner = {0};
    if (!open_partner(&partner, input, has_names ? ".data" : ".names", error))
        return NULL;
    const AditInput *rows = has_names ? &partner.input : input;
    g_auto(C45) file = {{rows, c45_syntax(","), rows->begin, rows->end, read_row},
                        read_names(has_names ? input : &partner.input, error)};
    if (!file.attributes || !adit_loader_set_width(&file.loader, file.attributes->len, error))
        return NULL;
    for (guint i = 0; i < file.attributes->len; i++) {
        const AditAttribute *attribute = file.attributes->pdata[i];
        file.loader.columns[i].is_text = attribute->labels && !adit_labels_count(attribute->labels);
    }
    g_autofree char *name = adit_input_stem(input);
    return adit_load(&file.loader, &rows->job, error)
               ? adit_loader_finish(&file.loader, name, file.attributes, error)
               : NULL;
}
