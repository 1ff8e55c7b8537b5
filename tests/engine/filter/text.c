#include "checks.h"

#include "engine/table/roles.h"

static AditTable *texts(const char *rows)
{
    g_autofree char *file =
        g_strconcat("@attribute t string\n@attribute class {p,q}\n@data\n", rows, NULL);
    return test_classed(file);
}

ADIT_TEST("/word-vectors/unicode", unicode_words)
{
    /* The second “čaj” is spelt with a combining caron. */
    g_autoptr(AditTable) table = texts("'ΛΌΓΟΣ, λόγος—Čaj 42',p\n'c\u030Caj b2b 中文',q\n?,q\n");
    assert_filtered("word-vectors", table,
                    "b2b,čaj,λόγος,中,文,class|0,1,2,0,0,p|1,1,0,1,1,q|0,0,0,0,0,q");
}

ADIT_TEST("/word-vectors/options", word_options)
{
    g_autoptr(AditTable) table = texts("'the cat the class',p\n'The dog cat cat',q\n'the',q\n");
    assert_filtered("word-vectors", table,
                    "cat,class (2),dog,the,class|1,1,0,2,p|2,0,1,1,q|0,0,0,1,q");
    assert_filtered("word-vectors min-frequency=2 values=presence", table,
                    "cat,the,class|1,1,p|1,1,q|0,1,q");
    assert_filtered("word-vectors words=1 stop-words='THE, a'", table, "cat,class|1,p|2,q|0,q");
    /* ln(3/2) is 0.4055, and ln(3/3) is 0. */
    assert_filtered("word-vectors words=2 values=tf-idf", table,
                    "cat,the,class|0.4055,0,p|0.8109,0,q|0,0,q");

    g_autoptr(AditPipeline) pipeline = PIPELINE(table, "word-vectors words=2");
    g_autoptr(AditTable) other = texts("'a new cat',q\n");
    g_autoptr(AditTable) applied = adit_pipeline_apply(pipeline, other, test_job(), NULL);
    assert_cells(applied, "cat,the,class|1,0,q");
}

/* Weka 3.6.14, with -c last. */
ADIT_TEST("/word-vectors/as-weka", word_vectors_as_weka)
{
    g_autoptr(AditTable) file = test_example("ReutersCorn-test.arff.gz");
    g_autoptr(AditTable) news = adit_table_with_class(file, 1);
    g_autoptr(AditTable) words = test_filter("StringToWordVector -C -I", news);
    g_assert_cmpuint(words->columns, ==, 2168);
    assert_close(adit_table_value(words, 0, adit_table_find(words, "&lt")), 1.85003, 1e-5);
    assert_close(adit_table_value(words, 0, adit_table_find(words, "10")), 2.059769, 1e-6);
}

ADIT_TEST("/pairs-to-baskets/by-hand", baskets_by_hand)
{
    g_autoptr(AditTable) pairs =
        test_classed("@attribute receipt numeric\n@attribute item {tea,unsold,feta}\n@data\n"
                     "12,feta\n7,tea\n12,tea\n12,feta\n30,?\n?,tea\n");
    g_autoptr(AditTable) baskets = test_filter("pairs-to-baskets", pairs);
    assert_cells(baskets, "receipt,tea,feta|7,1,0|12,1,1|30,0,0");
    g_assert_cmpuint(baskets->input_count, ==, 2);
    g_assert_true(adit_table_stored_column(baskets, 1)->sparse);
}
