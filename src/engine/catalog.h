/* Every scheme. The list comes from the families' meson.build files. */
#pragma once

#include "engine/scheme/scheme.h"

/* Ends with NULL. */
const AditScheme *const *adit_catalog(void);

/* The scheme with @id, or NULL. */
const AditScheme *adit_catalog_find(const char *id);

/* Reads a scheme string, such as "kmeans k=3" or "weka.clusterers.SimpleKMeans -N 3". */
AditSettings *adit_catalog_parse(const char *text, GError **error);

/* The same, but the scheme must be of @kind. */
AditSettings *adit_catalog_parse_kind(const char *text, AditKind kind, GError **error);
