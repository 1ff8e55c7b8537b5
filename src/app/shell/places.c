#include "app/shell/places.h"

#include "app/visualize/overlay-chooser.h"
#include "app/visualize/projection-chooser.h"
#include "app/widgets/common.h"
#include "app/widgets/run-page.h"
#include "engine/catalog.h"

#include <string.h>

static const char *const tabs[] = {"preprocess", "classify", "associate", "cluster", "visualize"};

/* Takes @text. */
static void put(GHashTable *places, const char *tab, const char *name, char *text)
{
    g_hash_table_insert(places, g_strconcat(tab, ".", name, NULL), text);
}

static const char *get(GHashTable *places, const char *tab, const char *name)
{
    g_autofree char *key = g_strconcat(tab, ".", name, NULL);
    return g_hash_table_lookup(places, key);
}

static void note_run_page(AditRunPage *page, GHashTable *places, const char *tab)
{
    const AditRequest request = adit_run_form_request(adit_run_page_form(page));
    put(places, tab, "scheme", adit_settings_to_text(request.settings));
    put(places, tab, "setup", adit_settings_to_text(request.setup));
    if (adit_run_page_entry(page))
        put(places, tab, "run", g_strdup_printf("%u", adit_run_page_entry(page)->number));
}

static void note_visualize(GtkWidget *tab, AditDocument *document)
{
    const AditRun *projection = adit_projection_chooser_run(
        ADIT_PROJECTION_CHOOSER(adit_find_descendant(tab, ADIT_TYPE_PROJECTION_CHOOSER)));
    if (projection)
        g_array_append_vals(document->runs, &(AditKeptRun){adit_run_ref(projection)}, 1);
    put(document->places, "visualize", "overlay",
        adit_overlay_chooser_describe(
            ADIT_OVERLAY_CHOOSER(adit_find_descendant(tab, ADIT_TYPE_OVERLAY_CHOOSER))));
}

static void restore_visualize(GtkWidget *tab, GHashTable *places)
{
    g_autoptr(AditEntry) projection = g_list_model_get_item(
        G_LIST_MODEL(adit_workspace_history(adit_widget_workspace(tab), ADIT_FILTER)), 0);
    adit_projection_chooser_show(
        ADIT_PROJECTION_CHOOSER(adit_find_descendant(tab, ADIT_TYPE_PROJECTION_CHOOSER)),
        projection ? projection->run : NULL);
    adit_overlay_chooser_restore(
        ADIT_OVERLAY_CHOOSER(adit_find_descendant(tab, ADIT_TYPE_OVERLAY_CHOOSER)),
        get(places, "visualize", "overlay"));
}

void adit_places_note(AditWindow *window, AditDocument *document)
{
    GHashTable *places = document->places;
    put(places, "window", "tab", g_strdup(adit_window_current_tab(window)));
    for (gsize i = 0; i < G_N_ELEMENTS(tabs); i++) {
        if (!adit_window_has_made_tab(window, tabs[i]))
            continue;
        GtkWidget *tab = adit_window_tab(window, tabs[i]);
        GtkWidget *page = adit_find_descendant(tab, ADIT_TYPE_RUN_PAGE);
        if (page)
            note_run_page(ADIT_RUN_PAGE(page), places, tabs[i]);
        if (g_str_equal(tabs[i], "visualize"))
            note_visualize(tab, document);
        put(places, tabs[i], "views",
            adit_view_stack_describe(
                ADIT_VIEW_STACK(adit_find_descendant(tab, ADIT_TYPE_VIEW_STACK))));
    }
}

static void restore_run_page(AditRunPage *page, GHashTable *places, const char *tab)
{
    AditRunForm *form = adit_run_page_form(page);
    const AditKind kind = adit_run_form_request(form).settings->scheme->kind;
    GListModel *history =
        G_LIST_MODEL(adit_workspace_history(adit_widget_workspace(GTK_WIDGET(page)), kind));
    for (guint i = 0; i < g_list_model_get_n_items(history); i++) {
        g_autoptr(AditEntry) entry = g_list_model_get_item(history, i);
        if (g_strcmp0(get(places, tab, "run"), adit_number_exact(entry->number).text) == 0)
            adit_run_page_show(page, entry);
    }
    const char *scheme_text = get(places, tab, "scheme");
    const char *setup_text = get(places, tab, "setup");
    g_autoptr(AditSettings) scheme =
        scheme_text ? adit_catalog_parse_kind(scheme_text, kind, NULL) : NULL;
    g_autoptr(AditSettings) setup =
        adit_settings_new_for(adit_kind_id(kind), adit_setup_options(kind));
    if (scheme && setup_text &&
        adit_settings_apply(setup, setup_text + strcspn(setup_text, " "), NULL))
        adit_run_page_fill(page, &(AditRequest){.settings = scheme, .setup = setup});
}

void adit_places_restore(AditWindow *window, GHashTable *places)
{
    for (gsize i = 0; i < G_N_ELEMENTS(tabs); i++) {
        const char *views = get(places, tabs[i], "views");
        if (!views)
            continue;
        GtkWidget *tab = adit_window_tab(window, tabs[i]);
        GtkWidget *page = adit_find_descendant(tab, ADIT_TYPE_RUN_PAGE);
        if (page)
            restore_run_page(ADIT_RUN_PAGE(page), places, tabs[i]);
        if (g_str_equal(tabs[i], "visualize"))
            restore_visualize(tab, places);
        adit_view_stack_restore(ADIT_VIEW_STACK(adit_find_descendant(tab, ADIT_TYPE_VIEW_STACK)),
                                views);
    }
    if (get(places, "window", "tab"))
        gtk_widget_activate_action(GTK_WIDGET(window), "win.tab", "s",
                                   get(places, "window", "tab"));
}
