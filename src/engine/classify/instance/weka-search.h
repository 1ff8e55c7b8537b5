/* Weka names a search structure, with the distance nested inside it. Adit picks its own structure.
 */
#pragma once

#include "engine/scheme/weka.h"

/* A `translate` function for classes that take `-A "weka.core.neighboursearch.… -A DISTANCE"`. */
gboolean adit_weka_translate_search(const AditWekaClass *weka, char **words, AditSettings *settings,
                                    GError **error);
