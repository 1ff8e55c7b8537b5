/* Eight characters at once. A word holds the first in its lowest byte, and is XORed with
 * ADIT_EIGHT_ZEROS, so that a digit's byte is its value. */
#pragma once

#include <glib.h>

#define ADIT_EIGHT_ZEROS G_GUINT64_CONSTANT(0x3030303030303030)

/* The top bit of each byte that is no digit, and maybe of the byte after one that is not ASCII. */
static inline guint64 adit_non_digits(guint64 word)
{
    return ((word + 0x7676767676767676) | word) & 0x8080808080808080;
}

static inline guint32 adit_eight_digits(guint64 word)
{
    word = (word * (1 + (10 << 8)) >> 8) & 0x00ff00ff00ff00ff;
    word = (word * (1 + (100 << 16)) >> 16) & 0x0000ffff0000ffff;
    return word * (1 + ((guint64)10000 << 32)) >> 32;
}
