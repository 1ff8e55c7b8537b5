/* One call of adit-cli: its arguments, and the commands that carry it out. */
#pragma once

#include "engine/run/run.h"

typedef struct {
    GStrv words; /* the command and its operands */
    gboolean json;
    gboolean training;
    gboolean version;
    char *class_name;
    char *ignore;
    char *format;
    char *import;
    char *output;
    char *test;
    char *folds;
    char *split;
    char *setup;
    char *predictions;
    char *assignments;
    char *plot_size;
    double plot_font;
    GStrv filters;
    GStrv plots;
    gint64 seed;
    gint threads;
} AditCall;

gboolean adit_call_parse(AditCall *call, char **argv, GError **error);
void adit_call_clear(AditCall *call);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(AditCall, adit_call_clear)

gboolean adit_command_list(const AditCall *call, const AditJob *job, GError **error);
gboolean adit_command_help(const AditCall *call, const AditJob *job, GError **error);
gboolean adit_command_info(const AditCall *call, const AditJob *job, GError **error);
gboolean adit_command_convert(const AditCall *call, const AditJob *job, GError **error);
gboolean adit_command_run(const AditCall *call, AditKind kind, const AditJob *job, GError **error);

/* Closes @report and prints it, as JSON or as text with the warnings on standard error. */
void adit_call_print(const AditCall *call, AditReport *report, const AditJob *job);
