/* The part of a report's text that other layouts share. */
#pragma once

#include "engine/scheme/report.h"

/* A cell of @table, which adit_section_to_table() made of @section, as a person reads it. A tree's
 * nodes are indented. Free with g_free(). */
char *adit_section_cell(const AditSection *section, const AditTable *table, gsize row,
                        guint column);

/* Whether the section reads as one line rather than as a table. */
gboolean adit_section_fits_one_line(const AditSection *section);
