/* Translation macros: _() translates now, N_() marks text that is translated when shown. */
#pragma once

#include <glib/gi18n-lib.h>

#define adit_plural(one, many, count) g_dngettext(GETTEXT_PACKAGE, one, many, count)

/* Makes a program follow the user's language and number format. */
void adit_use_locale(void);
