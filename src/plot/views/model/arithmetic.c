#include "plot/views/model/arithmetic.h"

#include "plot/views/instance/query.h"

char *adit_assignment_shown(const AditAttribute *attribute, double value)
{
    g_autofree char *shown =
        isnan(value) ? g_strdup("?") : adit_attribute_show(attribute, value, 6);
    return g_strdup_printf("%s = %s", attribute->name, shown);
}

static gboolean suits(const AditScene *scene)
{
    return scene->run &&
           (adit_as_naive_bayes(scene->run->model) || adit_as_tree_model(scene->run->model));
}

static AditFigure *build(const AditScene *scene, const AditSettings *settings, const AditJob *job,
                         GError **error)
{
    const AditModel *model = scene->run->model;
    g_autoptr(AditTable) query = adit_query_row(scene->run->data, settings, error);
    if (!query)
        return NULL;
    return (adit_as_naive_bayes(model) ? adit_bayes_arithmetic_figure
                                       : adit_tree_path_figure)(model, query, job, error);
}

static const AditOption options[] = {ADIT_QUERY_OPTIONS, {0}};

const AditView adit_arithmetic_view = {
    .id = "arithmetic",
    .title = N_("Why"),
    .help = N_("How the model comes to its prediction for one row."),
    .places = ADIT_IN_CLASSIFY | ADIT_IN_QUERY,
    .options = options,
    .suits = suits,
    .build = build,
};
