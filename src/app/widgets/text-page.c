#include "app/widgets/text-page.h"

#include "app/widgets/common.h"
#include "app/widgets/exporting.h"

#include <string.h>

enum {
    MOST_SHOWN_BYTES = 200000,
    MOST_SHOWN_IN_LINE = 2000,
};

struct _AditTextPage {
    GtkWidget parent;
    GtkTextBuffer *buffer;
    GMenu *tables;
    AditRun *run;
    char *text; /* NULL until it is written */
    AditTask *writing;
};

typedef struct {
    AditTask task;
    AditRun *run;
    char *text;
} WriteTask;

G_DEFINE_FINAL_TYPE(AditTextPage, adit_text_page, GTK_TYPE_WIDGET)

static gboolean write_text(AditTask *task, const AditJob *job, GError **error)
{
    WriteTask *writing = (WriteTask *)task;
    g_autofree char *scheme = adit_settings_to_text(writing->run->request.settings);
    g_autofree char *report = adit_report_to_text(writing->run->report);
    writing->text =
        g_strdup_printf(_("Scheme: %s\nData: %s\n\n%s"), scheme, writing->run->data->name, report);
    return TRUE;
}

/* A text view takes seconds to lay out megabytes. */
static char *shorten(const char *text)
{
    GString *shown = g_string_new(NULL);
    gboolean cut = FALSE;
    while (*text && shown->len < MOST_SHOWN_BYTES) {
        const gsize length = strcspn(text, "\n");
        const char *end = length > MOST_SHOWN_IN_LINE
                              ? g_utf8_find_prev_char(text, text + MOST_SHOWN_IN_LINE)
                              : text + length;
        g_string_append_len(shown, text, end - text);
        g_string_append(shown, end < text + length ? "…\n" : "\n");
        cut |= end < text + length;
        text += length + (text[length] == '\n');
    }
    if (cut || *text)
        g_string_append_printf(shown, "\n%s\n",
                               _("This is shortened. Copy takes the whole report."));
    return g_string_free(shown, FALSE);
}

static void finish_writing(AditTask *task, const GError *error)
{
    AditTextPage *self = ADIT_TEXT_PAGE(task->owner);
    self->text = g_steal_pointer(&((WriteTask *)task)->text);
    g_autofree char *shown = shorten(error ? error->message : self->text);
    gtk_text_buffer_set_text(self->buffer, shown, -1);
}

static void clear_writing(AditTask *task)
{
    adit_run_unref(((WriteTask *)task)->run);
    g_free(((WriteTask *)task)->text);
}

static void update(AditTextPage *self)
{
    static const AditTaskClass class = {sizeof(WriteTask), write_text, finish_writing,
                                        clear_writing};
    if (!self->run || self->text || !gtk_widget_get_mapped(GTK_WIDGET(self)))
        return;
    WriteTask *writing = (WriteTask *)adit_task_new(&class, G_OBJECT(self));
    writing->run = adit_run_ref(self->run);
    adit_widget_start(&writing->task, &self->writing, NULL);
}

void adit_text_page_set_run(AditTextPage *self, const AditRun *run)
{
    if (run == self->run)
        return;
    adit_task_cancel(&self->writing);
    g_clear_pointer(&self->run, adit_run_unref);
    g_clear_pointer(&self->text, g_free);
    self->run = run ? adit_run_ref(run) : NULL;
    gtk_text_buffer_set_text(self->buffer, "", 0);
    g_menu_remove_all(self->tables);
    for (guint i = 0; run && i < run->report->sections->len; i++) {
        const AditSection *section = run->report->sections->pdata[i];
        if (section->type == ADIT_SECTION_NUMBER || section->type == ADIT_SECTION_TEXT)
            continue;
        g_autoptr(GMenuItem) item = g_menu_item_new(_(section->title), NULL);
        g_menu_item_set_action_and_target(item, "text.save-table", "u", i);
        g_menu_append_item(self->tables, item);
    }
    update(self);
}

static void on_copy(GtkWidget *widget, const char *action, GVariant *parameter)
{
    if (!ADIT_TEXT_PAGE(widget)->text)
        return;
    gdk_clipboard_set_text(gtk_widget_get_clipboard(widget), ADIT_TEXT_PAGE(widget)->text);
    adit_notify(widget, _("The report is on the clipboard"));
}

static void on_save_table(GtkWidget *widget, const char *action, GVariant *parameter)
{
    const AditRun *run = ADIT_TEXT_PAGE(widget)->run;
    if (!run || g_variant_get_uint32(parameter) >= run->report->sections->len)
        return;
    const AditSection *section = run->report->sections->pdata[g_variant_get_uint32(parameter)];
    g_autoptr(GError) error = NULL;
    g_autoptr(AditTable) table = adit_section_to_table(section, &error);
    g_autofree char *name = g_strconcat(section->id, ".csv", NULL);
    if (table)
        adit_save_table(widget, table, name);
    else
        adit_workspace_report(adit_widget_workspace(widget), _("The table was not saved"), error);
}

static void adit_text_page_dispose(GObject *object)
{
    AditTextPage *self = ADIT_TEXT_PAGE(object);
    adit_unparent_children(GTK_WIDGET(self));
    g_clear_pointer(&self->run, adit_run_unref);
    g_clear_pointer(&self->text, g_free);
    G_OBJECT_CLASS(adit_text_page_parent_class)->dispose(object);
}

static void adit_text_page_class_init(AditTextPageClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = adit_text_page_dispose;
    gtk_widget_class_set_layout_manager_type(widget_class, GTK_TYPE_BIN_LAYOUT);
    gtk_widget_class_set_template_from_resource(widget_class, ADIT_UI("widgets/text-page.ui"));
    adit_bind_child(class, AditTextPage, buffer);
    adit_bind_child(class, AditTextPage, tables);
    gtk_widget_class_install_action(widget_class, "text.copy", NULL, on_copy);
    gtk_widget_class_install_action(widget_class, "text.save-table", "u", on_save_table);
}

static void adit_text_page_init(AditTextPage *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    g_signal_connect(self, "map", G_CALLBACK(update), NULL);
}
