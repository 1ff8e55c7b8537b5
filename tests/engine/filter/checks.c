#include "checks.h"

#include "engine/table/roles.h"

void assert_cells(const AditTable *table, const char *expected)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint column = 0; column < table->columns; column++)
        g_string_append_printf(text, "%s%s", column ? "," : "", table->attributes[column]->name);
    for (gsize row = 0; row < table->rows; row++) {
        for (guint column = 0; column < table->columns; column++) {
            g_autofree char *cell = adit_attribute_show(table->attributes[column],
                                                        adit_table_value(table, row, column), 4);
            g_string_append_printf(text, "%s%s", column ? "," : "|", cell);
        }
    }
    g_string_replace(text, "−", "-", 0);
    g_assert_cmpstr(text->str, ==, expected);
}

void assert_filtered(const char *filter, const AditTable *table, const char *expected)
{
    g_autoptr(AditTable) output = test_filter(filter, table);
    assert_cells(output, expected);
}

void assert_labels(const AditTable *table, guint column, const char *expected)
{
    const AditLabels *labels = table->attributes[column]->labels;
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint label = 0; label < adit_labels_count(labels); label++)
        g_string_append_printf(text, "%s%s", label ? "|" : "", adit_labels_get(labels, label));
    g_assert_cmpstr(text->str, ==, expected);
}

void assert_refused(const char *filter, const AditTable *table, const char *reason)
{
    g_autoptr(GError) error = NULL;
    g_assert_null(test_try(filter, table, NULL, test_job(), &error));
    assert_contains(error->message, reason);
}

AditTable *test_classed(const char *declarations_and_data)
{
    g_autofree char *text = g_strconcat("@relation r\n", declarations_and_data, NULL);
    g_autoptr(AditTable) table = test_parse("r.arff", text);
    return adit_table_with_class(table, (gint)table->columns - 1);
}
