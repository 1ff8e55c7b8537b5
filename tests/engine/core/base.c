/* Numbers as text, chance, order, jobs and the parallel-for. */
#include "support/harness.h"

#include "engine/base/memory.h"
#include "engine/base/parallel.h"
#include "engine/base/random.h"
#include "engine/base/sort.h"

#include <string.h>

static void assert_parsed_as_by_libc(const char *text)
{
    double value = NAN;
    g_assert_true(adit_number_parse(text, strlen(text), &value));
    if (value != g_ascii_strtod(text, NULL))
        g_error("%s was read as %.17g", text, value);
}

ADIT_TEST("/base/numbers-are-rounded-correctly", numbers_are_rounded_correctly)
{
    static const char *const hard[] = {"9007199254740993",
                                       "9007199254740992.5000001",
                                       "2.2250738585072011e-308",
                                       "4.9e-324",
                                       "1e23",
                                       "1.7976931348623157e308",
                                       "123456789012345678901234567890",
                                       "0.000000000000000000000000000001",
                                       "+.5",
                                       "5."};
    for (gsize i = 0; i < G_N_ELEMENTS(hard); i++)
        assert_parsed_as_by_libc(hard[i]);
    AditRandom random = adit_random_seeded(1);
    for (int trial = 0; trial < 20000; trial++) {
        const double value =
            adit_random_normal(&random) * pow(10, (double)adit_random_below(&random, 60) - 30);
        char text[80];
        g_snprintf(text, sizeof text, trial % 2 ? "%.*g" : "%.*f", 1 + trial % 21, value);
        assert_parsed_as_by_libc(text);
    }
}

ADIT_TEST("/base/other-text-is-no-number", other_text_is_no_number)
{
    static const char *const texts[] = {"", "-", ".", "e5", "1e", "1,5", "1.2.3", "1x", "0x10"};
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
        double value;
        if (adit_number_parse(texts[i], strlen(texts[i]), &value))
            g_error("“%s” was read as %g", texts[i], value);
    }
}

ADIT_TEST("/base/exact-text-reads-back", exact_text_reads_back)
{
    g_assert_cmpstr(adit_number_exact(0.1).text, ==, "0.1");
    g_assert_cmpstr(adit_number_exact(0.1 + 0.2).text, ==, "0.30000000000000004");
    for (guint64 i = 0; i < 20000; i++) {
        const union {
            guint64 bits;
            double value;
        } number = {adit_mix_bits(i)};
        if (isfinite(number.value))
            g_assert_cmpfloat(g_ascii_strtod(adit_number_exact(number.value).text, NULL), ==,
                              number.value);
    }
}

ADIT_TEST("/base/shown-numbers-do-not-mislead", shown_numbers_do_not_mislead)
{
    g_assert_cmpstr(adit_number_shown(G_PI, 3).text, ==, "3.14");
    g_assert_cmpstr(adit_number_shown(123456.7, 3).text, ==, "123457");
    g_assert_cmpstr(adit_share_shown(1).text, ==, "100%");
    g_assert_cmpstr(adit_share_shown(0.999999).text, !=, "100%");
    g_assert_cmpstr(adit_share_shown(0.000001).text, !=, "0%");
    g_assert_cmpstr(adit_date_shown(951782400e3).text, ==, "2000-02-29");
    g_assert_cmpstr(adit_date_shown(-86400e3).text, ==, "1969-12-31");
}

ADIT_TEST("/base/chance-is-javas", chance_is_javas)
{
    AditRandom random = adit_random_seeded(42);
    g_assert_cmpint(adit_random_integer(&random), ==, -1170105035);
    random = adit_random_seeded(42);
    g_assert_cmpfloat(adit_random_uniform(&random), ==, 0.7275636800328681);
    random = adit_random_seeded(42);
    static const guint32 digits[] = {0, 3, 8, 4, 0, 5, 5, 8, 9, 3};
    for (gsize i = 0; i < G_N_ELEMENTS(digits); i++)
        g_assert_cmpuint(adit_random_below(&random, 10), ==, digits[i]);
}

ADIT_TEST("/base/sorting-is-stable-with-gaps-last", sorting_is_stable_with_gaps_last)
{
    static const double some[] = {NAN, -HUGE_VAL, -1e300, -1, -0.0, 0, 1e-300, 1, 2.5, HUGE_VAL};
    AditRandom random = adit_random_seeded(2);
    for (gsize count = 1; count < 20000; count *= 3) {
        g_autofree double *values = g_new(double, count);
        for (gsize i = 0; i < count; i++)
            values[i] = i % 2 ? adit_random_normal(&random)
                              : some[adit_random_below(&random, G_N_ELEMENTS(some))];
        g_autofree guint32 *order = adit_sorted_order(values, count, NULL);
        for (gsize i = 1; i < count; i++) {
            const double a = values[order[i - 1]];
            const double b = values[order[i]];
            if (a == b || (isnan(a) && isnan(b)))
                g_assert_cmpuint(order[i - 1], <, order[i]);
            else
                g_assert_true(a < b || isnan(b));
        }
    }
}

ADIT_TEST("/base/median", median_follows_weights_and_skips_gaps)
{
    const double values[] = {9, NAN, 1, 4, 2};
    double median = 0;
    adit_median(values, NULL, 5, &median, NULL);
    g_assert_cmpfloat(median, ==, 3);
    adit_median(values, (const double[]){4, 50, 1, 1, 1}, 5, &median, NULL);
    g_assert_cmpfloat(median, ==, 9);
    adit_median(values + 1, NULL, 1, &median, NULL);
    g_assert_true(isnan(median));
}

ADIT_TEST("/base/too-much-memory-is-an-error", too_much_memory_is_an_error)
{
    g_autoptr(GError) error = NULL;
    g_autofree double *values = adit_new(double, G_MAXSIZE / 4, &error);
    g_assert_null(values);
    g_assert_error(error, ADIT_ERROR, ADIT_ERROR_LIMIT);
}

ADIT_TEST("/base/steps-keep-their-ends-within-the-budget", steps_keep_their_ends)
{
    enum {
        LENGTH = 100,
        OFFERED = 1000,
        ROOM = 20
    };
    g_autoptr(AditSteps) steps = adit_steps_new(sizeof(double) * ROOM * LENGTH);
    for (int i = 0; i < OFFERED; i++)
        adit_steps_offer(steps, "step", i, (const double[LENGTH]){i}, LENGTH);
    const gsize count = adit_steps_count(steps);
    g_assert_true(count >= ROOM / 4 && count <= ROOM);
    g_assert_cmpuint(adit_steps_get(steps, 0)->number, ==, 0);
    g_assert_cmpuint(adit_steps_get(steps, count - 1)->number, ==, OFFERED - 1);
    for (gsize i = 0; i < count; i++)
        g_assert_cmpfloat(adit_steps_get(steps, i)->state[0], ==, adit_steps_get(steps, i)->number);
}

ADIT_TEST("/base/progress-nests-and-never-falls", progress_nests_and_never_falls)
{
    g_autoptr(AditJob) job = adit_job_new();
    const AditJob half = adit_job_part(job, 0.5, 1);
    const AditJob quarter = adit_job_part(&half, 0, 0.5);
    adit_job_set_progress(&quarter, 0.5);
    adit_job_set_progress(job, 0.1);
    g_assert_cmpfloat(adit_job_progress(job), ==, 0.625);
}

ADIT_TEST("/base/only-stop-keeps-a-partial-result", only_stop_keeps_a_partial_result)
{
    g_autoptr(AditJob) job = adit_job_new();
    g_autoptr(GError) error = NULL;
    job->may_keep_partial = TRUE;
    const AditJob part = adit_job_aside(job);
    adit_job_stop(job);
    g_assert_false(adit_job_check(job, &error));
    g_assert_false(adit_job_keep_partial(&part, &error));
    g_assert_true(adit_job_keep_partial(job, &error));
    g_assert_true(adit_job_check(job, &error));
    adit_job_cancel(job);
    g_assert_false(adit_job_check(job, &error));
    g_assert_false(adit_job_keep_partial(job, &error));
}

static void add_reciprocals(const gsize *first_bad, const AditChunk *chunk)
{
    for (gsize i = chunk->begin; i < chunk->end; i++) {
        chunk->sums[0] += 1 / ((double)i + 1);
        if (i >= *first_bad)
            adit_set_error(chunk->error, ADIT_ERROR_DATA, "%zu", i);
    }
}

ADIT_TEST("/base/threads-change-no-sum-or-error", threads_change_no_sum_or_error)
{
    enum {
        COUNT = 100000
    };
    const double euler_gamma = 0.5772156649015329;
    const gsize never = COUNT;
    const gsize midway = 54321;
    double sums[4];
    for (guint i = 0; i < G_N_ELEMENTS(sums); i++) {
        g_autoptr(AditJob) job = adit_job_new();
        g_autoptr(GError) error = NULL;
        job->threads = i + 1;
        g_assert_true(adit_parallel_sum(job, COUNT, 7, add_reciprocals, &never, &sums[i], 1, NULL));
        assert_close(sums[i], log(COUNT) + euler_gamma + 0.5 / COUNT, 1e-10);
        g_assert_cmpfloat(sums[i], ==, sums[0]);
        double unused;
        g_assert_false(
            adit_parallel_sum(job, COUNT, 7, add_reciprocals, &midway, &unused, 1, &error));
        g_assert_cmpstr(error->message, ==, "54321");
    }
}
