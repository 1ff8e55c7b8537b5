#include "app/widgets/view-stack.h"

#include "app/widgets/common.h"
#include "app/widgets/form.h"
#include "app/widgets/wrap-box.h"

#include <string.h>

/* Marks the line of the pane next to the scatter. */
static const char BESIDE[] = "beside: ";

typedef struct {
    char *id;
    GtkWidget *button;
    gboolean (*suits)(const AditScene *scene);
    const AditView *view; /* NULL for a tab's own page */
    GtkWidget *widget;    /* a view's is made when it is first wanted */
    AditViewPane *pane;
} Page;

struct _AditViewStack {
    GtkWidget parent;
    AditPlaces place;
    GtkWidget *buttons;
    GtkStack *stack;
    GPtrArray *pages;
    Page *current;
    char *wanted; /* the page that the user last chose, which returns when it suits again */
    AditScene scene;
    AditForm *side_form;
    GtkWidget *beside; /* the pane next to the scatter, or NULL */
};

G_DEFINE_FINAL_TYPE(AditViewStack, adit_view_stack, GTK_TYPE_WIDGET)

static guint answered_signal;
static guint switched_signal;
static guint wants_result_signal;

static Page *find_page(AditViewStack *self, const char *id)
{
    for (guint i = 0; id && i < self->pages->len; i++)
        if (g_str_equal(((Page *)self->pages->pdata[i])->id, id))
            return self->pages->pdata[i];
    return NULL;
}

static void on_answered(AditViewStack *self, const AditHit *hit)
{
    if (hit->view_change && hit->view_change[strcspn(hit->view_change, " =")] != '=')
        adit_view_stack_show(self, hit->view_change);
    g_signal_emit(self, answered_signal, 0, hit);
}

static void update_side_form(AditViewStack *self)
{
    AditViewPane *pane = self->current ? self->current->pane : NULL;
    if (!self->side_form)
        return;
    gtk_widget_set_visible(GTK_WIDGET(self->side_form), pane != NULL);
    if (pane)
        adit_form_set(self->side_form, adit_view_pane_settings(pane), self->scene.table);
}

static void on_side_form(AditViewStack *self)
{
    g_autoptr(AditSettings) settings = adit_settings_ref(adit_form_settings(self->side_form));
    adit_view_pane_set_settings(self->current->pane, settings);
}

static GtkWidget *new_pane(AditViewStack *self, const AditView *view)
{
    GtkWidget *pane =
        adit_view_pane_new(view, self->side_form ? ADIT_PANE_MENU_ONLY : ADIT_PANE_FULL);
    adit_view_pane_set_scene(ADIT_VIEW_PANE(pane), &self->scene);
    adit_connect(pane, "answered", on_answered, self);
    adit_connect(pane, "changed", update_side_form, self);
    return pane;
}

static void update_beside(AditViewStack *self)
{
    const Page *scatter = find_page(self, "scatter");
    if (self->place != ADIT_IN_CLUSTER || !scatter || !scatter->widget)
        return;
    const AditView *const *view = adit_views();
    while (*view && !((*view)->beside_scatter && self->scene.table && (*view)->suits(&self->scene)))
        view++;
    if (self->beside &&
        (!*view ||
         !g_str_equal(adit_view_pane_settings(ADIT_VIEW_PANE(self->beside))->id, (*view)->id)))
        gtk_box_remove(GTK_BOX(scatter->widget), g_steal_pointer(&self->beside));
    if (*view && !self->beside)
        gtk_box_append(GTK_BOX(scatter->widget), self->beside = new_pane(self, *view));
    if (self->beside)
        adit_view_pane_set_scene(ADIT_VIEW_PANE(self->beside), &self->scene);
    static const char *const axes[] = {"x", "y", NULL};
    adit_view_pane_fold_all_but(scatter->pane, self->beside ? axes : NULL);
}

static void make_widget(AditViewStack *self, Page *page)
{
    if (page->widget)
        return;
    page->pane = ADIT_VIEW_PANE(new_pane(self, page->view));
    page->widget = g_object_new(GTK_TYPE_BOX, "homogeneous", TRUE, "visible", FALSE, NULL);
    gtk_box_append(GTK_BOX(page->widget), GTK_WIDGET(page->pane));
    gtk_stack_add_child(self->stack, page->widget);
    update_beside(self);
}

static void switch_to(AditViewStack *self, Page *page)
{
    if (page == self->current)
        return;
    /* A stack's other pages would still be read out by a screen reader. */
    GtkWidget *former = self->current ? self->current->widget : NULL;
    self->current = page;
    gtk_widget_set_visible(GTK_WIDGET(self->stack), page != NULL);
    if (page) {
        make_widget(self, page);
        gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(page->button), TRUE);
        gtk_widget_show(page->widget);
        gtk_stack_set_visible_child(self->stack, page->widget);
    }
    if (former)
        gtk_widget_hide(former);
    update_side_form(self);
    g_signal_emit(self, switched_signal, 0);
}

static gboolean page_suits(const Page *page, const AditScene *scene)
{
    return scene->table && (!page->suits || page->suits(scene));
}

static void choose(AditViewStack *self, Page *page)
{
    g_free(self->wanted);
    self->wanted = g_strdup(page->id);
    if (page_suits(page, &self->scene))
        switch_to(self, page);
    else if (gtk_widget_get_visible(page->button))
        g_signal_emit(self, wants_result_signal, 0);
}

static void on_button(AditViewStack *self, GtkWidget *button)
{
    choose(self, g_object_get_data(G_OBJECT(button), "page"));
}

static void place_page(AditViewStack *self, Page *page, const Page *before)
{
    guint position;
    if (page == before)
        return;
    if (g_ptr_array_find(self->pages, page, &position))
        g_ptr_array_steal_index(self->pages, position);
    g_ptr_array_insert(
        self->pages, g_ptr_array_find(self->pages, before, &position) ? (gint)position : -1, page);
    gtk_widget_insert_before(page->button, self->buttons, before ? before->button : NULL);
}

static Page *add_page(AditViewStack *self, const char *id, const char *title, const Page *before)
{
    Page *page = g_new0(Page, 1);
    page->id = g_strdup(id);
    page->button = g_object_new(GTK_TYPE_TOGGLE_BUTTON, "label", title, "has-frame", FALSE,
                                "visible", FALSE, NULL);
    if (self->pages->len > 0)
        gtk_toggle_button_set_group(GTK_TOGGLE_BUTTON(page->button),
                                    GTK_TOGGLE_BUTTON(((Page *)self->pages->pdata[0])->button));
    g_object_set_data(G_OBJECT(page->button), "page", page);
    adit_connect(page->button, "clicked", on_button, self);
    place_page(self, page, before);
    return page;
}

void adit_view_stack_add_page(AditViewStack *self, const char *id, const char *title,
                              GtkWidget *widget, const char *before,
                              gboolean (*suits)(const AditScene *scene))
{
    Page *page = find_page(self, id);
    if (!page)
        page = add_page(self, id, title, find_page(self, before ? before : "text"));
    g_assert(!page->widget);
    gtk_button_set_label(GTK_BUTTON(page->button), title);
    page->view = NULL;
    page->suits = suits;
    page->widget = widget;
    gtk_widget_hide(widget);
    gtk_stack_add_child(self->stack, widget);
}

void adit_view_stack_add_view(AditViewStack *self, const AditView *view,
                              gboolean (*suits)(const AditScene *scene))
{
    Page *page = add_page(self, view->id, _(view->title), NULL);
    page->view = view;
    page->suits = suits;
    gtk_widget_set_tooltip_text(page->button, _(view->help));
}

void adit_view_stack_order(AditViewStack *self, const char *ids)
{
    g_auto(GStrv) names = g_strsplit(ids, " ", -1);
    for (guint i = g_strv_length(names); i-- > 0;)
        if (find_page(self, names[i]))
            place_page(self, find_page(self, names[i]), self->pages->pdata[0]);
}

GtkWidget *adit_view_stack_new_side_form(AditViewStack *self)
{
    self->side_form = ADIT_FORM(g_object_ref_sink(adit_form_new(ADIT_FORM_COMPACT)));
    adit_connect(self->side_form, "changed", on_side_form, self);
    return GTK_WIDGET(self->side_form);
}

void adit_view_stack_set_step(AditViewStack *self, const AditScene *scene, const AditScene *result)
{
    g_auto(AditScene) former = self->scene;
    self->scene = adit_scene_copy(scene);
    Page *chosen = NULL;
    for (guint i = 0; i < self->pages->len; i++) {
        Page *page = self->pages->pdata[i];
        const gboolean suits = page_suits(page, scene);
        gtk_widget_set_visible(page->button, suits || page_suits(page, result));
        if (suits && (!chosen || g_strcmp0(page->id, self->wanted) == 0))
            chosen = page;
        if (page->pane)
            adit_view_pane_set_scene(page->pane, scene);
    }
    update_beside(self);
    switch_to(self, chosen);
    update_side_form(self);
}

void adit_view_stack_set_scene(AditViewStack *self, const AditScene *scene)
{
    adit_view_stack_set_step(self, scene, scene);
}

const AditScene *adit_view_stack_scene(AditViewStack *self)
{
    return &self->scene;
}

void adit_view_stack_show(AditViewStack *self, const char *text)
{
    g_autofree char *id = g_strndup(text, strcspn(text, " "));
    Page *page = find_page(self, id);
    if (!page)
        return;
    make_widget(self, page);
    if (page->pane)
        adit_view_pane_apply(page->pane, text + strlen(id));
    choose(self, page);
}

const char *adit_view_stack_current(AditViewStack *self)
{
    return self->current ? self->current->id : NULL;
}

AditViewPane *adit_view_stack_pane(AditViewStack *self, const char *id)
{
    Page *page = find_page(self, id);
    if (page)
        make_widget(self, page);
    return page ? page->pane : NULL;
}

/* The pane of the present page, or with @beside the one next to it; NULL if there is none. */
static AditViewPane *showing(AditViewStack *self, gboolean beside)
{
    if (!self->current || !beside)
        return self->current ? self->current->pane : NULL;
    return self->beside && gtk_widget_get_parent(self->beside) == self->current->widget
               ? ADIT_VIEW_PANE(self->beside)
               : NULL;
}

gboolean adit_view_stack_is_building(AditViewStack *self)
{
    for (gboolean beside = FALSE; beside <= TRUE; beside++)
        if (showing(self, beside) && adit_view_pane_is_building(showing(self, beside)))
            return TRUE;
    return FALSE;
}

GPtrArray *adit_view_stack_dup_showing(AditViewStack *self)
{
    GPtrArray *views = g_ptr_array_new_with_free_func((GDestroyNotify)adit_settings_unref);
    for (gboolean beside = FALSE; beside <= TRUE; beside++)
        if (showing(self, beside))
            g_ptr_array_add(views,
                            adit_settings_ref(adit_view_pane_settings(showing(self, beside))));
    return views;
}

static void describe_pane(GString *lines, const char *prefix, AditViewPane *pane)
{
    g_autofree char *text = pane ? adit_settings_to_text(adit_view_pane_settings(pane)) : NULL;
    g_autofree char *line =
        text && strchr(text, ' ') ? g_uri_escape_string(text, " =',", TRUE) : NULL;
    if (line)
        g_string_append_printf(lines, "%s%s\n", prefix, line);
}

char *adit_view_stack_describe(AditViewStack *self)
{
    GString *lines = g_string_new(NULL);
    for (guint i = 0; i < self->pages->len; i++)
        describe_pane(lines, "", ((Page *)self->pages->pdata[i])->pane);
    describe_pane(lines, BESIDE, self->beside ? ADIT_VIEW_PANE(self->beside) : NULL);
    return g_string_free(g_string_append(lines, self->current ? self->current->id : ""), FALSE);
}

static void reset_pane(AditViewPane *pane)
{
    const AditSettings *present = adit_view_pane_settings(pane);
    g_autoptr(AditSettings) defaults = adit_settings_new_for(present->id, present->options);
    adit_view_pane_set_settings(pane, defaults);
}

void adit_view_stack_restore(AditViewStack *self, const char *lines)
{
    g_auto(GStrv) texts = g_strsplit(lines, "\n", -1);
    for (guint i = 0; i < self->pages->len; i++)
        if (((Page *)self->pages->pdata[i])->pane)
            reset_pane(((Page *)self->pages->pdata[i])->pane);
    for (char **line = texts; *line; line++) {
        const gboolean beside = g_str_has_prefix(*line, BESIDE);
        g_autofree char *text = g_uri_unescape_string(*line + (beside ? strlen(BESIDE) : 0), NULL);
        if (!text || !g_utf8_validate(text, -1, NULL))
            continue;
        if (!beside)
            adit_view_stack_show(self, text);
        else if (adit_view_stack_pane(self, "scatter") && self->beside)
            adit_view_pane_apply(ADIT_VIEW_PANE(self->beside), text + strcspn(text, " "));
    }
}

static void free_page(Page *page)
{
    g_free(page->id);
    g_free(page);
}

static void adit_view_stack_dispose(GObject *object)
{
    AditViewStack *self = ADIT_VIEW_STACK(object);
    adit_unparent_children(GTK_WIDGET(self));
    adit_scene_clear(&self->scene);
    g_clear_object(&self->side_form);
    g_clear_pointer(&self->pages, g_ptr_array_unref);
    g_clear_pointer(&self->wanted, g_free);
    G_OBJECT_CLASS(adit_view_stack_parent_class)->dispose(object);
}

static void adit_view_stack_class_init(AditViewStackClass *class)
{
    G_OBJECT_CLASS(class)->dispose = adit_view_stack_dispose;
    gtk_widget_class_set_layout_manager_type(GTK_WIDGET_CLASS(class), GTK_TYPE_BOX_LAYOUT);
    answered_signal = adit_new_signal(class, "answered", 1, G_TYPE_POINTER);
    wants_result_signal = adit_new_signal(class, "wants-result", 0);
    switched_signal = adit_new_signal(class, "switched", 0);
}

static void adit_view_stack_init(AditViewStack *self)
{
    gtk_orientable_set_orientation(GTK_ORIENTABLE(gtk_widget_get_layout_manager(GTK_WIDGET(self))),
                                   GTK_ORIENTATION_VERTICAL);
    self->pages = g_ptr_array_new_with_free_func((GDestroyNotify)free_page);
    self->buttons = adit_wrap_box_new();
    self->stack = g_object_new(GTK_TYPE_STACK, "hhomogeneous", FALSE, "vhomogeneous", FALSE,
                               "visible", FALSE, "vexpand", TRUE, NULL);
    g_object_set(self, "hexpand", TRUE, "vexpand", TRUE, NULL);
    gtk_widget_add_css_class(self->buttons, "view-tabs");
    gtk_widget_set_parent(self->buttons, GTK_WIDGET(self));
    gtk_widget_set_parent(GTK_WIDGET(self->stack), GTK_WIDGET(self));
}

GtkWidget *adit_view_stack_new(AditPlaces place)
{
    AditViewStack *self = g_object_new(ADIT_TYPE_VIEW_STACK, NULL);
    self->place = place;
    for (const AditView *const *view = adit_views(); *view; view++)
        if ((*view)->places & place)
            adit_view_stack_add_view(self, *view, (*view)->suits);
    return GTK_WIDGET(self);
}
