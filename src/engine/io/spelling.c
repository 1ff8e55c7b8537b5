#include "engine/io/spelling.h"

#include "engine/io/dates.h"

#include <math.h>
#include <string.h>

enum {
    LONGEST_NUMBER = 400,
    LONGEST_TOTAL = 16,
    MINUS_SIGN = 0x2212,
    EN_DASH = 0x2013,
    RIGHT_APOSTROPHE = 0x2019,
};

gboolean adit_spells_missing(const char *text)
{
    static const char *const marks[] = {
        "?",    "NA",      "N/A",     "n/a",    "NaN",   "nan",   "NULL",   "null", "<NA>", "\\N",
        "#N/A", "#DIV/0!", "#VALUE!", "#NULL!", "#NUM!", "#REF!", "#NAME?", "NaT",  NULL};
    return !*text || (strchr("?Nn<\\#", *text) && g_strv_contains(marks, text));
}

gboolean adit_spells_no_number(const char *text)
{
    static const char *const marks[] = {"-",   "--",   "–",    "—",      ".",    "..",
                                        "...", "…",    "na",   "n.a.",   "n.d.", "n/a",
                                        "nan", "null", "none", "missing"};
    for (gsize i = 0; !g_ascii_isdigit(*text) && i < G_N_ELEMENTS(marks); i++)
        if (g_ascii_strcasecmp(text, marks[i]) == 0)
            return TRUE;
    return adit_spells_missing(text + strspn(text, " "));
}

gboolean adit_spells_total(const char *text)
{
    static const char *const words[] = {"total",  "totals", "grand total", "sum",    "σύνολο",
                                        "συνολο", "ukupno", "summe",       "gesamt", "totale",
                                        "totaal", "итого",  "razem",       NULL};
    const gsize length = strcspn(text, ":");
    if (length < 3 || length > LONGEST_TOTAL)
        return FALSE;
    char word[LONGEST_TOTAL + 8];
    char *end = word;
    for (const char *at = text; at < text + length && end < word + LONGEST_TOTAL;
         at = g_utf8_next_char(at))
        end += g_unichar_to_utf8(g_unichar_tolower(g_utf8_get_char(at)), end);
    *end = '\0';
    return g_strv_contains(words, word);
}

static const char *skip_spaces(const char *text)
{
    while (g_unichar_isspace(g_utf8_get_char(text)))
        text = g_utf8_next_char(text);
    return text;
}

static const char *read_sign(const char *text, gboolean *negative)
{
    const gunichar sign = g_utf8_get_char(text);
    if (*negative || (sign != '+' && sign != '-' && sign != MINUS_SIGN && sign != EN_DASH))
        return text;
    *negative = sign != '+';
    return g_utf8_next_char(text);
}

static gboolean is_currency(const char *text)
{
    return g_unichar_type(g_utf8_get_char(text)) == G_UNICODE_CURRENCY_SYMBOL;
}

/* Copies a whole number's digits, without the separators of its thousands; NULL if those are out
 * of place. India groups by two, but for the last group. */
static const char *copy_whole_part(const char *text, char point, char *digits)
{
    const gunichar other_mark = point == '.' ? ',' : '.';
    gsize run = strspn(text, "0123456789");
    const gboolean may_group = run >= 1 && run <= 3 && *text != '0';
    for (gboolean grouped = FALSE;; grouped = TRUE) {
        memcpy(digits, text, run);
        digits += run;
        text += run;
        *digits = '\0';
        const gunichar mark = g_utf8_get_char(text);
        if ((mark != other_mark && mark != '\'' && mark != RIGHT_APOSTROPHE &&
             !g_unichar_isspace(mark)) ||
            !g_ascii_isdigit(*g_utf8_next_char(text)))
            return !grouped || run == 3 ? text : NULL;
        text = g_utf8_next_char(text);
        run = strspn(text, "0123456789");
        if (!may_group || (run != 3 && (run != 2 || mark != ',')))
            return NULL;
    }
}

static const char *read_magnitude(const char *text, char point, double *value)
{
    if (g_ascii_strcasecmp(text, "inf") == 0 || g_ascii_strcasecmp(text, "infinity") == 0) {
        *value = HUGE_VAL;
        return text + strlen(text);
    }
    char plain[LONGEST_NUMBER + 1];
    const char *rest =
        g_ascii_isdigit(*text) || *text == point ? copy_whole_part(text, point, plain) : NULL;
    if (!rest)
        return NULL;
    const gsize whole = strlen(plain);
    const char *end = g_stpcpy(plain + whole, rest);
    if (!(end = adit_number_read(plain, end, point, value)))
        return NULL;
    if (end == plain + whole && *value >= 0x1p53) {
        char exact[LONGEST_NUMBER + 1];
        g_snprintf(exact, sizeof exact, "%.0f", *value);
        if (strncmp(exact, plain + strspn(plain, "0"), strlen(exact)) != 0)
            return NULL;
    }
    return rest + (end - plain - whole);
}

/* A unit is a symbol, or a short word after a space; 3rd and 5b are labels. */
static gboolean read_unit(const char *text, AditQuantity *quantity)
{
    const char *unit = skip_spaces(text);
    if (!*unit)
        return TRUE;
    const gboolean symbol = *unit == '%' || is_currency(unit) || g_str_has_prefix(unit, "°");
    if (*quantity->unit || strpbrk(unit, " 0123456789") ||
        !(symbol || (unit > text && g_unichar_isalpha(g_utf8_get_char(unit)))))
        return FALSE;
    return g_strlcpy(quantity->unit, unit, sizeof quantity->unit) < sizeof quantity->unit;
}

gboolean adit_spells_number(const char *text, char point, AditQuantity *quantity)
{
    *quantity = (AditQuantity){0};
    if (strnlen(text, LONGEST_NUMBER) == LONGEST_NUMBER)
        return FALSE;
    /* Full-width digits, as East Asian keyboards type them, start with this byte. */
    g_autofree char *narrow =
        strchr(text, '\xef') ? g_utf8_normalize(text, -1, G_NORMALIZE_NFKC) : NULL;
    text = skip_spaces(narrow && strlen(narrow) < LONGEST_NUMBER ? narrow : text);
    const gboolean bracketed = *text == '(';
    gboolean negative = bracketed;
    text = read_sign(text + bracketed, &negative);
    if (is_currency(text)) {
        memcpy(quantity->unit, text, g_utf8_next_char(text) - text);
        text = read_sign(skip_spaces(g_utf8_next_char(text)), &negative);
    }
    if (!(text = read_magnitude(text, point, &quantity->value)) || (bracketed && *text++ != ')'))
        return FALSE;
    if (*text == '-')
        text = read_sign(text, &negative);
    if (negative)
        quantity->value = -quantity->value;
    return read_unit(text, quantity);
}

char adit_decimal_mark(const char *text)
{
    AditQuantity by_point, by_comma;
    if (!strpbrk(text, ".,"))
        return 0;
    const gboolean point = adit_spells_number(text, '.', &by_point);
    const gboolean comma = adit_spells_number(text, ',', &by_comma);
    if (point != comma)
        return point ? '.' : ',';
    return point && by_point.value != by_comma.value ? ADIT_EITHER_MARK : 0;
}

gboolean adit_spells_plainly(const char *text, AditType type, char point, double *value)
{
    guint hint = 0;
    if (type == ADIT_DATE)
        return strspn(text, "0123456789") == 4 && adit_date_guess(text, TRUE, &hint, value);
    const char *end = text + strlen(text);
    return adit_number_read(text, end, point, value) == end &&
           (fabs(*value) < 0x1p53 || strpbrk(text, ".,eE"));
}

gboolean adit_spells_value(const char *text)
{
    AditQuantity number;
    guint hint = 0;
    return adit_spells_number(text, '.', &number) || adit_spells_number(text, ',', &number) ||
           adit_date_guess(text, TRUE, &hint, &number.value) ||
           adit_date_guess(text, FALSE, &hint, &number.value);
}

gboolean adit_needs_guard(const char *text)
{
    text += strspn(text, "'");
    const char *first = text + strspn(text, " \t\r\n");
    if (*first != '+' && *first != '-')
        return *first == '=' || *first == '@' || *text == '\t' || *text == '\r' ||
               adit_spells_missing(text);
    const char *end = first + strlen(first);
    double number;
    return first[1] && adit_number_read(first, end, '.', &number) != end;
}
