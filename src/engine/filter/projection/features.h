/* How a table's attributes become the columns of a matrix, frozen from the training rows. The mean
 * or mode stands in for a missing value. A nominal attribute has an indicator for each label, or
 * one in all if it has two labels; one with a single label marks its presence, as in a basket. */
#pragma once

#include "engine/math/algebra/operand.h"
#include "engine/table/table.h"

typedef enum {
    ADIT_FEATURES_RAW,
    ADIT_FEATURES_CENTRED, /* this and the next leave out constants */
    ADIT_FEATURES_STANDARDIZED,
} AditFeatureScaling;

/* The matrix holds (value - centre) * scale. */
typedef struct {
    guint column;
    gint label;  /* what an indicator indicates, or -1 */
    double fill; /* the value for a missing cell */
    double centre;
    double scale;
    double deviation; /* of the training values from the centre, once scaled */
} AditFeature;

typedef struct {
    gsize count;
    AditFeature *feature; /* those of one attribute are adjacent, in the order of their labels */
    gboolean centred;
    gboolean standardized;
    gboolean sparse; /* wide and mostly zero, so never filled in */
    double degrees;  /* divides a sum of squares to give a variance */
    double variance; /* the total over the features */
    gint negative;   /* the first column with a negative value, or -1 */
} AditFeatures;

/* From the @columns, as guint, of @table. */
AditFeatures *adit_features_new(const AditTable *table, const GArray *columns,
                                AditFeatureScaling scaling, const AditJob *job, GError **error);
AditFeatures *adit_features_ref(const AditFeatures *features);
void adit_features_unref(AditFeatures *features);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AditFeatures, adit_features_unref)

/* Such as "width" or "colour=red". Free with g_free(). */
char *adit_feature_name(const AditFeature *feature, const AditTable *table);

/* Writes one feature of @count rows from @begin on. With @weighted, each is multiplied by the root
 * of its row's weight, so that sums of squares are weighted. */
void adit_feature_read(const AditFeature *feature, const AditTable *table, gsize begin, gsize count,
                       gboolean weighted, double *values);

/* The whole matrix, dense or sparse as the features are. */
AditOperand *adit_features_operand(const AditFeatures *features, const AditTable *table,
                                   gboolean weighted, const AditJob *job, GError **error);
