/* Lessons as a lecturer writes them. */
#include "support/harness.h"
#include "workspace/lesson-stage.h"

#include <string.h>

#define HEAD "[Lesson]\nFormat=1\nTitle=Mine\nData=example iris.arff\nTab=cluster\n"
#define STEP "Scheme=kmeans\nView=scatter\n[One]\nTitle=First\nText=Look.\n"

/* As if it were a file among the examples. */
static AditLesson *parse(const char *text, GError **error)
{
    g_autofree char *path = test_path("data/examples/mine.lesson");
    g_autoptr(GFile) file = g_file_new_for_path(path);
    return adit_lesson_parse(text, strlen(text), file, error);
}

ADIT_TEST("/lessons/format/errors-name-the-place", errors_name_the_place)
{
    static const char *const cases[][2] = {
        {"", "begins with the lines"},
        {"[Lesson]\nFormat=2\n", "later version"},
        {"[Lesson]\nFormat=1\nTitle=\xE9\n", "UTF-8"},
        {HEAD, "no steps"},
        {HEAD STEP "and a second line\n", "and a second line"},
        {HEAD STEP "[One]\nTitle=Second\n", "Two steps are named [One]"},
        {HEAD STEP "[Two]\nTitle=Second\n", "[Two] Text: This text is missing"},
        {HEAD STEP "Try=C:\\data\n", "[One] Try: Write a backslash as two"},
        {HEAD STEP "Sheme=em\n", "[One]: There is no key “Sheme”"},
        {HEAD STEP "Data=iris.arff\n", "[One] Data: Write “example NAME”"},
        {HEAD STEP "Data=example nothing\n", "[One] Data: There is no example “nothing”"},
        {HEAD STEP "Data=file ../iris.arff\n", "[One] Data: Give the name of a file beside"},
        {HEAD STEP "Data=file nothing.csv\n", "nothing.csv"},
        {HEAD STEP "Data=generate moons rows=none\n", "[One] Data: "},
        {HEAD STEP "Filters=normalize | remove attributes=petals\n", "[One] Filters: "},
        {HEAD STEP "Tab=clusters\n", "[One] Tab: "},
        {HEAD STEP "Scheme=\n", "[One] Scheme: This tab needs a scheme"},
        {HEAD STEP "Scheme=naive-bayes\n", "[One] Scheme: "},
        {HEAD STEP "Evaluation=folds=3\n", "[One] Evaluation: "},
        {HEAD STEP "View=confusion\n", "[One] View: This tab has no view “confusion”"},
        {HEAD STEP "View=dendrogram\n", "[One] View: "},
        {HEAD STEP "View=scatter x=height\n", "[One] View: There is no attribute “height”"},
        {HEAD STEP "View=compare with=em\n", "[One] View: The page “compare” takes no options"},
        {HEAD STEP "Row=151\n", "[One] Row: "},
        {HEAD STEP "Timeline=4-2\n", "[One] Timeline: Write a step"},
        {HEAD STEP "Timeline=900\n", "[One] Timeline: The timeline ends at step"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(AditLesson) lesson = parse(cases[i][0], &error);
        g_auto(AditStage) stage = {0};
        if (lesson && adit_stage_move(&stage, lesson, 0, test_job(), &error))
            g_error("No error in “%s”", cases[i][0]);
        g_assert_null(stage.lesson);
        assert_contains(error->message, "mine.lesson: ");
        assert_contains(error->message, cases[i][1]);
    }
}

ADIT_TEST("/lessons/format/as-an-editor-saves-it", as_an_editor_saves_it)
{
    g_autoptr(AditLesson) lesson =
        parse("\uFEFF[Lesson]\r\nFormat = 1\r\nTitle = <b>A & B</b> \r\n\r\n# A comment\r\n"
              "[Πρώτο]\r\nTitle=100%s\r\nText=One\\nTwo\r\nText[hr]=Jedan\r\n"
              "Data = file weather.nominal.arff \r\nTab=Preprocess\r\nView=table\r\n",
              NULL);
    g_auto(AditStage) stage = {0};
    g_assert_true(adit_stage_move(&stage, lesson, 0, test_job(), NULL));
    g_assert_cmpstr(lesson->title, ==, "<b>A & B</b>");
    g_assert_cmpstr(adit_stage_step(&stage)->title, ==, "100%s");
    g_assert_cmpstr(adit_stage_step(&stage)->text, ==, "One\nTwo");
    g_assert_cmpuint(stage.pipeline->table->rows, ==, 14);
}

ADIT_TEST("/lessons/format/steps-stand-alone", steps_stand_alone)
{
    g_autoptr(AditLesson) lesson =
        parse(HEAD STEP "Filters=keep-rows rows=1-100 | normalize\nScheme=kmeans k=2\n"
                        "[Two]\nTitle=Second\nText=Again.\nTimeline=2-end\n"
                        "[Three]\nTitle=Third\nText=Again.\nView=silhouette\n",
              NULL);
    g_auto(AditStage) stage = {0};
    g_assert_true(adit_stage_move(&stage, lesson, 2, test_job(), NULL));
    g_autoptr(AditRun) third = adit_run_ref(stage.run);
    g_assert_true(adit_stage_move(&stage, lesson, 1, test_job(), NULL));
    g_assert_true(stage.run == third);
    g_assert_true(adit_stage_move(&stage, lesson, 0, test_job(), NULL));
    g_assert_cmpuint(stage.pipeline->length, ==, 2);
    assert_values(stage.run, "sizes", 0, 50, 50);
    g_assert_true(adit_stage_move(&stage, lesson, 1, test_job(), NULL));
    g_assert_cmpuint(stage.run->data->rows, ==, 150);
    g_assert_cmpfloat(test_number(stage.run, "clusters"), ==, 3);
}

ADIT_TEST("/lessons/format/a-copy-reads-the-same", a_copy_reads_the_same)
{
    g_autoptr(GFileIOStream) stream = NULL;
    g_autoptr(GFile) copy = g_file_new_tmp("XXXXXX.lesson", &stream, NULL);
    g_auto(GStrv) lessons = adit_built_in_lessons();
    g_autoptr(GFile) file = g_file_new_for_uri(lessons[0]);
    g_autoptr(AditLesson) lesson = adit_lesson_read(file, NULL);
    g_assert_true(adit_lesson_save_copy(lesson, copy, NULL));
    g_autoptr(GBytes) original = g_file_load_bytes(file, NULL, NULL, NULL);
    g_autoptr(GBytes) saved = g_file_load_bytes(copy, NULL, NULL, NULL);
    g_file_delete(copy, NULL, NULL);
    g_assert_true(g_bytes_equal(saved, original));
}

ADIT_TEST("/lessons/format/the-manual-example-plays", the_manual_example_plays)
{
    g_autofree char *path = test_path("docs/lessons.md");
    g_autofree char *manual = NULL;
    g_assert_true(g_file_get_contents(path, &manual, NULL, NULL));
    char *start = strstr(manual, "[Lesson]\n");
    *strstr(start, "```") = '\0';
    g_autoptr(GError) error = NULL;
    g_autoptr(AditLesson) lesson = parse(start, &error);
    g_auto(AditStage) stage = {0};
    for (guint i = 0; !error && i < lesson->steps->len; i++)
        adit_stage_move(&stage, lesson, i, test_job(), &error);
    g_assert_no_error(error);
}
