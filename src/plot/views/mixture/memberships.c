#include "engine/base/memory.h"
#include "engine/base/sort.h"
#include "engine/cluster/fuzzy/fuzzy-model.h"
#include "engine/cluster/mixture/mixture-model.h"
#include "plot/views/common/worksheet.h"
#include "plot/views/instance/query.h"

#include <float.h>

enum {
    /* What the inspector's width holds. */
    MOST_CLUSTERS = 3,
    MOST_FACTORS = 6,
    /* With few factors the whole product is written out, as in a textbook. */
    MOST_SPELLED_FACTORS = 4,
};

/* One row, and the clusters that it belongs to most. */
typedef struct {
    const AditModel *model;
    const AditTable *row;
    const AditLabels *names;
    const double *memberships;
    guint count;
    guint clusters[MOST_CLUSTERS];
    AditWorksheet *sheet;
} Working;

/* A third cluster with a smaller share than this is not worth a column. */
static const double SLIGHT = 1e-3;

typedef struct {
    AditNumberText of[MOST_CLUSTERS];
} Figures;

static gboolean suits(const AditScene *scene)
{
    return adit_scene_is(scene, ADIT_CLUSTER) &&
           (adit_model_mixture(scene->run->model) || adit_as_fuzzy_model(scene->run->model));
}

/* A product of many densities may be too small for a double. */
static AditNumberText shown_from_log(double logarithm)
{
    if (!(fabs(logarithm) > 600) || !isfinite(logarithm))
        return adit_number_shown(exp(logarithm), logarithm < log(1e-9)   ? 1
                                                 : logarithm < log(0.01) ? 2
                                                                         : 3);
    const double tens = floor(logarithm / G_LN10 - log10(0.95));
    AditNumberText text;
    g_snprintf(text.text, sizeof text.text, "%.0fe%.0f", exp(logarithm - tens * G_LN10), tens);
    return text;
}

static AditNumberText shown_share(double share)
{
    AditNumberText text = adit_share_shown(share);
    if (share > 0 && share < SLIGHT)
        g_snprintf(text.text, sizeof text.text, "<%s", adit_share_shown(SLIGHT).text);
    else if (share > 1 - SLIGHT)
        g_snprintf(text.text, sizeof text.text, "%s%s", share < 1 ? "≈" : "",
                   adit_share_shown(1).text);
    return text;
}

static void add_figures(const Working *working, AditCell name, const Figures *figures,
                        gboolean ruled)
{
    AditCell cells[1 + MOST_CLUSTERS] = {name};
    for (guint i = 0; i < working->count; i++)
        cells[1 + i] =
            (AditCell){figures->of[i].text, .details = name.details, .muted = name.muted};
    adit_worksheet_add_line(working->sheet, cells, ruled);
}

static void add_logarithms(const Working *working, AditCell name, const double *logarithms,
                           gboolean ruled)
{
    Figures figures;
    for (guint i = 0; i < working->count; i++)
        figures.of[i] = shown_from_log(logarithms[i]);
    add_figures(working, name, &figures, ruled);
}

static void add_headings(const Working *working)
{
    g_autofree char *name = adit_table_row_name(working->row, 0);
    AditCell cells[1 + MOST_CLUSTERS] = {{name, .bold = TRUE}};
    for (guint i = 0; i < working->count; i++)
        cells[1 + i] = adit_class_cell(working->names, working->clusters[i]);
    adit_worksheet_add_line(working->sheet, cells, FALSE);
}

static void add_memberships(const Working *working, double log_total)
{
    g_autofree char *divisor = g_strdup_printf("÷ %s", shown_from_log(log_total).text);
    AditCell cells[1 + MOST_CLUSTERS] = {{_("Share"), divisor,
                                          _("Membership\nEach figure above, divided by their sum"),
                                          .bold = TRUE}};
    Figures figures;
    double rest = 1;
    for (guint i = 0; i < working->count; i++) {
        const double share = working->memberships[working->clusters[i]];
        figures.of[i] = shown_share(share);
        cells[1 + i] = (AditCell){figures.of[i].text, .bold = TRUE,
                                  .bar = adit_group_paint(working->clusters[i]), .share = share};
        rest -= share;
    }
    adit_worksheet_add_line(working->sheet, cells, TRUE);
    const guint others = working->model->outputs - working->count;
    g_autofree char *note = g_strdup_printf(
        adit_plural("%u other cluster has %s.", "%u other clusters share %s.", others), others,
        shown_share(fmax(rest, DBL_MIN)).text);
    if (others > 0)
        adit_worksheet_add_paragraph(working->sheet, (AditCell){note, .muted = TRUE}, TRUE);
}

/* Marks the variables whose factors differ most between the clusters shown. */
static gboolean *choose_variables(const Working *working, const double *factors, guint count,
                                  GError **error)
{
    g_autofree double *sameness = adit_new(double, count, error);
    for (gsize v = 0; sameness && v < count; v++)
        for (gsize i = 1; i < working->count; i++)
            sameness[v] -= fabs(factors[i * count + v] - factors[v]);
    g_autofree guint32 *order = sameness ? adit_sorted_order(sameness, count, error) : NULL;
    gboolean *shown = order ? adit_new(gboolean, count, error) : NULL;
    for (guint rank = 0; shown && rank < (count <= MOST_FACTORS ? count : MOST_FACTORS - 1); rank++)
        shown[order[rank]] = TRUE;
    return shown;
}

static void add_factor(const Working *working, const AditVariable *variable,
                       const double *logarithms)
{
    const AditAttribute *attribute = working->row->attributes[variable->column];
    const gboolean missing = isnan(logarithms[0]);
    g_autofree char *value =
        adit_attribute_show(attribute, adit_table_value(working->row, 0, variable->column), 5);
    g_autofree char *details =
        missing ? g_strdup_printf(_("%s\nA missing value gives no factor"), attribute->name)
        : variable->kind >= ADIT_VARIABLE_POISSON
            ? g_strdup_printf(_("%s\nThe probability of %s in the cluster"), attribute->name, value)
            : g_strdup_printf(_("%s\nThe cluster’s density at %s"), attribute->name, value);
    add_logarithms(
        working,
        (AditCell){attribute->name, missing ? _("missing") : value, details, .muted = missing},
        logarithms, FALSE);
}

static void spell_out(const Working *working, const AditMixture *mixture, const double *factors,
                      const double *products)
{
    const guint count = mixture->layout->count;
    for (gsize i = 0; count <= MOST_SPELLED_FACTORS && i < working->count; i++) {
        g_autoptr(GString) text = g_string_new(
            adit_number_shown(*adit_component(mixture, working->clusters[i]).weight, 3).text);
        for (guint v = 0; v < count; v++)
            if (!isnan(factors[i * count + v]))
                g_string_append_printf(text, " × %s", shown_from_log(factors[i * count + v]).text);
        g_string_append_printf(text, " = %s", shown_from_log(products[i]).text);
        adit_worksheet_add_paragraph(
            working->sheet, (AditCell){text->str, .key = adit_group_paint(working->clusters[i])},
            i == 0);
    }
}

static gboolean work_out_mixture(const Working *working, GError **error)
{
    const AditMixture *mixture = adit_model_sharing_mixture(working->model);
    const AditMixtureLayout *layout = mixture->layout;
    g_autofree double *factors = adit_new(double, (gsize)working->count * layout->count, error);
    double products[MOST_CLUSTERS] = {0};
    for (gsize i = 0; i < working->count; i++) {
        products[i] = log(*adit_component(mixture, working->clusters[i]).weight);
        if (!factors || !adit_mixture_log_factors(mixture, working->clusters[i], working->row, 0,
                                                  factors + i * layout->count, error))
            return FALSE;
    }
    g_autofree gboolean *shown = choose_variables(working, factors, layout->count, error);
    if (!shown)
        return FALSE;
    add_logarithms(working,
                   (AditCell){_("Weight"), .details = _("Weight\nThe cluster’s share of all rows")},
                   products, TRUE);
    double others[MOST_CLUSTERS] = {0};
    for (guint v = 0; v < layout->count; v++) {
        double logarithms[MOST_CLUSTERS] = {0};
        for (gsize i = 0; i < working->count; i++) {
            logarithms[i] = factors[i * layout->count + v];
            products[i] += isnan(logarithms[i]) ? 0 : logarithms[i];
            others[i] += isnan(logarithms[i]) || shown[v] ? 0 : logarithms[i];
        }
        if (shown[v])
            add_factor(working, &layout->variables[v], logarithms);
    }
    if (layout->count > MOST_FACTORS) {
        const guint count = layout->count - (MOST_FACTORS - 1);
        g_autofree char *name = g_strdup_printf(adit_plural("%u other", "%u others", count), count);
        add_logarithms(working, (AditCell){name}, others, FALSE);
    }
    add_logarithms(working, (AditCell){_("Product")}, products, TRUE);
    const gsize best = adit_argmax(products, working->count);
    add_memberships(working, products[best] - log(working->memberships[working->clusters[best]]));
    spell_out(working, mixture, factors, products);
    if (adit_mixture_is_full(mixture) && layout->continuous > 1)
        adit_worksheet_add_paragraph(working->sheet,
                                     (AditCell){_("With full covariance, each density is given the "
                                                  "values of the attributes before it."),
                                                .muted = TRUE},
                                     TRUE);
    return TRUE;
}

static gboolean work_out_fuzzy(const Working *working, const AditJob *job, GError **error)
{
    const AditFuzzyModel *fuzzy = adit_as_fuzzy_model(working->model);
    g_autofree double *distances = adit_fuzzy_distances(fuzzy, working->row, job, error);
    if (!distances)
        return FALSE;
    const double power = 2 / (fuzzy->fuzziness - 1);
    double logarithms[MOST_CLUSTERS] = {0};
    double pulls[MOST_CLUSTERS] = {0};
    for (guint i = 0; i < working->count; i++) {
        logarithms[i] = log(distances[working->clusters[i]]);
        pulls[i] = -power * logarithms[i];
    }
    add_logarithms(
        working,
        (AditCell){_("Distance"), .details = _("Distance\nTo the cluster’s centre, after scaling")},
        logarithms, TRUE);
    g_autofree char *formula =
        g_strdup_printf(_("1 ÷ distance^%s"), adit_number_shown(power, 3).text);
    add_logarithms(
        working,
        (AditCell){_("Nearness"), formula, _("Nearness\nThe power is 2 ÷ (fuzziness − 1)")}, pulls,
        FALSE);
    const gsize best = adit_argmax(pulls, working->count);
    add_memberships(working, pulls[best] - log(working->memberships[working->clusters[best]]));
    return TRUE;
}

static gboolean choose_clusters(Working *working, GError **error)
{
    const guint k = working->model->outputs;
    g_autofree guint32 *order = adit_sorted_order(working->memberships, k, error);
    if (!order)
        return FALSE;
    working->count = MIN(k, MOST_CLUSTERS);
    working->count -= k >= MOST_CLUSTERS && working->memberships[order[k - MOST_CLUSTERS]] < SLIGHT;
    for (guint i = 0; i < working->count; i++)
        working->clusters[i] = working->count == k ? i : order[k - 1 - i];
    return TRUE;
}

static AditFigure *build(const AditScene *scene, const AditSettings *settings, const AditJob *job,
                         GError **error)
{
    const AditModel *model = scene->run->model;
    g_autoptr(AditTable) row = adit_query_row(scene->run->data, settings, error);
    g_autofree double *memberships = row ? adit_model_predict(model, row, job, error) : NULL;
    Working working = {model, row,
                       adit_scene_section(scene, "assignments")->table->attributes[0]->labels,
                       memberships};
    if (!memberships || !choose_clusters(&working, error))
        return NULL;
    const gsize best = adit_argmax(memberships, model->outputs);
    working.sheet = adit_worksheet_new(
        1 + working.count, NULL,
        g_strdup_printf(
            _("The arithmetic of a row’s memberships; the largest, %s, is of cluster %s"),
            shown_share(memberships[best]).text, adit_labels_get(working.names, best)));
    g_autoptr(AditFigure) figure = adit_worksheet_figure(working.sheet);
    add_headings(&working);
    return (adit_model_mixture(model) ? work_out_mixture(&working, error)
                                      : work_out_fuzzy(&working, job, error))
               ? g_steal_pointer(&figure)
               : NULL;
}

static const AditOption options[] = {
    ADIT_QUERY_OPTIONS,
    {0},
};

const AditView adit_memberships_view = {
    .id = "memberships",
    .title = N_("Memberships"),
    .help = N_("How one row’s memberships are worked out."),
    .options = options,
    .suits = suits,
    .build = build,
};
