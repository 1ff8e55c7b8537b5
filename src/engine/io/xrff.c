/* Weka's XML form of ARFF. */
#include "engine/io/declared.h"
#include "engine/io/formats.h"
#include "engine/io/xml.h"

#include <math.h>
#include <string.h>

typedef struct {
    AditXml xml;
    AditLoader loader; /* only holds the columns, which grow here */
    char *name;
    GPtrArray *attributes;
    AditLabels *names;
    AditColumn *weights;
    guint depth; /* of <attribute> or <instance>; above 1 within a relational one */
    gboolean has_class;
    gboolean in_body;
    gboolean in_value;
    gboolean keeps_spaces;
    gboolean is_role; /* the open property */
    gboolean is_sparse;
    gboolean is_missing;
    guint next_column;
    GString *nested; /* a relational cell, as ARFF would hold it */
} Xrff;

static void clear_xrff(Xrff *xrff)
{
    adit_loader_clear(&xrff->loader);
    g_free(xrff->name);
    g_ptr_array_unref(xrff->attributes);
    adit_labels_unref(xrff->names);
    adit_column_unref(xrff->weights);
    g_string_free(xrff->nested, TRUE);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Xrff, clear_xrff)

static gboolean says_yes(AditXml *xml, const char *name)
{
    return g_ascii_strcasecmp(adit_xml_attribute(xml, name, ""), "yes") == 0;
}

static void open_content(Xrff *xrff)
{
    xrff->keeps_spaces = g_str_equal(adit_xml_attribute(&xrff->xml, "space", ""), "preserve");
    adit_xml_collect(&xrff->xml);
}

static const char *content(Xrff *xrff)
{
    char *text = adit_xml_text(&xrff->xml);
    return xrff->keeps_spaces || !*text ? text : g_strstrip(text);
}

static void open_attribute(Xrff *xrff)
{
    AditXml *xml = &xrff->xml;
    g_autofree char *name = g_strdup(adit_xml_attribute(xml, "name", ""));
    g_autofree char *type = g_strdup(adit_xml_attribute(xml, "type", ""));
    AditAttribute *attribute =
        adit_declare_name(xrff->names, name, xml->error)
            ? adit_declare(xml->input, name, type, adit_xml_attribute(xml, "format", NULL),
                           xml->error)
            : NULL;
    if (!attribute)
        return;
    if (says_yes(xml, "class") && !xrff->has_class && attribute->type != ADIT_STRING) {
        attribute->role = ADIT_ROLE_CLASS;
        xrff->has_class = TRUE;
    }
    g_ptr_array_add(xrff->attributes, attribute);
}

static void close_header_element(Xrff *xrff, const char *name)
{
    if (xrff->depth != 1)
        return;
    AditAttribute *attribute = xrff->attributes->pdata[xrff->attributes->len - 1];
    if (g_str_equal(name, "label") && attribute->type == ADIT_NOMINAL)
        adit_declare_label(attribute, content(xrff), xrff->xml.error);
    if (!g_str_equal(name, "property") || !xrff->is_role || attribute->role == ADIT_ROLE_CLASS)
        return;
    const char *word = content(xrff);
    for (AditRole role = ADIT_ROLE_INPUT; role <= ADIT_ROLE_IGNORED; role++)
        if (role != ADIT_ROLE_CLASS && g_str_equal(word, adit_role_id(role)))
            attribute->role = role;
}

/* The first row decides how the columns are stored. */
static gboolean make_columns(Xrff *xrff, gboolean sparse, GError **error)
{
    if (xrff->attributes->len == 0)
        return adit_fail(error, ADIT_ERROR_DATA, _("No attribute is declared"));
    if (!adit_loader_set_width(&xrff->loader, xrff->attributes->len, error))
        return FALSE;
    for (guint i = 0; i < xrff->loader.width; i++) {
        const AditAttribute *attribute = xrff->attributes->pdata[i];
        xrff->loader.columns[i].values =
            adit_column_new_growing(sparse && attribute->type != ADIT_STRING);
    }
    return TRUE;
}

/* An omitted string is empty. */
static gboolean pad_column(Xrff *xrff, guint column, gsize rows, GError **error)
{
    const AditAttribute *attribute = xrff->attributes->pdata[column];
    AditColumn *values = xrff->loader.columns[column].values;
    while (attribute->type == ADIT_STRING && values->length < rows)
        if (!adit_column_append(values, values->length, adit_labels_add(attribute->labels, ""),
                                error))
            return FALSE;
    return TRUE;
}

static void open_row(Xrff *xrff)
{
    AditXml *xml = &xrff->xml;
    xrff->is_sparse = g_str_equal(adit_xml_attribute(xml, "type", ""), "sparse");
    xrff->next_column = 0;
    double weight;
    if ((xrff->loader.width > 0 || make_columns(xrff, xrff->is_sparse, xml->error)) &&
        adit_declared_weight(adit_xml_attribute(xml, "weight", "1"), &weight, xml->error))
        adit_column_append(xrff->weights, xrff->loader.rows, weight, xml->error);
}

static void open_value(Xrff *xrff)
{
    AditXml *xml = &xrff->xml;
    xrff->is_missing = says_yes(xml, "missing");
    open_content(xrff);
    if (xrff->depth > 1)
        return;
    g_string_truncate(xrff->nested, 0);
    const guint64 index = xrff->is_sparse ? adit_xml_count(xml, "index", 0) : xrff->next_column + 1;
    if (xrff->is_sparse && (index <= xrff->next_column || index > xrff->loader.width))
        adit_set_error(xml->error, ADIT_ERROR_DATA,
                       _("A sparse row’s indices must ascend, from 1 to %u"), xrff->loader.width);
    else if (index > xrff->loader.width)
        adit_set_error(xml->error, ADIT_ERROR_DATA, _("The row has more than %u values"),
                       xrff->loader.width);
    xrff->next_column = index;
}

static void close_value(Xrff *xrff)
{
    GError **error = xrff->xml.error;
    const char *text = content(xrff);
    if (xrff->depth > 1) {
        g_string_append_printf(xrff->nested, "%s,", xrff->is_missing ? "?" : text);
        xrff->is_missing = FALSE;
        return;
    }
    const guint column = xrff->next_column - 1;
    const AditAttribute *attribute = xrff->attributes->pdata[column];
    if (xrff->nested->len > 0)
        text = g_string_truncate(xrff->nested, xrff->nested->len - 1)->str;
    double value = NAN;
    if (!pad_column(xrff, column, xrff->loader.rows, error))
        return;
    if (!xrff->is_missing && attribute->type == ADIT_STRING)
        value = adit_labels_add(attribute->labels, text);
    else if (!xrff->is_missing && !adit_declared_value(attribute, text, &value, error))
        return;
    adit_column_append(xrff->loader.columns[column].values, xrff->loader.rows, value, error);
}

static void close_row(Xrff *xrff)
{
    if (xrff->depth > 1 && xrff->nested->len > 0)
        xrff->nested->str[xrff->nested->len - 1] = '\n';
    if (xrff->depth > 1)
        return;
    if (!xrff->is_sparse && xrff->next_column < xrff->loader.width)
        adit_set_error(xrff->xml.error, ADIT_ERROR_DATA, _("The row has %u of %u values"),
                       xrff->next_column, xrff->loader.width);
    xrff->loader.rows++;
}

static void on_open(AditXml *xml, const char *name)
{
    Xrff *xrff = (Xrff *)xml;
    if (!xrff->name) {
        xrff->name = g_strdup(adit_xml_attribute(xml, "name", ""));
        if (!g_str_equal(name, "dataset"))
            adit_set_error(xml->error, ADIT_ERROR_DATA, _("XRFF must begin with <dataset>"));
    } else if (xrff->in_body && g_str_equal(name, "value")) {
        if (xrff->depth == 0 || (xrff->depth == 1 && xrff->in_value))
            adit_set_error(xml->error, ADIT_ERROR_DATA, _("A <value> belongs in an <instance>"));
        else
            open_value(xrff);
        xrff->in_value = TRUE;
    } else if (g_str_equal(name, xrff->in_body ? "instance" : "attribute")) {
        if (++xrff->depth == 1)
            (xrff->in_body ? open_row : open_attribute)(xrff);
        else if (xrff->in_body && !xrff->in_value)
            adit_set_error(xml->error, ADIT_ERROR_DATA, _("An <instance> stands within another"));
    } else if (g_str_equal(name, "label") || g_str_equal(name, "property")) {
        xrff->is_role = g_str_equal(adit_xml_attribute(xml, "name", ""), "role");
        open_content(xrff);
    } else if (xrff->depth == 0 && g_str_equal(name, "instances")) {
        xrff->in_body = TRUE;
    }
}

static void on_close(AditXml *xml, const char *name)
{
    Xrff *xrff = (Xrff *)xml;
    if (!xrff->in_body) {
        close_header_element(xrff, name);
        xrff->depth -= g_str_equal(name, "attribute");
    } else if (g_str_equal(name, "value")) {
        close_value(xrff);
        xrff->in_value = xrff->depth > 1;
    } else if (g_str_equal(name, "instance")) {
        close_row(xrff);
        xrff->depth--;
    }
}

static gboolean finish_columns(Xrff *xrff, GError **error)
{
    AditLoader *loader = &xrff->loader;
    if (loader->width == 0 && !make_columns(xrff, FALSE, error))
        return FALSE;
    for (guint i = 0; i < loader->width; i++)
        if (!pad_column(xrff, i, loader->rows, error) ||
            !adit_column_finish(loader->columns[i].values, loader->rows, error))
            return FALSE;
    loader->weights = g_steal_pointer(&xrff->weights->values);
    return TRUE;
}

AditTable *adit_read_xrff(AditInput *input, GError **error)
{
    g_auto(Xrff) xrff = {{input, on_open, on_close},
                         {input},
                         .attributes = adit_attributes_new(),
                         .names = adit_labels_new(),
                         .weights = adit_column_new_growing(FALSE),
                         .nested = g_string_new(NULL)};
    if (!adit_xml_read(&xrff.xml, error))
        return NULL;
    if (finish_columns(&xrff, error))
        return adit_loader_finish(&xrff.loader, xrff.name, xrff.attributes, error);
    adit_input_locate(input, NULL, error);
    return NULL;
}
