/* Packs files in memory. */
#pragma once

#include <glib.h>

/* A zip archive of the paths and contents that alternate in @parts, up to NULL. */
GBytes *test_zip(const char *const *parts);

/* The same for @count parts that need not be text. */
GBytes *test_zip_bytes(const char *const *paths, GBytes *const *contents, gsize count);

GBytes *test_gzip(const char *text, gsize length);
