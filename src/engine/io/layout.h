/* Where the table lies in a delimited file, and what its columns are called. */
#pragma once

#include "engine/io/sample.h"

typedef struct {
    char *name;
    gboolean is_unnamed; /* the file gives it no name */
    gboolean is_told;    /* the file or the user gives its type */
    AditType type;       /* else a first guess: numeric, date or nominal */
    AditRole role;
    gboolean is_weight;
    const char *code;     /* a cell of the sample with leading zeros, or NULL */
    AditLabels *declared; /* labels that the file lists, or NULL */
} AditColumnPlan;

typedef struct {
    const char *begin; /* the rows */
    const char *end;
    guint width;
    guint named; /* columns up to the last that the header names */
    AditColumnPlan *columns;
    char point;             /* the decimal mark */
    gboolean is_point_open; /* no cell of the sample tells which it is */
} AditLayout;

void adit_layout_clear(AditLayout *layout);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(AditLayout, adit_layout_clear)

/* Guesses what the options leave open, and warns of every line that it leaves out. */
gboolean adit_layout_find(AditLayout *layout, const AditInput *input, AditSample *sample,
                          GError **error);

/* Says how @cell, such as 1,234, was read. */
void adit_warn_of_mark(const AditInput *input, const char *cell, char point);

/* Orange's tables have three header lines: names, types and roles. */
gboolean adit_is_orange(const AditInput *input, const AditSample *sample);

/* Applies the second and third line, and moves the rows' start below them. */
void adit_layout_read_orange(AditLayout *layout, const AditSample *sample);
