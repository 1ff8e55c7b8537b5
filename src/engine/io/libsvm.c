/* LIBSVM's lines: a label, then index:value pairs. */
#include "engine/base/sort.h"
#include "engine/io/formats.h"
#include "engine/io/loader.h"

#include <math.h>
#include <stdatomic.h>
#include <string.h>

enum {
    LINES_INSPECTED = 20,
    FEW_CLASSES = 30,
    ROWS_PER_CLASS = 20,
};

/* The label is loaded as column 0 and index i as column i + 1. */
typedef struct {
    AditLoader loader;
    atomic_bool zero_based;
    atomic_bool has_queries;
} Libsvm;

static void clear_libsvm(Libsvm *file)
{
    adit_loader_clear(&file->loader);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Libsvm, clear_libsvm)

static AditSyntax libsvm_syntax(void)
{
    AditSyntax syntax = adit_syntax(" \t", "", TRUE);
    adit_syntax_mark(&syntax, "#", ADIT_BYTE_COMMENT);
    return syntax;
}

static gboolean read_pair(const AditScanner *scanner, double *index, double *value)
{
    const char *end = scanner->text + scanner->length;
    const char *colon = adit_number_read(scanner->text, end, '.', index);
    return colon && colon < end && *colon == ':' && *index >= 0 && *index == floor(*index) &&
           adit_number_parse(colon + 1, end - colon - 1, value);
}

static gboolean is_query(const AditScanner *scanner)
{
    return scanner->length > 4 && memcmp(scanner->text, "qid:", 4) == 0;
}

gboolean adit_is_libsvm(const AditInput *input)
{
    if (adit_input_is(input, ".libsvm") || adit_input_is(input, ".svm"))
        return TRUE;
    const AditSyntax syntax = libsvm_syntax();
    g_auto(AditScanner) scanner = adit_scanner(&syntax, input->begin, input->end);
    gsize pairs = 0;
    for (int lines = 0; lines < LINES_INSPECTED && scanner.at < input->end;) {
        double index, value;
        if (adit_scan(&scanner) != ADIT_TOKEN_CELL)
            continue;
        if (!adit_number_parse(scanner.text, scanner.length, &value))
            return FALSE;
        for (lines++; adit_scan(&scanner) == ADIT_TOKEN_CELL; pairs++)
            if (!is_query(&scanner) && !read_pair(&scanner, &index, &value))
                return FALSE;
    }
    return pairs > 0;
}

static gboolean read_row(AditRow *row)
{
    Libsvm *file = (Libsvm *)row->loader;
    AditScanner *scanner = &row->scanner;
    double index, value, former = -1;
    if (adit_scan(scanner) != ADIT_TOKEN_CELL)
        return FALSE;
    if (!adit_number_parse(scanner->text, scanner->length, &value))
        return adit_row_fail(row, _("The label “%s” is not a number"),
                             adit_excerpt(adit_scanner_text(scanner)).text);
    adit_row_put(row, 0, value);
    while (adit_scan(scanner) == ADIT_TOKEN_CELL) {
        if (is_query(scanner)) {
            file->has_queries = TRUE;
            continue;
        }
        if (!read_pair(scanner, &index, &value))
            return adit_row_fail(row, _("“%s” is not of the form index:value"),
                                 adit_excerpt(adit_scanner_text(scanner)).text);
        if (index >= ADIT_MAX_COLUMNS - 1)
            return adit_fail_too_wide(row->error) ||
                   adit_input_locate(row->loader->input, scanner->start, row->error);
        if (index <= former)
            return adit_row_fail(row, _("The index %u follows %u, but indices must ascend"),
                                 (guint)index, (guint)former);
        if (index == 0 && !file->zero_based)
            file->zero_based = TRUE;
        adit_row_put(row, (guint)index + 1, value);
        former = index;
    }
    return TRUE;
}

/* Whole numbers that repeat name classes; anything else is a quantity to predict. */
static AditAttribute *make_class(AditColumn *column, GError **error)
{
    g_autofree guint32 *order = adit_sorted_order(column->values, column->length, error);
    if (!order)
        return NULL;
    double *values = column->values;
    gsize distinct = 0, known = 0;
    gboolean whole = TRUE;
    for (; known < column->length && !isnan(values[order[known]]); known++) {
        distinct += known == 0 || values[order[known]] != values[order[known - 1]];
        whole &= values[order[known]] == floor(values[order[known]]);
    }
    const gboolean nominal = whole && distinct <= MAX(FEW_CLASSES, known / ROWS_PER_CLASS);
    AditAttribute *attribute =
        adit_attribute_new("class", nominal ? ADIT_NOMINAL : ADIT_NUMERIC, NULL);
    attribute->role = ADIT_ROLE_CLASS;
    double former = NAN, label = 0;
    for (gsize i = 0; nominal && i < known; i++) {
        if (values[order[i]] != former)
            label =
                adit_labels_add(attribute->labels, adit_number_exact(values[order[i]] + 0.0).text);
        former = values[order[i]];
        values[order[i]] = label;
    }
    return attribute;
}

AditTable *adit_read_libsvm(AditInput *input, GError **error)
{
    g_auto(Libsvm) file = {
        {input, libsvm_syntax(), input->begin, input->end, read_row, .sparse = TRUE}};
    AditLoader *loader = &file.loader;
    if (!adit_loader_set_width(loader, 2, error) || !adit_load(loader, &input->job, error) ||
        !adit_loader_set_width(loader, loader->width + 1, error))
        return NULL;
    if (file.has_queries)
        adit_job_warn(&input->job, _("The query numbers (qid) are left out"));
    AditColumn *labels = loader->columns[loader->width - 1].values =
        adit_column_copy_dense(loader->columns[0].values, error);
    AditAttribute *class = labels ? make_class(labels, error) : NULL;
    if (!class)
        return NULL;
    g_autoptr(GPtrArray) attributes = adit_attributes_new();
    g_ptr_array_set_size(attributes, file.zero_based ? 1 : 2);
    while (attributes->len < loader->width - 1) {
        if (!adit_job_check(&input->job, error)) {
            adit_attribute_unref(class);
            return NULL;
        }
        char name[16];
        g_snprintf(name, sizeof name, "f%u", attributes->len - 1);
        g_ptr_array_add(attributes, adit_attribute_new(name, ADIT_NUMERIC, NULL));
    }
    g_ptr_array_add(attributes, class);
    g_autofree char *name = adit_input_stem(input);
    return adit_loader_finish(loader, name, attributes, error);
}
