#include "plot/views/hierarchy/centre-handles.h"

#include "engine/base/memory.h"
#include "engine/cluster/partition/centre-model.h"
#include "engine/cluster/partition/placed-centres.h"

enum {
    RADIUS = 10, /* in pixels at the usual font size */
    /* The centres travel as text in the settings. */
    MOST_VALUES = 20000,
};

typedef struct {
    AditLayer layer;
    AditTable *centres;
    AditLabels *names;
    AditPoint *places;
    gint columns[2];   /* of the centres, on a plane of two attributes */
    AditPoint *shifts; /* else: how each column changes with a step along x, and along y */
    double radius;
    gboolean spare_shown;
    guint held; /* the number after the last centre is the spare one */
    gboolean dragging;
    AditPoint pointer;
} Handles;

static AditPoint pixel_of(const Handles *self, const AditFrame *frame, guint centre)
{
    if (centre < self->centres->rows)
        return adit_frame_map(frame, self->places[centre]);
    return (AditPoint){frame->area.x + frame->area.width - 1.5 * self->radius,
                       frame->area.y + frame->area.height - 1.5 * self->radius};
}

static void draw(AditLayer *layer, const AditCanvas *canvas, const AditFrame *frame)
{
    Handles *self = (Handles *)layer;
    self->radius = adit_scaled(canvas, RADIUS);
    self->spare_shown |= canvas->interactive;
    if (canvas->interactive) {
        const AditPoint at = pixel_of(self, frame, self->centres->rows);
        adit_path_shape(canvas, ADIT_SHAPE_CIRCLE, at, self->radius);
        adit_finish_path(canvas, ADIT_PAPER, ADIT_MUTED, 1.5);
        adit_path_shape(canvas, ADIT_SHAPE_PLUS, at, self->radius * 0.36);
        adit_finish_path(canvas, ADIT_MUTED, (AditPaint){0}, 0);
    }
    if (!self->dragging)
        return;
    adit_draw_line(canvas, pixel_of(self, frame, self->held), self->pointer, ADIT_INK, 1);
    adit_path_shape(canvas, ADIT_SHAPE_CIRCLE, self->pointer, self->radius);
    adit_finish_path(canvas, adit_group_paint(self->held), ADIT_INK, 2);
}

/* A spare centre takes what the plane does not show from the centre nearest to it. */
static guint model_for_held(const Handles *self, const AditFrame *frame)
{
    guint nearest = self->held;
    double least = HUGE_VAL;
    for (guint c = 0; self->held == self->centres->rows && c < self->centres->rows; c++) {
        const AditPoint at = pixel_of(self, frame, c);
        const double distance = hypot(at.x - self->pointer.x, at.y - self->pointer.y);
        nearest = c == 0 || distance < least ? c : nearest;
        least = fmin(least, distance);
    }
    return nearest;
}

static double value_on_axis(const AditAttribute *attribute, double position)
{
    if (!attribute->labels)
        return position;
    return CLAMP(round(position), 0, adit_labels_count(attribute->labels) - 1.0);
}

static void move_values(const Handles *self, AditPoint from, AditPoint to, double *values)
{
    for (guint column = 0; column < self->centres->columns; column++) {
        const AditAttribute *attribute = self->centres->attributes[column];
        if (self->shifts)
            values[column] +=
                self->shifts[column].x * (to.x - from.x) + self->shifts[column].y * (to.y - from.y);
        else if ((gint)column == self->columns[0] || (gint)column == self->columns[1])
            values[column] =
                value_on_axis(attribute, (gint)column == self->columns[0] ? to.x : to.y);
    }
}

static char *change_for_drop(const Handles *self, const AditFrame *frame)
{
    const AditTable *centres = self->centres;
    const gboolean inside = adit_rect_contains(frame->area, self->pointer);
    if (!inside && (self->held == centres->rows || centres->rows == 1))
        return NULL;
    g_autoptr(GString) text = g_string_new(NULL);
    g_autofree double *values = g_new(double, centres->columns);
    guint count = 0;
    for (guint c = 0; c <= centres->rows; c++) {
        if (c == self->held ? !inside : c == centres->rows)
            continue;
        const guint source = c == self->held ? model_for_held(self, frame) : c;
        for (guint column = 0; column < centres->columns; column++)
            values[column] = adit_table_value(centres, source, column);
        if (c == self->held)
            move_values(self, self->places[source], adit_frame_unmap(frame, self->pointer), values);
        adit_append_centre(text, centres, values);
        count++;
    }
    g_autofree char *quoted = g_shell_quote(text->str);
    return g_strdup_printf("init=placed k=%u centres=%s", count, quoted);
}

static gboolean hover(Handles *self, const AditFrame *frame, AditPoint pointer, AditHit *hit)
{
    for (guint c = self->centres->rows + self->spare_shown; c-- > 0;) {
        const AditPoint at = pixel_of(self, frame, c);
        const AditRect reach = adit_rect_inset((AditRect){at.x, at.y}, -self->radius - 3);
        if (!adit_rect_contains(reach, pointer))
            continue;
        self->held = c;
        hit->text = c == self->centres->rows
                        ? g_strdup(_("A spare centre\nDrag it among the rows to add a cluster"))
                        : g_strdup_printf(_("Centre of cluster %s\nDrag it to continue from there, "
                                            "or off the plot to remove it"),
                                          adit_labels_get(self->names, c));
        hit->outline = reach;
        hit->round = hit->draggable = TRUE;
        return TRUE;
    }
    return FALSE;
}

static gboolean hit_test(AditLayer *layer, const AditFrame *frame, AditPointer pointer,
                         AditHit *hit)
{
    Handles *self = (Handles *)layer;
    self->dragging = pointer.gesture == ADIT_DRAG;
    self->pointer = pointer.at;
    if (pointer.gesture == ADIT_HOVER || pointer.gesture == ADIT_CLICK)
        return hover(self, frame, pointer.at, hit);
    if (pointer.gesture == ADIT_DROP)
        hit->scheme_change = change_for_drop(self, frame);
    hit->draggable = TRUE;
    return TRUE;
}

static void clear(AditLayer *layer)
{
    Handles *self = (Handles *)layer;
    adit_table_unref(self->centres);
    adit_labels_unref(self->names);
    g_free(self->places);
    g_free(self->shifts);
}

/* The least change, in the clustering's own scaling, that moves a point along each axis alone. */
static AditPoint *find_shifts(const AditPlane *plane, const AditSpace *space,
                              const AditTable *centres, const AditJob *job, GError **error)
{
    g_autoptr(GPtrArray) numeric = g_ptr_array_new();
    g_autoptr(GArray) columns = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint column = 0; column < centres->columns; column++) {
        if (centres->attributes[column]->labels || isinf(space->dimension[column].unit))
            continue;
        g_ptr_array_add(numeric, (gpointer)centres->attributes[column]);
        g_array_append_val(columns, column);
    }
    AditPoint origin;
    g_autofree AditPoint *slopes = adit_plane_slopes(
        plane, (const AditAttribute *const *)numeric->pdata, numeric->len, &origin, job, error);
    AditPoint *shifts = slopes ? adit_new(AditPoint, centres->columns, error) : NULL;
    double xx = 0;
    double xy = 0;
    double yy = 0;
    for (guint i = 0; shifts && i < columns->len; i++) {
        const double square = pow(space->dimension[g_array_index(columns, guint, i)].unit, 2);
        xx += square * slopes[i].x * slopes[i].x;
        xy += square * slopes[i].x * slopes[i].y;
        yy += square * slopes[i].y * slopes[i].y;
    }
    const double determinant = xx * yy - xy * xy;
    for (guint i = 0; shifts && determinant > 1e-12 * xx * yy && i < columns->len; i++) {
        const guint column = g_array_index(columns, guint, i);
        const double factor = pow(space->dimension[column].unit, 2) / determinant;
        shifts[column] = (AditPoint){factor * (slopes[i].x * yy - slopes[i].y * xy),
                                     factor * (slopes[i].y * xx - slopes[i].x * xy)};
    }
    return shifts;
}

gboolean adit_chart_add_centre_handles(AditChart *chart, const AditPlane *plane, const AditRun *run,
                                       const AditPoint *places, const AditJob *job, GError **error)
{
    static const AditLayerClass class = {sizeof(Handles), clear, draw, hit_test};
    const AditCentreModel *model = adit_as_centre_model(run->model);
    const AditTable *centres = adit_report_table(run->report, "centres");
    if (!model || !adit_settings_option(run->request.settings, "centres") ||
        centres->rows * centres->columns > MOST_VALUES || isnan(places[0].x + places[0].y))
        return TRUE;
    Handles *self = (Handles *)adit_chart_add_layer(chart, &class, ADIT_ABOVE_ROWS);
    self->centres = adit_table_ref(centres);
    self->names =
        adit_labels_ref(adit_report_table(run->report, "assignments")->attributes[0]->labels);
    self->places = g_memdup2(places, centres->rows * sizeof *places);
    for (int axis = 0; axis < 2; axis++)
        self->columns[axis] = adit_table_find(centres, plane->attributes[axis]->name);
    return !plane->projection ||
           (self->shifts = find_shifts(plane, model->space, centres, job, error));
}
