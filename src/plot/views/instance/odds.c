#include "plot/views/instance/ballot-sheet.h"
#include "plot/views/instance/query.h"

static gboolean suits(const AditScene *scene)
{
    return adit_scene_is(scene, ADIT_CLASSIFY);
}

static gboolean add_nearest_rule(AditWorksheet *sheet, const AditNngeModel *model,
                                 const AditTable *query, GError **error)
{
    double distance;
    const gssize rank = adit_nnge_nearest(model, query, &distance, error);
    if (rank < 0)
        return FALSE;
    g_autofree char *conditions = adit_rule_conditions_shown(model, rank);
    g_autofree char *text =
        distance > 0 ? g_strdup_printf(_("Rule %zd is the nearest, at a distance of %s:"), rank + 1,
                                       adit_number_shown(distance, 3).text)
                     : g_strdup_printf(_("The row meets rule %zd:"), rank + 1);
    adit_worksheet_add_paragraph(sheet, (AditCell){text, conditions}, TRUE);
    return TRUE;
}

static AditFigure *build(const AditScene *scene, const AditSettings *settings, const AditJob *job,
                         GError **error)
{
    const AditModel *model = scene->run->model;
    g_autoptr(AditTable) query = adit_query_row(scene->table, settings, error);
    g_autofree double *prediction = query ? adit_model_predict(model, query, job, error) : NULL;
    if (!prediction)
        return NULL;
    AditWorksheet *sheet = adit_prediction_sheet(model, prediction, NULL);
    g_autoptr(AditFigure) figure = adit_worksheet_figure(sheet);
    const AditNngeModel *nnge = adit_as_nnge_model(model);
    return !nnge || add_nearest_rule(sheet, nnge, query, error) ? g_steal_pointer(&figure) : NULL;
}

/* It suits every classifier, so the inspector falls back on it when no view can say more. */
const AditView adit_odds_view = {
    .id = "odds",
    .title = N_("Prediction"),
    .help = N_("What the model predicts for one row."),
    .options = (const AditOption[]){ADIT_QUERY_OPTIONS, {0}},
    .suits = suits,
    .build = build,
};
