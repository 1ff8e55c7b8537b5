#include "app/widgets/timeline.h"

#include "app/widgets/common.h"
#include "plot/replay.h"

#include <math.h>

/* At the usual speed a step takes this long, unless the whole would then take longer than that. */
static const double STEP_SECONDS = 0.9;
static const double LONGEST_SECONDS = 25;
static const double GLIDE_SECONDS = 0.35;

struct _AditTimeline {
    GtkWidget parent;
    GtkButton *play;
    GtkAdjustment *scrubber;
    GtkDrawingArea *curve;
    GtkLabel *counter;
    GtkLabel *sentence;
    AditViewStack *views;
    AditRun *run;
    AditRun *shown;
    double shown_at;
    double position; /* between two steps while gliding */
    double goal;
    double pace; /* steps a second */
    double speed;
    gboolean playing;
    gboolean updating;
    guint ticker;
    gint64 last_frame;
    AditTask *rewinding;
    AditTask *exporting;
};

typedef struct {
    AditTask task;
    AditRun *run;
    double position;
    AditRun *past;
} RewindTask;

typedef struct {
    AditTask task;
    AditRun *run;
    GPtrArray *views;
    GFile *file;
} ExportTask;

enum {
    SPEED = 1,
};

G_DEFINE_FINAL_TYPE(AditTimeline, adit_timeline, GTK_TYPE_WIDGET)

static guint moved_signal;

static double last_step(const AditTimeline *self)
{
    return MAX(adit_run_step_count(self->run), 1) - 1;
}

static gboolean wants_motion(AditTimeline *self)
{
    gboolean animations;
    g_object_get(gtk_widget_get_settings(GTK_WIDGET(self)), "gtk-enable-animations", &animations,
                 NULL);
    return animations && adit_run_scheme(self->run)->traits & ADIT_STEPS_BLEND;
}

static void update_controls(AditTimeline *self)
{
    const gsize step = (gsize)ceil(self->shown_at);
    g_autofree char *counter = adit_step_counter(self->run, step);
    g_autofree char *sentence = adit_step_sentence(self->run, step, self->shown);
    gtk_label_set_text(self->counter, counter);
    /* Once a sentence has needed two lines they stay, so that the picture does not jump. */
    GtkWidget *label = GTK_WIDGET(self->sentence);
    gtk_widget_set_size_request(
        label, -1, self->shown == self->run && !self->ticker ? -1 : gtk_widget_get_height(label));
    gtk_label_set_text(self->sentence, sentence);
    gtk_widget_set_tooltip_text(GTK_WIDGET(self->sentence), sentence);
    gtk_button_set_icon_name(self->play, self->playing ? "media-playback-pause-symbolic"
                                                       : "media-playback-start-symbolic");
    gtk_widget_set_tooltip_text(GTK_WIDGET(self->play),
                                self->playing ? _("Pause") : _("Replay the run"));
    adit_set_accessible_name(GTK_WIDGET(self->play), self->playing ? _("Pause") : _("Play"));
    self->updating = TRUE;
    gtk_adjustment_configure(self->scrubber, self->position, 0, last_step(self), 1, 1, 0);
    self->updating = FALSE;
    gtk_widget_queue_draw(GTK_WIDGET(self->curve));
}

static void show(AditTimeline *self, const AditRun *run, double position)
{
    g_autoptr(AditRun) former = self->shown;
    self->shown = adit_run_ref(run);
    self->shown_at = position;
    update_controls(self);
    g_signal_emit(self, moved_signal, 0);
}

static gboolean rewind_run(AditTask *task, const AditJob *job, GError **error)
{
    RewindTask *rewinding = (RewindTask *)task;
    rewinding->past = adit_run_at_step(rewinding->run, rewinding->position, job, error);
    return rewinding->past != NULL;
}

static void finish_rewinding(AditTask *task, const GError *error)
{
    AditTimeline *self = ADIT_TIMELINE(task->owner);
    const RewindTask *rewinding = (const RewindTask *)task;
    if (!error) {
        show(self, rewinding->past, rewinding->position);
        return;
    }
    self->playing = FALSE;
    self->position = self->goal = self->shown_at;
    update_controls(self);
    adit_workspace_report(adit_widget_workspace(GTK_WIDGET(self)), _("The step cannot be shown"),
                          error);
}

static void clear_rewinding(AditTask *task)
{
    adit_run_unref(((RewindTask *)task)->run);
    g_clear_pointer(&((RewindTask *)task)->past, adit_run_unref);
}

static void request(AditTimeline *self, double position)
{
    static const AditTaskClass class = {sizeof(RewindTask), rewind_run, finish_rewinding,
                                        clear_rewinding};
    if (position == last_step(self)) {
        show(self, self->run, position);
        return;
    }
    RewindTask *rewinding = (RewindTask *)adit_task_new(&class, G_OBJECT(self));
    rewinding->run = adit_run_ref(self->run);
    rewinding->position = position;
    adit_widget_start(&rewinding->task, &self->rewinding, NULL);
}

/* One picture is made at a time, so slow views skip positions rather than fall behind. */
static gboolean on_frame(GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
    AditTimeline *self = ADIT_TIMELINE(widget);
    const gint64 now = g_get_monotonic_time();
    const double reach =
        self->pace * (self->playing ? self->speed : 1) * (now - self->last_frame) / G_USEC_PER_SEC;
    self->last_frame = now;
    self->position = fabs(self->goal - self->position) <= reach
                         ? self->goal
                         : self->position + copysign(reach, self->goal - self->position);
    const double wanted = wants_motion(self) ? self->position
                          : self->playing    ? floor(self->position)
                                             : self->goal;
    if (self->rewinding || adit_view_stack_is_building(self->views))
        return G_SOURCE_CONTINUE;
    if (wanted != self->shown_at)
        request(self, wanted);
    if (self->position != self->goal || self->rewinding)
        return G_SOURCE_CONTINUE;
    self->playing = FALSE;
    self->ticker = 0;
    update_controls(self);
    gtk_accessible_update_state(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_STATE_BUSY, FALSE, -1);
    return G_SOURCE_REMOVE;
}

static void head_for(AditTimeline *self, double goal, double pace, gboolean playing)
{
    self->goal = CLAMP(goal, 0, last_step(self));
    self->pace = pace;
    self->playing = playing;
    if (pace == 0)
        self->position = self->goal;
    self->last_frame = g_get_monotonic_time();
    if (!self->ticker)
        self->ticker = gtk_widget_add_tick_callback(GTK_WIDGET(self), on_frame, NULL, NULL);
    gtk_accessible_update_state(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_STATE_BUSY, TRUE, -1);
    update_controls(self);
}

void adit_timeline_go_to(AditTimeline *self, gsize step)
{
    if (last_step(self) > 0)
        head_for(self, step, 0, FALSE);
}

gsize adit_timeline_goal(AditTimeline *self)
{
    return (gsize)(self->playing ? self->position : self->goal);
}

gboolean adit_timeline_step(AditTimeline *self, gboolean forward)
{
    const double from = self->playing ? self->position : self->goal;
    const double goal = forward ? floor(from) + 1 : ceil(from) - 1;
    if (goal < 0 || goal > last_step(self))
        return FALSE;
    head_for(self, goal, wants_motion(self) ? fabs(goal - self->position) / GLIDE_SECONDS : 0,
             FALSE);
    return TRUE;
}

static void on_play(AditTimeline *self)
{
    if (self->playing) {
        head_for(self, ceil(self->shown_at), 0, FALSE);
        return;
    }
    if (self->position == last_step(self))
        self->position = 0;
    head_for(self, last_step(self), MAX(1 / STEP_SECONDS, last_step(self) / LONGEST_SECONDS), TRUE);
}

static void on_rewind(AditTimeline *self)
{
    adit_timeline_go_to(self, 0);
}

static void on_back(AditTimeline *self)
{
    adit_timeline_step(self, FALSE);
}

static void on_forward(AditTimeline *self)
{
    adit_timeline_step(self, TRUE);
}

static void on_scrubbed(AditTimeline *self)
{
    if (!self->updating)
        adit_timeline_go_to(self, (gsize)round(gtk_adjustment_get_value(self->scrubber)));
}

static void draw_curve(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
    const AditTimeline *self = data;
    g_auto(AditCanvas) canvas = adit_canvas_begin(cr, adit_widget_theme(GTK_WIDGET(area)), NULL, 1);
    if (last_step(self) > 0)
        adit_draw_objective(&canvas, self->run->steps, self->shown_at,
                            (AditRect){0, 0, width, height});
}

void adit_timeline_set_run(AditTimeline *self, const AditRun *run)
{
    g_autoptr(AditRun) former = self->run;
    g_autoptr(AditRun) former_shown = self->shown;
    adit_task_cancel(&self->rewinding);
    if (self->ticker)
        gtk_widget_remove_tick_callback(GTK_WIDGET(self), self->ticker);
    self->ticker = 0;
    self->run = run ? adit_run_ref(run) : NULL;
    self->shown = run ? adit_run_ref(run) : NULL;
    self->position = self->goal = self->shown_at = last_step(self);
    self->playing = FALSE;
    gtk_accessible_update_state(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_STATE_BUSY, FALSE, -1);
    gtk_widget_set_visible(GTK_WIDGET(self), last_step(self) > 0);
    if (last_step(self) > 0)
        update_controls(self);
}

const AditRun *adit_timeline_run(AditTimeline *self)
{
    return self->shown;
}

void adit_timeline_follow(AditTimeline *self, AditViewStack *views)
{
    self->views = views;
}

static gboolean export_steps(AditTask *task, const AditJob *job, GError **error)
{
    const ExportTask *exporting = (const ExportTask *)task;
    return adit_export_steps(exporting->run, exporting->views, exporting->file, job, error);
}

static void finish_exporting(AditTask *task, const GError *error)
{
    if (error)
        adit_workspace_report(adit_widget_workspace(GTK_WIDGET(task->owner)),
                              _("The steps were not saved"), error);
}

static void clear_exporting(AditTask *task)
{
    ExportTask *exporting = (ExportTask *)task;
    adit_run_unref(exporting->run);
    g_ptr_array_unref(exporting->views);
    g_object_unref(exporting->file);
}

static void on_file_chosen(GtkWidget *widget, GFile *file)
{
    static const AditTaskClass class = {sizeof(ExportTask), export_steps, finish_exporting,
                                        clear_exporting};
    AditTimeline *self = ADIT_TIMELINE(widget);
    if (last_step(self) == 0)
        return;
    ExportTask *exporting = (ExportTask *)adit_task_new(&class, G_OBJECT(self));
    exporting->run = adit_run_ref(self->run);
    exporting->views = adit_view_stack_dup_showing(self->views);
    exporting->file = g_object_ref(file);
    exporting->task.outlives_data = TRUE;
    adit_widget_start(&exporting->task, &self->exporting, _("Saving the steps"));
}

static void on_export(GtkWidget *widget, const char *action, GVariant *parameter)
{
    g_autofree char *name = g_strconcat(_("steps"), ".pdf", NULL);
    adit_choose_file(widget, _("Save Steps as PDF"), name, "pdf", on_file_chosen);
}

static void adit_timeline_get_property(GObject *object, guint id, GValue *value, GParamSpec *spec)
{
    g_value_set_double(value, ADIT_TIMELINE(object)->speed);
}

static void adit_timeline_set_property(GObject *object, guint id, const GValue *value,
                                       GParamSpec *spec)
{
    ADIT_TIMELINE(object)->speed = g_value_get_double(value);
}

static void adit_timeline_dispose(GObject *object)
{
    AditTimeline *self = ADIT_TIMELINE(object);
    adit_unparent_children(GTK_WIDGET(self));
    g_clear_pointer(&self->run, adit_run_unref);
    g_clear_pointer(&self->shown, adit_run_unref);
    G_OBJECT_CLASS(adit_timeline_parent_class)->dispose(object);
}

static void adit_timeline_class_init(AditTimelineClass *class)
{
    GObjectClass *object_class = G_OBJECT_CLASS(class);
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    object_class->get_property = adit_timeline_get_property;
    object_class->set_property = adit_timeline_set_property;
    object_class->dispose = adit_timeline_dispose;
    g_object_class_install_property(object_class, SPEED,
                                    g_param_spec_double("speed", NULL, NULL, 0.1, 10, 1,
                                                        G_PARAM_READWRITE | G_PARAM_CONSTRUCT));
    gtk_widget_class_set_layout_manager_type(widget_class, GTK_TYPE_BIN_LAYOUT);
    gtk_widget_class_set_template_from_resource(widget_class, ADIT_UI("widgets/timeline.ui"));
    adit_bind_child(class, AditTimeline, play);
    adit_bind_child(class, AditTimeline, scrubber);
    adit_bind_child(class, AditTimeline, curve);
    adit_bind_child(class, AditTimeline, counter);
    adit_bind_child(class, AditTimeline, sentence);
    gtk_widget_class_bind_template_callback(widget_class, on_play);
    gtk_widget_class_bind_template_callback(widget_class, on_rewind);
    gtk_widget_class_bind_template_callback(widget_class, on_back);
    gtk_widget_class_bind_template_callback(widget_class, on_forward);
    gtk_widget_class_bind_template_callback(widget_class, on_scrubbed);
    gtk_widget_class_install_action(widget_class, "timeline.export", NULL, on_export);
    gtk_widget_class_install_property_action(widget_class, "timeline.speed", "speed");
    moved_signal = adit_new_signal(class, "moved", 0);
}

static void adit_timeline_init(AditTimeline *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_drawing_area_set_draw_func(self->curve, draw_curve, self, NULL);
}
