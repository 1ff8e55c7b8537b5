/* Turns a file's bytes into text. */
#pragma once

#include "engine/io/input.h"

/* Unpacks the contents if they are gzip. */
gboolean adit_input_unpack(AditInput *input, GError **error);

/* Fails with ADIT_ERROR_LIMIT if the contents unpack to @size bytes and that is beyond reason. */
gboolean adit_input_may_unpack(const AditInput *input, double size, GError **error);

/* Turns the contents into UTF-8 without a byte-order mark. */
gboolean adit_input_decode(AditInput *input, GError **error);
