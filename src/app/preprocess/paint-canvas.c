#include "app/preprocess/paint-canvas.h"

#include "app/widgets/common.h"
#include "plot/views/distribution/painting-chart.h"

enum {
    SPRAY_MILLISECONDS = 60,
};

struct _AditPaintCanvas {
    GtkWidget parent;
    AditFigureView *view;
    AditWorkspace *workspace;
    AditPipeline *painting; /* as it is in the workspace, or NULL */
    GArray *dabs;           /* the same, with the stroke under way */
    guint dry;              /* the dabs past this many are not yet in the figure */
    AditExtent extent;
    AditRequest followed; /* without settings, nothing is */
    AditBrush brush;
    AditPoint start;
    AditPoint pointer;
    gboolean pointing;
    gboolean stroking;
    gboolean changed; /* by the stroke under way */
    gboolean stale;
    guint sprayer;
    AditTask *drawing;
};

typedef struct {
    AditTask task;
    AditPipeline *painting;
    AditExtent extent;
    AditRequest request;
    AditRun *run; /* given if the history has it already */
    gboolean ran;
    AditFigure *figure;
} DrawTask;

G_DEFINE_FINAL_TYPE(AditPaintCanvas, adit_paint_canvas, GTK_TYPE_WIDGET)

/* Such as "Naive Bayes · Accuracy 93%". */
static char *describe_run(const AditRun *run)
{
    GString *text = g_string_new(_(adit_run_scheme(run)->title));
    for (guint i = 0; i < run->report->sections->len; i++) {
        const AditSection *section = run->report->sections->pdata[i];
        if (section->flags & ADIT_HEADLINE && section->type == ADIT_SECTION_NUMBER) {
            g_string_append_printf(text, " · %s %s", _(section->title),
                                   adit_section_show(section, section->values[0]).text);
            break;
        }
    }
    return g_string_free(text, FALSE);
}

static gboolean draw_painting(AditTask *task, const AditJob *job, GError **error)
{
    DrawTask *drawing = (DrawTask *)task;
    const AditTable *table = drawing->painting->table;
    /* With the first few points most schemes refuse, and painting must go on. */
    g_autoptr(GError) refusal = NULL;
    drawing->ran = drawing->request.settings && !drawing->run && table->rows > 0;
    if (drawing->ran)
        drawing->run = adit_run(&drawing->request, ADIT_STEP_BUDGET, job, &refusal);
    if (refusal && adit_error_is_stop(refusal))
        return adit_fail(error, ADIT_ERROR_STOPPED, "%s", refusal->message);
    char *note =
        table->rows >= ADIT_MOST_PAINTED_ROWS
            ? g_strdup_printf(_("A painting holds at most %s points."),
                              adit_count_shown(ADIT_MOST_PAINTED_ROWS).text)
        : drawing->run
            ? describe_run(drawing->run)
            : g_strdup(refusal ? refusal->message : _("Drag to paint. Each stroke can be undone."));
    drawing->figure = adit_painting_chart(table, drawing->extent, drawing->run, note, job, error);
    return drawing->figure != NULL;
}

static void catch_up(AditPaintCanvas *self);

static void finish_drawing(AditTask *task, const GError *error)
{
    AditPaintCanvas *self = ADIT_PAINT_CANVAS(task->owner);
    DrawTask *drawing = (DrawTask *)task;
    if (error) {
        adit_workspace_report(self->workspace, _("The painting was not drawn"), error);
        return;
    }
    adit_figure_view_set(self->view, g_steal_pointer(&drawing->figure));
    self->dry = self->stroking || drawing->painting == self->painting
                    ? drawing->painting->table->rows
                    : self->dry;
    gtk_widget_queue_draw(GTK_WIDGET(self));
    if (drawing->ran && drawing->run && drawing->painting == self->painting)
        adit_workspace_record(self->workspace, drawing->run, task->seconds, TRUE);
    catch_up(self);
}

static void clear_drawing(AditTask *task)
{
    DrawTask *drawing = (DrawTask *)task;
    adit_pipeline_unref(drawing->painting);
    adit_request_clear(&drawing->request);
    g_clear_pointer(&drawing->run, adit_run_unref);
    g_clear_pointer(&drawing->figure, adit_figure_free);
}

static AditPipeline *with_dabs(AditPaintCanvas *self)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(AditTable) table = adit_painting_with(self->painting->table, self->dabs, &error);
    if (!table)
        adit_workspace_report(self->workspace, _("The data was not changed"), error);
    return table ? adit_pipeline_new(table) : adit_pipeline_ref(self->painting);
}

static AditRun *run_in_history(AditPaintCanvas *self, const AditRequest *request)
{
    g_autoptr(AditEntry) latest = g_list_model_get_item(
        G_LIST_MODEL(adit_workspace_history(self->workspace, request->settings->scheme->kind)), 0);
    const AditRequest *made = latest ? &latest->run->request : NULL;
    return made && made->pipeline == request->pipeline &&
                   adit_settings_equal(made->settings, request->settings)
               ? adit_run_ref(latest->run)
               : NULL;
}

/* One drawing at a time, so that a slow scheme still shows its results during a long stroke. */
static void catch_up(AditPaintCanvas *self)
{
    static const AditTaskClass class = {sizeof(DrawTask), draw_painting, finish_drawing,
                                        clear_drawing};
    if (!self->stale || self->drawing || !self->painting ||
        !gtk_widget_get_mapped(GTK_WIDGET(self)))
        return;
    self->stale = FALSE;
    DrawTask *drawing = (DrawTask *)adit_task_new(&class, G_OBJECT(self));
    drawing->painting = self->changed ? with_dabs(self) : adit_pipeline_ref(self->painting);
    drawing->extent = self->extent;
    if (self->followed.settings) {
        drawing->request = adit_request_copy(&(AditRequest){
            drawing->painting, self->followed.settings, self->followed.setup, self->followed.test});
        drawing->run = run_in_history(self, &drawing->request);
    }
    adit_widget_start(&drawing->task, &self->drawing, NULL);
}

static void start_over(AditPaintCanvas *self)
{
    adit_task_cancel(&self->drawing);
    self->stale = TRUE;
    catch_up(self);
}

void adit_paint_canvas_unload(AditPaintCanvas *self)
{
    adit_task_cancel(&self->drawing);
    g_clear_handle_id(&self->sprayer, g_source_remove);
    g_clear_pointer(&self->painting, adit_pipeline_unref);
    g_clear_pointer(&self->dabs, g_array_unref);
    self->stroking = self->changed = FALSE;
}

void adit_paint_canvas_load(AditPaintCanvas *self, AditWorkspace *workspace, gboolean fresh)
{
    adit_paint_canvas_unload(self);
    g_set_object(&self->workspace, workspace);
    self->painting = adit_pipeline_ref(adit_workspace_pipeline(workspace));
    self->dabs = adit_painting_dabs(self->painting->table);
    self->extent =
        adit_painting_extent(self->painting->table, fresh ? (AditExtent){0} : self->extent);
    if (fresh) {
        self->dry = self->dabs->len;
        adit_figure_view_set(self->view, NULL);
    }
    start_over(self);
}

void adit_paint_canvas_follow(AditPaintCanvas *self, const AditRequest *request)
{
    adit_request_clear(&self->followed);
    if (request)
        self->followed = (AditRequest){NULL, adit_settings_ref(request->settings),
                                       request->setup ? adit_settings_ref(request->setup) : NULL,
                                       request->test ? adit_table_ref(request->test) : NULL};
    start_over(self);
}

/* NULL until there is a canvas to paint on. */
static const AditFrame *frame_of(AditPaintCanvas *self)
{
    const AditFigure *figure = self->painting ? adit_figure_view_get(self->view) : NULL;
    return figure && ((const AditChart *)figure)->frame.area.width > 0
               ? &((const AditChart *)figure)->frame
               : NULL;
}

static void note_change(AditPaintCanvas *self, gboolean changed)
{
    self->changed |= changed;
    self->stale |= changed;
    self->dry = MIN(self->dry, self->dabs->len);
    gtk_widget_queue_draw(GTK_WIDGET(self));
    catch_up(self);
}

static void end_stroke(AditPaintCanvas *self)
{
    g_clear_handle_id(&self->sprayer, g_source_remove);
    self->stroking = FALSE;
    if (!self->changed)
        return;
    g_autoptr(AditPipeline) painted = with_dabs(self);
    adit_workspace_push(self->workspace, painted);
}

void adit_paint_canvas_clear(AditPaintCanvas *self)
{
    self->changed = self->dabs->len > 0;
    g_array_set_size(self->dabs, 0);
    end_stroke(self);
}

static gboolean touch(gpointer data)
{
    AditPaintCanvas *self = data;
    if (frame_of(self))
        note_change(self,
                    adit_brush_touch(&self->brush, frame_of(self), self->pointer, self->dabs));
    return G_SOURCE_CONTINUE;
}

static void on_drag_begin(AditPaintCanvas *self, double x, double y, GtkGesture *gesture)
{
    self->start = self->pointer = (AditPoint){x, y};
    self->stroking = frame_of(self) && adit_rect_contains(frame_of(self)->area, self->start);
    gtk_gesture_set_state(gesture,
                          self->stroking ? GTK_EVENT_SEQUENCE_CLAIMED : GTK_EVENT_SEQUENCE_DENIED);
    if (!self->stroking)
        return;
    gtk_widget_grab_focus(GTK_WIDGET(self->view));
    touch(self);
    if (self->brush.tool == ADIT_SPRAY && !self->sprayer)
        self->sprayer = g_timeout_add(SPRAY_MILLISECONDS, touch, self);
}

static void on_drag_update(AditPaintCanvas *self, double dx, double dy)
{
    self->pointer = (AditPoint){self->start.x + dx, self->start.y + dy};
    if (self->stroking && frame_of(self))
        note_change(self, adit_brush_move(&self->brush, frame_of(self), self->pointer, self->dabs));
}

/* Only the keyboard's clicks reach the figure. */
static void on_answered(AditPaintCanvas *self, const AditHit *hit)
{
    if (hit->rows || hit->outline.width == 0)
        return;
    self->pointer = (AditPoint){hit->outline.x, hit->outline.y};
    touch(self);
    end_stroke(self);
}

static void on_motion(AditPaintCanvas *self, double x, double y)
{
    self->pointer = (AditPoint){x, y};
    self->pointing = TRUE;
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void on_leave(AditPaintCanvas *self)
{
    self->pointing = FALSE;
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void draw_wet_paint(const AditPaintCanvas *self, const AditCanvas *canvas,
                           const AditFrame *frame)
{
    for (guint i = self->dry; i < self->dabs->len; i++) {
        const AditDab *dab = &g_array_index(self->dabs, AditDab, i);
        if (!isfinite(dab->x + dab->y))
            continue;
        adit_path_shape(canvas, adit_group_shape(dab->label),
                        adit_frame_map(frame, (AditPoint){dab->x, dab->y}),
                        adit_scaled(canvas, 3.5));
        adit_finish_path(canvas, adit_group_paint(dab->label), (AditPaint){0}, 0);
    }
    if (self->pointing && adit_rect_contains(frame->area, self->pointer)) {
        const AditPaint paint =
            self->brush.tool == ADIT_ERASER ? ADIT_INK : adit_group_paint(self->brush.label);
        adit_path_shape(canvas, ADIT_SHAPE_CIRCLE, self->pointer,
                        self->brush.radius * (self->brush.tool == ADIT_BRUSH ? 0.4 : 1));
        adit_finish_path(canvas, adit_faded(paint, 0.08), adit_faded(paint, 0.8), 1.2);
    }
}

static void adit_paint_canvas_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    AditPaintCanvas *self = ADIT_PAINT_CANVAS(widget);
    GTK_WIDGET_CLASS(adit_paint_canvas_parent_class)->snapshot(widget, snapshot);
    const AditFrame *frame = frame_of(self);
    if (!frame)
        return;
    const AditRect area = frame->area;
    cairo_t *cr = gtk_snapshot_append_cairo(
        snapshot, &(graphene_rect_t){{(float)area.x, (float)area.y},
                                     {(float)area.width, (float)area.height}});
    g_auto(AditCanvas) canvas =
        adit_canvas_begin(cr, adit_widget_theme(widget), NULL, gtk_widget_get_scale_factor(widget));
    draw_wet_paint(self, &canvas, frame);
    cairo_destroy(cr);
}

AditBrush *adit_paint_canvas_brush(AditPaintCanvas *self)
{
    return &self->brush;
}

AditFigureView *adit_paint_canvas_view(AditPaintCanvas *self)
{
    return self->view;
}

static void adit_paint_canvas_dispose(GObject *object)
{
    AditPaintCanvas *self = ADIT_PAINT_CANVAS(object);
    adit_paint_canvas_unload(self);
    adit_request_clear(&self->followed);
    adit_unparent_children(GTK_WIDGET(self));
    g_clear_object(&self->workspace);
    G_OBJECT_CLASS(adit_paint_canvas_parent_class)->dispose(object);
}

static void adit_paint_canvas_class_init(AditPaintCanvasClass *class)
{
    G_OBJECT_CLASS(class)->dispose = adit_paint_canvas_dispose;
    GTK_WIDGET_CLASS(class)->snapshot = adit_paint_canvas_snapshot;
    gtk_widget_class_set_layout_manager_type(GTK_WIDGET_CLASS(class), GTK_TYPE_BIN_LAYOUT);
}

static void adit_paint_canvas_init(AditPaintCanvas *self)
{
    g_object_set(self, "hexpand", TRUE, "vexpand", TRUE, NULL);
    self->brush.random = adit_random_seeded(1);
    self->view = ADIT_FIGURE_VIEW(adit_figure_view_new());
    gtk_widget_set_parent(GTK_WIDGET(self->view), GTK_WIDGET(self));
    adit_connect(self->view, "answered", on_answered, self);
    g_signal_connect_after(self, "map", G_CALLBACK(catch_up), NULL);

    /* It takes the primary button before the figure view, which keeps zoom, pan and its menu. */
    GtkEventController *drag = GTK_EVENT_CONTROLLER(gtk_gesture_drag_new());
    GtkEventController *motion = gtk_event_controller_motion_new();
    gtk_event_controller_set_propagation_phase(drag, GTK_PHASE_CAPTURE);
    adit_connect(drag, "drag-begin", on_drag_begin, self);
    adit_connect(drag, "drag-update", on_drag_update, self);
    adit_connect(drag, "drag-end", end_stroke, self);
    adit_connect(motion, "motion", on_motion, self);
    adit_connect(motion, "leave", on_leave, self);
    gtk_widget_add_controller(GTK_WIDGET(self), drag);
    gtk_widget_add_controller(GTK_WIDGET(self), motion);
}
