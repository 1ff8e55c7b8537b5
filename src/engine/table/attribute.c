#include "engine/table/attribute.h"

#include "engine/base/i18n.h"
#include "engine/base/number.h"

#include <math.h>
#include <string.h>

AditAttribute *adit_attribute_new(const char *name, AditType type, const AditLabels *labels)
{
    AditAttribute *attribute = g_atomic_rc_box_new0(AditAttribute);
    attribute->name = g_strdup(name);
    attribute->type = type;
    attribute->role = type == ADIT_STRING ? ADIT_ROLE_LABEL : ADIT_ROLE_INPUT;
    if (!adit_attribute_is_numeric(attribute))
        attribute->labels = labels ? adit_labels_ref(labels) : adit_labels_new();
    return attribute;
}

AditAttribute *adit_attribute_copy(const AditAttribute *attribute)
{
    AditAttribute *copy = adit_attribute_new(attribute->name, attribute->type, attribute->labels);
    copy->role = attribute->role;
    copy->date_format = g_strdup(attribute->date_format);
    copy->title = attribute->title;
    copy->is_list = attribute->is_list;
    return copy;
}

AditAttribute *adit_attribute_ref(const AditAttribute *attribute)
{
    return g_atomic_rc_box_acquire((AditAttribute *)attribute);
}

static void clear_attribute(AditAttribute *attribute)
{
    g_free(attribute->name);
    g_free(attribute->date_format);
    g_clear_pointer(&attribute->labels, adit_labels_unref);
}

void adit_attribute_unref(AditAttribute *attribute)
{
    g_atomic_rc_box_release_full(attribute, (GDestroyNotify)clear_attribute);
}

const char *adit_attribute_title(const AditAttribute *attribute)
{
    return attribute->title ? _(attribute->title) : attribute->name;
}

char *adit_attribute_show(const AditAttribute *attribute, double value, int digits)
{
    if (isnan(value))
        return g_strdup(attribute->title ? adit_number_shown(value, digits).text : "?");
    if (attribute->type == ADIT_NUMERIC)
        return g_strdup(adit_number_shown(value, digits).text);
    if (attribute->type == ADIT_DATE)
        return g_strdup(adit_date_shown(value).text);
    const char *text = adit_labels_get(attribute->labels, (guint)value);
    if (!attribute->is_list || !*text)
        return g_strdup(text);
    g_autofree char *unended = g_strndup(text, strlen(text) - 1);
    g_auto(GStrv) items = g_strsplit(unended, ADIT_LIST_END, -1);
    return g_strjoinv(", ", items);
}

const char *adit_type_id(AditType type)
{
    static const char *const ids[] = {"numeric", "nominal", "string", "date"};
    return ids[type];
}

const char *adit_type_title(AditType type)
{
    static const char *const titles[] = {N_("Numeric"), N_("Nominal"), N_("Text"), N_("Date")};
    return _(titles[type]);
}

const char *adit_role_id(AditRole role)
{
    static const char *const ids[] = {"input", "class", "label", "ignored"};
    return ids[role];
}

const char *adit_role_title(AditRole role)
{
    static const char *const titles[] = {N_("Input"), N_("Class"), N_("Label"), N_("Ignored")};
    return _(titles[role]);
}
