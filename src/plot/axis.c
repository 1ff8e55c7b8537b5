#include "plot/axis.h"

#include "engine/base/i18n.h"
#include "engine/base/number.h"

enum {
    MAX_TICKS = 400,
};

static const double SECOND = 1000;
static const double DAY = 86400000;
static const double MONTH = 30.44 * 86400000;

AditAxis adit_axis_for(const AditAttribute *attribute, double low, double high)
{
    const AditAxisKind kind = attribute->labels              ? ADIT_AXIS_NOMINAL
                              : attribute->type == ADIT_DATE ? ADIT_AXIS_DATE
                                                             : ADIT_AXIS_LINEAR;
    return (AditAxis){adit_attribute_title(attribute), kind, low, high, attribute->labels, TRUE};
}

AditScale adit_scale_at_rest(const AditAxis *axis)
{
    if (axis->kind == ADIT_AXIS_NOMINAL)
        return (AditScale){-0.5, MAX(adit_labels_count(axis->labels), 1) - 0.5};
    const gboolean log = axis->kind == ADIT_AXIS_LOG;
    double low = log ? log10(axis->low) : axis->low;
    double high = log ? log10(axis->high) : axis->high;
    if (!isfinite(low) || !isfinite(high) || low > high)
        return (AditScale){0, 1, .log = log};
    low = MAX(low, -1e307);
    high = MIN(high, 1e307);
    double margin = axis->padded ? (high - low) * 0.05 : 0;
    if (high - low <= fabs(high) * 1e-14)
        margin = axis->kind == ADIT_AXIS_DATE ? DAY : high != 0 && !log ? fabs(high) / 10 : 1;
    return (AditScale){low - margin, high + margin, .log = log};
}

double adit_round_step(double step)
{
    const double power = pow(10, floor(log10(step)));
    const double leading = step / power;
    return power * (leading <= 1 ? 1 : leading <= 2 ? 2 : leading <= 5 ? 5 : 10);
}

static void add_tick(GArray *ticks, double value, char *text)
{
    g_array_append_vals(ticks, &(AditTick){value, text}, 1);
}

/* All the ticks of an axis get the same form, with just the digits that tell them apart. */
static char *number_text(double value, double step, double largest)
{
    const int step_power = (int)floor(log10(step) + 1e-9);
    const int power = (int)floor(log10(largest) + 1e-9);
    if (fabs(value) < step / 2 && (step_power >= 0 || power < -4))
        return g_strdup("0");
    if ((power >= 7 && step_power >= 5) || power >= 15 || power < -4) {
        const int shown_power = (int)floor(power / 3.0) * 3;
        return g_strdup_printf("%.*fe%d", CLAMP(shown_power - step_power, 0, 15),
                               value / pow(10, shown_power), shown_power);
    }
    return g_strdup_printf(power >= 4 ? "%'.*f" : "%.*f", CLAMP(-step_power, 0, 17),
                           fabs(value) < step / 2 ? 0 : value);
}

static void add_linear_ticks(GArray *ticks, AditAxisKind kind, double low, double high,
                             double least_step)
{
    const double step = adit_round_step(kind == ADIT_AXIS_WHOLE ? MAX(least_step, 1) : least_step);
    const double largest = fmax(fmax(fabs(low), fabs(high)), step);
    const double first = ceil(low / step - 1e-9);
    for (int i = 0; i < MAX_TICKS && (first + i) * step <= high + step * 1e-9; i++) {
        const double value = (first + i) * step;
        if (kind == ADIT_AXIS_PERCENT)
            add_tick(ticks, value,
                     g_strdup_printf(_("%.*f%%"),
                                     CLAMP(-(int)floor(log10(step * 100) + 1e-9), 0, 12),
                                     value * 100 + 0.0));
        else
            add_tick(ticks, value, number_text(value, step, largest));
    }
}

static void add_log_ticks(GArray *ticks, double low, double high, double least_step)
{
    if (high - low < 1) {
        add_linear_ticks(ticks, ADIT_AXIS_LINEAR, pow(10, low), pow(10, high),
                         pow(10, high) - pow(10, high - least_step));
        return;
    }
    static const double leading[] = {1, 2, 5};
    const int stride = (int)CLAMP(ceil(least_step), 1, 1000);
    const int last = (int)MIN(high + 1, 308);
    for (int power = (int)floor(MAX(low, -307) / stride) * stride; power <= last; power += stride) {
        for (int i = 0; i < (least_step <= 0.3 ? 3 : 1); i++) {
            const double value = leading[i] * pow(10, power);
            if (log10(value) >= low - 1e-9 && log10(value) <= high + 1e-9)
                add_tick(ticks, value, number_text(value, value, value));
        }
    }
}

static GDateTime *date_of(double milliseconds)
{
    return g_date_time_new_from_unix_utc((gint64)floor(milliseconds / SECOND));
}

static void add_month_ticks(GArray *ticks, double low, double high, double least_months)
{
    const int months = least_months <= 1   ? 1
                       : least_months <= 3 ? 3
                       : least_months <= 6 ? 6
                                           : 12 * (int)adit_round_step(MAX(least_months / 12, 1));
    g_autoptr(GDateTime) start = date_of(low);
    for (int month = g_date_time_get_year(start) * 12 / months * months; month < 120000;
         month += months) {
        g_autoptr(GDateTime) date =
            month >= 12 ? g_date_time_new_utc(month / 12, month % 12 + 1, 1, 0, 0, 0) : NULL;
        const double value = date ? g_date_time_to_unix(date) * SECOND : -HUGE_VAL;
        if (value > high)
            break;
        if (value >= low)
            add_tick(ticks, value, g_date_time_format(date, months >= 12 ? "%Y" : "%Y-%m"));
    }
}

static void add_date_ticks(GArray *ticks, double low, double high, double least_step)
{
    static const double seconds[] = {1,    5,     15,    30,    60,    300,    900,    1800,
                                     3600, 10800, 21600, 43200, 86400, 172800, 604800, 1209600};
    if (low < -6e13 || high > 2.5e14) {
        add_linear_ticks(ticks, ADIT_AXIS_LINEAR, low, high, least_step);
        return;
    }
    gsize choice = 0;
    while (choice < G_N_ELEMENTS(seconds) && seconds[choice] * SECOND < least_step)
        choice++;
    if (choice == G_N_ELEMENTS(seconds)) {
        add_month_ticks(ticks, low, high, least_step / MONTH);
        return;
    }
    const double step =
        least_step < SECOND ? adit_round_step(MAX(least_step, 1)) : seconds[choice] * SECOND;
    const double first = ceil(low / step);
    for (int i = 0; i < MAX_TICKS && (first + i) * step <= high; i++) {
        const double value = (first + i) * step;
        const AditNumberText date = adit_date_shown(value);
        const gboolean time_only = i > 0 && fmod(value, DAY) != 0;
        add_tick(ticks, value, g_strdup(date.text + (time_only ? sizeof "1970-01-01" : 0)));
    }
}

static void add_label_ticks(GArray *ticks, const AditLabels *labels, double low, double high,
                            double least_step)
{
    const double count = adit_labels_count(labels);
    const gsize stride = (gsize)CLAMP(ceil(least_step), 1, count + 1);
    for (gsize label = (gsize)ceil(CLAMP(low, 0, count) / stride) * stride;
         label < count && label <= high && ticks->len < MAX_TICKS; label += stride)
        add_tick(ticks, label, g_strdup(adit_labels_get(labels, label)));
}

static void clear_tick(AditTick *tick)
{
    g_free(tick->text);
}

GArray *adit_axis_ticks(const AditAxis *axis, const AditScale *scale, double spacing)
{
    GArray *ticks = g_array_new(FALSE, FALSE, sizeof(AditTick));
    g_array_set_clear_func(ticks, (GDestroyNotify)clear_tick);
    const double step =
        (scale->high - scale->low) / MAX(fabs(scale->to - scale->from), 1) * spacing;
    if (axis->kind == ADIT_AXIS_HIDDEN || !(step > 1e-306 && isfinite(step)))
        return ticks;
    if (axis->kind == ADIT_AXIS_NOMINAL)
        add_label_ticks(ticks, axis->labels, scale->low, scale->high, step);
    else if (axis->kind == ADIT_AXIS_DATE)
        add_date_ticks(ticks, scale->low, scale->high, step);
    else if (axis->kind == ADIT_AXIS_LOG)
        add_log_ticks(ticks, scale->low, scale->high, step);
    else
        add_linear_ticks(ticks, axis->kind, scale->low, scale->high, step);
    return ticks;
}
