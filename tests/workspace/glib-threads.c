/* GLib is not built for the thread sanitizer, which therefore cannot see its locks and hand-overs.
 * These stand in front of GLib's functions and declare the order that its documentation promises.
 */
#define _GNU_SOURCE

#include <dlfcn.h>
#include <gio/gio.h>
#include <sanitizer/tsan_interface.h>

#define GLIB_OWN(name) ((__typeof__(&(name)))dlsym(RTLD_NEXT, #name))

void g_mutex_lock(GMutex *mutex)
{
    GLIB_OWN(g_mutex_lock)(mutex);
    __tsan_acquire(mutex);
}

void g_mutex_unlock(GMutex *mutex)
{
    __tsan_release(mutex);
    GLIB_OWN(g_mutex_unlock)(mutex);
}

void g_cond_wait(GCond *cond, GMutex *mutex)
{
    __tsan_release(mutex);
    GLIB_OWN(g_cond_wait)(cond, mutex);
    __tsan_acquire(mutex);
}

gboolean(g_once_init_enter)(volatile void *location)
{
    const gboolean first = GLIB_OWN(g_once_init_enter)(location);
    __tsan_acquire((void *)location);
    return first;
}

void(g_once_init_leave)(volatile void *location, gsize result)
{
    __tsan_release((void *)location);
    GLIB_OWN(g_once_init_leave)(location, result);
}

typedef struct {
    GFunc func;
    gpointer user_data;
} PoolWork;

static void work_after_push(gpointer data, gpointer pool_work)
{
    __tsan_acquire(data);
    const PoolWork *work = pool_work;
    work->func(data, work->user_data);
}

GThreadPool *g_thread_pool_new(GFunc func, gpointer user_data, gint max_threads, gboolean exclusive,
                               GError **error)
{
    return GLIB_OWN(g_thread_pool_new)(work_after_push,
                                       g_memdup2(&(PoolWork){func, user_data}, sizeof(PoolWork)),
                                       max_threads, exclusive, error);
}

gboolean g_thread_pool_push(GThreadPool *pool, gpointer data, GError **error)
{
    __tsan_release(data);
    return GLIB_OWN(g_thread_pool_push)(pool, data, error);
}

gboolean g_task_propagate_boolean(GTask *task, GError **error)
{
    __tsan_acquire(task);
    return GLIB_OWN(g_task_propagate_boolean)(task, error);
}

void g_task_return_boolean(GTask *task, gboolean result)
{
    __tsan_release(task);
    GLIB_OWN(g_task_return_boolean)(task, result);
}

void g_task_return_error(GTask *task, GError *error)
{
    __tsan_release(task);
    GLIB_OWN(g_task_return_error)(task, error);
}

static _Thread_local GDestroyNotify pending_clear;

static void clear_after_all_releases(gpointer mem_block)
{
    __tsan_acquire(mem_block);
    if (pending_clear)
        pending_clear(mem_block);
}

void g_atomic_rc_box_release_full(gpointer mem_block, GDestroyNotify clear_func)
{
    __tsan_release(mem_block);
    pending_clear = clear_func;
    GLIB_OWN(g_atomic_rc_box_release_full)(mem_block, clear_after_all_releases);
}
