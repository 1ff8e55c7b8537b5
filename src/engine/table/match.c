#include "engine/table/match.h"

#include "engine/base/i18n.h"
#include "engine/base/memory.h"
#include "engine/base/number.h"
#include "engine/table/builder.h"

#include <math.h>
#include <string.h>

static AditColumn *missing_column(gsize rows, GError **error)
{
    AditColumn *column = adit_column_new(rows, error);
    for (gsize row = 0; column && row < rows; row++)
        column->values[row] = NAN;
    return column;
}

/* One file may call a column nominal and another numeric, when its labels are numbers. */
static double translate(double value, const AditAttribute *from, const AditAttribute *to,
                        const AditJob *job)
{
    const AditNumberText number = from->labels ? (AditNumberText){0} : adit_number_exact(value);
    const char *text = from->labels ? adit_labels_get(from->labels, (guint)value) : number.text;
    if (to->labels) {
        const gint label = adit_labels_find(to->labels, text);
        if (label >= 0)
            return label;
    } else if (adit_number_parse(text, strlen(text), &value)) {
        return value;
    }
    adit_job_warn(job, _("“%s” is not a value of “%s” in the training data, and counts as missing"),
                  text, to->name);
    return NAN;
}

static gboolean codes_agree(const AditAttribute *from, const AditAttribute *to)
{
    if (from->labels == to->labels)
        return TRUE;
    if (!from->labels || adit_labels_count(from->labels) > adit_labels_count(to->labels))
        return FALSE;
    for (guint label = 0; label < adit_labels_count(from->labels); label++)
        if (!g_str_equal(adit_labels_get(from->labels, label), adit_labels_get(to->labels, label)))
            return FALSE;
    return TRUE;
}

static AditColumn *matched_column(const AditTable *table, guint column, const AditAttribute *to,
                                  const AditJob *job, GError **error)
{
    const AditAttribute *from = table->attributes[column];
    g_autoptr(AditColumn) values = adit_table_column(table, column, error);
    if (!values || codes_agree(from, to))
        return g_steal_pointer(&values);
    AditColumn *copy = adit_column_copy_dense(values, error);
    for (gsize row = 0; copy && row < copy->length; row++)
        if (!isnan(copy->values[row]))
            copy->values[row] = translate(copy->values[row], from, to, job);
    return copy;
}

/* Text is not a set of categories, so a string column keeps the texts that it came with. */
static gboolean add_text_column(AditTableBuilder *builder, const AditTable *table, guint column,
                                const AditAttribute *wanted, GError **error)
{
    AditAttribute *attribute = adit_attribute_copy(table->attributes[column]);
    attribute->role = wanted->role;
    if (attribute->labels)
        attribute->type = wanted->type;
    return adit_table_builder_add(builder, attribute, adit_table_column(table, column, error));
}

static gboolean add_matched(AditTableBuilder *builder, const AditTable *table, gint column,
                            const AditAttribute *wanted, const AditJob *job, GError **error)
{
    if (column < 0 && wanted->role == ADIT_ROLE_INPUT)
        return adit_fail(error, ADIT_ERROR_DATA,
                         _("“%s” has no attribute “%s”, which the training data has"), table->name,
                         wanted->name);
    if (column >= 0 && (wanted->type == ADIT_STRING || wanted->role == ADIT_ROLE_LABEL))
        return add_text_column(builder, table, column, wanted, error);
    AditJob part = adit_job_aside(job);
    part.silent |= wanted->role == ADIT_ROLE_IGNORED;
    return adit_table_builder_add(builder, adit_attribute_ref(wanted),
                                  column < 0 ? missing_column(table->rows, error)
                                             : matched_column(table, column, wanted, &part, error));
}

AditTable *adit_table_match(const AditTable *table, const AditTable *header, const AditJob *job,
                            GError **error)
{
    if (table->attributes == header->attributes)
        return adit_table_ref(table);
    g_autoptr(AditLabels) names = adit_labels_new();
    for (guint column = 0; column < table->columns; column++)
        adit_labels_add(names, table->attributes[column]->name);

    g_autoptr(AditTableBuilder) builder = adit_table_builder_like(table);
    for (guint column = 0; column < header->columns; column++) {
        const AditAttribute *wanted = header->attributes[column];
        if (!adit_job_check(job, error) ||
            !add_matched(builder, table, adit_labels_find(names, wanted->name), wanted, job, error))
            return NULL;
    }
    return adit_table_builder_finish(builder);
}
