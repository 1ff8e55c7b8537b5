/* How each row of a table looks: its colour, shape, size and label, and whether it is selected.
 * Several layers of one figure may share it. */
#pragma once

#include "engine/base/job.h"
#include "plot/legend.h"

/* A column of a table that has the marked rows. Without a table it is unset. */
typedef struct {
    const AditTable *table;
    guint column;
} AditChannel;

static inline const AditAttribute *adit_channel_attribute(AditChannel channel)
{
    return channel.table ? channel.table->attributes[channel.column] : NULL;
}

/* The number of labels; 0 if it is unset or numeric. */
static inline guint adit_channel_groups(AditChannel channel)
{
    return channel.table ? adit_labels_count(adit_channel_attribute(channel)->labels) : 0;
}

typedef struct {
    AditChannel colour;        /* nominal: groups; numeric: a ramp */
    const double *memberships; /* optional: a share for each group, row by row, to blend by */
    AditChannel shape;         /* nominal; if unset, shapes back the groups' colours */
    AditChannel size;          /* numeric */
    AditChannel label;
} AditChannels;

#define ADIT_MOST_COLOURS 256

/* Red, green, blue and 1. The first entry is for missing values. */
typedef float AditPalette[ADIT_MOST_COLOURS + 1][4];

typedef struct {
    AditTable *table;
    AditChannels channels; /* holds references; `memberships` is NULL */
    guint16 *colours;      /* places in the palette */
    float *memberships;
    double size_low;
    double size_high;
    AditPalette palette; /* this and the next two are set by adit_marking_update() */
    AditSelection *selection;
    guint8 *selected;
} AditMarking;

/* Adds its keys to @legend, unless that is NULL. */
AditMarking *adit_marking_new(const AditTable *table, const AditChannels *channels,
                              AditLegend *legend, const AditJob *job, GError **error);
void adit_marking_free(AditMarking *marking);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AditMarking, adit_marking_free)

/* Takes up the canvas's theme and selection; call it before drawing. */
void adit_marking_update(AditMarking *marking, const AditCanvas *canvas);

/* Mixes the colours of the row's groups into the four values of @blend, and returns that. */
const float *adit_marking_blend(const AditMarking *marking, gsize row, float *blend);

static inline const float *adit_marking_colour(const AditMarking *marking, gsize row, float *blend)
{
    return marking->memberships && marking->colours[row] ? adit_marking_blend(marking, row, blend)
                                                         : marking->palette[marking->colours[row]];
}

/* Makes the row's colour cairo's source. */
void adit_marking_set_source(const AditMarking *marking, cairo_t *cr, gsize row, double alpha);

AditShape adit_marking_shape(const AditMarking *marking, gsize row);

/* The factor on the usual radius; a marker's area grows in step with the value. */
double adit_marking_size(const AditMarking *marking, gsize row);

/* NULL if the row has none. Free with g_free(). */
char *adit_marking_label(const AditMarking *marking, gsize row);

/* Answers the pointer with the row: its name and values, first those of the @count @shown channels,
 * and on a click the row itself. */
void adit_marking_answer(const AditMarking *marking, gsize row, const AditChannel *shown,
                         guint count, AditGesture gesture, AditHit *hit);

/* Writes up to 2 × @most rows to draw in place of all, and returns how many: an even sample of the
 * rows, and one of the selected rows so that a few of them are never missed. */
gsize adit_marking_sample(const AditMarking *marking, gsize most, guint32 *rows);
