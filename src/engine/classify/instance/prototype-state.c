/* What a workspace file keeps of IB2 to IB5. */
#include "engine/classify/instance/prototypes.h"

#include "engine/base/memory.h"

#include <math.h>

/* The generator uses no more of a seed, and a double holds this much exactly. */
#define SEED_MASK ((G_GUINT64_CONSTANT(1) << 48) - 1)

gboolean adit_prototypes_store(const AditPrototypeModel *model, AditState *state, GError **error)
{
    const AditPrototypeStore *store = model->store;
    const gsize rows = model->model.training->rows;
    const gsize inputs = model->level >= ADIT_IB4 ? store->space->dimensions : 0;
    g_autofree gint32 *records = adit_new(gint32, 3 * rows, error);
    g_autofree gint32 *kept = adit_new(gint32, store->count, error);
    g_autofree double *weights = adit_new(double, (store->classes * inputs), error);
    if (!records || !kept || !weights)
        return FALSE;
    for (gsize row = 0; row < rows; row++) {
        records[row] = model->records[row].fate;
        records[rows + row] = model->records[row].successes;
        records[2 * rows + row] = model->records[row].trials;
    }
    gsize count = 0;
    for (gsize c = 0; c < store->classes; c++) {
        for (gsize i = 0; i < store->shelves[c].count; i++)
            kept[count++] = store->shelves[c].rows[i];
        for (gsize d = 0; d < inputs; d++)
            weights[c * inputs + d] = store->shelves[c].squared_weights[d];
    }
    adit_state_put_number(state, "seed", (guint64)model->seed & SEED_MASK);
    return adit_state_put_indices(state, "fates", records, rows, error) &&
           adit_state_put_indices(state, "successes", records + rows, rows, error) &&
           adit_state_put_indices(state, "trials", records + 2 * rows, rows, error) &&
           adit_state_put_indices(state, "prototype rows", kept, count, error) &&
           (inputs == 0 ||
            adit_state_put(state, "squared weights", weights, store->classes * inputs, error));
}

static gboolean read_weights(const AditPrototypeStore *store, const AditState *state,
                             GError **error)
{
    const gsize inputs = store->space->dimensions;
    const double *weights =
        adit_state_get(state, "squared weights", store->classes * inputs, error);
    for (gsize i = 0; weights && i < store->classes * inputs; i++) {
        if (!(isfinite(weights[i]) && weights[i] >= 0))
            return adit_state_damaged("squared weights", error);
        store->shelves[i / inputs].squared_weights[i % inputs] = weights[i];
    }
    return weights != NULL;
}

gboolean adit_prototypes_read(AditPrototypeModel *model, const AditState *state, const AditJob *job,
                              GError **error)
{
    const AditTable *table = model->model.training;
    const gsize rows = table->rows;
    g_autoptr(AditPoints) points = adit_prototypes_begin(model, job, error);
    g_autofree gint32 *fates =
        adit_state_get_indices(state, "fates", rows, 0, ADIT_ROW_DROPPED + 1, error);
    g_autofree gint32 *successes =
        adit_state_get_indices(state, "successes", rows, 0, G_MAXINT32, error);
    g_autofree gint32 *trials = adit_state_get_indices(state, "trials", rows, 0, G_MAXINT32, error);
    g_autofree double *point = adit_new(double, table->input_count, error);
    if (!points || !fates || !successes || !trials || !point)
        return FALSE;
    gsize count = 0;
    for (gsize row = 0; row < rows; row++) {
        model->records[row] = (AditRowRecord){fates[row], successes[row], trials[row]};
        count += fates[row] == ADIT_ROW_KEPT;
    }
    g_autofree gint32 *kept =
        adit_state_get_indices(state, "prototype rows", count, 0, rows, error);
    if (!kept)
        return FALSE;
    for (gsize i = 0; i < count; i++) {
        adit_points_get(points, kept[i], point);
        const guint class = (guint)adit_table_value(table, kept[i], table->class_column);
        if (!adit_prototype_store_add(model->store, class, kept[i], point, error))
            return FALSE;
    }
    const double seed = adit_state_get_number(state, "seed", error);
    if (!(seed >= 0 && seed <= SEED_MASK))
        return adit_state_damaged("seed", error);
    model->seed = (gint64)seed;
    return model->level < ADIT_IB4 || read_weights(model->store, state, error);
}
