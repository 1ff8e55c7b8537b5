/* What the files that read a workspace share. Elements are handled as they open, and each takes its
 * arrays from the stream then. Whatever fails sets the XML's error, which ends the reading. */
#pragma once

#include "engine/document/format.h"
#include "engine/io/xml.h"

struct archive;

/* A model is restored only once the whole file has proved sound. */
typedef struct {
    AditModel **model;
    const AditSettings *settings;
    const AditTable *table;
    const AditState *state;
    gint64 seed;
} AditPendingModel;

typedef struct {
    AditXml xml;
    struct archive *zip; /* at the arrays */
    guint64 bytes_left;
    GPtrArray *parts[ADIT_PART_KINDS];
    GArray *label_bounds; /* a double for each column: how many labels its values need */
    GArray *pending;      /* AditPendingModel */
    AditDocument *document;
    gboolean is_newer;
    /* The elements that are open, each of them NULL outside. */
    AditSettings *settings;
    char *option;
    AditReport *report;
    AditRun *run;
} AditReader;

/* Says that the XML attribute or element @name is wrong, and returns FALSE. */
gboolean adit_reader_reject(AditReader *reader, const char *name);

static inline gboolean adit_reader_failed(const AditReader *reader)
{
    return *reader->xml.error != NULL;
}

/* NULL if the attribute is absent, which is an error if it is @required. Free with g_free(). */
char *adit_reader_text(AditReader *reader, const char *name, gboolean required);

/* The same as a static text, such as a title. */
const char *adit_reader_static_text(AditReader *reader, const char *name, gboolean required);

/* From 0 to @most; 0 if it fails. */
gsize adit_reader_count(AditReader *reader, const char *name, gsize most);
double adit_reader_number(AditReader *reader, const char *name);

static inline gboolean adit_reader_has(AditReader *reader, const char *name)
{
    return adit_xml_attribute(&reader->xml, name, NULL) != NULL;
}

/* The earlier part that the attribute refers to, which the reader owns. */
gpointer adit_reader_part(AditReader *reader, AditPartKind kind, const char *name,
                          gboolean required);

/* Whether that many items are left in the stream; ask before allocating room for them. */
gboolean adit_reader_expects(AditReader *reader, double count, gsize size);
gboolean adit_reader_fill(AditReader *reader, gpointer room, gsize bytes);

/* Both of those, with a spare zeroed item at the end. Free with g_free(). */
gpointer adit_reader_array(AditReader *reader, gsize count, gsize size);

void adit_read_labels_part(AditReader *reader);
void adit_read_attribute_part(AditReader *reader);
void adit_read_column_part(AditReader *reader);
void adit_read_rows_part(AditReader *reader);
void adit_read_table_part(AditReader *reader);
void adit_read_selection_part(AditReader *reader);

void adit_read_settings_part(AditReader *reader);
void adit_read_option_part(AditReader *reader);
void adit_finish_option_part(AditReader *reader);
void adit_read_report_part(AditReader *reader);
void adit_read_section_part(AditReader *reader);
void adit_read_warning_part(AditReader *reader);
void adit_read_phase_part(AditReader *reader);
void adit_read_stage_part(AditReader *reader);
void adit_read_run_part(AditReader *reader);
void adit_read_step_part(AditReader *reader);
