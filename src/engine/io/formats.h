/* One reader a format. Text formats are given decoded text. */
#pragma once

#include "engine/io/sample.h"

typedef AditTable *AditReader(AditInput *input, GError **error);

AditReader adit_read_arff, adit_read_xrff, adit_read_delimited, adit_read_baskets,
    adit_read_basket_list, adit_read_libsvm, adit_read_c45, adit_read_xlsx, adit_read_ods;

/* Whether the contents look like the format. */
gboolean adit_is_arff(const AditInput *input);
gboolean adit_is_libsvm(const AditInput *input);
gboolean adit_is_c45(const AditInput *input);
gboolean adit_are_baskets(const AditInput *input, const AditSample *sample);

/* Reads the tab-separated text that a sheet of @width columns has been turned into. */
AditTable *adit_read_grid(AditInput *input, guint width, char point, GError **error);
