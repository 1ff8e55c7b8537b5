#include "engine/associate/items.h"

#include "engine/associate/bits.h"
#include "engine/base/memory.h"
#include "engine/base/parallel.h"

#include <math.h>
#include <string.h>

typedef enum {
    ABSENT_AUTOMATIC,
    ABSENT_KEEP,
    ABSENT_SKIP,
    ABSENT_FIRST,
} AbsentPolicy;

const AditChoice adit_absent_choices[] = {
    {"auto", N_("Left out of baskets")},
    {"keep", N_("Kept")},
    {"skip", N_("Left out")},
    {"first", N_("First of two labels left out")},
    {0},
};

/* A column that gives items. */
typedef struct {
    guint column;
    guint values;
    guint32 *counts;
    gboolean yes_or_no;
    gint absent; /* the value that says no, or -1 */
} Source;

typedef struct {
    const AditTable *table;
    Source *sources;
    guint count;
} Sources;

AditObstacle *adit_items_obstacle(const AditSettings *settings, const AditTable *table)
{
    const AditAttribute *class_attribute = adit_table_class(table);
    if (!adit_settings_boolean(settings, "class-rules") ||
        (class_attribute && class_attribute->type == ADIT_NOMINAL))
        return NULL;
    return adit_obstacle_new(g_strdup(_("Class rules need a nominal class attribute")), NULL, NULL);
}

static const char *value_text(const AditAttribute *attribute, guint value)
{
    if (attribute->labels)
        return adit_labels_get(attribute->labels, value);
    return value ? "1" : "0";
}

static gboolean is_among(const char *text, const char *const *words)
{
    for (; *words; words++)
        if (g_ascii_strcasecmp(text, *words) == 0)
            return TRUE;
    return FALSE;
}

static void read_labels(Source *source, const AditAttribute *attribute)
{
    static const char *const no[] = {"0", "0.0", "no", "n", "false", "f", "absent", NULL};
    static const char *const yes[] = {"1", "1.0", "yes", "y", "true", "t", "present", NULL};
    source->absent = -1;
    source->yes_or_no = source->values <= 1;
    for (guint value = 0; source->values <= 2 && value < source->values; value++) {
        if (is_among(value_text(attribute, value), no) &&
            (source->values == 1 || is_among(value_text(attribute, 1 - value), yes))) {
            source->absent = value;
            source->yes_or_no = TRUE;
        }
    }
}

static gboolean count_indicators(const Source *source, const AditColumn *column)
{
    gsize zeros = 0, ones = 0, missing = 0;
    for (gsize i = 0; i < column->stored; i++) {
        zeros += column->values[i] == 0;
        ones += column->values[i] == 1;
        missing += column->values[i] != column->values[i];
    }
    source->counts[0] = zeros;
    if (source->values > 1)
        source->counts[1] = ones;
    return zeros + ones + missing == column->stored;
}

static void count_values(const Sources *sources, const AditChunk *chunk)
{
    for (gsize s = chunk->begin; s < chunk->end; s++) {
        Source *source = &sources->sources[s];
        const AditAttribute *attribute = sources->table->attributes[source->column];
        g_autoptr(AditColumn) column =
            adit_table_column(sources->table, source->column, chunk->error);
        source->values = attribute->labels ? adit_labels_count(attribute->labels) : 2;
        source->counts = adit_new(guint32, source->values + 1, chunk->error);
        if (!column || !source->counts)
            return;
        read_labels(source, attribute);
        if (source->values > 2) {
            for (gsize i = 0; i < column->stored; i++)
                if (!isnan(column->values[i]))
                    source->counts[(guint)column->values[i]]++;
        } else if (!count_indicators(source, column)) {
            adit_set_error(chunk->error, ADIT_ERROR_DATA,
                           _("Rules need nominal attributes, and “%s” is numeric; discretize it"),
                           attribute->name);
            return;
        }
        source->counts[0] += column->length - column->stored;
    }
}

static void clear_sources(Sources *sources)
{
    for (guint i = 0; i < sources->count; i++)
        g_free(sources->sources[i].counts);
    g_free(sources->sources);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Sources, clear_sources)

static gboolean read_sources(Sources *sources, const AditJob *job, GError **error)
{
    const AditTable *table = sources->table;
    sources->sources = adit_new(Source, table->columns, error);
    if (!sources->sources)
        return FALSE;
    for (guint column = 0; column < table->columns; column++) {
        const AditAttribute *attribute = table->attributes[column];
        if (attribute->role == ADIT_ROLE_CLASS && attribute->type != ADIT_NOMINAL)
            adit_job_warn(job, _("The class “%s” is not nominal, and is left out of the rules"),
                          attribute->name);
        else if (attribute->type != ADIT_STRING &&
                 (attribute->role == ADIT_ROLE_INPUT || attribute->role == ADIT_ROLE_CLASS))
            sources->sources[sources->count++].column = column;
    }
    const AditJob aside = adit_job_aside(job);
    return adit_parallel_for(&aside, sources->count, adit_chunk_size(table->rows, 1), count_values,
                             sources, error);
}

/* Every column says yes or no; or most do, and mostly no, as in baskets that come with a class or
 * a shop. In a questionnaire, where both answers are common, a no is as telling as a yes. */
static gboolean is_basket_like(const Sources *sources)
{
    double columns = 0, present = 0;
    for (guint i = 0; i < sources->count; i++) {
        const Source *source = &sources->sources[i];
        columns += source->yes_or_no;
        for (guint value = 0; source->yes_or_no && value < source->values; value++)
            present += (gint)value == source->absent ? 0 : source->counts[value];
    }
    return columns == sources->count ||
           (columns >= 0.8 * sources->count && present <= 0.25 * columns * sources->table->rows);
}

/* A bin such as “≤ 5” follows its attribute's name after a space, and any other value after “=”. */
static const char *joiner(const char *value)
{
    const gunichar first = g_utf8_get_char(value);
    return first && g_utf8_strchr("<>≤≥", -1, first) ? " " : "=";
}

/* Finds the column that @entry names, and the value, or -1 for all. Names may hold “=” too. */
static gint find_entry(const AditTable *table, const char *entry, gint *value, GError **error)
{
    *value = -1;
    const gint whole = adit_table_find(table, entry);
    for (const char *sign = entry; whole < 0 && (sign = strpbrk(sign, "= ")); sign++) {
        if (*sign != '=' && *sign != *joiner(sign + 1))
            continue;
        g_autofree char *name = g_strndup(entry, sign - entry);
        const gint column = adit_table_find(table, name);
        if (column < 0)
            continue;
        const AditAttribute *attribute = table->attributes[column];
        const guint values = attribute->labels ? adit_labels_count(attribute->labels) : 2;
        for (*value = 0; *value < (gint)values; ++*value)
            if (g_str_equal(value_text(attribute, *value), sign + 1))
                return column;
        adit_set_error(error, ADIT_ERROR_USAGE, _("The attribute “%s” has no value “%s”"), name,
                       sign + 1);
        return -1;
    }
    return adit_table_require(table, entry, error);
}

static gboolean exclude(const Sources *sources, const char *list, GError **error)
{
    g_auto(GStrv) entries = adit_list_split(list);
    for (char **entry = entries; *entry; entry++) {
        gint value;
        const gint column = find_entry(sources->table, *entry, &value, error);
        if (column < 0)
            return FALSE;
        for (guint i = 0; i < sources->count; i++) {
            const Source *source = &sources->sources[i];
            for (guint v = 0; (gint)source->column == column && v < source->values; v++)
                if (value < 0 || value == (gint)v)
                    source->counts[v] = 0;
        }
    }
    return TRUE;
}

static void add_items(AditItems *items, const Source *source, gint skipped)
{
    const AditAttribute *attribute = items->table->attributes[source->column];
    for (guint value = 0; value < source->values; value++) {
        if (source->counts[value] == 0)
            continue;
        if ((gint)value == skipped) {
            items->skips_absent = TRUE;
            continue;
        }
        const char *text = value_text(attribute, value);
        const gboolean bare = skipped >= 0 && g_str_equal(text, "1");
        g_autofree char *name =
            g_strconcat(attribute->name, bare ? NULL : joiner(text), text, NULL);
        adit_labels_add_distinct(items->names, g_strdelimit(name, ADIT_LIST_END, ' '));
        items->items[items->count++] = (AditItem){source->column, value, source->counts[value]};
    }
}

AditItems *adit_items_new(const AditSettings *settings, const AditTable *table, const AditJob *job,
                          GError **error)
{
    return adit_items_new_without(settings, table, NULL, job, error);
}

AditItems *adit_items_new_without(const AditSettings *settings, const AditTable *table,
                                  const gint32 *absent, const AditJob *job, GError **error)
{
    g_auto(Sources) sources = {table};
    if (!read_sources(&sources, job, error))
        return NULL;
    AbsentPolicy policy = adit_settings_choice(settings, "absent");
    if (policy == ABSENT_AUTOMATIC)
        policy = is_basket_like(&sources) ? ABSENT_SKIP : ABSENT_KEEP;
    gsize values = 0;
    for (guint i = 0; i < sources.count; i++)
        values += sources.sources[i].values;

    g_autoptr(AditItems) items = g_atomic_rc_box_new0(AditItems);
    items->table = adit_table_ref(table);
    items->names = adit_labels_new();
    items->items = adit_new(AditItem, values, error);
    items->absent = adit_new(gint32, table->columns, error);
    if (!items->items || !items->absent ||
        !exclude(&sources, adit_settings_text(settings, "exclude"), error))
        return NULL;
    for (guint column = 0; column < table->columns; column++)
        items->absent[column] = -1;
    const gboolean class_rules = adit_settings_boolean(settings, "class-rules");
    for (guint i = 0; i < sources.count; i++) {
        const Source *source = &sources.sources[i];
        gint skipped = policy == ABSENT_SKIP ? source->absent : -1;
        if (policy == ABSENT_FIRST && source->values == 2)
            skipped = 0;
        /* Either answer of a class is worth concluding. */
        if (class_rules && (gint)source->column == table->class_column)
            skipped = -1;
        items->absent[source->column] = absent ? absent[source->column] : skipped;
        add_items(items, source, items->absent[source->column]);
    }
    return g_steal_pointer(&items);
}

AditItems *adit_items_ref(const AditItems *items)
{
    return g_atomic_rc_box_acquire((AditItems *)items);
}

static void clear_items(AditItems *items)
{
    adit_table_unref(items->table);
    adit_labels_unref(items->names);
    g_free(items->items);
    g_free(items->absent);
}

void adit_items_unref(AditItems *items)
{
    g_atomic_rc_box_release_full(items, (GDestroyNotify)clear_items);
}

guint adit_items_attribute_end(const AditItems *items, guint item)
{
    guint end = item;
    while (end < items->count && items->items[end].column == items->items[item].column)
        end++;
    return end;
}

GArray *adit_items_named(const AditItems *items, const char *entry, GError **error)
{
    gint value;
    const gint column = find_entry(items->table, entry, &value, error);
    if (column < 0)
        return NULL;
    GArray *named = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = 0; i < items->count; i++)
        if ((gint)items->items[i].column == column &&
            (value < 0 || (gint)items->items[i].value == value))
            g_array_append_val(named, i);
    return named;
}

gboolean adit_items_mark(const AditItems *items, AditLiteral literal, guint64 *bits, GError **error)
{
    const AditItem *item = &items->items[ADIT_LITERAL_ITEM(literal)];
    const gboolean negated = ADIT_LITERAL_IS_NEGATED(literal);
    const gboolean missing_holds =
        negated && adit_labels_count(items->table->attributes[item->column]->labels) == 1;
    g_autoptr(AditColumn) column = adit_table_column(items->table, item->column, error);
    if (!column)
        return FALSE;
    /* Start from what a zero gives, so that a sparse column needs only its entries. */
    const gboolean zero_holds = (item->value == 0) != negated;
    if (zero_holds)
        adit_bits_fill(bits, column->length);
    else
        memset(bits, 0, adit_bits_words(column->length) * sizeof *bits);
    for (gsize i = 0; i < column->stored; i++) {
        const double value = column->values[i];
        const gboolean holds = isnan(value) ? missing_holds : (value == item->value) != negated;
        const gsize row = adit_column_row(column, i);
        bits[row / 64] ^= (guint64)(holds != zero_holds) << row % 64;
    }
    return TRUE;
}

void adit_literal_append_name(GString *text, const AditItems *items, AditLiteral literal)
{
    if (ADIT_LITERAL_IS_NEGATED(literal))
        g_string_append(text, "¬");
    g_string_append(text, adit_item_name(items, ADIT_LITERAL_ITEM(literal)));
}
