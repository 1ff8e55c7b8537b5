/* The exponential and the logarithm without branches or calls, so that loops over them vectorise.
 * Both are good to a few units in the last place. */
#pragma once

#include "engine/math/simd.h"

#include <glib.h>

#define ADIT_LOG_TWO_PI 1.8378770664093454836

typedef union {
    double real;
    guint64 bits;
} AditDoubleBits;

/* For @x up to 709. Below -700, and for NAN, it is 0, which keeps slow subnormal numbers out. */
ADIT_INLINE double adit_exp(double x)
{
    /* Adding this rounds to a whole number and leaves it in the low bits. */
    const double rounder = 0x1.8p52;
    const AditDoubleBits shifted = {x * 0x1.71547652b82fep0 + rounder};
    const double twos = shifted.real - rounder;
    const double r = (x - twos * 0x1.62e42fee00000p-1) - twos * 0x1.a39ef35793c76p-33;
    const double r2 = r * r;
    const double r4 = r2 * r2;
    const double low = (1.0 / 2 + r * (1.0 / 6)) + r2 * (1.0 / 24 + r * (1.0 / 120));
    const double middle = (1.0 / 720 + r * (1.0 / 5040)) + r2 * (1.0 / 40320 + r * (1.0 / 362880));
    const double high = (1.0 / 3628800 + r * (1.0 / 39916800)) + r2 * (1.0 / 479001600);
    const double series = 1 + (r + r2 * (low + r4 * (middle + r4 * high)));
    const AditDoubleBits scale = {.bits = (shifted.bits + 1023) << 52};
    return x >= -700 ? series * scale.real : 0;
}

/* For finite @x from 1e-307 up. */
ADIT_INLINE double adit_log(double x)
{
    /* x is 2^twos times a mantissa between the square roots of 1/2 and of 2. */
    const guint64 root_half = 0x3fe6a09e667f3bcd;
    const guint64 moved = (AditDoubleBits){x}.bits + (0x3ff0000000000000 - root_half);
    const AditDoubleBits mantissa = {.bits = (moved & 0x000fffffffffffff) + root_half};
    const AditDoubleBits exponent = {.bits = moved >> 52 | 0x4330000000000000};
    const double twos = exponent.real - (0x1p52 + 1023);
    const double s = (mantissa.real - 1) / (mantissa.real + 1);
    const double z = s * s;
    const double z2 = z * z;
    const double low = (2.0 / 3 + z * (2.0 / 5)) + z2 * (2.0 / 7 + z * (2.0 / 9));
    const double high =
        (2.0 / 11 + z * (2.0 / 13)) + z2 * (2.0 / 15 + z * (2.0 / 17 + z * (2.0 / 19)));
    return twos * G_LN2 + (2 * s + s * z * (low + z2 * z2 * high));
}
