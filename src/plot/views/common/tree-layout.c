#include "plot/views/common/tree-layout.h"

#include <math.h>

enum {
    SIBLING_GAP = 8, /* in pixels at the usual font size, as is the next */
    LEVEL_GAP = 30,
    MOST_ATTEMPTS = 100,
    MOST_CHILDREN_THAT_FIT = 60,
};

/* A level runs along the breadth of the tree. */
typedef struct {
    double next_free;
    double thickness;
    double start;
} Level;

typedef struct {
    AditTreeLayout *layout;
    const AditCanvas *canvas;
    GArray *levels;
} Arranging;

static double *along(const AditTreeLayout *layout, guint node)
{
    AditRect *slot = &layout->places[node].slot;
    return layout->sideways ? &slot->y : &slot->x;
}

static double breadth(const AditTreeLayout *layout, guint node)
{
    const AditRect slot = layout->places[node].slot;
    return layout->sideways ? slot.height : slot.width;
}

static Level *level_at(const Arranging *arranging, guint depth)
{
    return &g_array_index(arranging->levels, Level, depth);
}

static guint children_end(const AditTreeLayout *layout, guint node)
{
    return layout->places[node].unfolded ? layout->places[node].end : node + 1;
}

/* Moves a branch along, and keeps later ones clear of it. */
static void shift_branch(const Arranging *arranging, guint node, guint depth, double shift)
{
    const AditTreeLayout *layout = arranging->layout;
    *along(layout, node) += shift;
    Level *level = level_at(arranging, depth);
    level->next_free = fmax(level->next_free, *along(layout, node) + breadth(layout, node) +
                                                  adit_scaled(arranging->canvas, SIBLING_GAP));
    for (guint child = node + 1; child < children_end(layout, node);
         child = layout->places[child].end)
        shift_branch(arranging, child, depth + 1, shift);
}

/* As Wetherell and Shannon (1979): as early as its level allows, and midway over its children. */
static void place_branch(const Arranging *arranging, guint node, guint depth)
{
    AditTreeLayout *layout = arranging->layout;
    const AditRect *slot = &layout->places[node].slot;
    if (slot->width == 0)
        layout->measure(layout, arranging->canvas, node);
    if (depth == arranging->levels->len)
        g_array_set_size(arranging->levels, depth + 1);
    guint last = node;
    gboolean only_tips = TRUE;
    for (guint child = node + 1; child < children_end(layout, node);
         child = layout->places[child].end) {
        const double free_before =
            depth + 1 < arranging->levels->len ? level_at(arranging, depth + 1)->next_free : 0;
        place_branch(arranging, child, depth + 1);
        /* Tips before the first branch follow it if it had to stand further on. */
        for (guint tip = node + 1; only_tips && layout->places[child].unfolded && tip < child;
             tip = layout->places[tip].end)
            *along(layout, tip) += *along(layout, child) - free_before;
        only_tips &= !layout->places[child].unfolded;
        last = child;
    }
    Level *level = level_at(arranging, depth);
    level->thickness = fmax(level->thickness, layout->sideways ? slot->width : slot->height);
    *along(layout, node) = level->next_free;
    if (last != node)
        *along(layout, node) =
            (*along(layout, node + 1) + breadth(layout, node + 1) / 2 + *along(layout, last) +
             breadth(layout, last) / 2 - breadth(layout, node)) /
            2;
    shift_branch(arranging, node, depth, fmax(level->next_free - *along(layout, node), 0));
}

static void set_levels(const Arranging *arranging, guint node, guint depth)
{
    const AditTreeLayout *layout = arranging->layout;
    AditRect *slot = &layout->places[node].slot;
    *(layout->sideways ? &slot->x : &slot->y) = level_at(arranging, depth)->start;
    for (guint child = node + 1; child < children_end(layout, node);
         child = layout->places[child].end)
        set_levels(arranging, child, depth + 1);
}

void adit_tree_layout_arrange(AditTreeLayout *layout, const AditCanvas *canvas)
{
    g_autoptr(GArray) levels = g_array_new(FALSE, TRUE, sizeof(Level));
    const Arranging arranging = {layout, canvas, levels};
    place_branch(&arranging, 0, 0);
    double broadest = 0;
    double deepest = 0;
    for (guint depth = 0; depth < levels->len; depth++) {
        Level *level = level_at(&arranging, depth);
        level->start = depth ? deepest + adit_scaled(canvas, LEVEL_GAP) : 0;
        deepest = level->start + level->thickness;
        broadest = fmax(broadest, level->next_free - adit_scaled(canvas, SIBLING_GAP));
    }
    set_levels(&arranging, 0, 0);
    layout->extent =
        layout->sideways ? (AditPoint){deepest, broadest} : (AditPoint){broadest, deepest};
}

static guint count_children(const AditTreeLayout *layout, guint node)
{
    guint children = 0;
    for (guint child = node + 1; child < layout->places[node].end;
         child = layout->places[child].end)
        children++;
    return children;
}

/* The heaviest folded branch that shows and has not been tried, or 0. */
static guint next_to_unfold(const AditTreeLayout *layout, GHashTable *tried)
{
    const AditTreePlace *places = layout->places;
    guint best = 0;
    for (guint node = 1; node < layout->count; node = adit_tree_layout_next(layout, node))
        if (places[node].end > node + 1 && !g_hash_table_contains(tried, &places[node]) &&
            (best == 0 || places[node].weight > places[best].weight))
            best = node;
    return best;
}

/* Returns how many nodes show, scaled down by how far even the first level overflows. */
static double unfold_to_fit(AditTreeLayout *layout, const AditCanvas *canvas, AditPoint room,
                            gboolean sideways)
{
    g_autoptr(GHashTable) tried = g_hash_table_new(NULL, NULL);
    layout->sideways = sideways;
    for (guint node = 0; node < layout->count; node++)
        layout->places[node].unfolded = node == 0 && layout->count > 1;
    guint shown = 1 + count_children(layout, 0);
    for (int attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
        const guint node = next_to_unfold(layout, tried);
        if (node == 0)
            break;
        g_hash_table_add(tried, &layout->places[node]);
        const guint children = count_children(layout, node);
        if (children > MOST_CHILDREN_THAT_FIT)
            continue;
        layout->places[node].unfolded = TRUE;
        adit_tree_layout_arrange(layout, canvas);
        layout->places[node].unfolded = layout->extent.x <= room.x && layout->extent.y <= room.y;
        shown += layout->places[node].unfolded ? children : 0;
    }
    adit_tree_layout_arrange(layout, canvas);
    return shown * fmin(1, fmin(room.x / layout->extent.x, room.y / layout->extent.y));
}

void adit_tree_layout_fit(AditTreeLayout *layout, const AditCanvas *canvas, AditPoint room)
{
    /* Trees are drawn downwards in books, so sideways must show clearly more. */
    const double sideways = unfold_to_fit(layout, canvas, room, TRUE);
    if (sideways > 1.25 * unfold_to_fit(layout, canvas, room, FALSE))
        unfold_to_fit(layout, canvas, room, TRUE);
}
