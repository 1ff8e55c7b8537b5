#include "app/widgets/overlay-button.h"

#include "app/widgets/common.h"

struct _AditOverlayButton {
    AdwBin parent;
    GtkWidget *ticks; /* a check button for each overlay, in the catalogue's order */
    gboolean updating;
};

G_DEFINE_FINAL_TYPE(AditOverlayButton, adit_overlay_button, ADW_TYPE_BIN)

static guint changed_signal;

/* The ticks of overlays that do not suit this run count too, and so wait for one that they suit. */
static void on_toggled(AditOverlayButton *self)
{
    if (self->updating)
        return;
    g_autoptr(GString) ids = g_string_new(NULL);
    GtkWidget *tick = gtk_widget_get_first_child(self->ticks);
    for (const AditOverlay *const *overlay = adit_overlays(); *overlay; overlay++) {
        if (gtk_check_button_get_active(GTK_CHECK_BUTTON(tick)))
            adit_list_append(ids, (*overlay)->id);
        tick = gtk_widget_get_next_sibling(tick);
    }
    g_signal_emit(self, changed_signal, 0, ids->len > 0 ? ids->str : "none");
}

void adit_overlay_button_set(AditOverlayButton *self, const AditRun *run, const char *value)
{
    gboolean any = FALSE;
    GtkWidget *tick = gtk_widget_get_first_child(self->ticks);
    self->updating = TRUE;
    for (const AditOverlay *const *overlay = adit_overlays(); *overlay; overlay++) {
        const gboolean suits = run && (*overlay)->suits(run);
        any |= suits;
        g_object_set(tick, "visible", suits, "active", adit_overlay_is_wanted(*overlay, value),
                     NULL);
        tick = gtk_widget_get_next_sibling(tick);
    }
    self->updating = FALSE;
    gtk_widget_set_visible(GTK_WIDGET(self), any);
}

static void adit_overlay_button_class_init(AditOverlayButtonClass *class)
{
    changed_signal = adit_new_signal(class, "changed", 1, G_TYPE_STRING);
}

static void adit_overlay_button_init(AditOverlayButton *self)
{
    self->ticks = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    for (const AditOverlay *const *overlay = adit_overlays(); *overlay; overlay++) {
        GtkWidget *tick = gtk_check_button_new_with_label(_((*overlay)->title));
        adit_connect(tick, "toggled", on_toggled, self);
        gtk_box_append(GTK_BOX(self->ticks), tick);
    }
    GtkWidget *button =
        g_object_new(GTK_TYPE_MENU_BUTTON, "icon-name", "adit-overlays-symbolic", "has-frame",
                     FALSE, "valign", GTK_ALIGN_START, "tooltip-text", _("Overlays"), "popover",
                     g_object_new(GTK_TYPE_POPOVER, "child", self->ticks, NULL), NULL);
    adit_set_accessible_name(button, _("Overlays"));
    adw_bin_set_child(ADW_BIN(self), button);
}

GtkWidget *adit_overlay_button_new(void)
{
    return g_object_new(ADIT_TYPE_OVERLAY_BUTTON, "visible", FALSE, NULL);
}
