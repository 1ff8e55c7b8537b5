/* Seeded makers of data. The form, the command line and the help derive from the descriptor. */
#pragma once

#include "engine/scheme/settings.h"

/* Texts are static and untranslated. */
typedef struct {
    const char *id;
    const char *title;
    const char *help; /* one sentence */
    const AditOption *options;
    AditTable *(*make)(const AditSettings *settings, const AditJob *job, GError **error);
} AditGenerator;

/* Ends with NULL. */
const AditGenerator *const *adit_generators(void);

/* The generator with @id, or NULL. */
const AditGenerator *adit_generator_find(const char *id);

/* Reads an id and options, such as "moons rows=200". */
AditSettings *adit_generator_parse(const char *text, GError **error);

/* The table that @settings describe. A seed gives the same table on any number of threads. */
AditTable *adit_generate(const AditSettings *settings, const AditJob *job, GError **error);
