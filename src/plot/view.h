/* A view turns data or a run into a figure. The tabs and `adit-cli --plot` offer every view that
 * suits, with a form made from its options. */
#pragma once

#include "engine/run/run.h"
#include "plot/chart.h"

/* What a view may show. */
typedef struct {
    AditTable *table; /* the run's data (a filter's output), or the open table if there is no run */
    AditRun *run;     /* may be NULL */
    GPtrArray *runs;  /* other AditRun values to overlay or compare with; may be NULL */
} AditScene;

/* Takes new references to the members. */
AditScene adit_scene_copy(const AditScene *scene);
void adit_scene_clear(AditScene *scene);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(AditScene, adit_scene_clear)

static inline gboolean adit_scene_is(const AditScene *scene, AditKind kind)
{
    return scene->run && adit_run_scheme(scene->run)->kind == kind;
}

/* The run's section with @id, or NULL. */
static inline const AditSection *adit_scene_section(const AditScene *scene, const char *id)
{
    return scene->run ? adit_report_find(scene->run->report, id) : NULL;
}

/* The run's assignments or, at one of its steps, those that it ends with; NULL if there are none.
 * What a view chooses by these stays put from step to step. */
static inline const AditTable *adit_scene_final_clusters(const AditScene *scene)
{
    const AditSection *last = adit_scene_section(scene, "final_assignments");
    last = last ? last : adit_scene_section(scene, "assignments");
    return last ? last->table : NULL;
}

typedef enum {
    ADIT_IN_PREPROCESS = 1 << 0,
    ADIT_IN_CLASSIFY = 1 << 1,
    ADIT_IN_ASSOCIATE = 1 << 2,
    ADIT_IN_CLUSTER = 1 << 3,
    ADIT_IN_VISUALIZE = 1 << 4,
    /* The narrow inspector of the Classify tab, as the arithmetic of its query row. */
    ADIT_IN_QUERY = 1 << 5,
} AditPlaces;

/* Texts are static and untranslated. */
typedef struct {
    const char *id;
    const char *title; /* a word or two, for a tab */
    const char *help;  /* one sentence */
    AditPlaces places;
    const AditOption
        *options; /* attribute options name columns of the scene's table; may be NULL */
    /* A clusterer's own picture, which the Cluster tab shows beside the scatter. */
    gboolean beside_scatter;

    /* Whether the view has something to show. Quick enough for the main thread. */
    gboolean (*suits)(const AditScene *scene);

    /* Runs on a worker. The figure holds references to whatever it needs later. */
    AditFigure *(*build)(const AditScene *scene, const AditSettings *settings, const AditJob *job,
                         GError **error);

    /* Optional, for a view that is slow to build: makes a figure of its own show another scene that
     * suits, if that is quick, and says whether it did. */
    gboolean (*adopt)(AditFigure *figure, const AditScene *scene);
} AditView;

typedef struct AditPlane AditPlane;

/* What a run adds to a scatter, such as its centres. */
typedef struct {
    const char *id;
    const char *title;
    gboolean optional; /* drawn only when asked for */
    gboolean (*suits)(const AditRun *run);
    /* Adds layers, or nothing if it cannot be drawn on this plane; FALSE only on an error. */
    gboolean (*add)(AditChart *chart, const AditPlane *plane, const AditRun *run,
                    const AditJob *job, GError **error);
} AditOverlay;

/* Both lists end with NULL. */
const AditView *const *adit_views(void);
const AditOverlay *const *adit_overlays(void);

/* Whether @list, the value of an option "overlays", has @overlay; an empty one has the usual. */
gboolean adit_overlay_is_wanted(const AditOverlay *overlay, const char *list);

/* The view with @id, or NULL. */
const AditView *adit_view_find(const char *id);

/* Reads an id and options, such as "scatter x=height". */
AditSettings *adit_view_parse(const char *text, GError **error);

/* Builds the view that @settings are for. If it does not suit, the error names those that do. */
AditFigure *adit_view_build(const AditSettings *settings, const AditScene *scene,
                            const AditJob *job, GError **error);

/* The same from text, as adit_view_parse() reads it. */
AditFigure *adit_view_build_text(const char *text, const AditScene *scene, const AditJob *job,
                                 GError **error);
