/* Files that span many blocks and pieces, which take the fast paths. */
#include "readings.h"
#include "support/tables.h"

#include <string.h>

static void append_number(GString *text, GRand *random)
{
    g_string_append(text, g_rand_boolean(random) ? "-" : "");
    for (int digits = g_rand_int_range(random, 1, 10); digits > 0; digits--)
        g_string_append_c(text, (char)g_rand_int_range(random, '0', '9' + 1));
    if (g_rand_int_range(random, 0, 8) == 0)
        return;
    g_string_append_c(text, '.');
    for (int digits = g_rand_int_range(random, 0, 21); digits > 0; digits--)
        g_string_append_c(text, (char)g_rand_int_range(random, '0', '9' + 1));
    if (g_rand_int_range(random, 0, 20) == 0)
        g_string_append_printf(text, "e%d", g_rand_int_range(random, -320, 290));
}

ADIT_TEST("/io/large/numbers-round-as-in-the-c-library", numbers_round_correctly)
{
    enum {
        ROWS = 100000
    };
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(GString) text = g_string_new("n,x\n");
    g_autofree double *expected = g_new(double, ROWS);
    for (int row = 0; row < ROWS; row++) {
        const gsize start = g_string_append(text, "1,")->len;
        /* Above 2^52, a half lies midway between two doubles. */
        if (row % 100 == 0)
            g_string_append_printf(text, "4503599627%06d.5", 400000 + row);
        else
            append_number(text, random);
        expected[row] = g_ascii_strtod(text->str + start, NULL);
        g_string_append_c(text, '\n');
    }
    g_autoptr(AditTable) table = test_parse("t.csv", text->str);
    g_assert_cmpmem(adit_table_stored_column(table, 1)->values, table->rows * sizeof(double),
                    expected, ROWS * sizeof(double));
}

/* Lines that end in a lone CR are all left to the scanner. */
ADIT_TEST("/io/large/blocks-agree-with-the-scanner", blocks_agree_with_the_scanner)
{
    static const char *const numbers[] = {"1",  "-2.5", "\"3.25\"", "",   " 4 ",           "NA",
                                          ".5", "5.",   "1e3",      "+7", "123456789.125", "\"\""};
    static const char *const texts[] = {
        "a", "a long label", "a long labe1", "\"b,c\"", "\"d\"\"e\"", "\"f\ng\"",
        "",  "5\" nail",     " \"h\" ",      "\"i\" j", "Άρτα",       "'=1"};
    static const char *const ends[] = {"\n", "\r\n", "\n\n", "\n,,,\n", ",\n"};
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    g_autoptr(GString) fast = g_string_new("x,c,y,d\n");
    g_autoptr(GString) slow = g_string_new("x,c,y,d\r");
    for (int row = 0; row < 100000; row++) {
        const gsize start = fast->len;
        /* The first half has no irregular quote, so that whole pieces are regular. */
        for (int column = 0; column < 4; column++)
            g_string_append(column ? g_string_append_c(fast, ',') : fast,
                            column % 2 ? texts[g_rand_int_range(random, 0, row < 50000 ? 7 : 12)]
                                       : numbers[g_rand_int_range(random, 0, 12)]);
        g_string_append_c(g_string_append(slow, fast->str + start), '\r');
        g_string_append(fast, ends[g_rand_int_range(random, 0, row % 50 == 49 ? 5 : 2)]);
    }
    g_autoptr(AditTable) actual = test_parse("t.csv", fast->str);
    g_autoptr(AditTable) expected = test_parse("t.csv", slow->str);
    g_assert_cmpuint(expected->rows, >, 99000);
    g_assert_cmpint(expected->attributes[2]->type, ==, ADIT_NUMERIC);
    assert_tables_equal(actual, expected, 0);
}

static GBytes *rows_then(const char *row, int count, const char *last)
{
    GString *text = g_string_new("x;d\n");
    for (int i = 0; i < count; i++)
        g_string_append(text, row);
    return g_string_free_to_bytes(g_string_append(text, last));
}

ADIT_TEST("/io/large/the-whole-column-decides", the_whole_column_decides)
{
    g_autoptr(GBytes) bytes = rows_then("1.50;2024-01-31\n", 80000, "many;soon\n");
    g_autoptr(AditJob) job = adit_job_new();
    g_autoptr(AditTable) table = test_try_bytes(bytes, "t.csv", NULL, job, NULL);
    g_assert_cmpuint(table->rows, ==, 80001);
    g_assert_cmpstr(adit_labels_get(table->attributes[0]->labels, 0), ==, "1.50");
    g_assert_cmpstr(adit_labels_get(table->attributes[1]->labels, 1), ==, "soon");
    g_auto(GStrv) warnings = adit_job_dup_warnings(job);
    assert_contains(warnings[0], "row 80001 holds “many”");
}

ADIT_TEST("/io/large/a-late-doubtful-mark", a_late_doubtful_mark)
{
    g_autoptr(GBytes) bytes = rows_then("1;2\n", 500, "1,234;2\n");
    g_autoptr(AditJob) job = adit_job_new();
    g_autoptr(AditTable) table = test_try_bytes(bytes, "t.csv", NULL, job, NULL);
    g_assert_cmpint(table->attributes[0]->type, ==, ADIT_NUMERIC);
    g_auto(GStrv) warnings = adit_job_dup_warnings(job);
    assert_contains(warnings[0], "The mark in “1,234”");
}

ADIT_TEST("/io/large/a-late-fault-names-its-line", a_late_fault_names_its_line)
{
    g_autoptr(GBytes) bytes = rows_then("1;\"a\r\nb\"\r\n", 150000, "1;2;3\r\n1;2\r\n");
    assert_reading(&(Reading){.message = "t.csv:300002: The line has more than 2", .name = "t.csv"},
                   bytes);
}

ADIT_TEST("/io/large/sparse-stays-sparse", sparse_stays_sparse)
{
    g_autoptr(AditTable) table = test_parse("t.libsvm", "1 5:1 20000:2\n2 7:1\n1 7:3\n");
    gsize stored = 0;
    for (guint column = 0; column < 20000; column++)
        stored += adit_table_stored_column(table, column)->stored;
    g_assert_cmpuint(stored, ==, 4);
}
