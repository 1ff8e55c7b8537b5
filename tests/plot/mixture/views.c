#include "plot/figures.h"

#include "engine/cluster/mixture/mixture-model.h"
#include "engine/mixture/fits.h"
#include "plot/views/mixture/footprint.h"
#include "plot/views/mixture/isolines.h"

static AditRun *stated_model(void)
{
    g_autoptr(AditTable) points = test_parse("points.csv", TEST_51_POINTS);
    g_autoptr(AditRun) run = test_run("em start=0.6:50:5,0.4:65:2", points, NULL);
    return adit_run_at_step(run, 0, test_job(), NULL);
}

/* The height of the curve that @text names, at @x. */
static double curve_height(AditFigure *figure, const char *text, double x)
{
    const AditFrame *frame = &((AditChart *)figure)->frame;
    double sum = 0;
    int count = 0;
    for (int y = 0; y < TEST_HEIGHT; y++) {
        g_auto(AditHit) hit = {0};
        adit_figure_hit(figure, (AditPointer){{adit_scale_map(&frame->x, x), y}}, &hit);
        if (hit.text && g_strrstr(hit.text, text)) {
            sum += adit_scale_unmap(&frame->y, y);
            count++;
        }
    }
    return sum / count;
}

ADIT_TEST("/mixture/curves-count-rows-as-the-bars-do", curves_over_bars)
{
    g_autoptr(AditRun) run = stated_model();
    g_autoptr(AditFigure) figure = test_view("mixture", NULL, run);
    assert_close(curve_height(figure, "Weight: 60.0%\nMean: 50\nDeviation: 5", 50),
                 51 * 0.6 / (5 * sqrt(2 * G_PI)), 0.05);
    assert_close(curve_height(figure, "Mean: 65\nDeviation: 2", 65),
                 51 * 0.4 / (2 * sqrt(2 * G_PI)), 0.05);
    g_auto(AditHit) bar = test_click_on(figure, "x: 64\n");
    g_assert_cmpuint(bar.rows->count, ==, 8);
}

ADIT_TEST("/mixture/a-click-enlarges-an-attribute", click_enlarges)
{
    g_autoptr(AditTable) weather = test_example("weather.numeric.arff");
    g_autoptr(AditRun) run = test_run("em k=2", weather, NULL);
    g_autoptr(AditFigure) figure = test_view("mixture", NULL, run);
    g_auto(AditHit) stem = test_click_on(figure, "Probability of sunny");
    g_assert_null(stem.view_change);
    g_auto(AditHit) enlarge = test_click_on(figure, "humidity\nClick");
    g_assert_cmpstr(enlarge.view_change, ==, "attributes='humidity'");
    g_autoptr(AditFigure) alone = test_view("mixture attributes=humidity", NULL, run);
    g_auto(AditHit) back = test_click_on(alone, "humidity\nClick");
    g_assert_cmpstr(back.view_change, ==, "attributes=''");
}

/* Once EM has converged with full covariance, a component has the moments of the rows weighted by
 * their memberships, on any linear plane. */
static void assert_moments(const AditRun *run, const char *projection, double tolerance)
{
    const AditTable *table = run->data;
    g_autoptr(AditPlane) plane = projection
                                     ? adit_plane_of_projection(table, projection, test_job(), NULL)
                                     : adit_plane_of_columns(table, 2, 0, test_job(), NULL);
    g_autofree AditFootprint *footprint = adit_footprint_new(plane, run->model, test_job(), NULL);
    g_autofree double *memberships = adit_model_predict(run->model, table, test_job(), NULL);
    g_assert_cmpuint(footprint->k, ==, run->model->outputs);
    for (guint c = 0; c < footprint->k; c++) {
        const AditPoint middle = adit_footprint_point(footprint, c, 0, 0);
        const AditPoint first = adit_footprint_point(footprint, c, 1, 0);
        const AditPoint second = adit_footprint_point(footprint, c, 1, G_PI_2);
        const double expected[] = {0, 0, pow(first.x - middle.x, 2),
                                   (first.x - middle.x) * (first.y - middle.y),
                                   pow(first.y - middle.y, 2) + pow(second.y - middle.y, 2)};
        double sums[G_N_ELEMENTS(expected)] = {0};
        for (gsize row = 0; row < table->rows; row++) {
            const double x = plane->values[0]->values[row] - middle.x;
            const double y = plane->values[1]->values[row] - middle.y;
            for (gsize i = 0; i < G_N_ELEMENTS(sums); i++)
                sums[i] += memberships[row * footprint->k + c] *
                           (const double[]){x, y, x * x, x * y, y * y}[i];
        }
        for (gsize i = 0; i < G_N_ELEMENTS(sums); i++)
            assert_close(sums[i] / (footprint->bells[c].weight * table->rows), expected[i],
                         tolerance);
    }
}

ADIT_TEST("/ellipses/have-the-moments-of-their-rows", ellipse_moments)
{
    g_autoptr(AditTable) far = test_generate((TestShape){300, 4, 0, 3, 2, .offset = 1e9});
    g_autoptr(AditRun) run = test_run("em covariance=full tolerance=0", far, NULL);
    assert_moments(run, NULL, 1e-5);
    assert_moments(run, "pca components=2", 1e-5);
    /* Labels are independent within a cluster only as nearly as a sample shows it. */
    g_autoptr(AditTable) mixed = test_generate((TestShape){3000, 3, 2, 3});
    g_autoptr(AditRun) with_labels = test_run("em covariance=full restarts=1", mixed, NULL);
    assert_moments(with_labels, "pca components=2", 0.1);
}

/* R's mclust gives virginica's petal width a mean of 2.1 and a deviation of 0.246, and 95% of a
 * normal distribution on a plane lies within 2.45 deviations. The widest petal has 2.5. */
ADIT_TEST("/ellipses/fit-the-axes-which-stay-put", ellipses_fit)
{
    g_autoptr(AditTable) iris = test_example("iris.arff");
    g_autoptr(AditRun) run = test_run("em", iris, NULL);
    g_autoptr(AditRun) start = adit_run_at_step(run, 0, test_job(), NULL);
    g_autoptr(AditFigure) last = test_view("scatter x=petallength y=petalwidth", NULL, run);
    g_autoptr(AditFigure) first = test_view("scatter x=petallength y=petalwidth", NULL, start);
    const AditAxis *axes = ((AditChart *)last)->axes;
    assert_close(axes[1].high, 2.1 + 2.45 * 0.246, 0.05);
    for (int axis = 0; axis < 2; axis++) {
        assert_close(((AditChart *)first)->axes[axis].low, axes[axis].low, 1e-9);
        assert_close(((AditChart *)first)->axes[axis].high, axes[axis].high, 1e-9);
    }
}

ADIT_TEST("/contours/fill-the-scatter-in-the-clusters-colours", contours_fill)
{
    g_autoptr(AditTable) iris = test_example("iris.arff");
    g_autoptr(AditRun) run = test_run("em", iris, NULL);
    g_autoptr(AditFigure) bare = test_view("scatter axes=pca overlays=none", NULL, run);
    g_autoptr(AditFigure) filled = test_view("scatter axes=pca", NULL, run);
    g_autoptr(TestImage) without = test_draw(bare, NULL);
    g_autoptr(TestImage) with = test_draw(filled, NULL);
    g_assert_cmpuint(test_count_pixels(with, ADIT_PAPER) + 40000, <,
                     test_count_pixels(without, ADIT_PAPER));
    g_auto(AditHit) ellipse = test_click_on(filled, "Weight: 33.3%\nThe ellipse holds 95%");
    g_assert_null(ellipse.rows);
    g_auto(AditHit) row = test_click_on(filled, "Membership of");
    g_assert_cmpuint(row.rows->count, ==, 1);
}

ADIT_TEST("/contours/a-ring-has-a-hole", ring_has_a_hole)
{
    enum {
        SIDE = 21
    };
    double values[SIDE * SIDE];
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            values[y * SIDE + x] = -fabs(hypot(x - 10, y - 10) - 6);
    g_autoptr(TestImage) image = cairo_image_surface_create(CAIRO_FORMAT_A8, 1, 1);
    cairo_t *cr = cairo_create(image);
    adit_path_isolines(cr, &(AditSurface){values, SIDE, SIDE, {-100, -100}, 10}, -2);
    for (int i = 0; i < 200; i++) {
        const double radius = 0.5 * i;
        if (fabs(fabs(radius - 60) - 20) > 1)
            g_assert_cmpint(cairo_in_fill(cr, radius * cos(i), radius * sin(i)), ==,
                            fabs(radius - 60) < 20);
    }
    cairo_destroy(cr);
}

ADIT_TEST("/memberships/of-the-textbook", textbook_memberships)
{
    g_autoptr(AditRun) run = stated_model();
    g_autoptr(AditFigure) figure = test_view("memberships values=x:60", NULL, run);
    assert_contains(figure->description, "64.9%, is of cluster 1");
    g_auto(AditHit) factor = test_click_on(figure, "density at 60");
    g_assert_true(g_str_has_prefix(factor.text, "x\n"));
}

ADIT_TEST("/memberships/factors-multiply-to-the-density", factors_multiply)
{
    g_autoptr(AditTable) table =
        test_generate((TestShape){100, 4, 2, 3, 1, .missing = 0.2, .positive = TRUE});
    g_autoptr(AditModel) model =
        test_fit("em covariance=full log-normal=x1 max-iterations=3", table);
    const AditMixture *mixture = adit_model_mixture(model);
    g_autofree double *log_densities = adit_model_log_density(model, table, test_job(), NULL);
    for (gsize row = 0; row < table->rows; row++) {
        double total = 0;
        for (guint c = 0; c < mixture->k; c++) {
            double factors[6];
            g_assert_true(adit_mixture_log_factors(mixture, c, table, row, factors, NULL));
            double product = *adit_component(mixture, c).weight;
            for (gsize v = 0; v < G_N_ELEMENTS(factors); v++)
                product *= isnan(factors[v]) ? 1 : exp(factors[v]);
            total += product;
        }
        assert_close(log(total), log_densities[row], 1e-9);
    }
}
