#include "engine/math/distributions/distributions.h"

#include <glib.h>
#include <math.h>

enum {
    MAX_TERMS = 1000000,
};

static const double LOG_ROOT_TWO_PI = 0.91893853320467274178;
static const double CONVERGED = 1e-15;

double adit_log_gamma(double x)
{
    int sign;
    return lgamma_r(x, &sign);
}

double adit_log_choose(double n, double k)
{
    return adit_log_gamma(n + 1) - adit_log_gamma(k + 1) - adit_log_gamma(n - k + 1);
}

double adit_normal_cdf(double z)
{
    return erfc(-z / G_SQRT2) / 2;
}

/* ln P(Z ≥ z). Where erfc() would underflow, the asymptotic series is exact to the last bit. */
static double normal_log_tail(double z)
{
    if (z < 35)
        return log(adit_normal_cdf(-z));
    double series = 1;
    for (int odd = 11; odd > 0; odd -= 2)
        series = 1 - odd / (z * z) * series;
    return -z * z / 2 - LOG_ROOT_TWO_PI + log(series / z);
}

double adit_normal_quantile(double probability)
{
    if (probability > 0.5)
        return -adit_normal_quantile(1 - probability);
    if (!(probability > 0))
        return probability == 0 ? -HUGE_VAL : (double)NAN;
    /* The logarithm of the tail is concave, so Newton's method closes in from this upper bound. */
    double z = sqrt(-2 * log(probability));
    for (int i = 0; i < 12; i++) {
        const double tail = normal_log_tail(z);
        z += (tail - log(probability)) * exp(tail + z * z / 2 + LOG_ROOT_TWO_PI);
    }
    return -z;
}

double adit_normal_log_mass(double centre, double half_width)
{
    const double z = fabs(centre);
    /* Over a narrow interval the two tails would cancel. */
    if (half_width * (z + 1) < 1e-3)
        return log(2 * half_width) - z * z / 2 - LOG_ROOT_TWO_PI +
               (z * z - 1) * half_width * half_width / 6;
    if (z + half_width < 35)
        return log(adit_normal_cdf(half_width - z) - adit_normal_cdf(-half_width - z));
    const double near = normal_log_tail(z - half_width);
    const double gap = normal_log_tail(z + half_width) - near;
    return gap < 0 ? near + log(-expm1(gap)) : near;
}

/* A continued fraction by Lentz's method. */
typedef struct {
    double value;
    double numerator;
    double denominator;
} Fraction;

static double nonzero(double value)
{
    return fabs(value) < 1e-300 ? 1e-300 : value;
}

static Fraction fraction_start(double first)
{
    return (Fraction){nonzero(first), nonzero(first), 0};
}

/* Appends @above / (@beside + …), and returns whether the value has settled. */
static gboolean fraction_extend(Fraction *fraction, double above, double beside)
{
    fraction->denominator = 1 / nonzero(beside + above * fraction->denominator);
    fraction->numerator = nonzero(beside + above / fraction->numerator);
    const double change = fraction->numerator * fraction->denominator;
    fraction->value *= change;
    return !(fabs(change - 1) > CONVERGED);
}

/* The regularised incomplete beta function. */
static double incomplete_beta(double x, double a, double b)
{
    if (x <= 0 || x >= 1)
        return x >= 1;
    if (x > (a + 1) / (a + b + 2) + 1e-12)
        return 1 - incomplete_beta(1 - x, b, a);
    Fraction fraction = fraction_start(1);
    for (int m = 0; m < MAX_TERMS; m++) {
        const double level = a + 2 * m;
        fraction_extend(&fraction, -(a + m) * (a + b + m) * x / (level * (level + 1)), 1);
        if (fraction_extend(&fraction, (m + 1) * (b - m - 1) * x / ((level + 1) * (level + 2)), 1))
            break;
    }
    const double log_beta = adit_log_gamma(a) + adit_log_gamma(b) - adit_log_gamma(a + b);
    return exp(a * log(x) + b * log1p(-x) - log_beta) / (a * fraction.value);
}

double adit_binomial_tail(double successes, double trials, double chance)
{
    if (successes <= 0 || successes > trials)
        return successes <= 0;
    return incomplete_beta(chance, successes, trials - successes + 1);
}

double adit_chi_squared_tail(double statistic, double degrees)
{
    if (statistic <= 0 || isinf(statistic))
        return statistic <= 0;
    const double a = degrees / 2;
    const double x = statistic / 2;
    const double front = exp(a * log(x) - x - adit_log_gamma(a));
    if (x < a + 1) {
        double term = 1 / a;
        double sum = term;
        for (int n = 1; n < MAX_TERMS && term > sum * CONVERGED; n++) {
            term *= x / (a + n);
            sum += term;
        }
        return 1 - front * sum;
    }
    Fraction fraction = fraction_start(x + 1 - a);
    for (int n = 1; n < MAX_TERMS; n++)
        if (fraction_extend(&fraction, n * (a - n), x + 2 * n + 1 - a))
            break;
    return front / fraction.value;
}

double adit_student_two_tails(double t, double degrees)
{
    return incomplete_beta(degrees / (degrees + t * t), degrees / 2, 0.5);
}
