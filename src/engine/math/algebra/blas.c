#include "engine/math/algebra/blas.h"

#include "engine/base/i18n.h"

#include <dlfcn.h>
#include <sys/mman.h>
#include <sys/resource.h>

/* OpenBLAS maps about this much for each call under way, and retries for ever if it cannot. */
#define BUFFER_BYTES ((gsize)136 << 20)

static AditBlas blas;
static char *load_failure;
static gboolean address_space_is_limited;

static GMutex lock;
static GCond caller_left;
static guint callers;

/* OpenBLAS reads these as it loads, and the environment may be changed only before threads start.
 * Its own pool would fight ours. On a processor newer than itself it picks kernels from 2004. */
__attribute__((constructor)) static void configure(void)
{
    g_setenv("OPENBLAS_NUM_THREADS", "1", TRUE);
#ifdef __x86_64__
    __builtin_cpu_init();
    if (__builtin_cpu_supports("avx512vl"))
        g_setenv("OPENBLAS_CORETYPE", "SkylakeX", FALSE);
    else if (__builtin_cpu_supports("avx2"))
        g_setenv("OPENBLAS_CORETYPE", "Haswell", FALSE);
#endif
}

static gpointer load(gpointer unused)
{
    void *library = dlopen("libopenblas.so.0", RTLD_LAZY | RTLD_LOCAL);
    if (library)
        blas = (AditBlas){dlsym(library, "cblas_dgemm"), dlsym(library, "cblas_dsyrk"),
                          dlsym(library, "dpotrf_"), dlsym(library, "dtrtri_"),
                          dlsym(library, "dsyevd_")};
    if (!blas.eigen)
        load_failure = g_strdup(dlerror());
    struct rlimit limit;
    address_space_is_limited = getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY;
    return NULL;
}

static gboolean has_room(gsize bytes)
{
    void *probe = mmap(NULL, bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return probe != MAP_FAILED && munmap(probe, bytes) == 0;
}

const AditBlas *adit_blas_enter(GError **error)
{
    static GOnce once = G_ONCE_INIT;
    g_once(&once, load, NULL);
    if (!blas.eigen)
        return adit_fail_null(error, ADIT_ERROR_LIMIT, _("OpenBLAS cannot be loaded: %s"),
                              load_failure);
    if (!address_space_is_limited)
        return &blas;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    while (!has_room((callers + 1) * BUFFER_BYTES)) {
        if (callers == 0)
            return adit_fail_null(error, ADIT_ERROR_LIMIT,
                                  _("There is not enough memory left for matrix arithmetic"));
        g_cond_wait(&caller_left, &lock);
    }
    callers++;
    return &blas;
}

void adit_blas_leave(void)
{
    if (!address_space_is_limited)
        return;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    callers--;
    g_cond_broadcast(&caller_left);
}
