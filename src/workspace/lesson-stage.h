/* A step of a lesson, carried out: its data read and filtered, and its scheme run. */
#pragma once

#include "workspace/lesson.h"
#include "workspace/workspace.h"

typedef struct {
    AditLesson *lesson; /* NULL in an empty stage */
    guint index;
    AditOrigin origin;
    AditPipeline *pipeline;
    AditRun *run; /* NULL if the step has no scheme */
} AditStage;

/* Takes new references. */
AditStage adit_stage_copy(const AditStage *stage);
void adit_stage_clear(AditStage *stage);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(AditStage, adit_stage_clear)

/* Makes @stage, which may be empty, that of another step. It keeps the data and the run where they
 * are the same, and after a failure stays as it was. */
gboolean adit_stage_move(AditStage *stage, const AditLesson *lesson, guint index,
                         const AditJob *job, GError **error);

static inline const AditLessonStep *adit_stage_step(const AditStage *stage)
{
    return adit_lesson_step(stage->lesson, stage->index);
}

/* The step's view with its query, if the view takes one. */
AditSettings *adit_stage_view(const AditStage *stage);

/* What the views show of @run, the stage's or one of its moments. It holds no references. */
AditScene adit_stage_scene(const AditStage *stage, const AditRun *run);
