/* Where the boxes of a node-link tree go, and which branches are folded so that it fits. */
#pragma once

#include "plot/canvas.h"

/* Nodes are in preorder. Lengths are in pixels before any zoom. */
typedef struct {
    guint end;     /* the node after its last descendant */
    double weight; /* heavier branches are unfolded first */
    gboolean unfolded;
    AditRect slot; /* its width is 0 until it is measured */
} AditTreePlace;

typedef struct AditTreeLayout AditTreeLayout;
struct AditTreeLayout {
    AditTreePlace *places;
    guint count;
    /* Sets the size of a node's slot; called when the node first shows. */
    void (*measure)(AditTreeLayout *layout, const AditCanvas *canvas, guint node);
    gboolean sideways; /* the root is on the left, not at the top */
    AditPoint extent;
};

/* The next node that shows, in preorder. */
static inline guint adit_tree_layout_next(const AditTreeLayout *layout, guint node)
{
    return layout->places[node].unfolded ? node + 1 : layout->places[node].end;
}

/* Places the nodes that show, and sets the extent. */
void adit_tree_layout_arrange(AditTreeLayout *layout, const AditCanvas *canvas);

/* Chooses the direction and unfolds as much as fits in @room, then arranges. */
void adit_tree_layout_fit(AditTreeLayout *layout, const AditCanvas *canvas, AditPoint room);
