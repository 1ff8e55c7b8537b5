#include "plot/views/instance/ballot-sheet.h"

#include "engine/base/sort.h"
#include "plot/view.h"
#include "plot/views/common/texts.h"

enum {
    MOST_CLASSES = 6,
    MOST_SHARES = 6,
    MOST_SHARES_ON_HOVER = 20,
    MOST_CONDITIONS = 12,
};

char *adit_prediction_shown(const AditModel *model, const double *prediction)
{
    const AditAttribute *class = adit_table_class(model->training);
    const gsize best = adit_argmax(prediction, model->outputs);
    if (class->labels ? !(prediction[best] > 0) : isnan(*prediction))
        return g_strdup(_("No prediction"));
    g_autofree char *value = adit_attribute_show(class, class->labels ? best : *prediction, 5);
    return class->labels ? g_strdup_printf(_("Predicts %s (%s)"), value,
                                           adit_probability_shown(prediction[best]).text)
                         : g_strdup_printf(_("Predicts %s"), value);
}

AditWorksheet *adit_prediction_sheet(const AditModel *model, const double *prediction,
                                     const double *votes)
{
    const AditLabels *labels = adit_table_class(model->training)->labels;
    g_autofree char *heading = adit_prediction_shown(model, prediction);
    AditWorksheet *sheet = adit_worksheet_new(votes ? 3 : 2, NULL, g_strdup(heading));
    adit_worksheet_set_compact(sheet);
    adit_worksheet_add_paragraph(sheet, (AditCell){heading, .bold = TRUE}, FALSE);
    if (!labels)
        return sheet;
    const AditCell titles[] = {{_("Class"), .muted = TRUE},
                               {votes ? _("Votes") : _("Probability"), .muted = TRUE},
                               {_("Share"), .muted = TRUE}};
    adit_worksheet_add_line(sheet, titles, FALSE);
    g_autoptr(GArray) shown = adit_largest_positions(prediction, model->outputs, MOST_CLASSES);
    for (guint i = 0; i < shown->len; i++) {
        const guint c = g_array_index(shown, guint, i);
        const AditNumberText share = adit_probability_shown(prediction[c]);
        const AditNumberText count = adit_number_shown(votes ? votes[c] : 0, 4);
        AditCell cells[] = {adit_class_cell(labels, c), {count.text}, {0}};
        cells[0].bold = c == adit_argmax(prediction, model->outputs);
        cells[votes ? 2 : 1] =
            (AditCell){share.text, .bar = adit_group_paint(c), .share = prediction[c]};
        adit_worksheet_add_line(sheet, cells, i == 0);
    }
    return sheet;
}

/* The @most largest of a voter's shares, with their attributes' names. */
static char *list_shares(const AditBallot *ballot, gsize voter, guint most, const char *separator)
{
    const AditTable *rows = ballot->rows;
    const double *shares = ballot->shares + voter * rows->input_count;
    g_autoptr(GArray) largest = adit_largest_positions(shares, rows->input_count, most);
    if (largest->len == 0)
        return g_strdup(_("No difference"));
    GString *text = g_string_new(NULL);
    double rest = 1;
    for (guint i = 0; i < largest->len; i++) {
        const guint input = g_array_index(largest, guint, i);
        rest -= shares[input];
        g_string_append_printf(text, "%s%s\u00a0%s", i ? separator : "",
                               rows->attributes[rows->inputs[input]]->name,
                               adit_probability_shown(shares[input]).text);
    }
    if (rest > 1e-9) {
        g_string_append(text, separator);
        g_string_append_printf(text, _("others\u00a0%s"), adit_probability_shown(rest).text);
    }
    return g_string_free(text, FALSE);
}

static void add_voter(AditWorksheet *sheet, const AditBallot *ballot, gsize index)
{
    const AditVoter *voter = &ballot->voters[index];
    const AditAttribute *class = adit_table_class(ballot->rows);
    g_autofree char *row = adit_table_row_name(ballot->rows, voter->row);
    g_autofree char *value = adit_attribute_show(class, voter->value, 5);
    g_autofree char *name = class->labels ? g_strdup_printf("%zu. %s", index + 1, row)
                                          : g_strdup_printf("%zu. %s: %s", index + 1, row, value);
    g_autofree char *shares = list_shares(ballot, index, MOST_SHARES, ",  ");
    g_autofree char *more = list_shares(ballot, index, MOST_SHARES_ON_HOVER, "\n");
    g_autofree char *details = g_strdup_printf("%s: %s\n%s", row, value, more);
    const AditNumberText distance = adit_number_shown(voter->distance, 3);
    const AditNumberText vote = adit_number_shown(voter->vote, 4);
    const AditCell cells[] = {
        {name, .details = details,
         .key = class->labels ? adit_group_paint(voter->value) : (AditPaint){0}},
        {distance.text, .bar = ADIT_MUTED,
         .share = voter->distance / ballot->voters[ballot->listed - 1].distance},
        {vote.text}};
    adit_worksheet_add_line(sheet, cells, TRUE);
    adit_worksheet_add_paragraph(sheet, (AditCell){shares, .details = details, .muted = TRUE},
                                 FALSE);
}

/* Takes @text. */
static void add_remark(AditWorksheet *sheet, char *text)
{
    g_autofree char *taken = text;
    adit_worksheet_add_paragraph(sheet, (AditCell){taken, .muted = TRUE}, TRUE);
}

AditFigure *adit_ballot_figure(const AditModel *model, const AditBallot *ballot)
{
    g_autofree double *votes = g_new(double, model->outputs);
    for (guint c = 0; c < model->outputs; c++)
        votes[c] = ballot->totals[c] - ballot->head_start;
    AditWorksheet *sheet = adit_prediction_sheet(model, ballot->prediction, votes);
    if (!adit_table_class(model->training)->labels)
        add_remark(sheet,
                   g_strdup_printf(_("Σ vote × value / Σ vote = %s / %s"),
                                   adit_number_shown(*ballot->prediction * *ballot->totals, 5).text,
                                   adit_number_shown(*ballot->totals, 5).text));
    const AditCell titles[] = {{_("Neighbour"), .muted = TRUE},
                               {_("Distance"), .muted = TRUE},
                               {_("Vote"), .muted = TRUE}};
    adit_worksheet_add_line(sheet, titles, TRUE);
    for (gsize i = 0; i < ballot->listed; i++)
        add_voter(sheet, ballot, i);
    if (ballot->listed < ballot->count)
        add_remark(sheet, g_strdup_printf(_("The nearest %zu of the %s rows that vote are listed."),
                                          ballot->listed, adit_count_shown(ballot->count).text));
    if (ballot->count > ballot->k)
        add_remark(sheet, g_strdup(_("Rows that tie with the last neighbour vote too.")));
    add_remark(sheet,
               g_strdup(ballot->squared ? _("The percentages are shares of the squared distance.")
                                        : _("The percentages are shares of the distance.")));
    if (ballot->head_start > 0)
        add_remark(sheet, g_strdup_printf(_("Each class also gets 1/%s of a vote."),
                                          adit_count_shown(round(1 / ballot->head_start)).text));
    return adit_worksheet_figure(sheet);
}

char *adit_rule_conditions_shown(const AditNngeModel *model, gsize rank)
{
    g_autoptr(AditLabels) conditions = adit_nnge_conditions(model, rank);
    const guint count = adit_labels_count(conditions);
    GString *text = g_string_new(count ? NULL : _("Any row"));
    for (guint i = 0; i < MIN(count, MOST_CONDITIONS); i++)
        g_string_append_printf(text, i ? "\n%s" : "%s", adit_labels_get(conditions, i));
    if (count > MOST_CONDITIONS)
        g_string_append_printf(text,
                               adit_plural("\nand %u more condition", "\nand %u more conditions",
                                           count - MOST_CONDITIONS),
                               count - MOST_CONDITIONS);
    return g_string_free(text, FALSE);
}
