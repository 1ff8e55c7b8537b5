#include "engine/io/write.h"

#include "engine/base/number.h"

#include <math.h>

GBytes *adit_write_bytes(const AditTable *table, const char *format, const AditJob *job,
                         GError **error)
{
    const char separator = g_str_equal(format, "tsv") ? '\t' : ',';
    GString *text = g_string_new(NULL);
    for (gsize line = 0; line <= table->rows; line++) {
        for (guint column = 0; column < table->columns; column++) {
            const AditAttribute *attribute = table->attributes[column];
            const double value = line ? adit_table_value(table, line - 1, column) : 0;
            if (line == 0)
                g_string_append(text, attribute->name);
            else if (!isnan(value))
                g_string_append(text, attribute->labels
                                          ? adit_labels_get(attribute->labels, (guint)value)
                                          : adit_number_exact(value).text);
            g_string_append_c(text, column + 1 < table->columns ? separator : '\n');
        }
    }
    return g_string_free_to_bytes(text);
}

gboolean adit_write_file(const AditTable *table, GFile *file, const AditJob *job, GError **error)
{
    g_autoptr(GBytes) bytes = adit_write_bytes(table, "csv", job, error);
    return g_file_replace_contents(file, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes),
                                   NULL, FALSE, G_FILE_CREATE_NONE, NULL, NULL, error);
}
