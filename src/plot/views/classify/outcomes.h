/* What the views of a classifier's run share. */
#pragma once

#include "engine/base/sort.h"
#include "plot/view.h"

/* Whether the scene is a classifier's run with tested rows, whose class is @nominal or not. */
gboolean adit_scene_is_tested(const AditScene *scene, gboolean nominal);

/* The run's table "predictions", and its columns. */
typedef struct {
    const AditTable *table;
    guint start; /* the column "actual" */
    const AditLabels *labels;
    const double *actual;
    const double *predicted;
    gboolean selectable; /* FALSE for a test file, whose rows are not those of the data */
} AditOutcomes;

AditOutcomes adit_outcomes_of(const AditRun *run);

/* Takes @figure, which shows the tested rows. If they are not `selectable`, the result neither
 * shows nor changes the selection. */
AditFigure *adit_outcomes_figure(AditOutcomes outcomes, AditFigure *figure);

/* Says that only some classes are shown. Free with g_free(). */
char *adit_largest_classes_note(guint shown, guint count);

AditFigure *adit_confusion_matrix_figure(const AditRun *run, gboolean shares, GError **error);
AditFigure *adit_learning_figure(const AditRun *run, const AditJob *job, GError **error);
