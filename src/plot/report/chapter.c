/* What a report says of one run, and in what order. */
#include "plot/report/blocks.h"

#include "engine/evaluate/inspect/naming.h"
#include "engine/evaluate/inspect/portraits.h"
#include "engine/scheme/report-text.h"
#include "plot/panel.h"
#include "plot/views/common/worksheet.h"

enum {
    MOST_NAMES = 12,
    FIGURE_WIDTH = 760,
    FIGURE_HEIGHT = 440,
    FIGURE_GROWTH = 20,
    TALLEST_FIGURE = 1020,
};

/* The views that a reader expects whether or not they were opened, where they suit. */
static const char *const usual_views[][12] = {
    [ADIT_FILTER] = {"scree", "biplot", "loadings", "sources", "parts", "top-words"},
    [ADIT_CLASSIFY] = {"confusion", "predicted", "tree", "network", "words", "best-k", "roc"},
    [ADIT_ASSOCIATE] = {"support-confidence", "rule-graph"},
    [ADIT_CLUSTER] = {"scatter", "mixture", "map", "map-labels", "dendrogram", "concepts",
                      "k-distance", "silhouette", "profiles"},
};

/* Takes @value. */
static void put_fact(AditBlock *facts, const char *name, char *value)
{
    adit_block_put(facts, name);
    adit_block_take(facts, value);
}

static char *show_option(const AditSettings *settings, const AditOption *option)
{
    if (adit_settings_is_auto(settings, option->id))
        return g_strdup(_(option->automatic));
    switch (option->type) {
    case ADIT_OPTION_CHOICE:
        return g_strdup(_(option->choices[adit_settings_choice(settings, option->id)].title));
    case ADIT_OPTION_BOOLEAN:
        return g_strdup(adit_settings_boolean(settings, option->id) ? _("on") : _("off"));
    case ADIT_OPTION_REAL:
        return g_strdup(adit_number_shown(adit_settings_real(settings, option->id), 6).text);
    default:
        return g_strdup(adit_settings_text(settings, option->id));
    }
}

/* The advanced options are left out while they have their defaults. */
static void put_options(AditBlock *facts, const AditSettings *settings)
{
    g_autoptr(AditSettings) defaults = adit_settings_new_for(settings->id, settings->options);
    for (guint i = 0; i < settings->count; i++) {
        const AditOption *option = &settings->options[i];
        const gboolean changed = !g_str_equal(settings->values[i], defaults->values[i]);
        if (!option->hidden && *settings->values[i] && (changed || !option->advanced) &&
            adit_settings_applies(settings, option))
            put_fact(facts, _(option->title), show_option(settings, option));
    }
}

static void put_names(AditBlock *facts, const char *title, const AditTable *table, AditRole role)
{
    g_autoptr(GString) names = g_string_new(NULL);
    guint count = 0;
    for (guint column = 0; column < table->columns; column++)
        if (table->attributes[column]->role == role && count++ < MOST_NAMES)
            g_string_append_printf(names, "%s%s", names->len ? ", " : "",
                                   table->attributes[column]->name);
    /* Translators: the first few names of a long list, and how many it has. */
    if (count > MOST_NAMES)
        put_fact(facts, title,
                 g_strdup_printf(_("%s … (%s in all)"), names->str, adit_count_shown(count).text));
    else if (count > 0)
        put_fact(facts, title, g_strdup(names->str));
}

static char *show_shape(const char *name, const AditTable *table)
{
    g_autofree char *rows = g_strdup_printf(adit_plural("%s row", "%s rows", table->rows),
                                            adit_count_shown(table->rows).text);
    g_autofree char *columns =
        g_strdup_printf(adit_plural("%s attribute", "%s attributes", table->columns),
                        adit_count_shown(table->columns).text);
    return name ? g_strjoin(" · ", name, rows, columns, NULL)
                : g_strjoin(" · ", rows, columns, NULL);
}

static void add_data(GPtrArray *blocks, const AditChapter *chapter, const char *data_name)
{
    const AditPipeline *pipeline = chapter->pipeline;
    const AditRun *run = chapter->scene.run;
    const AditTable *table = run ? run->data : chapter->scene.table;
    AditBlock *facts = adit_blocks_add(blocks, ADIT_BLOCK_FACTS, _("Data"), 2);
    put_fact(facts, _("Source"), show_shape(data_name, adit_pipeline_stage(pipeline, 0)->table));
    for (guint length = 1; length <= pipeline->length; length++) {
        const AditSettings *filter = adit_pipeline_stage(pipeline, length)->filter->settings;
        g_autofree char *name = g_strdup_printf(_("Filter %u"), length);
        g_autofree char *summary = adit_settings_summary(filter);
        put_fact(facts, name,
                 g_strjoin(" · ", _(filter->scheme->title), *summary ? summary : NULL, NULL));
    }
    if (pipeline->length > 0)
        put_fact(facts, _("After the filters"), show_shape(NULL, pipeline->table));
    put_names(facts, _("Inputs"), table, ADIT_ROLE_INPUT);
    put_names(facts, _("Class"), table, ADIT_ROLE_CLASS);
    put_names(facts, _("Left out"), table, ADIT_ROLE_IGNORED);
    if (run && run->request.test)
        put_fact(facts, _("Test file"), show_shape(run->request.test->name, run->request.test));
}

static void add_settings(GPtrArray *blocks, const AditRun *run)
{
    const AditScheme *scheme = adit_run_scheme(run);
    AditBlock *facts = adit_blocks_add(blocks, ADIT_BLOCK_FACTS, _("Settings"), 2);
    put_fact(facts, _("Method"), g_strdup(_(scheme->help)));
    put_options(facts, run->request.settings);
    put_options(facts, run->request.setup);
    put_fact(facts, _("Scheme string"), adit_settings_to_text(run->request.settings));
    if (!adit_settings_option(run->request.settings, "seed") ||
        adit_settings_is_auto(run->request.settings, "seed"))
        put_fact(facts, _("Seed"), g_strdup_printf("%" G_GINT64_FORMAT, run->seed));
    facts->note = g_strdup(scheme->citation);
}

static void add_headlines(GPtrArray *blocks, const AditReport *report)
{
    AditBlock *block = NULL;
    for (guint i = 0; i < report->sections->len; i++) {
        const AditSection *section = report->sections->pdata[i];
        if (!(section->flags & ADIT_HEADLINE))
            continue;
        block = block ? block : adit_blocks_add(blocks, ADIT_BLOCK_HEADLINES, NULL, 2);
        adit_block_put(block, adit_section_show(section, section->values[0]).text);
        adit_block_put(block, _(section->title));
    }
}

static void add_warnings(GPtrArray *blocks, const AditReport *report)
{
    if (!report->warnings[0])
        return;
    AditBlock *block = adit_blocks_add(blocks, ADIT_BLOCK_TEXT, _("Notes"), 1);
    for (char **warning = report->warnings; *warning; warning++)
        adit_block_put(block, *warning);
}

/* Takes @text, and puts it after @title. */
static void put_line(AditBlock *card, const char *title, GString *text)
{
    if (text->len > 0)
        adit_block_take(card, g_strjoin(" ", title, text->str, NULL));
    g_string_free(text, TRUE);
}

static GString *name_rows(const AditTable *table, const guint32 *rows, guint count)
{
    GString *names = g_string_new(NULL);
    for (guint i = 0; i < count; i++) {
        g_autofree char *name = adit_table_row_name(table, rows[i]);
        g_string_append_printf(names, "%s%s", i ? ", " : "", name);
    }
    return names;
}

static AditBlock *add_card(GPtrArray *blocks, const AditRun *run, const AditPortrait *portrait)
{
    const char *name = adit_labels_get(adit_cluster_names(run), portrait->cluster);
    g_autofree char *number = g_strdup_printf(_("Cluster %u"), portrait->cluster + 1);
    g_autofree char *size = g_strdup_printf(adit_plural("%s row", "%s rows", portrait->size),
                                            adit_count_shown(portrait->size).text);
    const gboolean named = !g_str_equal(name, adit_number_exact(portrait->cluster + 1).text);
    AditBlock *card = adit_blocks_add(blocks, ADIT_BLOCK_CARD, NULL, 1);
    card->group = portrait->cluster;
    adit_block_take(card, named ? g_strjoin(" · ", number, name, size, NULL)
                                : g_strjoin(" · ", number, size, NULL));
    for (char **trait = portrait->traits; *trait; trait++)
        adit_block_put(card, *trait);
    if (portrait->main_class)
        adit_block_take(card, g_strdup_printf(_("Class: %s"), portrait->main_class));
    put_line(card, _("Typical:"), name_rows(run->data, portrait->typical, portrait->typical_count));
    put_line(card, _("Outliers:"),
             name_rows(run->data, portrait->outliers, portrait->outlier_count));
    return card;
}

static gboolean add_cards(GPtrArray *blocks, const AditRun *run, const AditJob *job, GError **error)
{
    g_autoptr(GArray) portraits = adit_portraits_new(run, job, error);
    if (!portraits)
        return FALSE;
    const double clusters = adit_report_number(run->report, "clusters");
    for (guint i = 0; i < portraits->len; i++) {
        AditBlock *card = add_card(blocks, run, &g_array_index(portraits, AditPortrait, i));
        card->title = i ? NULL : g_strdup(_("Clusters"));
        if (i + 1 == portraits->len && portraits->len < clusters)
            card->note = g_strdup_printf(_("Showing the %u largest of %s clusters."),
                                         portraits->len, adit_count_shown(clusters).text);
    }
    return TRUE;
}

static const AditSettings *chosen_settings(const AditChapter *chapter, const AditView *view)
{
    for (guint i = 0; i < chapter->views->len; i++)
        if (g_str_equal(((const AditSettings *)chapter->views->pdata[i])->id, view->id))
            return chapter->views->pdata[i];
    return NULL;
}

static gboolean is_wanted(const AditChapter *chapter, const AditView *view)
{
    const AditRun *run = chapter->scene.run;
    return (chosen_settings(chapter, view) ||
            (run && g_strv_contains(usual_views[adit_run_scheme(run)->kind], view->id))) &&
           view->suits(&chapter->scene);
}

/* How much of the figure a window would scroll to. */
static AditPoint find_overflow(AditFigure *figure, AditPage page)
{
    cairo_surface_t *nowhere = cairo_image_surface_create(CAIRO_FORMAT_A8, 1, 1);
    cairo_t *cr = cairo_create(nowhere);
    adit_draw_page(figure, cr, page);
    cairo_destroy(cr);
    cairo_surface_destroy(nowhere);
    const AditPoint sheet = adit_worksheet_overflow(figure);
    return (AditPoint){sheet.x, sheet.y + adit_panel_overflow(figure)};
}

/* Paper does not scroll, so the figure grows as far as a page allows. */
static void fit_figure(AditBlock *block)
{
    AditPage *page = &block->page;
    *page = (AditPage){FIGURE_WIDTH, FIGURE_HEIGHT, ADIT_USUAL_FONT_SIZE, 1};
    AditPoint overflow = find_overflow(block->figure, *page);
    while (overflow.y > 0 && page->height < TALLEST_FIGURE) {
        page->height = MIN(page->height + overflow.y + FIGURE_GROWTH, TALLEST_FIGURE);
        overflow = find_overflow(block->figure, *page);
    }
    page->pixel_ratio = 2;
    block->note = g_strjoin(
        " · ", block->figure->description,
        overflow.x + overflow.y > 0 ? _("Only the first part fits on the page.") : NULL, NULL);
}

/* A view that fails says why, and the rest of the report stands. */
static void add_figure(GPtrArray *blocks, const AditChapter *chapter, const AditView *view,
                       const AditJob *job)
{
    const AditSettings *chosen = chosen_settings(chapter, view);
    g_autoptr(AditSettings) defaults = adit_settings_new_for(view->id, view->options);
    g_autoptr(GError) error = NULL;
    /* The chosen options may name attributes that an earlier run did not have. */
    AditFigure *figure = chosen ? adit_view_build(chosen, &chapter->scene, job, NULL) : NULL;
    figure = figure ? figure : adit_view_build(defaults, &chapter->scene, job, &error);
    AditBlock *block =
        adit_blocks_add(blocks, figure ? ADIT_BLOCK_FIGURE : ADIT_BLOCK_TEXT, _(view->title), 1);
    block->figure = figure;
    if (figure)
        fit_figure(block);
    else
        block->note = g_strdup(error->message);
}

static gboolean add_figures(GPtrArray *blocks, const AditChapter *chapter, const AditJob *job,
                            GError **error)
{
    AditJob building = adit_job_aside(job);
    building.seed = chapter->scene.run ? chapter->scene.run->seed : job->seed;
    building.silent = TRUE;
    for (const AditView *const *view = adit_views(); *view && !adit_job_is_stopping(job); view++)
        if (is_wanted(chapter, *view))
            add_figure(blocks, chapter, *view, &building);
    return adit_job_check(job, error);
}

/* The chapter has said these already. */
static gboolean is_repeated(const AditSection *section)
{
    static const char *const ids[] = {"scheme", "data", "class", "tested_on", NULL};
    return section->type == ADIT_SECTION_TEXT && g_strv_contains(ids, section->id);
}

static void add_scores(GPtrArray *blocks, const AditReport *report)
{
    AditBlock *facts = NULL;
    for (guint i = 0; i < report->sections->len; i++) {
        const AditSection *section = report->sections->pdata[i];
        if (section->flags & ADIT_NOT_IN_TEXT || !adit_section_fits_one_line(section) ||
            is_repeated(section))
            continue;
        facts = facts ? facts : adit_blocks_add(blocks, ADIT_BLOCK_FACTS, _("All scores"), 2);
        GString *value = g_string_new(section->text);
        for (gsize row = 0; row < section->rows; row++)
            g_string_append_printf(value, "%s%s", row ? " · " : "",
                                   adit_section_show(section, section->values[row]).text);
        if (section->flags & (ADIT_HIGHER_IS_BETTER | ADIT_LOWER_IS_BETTER))
            g_string_append_printf(value, " (%s)",
                                   section->flags & ADIT_HIGHER_IS_BETTER ? _("higher is better")
                                                                          : _("lower is better"));
        put_fact(facts, _(section->title), g_string_free(value, FALSE));
    }
}

static gboolean add_tables(GPtrArray *blocks, const AditRun *run, GError **error)
{
    const AditLabels *clusters =
        adit_run_scheme(run)->kind == ADIT_CLUSTER ? adit_cluster_names(run) : NULL;
    for (guint i = 0; i < run->report->sections->len; i++) {
        const AditSection *section = run->report->sections->pdata[i];
        if (section->flags & ADIT_NOT_IN_TEXT || adit_section_fits_one_line(section))
            continue;
        const gboolean by_cluster =
            clusters && g_str_equal(section->id, "centres") && !section->row_labels &&
            (section->table ? section->table->rows : section->rows) == adit_labels_count(clusters);
        if (!adit_blocks_add_section(blocks, section, by_cluster ? clusters : NULL, error))
            return FALSE;
    }
    return TRUE;
}

gboolean adit_blocks_add_chapter(GPtrArray *blocks, const AditChapter *chapter,
                                 const char *data_name, const AditJob *job, GError **error)
{
    const AditRun *run = chapter->scene.run;
    adit_blocks_add(blocks, ADIT_BLOCK_CHAPTER, chapter->title, 1);
    if (!run) {
        add_data(blocks, chapter, data_name);
        return add_figures(blocks, chapter, job, error);
    }
    const AditKind kind = adit_run_scheme(run)->kind;
    const AditJob aside = adit_job_aside(job);
    add_headlines(blocks, run->report);
    add_data(blocks, chapter, data_name);
    add_settings(blocks, run);
    add_warnings(blocks, run->report);
    /* Rules are the result itself, and come before the pictures of them. */
    if ((kind == ADIT_CLUSTER && !add_cards(blocks, run, &aside, error)) ||
        (kind == ADIT_ASSOCIATE && !add_tables(blocks, run, error)) ||
        !add_figures(blocks, chapter, job, error))
        return FALSE;
    add_scores(blocks, run->report);
    return kind == ADIT_ASSOCIATE || add_tables(blocks, run, error);
}
