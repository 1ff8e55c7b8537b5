#include "config.h"

#include "engine/base/i18n.h"

#include <locale.h>

void adit_use_locale(void)
{
    /* A program that is not installed is told where the build put its translations. */
    const char *folder = g_getenv("ADIT_LOCALE_DIR");
    setlocale(LC_ALL, "");
    bindtextdomain(GETTEXT_PACKAGE, folder ? folder : ADIT_LOCALE_DIR);
    bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
    textdomain(GETTEXT_PACKAGE);
}
