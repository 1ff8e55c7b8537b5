#include "engine/scheme/report.h"

#include "engine/base/memory.h"
#include "engine/table/builder.h"

#include <math.h>
#include <string.h>

static void free_section(AditSection *section)
{
    g_free(section->values);
    g_free(section->text);
    g_clear_pointer(&section->row_labels, adit_labels_unref);
    g_clear_pointer(&section->column_labels, adit_labels_unref);
    g_clear_pointer(&section->table, adit_table_unref);
    g_free(section);
}

AditReport *adit_report_new(void)
{
    AditReport *report = g_atomic_rc_box_new0(AditReport);
    report->sections = g_ptr_array_new_with_free_func((GDestroyNotify)free_section);
    report->warnings = g_new0(char *, 1);
    return report;
}

AditReport *adit_report_ref(const AditReport *report)
{
    return g_atomic_rc_box_acquire((AditReport *)report);
}

static void clear_report(AditReport *report)
{
    g_ptr_array_unref(report->sections);
    g_strfreev(report->warnings);
    g_clear_pointer(&report->phases, g_array_unref);
}

void adit_report_unref(AditReport *report)
{
    g_atomic_rc_box_release_full(report, (GDestroyNotify)clear_report);
}

static AditSection *add_section(AditReport *report, AditSection section)
{
    g_ptr_array_remove(report->sections, (AditSection *)adit_report_find(report, section.id));
    AditSection *added = g_memdup2(&section, sizeof section);
    g_ptr_array_add(report->sections, added);
    return added;
}

AditReport *adit_report_copy(const AditReport *report, GError **error)
{
    g_autoptr(AditReport) copy = adit_report_new();
    g_strfreev(copy->warnings);
    copy->warnings = g_strdupv(report->warnings);
    copy->phases = report->phases ? g_array_ref(report->phases) : NULL;
    for (guint i = 0; i < report->sections->len; i++) {
        AditSection section = *(const AditSection *)report->sections->pdata[i];
        const double *values = section.values;
        if (values && !(section.values = adit_new(double, (section.rows * section.columns), error)))
            return NULL;
        if (values)
            memcpy(section.values, values, section.rows * section.columns * sizeof *values);
        section.row_labels = adit_labels_ref(section.row_labels);
        section.column_labels = adit_labels_ref(section.column_labels);
        section.table = section.table ? adit_table_ref(section.table) : NULL;
        section.text = g_strdup(section.text);
        add_section(copy, section);
    }
    return g_steal_pointer(&copy);
}

void adit_report_add_number(AditReport *report, const char *id, const char *title, double value,
                            AditSectionFlags flags)
{
    add_section(report, (AditSection){id, title, ADIT_SECTION_NUMBER, flags, 1, 1,
                                      g_memdup2(&value, sizeof value)});
}

void adit_report_add_text(AditReport *report, const char *id, const char *title, const char *text)
{
    add_section(report, (AditSection){id, title, ADIT_SECTION_TEXT, .text = g_strdup(text)});
}

gboolean adit_report_add_series(AditReport *report, const char *id, const char *title,
                                const double *values, gsize count, const AditLabels *labels,
                                AditSectionFlags flags, GError **error)
{
    AditSection *section =
        adit_report_add_matrix(report, id, title, count, 1, labels, NULL, flags, error);
    if (!section)
        return FALSE;
    section->type = ADIT_SECTION_SERIES;
    if (count > 0)
        memcpy(section->values, values, count * sizeof *values);
    return TRUE;
}

AditSection *adit_report_add_matrix(AditReport *report, const char *id, const char *title,
                                    gsize rows, gsize columns, const AditLabels *row_labels,
                                    const AditLabels *column_labels, AditSectionFlags flags,
                                    GError **error)
{
    double *values = adit_new(double, (rows * columns), error);
    if (!values)
        return NULL;
    return add_section(report,
                       (AditSection){id, title, ADIT_SECTION_MATRIX, flags, rows, columns, values,
                                     adit_labels_ref(row_labels), adit_labels_ref(column_labels)});
}

gboolean adit_report_add_table(AditReport *report, const char *id, const char *title,
                               AditTable *table, AditSectionFlags flags)
{
    return table &&
           add_section(report, (AditSection){id, title, ADIT_SECTION_TABLE, flags, .table = table});
}

gboolean adit_report_add_tree(AditReport *report, const char *id, const char *title,
                              AditTable *table, AditSectionFlags flags)
{
    return table &&
           add_section(report, (AditSection){id, title, ADIT_SECTION_TREE, flags, .table = table});
}

void adit_report_close(AditReport *report, const AditJob *job)
{
    g_strfreev(report->warnings);
    report->warnings = adit_job_dup_warnings(job);
    g_clear_pointer(&report->phases, g_array_unref);
    report->phases = adit_job_dup_phases(job);
}

const AditSection *adit_report_find(const AditReport *report, const char *id)
{
    for (guint i = 0; i < report->sections->len; i++) {
        const AditSection *section = report->sections->pdata[i];
        if (g_str_equal(section->id, id))
            return section;
    }
    return NULL;
}

double adit_report_number(const AditReport *report, const char *id)
{
    const AditSection *section = adit_report_find(report, id);
    return section && section->type == ADIT_SECTION_NUMBER ? section->values[0] : (double)NAN;
}

const AditTable *adit_report_table(const AditReport *report, const char *id)
{
    const AditSection *section = adit_report_find(report, id);
    return section ? section->table : NULL;
}

AditNumberText adit_section_show(const AditSection *section, double value)
{
    if (section->flags & ADIT_SHARE)
        return adit_share_shown(value);
    return section->flags & ADIT_COUNT ? adit_count_shown(value) : adit_number_shown(value, 4);
}

static gboolean add_row_labels(AditTableBuilder *builder, const AditSection *section,
                               GError **error)
{
    AditColumn *column = adit_column_new(section->rows, error);
    for (gsize row = 0; column && row < section->rows; row++)
        column->values[row] = row;
    return adit_table_builder_add(
        builder, adit_attribute_new(" ", ADIT_STRING, section->row_labels), column);
}

static AditAttribute *value_attribute(const AditSection *section, gsize column)
{
    if (section->column_labels)
        return adit_attribute_new(adit_labels_get(section->column_labels, column), ADIT_NUMERIC,
                                  NULL);
    if (section->type == ADIT_SECTION_MATRIX)
        return adit_attribute_new(adit_number_exact(column + 1).text, ADIT_NUMERIC, NULL);
    AditAttribute *attribute = adit_attribute_new(section->id, ADIT_NUMERIC, NULL);
    attribute->title = section->title;
    return attribute;
}

AditTable *adit_section_to_table(const AditSection *section, GError **error)
{
    if (section->table)
        return adit_table_ref(section->table);
    g_autoptr(AditTableBuilder) builder = adit_table_builder_new(section->id, section->rows);
    if (section->row_labels && !add_row_labels(builder, section, error))
        return NULL;
    for (gsize j = 0; j < section->columns; j++) {
        AditColumn *column = adit_column_new(section->rows, error);
        for (gsize row = 0; column && row < section->rows; row++)
            column->values[row] = section->values[row * section->columns + j];
        if (!adit_table_builder_add(builder, value_attribute(section, j), column))
            return NULL;
    }
    return adit_table_builder_finish(builder);
}
