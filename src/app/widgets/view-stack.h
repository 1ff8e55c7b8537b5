/* The centre of a tab: a row of the views that suit the scene, and the chosen one. It has every
 * view of the catalogue for its place, and any pages that the tab adds. Emits "answered" (const
 * AditHit *) for its panes, and "switched" when another page shows. */
#pragma once

#include "app/widgets/view-pane.h"

#define ADIT_TYPE_VIEW_STACK (adit_view_stack_get_type())
G_DECLARE_FINAL_TYPE(AditViewStack, adit_view_stack, ADIT, VIEW_STACK, GtkWidget)

GtkWidget *adit_view_stack_new(AditPlaces place);

/* Adds a page of the tab's own, before the page @before, or last but for "text" if that is NULL. If
 * it has the id of a view, it takes that view's place. Without @suits it is always offered. */
void adit_view_stack_add_page(AditViewStack *self, const char *id, const char *title,
                              GtkWidget *widget, const char *before,
                              gboolean (*suits)(const AditScene *scene));

/* Offers a view from another place too, while @suits holds. */
void adit_view_stack_add_view(AditViewStack *self, const AditView *view,
                              gboolean (*suits)(const AditScene *scene));

/* Puts pages first, in this order; @ids are parted by spaces. */
void adit_view_stack_order(AditViewStack *self, const char *ids);

/* A form for a sidebar with the options of whichever view is showing; the panes then leave them out
 * of their bars. Call it once, before the first scene. */
GtkWidget *adit_view_stack_new_side_form(AditViewStack *self);

void adit_view_stack_set_scene(AditViewStack *self, const AditScene *scene);

/* The same for a step on the way to @result. The pages that suit only the result stay on offer, and
 * choosing one emits "wants-result". */
void adit_view_stack_set_step(AditViewStack *self, const AditScene *scene, const AditScene *result);

const AditScene *adit_view_stack_scene(AditViewStack *self);

/* Shows a page by its id, which options for the view may follow: "scatter x=height". */
void adit_view_stack_show(AditViewStack *self, const char *text);

/* The id of the page that is showing, or NULL. */
const char *adit_view_stack_current(AditViewStack *self);

/* The pane of a view in this stack, or NULL. */
AditViewPane *adit_view_stack_pane(AditViewStack *self, const char *id);

/* Whether a view that is showing has yet to catch up with the scene. */
gboolean adit_view_stack_is_building(AditViewStack *self);

/* The AditSettings of the views that are showing; none for a page of the tab's own. */
GPtrArray *adit_view_stack_dup_showing(AditViewStack *self);

/* The views as they are, for a workspace file: a percent-escaped line for each view whose
 * options are changed, and last the page that is showing. Free with g_free(). */
char *adit_view_stack_describe(AditViewStack *self);

/* Takes such lines. Views that they do not name go back to their defaults. */
void adit_view_stack_restore(AditViewStack *self, const char *lines);
