/* What the writer and the reader of workspace files agree on. */
#pragma once

#include "engine/document/document.h"

#define ADIT_XML_PART "workspace.xml"
#define ADIT_ARRAYS_PART "arrays.bin"

/* The arrays are written as they lie in memory. */
G_STATIC_ASSERT(G_BYTE_ORDER == G_LITTLE_ENDIAN);

/* Things that are written once and then referred to by number, from 0 in each kind. */
typedef enum {
    ADIT_PART_LABELS,
    ADIT_PART_ATTRIBUTE,
    ADIT_PART_COLUMN,
    ADIT_PART_ROWS,
    ADIT_PART_TABLE,
    ADIT_PART_SETTINGS,
    ADIT_PART_REPORT,
    ADIT_PART_STAGE,
    ADIT_PART_KINDS,
} AditPartKind;

/* These end with NULL. The flags are in the order of their bits. */
#define ADIT_SECTION_TYPE_NAMES                                                                    \
    ((const char *const[]){"number", "text", "series", "matrix", "table", "tree", NULL})
#define ADIT_SECTION_FLAG_NAMES                                                                    \
    ((const char *const[]){"count", "share", "higher", "lower", "headline", "not-in-text",         \
                           "not-in-json", NULL})

/* A text is percent-escaped, since XML cannot hold every character; these may stay as they are. */
#define ADIT_PLAIN_CHARACTERS " !#$()*+,/:;=?@[\\]^{|}"
