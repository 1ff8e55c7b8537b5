/* A hierarchy on its side, so that the rows' names, in a margin on the left, read as text does. */
#include "plot/view.h"
#include "plot/views/hierarchy/branches.h"
#include "plot/views/hierarchy/cut-line.h"

enum {
    NAMES_MEASURED = 200,
    MOST_ROWS_UNDER_A_NAME = 30,
    MOST_CLUSTERS = 100000,
};

static const double NAME_SIZE = 0.85;
static const double HEADROOM = 1.06;
static const double WIDEST_MARGIN = 0.3;

typedef struct {
    AditFigure figure;
    AditChart *chart;
    AditBranches *branches;
    AditTable *table;
    const AditHierarchy *hierarchy; /* the branches keep it */
    double margin;                  /* in font sizes; 0 until it is measured */
} Dendrogram;

/* A row without a name of its own says more by its class, and a wedge by one of its rows' names. */
static char *name_of(const Dendrogram *self, guint32 node)
{
    const AditTable *table = self->table;
    const gsize row = adit_branches_row(self->branches, node);
    const guint others = adit_branches_size(self->branches, node) - 1;
    gboolean named = FALSE;
    for (guint column = 0; !named && column < table->columns; column++)
        named = table->attributes[column]->role == ADIT_ROLE_LABEL;
    if (named && others > 0 && others < MOST_ROWS_UNDER_A_NAME) {
        g_autofree char *name = adit_table_row_name(table, row);
        return g_strdup_printf("%s +%u", name, others);
    }
    if (named || others > 0 || table->class_column < 0)
        return adit_branches_name(self->branches, node);
    g_autofree char *class = adit_attribute_show(
        adit_table_class(table), adit_table_value(table, row, table->class_column), 4);
    return g_strdup_printf("%s · %u", class, adit_table_id(table, row) + 1);
}

static double measure_margin(const Dendrogram *self, const AditCanvas *canvas)
{
    const gsize nodes = adit_hierarchy_nodes(self->hierarchy);
    const gsize count = MIN(nodes, NAMES_MEASURED);
    double widest = 0;
    for (gsize i = 1; i <= count; i++) {
        g_autofree char *name = name_of(self, i * nodes / count - 1);
        widest = fmax(widest, adit_text_width(canvas, name,
                                              (AditTextStyle){.size = NAME_SIZE, .bold = TRUE}));
    }
    return MIN(widest / canvas->theme.font_size, 10) + 0.3;
}

static gint compare_importance(gconstpointer a, gconstpointer b)
{
    const AditTip *first = a;
    const AditTip *second = b;
    if (first->selected != second->selected)
        return first->selected ? -1 : 1;
    return (first->rows < second->rows) - (first->rows > second->rows);
}

/* Where not all names fit, those of selected and of large branches go first. */
static void draw_names(const Dendrogram *self, const AditCanvas *canvas)
{
    const AditRect area = self->chart->frame.area;
    const double line = canvas->theme.font_size * NAME_SIZE * 1.1;
    const double right = area.x - adit_scaled(canvas, 4);
    const gboolean selecting = adit_selection_count(canvas->selection) > 0;
    g_autoptr(GArray) tips = g_array_copy((GArray *)adit_branches_tips(self->branches));
    g_autoptr(GArray) taken = g_array_new(FALSE, FALSE, sizeof(AditRect));
    g_array_sort(tips, compare_importance);
    for (guint i = 0; i < tips->len; i++) {
        const AditTip *tip = &g_array_index(tips, AditTip, i);
        if (!adit_claim_room(taken, adit_rect_inset(area, -line / 2),
                             (AditRect){area.x, tip->y - line / 2, 1, line}))
            continue;
        g_autofree char *name = name_of(self, tip->node);
        const gboolean muted = selecting ? !tip->selected : tip->rows > 1;
        adit_draw_text(canvas, name, (AditPoint){right, tip->y},
                       (AditTextStyle){muted ? ADIT_MUTED : ADIT_INK, NAME_SIZE, 1, 0.5,
                                       right - self->figure.bounds.x - 4, .bold = tip->selected});
    }
}

static void draw(AditFigure *figure, const AditCanvas *canvas, AditRect bounds)
{
    Dendrogram *self = (Dendrogram *)figure;
    if (self->margin == 0)
        self->margin = measure_margin(self, canvas);
    const double margin =
        round(fmin(self->margin * canvas->theme.font_size, bounds.width * WIDEST_MARGIN));
    adit_figure_draw(&self->chart->figure, canvas,
                     (AditRect){bounds.x + margin, bounds.y, bounds.width - margin, bounds.height});
    draw_names(self, canvas);
}

static gboolean hit_test(AditFigure *figure, AditPointer pointer, AditHit *hit)
{
    AditChart *chart = ((Dendrogram *)figure)->chart;
    const AditRect area = chart->frame.area;
    /* A name stands for its tip. */
    if (pointer.at.y >= area.y && pointer.at.y <= area.y + area.height)
        pointer.at.x = fmax(pointer.at.x, area.x);
    return adit_figure_hit(&chart->figure, pointer, hit);
}

static gboolean enclose(AditFigure *figure, AditOutline outline, AditHit *hit)
{
    return adit_figure_enclose(&((Dendrogram *)figure)->chart->figure, outline, hit);
}

/* The height axis follows the branches in sight, which would otherwise lie flat along its start. */
static gboolean move_view(AditFigure *figure, AditMove move)
{
    const Dendrogram *self = (const Dendrogram *)figure;
    AditFrame *frame = &self->chart->frame;
    if (!adit_figure_move(&self->chart->figure, move))
        return FALSE;
    const double span = fmin(frame->y.high - frame->y.low, 1);
    frame->y.low = CLAMP(frame->y.low, 0, 1 - span);
    frame->y.high = frame->y.low + span;
    const double highest = adit_branches_height_within(self->branches, &frame->y) * HEADROOM;
    if (highest > 0)
        frame->x.high = highest;
    return TRUE;
}

static void follow(AditFigure *figure, const AditFigure *former)
{
    adit_figure_follow(&((Dendrogram *)figure)->chart->figure,
                       &((const Dendrogram *)former)->chart->figure);
}

static void clear(AditFigure *figure)
{
    adit_chart_free(((Dendrogram *)figure)->chart);
    adit_table_unref(((Dendrogram *)figure)->table);
}

static void update_cut(AditCutLine *line)
{
    const guint count = adit_branches_cut_at((AditBranches *)line->owner, line->value);
    line->label = g_strdup_printf(adit_plural("%s cluster", "%s clusters", count),
                                  adit_count_shown(count).text);
    line->change = g_strdup_printf("height=auto k=%u", MIN(count, MOST_CLUSTERS));
}

static gboolean suits(const AditScene *scene)
{
    return scene->run && adit_as_hierarchy_model(scene->run->model);
}

static AditFigure *build(const AditScene *scene, const AditSettings *settings, const AditJob *job,
                         GError **error)
{
    static const AditFigureClass class = {sizeof(Dendrogram), clear, draw, hit_test, enclose,
                                          move_view,          follow};
    const AditHierarchyModel *model = adit_as_hierarchy_model(scene->run->model);
    const AditTable *table = model->model.training;
    const double top = adit_hierarchy_height_of(model->hierarchy, 1);
    const double highest = top > 0 ? top * HEADROOM : 1;
    g_autoptr(AditFigure) figure = adit_figure_new(
        &class,
        g_strdup_printf(adit_plural("Dendrogram of %s row", "Dendrogram of %s rows", table->rows),
                        adit_count_shown(table->rows).text));
    Dendrogram *self = (Dendrogram *)figure;
    self->table = adit_table_ref(table);
    self->hierarchy = model->hierarchy;
    self->chart = adit_chart_new(
        (AditAxis){adit_hierarchy_height_title(model->hierarchy), .high = highest, .fixed = TRUE},
        (AditAxis){NULL, ADIT_AXIS_HIDDEN, 0, 1, .reversed = TRUE}, NULL);
    if (!(self->branches = adit_chart_add_branches(self->chart, model, error)))
        return NULL;
    if (model->stage != ADIT_STAGE_CUT)
        return g_steal_pointer(&figure);
    adit_legend_add_groups(self->chart->legend,
                           adit_report_table(scene->run->report, "assignments"), 0, ADIT_KEY_LINE);
    const double past_the_root = (top + highest) / 2;
    adit_chart_add_cut_line(
        self->chart, (AditCutLine){.upright = TRUE,
                                   .value = model->groups > 1 ? model->cut_height : past_the_root,
                                   .highest = past_the_root,
                                   .hint = _("Drag to cut elsewhere"),
                                   .owner = (AditLayer *)self->branches,
                                   .update = update_cut});
    return g_steal_pointer(&figure);
}

const AditView adit_dendrogram_view = {
    .id = "dendrogram",
    .title = N_("Dendrogram"),
    .help = N_("Drag the line to cut; zoom in to open a wedge."),
    .places = ADIT_IN_CLUSTER,
    .beside_scatter = TRUE,
    .suits = suits,
    .build = build,
};
