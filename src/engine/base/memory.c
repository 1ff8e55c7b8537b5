#include "engine/base/memory.h"

#include "engine/base/i18n.h"

#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    HUGE_PAGE = 2 << 20,
};

static gboolean fail_to_allocate(gsize count, gsize size, GError **error)
{
    g_autofree char *amount = g_format_size((guint64)MIN((double)count * size, 1e19));
    return adit_fail(error, ADIT_ERROR_LIMIT, _("There is not enough memory for another %s"),
                     amount);
}

/* Faulting in a large buffer by 4 kB pages costs more than filling it. */
static void prefer_huge_pages(char *memory, gsize bytes)
{
#ifdef MADV_HUGEPAGE
    if (bytes < 2 * HUGE_PAGE)
        return;
    const gsize lead = (guintptr)memory % sysconf(_SC_PAGESIZE);
    madvise(memory - lead, bytes + lead, MADV_HUGEPAGE);
#endif
}

gpointer adit_allocate(gsize count, gsize size, GError **error)
{
    gpointer memory = g_try_malloc0_n(MAX(count, 1), size);
    if (memory)
        prefer_huge_pages(memory, count * size);
    else
        fail_to_allocate(count, size, error);
    return memory;
}

gboolean adit_reallocate(gpointer *memory, gsize count, gsize size, GError **error)
{
    gpointer resized = g_try_realloc_n(*memory, MAX(count, 1), size);
    if (!resized)
        return fail_to_allocate(count, size, error);
    *memory = resized;
    return TRUE;
}

gsize adit_memory_budget(void)
{
    gsize bytes = (gsize)sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
    const int resources[] = {RLIMIT_AS, RLIMIT_DATA};
    for (gsize i = 0; i < G_N_ELEMENTS(resources); i++) {
        struct rlimit limit;
        if (getrlimit(resources[i], &limit) == 0)
            bytes = MIN(bytes, limit.rlim_cur);
    }
    return bytes / 5 * 3;
}
