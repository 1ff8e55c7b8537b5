#include "plot/paint.h"

#include <math.h>

/* The first six follow Okabe and Ito's set for colour-blind readers. */
static const guint32 LIGHT_GROUPS[] = {0x0072B2, 0xE69F00, 0x009E73, 0xD55E00, 0xCC79A7,
                                       0x56B4E9, 0x6A51A3, 0x9A9A1F, 0x8C510A, 0x4D5B66};
static const guint32 DARK_GROUPS[] = {0x3D9BE0, 0xF0AE24, 0x1FBF8F, 0xF0702A, 0xE08DBB,
                                      0x9AD6F7, 0xA08AE0, 0xD5CF45, 0xC08A4A, 0xA7B6C2};
static const guint32 RAMP[] = {0x3B1F70, 0x35598F, 0x21908C, 0x5CC15F, 0xF2D924};
static const guint32 LIGHT_SHADE[] = {0xF4F8FC, 0x9CC3E4, 0x3A83C0, 0x0B3F7A};
static const guint32 DARK_SHADE[] = {0x232830, 0x24527F, 0x3D8BCB, 0xB5DDFA};
static const guint32 LIGHT_DIVERGING[] = {0x1B5FA6, 0x8DB9DE, 0xF6F5F3, 0xEFA182, 0xB3261E};
static const guint32 DARK_DIVERGING[] = {0x79BBF5, 0x2F6398, 0x2A2A2C, 0x9A4630, 0xFA9272};

static AditColour from_hex(guint32 hex)
{
    return (AditColour){(hex >> 16) / 255.0, (hex >> 8 & 255) / 255.0, (hex & 255) / 255.0, 1};
}

static AditColour mix(AditColour from, AditColour to, double share)
{
    return (AditColour){from.red + (to.red - from.red) * share,
                        from.green + (to.green - from.green) * share,
                        from.blue + (to.blue - from.blue) * share, 1};
}

static AditColour along(const guint32 *stops, guint count, double position)
{
    position = CLAMP(position, 0, 1) * (count - 1);
    const guint stop = MIN((guint)position, count - 2);
    return mix(from_hex(stops[stop]), from_hex(stops[stop + 1]), position - stop);
}

/* Past the fixed colours, hues a golden angle apart keep neighbours in number distinct. */
static AditColour group_colour(gboolean dark, guint group)
{
    if (group < G_N_ELEMENTS(LIGHT_GROUPS))
        return from_hex((dark ? DARK_GROUPS : LIGHT_GROUPS)[group]);
    const double hue = group * 2.39996;
    const double level = (dark ? 0.56 : 0.42) + 0.08 * (group % 3);
    return (AditColour){level + 0.28 * cos(hue), level + 0.24 * cos(hue - 2 * G_PI / 3),
                        level + 0.28 * cos(hue + 2 * G_PI / 3), 1};
}

static AditColour grey(const AditTheme *theme, double share)
{
    return mix(from_hex(theme->dark ? 0x1E1E1E : 0xFFFFFF),
               from_hex(theme->dark ? 0xF2F2F2 : 0x222226), CLAMP(share, 0, 1));
}

static AditColour opaque_colour(const AditTheme *theme, AditPaintKind kind, double value)
{
    if (isnan(value) || (kind == ADIT_PAINT_GROUP && value < 0))
        return grey(theme, 0.48);
    switch (kind) {
    case ADIT_PAINT_INK:
        return grey(theme, 1);
    case ADIT_PAINT_MUTED:
        return grey(theme, theme->high_contrast ? 0.95 : 0.66);
    case ADIT_PAINT_GRID:
        return grey(theme, theme->high_contrast ? 0.35 : 0.09);
    case ADIT_PAINT_GROUP:
        return group_colour(theme->dark, (guint)value);
    case ADIT_PAINT_RAMP:
        return along(RAMP, G_N_ELEMENTS(RAMP), theme->dark ? 0.12 + 0.88 * value : value);
    case ADIT_PAINT_SHADE:
        return along(theme->dark ? DARK_SHADE : LIGHT_SHADE, G_N_ELEMENTS(LIGHT_SHADE), value);
    case ADIT_PAINT_DIVERGING:
        return along(theme->dark ? DARK_DIVERGING : LIGHT_DIVERGING, G_N_ELEMENTS(LIGHT_DIVERGING),
                     (value + 1) / 2);
    default:
        return grey(theme, kind == ADIT_PAINT_GREY ? value : 0);
    }
}

AditColour adit_colour(const AditTheme *theme, AditPaint paint)
{
    AditColour colour = opaque_colour(theme, paint.kind, (double)paint.value);
    colour.alpha = paint.kind == ADIT_PAINT_NONE ? 0 : (double)paint.alpha;
    return colour;
}

AditPaint adit_paint_on(const AditTheme *theme, AditPaint background)
{
    const AditColour over = adit_colour(theme, background);
    const AditColour seen = mix(grey(theme, 0), over, over.alpha);
    const gboolean light = 0.299 * seen.red + 0.587 * seen.green + 0.114 * seen.blue > 0.56;
    return light == theme->dark ? ADIT_PAPER : ADIT_INK;
}
