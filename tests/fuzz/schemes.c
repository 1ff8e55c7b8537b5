/* Feeds the reader of scheme strings. Whatever it accepts must be written as text that reads the
 * same. */
#include "engine/catalog.h"
#include "fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const guint8 *data, size_t size)
{
    g_autofree char *text = g_utf8_make_valid(size ? (const char *)data : "", (gssize)size);
    g_autoptr(GError) error = NULL;
    g_autoptr(AditSettings) settings = adit_catalog_parse(text, &error);
    g_assert_true((settings == NULL) != (error == NULL));
    if (!settings)
        return 0;
    g_free(adit_settings_summary(settings));
    g_autofree char *written = adit_settings_to_text(settings);
    g_autoptr(AditSettings) again = adit_catalog_parse(written, &error);
    g_assert_no_error(error);
    g_assert_true(adit_settings_equal(again, settings));
    return 0;
}
