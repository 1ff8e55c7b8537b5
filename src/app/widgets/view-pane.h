/* One view: a bar with its options, and its figure, which is built in the background while the pane
 * is visible. Emits "answered" (const AditHit *) as a figure view does, and "changed" after its
 * settings change. */
#pragma once

#include "app/widgets/figure-view.h"
#include "plot/view.h"

#define ADIT_TYPE_VIEW_PANE (adit_view_pane_get_type())
G_DECLARE_FINAL_TYPE(AditViewPane, adit_view_pane, ADIT, VIEW_PANE, GtkWidget)

typedef enum {
    ADIT_PANE_FULL,
    ADIT_PANE_MENU_ONLY, /* the options are shown elsewhere */
    ADIT_PANE_BARE,      /* just the figure, as in an inspector */
} AditPaneStyle;

GtkWidget *adit_view_pane_new(const AditView *view, AditPaneStyle style);

/* A scene without a table empties the pane. */
void adit_view_pane_set_scene(AditViewPane *self, const AditScene *scene);

const AditSettings *adit_view_pane_settings(AditViewPane *self);
void adit_view_pane_set_settings(AditViewPane *self, const AditSettings *settings);

/* Changes some options, given as text such as "x=height". */
void adit_view_pane_apply(AditViewPane *self, const char *options);

/* See adit_form_fold_all_but(). */
void adit_view_pane_fold_all_but(AditViewPane *self, const char *const *ids);

gboolean adit_view_pane_is_building(AditViewPane *self);

AditFigureView *adit_view_pane_figure_view(AditViewPane *self);
