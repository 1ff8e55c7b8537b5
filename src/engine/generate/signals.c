/* Waves as several microphones would hear them, for ICA to take apart. */
#include "engine/generate/draws.h"

#include <math.h>

enum {
    MOST_SOURCES = 4,
    POLL_EVERY = 16384,
};

static const char *const SOURCE_NAMES[MOST_SOURCES] = {"sine", "square", "sawtooth", "pulses"};

/* Over all the rows. No two have a simple ratio, so the waves are nearly independent. */
static const double CYCLES[MOST_SOURCES] = {7, 4.6, 11.3, 17.9};

/* From -1 to 1; @time runs from 0 to 1. */
static double wave(guint source, double time)
{
    const double phase = fmod(CYCLES[source] * time, 1);
    switch (source) {
    case 0:
        return sin(2 * G_PI * phase);
    case 1:
        return phase < 0.5 ? 1 : -1;
    case 2:
        return 2 * phase - 1;
    default:
        return phase < 0.12 ? 1 : -1;
    }
}

/* The mixtures, then the sources if they are wanted. */
static AditTable *name_columns(const AditTable *table, guint count)
{
    GPtrArray *attributes = g_ptr_array_new_with_free_func((GDestroyNotify)adit_attribute_unref);
    for (guint column = 0; column < table->columns; column++) {
        g_autofree char *name = column < count ? g_strdup_printf("mixture %u", column + 1)
                                               : g_strdup(SOURCE_NAMES[column - count]);
        AditAttribute *attribute = adit_attribute_new(name, ADIT_NUMERIC, NULL);
        attribute->role = column < count ? ADIT_ROLE_INPUT : ADIT_ROLE_IGNORED;
        g_ptr_array_add(attributes, attribute);
    }
    return adit_table_with_attributes(table, attributes);
}

static AditTable *make(const AditSettings *settings, const AditJob *job, GError **error)
{
    const guint count = adit_settings_integer(settings, "sources");
    const gboolean originals = adit_settings_boolean(settings, "originals");
    const double noise = adit_settings_real(settings, "noise");
    g_auto(AditDraft) draft = {0};
    if (!adit_draft_begin(&draft, settings, originals ? 2 * count : count, job, error))
        return NULL;
    /* With 1 on the diagonal and within 0.15 of a half elsewhere, the mixing can be undone. */
    double mixing[MOST_SOURCES][MOST_SOURCES];
    for (guint i = 0; i < count; i++)
        for (guint j = 0; j < count; j++)
            mixing[i][j] = i == j ? 1 : 0.35 + 0.3 * adit_random_uniform(&draft.random);
    for (gsize row = 0; row < draft.rows; row++) {
        if (row % POLL_EVERY == 0 && !adit_job_check(job, error))
            return NULL;
        for (guint i = 0; i < count; i++)
            adit_draft_values(&draft, i)[row] *= noise;
        for (guint j = 0; j < count; j++) {
            const double source = wave(j, (double)row / draft.rows);
            for (guint i = 0; i < count; i++)
                adit_draft_values(&draft, i)[row] += mixing[i][j] * source;
            if (originals)
                adit_draft_values(&draft, count + j)[row] = source;
        }
    }
    g_autoptr(AditTable) table = adit_draft_finish(&draft, job, error);
    return table ? name_columns(table, count) : NULL;
}

static const AditOption options[] = {
    ADIT_GENERATED_ROWS_OPTION("1000"),
    {"sources", N_("Sources"), N_("A sine, a square wave, a sawtooth and pulses"),
     ADIT_OPTION_INTEGER, "3", 2, MOST_SOURCES},
    ADIT_GENERATED_NOISE_OPTION("0.02"),
    {"originals", N_("Include the sources"), N_("As ignored attributes, to compare with"),
     ADIT_OPTION_BOOLEAN, "false"},
    ADIT_SEED_OPTION,
    {0},
};

const AditGenerator adit_signals_generator = {
    "signals", N_("Mixed signals"), N_("Waves that are mixed together, for ICA to take apart."),
    options, make};
