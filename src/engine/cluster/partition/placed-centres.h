/* Centres that the user gives in the data's units. */
#pragma once

#include "engine/distance/points.h"

/* Reads centres parted by semicolons. Each is a list (see adit_list_split()) of either a value for
 * every input, as in "5.1,3.5,red", or of named values, as in "height:5.1,colour:red". An input
 * that is left out, or is "?", takes its mean or mode, and an attribute that is no input is passed
 * over. Returns their coordinates; free with g_free(). */
double *adit_parse_centres(const char *text, const AditPoints *points, guint *count,
                           GError **error);

/* Appends a centre in that form, given a value for each column of @header. */
void adit_append_centre(GString *text, const AditTable *header, const double *values);
