#include "engine/table/records.h"

#include "engine/table/builder.h"

#include <math.h>

struct AditRecords {
    GPtrArray *attributes;
    GPtrArray *columns;
    gsize cells;
    GError *error;
};

AditRecords *adit_records_new(const AditField *fields)
{
    AditRecords *records = g_new0(AditRecords, 1);
    records->attributes = g_ptr_array_new_with_free_func((GDestroyNotify)adit_attribute_unref);
    records->columns = g_ptr_array_new_with_free_func((GDestroyNotify)adit_column_unref);
    for (const AditField *field = fields; field->id; field++) {
        AditAttribute *attribute = adit_attribute_new(field->id, field->type, NULL);
        attribute->title = field->title;
        attribute->is_list = field->list;
        g_ptr_array_add(records->attributes, attribute);
        g_ptr_array_add(records->columns, adit_column_new_growing(FALSE));
    }
    return records;
}

void adit_records_free(AditRecords *records)
{
    g_ptr_array_unref(records->attributes);
    g_ptr_array_unref(records->columns);
    g_clear_error(&records->error);
    g_free(records);
}

void adit_records_add_number(AditRecords *records, double value)
{
    const guint fields = records->columns->len;
    adit_column_append(records->columns->pdata[records->cells % fields], records->cells / fields,
                       value, &records->error);
    records->cells++;
}

void adit_records_add_text(AditRecords *records, const char *text)
{
    const AditAttribute *attribute =
        records->attributes->pdata[records->cells % records->attributes->len];
    g_assert(attribute->labels);
    adit_records_add_number(records,
                            text ? (double)adit_labels_add(attribute->labels, text) : (double)NAN);
}

void adit_records_add_list(AditRecords *records, const AditLabels *items)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < adit_labels_count(items); i++)
        g_string_append(g_string_append(text, adit_labels_get(items, i)), ADIT_LIST_END);
    adit_records_add_text(records, text->str);
}

AditTable *adit_records_finish(AditRecords *records, GError **error)
{
    const guint fields = records->columns->len;
    g_assert(records->cells % fields == 0);
    if (records->error) {
        g_propagate_error(error, g_steal_pointer(&records->error));
        return NULL;
    }
    const gsize rows = records->cells / fields;
    g_autoptr(AditTableBuilder) builder = adit_table_builder_new("", rows);
    for (guint field = 0; field < fields; field++) {
        if (!adit_column_finish(records->columns->pdata[field], rows, error))
            return NULL;
        adit_table_builder_add(builder, adit_attribute_ref(records->attributes->pdata[field]),
                               adit_column_ref(records->columns->pdata[field]));
    }
    return adit_table_builder_finish(builder);
}
