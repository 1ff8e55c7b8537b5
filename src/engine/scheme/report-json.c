#include "engine/scheme/report.h"

#include <json-glib/json-glib.h>
#include <math.h>

static void add_number(JsonBuilder *json, double value)
{
    if (!isfinite(value))
        json_builder_add_null_value(json);
    else if (value == floor(value) && fabs(value) < 0x1p53)
        json_builder_add_int_value(json, (gint64)value);
    else
        json_builder_add_double_value(json, value);
}

static void add_numbers(JsonBuilder *json, const double *values, gsize count)
{
    json_builder_begin_array(json);
    for (gsize i = 0; i < count; i++)
        add_number(json, values[i]);
    json_builder_end_array(json);
}

static void add_text(JsonBuilder *json, const char *text, gboolean is_list)
{
    if (!is_list) {
        json_builder_add_string_value(json, text);
        return;
    }
    g_auto(GStrv) items = g_strsplit(text, ADIT_LIST_END, -1);
    json_builder_begin_array(json);
    for (char **item = items; item[0] && item[1]; item++)
        json_builder_add_string_value(json, *item);
    json_builder_end_array(json);
}

static void add_record(JsonBuilder *json, const AditTable *table, gsize row)
{
    json_builder_begin_object(json);
    for (guint column = 0; column < table->columns; column++) {
        const AditAttribute *attribute = table->attributes[column];
        const double value = adit_table_value(table, row, column);
        json_builder_set_member_name(json, attribute->name);
        if (attribute->labels && !isnan(value))
            add_text(json, adit_labels_get(attribute->labels, (guint)value), attribute->is_list);
        else
            add_number(json, value);
    }
    json_builder_end_object(json);
}

static void add_section(JsonBuilder *json, const AditSection *section)
{
    json_builder_set_member_name(json, section->id);
    if (section->type == ADIT_SECTION_NUMBER) {
        add_number(json, section->values[0]);
    } else if (section->type == ADIT_SECTION_TEXT) {
        json_builder_add_string_value(json, section->text);
    } else if (section->type == ADIT_SECTION_SERIES) {
        add_numbers(json, section->values, section->rows);
    } else {
        json_builder_begin_array(json);
        for (gsize row = 0; section->table && row < section->table->rows; row++)
            add_record(json, section->table, row);
        for (gsize row = 0; row < section->rows; row++)
            add_numbers(json, section->values + row * section->columns, section->columns);
        json_builder_end_array(json);
    }
}

char *adit_report_to_json(const AditReport *report)
{
    g_autoptr(JsonBuilder) json = json_builder_new();
    json_builder_begin_object(json);
    for (guint i = 0; i < report->sections->len; i++) {
        const AditSection *section = report->sections->pdata[i];
        if (!(section->flags & ADIT_NOT_IN_JSON))
            add_section(json, section);
    }

    json_builder_set_member_name(json, "warnings");
    json_builder_begin_array(json);
    for (char **warning = report->warnings; *warning; warning++)
        json_builder_add_string_value(json, *warning);
    json_builder_end_array(json);

    json_builder_set_member_name(json, "seconds");
    json_builder_begin_object(json);
    for (guint i = 0; report->phases && i < report->phases->len; i++) {
        const AditPhase *phase = &g_array_index(report->phases, AditPhase, i);
        json_builder_set_member_name(json, phase->name);
        json_builder_add_double_value(json, phase->seconds);
    }
    json_builder_end_object(json);
    json_builder_end_object(json);

    g_autoptr(JsonNode) root = json_builder_get_root(json);
    return json_to_string(root, FALSE);
}
