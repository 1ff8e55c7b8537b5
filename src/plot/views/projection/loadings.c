#include "plot/views/projection/patterns.h"

static gboolean suits(const AditScene *scene)
{
    return adit_scene_projection(scene, ADIT_PROJECTION_PCA) ||
           adit_scene_projection(scene, ADIT_PROJECTION_ICA);
}

static AditFigure *build(const AditScene *scene, const AditSettings *settings, const AditJob *job,
                         GError **error)
{
    const AditProjection *projection = adit_projection_of(scene->run->model);
    return adit_patterns_figure(
        projection, projection->kind == ADIT_PROJECTION_PCA ? _("Loading") : _("Correlation"),
        error);
}

const AditView adit_loadings_view = {
    .id = "loadings",
    .title = N_("Loadings"),
    .help = N_("How much each attribute counts in each component."),
    .places = ADIT_PROJECTION_PLACES,
    .suits = suits,
    .build = build,
};
