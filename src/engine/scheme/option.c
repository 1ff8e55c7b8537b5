#include "engine/scheme/option.h"

#include "engine/base/error.h"
#include "engine/base/number.h"

#include <math.h>
#include <string.h>

enum {
    SHORT_LIST = 16,
};

static char *describe_number(const AditOption *option)
{
    const AditNumberText low = adit_number_exact(option->minimum);
    const AditNumberText high = adit_number_exact(option->maximum);
    g_autofree char *range =
        option->type == ADIT_OPTION_INTEGER
            ? g_strdup_printf(_("a whole number from %s to %s"), low.text, high.text)
            : g_strdup_printf(_("a number from %s to %s"), low.text, high.text);
    return option->automatic ? g_strconcat(range, " | auto", NULL) : g_steal_pointer(&range);
}

char *adit_option_describe(const AditOption *option)
{
    switch (option->type) {
    case ADIT_OPTION_BOOLEAN:
        return g_strdup("true | false");
    case ADIT_OPTION_INTEGER:
    case ADIT_OPTION_REAL:
        return describe_number(option);
    case ADIT_OPTION_CHOICE: {
        GString *ids = g_string_new(NULL);
        for (const AditChoice *choice = option->choices; choice->id; choice++)
            g_string_append_printf(ids, "%s%s", ids->len ? " | " : "", choice->id);
        return g_string_free(ids, FALSE);
    }
    case ADIT_OPTION_ATTRIBUTE:
        return g_strdup(_("an attribute"));
    case ADIT_OPTION_ATTRIBUTES:
        return g_strdup(_("attributes, parted by commas"));
    case ADIT_OPTION_SCHEME:
        return g_strdup(_("a scheme, in quotes"));
    default:
        return g_strdup(_("text"));
    }
}

static char *normalise_number(const AditOption *option, const char *text)
{
    if (option->automatic && g_ascii_strcasecmp(text, "auto") == 0)
        return g_strdup("auto");
    double value;
    if (!adit_number_parse(text, strlen(text), &value) ||
        !(value >= option->minimum && value <= option->maximum) ||
        (option->type == ADIT_OPTION_INTEGER && value != floor(value)))
        return NULL;
    return g_strdup(adit_number_exact(value).text);
}

static char *normalise_choice(const AditChoice *choices, const char *text)
{
    for (const AditChoice *choice = choices; choice->id; choice++)
        if (g_ascii_strcasecmp(text, choice->id) == 0)
            return g_strdup(choice->id);
    return NULL;
}

char *adit_option_normalise(const AditOption *option, const char *text, GError **error)
{
    static const AditChoice booleans[] = {{"true"}, {"false"}, {0}};
    char *value;
    if (option->type == ADIT_OPTION_INTEGER || option->type == ADIT_OPTION_REAL)
        value = normalise_number(option, text);
    else if (option->type == ADIT_OPTION_BOOLEAN)
        value = normalise_choice(booleans, text);
    else if (option->type == ADIT_OPTION_CHOICE)
        value = normalise_choice(option->choices, text);
    else
        value = g_strdup(text);
    if (!value) {
        g_autofree char *allowed = adit_option_describe(option);
        adit_set_error(error, ADIT_ERROR_USAGE, _("%s cannot be “%s”; it takes %s"), option->id,
                       text, allowed);
    }
    return value;
}

GStrv adit_list_split(const char *list)
{
    g_autoptr(GStrvBuilder) items = g_strv_builder_new();
    g_autoptr(GString) item = g_string_new(NULL);
    while (*list) {
        for (g_string_truncate(item, 0); *list && *list != ','; list++) {
            list += list[0] == '\\' && list[1];
            g_string_append_c(item, *list);
        }
        g_strv_builder_add(items, item->str);
        list += *list == ',';
    }
    return g_strv_builder_end(items);
}

void adit_list_append(GString *list, const char *item)
{
    if (list->len > 0)
        g_string_append_c(list, ',');
    for (; *item; item++) {
        if (*item == ',' || *item == '\\')
            g_string_append_c(list, '\\');
        g_string_append_c(list, *item);
    }
}

static gboolean parse_position(const char *text, const AditTable *table, guint64 *position)
{
    *position = g_str_equal(text, "first") ? 1 : g_str_equal(text, "last") ? table->columns : 0;
    return table->columns > 0 &&
           (*position > 0 ||
            g_ascii_string_to_unsigned(text, 10, 1, table->columns, position, NULL));
}

static gboolean parse_range(const char *text, const AditTable *table, guint64 *first, guint64 *last)
{
    g_auto(GStrv) ends = g_strsplit(text, "-", 2);
    return ends[0] && parse_position(ends[0], table, first) &&
           parse_position(ends[1] ? ends[1] : ends[0], table, last) && *first <= *last;
}

static gboolean belongs_in_range(const AditOption *option, const AditAttribute *attribute)
{
    return !option || option->types == 0 ||
           (adit_option_suits(option, attribute) && attribute->role != ADIT_ROLE_CLASS);
}

GArray *adit_option_columns(const AditOption *option, const char *list, const AditTable *table,
                            GError **error)
{
    g_auto(GStrv) items = adit_list_split(list);
    g_autoptr(GArray) columns = g_array_new(FALSE, FALSE, sizeof(guint));
    g_autofree guint8 *listed = g_new0(guint8, table->columns);
    g_autoptr(AditLabels) names = adit_labels_new();
    const gboolean indexed = g_strv_length(items) > SHORT_LIST;
    for (guint column = 0; indexed && column < table->columns; column++)
        adit_labels_add(names, table->attributes[column]->name);
    for (char **item = items; *item; item++) {
        guint64 first =
            (indexed ? adit_labels_find(names, *item) : adit_table_find(table, *item)) + 1;
        guint64 last = first;
        if (first == 0 && !parse_range(*item, table, &first, &last)) {
            first = last = adit_table_require(table, g_strstrip(*item), error) + 1;
            if (first == 0)
                return NULL;
        }
        for (guint column = first - 1; column < last; column++) {
            if (listed[column] ||
                (first < last && !belongs_in_range(option, table->attributes[column])))
                continue;
            g_array_append_val(columns, column);
            listed[column] = TRUE;
        }
    }
    return g_steal_pointer(&columns);
}

GStrv adit_split_words(const char *text, GError **error)
{
    GStrv words = NULL;
    g_autoptr(GError) failure = NULL;
    if (g_shell_parse_argv(text, NULL, &words, &failure))
        return words;
    if (failure->code == G_SHELL_ERROR_EMPTY_STRING)
        return g_new0(char *, 1);
    return adit_fail_null(error, ADIT_ERROR_USAGE, "%s", failure->message);
}
