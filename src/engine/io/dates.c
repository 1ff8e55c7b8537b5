#include "engine/io/dates.h"

#include <math.h>
#include <string.h>
#include <time.h>

enum {
    JULIAN_1970 = 719163,
    CENTURY_PIVOT = 69, /* as in POSIX, 68 is 2068 and 69 is 1969 */
};

static const char *const MONTHS[] = {"January",  "February", "March",  "April",     "May",
                                     "June",     "July",     "August", "September", "October",
                                     "November", "December", NULL};
static const char *const WEEKDAYS[] = {"Monday", "Tuesday",  "Wednesday", "Thursday",
                                       "Friday", "Saturday", "Sunday",    NULL};

typedef struct {
    int year, month, day, day_of_year;
    int hour, minute, second, millisecond;
    int half_day; /* 1 before noon, 2 after it, else 0 */
    int zone;     /* minutes east of UTC */
    gboolean wants_full_year;
} Moment;

static const char *read_integer(const char *text, int most_digits, int *value)
{
    const char *at = text;
    for (*value = 0; at - text < most_digits && g_ascii_isdigit(*at); at++)
        *value = *value * 10 + (*at - '0');
    return at > text ? at : NULL;
}

/* Reads one of @names, whole or cut to three letters or more; @number counts from 1. */
static const char *read_name(const char *text, const char *const *names, int *number)
{
    gsize length = 0;
    while (g_ascii_isalpha(text[length]))
        length++;
    for (*number = 1; length >= 3 && *names; names++, ++*number)
        if (g_ascii_strncasecmp(text, *names, length) == 0)
            return text + length;
    return NULL;
}

static const char *read_zone(const char *text, int *zone)
{
    static const struct {
        const char *name;
        int hours;
    } zones[] = {{"UTC", 0},  {"GMT", 0},  {"Z", 0},    {"WET", 0},  {"WEST", 1}, {"BST", 1},
                 {"CET", 1},  {"CEST", 2}, {"EET", 2},  {"EEST", 3}, {"EST", -5}, {"EDT", -4},
                 {"CST", -6}, {"CDT", -5}, {"MST", -7}, {"MDT", -6}, {"PST", -8}, {"PDT", -7}};
    const char *at = text;
    for (gsize i = 0; at == text && i < G_N_ELEMENTS(zones); i++) {
        if (g_str_has_prefix(text, zones[i].name)) {
            at += strlen(zones[i].name);
            *zone = zones[i].hours * 60;
        }
    }
    if (*at != '+' && *at != '-')
        return at > text ? at : NULL;
    const int sign = *at == '-' ? -1 : 1;
    int hours, minutes = 0;
    at = read_integer(at + 1, 2, &hours);
    if (at && (*at == ':' || g_ascii_isdigit(*at)))
        at = read_integer(at + (*at == ':'), 2, &minutes);
    *zone += sign * (hours * 60 + minutes);
    return hours < 24 && minutes < 60 ? at : NULL;
}

static const char *read_half_day(const char *text, Moment *moment)
{
    moment->half_day = g_ascii_strncasecmp(text, "AM", 2) == 0   ? 1
                       : g_ascii_strncasecmp(text, "PM", 2) == 0 ? 2
                                                                 : 0;
    return moment->half_day ? text + 2 : NULL;
}

static const char *read_year(const char *text, int count, int digits, Moment *moment)
{
    const char *end = read_integer(text, digits, &moment->year);
    if (end && count <= 2 && end - text == 2)
        moment->year += moment->year < CENTURY_PIVOT ? 2000 : 1900;
    else if (end && moment->wants_full_year && (end - text != 4 || count <= 2))
        return NULL;
    return end;
}

/* Reads the field that @count times @letter stands for, of at most @digits digits. */
static const char *read_field(const char *text, char letter, int count, int digits, Moment *moment)
{
    int ignored;
    switch (letter) {
    case 'y':
    case 'Y':
        return read_year(text, count, digits, moment);
    case 'M':
    case 'L':
        return count >= 3 ? read_name(text, MONTHS, &moment->month)
                          : read_integer(text, digits, &moment->month);
    case 'd':
        return read_integer(text, moment->wants_full_year ? 2 : digits, &moment->day);
    case 'D':
        return read_integer(text, digits, &moment->day_of_year);
    case 'H':
    case 'K':
        return read_integer(text, digits, &moment->hour);
    case 'h':
    case 'k':
        text = read_integer(text, digits, &moment->hour);
        if (moment->hour == (letter == 'h' ? 12 : 24))
            moment->hour = 0;
        return text;
    case 'm':
        return read_integer(text, digits, &moment->minute);
    case 's':
        return read_integer(text, digits, &moment->second);
    case 'S':
        return read_integer(text, digits, &moment->millisecond);
    case 'a':
        return read_half_day(text, moment);
    case 'E':
        return read_name(text, WEEKDAYS, &ignored);
    default:
        return read_zone(text, &moment->zone);
    }
}

char adit_date_pattern_fault(const char *pattern)
{
    for (gboolean literal = FALSE; *pattern; pattern++) {
        literal ^= *pattern == '\'';
        if (!literal && g_ascii_isalpha(*pattern) && !strchr("yYMLdDHKhkmsSaEzZX", *pattern))
            return *pattern;
    }
    return 0;
}

static const char *read_pattern(const char *text, const char *pattern, Moment *moment)
{
    for (gboolean literal = FALSE; text && *pattern;) {
        const char letter = *pattern;
        if (letter == '\'' && pattern[1] != '\'') {
            literal = !literal;
            pattern++;
        } else if (literal || !g_ascii_isalpha(letter)) {
            text = *text == letter ? text + 1 : NULL;
            pattern += letter == '\'' ? 2 : 1;
        } else {
            int count = 0;
            for (; *pattern == letter; pattern++)
                count++;
            while (*text == ' ')
                text++;
            /* Fields that touch, as in yyyyMMdd, have the width of their letters. */
            const gboolean touches = *pattern && strchr("yYMLdDHKhkmsS", *pattern);
            text = read_field(text, letter, count, touches ? MIN(count, 9) : 9, moment);
        }
    }
    return text;
}

static gboolean moment_value(const Moment *moment, double *value)
{
    if (moment->year > 9999 || moment->month > 12 || moment->day > 31 ||
        !g_date_valid_dmy(moment->day, moment->month, moment->year) ||
        moment->day_of_year > 365 + g_date_is_leap_year(moment->year) || moment->hour > 23 ||
        moment->minute > 59 || moment->second > 59 || moment->millisecond > 999)
        return FALSE;
    GDate date;
    g_date_clear(&date, 1);
    g_date_set_dmy(&date, moment->day, moment->month, moment->year);
    const int days = (int)g_date_get_julian(&date) - JULIAN_1970 + MAX(moment->day_of_year - 1, 0);
    const int hour = moment->half_day && moment->hour <= 12
                         ? moment->hour % 12 + 12 * (moment->half_day - 1)
                         : moment->hour;
    const int seconds = (hour * 60 + moment->minute - moment->zone) * 60 + moment->second;
    *value = days * ADIT_DAY + seconds * 1000.0 + moment->millisecond;
    return TRUE;
}

const char *adit_date_read(const char *text, const char *pattern, double *value)
{
    Moment moment = {1970, 1, 1};
    text = read_pattern(text, pattern, &moment);
    return text && moment_value(&moment, value) ? text : NULL;
}

/* Reads what may follow a day: " 14:05", "T14:05:09.25+02:00" or ", 2:05 PM". */
static const char *read_time(const char *text, Moment *moment)
{
    text += *text == ',';
    if ((*text != ' ' && *text != 'T') || !(text = read_pattern(text + 1, "H:m", moment)))
        return NULL;
    if (*text == ':' && !(text = read_integer(text + 1, 2, &moment->second)))
        return NULL;
    if ((*text == '.' || *text == ',') && g_ascii_isdigit(text[1]))
        for (int place = 100; g_ascii_isdigit(*++text); place /= 10)
            moment->millisecond += place * (*text - '0');
    const char *after = read_half_day(text + (*text == ' '), moment);
    text = after ? after : text;
    return *text ? read_zone(text + (*text == ' '), &moment->zone) : text;
}

gboolean adit_date_guess(const char *text, gboolean day_first, guint *hint, double *value)
{
    /* Month first, then day first where that differs. 1.2.10 is more often a version. */
    static const char *const spellings[][2] = {
        {"yyyy-M-d"},
        {"M/d/yyyy", "d/M/yyyy"},
        {"M.d.yyyy", "d.M.yyyy"},
        {"M.d.yyyy.", "d.M.yyyy."},
        {"M-d-yyyy", "d-M-yyyy"},
        {"M/d/yy", "d/M/yy"},
        {"yyyy/M/d"},
        {"yyyy.M.d"},
        {"d MMM yyyy"},
        {"d-MMM-yyyy"},
        {"d-MMM-yy"},
        {"d MMM yy"},
        {"MMM d, yyyy"},
        {"MMM d yyyy"},
        {"E, d MMM yyyy"},
        {"E, MMM d, yyyy"},
    };
    for (guint tried = 0; tried < G_N_ELEMENTS(spellings); tried++) {
        const guint i = (*hint + tried) % G_N_ELEMENTS(spellings);
        Moment moment = {.wants_full_year = TRUE};
        const char *rest = read_pattern(text, spellings[i][day_first && spellings[i][1]], &moment);
        if (rest && *rest)
            rest = read_time(rest, &moment);
        if (rest && !*rest && moment_value(&moment, value)) {
            *hint = i;
            return TRUE;
        }
    }
    return FALSE;
}

AditDatePrecision adit_date_precision(double value)
{
    return !isfinite(value) || fmod(value, ADIT_DAY) == 0 ? ADIT_TO_THE_DAY
           : fmod(value, 1000) == 0                       ? ADIT_TO_THE_SECOND
                                                          : ADIT_TO_THE_MILLISECOND;
}

const char *adit_date_pattern(AditDatePrecision precision)
{
    static const char *const patterns[] = {"yyyy-MM-dd", "yyyy-MM-dd HH:mm:ss",
                                           "yyyy-MM-dd HH:mm:ss.SSS"};
    return patterns[precision];
}

AditNumberText adit_date_write(double value, AditDatePrecision precision)
{
    static const int omitted[] = {13, 4, 0};
    value = round(CLAMP(value, -1e17, 1e17));
    const time_t seconds = (time_t)floor(value / 1000);
    struct tm parts;
    gmtime_r(&seconds, &parts);
    AditNumberText date;
    const int length =
        g_snprintf(date.text, sizeof date.text, "%04d-%02d-%02d %02d:%02d:%02d.%03d",
                   parts.tm_year + 1900, parts.tm_mon + 1, parts.tm_mday, parts.tm_hour,
                   parts.tm_min, parts.tm_sec, (int)(value - (double)seconds * 1000));
    date.text[length - omitted[precision]] = '\0';
    return date;
}
