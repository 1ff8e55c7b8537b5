#include "engine/cluster/hierarchy/concept.h"

#include "engine/base/memory.h"
#include "engine/table/statistics.h"

#include <math.h>

/* The automatic acuity, in deviations of the whole attribute. */
static const double automatic_acuity = 0.5;

AditConceptLayout *adit_concept_layout_new(const AditTable *table, double acuity,
                                           const AditJob *job, GError **error)
{
    g_autoptr(AditConceptLayout) layout = g_new0(AditConceptLayout, 1);
    layout->count = table->input_count;
    layout->attributes = adit_new(AditConceptAttribute, layout->count, error);
    g_autofree AditStatistics *statistics =
        adit_statistics_new(table, table->inputs, table->input_count, job, error);
    if (!layout->attributes || !statistics)
        return NULL;
    for (guint i = 0; i < layout->count; i++) {
        const AditLabels *labels = table->attributes[table->inputs[i]]->labels;
        AditConceptAttribute *attribute = &layout->attributes[i];
        *attribute = (AditConceptAttribute){layout->width, 0, acuity, 1 / (2 * sqrt(G_PI))};
        if (labels)
            attribute->labels = MAX(adit_labels_count(labels), 1);
        /* An attribute known to within its acuity then counts as much as a label that is sure. */
        if (isnan(acuity))
            attribute->acuity = attribute->reward =
                statistics[i].spread > 0 ? automatic_acuity * statistics[i].spread : 1;
        layout->width += ADIT_CONCEPT_LABELS + MAX(attribute->labels, 1);
    }
    return g_steal_pointer(&layout);
}

void adit_concept_layout_free(AditConceptLayout *layout)
{
    g_free(layout->attributes);
    g_free(layout);
}

void adit_concept_read_row(const AditTable *table, gsize row, double *values)
{
    for (guint i = 0; i < table->input_count; i++)
        values[i] = adit_table_value(table, row, table->inputs[i]);
}

/* What @value would add to the tally's squares. */
static inline double added_squares(const AditConceptAttribute *attribute, const double *tally,
                                   double value)
{
    if (attribute->labels)
        return 2 * tally[ADIT_CONCEPT_LABELS + (gsize)value] + 1;
    const double gap = value - tally[ADIT_CONCEPT_MEAN];
    return tally[ADIT_CONCEPT_KNOWN] / (tally[ADIT_CONCEPT_KNOWN] + 1) * gap * gap;
}

void adit_profile_add(const AditConceptLayout *layout, double *profile, const double *values)
{
    for (guint i = 0; i < layout->count; i++) {
        const AditConceptAttribute *attribute = &layout->attributes[i];
        double *tally = profile + attribute->place;
        if (isnan(values[i]))
            continue;
        tally[ADIT_CONCEPT_SQUARES] += added_squares(attribute, tally, values[i]);
        tally[ADIT_CONCEPT_KNOWN]++;
        if (attribute->labels)
            tally[ADIT_CONCEPT_LABELS + (gsize)values[i]]++;
        else
            tally[ADIT_CONCEPT_MEAN] +=
                (values[i] - tally[ADIT_CONCEPT_MEAN]) / tally[ADIT_CONCEPT_KNOWN];
    }
}

static void unite_tallies(guint labels, const double *a, const double *b, double *united)
{
    const double known = a[ADIT_CONCEPT_KNOWN] + b[ADIT_CONCEPT_KNOWN];
    united[ADIT_CONCEPT_KNOWN] = known;
    united[ADIT_CONCEPT_SQUARES] = 0;
    for (gsize i = ADIT_CONCEPT_LABELS; i < ADIT_CONCEPT_LABELS + labels; i++) {
        united[i] = a[i] + b[i];
        united[ADIT_CONCEPT_SQUARES] += united[i] * united[i];
    }
    if (labels)
        return;
    const double share = b[ADIT_CONCEPT_KNOWN] / MAX(known, 1);
    const double gap = b[ADIT_CONCEPT_MEAN] - a[ADIT_CONCEPT_MEAN];
    united[ADIT_CONCEPT_MEAN] = a[ADIT_CONCEPT_MEAN] + share * gap;
    united[ADIT_CONCEPT_SQUARES] = a[ADIT_CONCEPT_SQUARES] + b[ADIT_CONCEPT_SQUARES] +
                                   a[ADIT_CONCEPT_KNOWN] * share * gap * gap;
}

void adit_profile_unite(const AditConceptLayout *layout, const double *a, const double *b,
                        double *united)
{
    for (guint i = 0; i < layout->count; i++) {
        const gsize place = layout->attributes[i].place;
        unite_tallies(layout->attributes[i].labels, a + place, b + place, united + place);
    }
}

double adit_profile_quality(const AditConceptLayout *layout, const double *profile,
                            const double *values)
{
    double quality = 0;
    for (guint i = 0; i < layout->count; i++) {
        const AditConceptAttribute *attribute = &layout->attributes[i];
        const double *tally = profile + attribute->place;
        double known = tally[ADIT_CONCEPT_KNOWN];
        double squares = tally[ADIT_CONCEPT_SQUARES];
        if (values && !isnan(values[i])) {
            squares += added_squares(attribute, tally, values[i]);
            known++;
        }
        if (attribute->labels) {
            quality += squares / MAX(known * known, 1);
        } else {
            const double deviation = sqrt(squares / MAX(known - 1, 1));
            quality += attribute->reward / MAX(deviation, attribute->acuity);
        }
    }
    return quality;
}
