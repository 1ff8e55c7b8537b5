/* The one notion of distance: how a table's inputs become coordinates, frozen from the training
 * rows. Schemes compare *costs*, which order as distances do: the squared distance, except that a
 * city-block cost is the distance itself. */
#pragma once

#include "engine/scheme/settings.h"

typedef enum {
    ADIT_EUCLIDEAN,
    ADIT_CITY_BLOCK,
    ADIT_COSINE,      /* rows are scaled to length 1, and are then Euclidean */
    ADIT_CORRELATION, /* the same, after centring each row */
} AditMetric;

typedef enum {
    ADIT_SCALE_RANGE,
    ADIT_SCALE_DEVIATION,
    ADIT_SCALE_NONE,
} AditScaling;

typedef enum {
    ADIT_MISSING_IMPUTE,   /* the training mean or mode stands in */
    ADIT_MISSING_SKIP,     /* the attribute adds nothing */
    ADIT_MISSING_FARTHEST, /* the largest difference that is possible, as in IBk */
} AditMissing;

extern const AditChoice adit_metric_choices[];
extern const AditChoice adit_scaling_choices[];

/* A scheme lists all of the options, or ADIT_SCALING_OPTIONS if it is always Euclidean. */
#define ADIT_SCALING_OPTIONS                                                                       \
    {"normalize",        N_("Scaling"), N_("Keeps attributes with large units from dominating"),   \
     ADIT_OPTION_CHOICE, "true",        .choices = adit_scaling_choices,                           \
     .advanced = TRUE},                                                                            \
        {"equal-influence",                                                                        \
         N_("Equal influence"),                                                                    \
         N_("Every attribute adds the same to the average distance"),                              \
         ADIT_OPTION_BOOLEAN,                                                                      \
         "false",                                                                                  \
         .advanced = TRUE},                                                                        \
    {                                                                                              \
        "weights", N_("Attribute weights"), N_("Such as height:2,age:0.5; the rest weigh 1"),      \
            ADIT_OPTION_TEXT, .advanced = TRUE                                                     \
    }
#define ADIT_DISTANCE_OPTIONS                                                                      \
    {"distance",         N_("Distance"), N_("How the gap between two rows is measured"),           \
     ADIT_OPTION_CHOICE, "euclidean",    .choices = adit_metric_choices,                           \
     .advanced = TRUE},                                                                            \
        ADIT_SCALING_OPTIONS

/* Weka's spellings of a distance after @flag, for a table of AditWekaFlag. */
#define ADIT_WEKA_DISTANCE(flag, name, metric)                                                     \
    {flag " weka.core." name, "distance=" metric},                                                 \
        {flag " weka.core." name " -R first-last", "distance=" metric},                            \
        {flag " weka.core." name " -D", "normalize=false distance=" metric},                       \
    {                                                                                              \
        flag " weka.core." name " -D -R first-last", "normalize=false distance=" metric            \
    }
#define ADIT_WEKA_DISTANCE_FLAGS(flag)                                                             \
    ADIT_WEKA_DISTANCE(flag, "EuclideanDistance", "euclidean"),                                    \
        ADIT_WEKA_DISTANCE(flag, "ManhattanDistance", "city-block")

/* A numeric coordinate is (value - offset) / unit. A nominal one is the label's number. */
typedef struct {
    guint column;
    guint labels; /* 0 if numeric */
    double offset;
    double unit;     /* infinite if the attribute does not count, as when it is constant */
    double mismatch; /* the cost of two different labels */
    double fill;     /* the training mean or mode, as a coordinate */
    double low;      /* the training range, as coordinates */
    double high;
    double variance; /* of the training coordinates */
    double mean;     /* in the data's units */
} AditDimension;

typedef struct {
    AditMetric metric;
    AditMissing missing;
    gboolean sparse; /* wide and mostly zero, so points are kept without their zeros */
    gboolean has_nominal;
    guint dimensions; /* one for each input */
    AditDimension *dimension;
} AditSpace;

/* Reads the distance options that @settings has; without them it is Euclidean by range. */
AditSpace *adit_space_new(const AditSettings *settings, const AditTable *table, AditMissing missing,
                          const AditJob *job, GError **error);
AditSpace *adit_space_ref(const AditSpace *space);
void adit_space_unref(AditSpace *space);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AditSpace, adit_space_unref)

static inline gboolean adit_space_is_angular(const AditSpace *space)
{
    return space->metric == ADIT_COSINE || space->metric == ADIT_CORRELATION;
}

/* Writes the coordinates of @count values of one dimension, before adit_space_finish_point(). */
void adit_space_encode(const AditSpace *space, guint dimension, const double *values, gsize count,
                       double *coordinates);

/* Centres and scales a point as an angular metric requires; @stride parts its coordinates. */
void adit_space_finish_point(const AditSpace *space, double *point, gsize stride);

/* The value in the data's units. An angular metric has lost the row's length. */
double adit_space_decode(const AditSpace *space, guint dimension, double coordinate);

/* @count points as a table in the data's units, with the inputs of @header as its attributes. */
AditTable *adit_space_to_table(const AditSpace *space, const AditTable *header,
                               const double *points, gsize count, GError **error);

/* What one dimension adds to the cost between coordinates @a and @b. */
double adit_space_term(const AditSpace *space, guint dimension, double a, double b);

/* The cost between two points, where the coordinates of @a lie @stride apart. */
double adit_space_strided_cost(const AditSpace *space, const double *a, gsize stride,
                               const double *b);

static inline double adit_space_cost(const AditSpace *space, const double *a, const double *b)
{
    return adit_space_strided_cost(space, a, 1, b);
}

/* The costs from @point to the ADIT_LANES rows of a block, bit for bit as adit_space_cost(). */
void adit_space_block_costs(const AditSpace *space, const double *block, gboolean block_has_missing,
                            const double *point, double *costs);

/* The same in a Euclidean space, with each dimension's term multiplied by its weight. */
void adit_space_weighted_block_costs(const AditSpace *space, const double *block,
                                     gboolean block_has_missing, const double *point,
                                     const double *weights, double *costs);

double adit_space_distance(const AditSpace *space, double cost);
double adit_space_cost_of_distance(const AditSpace *space, double distance);
