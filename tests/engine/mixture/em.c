#include "fits.h"

#include "engine/base/random.h"

static double membership_at(const AditModel *model, const char *file, guint cluster)
{
    g_autoptr(AditTable) query = test_parse("query.csv", file);
    g_autofree double *memberships = adit_model_predict(model, query, test_job(), NULL);
    return memberships[cluster];
}

ADIT_TEST("/em/the-51-points", the_51_points)
{
    g_autoptr(AditTable) points = test_parse("points.csv", TEST_51_POINTS);
    g_autoptr(AditRun) run =
        test_run("em start=0.6:50:5,0.4:65:2 max-iterations=50 tolerance=0", points, NULL);
    assert_values(run, "weights", 1e-8, 0.6274809156, 0.3725190844);
    assert_values(run, "means", 1e-7, 46.8132338168, 63.6316944482);
    assert_values(run, "deviations", 1e-7, 3.6708997836, 1.1791941483);
    assert_close(test_number(run, "log_likelihood"), -2.9563379692, 1e-9);
    assert_close(adit_steps_get(run->steps, 0)->objective, -3.2837773253, 1e-9);
    assert_close(adit_steps_get(run->steps, 2)->objective, -2.9710334540, 1e-9);

    g_autoptr(AditRun) chosen = test_run("weka.clusterers.EM", points, NULL);
    assert_sorted_sizes(chosen, "19 32");
    assert_close(test_number(chosen, "log_likelihood"), -2.95634, 5e-6);
}

ADIT_TEST("/em/an-m-step-moves-the-densities-and-an-e-step-the-rows", e_and_m_steps)
{
    g_autoptr(AditTable) points = test_parse("points.csv", TEST_51_POINTS);
    g_autoptr(AditRun) run = test_run("em start=0.6:50:5,0.4:65:2", points, NULL);
    g_autoptr(AditRun) stated = adit_run_at_step(run, 0, test_job(), NULL);
    g_autoptr(AditRun) refitted = adit_run_at_step(run, 1, test_job(), NULL);
    g_autoptr(AditRun) shared = adit_run_at_step(run, 2, test_job(), NULL);
    assert_contains(adit_steps_get(run->steps, 1)->sentence, "M step");
    assert_contains(adit_steps_get(run->steps, 2)->sentence, "E step");
    assert_values(stated, "means", 1e-12, 50, 65);
    assert_close(membership_at(stated->model, "x\n60\n", 0), 0.6488924447, 1e-9);
    assert_close(membership_at(refitted->model, "x\n60\n", 0), 0.6488924447, 1e-9);
    g_assert_cmpfloat(fabs(membership_at(shared->model, "x\n60\n", 0) - 0.6488924447), >, 0.05);
    const double *means = adit_report_find(shared->report, "means")->values;
    g_assert_cmpfloat(means[0], <, 48);
    assert_values(refitted, "means", 0, means[0], means[1]);
    g_assert_cmpuint(adit_steps_count(run->steps), ==,
                     1 + 2 * (guint)test_number(run, "iterations"));
}

/* Weka 3.6.14, with -c last. */
ADIT_TEST("/em/as-weka", em_as_weka)
{
    static const struct {
        const char *scheme;
        const char *file;
        const char *sizes;
        double likelihood;
    } checks[] = {
        {"weka.clusterers.EM -N 3", "iris.arff", "36 50 64", -2.055},
        {"weka.clusterers.EM -N 2", "diabetes.arff", "353 415", -29.12836},
        {"weka.clusterers.EM -N 2", "weather.nominal.arff", "7 7", -3.45566},
        {"weka.clusterers.EM -N 2", "weather.numeric.arff", "4 10", -8.36599},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(checks); i++) {
        g_autoptr(AditRun) run = test_run_example(checks[i].scheme, checks[i].file);
        assert_sorted_sizes(run, checks[i].sizes);
        assert_close(test_number(run, "log_likelihood"), checks[i].likelihood, 5e-6);
    }
}

ADIT_TEST("/em/chooses-k-as-weka", chooses_k_as_weka)
{
    g_autoptr(AditRun) run = test_run_example("weka.clusterers.EM", "iris.arff");
    g_assert_cmpuint(run->model->outputs, ==, 5);
    assert_close(test_number(run, "log_likelihood"), -1.60803, 5e-6);
    const double *scores = adit_report_find(run->report, "k_scores")->values;
    assert_close(scores[0], -4.985346, 1e-6);
    assert_close(scores[1], -2.732109, 1e-6);
    assert_close(scores[2], -2.280914, 1e-6);
}

ADIT_TEST("/density-wrapper/as-weka", wrapper_as_weka)
{
    g_autoptr(AditRun) run = test_run_example(
        "weka.clusterers.MakeDensityBasedClusterer -W weka.clusterers.SimpleKMeans -- -N 3",
        "iris.arff");
    assert_close(test_number(run, "log_likelihood"), -2.06323, 5e-6);
}

/* scikit-learn's GaussianMixture and mclust's VVI, VVV and VII agree on these. */
ADIT_TEST("/em/as-scikit-learn-and-mclust", as_scikit_learn_and_mclust)
{
    static const struct {
        const char *scheme;
        const char *sizes;
        double likelihood;
        double bic;
    } checks[] = {
        {"em", "36 50 64", -2.0549957801, 746.7752517},
        {"em covariance=full", "45 50 55", -1.2066463896, 582.4618698},
        {"em covariance=spherical", "38 50 62", -2.5660161404, 854.9856421},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(checks); i++) {
        g_autoptr(AditRun) run = test_run_example(checks[i].scheme, "iris.arff");
        assert_sorted_sizes(run, checks[i].sizes);
        assert_close(test_number(run, "log_likelihood"), checks[i].likelihood, 5e-6);
        assert_close(test_number(run, "bic"), checks[i].bic, 2e-3);
    }
}

ADIT_TEST("/em/the-likelihood-never-falls", likelihood_never_falls)
{
    static const char *const schemes[] = {"em k=4 init=random restarts=1",
                                          "em k=4 init=random restarts=1 covariance=full",
                                          "em k=4 init=random restarts=1 covariance=spherical"};
    g_autoptr(AditTable) table = test_generate((TestShape){400, 4, 2, 4, 1.5, .missing = 0.15});
    for (gsize i = 0; i < G_N_ELEMENTS(schemes); i++) {
        g_autoptr(AditRun) run = test_run(schemes[i], table, NULL);
        g_assert_cmpfloat(test_number(run, "iterations"), >, 8);
        double former = -HUGE_VAL;
        for (gsize step = 0; step < MIN(adit_steps_count(run->steps), 40); step += 2) {
            g_autoptr(AditRun) past = adit_run_at_step(run, step, test_job(), NULL);
            g_autofree double *densities =
                adit_model_log_density(past->model, table, test_job(), NULL);
            double mean = 0;
            for (gsize row = 0; row < table->rows; row++)
                mean += densities[row] / table->rows;
            assert_close(adit_steps_get(run->steps, step)->objective, mean, 1e-10);
            g_assert_cmpfloat(mean, >=, former - 1e-12);
            former = mean;
        }
    }
}

ADIT_TEST("/em/identical-rows-do-not-collapse-it", identical_rows)
{
    g_autoptr(AditTable) table = test_read("tests/data/cases/a10_em_collapse.arff");
    static const char *const schemes[] = {"em k=2", "em k=2 covariance=full",
                                          "weka.clusterers.EM -N 2", "autoclass"};
    for (gsize i = 0; i < G_N_ELEMENTS(schemes); i++) {
        g_autoptr(AditRun) run = test_run(schemes[i], table, NULL);
        assert_values(run, "sizes", 0, 6, 6);
        g_assert_true(isfinite(test_number(run, "log_likelihood")));
    }
}

ADIT_TEST("/em/many-attributes-do-not-underflow", many_attributes)
{
    g_autoptr(AditTable) table = test_read("tests/data/cases/a03_nb_underflow.arff.gz");
    g_autoptr(AditRun) run = test_run("em k=2", table, NULL);
    assert_close(test_number(run, "adjusted_rand"), 1, 1e-12);
    g_assert_true(isfinite(test_number(run, "log_likelihood")));
}

/* One component has a closed form. */
ADIT_TEST("/em/other-distributions", other_distributions)
{
    g_autoptr(AditTable) table = test_parse("x.csv", "x\n1\n2\n4\n8\n");
    const double variance = 1.25 * G_LN2 * G_LN2;
    g_autoptr(AditRun) skewed = test_run("em k=1 log-normal=x", table, NULL);
    assert_values(skewed, "means", 1e-12, 1.5 * G_LN2);
    assert_close(test_number(skewed, "log_likelihood"),
                 -(log(2 * G_PI * variance) + 1) / 2 - 1.5 * G_LN2, 1e-12);

    g_autoptr(AditRun) counted = test_run("em k=1 poisson=x", table, NULL);
    assert_close(test_number(counted, "log_likelihood"),
                 3.75 * log(3.75) - 3.75 - log(2.0 * 24 * 40320) / 4, 1e-12);

    /* The log-odds are -ln 4 and ln 4, and either value has the slope 1 / 0.16. */
    g_autoptr(AditTable) shares = test_parse("x.csv", "x\n0.2\n0.8\n");
    g_autoptr(AditRun) bounded = test_run("em k=1 log-odds=x", shares, NULL);
    assert_close(test_number(bounded, "log_likelihood"),
                 -(log(2 * G_PI) + 1) / 2 - log(log(4)) - log(0.16), 1e-12);

    g_autoptr(GError) error = NULL;
    g_assert_null(test_try("em k=1 log-odds=x", table, NULL, test_job(), &error));
    assert_contains(error->message, "is not between the bounds");
}

ADIT_TEST("/em/a-missing-value-leaves-the-likelihood", missing_values_are_left_out)
{
    g_autoptr(AditTable) table = test_parse("x.csv", "x,y\n1,5\n3,?\n?,7\n?,?\n");
    g_autoptr(AditRun) run = test_run("em k=1", table, NULL);
    assert_values(run, "deviations", 1e-12, 1, 1);
    assert_close(test_number(run, "log_likelihood"), -(log(2 * G_PI) + 1) / 2, 1e-12);
}

ADIT_TEST("/em/finds-how-many-were-planted", finds_how_many)
{
    static const char *const schemes[] = {"em k=auto", "em k=auto select=bic covariance=full",
                                          "autoclass"};
    g_autoptr(AditTable) five = test_generate((TestShape){500, 4, 1, 5, .missing = 0.02});
    g_autoptr(AditTable) one = test_generate((TestShape){500, 3, 0, 1});
    for (gsize i = 0; i < G_N_ELEMENTS(schemes); i++) {
        g_autoptr(AditRun) several = test_run(schemes[i], five, NULL);
        g_assert_cmpuint(several->model->outputs, ==, 5);
        g_assert_cmpfloat(test_number(several, "adjusted_rand"), >, 0.97);
        g_autoptr(AditModel) single = test_fit(schemes[i], one);
        g_assert_cmpuint(single->outputs, ==, 1);
    }
}

/* Three round groups. Every fourth row is nearer to its centre by @peak, or with a @peak of 0 lies
 * anywhere. */
static AditTable *three_groups(double peak)
{
    AditRandom random = adit_random_seeded(1);
    g_autoptr(GString) text = g_string_new("x,y\n");
    for (int row = 0; row < 1200; row++) {
        double point[] = {20 * (row % 3), row % 3 == 1 ? 10 : 0};
        for (int d = 0; d < 2; d++)
            point[d] = row % 4 > 0 ? point[d] + adit_random_normal(&random)
                       : peak > 0  ? point[d] + adit_random_normal(&random) / peak
                                   : 60 * adit_random_uniform(&random) - 15;
        g_string_append_printf(text, "%f,%f\n", point[0], point[1]);
    }
    return test_parse("groups.csv", text->str);
}

ADIT_TEST("/em/a-peak-is-no-group-but-a-background-is", peaks_and_backgrounds)
{
    static const char *const schemes[] = {"em k=auto restarts=2", "autoclass restarts=2"};
    g_autoptr(AditTable) peaked = three_groups(20);
    g_autoptr(AditTable) noisy = three_groups(0);
    for (gsize i = 0; i < G_N_ELEMENTS(schemes); i++) {
        g_autoptr(AditModel) groups = test_fit(schemes[i], peaked);
        g_autoptr(AditModel) with_background = test_fit(schemes[i], noisy);
        g_assert_cmpuint(groups->outputs, ==, 3);
        g_assert_cmpuint(with_background->outputs, >=, 4);
    }
}

ADIT_TEST("/em/stop-keeps-what-it-had", em_stop_keeps)
{
    g_autoptr(AditTable) table = test_generate((TestShape){3000, 4, 0, 3});
    g_autoptr(AditRun) run = test_run_until_stopped("em restarts=1000 covariance=full", table);
    g_assert_cmpfloat(test_number(run, "adjusted_rand"), >, 0.95);
}

/* Two lines, y = 2x and y = 100 - x, each with a gap; the label tells them apart. */
ADIT_TEST("/mixture-fill/follows-the-rest-of-the-row", fill_follows_the_row)
{
    g_autoptr(GString) file = g_string_new(
        "@relation r\n@attribute side {a,b}\n@attribute x numeric\n@attribute y numeric\n@data\n"
        "a,4,?\nb,?,65\n?,5,10\n");
    for (int i = 0; i < 100; i++)
        g_string_append_printf(file, "a,%d,%d\nb,%d,%d\n", i % 10, 2 * (i % 10), 30 + i % 10,
                               70 - i % 10);
    g_autoptr(AditTable) table = test_parse("x.arff", file->str);
    g_autoptr(AditTable) filled = test_filter("mixture-fill k=2 covariance=full", table);
    assert_close(adit_table_value(filled, 0, 2), 8, 0.1);
    assert_close(adit_table_value(filled, 1, 1), 35, 0.1);
    assert_close(adit_table_value(filled, 2, 0), 0, 0);
    assert_close(adit_table_value(filled, 2, 1), 5, 0);
}
