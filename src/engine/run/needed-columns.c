#include "engine/run/needed-columns.h"

#include "engine/filter/attributes/column-filter.h"
#include "engine/table/match.h"
#include "engine/table/roles.h"

/* A column that keeps its name leads to itself. New columns are made from the inputs and texts
 * that they replace or, if they replace none, from all the inputs. */
static void trace_by_name(const AditTable *before, const AditTable *after, const gboolean *wanted,
                          gboolean *needed)
{
    g_autofree gint *sources = adit_match_columns(before, after);
    g_autofree gboolean *kept = g_new0(gboolean, before->columns);
    gboolean wants_new = FALSE;
    for (guint column = 0; column < after->columns; column++) {
        /* The word “text” is not the column “Text” that it was counted in. */
        if (sources[column] < 0 ||
            before->attributes[sources[column]]->type != after->attributes[column]->type) {
            wants_new |= wanted[column];
            continue;
        }
        kept[sources[column]] = TRUE;
        needed[sources[column]] |= wanted[column];
    }
    gboolean replaces = FALSE;
    for (guint column = 0; wants_new && column < before->columns; column++) {
        const AditAttribute *attribute = before->attributes[column];
        if (!kept[column] && (attribute->role == ADIT_ROLE_INPUT || attribute->type == ADIT_STRING))
            needed[column] = replaces = TRUE;
    }
    for (guint i = 0; wants_new && !replaces && i < before->input_count; i++)
        needed[before->inputs[i]] = TRUE;
}

/* For each column that enters @stage, whether one of the @wanted that leave it depends on it. */
static gboolean *trace_stage(const AditPipeline *stage, const gboolean *wanted)
{
    gboolean *needed = g_new0(gboolean, stage->previous->table->columns);
    if (stage->filter->class->apply != adit_column_filter_apply) {
        trace_by_name(stage->previous->table, stage->table, wanted, needed);
        return needed;
    }
    for (guint column = 0; column < stage->table->columns; column++)
        needed[adit_column_filter_rule(stage->filter, column)->source] |= wanted[column];
    return needed;
}

static gboolean *trace_run(const AditRun *run)
{
    gboolean *needed = g_new0(gboolean, run->data->columns);
    for (guint i = 0; i < run->data->input_count; i++)
        needed[run->data->inputs[i]] = TRUE;
    for (const AditPipeline *stage = run->request.pipeline; stage->previous;
         stage = stage->previous) {
        g_autofree gboolean *wanted = needed;
        needed = trace_stage(stage, wanted);
    }
    return needed;
}

AditTable *adit_match_needed_columns(const AditRun *run, const AditTable *table, const AditJob *job,
                                     GError **error)
{
    const AditTable *source = adit_pipeline_stage(run->request.pipeline, 0)->table;
    g_autofree gboolean *needed = trace_run(run);
    g_autofree gint *present = adit_match_columns(table, source);
    g_autoptr(GArray) spare = g_array_new(FALSE, FALSE, sizeof(guint));
    g_autoptr(GArray) lacking = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint column = 0; column < source->columns; column++) {
        if (needed[column] && present[column] < 0)
            g_array_append_val(lacking, column);
        else if (!needed[column] && source->attributes[column]->role == ADIT_ROLE_INPUT)
            g_array_append_val(spare, column);
    }
    if (spare->len == 0 && lacking->len == 0)
        return adit_table_ref(table);
    /* Matching insists on the inputs alone, and a filter may have made an input of any column. */
    g_autoptr(AditTable) lenient =
        adit_table_with_role(source, (const guint *)spare->data, spare->len, ADIT_ROLE_IGNORED);
    g_autoptr(AditTable) header =
        adit_table_with_role(lenient, (const guint *)lacking->data, lacking->len, ADIT_ROLE_INPUT);
    return adit_table_match(table, header, job, error);
}
