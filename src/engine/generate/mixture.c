/* One attribute, drawn from several normal distributions. */
#include "engine/base/number.h"
#include "engine/generate/draws.h"

#include <math.h>
#include <string.h>

enum {
    MOST_COMPONENTS = 50,
};

static const double LARGEST = 1e12;

/* Reads a list of numbers from @least up. Returns how many there are, or 0 on failure. */
static guint read_list(const AditSettings *settings, const char *id, double least, double *numbers,
                       GError **error)
{
    g_auto(GStrv) items = adit_list_split(adit_settings_text(settings, id));
    const char *title = _(adit_settings_option(settings, id)->title);
    const guint count = g_strv_length(items);
    if (count == 0 || count > MOST_COMPONENTS)
        return adit_fail(error, ADIT_ERROR_USAGE,
                         _("“%s” takes from 1 to %d numbers, parted by commas"), title,
                         MOST_COMPONENTS);
    for (guint i = 0; i < count; i++) {
        const char *item = g_strstrip(items[i]);
        if (!adit_number_parse(item, strlen(item), &numbers[i]) ||
            !(numbers[i] >= least && numbers[i] <= LARGEST))
            return adit_fail(error, ADIT_ERROR_USAGE,
                             _("“%s” takes numbers from %s to %s, which “%s” is not"), title,
                             adit_number_exact(least).text, adit_number_exact(LARGEST).text, item);
    }
    return count;
}

/* The same for a list that has a number for each of @count components, or one for all. */
static gboolean read_for_each(const AditSettings *settings, const char *id, guint count,
                              double *numbers, GError **error)
{
    const guint given = read_list(settings, id, 0.001, numbers, error);
    for (guint i = 1; given == 1 && i < count; i++)
        numbers[i] = numbers[0];
    return given == 1 || given == count ||
           adit_fail(error, ADIT_ERROR_USAGE,
                     _("“%s” takes one number, or as many as there are means (%u)"),
                     _(adit_settings_option(settings, id)->title), count);
}

static AditTable *make(const AditSettings *settings, const AditJob *job, GError **error)
{
    double means[MOST_COMPONENTS];
    double deviations[MOST_COMPONENTS];
    double shares[MOST_COMPONENTS];
    const guint count = read_list(settings, "means", -LARGEST, means, error);
    g_auto(AditDraft) draft = {0};
    if (count == 0 || !read_for_each(settings, "deviations", count, deviations, error) ||
        !read_for_each(settings, "shares", count, shares, error) ||
        !adit_draft_begin(&draft, settings, 1, job, error) ||
        !adit_draft_deal(&draft, shares, count, "component", NULL, job, error))
        return NULL;
    double *values = adit_draft_values(&draft, 0);
    for (gsize row = 0; row < draft.rows; row++) {
        const guint component = (guint)draft.groups->values[row];
        values[row] = means[component] + deviations[component] * values[row];
    }
    return adit_draft_finish(&draft, job, error);
}

static const AditOption options[] = {
    ADIT_GENERATED_ROWS_OPTION("500"),
    {"means", N_("Means"), N_("One for each component, parted by commas"), ADIT_OPTION_TEXT,
     "50,65"},
    {"deviations", N_("Deviations"), N_("One for each component, or one for all"), ADIT_OPTION_TEXT,
     "5,2"},
    {"shares", N_("Shares"), N_("The proportions of the components’ rows"), ADIT_OPTION_TEXT,
     "60,40"},
    ADIT_SEED_OPTION,
    {0},
};

const AditGenerator adit_mixture_generator = {
    "mixture-1d", N_("One-dimensional mixture"),
    N_("One attribute, drawn from several normal distributions."), options, make};
