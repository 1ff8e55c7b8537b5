#include "app/classify/predictions-page.h"

#include "app/widgets/common.h"
#include "app/widgets/data-grid.h"
#include "app/widgets/exporting.h"
#include "engine/base/memory.h"
#include "engine/evaluate/classes/predictions.h"
#include "workspace/examples.h"

#include <math.h>

/* Any member may be NULL. */
typedef struct {
    AditRun *run;
    AditOrigin origin; /* of the other file */
    AditTable *file;
    AditTable *predictions;
} Subject;

struct _AditPredictionsPage {
    GtkBox parent;
    GtkWidget *back;
    GtkLabel *summary;
    GtkToggleButton *errors_only;
    GtkWidget *example;
    GtkWidget *save;
    GtkScrolledWindow *scroller;
    AditDataGrid *grid;
    AditDataGridMode mode;
    Subject subject;
    gboolean stale;
    AditTask *working;
};

typedef struct {
    AditTask task;
    Subject subject;
    gboolean errors_only;
    gboolean is_new_file;
    AditTable *shown;
    gsize labelled;
    gsize wrong;
} PredictTask;

G_DEFINE_FINAL_TYPE(AditPredictionsPage, adit_predictions_page, GTK_TYPE_BOX)

static void clear_subject(Subject *subject)
{
    g_clear_pointer(&subject->run, adit_run_unref);
    g_clear_pointer(&subject->file, adit_table_unref);
    g_clear_pointer(&subject->predictions, adit_table_unref);
    adit_origin_clear(&subject->origin);
    *subject = (Subject){0};
}

static gboolean is_wrong(const AditTable *predictions, guint start, gsize row)
{
    const double actual = adit_table_value(predictions, row, start);
    return predictions->attributes[start]->labels && !isnan(actual) &&
           actual != adit_table_value(predictions, row, start + 1);
}

static char *cell_text(const AditTable *table, gsize row, guint column)
{
    const guint start = adit_predictions_start(table);
    const double value = adit_table_value(table, row, column);
    if (column > start + 1)
        return g_strdup_printf("%.3f", value);
    if (column != start + 1 || !is_wrong(table, start, row))
        return NULL;
    g_autofree char *label = adit_attribute_show(table->attributes[column], value, 1);
    return g_strconcat("✗ ", label, NULL);
}

static gboolean predict(AditTask *task, const AditJob *job, GError **error)
{
    PredictTask *work = (PredictTask *)task;
    Subject *subject = &work->subject;
    const AditJob reading = adit_job_part(job, 0, 0.3);
    const AditJob predicting = adit_job_part(job, 0.3, 1);
    if (work->is_new_file && !(subject->file = adit_origin_read(&subject->origin, &reading, error)))
        return FALSE;
    if (!subject->predictions)
        subject->predictions =
            subject->file ? adit_predict_file(subject->run, subject->file, &predicting, error)
                          : adit_table_ref(adit_report_table(subject->run->report, "predictions"));
    const AditTable *table = subject->predictions;
    g_autofree guint32 *errors = table ? adit_new(guint32, table->rows, error) : NULL;
    if (!errors)
        return FALSE;
    const guint start = adit_predictions_start(table);
    for (gsize row = 0; row < table->rows; row++) {
        work->labelled +=
            table->attributes[start]->labels && !isnan(adit_table_value(table, row, start));
        if (is_wrong(table, start, row))
            errors[work->wrong++] = row;
    }
    work->shown = work->errors_only && work->labelled > 0
                      ? adit_table_view(table, errors, work->wrong, error)
                      : adit_table_ref(table);
    return work->shown != NULL;
}

static char *summarise(const PredictTask *work)
{
    const gsize rows = work->subject.predictions->rows;
    g_autofree char *counts =
        work->labelled > 0
            ? g_strdup_printf(
                  adit_plural("%s of %s row wrong", "%s of %s rows wrong", work->labelled),
                  adit_count_shown(work->wrong).text, adit_count_shown(work->labelled).text)
            : g_strdup_printf(adit_plural("%s row predicted", "%s rows predicted", rows),
                              adit_count_shown(rows).text);
    return work->subject.file ? g_strdup_printf("%s: %s", work->subject.origin.name, counts)
                              : g_steal_pointer(&counts);
}

static void show_rows(AditPredictionsPage *self, const AditTable *rows, AditDataGridMode mode,
                      const char *summary)
{
    if (!self->grid || mode != self->mode) {
        self->mode = mode;
        self->grid = ADIT_DATA_GRID(adit_data_grid_new(mode, _("Predictions")));
        adit_data_grid_set_cell_text(self->grid, cell_text);
        gtk_scrolled_window_set_child(self->scroller, GTK_WIDGET(self->grid));
    }
    adit_data_grid_set_table(self->grid, rows);
    gtk_label_set_text(self->summary, summary);
    gtk_widget_set_tooltip_text(GTK_WIDGET(self->summary), summary);
    gtk_widget_set_visible(self->back, self->subject.file != NULL);
    gtk_widget_set_visible(self->save, rows != NULL);
}

/* The test rows that go with a built-in example; the name is NULL if there are none. */
static AditOrigin example_test_set(AditPredictionsPage *self)
{
    const AditOrigin *origin = adit_workspace_origin(adit_widget_workspace(GTK_WIDGET(self)));
    g_autoptr(GString) name = g_string_new(origin->name);
    return !origin->file && g_string_replace(name, "-train", "-test", 1)
               ? adit_example_origin(name->str)
               : (AditOrigin){0};
}

static void refresh(AditPredictionsPage *self);

static void finish_predicting(AditTask *task, const GError *error)
{
    AditPredictionsPage *self = ADIT_PREDICTIONS_PAGE(task->owner);
    AditWorkspace *workspace = adit_widget_workspace(GTK_WIDGET(self));
    PredictTask *work = (PredictTask *)task;
    if (error && work->is_new_file) {
        adit_workspace_report(workspace, _("The file was not predicted"), error);
        if (self->stale)
            refresh(self);
        return;
    }
    self->stale = error != NULL;
    if (error) {
        show_rows(self, NULL, ADIT_GRID_PLAIN, error->message);
        return;
    }
    g_autofree char *summary = summarise(work);
    g_auto(AditOrigin) example = example_test_set(self);
    clear_subject(&self->subject);
    self->subject = work->subject;
    work->subject = (Subject){0};
    /* The rows of another file are not those that the selection is about. */
    show_rows(self, work->shown,
              self->subject.file || self->subject.run->request.test ? ADIT_GRID_PLAIN
                                                                    : ADIT_GRID_DATA_ROWS,
              summary);
    gtk_widget_set_visible(GTK_WIDGET(self->errors_only), work->labelled > 0);
    gtk_widget_set_visible(self->example, example.name && !self->subject.file);
    adit_workspace_report_warnings(workspace, task->job);
}

static void clear_predicting(AditTask *task)
{
    clear_subject(&((PredictTask *)task)->subject);
    g_clear_pointer(&((PredictTask *)task)->shown, adit_table_unref);
}

/* @origin is a file to predict, or NULL to go on with the present subject. */
static void start(AditPredictionsPage *self, const AditOrigin *origin)
{
    static const AditTaskClass class = {sizeof(PredictTask), predict, finish_predicting,
                                        clear_predicting};
    const Subject *present = &self->subject;
    if (!present->run)
        return;
    PredictTask *work = (PredictTask *)adit_task_new(&class, G_OBJECT(self));
    work->subject.run = adit_run_ref(present->run);
    work->errors_only = gtk_toggle_button_get_active(self->errors_only);
    work->is_new_file = origin != NULL;
    if (origin || present->file)
        work->subject.origin = adit_origin_copy(origin ? origin : &present->origin);
    if (!origin && present->file)
        work->subject.file = adit_table_ref(present->file);
    if (!origin && present->predictions)
        work->subject.predictions = adit_table_ref(present->predictions);
    g_autofree char *title = work->subject.origin.name && !work->subject.predictions
                                 ? g_strdup_printf(_("Predicting %s"), work->subject.origin.name)
                                 : NULL;
    adit_widget_start(&work->task, &self->working, title);
}

static void refresh(AditPredictionsPage *self)
{
    self->stale = TRUE;
    adit_task_cancel(&self->working);
    if (gtk_widget_get_mapped(GTK_WIDGET(self)))
        start(self, NULL);
}

/* The rows on show must never be taken for those of the new subject. */
static void drop_predictions(AditPredictionsPage *self)
{
    g_clear_pointer(&self->subject.predictions, adit_table_unref);
    if (self->subject.file && self->grid)
        show_rows(self, NULL, self->mode, "");
    refresh(self);
}

static void forget_file(AditPredictionsPage *self)
{
    g_clear_pointer(&self->subject.file, adit_table_unref);
    adit_origin_clear(&self->subject.origin);
    self->subject.origin = (AditOrigin){0};
    drop_predictions(self);
}

static void on_shown(AditPredictionsPage *self, AditRunPage *page)
{
    const AditEntry *entry = adit_run_page_entry(page);
    if ((entry ? entry->run : NULL) == self->subject.run)
        return;
    g_clear_pointer(&self->subject.run, adit_run_unref);
    self->subject.run = entry ? adit_run_ref(entry->run) : NULL;
    drop_predictions(self);
}

static void on_file_chosen(GtkWidget *widget, GFile *file)
{
    start(ADIT_PREDICTIONS_PAGE(widget), &(AditOrigin){file});
}

static void on_predict(AditPredictionsPage *self)
{
    adit_choose_file(GTK_WIDGET(self), _("Open File to Predict"), NULL, NULL, on_file_chosen);
}

static void on_example(AditPredictionsPage *self)
{
    g_auto(AditOrigin) origin = example_test_set(self);
    if (origin.name)
        start(self, &origin);
}

static void on_save(AditPredictionsPage *self)
{
    if (self->subject.predictions)
        adit_save_table(GTK_WIDGET(self), self->subject.predictions, _("predictions.csv"));
}

static void adit_predictions_page_map(GtkWidget *widget)
{
    GTK_WIDGET_CLASS(adit_predictions_page_parent_class)->map(widget);
    if (ADIT_PREDICTIONS_PAGE(widget)->stale)
        refresh(ADIT_PREDICTIONS_PAGE(widget));
}

static void adit_predictions_page_finalize(GObject *object)
{
    clear_subject(&ADIT_PREDICTIONS_PAGE(object)->subject);
    G_OBJECT_CLASS(adit_predictions_page_parent_class)->finalize(object);
}

static void adit_predictions_page_class_init(AditPredictionsPageClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->finalize = adit_predictions_page_finalize;
    widget_class->map = adit_predictions_page_map;
    gtk_widget_class_set_template_from_resource(widget_class,
                                                ADIT_UI("classify/predictions-page.ui"));
    adit_bind_child(class, AditPredictionsPage, back);
    adit_bind_child(class, AditPredictionsPage, summary);
    adit_bind_child(class, AditPredictionsPage, errors_only);
    adit_bind_child(class, AditPredictionsPage, example);
    adit_bind_child(class, AditPredictionsPage, save);
    adit_bind_child(class, AditPredictionsPage, scroller);
    gtk_widget_class_bind_template_callback(widget_class, forget_file);
    gtk_widget_class_bind_template_callback(widget_class, refresh);
    gtk_widget_class_bind_template_callback(widget_class, on_example);
    gtk_widget_class_bind_template_callback(widget_class, on_predict);
    gtk_widget_class_bind_template_callback(widget_class, on_save);
}

static void adit_predictions_page_init(AditPredictionsPage *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_widget_hide(self->example);
}

GtkWidget *adit_predictions_page_new(AditRunPage *page, AditWorkspace *workspace)
{
    AditPredictionsPage *self = g_object_new(ADIT_TYPE_PREDICTIONS_PAGE, NULL);
    adit_connect(page, "shown", on_shown, self);
    adit_connect(workspace, "opened", forget_file, self);
    return GTK_WIDGET(self);
}
