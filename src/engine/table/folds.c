#include "engine/table/folds.h"

#include "engine/base/i18n.h"
#include "engine/base/memory.h"

#include <math.h>
#include <string.h>

/* The generator as each fold's training shuffle finds it. Winding it on takes as long as shuffling,
 * so that waits until the training rows are wanted. */
struct AditShufflers {
    GMutex lock;
    guint known;
    AditRandom states[];
};

/* Weka's exchange order, which is not a stable sort; the folds depend on it. */
static void group_by_class(guint32 *order, guint32 *classes, gsize rows)
{
    for (gsize next = 1; next < rows; next++) {
        const guint32 wanted = classes[next - 1];
        for (gsize i = next; i < rows; i++) {
            if (classes[i] != wanted)
                continue;
            const guint32 row = order[i];
            order[i] = order[next];
            classes[i] = classes[next];
            order[next] = row;
            classes[next++] = wanted;
        }
    }
}

static gboolean stratify_order(AditFolds *folds, const AditTable *table, GError **error)
{
    g_autoptr(AditColumn) column = adit_table_dense_column(table, table->class_column, error);
    g_autofree guint32 *classes = adit_new(guint32, folds->rows, error);
    g_autofree guint32 *grouped = g_steal_pointer(&folds->order);
    folds->order = adit_new(guint32, folds->rows, error);
    if (!column || !classes || !folds->order)
        return FALSE;
    for (gsize i = 0; i < folds->rows; i++) {
        const double value = column->values[grouped[i]];
        classes[i] = isnan(value) ? G_MAXUINT32 : (guint32)value;
    }
    group_by_class(grouped, classes, folds->rows);
    gsize next = 0;
    for (guint fold = 0; fold < folds->count; fold++)
        for (gsize i = fold; i < folds->rows; i += folds->count)
            folds->order[next++] = grouped[i];
    return TRUE;
}

AditFolds *adit_folds_new(const AditTable *table, guint count, gboolean stratify, gint64 seed,
                          GError **error)
{
    g_assert(count >= 2 && count <= table->rows);
    AditRandom random = adit_random_seeded(seed);
    g_autoptr(AditFolds) folds = g_new0(AditFolds, 1);
    folds->count = count;
    folds->rows = table->rows;
    folds->order = adit_permutation(table->rows, &random, error);
    folds->shufflers = g_malloc0(sizeof(AditShufflers) + count * sizeof(AditRandom));
    g_mutex_init(&folds->shufflers->lock);
    folds->shufflers->states[folds->shufflers->known++] = random;
    const AditAttribute *class_attribute = adit_table_class(table);
    if (!folds->order || (stratify && class_attribute && class_attribute->type == ADIT_NOMINAL &&
                          !stratify_order(folds, table, error)))
        return NULL;
    return g_steal_pointer(&folds);
}

void adit_folds_free(AditFolds *folds)
{
    g_free(folds->order);
    g_mutex_clear(&folds->shufflers->lock);
    g_free(folds->shufflers);
    g_free(folds);
}

gsize adit_folds_start(const AditFolds *folds, guint fold)
{
    return fold * (folds->rows / folds->count) + MIN(fold, folds->rows % folds->count);
}

AditTable *adit_folds_test(const AditFolds *folds, guint fold, const AditTable *table,
                           GError **error)
{
    const gsize start = adit_folds_start(folds, fold);
    return adit_table_view(table, folds->order + start, adit_folds_start(folds, fold + 1) - start,
                           error);
}

static AditRandom shuffler_of(const AditFolds *folds, guint fold)
{
    AditShufflers *shufflers = folds->shufflers;
    g_mutex_lock(&shufflers->lock);
    for (; shufflers->known <= fold; shufflers->known++) {
        const guint last = shufflers->known - 1;
        const gsize tested = adit_folds_start(folds, last + 1) - adit_folds_start(folds, last);
        shufflers->states[last + 1] = shufflers->states[last];
        for (gsize remaining = folds->rows - tested; remaining > 1; remaining--)
            adit_random_below(&shufflers->states[last + 1], remaining);
    }
    g_mutex_unlock(&shufflers->lock);
    return shufflers->states[fold];
}

AditTable *adit_folds_training(const AditFolds *folds, guint fold, const AditTable *table,
                               GError **error)
{
    const gsize start = adit_folds_start(folds, fold);
    const gsize end = adit_folds_start(folds, fold + 1);
    const gsize count = folds->rows - (end - start);
    g_autofree guint32 *rows = adit_new(guint32, count, error);
    if (!rows)
        return NULL;
    memcpy(rows, folds->order, start * sizeof *rows);
    memcpy(rows + start, folds->order + end, (folds->rows - end) * sizeof *rows);
    AditRandom random = shuffler_of(folds, fold);
    adit_random_shuffle(&random, rows, count);
    return adit_table_view(table, rows, count, error);
}

gboolean adit_split(const AditTable *table, double percent, gint64 seed, AditTable **training,
                    AditTable **test, GError **error)
{
    const gsize count = (gsize)floor(table->rows * percent / 100 + 0.5);
    if (count == 0 || count >= table->rows)
        return adit_fail(error, ADIT_ERROR_DATA,
                         _("This split leaves no rows for training, or none for testing"));
    AditRandom random = adit_random_seeded(seed);
    g_autofree guint32 *order = adit_permutation(table->rows, &random, error);
    return order && (*training = adit_table_view(table, order, count, error)) &&
           (*test = adit_table_view(table, order + count, table->rows - count, error));
}
