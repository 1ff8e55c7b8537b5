/* Naive Bayes for one row: the factors, their products, and the division that makes probabilities.
 */
#include "engine/base/memory.h"
#include "engine/base/sort.h"
#include "plot/view.h"
#include "plot/views/common/texts.h"
#include "plot/views/common/worksheet.h"
#include "plot/views/model/arithmetic.h"

enum {
    MOST_CLASSES = 3,
    MOST_INPUTS = 20,
    MOST_DECIMALS = 7,
    DIGITS = 3,
};

typedef struct {
    const AditModel *model;
    const AditTable *query;
    const AditLabels *labels;
    const AditFactor *factors; /* a line for each input, then the priors */
    const double *probabilities;
    double *scores;  /* the logarithms of the products */
    GArray *classes; /* those that are shown; likewise the inputs */
    GArray *inputs;
    GStringChunk *texts;
} Working;

static AditNumberText power_shown(double log_value)
{
    static const char *const superscripts[] = {"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
    const double decades = log_value / G_LN10;
    /* The margin keeps 9.999 from being shown as 10.00. */
    const double exponent = floor(decades + 0.0003);
    if (fabs(exponent) > 1e6)
        return (AditNumberText){"≈ 0"};
    AditNumberText number;
    g_snprintf(number.text, sizeof number.text, "%.2f·10%s", pow(10, decades - exponent),
               exponent < 0 ? "⁻" : "");
    const AditNumberText digits = adit_number_exact(fabs(exponent));
    for (const char *digit = digits.text; *digit; digit++)
        g_strlcat(number.text, superscripts[*digit - '0'], sizeof number.text);
    return number;
}

/* To the decimal that gives the largest of a set DIGITS digits, but never fewer than two. Both
 * numbers are given as logarithms, since a product may be too small for a double. */
static AditNumberText product_shown(double log_value, double log_largest)
{
    if (log_value == -HUGE_VAL)
        return adit_number_shown(0, 1);
    const double decimals =
        fmax(DIGITS - 1 - floor(log_largest / G_LN10), 1 - floor(log_value / G_LN10));
    return decimals > MOST_DECIMALS || decimals < -DIGITS
               ? power_shown(log_value)
               : adit_decimals_shown(exp(log_value), (int)fmax(decimals, 0));
}

AditNumberText adit_factor_shown(const AditFactor *factor)
{
    const double whole = factor->total + factor->total_added;
    if (factor->kind == ADIT_FACTOR_NONE)
        return adit_number_shown(NAN, 1);
    if (factor->kind != ADIT_FACTOR_COUNT || whole == 0)
        return product_shown(factor->log_value, factor->log_value);
    AditNumberText fraction;
    g_snprintf(fraction.text, sizeof fraction.text, "%s/%s",
               adit_number_shown(factor->count + factor->added, 4).text,
               adit_number_shown(whole, 4).text);
    return fraction;
}

char *adit_factor_details(const AditFactor *factor, const char *heading)
{
    const AditNumberText value = adit_number_shown(factor->value, 4);
    const AditNumberText count = adit_weight_shown(factor->count);
    const AditNumberText total = adit_weight_shown(factor->total);
    const AditNumberText mean = adit_number_shown(factor->mean, 4);
    const AditNumberText deviation = adit_number_shown(factor->deviation, 4);
    const AditNumberText width = adit_number_shown(factor->precision, 4);
    switch (factor->kind) {
    case ADIT_FACTOR_COUNT:
        return factor->total_added > 0
                   ? g_strdup_printf("%s\n(%s + %s) / (%s + %s) = %s", heading, count.text,
                                     adit_number_shown(factor->added, 4).text, total.text,
                                     adit_number_shown(factor->total_added, 4).text, value.text)
                   : g_strdup_printf("%s\n%s / %s = %s", heading, count.text, total.text,
                                     value.text);
    case ADIT_FACTOR_DENSITY:
        return g_strdup_printf(_("%s\nThe normal density with mean %s and deviation %s is %s here"),
                               heading, mean.text, deviation.text, value.text);
    case ADIT_FACTOR_MASS:
        return g_strdup_printf(_("%s\nThe normal with mean %s and deviation %s gives an interval "
                                 "%s wide the probability %s"),
                               heading, mean.text, deviation.text, width.text, value.text);
    case ADIT_FACTOR_KERNEL:
        return g_strdup_printf(
            _("%s\nKernels of width %s give an interval %s wide the probability %s"), heading,
            deviation.text, width.text, value.text);
    default:
        return g_strdup_printf(_("%s\nA missing value or a constant attribute gives no factor"),
                               heading);
    }
}

static guint class_at(const Working *working, guint place)
{
    return g_array_index(working->classes, guint, place);
}

static const AditFactor *factor_at(const Working *working, guint input, guint label)
{
    return &working->factors[(gsize)input * working->model->outputs + label];
}

static const char *kept(const Working *working, AditNumberText number)
{
    return g_string_chunk_insert(working->texts, number.text);
}

static AditNumberText score_shown(const Working *working, double score)
{
    return product_shown(score,
                         working->scores[adit_argmax(working->scores, working->model->outputs)]);
}

/* The likeliest classes, and the inputs whose factors differ most among them. */
static gboolean choose(Working *working, GError **error)
{
    const guint outputs = working->model->outputs;
    const guint inputs = working->query->input_count;
    g_autofree guint32 *order = adit_sorted_order(working->scores, outputs, error);
    g_autofree double *keys = adit_new(double, MAX(inputs, outputs), error);
    if (!order || !keys)
        return FALSE;
    for (guint rank = 0; rank < outputs; rank++)
        keys[order[rank]] = rank + 1 + working->probabilities[order[rank]] * outputs * 4;
    working->classes = adit_largest_positions(keys, outputs, MOST_CLASSES);
    for (guint input = 0; input < inputs; input++) {
        keys[input] = G_MINDOUBLE;
        for (guint i = 1; i < working->classes->len; i++)
            keys[input] =
                fmax(keys[input], fabs(factor_at(working, input, class_at(working, i))->log_value -
                                       factor_at(working, input, class_at(working, 0))->log_value));
    }
    working->inputs = adit_largest_positions(keys, inputs, MOST_INPUTS);
    return TRUE;
}

/* The line of an input, or past the last one that of the priors. */
static void add_factors(AditWorksheet *sheet, const Working *working, guint input, gboolean ruled)
{
    const AditTable *query = working->query;
    const gboolean prior = input == query->input_count;
    g_autofree char *name =
        prior ? g_strdup(_("Prior"))
              : adit_assignment_shown(query->attributes[query->inputs[input]],
                                      adit_table_value(query, 0, query->inputs[input]));
    AditCell cells[MOST_CLASSES + 1] = {{name}};
    double total = 0;
    for (guint i = 0; i < working->classes->len; i++)
        total += factor_at(working, input, class_at(working, i))->value;
    for (guint i = 0; i < working->classes->len; i++) {
        const AditFactor *factor = factor_at(working, input, class_at(working, i));
        const char *label = adit_labels_get(working->labels, class_at(working, i));
        g_autofree char *heading =
            prior ? g_strdup_printf("P(%s)", label)
                  : g_strdup_printf("%s(%s | %s)", factor->kind == ADIT_FACTOR_DENSITY ? "f" : "P",
                                    name, label);
        cells[i + 1] = (AditCell){
            kept(working, adit_factor_shown(factor)),
            .details = adit_keep_text(working->texts, adit_factor_details(factor, heading)),
            .bar = adit_group_paint(class_at(working, i)),
            .share = factor->kind == ADIT_FACTOR_NONE ? 0 : factor->value / total};
        if (factor->kind == ADIT_FACTOR_DENSITY || factor->kind == ADIT_FACTOR_MASS)
            cells[i + 1].aside = adit_keep_text(
                working->texts, g_strdup_printf("%s ± %s", adit_number_shown(factor->mean, 3).text,
                                                adit_number_shown(factor->deviation, 2).text));
    }
    adit_worksheet_add_line(sheet, cells, ruled);
}

/* The product of the factors of the inputs that have no line. */
static AditNumberText rest_shown(const Working *working, guint label)
{
    double rest = 0;
    for (guint input = 0, next = 0; input < working->query->input_count; input++) {
        if (next < working->inputs->len && g_array_index(working->inputs, guint, next) == input)
            next++;
        else
            rest += factor_at(working, input, label)->log_value;
    }
    return product_shown(rest, rest);
}

static void add_table(AditWorksheet *sheet, const Working *working)
{
    const guint others = working->query->input_count - working->inputs->len;
    g_autofree char *rest =
        g_strdup_printf(adit_plural("%s other attribute", "%s other attributes", others),
                        adit_count_shown(others).text);
    AditCell headings[MOST_CLASSES + 1] = {0};
    AditCell rests[MOST_CLASSES + 1] = {{rest}};
    AditCell products[MOST_CLASSES + 1] = {{_("Product")}};
    AditCell shares[MOST_CLASSES + 1] = {{_("Probability"), .bold = TRUE}};
    for (guint i = 0; i < working->classes->len; i++) {
        const guint label = class_at(working, i);
        headings[i + 1] = adit_class_cell(working->labels, label);
        rests[i + 1].text = kept(working, rest_shown(working, label));
        products[i + 1].text = kept(working, score_shown(working, working->scores[label]));
        shares[i + 1] = (AditCell){
            kept(working, adit_probability_shown(working->probabilities[label])), .bold = TRUE,
            .bar = adit_group_paint(label), .share = working->probabilities[label]};
    }
    adit_worksheet_add_line(sheet, headings, FALSE);
    for (guint i = 0; i < working->inputs->len; i++)
        add_factors(sheet, working, g_array_index(working->inputs, guint, i), i == 0);
    if (others > 0)
        adit_worksheet_add_line(sheet, rests, FALSE);
    add_factors(sheet, working, working->query->input_count, FALSE);
    adit_worksheet_add_line(sheet, products, TRUE);
    adit_worksheet_add_line(sheet, shares, FALSE);
}

static const char *product_line(const Working *working, guint label)
{
    GString *line = g_string_new(NULL);
    g_string_printf(line, "%s: ", adit_labels_get(working->labels, label));
    for (guint i = 0; i < working->inputs->len; i++) {
        const AditFactor *factor =
            factor_at(working, g_array_index(working->inputs, guint, i), label);
        if (factor->kind != ADIT_FACTOR_NONE)
            g_string_append_printf(line, "%s × ", adit_factor_shown(factor).text);
    }
    if (working->inputs->len < working->query->input_count)
        g_string_append_printf(line, "%s × ", rest_shown(working, label).text);
    g_string_append_printf(
        line, "%s = %s",
        adit_factor_shown(factor_at(working, working->query->input_count, label)).text,
        score_shown(working, working->scores[label]).text);
    return adit_keep_text(working->texts, g_string_free(line, FALSE));
}

static const char *division_line(const Working *working, guint label)
{
    GString *line = g_string_new(NULL);
    g_string_printf(line, "P(%s) = %s / (", adit_labels_get(working->labels, label),
                    score_shown(working, working->scores[label]).text);
    for (guint i = 0; i < working->classes->len; i++)
        g_string_append_printf(line, "%s%s", i ? " + " : "",
                               score_shown(working, working->scores[class_at(working, i)]).text);
    g_string_append_printf(line, "%s) = %s",
                           working->classes->len < working->model->outputs ? " + …" : "",
                           adit_probability_shown(working->probabilities[label]).text);
    return adit_keep_text(working->texts, g_string_free(line, FALSE));
}

static AditCell laplace_switch(const AditSettings *settings)
{
    const gboolean on = adit_settings_is(settings, "smoothing", "laplace") &&
                        adit_settings_real(settings, "laplace") > 0;
    return (AditCell){_("Laplace correction"),
                      .details = _("Adds to every count, so that no factor is 0"),
                      .is_switch = TRUE, .on = on,
                      .scheme_change = on ? "laplace=0" : "smoothing=laplace laplace=1"};
}

static AditFigure *write_out(const Working *working)
{
    const guint best = adit_argmax(working->probabilities, working->model->outputs);
    const gboolean possible = working->probabilities[best] > 0;
    g_autofree char *outcome = adit_assignment_shown(adit_table_class(working->query), best);
    g_autofree char *heading = possible
                                   ? g_strdup_printf(_("Predicts %s"), outcome)
                                   : g_strdup(_("Every product is 0, so there is no prediction"));
    AditCell lines[MOST_CLASSES + 1];
    guint count = 0;
    for (; count < working->classes->len; count++)
        lines[count] = (AditCell){product_line(working, class_at(working, count)),
                                  .key = adit_group_paint(class_at(working, count))};
    if (possible)
        lines[count++] = (AditCell){division_line(working, best)};
    GString *description = g_string_new(heading);
    for (guint i = 0; i < count; i++)
        g_string_append_printf(description, "\n%s", lines[i].text);
    AditWorksheet *sheet =
        adit_worksheet_new(working->classes->len + 1, NULL, g_string_free(description, FALSE));
    adit_worksheet_add_paragraph(
        sheet,
        (AditCell){heading, .bold = TRUE,
                   .key = possible ? adit_group_paint(best) : (AditPaint){0}},
        FALSE);
    adit_worksheet_add_paragraph(sheet, laplace_switch(working->model->settings), FALSE);
    add_table(sheet, working);
    for (guint i = 0; i < count; i++)
        adit_worksheet_add_paragraph(sheet, lines[i], i == 0);
    g_autofree char *note =
        g_strdup_printf(_("Showing the %u likeliest of %s classes."), working->classes->len,
                        adit_count_shown(working->model->outputs).text);
    if (working->classes->len < working->model->outputs)
        adit_worksheet_add_paragraph(sheet, (AditCell){note, .muted = TRUE}, FALSE);
    return adit_worksheet_figure(sheet);
}

AditFigure *adit_bayes_arithmetic_figure(const AditModel *model, const AditTable *query,
                                         const AditJob *job, GError **error)
{
    g_autofree AditFactor *factors =
        adit_naive_bayes_explain(adit_as_naive_bayes(model), query, 0, job, error);
    g_autofree double *probabilities =
        factors ? adit_model_predict(model, query, job, error) : NULL;
    g_autofree double *scores = probabilities ? adit_new(double, model->outputs, error) : NULL;
    if (!scores)
        return NULL;
    for (gsize i = 0; i < (query->input_count + 1UL) * model->outputs; i++)
        scores[i % model->outputs] += factors[i].log_value;
    g_autoptr(GStringChunk) texts = g_string_chunk_new(1024);
    Working working = {model,         query,         adit_table_class(query)->labels,
                       factors,       probabilities, scores,
                       .texts = texts};
    if (!choose(&working, error))
        return NULL;
    AditFigure *figure = write_out(&working);
    g_array_unref(working.classes);
    g_array_unref(working.inputs);
    return figure;
}
