/* The ways that data comes into a window: the dialog, recent files, examples, a drop or a paste. */
#pragma once

#include <gtk/gtk.h>

/* Adds the actions and the drop target to @window, which has its workspace, and fills the menus. */
void adit_opening_set_up(GtkApplicationWindow *window, GMenu *recent_menu, GMenu *examples_menu);

/* Puts @file at the top of the recent files. */
void adit_remember_file(GFile *file);
