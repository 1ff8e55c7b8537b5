/* The data sets that are built into the program. */
#pragma once

#include "workspace/workspace.h"

/* Texts are static and untranslated. */
typedef struct {
    const char *file; /* in data/examples */
    const char *title;
    const char *summary;
} AditExample;

/* Ends with an empty entry. */
extern const AditExample adit_examples[];

/* The origin of a built-in file, which must be cleared; its name is NULL if there is no such file.
 */
AditOrigin adit_example_origin(const char *file);
