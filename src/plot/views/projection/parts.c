#include "plot/views/projection/patterns.h"

static gboolean suits(const AditScene *scene)
{
    return adit_scene_projection(scene, ADIT_PROJECTION_NMF) != NULL;
}

static AditFigure *build(const AditScene *scene, const AditSettings *settings, const AditJob *job,
                         GError **error)
{
    return adit_patterns_figure(adit_projection_of(scene->run->model), _("Weight"), error);
}

const AditView adit_parts_view = {
    .id = "parts",
    .title = N_("Parts"),
    .help = N_("The attributes that each part is made of."),
    .places = ADIT_PROJECTION_PLACES,
    .suits = suits,
    .build = build,
};
