/* Opening data files. */
#pragma once

#include "engine/scheme/settings.h"

#include <gio/gio.h>

/* What a reader guesses, and the user may correct. */
extern const AditOption adit_read_options[];

/* @options are settings of adit_read_options, or NULL to guess everything. A refusal reads
 * "file:line: cause". The class is the column that the file marks, else the last if it is nominal.
 */
AditTable *adit_read_file(GFile *file, const AditSettings *options, const AditJob *job,
                          GError **error);

/* The same for contents in memory; @name stands for the file in messages and hints at the format.
 */
AditTable *adit_read_bytes(GBytes *bytes, const char *name, const AditSettings *options,
                           const AditJob *job, GError **error);

/* How a file was read, for a dialog to show. A refusal leaves what was found before it. */
typedef struct {
    AditSettings *settings; /* each option as it was in effect; its default if it had no part */
    GStrv sheets;           /* of a workbook, else NULL */
    char *start;            /* the first lines of a text file, else NULL */
    gboolean is_text;       /* the option “encoding” has a part */
    gboolean guessed_types; /* the option “types” has a part */
} AditGuesses;

void adit_guesses_clear(AditGuesses *guesses);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(AditGuesses, adit_guesses_clear)

/* Reads @bytes under @name, or @file if @bytes is NULL, and fills the zeroed @guesses. */
AditTable *adit_read_guessing(GFile *file, GBytes *bytes, const char *name,
                              const AditSettings *options, AditGuesses *guesses, const AditJob *job,
                              GError **error);
