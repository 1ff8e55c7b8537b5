#include "engine/base/parallel.h"
#include "plot/panel.h"
#include "plot/views/distribution/bar-chart.h"

enum {
    ON_A_PAGE = ADIT_DISTRIBUTIONS_ON_A_PAGE,
    MOST_BARS = 20,
};

/* Under the bars, a click opens the attribute's own histogram. */
typedef struct {
    AditLayer layer;
    char *name;
} Link;

typedef struct {
    AditBarsRequest first;
    AditJob job;
    AditFigure *cells[ON_A_PAGE];
} Page;

static void clear_link(AditLayer *layer)
{
    g_free(((Link *)layer)->name);
}

static void draw_link(AditLayer *layer, const AditCanvas *canvas, const AditFrame *frame)
{
}

static gboolean hit_link(AditLayer *layer, const AditFrame *frame, AditPointer pointer,
                         AditHit *hit)
{
    const char *name = ((const Link *)layer)->name;
    g_autofree char *quoted = g_shell_quote(name);
    hit->text = g_strdup_printf(_("%s\nClick to enlarge"), name);
    hit->view_change = g_strconcat("histogram attribute=", quoted, NULL);
    return TRUE;
}

static void build_cell(Page *page, const AditChunk *chunk)
{
    static const AditLayerClass link_class = {sizeof(Link), clear_link, draw_link, hit_link};
    AditBarsRequest request = page->first;
    request.column += chunk->begin;
    const AditAttribute *attribute = request.table->attributes[request.column];
    g_autofree char *title = adit_name_with_role(attribute);
    AditChart *chart = adit_bar_chart_new(request, (AditBarStyle){title}, &page->job, chunk->error);
    if (chart)
        ((Link *)adit_chart_add_layer(chart, &link_class, ADIT_BELOW_ROWS))->name =
            g_strdup(attribute->name);
    page->cells[chunk->begin] = (AditFigure *)chart;
}

static gboolean suits(const AditScene *scene)
{
    return scene->table->columns > 0;
}

static AditFigure *build(const AditScene *scene, const AditSettings *settings, const AditJob *job,
                         GError **error)
{
    const AditTable *table = scene->table;
    const gint around = adit_settings_column(settings, "attribute", table, 0, error);
    Page page = {{table, around - around % ON_A_PAGE, -1, MOST_BARS}, adit_job_aside(job)};
    if (around < 0 || !adit_bar_colour(settings, table, &page.first.colour_column, error))
        return NULL;
    const guint count = MIN(table->columns - page.first.column, ON_A_PAGE);
    const gboolean done = adit_parallel_for(job, count, 1, build_cell, &page, error);

    g_autoptr(AditPanel) panel = adit_panel_new(g_strdup(_("The distribution of each attribute")));
    for (guint i = 0; i < count; i++)
        adit_panel_add(panel, page.cells[i]);
    if (!done)
        return NULL;
    if (page.first.colour_column >= 0)
        adit_legend_add_groups(panel->legend, table, page.first.colour_column, ADIT_KEY_BOX);
    if (count < table->columns)
        panel->note = g_strdup_printf(
            _("Attributes %s to %s of %s; choose another attribute to see those around it"),
            adit_count_shown(page.first.column + 1).text,
            adit_count_shown(page.first.column + count).text,
            adit_count_shown(table->columns).text);
    if (!adit_settings_is_auto(settings, "attribute"))
        adit_panel_point_out(&panel->figure, around % ON_A_PAGE);
    panel->aspect = 1.02;
    return adit_panel_finish(&panel);
}

static const AditOption options[] = {
    {"attribute", N_("Attribute"), N_("Of wide data, the attributes around this one are shown"),
     ADIT_OPTION_ATTRIBUTE, .automatic = N_("The first"), .hidden = TRUE},
    ADIT_BAR_COLOUR_OPTION,
    {0},
};

const AditView adit_distributions_view = {
    .id = "distributions",
    .title = N_("Distributions"),
    .help = N_("A small histogram of every attribute, coloured by class."),
    .places = ADIT_IN_PREPROCESS,
    .options = options,
    .suits = suits,
    .build = build,
};
