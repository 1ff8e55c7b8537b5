/* A result as typed sections. The window, the plots, text and JSON all read the same report. */
#pragma once

#include "engine/base/job.h"
#include "engine/base/number.h"
#include "engine/table/records.h"

typedef enum {
    ADIT_SECTION_NUMBER,
    ADIT_SECTION_TEXT, /* a name, such as that of a chosen attribute */
    ADIT_SECTION_SERIES,
    ADIT_SECTION_MATRIX,
    ADIT_SECTION_TABLE,
    /* A table of nodes in preorder, whose first column is the parent's row; missing at a root. */
    ADIT_SECTION_TREE,
} AditSectionType;

typedef enum {
    ADIT_COUNT = 1 << 0, /* the numbers are counts */
    ADIT_SHARE = 1 << 1, /* the numbers are shown as percentages */
    ADIT_HIGHER_IS_BETTER = 1 << 2,
    ADIT_LOWER_IS_BETTER = 1 << 3,
    ADIT_HEADLINE = 1 << 4,    /* a number shown above the picture; the first is in the history */
    ADIT_NOT_IN_TEXT = 1 << 5, /* too long to read, but wanted in JSON */
    ADIT_NOT_IN_JSON = 1 << 6,
    ADIT_VIEWS_ONLY = ADIT_NOT_IN_TEXT | ADIT_NOT_IN_JSON, /* such as a value for every row */
} AditSectionFlags;

typedef struct {
    const char *id;    /* static; the key in JSON */
    const char *title; /* static, untranslated */
    AditSectionType type;
    AditSectionFlags flags;
    gsize rows; /* a number is 1 × 1, a series n × 1 */
    gsize columns;
    double *values;            /* row by row; NAN is undefined */
    AditLabels *row_labels;    /* may be NULL */
    AditLabels *column_labels; /* may be NULL */
    AditTable *table;          /* of a table or tree */
    char *text;
} AditSection;

/* Immutable once shared. */
typedef struct {
    GPtrArray *sections;
    GStrv warnings; /* translated; never NULL */
    GArray *phases; /* AditPhase; NULL until adit_report_close() */
} AditReport;

AditReport *adit_report_new(void);

/* A copy that may be changed. It shares the tables and labels. */
AditReport *adit_report_copy(const AditReport *report, GError **error);

AditReport *adit_report_ref(const AditReport *report);
void adit_report_unref(AditReport *report);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AditReport, adit_report_unref)

/* Each of these replaces a section with the same id. */
void adit_report_add_number(AditReport *report, const char *id, const char *title, double value,
                            AditSectionFlags flags);

void adit_report_add_text(AditReport *report, const char *id, const char *title, const char *text);

/* Copies @values. @labels may be NULL. */
gboolean adit_report_add_series(AditReport *report, const char *id, const char *title,
                                const double *values, gsize count, const AditLabels *labels,
                                AditSectionFlags flags, GError **error);

/* Returns the section with its values zeroed, to be filled. The labels may be NULL. */
AditSection *adit_report_add_matrix(AditReport *report, const char *id, const char *title,
                                    gsize rows, gsize columns, const AditLabels *row_labels,
                                    const AditLabels *column_labels, AditSectionFlags flags,
                                    GError **error);

/* These take @table. If it is NULL, because making it failed, they return FALSE. */
gboolean adit_report_add_table(AditReport *report, const char *id, const char *title,
                               AditTable *table, AditSectionFlags flags);
gboolean adit_report_add_tree(AditReport *report, const char *id, const char *title,
                              AditTable *table, AditSectionFlags flags);

/* Takes the warnings and the times from @job. */
void adit_report_close(AditReport *report, const AditJob *job);

/* The section with @id, or NULL. */
const AditSection *adit_report_find(const AditReport *report, const char *id);

/* The value of a number section, or NAN if there is none. */
double adit_report_number(const AditReport *report, const char *id);

/* The table of a table or tree section, or NULL if there is none. */
const AditTable *adit_report_table(const AditReport *report, const char *id);

/* One of the section's values as a person reads it. */
AditNumberText adit_section_show(const AditSection *section, double value);

/* A series, matrix, table or tree as a table; row labels become its first column. */
AditTable *adit_section_to_table(const AditSection *section, GError **error);

/* The plain report, to read in a terminal or paste into coursework. Free with g_free(). */
char *adit_report_to_text(const AditReport *report);

/* One object, with each section under its id, then "warnings" and "seconds". */
char *adit_report_to_json(const AditReport *report);
