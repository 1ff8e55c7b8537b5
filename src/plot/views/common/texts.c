#include "plot/views/common/texts.h"

#include "engine/base/i18n.h"

#include <math.h>

AditNumberText adit_weight_shown(double weight)
{
    return weight >= 1000 ? adit_count_shown(round(weight)) : adit_number_shown(weight, 4);
}

AditNumberText adit_probability_shown(double probability)
{
    const double least = 0.001;
    if (probability <= 0 || probability >= 1 || fmin(probability, 1 - probability) >= least)
        return adit_share_shown(probability);
    AditNumberText bound;
    g_snprintf(bound.text, sizeof bound.text, "%s %s", probability < least ? "<" : ">",
               adit_share_shown(CLAMP(probability, least, 1 - least)).text);
    return bound;
}

char *adit_rows_shown(double weight)
{
    return g_strdup_printf(
        adit_plural("%s row", "%s rows", weight == 1 ? 1 : (gulong)CLAMP(ceil(weight), 2, 1e15)),
        adit_weight_shown(weight).text);
}

AditNumberText adit_decimals_shown(double value, int decimals)
{
    AditNumberText number = adit_number_shown(value, 3);
    if (fabs(value) < 1e15)
        g_snprintf(number.text, sizeof number.text, "%.*f", decimals, value);
    return number;
}

char *adit_text_start(const char *text)
{
    return g_strdelimit(g_utf8_substring(text, 0, MIN(g_utf8_strlen(text, 400), 80)), "\r\n", ' ');
}

char *adit_missing_rows_note(gsize count)
{
    return g_strdup_printf(adit_plural("%s row is hidden by a missing value.",
                                       "%s rows are hidden by missing values.", count),
                           adit_count_shown(count).text);
}

void adit_note_append(char **note, char *sentence)
{
    g_autofree char *former = *note;
    g_autofree char *added = sentence;
    *note = former ? g_strjoin(" ", former, added, NULL) : g_steal_pointer(&added);
}
