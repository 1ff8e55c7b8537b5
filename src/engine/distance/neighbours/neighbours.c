#include "engine/distance/neighbours/neighbours.h"

#include "engine/base/memory.h"
#include "engine/base/parallel.h"
#include "engine/distance/neighbours/kd-tree.h"
#include "engine/distance/neighbours/postings.h"
#include "engine/distance/neighbours/sieve.h"

enum {
    /* The sieve pays only while it rules out all but one row in this many. */
    SIEVE_BELOW_ONE_IN = 32,
    /* A scan's queries share this many values of the rows while they are in the cache. */
    SCAN_TILE = 4096,
    SCAN_QUERIES = 16,
    /* Queries that may each gather every row get this many items between them. */
    MAX_GATHERED = 1 << 22,
};

/* With none of the three, every pair is compared. */
struct AditIndex {
    const AditPoints *points;
    AditKdTree *tree;
    AditPostings *postings;
    AditSieve *sieve;
};

typedef struct {
    AditIndex methods; /* those that pay for this search */
    const AditPoints *queries;
    const guint32 *order; /* of the queries, or NULL */
    const AditReach *reach;
    gsize together; /* queries that are answered at once */
    AditNeighbourFunc visit;
    gpointer context;
    const AditJob *job;
} Search;

typedef struct {
    AditGatherer gatherers[ADIT_SIEVE_QUERIES];
    gsize count;
    double *scratch;
} Workspace;

AditIndex *adit_index_new(const AditPoints *points, const AditJob *job, GError **error)
{
    g_autoptr(AditIndex) index = g_new0(AditIndex, 1);
    index->points = points;
    gboolean built = TRUE;
    if (points->sparse)
        built = (index->postings = adit_postings_new(points, error)) != NULL;
    else if (adit_kd_tree_suits(points))
        built = (index->tree = adit_kd_tree_new(points, job, error)) != NULL;
    else if (adit_sieve_suits(points))
        built = (index->sieve = adit_sieve_new(points, job, error)) != NULL;
    return built ? g_steal_pointer(&index) : NULL;
}

void adit_index_free(AditIndex *index)
{
    g_clear_pointer(&index->tree, adit_kd_tree_free);
    g_clear_pointer(&index->postings, adit_postings_free);
    g_clear_pointer(&index->sieve, adit_sieve_free);
    g_free(index);
}

double adit_index_memory(const AditTable *table)
{
    return 2 * adit_points_memory(table) + 24.0 * table->rows;
}

static void clear_workspace(Workspace *workspace)
{
    for (gsize i = 0; i < workspace->count; i++)
        adit_gatherer_clear(&workspace->gatherers[i]);
    g_free(workspace->scratch);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Workspace, clear_workspace)

static void scan(const Search *search, AditGatherer *gatherers, gsize count, GError **error)
{
    const AditPoints *points = search->methods.points;
    const gsize tile = MAX(SCAN_TILE / ADIT_LANES / MAX(points->dimensions, 1), 1);
    for (gsize first = 0; first < points->blocks && adit_job_check(search->job, error);
         first += tile) {
        for (gsize i = 0; i < count; i++) {
            for (gsize block = first; block < MIN(first + tile, points->blocks); block++) {
                double costs[ADIT_LANES];
                adit_points_costs(points, block, &gatherers[i].probe, costs);
                adit_gatherer_offer_block(&gatherers[i], costs, adit_points_lanes(points, block),
                                          NULL, block * ADIT_LANES);
            }
        }
    }
}

static gsize query_at(const Search *search, gsize position)
{
    return search->order ? search->order[position] : position;
}

static void answer(const Search *search, Workspace *workspace, gsize first, gsize count,
                   const AditChunk *chunk)
{
    const AditIndex *methods = &search->methods;
    AditGatherer *gatherers = workspace->gatherers;
    for (gsize i = 0; i < count; i++)
        adit_gatherer_begin(&gatherers[i], search->queries, query_at(search, first + i),
                            chunk->error);
    if (methods->tree)
        adit_kd_tree_search(methods->tree, gatherers);
    else if (methods->postings)
        adit_postings_search(methods->postings, gatherers, workspace->scratch);
    else if (methods->sieve)
        adit_sieve_search(methods->sieve, gatherers, count, search->job, chunk->error);
    else
        scan(search, gatherers, count, chunk->error);
    for (gsize i = 0; i < count && !*chunk->error && adit_job_check(search->job, chunk->error);
         i++) {
        adit_gatherer_finish(&gatherers[i]);
        search->visit(search->context,
                      &(AditNeighbourhood){query_at(search, first + i), gatherers[i].items,
                                           gatherers[i].count, chunk->worker, chunk->error});
    }
}

static void search_chunk(const Search *search, const AditChunk *chunk)
{
    const AditPoints *points = search->methods.points;
    g_auto(Workspace) workspace = {0};
    while (workspace.count < MIN(search->together, chunk->end - chunk->begin))
        if (!adit_gatherer_init(&workspace.gatherers[workspace.count++], points, search->reach,
                                chunk->error))
            return;
    if (search->methods.postings)
        workspace.scratch = adit_new(double, points->count, chunk->error);
    for (gsize first = chunk->begin; first < chunk->end && !*chunk->error;
         first += search->together)
        answer(search, &workspace, first, MIN(search->together, chunk->end - first), chunk);
}

gboolean adit_index_run(const AditIndex *index, const AditPoints *queries, const AditReach *reach,
                        AditNeighbourFunc visit, gpointer context, const AditJob *job,
                        GError **error)
{
    const gsize rows = MAX(index->points->count, 1);
    Search search = {*index, queries, NULL, reach, 1, visit, context, job};
    const gboolean few = reach->k > 0 && reach->k <= rows / SIEVE_BELOW_ONE_IN;
    if (!few && !reach->bounded)
        search.methods = (AditIndex){index->points, .postings = index->postings};
    g_autofree guint32 *order = NULL;
    if (search.methods.tree &&
        !(search.order = order = adit_kd_tree_order(index->tree, queries, job, error)))
        return FALSE;
    if (search.methods.sieve)
        search.together =
            few || rows < MAX_GATHERED / ADIT_SIEVE_QUERIES ? ADIT_SIEVE_QUERIES : ADIT_LANES;
    else if (!search.methods.tree && !search.methods.postings)
        search.together = few ? SCAN_QUERIES : 1;
    const gsize chunk_size =
        search.methods.tree || search.methods.sieve ? ADIT_SIEVE_QUERIES : SCAN_QUERIES;
    return adit_parallel_for(job, queries->count, chunk_size, search_chunk, &search, error);
}
