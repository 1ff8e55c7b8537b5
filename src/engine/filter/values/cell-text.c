#include "engine/filter/values/cell-text.h"

#include "engine/base/memory.h"
#include "engine/base/number.h"
#include "engine/scheme/option.h"

#include <math.h>
#include <string.h>

enum {
    LABELS_IN_ERROR = 8,
};

char *adit_cell_to_text(const AditAttribute *attribute, double value)
{
    if (isnan(value))
        return g_strdup("");
    if (attribute->labels)
        return g_strdup(adit_labels_get(attribute->labels, (guint)value));
    return g_strdup(
        (attribute->type == ADIT_DATE ? adit_date_shown : adit_number_exact)(value).text);
}

static gboolean parse_date(const char *text, double *milliseconds)
{
    const gsize length = strlen(text);
    const char *ending = length == strlen("2000-01-31")         ? "T00:00:00"
                         : length == strlen("2000-01-31 12:00") ? ":00"
                                                                : "";
    g_autofree char *whole = g_strconcat(text, ending, NULL);
    g_autoptr(GTimeZone) utc = g_time_zone_new_utc();
    g_autoptr(GDateTime) date = g_date_time_new_from_iso8601(whole, utc);
    if (date)
        *milliseconds =
            1000.0 * g_date_time_to_unix(date) + round(g_date_time_get_microsecond(date) / 1000.0);
    return date != NULL;
}

static gboolean fail_unknown_label(const AditAttribute *attribute, const char *text, GError **error)
{
    const guint count = adit_labels_count(attribute->labels);
    g_autoptr(GString) labels = g_string_new(NULL);
    for (guint label = 0; label < MIN(count, LABELS_IN_ERROR); label++)
        g_string_append_printf(labels, "%s%.200s", label ? ", " : "",
                               adit_labels_get(attribute->labels, label));
    g_autofree char *valid = g_utf8_make_valid(labels->str, -1);
    return adit_fail(error, ADIT_ERROR_USAGE, _("“%s” has no label “%s”; its labels are %s%s"),
                     attribute->name, text, valid, count > LABELS_IN_ERROR ? ", …" : "");
}

gboolean adit_cell_parse(const AditAttribute *attribute, const char *text, double *value,
                         GError **error)
{
    const gint label = attribute->labels ? adit_labels_find(attribute->labels, text) : -1;
    if (label >= 0 || !*text || g_str_equal(text, "?")) {
        *value = label >= 0 ? label : (double)NAN;
        return TRUE;
    }
    if (attribute->labels)
        return error && fail_unknown_label(attribute, text, error);
    g_autofree char *bare = g_strstrip(g_strdup(text));
    if (attribute->type == ADIT_DATE)
        return parse_date(bare, value) ||
               adit_fail(error, ADIT_ERROR_USAGE,
                         _("“%s” is not a date such as 2024-01-31 or 2024-01-31 14:30"), text);
    return adit_number_parse(bare, strlen(bare), value) ||
           adit_fail(error, ADIT_ERROR_USAGE, _("“%s” is not a number"), text);
}

guint8 *adit_listed_labels(const AditAttribute *attribute, const char *list, GError **error)
{
    g_auto(GStrv) items = adit_labels_find(attribute->labels, list) >= 0
                              ? g_strdupv((char *[]){(char *)list, NULL})
                              : adit_list_split(list);
    if (!items[0])
        return adit_fail_null(error, ADIT_ERROR_USAGE, _("Type at least one label of “%s”"),
                              attribute->name);
    g_autofree guint8 *listed = adit_new(guint8, adit_labels_count(attribute->labels), error);
    for (char **item = items; listed && *item; item++) {
        gint label = adit_labels_find(attribute->labels, *item);
        if (label < 0 && (label = adit_labels_find(attribute->labels, g_strstrip(*item))) < 0) {
            fail_unknown_label(attribute, *item, error);
            return NULL;
        }
        listed[label] = TRUE;
    }
    return g_steal_pointer(&listed);
}
