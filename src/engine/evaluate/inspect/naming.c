#include "engine/evaluate/inspect/naming.h"

const AditLabels *adit_cluster_names(const AditRun *run)
{
    return adit_report_table(run->report, "assignments")->attributes[0]->labels;
}

AditTable *adit_with_cluster_names(const AditTable *table, const AditLabels *names)
{
    GPtrArray *attributes = g_ptr_array_new_with_free_func((GDestroyNotify)adit_attribute_unref);
    AditAttribute *clusters = adit_attribute_copy(table->attributes[0]);
    adit_labels_unref(clusters->labels);
    clusters->labels = adit_labels_ref(names);
    g_ptr_array_add(attributes, clusters);
    for (guint column = 1; column < table->columns; column++)
        g_ptr_array_add(attributes, adit_attribute_ref(table->attributes[column]));
    return adit_table_with_attributes(table, attributes);
}

/* Labels past the clusters', such as that of noise, stay. */
static AditLabels *with_name(const AditLabels *labels, guint cluster, const char *name)
{
    AditLabels *renamed = adit_labels_new();
    for (guint i = 0; i < adit_labels_count(labels); i++)
        adit_labels_add_distinct(renamed, i == cluster ? name : adit_labels_get(labels, i));
    return renamed;
}

AditRun *adit_rename_cluster(const AditRun *run, guint cluster, const char *name, GError **error)
{
    const AditNumberText number = adit_number_exact(cluster + 1);
    if (!*name)
        name = number.text;
    const gint holder = adit_labels_find(adit_cluster_names(run), name);
    if (holder >= 0 && (guint)holder != cluster)
        return adit_fail_null(error, ADIT_ERROR_USAGE, _("Another cluster is named “%s”"), name);
    g_autoptr(AditLabels) names = with_name(adit_cluster_names(run), cluster, name);
    g_autoptr(AditReport) report = adit_report_copy(run->report, error);
    for (guint i = 0; report && i < report->sections->len; i++) {
        AditSection *section = report->sections->pdata[i];
        if (g_str_equal(section->id, "assignments") || g_str_equal(section->id, "silhouettes")) {
            g_autoptr(AditTable) former = section->table;
            section->table = adit_with_cluster_names(former, names);
        } else if (g_str_equal(section->id, "classes_to_clusters") ||
                   g_str_equal(section->id, "sizes")) {
            g_autoptr(AditLabels) former = section->row_labels;
            section->row_labels = with_name(former ? former : names, cluster, name);
        }
    }
    return report ? adit_run_with_report(run, g_steal_pointer(&report)) : NULL;
}
