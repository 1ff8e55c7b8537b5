#include "readings.h"

#include <string.h>

static void spell_value(GString *text, const AditAttribute *attribute, double value)
{
    if (isnan(value))
        g_string_append_c(text, '?');
    else if (attribute->labels)
        g_string_append_printf(
            text, *adit_labels_get(attribute->labels, (guint)value) == '?' ? "'%s'" : "%s",
            adit_labels_get(attribute->labels, (guint)value));
    else if (attribute->type == ADIT_DATE)
        g_string_append(text, adit_date_shown(value).text);
    else
        g_string_append_printf(text, "%.15g", value);
}

char *test_spell(const AditTable *table)
{
    static const char *const roles[] = {"", "*", "^", "~"};
    GString *text = g_string_new(NULL);
    for (guint column = 0; column < table->columns; column++) {
        const AditAttribute *attribute = table->attributes[column];
        g_string_append_printf(text, "%s%s:%s%s", column ? "," : "", attribute->name,
                               adit_type_id(attribute->type),
                               attribute->type == ADIT_STRING ? "" : roles[attribute->role]);
    }
    for (gsize row = 0; row < table->rows; row++) {
        for (guint column = 0; column < table->columns; column++)
            spell_value(g_string_append_c(text, column ? ',' : '|'), table->attributes[column],
                        adit_table_value(table, row, column));
        if (adit_table_weight(table, row) != 1)
            g_string_append_printf(text, "{%g}", adit_table_weight(table, row));
    }
    return g_string_free(text, FALSE);
}

AditTable *test_try_bytes(GBytes *bytes, const char *name, const char *options, const AditJob *job,
                          GError **error)
{
    g_autoptr(AditSettings) settings = adit_settings_new_for("import", adit_read_options);
    g_assert_true(adit_settings_apply(settings, options ? options : "", NULL));
    return adit_read_bytes(bytes, name, settings, job, error);
}

void assert_reading(const Reading *reading, GBytes *bytes)
{
    g_autoptr(AditJob) job = adit_job_new();
    g_autoptr(GError) error = NULL;
    g_autoptr(AditTable) table =
        test_try_bytes(bytes, reading->name, reading->options, job, &error);
    g_autofree char *spelled = table ? test_spell(table) : NULL;
    g_auto(GStrv) warnings = adit_job_dup_warnings(job);
    g_autofree char *said = error ? g_strdup(error->message) : g_strjoinv("\n", warnings);
    g_assert_cmpstr(spelled, ==, reading->table);
    if (!reading->message || !strstr(said, reading->message))
        g_assert_cmpstr(said, ==, reading->message ? reading->message : "");
}

static void check_reading(gconstpointer data)
{
    const Reading *reading = data;
    g_autoptr(GBytes) bytes = g_bytes_new(reading->contents, strlen(reading->contents));
    assert_reading(reading, bytes);
}

void test_add_readings(const char *suite, const char *name, const Reading *readings)
{
    for (; readings->rule; readings++) {
        Reading *named = g_memdup2(readings, sizeof *readings);
        named->name = named->name ? named->name : name;
        g_autofree char *path = g_strdup_printf("/io/%s/%s", suite, readings->rule);
        g_test_add_data_func_full(path, named, check_reading, g_free);
    }
}
