#include "app/widgets/figure-view.h"

#include "app/widgets/common.h"
#include "app/widgets/figure-menu.h"
#include "app/widgets/frame-log.h"
#include "plot/details.h"

#include <math.h>
#include <string.h>

enum {
    DRAG_THRESHOLD = 4,
    KEY_STEP = 40,
    CURSOR_STEP = 7,
    SURFACE_SCROLL_LIMIT = 200,
    /* In milliseconds. A figure that is slow to draw is hurried while it moves, and drawn in full
     * at intervals and when it comes to rest. */
    SLOW_DRAWING = 10,
    FULL_DRAWING_INTERVAL = 300,
    REST = 80,
};

static const double ZOOM_STEP = 1.25;

typedef enum {
    NOT_DRAGGING,
    PRESSED,
    LASSO,
    RECTANGLE,
    PAN,
    HANDLE, /* something in the figure is being dragged */
} Drag;

struct _AditFigureView {
    GtkWidget parent;
    AditFigure *figure;
    AditWorkspace *workspace;
    GActionGroup *actions;
    GdkTexture *picture; /* hovering and lassoing draw over it, and leave the figure alone */
    AditTheme picture_theme;
    AditPoint pointer; /* the mouse, or the keyboard's cursor */
    AditPoint mouse;
    gboolean pointing;
    gboolean by_keyboard;
    gboolean hover_is_stale;
    AditHit hover;
    Drag drag;
    GArray *path; /* AditPoint, from where the drag began */
    double pinch;
    guint settler;   /* runs from a slow figure's last move until it is at rest */
    gint64 drawn_at; /* the last time in full */
    gboolean slow;
};

G_DEFINE_FINAL_TYPE(AditFigureView, adit_figure_view, GTK_TYPE_WIDGET)

static guint answered_signal;

void adit_figure_view_redraw(AditFigureView *self)
{
    g_clear_object(&self->picture);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static AditRect own_bounds(AditFigureView *self)
{
    return (AditRect){0, 0, gtk_widget_get_width(GTK_WIDGET(self)),
                      gtk_widget_get_height(GTK_WIDGET(self))};
}

static void render(AditFigureView *self, AditTheme theme, int ratio)
{
    const AditRect bounds = own_bounds(self);
    const int width = (int)bounds.width * ratio;
    const int height = (int)bounds.height * ratio;
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, height);
    cairo_surface_set_device_scale(surface, ratio, ratio);
    cairo_t *cr = cairo_create(surface);
    g_auto(AditCanvas) canvas = adit_canvas_begin(
        cr, theme, self->workspace ? adit_workspace_selection(self->workspace) : NULL, ratio);
    const gint64 now = g_get_monotonic_time() / 1000;
    canvas.interactive = TRUE;
    canvas.hurried = self->settler && now - self->drawn_at < FULL_DRAWING_INTERVAL;
    adit_set_paint(&canvas, ADIT_PAPER);
    cairo_paint(cr);
    adit_figure_draw(self->figure, &canvas, bounds);
    if (!canvas.hurried) {
        self->drawn_at = g_get_monotonic_time() / 1000;
        self->slow |= self->drawn_at - now > SLOW_DRAWING;
    }
    cairo_destroy(cr);
    g_clear_object(&self->picture);
    self->picture = adit_texture_take_surface(surface);
    self->picture_theme = theme;
}

static AditOutline drag_outline(AditFigureView *self, AditPoint rectangle[4])
{
    const AditPoint *path = (const AditPoint *)self->path->data;
    if (self->drag == LASSO)
        return (AditOutline){path, self->path->len};
    const AditPoint corners[] = {
        path[0], {self->pointer.x, path[0].y}, self->pointer, {path[0].x, self->pointer.y}};
    return (AditOutline){memcpy(rectangle, corners, sizeof corners), 4};
}

static void draw_over(AditFigureView *self, const AditCanvas *canvas)
{
    if (self->drag == LASSO || self->drag == RECTANGLE) {
        AditPoint rectangle[4];
        const AditOutline outline = drag_outline(self, rectangle);
        for (guint i = 0; i < outline.count; i++)
            cairo_line_to(canvas->cr, outline.corners[i].x, outline.corners[i].y);
        cairo_close_path(canvas->cr);
        adit_finish_path(canvas, adit_faded(ADIT_INK, 0.07), ADIT_INK, 1.2);
        return;
    }
    if (self->by_keyboard) {
        adit_path_shape(canvas, ADIT_SHAPE_PLUS, self->pointer, 5);
        adit_finish_path(canvas, ADIT_INK, ADIT_PAPER, 1);
    }
    if (self->hover.outline.width > 0) {
        adit_path_rounded(canvas, self->hover.outline, self->hover.round ? HUGE_VAL : 2);
        adit_finish_path(canvas, (AditPaint){0}, ADIT_INK, 1.5);
    }
    if (self->hover.text)
        adit_draw_details(canvas, self->hover.text, self->pointer, own_bounds(self));
}

/* Once a frame, however many motion events there were. */
static void update_hover(AditFigureView *self)
{
    if (!self->hover_is_stale || self->drag != NOT_DRAGGING)
        return;
    self->hover_is_stale = FALSE;
    adit_hit_clear(&self->hover);
    if (self->pointing)
        adit_figure_hit(self->figure, (AditPointer){self->pointer, ADIT_HOVER}, &self->hover);
    const gboolean acts = self->hover.scheme_change || self->hover.view_change;
    gtk_widget_set_cursor_from_name(GTK_WIDGET(self), self->hover.draggable ? "grab"
                                                      : acts                ? "pointer"
                                                                            : NULL);
    if (self->by_keyboard)
        gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                       self->hover.text ? self->hover.text : "", -1);
}

static void adit_figure_view_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    AditFigureView *self = ADIT_FIGURE_VIEW(widget);
    const int width = gtk_widget_get_width(widget);
    const int height = gtk_widget_get_height(widget);
    const int ratio = gtk_widget_get_scale_factor(widget);
    if (!self->figure || width < 1 || height < 1)
        return;
    const AditTheme theme = adit_widget_theme(widget);
    if (!self->picture || gdk_texture_get_width(self->picture) != width * ratio ||
        gdk_texture_get_height(self->picture) != height * ratio ||
        theme.font_size != self->picture_theme.font_size)
        render(self, theme, ratio);
    const graphene_rect_t area = {{0, 0}, {(float)width, (float)height}};
    gtk_snapshot_append_texture(snapshot, self->picture, &area);
    update_hover(self);
    if (!self->hover.text && !self->by_keyboard && self->drag != LASSO && self->drag != RECTANGLE)
        return;
    cairo_t *cr = gtk_snapshot_append_cairo(snapshot, &area);
    g_auto(AditCanvas) canvas = adit_canvas_begin(cr, theme, NULL, ratio);
    draw_over(self, &canvas);
    cairo_destroy(cr);
}

static void on_motion(AditFigureView *self, double x, double y)
{
    /* GTK repeats the last motion after a layout, which must not take the keyboard's cursor away.
     */
    if ((self->drag != NOT_DRAGGING && !self->by_keyboard) ||
        (x == self->mouse.x && y == self->mouse.y))
        return;
    self->drag = NOT_DRAGGING;
    self->mouse = (AditPoint){x, y};
    self->pointer = (AditPoint){x, y};
    self->pointing = self->hover_is_stale = TRUE;
    self->by_keyboard = FALSE;
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void on_leave(AditFigureView *self)
{
    if (self->by_keyboard)
        return;
    self->pointing = FALSE;
    self->hover_is_stale = TRUE;
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static gboolean settle(gpointer data)
{
    AditFigureView *self = data;
    self->settler = 0;
    adit_figure_view_redraw(self);
    return G_SOURCE_REMOVE;
}

static void move_view(AditFigureView *self, AditMove move)
{
    adit_hit_clear(&self->hover);
    self->hover_is_stale = FALSE;
    if (!self->figure || !adit_figure_move(self->figure, move))
        return;
    g_clear_handle_id(&self->settler, g_source_remove);
    if (self->slow && !move.reset)
        self->settler = g_timeout_add_full(G_PRIORITY_DEFAULT_IDLE, REST, settle, self, NULL);
    adit_figure_view_redraw(self);
}

static void reset_view(AditFigureView *self)
{
    move_view(self, (AditMove){.zoom = 1, .reset = TRUE});
}

static void act_on(AditFigureView *self, const AditHit *hit, GdkModifierType modifiers)
{
    if (hit->rows && self->workspace)
        adit_workspace_select(self->workspace, hit->rows, adit_select_mode(modifiers));
    adit_figure_view_redraw(self);
    g_signal_emit(self, answered_signal, 0, hit);
}

static void click(AditFigureView *self, GdkModifierType modifiers)
{
    g_auto(AditHit) hit = {0};
    if (adit_figure_hit(self->figure, (AditPointer){self->pointer, ADIT_CLICK}, &hit))
        act_on(self, &hit, modifiers);
    else if (self->workspace && adit_select_mode(modifiers) == ADIT_SELECT_REPLACE)
        adit_workspace_select(self->workspace, NULL, ADIT_SELECT_REPLACE);
}

static void on_drag_begin(AditFigureView *self, double x, double y, GtkGestureDrag *gesture)
{
    gtk_widget_grab_focus(GTK_WIDGET(self));
    if (!self->figure)
        return;
    self->pointer = (AditPoint){x, y};
    self->by_keyboard = FALSE;
    adit_hit_clear(&self->hover);
    adit_figure_hit(self->figure, (AditPointer){self->pointer, ADIT_HOVER}, &self->hover);
    self->drag = PRESSED;
    g_array_set_size(self->path, 0);
    g_array_append_val(self->path, self->pointer);
}

static Drag choose_drag(AditFigureView *self, GtkGestureDrag *gesture)
{
    if (gtk_gesture_single_get_current_button(GTK_GESTURE_SINGLE(gesture)) != GDK_BUTTON_PRIMARY)
        return PAN;
    if (self->hover.draggable)
        return HANDLE;
    const AditDragTool tool = adit_figure_actions_tool(self->actions);
    return tool == ADIT_TOOL_PAN ? PAN : tool == ADIT_TOOL_RECTANGLE ? RECTANGLE : LASSO;
}

static void on_drag_update(AditFigureView *self, double dx, double dy, GtkGestureDrag *gesture)
{
    if (self->drag == NOT_DRAGGING || (self->drag == PRESSED && hypot(dx, dy) < DRAG_THRESHOLD))
        return;
    if (self->drag == PRESSED)
        self->drag = choose_drag(self, gesture);
    const AditPoint start = g_array_index(self->path, AditPoint, 0);
    const AditPoint former = self->pointer;
    self->pointer = (AditPoint){start.x + dx, start.y + dy};
    adit_hit_clear(&self->hover);
    if (self->drag == PAN) {
        move_view(self,
                  (AditMove){start, 1, {self->pointer.x - former.x, self->pointer.y - former.y}});
    } else if (self->drag == HANDLE) {
        adit_figure_hit(self->figure, (AditPointer){self->pointer, ADIT_DRAG}, &self->hover);
        adit_figure_view_redraw(self);
    } else {
        g_array_append_val(self->path, self->pointer);
        gtk_widget_queue_draw(GTK_WIDGET(self));
    }
}

static void on_drag_end(AditFigureView *self, double dx, double dy, GtkGestureDrag *gesture)
{
    const GdkModifierType modifiers =
        gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(gesture));
    const guint button = gtk_gesture_single_get_current_button(GTK_GESTURE_SINGLE(gesture));
    const Drag drag = self->drag;
    g_auto(AditHit) hit = {0};
    AditPoint rectangle[4];
    const gboolean answered =
        drag == HANDLE
            ? adit_figure_hit(self->figure, (AditPointer){self->pointer, ADIT_DROP}, &hit)
            : (drag == LASSO || drag == RECTANGLE) &&
                  adit_figure_enclose(self->figure, drag_outline(self, rectangle), &hit);
    self->drag = NOT_DRAGGING;
    adit_hit_clear(&self->hover);
    gtk_widget_queue_draw(GTK_WIDGET(self));
    if (answered)
        act_on(self, &hit, modifiers);
    else if (drag == PRESSED && button == GDK_BUTTON_SECONDARY)
        adit_popup_menu(GTK_WIDGET(self), adit_figure_menu(), self->pointer.x, self->pointer.y);
    else if (drag == PRESSED && button == GDK_BUTTON_PRIMARY)
        click(self, modifiers);
}

static void on_press(AditFigureView *self, int presses)
{
    if (presses == 2)
        reset_view(self);
}

/* A wheel zooms. Two fingers on a touchpad pan, or zoom with Ctrl. */
static gboolean on_scroll(AditFigureView *self, double dx, double dy,
                          GtkEventControllerScroll *scroll)
{
    const gboolean control =
        gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(scroll)) &
        GDK_CONTROL_MASK;
    if (gtk_event_controller_scroll_get_unit(scroll) == GDK_SCROLL_UNIT_WHEEL)
        move_view(
            self,
            (AditMove){self->pointer, pow(ZOOM_STEP, -dy), {-dx * KEY_STEP, 0}, .wheel = !control});
    else if (control)
        move_view(self, (AditMove){self->pointer, exp(-dy / SURFACE_SCROLL_LIMIT)});
    else
        move_view(self, (AditMove){self->pointer, 1, {-dx, -dy}});
    return TRUE;
}

static void on_pinch_begin(AditFigureView *self)
{
    self->pinch = 1;
}

static void on_pinch(AditFigureView *self, double scale)
{
    move_view(self, (AditMove){self->pointer, scale / self->pinch});
    self->pinch = scale;
}

/* Space marks one corner of a rectangle at the keyboard's cursor, and then the opposite one. */
static void on_space(AditFigureView *self, GdkModifierType modifiers)
{
    const gboolean closing = self->drag == RECTANGLE;
    g_auto(AditHit) hit = {0};
    AditPoint rectangle[4];
    if (closing && adit_figure_enclose(self->figure, drag_outline(self, rectangle), &hit))
        act_on(self, &hit, modifiers);
    self->drag = closing ? NOT_DRAGGING : RECTANGLE;
    g_array_set_size(self->path, 0);
    g_array_append_val(self->path, self->pointer);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

/* Arrows pan; with Shift they move a cursor, which Enter clicks. */
static void on_arrow(AditFigureView *self, AditPoint direction, GdkModifierType modifiers)
{
    const AditRect bounds = own_bounds(self);
    if (!(modifiers & GDK_SHIFT_MASK) && self->drag != RECTANGLE) {
        move_view(self, (AditMove){adit_rect_centre(bounds),
                                   1,
                                   {-direction.x * KEY_STEP, -direction.y * KEY_STEP}});
        return;
    }
    const AditPoint from = self->by_keyboard ? self->pointer : adit_rect_centre(bounds);
    self->pointer = (AditPoint){CLAMP(from.x + direction.x * CURSOR_STEP, 0, bounds.width),
                                CLAMP(from.y + direction.y * CURSOR_STEP, 0, bounds.height)};
    self->by_keyboard = self->pointing = self->hover_is_stale = TRUE;
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static gboolean on_key(AditFigureView *self, guint key, guint code, GdkModifierType modifiers)
{
    const AditPoint centre = adit_rect_centre(own_bounds(self));
    const gunichar character = gdk_keyval_to_unicode(key);
    if (!self->figure || (modifiers & GDK_CONTROL_MASK && key != GDK_KEY_space))
        return FALSE;
    if (key >= GDK_KEY_Left && key <= GDK_KEY_Down)
        on_arrow(self,
                 (AditPoint){(key == GDK_KEY_Right) - (key == GDK_KEY_Left),
                             (key == GDK_KEY_Down) - (key == GDK_KEY_Up)},
                 modifiers);
    else if (character == '+' || character == '=' || character == '-')
        move_view(self, (AditMove){centre, character == '-' ? 1 / ZOOM_STEP : ZOOM_STEP});
    else if (character == '0')
        reset_view(self);
    else if (key == GDK_KEY_Return && self->by_keyboard)
        click(self, modifiers);
    else if (key == GDK_KEY_space && self->by_keyboard)
        on_space(self, modifiers);
    else if (key == GDK_KEY_Menu || (key == GDK_KEY_F10 && modifiers & GDK_SHIFT_MASK))
        adit_popup_menu(GTK_WIDGET(self), adit_figure_menu(), centre.x, centre.y);
    else
        return FALSE;
    return TRUE;
}

static void on_focus(AditFigureView *self)
{
    if (!self->by_keyboard || gtk_widget_has_focus(GTK_WIDGET(self)))
        return;
    self->by_keyboard = FALSE;
    self->drag = NOT_DRAGGING;
    on_leave(self);
}

void adit_figure_view_set(AditFigureView *self, AditFigure *figure)
{
    if (figure && self->figure)
        adit_figure_follow(figure, self->figure);
    g_clear_pointer(&self->figure, adit_figure_free);
    self->figure = figure;
    self->slow = FALSE;
    self->drag = NOT_DRAGGING;
    adit_hit_clear(&self->hover);
    adit_set_accessible_name(GTK_WIDGET(self),
                             figure && figure->description ? figure->description : _("Plot"));
    adit_figure_view_redraw(self);
}

AditFigure *adit_figure_view_get(AditFigureView *self)
{
    return self->figure;
}

GtkWidget *adit_figure_view_new_menu_button(AditFigureView *self)
{
    return adit_figure_controls_new(self->actions, FALSE);
}

GtkWidget *adit_figure_view_new_tools(AditFigureView *self)
{
    return adit_figure_controls_new(self->actions, TRUE);
}

static void adit_figure_view_realize(GtkWidget *widget)
{
    AditFigureView *self = ADIT_FIGURE_VIEW(widget);
    GTK_WIDGET_CLASS(adit_figure_view_parent_class)->realize(widget);
    adit_log_frames(gtk_widget_get_frame_clock(widget));
    AditWorkspace *workspace = adit_widget_workspace(widget);
    if (workspace && g_set_object(&self->workspace, workspace))
        adit_connect(workspace, "selection-changed", adit_figure_view_redraw, self);
}

static void adit_figure_view_dispose(GObject *object)
{
    AditFigureView *self = ADIT_FIGURE_VIEW(object);
    g_clear_handle_id(&self->settler, g_source_remove);
    adit_unparent_children(GTK_WIDGET(self));
    g_clear_pointer(&self->figure, adit_figure_free);
    g_clear_pointer(&self->path, g_array_unref);
    g_clear_object(&self->picture);
    g_clear_object(&self->workspace);
    g_clear_object(&self->actions);
    adit_hit_clear(&self->hover);
    G_OBJECT_CLASS(adit_figure_view_parent_class)->dispose(object);
}

static void adit_figure_view_class_init(AditFigureViewClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = adit_figure_view_dispose;
    widget_class->snapshot = adit_figure_view_snapshot;
    widget_class->realize = adit_figure_view_realize;
    gtk_widget_class_set_layout_manager_type(widget_class, GTK_TYPE_BIN_LAYOUT);
    gtk_widget_class_set_css_name(widget_class, "figure");
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_IMG);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_c, GDK_CONTROL_MASK, "figure.copy",
                                        NULL);
    answered_signal = adit_new_signal(class, "answered", 1, G_TYPE_POINTER);
}

static void adit_figure_view_init(AditFigureView *self)
{
    GtkWidget *widget = GTK_WIDGET(self);
    self->path = g_array_new(FALSE, FALSE, sizeof(AditPoint));
    self->actions = adit_figure_actions_new(self);
    gtk_widget_insert_action_group(widget, "figure", self->actions);
    g_object_set(self, "focusable", TRUE, "hexpand", TRUE, "vexpand", TRUE, NULL);
    adit_set_accessible_name(widget, _("Plot"));
    adit_connect(adw_style_manager_get_default(), "notify", adit_figure_view_redraw, self);

    GtkEventController *motion = gtk_event_controller_motion_new();
    GtkEventController *scroll =
        gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES);
    GtkEventController *keys = gtk_event_controller_key_new();
    GtkEventController *drag = GTK_EVENT_CONTROLLER(gtk_gesture_drag_new());
    GtkEventController *clicks = GTK_EVENT_CONTROLLER(gtk_gesture_click_new());
    GtkEventController *pinch = GTK_EVENT_CONTROLLER(gtk_gesture_zoom_new());
    gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(drag), 0);
    adit_connect(motion, "motion", on_motion, self);
    adit_connect(motion, "leave", on_leave, self);
    adit_connect(scroll, "scroll", on_scroll, self);
    adit_connect(keys, "key-pressed", on_key, self);
    adit_connect(self, "notify::has-focus", on_focus, self);
    adit_connect(drag, "drag-begin", on_drag_begin, self);
    adit_connect(drag, "drag-update", on_drag_update, self);
    adit_connect(drag, "drag-end", on_drag_end, self);
    adit_connect(clicks, "pressed", on_press, self);
    adit_connect(pinch, "begin", on_pinch_begin, self);
    adit_connect(pinch, "scale-changed", on_pinch, self);
    GtkEventController *const controllers[] = {motion, scroll, keys, drag, clicks, pinch};
    for (gsize i = 0; i < G_N_ELEMENTS(controllers); i++)
        gtk_widget_add_controller(widget, controllers[i]);
}

GtkWidget *adit_figure_view_new(void)
{
    return g_object_new(ADIT_TYPE_FIGURE_VIEW, NULL);
}
