#include "engine/base/number.h"

#include "engine/base/i18n.h"

#include <math.h>
#include <string.h>

static const double POWERS_OF_TEN[] = {1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                       1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
static const AditNumberText NO_VALUE = {"–"};

/* Up to 15 digits and their power of ten are both exact, so one division rounds correctly. */
static gboolean parse_short_decimal(const char *text, const char *end, double *value)
{
    const gboolean negative = *text == '-';
    const char *point = NULL;
    guint64 mantissa = 0;
    gsize digits = 0;
    for (text += negative; text < end; text++) {
        if (*text >= '0' && *text <= '9') {
            mantissa = mantissa * 10 + (*text - '0');
            digits++;
        } else if (*text == '.' && !point) {
            point = text;
        } else {
            return FALSE;
        }
    }
    if (digits == 0 || digits >= G_N_ELEMENTS(POWERS_OF_TEN))
        return FALSE;
    const double magnitude = (double)mantissa / POWERS_OF_TEN[point ? end - point - 1 : 0];
    *value = negative ? -magnitude : magnitude;
    return TRUE;
}

gboolean adit_number_parse(const char *text, gsize length, double *value)
{
    char terminated[512];
    if (length == 0 || length >= sizeof terminated || g_ascii_isspace(*text))
        return FALSE;
    if (parse_short_decimal(text, text + length, value))
        return TRUE;
    memcpy(terminated, text, length);
    terminated[length] = '\0';
    char *end;
    *value = g_ascii_strtod(terminated, &end);
    return end == terminated + length;
}

AditNumberText adit_number_exact(double value)
{
    static const char *const formats[] = {"%.15g", "%.16g", "%.17g"};
    AditNumberText number;
    for (gsize i = 0; i < G_N_ELEMENTS(formats); i++) {
        g_ascii_formatd(number.text, sizeof number.text, formats[i], value);
        if (g_ascii_strtod(number.text, NULL) == value)
            break;
    }
    return number;
}

AditNumberText adit_number_shown(double value, int digits)
{
    if (isnan(value))
        return NO_VALUE;
    if (fabs(value) >= 1 && fabs(value) < 1e15)
        digits = MAX(digits, (int)log10(fabs(value) + 0.5) + 1);
    AditNumberText number;
    g_snprintf(number.text, sizeof number.text, "%.*g", digits, value + 0.0);
    return number;
}

AditNumberText adit_count_shown(double count)
{
    if (count != floor(count) || fabs(count) >= 1e15)
        return adit_number_shown(count, 4);
    AditNumberText number;
    g_snprintf(number.text, sizeof number.text, "%'.0f", count);
    return number;
}

AditNumberText adit_share_shown(double share)
{
    if (isnan(share))
        return NO_VALUE;
    const double margin = MIN(fabs(share), fabs(1 - share));
    int decimals = margin == 0 ? 0 : 1;
    while (margin > 0 && decimals < 6 && margin * 100 * POWERS_OF_TEN[decimals] < 0.5)
        decimals++;
    AditNumberText number;
    /* Translators: a percentage, such as 12.5%. */
    g_snprintf(number.text, sizeof number.text, _("%.*f%%"), decimals, share * 100);
    return number;
}

AditNumberText adit_date_shown(double milliseconds)
{
    const double seconds = floor(milliseconds / 1000);
    g_autoptr(GDateTime) date =
        fabs(seconds) < 1e12 ? g_date_time_new_from_unix_utc((gint64)seconds) : NULL;
    if (!date)
        return adit_number_shown(milliseconds, 6);
    const int fraction = (int)(milliseconds - seconds * 1000);
    const gboolean has_time = fraction != 0 || fmod(seconds, 86400) != 0;
    g_autofree char *text = g_date_time_format(date, has_time ? "%F %T" : "%F");
    AditNumberText number;
    if (fraction)
        g_snprintf(number.text, sizeof number.text, "%s.%03d", text, fraction);
    else
        g_strlcpy(number.text, text, sizeof number.text);
    return number;
}
