/* How a table's inputs become the variables of a mixture, and its rows blocks of coordinates. */
#pragma once

#include "engine/math/simd.h"
#include "engine/scheme/settings.h"

typedef enum {
    ADIT_COVARIANCE_DIAGONAL,
    ADIT_COVARIANCE_FULL,
    ADIT_COVARIANCE_SPHERICAL,
} AditCovariance;

typedef enum {
    ADIT_VARIABLE_NORMAL,
    ADIT_VARIABLE_LOG_NORMAL,
    ADIT_VARIABLE_LOG_ODDS,
    ADIT_VARIABLE_POISSON,
    ADIT_VARIABLE_NOMINAL,
} AditVariableKind;

extern const AditChoice adit_covariance_choices[];

#define ADIT_COVARIANCE_OPTION                                                                     \
    {                                                                                              \
        "covariance", N_("Shape"), N_("Full clusters may lean; spherical ones are soft k-means"),  \
            ADIT_OPTION_CHOICE, "diagonal", .choices = adit_covariance_choices                     \
    }

/* Every scheme that makes a layout lists these. */
/* clang-format off */
#define ADIT_VARIABLE_OPTIONS                                                                      \
    {"log-normal", N_("Log-normal attributes"), N_("Skewed amounts with a known minimum"),         \
     ADIT_OPTION_ATTRIBUTES, .automatic = N_("None"), .types = ADIT_NUMERIC_TYPES,                 \
     .advanced = TRUE},                                                                            \
    {"log-odds", N_("Log-odds attributes"), N_("Shares and scores with both bounds known"),        \
     ADIT_OPTION_ATTRIBUTES, .automatic = N_("None"), .types = ADIT_NUMERIC_TYPES,                 \
     .advanced = TRUE},                                                                            \
    {"lower-bound", N_("Lower bound"), N_("Log-normal and log-odds values lie above it"),          \
     ADIT_OPTION_REAL, "0", -1e15, 1e15, 1, .advanced = TRUE},                                     \
    {"upper-bound", N_("Upper bound"), N_("Log-odds values lie below it"),                         \
     ADIT_OPTION_REAL, "1", -1e15, 1e15, 1, .advanced = TRUE},                                     \
    {"poisson", N_("Poisson attributes"), N_("Counts of events"),                                  \
     ADIT_OPTION_ATTRIBUTES, .automatic = N_("None"), .types = ADIT_NUMERIC_TYPES,                 \
     .advanced = TRUE},                                                                            \
    {"min-deviation", N_("Smallest deviation"),                                                    \
     N_("Automatic follows how finely each attribute is measured"),                                \
     ADIT_OPTION_REAL, "auto", 0, 1e15, 0.001, .automatic = N_("Automatic"), .advanced = TRUE}
/* clang-format on */

/* A continuous variable's coordinate is (its value, logarithm or log-odds - offset) / unit. */
typedef struct {
    guint column;
    AditVariableKind kind;
    double lower; /* the bounds of a log-normal or log-odds variable */
    double upper;
    double offset;
    double unit;
    double mean; /* of the training coordinates */
    double variance;
    double least_variance;
    guint labels;
    gsize first_slot; /* a nominal variable has a slot for each label, then one for missing */
} AditVariable;

/* The continuous variables come first, then the Poisson ones, then the nominal ones. An input that
 * is always missing is no variable; nor is a constant one, unless a smallest deviation is given. */
typedef struct {
    AditCovariance covariance;
    guint continuous;
    guint numeric; /* continuous and Poisson */
    guint count;
    gsize slots;
    AditVariable *variables;
} AditMixtureLayout;

AditMixtureLayout *adit_mixture_layout_new(const AditSettings *settings, const AditTable *table,
                                           const AditJob *job, GError **error);
AditMixtureLayout *adit_mixture_layout_ref(const AditMixtureLayout *layout);
void adit_mixture_layout_unref(AditMixtureLayout *layout);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AditMixtureLayout, adit_mixture_layout_unref)

/* The variable that models @column, or -1. */
gint adit_mixture_layout_find(const AditMixtureLayout *layout, guint column);

/* @table with logarithms and log-odds in place of the values that are modelled by them. */
AditTable *adit_mixture_layout_transform(const AditMixtureLayout *layout, const AditTable *table,
                                         GError **error);

/* NAN for a value that the variable cannot take. */
double adit_variable_encode(const AditVariable *variable, double value);
double adit_variable_decode(const AditVariable *variable, double coordinate);

/* What turns a log density of coordinates into one of the data's own values. For a count it is the
 * term that no cluster's rate affects. */
double adit_variable_log_factor(const AditVariable *variable, double value);

/* A block has ADIT_LANES coordinates for each variable, then the rows' weights (0 in spare lanes),
 * then their summed log factors. A missing number is NAN; a label is the number of its slot. */
typedef struct {
    AditMixtureLayout *layout;
    AditTable *table;
    gsize blocks;
    gsize block_size;
    double weight;
    gboolean has_missing; /* among the numeric variables */
    double *values;
    double *allocation;
} AditMixtureRows;

/* Values that their variables cannot take count as missing, with a warning. */
AditMixtureRows *adit_mixture_rows_new(const AditMixtureLayout *layout, const AditTable *table,
                                       const AditJob *job, GError **error);
void adit_mixture_rows_free(AditMixtureRows *rows);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AditMixtureRows, adit_mixture_rows_free)
