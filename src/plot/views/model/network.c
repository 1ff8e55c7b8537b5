/* A Bayesian network, and the table of one of its nodes. */
#include "plot/view.h"
#include "plot/views/common/texts.h"
#include "plot/views/common/worksheet.h"
#include "plot/views/model/network-graph.h"

enum {
    MOST_LINES = 500,
    MOST_VALUES = 60,
};

static const AditAttribute *attribute_of(const AditNetwork *network, guint node)
{
    return network->table->attributes[network->nodes[node].column];
}

/* The parents' names or, for a @line from 0, their labels in it. */
static char *list_parents(const AditNetwork *network, const AditNetworkNode *node, gssize line)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < node->parent_count; i++)
        g_string_append_printf(text, "%s%s", i ? ", " : "",
                               line < 0 ? attribute_of(network, node->parents[i])->name
                                        : adit_network_parent_label(network, node, line, i));
    return g_string_free(text, FALSE);
}

static AditFigure *table_figure(const AditNetwork *network, guint chosen)
{
    const AditNetworkNode *node = &network->nodes[chosen];
    const AditAttribute *attribute = attribute_of(network, chosen);
    const gsize lines = adit_network_lines(network, node);
    const guint values = MIN(node->values, MOST_VALUES);
    g_autofree char *parents = list_parents(network, node, -1);
    g_autofree char *title =
        g_strdup_printf("P(%s%s%s)", attribute->name, node->parent_count ? " | " : "", parents);
    AditWorksheet *sheet = adit_worksheet_new(
        values + 1, NULL, g_strdup_printf(_("A Bayesian network, and the table %s"), title));
    adit_worksheet_set_compact(sheet);
    adit_worksheet_add_paragraph(sheet, (AditCell){title, .bold = TRUE}, FALSE);
    AditCell cells[MOST_VALUES + 1] = {{parents, .muted = TRUE}};
    for (guint value = 0; value < values; value++)
        cells[value + 1] =
            (AditCell){adit_labels_get(attribute->labels, value),
                       .details = adit_labels_get(attribute->labels, value), .muted = TRUE};
    adit_worksheet_add_line(sheet, cells, FALSE);
    for (gsize line = 0; line < MIN(lines, MOST_LINES); line++) {
        g_autofree char *given = list_parents(network, node, line);
        AditNumberText texts[MOST_VALUES];
        cells[0] = (AditCell){given};
        for (guint value = 0; value < values; value++) {
            const double probability = node->probabilities[line * node->values + value];
            texts[value] = adit_decimals_shown(probability, 3);
            cells[value + 1] = (AditCell){
                texts[value].text, .bar = adit_paint(ADIT_PAINT_SHADE, 0.8), .share = probability};
        }
        adit_worksheet_add_line(sheet, cells, line == 0);
    }
    g_autofree char *note =
        g_strdup_printf(_("This is the start of a table of %s × %s."), adit_count_shown(lines).text,
                        adit_count_shown(node->values).text);
    if (lines > MOST_LINES || values < node->values)
        adit_worksheet_add_paragraph(sheet, (AditCell){note, .muted = TRUE}, FALSE);
    return adit_worksheet_figure(sheet);
}

static gboolean suits(const AditScene *scene)
{
    return scene->run && adit_as_network(scene->run->model);
}

static AditFigure *build(const AditScene *scene, const AditSettings *settings, const AditJob *job,
                         GError **error)
{
    const AditNetwork *network = adit_as_network(scene->run->model);
    guint chosen = 0;
    for (guint node = 1; node < network->node_count; node++)
        if (network->nodes[node].parent_count > network->nodes[chosen].parent_count)
            chosen = node;
    const gint column = adit_settings_column(settings, "node", network->table,
                                             network->nodes[chosen].column, error);
    if (column < 0)
        return NULL;
    for (chosen = 0; chosen < network->node_count; chosen++)
        if (network->nodes[chosen].column == (guint)column)
            return adit_network_graph_new(network, chosen, table_figure(network, chosen));
    return adit_fail_null(error, ADIT_ERROR_USAGE, _("“%s” is not in the network"),
                          network->table->attributes[column]->name);
}

static const AditOption options[] = {
    {"node", N_("Table of"), N_("The node whose probabilities are shown"), ADIT_OPTION_ATTRIBUTE,
     .automatic = N_("Most parents")},
    {0},
};

const AditView adit_network_view = {
    .id = "network",
    .title = N_("Model"),
    .help = N_("Which attributes depend on which; a click on a node shows its probabilities."),
    .places = ADIT_IN_CLASSIFY,
    .options = options,
    .suits = suits,
    .build = build,
};
