#include "engine/base/parallel.h"

#include "engine/base/memory.h"

#include <stdatomic.h>

enum {
    OPERATIONS_PER_CHUNK = 1 << 19,
    MAX_SUM_SLICES = 64,
    MAX_PARTIAL_SUMS = 1 << 22,
    DOUBLES_PER_CACHE_LINE = 8,
};

/* Threads claim slices: runs of consecutive chunks that share one partial sum. */
typedef struct {
    const AditJob *job;
    AditChunkFunc body;
    gpointer context;
    gsize count;
    gsize chunk_size;
    gsize chunks;
    gsize slices;
    double *partial_sums;
    gsize sums_stride;
    atomic_size_t next_slice;
    atomic_size_t chunks_done;
    atomic_size_t failed_chunk;

    GMutex lock; /* guards the rest */
    GCond idle;
    guint workers_joined;
    guint workers_busy;
    gboolean closed;
    GError *error;
} Loop;

static void record_failure(Loop *loop, gsize chunk, GError *error)
{
    g_mutex_lock(&loop->lock);
    if (chunk < loop->failed_chunk) {
        loop->failed_chunk = chunk;
        g_clear_error(&loop->error);
        loop->error = g_steal_pointer(&error);
    }
    g_mutex_unlock(&loop->lock);
    g_clear_error(&error);
}

static void work(Loop *loop, guint worker)
{
    for (gsize slice; (slice = loop->next_slice++) < loop->slices;) {
        const gsize end = (slice + 1) * loop->chunks / loop->slices;
        for (gsize i = slice * loop->chunks / loop->slices; i < end; i++) {
            if (i > loop->failed_chunk)
                return;
            GError *error = NULL;
            const AditChunk chunk = {
                .begin = i * loop->chunk_size,
                .end = MIN((i + 1) * loop->chunk_size, loop->count),
                .worker = worker,
                .sums = loop->partial_sums ? loop->partial_sums + slice * loop->sums_stride : NULL,
                .error = &error,
            };
            if (adit_job_check(loop->job, &error))
                loop->body(loop->context, &chunk);
            if (error)
                record_failure(loop, i, error);
            else if (loop->job->progress_span > 0)
                adit_job_set_progress(loop->job, (double)++loop->chunks_done / loop->chunks);
        }
    }
}

static void clear_loop(Loop *loop)
{
    g_mutex_clear(&loop->lock);
    g_cond_clear(&loop->idle);
}

/* A pool thread may get here after the caller has finished the loop alone and gone. */
static void assist(Loop *loop, gpointer unused)
{
    g_mutex_lock(&loop->lock);
    if (!loop->closed) {
        const guint worker = ++loop->workers_joined;
        loop->workers_busy++;
        g_mutex_unlock(&loop->lock);
        work(loop, worker);
        g_mutex_lock(&loop->lock);
        loop->workers_busy--;
        g_cond_signal(&loop->idle);
    }
    g_mutex_unlock(&loop->lock);
    g_atomic_rc_box_release_full(loop, (GDestroyNotify)clear_loop);
}

static GThreadPool *shared_pool(void)
{
    static GThreadPool *pool;
    if (g_once_init_enter(&pool)) {
        const gint assistants = MAX((gint)g_get_num_processors() - 1, 1);
        g_once_init_leave(&pool, g_thread_pool_new((GFunc)assist, NULL, assistants, FALSE, NULL));
    }
    return pool;
}

static void work_together(Loop *loop)
{
    for (gsize i = 1; i < MIN(loop->job->threads, loop->slices); i++)
        g_thread_pool_push(shared_pool(), g_atomic_rc_box_acquire(loop), NULL);
    work(loop, 0);
    g_mutex_lock(&loop->lock);
    loop->closed = TRUE;
    while (loop->workers_busy > 0)
        g_cond_wait(&loop->idle, &loop->lock);
    g_mutex_unlock(&loop->lock);
}

gboolean adit_parallel_run(const AditJob *job, gsize count, gsize chunk_size, AditChunkFunc body,
                           gpointer context, double *sums, gsize width, GError **error)
{
    g_assert(chunk_size > 0);
    const gsize chunks = (count + chunk_size - 1) / chunk_size;
    const gsize stride = width + DOUBLES_PER_CACHE_LINE;
    const gsize slices =
        sums ? MIN(chunks, CLAMP(MAX_PARTIAL_SUMS / stride, 2, MAX_SUM_SLICES)) : chunks;
    g_autofree double *partial_sums = sums ? adit_new(double, slices *stride, error) : NULL;
    if (sums && !partial_sums)
        return FALSE;

    Loop *loop = g_atomic_rc_box_new(Loop);
    *loop = (Loop){.job = job,
                   .body = body,
                   .context = context,
                   .count = count,
                   .chunk_size = chunk_size,
                   .chunks = chunks,
                   .slices = slices,
                   .partial_sums = partial_sums,
                   .sums_stride = stride,
                   .failed_chunk = G_MAXSIZE};
    g_mutex_init(&loop->lock);
    g_cond_init(&loop->idle);
    work_together(loop);
    g_autoptr(GError) failure = loop->error;
    g_atomic_rc_box_release_full(loop, (GDestroyNotify)clear_loop);
    if (failure) {
        if (error && !*error)
            *error = g_steal_pointer(&failure);
        return FALSE;
    }

    for (gsize i = 0; sums && i < width; i++)
        sums[i] = 0;
    for (gsize slice = 0; sums && slice < slices; slice++)
        for (gsize i = 0; i < width; i++)
            sums[i] += partial_sums[slice * stride + i];
    return TRUE;
}

gsize adit_chunk_size(double operations, gsize multiple)
{
    const gsize items = (gsize)(OPERATIONS_PER_CHUNK / MAX(operations, 8));
    return MAX(items / multiple, 1) * multiple;
}
