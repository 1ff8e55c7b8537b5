/* Groups as their means, in linear memory. A nominal attribute's mean is the share of each label.
 * Searches screen in single precision and confirm in double. */
#include "engine/base/memory.h"
#include "engine/base/parallel.h"
#include "engine/cluster/hierarchy/groups.h"
#include "engine/distance/nearest.h"
#include "engine/math/kernels.h"

#include <math.h>

enum {
    SEARCHES_AT_ONCE = 24,
    GAPS_ONE_IN = 16,
};

typedef struct {
    AditGroups groups;
    gboolean ward;
    gsize leaves;
    gsize width;
    double *factors; /* what each coordinate's squared difference is multiplied by */
    double *origin;
    double *scales; /* from a coordinate to a screened one */
    double shrink;  /* from a squared distance to a screened one, which cannot overflow */
    double *means;  /* by slot; a merged group takes over a part's slot */
    double *sizes;  /* by node, as are the next two */
    guint32 *slots;
    guint32 *places;
    /* The screen holds the groups in order of node, with gaps where they have gone. */
    gsize used;
    gsize remaining;
    guint32 *nodes;
    float *values;
    float *norms;  /* less their rounding margin; infinite in a gap */
    float *slacks; /* see slack() */
    float *allocation;
    float *vector;
    gboolean forwards; /* a search starts where the last ended, on blocks that are still cached */
} MeanGroups;

typedef struct {
    guint32 node;
    gsize place;
    float slack;
    float limit; /* half the partner's gap, as screened and rounded up */
    AditPartner partner;
} Search;

typedef struct {
    const MeanGroups *self;
    AditPartner *partners;
} Pairing;

/* A gap is twice the squared distance between the means, over the sum of the two slacks. */
static double slack(const MeanGroups *self, guint32 node)
{
    return self->ward ? 1 / self->sizes[node] : 1;
}

static double *mean_of(const MeanGroups *self, guint32 node)
{
    return self->means + self->slots[node] * self->width;
}

static float *lane_at(const MeanGroups *self, gsize place)
{
    return self->values + place / ADIT_LANES * self->width * ADIT_LANES + place % ADIT_LANES;
}

G_GNUC_NO_INLINE static void confirm(const MeanGroups *self, Search *search, guint32 node)
{
    const double *a = mean_of(self, search->node);
    const double *b = mean_of(self, node);
    double squares = 0;
    for (gsize d = 0; d < self->width; d++)
        squares += self->factors[d] * (a[d] - b[d]) * (a[d] - b[d]);
    const double gap = 2 * squares / (slack(self, search->node) + slack(self, node));
    if (gap < search->partner.gap || (gap == search->partner.gap && node > search->partner.node)) {
        search->partner = (AditPartner){gap, node};
        search->limit = gap > 0 ? (float)(gap * self->shrink * 0.500001) + 1e-30F : -INFINITY;
    }
}

ADIT_INLINE void sift_block(const MeanGroups *self, Search *search, gsize first,
                            const float *products)
{
    const float *norms = self->norms + first;
    const float *slacks = self->slacks + first;
    const float limit = search->limit;
    const float own = search->slack;
    int any = 0;
    ADIT_FOR_LANES (lane)
        any |= -(products[lane] + norms[lane] < limit * (slacks[lane] + own));
    if (!any)
        return;
    guint32 close = 0;
    _Pragma("omp simd reduction(| : close)") ADIT_FOR_LANES (lane) close |=
        (guint32)(products[lane] + norms[lane] < limit * (slacks[lane] + own)) << lane;
    while (close) {
        const int lane = 31 - __builtin_clz(close);
        close ^= 1U << lane;
        if (first + lane < search->place &&
            products[lane] + norms[lane] < search->limit * (slacks[lane] + own))
            confirm(self, search, self->nodes[first + lane]);
    }
}

ADIT_INLINE Search start_search(const MeanGroups *self, gsize place, float *vector)
{
    for (gsize d = 0; d < self->width; d++)
        vector[d] = -2 * lane_at(self, place)[d * ADIT_LANES];
    return (Search){self->nodes[place], place, self->slacks[place], INFINITY, {HUGE_VAL}};
}

/* Finds the partners of @count groups at consecutive places. It goes backwards, since in sorted
 * data the latest rows are the nearest, and an early find spares confirmations. */
ADIT_VECTORISED static void search_places(const MeanGroups *self, gsize place, gsize count,
                                          float *vectors, AditPartner *partners)
{
    Search searches[SEARCHES_AT_ONCE];
    for (gsize i = 0; i < count; i++)
        searches[i] = start_search(self, place + i, vectors + i * self->width);
    for (gsize block = (place + count - 1) / ADIT_LANES + 1; block-- > 0;) {
        _Alignas(64) float products[SEARCHES_AT_ONCE * ADIT_LANES];
        adit_kernel_products_float(self->values + block * self->width * ADIT_LANES, self->width,
                                   vectors, self->norms + place, count, products);
        for (gsize i = 0; i < count; i++)
            sift_block(self, &searches[i], block * ADIT_LANES, products + i * ADIT_LANES);
    }
    for (gsize i = 0; i < count; i++)
        partners[i] = searches[i].partner;
}

static void pair_chunk(const Pairing *pairing, const AditChunk *chunk)
{
    g_autofree float *vectors =
        adit_new(float, (SEARCHES_AT_ONCE * pairing->self->width), chunk->error);
    if (vectors)
        search_places(pairing->self, chunk->begin, chunk->end - chunk->begin, vectors,
                      pairing->partners + chunk->begin);
}

static gboolean pair_leaves(AditGroups *groups, AditPartner *partners, const AditJob *job,
                            GError **error)
{
    const Pairing pairing = {(MeanGroups *)groups, partners};
    return adit_parallel_for(job, pairing.self->leaves, SEARCHES_AT_ONCE, pair_chunk, &pairing,
                             error);
}

ADIT_VECTORISED static AditPartner search_place(const MeanGroups *self, gsize place)
{
    Search search = start_search(self, place, self->vector);
    const gsize last = place / ADIT_LANES;
    for (gsize i = 0; i <= last; i++) {
        const gsize first = (self->forwards ? i : last - i) * ADIT_LANES;
        _Alignas(64) float products[ADIT_LANES];
        adit_kernel_product_float(self->values + first * self->width, self->width, self->vector,
                                  self->norms[place], products);
        sift_block(self, &search, first, products);
    }
    return search.partner;
}

static AditPartner find_partner(AditGroups *groups, guint32 node)
{
    MeanGroups *self = (MeanGroups *)groups;
    self->forwards = !self->forwards;
    return search_place(self, self->places[node]);
}

static void append(MeanGroups *self, guint32 node)
{
    const gsize place = self->used++;
    const double *mean = mean_of(self, node);
    float *lane = lane_at(self, place);
    float norm = 0;
    for (gsize d = 0; d < self->width; d++) {
        lane[d * ADIT_LANES] = (float)((mean[d] - self->origin[d]) * self->scales[d]);
        norm += lane[d * ADIT_LANES] * lane[d * ADIT_LANES];
    }
    self->norms[place] = norm - adit_screen_margin(self->width, norm, 0);
    self->slacks[place] = (float)slack(self, node);
    self->nodes[place] = node;
    self->places[node] = place;
}

static void close_gaps(MeanGroups *self)
{
    const gsize used = self->used;
    self->used = 0;
    for (gsize place = 0; place < used; place++)
        if (!isinf(self->norms[place]))
            append(self, self->nodes[place]);
}

static gboolean merge(AditGroups *groups, guint32 later, AditPartner *partner, guint32 merged,
                      const AditJob *job, GError **error)
{
    MeanGroups *self = (MeanGroups *)groups;
    const guint32 earlier = partner->node;
    self->sizes[merged] = self->sizes[earlier] + self->sizes[later];
    self->slots[merged] = self->slots[earlier];
    double *mean = mean_of(self, merged);
    const double *other = mean_of(self, later);
    for (gsize d = 0; d < self->width; d++)
        mean[d] += (other[d] - mean[d]) * (self->sizes[later] / self->sizes[merged]);
    self->norms[self->places[earlier]] = self->norms[self->places[later]] = INFINITY;
    self->remaining--;
    append(self, merged);
    if (self->used > self->remaining + self->remaining / GAPS_ONE_IN + ADIT_LANES)
        close_gaps(self);
    *partner = find_partner(groups, merged);
    return TRUE;
}

static void free_groups(AditGroups *groups)
{
    MeanGroups *self = (MeanGroups *)groups;
    g_free(self->factors);
    g_free(self->means);
    g_free(self->sizes);
    g_free(self->slots);
    g_free(self->places);
    g_free(self->nodes);
    g_free(self->norms);
    g_free(self->slacks);
    g_free(self->allocation);
    g_free(self->vector);
    g_free(self);
}

gsize adit_mean_width(const AditTable *table)
{
    gsize width = 0;
    for (guint i = 0; i < table->input_count; i++)
        width += MAX(adit_labels_count(table->attributes[table->inputs[i]]->labels), 1);
    return width;
}

static void read_means(const MeanGroups *self, const AditPoints *points, double *point)
{
    for (gsize row = 0; row < points->count; row++) {
        double *mean = self->means + row * self->width;
        adit_points_get(points, row, point);
        for (gsize d = 0, first = 0; d < points->dimensions; d++) {
            const guint labels = points->space->dimension[d].labels;
            mean[first + (labels ? (gsize)point[d] : 0)] = labels ? 1 : point[d];
            first += MAX(labels, 1);
        }
        for (gsize d = 0; d < self->width; d++)
            self->origin[d] += mean[d] / points->count;
    }
}

static void choose_scales(MeanGroups *self, const AditSpace *space)
{
    double *factor = self->factors;
    for (guint d = 0; d < space->dimensions; d++)
        for (guint i = 0; i < MAX(space->dimension[d].labels, 1); i++)
            *factor++ = space->dimension[d].labels ? space->dimension[d].mismatch / 2 : 1;
    double largest = 1e-280;
    for (gsize row = 0; row < self->leaves; row++) {
        for (gsize d = 0; d < self->width; d++) {
            const double offset = self->means[row * self->width + d] - self->origin[d];
            largest = MAX(largest, self->factors[d] * offset * offset);
        }
    }
    self->shrink = 1 / largest;
    for (gsize d = 0; d < self->width; d++)
        self->scales[d] = sqrt(self->factors[d] * self->shrink);
}

AditGroups *adit_mean_groups_new(const AditPoints *points, const double *sizes, AditLink link,
                                 GError **error)
{
    const gsize leaves = points->count;
    const gsize width = adit_mean_width(points->table);
    const gsize places = (points->blocks + points->blocks / GAPS_ONE_IN + 3) * ADIT_LANES;
    MeanGroups *self = g_new(MeanGroups, 1);
    *self = (MeanGroups){
        .groups = {pair_leaves, find_partner, merge, free_groups},
        .ward = link == ADIT_LINK_WARD,
        .leaves = leaves,
        .width = width,
        .factors = adit_new(double, 3 * width, error),
        .means = adit_new(double, (leaves * width), error),
        .sizes = adit_new(double, 2 * leaves, error),
        .slots = adit_new(guint32, 2 * leaves, error),
        .places = adit_new(guint32, 2 * leaves, error),
        .remaining = leaves,
        .nodes = adit_new(guint32, places, error),
        .norms = adit_new(float, places, error),
        .slacks = adit_new(float, places, error),
        .allocation = adit_new(float, (places * width) + ADIT_ALIGNMENT_SLACK, error),
        .vector = adit_new(float, width, error),
    };
    g_autoptr(AditGroups) groups = &self->groups;
    g_autofree double *point = adit_new(double, points->dimensions, error);
    if (!self->factors || !self->means || !self->sizes || !self->slots || !self->places ||
        !self->nodes || !self->norms || !self->slacks || !self->allocation || !self->vector ||
        !point)
        return NULL;
    self->origin = self->factors + width;
    self->scales = self->origin + width;
    self->values = adit_aligned(self->allocation);
    read_means(self, points, point);
    choose_scales(self, points->space);
    for (gsize leaf = 0; leaf < leaves; leaf++) {
        self->sizes[leaf] = sizes ? sizes[leaf] : 1;
        self->slots[leaf] = leaf;
        append(self, leaf);
    }
    return g_steal_pointer(&groups);
}
