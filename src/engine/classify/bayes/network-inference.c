/* Exact inference by bucket elimination (Dechter 1999), children before their parents. */
#include "engine/classify/bayes/network-private.h"

#include "engine/base/memory.h"

#include <math.h>

enum {
    MOST_NODES = ADIT_NETWORK_MOST_PARENTS + 2,
};

/* A function of some unknown nodes: values[Σ label × stride]. */
typedef struct Potential Potential;
struct Potential {
    guint count;
    guint nodes[MOST_NODES];
    gsize strides[MOST_NODES];
    const double *values;
    double *owned;
    Potential *next; /* in its bucket */
};

typedef struct {
    const AditNetwork *self;
    Potential *potentials; /* room for two a node */
    guint used;
    Potential **buckets; /* by node: those whose latest unknown it is */
    guint *places;       /* each node's position in the order */
    guint *labels;       /* the combination being visited */
    double *scores;
} Elimination;

static double potential_at(const Potential *potential, const guint *labels)
{
    gsize cell = 0;
    for (guint i = 0; i < potential->count; i++)
        cell += labels[potential->nodes[i]] * potential->strides[i];
    return potential->values[cell];
}

/* Files the potential, or takes it into the scores if only the class is unknown. */
static void file_potential(const Elimination *work, Potential *potential)
{
    const guint class_node = work->self->class_node;
    guint latest = class_node;
    for (guint i = 0; i < potential->count; i++) {
        const guint node = potential->nodes[i];
        if (node != class_node &&
            (latest == class_node || work->places[node] > work->places[latest]))
            latest = node;
    }
    if (latest != class_node) {
        potential->next = work->buckets[latest];
        work->buckets[latest] = potential;
        return;
    }
    for (guint c = 0; potential->count > 0 && c < work->self->model.outputs; c++)
        work->scores[c] += log(potential->values[c * potential->strides[0]]);
}

static void file_node(Elimination *work, guint index, const gint *labels)
{
    const AditNetworkNode *node = &work->self->nodes[index];
    Potential *potential = &work->potentials[work->used++];
    potential->values = node->probabilities;
    gsize stride = 1;
    for (guint i = node->parent_count + 1; i-- > 0;) {
        const guint member = i == node->parent_count ? index : node->parents[i];
        const guint values = work->self->nodes[member].values;
        if (labels[member] < 0 && values > 1) {
            potential->nodes[potential->count] = member;
            potential->strides[potential->count++] = stride;
        }
        potential->values += MAX(labels[member], 0) * stride;
        stride *= values;
    }
    file_potential(work, potential);
}

/* Gives @sum the other nodes of the bucket, and returns its size or 0 if that is too large. */
static gsize join_scopes(const Elimination *work, guint node, Potential *sum)
{
    gsize size = 1;
    for (const Potential *part = work->buckets[node]; part; part = part->next) {
        for (guint i = 0; i < part->count; i++) {
            guint position = 0;
            while (position < sum->count && sum->nodes[position] != part->nodes[i])
                position++;
            if (position < sum->count || part->nodes[i] == node)
                continue;
            sum->nodes[sum->count] = part->nodes[i];
            sum->strides[sum->count++] = size;
            if ((size *= work->self->nodes[part->nodes[i]].values) > ADIT_NETWORK_MOST_CELLS)
                return 0;
        }
    }
    return size;
}

static gboolean sum_out(Elimination *work, guint node, GError **error)
{
    const AditNetworkNode *nodes = work->self->nodes;
    Potential *sum = &work->potentials[work->used++];
    const gsize size = join_scopes(work, node, sum);
    if (size == 0)
        return adit_fail(error, ADIT_ERROR_LIMIT,
                         _("A row has too many missing values to sum over in this network; allow "
                           "fewer parents, or use the most frequent value"));
    if (!(sum->values = sum->owned = adit_new(double, size, error)))
        return FALSE;
    double largest = 0;
    for (gsize cell = 0; cell < size; cell++) {
        for (guint i = 0; i < sum->count; i++)
            work->labels[sum->nodes[i]] = cell / sum->strides[i] % nodes[sum->nodes[i]].values;
        for (work->labels[node] = 0; work->labels[node] < nodes[node].values;
             work->labels[node]++) {
            double product = 1;
            for (const Potential *part = work->buckets[node]; part; part = part->next)
                product *= potential_at(part, work->labels);
            sum->owned[cell] += product;
        }
        largest = fmax(largest, sum->owned[cell]);
    }
    /* A common factor changes no posterior, and keeps long chains from underflowing. */
    for (gsize cell = 0; largest > 0 && cell < size; cell++)
        sum->owned[cell] /= largest;
    file_potential(work, sum);
    return TRUE;
}

gboolean adit_network_marginalize(const AditNetwork *self, const gint *labels, double *scores,
                                  GError **error)
{
    const gsize count = self->node_count;
    g_autofree Potential *potentials = adit_new(Potential, 2 * count, error);
    g_autofree Potential **buckets = adit_new(Potential *, count, error);
    g_autofree guint *numbers = adit_new(guint, 3 * count, error);
    if (!potentials || !buckets || !numbers)
        return FALSE;
    Elimination work = {self, potentials, 0, buckets, numbers, numbers + count, scores};
    guint *needed = numbers + 2 * count;
    for (guint place = 0; place < count; place++)
        work.places[self->order[place]] = place;
    for (guint c = 0; c < self->model.outputs; c++)
        scores[c] = 0;
    gboolean done = TRUE;
    for (guint place = count; done && place-- > 0;) {
        const guint node = self->order[place];
        /* An unknown node with nothing known below it sums to 1. */
        if (labels[node] < 0 && node != self->class_node && !needed[node])
            continue;
        for (guint i = 0; i < self->nodes[node].parent_count; i++)
            needed[self->nodes[node].parents[i]] = TRUE;
        file_node(&work, node, labels);
        done = !buckets[node] || sum_out(&work, node, error);
    }
    for (guint i = 0; i < work.used; i++)
        g_free(potentials[i].owned);
    return done;
}
