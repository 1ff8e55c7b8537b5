/* Weka's Attribute-Relation File Format. */
#include "engine/base/memory.h"
#include "engine/io/declared.h"
#include "engine/io/formats.h"

#include <string.h>

typedef struct {
    AditLoader loader;
    char *relation;
    GPtrArray *attributes;
    AditLabels *names;
    guint8 *numeric; /* an attribute each; unlike a million attributes, it stays in the cache */
} Arff;

static void clear_arff(Arff *arff)
{
    adit_loader_clear(&arff->loader);
    g_free(arff->relation);
    g_free(arff->numeric);
    g_ptr_array_unref(arff->attributes);
    adit_labels_unref(arff->names);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Arff, clear_arff)

static AditSyntax arff_syntax(void)
{
    AditSyntax syntax = adit_syntax(", \t\f\v", "'\"", TRUE);
    adit_syntax_mark(&syntax, "%", ADIT_BYTE_COMMENT);
    adit_syntax_mark(&syntax, "{}", ADIT_BYTE_BRACE);
    syntax.backslashes = TRUE;
    return syntax;
}

/* Passes empty lines and comments. */
static AditToken scan_statement(AditScanner *scanner)
{
    AditToken token;
    while ((token = adit_scan(scanner)) == ADIT_TOKEN_END && scanner->at < scanner->end) {
    }
    return token;
}

static gboolean is_word(AditScanner *scanner, AditToken token, const char *word)
{
    return token == ADIT_TOKEN_CELL && g_ascii_strcasecmp(adit_scanner_text(scanner), word) == 0;
}

gboolean adit_is_arff(const AditInput *input)
{
    const AditSyntax syntax = arff_syntax();
    g_auto(AditScanner) scanner = adit_scanner(&syntax, input->begin, input->end);
    const AditToken token = scan_statement(&scanner);
    return is_word(&scanner, token, "@relation") || is_word(&scanner, token, "@attribute");
}

/* Fails because @token came in place of what @expected says. */
static gboolean fail_at(const AditScanner *scanner, AditToken token, const char *expected,
                        GError **error)
{
    return adit_fail(error, ADIT_ERROR_DATA, "%s",
                     token == ADIT_TOKEN_BAD_QUOTE ? adit_scanner_quote_fault(scanner) : expected);
}

static void skip_line(AditScanner *scanner)
{
    scanner->at = adit_next_line(scanner->at, scanner->end);
}

static AditAttribute *read_labels(const AditJob *job, AditScanner *scanner, const char *name,
                                  GError **error)
{
    g_autoptr(AditAttribute) attribute = adit_attribute_new(name, ADIT_NOMINAL, NULL);
    AditToken token;
    while ((token = adit_scan(scanner)) == ADIT_TOKEN_CELL)
        if (!adit_declare_label(attribute, adit_scanner_text(scanner), error) ||
            !adit_job_check(job, error))
            return NULL;
    if (token != ADIT_TOKEN_CLOSE) {
        fail_at(scanner, token, _("The list of labels must end with } on the same line"), error);
        return NULL;
    }
    skip_line(scanner);
    return g_steal_pointer(&attribute);
}

static gboolean skip_relation(AditScanner *scanner, const char *name, GError **error)
{
    for (AditToken token; (token = scan_statement(scanner)) != ADIT_TOKEN_END;) {
        const gboolean ends =
            is_word(scanner, token, "@end") && is_word(scanner, adit_scan(scanner), name);
        scanner->at = adit_next_line(scanner->start, scanner->end);
        if (ends)
            return TRUE;
    }
    return adit_fail(error, ADIT_ERROR_DATA, _("The relational attribute “%s” has no @end"), name);
}

static AditAttribute *read_type(const AditInput *input, AditScanner *scanner, const char *name,
                                GError **error)
{
    AditToken token = adit_scan(scanner);
    if (token == ADIT_TOKEN_OPEN)
        return read_labels(&input->job, scanner, name, error);
    g_autofree char *type =
        g_ascii_strdown(token == ADIT_TOKEN_CELL ? adit_scanner_text(scanner) : "", -1);
    /* A range may follow, as in integer[1,10]. */
    type[strcspn(type, "[(")] = '\0';
    const gboolean has_pattern = g_str_equal(type, "date") && adit_scan(scanner) == ADIT_TOKEN_CELL;
    g_autoptr(AditAttribute) attribute =
        adit_declare(input, name, type, has_pattern ? adit_scanner_text(scanner) : NULL, error);
    scanner->at = adit_next_line(scanner->start, scanner->end);
    if (!attribute || (g_str_equal(type, "relational") && !skip_relation(scanner, name, error)))
        return NULL;
    return g_steal_pointer(&attribute);
}

static gboolean read_attribute(Arff *arff, AditScanner *scanner, GError **error)
{
    const AditToken token = adit_scan(scanner);
    if (token != ADIT_TOKEN_CELL)
        return fail_at(scanner, token, _("The attribute has no name"), error);
    g_autofree char *name = g_strdup(adit_scanner_text(scanner));
    AditAttribute *attribute = adit_declare_name(arff->names, name, error)
                                   ? read_type(arff->loader.input, scanner, name, error)
                                   : NULL;
    if (attribute)
        g_ptr_array_add(arff->attributes, attribute);
    return attribute && adit_job_check(&arff->loader.input->job, error);
}

static gboolean read_header(Arff *arff, AditScanner *scanner, GError **error)
{
    AditToken token = scan_statement(scanner);
    if (!is_word(scanner, token, "@relation"))
        return fail_at(scanner, token, _("An ARFF file must begin with @relation"), error);
    g_autoptr(GString) relation = g_string_new(NULL);
    while (adit_scan(scanner) == ADIT_TOKEN_CELL)
        g_string_append_printf(relation, relation->len ? " %s" : "%s", adit_scanner_text(scanner));
    scanner->at = adit_next_line(scanner->start, scanner->end);
    arff->relation = g_strdup(relation->str);

    while (token = scan_statement(scanner), is_word(scanner, token, "@attribute"))
        if (!read_attribute(arff, scanner, error))
            return FALSE;
    if (!is_word(scanner, token, "@data"))
        return fail_at(scanner, token, _("@attribute or @data should stand here"), error);
    if (arff->attributes->len == 0)
        return adit_fail(error, ADIT_ERROR_DATA, _("No attribute is declared"));
    return adit_loader_set_width(&arff->loader, arff->attributes->len, error);
}

static gboolean fail_row(AditRow *row, AditToken token, const char *expected)
{
    fail_at(&row->scanner, token, expected, row->error);
    return adit_input_locate(row->loader->input, row->scanner.start, row->error);
}

static gboolean read_sparse_cells(AditRow *row, const AditAttribute *const *attributes)
{
    AditScanner *scanner = &row->scanner;
    const guint8 *numeric = ((const Arff *)row->loader)->numeric;
    const char *form = _("A sparse row has the form {index value, index value}");
    double former = -1, index;
    for (;;) {
        AditToken token = adit_scan(scanner);
        if (token == ADIT_TOKEN_CLOSE)
            return TRUE;
        if (token != ADIT_TOKEN_CELL || !adit_number_parse(scanner->text, scanner->length, &index))
            return fail_row(row, token, form);
        if (!(index >= 0 && index < row->loader->width) || index != (guint)index)
            return adit_row_fail(row, _("The index %s is not from 0 to %u"),
                                 adit_excerpt(adit_scanner_text(scanner)).text,
                                 row->loader->width - 1);
        if (index <= former)
            return adit_row_fail(row, _("The index %u follows %u, but indices must ascend"),
                                 (guint)index, (guint)former);
        double value;
        if (numeric[(guint)index] && adit_scan_number(scanner, '.', &value))
            adit_row_put(row, (guint)index, value);
        else if ((token = adit_scan(scanner)) != ADIT_TOKEN_CELL)
            return fail_row(row, token, form);
        else if (!adit_row_put_declared(row, (guint)index, attributes[(guint)index]))
            return FALSE;
        former = index;
    }
}

/* Returns FALSE for an empty line too. */
static gboolean read_cells(AditRow *row, const AditAttribute *const *attributes)
{
    const guint width = row->loader->width;
    for (guint column = 0; column < width; column++) {
        double value;
        if (attributes[column]->type == ADIT_NUMERIC &&
            adit_scan_number(&row->scanner, '.', &value)) {
            adit_row_put(row, column, value);
            continue;
        }
        const AditToken token = adit_scan(&row->scanner);
        if (column == 0 && token == ADIT_TOKEN_OPEN)
            return read_sparse_cells(row, attributes);
        if (token == ADIT_TOKEN_END)
            return column > 0 && adit_row_fail_short(row, column, width);
        if (token != ADIT_TOKEN_CELL)
            return fail_row(row, token, _("A brace stands in place of a value"));
        if (!adit_row_put_declared(row, column, attributes[column]))
            return FALSE;
    }
    return TRUE;
}

static gboolean read_row(AditRow *row)
{
    const Arff *arff = (const Arff *)row->loader;
    AditScanner *scanner = &row->scanner;
    if (!read_cells(row, (const AditAttribute *const *)arff->attributes->pdata))
        return FALSE;
    double *weight = &row->loader->weights[row->index];
    *weight = 1;
    AditToken token = adit_scan(scanner);
    if (token == ADIT_TOKEN_CELL)
        return adit_row_fail_long(row, row->loader->width);
    if (token == ADIT_TOKEN_OPEN && (token = adit_scan(scanner)) == ADIT_TOKEN_CELL) {
        if (!adit_declared_weight(adit_scanner_text(scanner), weight, row->error))
            return adit_input_locate(row->loader->input, scanner->start, row->error);
        token = adit_scan(scanner) == ADIT_TOKEN_CLOSE ? adit_scan(scanner) : ADIT_TOKEN_CELL;
    }
    return token == ADIT_TOKEN_END ||
           fail_row(row, token, _("Only a weight, such as {2}, may follow a row’s values"));
}

/* Whether the rows start sparse, or are too short to be mostly dense. */
static gboolean is_sparse(const AditLoader *loader, AditScanner *scanner)
{
    return scan_statement(scanner) == ADIT_TOKEN_OPEN ||
           (loader->width > 100 &&
            (double)adit_count_lines(loader->begin, loader->end) * loader->width >
                1e6 + (double)(loader->end - loader->begin));
}

AditTable *adit_read_arff(AditInput *input, GError **error)
{
    g_auto(Arff) arff = {
        {input, arff_syntax(), .end = input->end, .read_row = read_row, .weighted = TRUE},
        .attributes = adit_attributes_new(),
        .names = adit_labels_new(),
    };
    AditLoader *loader = &arff.loader;
    g_auto(AditScanner) scanner = adit_scanner(&loader->syntax, input->begin, input->end);
    if (!read_header(&arff, &scanner, error)) {
        adit_input_locate(input, scanner.start, error);
        return NULL;
    }
    loader->begin = scanner.at;
    loader->sparse = is_sparse(loader, &scanner);
    if (!(arff.numeric = adit_new(guint8, loader->width, error)))
        return NULL;
    for (guint i = 0; i < loader->width; i++) {
        const AditType type = ((const AditAttribute *)arff.attributes->pdata[i])->type;
        loader->columns[i].is_text = type == ADIT_STRING;
        arff.numeric[i] = type == ADIT_NUMERIC;
    }
    return adit_load(loader, &input->job, error)
               ? adit_loader_finish(loader, arff.relation, arff.attributes, error)
               : NULL;
}
