#include "config.h"

#include "app/shell/geometry.h"

static void on_unmap(GtkWindow *window, GSettings *settings)
{
    int width;
    int height;
    gtk_window_get_default_size(window, &width, &height);
    g_settings_set(settings, "window-size", "(ii)", width, height);
    g_settings_set_boolean(settings, "window-maximized", gtk_window_is_maximized(window));
}

void adit_remember_geometry(GtkWindow *window)
{
    /* A program started straight from the build folder has no schema, and GIO would abort. */
    GSettingsSchemaSource *source = g_settings_schema_source_get_default();
    g_autoptr(GSettingsSchema) schema =
        source ? g_settings_schema_source_lookup(source, ADIT_APP_ID, TRUE) : NULL;
    if (!schema)
        return;
    GSettings *settings = g_settings_new_full(schema, NULL, NULL);
    g_object_set_data_full(G_OBJECT(window), "geometry", settings, g_object_unref);
    int width;
    int height;
    g_settings_get(settings, "window-size", "(ii)", &width, &height);
    gtk_window_set_default_size(window, width, height);
    if (g_settings_get_boolean(settings, "window-maximized"))
        gtk_window_maximize(window);
    g_signal_connect(window, "unmap", G_CALLBACK(on_unmap), settings);
}
