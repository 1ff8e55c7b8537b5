#include "engine/base/error.h"

GQuark adit_error_quark(void)
{
    return g_quark_from_static_string("adit-error");
}

void adit_set_error(GError **error, AditErrorCode code, const char *format, ...)
{
    if (!error || *error)
        return;
    va_list arguments;
    va_start(arguments, format);
    *error = g_error_new_valist(ADIT_ERROR, code, format, arguments);
    va_end(arguments);
}
