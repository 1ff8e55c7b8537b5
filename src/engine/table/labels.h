/* Distinct texts, numbered in order of arrival. Immutable once shared. */
#pragma once

#include <glib.h>

typedef struct AditLabels AditLabels;

AditLabels *adit_labels_new(void);

/* From a NULL-terminated list. */
AditLabels *adit_labels_new_from(const char *const *texts);

AditLabels *adit_labels_ref(const AditLabels *labels);
void adit_labels_unref(AditLabels *labels);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AditLabels, adit_labels_unref)

/* Returns the number of @text, adding a copy if it is new. */
guint adit_labels_add(AditLabels *labels, const char *text);

/* Adds @text, with " (2)", " (3)" … appended if it is taken, and returns its number. */
guint adit_labels_add_distinct(AditLabels *labels, const char *text);

/* The number of @text, or -1. */
gint adit_labels_find(const AditLabels *labels, const char *text);

/* NULL has no labels. */
guint adit_labels_count(const AditLabels *labels);

const char *adit_labels_get(const AditLabels *labels, guint index);
