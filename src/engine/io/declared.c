#include "engine/io/declared.h"

#include "engine/io/dates.h"

#include <math.h>
#include <string.h>

AditAttribute *adit_declare(const AditInput *input, const char *name, const char *type,
                            const char *pattern, GError **error)
{
    static const struct {
        const char *name;
        AditType type;
    } types[] = {{"numeric", ADIT_NUMERIC},  {"real", ADIT_NUMERIC},  {"integer", ADIT_NUMERIC},
                 {"nominal", ADIT_NOMINAL},  {"string", ADIT_STRING}, {"date", ADIT_DATE},
                 {"relational", ADIT_STRING}};
    gsize i = 0;
    while (i < G_N_ELEMENTS(types) && g_ascii_strcasecmp(type, types[i].name) != 0)
        i++;
    if (i == G_N_ELEMENTS(types))
        return adit_fail_null(error, ADIT_ERROR_DATA,
                              _("The attribute “%s” has the unknown type “%s”. The types are "
                                "numeric, integer, real, string, date, relational and a list of "
                                "labels such as {a,b}"),
                              adit_excerpt(name).text, adit_excerpt(type).text);
    if (types[i].type == ADIT_DATE && pattern && adit_date_pattern_fault(pattern))
        return adit_fail_null(error, ADIT_ERROR_DATA,
                              _("The date pattern of “%s” has the letter %c, which is not read"),
                              adit_excerpt(name).text, adit_date_pattern_fault(pattern));
    if (g_str_equal(types[i].name, "relational"))
        adit_job_warn(&input->job, _("The relational attribute “%s” is kept as text"), name);
    AditAttribute *attribute = adit_attribute_new(name, types[i].type, NULL);
    if (attribute->type == ADIT_DATE)
        attribute->date_format = g_strdup(pattern && *pattern ? pattern : ADIT_ISO_PATTERN);
    return attribute;
}

static gboolean add_new(AditLabels *labels, const char *text)
{
    const guint count = adit_labels_count(labels);
    return adit_labels_add(labels, text) == count;
}

gboolean adit_declare_name(AditLabels *names, const char *name, GError **error)
{
    return add_new(names, name) ||
           adit_fail(error, ADIT_ERROR_DATA, _("The attribute “%s” is declared twice"),
                     adit_excerpt(name).text);
}

gboolean adit_declare_label(AditAttribute *attribute, const char *label, GError **error)
{
    return add_new(attribute->labels, label) ||
           adit_fail(error, ADIT_ERROR_DATA, _("The attribute “%s” declares the label “%s” twice"),
                     adit_excerpt(attribute->name).text, adit_excerpt(label).text);
}

/* Java allows a closing letter for the precision, as in 3d. */
static gboolean parse_java_number(const char *text, double *value)
{
    const gsize length = strlen(text);
    return adit_number_parse(text, length, value) ||
           (length > 1 && strchr("dDfF", text[length - 1]) &&
            adit_number_parse(text, length - 1, value));
}

gboolean adit_declared_value(const AditAttribute *attribute, const char *text, double *value,
                             GError **error)
{
    if (attribute->type == ADIT_NUMERIC)
        return parse_java_number(text, value) ||
               adit_fail(error, ADIT_ERROR_DATA, _("“%s” is not a number, as “%s” needs"),
                         adit_excerpt(text).text, adit_excerpt(attribute->name).text);
    if (attribute->type == ADIT_DATE)
        return adit_date_read(text, attribute->date_format, value) ||
               adit_fail(error, ADIT_ERROR_DATA,
                         _("“%s” is not a date of the form %s, as “%s” needs"),
                         adit_excerpt(text).text, attribute->date_format,
                         adit_excerpt(attribute->name).text);
    *value = adit_labels_find(attribute->labels, text);
    return *value >= 0 ||
           adit_fail(error, ADIT_ERROR_DATA, _("“%s” is not among the declared labels of “%s”"),
                     adit_excerpt(text).text, adit_excerpt(attribute->name).text);
}

gboolean adit_declared_weight(const char *text, double *weight, GError **error)
{
    return (parse_java_number(text, weight) && isfinite(*weight) && *weight >= 0) ||
           adit_fail(error, ADIT_ERROR_DATA, _("The row’s weight “%s” is not a number from 0 up"),
                     adit_excerpt(text).text);
}

gboolean adit_row_put_declared(AditRow *row, guint column, const AditAttribute *attribute)
{
    const char *text = adit_scanner_text(&row->scanner);
    const gboolean known = row->scanner.quoted || text[0] != '?' || text[1];
    double value = NAN;
    if (known && row->loader->columns[column].is_text)
        adit_row_put_text(row, column, text);
    else if (!known || adit_declared_value(attribute, text, &value, row->error))
        adit_row_put(row, column, value);
    else
        return adit_input_locate(row->loader->input, row->scanner.start, row->error);
    return TRUE;
}
