#include "engine/base/memory.h"
#include "engine/document/reader.h"

#include <archive.h>
#include <archive_entry.h>
#include <string.h>

enum {
    BYTES_PER_READ = 1 << 20,
    /* No part that Adit writes packs better than this; one that claims to is refused unread. */
    MOST_EXPANSION = 200,
};

gboolean adit_reader_reject(AditReader *reader, const char *name)
{
    return adit_fail(reader->xml.error, ADIT_ERROR_DATA, _("“%s” is missing or wrong"), name);
}

char *adit_reader_text(AditReader *reader, const char *name, gboolean required)
{
    const char *escaped = adit_xml_attribute(&reader->xml, name, NULL);
    g_autofree char *text = g_uri_unescape_string(escaped, NULL);
    if (text && g_utf8_validate(text, -1, NULL))
        return g_steal_pointer(&text);
    if (escaped || required)
        adit_reader_reject(reader, name);
    return NULL;
}

const char *adit_reader_static_text(AditReader *reader, const char *name, gboolean required)
{
    g_autofree char *text = adit_reader_text(reader, name, required);
    return g_intern_string(text);
}

gsize adit_reader_count(AditReader *reader, const char *name, gsize most)
{
    const guint64 count = adit_xml_count(&reader->xml, name, G_MAXUINT64);
    if (count <= most)
        return count;
    adit_reader_reject(reader, name);
    return 0;
}

double adit_reader_number(AditReader *reader, const char *name)
{
    g_autofree char *text = adit_reader_text(reader, name, TRUE);
    double value = 0;
    if (text && !adit_number_parse(text, strlen(text), &value))
        adit_reader_reject(reader, name);
    return value;
}

gpointer adit_reader_part(AditReader *reader, AditPartKind kind, const char *name,
                          gboolean required)
{
    const guint64 number = adit_xml_count(&reader->xml, name, G_MAXUINT64);
    if (number < reader->parts[kind]->len)
        return reader->parts[kind]->pdata[number];
    if (required || adit_reader_has(reader, name))
        adit_reader_reject(reader, name);
    return NULL;
}

gboolean adit_reader_expects(AditReader *reader, double count, gsize size)
{
    return !adit_reader_failed(reader) &&
           (count * size <= reader->bytes_left || adit_reader_reject(reader, ADIT_ARRAYS_PART));
}

static gboolean read_exactly(struct archive *zip, guint8 *room, gsize bytes, const AditJob *job,
                             GError **error)
{
    for (la_ssize_t size; bytes > 0; room += size, bytes -= size) {
        if (!adit_job_check(job, error))
            return FALSE;
        if ((size = archive_read_data(zip, room, MIN(bytes, BYTES_PER_READ))) <= 0)
            return adit_fail(error, ADIT_ERROR_DATA,
                             _("It is cut short, or its checksum is wrong"));
    }
    return TRUE;
}

/* The checksum is compared at the end of a part. */
static gboolean read_to_end(struct archive *zip, GError **error)
{
    return archive_read_data(zip, &(char){0}, 1) == 0 ||
           adit_fail(error, ADIT_ERROR_DATA, _("It is cut short, or its checksum is wrong"));
}

gboolean adit_reader_fill(AditReader *reader, gpointer room, gsize bytes)
{
    if (!adit_reader_expects(reader, bytes, 1))
        return FALSE;
    reader->bytes_left -= bytes;
    return read_exactly(reader->zip, room, bytes, &reader->xml.input->job, reader->xml.error);
}

gpointer adit_reader_array(AditReader *reader, gsize count, gsize size)
{
    g_autofree guint8 *room = adit_reader_expects(reader, count, size)
                                  ? adit_allocate(count + 1, size, reader->xml.error)
                                  : NULL;
    return room && adit_reader_fill(reader, room, count * size) ? g_steal_pointer(&room) : NULL;
}

static void read_root(AditReader *reader)
{
    const gsize version = adit_reader_count(reader, "version", G_MAXINT32);
    reader->is_newer = version > ADIT_DOCUMENT_VERSION;
    if (version != ADIT_DOCUMENT_VERSION)
        adit_reader_reject(reader, "version");
    reader->document->name = adit_reader_text(reader, "name", TRUE);
}

static void read_present(AditReader *reader)
{
    const AditPipeline *stage = adit_reader_part(reader, ADIT_PART_STAGE, "stage", TRUE);
    if (stage && !reader->document->pipeline)
        reader->document->pipeline = adit_pipeline_ref(stage);
}

static void read_place(AditReader *reader)
{
    g_autofree char *name = adit_reader_text(reader, "name", TRUE);
    g_autofree char *value = adit_reader_text(reader, "value", TRUE);
    if (name && value)
        g_hash_table_insert(reader->document->places, g_steal_pointer(&name),
                            g_steal_pointer(&value));
}

/* The element that others lie in just now. */
static const char *parent_element(const AditReader *reader)
{
    if (!reader->document->name)
        return "";
    return reader->settings ? "settings"
           : reader->report ? "report"
           : reader->run    ? "run"
                            : "workspace";
}

static void on_open(AditXml *xml, const char *name)
{
    static const struct {
        const char *name;
        const char *parent;
        void (*read)(AditReader *reader);
    } elements[] = {
        {"column", "workspace", adit_read_column_part},
        {"attribute", "workspace", adit_read_attribute_part},
        {"labels", "workspace", adit_read_labels_part},
        {"rows", "workspace", adit_read_rows_part},
        {"table", "workspace", adit_read_table_part},
        {"settings", "workspace", adit_read_settings_part},
        {"option", "settings", adit_read_option_part},
        {"report", "workspace", adit_read_report_part},
        {"section", "report", adit_read_section_part},
        {"warning", "report", adit_read_warning_part},
        {"phase", "report", adit_read_phase_part},
        {"stage", "workspace", adit_read_stage_part},
        {"run", "workspace", adit_read_run_part},
        {"step", "run", adit_read_step_part},
        {"present", "workspace", read_present},
        {"selection", "workspace", adit_read_selection_part},
        {"place", "workspace", read_place},
        {"workspace", "", read_root},
    };
    AditReader *reader = (AditReader *)xml;
    gsize i = 0;
    while (i < G_N_ELEMENTS(elements) && !g_str_equal(elements[i].name, name))
        i++;
    if (i < G_N_ELEMENTS(elements) && g_str_equal(elements[i].parent, parent_element(reader)))
        elements[i].read(reader);
    else
        adit_reader_reject(reader, adit_excerpt(name).text);
}

static void on_close(AditXml *xml, const char *name)
{
    AditReader *reader = (AditReader *)xml;
    if (g_str_equal(name, "option"))
        adit_finish_option_part(reader);
    else if (g_str_equal(name, "settings"))
        reader->settings = NULL;
    else if (g_str_equal(name, "report"))
        reader->report = NULL;
    else if (g_str_equal(name, "run"))
        reader->run = NULL;
}

/* The zip of @file at the start of a part, whose @size it sets. */
static struct archive *open_part(const AditInput *file, const char *name, guint64 *size,
                                 GError **error)
{
    struct archive *zip = archive_read_new();
    struct archive_entry *entry;
    archive_read_support_format_zip_seekable(zip);
    gboolean more =
        archive_read_open_memory(zip, file->begin, file->end - file->begin) == ARCHIVE_OK;
    while (more && (more = archive_read_next_header(zip, &entry) == ARCHIVE_OK)) {
        if (g_strcmp0(archive_entry_pathname(entry), name) != 0)
            continue;
        *size = archive_entry_size(entry);
        if (*size / MOST_EXPANSION >
            (guint64)(file->end - file->begin) + BYTES_PER_READ / MOST_EXPANSION)
            adit_set_error(error, ADIT_ERROR_LIMIT,
                           _("It would unpack to more than %d times its size"), MOST_EXPANSION);
        else if (adit_job_afford(&file->job, *size, error))
            return zip;
        break;
    }
    adit_set_error(error, ADIT_ERROR_DATA, _("It is not a zip archive with a part “%s”"), name);
    archive_read_free(zip);
    return NULL;
}

static GBytes *read_xml_part(const AditInput *file, GError **error)
{
    guint64 size;
    struct archive *zip = open_part(file, ADIT_XML_PART, &size, error);
    if (!zip)
        return NULL;
    g_autofree guint8 *text = adit_new(guint8, size, error);
    const gboolean read =
        text && read_exactly(zip, text, size, &file->job, error) && read_to_end(zip, error);
    archive_read_free(zip);
    return read ? g_bytes_new_take(g_steal_pointer(&text), size) : NULL;
}

static gboolean restore_models(const GArray *pending, const AditJob *job, GError **error)
{
    for (guint i = 0; i < pending->len; i++) {
        const AditPendingModel *wanted = &g_array_index(pending, AditPendingModel, i);
        AditJob part = adit_job_part(job, (double)i / pending->len, (i + 1.0) / pending->len);
        part.seed = wanted->seed;
        part.silent = TRUE;
        if (!(*wanted->model =
                  adit_restore(wanted->settings, wanted->table, wanted->state, &part, error)))
            return FALSE;
    }
    return TRUE;
}

static gboolean read_parts(AditReader *reader, const AditInput *file, const AditJob *job,
                           GError **error)
{
    g_auto(AditInput) xml = {ADIT_XML_PART, .job = adit_job_part(job, 0, 0.7)};
    GBytes *text = read_xml_part(file, error);
    if (!text)
        return FALSE;
    adit_input_set_bytes(&xml, text);
    reader->xml = (AditXml){&xml, on_open, on_close};
    /* A newer format need not have the arrays, and is named as such all the same. */
    reader->zip = open_part(file, ADIT_ARRAYS_PART, &reader->bytes_left, NULL);
    if (!reader->zip)
        reader->bytes_left = 0;
    if (!adit_xml_read(&reader->xml, error))
        return FALSE;
    if (!reader->zip || !reader->document->pipeline)
        return adit_fail(error, ADIT_ERROR_DATA, _("“%s” is missing or wrong"),
                         reader->zip ? "present" : ADIT_ARRAYS_PART);
    const AditJob restoring = adit_job_part(job, 0.7, 1);
    return read_to_end(reader->zip, error) && restore_models(reader->pending, &restoring, error);
}

AditDocument *adit_document_read(GFile *file, GBytes *bytes, const char *name, const AditJob *job,
                                 GError **error)
{
    static const GDestroyNotify releases[ADIT_PART_KINDS] = {
        (GDestroyNotify)adit_labels_unref, (GDestroyNotify)adit_attribute_unref,
        (GDestroyNotify)adit_column_unref, (GDestroyNotify)g_bytes_unref,
        (GDestroyNotify)adit_table_unref,  (GDestroyNotify)adit_settings_unref,
        (GDestroyNotify)adit_report_unref, (GDestroyNotify)adit_pipeline_unref};
    g_auto(AditInput) input = {name, .job = *job};
    if (!file)
        adit_input_set_bytes(&input, g_bytes_ref(bytes));
    else if (!adit_input_load(&input, file, error))
        return NULL;
    g_autoptr(AditDocument) document = adit_document_new(NULL, NULL, NULL);
    g_autoptr(GArray) label_bounds = g_array_new(FALSE, FALSE, sizeof(double));
    g_autoptr(GArray) pending = g_array_new(FALSE, FALSE, sizeof(AditPendingModel));
    g_autoptr(GError) failure = NULL;
    AditReader reader = {.label_bounds = label_bounds, .pending = pending, .document = document};
    for (int kind = 0; kind < ADIT_PART_KINDS; kind++)
        reader.parts[kind] = g_ptr_array_new_with_free_func(releases[kind]);
    const gboolean read = read_parts(&reader, &input, job, &failure);
    for (int kind = 0; kind < ADIT_PART_KINDS; kind++)
        g_ptr_array_unref(reader.parts[kind]);
    archive_read_free(reader.zip);
    g_free(reader.option);
    if (read)
        return g_steal_pointer(&document);
    if (reader.is_newer)
        return adit_fail_null(
            error, ADIT_ERROR_DATA,
            _("%s: A newer Adit saved this workspace; this one reads the format up to version %d"),
            name, ADIT_DOCUMENT_VERSION);
    if (failure->code == ADIT_ERROR_STOPPED || failure->code == ADIT_ERROR_LIMIT)
        return adit_fail_null(error, failure->code, "%s: %s", name, failure->message);
    return adit_fail_null(error, ADIT_ERROR_DATA, _("%s: The workspace is damaged. %s"), name,
                          failure->message);
}
