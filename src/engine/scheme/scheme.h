/* The constant descriptor of an algorithm or filter. */
#pragma once

#include "engine/scheme/model.h"
#include "engine/scheme/weka.h"

typedef enum {
    ADIT_FILTER,
    ADIT_CLASSIFY,
    ADIT_ASSOCIATE,
    ADIT_CLUSTER,
} AditKind;

typedef enum {
    /* The inputs that a classifier, associator or clusterer takes. All take missing values. */
    ADIT_TAKES_NUMERIC = 1 << 0,
    ADIT_TAKES_NOMINAL = 1 << 1,
    /* A scheme with either of these needs a class of that type. */
    ADIT_NOMINAL_CLASS = 1 << 2,
    ADIT_NUMERIC_CLASS = 1 << 3,
    /* Row weights count. */
    ADIT_USES_WEIGHTS = 1 << 4,
    /* A classifier that looks at no input, and so needs none. */
    ADIT_IGNORES_INPUTS = 1 << 5,
    /* A filter whose model depends on the rows, and so is refitted inside each fold. */
    ADIT_LEARNS = 1 << 6,
    /* A filter that only drops, repeats or reorders rows. Test rows pass it by. */
    ADIT_PICKS_ROWS = 1 << 7,
    /* A filter that changes cells by row id, which means nothing in another file. */
    ADIT_EDITS_ROWS = 1 << 8,
    /* A filter whose output has new rows with new ids. */
    ADIT_MAKES_ROWS = 1 << 9,
    /* A filter that the program applies for an action; menus leave it out. */
    ADIT_UNLISTED = 1 << 10,
    /* Weights count, but so does the number of rows, as with the k of k nearest; so a weight of 2
     * is not the same as a repeated row. */
    ADIT_COUNTS_ROWS = 1 << 11,
    /* A blend of two neighbouring steps' states is a state too, so playback glides. */
    ADIT_STEPS_BLEND = 1 << 12,
    /* A filter that only adds ignored columns, so that earlier runs still hold. */
    ADIT_ONLY_ANNOTATES = 1 << 13,
} AditTraits;

/* Why a scheme cannot run on a table, and what would help. */
typedef struct {
    char *reason;
    char *remedy_title;  /* a button's label, or NULL */
    char *remedy_filter; /* the scheme string of the filter that the button adds */
    char *remedy_scheme; /* the scheme string of another method that could run, or NULL */
} AditObstacle;

/* Texts are static and untranslated. */
struct AditScheme {
    const char *id;
    AditKind kind;
    const char *title;
    const char *family;
    const char *help; /* one sentence */
    const char *citation;
    AditTraits traits;
    const AditOption *options;
    const AditWekaClass *weka; /* ends with an empty entry; may be NULL */
    const char *example;       /* options that make it run on a table with attributes x0, x1,
                                * n0, n1 and class; needed only if the defaults do not */

    /* Optional: a quick check beyond the traits, which looks at no more than the attributes. */
    AditObstacle *(*obstacle)(const AditSettings *settings, const AditTable *table);

    /* Optional: about how many bytes fitting takes. It is refused at once past the budget. */
    double (*memory)(const AditSettings *settings, const AditTable *table);

    /* Called through adit_fit(), so the table suits the traits and has no infinite values. Unless
     * this is a filter it has rows, and for a classifier each of them has a class. */
    AditModel *(*fit)(const AditSettings *settings, const AditTable *table, const AditJob *job,
                      GError **error);

    /* Optional, for a classifier that gets its folds faster than by refitting. @folds gives each
     * row's test fold, and @predictions is filled as by adit_model_predict(). It may return FALSE
     * with no error to decline, and each fold is then fitted as usual. */
    gboolean (*cross_validate)(const AditSettings *settings, const AditTable *table,
                               const guint32 *folds, guint fold_count, double *predictions,
                               const AditJob *job, GError **error);

    /* The model that put @state, from the same settings and table and without any search. Only a
     * scheme whose fit is a pass or two over the rows goes without: it is then fitted again. */
    AditModel *(*restore)(const AditSettings *settings, const AditTable *table,
                          const AditState *state, const AditJob *job, GError **error);
};

#define ADIT_TAKES_ANY (ADIT_TAKES_NUMERIC | ADIT_TAKES_NOMINAL)

/* "filter", "classify", "associate" or "cluster". */
const char *adit_kind_id(AditKind kind);

/* Takes the three strings. */
AditObstacle *adit_obstacle_new(char *reason, char *remedy_title, char *remedy_filter);
void adit_obstacle_free(AditObstacle *obstacle);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AditObstacle, adit_obstacle_free)

/* NULL if the scheme can run. Quick enough for the main thread. */
AditObstacle *adit_find_obstacle(const AditSettings *settings, const AditTable *table);

/* The scheme's memory estimate in bytes, or 0. */
double adit_estimate_memory(const AditSettings *settings, const AditTable *table);

/* Checks the table and the memory, then fits. */
AditModel *adit_fit(const AditSettings *settings, const AditTable *table, const AditJob *job,
                    GError **error);

/* What a workspace file keeps of @model. Without `store` it is empty. */
AditState *adit_store(const AditModel *model, GError **error);

/* As adit_fit(), but from what adit_store() gave. */
AditModel *adit_restore(const AditSettings *settings, const AditTable *table,
                        const AditState *state, const AditJob *job, GError **error);

/* Reads the training rows' clusters, which adit_store() keeps, for a model that must have them. */
gboolean adit_restore_clusters(const AditState *state, AditModel *model, GError **error);

/* @table as the scheme is given it: infinite values are missing to whatever learns from rows. */
AditTable *adit_scheme_input(const AditScheme *scheme, const AditTable *table, const AditJob *job,
                             GError **error);
