/* The parts of a workspace file that hold settings, reports, filters and runs. */
#include "engine/catalog.h"
#include "engine/document/reader.h"

#include <math.h>

static AditSettings *new_setup(const char *id)
{
    for (AditKind kind = ADIT_FILTER; kind <= ADIT_CLUSTER; kind++)
        if (g_str_equal(adit_kind_id(kind), id))
            return adit_settings_new_for(adit_kind_id(kind), adit_setup_options(kind));
    return NULL;
}

void adit_read_settings_part(AditReader *reader)
{
    const AditScheme *scheme = adit_catalog_find(adit_xml_attribute(&reader->xml, "scheme", ""));
    reader->settings = scheme ? adit_settings_new(scheme)
                              : new_setup(adit_xml_attribute(&reader->xml, "setup", ""));
    if (reader->settings)
        g_ptr_array_add(reader->parts[ADIT_PART_SETTINGS], reader->settings);
    else
        adit_set_error(reader->xml.error, ADIT_ERROR_DATA, _("This Adit has no scheme “%s”"),
                       adit_excerpt(adit_xml_attribute(&reader->xml, "scheme", "")).text);
}

void adit_read_option_part(AditReader *reader)
{
    g_free(reader->option);
    reader->option = adit_reader_text(reader, "id", TRUE);
    adit_xml_collect(&reader->xml);
}

void adit_finish_option_part(AditReader *reader)
{
    g_autofree char *value = g_uri_unescape_string(adit_xml_text(&reader->xml), NULL);
    if (value && g_utf8_validate(value, -1, NULL))
        adit_settings_set(reader->settings, reader->option, value, reader->xml.error);
    else
        adit_reader_reject(reader, "option");
}

void adit_read_report_part(AditReader *reader)
{
    reader->report = adit_report_new();
    reader->report->phases = g_array_new(FALSE, FALSE, sizeof(AditPhase));
    g_ptr_array_add(reader->parts[ADIT_PART_REPORT], reader->report);
}

static void read_numbers(AditReader *reader, AditSection form)
{
    const gsize rows =
        adit_reader_count(reader, "rows", form.type == ADIT_SECTION_NUMBER ? 1 : ADIT_MAX_ROWS);
    const gsize columns =
        adit_reader_count(reader, "columns", form.type == ADIT_SECTION_MATRIX ? ADIT_MAX_ROWS : 1);
    const AditLabels *row_labels = adit_reader_part(reader, ADIT_PART_LABELS, "row-labels", FALSE);
    const AditLabels *column_labels =
        adit_reader_part(reader, ADIT_PART_LABELS, "column-labels", FALSE);
    if ((row_labels && adit_labels_count(row_labels) < rows) ||
        (column_labels && adit_labels_count(column_labels) < columns) ||
        (form.type != ADIT_SECTION_MATRIX && columns != 1) ||
        (form.type == ADIT_SECTION_NUMBER && rows != 1))
        adit_reader_reject(reader, "section");
    if (!adit_reader_expects(reader, (double)rows * columns, sizeof(double)))
        return;
    AditSection *section =
        adit_report_add_matrix(reader->report, form.id, form.title, rows, columns, row_labels,
                               column_labels, form.flags, reader->xml.error);
    if (section &&
        adit_reader_fill(reader, section->values, rows * columns * sizeof *section->values))
        section->type = form.type;
}

/* Each node's parent comes before it, so that a walk to the root stays within the table and ends.
 */
static gboolean is_tree(const AditTable *table)
{
    for (gsize row = 0; table->columns > 0 && row < table->rows; row++) {
        const double parent = adit_table_value(table, row, 0);
        if (parent < 0 || parent >= row)
            return FALSE;
    }
    return table->columns > 0;
}

void adit_read_section_part(AditReader *reader)
{
    AditSection form = {0};
    form.id = adit_reader_static_text(reader, "id", TRUE);
    form.title = adit_reader_static_text(reader, "title", TRUE);
    while (ADIT_SECTION_TYPE_NAMES[form.type] &&
           !g_str_equal(ADIT_SECTION_TYPE_NAMES[form.type],
                        adit_xml_attribute(&reader->xml, "type", "")))
        form.type++;
    for (guint bit = 0; ADIT_SECTION_FLAG_NAMES[bit]; bit++)
        form.flags |= (guint)adit_reader_has(reader, ADIT_SECTION_FLAG_NAMES[bit]) << bit;
    const gboolean tabular = form.type == ADIT_SECTION_TABLE || form.type == ADIT_SECTION_TREE;
    const AditTable *table = adit_reader_part(reader, ADIT_PART_TABLE, "table", tabular);
    g_autofree char *text = adit_reader_text(reader, "text", form.type == ADIT_SECTION_TEXT);
    if (adit_reader_failed(reader) || form.type > ADIT_SECTION_TREE ||
        (form.type == ADIT_SECTION_TREE && !is_tree(table)) ||
        (form.flags & ADIT_HEADLINE && form.type != ADIT_SECTION_NUMBER))
        adit_reader_reject(reader, "section");
    else if (tabular)
        (form.type == ADIT_SECTION_TREE ? adit_report_add_tree : adit_report_add_table)(
            reader->report, form.id, form.title, adit_table_ref(table), form.flags);
    else if (form.type == ADIT_SECTION_TEXT)
        adit_report_add_text(reader->report, form.id, form.title, text);
    else
        read_numbers(reader, form);
}

void adit_read_warning_part(AditReader *reader)
{
    const guint count = g_strv_length(reader->report->warnings);
    reader->report->warnings = g_renew(char *, reader->report->warnings, count + 2);
    reader->report->warnings[count] = adit_reader_text(reader, "text", TRUE);
    reader->report->warnings[count + 1] = NULL;
}

void adit_read_phase_part(AditReader *reader)
{
    AditPhase phase = {adit_reader_static_text(reader, "name", TRUE)};
    phase.seconds = adit_reader_number(reader, "seconds");
    g_array_append_val(reader->report->phases, phase);
}

static const AditSettings *scheme_settings(AditReader *reader, gboolean of_filter)
{
    const AditSettings *settings = adit_reader_part(reader, ADIT_PART_SETTINGS, "settings", TRUE);
    if (settings && (!settings->scheme || (of_filter && settings->scheme->kind != ADIT_FILTER)))
        adit_reader_reject(reader, "settings");
    return settings;
}

void adit_read_stage_part(AditReader *reader)
{
    const AditTable *table = adit_reader_part(reader, ADIT_PART_TABLE, "table", TRUE);
    const AditPipeline *previous = adit_reader_part(reader, ADIT_PART_STAGE, "previous", FALSE);
    const AditSettings *settings = previous ? scheme_settings(reader, TRUE) : NULL;
    const AditState *state = adit_reader_part(reader, ADIT_PART_REPORT, "state", previous != NULL);
    if (adit_reader_failed(reader))
        return;
    AditPipeline *stage = adit_pipeline_new(table);
    g_ptr_array_add(reader->parts[ADIT_PART_STAGE], stage);
    if (!previous)
        return;
    stage->previous = adit_pipeline_ref(previous);
    stage->length = previous->length + 1;
    g_array_append_vals(reader->pending,
                        &(AditPendingModel){&stage->filter, settings, previous->table, state, 1},
                        1);
}

void adit_read_run_part(AditReader *reader)
{
    AditRequest request = {0};
    request.settings = (AditSettings *)scheme_settings(reader, FALSE);
    request.pipeline = adit_reader_part(reader, ADIT_PART_STAGE, "stage", TRUE);
    request.setup = adit_reader_part(reader, ADIT_PART_SETTINGS, "setup", TRUE);
    request.test = adit_reader_part(reader, ADIT_PART_TABLE, "test", FALSE);
    const AditTable *data = adit_reader_part(reader, ADIT_PART_TABLE, "data", TRUE);
    const AditReport *report = adit_reader_part(reader, ADIT_PART_REPORT, "report", TRUE);
    const AditState *state = adit_reader_part(reader, ADIT_PART_REPORT, "state", TRUE);
    const double seed = adit_reader_number(reader, "seed");
    AditKeptRun kept = {.number = adit_reader_count(reader, "number", G_MAXINT32)};
    kept.seconds = adit_reader_number(reader, "seconds");
    kept.draft = adit_reader_has(reader, "draft");
    if (adit_reader_failed(reader) || !(fabs(seed) <= 0x1p53) ||
        !g_str_equal(request.setup->id, adit_kind_id(request.settings->scheme->kind))) {
        adit_reader_reject(reader, "run");
        return;
    }
    AditRun *run = reader->run = kept.run = g_atomic_rc_box_new(AditRun);
    *run = (AditRun){adit_request_copy(&request), (gint64)seed,     adit_table_ref(data), NULL,
                     adit_report_ref(report),     adit_steps_new(0)};
    g_array_append_val(reader->document->runs, kept);
    g_array_append_vals(reader->pending,
                        &(AditPendingModel){&run->model, request.settings, data, state, run->seed},
                        1);
}

void adit_read_step_part(AditReader *reader)
{
    AditStep step = {adit_reader_count(reader, "number", G_MAXSSIZE)};
    step.sentence = adit_reader_static_text(reader, "sentence", TRUE);
    step.state_length = adit_reader_count(reader, "length", ADIT_MAX_ROWS);
    if (adit_reader_fill(reader, &step.objective, sizeof step.objective) &&
        (step.state = adit_reader_array(reader, step.state_length, sizeof *step.state)))
        adit_steps_take(reader->run->steps, step);
}
