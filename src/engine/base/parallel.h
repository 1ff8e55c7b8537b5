/* The one parallel-for. Chunks are fixed by the work and sums are added in order, so a result never
 * depends on the number of threads. Loops may nest. They report progress and poll for Stop between
 * chunks, so a chunk should take from tens of microseconds to a few milliseconds. */
#pragma once

#include "engine/base/job.h"

typedef struct {
    gsize begin;
    gsize end;
    guint worker;   /* below the job's thread count; indexes scratch space */
    double *sums;   /* in adit_parallel_sum(), what the chunk adds to */
    GError **error; /* setting it ends the loop; the earliest chunk's error is reported */
} AditChunk;

/* Calls `void body(Context *context, const AditChunk *chunk)` over [0, @count). */
#define adit_parallel_for(job, count, chunk_size, body, context, error)                            \
    adit_parallel_sum(job, count, chunk_size, body, context, NULL, 0, error)

/* As adit_parallel_for(), and sets the @width values of @sums to the total of what the chunks add
 * to `chunk->sums`. The unevaluated call checks that @body takes the type of @context. */
#define adit_parallel_sum(job, count, chunk_size, body, context, sums, width, error)               \
    adit_parallel_run(job, count, chunk_size,                                                      \
                      (0 ? ((body)(context, NULL), (AditChunkFunc)NULL) : (AditChunkFunc)(body)),  \
                      (gpointer)(context), sums, width, error)

typedef void (*AditChunkFunc)(gpointer context, const AditChunk *chunk);

gboolean adit_parallel_run(const AditJob *job, gsize count, gsize chunk_size, AditChunkFunc body,
                           gpointer context, double *sums, gsize width, GError **error);

/* A chunk size for items that cost about @operations each: a multiple of @multiple. */
gsize adit_chunk_size(double operations, gsize multiple);
