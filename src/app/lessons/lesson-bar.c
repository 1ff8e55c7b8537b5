#include "app/lessons/lesson-bar.h"

#include "app/lessons/staging.h"
#include "app/widgets/common.h"
#include "app/widgets/run-page.h"

struct _AditLessonBar {
    GtkWidget parent;
    GtkWidget *heading;
    GtkLabel *title;
    GtkLabel *lesson_title;
    GtkLabel *text;
    GtkLabel *exercise;
    GtkMenuButton *steps;
    GtkWidget *previous;
    GtkWidget *next;
    GMenu *steps_menu;
    AditStage stage;  /* what is showing */
    AditStage coming; /* waits for the workspace to take its data */
    double seconds;   /* that it took */
    gboolean at_end;  /* it is entered from behind, at the end of its stretch */
    guint wanted;     /* ahead of the stage's index while a step is being carried out */
    guint arrival;
    AditTask *moving;
};

typedef struct {
    AditTask task;
    GFile *file; /* of a lesson to start, or NULL */
    AditStage stage;
    guint index;
} MoveTask;

G_DEFINE_FINAL_TYPE(AditLessonBar, adit_lesson_bar, GTK_TYPE_WIDGET)

static guint changed_signal;

static AditWindow *window_of(AditLessonBar *self)
{
    return ADIT_WINDOW(gtk_widget_get_root(GTK_WIDGET(self)));
}

const AditLessonStep *adit_lesson_bar_step(AditLessonBar *self)
{
    return self->stage.lesson ? adit_stage_step(&self->stage) : NULL;
}

static void list_steps(AditLessonBar *self)
{
    const AditLesson *lesson = self->stage.lesson;
    g_menu_remove_all(self->steps_menu);
    for (guint i = 0; i < lesson->steps->len; i++) {
        g_autoptr(GString) label = g_string_new(NULL);
        g_string_printf(label, "%u. %s", i + 1, adit_lesson_step(lesson, i)->title);
        /* A single underscore would mark a mnemonic. */
        g_string_replace(label, "_", "__", 0);
        g_autoptr(GMenuItem) item = g_menu_item_new(label->str, NULL);
        g_menu_item_set_action_and_target(item, "lesson.step", "u", i);
        g_menu_append_item(self->steps_menu, item);
    }
}

static void show_text(AditLessonBar *self)
{
    const AditLesson *lesson = self->stage.lesson;
    const AditLessonStep *step = adit_stage_step(&self->stage);
    g_autofree char *counter =
        g_strdup_printf(_("%s of %s"), adit_count_shown(self->stage.index + 1).text,
                        adit_count_shown(lesson->steps->len).text);
    g_autofree char *exercise = g_strdup_printf(_("Try it: %s"), step->exercise);
    gtk_label_set_text(self->title, step->title);
    gtk_label_set_text(self->lesson_title, lesson->title);
    gtk_label_set_text(self->text, step->text);
    gtk_label_set_text(self->exercise, exercise);
    gtk_widget_set_visible(GTK_WIDGET(self->exercise), *step->exercise != '\0');
    gtk_menu_button_set_label(self->steps, counter);
    adit_set_accessible_name(GTK_WIDGET(self->steps), _("Steps of the lesson"));
    gtk_widget_set_sensitive(self->previous, self->stage.index > 0);
    gtk_widget_set_sensitive(self->next, self->stage.index + 1 < lesson->steps->len);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "lesson.save-copy",
                                  adit_lesson_is_built_in(lesson));
    gtk_widget_show(GTK_WIDGET(self));
}

static void arrive(AditLessonBar *self)
{
    AditWorkspace *workspace = adit_widget_workspace(GTK_WIDGET(self));
    const gboolean was_saved = !adit_workspace_is_modified(workspace);
    if (self->coming.pipeline != adit_workspace_pipeline(workspace))
        adit_workspace_push(workspace, self->coming.pipeline);
    const gboolean is_new = self->coming.lesson != self->stage.lesson;
    adit_stage_clear(&self->stage);
    self->stage = self->coming;
    self->coming = (AditStage){0};
    self->wanted = self->stage.index;
    const AditLessonStep *step = adit_stage_step(&self->stage);
    show_text(self);
    adit_show_stage(window_of(self), &self->stage, self->seconds,
                    self->at_end ? step->last_moment : step->first_moment);
    if (is_new) {
        list_steps(self);
        gtk_widget_grab_focus(self->next);
    }
    /* The lesson can make all this again, so nobody is asked to save it. */
    if (was_saved)
        adit_workspace_mark_saved(workspace, adit_workspace_revision(workspace), NULL);
    g_signal_emit(self, changed_signal, 0);
}

static gboolean on_arrival(gpointer data)
{
    AditLessonBar *self = data;
    self->arrival = 0;
    arrive(self);
    return G_SOURCE_REMOVE;
}

static void forget_coming(AditLessonBar *self)
{
    g_clear_handle_id(&self->arrival, g_source_remove);
    adit_stage_clear(&self->coming);
}

static void leave(AditLessonBar *self)
{
    adit_task_cancel(&self->moving);
    adit_stage_clear(&self->stage);
    forget_coming(self);
    gtk_widget_hide(GTK_WIDGET(self));
    g_signal_emit(self, changed_signal, 0);
}

static gboolean shares_source(const AditStage *stage, AditWorkspace *workspace)
{
    const AditPipeline *present = adit_workspace_pipeline(workspace);
    return stage->lesson && present &&
           adit_pipeline_stage(stage->pipeline, 0) == adit_pipeline_stage(present, 0);
}

/* Data of the user's own ends the lesson, whose next step would replace it. */
static void on_opened(AditLessonBar *self, AditWorkspace *workspace)
{
    if (!shares_source(&self->coming, workspace)) {
        leave(self);
    } else if (!self->arrival) {
        /* The tabs must see the data before they are shown a run on it. */
        self->arrival = g_idle_add_full(G_PRIORITY_HIGH, on_arrival, self, NULL);
    }
}

static gboolean carry_out(AditTask *task, const AditJob *job, GError **error)
{
    MoveTask *moving = (MoveTask *)task;
    g_autoptr(AditLesson) lesson = moving->file ? adit_lesson_read(moving->file, error)
                                                : adit_lesson_ref(moving->stage.lesson);
    return lesson && adit_stage_move(&moving->stage, lesson, moving->index, job, error);
}

static void finish_moving(AditTask *task, const GError *error)
{
    AditLessonBar *self = ADIT_LESSON_BAR(task->owner);
    AditWorkspace *workspace = adit_widget_workspace(GTK_WIDGET(self));
    const AditStage *stage = &((MoveTask *)task)->stage;
    if (error) {
        self->wanted = self->stage.index;
        adit_workspace_report(workspace, _("The lesson cannot be shown"), error);
        return;
    }
    forget_coming(self);
    self->coming = adit_stage_copy(stage);
    self->seconds = task->seconds;
    if (shares_source(stage, workspace))
        arrive(self);
    else if (stage->lesson == self->stage.lesson)
        adit_workspace_adopt(workspace, stage->pipeline, &stage->origin);
    else
        adit_workspace_offer(workspace, stage->pipeline, &stage->origin);
}

static void clear_moving(AditTask *task)
{
    g_clear_object(&((MoveTask *)task)->file);
    adit_stage_clear(&((MoveTask *)task)->stage);
}

static void move(AditLessonBar *self, GFile *file, guint index, gboolean at_end)
{
    static const AditTaskClass class = {sizeof(MoveTask), carry_out, finish_moving, clear_moving};
    MoveTask *moving = (MoveTask *)adit_task_new(&class, G_OBJECT(self));
    moving->file = file ? g_object_ref(file) : NULL;
    moving->stage = adit_stage_copy(&self->stage);
    moving->index = index;
    self->wanted = file ? self->stage.index : index;
    self->at_end = at_end;
    adit_widget_start(&moving->task, &self->moving, NULL);
}

static void turn(AditLessonBar *self, gboolean forward, gboolean at_end)
{
    const guint index = forward ? self->wanted + 1 : self->wanted - 1;
    if (self->stage.lesson && index < self->stage.lesson->steps->len)
        move(self, NULL, index, at_end);
}

void adit_lesson_bar_advance(AditLessonBar *self, gboolean forward)
{
    const char *id = adit_window_current_tab(window_of(self));
    GtkWidget *tab = adit_window_tab(window_of(self), id);
    AditTimeline *timeline =
        tab ? ADIT_TIMELINE(adit_find_descendant(tab, ADIT_TYPE_TIMELINE)) : NULL;
    const AditLessonStep *step = adit_lesson_bar_step(self);
    if (timeline && !self->moving) {
        const gsize moment = adit_timeline_goal(timeline);
        const gboolean within =
            !step || (forward ? moment < step->last_moment : moment > step->first_moment);
        if (within && adit_timeline_step(timeline, forward))
            return;
    }
    turn(self, forward, !forward);
}

void adit_lesson_bar_set_upright(AditLessonBar *self, gboolean upright)
{
    g_object_set(gtk_widget_get_parent(GTK_WIDGET(self)), "orientation",
                 upright ? GTK_ORIENTATION_HORIZONTAL : GTK_ORIENTATION_VERTICAL, NULL);
    g_object_set(self->heading, "orientation",
                 upright ? GTK_ORIENTATION_VERTICAL : GTK_ORIENTATION_HORIZONTAL, "spacing",
                 upright ? 4 : 10, NULL);
    /* Not a CSS margin, whose change GTK may measure against sizes that it has kept. */
    gtk_box_set_spacing(GTK_BOX(gtk_widget_get_parent(GTK_WIDGET(self->text))), upright ? 14 : 0);
    gtk_label_set_max_width_chars(self->title, upright ? 1 : -1);
    (upright ? gtk_widget_add_css_class : gtk_widget_remove_css_class)(GTK_WIDGET(self), "upright");
}

static void start(GtkWidget *widget, GFile *file)
{
    move(ADIT_LESSON_BAR(widget), file, 0, FALSE);
}

static void on_lesson(GSimpleAction *action, GVariant *uri, gpointer self)
{
    g_autoptr(GFile) file = g_file_new_for_uri(g_variant_get_string(uri, NULL));
    start(self, file);
}

static void on_open_lesson(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    adit_choose_file(self, _("Open a Lesson"), NULL, ADIT_LESSON_EXTENSION, start);
}

static void on_next_step(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    turn(self, TRUE, FALSE);
}

static void on_previous_step(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    turn(self, FALSE, FALSE);
}

static void on_next(AditLessonBar *self)
{
    turn(self, TRUE, FALSE);
}

static void on_previous(AditLessonBar *self)
{
    turn(self, FALSE, FALSE);
}

static void on_step(GtkWidget *widget, const char *action, GVariant *index)
{
    move(ADIT_LESSON_BAR(widget), NULL, g_variant_get_uint32(index), FALSE);
}

static void save_copy(GtkWidget *widget, GFile *file)
{
    const AditLesson *lesson = ADIT_LESSON_BAR(widget)->stage.lesson;
    g_autoptr(GError) error = NULL;
    if (lesson && !adit_lesson_save_copy(lesson, file, &error))
        adit_workspace_report(adit_widget_workspace(widget), _("The lesson was not saved"), error);
}

static void on_save_copy(GtkWidget *widget, const char *action, GVariant *parameter)
{
    g_autofree char *name = g_file_get_basename(ADIT_LESSON_BAR(widget)->stage.lesson->file);
    adit_choose_file(widget, _("Save a Copy of the Lesson"), name, ADIT_LESSON_EXTENSION,
                     save_copy);
}

void adit_lesson_bar_set_up(AditLessonBar *self, GMenu *menu)
{
    static const GActionEntry entries[] = {{"lesson", on_lesson, "s"},
                                           {"open-lesson", on_open_lesson},
                                           {"next-step", on_next_step},
                                           {"previous-step", on_previous_step}};
    g_action_map_add_action_entries(G_ACTION_MAP(window_of(self)), entries, G_N_ELEMENTS(entries),
                                    self);
    adit_lesson_bar_set_upright(self, FALSE);
    g_auto(GStrv) lessons = adit_built_in_lessons();
    for (char **uri = lessons; *uri; uri++) {
        g_autofree char *title = adit_built_in_lesson_title(*uri);
        g_autoptr(GMenuItem) item = g_menu_item_new(title, NULL);
        g_menu_item_set_action_and_target(item, "win.lesson", "s", *uri);
        g_menu_append_item(menu, item);
    }
    adit_connect(adit_widget_workspace(GTK_WIDGET(self)), "opened", on_opened, self);
}

static void adit_lesson_bar_dispose(GObject *object)
{
    AditLessonBar *self = ADIT_LESSON_BAR(object);
    adit_unparent_children(GTK_WIDGET(self));
    adit_stage_clear(&self->stage);
    forget_coming(self);
    G_OBJECT_CLASS(adit_lesson_bar_parent_class)->dispose(object);
}

static void adit_lesson_bar_class_init(AditLessonBarClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = adit_lesson_bar_dispose;
    gtk_widget_class_set_layout_manager_type(widget_class, GTK_TYPE_BIN_LAYOUT);
    gtk_widget_class_set_template_from_resource(widget_class, ADIT_UI("lessons/lesson-bar.ui"));
    adit_bind_child(class, AditLessonBar, heading);
    adit_bind_child(class, AditLessonBar, title);
    adit_bind_child(class, AditLessonBar, lesson_title);
    adit_bind_child(class, AditLessonBar, text);
    adit_bind_child(class, AditLessonBar, exercise);
    adit_bind_child(class, AditLessonBar, steps);
    adit_bind_child(class, AditLessonBar, previous);
    adit_bind_child(class, AditLessonBar, next);
    adit_bind_child(class, AditLessonBar, steps_menu);
    gtk_widget_class_bind_template_callback(widget_class, on_previous);
    gtk_widget_class_bind_template_callback(widget_class, on_next);
    gtk_widget_class_bind_template_callback(widget_class, leave);
    gtk_widget_class_install_action(widget_class, "lesson.step", "u", on_step);
    gtk_widget_class_install_action(widget_class, "lesson.save-copy", NULL, on_save_copy);
    changed_signal = adit_new_signal(class, "changed", 0);
}

static void adit_lesson_bar_init(AditLessonBar *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
