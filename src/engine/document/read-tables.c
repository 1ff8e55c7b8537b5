/* The parts of a workspace file that hold data. */
#include "engine/document/reader.h"
#include "engine/table/rebuild.h"

#include <math.h>
#include <string.h>

void adit_read_labels_part(AditReader *reader)
{
    const gsize bytes = adit_reader_count(reader, "bytes", G_MAXSSIZE);
    g_autofree char *texts = adit_reader_array(reader, bytes, 1);
    AditLabels *labels = adit_labels_new();
    g_ptr_array_add(reader->parts[ADIT_PART_LABELS], labels);
    for (gsize at = 0; texts && at < bytes; at += strlen(texts + at) + 1) {
        const guint count = adit_labels_count(labels);
        if (!g_utf8_validate(texts + at, -1, NULL) ||
            adit_labels_add(labels, texts + at) != count) {
            adit_reader_reject(reader, "labels");
            return;
        }
    }
}

void adit_read_attribute_part(AditReader *reader)
{
    AditType type = ADIT_NUMERIC;
    AditRole role = ADIT_ROLE_INPUT;
    while (type <= ADIT_DATE &&
           !g_str_equal(adit_type_id(type), adit_xml_attribute(&reader->xml, "type", "")))
        type++;
    while (role <= ADIT_ROLE_IGNORED &&
           !g_str_equal(adit_role_id(role), adit_xml_attribute(&reader->xml, "role", "")))
        role++;
    g_autofree char *name = adit_reader_text(reader, "name", TRUE);
    if (!name || type > ADIT_DATE || role > ADIT_ROLE_IGNORED) {
        adit_reader_reject(reader, "attribute");
        return;
    }
    AditAttribute *attribute =
        adit_attribute_new(name, type, adit_reader_part(reader, ADIT_PART_LABELS, "labels", FALSE));
    attribute->role = role;
    attribute->date_format = adit_reader_text(reader, "date-format", FALSE);
    attribute->title = adit_reader_static_text(reader, "title", FALSE);
    attribute->is_list = attribute->labels && adit_reader_has(reader, "list");
    g_ptr_array_add(reader->parts[ADIT_PART_ATTRIBUTE], attribute);
}

void adit_read_column_part(AditReader *reader)
{
    const gboolean sparse = adit_reader_has(reader, "entries");
    const gsize length = adit_reader_count(reader, "length", ADIT_MAX_ROWS);
    const gsize stored = sparse ? adit_reader_count(reader, "entries", length) : length;
    if (!adit_reader_expects(reader, stored, sizeof(double)))
        return;
    AditColumn *column = sparse ? adit_column_new_sparse(length, stored, reader->xml.error)
                                : adit_column_new(length, reader->xml.error);
    if (!column)
        return;
    g_ptr_array_add(reader->parts[ADIT_PART_COLUMN], column);
    g_array_append_val(reader->label_bounds, (double){NAN});
    if (!adit_reader_fill(reader, column->values, stored * sizeof *column->values) ||
        (sparse && !adit_reader_fill(reader, column->rows, stored * sizeof *column->rows)))
        return;
    for (gsize entry = 0; sparse && entry < stored; entry++)
        if (column->rows[entry] >= (entry + 1 < stored ? column->rows[entry + 1] : length))
            adit_reader_reject(reader, "column");
    adit_column_seal(column);
}

void adit_read_rows_part(AditReader *reader)
{
    const gsize count = adit_reader_count(reader, "count", ADIT_MAX_ROWS);
    guint32 *rows = adit_reader_array(reader, count, sizeof *rows);
    if (rows)
        g_ptr_array_add(reader->parts[ADIT_PART_ROWS], adit_bytes_take(rows, count));
}

/* Many tables share a column, so it is looked through once. */
static double labels_needed(AditReader *reader, guint32 number)
{
    const AditColumn *column = reader->parts[ADIT_PART_COLUMN]->pdata[number];
    double *bound = &g_array_index(reader->label_bounds, double, number);
    if (!isnan(*bound))
        return *bound;
    *bound = column->stored < column->length;
    for (gsize entry = 0; entry < column->stored; entry++) {
        const double value = column->values[entry];
        if (!isnan(value))
            *bound = fmax(*bound, value >= 0 && value == floor(value) ? value + 1 : HUGE_VAL);
    }
    return *bound;
}

static gboolean add_pair(AditReader *reader, AditTableStorage *storage, const guint32 pair[2])
{
    const GPtrArray *attributes = reader->parts[ADIT_PART_ATTRIBUTE];
    const GPtrArray *columns = reader->parts[ADIT_PART_COLUMN];
    if (pair[0] >= attributes->len || pair[1] >= columns->len)
        return adit_reader_reject(reader, "table");
    const AditAttribute *attribute = attributes->pdata[pair[0]];
    if (attribute->labels && labels_needed(reader, pair[1]) > adit_labels_count(attribute->labels))
        return adit_reader_reject(reader, "column");
    g_ptr_array_add(storage->attributes, adit_attribute_ref(attribute));
    g_ptr_array_add(storage->columns, adit_column_ref(columns->pdata[pair[1]]));
    return TRUE;
}

void adit_read_table_part(AditReader *reader)
{
    g_autofree char *name = adit_reader_text(reader, "name", TRUE);
    const gsize rows = adit_reader_count(reader, "rows", ADIT_MAX_ROWS);
    const gsize columns = adit_reader_count(reader, "columns", G_MAXINT32);
    const gsize id_limit = adit_reader_count(reader, "id-limit", ADIT_MAX_ROWS);
    GBytes *view = adit_reader_part(reader, ADIT_PART_ROWS, "view", FALSE);
    GBytes *ids = adit_reader_part(reader, ADIT_PART_ROWS, "ids", FALSE);
    g_autofree guint32 *pairs = adit_reader_array(reader, 2 * columns, sizeof *pairs);
    g_autofree double *weights = adit_reader_has(reader, "weighted")
                                     ? adit_reader_array(reader, rows, sizeof *weights)
                                     : NULL;
    if (adit_reader_failed(reader))
        return;
    AditTableStorage storage = {
        g_ref_string_new(name),
        g_ptr_array_new_with_free_func((GDestroyNotify)adit_attribute_unref),
        g_ptr_array_new_with_free_func((GDestroyNotify)adit_column_unref),
        NULL,
        weights ? adit_bytes_take(weights, rows) : NULL,
        adit_bytes_share(ids),
        adit_bytes_share(view)};
    for (gsize column = 0; column < columns && add_pair(reader, &storage, &pairs[2 * column]);)
        column++;
    AditTable *table = adit_table_rebuild(storage, rows, id_limit, reader->xml.error);
    if (table)
        g_ptr_array_add(reader->parts[ADIT_PART_TABLE], table);
}

void adit_read_selection_part(AditReader *reader)
{
    const gsize id_limit = adit_reader_count(reader, "id-limit", ADIT_MAX_ROWS);
    g_autofree guint8 *bits = adit_reader_array(reader, (id_limit + 7) / 8, 1);
    if (!bits || reader->document->selection) {
        adit_reader_reject(reader, "selection");
        return;
    }
    reader->document->selection = adit_selection_new(id_limit);
    for (gsize id = 0; id < id_limit; id++)
        if (bits[id / 8] >> id % 8 & 1)
            adit_selection_add(reader->document->selection, id);
}
