/* Fallible allocation, for every buffer whose size comes from the data. */
#pragma once

#include "engine/base/error.h"

/* Returns @count zeroed elements to free with g_free(), or NULL and ADIT_ERROR_LIMIT. A count of
 * zero succeeds. The first error wins, so allocate several buffers and check them together. */
#define adit_new(type, count, error) ((type *)adit_allocate(count, sizeof(type), error))

/* Resizes the buffer that @pointer names, leaving it as it was on failure. New elements are not
 * zeroed. */
#define adit_resize(pointer, count, error)                                                         \
    adit_reallocate((gpointer *)&(pointer), count, sizeof *(pointer), error)

gpointer adit_allocate(gsize count, gsize size, GError **error) G_GNUC_MALLOC;
gboolean adit_reallocate(gpointer *memory, gsize count, gsize size, GError **error);

/* Vector loads are slower across cache lines. Allocate this many spare elements, then align. */
#define ADIT_ALIGNMENT_SLACK 16
#define adit_aligned(pointer) ((gpointer)(((guintptr)(pointer) + 63) & ~(guintptr)63))

/* What one job may use: most of the machine's memory, or of the process's limit if lower. */
gsize adit_memory_budget(void);
