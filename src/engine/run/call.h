/* The arguments of one call of adit-cli. The window reads them too, when a command is pasted. */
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
    char *test_import;
    char *folds;
    char *split;
    char *setup;
    char *predictions;
    char *assignments;
    char *report;
    char *plot_size;
    double plot_font;
    GStrv filters;
    GStrv plots;
    gint64 seed;
    gint threads;
    gint run;
} AditCall;

/* With @may_help, --help prints the options and ends the program. */
gboolean adit_call_parse(AditCall *call, char **argv, gboolean may_help, GError **error);
void adit_call_clear(AditCall *call);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(AditCall, adit_call_clear)

/* How the call asks for a scheme of @kind to be evaluated. */
AditSettings *adit_call_setup(const AditCall *call, AditKind kind, GError **error);

/* Appends the AditSettings of each --filter. */
gboolean adit_call_add_filters(const AditCall *call, GPtrArray *filters, GError **error);
