/* Numbers and short texts, as several views word them. */
#pragma once

#include "engine/base/number.h"

/* A weight of rows, which need not be whole. */
AditNumberText adit_weight_shown(double weight);

/* A percentage, or "< 0.1%" in place of a long run of zeros; likewise of nines. */
AditNumberText adit_probability_shown(double probability);

/* Such as "14 rows". Free with g_free(). */
char *adit_rows_shown(double weight);

/* In the locale's form, keeping the trailing zeros that line a column up; a dash if missing. */
AditNumberText adit_decimals_shown(double value, int decimals);

/* The first words of a text that may be a whole article, on one line. Free with g_free(). */
char *adit_text_start(const char *text);

/* Says that missing values hide @count rows. Free with g_free(). */
char *adit_missing_rows_note(gsize count);

/* Appends @sentence, which it takes, to a figure's @note. */
void adit_note_append(char **note, char *sentence);

/* Keeps @text, which it takes, for as long as @texts, and returns it. */
static inline const char *adit_keep_text(GStringChunk *texts, char *text)
{
    g_autofree char *taken = text;
    return g_string_chunk_insert(texts, taken);
}
