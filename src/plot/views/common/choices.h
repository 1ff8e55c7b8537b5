/* The options that views of the rows share, and what they choose when left alone. */
#pragma once

#include "plot/layers/points/marking.h"
#include "plot/view.h"

#define ADIT_COLOUR_OPTION                                                                         \
    {                                                                                              \
        "colour", N_("Colour"), N_("What the colours show"), ADIT_OPTION_ATTRIBUTE,                \
            .automatic = N_("Cluster or class")                                                    \
    }
/* The same option, for a view that can only show groups. */
#define ADIT_GROUPS_OPTION                                                                         \
    {                                                                                              \
        "colour", N_("Groups"), N_("What parts the rows into groups"), ADIT_OPTION_ATTRIBUTE,      \
            .automatic = N_("Cluster or class"), .types = ADIT_TYPE_BIT(ADIT_NOMINAL)              \
    }
#define ADIT_SHOWN_ATTRIBUTES_OPTION(type_bits)                                                    \
    {                                                                                              \
        "attributes", N_("Attributes"), N_("The attributes to show"), ADIT_OPTION_ATTRIBUTES,      \
            .automatic = N_("Automatic"), .types = (type_bits)                                     \
    }
#define ADIT_PLOTTED_TYPES (ADIT_NUMERIC_TYPES | ADIT_TYPE_BIT(ADIT_NOMINAL))

/* Sets @colour to the option "colour", or else to the run's clusters, or else to the class if the
 * option takes its type. The scene owns the table. */
gboolean adit_choose_colour(const AditScene *scene, const AditSettings *settings,
                            AditChannel *colour, GError **error);

/* The columns, as guint, of the option "attributes": at least one, and no more than @limit. If it
 * is empty, up to @usual inputs, those that part @colour best; @note is then set if any is left
 * out. */
GArray *adit_choose_attributes(const AditScene *scene, const AditSettings *settings,
                               AditChannel colour, guint usual, guint limit, char **note,
                               const AditJob *job, GError **error);

/* Whether the scene's table has at least @count inputs of the ADIT_TYPE_BIT()s in @types. */
gboolean adit_scene_has_inputs(const AditScene *scene, guint types, guint count);

/* @table with the nominal @colour as one of its columns, for what takes both from one table. Sets
 * @column to that, or to -1 if there are no groups or too many to draw apart. */
AditTable *adit_table_with_groups(const AditTable *table, AditChannel colour, gint *column,
                                  GError **error);

/* The view change that shows the scatter of two attributes. Free with g_free(). */
char *adit_scatter_change(const char *x, const char *y);
