/* Streams XML, from the file or from a part of its zip archive. Nothing outside is ever loaded, and
 * a document that declares an entity is refused. */
#pragma once

#include "engine/io/input.h"

typedef struct AditXml AditXml;
typedef struct AditXmlParser AditXmlParser;

/* Gets an element's name without its prefix. Setting the error ends the reading. */
typedef void AditXmlHandler(AditXml *xml, const char *name);

/* A format puts this first in its own state. */
struct AditXml {
    const AditInput *input;
    AditXmlHandler *open;
    AditXmlHandler *close; /* may be NULL */
    gboolean collects;     /* character data is added to `text` */
    /* These three exist while reading. */
    AditBuffer text;
    GError **error;
    AditXmlParser *parser;
};

gboolean adit_xml_read(AditXml *xml, GError **error);

/* Reads the archive's part @path; one that is absent is an error if @required. */
gboolean adit_xml_read_part(AditXml *xml, const char *path, gboolean required, const AditJob *job,
                            GError **error);

/* An attribute of the element that opens, or @fallback. It is valid until the next call. */
const char *adit_xml_attribute(AditXml *xml, const char *name, const char *fallback);

/* The same as a whole number from 0 up; @fallback if it is absent or anything else. */
guint64 adit_xml_count(AditXml *xml, const char *name, guint64 fallback);

/* Starts collecting afresh. */
void adit_xml_collect(AditXml *xml);

/* Stops collecting and returns the text, which the caller may change. */
char *adit_xml_text(AditXml *xml);
