/* Points scattered along curves in the plane, one curve for each label of the class. */
#include "engine/generate/draws.h"

#include <math.h>

enum {
    MOST_CURVES = 20,
    POLL_EVERY = 16384,
};

typedef struct {
    double x;
    double y;
} Point;

typedef struct Curves Curves;
struct Curves {
    const char *noun;
    guint count;
    /* The point that lies the share @along of the way along a curve. */
    Point (*trace)(const Curves *curves, guint curve, double along);
    const double *shares; /* NULL if they are equal */
    double turns;
};

static AditTable *scatter_along(const Curves *curves, const AditSettings *settings,
                                const AditJob *job, GError **error)
{
    g_auto(AditDraft) draft = {0};
    if (!adit_draft_begin(&draft, settings, 2, job, error) ||
        !adit_draft_deal(&draft, curves->shares, curves->count, curves->noun, NULL, job, error))
        return NULL;
    const double noise = adit_settings_real(settings, "noise");
    double *x = adit_draft_values(&draft, 0);
    double *y = adit_draft_values(&draft, 1);
    /* Multiples of the golden ratio cover a curve evenly, so that chance leaves no gap in it. */
    const double golden = (sqrt(5) - 1) / 2;
    double along[MOST_CURVES];
    for (guint curve = 0; curve < curves->count; curve++)
        along[curve] = adit_random_uniform(&draft.random);
    for (gsize row = 0; row < draft.rows; row++) {
        if (row % POLL_EVERY == 0 && !adit_job_check(job, error))
            return NULL;
        const guint curve = (guint)draft.groups->values[row];
        along[curve] += golden - floor(along[curve] + golden);
        const Point point = curves->trace(curves, curve, along[curve]);
        x[row] = point.x + noise * x[row];
        y[row] = point.y + noise * y[row];
    }
    return adit_draft_finish(&draft, job, error);
}

static Point polar(double radius, double turns)
{
    return (Point){radius * cos(2 * G_PI * turns), radius * sin(2 * G_PI * turns)};
}

static Point trace_ring(const Curves *curves, guint curve, double along)
{
    return polar(curve + 1, along);
}

static Point trace_moon(const Curves *curves, guint curve, double along)
{
    const Point arc = polar(1, along / 2);
    return curve == 0 ? arc : (Point){1 - arc.x, 0.5 - arc.y};
}

/* Neighbouring arms are 1 apart. Length grows as the square of the radius, hence the root. */
static Point trace_spiral(const Curves *curves, guint curve, double along)
{
    const double start = 0.25;
    const double end = start + curves->turns;
    const double turns = sqrt(start * start + along * (end * end - start * start));
    return polar(turns * curves->count, turns + (double)curve / curves->count);
}

static AditTable *make_rings(const AditSettings *settings, const AditJob *job, GError **error)
{
    double circumferences[MOST_CURVES];
    for (guint ring = 0; ring < MOST_CURVES; ring++)
        circumferences[ring] = ring + 1;
    const Curves rings = {"ring", adit_settings_integer(settings, "k"), trace_ring, circumferences};
    return scatter_along(&rings, settings, job, error);
}

static AditTable *make_moons(const AditSettings *settings, const AditJob *job, GError **error)
{
    return scatter_along(&(Curves){"moon", 2, trace_moon}, settings, job, error);
}

static AditTable *make_spirals(const AditSettings *settings, const AditJob *job, GError **error)
{
    const Curves spirals = {"spiral", adit_settings_integer(settings, "k"), trace_spiral,
                            .turns = adit_settings_real(settings, "turns")};
    return scatter_along(&spirals, settings, job, error);
}

static const AditOption ring_options[] = {
    ADIT_GENERATED_ROWS_OPTION("300"),
    {"k", N_("Rings"), N_("Each is a label of the class"), ADIT_OPTION_INTEGER, "2", 1,
     MOST_CURVES},
    ADIT_GENERATED_NOISE_OPTION("0.08"),
    ADIT_SEED_OPTION,
    {0},
};

static const AditOption moon_options[] = {
    ADIT_GENERATED_ROWS_OPTION("300"),
    ADIT_GENERATED_NOISE_OPTION("0.06"),
    ADIT_SEED_OPTION,
    {0},
};

static const AditOption spiral_options[] = {
    ADIT_GENERATED_ROWS_OPTION("400"),
    {"k", N_("Spirals"), N_("Each is a label of the class"), ADIT_OPTION_INTEGER, "2", 1,
     MOST_CURVES},
    {"turns", N_("Turns"), N_("How often each winds around the centre"), ADIT_OPTION_REAL, "1.5",
     0.25, 20, 0.25},
    ADIT_GENERATED_NOISE_OPTION("0.08"),
    ADIT_SEED_OPTION,
    {0},
};

const AditGenerator adit_rings_generator = {
    "rings", N_("Rings"), N_("Circles inside each other, which no straight line parts."),
    ring_options, make_rings};

const AditGenerator adit_moons_generator = {"moons", N_("Moons"),
                                            N_("Two half circles that reach into each other."),
                                            moon_options, make_moons};

const AditGenerator adit_spirals_generator = {"spirals", N_("Spirals"),
                                              N_("Arms that wind around each other."),
                                              spiral_options, make_spirals};
