#include "engine/generate/draws.h"

#include "engine/base/memory.h"
#include "engine/base/parallel.h"
#include "engine/math/elementary.h"
#include "engine/table/builder.h"

#include <math.h>
#include <string.h>

enum {
    TILE_ROWS = 16384,
    PAIRS = 128,
};

ADIT_VECTORISED static void scale_pairs(double *restrict first, double *restrict second)
{
    for (int i = 0; i < PAIRS; i++) {
        const double square = first[i] * first[i] + second[i] * second[i];
        const double scale = sqrt(-2 * adit_log(square) / square);
        first[i] *= scale;
        second[i] *= scale;
    }
}

/* Marsaglia's polar method, which needs no sine and so gives the same bits everywhere. */
static void fill_normal(AditRandom random, double *values, gsize count)
{
    double block[2 * PAIRS];
    for (gsize begin = 0; begin < count; begin += G_N_ELEMENTS(block)) {
        for (int i = 0; i < PAIRS;) {
            const double x = block[i] = (adit_random_integer(&random) + 0.5) * 0x1p-31;
            const double y = block[PAIRS + i] = (adit_random_integer(&random) + 0.5) * 0x1p-31;
            i += x * x + y * y < 1;
        }
        scale_pairs(block, block + PAIRS);
        memcpy(values + begin, block, MIN(G_N_ELEMENTS(block), count - begin) * sizeof *values);
    }
}

typedef struct {
    const AditDraft *draft;
    gint64 seed;
    gsize tiles; /* in a column */
} Noise;

static void fill_tiles(const Noise *noise, const AditChunk *chunk)
{
    for (gsize tile = chunk->begin; tile < chunk->end; tile++) {
        const gsize begin = tile % noise->tiles * TILE_ROWS;
        fill_normal(adit_random_stream(noise->seed, 1 + tile),
                    adit_draft_values(noise->draft, tile / noise->tiles) + begin,
                    MIN(TILE_ROWS, noise->draft->rows - begin));
    }
}

gboolean adit_draft_begin(AditDraft *draft, const AditSettings *settings, guint columns,
                          const AditJob *job, GError **error)
{
    const gint64 seed = adit_settings_seed(settings, job);
    const gsize rows = adit_settings_integer(settings, "rows");
    *draft = (AditDraft){settings, adit_random_stream(seed, 0), rows,
                         g_ptr_array_new_with_free_func((GDestroyNotify)adit_column_unref)};
    if (!adit_job_afford(job, (8.0 * rows + 300) * (columns + 2), error))
        return FALSE;
    while (draft->columns->len < columns) {
        AditColumn *column = adit_column_new(rows, error);
        if (!column)
            return FALSE;
        g_ptr_array_add(draft->columns, column);
    }
    const Noise noise = {draft, seed, (rows + TILE_ROWS - 1) / TILE_ROWS};
    const AditJob part = adit_job_part(job, 0, 0.7);
    return adit_parallel_for(&part, noise.tiles * columns, MAX(TILE_ROWS / (rows + 2 * PAIRS), 1),
                             fill_tiles, &noise, error);
}

void adit_draft_clear(AditDraft *draft)
{
    g_clear_pointer(&draft->columns, g_ptr_array_unref);
    g_clear_pointer(&draft->groups, adit_column_unref);
    g_clear_pointer(&draft->group_names, adit_labels_unref);
}

gboolean adit_draft_deal(AditDraft *draft, const double *shares, guint count, const char *noun,
                         const char *last_name, const AditJob *job, GError **error)
{
    if (!(draft->groups = adit_column_new(draft->rows, error)))
        return FALSE;
    double total = 0;
    for (guint group = 0; group < count; group++)
        total += shares ? shares[group] : 1;
    double *groups = draft->groups->values;
    draft->group_names = adit_labels_new();
    double so_far = 0;
    gsize row = 0;
    for (guint group = 0; group < count; group++) {
        g_autofree char *name = g_strdup_printf("%s %u", noun, group + 1);
        adit_labels_add(draft->group_names, last_name && group + 1 == count ? last_name : name);
        so_far += shares ? shares[group] : 1;
        /* Fisher and Yates's shuffle, inside out. */
        for (const gsize end = (gsize)round(so_far / total * draft->rows); row < end; row++) {
            if (row % TILE_ROWS == 0 && !adit_job_check(job, error))
                return FALSE;
            const gsize place = adit_random_below(&draft->random, row + 1);
            groups[row] = groups[place];
            groups[place] = group;
        }
    }
    return TRUE;
}

ADIT_VECTORISED static void round_values(double *values, gsize count)
{
    for (gsize i = 0; i < count; i++)
        values[i] = rint(values[i] * 1e4) / 1e4 + 0.0;
}

static void round_column(const AditDraft *draft, const AditChunk *chunk)
{
    for (gsize column = chunk->begin; column < chunk->end; column++) {
        round_values(adit_draft_values(draft, column), draft->rows);
        adit_column_seal(draft->columns->pdata[column]);
    }
}

AditTable *adit_draft_finish(AditDraft *draft, const AditJob *job, GError **error)
{
    const guint count = draft->columns->len;
    const AditJob part = adit_job_part(job, 0.9, 1);
    if (!adit_parallel_for(&part, count, adit_chunk_size(2.0 * draft->rows, 1), round_column, draft,
                           error))
        return NULL;
    g_autoptr(AditTableBuilder) builder = adit_table_builder_new(draft->settings->id, draft->rows);
    for (guint column = 0; column < count; column++) {
        g_autofree char *name =
            count > 2 ? g_strdup_printf("x%u", column + 1) : g_strdup(column ? "y" : "x");
        adit_table_builder_add(builder, adit_attribute_new(name, ADIT_NUMERIC, NULL),
                               adit_column_ref(draft->columns->pdata[column]));
    }
    if (draft->groups) {
        AditAttribute *class_attribute =
            adit_attribute_new("class", ADIT_NOMINAL, draft->group_names);
        class_attribute->role = ADIT_ROLE_CLASS;
        adit_table_builder_add(builder, class_attribute, adit_column_ref(draft->groups));
    }
    return adit_table_builder_finish(builder);
}
