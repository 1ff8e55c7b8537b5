#include "plot/layers/points/cloud.h"

#include "engine/base/random.h"
#include "engine/math/simd.h"

enum {
    BATCH = 1024,
    REACH = 9, /* how near, in pixels, the pointer must be */
    MOST_OUTLINED = 1000,
    MOST_LABEL_TRIES = 300,
};

/* pixel = (position - low) * slope + offset */
typedef struct {
    AditPoint low;
    AditPoint slope;
    AditPoint offset;
    int width;
    int height;
} Grid;

/* Pixels of 1 / @ratio that cover @area. */
static Grid grid_over(const AditFrame *frame, AditRect area, double ratio)
{
    const AditScale *x = &frame->x;
    const AditScale *y = &frame->y;
    return (Grid){{x->low, y->low},
                  {ratio * (x->to - x->from) / (x->high - x->low),
                   ratio * (y->to - y->from) / (y->high - y->low)},
                  {ratio * (x->from - area.x), ratio * (y->from - area.y)},
                  (int)MAX(area.width * ratio, 1),
                  (int)MAX(area.height * ratio, 1)};
}

ADIT_INLINE AditPoint place(const AditCloud *cloud, Grid grid, gsize point)
{
    return (AditPoint){(cloud->x[point] - grid.low.x) * grid.slope.x + grid.offset.x,
                       (cloud->y[point] - grid.low.y) * grid.slope.y + grid.offset.y};
}

static AditPoint pixel_of(const AditCloud *cloud, const AditFrame *frame, gsize point)
{
    return place(cloud, grid_over(frame, (AditRect){0}, 1), point);
}

static inline gsize row_of(const AditCloud *cloud, gsize point)
{
    return cloud->rows ? cloud->rows[point] : point;
}

typedef struct {
    gsize next; /* the first point of the batch after this one */
    guint count;
    guint32 points[BATCH];
    gint32 pixels[BATCH]; /* row by row in the grid */
} Batch;

/* Finds the next points that lie in the grid; FALSE at the end. */
ADIT_VECTORISED static gboolean next_batch(const AditCloud *cloud, const Grid *shared, Batch *batch)
{
    const Grid grid = *shared;
    const gsize first = batch->next;
    const gsize count = MIN(BATCH, cloud->count - first);
    gint32 pixels[BATCH];
    ADIT_SIMD for (gsize i = 0; i < count; i++)
    {
        const AditPoint at = place(cloud, grid, first + i);
        const gboolean inside =
            (at.x >= 0) & (at.x < grid.width) & (at.y >= 0) & (at.y < grid.height);
        pixels[i] = (gint32)(inside ? at.y : 0) * grid.width + (gint32)(inside ? at.x : -1);
    }
    guint kept = 0;
    for (gsize i = 0; i < count; i++) {
        batch->points[kept] = first + i;
        batch->pixels[kept] = pixels[i];
        kept += pixels[i] >= 0;
    }
    batch->count = kept;
    batch->next += count;
    return count > 0;
}

static void draw_labels(const AditCloud *cloud, const AditCanvas *canvas, const AditFrame *frame,
                        const GArray *points, double radius)
{
    const AditMarking *marking = cloud->marking;
    g_autoptr(GArray) taken = g_array_new(FALSE, FALSE, sizeof(AditRect));
    for (guint i = 0, tries = 0; i < points->len && tries < MOST_LABEL_TRIES; i++) {
        const gsize point = g_array_index(points, guint32, i);
        const gsize row = row_of(cloud, point);
        g_autofree char *text =
            !canvas->selection || marking->selected[row] ? adit_marking_label(marking, row) : NULL;
        if (!text)
            continue;
        tries++;
        AditPoint at = pixel_of(cloud, frame, point);
        const gboolean leftwards = at.x > frame->area.x + 0.8 * frame->area.width;
        at.x += (radius * adit_marking_size(marking, row) + 3) * (leftwards ? -1 : 1);
        const AditTextStyle style = {ADIT_INK,    0.85, leftwards, 0.5, adit_scaled(canvas, 130),
                                     .halo = TRUE};
        if (adit_claim_room(taken, frame->area, adit_measure_text(canvas, text, at, style)))
            adit_draw_text(canvas, text, at, style);
    }
}

static void draw_markers(const AditCloud *cloud, const AditCanvas *canvas, const AditFrame *frame,
                         const GArray *points)
{
    const AditMarking *marking = cloud->marking;
    const double room = sqrt(frame->area.width * frame->area.height / MAX(points->len, 1));
    const double largest = MIN(adit_scaled(canvas, 4.2), 1.5 + frame->area.height / 110);
    const double radius = CLAMP(room / 6, MIN(1.9, largest), largest);
    const double usual = cloud->opacity > 0 ? cloud->opacity : points->len > 600 ? 0.7 : 0.85;
    const AditPaint edge = canvas->selection ? ADIT_INK : adit_faded(ADIT_PAPER, 0.8 * usual);
    const gboolean outlined = points->len < MOST_OUTLINED && (radius > 2.8 || cloud->cache.surface);
    for (int selected = 0; selected <= 1; selected++) {
        const gboolean bright = selected || !canvas->selection;
        for (guint i = 0; i < points->len; i++) {
            const gsize point = g_array_index(points, guint32, i);
            const gsize row = row_of(cloud, point);
            if (marking->selected[row] != selected)
                continue;
            adit_path_shape(canvas, adit_marking_shape(marking, row), pixel_of(cloud, frame, point),
                            radius * adit_marking_size(marking, row));
            adit_marking_set_source(marking, canvas->cr, row,
                                    selected ? 1
                                    : bright ? usual
                                             : ADIT_UNSELECTED_ALPHA);
            cairo_fill_preserve(canvas->cr);
            adit_finish_path(canvas, (AditPaint){0}, bright && outlined ? edge : (AditPaint){0},
                             0.7);
        }
    }
    if (marking->channels.label.table)
        draw_labels(cloud, canvas, frame, points, radius);
}

/* The points in view, or those of them that are selected; NULL if there are more than @most. */
static GArray *list_points(const AditCloud *cloud, const AditFrame *frame, gboolean selected,
                           gsize most)
{
    g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(guint32));
    const Grid grid = grid_over(frame, adit_rect_inset(frame->area, -REACH), 1);
    for (Batch batch = {0}; next_batch(cloud, &grid, &batch);) {
        for (guint i = 0; i < batch.count; i++)
            if (!selected || cloud->marking->selected[row_of(cloud, batch.points[i])])
                g_array_append_val(points, batch.points[i]);
        if (points->len > most)
            return NULL;
    }
    /* In file order the last class would cover the others. */
    AditRandom random = adit_random_seeded(1);
    adit_random_shuffle(&random, (guint32 *)(gpointer)points->data, points->len);
    return g_steal_pointer(&points);
}

static void render(AditCloud *cloud, const AditCanvas *canvas, const AditFrame *frame)
{
    const AditMarking *marking = cloud->marking;
    const Grid grid = grid_over(frame, frame->area, canvas->pixel_ratio);
    /* A few selected rows would be lost in a raster, so they get markers. */
    cloud->markers =
        canvas->selection ? list_points(cloud, frame, TRUE, cloud->most_markers / 4) : NULL;
    g_auto(AditRaster) usual = {0};
    g_auto(AditRaster) selected = {0};
    const gboolean split = canvas->selection && !cloud->markers;
    if (!adit_raster_begin(&usual, grid.width, grid.height) ||
        (split && !adit_raster_begin(&selected, grid.width, grid.height)))
        return;
    const AditRaster rasters[] = {usual, split ? selected : usual};
    gsize shown = 0;
    for (Batch batch = {0}; next_batch(cloud, &grid, &batch); shown += batch.count) {
        for (guint i = 0; i < batch.count; i++) {
            float blend[4];
            const gsize row = row_of(cloud, batch.points[i]);
            adit_raster_add(&rasters[marking->selected[row]], batch.pixels[i],
                            adit_marking_colour(marking, row, blend));
        }
    }
    const double spot = 25.0 * shown < frame->area.width * frame->area.height ? 2 : 1;
    adit_raster_cache_fill(&cloud->cache, canvas, &usual, &selected,
                           (int)round(canvas->pixel_ratio * adit_scaled(canvas, spot)));
}

void adit_cloud_draw(AditCloud *cloud, const AditCanvas *canvas, const AditFrame *frame)
{
    if (!adit_raster_cache_check(&cloud->cache, canvas, &frame->x, &frame->y)) {
        g_clear_pointer(&cloud->markers, g_array_unref);
        if (!(cloud->markers = list_points(cloud, frame, FALSE, cloud->most_markers)))
            render(cloud, canvas, frame);
    }
    adit_raster_cache_paint(&cloud->cache, canvas, cloud->opacity > 0 ? cloud->opacity : 1);
    if (cloud->markers)
        draw_markers(cloud, canvas, frame, cloud->markers);
}

gssize adit_cloud_find(const AditCloud *cloud, const AditFrame *frame, AditPoint at, AditHit *hit)
{
    const Grid grid = grid_over(frame, adit_rect_inset((AditRect){at.x, at.y}, -REACH), 1);
    double least = REACH;
    gssize nearest = -1;
    for (Batch batch = {0}; next_batch(cloud, &grid, &batch);) {
        for (guint i = 0; i < batch.count; i++) {
            const AditPoint pixel = place(cloud, grid, batch.points[i]);
            const double gap = sqrt(pow(pixel.x - REACH, 2) + pow(pixel.y - REACH, 2));
            if (gap < least) {
                least = gap;
                nearest = batch.points[i];
            }
        }
    }
    if (nearest < 0)
        return -1;
    const AditPoint pixel = pixel_of(cloud, frame, nearest);
    hit->outline = adit_rect_inset((AditRect){pixel.x, pixel.y}, -8);
    hit->round = TRUE;
    return row_of(cloud, nearest);
}

AditSelection *adit_cloud_enclose(const AditCloud *cloud, const AditFrame *frame,
                                  AditOutline outline)
{
    const AditTable *table = cloud->marking->table;
    Grid grid = grid_over(frame, frame->area, 1);
    /* Testing against a mask costs the same however many corners the lasso has. */
    grid.width = cairo_format_stride_for_width(CAIRO_FORMAT_A8, grid.width);
    cairo_surface_t *mask = cairo_image_surface_create(CAIRO_FORMAT_A8, grid.width, grid.height);
    cairo_t *cr = cairo_create(mask);
    for (guint i = 0; i < outline.count; i++)
        cairo_line_to(cr, outline.corners[i].x - frame->area.x,
                      outline.corners[i].y - frame->area.y);
    cairo_close_path(cr);
    cairo_set_fill_rule(cr, CAIRO_FILL_RULE_EVEN_ODD);
    cairo_fill_preserve(cr);
    /* Pixels on the edge are left half covered, and their points are tested exactly. */
    cairo_set_operator(cr, CAIRO_OPERATOR_SOURCE);
    cairo_set_source_rgba(cr, 0, 0, 0, 0.5);
    cairo_set_line_width(cr, 1);
    cairo_stroke(cr);
    cairo_destroy(cr);
    cairo_surface_flush(mask);
    const guint8 *coverage = cairo_image_surface_get_data(mask);
    AditSelection *rows = adit_selection_new(table->id_limit);
    for (Batch batch = {0}; coverage && next_batch(cloud, &grid, &batch);)
        for (guint i = 0; i < batch.count; i++)
            if (coverage[batch.pixels[i]] == G_MAXUINT8 ||
                (coverage[batch.pixels[i]] > 0 &&
                 adit_outline_contains(outline, pixel_of(cloud, frame, batch.points[i]))))
                adit_selection_add(rows, adit_table_id(table, row_of(cloud, batch.points[i])));
    cairo_surface_destroy(mask);
    return rows;
}

void adit_cloud_clear(AditCloud *cloud)
{
    adit_raster_cache_clear(&cloud->cache);
    g_clear_pointer(&cloud->markers, g_array_unref);
}

AditColumn *adit_cloud_positions(const AditColumn *values, const AditAxis *axis, double jitter,
                                 gint64 seed, GError **error)
{
    if (axis->kind != ADIT_AXIS_LOG && !(jitter > 0))
        return adit_column_ref(values);
    AditColumn *positions = adit_column_copy(values, error);
    /* The generator's streams for neighbouring seeds would be alike. */
    AditRandom random = adit_random_seeded((seed + 1) * 0x2545F491);
    for (gsize row = 0; positions && row < positions->length; row++) {
        if (axis->kind == ADIT_AXIS_LOG)
            positions->values[row] = log10(positions->values[row]);
        if (jitter > 0)
            positions->values[row] += jitter * (2 * adit_random_uniform(&random) - 1);
    }
    return positions;
}
