/* The learner behind IB2 to IB5 (Aha, Kibler and Albert 1991; Aha 1992). Its report has the rows
 * that it keeps as the table "prototypes", and any weights as the matrix "attribute_weights". */
#pragma once

#include "engine/classify/instance/ballot.h"
#include "engine/classify/instance/lazy-model.h"
#include "engine/classify/instance/prototype-store.h"
#include "engine/scheme/state.h"

/* Each adds to the one before. */
typedef enum {
    ADIT_IB2, /* keeps the rows that it gets wrong */
    ADIT_IB3, /* trusts a row by its record */
    ADIT_IB4, /* learns attribute weights for each class */
    ADIT_IB5, /* compares only the values that both rows have */
} AditPrototypeLevel;

/* Workspace files hold these numbers. */
typedef enum {
    ADIT_ROW_UNSEEN,
    ADIT_ROW_FORGOTTEN, /* it was predicted rightly */
    ADIT_ROW_KEPT,
    ADIT_ROW_ON_TRIAL, /* stored, but its record is too short to trust */
    ADIT_ROW_DROPPED,  /* for a bad record */
} AditRowFate;

typedef struct {
    AditRowFate fate;
    guint32 successes;
    guint32 trials;
} AditRowRecord;

typedef struct {
    guint32 row;
    gint64 predictor; /* the row that predicted it, or -1 */
    guint dropped;
    guint32 dropped_row; /* one of them */
} AditPrototypeTurn;

typedef struct {
    AditModel model;
    AditPrototypeLevel level;
    gint64 seed;
    AditPrototypeStore *store; /* the rows that predict */
    AditRowRecord *records;    /* a training row each */
    AditPrototypeTurn latest;
    gboolean unfinished; /* it is the model of an earlier step */
} AditPrototypeModel;

/* NULL if @model is another scheme's. */
const AditPrototypeModel *adit_as_prototype_model(const AditModel *model);

#define ADIT_ROW_ORDER_OPTIONS(passes)                                                             \
    {"passes",                                                                                     \
     N_("Passes"),                                                                                 \
     N_("How often the rows are gone through"),                                                    \
     ADIT_OPTION_INTEGER,                                                                          \
     passes,                                                                                       \
     1,                                                                                            \
     100,                                                                                          \
     .automatic = N_("By size")},                                                                  \
        {"shuffle",                                                                                \
         N_("Shuffle the rows"),                                                                   \
         N_("Rows sorted by class mislead this learner"),                                          \
         ADIT_OPTION_BOOLEAN,                                                                      \
         "true",                                                                                   \
         .advanced = TRUE},                                                                        \
        ADIT_SEED_OPTION

#define ADIT_RECORD_OPTIONS                                                                        \
    {"accept",                                                                                     \
     N_("Confidence to accept"),                                                                   \
     N_("That a row predicts better than chance"),                                                 \
     ADIT_OPTION_REAL,                                                                             \
     "0.9",                                                                                        \
     0,                                                                                            \
     0.9999,                                                                                       \
     0.01},                                                                                        \
    {                                                                                              \
        "drop", N_("Confidence to drop"), N_("That a row predicts worse than chance"),             \
            ADIT_OPTION_REAL, "0.75", 0, 0.9999, 0.01                                              \
    }

AditModel *adit_fit_prototypes(AditPrototypeLevel level, const AditSettings *settings,
                               const AditTable *table, const AditJob *job, GError **error);

AditModel *adit_restore_prototypes(AditPrototypeLevel level, const AditSettings *settings,
                                   const AditTable *table, const AditState *state,
                                   const AditJob *job, GError **error);

/* Gives the model an empty store and blank records, and returns its training rows as points. */
AditPoints *adit_prototypes_begin(AditPrototypeModel *model, const AditJob *job, GError **error);

gboolean adit_prototypes_store(const AditPrototypeModel *model, AditState *state, GError **error);
gboolean adit_prototypes_read(AditPrototypeModel *model, const AditState *state, const AditJob *job,
                              GError **error);

/* Fills the store and the records, stopping after @most_turns. */
gboolean adit_prototypes_learn(AditPrototypeModel *model, gsize most_turns, const AditJob *job,
                               GError **error);

gboolean adit_prototypes_fill_ballot(const AditPrototypeModel *self, const double *point,
                                     AditBallot *ballot, GError **error);
