/* Lets one plain loop run at the width of the processor that it finds at run time. */
#pragma once

/* Rows are processed in blocks of this many, laid out so that loops vectorise across the rows. */
#define ADIT_LANES 32

/* NOLINTNEXTLINE(bugprone-macro-parentheses): a declaration takes none. */
#define ADIT_FOR_LANES(lane) for (int lane = 0; (lane) < ADIT_LANES; (lane)++)

/* Before a loop whose iterations are independent. Without it GCC unrolls a loop of 16 or fewer
 * iterations first, and then fails to vectorise it. */
#define ADIT_SIMD _Pragma("omp simd")

/* Before a short loop over accumulators, so that they stay in registers. */
#define ADIT_UNROLL _Pragma("GCC unroll 8")

/* A helper that must take on the instruction set of each caller. */
#define ADIT_INLINE static inline __attribute__((always_inline))

/* The resolver of a cloned function runs before the thread sanitizer is ready. */
#if defined(__x86_64__) && !defined(__clang__) && !defined(__SANITIZE_THREAD__)
/* Gives the same bits on every processor. */
#define ADIT_VECTORISED                                                                            \
    __attribute__((target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")))
#else
#define ADIT_VECTORISED
#endif

#if defined(__clang__)
#define ADIT_VECTORISED_FUSED ADIT_VECTORISED
#else
/* May also fuse multiply and add, so the last bits depend on the processor. */
#define ADIT_VECTORISED_FUSED ADIT_VECTORISED __attribute__((optimize("fp-contract=fast")))
#endif

/* The doubles of one cache line, and of the widest register. */
#define ADIT_STRIP 8

#if defined(__x86_64__)
#define ADIT_REGISTERS_HOLD_A_STRIP __builtin_cpu_supports("avx512f")
#else
#define ADIT_REGISTERS_HOLD_A_STRIP 0
#endif

/* These add pairwise, in an order that is the same at every vector width. */
ADIT_INLINE double adit_strip_sum(const double *sums)
{
    return ((sums[0] + sums[4]) + (sums[1] + sums[5])) +
           ((sums[2] + sums[6]) + (sums[3] + sums[7]));
}

ADIT_INLINE double adit_lanes_sum(const double *values)
{
    double sums[ADIT_STRIP];
    ADIT_SIMD for (int i = 0; i < ADIT_STRIP; i++) sums[i] =
        (values[i] + values[i + 8]) + (values[i + 16] + values[i + 24]);
    return adit_strip_sum(sums);
}
