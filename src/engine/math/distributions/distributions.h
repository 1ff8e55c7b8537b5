/* Probability distributions. Every function is safe from any thread, and tails keep their relative
 * accuracy however small they are. */
#pragma once

/* ln |Γ(x)|. The C library's lgamma() writes a global. */
double adit_log_gamma(double x);

/* The logarithm of the number of ways to choose @k of @n. */
double adit_log_choose(double n, double k);

/* The standard normal: P(Z ≤ @z), and the z at which that is @probability. */
double adit_normal_cdf(double z);
double adit_normal_quantile(double probability);

/* ln P(|Z - @centre| ≤ @half_width), which stays finite far out in either tail. */
double adit_normal_log_mass(double centre, double half_width);

/* For @trials that each succeed with @chance: P(X ≥ @successes). */
double adit_binomial_tail(double successes, double trials, double chance);

/* P(X ≥ @statistic). */
double adit_chi_squared_tail(double statistic, double degrees);

/* P(|T| ≥ |@t|), the two-sided p-value. */
double adit_student_two_tails(double t, double degrees);
