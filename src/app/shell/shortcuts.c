#include "app/shell/shortcuts.h"

#include "app/widgets/common.h"

enum {
    COLUMNS = 3,
};

/* The first key is the one that is shown. Without an action, the widget in focus handles it. */
typedef struct {
    const char *title;
    const char *keys[3];
    const char *action;
    const char *context; /* of a title that has two meanings */
} Shortcut;

static const Shortcut file_keys[] = {
    {N_("Open a file"), {"<Control>o"}, "win.open"},
    {N_("Import with options"), {"<Control><Shift>o"}, "win.import"},
    {N_("Paste a table or a command"), {"<Control><Shift>v"}, "win.paste"},
    {N_("Save the workspace"), {"<Control>s"}, "win.save"},
    {N_("Save under another name"), {"<Control><Shift>s"}, "win.save-as"},
    {N_("Export a report"), {"<Control>e"}, "win.export-report"},
    {N_("New window"), {"<Control>n"}, "app.new-window"},
    {N_("Close the window"), {"<Control>w"}, "window.close"},
    {N_("Quit"), {"<Control>q"}, "app.quit"},
    {0},
};

static const Shortcut work_keys[] = {
    {N_("Run"), {"<Control>Return", "<Control>KP_Enter"}, "win.run"},
    {N_("Stop"), {"<Control>period"}, "win.stop"},
    {N_("Copy as a command"), {"<Control><Shift>c"}, "win.copy-command"},
    {N_("Undo"), {"<Control>z"}},
    {N_("Redo"), {"<Control><Shift>z"}},
    {N_("Select no rows"), {"<Control><Shift>a"}, "win.select-none"},
    {0},
};

static const Shortcut window_keys[] = {
    {N_("Preprocess"), {"<Alt>1"}, "win.tab::preprocess"},
    {N_("Classify"), {"<Alt>2"}, "win.tab::classify"},
    {N_("Associate"), {"<Alt>3"}, "win.tab::associate"},
    {NC_("tab", "Cluster"), {"<Alt>4"}, "win.tab::cluster", "tab"},
    {N_("Visualize"), {"<Alt>5"}, "win.tab::visualize"},
    {N_("Settings pane"), {"F9"}, "win.show-sidebar"},
    {N_("Inspector"), {"<Shift>F9"}, "win.show-inspector"},
    {N_("Main menu"), {"F10"}},
    {N_("Help"), {"F1"}, "app.help"},
    {N_("Keyboard shortcuts"), {"<Control>question"}, "app.shortcuts"},
    {0},
};

static const Shortcut lesson_keys[] = {
    {N_("Presenter Mode"), {"F5"}, "win.present"},
    {N_("Next in the lesson"), {"<Alt>Page_Down"}, "win.next-step"},
    {N_("Back in the lesson"), {"<Alt>Page_Up"}, "win.previous-step"},
    {0},
};

static const Shortcut attribute_keys[] = {
    {N_("Rename the attribute"), {"F2"}},
    {N_("Remove the attributes"), {"Delete"}},
    {0},
};

static const Shortcut plot_keys[] = {
    {N_("Zoom in or out"), {"plus minus"}},
    {N_("Pan"), {"Left Right"}},
    {N_("Reset the view"), {"0"}},
    {N_("Move the cursor"), {"<Shift>Right"}},
    {N_("Click at the cursor"), {"Return"}},
    {N_("Mark a corner to select"), {"space"}},
    {N_("Copy the plot"), {"<Control>c"}},
    {N_("Open its menu"), {"<Shift>F10"}},
    {0},
};

static const Shortcut table_keys[] = {
    {N_("Select the row"), {"space"}},   {N_("Select all rows"), {"<Control>a"}},
    {N_("Copy"), {"<Control>c"}},        {N_("Edit the cell"), {"F2"}},
    {N_("Delete the rows"), {"Delete"}}, {0},
};

static const struct {
    const char *title;
    const Shortcut *shortcuts;
    int column;
} groups[] = {
    {N_("Files"), file_keys, 0},       {N_("Working"), work_keys, 0},
    {N_("Window"), window_keys, 1},    {N_("In the list of attributes"), attribute_keys, 1},
    {N_("Lessons"), lesson_keys, 1},   {N_("In a plot"), plot_keys, 2},
    {N_("In a table"), table_keys, 2},
};

void adit_shortcuts_install(GtkApplication *application)
{
    for (gsize i = 0; i < G_N_ELEMENTS(groups); i++)
        for (const Shortcut *shortcut = groups[i].shortcuts; shortcut->title; shortcut++)
            if (shortcut->action)
                gtk_application_set_accels_for_action(application, shortcut->action,
                                                      shortcut->keys);
}

static GtkWidget *row_new(const Shortcut *shortcut)
{
    GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 12);
    const char *text = shortcut->context
                           ? g_dpgettext2(GETTEXT_PACKAGE, shortcut->context, shortcut->title)
                           : _(shortcut->title);
    GtkWidget *title = adit_label_new(text, NULL, TRUE);
    GtkWidget *keys = gtk_shortcut_label_new(shortcut->keys[0]);
    gtk_widget_set_hexpand(title, TRUE);
    gtk_widget_set_valign(keys, GTK_ALIGN_CENTER);
    gtk_box_append(GTK_BOX(row), title);
    gtk_box_append(GTK_BOX(row), keys);
    return row;
}

GtkWindow *adit_shortcuts_window_new(GtkWindow *parent)
{
    g_autoptr(GtkBuilder) builder = gtk_builder_new_from_resource(ADIT_UI("shell/shortcuts.ui"));
    GtkWidget *columns[COLUMNS];
    for (int i = 0; i < COLUMNS; i++) {
        columns[i] = gtk_box_new(GTK_ORIENTATION_VERTICAL, 14);
        gtk_box_append(GTK_BOX(gtk_builder_get_object(builder, "columns")), columns[i]);
    }
    for (gsize i = 0; i < G_N_ELEMENTS(groups); i++) {
        GtkWidget *group = gtk_box_new(GTK_ORIENTATION_VERTICAL, 3);
        gtk_box_append(GTK_BOX(group), adit_label_new(_(groups[i].title), "heading", TRUE));
        for (const Shortcut *shortcut = groups[i].shortcuts; shortcut->title; shortcut++)
            gtk_box_append(GTK_BOX(group), row_new(shortcut));
        gtk_box_append(GTK_BOX(columns[groups[i].column]), group);
    }
    GtkWindow *window = GTK_WINDOW(gtk_builder_get_object(builder, "window"));
    gtk_window_set_transient_for(window, parent);
    return window;
}
