/* An order of attributes that puts those which move together side by side. */
#pragma once

#include "engine/base/job.h"

/* From the square matrix of @count attributes' @correlations. Free with g_free(). */
guint32 *adit_order_by_likeness(const double *correlations, guint count, const AditJob *job,
                                GError **error);
