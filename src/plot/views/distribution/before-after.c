#include "engine/base/memory.h"
#include "engine/base/sort.h"
#include "plot/panel.h"
#include "plot/views/distribution/bar-chart.h"

#include <string.h>

enum {
    MOST_PAIRS = 12,
    MOST_BARS = 20,
    READ_ROWS = 1024,
};

/* A column on either side of the filter; -1 where it is absent. */
typedef struct {
    gint before;
    gint after;
} Pair;

typedef struct {
    const AditTable *before;
    const AditTable *after;
} Sides;

static gboolean same_cells(Sides sides, Pair pair)
{
    double scratch[2][READ_ROWS];
    for (gsize begin = 0; begin < sides.after->rows; begin += READ_ROWS) {
        const gsize count = MIN(READ_ROWS, sides.after->rows - begin);
        const double *before = adit_table_read(sides.before, pair.before, begin, count, scratch[0]);
        const double *after = adit_table_read(sides.after, pair.after, begin, count, scratch[1]);
        for (gsize i = 0; i < count; i++)
            if (before[i] != after[i] && !(isnan(before[i]) && isnan(after[i])))
                return FALSE;
    }
    return TRUE;
}

static gboolean is_changed(Sides sides, Pair pair)
{
    if (sides.before->rows != sides.after->rows ||
        sides.before->attributes[pair.before] != sides.after->attributes[pair.after])
        return TRUE;
    return adit_table_stored_column(sides.before, pair.before) !=
               adit_table_stored_column(sides.after, pair.after) &&
           !same_cells(sides, pair);
}

static AditLabels *names_of(const AditTable *table)
{
    AditLabels *names = adit_labels_new();
    for (guint column = 0; column < table->columns; column++)
        adit_labels_add(names, table->attributes[column]->name);
    return names;
}

/* A new attribute names its source, as “ln(x)” and “outlook=sunny” do, or replaces the only one. */
static gint find_source(Sides sides, const GArray *removed, guint column)
{
    gint source = -1;
    gsize longest = 0;
    for (guint i = 0; i < removed->len; i++) {
        const gint candidate = g_array_index(removed, gint, i);
        const char *name = sides.before->attributes[candidate]->name;
        if (strlen(name) > longest && strstr(sides.after->attributes[column]->name, name)) {
            longest = strlen(name);
            source = candidate;
        }
    }
    if (source < 0 && removed->len == 1)
        source = g_array_index(removed, gint, 0);
    return source;
}

/* Of thousands of new words or items, the most frequent say most. Otherwise, the table's order. */
static guint32 *order_columns(Sides sides, GError **error)
{
    const AditTable *after = sides.after;
    const gboolean spread =
        after->has_sparse && after->columns > sides.before->columns + MOST_PAIRS;
    g_autofree double *keys = adit_new(double, after->columns, error);
    for (guint column = 0; keys && spread && column < after->columns; column++)
        keys[column] = -(double)adit_table_stored_column(after, column)->stored;
    return keys ? adit_sorted_order(keys, after->columns, error) : NULL;
}

/* The changed and the new attributes, then the removed; at most one more than can be shown. */
static GArray *find_pairs(Sides sides, const guint32 *order, const AditJob *job)
{
    g_autoptr(AditLabels) before = names_of(sides.before);
    g_autoptr(AditLabels) after = names_of(sides.after);
    g_autoptr(GArray) removed = g_array_new(FALSE, FALSE, sizeof(gint));
    for (gint column = 0; column < (gint)sides.before->columns; column++)
        if (adit_labels_find(after, adit_labels_get(before, column)) < 0)
            g_array_append_val(removed, column);
    GArray *pairs = g_array_new(FALSE, FALSE, sizeof(Pair));
    g_autofree guint8 *shown = g_new0(guint8, sides.before->columns + 1);
    for (guint i = 0;
         i < sides.after->columns && pairs->len <= MOST_PAIRS && !adit_job_is_stopping(job); i++) {
        const guint column = order[i];
        Pair pair = {adit_labels_find(before, adit_labels_get(after, column)), column};
        if (pair.before >= 0 && !is_changed(sides, pair))
            continue;
        pair.before = pair.before >= 0 ? pair.before : find_source(sides, removed, column);
        shown[pair.before + 1] = TRUE;
        g_array_append_val(pairs, pair);
    }
    for (guint i = 0; i < removed->len && pairs->len <= MOST_PAIRS; i++)
        if (!shown[g_array_index(removed, gint, i) + 1])
            g_array_append_vals(pairs, &(Pair){g_array_index(removed, gint, i), -1}, 1);
    return pairs;
}

static AditFigure *build_side(const AditTable *table, gint column, gboolean after,
                              gboolean coloured, const AditJob *job, GError **error)
{
    if (column < 0)
        return adit_message_figure(g_strdup(after ? _("Removed") : _("New attribute")));
    g_autofree char *name = adit_name_with_role(table->attributes[column]);
    g_autofree char *title =
        after ? g_strdup_printf(_("After: %s"), name) : g_strdup_printf(_("Before: %s"), name);
    const AditBarsRequest request = {table, column, coloured ? adit_colouring_class(table) : -1,
                                     MOST_BARS};
    return (AditFigure *)adit_bar_chart_new(request, (AditBarStyle){title}, job, error);
}

static gboolean suits(const AditScene *scene)
{
    return adit_scene_is(scene, ADIT_FILTER);
}

static AditFigure *build(const AditScene *scene, const AditSettings *settings, const AditJob *job,
                         GError **error)
{
    const Sides sides = {scene->run->request.pipeline->table, scene->table};
    g_autofree guint32 *order = order_columns(sides, error);
    if (!order)
        return NULL;
    g_autoptr(GArray) pairs = find_pairs(sides, order, job);
    if (pairs->len == 0)
        return adit_message_figure(g_strdup(_("No value changes")));
    g_autoptr(AditPanel) panel =
        adit_panel_new(g_strdup(_("The changed attributes before and after the filter")));
    /* One legend cannot explain two different classes, so then only the new one has colours. */
    const gint colour = adit_colouring_class(sides.after);
    const gboolean same_class = adit_table_class(sides.before) == adit_table_class(sides.after);
    for (guint i = 0; i < MIN(pairs->len, MOST_PAIRS); i++) {
        const Pair pair = g_array_index(pairs, Pair, i);
        const gboolean repeated =
            i > 0 && pair.before >= 0 && g_array_index(pairs, Pair, i - 1).before == pair.before;
        AditFigure *source =
            repeated ? adit_message_figure(g_strdup_printf(
                           _("Also from %s"), sides.before->attributes[pair.before]->name))
                     : build_side(sides.before, pair.before, FALSE, same_class, job, error);
        if (!adit_panel_add(panel, source) ||
            !adit_panel_add(panel, build_side(sides.after, pair.after, TRUE, TRUE, job, error)))
            return NULL;
    }
    if (colour >= 0)
        adit_legend_add_groups(panel->legend, sides.after, colour, ADIT_KEY_BOX);
    if (pairs->len > MOST_PAIRS)
        panel->note = g_strdup_printf(_("Only %d of the changes are shown"), MOST_PAIRS);
    panel->columns = 2;
    panel->aspect = 0.85;
    return adit_panel_finish(&panel);
}

const AditView adit_before_after_view = {
    .id = "before-after",
    .title = N_("Before and after"),
    .help = N_("The attributes that a filter changes, on either side of it."),
    .places = ADIT_IN_PREPROCESS,
    .suits = suits,
    .build = build,
};
