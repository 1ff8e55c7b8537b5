#include "engine/io/write.h"
#include "engine/table/builder.h"
#include "readings.h"
#include "support/tables.h"

#include <glib/gstdio.h>
#include <string.h>

static const char *const TEXTS[] = {
    "plain",     "two words",  " padded ",   "it's",  "\"quoted\"", "a,b",         "a;b", "a|b",
    "tab\there", "two\nlines", "cr\rlf\r\n", "50%",   "{x}",        "back\\slash", "?",   "NA",
    "",          "=1+1",       "+SUM(A1)",   "-x",    "@cmd",       "'=1",         "'",   "<&>",
    "]]>",       "Άρτα",       "Đakovo",     "#hash", "Total",      "sep=;"};

static double random_number(GRand *random)
{
    static const double edges[] = {0,      1e-9, 0.1 + 0.2, 5e-324, 1.7976931348623157e308,
                                   0x1p53, 1e22, -HUGE_VAL, 1.125,  2024};
    switch (g_rand_int_range(random, 0, 4)) {
    case 0:
        return edges[g_rand_int_range(random, 0, G_N_ELEMENTS(edges))];
    case 1:
        return g_rand_int_range(random, -1000, 1000);
    case 2:
        return g_rand_double_range(random, -10, 10);
    default:
        return ldexp(g_rand_double(random), g_rand_int_range(random, -1000, 1000));
    }
}

static void add_random_column(AditTableBuilder *builder, gsize rows, const char *name,
                              AditType type, gboolean sparse, GRand *random)
{
    AditAttribute *attribute = adit_attribute_new(name, type, NULL);
    for (gsize i = 0; attribute->labels && i < G_N_ELEMENTS(TEXTS); i++)
        adit_labels_add(attribute->labels, TEXTS[i]);
    AditColumn *column = adit_column_new_growing(sparse);
    const double unit = g_rand_boolean(random) ? 86400000 : 1001;
    for (gsize row = 0; row < rows; row++) {
        const double value = attribute->labels   ? g_rand_int_range(random, 0, G_N_ELEMENTS(TEXTS))
                             : type == ADIT_DATE ? unit * g_rand_int_range(random, -99999, 99999)
                                                 : random_number(random);
        const int draw = g_rand_int_range(random, 0, 10);
        adit_column_append(column, row,
                           draw == 0            ? (double)NAN
                           : sparse && draw > 3 ? 0
                                                : value,
                           NULL);
    }
    adit_column_finish(column, rows, NULL);
    adit_table_builder_add(builder, attribute, column);
}

/* CSV has no place for weights, for spaces around a name, or for the kind of a text. */
static AditTable *random_table(guint32 seed, gboolean for_csv)
{
    static const char *const names[] = {"x",    "2024",  "two words", "=name", "c,d",
                                        "it's", "βροχή", "7",         "?",     "%"};
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    const gsize rows = g_rand_int_range(random, 150, 250);
    g_autoptr(AditTableBuilder) builder = adit_table_builder_new("a 'name'", rows);
    for (int columns = g_rand_int_range(random, 1, 6); columns > 0; columns--) {
        const AditType type = g_rand_int_range(random, 0, 4);
        add_random_column(builder, rows, names[g_rand_int_range(random, 0, G_N_ELEMENTS(names))],
                          for_csv && type == ADIT_STRING ? ADIT_NOMINAL : type, seed % 3 == 0,
                          random);
    }
    g_autoptr(AditTable) table = adit_table_builder_finish(builder);
    g_autofree double *weights = g_new(double, rows);
    for (gsize row = 0; row < rows; row++)
        weights[row] = g_rand_double(random);
    return adit_table_with_weights(table, for_csv || seed % 2 ? NULL : weights, NULL);
}

static void check_identity(gconstpointer format)
{
    g_autofree char *name = g_strconcat("t.", format, NULL);
    for (guint32 seed = 1; seed <= 100; seed++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(AditTable) table = random_table(seed, g_str_has_suffix(format, "sv"));
        g_autoptr(GBytes) bytes = adit_write_bytes(table, format, test_job(), NULL);
        g_autoptr(AditTable) read = adit_read_bytes(bytes, name, NULL, test_job(), &error);
        g_assert_no_error(error);
        assert_tables_equal(read, table, 0);
    }
}

ADIT_SUITE(add_identities)
{
    static const char *const formats[] = {"arff", "xrff", "csv", "tsv"};
    for (gsize i = 0; i < G_N_ELEMENTS(formats); i++) {
        g_autofree char *path = g_strconcat("/io/write/reads-back/", formats[i], NULL);
        g_test_add_data_func(path, formats[i], check_identity);
    }
}

ADIT_TEST("/io/write/formulas-stay-text", formulas_stay_text)
{
    g_autoptr(AditTable) table = test_parse(
        "t.arff", "@relation r\n@attribute =s string\n@attribute x "
                  "real\n@data\n=A1,-1\n+A1,2\n-A1,3\n@A1,4\n' =A1',5\n'\\t1',6\n'a;=A1',7\n");
    g_autoptr(GBytes) bytes = adit_write_bytes(table, "csv", test_job(), NULL);
    g_autofree char *text = g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    g_assert_cmpstr(
        text, ==, "'=s,x\n'=A1,-1\n'+A1,2\n'-A1,3\n'@A1,4\n\"' =A1\",5\n\"'\t1\",6\n\"a;=A1\",7\n");
}

ADIT_TEST("/io/write/xrff-keeps-roles", xrff_keeps_roles)
{
    g_autoptr(AditTable) table =
        test_parse("t.tab", "k\tn\ti\tx\nc\td\tc\td\nclass\tmeta\tignore\t\n1\ta\t3\tb\n");
    g_autoptr(GBytes) bytes = adit_write_bytes(table, "xrff", test_job(), NULL);
    assert_reading(
        &(Reading){.table = "k:numeric*,n:nominal^,i:numeric~,x:nominal|1,a,3,b", .name = "t.xrff"},
        bytes);
}

/* Fails unless the folder holds nothing else. */
static void remove_with_folder(GFile *file, const char *folder)
{
    g_assert_true(g_file_delete(file, NULL, NULL));
    g_assert_cmpint(g_rmdir(folder), ==, 0);
}

ADIT_TEST("/io/write/stop-keeps-the-former-file", stop_keeps_the_former_file)
{
    g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
    g_autoptr(GFile) file = g_file_new_build_filename(folder, "t.ARFF.gz", NULL);
    g_autoptr(AditTable) former = random_table(1, FALSE);
    g_autoptr(AditTable) later = random_table(2, FALSE);
    g_assert_true(adit_write_file(former, file, test_job(), NULL));
    g_autoptr(AditJob) job = adit_job_new();
    adit_job_stop(job);
    g_autoptr(GError) error = NULL;
    g_assert_false(adit_write_file(later, file, job, &error));
    g_assert_error(error, ADIT_ERROR, ADIT_ERROR_STOPPED);
    g_autoptr(AditTable) read = adit_read_file(file, NULL, test_job(), NULL);
    assert_tables_equal(read, former, 0);
    remove_with_folder(file, folder);
}

ADIT_TEST("/io/write/links-and-permissions-stay", links_and_permissions_stay)
{
    g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
    g_autoptr(GFile) file = g_file_new_build_filename(folder, "t.csv", NULL);
    g_autoptr(GFile) link = g_file_new_build_filename(folder, "link.csv", NULL);
    g_file_set_contents_full(g_file_peek_path(file), "old", -1, 0, 0600, NULL);
    g_assert_true(g_file_make_symbolic_link(link, "t.csv", NULL, NULL));
    g_autoptr(AditTable) table = test_parse("t.csv", "x\n1\n");
    g_assert_true(adit_write_file(table, link, test_job(), NULL));
    GStatBuf status;
    g_assert_cmpint(g_stat(g_file_peek_path(file), &status), ==, 0);
    g_assert_cmpint(status.st_mode & 0777, ==, 0600);
    g_assert_cmpint(status.st_size, ==, 6);
    g_file_delete(link, NULL, NULL);
    remove_with_folder(file, folder);
}

ADIT_TEST("/io/write/refusals", writing_names_the_cause)
{
    const char *const refusals[][2] = {{"absent/t.csv", "t.csv: Cannot save: No such file"},
                                       {"t.pdf", "must end in .arff"}};
    g_autoptr(AditTable) table = test_parse("t.csv", "x\n1\n");
    for (gsize i = 0; i < G_N_ELEMENTS(refusals); i++) {
        g_autoptr(GFile) file = g_file_new_for_path(refusals[i][0]);
        g_autoptr(GError) error = NULL;
        g_assert_false(adit_write_file(table, file, test_job(), &error));
        assert_contains(error->message, refusals[i][1]);
    }
}

ADIT_TEST("/io/write/xrff-and-control-characters", control_characters_in_xrff)
{
    g_autoptr(AditTable) table =
        test_parse("t.arff", "@relation r\n@attribute s string\n@data\na\033b\xef\xbf\xbf\n");
    g_autoptr(AditJob) job = adit_job_new();
    g_autoptr(GBytes) bytes = adit_write_bytes(table, "xrff", job, NULL);
    assert_reading(&(Reading){.table = "s:string|a\ufffdb\ufffd", .name = "t.xrff"}, bytes);
    g_auto(GStrv) warnings = adit_job_dup_warnings(job);
    assert_contains(warnings[0], "control characters in “s”");
}
