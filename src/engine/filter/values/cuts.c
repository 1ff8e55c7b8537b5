#include "engine/filter/values/cuts.h"

#include "engine/base/memory.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    gsize begin;
    gsize end;
} Range;

typedef struct {
    const AditValueGroup *groups;
    guint classes;
    double *whole; /* the weight of each class in the range */
    double *below;
    double *above;
    double *products; /* n log₂ n for whole numbers, if all weights are whole; else NULL */
    AditCutCoding coding;
} Splitter;

static double x_log_x(double x)
{
    return x > 0 ? x * log2(x) : 0;
}

double adit_weighted_entropy(const double *weights, gsize count)
{
    double total = 0;
    double sum = 0;
    for (gsize i = 0; i < count; i++) {
        total += weights[i];
        sum += x_log_x(weights[i]);
    }
    return x_log_x(total) - sum;
}

/* Rounding must not put the cut between neighbouring numbers on the upper one. */
static double midpoint(double lower, double upper)
{
    const double middle = lower / 2 + upper / 2;
    return middle < upper ? middle : lower;
}

static void tally(const Splitter *splitter, Range range, double *weights)
{
    memset(weights, 0, splitter->classes * sizeof *weights);
    for (gsize i = range.begin; i < range.end; i++)
        weights[splitter->groups[i].label] += splitter->groups[i].weight;
}

static inline double product(const Splitter *splitter, double weight)
{
    return splitter->products ? splitter->products[(gint64)weight] : x_log_x(weight);
}

/* The best cut never parts two values that are all of one class. */
static inline gboolean may_cut_before(const AditValueGroup *groups, Range range, gsize i)
{
    if (groups[i - 1].value == groups[i].value)
        return FALSE;
    return groups[i - 1].label != groups[i].label ||
           (i > range.begin + 1 && groups[i - 2].value == groups[i - 1].value) ||
           (i + 1 < range.end && groups[i + 1].value == groups[i].value);
}

/* The first group above the lowest cut of least entropy, or 0 if there is no cut. */
static gsize best_cut(const Splitter *splitter, Range range, double total)
{
    const AditValueGroup *groups = splitter->groups;
    memset(splitter->below, 0, splitter->classes * sizeof *splitter->below);
    const double rounding = 1e-14 * fabs(x_log_x(total));
    double least = HUGE_VAL;
    double below = 0;
    gsize best = 0;
    for (gsize i = range.begin + 1; i < range.end; i++) {
        splitter->below[groups[i - 1].label] += groups[i - 1].weight;
        below += groups[i - 1].weight;
        if (!may_cut_before(groups, range, i))
            continue;
        double entropy = product(splitter, below) + product(splitter, total - below);
        for (guint c = 0; c < splitter->classes; c++)
            entropy -= product(splitter, splitter->below[c]) +
                       product(splitter, splitter->whole[c] - splitter->below[c]);
        if (entropy < least - rounding) {
            least = entropy;
            best = i;
        }
    }
    return best;
}

typedef struct {
    double weight;
    double classes; /* how many are present */
    double bits;    /* entropy times weight */
} Mix;

static Mix mix_of(const double *weights, guint classes)
{
    Mix mix = {.bits = adit_weighted_entropy(weights, classes)};
    for (guint c = 0; c < classes; c++) {
        mix.weight += weights[c];
        mix.classes += weights[c] > 0;
    }
    return mix;
}

/* As best_cut(), if the cut saves more bits than it takes to state. */
static gsize worthwhile_cut(const Splitter *splitter, Range range)
{
    tally(splitter, range, splitter->whole);
    const Mix whole = mix_of(splitter->whole, splitter->classes);
    const gsize cut = whole.classes > 1 ? best_cut(splitter, range, whole.weight) : 0;
    if (cut == 0)
        return 0;
    tally(splitter, (Range){range.begin, cut}, splitter->below);
    tally(splitter, (Range){cut, range.end}, splitter->above);
    const Mix below = mix_of(splitter->below, splitter->classes);
    const Mix above = mix_of(splitter->above, splitter->classes);
    double places = -1;
    for (gsize i = range.begin; i < range.end; i++)
        places +=
            splitter->coding == ADIT_CUT_AMONG_ROWS
                ? splitter->groups[i].rows
                : i == range.begin || splitter->groups[i].value != splitter->groups[i - 1].value;
    const double cost =
        log2(places) + whole.classes * log2(3) + log2(1 - 2 * pow(3, -whole.classes)) -
        whole.classes * whole.bits / whole.weight + below.classes * below.bits / below.weight +
        above.classes * above.bits / above.weight;
    return whole.bits - below.bits - above.bits > cost ? cut : 0;
}

/* Worth it only if there are about as many groups as whole numbers to tabulate. */
static double *tabulate_products(const AditValueGroup *groups, gsize count)
{
    double total = 0;
    for (gsize i = 0; i < count; i++) {
        if (groups[i].weight != groups[i].rows)
            return NULL;
        total += groups[i].weight;
    }
    double *products = total <= 4.0 * count ? adit_new(double, (gsize)total + 1, NULL) : NULL;
    for (gsize n = 0; products && n <= (gsize)total; n++)
        products[n] = x_log_x(n);
    return products;
}

static gint compare_cuts(gconstpointer left, gconstpointer right)
{
    const double a = *(const double *)left;
    const double b = *(const double *)right;
    return (a > b) - (a < b);
}

GArray *adit_mdl_cuts(const AditValueGroup *groups, gsize count, guint class_count,
                      AditCutCoding coding, const AditJob *job, GError **error)
{
    g_autofree double *tallies = adit_new(double, 3 * (gsize)class_count, error);
    if (!tallies)
        return NULL;
    g_autofree double *products = tabulate_products(groups, count);
    const Splitter splitter = {
        groups,   class_count, tallies, tallies + class_count, tallies + 2 * class_count,
        products, coding};
    g_autoptr(GArray) cuts = g_array_new(FALSE, FALSE, sizeof(double));
    g_autoptr(GArray) pending = g_array_new(FALSE, FALSE, sizeof(Range));
    g_array_append_vals(pending, &(Range){0, count}, 1);
    for (guint i = 0; i < pending->len; i++) {
        if (!adit_job_check(job, error))
            return NULL;
        const Range range = g_array_index(pending, Range, i);
        const gsize cut = worthwhile_cut(&splitter, range);
        if (cut == 0)
            continue;
        const double value = midpoint(groups[cut - 1].value, groups[cut].value);
        const Range halves[] = {{range.begin, cut}, {cut, range.end}};
        g_array_append_val(cuts, value);
        g_array_append_vals(pending, halves, 2);
    }
    g_array_sort(cuts, compare_cuts);
    return g_steal_pointer(&cuts);
}

GArray *adit_equal_frequency_cuts(const AditValueGroup *groups, gsize count, guint bins)
{
    GArray *cuts = g_array_new(FALSE, FALSE, sizeof(double));
    double unbinned = 0;
    for (gsize i = 0; i < count; i++)
        unbinned += groups[i].weight;
    double filled = 0;
    for (gsize begin = 0, end; begin < count && cuts->len + 1 < bins; begin = end) {
        double weight;
        end = adit_value_end(groups, count, begin, &weight);
        /* The bins that remain share what remains, so one frequent value does not use up several.
         */
        const double wanted = unbinned / (bins - cuts->len);
        if (filled > 0 && wanted - filled < filled + weight - wanted) {
            const double cut = midpoint(groups[begin - 1].value, groups[begin].value);
            g_array_append_val(cuts, cut);
            unbinned -= filled;
            filled = 0;
        }
        filled += weight;
    }
    return cuts;
}

/* The double nearest to the multiple of 10^@power that is nearest to @value. */
static double round_at(double value, int power)
{
    /* These powers of ten are exact, so one operation rounds correctly. */
    static const double tens[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                  1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                  1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    if (abs(power) < (int)G_N_ELEMENTS(tens))
        return power < 0 ? rint(value * tens[-power]) / tens[-power]
                         : rint(value / tens[power]) * tens[power];
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    g_snprintf(text, sizeof text, "%.0fe%d", value / pow(10, power), power);
    return g_ascii_strtod(text, NULL);
}

double adit_round_within(double value, double slack)
{
    if (fabs(value) <= slack)
        return 0;
    if (!isfinite(value))
        return value;
    const int first = (int)floor(log10(fabs(value)));
    for (int power = first; power > first - DBL_DIG; power--) {
        const double rounded = round_at(value, power);
        if (fabs(rounded - value) <= slack)
            return rounded;
    }
    return value;
}

GArray *adit_equal_width_cuts(double minimum, double maximum, guint bins)
{
    GArray *cuts = g_array_new(FALSE, FALSE, sizeof(double));
    const double half_width = (maximum / 2 - minimum / 2) / bins;
    double previous = minimum;
    for (guint i = 1; i < bins; i++) {
        /* A cut at 5.4999… would send 5.5 to the bin that is named “> 5.5”. */
        const double cut =
            adit_round_within(2 * (minimum / 2 + half_width * i), 1e-11 * half_width);
        if (cut > previous && cut < maximum) {
            g_array_append_val(cuts, cut);
            previous = cut;
        }
    }
    return cuts;
}
