#include "engine/associate/accuracy.h"

#include "engine/associate/bits.h"
#include "engine/base/memory.h"
#include "engine/base/random.h"
#include "engine/math/distributions/distributions.h"
#include "engine/math/elementary.h"

#include <math.h>
#include <string.h>

enum {
    BINS = ADIT_ACCURACY_BINS,
    RULES_PER_LENGTH = 1000,
    LONGEST_RANDOM_RULE = 24,
    REMEMBERED = 1 << 16,
};

/* A sample leaves most bins empty, and no evidence could then move a rule into them. */
static const double UNIFORM_SHARE = 0.05;

typedef struct {
    guint32 count;
    guint32 premise_count;
    double expected;
} Answer;

struct AditAccuracy {
    double log_prior[BINS];
    double log_right[BINS];
    double log_wrong[BINS];
    Answer answers[REMEMBERED];
};

static double midpoint(guint bin)
{
    return (bin + 0.5) / BINS;
}

AditAccuracy *adit_accuracy_new_for_prior(const double *prior)
{
    AditAccuracy *accuracy = g_new0(AditAccuracy, 1);
    for (guint bin = 0; bin < BINS; bin++) {
        accuracy->log_prior[bin] = log(prior[bin]);
        accuracy->log_right[bin] = log(midpoint(bin));
        accuracy->log_wrong[bin] = log(1 - midpoint(bin));
    }
    return accuracy;
}

void adit_accuracy_free(AditAccuracy *accuracy)
{
    g_free(accuracy);
}

double adit_accuracy_expected(AditAccuracy *accuracy, guint32 count, guint32 premise_count)
{
    Answer *answer = &accuracy->answers[(count * 40503U + premise_count) % REMEMBERED];
    if (answer->count == count && answer->premise_count == premise_count)
        return answer->expected;
    double logs[BINS], peak = -(double)INFINITY, total = 0, weighted = 0;
    for (guint bin = 0; bin < BINS; bin++) {
        logs[bin] = accuracy->log_prior[bin] + count * accuracy->log_right[bin] +
                    (premise_count - count) * accuracy->log_wrong[bin];
        peak = MAX(peak, logs[bin]);
    }
    for (guint bin = 0; bin < BINS; bin++) {
        const double weight = logs[bin] - peak < -40 ? 0 : adit_exp(logs[bin] - peak);
        total += weight;
        weighted += weight * midpoint(bin);
    }
    /* Rules in one bin that have many rows differ by rounding alone; let their support decide. */
    *answer = (Answer){count, premise_count, round(weighted / total * 1e12) / 1e12};
    return answer->expected;
}

typedef struct {
    const AditItems *items;
    guint *attributes; /* each one's first item; for class rules, without the class */
    guint attribute_count;
    gint class_item; /* the class's first item, for class rules; else -1 */
    guint64 **bits;  /* by item, made on first use */
    guint64 *covered;
    AditRandom random;
} Sampler;

/* Narrows `covered` to a random value of the attribute that begins at @first. Returns the rows
 * that are left, or -1. */
static gint64 narrow(Sampler *sampler, guint first, GError **error)
{
    const AditItems *items = sampler->items;
    const gsize words = adit_bits_words(items->table->rows);
    const guint item =
        first + adit_random_below(&sampler->random, adit_items_attribute_end(items, first) - first);
    if (!sampler->bits[item]) {
        sampler->bits[item] = adit_new(guint64, words, error);
        if (!sampler->bits[item] ||
            !adit_items_mark(items, ADIT_LITERAL(item, FALSE), sampler->bits[item], error))
            return -1;
    }
    return adit_bits_intersector()(sampler->covered, sampler->covered, sampler->bits[item], words);
}

/* Adds the confidence of one random rule of @length items, if its premise covers any row. */
static gboolean sample_rule(Sampler *sampler, guint length, double *histogram, GError **error)
{
    const gboolean class_rule = sampler->class_item >= 0;
    guint premise = length - 1;
    if (!class_rule)
        premise = __builtin_popcount(1 + adit_random_below(&sampler->random, (1U << length) - 2));
    adit_bits_fill(sampler->covered, sampler->items->table->rows);
    gint64 covered = 1, premise_count = 0;
    for (guint i = 0; i < length && covered > 0; i++) {
        guint first = sampler->class_item;
        if (!class_rule || i < premise) {
            guint *drawn =
                &sampler->attributes[i + adit_random_below(&sampler->random,
                                                           sampler->attribute_count - i)];
            first = *drawn;
            *drawn = sampler->attributes[i];
            sampler->attributes[i] = first;
        }
        covered = narrow(sampler, first, error);
        if (i + 1 == premise)
            premise_count = covered;
    }
    if (covered >= 0 && premise_count > 0)
        histogram[MIN(covered * BINS / premise_count, BINS - 1)]++;
    return covered >= 0;
}

/* Each length weighs as much as there are rules of that length. */
static gboolean sample_prior(Sampler *sampler, double *prior, const AditJob *job, GError **error)
{
    const guint attributes = sampler->attribute_count;
    const gboolean class_rules = sampler->class_item >= 0;
    for (guint length = 2; length <= MIN(attributes + class_rules, LONGEST_RANDOM_RULE); length++) {
        double histogram[BINS] = {0};
        for (guint i = 0; i < RULES_PER_LENGTH; i++)
            if (!adit_job_check(job, error) || !sample_rule(sampler, length, histogram, error))
                return FALSE;
        const double rules = exp(adit_log_choose(attributes, length - class_rules)) *
                             (class_rules ? 1 : exp2(length) - 1);
        for (guint bin = 0; bin < BINS; bin++)
            prior[bin] += rules * histogram[bin];
    }
    double total = 0;
    for (guint bin = 0; bin < BINS; bin++)
        total += prior[bin];
    for (guint bin = 0; bin < BINS; bin++)
        prior[bin] = (total > 0 ? prior[bin] / total : 0) + UNIFORM_SHARE / BINS;
    return TRUE;
}

AditAccuracy *adit_accuracy_new(const AditItems *items, gboolean class_rules, gint64 seed,
                                const AditJob *job, GError **error)
{
    const gsize words = adit_bits_words(items->table->rows);
    g_autofree guint *attributes = adit_new(guint, items->count, error);
    g_autofree guint64 **bits = adit_new(guint64 *, items->count, error);
    g_autofree guint64 *covered = adit_new(guint64, words, error);
    if (!attributes || !bits || !covered ||
        !adit_job_afford(job, 8.0 * words * items->count, error))
        return NULL;
    Sampler sampler = {items, attributes, 0, -1, bits, covered, adit_random_seeded(seed)};
    for (guint item = 0; item < items->count; item = adit_items_attribute_end(items, item)) {
        if (class_rules && adit_item_is_class(items, item))
            sampler.class_item = item;
        else
            attributes[sampler.attribute_count++] = item;
    }
    double prior[BINS] = {0};
    const gboolean sampled = sample_prior(&sampler, prior, job, error);
    for (guint item = 0; item < items->count; item++)
        g_free(bits[item]);
    return sampled ? adit_accuracy_new_for_prior(prior) : NULL;
}
