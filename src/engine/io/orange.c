/* The header of Orange's tables. */
#include "engine/io/layout.h"

#include <string.h>

static const char *const TYPE_WORDS[][4] = {
    [ADIT_NUMERIC] = {"c", "continuous", "numeric"},
    [ADIT_NOMINAL] = {"d", "discrete", "categorical"},
    [ADIT_STRING] = {"s", "string", "text"},
    [ADIT_DATE] = {"t", "time"},
};
static const char *const ROLE_WORDS[][3] = {
    [ADIT_ROLE_CLASS] = {"c", "class"},
    [ADIT_ROLE_LABEL] = {"m", "meta"},
    [ADIT_ROLE_IGNORED] = {"i", "ignore"},
};
static const char *const WEIGHT_WORDS[] = {"w", "weight", NULL};

static gint find_type(const char *word)
{
    for (gsize type = 0; type < G_N_ELEMENTS(TYPE_WORDS); type++)
        if (g_strv_contains(TYPE_WORDS[type], word))
            return (gint)type;
    return -1;
}

/* Words are parted by spaces, which a backslash protects. */
static AditLabels *split_words(const char *text)
{
    AditLabels *words = adit_labels_new();
    g_autoptr(GString) word = g_string_new(NULL);
    while (*(text += strspn(text, " "))) {
        for (g_string_truncate(word, 0); *text && *text != ' '; text++) {
            text += text[0] == '\\' && text[1] == ' ';
            g_string_append_c(word, *text);
        }
        adit_labels_add(words, word->str);
    }
    return words;
}

/* Returns whether every word is a flag. */
static gboolean read_flags(const char *text, AditColumnPlan *column)
{
    g_autoptr(AditLabels) words = split_words(text);
    gboolean known = TRUE;
    for (guint i = 0; i < adit_labels_count(words); i++) {
        const char *word = adit_labels_get(words, i);
        gsize role = 0;
        while (role < G_N_ELEMENTS(ROLE_WORDS) && !g_strv_contains(ROLE_WORDS[role], word))
            role++;
        if (role < G_N_ELEMENTS(ROLE_WORDS))
            column->role = role;
        else if (g_strv_contains(WEIGHT_WORDS, word))
            column->is_weight = TRUE;
        else
            known &= strchr(word, '=') != NULL;
    }
    return known;
}

/* The third line may be empty, but an empty line may also have slipped in above it. */
static AditSampleRow read_third_line(const AditSample *sample, const char *begin, const char *end)
{
    AditSampleRow third = adit_sample_row(&sample->syntax, begin, end);
    AditSampleRow fourth = adit_sample_row(&sample->syntax, third.end, end);
    gboolean has_flags = third.filled == 0, has_word = FALSE;
    for (guint column = 0; has_flags && column < fourth.extent; column++) {
        has_flags = read_flags(adit_sample_cell(&fourth, column), &(AditColumnPlan){0});
        has_word |= strlen(adit_sample_cell(&fourth, column)) > 1;
    }
    const gboolean slipped = has_flags && has_word && fourth.filled < sample->width;
    adit_sample_row_clear(slipped ? &third : &fourth);
    return slipped ? fourth : third;
}

gboolean adit_is_orange(const AditInput *input, const AditSample *sample)
{
    if (!adit_settings_is(input->options, "format", "auto") &&
        !adit_settings_is(input->options, "format", "xlsx"))
        return adit_settings_is(input->options, "format", "tab");
    g_auto(AditSampleRow) types = adit_sample_row(&sample->syntax, sample->rows[0].end, input->end);
    g_auto(AditSampleRow) flags = read_third_line(sample, types.end, input->end);
    guint words = 0, long_words = 0, lists = 0;
    for (guint column = 0; column < MAX(types.extent, flags.extent); column++) {
        const char *type = adit_sample_cell(&types, column);
        if (!read_flags(adit_sample_cell(&flags, column), &(AditColumnPlan){0}))
            return FALSE;
        words += find_type(type) >= 0;
        lists += strchr(type, ' ') != NULL;
        long_words += find_type(type) >= 0 && type[1];
        long_words += strlen(adit_sample_cell(&flags, column)) > 1;
    }
    /* Lone letters may well be data. */
    if (words + lists < types.filled || flags.begin == input->end)
        return FALSE;
    return adit_input_is(input, ".tab") ? types.filled + flags.filled > 0
                                        : words > 0 && long_words > 0;
}

void adit_layout_read_orange(AditLayout *layout, const AditSample *sample)
{
    const char *second = MIN(layout->begin, layout->end);
    g_auto(AditSampleRow) types = adit_sample_row(&sample->syntax, second, layout->end);
    g_auto(AditSampleRow) flags = read_third_line(sample, types.end, layout->end);
    gboolean has_class = FALSE;
    layout->begin = flags.end;
    for (guint i = 0; i < layout->width; i++) {
        AditColumnPlan *column = &layout->columns[i];
        const char *word = adit_sample_cell(&types, i);
        const gint type = find_type(word);
        column->is_told = *word != '\0';
        if (column->is_told)
            column->type = type >= 0 ? (AditType)type : ADIT_NOMINAL;
        if (column->is_told && type < 0)
            column->declared = split_words(word);
        read_flags(adit_sample_cell(&flags, i), column);
        /* A further class would give the first away if it were an input. */
        if (column->role == ADIT_ROLE_CLASS && has_class)
            column->role = ADIT_ROLE_IGNORED;
        has_class |= column->role == ADIT_ROLE_CLASS;
    }
}
