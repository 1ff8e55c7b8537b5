/* The model of every filter that makes each output column from one input column. */
#pragma once

#include "engine/scheme/scheme.h"

#define ADIT_ATTRIBUTES_FAMILY N_("Attributes")
#define ADIT_VALUES_FAMILY N_("Values")

/* The option `attributes`, for attributes of @suiting types. */
#define ADIT_ATTRIBUTES_OPTION(everything, suiting)                                                \
    {                                                                                              \
        "attributes", N_("Attributes"), N_("Which attributes to work on"), ADIT_OPTION_ATTRIBUTES, \
            .automatic = (everything), .types = (suiting)                                          \
    }

typedef struct AditColumnRule AditColumnRule;
struct AditColumnRule {
    guint source;
    AditAttribute *attribute; /* owned; NULL keeps the source's */
    char *name;               /* owned; NULL keeps the attribute's */
    /* Changes values in place; NULL shares the source's. */
    void (*map)(const AditColumnRule *rule, double *values, gsize count);
    double *numbers; /* owned; what `map` needs */
    gsize count;
    gboolean only_missing; /* `map` changes nothing but missing values */
};

typedef struct {
    AditModel model;
    GArray *rules; /* AditColumnRule, one for each output column */
} AditColumnFilter;

/* Fills in the rule for the column `rule->source`. Runs on several threads at once. */
typedef gboolean (*AditLearnRule)(const AditModel *model, gconstpointer shared,
                                  AditColumnRule *rule, const AditJob *job, GError **error);

/* Passes on @columns in that order, or every column if that is NULL. */
AditModel *adit_column_filter_new(const AditSettings *settings, const AditTable *table,
                                  const GArray *columns);

/* Passes on every column, and lets @learn change those of the option `attributes`. */
AditModel *adit_column_filter_fit(const AditSettings *settings, const AditTable *table,
                                  AditLearnRule learn, gconstpointer shared, const AditJob *job,
                                  GError **error);

/* For a model class that adds to AditColumnFilter. */
void adit_column_filter_init(AditModel *model, const GArray *columns);
void adit_column_filter_clear(AditModel *model);
AditTable *adit_column_filter_apply(const AditModel *model, const AditTable *table,
                                    const AditJob *job, GError **error);

static inline AditColumnRule *adit_column_filter_rule(const AditModel *model, guint output)
{
    return &g_array_index(((const AditColumnFilter *)model)->rules, AditColumnRule, output);
}

/* A chunk size for a parallel loop over columns. */
gsize adit_columns_in_chunk(const AditTable *table);

/* Gives the output the source's name and role, and another type. */
void adit_rule_set_type(AditColumnRule *rule, const AditAttribute *source, AditType type,
                        const AditLabels *labels);

/* Copies @count numbers into @rule. */
void adit_rule_set_numbers(AditColumnRule *rule, const double *numbers, gsize count);

/* Makes @rule replace missing values. */
void adit_rule_set_filling(AditColumnRule *rule, double replacement);

/* A `map` that replaces each label by its entry in `numbers`. */
void adit_rule_look_up(const AditColumnRule *rule, double *values, gsize count);

/* The columns of @table, as guint, that @columns leaves out. */
GArray *adit_other_columns(const AditTable *table, const GArray *columns);

/* The columns of the option `attributes`, which may be empty only if it says what that means. */
GArray *adit_filter_columns(const AditSettings *settings, const AditTable *table,
                            const AditJob *job, GError **error);

/* A column of @table, coded as @trained is. In another file, text has its own numbering. */
AditColumn *adit_column_coded_as(const AditTable *table, guint column, const AditAttribute *trained,
                                 GError **error);

/* Fails, saying why, if writing out the zeros of so many sparse @columns would take too much. */
gboolean adit_afford_filling(const AditTable *table, gsize columns, const AditJob *job,
                             GError **error);

/* An obstacle unless @table has a nominal class. */
AditObstacle *adit_nominal_class_obstacle(const AditSettings *settings, const AditTable *table);
