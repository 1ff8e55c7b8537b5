#include "engine/evaluate/inspect/add-clusters.h"

#include "engine/catalog.h"
#include "engine/evaluate/clusters/evaluation.h"
#include "engine/evaluate/inspect/naming.h"
#include "engine/table/builder.h"
#include "engine/table/match.h"
#include "engine/table/roles.h"

typedef struct {
    AditModel model;
    AditModel *clusterer;
} Adder;

extern const AditScheme adit_add_clusters_scheme;

static void clear(AditModel *model)
{
    adit_model_unref(((Adder *)model)->clusterer);
}

static AditTable *named(const AditTable *assignments, const char *list)
{
    g_auto(GStrv) given = adit_list_split(list);
    const guint given_count = g_strv_length(given);
    const AditLabels *numbers = assignments->attributes[0]->labels;
    g_autoptr(AditLabels) names = adit_labels_new();
    for (guint i = 0; i < adit_labels_count(numbers); i++)
        adit_labels_add_distinct(names, i < given_count ? given[i] : adit_labels_get(numbers, i));
    return adit_with_cluster_names(assignments, names);
}

static AditTable *apply(const AditModel *model, const AditTable *table, const AditJob *job,
                        GError **error)
{
    const AditModel *clusterer = ((const Adder *)model)->clusterer;
    /* The training rows keep the clusters that the fit gave them. */
    g_autoptr(AditTable) matched = table == model->training
                                       ? adit_table_ref(clusterer->training)
                                       : adit_table_match(table, clusterer->training, job, error);
    g_autoptr(AditTable) rows = matched ? adit_table_finite(matched, job, error) : NULL;
    g_autoptr(AditTable) assignments =
        rows ? adit_assignments(clusterer, rows,
                                adit_settings_boolean(model->settings, "memberships"), job, error)
             : NULL;
    if (!assignments)
        return NULL;
    g_autoptr(AditTable) added = named(assignments, adit_settings_text(model->settings, "names"));
    g_autoptr(AditTableBuilder) builder = adit_table_builder_like(table);
    for (guint column = 0; column < table->columns; column++)
        if (!adit_table_builder_keep(builder, table, column, error))
            return NULL;
    for (guint column = 0; column < added->columns; column++) {
        AditAttribute *attribute = adit_attribute_copy(added->attributes[column]);
        attribute->title = NULL;
        attribute->role = ADIT_ROLE_IGNORED;
        if (!adit_table_builder_add(builder, attribute, adit_table_column(added, column, error)))
            return NULL;
    }
    return adit_table_builder_finish(builder);
}

static gboolean store(const AditModel *model, AditState *state, GError **error)
{
    g_autoptr(AditReport) own = adit_store(((const Adder *)model)->clusterer, error);
    if (!own)
        return FALSE;
    g_ptr_array_extend_and_steal(state->sections, own->sections);
    own->sections = g_ptr_array_new();
    return TRUE;
}

static AditModel *new_adder(const AditSettings *settings, const AditTable *table,
                            const AditModel *clusterer)
{
    static const AditModelClass class = {sizeof(Adder), clear, .apply = apply, .store = store};
    Adder *adder = (Adder *)adit_model_new(&class, settings, table);
    adder->clusterer = adit_model_ref(clusterer);
    return &adder->model;
}

AditModel *adit_add_clusters_filter(const AditRun *run, const AditTable *table,
                                    gboolean memberships)
{
    g_autoptr(AditSettings) settings = adit_settings_new(&adit_add_clusters_scheme);
    g_autofree char *clusterer = adit_settings_to_text(run->request.settings);
    g_autoptr(GString) names = g_string_new(NULL);
    gboolean renamed = FALSE;
    for (guint i = 0; i < run->model->outputs; i++) {
        adit_list_append(names, adit_labels_get(adit_cluster_names(run), i));
        renamed |= !g_str_equal(adit_labels_get(adit_cluster_names(run), i),
                                adit_number_exact(i + 1).text);
    }
    adit_settings_set(settings, "clusterer", clusterer, NULL);
    adit_settings_set(settings, "ignore", adit_settings_text(run->request.setup, "ignore"), NULL);
    adit_settings_set(settings, "memberships", memberships ? "true" : "false", NULL);
    adit_settings_set(settings, "names", renamed ? names->str : "", NULL);
    return new_adder(settings, table, run->model);
}

static AditModel *restore(const AditSettings *settings, const AditTable *table,
                          const AditState *state, const AditJob *job, GError **error)
{
    g_autoptr(AditSettings) scheme =
        adit_catalog_parse_kind(adit_settings_text(settings, "clusterer"), ADIT_CLUSTER, error);
    g_autoptr(AditTable) data = scheme ? adit_cluster_data(settings, table, error) : NULL;
    g_autoptr(AditModel) clusterer = data ? adit_restore(scheme, data, state, job, error) : NULL;
    return clusterer ? new_adder(settings, table, clusterer) : NULL;
}

static AditModel *fit(const AditSettings *settings, const AditTable *table, const AditJob *job,
                      GError **error)
{
    g_autoptr(AditReport) nothing = adit_report_new();
    return restore(settings, table, nothing, job, error);
}

static const AditOption options[] = {
    {"clusterer", N_("Clusterer"), N_("A scheme and its options, such as kmeans k=3"),
     ADIT_OPTION_TEXT, "kmeans"},
    {"ignore", N_("Leave out"), N_("The class and labels are always left out"),
     ADIT_OPTION_ATTRIBUTES, .automatic = N_("Nothing more")},
    {"memberships", N_("Memberships"), N_("Also a column for each soft cluster"),
     ADIT_OPTION_BOOLEAN, "false"},
    {"names", N_("Names"), N_("Of the clusters, parted by commas"), ADIT_OPTION_TEXT,
     .advanced = TRUE},
    {0},
};

const AditScheme adit_add_clusters_scheme = {
    .id = "add-clusters",
    .kind = ADIT_FILTER,
    .title = N_("Add clusters"),
    .family = N_("Attributes"),
    .help = N_("Adds each row’s cluster as a column, which starts as ignored."),
    .traits = ADIT_LEARNS | ADIT_UNLISTED | ADIT_ONLY_ANNOTATES,
    .options = options,
    .fit = fit,
    .restore = restore,
};
