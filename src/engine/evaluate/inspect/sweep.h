/* A clustering repeated over a range of k. */
#pragma once

#include "engine/run/run.h"

/* The options that give the scheme of @settings @k clusters. Free with g_free(). */
char *adit_options_for_k(const AditSettings *settings, guint k);

/* Whether @a and @b would give the same sweep. */
gboolean adit_differ_only_in_k(const AditRun *a, const AditRun *b);

/* An AditReport for each k from @first to @last, with only the numbers of its run. */
GPtrArray *adit_sweep_k(const AditRun *run, guint first, guint last, const AditJob *job,
                        GError **error);
