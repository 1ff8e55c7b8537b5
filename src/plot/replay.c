#include "plot/replay.h"

#include <cairo-pdf.h>
#include <math.h>

/* A slide of 16 by 9. */
enum {
    PAGE_WIDTH = 960,
    PAGE_HEIGHT = 540,
    PAGE_FONT = 15,
    MARGIN = 18,
    CAPTION_HEIGHT = 74,
    CURVE_WIDTH = 160,
};

char *adit_step_counter(const AditRun *run, gsize step)
{
    const AditStep *last = adit_steps_get(run->steps, adit_steps_count(run->steps) - 1);
    return g_strdup_printf(_("Step %s of %s"),
                           adit_count_shown(adit_steps_get(run->steps, step)->number + 1.0).text,
                           adit_count_shown(last->number + 1.0).text);
}

char *adit_step_sentence(const AditRun *run, gsize step, const AditRun *past)
{
    const AditSection *own = adit_report_find(past->report, "sentence");
    return g_strdup(own ? own->text : _(adit_steps_get(run->steps, step)->sentence));
}

void adit_draw_objective(const AditCanvas *canvas, const AditSteps *steps, double position,
                         AditRect bounds)
{
    const gsize count = adit_steps_count(steps);
    double low = HUGE_VAL;
    double high = -HUGE_VAL;
    for (gsize i = 0; i < count; i++) {
        const double objective = adit_steps_get(steps, i)->objective;
        low = isfinite(objective) ? fmin(low, objective) : low;
        high = isfinite(objective) ? fmax(high, objective) : high;
    }
    if (low > high)
        return;
    const AditRect area = adit_rect_inset(bounds, 4);
    const gsize marked = (gsize)round(position);
    AditPoint mark = {NAN, NAN};
    for (gsize i = 0; i < count; i++) {
        const double objective = adit_steps_get(steps, i)->objective;
        const AditPoint at = {area.x + area.width * i / MAX(count - 1, 1),
                              area.y + area.height *
                                           (high > low ? (high - objective) / (high - low) : 0.5)};
        if (isfinite(objective))
            cairo_line_to(canvas->cr, at.x, at.y);
        if (i == marked && isfinite(objective))
            mark = at;
    }
    adit_finish_path(canvas, (AditPaint){0}, ADIT_MUTED, 1.5);
    if (isnan(mark.x))
        return;
    adit_path_shape(canvas, ADIT_SHAPE_CIRCLE, mark, 3);
    adit_finish_path(canvas, ADIT_INK, (AditPaint){0}, 0);
    const gboolean left = mark.x > adit_rect_centre(area).x;
    const gboolean above = mark.y > adit_rect_centre(area).y;
    adit_draw_text(
        canvas, adit_number_shown(adit_steps_get(steps, marked)->objective, 4).text,
        (AditPoint){mark.x + (left ? -6 : 6), above ? bounds.y : bounds.y + bounds.height},
        (AditTextStyle){.size = 0.85, .align_x = left, .align_y = !above, .halo = TRUE});
}

static GPtrArray *views_for_steps(const GPtrArray *views, const AditScene *scene)
{
    GPtrArray *chosen = g_ptr_array_new_with_free_func((GDestroyNotify)adit_settings_unref);
    for (guint i = 0; i < views->len; i++)
        if (adit_view_find(((const AditSettings *)views->pdata[i])->id)->suits(scene))
            g_ptr_array_add(chosen, adit_settings_ref(views->pdata[i]));
    for (const AditView *const *view = adit_views(); *view && chosen->len == 0; view++)
        if ((*view)->places & (ADIT_IN_CLASSIFY | ADIT_IN_ASSOCIATE | ADIT_IN_CLUSTER) &&
            (*view)->suits(scene))
            g_ptr_array_add(chosen, adit_settings_new_for((*view)->id, (*view)->options));
    return chosen;
}

static gboolean draw_step(const AditCanvas *canvas, const AditRun *run, gsize step,
                          const GPtrArray *views, const AditJob *job, GError **error)
{
    g_autoptr(AditRun) past = step + 1 < adit_run_step_count(run)
                                  ? adit_run_at_step(run, step, job, error)
                                  : adit_run_ref(run);
    if (!past)
        return FALSE;
    const AditScene scene = {past->data, past};
    g_autoptr(GPtrArray) chosen = views_for_steps(views, &scene);
    const double width = (PAGE_WIDTH - 2.0 * MARGIN) / MAX(chosen->len, 1);
    for (guint i = 0; i < chosen->len; i++) {
        g_autoptr(AditFigure) figure = adit_view_build(chosen->pdata[i], &scene, job, error);
        if (!figure)
            return FALSE;
        adit_figure_draw(figure, canvas,
                         (AditRect){MARGIN + i * width, MARGIN, width,
                                    PAGE_HEIGHT - 2 * MARGIN - CAPTION_HEIGHT});
    }
    g_autofree char *counter = adit_step_counter(run, step);
    g_autofree char *sentence = adit_step_sentence(run, step, past);
    const AditPoint corner = {MARGIN, PAGE_HEIGHT - MARGIN - CAPTION_HEIGHT + 8};
    const AditRect heading = adit_draw_text(canvas, counter, corner, (AditTextStyle){.bold = TRUE});
    adit_draw_text(canvas, sentence, (AditPoint){corner.x, corner.y + heading.height},
                   (AditTextStyle){.max_width = PAGE_WIDTH - 3 * MARGIN - CURVE_WIDTH, .lines = 3});
    adit_draw_objective(
        canvas, run->steps, step,
        (AditRect){PAGE_WIDTH - MARGIN - CURVE_WIDTH, corner.y, CURVE_WIDTH, CAPTION_HEIGHT - 16});
    cairo_show_page(canvas->cr);
    return TRUE;
}

gboolean adit_export_steps(const AditRun *run, const GPtrArray *views, GFile *file,
                           const AditJob *job, GError **error)
{
    g_autoptr(GByteArray) document = g_byte_array_new();
    cairo_surface_t *surface =
        cairo_pdf_surface_create_for_stream(adit_collect_bytes, document, PAGE_WIDTH, PAGE_HEIGHT);
    cairo_t *cr = cairo_create(surface);
    AditCanvas canvas = adit_canvas_begin(cr, (AditTheme){.font_size = PAGE_FONT}, NULL, 2);
    const gsize count = adit_run_step_count(run);
    const AditJob aside = adit_job_aside(job);
    gboolean drawn = TRUE;
    for (gsize step = 0; drawn && step < count; step++) {
        drawn = draw_step(&canvas, run, step, views, &aside, error);
        adit_job_set_progress(job, (step + 1.0) / count);
    }
    adit_canvas_end(&canvas);
    cairo_destroy(cr);
    cairo_surface_finish(surface);
    cairo_surface_destroy(surface);
    return drawn && g_file_replace_contents(file, (const char *)document->data, document->len, NULL,
                                            FALSE, G_FILE_CREATE_NONE, NULL, NULL, error);
}
