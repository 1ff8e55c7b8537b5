#include "app/widgets/scores.h"

#include "app/widgets/common.h"
#include "app/widgets/wrap-box.h"

static const char *direction(const AditSection *section)
{
    if (section->flags & ADIT_HIGHER_IS_BETTER)
        return _("higher is better");
    return section->flags & ADIT_LOWER_IS_BETTER ? _("lower is better") : NULL;
}

static GtkWidget *new_label(const char *text, const char *classes, float xalign)
{
    GtkWidget *label = adit_label_new(text, classes, FALSE);
    g_object_set(label, "max-width-chars", -1, "ellipsize", PANGO_ELLIPSIZE_NONE, "hexpand", FALSE,
                 "xalign", (double)xalign, NULL);
    return label;
}

static GtkWidget *new_headline(const AditSection *section)
{
    const char *arrow = section->flags & ADIT_HIGHER_IS_BETTER ? " ↑" : " ↓";
    const AditNumberText value = adit_section_show(section, section->values[0]);
    g_autofree char *title =
        g_strconcat(_(section->title), direction(section) ? arrow : NULL, NULL);
    g_autofree char *name = g_strdup_printf("%s: %s", _(section->title), value.text);
    GtkWidget *box = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL,
                                  "tooltip-text", direction(section), NULL);
    gtk_widget_add_css_class(box, "score");
    gtk_box_append(GTK_BOX(box), new_label(value.text, "title-3 numeric", 0));
    gtk_box_append(GTK_BOX(box), new_label(title, "caption dim-label", 0));
    adit_set_accessible_name(box, name);
    return box;
}

static void list_all(GtkMenuButton *button, gpointer data)
{
    const AditReport *report = data;
    GtkGrid *grid = g_object_new(GTK_TYPE_GRID, "column-spacing", 14, "row-spacing", 4,
                                 "margin-start", 6, "margin-end", 6, NULL);
    for (guint i = 0, line = 0; i < report->sections->len; i++) {
        const AditSection *section = report->sections->pdata[i];
        if (section->type != ADIT_SECTION_NUMBER || section->flags & ADIT_NOT_IN_TEXT)
            continue;
        gtk_grid_attach(grid, new_label(_(section->title), NULL, 0), 0, line, 1, 1);
        gtk_grid_attach(
            grid,
            new_label(adit_section_show(section, section->values[0]).text, "heading numeric", 1), 1,
            line, 1, 1);
        gtk_grid_attach(grid, new_label(direction(section), "caption dim-label", 0), 2, line++, 1,
                        1);
    }
    GtkWidget *scroller =
        g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", grid, "hscrollbar-policy", GTK_POLICY_NEVER,
                     "propagate-natural-height", TRUE, "max-content-height", 520, NULL);
    gtk_menu_button_set_popover(button, g_object_new(GTK_TYPE_POPOVER, "child", scroller, NULL));
}

GtkWidget *adit_scores_new(const AditReport *report)
{
    GtkWidget *headlines = adit_wrap_box_new();
    gtk_widget_set_hexpand(headlines, TRUE);
    for (guint i = 0; i < report->sections->len; i++) {
        const AditSection *section = report->sections->pdata[i];
        if (section->flags & ADIT_HEADLINE)
            gtk_widget_set_parent(new_headline(section), headlines);
    }
    GtkWidget *all =
        g_object_new(GTK_TYPE_MENU_BUTTON, "icon-name", "view-list-symbolic", "has-frame", FALSE,
                     "valign", GTK_ALIGN_CENTER, "tooltip-text", _("All scores"), NULL);
    adit_set_accessible_name(all, _("All scores"));
    gtk_menu_button_set_create_popup_func(GTK_MENU_BUTTON(all), list_all, adit_report_ref(report),
                                          (GDestroyNotify)adit_report_unref);
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
    gtk_widget_add_css_class(box, "scores");
    gtk_box_append(GTK_BOX(box), headlines);
    gtk_box_append(GTK_BOX(box), all);
    return box;
}
