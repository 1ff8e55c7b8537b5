/* The words that tell most for each class of a multinomial or complement model. */
#include "plot/panel.h"
#include "plot/view.h"
#include "plot/views/common/choices.h"
#include "plot/views/common/texts.h"
#include "plot/views/common/worksheet.h"

enum {
    CLASS,
    WORD,
    COUNT,
    RATIO,
};

enum {
    MOST_CLASSES = 100,
};

static const char *text_at(const AditTable *words, gsize row, guint column)
{
    return adit_labels_get(words->attributes[column]->labels,
                           (guint)adit_table_value(words, row, column));
}

static AditFigure *class_figure(const AditTable *data, const AditTable *words, gsize begin,
                                gsize end)
{
    const char *name = text_at(words, begin, CLASS);
    const AditAttribute *classes = adit_table_class(data);
    const guint label = adit_labels_find(classes->labels, name);
    AditWorksheet *sheet = adit_worksheet_new(3, data, g_strdup(name));
    adit_worksheet_set_compact(sheet);
    g_autofree char *heading = g_strdup_printf("%s = %s", classes->name, name);
    const AditCell headings[] = {{heading, .bold = TRUE, .key = adit_group_paint(label)},
                                 {_("Count"), .muted = TRUE},
                                 {_("Ratio"), .muted = TRUE}};
    adit_worksheet_add_line(sheet, headings, FALSE);
    const double most =
        adit_table_value(words, begin, COUNT) * log(adit_table_value(words, begin, RATIO));
    for (gsize row = begin; row < end; row++) {
        const char *word = text_at(words, row, WORD);
        const double count = adit_table_value(words, row, COUNT);
        const double ratio = adit_table_value(words, row, RATIO);
        const AditNumberText shown = adit_weight_shown(count);
        g_autofree char *times =
            g_strdup_printf("%s×", adit_decimals_shown(ratio, ratio < 100).text);
        g_autofree char *details = g_strdup_printf(
            _("%s\n%s as frequent in %s as in the other classes"), word, times, heading);
        const AditCell cells[] = {
            {word, .details = details, .bar = adit_group_paint(label),
             .share = count * log(ratio) / most, .range_count = 1,
             .ranges = {{adit_table_find(data, word), G_MINDOUBLE, HUGE_VAL}}},
            {shown.text},
            {times},
        };
        adit_worksheet_add_line(sheet, cells, row == begin);
    }
    return adit_worksheet_figure(sheet);
}

static gboolean suits(const AditScene *scene)
{
    return adit_scene_section(scene, "top_words") != NULL;
}

static AditFigure *build(const AditScene *scene, const AditSettings *settings, const AditJob *job,
                         GError **error)
{
    const AditTable *words = adit_report_table(scene->run->report, "top_words");
    if (words->rows == 0)
        return adit_message_figure(
            g_strdup(_("No word is more frequent in one class than in the others.")));
    g_autoptr(AditPanel) panel =
        adit_panel_new(g_strdup(_("The words that tell most for each class")));
    panel->aspect = 0.7;
    panel->least_width = 260;
    gsize begin = 0;
    for (gsize end = 0; begin < words->rows && panel->cells->len < MOST_CLASSES; begin = end) {
        while (end < words->rows && text_at(words, end, CLASS) == text_at(words, begin, CLASS))
            end++;
        adit_panel_add(panel, class_figure(scene->run->data, words, begin, end));
    }
    panel->note = g_strdup(_("The ratio compares a word’s frequency with that in the other "
                             "classes. A bar is its count times the ratio’s logarithm."));
    if (begin < words->rows)
        adit_note_append(&panel->note,
                         g_strdup_printf(_("Showing the first %u classes."), MOST_CLASSES));
    return adit_panel_finish(&panel);
}

const AditView adit_words_view = {
    .id = "words",
    .title = N_("Model"),
    .help = N_("The words that tell most for each class; a click selects the rows that have one."),
    .places = ADIT_IN_CLASSIFY,
    .suits = suits,
    .build = build,
};
