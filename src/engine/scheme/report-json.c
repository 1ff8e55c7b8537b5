/* Written straight to text: a tree of JSON nodes takes gigabytes for a million rules. */
#include "engine/scheme/report.h"

#include <json-glib/json-glib.h>
#include <math.h>
#include <string.h>

enum {
    REMEMBERED_NUMBERS = 1 << 14,
};

typedef struct {
    double value;
    AditNumberText text;
} Number;

typedef struct {
    GString *text;
    GHashTable *quoted; /* text → its JSON form */
    Number *numbers;    /* the ratios of counts in a long table repeat, and printing them is slow */
} Writer;

static void append(const Writer *writer, const char *text)
{
    g_string_append(writer->text, text);
}

/* Every value is followed by a comma, which the end of its container takes back. */
static void close_with(const Writer *writer, const char *bracket)
{
    if (writer->text->str[writer->text->len - 1] == ',')
        g_string_truncate(writer->text, writer->text->len - 1);
    append(writer, bracket);
}

static void add_number(const Writer *writer, double value)
{
    guint64 bits;
    memcpy(&bits, &value, sizeof bits);
    Number *number =
        &writer->numbers[(bits ^ bits >> 32) * 0x9e3779b97f4a7c15 >> 40 & (REMEMBERED_NUMBERS - 1)];
    if (isfinite(value) && (number->value != value || !number->text.text[0]))
        *number = (Number){value, adit_number_exact(value + 0.0)};
    append(writer, isfinite(value) ? number->text.text : "null");
    g_string_append_c(writer->text, ',');
}

static void add_numbers(const Writer *writer, const double *values, gsize count)
{
    append(writer, "[");
    for (gsize i = 0; i < count; i++)
        add_number(writer, values[i]);
    close_with(writer, "],");
}

static const char *quote(const Writer *writer, const char *text)
{
    char *quoted = g_hash_table_lookup(writer->quoted, text);
    if (!quoted) {
        g_autoptr(JsonNode) node = json_node_init_string(json_node_alloc(), text);
        quoted = json_to_string(node, FALSE);
        g_hash_table_insert(writer->quoted, g_strdup(text), quoted);
    }
    return quoted;
}

static void add_string(const Writer *writer, const char *text)
{
    g_string_append_c(g_string_append(writer->text, quote(writer, text)), ',');
}

static void add_key(const Writer *writer, const char *key)
{
    g_string_append_c(g_string_append(writer->text, quote(writer, key)), ':');
}

static void add_list(const Writer *writer, const char *list)
{
    g_autofree char *items = g_strdup(list);
    append(writer, "[");
    for (char *item = items, *end; (end = strchr(item, ADIT_LIST_END[0])); item = end + 1) {
        *end = '\0';
        add_string(writer, item);
    }
    close_with(writer, "],");
}

static void add_record(const Writer *writer, const AditTable *table, gsize row)
{
    append(writer, "{");
    for (guint column = 0; column < table->columns; column++) {
        const AditAttribute *attribute = table->attributes[column];
        const double value = adit_table_value(table, row, column);
        add_key(writer, attribute->name);
        if (!attribute->labels || isnan(value))
            add_number(writer, value);
        else if (attribute->is_list)
            add_list(writer, adit_labels_get(attribute->labels, (guint)value));
        else
            add_string(writer, adit_labels_get(attribute->labels, (guint)value));
    }
    close_with(writer, "},");
}

static void add_section(const Writer *writer, const AditSection *section)
{
    add_key(writer, section->id);
    if (section->type == ADIT_SECTION_NUMBER) {
        add_number(writer, section->values[0]);
    } else if (section->type == ADIT_SECTION_TEXT) {
        add_string(writer, section->text);
    } else if (section->type == ADIT_SECTION_SERIES) {
        add_numbers(writer, section->values, section->rows);
    } else {
        append(writer, "[");
        for (gsize row = 0; section->table && row < section->table->rows; row++)
            add_record(writer, section->table, row);
        for (gsize row = 0; row < section->rows; row++)
            add_numbers(writer, section->values + row * section->columns, section->columns);
        close_with(writer, "],");
    }
}

char *adit_report_to_json(const AditReport *report)
{
    g_autoptr(GHashTable) quoted = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autofree Number *numbers = g_new0(Number, REMEMBERED_NUMBERS);
    const Writer writer = {g_string_new("{"), quoted, numbers};
    for (guint i = 0; i < report->sections->len; i++) {
        const AditSection *section = report->sections->pdata[i];
        if (!(section->flags & ADIT_NOT_IN_JSON))
            add_section(&writer, section);
    }

    add_key(&writer, "warnings");
    append(&writer, "[");
    for (char **warning = report->warnings; *warning; warning++)
        add_string(&writer, *warning);
    close_with(&writer, "],");

    add_key(&writer, "seconds");
    append(&writer, "{");
    for (guint i = 0; report->phases && i < report->phases->len; i++) {
        const AditPhase *phase = &g_array_index(report->phases, AditPhase, i);
        add_key(&writer, phase->name);
        add_number(&writer, phase->seconds);
    }
    close_with(&writer, "}}");
    return g_string_free(writer.text, FALSE);
}
