#include "engine/io/xml.h"

#include "engine/io/decode.h"

#include <archive.h>
#include <archive_entry.h>
#include <libxml/parser.h>
#include <string.h>

typedef struct archive Archive;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Archive, archive_read_free)

struct AditXmlParser {
    xmlParserCtxt *context;
    const AditJob *job;
    Archive *archive; /* NULL for a plain file */
    gsize size;
    gsize position;
    const xmlChar **attributes; /* five pointers each: name, prefix, URI, value, its end */
    int attribute_count;
    GString *attribute;
    int line; /* of the error */
};

/* Ends the reading once there is an error. */
static void check(AditXml *xml)
{
    if (!*xml->error)
        return;
    if (xml->parser->line == 0)
        xml->parser->line = xml->parser->context->input ? xml->parser->context->input->line : 1;
    xmlStopParser(xml->parser->context);
}

static void on_open(void *data, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri,
                    int namespace_count, const xmlChar **namespaces, int attribute_count,
                    int defaulted_count, const xmlChar **attributes)
{
    AditXml *xml = data;
    xml->parser->attributes = attributes;
    xml->parser->attribute_count = attribute_count;
    if (!*xml->error)
        xml->open(xml, (const char *)name);
    check(xml);
}

static void on_close(void *data, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri)
{
    AditXml *xml = data;
    if (xml->close && !*xml->error)
        xml->close(xml, (const char *)name);
    check(xml);
}

static void on_text(void *data, const xmlChar *text, int length)
{
    AditXml *xml = data;
    if (xml->collects)
        adit_buffer_append(&xml->text, (const char *)text, length, xml->error);
}

static void on_entity(void *data, const xmlChar *name, int type, const xmlChar *public_id,
                      const xmlChar *system_id, xmlChar *content)
{
    AditXml *xml = data;
    adit_set_error(xml->error, ADIT_ERROR_LIMIT,
                   _("The XML declares the entity “%s”. Entities can expand without bound or load "
                     "other files, so the limit is none"),
                   adit_excerpt((const char *)name).text);
    check(xml);
}

static void on_fault(AditXml *xml, const xmlError *fault)
{
    if (*xml->error || (fault->level != XML_ERR_FATAL && fault->code != XML_WAR_UNDECLARED_ENTITY))
        return;
    g_autofree char *cause = g_utf8_make_valid(fault->message ? fault->message : "", -1);
    cause[strcspn(cause, "\n")] = '\0';
    adit_set_error(xml->error, ADIT_ERROR_DATA, _("The XML is not well formed: %s"), cause);
    xml->parser->line = fault->line;
}

static gboolean fail_archive(GError **error)
{
    return adit_fail(error, ADIT_ERROR_DATA, _("The workbook is damaged or cut off"));
}

static int supply(void *data, char *buffer, int room)
{
    AditXml *xml = data;
    AditXmlParser *parser = xml->parser;
    if (*xml->error || !adit_job_check(parser->job, xml->error))
        return 0;
    gssize count = MIN((gsize)room, parser->size - parser->position);
    if (!parser->archive)
        memcpy(buffer, xml->input->begin + parser->position, count);
    else if ((count = archive_read_data(parser->archive, buffer, room)) < 0)
        return fail_archive(xml->error);
    const gsize passed = parser->position >> 20;
    parser->position += count;
    if (parser->position >> 20 == passed)
        return (int)count;
    adit_job_set_progress(parser->job, MIN((double)parser->position / (parser->size + 1), 1));
    if (!parser->archive)
        adit_input_release(xml->input, xml->input->begin + (passed << 20),
                           xml->input->begin + parser->position);
    /* The size that the archive states may be false. */
    return !parser->archive || adit_input_may_unpack(xml->input, parser->position, xml->error)
               ? (int)count
               : 0;
}

static void initialise_libxml(void)
{
    static gsize done;
    if (g_once_init_enter(&done)) {
        xmlInitParser();
        g_once_init_leave(&done, 1);
    }
}

static gboolean parse(AditXml *xml, AditXmlParser *parser, GError **error)
{
    /* With no handlers for them, neither entities nor external subsets are resolved. */
    xmlSAXHandler handlers = {.initialized = XML_SAX2_MAGIC,
                              .startElementNs = on_open,
                              .endElementNs = on_close,
                              .characters = on_text,
                              .cdataBlock = on_text,
                              .ignorableWhitespace = on_text,
                              .entityDecl = on_entity,
                              .serror = (xmlStructuredErrorFunc)on_fault};
    g_autoptr(GError) failure = NULL;
    parser->attribute = g_string_new(NULL);
    xml->parser = parser;
    xml->error = &failure;
    initialise_libxml();
    xmlSetStructuredErrorFunc(xml, handlers.serror);
    parser->context =
        xmlCreateIOParserCtxt(&handlers, xml, supply, NULL, xml, XML_CHAR_ENCODING_NONE);
    if (parser->context) {
        xmlCtxtUseOptions(parser->context, XML_PARSE_NONET | XML_PARSE_NOENT);
        xmlParseDocument(parser->context);
        xmlFreeDoc(parser->context->myDoc);
        xmlFreeParserCtxt(parser->context);
    } else {
        adit_set_error(&failure, ADIT_ERROR_LIMIT, _("There is not enough memory to read XML"));
    }
    xmlSetStructuredErrorFunc(NULL, NULL);
    g_string_free(parser->attribute, TRUE);
    adit_buffer_clear(&xml->text);
    xml->parser = NULL;
    xml->error = NULL;
    if (!failure)
        return TRUE;
    if (parser->archive || parser->line == 0 || failure->code == ADIT_ERROR_STOPPED)
        adit_input_locate(xml->input, NULL, &failure);
    else
        g_prefix_error(&failure, "%s:%d: ", xml->input->name, parser->line);
    return adit_fail(error, failure->code, "%s", failure->message);
}

gboolean adit_xml_read(AditXml *xml, GError **error)
{
    AditXmlParser parser = {.job = &xml->input->job, .size = xml->input->end - xml->input->begin};
    return parse(xml, &parser, error);
}

gboolean adit_xml_read_part(AditXml *xml, const char *path, gboolean required, const AditJob *job,
                            GError **error)
{
    const AditInput *input = xml->input;
    g_autoptr(Archive) archive = archive_read_new();
    archive_read_support_format_zip_seekable(archive);
    int status = archive_read_open_memory(archive, input->begin, input->end - input->begin);
    struct archive_entry *entry;
    while (status >= ARCHIVE_WARN && status != ARCHIVE_EOF) {
        status = archive_read_next_header(archive, &entry);
        const char *name = status == ARCHIVE_OK ? archive_entry_pathname(entry) : NULL;
        if (!name || g_ascii_strcasecmp(name, path) != 0)
            continue;
        AditXmlParser parser = {.job = job, .archive = archive, .size = archive_entry_size(entry)};
        return adit_input_may_unpack(input, parser.size, error)
                   ? parse(xml, &parser, error)
                   : adit_input_locate(input, NULL, error);
    }
    if (status == ARCHIVE_EOF)
        return !required ||
               adit_input_fail(input, NULL, error,
                               _("This zip archive is no workbook, as it lacks %s; unpack it and "
                                 "open the data file"),
                               path);
    fail_archive(error);
    return adit_input_locate(input, NULL, error);
}

const char *adit_xml_attribute(AditXml *xml, const char *name, const char *fallback)
{
    AditXmlParser *parser = xml->parser;
    for (int i = 0; i < parser->attribute_count; i++) {
        const char *const *parts = (const char *const *)parser->attributes + 5 * i;
        if (*parts[0] == *name && g_str_equal(parts[0], name)) {
            g_string_set_size(parser->attribute, parts[4] - parts[3]);
            return memcpy(parser->attribute->str, parts[3], parts[4] - parts[3]);
        }
    }
    return fallback;
}

guint64 adit_xml_count(AditXml *xml, const char *name, guint64 fallback)
{
    const char *text = adit_xml_attribute(xml, name, "");
    if (!g_ascii_isdigit(*text))
        return fallback;
    char *end;
    const guint64 count = g_ascii_strtoull(text, &end, 10);
    return !*end ? MIN(count, G_MAXUINT32) : fallback;
}

void adit_xml_collect(AditXml *xml)
{
    xml->collects = TRUE;
    xml->text.length = 0;
}

char *adit_xml_text(AditXml *xml)
{
    static char nothing[1];
    xml->collects = FALSE;
    if (!adit_buffer_reserve(&xml->text, 1, xml->error))
        return nothing;
    xml->text.data[xml->text.length] = '\0';
    return xml->text.data;
}
