#include "support/harness.h"

#include "engine/math/distributions/distributions.h"

static void assert_relative(double actual, double expected)
{
    assert_close(actual, expected, 1e-9 * fabs(expected));
}

ADIT_TEST("/distributions/as-scipy", distributions_as_scipy)
{
    assert_relative(adit_log_choose(50, 20), 31.48391414219);
    assert_relative(adit_normal_cdf(-9), 1.128588405954e-19);
    assert_relative(adit_normal_cdf(1.3), 0.9031995154144);
    assert_relative(adit_normal_quantile(1e-20), -9.262340089798);
    assert_relative(adit_normal_quantile(0.25), -0.6744897501961);
    assert_relative(adit_normal_quantile(0.975), 1.95996398454);
    assert_relative(adit_normal_log_mass(0.3, 0.5), -1.001292372858);
    assert_relative(adit_normal_log_mass(-12, 0.1), -74.30089222111);
    assert_relative(adit_normal_log_mass(50, 0.01), -1254.789653893);
    assert_relative(adit_normal_log_mass(2, 0.0001), -11.43613171962);
    assert_relative(adit_binomial_tail(5, 5, 0.5), 0.03125);
    assert_relative(adit_binomial_tail(3, 10, 0.5), 0.9453125);
    assert_relative(adit_binomial_tail(5200, 10000, 0.5), 3.296757799336e-05);
    assert_relative(adit_binomial_tail(90, 100, 0.1), 6.110236824191e-78);
    assert_relative(adit_chi_squared_tail(3.84, 1), 0.05004352124871);
    assert_relative(adit_chi_squared_tail(0.5, 4), 0.9735009788393);
    assert_relative(adit_chi_squared_tail(300, 10), 1.55467475438e-58);
    assert_relative(adit_student_two_tails(2.262, 9), 0.05001284550245);
    assert_relative(adit_student_two_tails(-0.1, 1), 0.9365489651389);
    assert_relative(adit_student_two_tails(30, 99), 1.700849911728e-51);
}
