#include "cli/plots.h"

#include "engine/run/command.h"
#include "plot/export.h"
#include "plot/report/write-up.h"

#include <string.h>

/* The view may have options, so the file name is what follows the last equals sign. */
static AditSettings *parse_plot(const char *text, const char **path, GError **error)
{
    const char *equals = strrchr(text, '=');
    if (!equals)
        return adit_fail_null(error, ADIT_ERROR_USAGE,
                              _("--plot takes VIEW=FILE, such as scatter=out.png"));
    *path = equals + 1;
    g_autofree char *view = g_strndup(text, equals - text);
    AditImageFormat format;
    return adit_image_format(*path, &format, error) ? adit_view_parse(view, error) : NULL;
}

static gboolean parse_page(const AditCall *call, AditPage *page, GError **error)
{
    g_auto(GStrv) sides = g_strsplit(call->plot_size ? call->plot_size : "900x600", "x", 2);
    *page = (AditPage){.font_size = call->plot_font};
    return (sides[0] && sides[1] && adit_number_parse(sides[0], strlen(sides[0]), &page->width) &&
            adit_number_parse(sides[1], strlen(sides[1]), &page->height)) ||
           adit_fail(error, ADIT_ERROR_USAGE, _("--plot-size takes a size such as 900x600"));
}

gboolean adit_check_plots(const AditCall *call, GError **error)
{
    for (char **plot = call->plots; plot && *plot; plot++) {
        const char *path;
        g_autoptr(AditSettings) settings = parse_plot(*plot, &path, error);
        if (!settings)
            return FALSE;
    }
    AditWriteUpFormat format;
    return parse_page(call, &(AditPage){0}, error) &&
           (!call->report || adit_write_up_format(call->report, &format, error));
}

gboolean adit_draw_plots(const AditCall *call, const AditScene *scene, const AditJob *job,
                         GError **error)
{
    for (char **plot = call->plots; plot && *plot; plot++) {
        adit_job_enter_phase(job, "plot");
        const char *path;
        AditPage page;
        g_autoptr(AditSettings) settings = parse_plot(*plot, &path, error);
        g_autoptr(AditFigure) figure =
            settings ? adit_view_build(settings, scene, job, error) : NULL;
        g_autoptr(GFile) file = figure ? g_file_new_for_path(path) : NULL;
        if (!figure || !parse_page(call, &page, error) ||
            !adit_export_file(figure, file, page, error))
            return FALSE;
    }
    return TRUE;
}

gboolean adit_write_report(const AditCall *call, const AditScene *scene, const AditJob *job,
                           GError **error)
{
    AditWriteUpFormat format;
    if (!call->report)
        return TRUE;
    adit_job_enter_phase(job, "plot");
    const char *path = call->words[2];
    g_autofree char *data = g_filename_display_basename(
        g_str_has_prefix(path, ADIT_EXAMPLE_PREFIX) ? path + strlen(ADIT_EXAMPLE_PREFIX) : path);
    g_autofree char *title = g_strdup_printf(_("Report on %s"), data);
    g_autoptr(GPtrArray) views =
        g_ptr_array_new_with_free_func((GDestroyNotify)adit_settings_unref);
    for (char **plot = call->plots; plot && *plot; plot++)
        g_ptr_array_add(views, parse_plot(*plot, &path, NULL));
    g_autoptr(AditWriteUp) write_up = adit_write_up_new(title, "", data);
    adit_write_up_add(write_up, _(adit_run_scheme(scene->run)->title), scene,
                      scene->run->request.pipeline, views);
    g_autoptr(GFile) file = g_file_new_for_path(call->report);
    return adit_write_up_format(call->report, &format, error) &&
           adit_write_up_save(write_up, format, file, job, error);
}
