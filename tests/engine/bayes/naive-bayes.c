/* The weather examples are those of Witten and Frank's Data Mining, recomputed without rounding. */
#include "support/harness.h"
#include "support/tables.h"

#include "engine/classify/bayes/naive-bayes.h"
#include "engine/table/match.h"

enum {
    YES,
    NO,
};

typedef struct {
    double yes; /* the predicted probability */
    double scores[2];
    AditFactor factors[5][2];
} Working;

static Working work_out(const char *scheme, const char *example, const char *values)
{
    g_autoptr(AditTable) weather = test_example(example);
    g_autoptr(AditModel) model = test_fit(scheme, weather);
    const char *types = adit_attribute_is_numeric(weather->attributes[1])
                            ? "@attribute temperature real\n@attribute humidity real\n"
                            : "@attribute temperature {cool}\n@attribute humidity {high}\n";
    g_autofree char *text = g_strconcat("@relation q\n@attribute outlook {sunny,overcast,rainy}\n",
                                        types, "@attribute windy {TRUE}\n@data\n", values, NULL);
    g_autoptr(AditTable) file = test_parse("q.arff", text);
    g_autoptr(AditTable) query = adit_table_match(file, weather, test_job(), NULL);
    g_autofree double *probabilities = adit_model_predict(model, query, test_job(), NULL);
    g_autofree AditFactor *factors =
        adit_naive_bayes_explain(adit_as_naive_bayes(model), query, 0, test_job(), NULL);
    Working working = {probabilities[YES], {1, 1}};
    for (int i = 0; i < 10; i++) {
        working.factors[i / 2][i % 2] = factors[i];
        working.scores[i % 2] *= factors[i].value;
    }
    assert_close(working.scores[YES] / (working.scores[YES] + working.scores[NO]), working.yes,
                 1e-12);
    return working;
}

ADIT_TEST("/naive-bayes/textbook-nominal", textbook_nominal)
{
    const Working plain =
        work_out("naive-bayes laplace=0", "weather.nominal.arff", "sunny,cool,high,TRUE");
    assert_close(plain.scores[YES], 1.0 / 189, 1e-15);
    assert_close(plain.scores[NO], 18.0 / 875, 1e-15);
    assert_close(plain.yes, 125.0 / 611, 1e-14);
    assert_close(work_out("naive-bayes", "weather.nominal.arff", "sunny,cool,high,TRUE").yes,
                 392.0 / 1481, 1e-14);
    assert_close(
        work_out("naive-bayes laplace=0", "weather.nominal.arff", "overcast,cool,high,TRUE").yes, 1,
        0);
}

ADIT_TEST("/naive-bayes/textbook-missing", textbook_missing)
{
    const Working plain =
        work_out("naive-bayes laplace=0", "weather.nominal.arff", "?,cool,high,TRUE");
    assert_close(plain.scores[YES], 1.0 / 42, 1e-15);
    assert_close(plain.scores[NO], 6.0 / 175, 1e-15);
    assert_close(plain.yes, 25.0 / 61, 1e-14);
    assert_close(work_out("naive-bayes", "weather.nominal.arff", "?,cool,high,TRUE").yes,
                 784.0 / 1873, 1e-14);
}

ADIT_TEST("/naive-bayes/textbook-numeric", textbook_numeric)
{
    static const double normals[][3] = {{73, 6.1644140030, 0.0339635138},
                                        {74.6, 7.8930349043, 0.0279175795},
                                        {79.1111111111, 10.2157286138, 0.0221275327},
                                        {86.2, 9.7313925006, 0.0379860499}};
    const Working plain =
        work_out("naive-bayes laplace=0", "weather.numeric.arff", "sunny,66,90,TRUE");
    for (int i = 0; i < 4; i++) {
        const AditFactor factor = plain.factors[1 + i / 2][i % 2];
        assert_close(factor.mean, normals[i][0], 5e-11);
        assert_close(factor.deviation, normals[i][1], 5e-11);
        assert_close(factor.value, normals[i][2], 5e-11);
    }
    assert_close(plain.scores[YES], 3.5787083828e-5, 5e-16);
    assert_close(plain.scores[NO], 1.3634724440e-4, 5e-15);
    assert_close(plain.yes, 0.2079020739, 5e-11);
    assert_close(work_out("naive-bayes", "weather.numeric.arff", "sunny,66,90,TRUE").yes,
                 0.2731552154, 5e-11);
    assert_close(
        work_out("naive-bayes numeric=rounded", "weather.numeric.arff", "sunny,66,90,TRUE").yes,
        0.275, 5e-4);
}

ADIT_TEST("/naive-bayes/m-estimate", m_estimate)
{
    static const char *const queries[] = {"sunny,?,?,?", "overcast,?,?,?", "rainy,?,?,?"};
    static const double uniform[] = {3, 5, 4};
    static const double given[] = {2 + 1.5, 4 + 0.75, 3 + 0.75};
    for (int i = 0; i < 3; i++) {
        assert_close(
            work_out("naive-bayes smoothing=m-estimate m=3", "weather.nominal.arff", queries[i])
                .factors[0][YES]
                .value,
            uniform[i] / 12, 1e-15);
        assert_close(work_out("naive-bayes smoothing=m-estimate m=3 priors=outlook:sunny=0.5",
                              "weather.nominal.arff", queries[i])
                         .factors[0][YES]
                         .value,
                     given[i] / 12, 1e-15);
    }
    g_autoptr(AditTable) weather = test_example("weather.nominal.arff");
    g_autoptr(GError) error = NULL;
    g_assert_null(test_try("naive-bayes smoothing=m-estimate priors=windy:TRUE=0.7,windy:FALSE=0.7",
                           weather, NULL, test_job(), &error));
    assert_contains(error->message, "add up to 1.4");
}

ADIT_TEST("/naive-bayes/row-by-row", row_by_row)
{
    g_autoptr(AditTable) labor = test_example("labor.arff");
    g_autoptr(AditModel) whole = test_fit("naive-bayes", labor);
    g_autoptr(AditModel) grown =
        adit_naive_bayes_after(adit_as_naive_bayes(whole), 0, test_job(), NULL);
    for (guint32 row = 0; row < labor->rows; row++) {
        g_autoptr(AditTable) one = adit_table_view(labor, &row, 1, NULL);
        g_autoptr(AditModel) before = grown;
        grown = adit_naive_bayes_update(adit_as_naive_bayes(before), one, test_job(), NULL);
    }
    g_autofree double *expected = adit_model_predict(whole, labor, test_job(), NULL);
    g_autofree double *actual = adit_model_predict(grown, labor, test_job(), NULL);
    for (gsize i = 0; i < 2 * labor->rows; i++)
        assert_close(actual[i], expected[i], 1e-10);
}

/* Weka's NaiveBayesUpdateable, when it streams rows, rounds to hundredths. */
ADIT_TEST("/naive-bayes/given-precision", given_precision)
{
    g_autoptr(AditTable) diabetes = test_example("diabetes.arff");
    g_autoptr(AditRun) streamed =
        test_run("naive-bayes numeric=rounded precision=0.01", diabetes, "test=training");
    g_autoptr(AditRun) batch = test_run("naive-bayes numeric=rounded", diabetes, "test=training");
    assert_close(test_number(streamed, "correct"), 585, 0);
    assert_close(test_number(batch, "correct"), 586, 0);
}

ADIT_TEST("/naive-bayes/no-variance-and-underflow", no_variance_and_underflow)
{
    static const char *const files[] = {"tests/data/cases/a02_nb_zero_variance.arff",
                                        "tests/data/cases/a03_nb_underflow.arff.gz"};
    static const char *const schemes[] = {"naive-bayes", "naive-bayes numeric=rounded",
                                          "naive-bayes numeric=kernel"};
    for (int i = 0; i < 6; i++) {
        g_autoptr(AditTable) table = test_read(files[i / 3]);
        g_autoptr(AditRun) run = test_run(schemes[i % 3], table, "test=training");
        assert_close(test_number(run, "correct"), table->rows, 0);
        g_autofree double *probabilities =
            adit_model_predict(run->model, run->data, test_job(), NULL);
        for (gsize row = 0; row < table->rows; row++)
            assert_close(probabilities[2 * row] + probabilities[2 * row + 1], 1, 1e-12);
    }
}

static void assert_full_sum(const AditTable *table)
{
    g_autoptr(AditModel) model = test_fit("naive-bayes numeric=kernel", table);
    const double first = adit_table_value(table, 0, 0);
    for (int step = -8; step <= 8; step++) {
        const double value = first + 0.11 * step;
        const AditFactor factor = adit_naive_bayes_factor(adit_as_naive_bayes(model), 0, 0, value);
        const double h = factor.precision;
        double sum = 0;
        for (gsize row = 0; row < table->rows; row++) {
            const double gap = fabs(value - rint(adit_table_value(table, row, 0) / h) * h);
            sum += erfc((gap - h / 2) / factor.deviation / G_SQRT2) -
                   erfc((gap + h / 2) / factor.deviation / G_SQRT2);
        }
        assert_close(factor.value / (sum / 2 / table->rows), 1, 1e-3);
    }
}

/* Kernels are merged, and summed by a series unless values are coarse; this sums every one. */
ADIT_TEST("/naive-bayes/kernels-as-full-sum", kernels_as_full_sum)
{
    g_autoptr(AditTable) fine = test_generate((TestShape){3000, 1, 0, 1});
    assert_full_sum(fine);
    for (int steps = 2; steps <= 32; steps *= 2) {
        g_autoptr(GString) text =
            g_string_new("@relation r\n@attribute x numeric\n@attribute c {a}\n@data\n");
        for (int row = 0; row < 400; row++)
            g_string_append_printf(text, "%de-3,a\n",
                                   (int)(rint(2 * steps * sin(row)) * 1000 / steps));
        g_autoptr(AditTable) coarse = test_parse("coarse.arff", text->str);
        assert_full_sum(coarse);
    }
}
