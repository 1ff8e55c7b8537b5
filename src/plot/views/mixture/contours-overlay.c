#include "engine/base/sort.h"
#include "engine/math/elementary.h"
#include "plot/layers/image.h"
#include "plot/views/mixture/footprint.h"
#include "plot/views/mixture/isolines.h"

enum {
    /* The density is sampled about this often for whatever is in view, so zooming keeps it smooth.
     */
    SAMPLES = 30000,
    POINTS_A_BELL = 256,
};

/* Each band, with those inside it, is the smallest region that holds this share of the mixture. */
static const double HELD[] = {0.99, 0.9, 0.7, 0.5, 0.3, 0.1};

/* Farther than this many deviations, a bell adds nothing that could be seen. */
static const double REACH = 6;
static const double LEAST_LOG_DENSITY = -700;

typedef struct {
    AditLayer layer;
    AditFootprint *footprint;
    double levels[G_N_ELEMENTS(HELD)]; /* log densities */
} Contours;

/* The samples along one axis. */
typedef struct {
    double coordinate; /* NAN outside the variable's range */
    double log_factor;
} Station;

ADIT_INLINE double bell_density(const AditBell *bell, double x, double y)
{
    const double across = (x - bell->mean.x) / bell->a;
    const double up = (y - bell->mean.y - bell->b * across) / bell->c;
    const double squared = across * across + up * up;
    return squared < REACH * REACH
               ? bell->weight / (2 * G_PI * bell->a * bell->c) * adit_exp(-squared / 2)
               : 0;
}

static Station station_at(const AditVariable *axis, double value)
{
    const double coordinate = adit_variable_encode(axis, value);
    return (Station){coordinate, isnan(coordinate) ? 0 : adit_variable_log_factor(axis, value)};
}

static double log_density(double sum, Station x, Station y)
{
    return sum > 1e-300 ? fmax(adit_log(sum) + x.log_factor + y.log_factor, LEAST_LOG_DENSITY)
                        : LEAST_LOG_DENSITY;
}

/* A sunflower's spiral spreads points over each bell as its weight is spread. */
static gboolean find_levels(Contours *contours, GError **error)
{
    const AditFootprint *footprint = contours->footprint;
    const gsize count = (gsize)footprint->k * POINTS_A_BELL;
    g_autofree double *densities = g_new(double, count);
    for (gsize i = 0; i < count; i++) {
        const double radius = adit_bell_radius((i % POINTS_A_BELL + 0.5) / POINTS_A_BELL);
        const AditPoint point =
            adit_footprint_point(footprint, i / POINTS_A_BELL, radius, 2.39996323 * i);
        const Station x = station_at(&footprint->axes[0], point.x);
        const Station y = station_at(&footprint->axes[1], point.y);
        double sum = 0;
        for (guint c = 0; c < footprint->k; c++)
            sum += bell_density(&footprint->bells[c], x.coordinate, y.coordinate);
        densities[i] = log_density(sum, x, y);
    }
    g_autofree guint32 *order = adit_sorted_order(densities, count, error);
    double held = 1;
    for (gsize i = 0, band = 0; order && i < count; i++) {
        held -= footprint->bells[order[i] / POINTS_A_BELL].weight / POINTS_A_BELL;
        for (; band < G_N_ELEMENTS(HELD) && held < HELD[band]; band++)
            contours->levels[band] = densities[order[i]];
    }
    return order != NULL;
}

/* Adds the bell's red, green and blue, and its density, to four planes of @sums. */
ADIT_VECTORISED static void add_bell(AditBell bell, AditColour colour, const AditSurface *surface,
                                     const Station *stations, double *sums)
{
    const gsize plane = (gsize)surface->columns * surface->rows;
    gsize first = 1;
    gsize end = surface->columns - 1;
    while (first < end && !(fabs(stations[first].coordinate - bell.mean.x) < REACH * bell.a))
        first++;
    while (first < end && !(fabs(stations[end - 1].coordinate - bell.mean.x) < REACH * bell.a))
        end--;
    for (gsize j = 1; j + 1 < surface->rows; j++) {
        const double y = stations[surface->columns + j].coordinate;
        double *line = sums + j * surface->columns;
        if (!(fabs(y - bell.mean.y) < REACH * hypot(bell.b, bell.c)))
            continue;
        ADIT_SIMD for (gsize i = first; i < end; i++)
        {
            const double density = bell_density(&bell, stations[i].coordinate, y);
            line[i] += density * colour.red;
            line[plane + i] += density * colour.green;
            line[2 * plane + i] += density * colour.blue;
            line[3 * plane + i] += density;
        }
    }
}

/* Writes the surface's log densities. Returns the clusters' colours there, mixed by membership. */
static cairo_pattern_t *sample(const AditFootprint *footprint, const AditTheme *theme,
                               const AditFrame *frame, const AditSurface *surface, double *values)
{
    const gsize count = (gsize)surface->columns * surface->rows;
    g_autofree Station *stations = g_new(Station, surface->columns + surface->rows);
    Station *downwards = stations + surface->columns;
    for (guint i = 0; i < surface->columns; i++)
        stations[i] =
            station_at(&footprint->axes[0],
                       adit_scale_unmap(&frame->x, surface->origin.x + i * surface->pitch));
    for (guint j = 0; j < surface->rows; j++)
        downwards[j] =
            station_at(&footprint->axes[1],
                       adit_scale_unmap(&frame->y, surface->origin.y + j * surface->pitch));
    g_autofree double *sums = g_new0(double, 4 * count);
    for (guint c = 0; c < footprint->k; c++)
        add_bell(footprint->bells[c], adit_colour(theme, adit_group_paint(c)), surface, stations,
                 sums);
    cairo_surface_t *image =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, surface->columns, surface->rows);
    guint32 *pixels = (guint32 *)cairo_image_surface_get_data(image);
    for (gsize i = 0; i < count; i++) {
        const double sum[] = {sums[i], sums[count + i], sums[2 * count + i], sums[3 * count + i]};
        values[i] =
            log_density(sum[3], stations[i % surface->columns], downwards[i / surface->columns]);
        if (pixels && sum[3] > 1e-300)
            pixels[i] = adit_pack_colour(
                (AditColour){sum[0] / sum[3], sum[1] / sum[3], sum[2] / sum[3], 1});
    }
    cairo_surface_mark_dirty(image);
    cairo_pattern_t *colours = cairo_pattern_create_for_surface(image);
    cairo_surface_destroy(image);
    const double scale = 1 / surface->pitch;
    cairo_pattern_set_matrix(colours,
                             &(cairo_matrix_t){scale, 0, 0, scale, 0.5 - surface->origin.x * scale,
                                               0.5 - surface->origin.y * scale});
    cairo_pattern_set_filter(colours, CAIRO_FILTER_BILINEAR);
    return colours;
}

static void draw(AditLayer *layer, const AditCanvas *canvas, const AditFrame *frame)
{
    const Contours *contours = (const Contours *)layer;
    const AditRect area = frame->area;
    const double pitch = fmax(sqrt(area.width * area.height / SAMPLES), 2);
    AditSurface surface = {NULL,
                           (guint)(area.width / pitch) + 6,
                           (guint)(area.height / pitch) + 6,
                           {area.x - 2 * pitch, area.y - 2 * pitch},
                           pitch};
    g_autofree double *values = g_new(double, (gsize)surface.columns *surface.rows);
    surface.values = values;
    cairo_pattern_t *colours = sample(contours->footprint, &canvas->theme, frame, &surface, values);
    cairo_t *cr = canvas->cr;
    /* The bands darken one mask, so that the colours are spread over the pixels only once. */
    cairo_push_group_with_content(cr, CAIRO_CONTENT_ALPHA);
    for (gsize band = 0; band < G_N_ELEMENTS(HELD); band++) {
        adit_path_isolines(cr, &surface, fmax(contours->levels[band], LEAST_LOG_DENSITY));
        cairo_set_source_rgba(cr, 0, 0, 0, canvas->selection ? 0.04 : 0.085);
        cairo_fill(cr);
    }
    cairo_pattern_t *mask = cairo_pop_group(cr);
    cairo_set_source(cr, colours);
    cairo_mask(cr, mask);
    cairo_pattern_destroy(mask);
    cairo_pattern_destroy(colours);
}

static void clear(AditLayer *layer)
{
    g_free(((Contours *)layer)->footprint);
}

static gboolean add(AditChart *chart, const AditPlane *plane, const AditRun *run,
                    const AditJob *job, GError **error)
{
    static const AditLayerClass class = {sizeof(Contours), clear, draw};
    g_autofree AditFootprint *footprint = adit_footprint_new(plane, run->model, job, error);
    if (!footprint || footprint->k == 0)
        return footprint != NULL;
    Contours *contours = (Contours *)adit_chart_add_layer(chart, &class, ADIT_BELOW_ROWS);
    contours->footprint = g_steal_pointer(&footprint);
    adit_legend_add(chart->legend, _("Density"), ADIT_KEY_BOX, adit_faded(ADIT_MUTED, 0.35),
                    ADIT_SHAPE_SQUARE);
    return find_levels(contours, error);
}

const AditOverlay adit_contours_overlay = {"contours", N_("Density contours"),
                                           .suits = adit_run_has_footprint, .add = add};
