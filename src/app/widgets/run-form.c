#include "app/widgets/run-form.h"

#include "app/widgets/common.h"
#include "app/widgets/form.h"
#include "app/widgets/scheme-chooser.h"

#include <string.h>

struct _AditRunForm {
    GtkWidget parent;
    AdwBin *chooser_place;
    GtkLabel *help;
    GtkBox *rows;
    AditForm *options;
    GtkWidget *separator;
    AditForm *setup;
    GtkWidget *test_button;
    GtkLabel *test_name;
    AditSchemeChooser *chooser;
    AditWorkspace *workspace;
    GHashTable *remembered; /* each scheme's last settings */
    AditTable *test;
    GHashTable *test_files; /* the GFile that each table of test rows was read from */
    AditTask *reading;
};

typedef struct {
    AditTask task;
    AditOrigin origin;
    AditTable *table;
} ReadTask;

G_DEFINE_FINAL_TYPE(AditRunForm, adit_run_form, GTK_TYPE_WIDGET)

static guint changed_signal;
static guint scheme_changed_signal;

static gboolean wants_test_file(AditRunForm *self)
{
    const AditSettings *setup = adit_form_settings(self->setup);
    return adit_settings_option(setup, "test") && adit_settings_is(setup, "test", "file");
}

static void show_test_file(AditRunForm *self)
{
    /* A test file often has the relation name of its training file. */
    GFile *file = adit_run_form_test_file(self, self->test);
    g_autofree char *file_name = file ? g_file_get_basename(file) : NULL;
    g_autofree char *shown = file ? g_filename_display_name(file_name) : NULL;
    g_autofree char *name =
        self->test ? g_strdup_printf(adit_plural("%s, %s row", "%s, %s rows", self->test->rows),
                                     shown ? shown : self->test->name,
                                     adit_count_shown(self->test->rows).text)
                   : NULL;
    gtk_widget_set_visible(self->test_button, wants_test_file(self));
    gtk_label_set_text(self->test_name, name ? name : _("Choose a Test File…"));
}

AditRequest adit_run_form_request(AditRunForm *self)
{
    return (AditRequest){(AditPipeline *)adit_workspace_pipeline(self->workspace),
                         (AditSettings *)adit_form_settings(self->options),
                         (AditSettings *)adit_form_settings(self->setup),
                         wants_test_file(self) ? self->test : NULL};
}

void adit_run_form_fill(AditRunForm *self, const AditRequest *request)
{
    const AditTable *table = adit_workspace_table(self->workspace);
    const AditScheme *scheme = request->settings->scheme;
    const AditSettings *former = adit_form_settings(self->options);
    if (former && former->scheme != scheme)
        g_hash_table_insert(self->remembered, (gpointer)former->scheme, adit_settings_ref(former));
    adit_scheme_chooser_set(self->chooser, scheme);
    gtk_label_set_text(self->help, _(scheme->help));
    gtk_widget_set_tooltip_text(GTK_WIDGET(self->help), scheme->citation);
    adit_form_set(self->options, request->settings, table);
    if (request->setup)
        adit_form_set(self->setup, request->setup, table);
    if (request->test) {
        g_autoptr(AditTable) former_test = self->test;
        self->test = adit_table_ref(request->test);
    }
    show_test_file(self);
}

static void on_scheme_chosen(AditRunForm *self)
{
    const AditScheme *scheme = adit_scheme_chooser_get(self->chooser);
    if (scheme == adit_form_settings(self->options)->scheme)
        return;
    const AditSettings *remembered = g_hash_table_lookup(self->remembered, scheme);
    g_autoptr(AditSettings) settings =
        remembered ? adit_settings_ref(remembered) : adit_settings_new(scheme);
    adit_run_form_fill(self, &(AditRequest){.settings = settings});
    g_signal_emit(self, scheme_changed_signal, 0);
}

static void on_changed(AditRunForm *self)
{
    show_test_file(self);
    g_signal_emit(self, changed_signal, 0);
}

static void on_data_changed(AditRunForm *self)
{
    const AditRequest request = adit_run_form_request(self);
    adit_run_form_fill(self, &request);
}

/* What a scheme takes as text, such as centres, weights or items, belongs to one data set, and so
 * does the choice to use it. */
static AditSettings *without_texts(const AditSettings *settings)
{
    g_autoptr(AditSettings) defaults = adit_settings_new(settings->scheme);
    AditSettings *kept = adit_settings_copy(settings);
    for (const AditOption *option = settings->options; option && option->id; option++) {
        const char *initial = adit_settings_text(defaults, option->id);
        if (option->type != ADIT_OPTION_TEXT || adit_settings_is(settings, option->id, initial))
            continue;
        adit_settings_set(kept, option->id, initial, NULL);
        if (option->only_when && adit_settings_applies(settings, option)) {
            g_autofree char *choice = g_strndup(option->only_when, strcspn(option->only_when, "="));
            adit_settings_set(kept, choice, adit_settings_text(defaults, choice), NULL);
        }
    }
    return kept;
}

static void on_opened(AditRunForm *self)
{
    GHashTableIter remembered;
    g_hash_table_iter_init(&remembered, self->remembered);
    for (gpointer settings; g_hash_table_iter_next(&remembered, NULL, &settings);)
        g_hash_table_iter_replace(&remembered, without_texts(settings));
    g_autoptr(AditSettings) options = without_texts(adit_form_settings(self->options));
    adit_form_set(self->options, options, adit_workspace_table(self->workspace));
    g_hash_table_remove_all(self->test_files);
    g_clear_pointer(&self->test, adit_table_unref);
    if (!wants_test_file(self))
        return;
    const AditSettings *setup = adit_form_settings(self->setup);
    g_autoptr(AditSettings) defaults = adit_settings_new_for(setup->id, setup->options);
    adit_form_set(self->setup, defaults, adit_workspace_table(self->workspace));
}

static gboolean read_test_file(AditTask *task, const AditJob *job, GError **error)
{
    ReadTask *reading = (ReadTask *)task;
    reading->table = adit_origin_read(&reading->origin, job, error);
    return reading->table != NULL;
}

static void finish_reading(AditTask *task, const GError *error)
{
    AditRunForm *self = ADIT_RUN_FORM(task->owner);
    if (error) {
        adit_workspace_report(self->workspace, _("The test file was not read"), error);
        return;
    }
    g_clear_pointer(&self->test, adit_table_unref);
    self->test = g_steal_pointer(&((ReadTask *)task)->table);
    g_hash_table_insert(self->test_files, self->test,
                        g_object_ref(((ReadTask *)task)->origin.file));
    adit_workspace_report_warnings(self->workspace, task->job);
    on_changed(self);
}

static void clear_reading(AditTask *task)
{
    adit_origin_clear(&((ReadTask *)task)->origin);
    g_clear_pointer(&((ReadTask *)task)->table, adit_table_unref);
}

static void on_test_file_chosen(GtkWidget *widget, GFile *file)
{
    static const AditTaskClass class = {sizeof(ReadTask), read_test_file, finish_reading,
                                        clear_reading};
    ReadTask *reading = (ReadTask *)adit_task_new(&class, G_OBJECT(widget));
    reading->origin = adit_origin_copy(&(AditOrigin){file});
    g_autofree char *title = g_strdup_printf(_("Opening %s"), reading->origin.name);
    adit_widget_start(&reading->task, &ADIT_RUN_FORM(widget)->reading, title);
}

void adit_run_form_read_test_file(AditRunForm *self, GFile *file)
{
    on_test_file_chosen(GTK_WIDGET(self), file);
}

GFile *adit_run_form_test_file(AditRunForm *self, const AditTable *test)
{
    return g_hash_table_lookup(self->test_files, test);
}

void adit_run_form_choose_test_file(AditRunForm *self)
{
    adit_choose_file(GTK_WIDGET(self), _("Open Test File"), NULL, NULL, on_test_file_chosen);
}

void adit_run_form_commit(AditRunForm *self)
{
    adit_form_commit(self->options);
    adit_form_commit(self->setup);
}

void adit_run_form_add(AditRunForm *self, GtkWidget *widget)
{
    gtk_widget_insert_before(widget, GTK_WIDGET(self->rows), GTK_WIDGET(self->setup));
}

void adit_run_form_add_under(AditRunForm *self, const char *id, GtkWidget *widget)
{
    adit_form_add_under(self->options, id, widget);
}

void adit_run_form_set_up(AditRunForm *self, AditWorkspace *workspace, const AditScheme *first)
{
    g_autoptr(AditSettings) settings = adit_settings_new(first);
    g_autoptr(AditSettings) setup =
        adit_settings_new_for(adit_kind_id(first->kind), adit_setup_options(first->kind));
    self->workspace = g_object_ref(workspace);
    self->chooser = ADIT_SCHEME_CHOOSER(adit_scheme_chooser_new(first->kind, _("Scheme")));
    adw_bin_set_child(self->chooser_place, GTK_WIDGET(self->chooser));
    adit_form_set_more_title(self->setup, _("Evaluation options"));
    gtk_widget_set_visible(self->separator, setup->count > 0);
    adit_run_form_fill(self, &(AditRequest){.settings = settings, .setup = setup});
    adit_connect(self->chooser, "changed", on_scheme_chosen, self);
    adit_connect(workspace, "opened", on_opened, self);
    adit_connect(workspace, "data-changed", on_data_changed, self);
}

static void adit_run_form_dispose(GObject *object)
{
    AditRunForm *self = ADIT_RUN_FORM(object);
    adit_unparent_children(GTK_WIDGET(self));
    g_clear_object(&self->workspace);
    g_clear_pointer(&self->remembered, g_hash_table_unref);
    g_clear_pointer(&self->test_files, g_hash_table_unref);
    g_clear_pointer(&self->test, adit_table_unref);
    G_OBJECT_CLASS(adit_run_form_parent_class)->dispose(object);
}

static void adit_run_form_class_init(AditRunFormClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = adit_run_form_dispose;
    g_type_ensure(ADIT_TYPE_FORM);
    gtk_widget_class_set_layout_manager_type(widget_class, GTK_TYPE_BIN_LAYOUT);
    gtk_widget_class_set_template_from_resource(widget_class, ADIT_UI("widgets/run-form.ui"));
    adit_bind_child(class, AditRunForm, chooser_place);
    adit_bind_child(class, AditRunForm, help);
    adit_bind_child(class, AditRunForm, rows);
    adit_bind_child(class, AditRunForm, options);
    adit_bind_child(class, AditRunForm, separator);
    adit_bind_child(class, AditRunForm, setup);
    adit_bind_child(class, AditRunForm, test_button);
    adit_bind_child(class, AditRunForm, test_name);
    gtk_widget_class_bind_template_callback(widget_class, on_changed);
    gtk_widget_class_bind_template_callback(widget_class, adit_run_form_choose_test_file);
    changed_signal = adit_new_signal(class, "changed", 0);
    scheme_changed_signal = adit_new_signal(class, "scheme-changed", 0);
}

static void adit_run_form_init(AditRunForm *self)
{
    self->remembered = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)adit_settings_unref);
    self->test_files = g_hash_table_new_full(NULL, NULL, NULL, g_object_unref);
    gtk_widget_init_template(GTK_WIDGET(self));
}
