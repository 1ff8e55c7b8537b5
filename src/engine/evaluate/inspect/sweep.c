#include "engine/evaluate/inspect/sweep.h"

char *adit_options_for_k(const AditSettings *settings, guint k)
{
    /* A cut's height, and centres that the user placed, would overrule k. */
    const gboolean placed =
        adit_settings_option(settings, "centres") && *adit_settings_text(settings, "centres");
    const AditOption *init = placed ? adit_settings_option(settings, "init") : NULL;
    return g_strdup_printf(
        "k=%u%s%s%s%s", k,
        adit_settings_option(settings, "height") && !adit_settings_option(settings, "width")
            ? " height=auto"
            : "",
        placed ? " centres=" : "", init ? " init=" : "", init ? init->initial : "");
}

static AditSettings *with_k(const AditSettings *settings, guint k, GError **error)
{
    g_autoptr(AditSettings) changed = adit_settings_copy(settings);
    g_autofree char *options = adit_options_for_k(settings, k);
    return adit_settings_apply(changed, options, error) ? g_steal_pointer(&changed) : NULL;
}

gboolean adit_differ_only_in_k(const AditRun *a, const AditRun *b)
{
    if (adit_run_scheme(a) != adit_run_scheme(b) || a->request.pipeline != b->request.pipeline ||
        a->request.test != b->request.test ||
        !adit_settings_equal(a->request.setup, b->request.setup))
        return FALSE;
    g_autoptr(AditSettings) first = with_k(a->request.settings, 2, NULL);
    g_autoptr(AditSettings) second = with_k(b->request.settings, 2, NULL);
    return first && second && adit_settings_equal(first, second);
}

static AditReport *numbers_of(const AditReport *report)
{
    AditReport *numbers = adit_report_new();
    for (guint i = 0; i < report->sections->len; i++) {
        const AditSection *section = report->sections->pdata[i];
        if (section->type == ADIT_SECTION_NUMBER)
            adit_report_add_number(numbers, section->id, section->title, section->values[0],
                                   section->flags);
    }
    return numbers;
}

GPtrArray *adit_sweep_k(const AditRun *run, guint first, guint last, const AditJob *job,
                        GError **error)
{
    g_autoptr(GPtrArray) reports =
        g_ptr_array_new_with_free_func((GDestroyNotify)adit_report_unref);
    const double count = last - first + 1.0;
    for (guint k = first; k <= last; k++) {
        AditJob part = adit_job_part(job, (k - first) / count, (k - first + 1) / count);
        part.seed = run->seed;
        part.silent = TRUE;
        g_autoptr(AditSettings) settings = with_k(run->request.settings, k, error);
        const AditRequest request = {run->request.pipeline, settings, run->request.setup,
                                     run->request.test, run->model};
        g_autoptr(AditRun) other = settings ? adit_run(&request, 0, &part, error) : NULL;
        if (!other)
            return NULL;
        g_ptr_array_add(reports, numbers_of(other->report));
    }
    return g_steal_pointer(&reports);
}
