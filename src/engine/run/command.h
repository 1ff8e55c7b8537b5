/* A run as a line for a shell, and back. */
#pragma once

#include "engine/run/run.h"

/* Before a built-in example's name, in place of a path. */
#define ADIT_EXAMPLE_PREFIX "example:"

/* Where adit-cli finds the rows of a run. */
typedef struct {
    const char *path;
    const AditSettings *import; /* may be NULL */
    const char *test_path;      /* for a run that has test rows, unless @kept_run is set */
    guint kept_run; /* the run's number if @path is a workspace that has its rows; else 0 */
} AditSource;

/* The adit-cli line that repeats @run. Free with g_free(). */
char *adit_command_line(const AditRun *run, const AditSource *source);

/* What a pasted line asks for. */
typedef struct {
    AditSettings *settings;
    AditSettings *setup; /* NULL if the text is only a scheme */
    GPtrArray *filters;  /* AditSettings; --ignore and --class come first, as filters */
    char *test_path;     /* may be NULL */
    gint64 seed;
} AditCommand;

/* Whether @text is meant as a command or a scheme string, even a faulty one, and not as a table. */
gboolean adit_is_command(const char *text);

/* Reads an adit-cli line, a scheme string or Weka's into the zeroed @command. It runs nothing. */
gboolean adit_command_parse(AditCommand *command, const char *text, GError **error);
void adit_command_clear(AditCommand *command);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(AditCommand, adit_command_clear)
