/* What a model has learned, as a workspace file keeps it: the sections of a report, under names of
 * the model's own. Later releases must go on reading these names, and a state that is read may be
 * damaged, so each getter checks what it returns. They fail with ADIT_ERROR_DATA; the first error
 * wins, so several may be called before one check. */
#pragma once

#include "engine/scheme/report.h"

typedef AditReport AditState;

/* These copy. @name is static. */
gboolean adit_state_put(AditState *state, const char *name, const double *values, gsize count,
                        GError **error);
gboolean adit_state_put_indices(AditState *state, const char *name, const gint32 *indices,
                                gsize count, GError **error);
void adit_state_put_number(AditState *state, const char *name, double value);

/* How many values there are under @name; 0 if there are none. */
gsize adit_state_length(const AditState *state, const char *name);

/* Exactly @count values, which the state owns. */
const double *adit_state_get(const AditState *state, const char *name, gsize count, GError **error);

/* The same, copied to @values. */
gboolean adit_state_read(const AditState *state, const char *name, double *values, gsize count,
                         GError **error);

/* Exactly @count whole numbers from @low up to, but without, @limit. Free with g_free(). */
gint32 *adit_state_get_indices(const AditState *state, const char *name, gsize count, gint32 low,
                               gsize limit, GError **error);

/* One whole number from @low to @high; @low if it fails. */
gsize adit_state_get_count(const AditState *state, const char *name, gsize low, gsize high,
                           GError **error);

/* NAN if it fails. */
double adit_state_get_number(const AditState *state, const char *name, GError **error);

/* For a scheme's own checks: says that @name is damaged, and returns FALSE. */
gboolean adit_state_damaged(const char *name, GError **error);
