#include "app/shell/help-window.h"

#include "app/shell/manual.h"
#include "app/widgets/common.h"

#include <string.h>

enum {
    /* Wrapped labels are slow to lay out, so a long page arrives over many frames. */
    CELLS_A_FRAME = 24,
    /* A column of a table is as wide as its longest cell, up to this many letters. */
    SHORT_CELL = 20,
    TABLE_LETTERS = 70,
    IMAGE_HEIGHT = 400,
};

struct _AditHelpWindow {
    AdwWindow parent;
    GtkListBox *contents;
    GtkScrolledWindow *scroller;
    GtkBox *page;
    GStrv pages;
    GPtrArray *blocks;
    guint blocks_shown;
    char *anchor; /* the heading still to scroll to, or NULL */
    guint ticker;
};

G_DEFINE_FINAL_TYPE(AditHelpWindow, adit_help_window, ADW_TYPE_WINDOW)

static gboolean go_to(AditHelpWindow *self, const char *link);

static gboolean on_link(AditHelpWindow *self, const char *link)
{
    /* A web address is left to GTK; a file of the source tree leads nowhere. */
    return go_to(self, link) || !g_uri_peek_scheme(link);
}

static GtkWidget *cell_new(AditHelpWindow *self, const AditBlock *block, guint cell,
                           const char *classes)
{
    const GString *markup = block->cells->pdata[cell];
    GtkWidget *label = adit_label_new("", classes, TRUE);
    gtk_label_set_markup(GTK_LABEL(label), markup->str);
    gtk_label_set_yalign(GTK_LABEL(label), 0);
    adit_connect(label, "activate-link", on_link, self);
    return label;
}

static GtkWidget *table_new(AditHelpWindow *self, const AditBlock *block)
{
    GtkGrid *grid = GTK_GRID(gtk_grid_new());
    const guint columns = MAX(block->columns, 1);
    for (guint i = 0; i < block->cells->len; i++) {
        GtkWidget *cell = cell_new(self, block, i, i < columns ? "heading" : NULL);
        const int length = (int)g_utf8_strlen(gtk_label_get_text(GTK_LABEL(cell)), -1);
        gtk_label_set_width_chars(GTK_LABEL(cell),
                                  MIN(length, MIN(SHORT_CELL, TABLE_LETTERS / (int)columns)));
        gtk_label_set_max_width_chars(GTK_LABEL(cell), length);
        gtk_grid_attach(grid, cell, (int)(i % columns), (int)(i / columns), 1, 1);
    }
    return GTK_WIDGET(grid);
}

static GtkWidget *item_new(AditHelpWindow *self, const AditBlock *block)
{
    g_autofree char *mark = block->number ? g_strdup_printf("%u.", block->number) : g_strdup("•");
    GtkWidget *item = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8);
    GtkWidget *text = cell_new(self, block, 0, NULL);
    gtk_widget_set_hexpand(text, TRUE);
    gtk_box_append(GTK_BOX(item), g_object_new(GTK_TYPE_LABEL, "label", mark, "yalign", 0.0, NULL));
    gtk_box_append(GTK_BOX(item), text);
    return item;
}

static GtkWidget *code_new(const AditBlock *block)
{
    g_autofree char *text = g_strchomp(g_strdup(block->plain->str));
    GtkWidget *code = adit_label_new(text, "monospace card", TRUE);
    gtk_label_set_selectable(GTK_LABEL(code), TRUE);
    return code;
}

static GtkWidget *image_new(const AditBlock *block)
{
    GtkWidget *picture = gtk_picture_new_for_resource(block->image);
    gtk_widget_set_size_request(picture, -1, IMAGE_HEIGHT);
    adit_set_accessible_name(picture, block->plain->str);
    return picture;
}

static GtkWidget *block_new(AditHelpWindow *self, const AditBlock *block)
{
    static const char *const headings[] = {"title-1", "title-3", "title-4"};
    switch (block->type) {
    case ADIT_BLOCK_HEADING:
        return cell_new(self, block, 0, headings[MIN(block->level, G_N_ELEMENTS(headings)) - 1]);
    case ADIT_BLOCK_ITEM:
        return item_new(self, block);
    case ADIT_BLOCK_CODE:
        return code_new(block);
    case ADIT_BLOCK_TABLE:
        return table_new(self, block);
    case ADIT_BLOCK_IMAGE:
        return image_new(block);
    default:
        return cell_new(self, block, 0, NULL);
    }
}

/* The page may not reach far enough yet, and then the anchor stays for the next frame. */
static void scroll_to_anchor(AditHelpWindow *self)
{
    GtkAdjustment *scroll = gtk_scrolled_window_get_vadjustment(self->scroller);
    GtkWidget *child = gtk_widget_get_first_child(GTK_WIDGET(self->page));
    for (guint i = 0; child && !adit_block_has_anchor(self->blocks->pdata[i], self->anchor); i++)
        child = gtk_widget_get_next_sibling(child);
    graphene_rect_t place;
    if (!child || !gtk_widget_compute_bounds(child, GTK_WIDGET(self->page), &place))
        return;
    gtk_adjustment_set_value(scroll, (double)place.origin.y);
    if (gtk_adjustment_get_value(scroll) >= (double)place.origin.y)
        g_clear_pointer(&self->anchor, g_free);
}

static gboolean on_tick(GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
    AditHelpWindow *self = ADIT_HELP_WINDOW(widget);
    if (self->anchor)
        scroll_to_anchor(self);
    if (self->blocks_shown == self->blocks->len) {
        self->ticker = 0;
        return G_SOURCE_REMOVE;
    }
    for (guint cells = 0; cells < CELLS_A_FRAME && self->blocks_shown < self->blocks->len;) {
        const AditBlock *block = self->blocks->pdata[self->blocks_shown++];
        gtk_box_append(self->page, block_new(self, block));
        cells += block->cells->len;
    }
    return G_SOURCE_CONTINUE;
}

static void start_ticking(AditHelpWindow *self)
{
    if (!self->ticker)
        self->ticker = gtk_widget_add_tick_callback(GTK_WIDGET(self), on_tick, NULL, NULL);
}

static void on_page_chosen(AditHelpWindow *self, GtkListBoxRow *row)
{
    if (!row || !self->pages)
        return;
    g_clear_pointer(&self->blocks, g_ptr_array_unref);
    g_clear_pointer(&self->anchor, g_free);
    self->blocks = adit_manual_read(self->pages[gtk_list_box_row_get_index(row)]);
    self->blocks_shown = 0;
    adit_box_clear(self->page);
    gtk_adjustment_set_value(gtk_scrolled_window_get_vadjustment(self->scroller), 0);
    start_ticking(self);
}

static gboolean go_to(AditHelpWindow *self, const char *link)
{
    g_auto(GStrv) parts = g_strsplit(link, "#", 2);
    GtkListBoxRow *row = *link == '#' ? gtk_list_box_get_selected_row(self->contents) : NULL;
    for (int i = 0; self->pages[i]; i++)
        if (g_strcmp0(self->pages[i], parts[0]) == 0)
            row = gtk_list_box_get_row_at_index(self->contents, i);
    if (!row)
        return FALSE;
    gtk_widget_grab_focus(GTK_WIDGET(row));
    gtk_list_box_select_row(self->contents, row);
    g_free(self->anchor);
    self->anchor = g_strdup(parts[1]);
    start_ticking(self);
    return TRUE;
}

static void adit_help_window_dispose(GObject *object)
{
    AditHelpWindow *self = ADIT_HELP_WINDOW(object);
    if (self->ticker)
        gtk_widget_remove_tick_callback(GTK_WIDGET(self), self->ticker);
    self->ticker = 0;
    g_clear_pointer(&self->pages, g_strfreev);
    g_clear_pointer(&self->blocks, g_ptr_array_unref);
    g_clear_pointer(&self->anchor, g_free);
    G_OBJECT_CLASS(adit_help_window_parent_class)->dispose(object);
}

static void adit_help_window_class_init(AditHelpWindowClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = adit_help_window_dispose;
    gtk_widget_class_set_template_from_resource(widget_class, ADIT_UI("shell/help-window.ui"));
    adit_bind_child(class, AditHelpWindow, contents);
    adit_bind_child(class, AditHelpWindow, scroller);
    adit_bind_child(class, AditHelpWindow, page);
    gtk_widget_class_bind_template_callback(widget_class, on_page_chosen);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_w, GDK_CONTROL_MASK, "window.close",
                                        NULL);
}

static void adit_help_window_init(AditHelpWindow *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->pages = adit_manual_pages();
    for (char **page = self->pages; *page; page++) {
        g_autofree char *title = adit_manual_title(*page);
        GtkWidget *row = gtk_list_box_row_new();
        gtk_list_box_row_set_child(GTK_LIST_BOX_ROW(row), adit_label_new(title, NULL, TRUE));
        adit_set_accessible_name(row, title);
        gtk_list_box_append(self->contents, row);
    }
}

void adit_help_show(const char *link)
{
    static AditHelpWindow *window;
    if (!window)
        g_set_weak_pointer(&window, g_object_new(ADIT_TYPE_HELP_WINDOW, NULL));
    gtk_window_present(GTK_WINDOW(window));
    if (!go_to(window, link))
        go_to(window, window->pages[0]);
}
