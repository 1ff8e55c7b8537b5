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

/* Finds texts among names, loosely if need be. */
typedef struct {
    const AditLabels *names;
    GHashTable *loose; /* from loose_key() to the name's number plus 1, or to 0 if there are two */
} Finder;

static void clear_finder(Finder *finder)
{
    g_clear_pointer(&finder->loose, g_hash_table_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Finder, clear_finder)

static char *loose_key(const char *text)
{
    g_autofree char *folded = g_strstrip(g_utf8_casefold(text, -1));
    double number;
    /* Longer numbers may be ids that differ in digits which a double lacks. */
    if (strlen(folded) <= 15 && adit_number_parse(folded, strlen(folded), &number))
        return g_strdup(adit_number_exact(number).text);
    return g_utf8_normalize(folded, -1, G_NORMALIZE_DEFAULT);
}

static gint find(Finder *finder, const char *text)
{
    const gint exact = adit_labels_find(finder->names, text);
    if (exact >= 0)
        return exact;
    if (!finder->loose) {
        finder->loose = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        for (guint i = 0; i < adit_labels_count(finder->names); i++) {
            char *key = loose_key(adit_labels_get(finder->names, i));
            const gboolean taken = g_hash_table_contains(finder->loose, key);
            g_hash_table_insert(finder->loose, key, GUINT_TO_POINTER(taken ? 0 : i + 1));
        }
    }
    g_autofree char *key = loose_key(text);
    return GPOINTER_TO_INT(g_hash_table_lookup(finder->loose, key)) - 1;
}

gint *adit_match_columns(const AditTable *table, const AditTable *header)
{
    g_autoptr(AditLabels) names = adit_labels_new();
    gint *sources = g_new(gint, header->columns + 1);
    for (guint column = 0; column < header->columns; column++) {
        adit_labels_add(names, header->attributes[column]->name);
        sources[column] = -1;
    }
    g_auto(Finder) finder = {names};
    for (guint column = 0; column < table->columns; column++) {
        const char *name = table->attributes[column]->name;
        const gint wanted = find(&finder, name);
        if (wanted >= 0 &&
            (sources[wanted] < 0 || g_str_equal(name, header->attributes[wanted]->name)))
            sources[wanted] = column;
    }
    return sources;
}

/* One file may call a column nominal and another numeric, when its labels are numbers. */
static double translate(double value, const AditAttribute *from, const AditAttribute *to,
                        Finder *finder, const AditJob *job)
{
    const AditNumberText number = from->labels ? (AditNumberText){0} : adit_number_exact(value);
    const char *text = from->labels ? adit_labels_get(from->labels, (guint)value) : number.text;
    if (to->labels) {
        const gint label = find(finder, text);
        if (label >= 0)
            return label;
    } else if (adit_number_parse(text, strlen(text), &value)) {
        return value;
    }
    if (job && to->role == ADIT_ROLE_CLASS && to->labels)
        adit_job_warn(job, _("The training data has no class “%s”"), text);
    else if (job)
        adit_job_warn(job,
                      _("“%s” is not a value of “%s” in the training data, and counts as missing"),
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

AditColumn *adit_match_values(const AditColumn *values, const AditAttribute *from,
                              const AditAttribute *to, const AditJob *job, GError **error)
{
    if (codes_agree(from, to))
        return adit_column_ref(values);
    /* Each label is translated once, when a row first has it. */
    const guint labels = adit_labels_count(from->labels);
    g_autofree double *translations = adit_new(double, labels + 1, error);
    g_autofree gboolean *translated = adit_new(gboolean, labels + 1, error);
    AditColumn *copy = translations && translated ? adit_column_copy_dense(values, error) : NULL;
    g_auto(Finder) finder = {to->labels};
    for (gsize row = 0; copy && row < copy->length; row++) {
        const double value = copy->values[row];
        if (isnan(value))
            continue;
        const guint slot = from->labels ? (guint)value : 0;
        if (!translated[slot])
            translations[slot] = translate(value, from, to, &finder, job);
        translated[slot] = from->labels != NULL;
        copy->values[row] = translations[slot];
    }
    return copy;
}

/* Text is not a set of categories, so a string column keeps the texts that it came with. */
static gboolean add_text_column(AditTableBuilder *builder, const AditTable *table, guint column,
                                const AditAttribute *wanted, GError **error)
{
    AditAttribute *attribute = adit_attribute_copy(table->attributes[column]);
    g_free(attribute->name);
    attribute->name = g_strdup(wanted->name);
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
    g_autoptr(AditColumn) given =
        column < 0 ? missing_column(table->rows, error) : adit_table_column(table, column, error);
    return given &&
           adit_table_builder_add(
               builder, adit_attribute_ref(wanted),
               adit_match_values(given, column < 0 ? wanted : table->attributes[column], wanted,
                                 wanted->role == ADIT_ROLE_IGNORED ? NULL : job, error));
}

AditTable *adit_table_match(const AditTable *table, const AditTable *header, const AditJob *job,
                            GError **error)
{
    if (table->attributes == header->attributes)
        return adit_table_ref(table);
    g_autofree gint *sources = adit_match_columns(table, header);
    g_autoptr(AditTableBuilder) builder = adit_table_builder_like(table);
    for (guint column = 0; column < header->columns; column++) {
        const AditAttribute *wanted = header->attributes[column];
        if (!adit_job_check(job, error) ||
            !add_matched(builder, table, sources[column], wanted, job, error))
            return NULL;
    }
    return adit_table_builder_finish(builder);
}
