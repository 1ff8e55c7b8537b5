#include "plot/views/common/choices.h"
#include "plot/views/instance/backdrop.h"
#include "plot/views/instance/ballot-sheet.h"
#include "plot/views/instance/query.h"

#include "engine/base/sort.h"
#include "plot/views/common/texts.h"

/* In pixels at the usual font size. */
enum {
    PROBE_RADIUS = 9,
    VOTER_RADIUS = 7,
    SHEET_WIDTH = 310,
    /* A narrower figure leaves the arithmetic to the inspector beside it. */
    SHEET_FROM_WIDTH = 860,
};

enum {
    /* With more cells to search, the vote waits until the probe is dropped. */
    MOST_CELLS_WHILE_DRAGGING = 3000000,
    MOST_NUMBERED = 9,
};

typedef struct {
    AditLayer layer;
    AditChart *chart; /* owns the layer */
    AditRun *run;
    AditSettings *settings; /* its query follows the probe */
    AditAttribute *attributes[2];
    AditColumn *places[2]; /* of the training rows */
    AditJob *job;
    AditPoint at;
    AditBallot *ballot; /* NULL while it is out of date */
    AditFigure *sheet;
    double reach;
} Probe;

typedef struct {
    AditFigure figure;
    AditFigure *chart;
    const Probe *probe;
    gboolean has_sheet;
    gboolean on_sheet; /* where the gesture began */
} Neighbours;

static gboolean suits(const AditScene *scene)
{
    return scene->run && adit_model_has_ballots(scene->run->model);
}

static gboolean hold_vote(Probe *probe, const AditJob *job, GError **error)
{
    const AditModel *model = probe->run->model;
    g_autoptr(AditTable) query = adit_query_row(probe->run->data, probe->settings, error);
    if (!query || !(probe->ballot = adit_ballot_new(model, query, job, error)))
        return FALSE;
    g_clear_pointer(&probe->sheet, adit_figure_free);
    probe->sheet = adit_ballot_figure(model, probe->ballot);
    g_free(probe->chart->title);
    probe->chart->title = adit_prediction_shown(model, probe->ballot->prediction);
    return TRUE;
}

static AditPoint voter_pixel(const Probe *probe, const AditFrame *frame, gsize index)
{
    /* The rows that vote are the last of the training rows. */
    const gsize row =
        probe->places[0]->length - probe->ballot->rows->rows + probe->ballot->voters[index].row;
    const AditPoint place = {probe->places[0]->values[row], probe->places[1]->values[row]};
    return isnan(place.x + place.y) ? (AditPoint){NAN, NAN} : adit_frame_map(frame, place);
}

static void draw_voters(const Probe *probe, const AditCanvas *canvas, const AditFrame *frame,
                        AditPoint centre)
{
    const AditBallot *ballot = probe->ballot;
    const gboolean nominal = adit_table_class(ballot->rows)->labels != NULL;
    const double radius = adit_scaled(canvas, VOTER_RADIUS);
    for (gsize i = 0; i < ballot->listed; i++) {
        const AditPoint pixel = voter_pixel(probe, frame, i);
        if (!isnan(pixel.x))
            adit_draw_line(canvas, centre, pixel, adit_faded(ADIT_INK, 0.55), 1.2);
    }
    for (gsize i = ballot->listed; i-- > 0;) {
        const AditPoint pixel = voter_pixel(probe, frame, i);
        const AditPaint fill = nominal ? adit_group_paint(ballot->voters[i].value) : ADIT_PAPER;
        if (isnan(pixel.x))
            continue;
        adit_path_shape(canvas, ADIT_SHAPE_CIRCLE, pixel,
                        i < MOST_NUMBERED ? radius : 0.65 * radius);
        adit_finish_path(canvas, fill, ADIT_INK, 1.2);
        if (i < MOST_NUMBERED)
            adit_draw_text(
                canvas, adit_number_exact(i + 1).text, pixel,
                (AditTextStyle){adit_paint_on(&canvas->theme, fill), 0.78, 0.5, 0.5, .bold = TRUE});
    }
}

static void draw_probe(AditLayer *layer, const AditCanvas *canvas, const AditFrame *frame)
{
    Probe *probe = (Probe *)layer;
    const AditBallot *ballot = probe->ballot;
    const AditPoint centre = adit_frame_map(frame, probe->at);
    const double radius = adit_scaled(canvas, PROBE_RADIUS);
    probe->reach = 1.7 * radius;
    AditPaint fill = ADIT_MUTED;
    if (ballot)
        draw_voters(probe, canvas, frame, centre);
    if (ballot && ballot->count > 0 && adit_table_class(ballot->rows)->labels)
        fill = adit_group_paint(adit_argmax(ballot->prediction, probe->run->model->outputs));
    adit_path_shape(canvas, ADIT_SHAPE_CIRCLE, centre, probe->reach);
    adit_finish_path(canvas, adit_faded(fill, 0.2), ADIT_INK, 1.2);
    adit_path_shape(canvas, ADIT_SHAPE_STAR, centre, 0.85 * radius);
    adit_finish_path(canvas, fill, ADIT_INK, 1.5);
}

/* The label under the pointer, or the roundest number within a pixel of it. */
static double value_at(const AditAttribute *attribute, const AditScale *scale, double pixel)
{
    pixel = CLAMP(pixel, MIN(scale->from, scale->to), MAX(scale->from, scale->to));
    const double value = adit_scale_unmap(scale, pixel);
    if (attribute->labels)
        return fmax(fmin(round(value), adit_labels_count(attribute->labels) - 1.0), 0);
    const double digits = ceil(-log10(fabs(adit_scale_unmap(scale, pixel + 1) - value)));
    const double unit = pow(10, fabs(digits));
    const double rounded = digits > 0 ? round(value * unit) / unit : round(value / unit) * unit;
    return isfinite(rounded) ? rounded : value;
}

static void move_probe(Probe *probe, const AditFrame *frame, AditPoint pixel)
{
    const AditTable *rows = probe->run->model->training;
    probe->at = (AditPoint){value_at(probe->attributes[0], &frame->x, pixel.x),
                            value_at(probe->attributes[1], &frame->y, pixel.y)};
    for (int axis = 2; axis-- > 0;)
        if (!probe->attributes[axis]->labels || adit_labels_count(probe->attributes[axis]->labels))
            adit_query_set_value(probe->settings, probe->attributes[axis],
                                 axis ? probe->at.y : probe->at.x);
    g_clear_pointer(&probe->ballot, adit_ballot_free);
    if ((double)rows->rows * rows->input_count <= MOST_CELLS_WHILE_DRAGGING)
        hold_vote(probe, probe->job, NULL);
}

static gboolean hit_probe(AditLayer *layer, const AditFrame *frame, AditPointer pointer,
                          AditHit *hit)
{
    Probe *probe = (Probe *)layer;
    if (pointer.gesture == ADIT_DRAG || pointer.gesture == ADIT_DROP) {
        move_probe(probe, frame, pointer.at);
        g_autofree char *values = g_shell_quote(adit_settings_text(probe->settings, "values"));
        hit->view_change = g_strconcat("values=", values, NULL);
        return hit->draggable = TRUE;
    }
    const AditPoint centre = adit_frame_map(frame, probe->at);
    if (hypot(pointer.at.x - centre.x, pointer.at.y - centre.y) > probe->reach)
        return FALSE;
    hit->text = g_strdup(_("The row to predict\nDrag it to see its neighbours change"));
    hit->outline = adit_rect_inset((AditRect){centre.x, centre.y}, -probe->reach);
    return hit->round = hit->draggable = TRUE;
}

static void clear_probe(AditLayer *layer)
{
    Probe *probe = (Probe *)layer;
    adit_run_unref(probe->run);
    adit_settings_unref(probe->settings);
    adit_job_free(probe->job);
    g_clear_pointer(&probe->ballot, adit_ballot_free);
    g_clear_pointer(&probe->sheet, adit_figure_free);
    for (int axis = 0; axis < 2; axis++) {
        adit_attribute_unref(probe->attributes[axis]);
        adit_column_unref(probe->places[axis]);
    }
}

static Probe *add_probe(const AditBackdrop *backdrop, const AditRun *run,
                        const AditSettings *settings, const AditTable *query)
{
    static const AditLayerClass class = {sizeof(Probe), clear_probe, draw_probe, hit_probe};
    const AditPlane *plane = backdrop->plane;
    AditChart *chart = backdrop->chart;
    Probe *probe = (Probe *)adit_chart_add_layer(chart, &class, ADIT_ABOVE_ROWS);
    probe->chart = chart;
    probe->run = adit_run_ref(run);
    probe->settings = adit_settings_copy(settings);
    probe->job = adit_job_new();
    for (int axis = 0; axis < 2; axis++) {
        const AditScale scale = adit_scale_at_rest(&chart->axes[axis]);
        const double value = adit_table_value(query, 0, plane->columns[axis]);
        probe->attributes[axis] = adit_attribute_ref(plane->attributes[axis]);
        probe->places[axis] = adit_column_ref(backdrop->places[axis]);
        *(axis ? &probe->at.y : &probe->at.x) =
            isfinite(value) ? value : scale.low / 2 + scale.high / 2;
        if (!isfinite(value))
            adit_note_append(&chart->note, g_strdup_printf(_("The row to predict has no “%s”."),
                                                           plane->attributes[axis]->name));
    }
    adit_chart_include(chart, probe->at);
    adit_legend_add(chart->legend, _("Row to predict"), ADIT_KEY_RING, ADIT_INK, ADIT_SHAPE_STAR);
    adit_note_append(&chart->note, g_strdup(query->input_count > 2
                                                ? _("Drag the star. Its other attributes keep "
                                                    "their values, and count in the distance too.")
                                                : _("Drag the star.")));
    return probe;
}

static void draw(AditFigure *figure, const AditCanvas *canvas, AditRect bounds)
{
    Neighbours *self = (Neighbours *)figure;
    self->has_sheet = bounds.width >= adit_scaled(canvas, SHEET_FROM_WIDTH);
    const double width = self->has_sheet ? round(adit_scaled(canvas, SHEET_WIDTH)) : 0;
    bounds.width -= width;
    adit_figure_draw(self->chart, canvas, bounds);
    if (self->has_sheet)
        adit_figure_draw(self->probe->sheet, canvas,
                         (AditRect){bounds.x + bounds.width, bounds.y, width, bounds.height});
}

static gboolean is_on_sheet(const Neighbours *self, AditPoint point)
{
    return self->has_sheet && !adit_rect_contains(self->chart->bounds, point);
}

static gboolean hit_test(AditFigure *figure, AditPointer pointer, AditHit *hit)
{
    Neighbours *self = (Neighbours *)figure;
    if (pointer.gesture == ADIT_HOVER || pointer.gesture == ADIT_CLICK)
        self->on_sheet = is_on_sheet(self, pointer.at);
    return adit_figure_hit(self->on_sheet ? self->probe->sheet : self->chart, pointer, hit);
}

static gboolean enclose(AditFigure *figure, AditOutline outline, AditHit *hit)
{
    return adit_figure_enclose(((Neighbours *)figure)->chart, outline, hit);
}

static gboolean move_view(AditFigure *figure, AditMove move)
{
    const Neighbours *self = (const Neighbours *)figure;
    return adit_figure_move(
        !move.reset && is_on_sheet(self, move.at) ? self->probe->sheet : self->chart, move);
}

static void follow(AditFigure *figure, const AditFigure *former)
{
    adit_figure_follow(((Neighbours *)figure)->chart, ((const Neighbours *)former)->chart);
}

static void clear(AditFigure *figure)
{
    adit_figure_free(((Neighbours *)figure)->chart);
}

static AditFigure *build(const AditScene *scene, const AditSettings *settings, const AditJob *job,
                         GError **error)
{
    static const AditFigureClass class = {sizeof(Neighbours), clear, draw, hit_test, enclose,
                                          move_view,          follow};
    g_autoptr(AditTable) query = adit_query_row(scene->run->data, settings, error);
    g_auto(AditBackdrop) backdrop = {0};
    if (!query || !adit_backdrop_init(&backdrop, scene->run->model->training, settings, NULL, 0.55,
                                      g_strdup(_("The row to predict and its nearest neighbours")),
                                      job, error))
        return NULL;
    Probe *probe = add_probe(&backdrop, scene->run, settings, query);
    if (!hold_vote(probe, job, error))
        return NULL;
    Neighbours *self =
        (Neighbours *)adit_figure_new(&class, g_strdup(backdrop.chart->figure.description));
    self->chart = adit_chart_finish(&backdrop.chart);
    self->probe = probe;
    return &self->figure;
}

const AditView adit_neighbours_view = {
    .id = "neighbours",
    .title = N_("Neighbours"),
    .help =
        N_("A row that can be dragged over the scatter, joined to the neighbours that vote on it."),
    .places = ADIT_IN_CLASSIFY,
    .options = (const AditOption[]){ADIT_CLASS_PLANE_OPTIONS(NULL), ADIT_QUERY_OPTIONS, {0}},
    .suits = suits,
    .build = build,
};
