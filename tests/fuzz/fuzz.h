/* What libFuzzer calls with each input. It returns 0, and aborts on a finding. */
#pragma once

#include <glib.h>

int LLVMFuzzerTestOneInput(const guint8 *data, size_t size);

/* Optional: called once, before the first inputs are read. */
int LLVMFuzzerInitialize(int *argc, char ***argv);
