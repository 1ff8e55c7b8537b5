/* CSV, TSV, aligned columns and Orange's tables. Columns that start as plain numbers are read as
 * such; one that turns out otherwise is read again as text, and its type is inferred from that. */
#include "engine/io/formats.h"
#include "engine/io/infer.h"
#include "engine/io/spelling.h"

#include <math.h>
#include <stdatomic.h>
#include <string.h>

typedef struct {
    AditLoader loader;
    AditLayout layout;
    atomic_bool *misfits;    /* a column each: it was taken for numbers and is not */
    gboolean is_grid;        /* from a workbook, whose rows end at their last cell */
    atomic_size_t short_rows;
    atomic_size_t first_short; /* its offset in the file */
} Delimited;

static void clear_delimited(Delimited *file)
{
    adit_loader_clear(&file->loader);
    adit_layout_clear(&file->layout);
    g_free(file->misfits);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Delimited, clear_delimited)

static void put_cell(Delimited *file, AditRow *row, guint column)
{
    const AditLoadedColumn *target = &file->loader.columns[column];
    if (target->is_kept)
        return;
    const char *text = adit_scanner_text(&row->scanner);
    const char *end = text + row->scanner.length;
    double value;
    if (adit_spells_missing(text))
        adit_row_put(row, column, NAN);
    else if (target->is_text)
        adit_row_put_text(row, column, adit_unguarded(text));
    else if (adit_number_read(text, end, file->layout.point, &value) == end &&
             (fabs(value) < 0x1p53 || strpbrk(text, ".,eE")))
        adit_row_put(row, column, value);
    else if (!file->misfits[column])
        file->misfits[column] = TRUE;
}

static gboolean pad_row(Delimited *file, AditRow *row, guint count)
{
    const AditSource *source = file->loader.source;
    if (!file->is_grid && row->scanner.start == source->end)
        return adit_row_fail_short(row, count, file->loader.width);
    for (guint column = count; column < file->loader.width; column++)
        if (!file->loader.columns[column].is_kept)
            adit_row_put(row, column, NAN);
    /* Unnamed columns at the end are only a spreadsheet's margin. */
    if (file->is_grid || (count >= file->layout.named && file->layout.named > 0))
        return TRUE;
    const gsize offset = row->scanner.start - source->begin;
    file->short_rows++;
    for (gsize first = file->first_short;
         offset < first && !atomic_compare_exchange_weak(&file->first_short, &first, offset);) {
    }
    return TRUE;
}

static gboolean read_row(AditRow *row)
{
    Delimited *file = (Delimited *)row->loader;
    AditScanner *scanner = &row->scanner;
    const AditLoadedColumn *columns = file->loader.columns;
    const guint width = file->loader.width;
    const char point = file->layout.point;
    const gboolean scans_numbers = scanner->syntax->kinds[(guchar)point] == ADIT_BYTE_PLAIN;
    gboolean filled = FALSE;
    for (guint column = 0;; column++) {
        double value;
        if (column < width && !columns[column].is_text && scans_numbers &&
            adit_scan_number(scanner, point, &value)) {
            if (!columns[column].is_kept)
                columns[column].values->values[row->index] = value;
            filled = TRUE;
            continue;
        }
        const AditToken token = adit_scan(scanner);
        if (token == ADIT_TOKEN_END)
            return filled && (column >= width || pad_row(file, row, column));
        if (token == ADIT_TOKEN_BAD_QUOTE)
            return adit_row_fail(row, "%s", adit_scanner_quote_fault(scanner));
        filled |= scanner->length > 0;
        if (column < width)
            put_cell(file, row, column);
        else if (scanner->length > 0)
            return adit_row_fail_long(row, width);
    }
}

static gint find_column(const AditLayout *layout, const char *name)
{
    for (guint column = 0; column < layout->width; column++)
        if (g_str_equal(layout->columns[column].name, name))
            return (gint)column;
    return -1;
}

/* Gives every column the name that it will have in the table. */
static void settle_names(const AditLayout *layout)
{
    g_autoptr(AditLabels) names = adit_labels_new();
    for (guint i = 0; i < layout->width; i++) {
        g_autofree char *given = layout->columns[i].name;
        g_autofree char *made = *given ? NULL : g_strdup_printf("column %u", i + 1);
        layout->columns[i].is_unnamed = made != NULL;
        layout->columns[i].name =
            g_strdup(adit_labels_get(names, adit_labels_add_distinct(names, made ? made : given)));
    }
}

static gboolean apply_types(const AditSource *source, const AditLayout *layout, GError **error)
{
    g_auto(GStrv) items = adit_list_split(adit_settings_text(source->options, "types"));
    for (char **item = items; *item; item++) {
        char *colon = strrchr(*item, ':');
        AditType type = ADIT_NUMERIC;
        while (colon && type <= ADIT_DATE && !g_str_equal(colon + 1, adit_type_id(type)))
            type++;
        if (!colon || type > ADIT_DATE)
            return adit_fail(error, ADIT_ERROR_USAGE,
                             _("In “types”, “%s” must end in :numeric, :nominal, :string or :date"),
                             *item);
        *colon = '\0';
        gint column = find_column(layout, *item);
        guint64 number;
        if (column < 0 && g_ascii_string_to_unsigned(*item, 10, 1, layout->width, &number, NULL))
            column = (gint)number - 1;
        if (column < 0)
            return adit_fail(error, ADIT_ERROR_USAGE, _("In “types”, “%s” is not a column"), *item);
        layout->columns[column].is_told = TRUE;
        layout->columns[column].type = type;
    }
    return TRUE;
}

static gboolean load_columns(Delimited *file, GError **error)
{
    AditLoader *loader = &file->loader;
    const AditSource *source = loader->source;
    if (!adit_loader_set_width(loader, file->layout.width, error))
        return adit_source_locate(source, NULL, error);
    file->misfits = g_new0(atomic_bool, loader->width);
    for (guint i = 0; i < loader->width; i++)
        loader->columns[i].is_text = file->layout.columns[i].type != ADIT_NUMERIC;
    const AditJob first = adit_job_part(&source->job, 0, 0.85);
    const AditJob second = adit_job_part(&source->job, 0.85, 1);
    if (!adit_load(loader, &first, error))
        return FALSE;
    if (file->short_rows > 0)
        adit_job_warn(&source->job,
                      _("Rows that end early are missing their last values: %zu, the first on "
                        "line %zu"),
                      (gsize)file->short_rows,
                      adit_source_line(source, source->begin + file->first_short));
    gboolean again = FALSE;
    for (guint i = 0; i < loader->width; i++) {
        loader->columns[i].is_kept = !file->misfits[i];
        loader->columns[i].is_text |= file->misfits[i];
        again |= file->misfits[i];
    }
    return !again || adit_load(loader, &second, error);
}

static gboolean is_empty(const AditColumn *column)
{
    for (gsize row = 0; row < column->length; row++)
        if (!isnan(column->values[row]))
            return FALSE;
    return TRUE;
}

/* Data frames write their index, 0, 1, 2 or 1, 2, 3, as an unnamed first column. */
static gboolean counts_rows(const AditColumn *column)
{
    for (gsize row = 0; row < column->length; row++)
        if (column->values[row] != row + (column->values[0] == 1))
            return FALSE;
    return TRUE;
}

static gboolean take_weights(Delimited *file, guint column, GError **error)
{
    AditLoader *loader = &file->loader;
    const double *values = loader->columns[column].values->values;
    for (gsize row = 0; row < loader->rows; row++)
        if (loader->columns[column].labels || !(values[row] >= 0 && isfinite(values[row])))
            return adit_source_fail(loader->source, NULL, error,
                                    _("The weight of row %zu is not a number from 0 up"), row + 1);
    g_free(loader->weights);
    loader->weights = g_steal_pointer(&loader->columns[column].values->values);
    return TRUE;
}

static AditTable *make_table(Delimited *file, GError **error)
{
    AditLoader *loader = &file->loader;
    g_autoptr(GPtrArray) attributes = adit_attributes_new();
    g_ptr_array_set_size(attributes, (gint)loader->width);
    for (guint i = 0; i < loader->width; i++) {
        const AditColumnPlan *plan = &file->layout.columns[i];
        AditLoadedColumn *column = &loader->columns[i];
        if (plan->is_unnamed && is_empty(column->values))
            continue;
        g_autoptr(AditAttribute) attribute =
            column->is_text ? adit_infer(loader->source, plan, file->layout.point, column, error)
                            : adit_attribute_new(plan->name, ADIT_NUMERIC, NULL);
        if (!attribute || (plan->is_weight && !take_weights(file, i, error)))
            return NULL;
        if (plan->role != ADIT_ROLE_INPUT && attribute->type != ADIT_STRING)
            attribute->role = plan->role;
        if (i == 0 && plan->is_unnamed && !plan[loader->width > 1].is_unnamed &&
            counts_rows(column->values))
            attribute->role = ADIT_ROLE_LABEL;
        if (!plan->is_weight)
            attributes->pdata[i] = g_steal_pointer(&attribute);
    }
    g_autofree char *name = adit_source_stem(loader->source);
    g_autoptr(AditTable) table = adit_loader_finish(loader, name, attributes, error);
    if (table && table->columns == 0)
        return adit_source_fail_null(loader->source, NULL, error, _("The file holds no table"));
    return g_steal_pointer(&table);
}

static AditTable *read_table(AditSource *source, AditSample *sample, GError **error)
{
    g_auto(Delimited) file = {{source, sample->syntax, .read_row = read_row},
                              .is_grid = sample->least_width > 0,
                              .first_short = G_MAXSIZE};
    source->guesses->guessed_types = TRUE;
    if (!adit_layout_find(&file.layout, source, sample, error))
        return NULL;
    settle_names(&file.layout);
    file.loader.begin = file.layout.begin;
    file.loader.end = file.layout.end;
    return apply_types(source, &file.layout, error) && load_columns(&file, error)
               ? make_table(&file, error)
               : NULL;
}

AditTable *adit_read_delimited(AditSource *source, GError **error)
{
    g_autoptr(AditSample) sample = adit_sample_new(source, ADIT_SEPARATOR_AUTO);
    adit_sample_note_separator(sample, source);
    if (adit_settings_is(source->options, "format", "auto") && adit_are_baskets(source, sample)) {
        adit_source_note(source, "format", "basket");
        return adit_read_baskets(source, error);
    }
    return read_table(source, sample, error);
}

AditTable *adit_read_grid(AditSource *source, guint width, GError **error)
{
    g_autoptr(AditSample) sample = adit_sample_new(source, ADIT_SEPARATOR_TAB);
    sample->width = sample->least_width = width;
    return read_table(source, sample, error);
}
