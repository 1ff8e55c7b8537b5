#include "plot/views/classify/stand-ins.h"

#include "engine/base/memory.h"
#include "engine/table/builder.h"
#include "engine/table/statistics.h"

enum {
    MOST_FITTED_ROWS = 5000,
};

/* A column's value at a point: `base` at the origin, plus the slopes, within its range. */
typedef struct {
    gint axis; /* -1 unless it is one */
    double base;
    AditPoint slope;
    double low;
    double high;
} Rule;

struct AditStandIns {
    const AditPlane *plane;
    const AditTable *training;
    AditPoint origin;
    Rule *rules;
    guint others;
    gboolean follow;
    gboolean zeros;
    gboolean absent;
};

void adit_stand_ins_free(AditStandIns *self)
{
    g_free(self->rules);
    g_free(self);
}

/* In shares of the plane's range, so that no square overflows. A nominal axis explains nothing. */
static AditPoint offset_of(const AditStandIns *self, AditPoint point)
{
    const AditPlane *plane = self->plane;
    const AditPoint span = {plane->high.x - plane->low.x, plane->high.y - plane->low.y};
    return (AditPoint){
        span.x > 0 && !plane->attributes[0]->labels ? (point.x - self->origin.x) / span.x : 0,
        span.y > 0 && !plane->attributes[1]->labels ? (point.y - self->origin.y) / span.y : 0};
}

static void fit_rule(const AditStandIns *self, guint column, Rule *rule)
{
    const AditPlane *plane = self->plane;
    const gsize stride = plane->table->rows / MOST_FITTED_ROWS + 1;
    double count = 0;
    double sums[3] = {0};
    double products[2][3] = {0};
    for (gsize row = 0; row < plane->table->rows; row += stride) {
        const AditPoint at = offset_of(
            self, (AditPoint){plane->values[0]->values[row], plane->values[1]->values[row]});
        const double terms[] = {at.x, at.y,
                                adit_table_value(plane->table, row, column) - rule->base};
        if (!isfinite(terms[0] + terms[1] + terms[2]))
            continue;
        count++;
        for (int i = 0; i < 3; i++) {
            sums[i] += terms[i];
            products[0][i] += at.x * terms[i];
            products[1][i] += at.y * terms[i];
        }
    }
    if (count == 0)
        return;
    for (int axis = 0; axis < 2; axis++) {
        for (int i = 0; i < 3; i++)
            products[axis][i] -= sums[axis] * sums[i] / count;
        /* A slight ridge settles axes that are constant or collinear. */
        products[axis][axis] += 1e-9 * count;
    }
    const double *x = products[0];
    const double *y = products[1];
    const double determinant = x[0] * y[1] - x[1] * y[0];
    rule->slope = (AditPoint){(x[2] * y[1] - y[2] * x[1]) / determinant,
                              (y[2] * x[0] - x[2] * y[0]) / determinant};
    rule->base += (sums[2] - rule->slope.x * sums[0] - rule->slope.y * sums[1]) / count;
}

static void choose_rule(AditStandIns *self, guint column, const AditStatistics *statistics,
                        AditOthers others)
{
    const AditPlane *plane = self->plane;
    const AditAttribute *attribute = self->training->attributes[column];
    const gint source = adit_table_find(plane->table, attribute->name);
    Rule *rule = &self->rules[column];
    *rule = (Rule){-1, statistics->mean, {0, 0}, statistics->minimum, statistics->maximum};
    if (source >= 0 && (source == plane->columns[0] || source == plane->columns[1])) {
        rule->axis = source != plane->columns[0];
        return;
    }
    self->others++;
    if (others == ADIT_OTHERS_ABSENT && !attribute->labels) {
        rule->base = 0;
        self->absent = TRUE;
    } else if (!plane->projection && adit_table_stored_column(self->training, column)->sparse &&
               2 * statistics->nonzero < self->training->rows) {
        rule->base = 0;
        self->zeros = TRUE;
    } else if (others == ADIT_OTHERS_FOLLOW && source >= 0 && !attribute->labels) {
        fit_rule(self, source, rule);
        self->follow |= rule->slope.x != 0 || rule->slope.y != 0;
    }
}

AditStandIns *adit_stand_ins_new(const AditPlane *plane, const AditTable *training,
                                 AditOthers others, const AditJob *job, GError **error)
{
    g_autoptr(AditStandIns) self = g_new(AditStandIns, 1);
    *self =
        (AditStandIns){plane,
                       training,
                       {plane->low.x / 2 + plane->high.x / 2, plane->low.y / 2 + plane->high.y / 2},
                       adit_new(Rule, training->columns, error)};
    g_autofree AditStatistics *statistics =
        self->rules
            ? adit_statistics_new(training, training->inputs, training->input_count, job, error)
            : NULL;
    if (!statistics)
        return NULL;
    for (guint column = 0; column < training->columns; column++)
        self->rules[column] = (Rule){-1, NAN};
    for (guint i = 0; i < training->input_count; i++) {
        if (!adit_job_check(job, error))
            return NULL;
        choose_rule(self, training->inputs[i], &statistics[i], others);
    }
    return g_steal_pointer(&self);
}

static AditColumn *values_of(const AditStandIns *self, const Rule *rule, const AditPoint *points,
                             gsize count, GError **error)
{
    const gboolean constant = rule->axis < 0 && rule->slope.x == 0 && rule->slope.y == 0;
    if (constant && rule->base == 0)
        return adit_column_new_sparse(count, 0, error);
    AditColumn *column = adit_column_new(count, error);
    for (gsize i = 0; column && i < count; i++) {
        const AditPoint offset = offset_of(self, points[i]);
        const double fitted = rule->base + rule->slope.x * offset.x + rule->slope.y * offset.y;
        column->values[i] = constant                  ? rule->base
                            : rule->axis >= 0         ? (rule->axis ? points[i].y : points[i].x)
                            : self->plane->projection ? fitted
                                                      : CLAMP(fitted, rule->low, rule->high);
    }
    return column;
}

AditTable *adit_stand_ins_rows(const AditStandIns *self, const AditPoint *points, gsize count,
                               GError **error)
{
    g_autoptr(AditTableBuilder) builder = adit_table_builder_new("", count);
    for (guint column = 0; column < self->training->columns; column++)
        if (!adit_table_builder_add(builder, adit_attribute_ref(self->training->attributes[column]),
                                    values_of(self, &self->rules[column], points, count, error)))
            return NULL;
    return adit_table_builder_finish(builder);
}

char *adit_stand_ins_note(const AditStandIns *self)
{
    if (self->others == 0)
        return NULL;
    if (self->plane->projection)
        return g_strdup(_("The regions are a slice along this plane; a row may lie off it."));
    if (self->absent)
        return g_strdup(_("In the regions, every other count is 0."));
    if (self->follow)
        return g_strdup(_("In the regions, the other numbers follow their linear trend along the "
                          "axes, and labels are the commonest."));
    return g_strdup(
        self->zeros
            ? _("In the regions, the other attributes are at their mean or commonest label, or 0 "
                "if most rows have that.")
            : _("In the regions, the other attributes are at their mean or commonest label."));
}
