#include "engine/io/infer.h"

#include "engine/base/memory.h"
#include "engine/io/dates.h"
#include "engine/io/spelling.h"

#include <math.h>
#include <string.h>

enum {
    POLL_EVERY = 1 << 12,
    PATIENCE = 20, /* texts that may fail before a reading must show some success */
    MOST_LABELS_COMPARED = 1000,
    LONGEST_COMPARED = 200,
    MOST_MARKS_COMPARED = 100000,
};

/* One way to read all of a column's texts. */
typedef struct {
    AditType type;
    char point;
    gboolean day_first;
    double *values; /* a text each */
    gsize read;     /* rows */
    gsize failed;
    guint first_failed; /* a text */
    char unit[sizeof(AditQuantity){0}.unit];
    guint hint;
} Reading;

typedef struct {
    const AditInput *input;
    const AditColumnPlan *plan;
    AditLoadedColumn *column;
    guint texts;
    guint32 *counts; /* rows, a text each */
    gsize known;
} Texts;

static void clear_reading(Reading *reading)
{
    g_clear_pointer(&reading->values, g_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Reading, clear_reading)

static gboolean read_text(Reading *reading, const char *text, double *value)
{
    if (reading->type == ADIT_DATE)
        return adit_date_guess(text, reading->day_first, &reading->hint, value);
    AditQuantity quantity;
    if (!adit_spells_number(text, reading->point, &quantity))
        return FALSE;
    /* A currency sign often stands on some cells only; a word must stand on all. */
    const gboolean is_word =
        g_unichar_isalpha(g_utf8_get_char(*reading->unit ? reading->unit : quantity.unit));
    if (reading->read == 0 || (!*reading->unit && !is_word))
        memcpy(reading->unit, quantity.unit, sizeof reading->unit);
    *value = quantity.value;
    return g_str_equal(reading->unit, quantity.unit) || (!*quantity.unit && !is_word);
}

static gboolean try_reading(const Texts *texts, Reading *reading, GError **error)
{
    if (!(reading->values = adit_new(double, texts->texts, error)))
        return FALSE;
    for (guint i = 0, failures = 0; i < texts->texts; i++) {
        if (i % POLL_EVERY == 0 && !adit_job_check(&texts->input->job, error))
            return FALSE;
        const char *text = adit_labels_get(texts->column->labels, i);
        if (read_text(reading, text, &reading->values[i])) {
            reading->read += texts->counts[i];
            continue;
        }
        reading->values[i] = NAN;
        if (adit_spells_no_number(text))
            continue;
        if (reading->failed == 0)
            reading->first_failed = i;
        reading->failed += texts->counts[i];
        if (++failures > PATIENCE + i / 2 && !texts->plan->is_told) {
            reading->read = 0;
            break;
        }
    }
    return TRUE;
}

static gboolean is_whole(const Reading *reading)
{
    return reading->failed == 0 && reading->read > 0;
}

/* Keeps in @best whichever reads more rows. */
static gboolean try_rival(const Texts *texts, Reading *best, Reading rival, GError **error)
{
    if (is_whole(best))
        return TRUE;
    const gboolean done = try_reading(texts, &rival, error);
    if (done && (!best->values || rival.read > best->read)) {
        clear_reading(best);
        *best = rival;
    } else {
        clear_reading(&rival);
    }
    return done;
}

static gboolean try_numbers(const Texts *texts, char point, Reading *best, GError **error)
{
    return try_rival(texts, best, (Reading){ADIT_NUMERIC, point}, error) &&
           (!adit_settings_is(texts->input->options, "decimal", "auto") ||
            try_rival(texts, best, (Reading){ADIT_NUMERIC, point == '.' ? ',' : '.'}, error));
}

static double span(const Texts *texts, const Reading *reading)
{
    double low = HUGE_VAL, high = -HUGE_VAL;
    for (guint i = 0; i < texts->texts; i++) {
        low = fmin(low, reading->values[i]);
        high = fmax(high, reading->values[i]);
    }
    return high - low;
}

/* When no day is above 12, takes the order that puts the dates closer together, and says so.
 * Dates with full stops have their day first wherever they are written. */
static gboolean settle_order(const Texts *texts, Reading *best, GError **error)
{
    const char *example = NULL;
    for (guint i = 0, hint = 0; i < texts->texts; i++) {
        const char *text = adit_labels_get(texts->column->labels, i);
        double other;
        if (isnan(best->values[i]))
            continue;
        const gsize digits = strspn(text, "0123456789");
        if (digits == 4 || text[digits] == '.' || !adit_date_guess(text, FALSE, &hint, &other))
            return TRUE;
        if (!example && other != best->values[i])
            example = text;
    }
    if (!example)
        return TRUE;
    Reading rival = {ADIT_DATE};
    if (try_reading(texts, &rival, error) && span(texts, &rival) < span(texts, best)) {
        const Reading former = *best;
        *best = rival;
        rival = former;
    }
    clear_reading(&rival);
    adit_job_warn(&texts->input->job,
                  best->day_first ? _("In “%s”, the date %s may have its day or its month first. "
                                      "It was read day first; set “dates” to change that")
                                  : _("In “%s”, the date %s may have its day or its month first. "
                                      "It was read month first; set “dates” to change that"),
                  texts->plan->name, example);
    return adit_job_check(&texts->input->job, error);
}

static gboolean try_dates(const Texts *texts, Reading *best, GError **error)
{
    const AditSettings *options = texts->input->options;
    const gboolean day_first = !adit_settings_is(options, "dates", "month-first");
    if (!try_rival(texts, best, (Reading){ADIT_DATE, .day_first = day_first}, error))
        return FALSE;
    if (!adit_settings_is(options, "dates", "auto"))
        return TRUE;
    if (best->type == ADIT_DATE && is_whole(best))
        return settle_order(texts, best, error);
    return try_rival(texts, best, (Reading){ADIT_DATE, .day_first = FALSE}, error);
}

static gsize first_row_of(const Texts *texts, guint text)
{
    gsize row = 0;
    while (texts->column->values->values[row] != text)
        row++;
    return row + 1;
}

static void warn_of_failures(const Texts *texts, const Reading *reading)
{
    const AditJob *job = &texts->input->job;
    const AditExcerpt text =
        adit_excerpt(adit_labels_get(texts->column->labels, reading->first_failed));
    const gsize row = first_row_of(texts, reading->first_failed);
    if (texts->plan->is_told)
        adit_job_warn(job,
                      _("In “%s”, cells that do not suit its type are missing: %zu, the first "
                        "being “%s” in row %zu"),
                      texts->plan->name, reading->failed, text.text, row);
    else
        adit_job_warn(job,
                      reading->type == ADIT_DATE
                          ? _("“%s” is not read as dates, since row %zu holds “%s”; set its type "
                              "to date to make such cells missing")
                          : _("“%s” is not read as numbers, since row %zu holds “%s”; set its "
                              "type to numeric to make such cells missing"),
                      texts->plan->name, row, text.text);
}

/* Warns if cells have a mark, and none of them shows what it means. */
static void warn_of_open_mark(const Texts *texts, char point)
{
    const char *doubtful = NULL;
    for (guint i = 0; i < MIN(texts->texts, MOST_MARKS_COMPARED); i++) {
        const char *text = adit_labels_get(texts->column->labels, i);
        const char mark = adit_decimal_mark(text);
        if (mark == point)
            return;
        if (mark == ADIT_EITHER_MARK && !doubtful && strchr(text, ','))
            doubtful = text;
    }
    if (doubtful)
        adit_warn_of_mark(texts->input, doubtful, point);
}

static void translate_values(AditColumn *column, const double *translation)
{
    for (gsize row = 0; row < column->length; row++)
        if (!isnan(column->values[row]))
            column->values[row] = translation[(guint)column->values[row]];
}

/* Numbers the labels as the file declares them, and adds those that it does not. */
static gboolean follow_declaration(const Texts *texts, GError **error)
{
    g_autofree double *numbers = adit_new(double, texts->texts, error);
    AditLabels *declared = texts->plan->declared;
    for (guint i = 0; numbers && i < texts->texts; i++) {
        const char *text = adit_labels_get(texts->column->labels, i);
        if (adit_labels_find(declared, text) < 0 && i < MOST_LABELS_COMPARED)
            adit_job_warn(&texts->input->job, _("Added the undeclared label “%s” to “%s”"),
                          adit_excerpt(text).text, texts->plan->name);
        numbers[i] = adit_labels_add(declared, text);
    }
    if (!numbers)
        return FALSE;
    translate_values(texts->column->values, numbers);
    adit_labels_unref(texts->column->labels);
    texts->column->labels = adit_labels_ref(declared);
    return TRUE;
}

static gboolean is_short(const char *text)
{
    return strnlen(text, LONGEST_COMPARED) < LONGEST_COMPARED;
}

/* Unicode spells an accented letter as one character or as two, and both are the same text. */
static gboolean merge_equivalents(Texts *texts, GError **error)
{
    if (texts->texts > MOST_LABELS_COMPARED)
        return TRUE;
    g_autofree double *numbers = adit_new(double, texts->texts, error);
    g_autoptr(AditLabels) composed = adit_labels_new();
    for (guint i = 0; numbers && i < texts->texts; i++) {
        const char *text = adit_labels_get(texts->column->labels, i);
        g_autofree char *normal =
            is_short(text) ? g_utf8_normalize(text, -1, G_NORMALIZE_NFC) : NULL;
        numbers[i] = adit_labels_add(composed, normal ? normal : text);
    }
    if (numbers && adit_labels_count(composed) < texts->texts) {
        translate_values(texts->column->values, numbers);
        adit_labels_unref(texts->column->labels);
        texts->column->labels = adit_labels_ref(composed);
        texts->texts = adit_labels_count(composed);
    }
    return numbers != NULL;
}

/* Labels that look alike may or may not mean the same, so they stay apart, with a warning. */
static void warn_of_lookalikes(const Texts *texts)
{
    g_autoptr(AditLabels) folded = adit_labels_new();
    for (guint i = 0; i < MIN(texts->texts, MOST_LABELS_COMPARED); i++) {
        const char *text = adit_labels_get(texts->column->labels, i);
        if (!is_short(text))
            return;
        g_autofree char *normal = g_utf8_normalize(text, -1, G_NORMALIZE_NFKC);
        g_autofree char *key =
            g_utf8_strlen(normal, 8) > 1 ? g_utf8_casefold(normal, -1) : g_strdup(normal);
        const guint twin = adit_labels_add(folded, g_strstrip(key));
        if (twin != i) {
            adit_job_warn(&texts->input->job,
                          _("“%s” has both “%s” and “%s”; merge the labels if they mean the same"),
                          texts->plan->name,
                          adit_excerpt(adit_labels_get(texts->column->labels, twin)).text,
                          adit_excerpt(text).text);
            return;
        }
    }
}

static AditAttribute *keep_as_text(Texts *texts, GError **error)
{
    const AditColumnPlan *plan = texts->plan;
    const gboolean nearly_distinct =
        4 * (gsize)texts->texts >= 3 * texts->known + 4 && plan->role != ADIT_ROLE_CLASS;
    const AditType type = plan->is_told ? plan->type : nearly_distinct ? ADIT_STRING : ADIT_NOMINAL;
    if (type == ADIT_NOMINAL && !plan->is_told && !merge_equivalents(texts, error))
        return NULL;
    if (type == ADIT_NOMINAL && !plan->is_told)
        warn_of_lookalikes(texts);
    if (type == ADIT_NOMINAL && plan->declared && !follow_declaration(texts, error))
        return NULL;
    return adit_attribute_new(plan->name, type, NULL);
}

AditAttribute *adit_infer(const AditInput *input, const AditLayout *layout,
                          const AditColumnPlan *plan, AditLoadedColumn *column, GError **error)
{
    Texts texts = {input, plan, column, adit_labels_count(column->labels)};
    g_autofree guint32 *counts = texts.counts = adit_new(guint32, texts.texts, error);
    if (!counts)
        return NULL;
    for (gsize row = 0; row < column->values->length; row++) {
        if (!isnan(column->values->values[row])) {
            counts[(guint)column->values->values[row]]++;
            texts.known++;
        }
    }
    g_auto(Reading) best = {0};
    if (((!plan->is_told || plan->type == ADIT_NUMERIC) &&
         !try_numbers(&texts, layout->point, &best, error)) ||
        ((!plan->is_told || plan->type == ADIT_DATE) && !try_dates(&texts, &best, error)))
        return NULL;
    if (best.failed > 0 && (plan->is_told || best.read >= 2 * best.failed))
        warn_of_failures(&texts, &best);
    if (!best.values || !(plan->is_told || is_whole(&best)))
        return keep_as_text(&texts, error);
    if (best.type == ADIT_NUMERIC && layout->is_point_open)
        warn_of_open_mark(&texts, best.point);
    if (*best.unit)
        adit_job_warn(&input->job, _("“%s” is read as numbers, without their unit “%s”"),
                      plan->name, best.unit);
    translate_values(column->values, best.values);
    g_clear_pointer(&column->labels, adit_labels_unref);
    return adit_attribute_new(plan->name, best.type, NULL);
}
