#include "engine/io/read.h"

#include "engine/io/arff.h"
#include "engine/table/roles.h"

const AditOption adit_read_options[] = {
    {"format", N_("Format"), N_("How the file is laid out"), ADIT_OPTION_CHOICE, "auto",
     .choices = (const AditChoice[]){{"auto", N_("Automatic")}, {"arff", N_("ARFF")}, {0}}},
    {0},
};

AditTable *adit_read_bytes(GBytes *bytes, const char *name, const AditSettings *options,
                           const AditJob *job, GError **error)
{
    g_autoptr(AditTable) table =
        adit_read_arff(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), name, job, error);
    return table ? adit_table_with_default_class(table, FALSE) : NULL;
}

AditTable *adit_read_file(GFile *file, const AditSettings *options, const AditJob *job,
                          GError **error)
{
    g_autofree char *name = g_file_get_basename(file);
    g_autoptr(GBytes) bytes = g_file_load_bytes(file, NULL, NULL, error);
    return bytes ? adit_read_bytes(bytes, name, options, job, error) : NULL;
}
