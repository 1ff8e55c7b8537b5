#include "plot/view.h"

#include "plot/view-list.h"

#include <string.h>

#define DECLARE_VIEW(name) extern const AditView name;
#define DECLARE_OVERLAY(name) extern const AditOverlay name;
#define ADDRESS(name) &(name),

ADIT_VIEWS(DECLARE_VIEW)
ADIT_OVERLAYS(DECLARE_OVERLAY)

AditScene adit_scene_copy(const AditScene *scene)
{
    return (AditScene){scene->table ? adit_table_ref(scene->table) : NULL,
                       scene->run ? adit_run_ref(scene->run) : NULL,
                       scene->runs ? g_ptr_array_ref(scene->runs) : NULL};
}

void adit_scene_clear(AditScene *scene)
{
    g_clear_pointer(&scene->table, adit_table_unref);
    g_clear_pointer(&scene->run, adit_run_unref);
    g_clear_pointer(&scene->runs, g_ptr_array_unref);
}

const AditView *const *adit_views(void)
{
    static const AditView *const views[] = {ADIT_VIEWS(ADDRESS) NULL};
    return views;
}

const AditOverlay *const *adit_overlays(void)
{
    static const AditOverlay *const overlays[] = {ADIT_OVERLAYS(ADDRESS) NULL};
    return overlays;
}

gboolean adit_overlay_is_wanted(const AditOverlay *overlay, const char *list)
{
    g_auto(GStrv) ids = adit_list_split(list);
    return *list ? g_strv_contains((const char *const *)ids, overlay->id) : !overlay->optional;
}

const AditView *adit_view_find(const char *id)
{
    for (const AditView *const *view = adit_views(); *view; view++)
        if (g_str_equal((*view)->id, id))
            return *view;
    return NULL;
}

/* The ids of the views that suit @scene, or of all if it is NULL. */
static char *list_views(const AditScene *scene)
{
    GString *ids = g_string_new(NULL);
    for (const AditView *const *view = adit_views(); *view; view++)
        if (!scene || (*view)->suits(scene))
            g_string_append_printf(ids, "%s%s", ids->len ? ", " : "", (*view)->id);
    return g_string_free(ids, FALSE);
}

AditSettings *adit_view_parse(const char *text, GError **error)
{
    g_autofree char *id = g_strndup(text, strcspn(text, " "));
    const AditView *view = adit_view_find(id);
    if (!view) {
        g_autofree char *ids = list_views(NULL);
        return adit_fail_null(error, ADIT_ERROR_USAGE, _("There is no view “%s”; the views are %s"),
                              id, ids);
    }
    g_autoptr(AditSettings) settings = adit_settings_new_for(view->id, view->options);
    return adit_settings_apply(settings, text + strlen(id), error) ? g_steal_pointer(&settings)
                                                                   : NULL;
}

AditFigure *adit_view_build(const AditSettings *settings, const AditScene *scene,
                            const AditJob *job, GError **error)
{
    const AditView *view = adit_view_find(settings->id);
    if (view->suits(scene))
        return adit_job_check(job, error) ? view->build(scene, settings, job, error) : NULL;
    g_autofree char *ids = list_views(scene);
    return adit_fail_null(error, ADIT_ERROR_USAGE,
                          _("The view “%s” has nothing to show here; those that do are %s"),
                          view->id, ids);
}

AditFigure *adit_view_build_text(const char *text, const AditScene *scene, const AditJob *job,
                                 GError **error)
{
    g_autoptr(AditSettings) settings = adit_view_parse(text, error);
    return settings ? adit_view_build(settings, scene, job, error) : NULL;
}
