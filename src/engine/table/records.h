/* Makes a small table cell by cell, for a report. */
#pragma once

#include "engine/table/table.h"

typedef struct {
    const char *id;    /* the column's name, and its key in JSON */
    const char *title; /* static, untranslated */
    AditType type;
    gboolean list; /* of a string field that takes adit_records_add_list() */
} AditField;

typedef struct AditRecords AditRecords;

/* @fields ends with an empty entry. Cells are then added row by row, in the fields' order. */
AditRecords *adit_records_new(const AditField *fields);
void adit_records_free(AditRecords *records);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AditRecords, adit_records_free)

void adit_records_add_number(AditRecords *records, double value);

/* NULL is missing. */
void adit_records_add_text(AditRecords *records, const char *text);

/* NULL is the empty list. */
void adit_records_add_list(AditRecords *records, const AditLabels *items);

/* Returns the table, or the first failure to allocate; the records may then only be freed. */
AditTable *adit_records_finish(AditRecords *records, GError **error);
