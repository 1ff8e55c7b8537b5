/* Plays every built-in lesson, and holds its text to what the runs give. */
#include "measures.h"
#include "support/harness.h"

#include <string.h>

/* Every number in a step's text, in order. Lessons and steps count from 1. */
static const struct {
    guint lesson;
    guint step;
    Measure *measure;
    const char *what;
    guint index;
    double expected; /* from the textbook's examples, fractions or R; NAN if they have none */
} QUOTED[] = {
    {1, 1, measure_rows, "play", 0, 9},
    {1, 1, measure_rows, "play", 1, 5},
    {1, 2, measure_factor, "total", 0, 9},
    {1, 2, measure_factor, "count", 0, 2},
    {1, 2, measure_factor, "total", 1, 5},
    {1, 2, measure_factor, "count", 1, 3},
    {1, 3, measure_score, NULL, 0, 1.0 / 189},
    {1, 3, measure_score, NULL, 1, 18.0 / 875},
    {1, 4, measure_chance, NULL, 0, 125.0 / 611},
    {1, 5, measure_chance, NULL, 0, 125.0 / 287},
    {2, 1, measure_rows, "outlook", 1, 4},
    {2, 2, measure_chance, NULL, 0, 1},
    {2, 3, measure_chance, NULL, 0, 3920.0 / 7187},
    {2, 4, measure_chance, "naive-bayes laplace=0", 0, 125.0 / 611},
    {2, 4, measure_chance, NULL, 0, 392.0 / 1481},
    {3, 1, measure_chance, NULL, 0, 25.0 / 61},
    {3, 2, measure_factor, "mean", 2, 73},
    {3, 2, measure_factor, "deviation", 2, 6.164414},
    {3, 3, measure_query, NULL, 1, 66},
    {3, 3, measure_factor, "value", 2, 0.0339635},
    {3, 3, measure_factor, "value", 3, 0.0279176},
    {3, 3, measure_chance, NULL, 0, 0.2079021},
    {4, 1, measure_result, "itemsets_by_size", 0, 12},
    {4, 1, measure_result, "itemsets_by_size", 1, 47},
    {4, 1, measure_result, "itemsets_by_size", 2, 39},
    {4, 1, measure_result, "itemsets_by_size", 3, 6},
    {4, 3, measure_rule, "count", 1, 4},
    {4, 3, measure_rule, "confidence", 0, 1},
    {4, 3, measure_rule, "confidence", 5, 4.0 / 9},
    {4, 4, measure_result, "rule_count", 0, 58},
    {4, 4, measure_rules_of_count, NULL, 2, 50},
    {5, 1, measure_rule, "confidence", 9, NAN},
    {5, 2, measure_rule, "baseline", 9, NAN},
    {5, 2, measure_rule, "lift", 9, NAN},
    {5, 3, measure_rule, "confidence", 6, 3.0 / 5},
    {5, 3, measure_rule, "baseline", 6, 9.0 / 14},
    {5, 3, measure_rule, "lift", 6, 14.0 / 15},
    {5, 4, measure_rule, "lift", 0, NAN},
    {6, 3, measure_result, "accuracy", 0, NAN},
    {6, 4, measure_result, "accuracy", 0, NAN},
    {7, 1, measure_result, "stored", 0, NAN},
    {7, 1, measure_rows, NULL, 0, NAN},
    {7, 2, measure_result, "stored", 0, NAN},
    {7, 2, measure_result, "accuracy", 0, NAN},
    {7, 3, measure_result, "accuracy", 0, NAN},
    {9, 2, measure_result, "sse", 0, NAN},
    {9, 3, measure_result, "sse", 0, NAN},
    {11, 2, measure_best_k, "silhouette", 0, 4},
    {11, 3, measure_result, "silhouette", 0, NAN},
    {11, 4, measure_best_k, "silhouette", 0, 2},
    {14, 2, measure_moment, "option_utilities", 1, 7.0 / 18},
    {14, 2, measure_moment, "option_utilities", 0, 19.0 / 54},
    {15, 1, measure_rows, NULL, 0, 51},
    {15, 1, measure_mean, "source", 0, 46.8125},
    {15, 1, measure_mean, "source", 1, 63.631579},
    {15, 2, measure_moment, "means", 0, 50},
    {15, 2, measure_moment, "means", 1, 65},
    {15, 2, measure_moment, "deviations", 0, 5},
    {15, 2, measure_moment, "deviations", 1, 2},
    {15, 2, measure_moment, "weights", 0, 0.6},
    {15, 2, measure_moment, "weights", 1, 0.4},
    {15, 2, measure_query, NULL, 0, 60},
    {15, 2, measure_chance, NULL, 0, 0.6488924},
    {15, 3, measure_objective, NULL, 0, -3.2837773},
    {15, 3, measure_objective, NULL, 1, -2.9710335},
    {15, 4, measure_result, "means", 0, 46.813234},
    {15, 4, measure_result, "means", 1, 63.631694},
    {15, 4, measure_result, "deviations", 0, 3.6709},
    {15, 4, measure_result, "deviations", 1, 1.179194},
    {15, 4, measure_result, "log_likelihood", 0, -2.956338},
    {16, 4, measure_chance, NULL, 0, NAN},
    {16, 4, measure_chance, NULL, 1, NAN},
    {18, 1, measure_rows, NULL, 0, 47},
    {18, 2, measure_correlation, NULL, 0, -0.2104133},
    {18, 3, measure_result, "sizes", 1, 4},
    {19, 1, measure_result, "explained_variance", 0, NAN},
    {19, 1, measure_result, "variance_kept", 0, NAN},
};

/* What a text says of its picture, as bounds on the agreement with the true groups. */
static const struct {
    guint lesson;
    guint step;
    gboolean finds_them;
} OUTCOMES[] = {
    {8, 5, TRUE},   {9, 2, FALSE}, {9, 3, TRUE},  {9, 4, TRUE},   {10, 1, FALSE},
    {10, 2, FALSE}, {10, 4, TRUE}, {12, 2, TRUE}, {12, 3, FALSE}, {12, 4, FALSE},
    {12, 5, TRUE},  {13, 2, TRUE}, {13, 3, TRUE}, {13, 4, FALSE}, {15, 4, TRUE},
};

static void check_quotes(const AditStage *stage, guint lesson)
{
    g_autoptr(GRegex) number = g_regex_new("(?<![\\w.])(−?)(\\d+(?:\\.(\\d+))?)(%?)", 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match(number, adit_stage_step(stage)->text, 0, &match);
    for (gsize i = 0; i < G_N_ELEMENTS(QUOTED); i++) {
        if (QUOTED[i].lesson != lesson || QUOTED[i].step != stage->index + 1)
            continue;
        g_assert_true(g_match_info_matches(match));
        g_auto(GStrv) parts = g_match_info_fetch_all(match);
        const double unit = *parts[4] ? 0.01 : 1;
        const double quoted = (*parts[1] ? -unit : unit) * g_ascii_strtod(parts[2], NULL);
        const double measured = QUOTED[i].measure(stage, QUOTED[i].what, QUOTED[i].index);
        assert_close(measured, quoted, 0.5 * unit / pow(10, strlen(parts[3])));
        if (!isnan(QUOTED[i].expected))
            assert_close(measured, QUOTED[i].expected, 1e-5 * fabs(QUOTED[i].expected));
        g_match_info_next(match, NULL);
    }
    if (g_match_info_matches(match))
        g_error("A figure is not checked in “%s”", adit_stage_step(stage)->text);
}

static void check_outcome(const AditStage *stage, guint lesson)
{
    for (gsize i = 0; i < G_N_ELEMENTS(OUTCOMES); i++) {
        if (OUTCOMES[i].lesson != lesson || OUTCOMES[i].step != stage->index + 1)
            continue;
        if (OUTCOMES[i].finds_them)
            g_assert_cmpfloat(test_number(stage->run, "adjusted_rand"), >, 0.95);
        else
            g_assert_cmpfloat(test_number(stage->run, "adjusted_rand"), <, 0.8);
    }
}

/* The step's view can draw each moment that a clicker goes through, and they are few. */
static void check_moments(const AditStage *stage)
{
    const AditLessonStep *step = adit_stage_step(stage);
    if (step->first_moment == G_MAXSIZE)
        return;
    const gsize last = MIN(step->last_moment, adit_run_step_count(stage->run) - 1);
    g_assert_cmpuint(last - step->first_moment, <, 12);
    for (gsize moment = step->first_moment; moment <= last; moment++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(AditRun) past = adit_run_at_step(stage->run, moment, test_job(), &error);
        g_assert_no_error(error);
        const AditScene scene = adit_stage_scene(stage, past);
        g_autoptr(AditFigure) figure = adit_view_build(step->view, &scene, test_job(), &error);
        g_assert_no_error(error);
    }
}

static void play(gconstpointer data)
{
    const guint number = GPOINTER_TO_UINT(data);
    g_auto(GStrv) lessons = adit_built_in_lessons();
    g_autoptr(GFile) file = g_file_new_for_uri(lessons[number - 1]);
    g_autoptr(GError) error = NULL;
    g_autoptr(AditLesson) lesson = adit_lesson_read(file, &error);
    g_assert_no_error(error);
    g_assert_cmpuint(lesson->steps->len, >=, 3);
    g_auto(AditStage) stage = {0};
    for (guint index = 0; index < lesson->steps->len; index++) {
        g_autoptr(AditJob) job = adit_job_new();
        adit_stage_move(&stage, lesson, index, job, &error);
        g_assert_no_error(error);
        g_assert_cmpstr(adit_stage_step(&stage)->exercise, !=, "");
        g_assert_null(stage.run ? stage.run->report->warnings[0] : NULL);
        check_quotes(&stage, number);
        check_outcome(&stage, number);
        check_moments(&stage);
    }
}

static void add_lessons(void)
{
    g_auto(GStrv) lessons = adit_built_in_lessons();
    for (guint i = 0; lessons[i]; i++) {
        g_autofree char *path = g_strconcat("/lessons/play", strrchr(lessons[i], '/'), NULL);
        g_test_add_data_func(path, GUINT_TO_POINTER(i + 1), play);
    }
}

__attribute__((constructor)) static void register_lessons(void)
{
    test_register_suite(add_lessons);
}

ADIT_TEST("/lessons/every-file-is-built-in", every_file_is_built_in)
{
    g_autofree char *path = test_path("data/lessons");
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    g_auto(GStrv) lessons = adit_built_in_lessons();
    guint files = 0;
    while (g_dir_read_name(folder))
        files++;
    g_assert_cmpuint(g_strv_length(lessons), ==, files);
}
