/* Packs files in memory. */
#pragma once

#include <glib.h>

/* A zip archive of the paths and contents that alternate in @parts, up to NULL. */
GBytes *test_zip(const char *const *parts);

GBytes *test_gzip(const char *text, gsize length);
