#include "plot/views/map/occupants.h"

/* Of the cell's width; a pie is larger, so that its slices can be told apart. */
static const double DISC_RADIUS = 0.36;
static const double PIE_RADIUS = 0.44;

/* In pixels at the usual font size. */
static const double LARGEST_RADIUS = 40;
static const double COUNTS_FROM = 11;

typedef struct {
    AditLayer layer;
    AditMapSheet *sheet;
    guint slices;    /* 0 for plain discs */
    double *weights; /* of each unit's slices */
} Discs;

static void draw_disc(const Discs *discs, const AditCanvas *canvas, guint unit, AditPoint centre,
                      double radius, double alpha)
{
    const AditMapModel *map = discs->sheet->map;
    double angle = -G_PI_2;
    for (guint slice = 0; slice < MAX(discs->slices, 1); slice++) {
        const double share =
            discs->slices ? discs->weights[unit * discs->slices + slice] / map->hits[unit] : 1;
        const double group = !discs->slices              ? map->unit_clusters[unit]
                             : slice + 1 < discs->slices ? (gint)slice
                                                         : -1;
        if (!(share > 0))
            continue;
        if (share < 1)
            cairo_move_to(canvas->cr, centre.x, centre.y);
        cairo_arc(canvas->cr, centre.x, centre.y, radius, angle, angle + 2 * G_PI * share);
        adit_finish_path(canvas, adit_faded(adit_group_paint(group), alpha), (AditPaint){0}, 0);
        angle += 2 * G_PI * share;
    }
}

static void draw(AditLayer *layer, const AditCanvas *canvas, const AditFrame *frame)
{
    const Discs *discs = (const Discs *)layer;
    const AditMapSheet *sheet = discs->sheet;
    const AditPoint pitch = adit_map_sheet_pitch(frame);
    const double largest = MIN(MIN(pitch.x, pitch.y) * (discs->slices ? PIE_RADIUS : DISC_RADIUS),
                               adit_scaled(canvas, LARGEST_RADIUS));
    for (guint unit = 0; unit < sheet->count; unit++) {
        const double hits = sheet->map->hits[unit];
        if (!(hits > 0) || !adit_map_sheet_shows(sheet, frame, unit))
            continue;
        const AditPoint centre = adit_frame_map(frame, adit_map_sheet_centre(sheet, unit));
        const double radius = largest * MAX(sqrt(hits / sheet->most_hits), 0.18);
        const double selected = sheet->selection ? sheet->selected_hits[unit] / hits : 1;
        if (largest > 4) {
            cairo_arc(canvas->cr, centre.x, centre.y, radius + MIN(largest / 12, 1.2), 0, 2 * G_PI);
            adit_finish_path(canvas, ADIT_PAPER, (AditPaint){0}, 0);
        }
        if (selected < 1)
            draw_disc(discs, canvas, unit, centre, radius, 1.3 * ADIT_UNSELECTED_ALPHA);
        /* A smaller pie would claim that the selected rows have the same mix of classes. */
        if (selected > 0)
            draw_disc(discs, canvas, unit, centre,
                      discs->slices ? radius : radius * MAX(sqrt(selected), 0.3), 1);
        if (discs->slices || sheet->selection || largest < adit_scaled(canvas, COUNTS_FROM))
            continue;
        const AditNumberText count = adit_number_shown(hits, 2);
        const AditTextStyle style = {
            adit_paint_on(&canvas->theme, adit_group_paint(sheet->map->unit_clusters[unit])), 0.78,
            0.5, 0.5};
        if (radius > 0.42 * canvas->theme.font_size &&
            adit_text_width(canvas, count.text, style) < 1.7 * radius)
            adit_draw_text(canvas, count.text, centre, style);
    }
}

static void clear(AditLayer *layer)
{
    adit_map_sheet_unref(((Discs *)layer)->sheet);
    g_free(((Discs *)layer)->weights);
}

static Discs *add_discs(AditChart *chart, AditMapSheet *sheet)
{
    static const AditLayerClass class = {sizeof(Discs), clear, draw};
    Discs *discs = (Discs *)adit_chart_add_layer(chart, &class, ADIT_ABOVE_ROWS);
    discs->sheet = adit_map_sheet_ref(sheet);
    return discs;
}

void adit_chart_add_hits(AditChart *chart, AditMapSheet *sheet)
{
    add_discs(chart, sheet);
}

void adit_chart_add_pies(AditChart *chart, AditMapSheet *sheet)
{
    Discs *discs = add_discs(chart, sheet);
    discs->slices = adit_labels_count(adit_table_class(sheet->map->model.training)->labels) + 1;
    discs->weights = g_new0(double, (gsize)sheet->count * discs->slices);
    for (gsize unit = 0; unit < sheet->count; unit++)
        adit_map_sheet_count_classes(sheet, unit, discs->weights + unit * discs->slices);
}
