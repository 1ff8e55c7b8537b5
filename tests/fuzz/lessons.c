/* Feeds the reader of lessons. Whatever it accepts must read again as it would be saved. */
#include "fuzz/fuzz.h"
#include "workspace/lesson.h"

int LLVMFuzzerTestOneInput(const guint8 *data, size_t size)
{
    g_autoptr(GFile) file = g_file_new_for_path("fuzz.lesson");
    g_autoptr(GError) error = NULL;
    g_autoptr(AditLesson) lesson =
        adit_lesson_parse(size ? (const char *)data : "", size, file, &error);
    g_assert_true((lesson == NULL) != (error == NULL));
    if (!lesson)
        return 0;
    gsize length;
    g_autofree char *saved = g_key_file_to_data(lesson->keys, &length, NULL);
    g_autoptr(AditLesson) again = adit_lesson_parse(saved, length, file, &error);
    g_assert_no_error(error);
    g_assert_cmpuint(again->steps->len, ==, lesson->steps->len);
    return 0;
}
