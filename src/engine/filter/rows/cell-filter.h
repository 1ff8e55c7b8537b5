/* The model of every filter that writes cells of one column by row id. */
#pragma once

#include "engine/filter/rows/row-filter.h"

typedef struct {
    guint32 id;
    double value;
} AditCellEdit;

/* Gives @column the attribute @attribute, and writes the AditCellEdit values of @edits. With
 * @insert, the column is a new one of zeros that goes before @column. Takes both. */
AditModel *adit_cell_filter_new(const AditSettings *settings, const AditTable *table, guint column,
                                gboolean insert, AditAttribute *attribute, GArray *edits);
