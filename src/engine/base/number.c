#include "engine/base/number.h"

#include "engine/base/digits.h"
#include "engine/base/i18n.h"

#include <float.h>
#include <math.h>
#include <string.h>

enum {
    MAX_EXACT_DIGITS = 19, /* fit 64 bits */
    MAX_EXPONENT = 100000,
};

/* Each power is exact in its type. */
static const double POWERS_OF_TEN[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                       1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                       1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
static const long double LONG_POWERS_OF_TEN[] = {1e0L,  1e1L,  1e2L,  1e3L,  1e4L,  1e5L,  1e6L,
                                                 1e7L,  1e8L,  1e9L,  1e10L, 1e11L, 1e12L, 1e13L,
                                                 1e14L, 1e15L, 1e16L, 1e17L, 1e18L, 1e19L, 1e20L,
                                                 1e21L, 1e22L, 1e23L, 1e24L, 1e25L, 1e26L, 1e27L};
static const AditNumberText NO_VALUE = {"–"};

/* @mantissa × 10^@exponent correctly rounded, or NAN if that takes more than one operation on exact
 * operands. Rounding a long double once more is right unless it lies midway between two doubles. */
static inline double scale(guint64 mantissa, gint64 exponent)
{
    const gsize power = ABS(exponent);
    if (mantissa >> DBL_MANT_DIG == 0 && power < G_N_ELEMENTS(POWERS_OF_TEN)) {
        const double exact = (double)(gint64)mantissa;
        return exponent <= 0 ? exact / POWERS_OF_TEN[power] : exact * POWERS_OF_TEN[power];
    }
    if (LDBL_MANT_DIG < 64 || power >= G_N_ELEMENTS(LONG_POWERS_OF_TEN))
        return NAN;
    const long double wide =
        exponent <= 0 ? mantissa / LONG_POWERS_OF_TEN[power] : mantissa * LONG_POWERS_OF_TEN[power];
    const double rounded = (double)wide;
    const long double mirrored = 2 * wide - (long double)rounded;
    return mirrored != wide && mirrored == (long double)(double)mirrored ? (double)NAN : rounded;
}

/* Appends the digits at @text to @mantissa, up to eight at a time, and returns their end. */
static inline const char *read_digits(const char *text, const char *end, guint64 *mantissa)
{
    static const guint32 shifts[] = {1, 10, 100, 1000, 10000, 100000, 1000000, 10000000, 100000000};
    while (end - text >= 8) {
        guint64 word;
        memcpy(&word, text, sizeof word);
        word = GUINT64_FROM_LE(word) ^ ADIT_EIGHT_ZEROS;
        const guint64 others = adit_non_digits(word);
        const int count = others ? __builtin_ctzll(others) / 8 : 8;
        if (count == 0)
            return text;
        *mantissa = *mantissa * shifts[count] + adit_eight_digits(word << (64 - 8 * count));
        text += count;
        if (count < 8)
            return text;
    }
    for (; text < end && (guchar)(*text - '0') < 10; text++)
        *mantissa = *mantissa * 10 + (*text - '0');
    return text;
}

static const char *read_exponent(const char *mark, const char *end, gint64 *exponent)
{
    const char *digits = mark + 1 + (mark + 1 < end && (mark[1] == '-' || mark[1] == '+'));
    const char *at = digits;
    gint64 size = 0;
    for (; at < end && g_ascii_isdigit(*at); at++)
        size = MIN(size * 10 + (*at - '0'), MAX_EXPONENT);
    if (at == digits)
        return mark;
    *exponent += mark[1] == '-' ? -size : size;
    return at;
}

static gsize count_leading_zeros(const char *text, const char *end, char point)
{
    gsize zeros = 0;
    for (; text < end && (*text == '0' || *text == point); text++)
        zeros += *text == '0';
    return zeros;
}

G_GNUC_NO_INLINE static double read_slowly(const char *text, const char *end, char point)
{
    g_autofree char *copy = g_strndup(text, end - text);
    char *mark = strchr(copy, point);
    if (mark)
        *mark = '.';
    return g_ascii_strtod(copy, NULL);
}

const char *adit_number_read(const char *text, const char *end, char point, double *value)
{
    static const double signs[] = {1, -1};
    if (text == end)
        return NULL;
    const gboolean negative = *text == '-';
    const char *first = text + (negative | (*text == '+'));
    guint64 mantissa = 0;
    gint64 exponent = 0;
    const char *at = read_digits(first, end, &mantissa);
    gsize digits = at - first;
    if (at < end && *at == point) {
        const char *fraction = at + 1;
        at = read_digits(fraction, end, &mantissa);
        exponent = fraction - at;
        digits += at - fraction;
    }
    if (digits == 0)
        return NULL;
    if (digits > MAX_EXACT_DIGITS)
        digits -= count_leading_zeros(first, at, point);
    if (at < end && (*at | 0x20) == 'e')
        at = read_exponent(at, end, &exponent);
    const double magnitude = digits <= MAX_EXACT_DIGITS ? scale(mantissa, exponent) : (double)NAN;
    *value = signs[negative] * (isnan(magnitude) ? read_slowly(first, at, point) : magnitude);
    return at;
}

gboolean adit_number_parse(const char *text, gsize length, double *value)
{
    if (length == 0 || g_ascii_isspace(*text))
        return FALSE;
    if (adit_number_read(text, text + length, '.', value) == text + length)
        return TRUE;
    /* The C library is for infinity, NaN and Java's 0x1p3. A code such as 0x10 is no number. */
    g_autofree char *terminated = g_strndup(text, length);
    char *end;
    *value = g_ascii_strtod(terminated, &end);
    return end == terminated + length && (!isfinite(*value) || strpbrk(terminated, "pP"));
}

static void write_decimal(char *text, gboolean negative, guint64 mantissa, int decimals)
{
    for (; decimals >= 4 && mantissa % 10000 == 0; decimals -= 4)
        mantissa /= 10000;
    for (; decimals > 0 && mantissa % 10 == 0; decimals--)
        mantissa /= 10;
    char digits[32];
    char *first = digits + sizeof digits;
    *--first = '\0';
    for (int place = 0; mantissa > 0 || place <= decimals; place++) {
        if (place == decimals && place > 0)
            *--first = '.';
        *--first = (char)('0' + mantissa % 10);
        mantissa /= 10;
    }
    if (negative)
        *--first = '-';
    memcpy(text, first, digits + sizeof digits - first);
}

/* Tries 15, 16 and 17 digits for a value that needs no exponent. */
static gboolean write_plainly(double value, char *text)
{
    const double size = fabs(value);
    if (size != 0 && !(size >= 1e-4 && size < 1e15))
        return FALSE;
    int decimals = 0;
    while (size != floor(size) && size * POWERS_OF_TEN[decimals] < 1e14)
        decimals++;
    for (const int most = decimals + 2; decimals <= most; decimals++) {
        const guint64 mantissa = llrintl((long double)size * LONG_POWERS_OF_TEN[decimals]);
        const double read = scale(mantissa, -decimals);
        if (isnan(read))
            break;
        if (read == size) {
            write_decimal(text, signbit(value) != 0, mantissa, decimals);
            return TRUE;
        }
    }
    return FALSE;
}

AditNumberText adit_number_exact(double value)
{
    static const char *const formats[] = {"%.15g", "%.16g", "%.17g"};
    AditNumberText number;
    if (write_plainly(value, number.text))
        return number;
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
