/* What a column means. Every value is a double, and NAN is missing. */
#pragma once

#include "engine/table/labels.h"

typedef enum {
    ADIT_NUMERIC,
    ADIT_NOMINAL, /* a value is the number of a label */
    ADIT_STRING,  /* the same, but the texts are not categories */
    ADIT_DATE,    /* milliseconds since 1970 in UTC; schemes treat it as numeric */
} AditType;

typedef enum {
    ADIT_ROLE_INPUT,
    ADIT_ROLE_CLASS,
    ADIT_ROLE_LABEL, /* names the row */
    ADIT_ROLE_IGNORED,
} AditRole;

/* Immutable once it is in a table. */
typedef struct {
    char *name;
    AditType type;
    AditRole role;
    AditLabels *labels; /* for nominal and string attributes */
    char *date_format;  /* the ARFF pattern that a date came in, or NULL */
    const char *title;  /* in a report's table, the static, untranslated heading; else NULL */
    gboolean is_list;   /* in a report's table, each text is a list; see ADIT_LIST_END */
} AditAttribute;

/* Ends each item of a list within one text. JSON shows such a text as an array. */
#define ADIT_LIST_END "\x1f"

/* Takes a reference to @labels, which may be NULL. Strings start as labels, the rest as inputs. */
AditAttribute *adit_attribute_new(const char *name, AditType type, const AditLabels *labels);

/* A copy that may be changed until it is put in a table. */
AditAttribute *adit_attribute_copy(const AditAttribute *attribute);

AditAttribute *adit_attribute_ref(const AditAttribute *attribute);
void adit_attribute_unref(AditAttribute *attribute);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AditAttribute, adit_attribute_unref)

/* TRUE for numbers and dates. */
static inline gboolean adit_attribute_is_numeric(const AditAttribute *attribute)
{
    return attribute->type == ADIT_NUMERIC || attribute->type == ADIT_DATE;
}

/* The name to show. */
const char *adit_attribute_title(const AditAttribute *attribute);

/* @value as a person reads it, numbers to @digits significant digits. Free with g_free(). */
char *adit_attribute_show(const AditAttribute *attribute, double value, int digits);

/* Ids are for files and scripts; titles are translated. */
const char *adit_type_id(AditType type);
const char *adit_type_title(AditType type);
const char *adit_role_id(AditRole role);
const char *adit_role_title(AditRole role);
