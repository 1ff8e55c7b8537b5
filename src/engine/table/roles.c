#include "engine/table/roles.h"

static void set_role(GPtrArray *attributes, guint column, AditRole role)
{
    g_autoptr(AditAttribute) former = attributes->pdata[column];
    AditAttribute *changed = attributes->pdata[column] = adit_attribute_copy(former);
    changed->role = role;
}

AditTable *adit_table_with_role(const AditTable *table, const guint *columns, guint count,
                                AditRole role)
{
    g_assert(role != ADIT_ROLE_CLASS || count == 1);
    GPtrArray *attributes =
        g_ptr_array_new_full(table->columns, (GDestroyNotify)adit_attribute_unref);
    for (guint column = 0; column < table->columns; column++)
        g_ptr_array_add(attributes, adit_attribute_ref(table->attributes[column]));
    if (role == ADIT_ROLE_CLASS && table->class_column >= 0)
        set_role(attributes, table->class_column, ADIT_ROLE_INPUT);
    for (guint i = 0; i < count; i++)
        set_role(attributes, columns[i], role);
    return adit_table_with_attributes(table, attributes);
}

AditTable *adit_table_with_class(const AditTable *table, gint column)
{
    if (column == table->class_column)
        return adit_table_ref(table);
    if (column < 0)
        return adit_table_with_role(table, &(guint){table->class_column}, 1, ADIT_ROLE_INPUT);
    return adit_table_with_role(table, &(guint){column}, 1, ADIT_ROLE_CLASS);
}

AditTable *adit_table_with_default_class(const AditTable *table, gboolean any_type)
{
    if (table->class_column >= 0 || table->input_count == 0)
        return adit_table_ref(table);
    const guint last = table->inputs[table->input_count - 1];
    const gboolean suits = any_type || (last == table->columns - 1 && table->input_count > 1 &&
                                        table->attributes[last]->type == ADIT_NOMINAL);
    return adit_table_with_class(table, suits ? (gint)last : -1);
}
