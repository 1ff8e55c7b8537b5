/* Finds the cells of regular lines, 64 bytes at a time. A line is regular if its quotes are as RFC
 * 4180 has them and it ends in LF or CRLF; the scanner would find the same cells, and is needed for
 * every other line. */
#pragma once

#include "engine/io/scanner.h"

/* Fills @ends with the offset of the separator or LF after each cell, for the regular lines of
 * @width cells, not all empty, that start at @begin, and returns how many lines those are. It stops
 * once it has
 * @enough cells, so @ends needs room for that many and @width + 80 more. Eight bytes may be read
 * from anywhere in these lines. */
gsize adit_cut_regular_lines(const char *begin, const char *end, const AditSyntax *syntax,
                             guint width, guint32 *ends, gsize enough);

/* Counts the lines from @begin to @end; FALSE unless all are regular. */
gboolean adit_count_regular_lines(const char *begin, const char *end, char separator, gsize *count);
