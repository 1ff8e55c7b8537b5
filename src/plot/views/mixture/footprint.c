#include "plot/views/mixture/footprint.h"

#include "engine/base/memory.h"
#include "engine/cluster/mixture/mixture-model.h"
#include "engine/filter/projection/projection.h"
#include "engine/math/distributions/distributions.h"
#include "engine/table/builder.h"

enum {
    MOST_BELLS = 100,
    QUANTILES = 64,
    /* A variable this many deviations from 0 is probed near its values, to keep their digits. */
    FAR_FROM_ZERO = 1000,
};

typedef struct {
    AditPoint mean;
    double xx;
    double xy;
    double yy;
} Moments;

gboolean adit_run_has_footprint(const AditRun *run)
{
    const AditMixture *mixture = adit_model_mixture(run->model);
    return mixture && mixture->layout->numeric > 0 && mixture->k <= MOST_BELLS;
}

AditModel *adit_last_mixture(const AditRun *run, const AditJob *job, GError **error)
{
    const gsize steps = adit_steps_count(run->steps);
    if (steps == 0 || !adit_report_find(run->report, "final_assignments"))
        return adit_model_ref(run->model);
    return run->model->class->rewind(run->model, adit_steps_get(run->steps, steps - 1), job, error);
}

/* Returns FALSE if the bell has no area. */
static gboolean set_bell(AditBell *bell, double weight, Moments moments)
{
    const double a = sqrt(moments.xx);
    const double b = moments.xy / a;
    *bell =
        (AditBell){weight, moments.mean, a, b, sqrt(fmax(moments.yy - b * b, 1e-8 * moments.yy))};
    return bell->c > 0 && isfinite(a + b + bell->c + moments.mean.x + moments.mean.y);
}

static void place_on_attributes(AditFootprint *footprint, const AditPlane *plane,
                                const AditModel *model)
{
    const AditMixture *mixture = adit_model_mixture(model);
    gint v[2];
    for (int axis = 0; axis < 2; axis++) {
        const gint column = adit_table_find(model->training, plane->attributes[axis]->name);
        v[axis] = column < 0 || plane->attributes[axis]->labels
                      ? -1
                      : adit_mixture_layout_find(mixture->layout, column);
        if (v[axis] < 0 || (guint)v[axis] >= mixture->layout->numeric)
            return;
        if ((guint)v[axis] < mixture->layout->continuous)
            footprint->axes[axis] = mixture->layout->variables[v[axis]];
    }
    gboolean sound = v[0] != v[1];
    for (guint c = 0; c < mixture->k; c++) {
        const AditComponent component = adit_component(mixture, c);
        sound &= set_bell(&footprint->bells[c], *component.weight,
                          (Moments){{component.means[v[0]], component.means[v[1]]},
                                    adit_mixture_covariance(mixture, c, v[0], v[0]),
                                    adit_mixture_covariance(mixture, c, v[0], v[1]),
                                    adit_mixture_covariance(mixture, c, v[1], v[1])});
    }
    footprint->k = sound ? mixture->k : 0;
}

static double probe_base(const AditVariable *variable)
{
    return variable->kind == ADIT_VARIABLE_NORMAL &&
                   fabs(variable->offset) > FAR_FROM_ZERO * variable->unit
               ? variable->offset
               : 0;
}

static double probe_step(const AditVariable *variable)
{
    return variable->kind == ADIT_VARIABLE_NORMAL ? variable->unit : 1;
}

/* Row v moves numeric variable v by a step, row `numeric` + s takes the label of slot s, and the
 * last row is what they all start from. */
static AditTable *probe_rows(const AditModel *model, GError **error)
{
    const AditMixtureLayout *layout = adit_model_mixture(model)->layout;
    const gsize rows = layout->numeric + layout->slots + 1;
    g_autoptr(AditTableBuilder) builder = adit_table_builder_new("", rows);
    for (guint v = 0; v < layout->count; v++) {
        const AditVariable *variable = &layout->variables[v];
        const double base = probe_base(variable);
        AditColumn *column = base != 0
                                 ? adit_column_new(rows, error)
                                 : adit_column_new_sparse(rows, MAX(variable->labels, 1), error);
        for (gsize i = 0; column && i < column->stored; i++) {
            if (base != 0) {
                column->values[i] = base + (i == v) * probe_step(variable);
            } else {
                column->rows[i] = variable->labels ? layout->numeric + variable->first_slot + i : v;
                column->values[i] = variable->labels ? (double)i : probe_step(variable);
            }
        }
        if (!adit_table_builder_add(
                builder, adit_attribute_ref(model->training->attributes[variable->column]), column))
            return NULL;
    }
    return adit_table_builder_finish(builder);
}

/* A numeric variable's mean in probe steps, and in @stretch those steps to a coordinate's unit. */
static double mean_in_steps(const AditMixture *mixture, guint c, guint v, double *stretch)
{
    const AditVariable *variable = &mixture->layout->variables[v];
    const double mean = adit_component(mixture, c).means[v];
    *stretch = 1;
    if (variable->kind == ADIT_VARIABLE_NORMAL || variable->kind == ADIT_VARIABLE_POISSON)
        return mean + (variable->offset - probe_base(variable)) / variable->unit;
    const double deviation = sqrt(adit_mixture_covariance(mixture, c, v, v));
    const double median = adit_variable_decode(variable, mean);
    double gaps = 0;
    double squares = 0;
    for (int i = 0; i < QUANTILES; i++) {
        const double gap =
            adit_variable_decode(variable,
                                 mean + deviation * adit_normal_quantile((i + 0.5) / QUANTILES)) -
            median;
        gaps += gap / QUANTILES;
        squares += gap * gap / QUANTILES;
    }
    *stretch = sqrt(fmax(squares - gaps * gaps, 0)) / deviation;
    return median + gaps;
}

static void add_product(Moments *moments, double factor, AditPoint first, AditPoint second)
{
    moments->xx += factor * first.x * second.x;
    moments->xy += factor * first.x * second.y;
    moments->yy += factor * first.y * second.y;
}

/* @shifts say how far each probe row lies from the last. @slopes has room for the numeric ones. */
static Moments project(const AditMixture *mixture, guint c, const AditPoint *shifts,
                       AditPoint *slopes)
{
    const AditMixtureLayout *layout = mixture->layout;
    Moments moments = {shifts[layout->numeric + layout->slots]};
    for (guint v = 0; v < layout->numeric; v++) {
        double stretch;
        const double mean = mean_in_steps(mixture, c, v, &stretch);
        moments.mean.x += mean * shifts[v].x;
        moments.mean.y += mean * shifts[v].y;
        slopes[v] = (AditPoint){stretch * shifts[v].x, stretch * shifts[v].y};
    }
    const gboolean full = adit_mixture_is_full(mixture);
    for (guint v = 0; v < layout->numeric; v++)
        for (guint other = full ? 0 : v; other < (full ? layout->numeric : v + 1); other++)
            add_product(&moments, adit_mixture_covariance(mixture, c, v, other), slopes[v],
                        slopes[other]);
    for (guint v = layout->numeric; v < layout->count; v++) {
        AditPoint mean = {0, 0};
        for (guint label = 0; label < layout->variables[v].labels; label++) {
            const double share = adit_mixture_marginal(mixture, c, v, label);
            const AditPoint shift =
                shifts[layout->numeric + layout->variables[v].first_slot + label];
            mean = (AditPoint){mean.x + share * shift.x, mean.y + share * shift.y};
            add_product(&moments, share, shift, shift);
        }
        add_product(&moments, -1, mean, mean);
        moments.mean = (AditPoint){moments.mean.x + mean.x, moments.mean.y + mean.y};
    }
    return moments;
}

/* A projection is linear, so a component's mean and covariance on it follow from its own. */
static gboolean place_on_projection(AditFootprint *footprint, const AditPlane *plane,
                                    const AditModel *model, const AditJob *job, GError **error)
{
    const AditMixture *mixture = adit_model_mixture(model);
    g_autoptr(AditTable) probes = probe_rows(model, error);
    g_autofree AditPoint *shifts = probes ? adit_plane_place(plane, probes, job, error) : NULL;
    g_autofree AditPoint *slopes =
        shifts ? adit_new(AditPoint, mixture->layout->numeric, error) : NULL;
    if (!slopes)
        return FALSE;
    const AditPoint origin = shifts[probes->rows - 1];
    for (gsize row = 0; row + 1 < probes->rows; row++)
        shifts[row] = (AditPoint){shifts[row].x - origin.x, shifts[row].y - origin.y};
    gboolean sound = TRUE;
    for (guint c = 0; c < mixture->k; c++)
        sound &= set_bell(&footprint->bells[c], *adit_component(mixture, c).weight,
                          project(mixture, c, shifts, slopes));
    footprint->k = sound ? mixture->k : 0;
    return TRUE;
}

AditFootprint *adit_footprint_new(const AditPlane *plane, const AditModel *model,
                                  const AditJob *job, GError **error)
{
    g_autofree AditFootprint *footprint =
        g_malloc0(sizeof *footprint + model->outputs * sizeof(AditBell));
    footprint->axes[0] = footprint->axes[1] =
        (AditVariable){.kind = ADIT_VARIABLE_NORMAL, .unit = 1};
    const AditProjection *projection = adit_projection_of(plane->projection);
    if (!projection)
        place_on_attributes(footprint, plane, model);
    else if (projection->kind != ADIT_PROJECTION_NMF && projection->count > 1 &&
             !place_on_projection(footprint, plane, model, job, error))
        return NULL;
    return g_steal_pointer(&footprint);
}

AditPoint adit_footprint_point(const AditFootprint *footprint, guint c, double radius, double angle)
{
    const AditBell *bell = &footprint->bells[c];
    const AditPoint normal = {radius * cos(angle), radius * sin(angle)};
    return (AditPoint){adit_variable_decode(&footprint->axes[0], bell->mean.x + bell->a * normal.x),
                       adit_variable_decode(&footprint->axes[1], bell->mean.y + bell->b * normal.x +
                                                                     bell->c * normal.y)};
}
