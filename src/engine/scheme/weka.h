/* How a Weka scheme string maps to a scheme's options. */
#pragma once

#include "engine/scheme/settings.h"

/* Tables of these end with an empty entry, and the first that matches applies.
 *   {"-N", "k="}                 the flag's argument becomes the value
 *   {"-K", "numeric=kernel"}     a switch
 *   {"-L SINGLE", "link=single"} the flag with that very argument
 *   {"-D", ""} and {"-S", "="}   a switch, or a flag with an argument, that changes no result */
typedef struct {
    const char *flag;
    const char *options;
} AditWekaFlag;

typedef struct AditWekaClass AditWekaClass;
struct AditWekaClass {
    const char *name;     /* in full, such as "weka.clusterers.SimpleKMeans" */
    const char *defaults; /* Weka's own, as Adit options */
    const AditWekaFlag *flags;
    /* Replaces adit_weka_apply_flags() where a table cannot say enough. */
    gboolean (*translate)(const AditWekaClass *weka, char **words, AditSettings *settings,
                          GError **error);
};

/* Applies the flags in @words, refusing an unknown one by name. What follows "--" goes to the
 * scheme's nested scheme. */
gboolean adit_weka_apply_flags(const AditWekaClass *weka, char **words, AditSettings *settings,
                               GError **error);
