/* Feeds the readers. Whatever they accept must be text, and must survive writing and reading. */
#include "engine/io/archives.h"
#include "engine/io/read.h"
#include "engine/io/write.h"
#include "fuzz/fuzz.h"

#include <glib/gstdio.h>
#include <string.h>

enum {
    MEMORY_BUDGET = 1 << 25,
    MOST_CELLS_WRITTEN = 1 << 14,
};

/* What the user might set. The input's length picks one, so that a seed can be an ordinary file. */
static const char *const OPTIONS[] = {
    "",
    "",
    "",
    "",
    "decimal=comma dates=month-first",
    "header=two skip=1 footer=1",
    "header=no types=1:date,2:numeric",
    "header=yes types=1:nominal sheet=2",
};
static const char *const TEXT_OPTIONS[] = {
    "",
    "",
    "",
    "",
    "",
    "format=tab",
    "format=libsvm",
    "format=basket",
    "format=basket-list",
    "format=c45",
    "separator=space",
    "separator=comma",
    "encoding=WINDOWS-1253",
};

static void assert_text(const char *text)
{
    g_assert_true(g_utf8_validate(text, -1, NULL));
}

static void check_table(const AditTable *table, const AditJob *job)
{
    for (guint column = 0; column < table->columns; column++) {
        const AditAttribute *attribute = table->attributes[column];
        assert_text(attribute->name);
        for (guint i = 0; i < adit_labels_count(attribute->labels); i++)
            assert_text(adit_labels_get(attribute->labels, i));
    }
    if ((table->rows + 1) * table->columns > MOST_CELLS_WRITTEN)
        return;
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) written = adit_write_bytes(table, "arff", job, NULL);
    g_autoptr(AditTable) again = adit_read_bytes(written, "t.arff", NULL, job, &error);
    g_assert_no_error(error);
    g_autoptr(GBytes) rewritten = adit_write_bytes(again, "arff", job, NULL);
    g_assert_cmpuint(again->rows, ==, table->rows);
    g_assert_true(table->has_sparse || g_bytes_equal(written, rewritten));
}

/* A form feed parts the files of a workbook or of a C4.5 pair. */
static GStrv split_parts(GBytes *bytes)
{
    g_autofree char *text = g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    return g_strsplit(text, "\f", 32);
}

/* Paths and contents alternate, since a mutated zip file would seldom get past its checksums. */
static GBytes *zip_parts(GBytes *bytes)
{
    g_auto(GStrv) parts = split_parts(bytes);
    const guint count = g_strv_length(parts);
    /* libarchive leaks when it fails to write a path. */
    for (guint i = 0; i < count; i += 2)
        if (!*parts[i] || !g_str_is_ascii(parts[i]))
            return g_bytes_ref(bytes);
    return count > 0 && count % 2 == 0 && !g_str_has_prefix(parts[0], "PK")
               ? test_zip((const char *const *)parts)
               : g_bytes_ref(bytes);
}

static AditTable *read_pair(GBytes *bytes, const AditJob *job, GError **error)
{
    g_auto(GStrv) parts = split_parts(bytes);
    g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
    g_autofree char *names = g_build_filename(folder, "t.names", NULL);
    g_autofree char *data = g_build_filename(folder, "t.data", NULL);
    g_file_set_contents_full(names, parts[0] ? parts[0] : "", -1, G_FILE_SET_CONTENTS_NONE, 0600,
                             NULL);
    g_file_set_contents_full(data, parts[0] && parts[1] ? parts[1] : "", -1,
                             G_FILE_SET_CONTENTS_NONE, 0600, NULL);
    g_autoptr(GFile) file = g_file_new_for_path(names);
    AditTable *table = adit_read_file(file, NULL, job, error);
    g_remove(names);
    g_remove(data);
    g_rmdir(folder);
    return table;
}

static AditTable *read_input(GBytes *bytes, const AditJob *job, GError **error)
{
    const gsize size = g_bytes_get_size(bytes);
    g_autoptr(AditSettings) options = adit_settings_new_for("import", adit_read_options);
    adit_settings_apply(options, OPTIONS[size % G_N_ELEMENTS(OPTIONS)], NULL);
    if (g_str_equal(FUZZ_TARGET, "spreadsheets")) {
        g_autoptr(GBytes) archive = zip_parts(bytes);
        const gboolean is_ods =
            g_strstr_len(g_bytes_get_data(bytes, NULL), size, "content.xml") != NULL;
        return adit_read_bytes(archive, is_ods ? "t.ods" : "t.xlsx", options, job, error);
    }
    if (g_str_equal(FUZZ_TARGET, "tables"))
        adit_settings_apply(options, TEXT_OPTIONS[size % G_N_ELEMENTS(TEXT_OPTIONS)], NULL);
    return adit_settings_is(options, "format", "c45")
               ? read_pair(bytes, job, error)
               : adit_read_bytes(bytes, "t." FUZZ_TARGET, options, job, error);
}

int LLVMFuzzerTestOneInput(const guint8 *data, size_t size)
{
    if (size == 0)
        return 0;
    g_autoptr(GBytes) bytes = g_bytes_new(data, size);
    g_autoptr(AditJob) job = adit_job_new();
    job->threads = 1;
    job->memory_budget = MEMORY_BUDGET;
    g_autoptr(GError) error = NULL;
    g_autoptr(AditTable) table = read_input(bytes, job, &error);
    g_assert_true((table == NULL) != (error == NULL));
    g_auto(GStrv) warnings = adit_job_dup_warnings(job);
    for (char **warning = warnings; *warning; warning++)
        assert_text(*warning);
    if (table)
        check_table(table, job);
    else
        assert_text(error->message);
    return 0;
}
