#include "engine/generate/generator.h"

#include "engine/generate/draws.h"

#include <string.h>

const AditGenerator *const *adit_generators(void)
{
    static const AditGenerator *const generators[] = {
        &adit_blobs_generator,     &adit_unequal_sizes_generator, &adit_unequal_densities_generator,
        &adit_elongated_generator, &adit_outliers_generator,      &adit_rings_generator,
        &adit_moons_generator,     &adit_spirals_generator,       &adit_mixture_generator,
        &adit_signals_generator,   &adit_baskets_generator,       NULL};
    return generators;
}

const AditGenerator *adit_generator_find(const char *id)
{
    for (const AditGenerator *const *generator = adit_generators(); *generator; generator++)
        if (g_str_equal((*generator)->id, id))
            return *generator;
    return NULL;
}

AditSettings *adit_generator_parse(const char *text, GError **error)
{
    g_autofree char *id = g_strndup(text, strcspn(text, " "));
    const AditGenerator *generator = adit_generator_find(id);
    if (!generator) {
        g_autoptr(GString) ids = g_string_new(NULL);
        for (const AditGenerator *const *other = adit_generators(); *other; other++)
            g_string_append_printf(ids, "%s%s", ids->len ? ", " : "", (*other)->id);
        return adit_fail_null(error, ADIT_ERROR_USAGE,
                              _("There is no generator “%s”; the choices are %s"), id, ids->str);
    }
    g_autoptr(AditSettings) settings = adit_settings_new_for(generator->id, generator->options);
    return adit_settings_apply(settings, text + strlen(id), error) ? g_steal_pointer(&settings)
                                                                   : NULL;
}

AditTable *adit_generate(const AditSettings *settings, const AditJob *job, GError **error)
{
    return adit_job_check(job, error)
               ? adit_generator_find(settings->id)->make(settings, job, error)
               : NULL;
}
