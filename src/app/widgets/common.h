/* Small things that many widgets need. */
#pragma once

#include "plot/paint.h"
#include "workspace/workspace.h"

#include <adwaita.h>

#define ADIT_UI(path) "/org/adit/Adit/ui/" path

/* Binds a template child to the struct member of the same name. */
#define adit_bind_child(class, type, member)                                                       \
    gtk_widget_class_bind_template_child(GTK_WIDGET_CLASS(class), type, member)

/* The workspace of the window that @widget is in; NULL before it is in one. A dialog's widgets get
 * that of the window it belongs to. */
AditWorkspace *adit_widget_workspace(GtkWidget *widget);
void adit_window_set_workspace(GtkWindow *window, AditWorkspace *workspace);

/* Starts @task, whose owner is a widget in a window. See adit_activity_start(). */
void adit_widget_start(AditTask *task, AditTask **slot, const char *title);

/* The theme for drawing in @widget, whose font size it follows. */
AditTheme adit_widget_theme(GtkWidget *widget);

/* The name that a screen reader speaks. A tooltip is not one. */
void adit_set_accessible_name(GtkWidget *widget, const char *name);

/* A left-aligned label of plain text, with style classes parted by spaces (or NULL). It wraps, or
 * else ends in an ellipsis; either way it never widens its parent. */
GtkWidget *adit_label_new(const char *text, const char *classes, gboolean wraps);

/* A flat button with an icon; @name is its tooltip and its accessible name. */
GtkWidget *adit_icon_button_new(const char *icon, const char *name);

/* Makes a drop-down of GtkStringObject items shorten its button's text rather than grow. */
void adit_drop_down_shorten(GtkDropDown *drop_down, int characters);

void adit_box_clear(GtkBox *box);

/* The first widget of @type in or below @widget, or NULL. */
GtkWidget *adit_find_descendant(GtkWidget *widget, GType type);

/* For `dispose` in a widget that parents its children itself. */
void adit_unparent_children(GtkWidget *widget);

/* Shift adds to the selection and Ctrl subtracts. */
AditSelectMode adit_select_mode(GdkModifierType modifiers);

/* Opens a menu at a point of @widget. */
void adit_popup_menu(GtkWidget *widget, GMenuModel *menu, double x, double y);

/* A short notice that goes away by itself. */
void adit_notify(GtkWidget *widget, const char *text);

typedef void (*AditFileChosen)(GtkWidget *widget, GFile *file);

/* Asks for a file and, unless the user declines, calls @chosen with @widget. With @suggested_name
 * it is a file to write. @extensions, such as "csv arff", may be NULL. */
void adit_choose_file(GtkWidget *widget, const char *title, const char *suggested_name,
                      const char *extensions, AditFileChosen chosen);

/* Whether @text contains @query, whatever the letter case. */
gboolean adit_text_matches(const char *text, const char *query);

/* Takes an ARGB32 image surface. */
GdkTexture *adit_texture_take_surface(cairo_surface_t *surface);
