/* Every view draws, survives the pointer and looks the same once saved, for every scheme that it
 * says it suits. */
#include "plot/figures.h"
#include "support/documents.h"
#include "support/tables.h"

#include "engine/catalog.h"
#include "engine/table/roles.h"

#include <string.h>

static void poke(AditFigure *figure)
{
    for (int i = 0; i < 48; i++) {
        const AditPoint at = {i * 97 % TEST_WIDTH, i * 61 % TEST_HEIGHT};
        g_auto(AditHit) hover = {0};
        g_auto(AditHit) click = {0};
        adit_figure_hit(figure, (AditPointer){at, ADIT_HOVER}, &hover);
        adit_figure_hit(figure, (AditPointer){at, hover.draggable ? ADIT_DROP : ADIT_CLICK},
                        &click);
        g_assert_true(!hover.text || g_utf8_validate(hover.text, -1, NULL));
    }
    static const AditPoint corners[] = {{100, 80}, {500, 60}, {420, 380}, {90, 300}};
    g_auto(AditHit) lasso = {0};
    adit_figure_enclose(figure, (AditOutline){corners, G_N_ELEMENTS(corners)}, &lasso);
    adit_figure_move(figure, (AditMove){{300, 200}, 3, {40, -30}});
    cairo_surface_destroy(test_draw(figure, lasso.rows));
}

static AditScene scene_of(const AditRun *run)
{
    const gboolean filter = adit_run_scheme(run)->kind == ADIT_FILTER;
    return (AditScene){(AditTable *)(filter ? adit_report_table(run->report, "output") : run->data),
                       (AditRun *)run};
}

static void assert_draws(const AditSettings *view, AditScene scene, TestImage *expected)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(AditFigure) figure = adit_view_build(view, &scene, test_job(), &error);
    g_assert_no_error(error);
    g_autoptr(TestImage) image = test_draw(figure, NULL);
    const gsize size = (gsize)cairo_image_surface_get_stride(image) * TEST_HEIGHT;
    g_assert_cmpmem(cairo_image_surface_get_data(image), size,
                    cairo_image_surface_get_data(expected), size);
}

/* On degenerate data a view may refuse, with a reason. @saved, unless it is NULL, is the scene's
 * run as it came out of a workspace file, and must draw the same. */
static void check_views(AditScene scene, const AditRun *saved, gboolean degenerate)
{
    const AditRun *run = scene.run;
    for (const AditView *const *view = adit_views(); *view; view++) {
        g_assert_true((*view)->title && g_str_has_suffix((*view)->help, "."));
        const gboolean about_the_run =
            !(*view)->suits(&(AditScene){scene.table}) ||
            ((*view)->places & ADIT_IN_CLUSTER && adit_scene_is(&scene, ADIT_CLUSTER));
        if (!(*view)->suits(&scene) || (run && !about_the_run))
            continue;
        g_test_message("view %s", (*view)->id);
        g_autoptr(GError) error = NULL;
        g_autoptr(AditSettings) settings = adit_settings_new_for((*view)->id, (*view)->options);
        g_autoptr(AditFigure) figure = adit_view_build(settings, &scene, test_job(), &error);
        if (!figure && degenerate) {
            g_assert_true(error->domain == ADIT_ERROR);
            continue;
        }
        g_assert_no_error(error);
        g_assert(figure);
        g_assert_cmpuint(strlen(figure->description), >, 5);
        g_autoptr(TestImage) image = test_draw(figure, NULL);
        g_assert_cmpuint(test_count_pixels(image, ADIT_PAPER), <, TEST_WIDTH * TEST_HEIGHT - 100);
        if (saved)
            assert_draws(settings, scene_of(saved), image);
        poke(figure);
    }
}

static void check_run(const AditScheme *scheme, const char *options, TestShape shape,
                      gboolean degenerate)
{
    const gboolean filter = scheme->kind == ADIT_FILTER;
    shape.numeric *= filter || scheme->traits & ADIT_TAKES_NUMERIC;
    shape.nominal *= filter || scheme->traits & ADIT_TAKES_NOMINAL;
    g_autofree char *text = g_strjoin(" ", scheme->id, options, NULL);
    g_autoptr(AditTable) table = test_generate(shape);
    g_autoptr(AditRun) run = test_try(text, table, NULL, test_job(), NULL);
    g_assert_true(run || degenerate);
    if (!run)
        return;
    g_autoptr(AditDocument) document = test_document_of(run);
    g_autoptr(AditDocument) reopened = filter ? NULL : test_reopen(document);
    const AditRun *saved = reopened ? test_kept_run(reopened, 0) : NULL;
    check_views(scene_of(run), saved, degenerate);
    if (degenerate || adit_run_step_count(run) == 0)
        return;
    g_autoptr(AditRun) past = adit_run_at_step(run, 0, test_job(), NULL);
    g_autoptr(AditRun) saved_past = saved ? adit_run_at_step(saved, 0, test_job(), NULL) : NULL;
    g_assert_true(saved_past || !saved);
    check_views((AditScene){past->data, past}, saved_past, FALSE);
}

static void check_scheme(gconstpointer data)
{
    const AditScheme *scheme = data;
    check_run(scheme, scheme->example, (TestShape){60, 3, 3, 3, .missing = 0.05, .positive = TRUE},
              FALSE);
    check_run(scheme, scheme->example, (TestShape){3, 1, 1, 1, .zeros = 1}, TRUE);
}

ADIT_TEST("/views/of-centres-with-gaps", centres_with_gaps)
{
    g_autoptr(AditSettings) kmeans = test_settings("kmeans");
    check_run(kmeans->scheme, "k=6 missing=farthest init=first",
              (TestShape){30, 3, 2, 3, .missing = 0.5}, FALSE);
}

static void add_tests(void)
{
    for (const AditScheme *const *scheme = adit_catalog(); *scheme; scheme++) {
        g_autofree char *path = g_strconcat("/views/of/", (*scheme)->id, NULL);
        g_test_add_data_func(path, *scheme, check_scheme);
    }
}

__attribute__((constructor)) static void register_conformance(void)
{
    test_register_suite(add_tests);
}

ADIT_TEST("/views/of-tables", views_of_tables)
{
    static const TestShape usual[] = {
        {200, 4, 2, 3, .missing = 0.1},
        {4000, 3, 0, 50, .offset = 1e12},
        {50, 0, 4, 2, .zeros = 0.5, .sparse = TRUE},
    };
    static const TestShape degenerate[] = {
        {0, 2, 1, 2}, {1, 1, 0, 1}, {20, 2, 2, 2, .missing = 1}, {20, 0, 0, 2}};
    for (gsize i = 0; i < G_N_ELEMENTS(usual); i++) {
        g_autoptr(AditTable) table = test_generate(usual[i]);
        g_autoptr(AditTable) classless = adit_table_with_class(table, -1);
        check_views((AditScene){i == 2 ? classless : table}, NULL, FALSE);
    }
    for (gsize i = 0; i < G_N_ELEMENTS(degenerate); i++) {
        g_autoptr(AditTable) table = test_generate(degenerate[i]);
        check_views((AditScene){table}, NULL, TRUE);
    }
}
