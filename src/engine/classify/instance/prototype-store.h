/* The rows that IB2 to IB5 keep, class by class, with their records and the attribute weights. */
#pragma once

#include "engine/distance/points.h"

/* Every merit is above this. */
#define ADIT_NO_BAR (-1.0)

typedef struct {
    gsize count;
    gsize capacity;
    guint32 *rows;
    double *merits; /* a prototype each: the least that its accuracy is likely to be */
    double *blocks;
    double *squared_weights; /* a dimension each; NULL weighs them alike */
} AditShelf;

typedef struct {
    AditSpace *space;
    gboolean has_missing;
    guint classes;
    AditShelf *shelves; /* a class each */
    gsize count;
} AditPrototypeStore;

AditPrototypeStore *adit_prototype_store_new(const AditPoints *points, guint classes,
                                             GError **error);
void adit_prototype_store_free(AditPrototypeStore *store);

gboolean adit_prototype_store_add(AditPrototypeStore *store, guint class, guint32 row,
                                  const double *point, GError **error);

/* The shelf's last prototype takes the place. */
void adit_prototype_store_remove(AditPrototypeStore *store, guint class, gsize place);

/* The coordinates of a prototype, which lie ADIT_LANES apart. */
const double *adit_prototype_store_point(const AditPrototypeStore *store, guint class, gsize place);

/* Writes the costs from @point to a shelf, rounding its count up to whole blocks. Where the space
 * skips missing values, a cost is divided by the number of values that both rows have. */
void adit_prototype_store_costs(const AditPrototypeStore *store, guint class, const double *point,
                                double *costs);

typedef struct {
    guint class;
    gssize place; /* -1 if there is none */
    double cost;
} AditNearestPrototype;

/* Makes @best the first of a shelf's least @costs, if that is less, among the prototypes whose
 * merit is above @bar. */
void adit_prototype_store_consider(const AditPrototypeStore *store, guint class,
                                   const double *costs, double bar, AditNearestPrototype *best);
