/* CSV, TSV, aligned columns and Orange's tables. Columns that start as plain numbers or ISO dates
 * are read as such; one that turns out otherwise is read again as text, and its type is inferred
 * from that. */
#include "engine/io/cells.h"
#include "engine/io/formats.h"
#include "engine/io/infer.h"

#include <math.h>
#include <string.h>

static void clear_delimited(AditDelimited *file)
{
    adit_loader_clear(&file->loader);
    adit_layout_clear(&file->layout);
    g_free(file->misfits);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(AditDelimited, clear_delimited)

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

static gboolean apply_types(const AditInput *input, const AditLayout *layout, GError **error)
{
    g_auto(GStrv) items = adit_list_split(adit_settings_text(input->options, "types"));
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

static gboolean load_columns(AditDelimited *file, GError **error)
{
    AditLoader *loader = &file->loader;
    const AditInput *input = loader->input;
    if (!adit_loader_set_width(loader, file->layout.width, error))
        return adit_input_locate(input, NULL, error);
    file->misfits = g_new0(atomic_bool, loader->width);
    for (guint i = 0; i < loader->width; i++) {
        const AditColumnPlan *plan = &file->layout.columns[i];
        loader->columns[i].is_text =
            plan->type != ADIT_NUMERIC && (plan->type != ADIT_DATE || plan->is_told);
    }
    const AditJob first = adit_job_part(&input->job, 0, 0.85);
    const AditJob second = adit_job_part(&input->job, 0.85, 1);
    if (!adit_load(loader, &first, error))
        return FALSE;
    if (file->short_rows > 0)
        adit_job_warn(&input->job,
                      _("Rows that end early are missing their last values: %zu, the first on "
                        "line %zu"),
                      (gsize)file->short_rows,
                      adit_input_line(input, input->begin + file->first_short));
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

static gboolean take_weights(AditDelimited *file, guint column, GError **error)
{
    AditLoader *loader = &file->loader;
    const double *values = loader->columns[column].values->values;
    for (gsize row = 0; row < loader->rows; row++)
        if (loader->columns[column].labels || !(values[row] >= 0 && isfinite(values[row])))
            return adit_input_fail(loader->input, NULL, error,
                                   _("The weight of row %zu is not a number from 0 up"), row + 1);
    g_free(loader->weights);
    loader->weights = g_steal_pointer(&loader->columns[column].values->values);
    return TRUE;
}

static AditTable *make_table(AditDelimited *file, GError **error)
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
            column->is_text ? adit_infer(loader->input, &file->layout, plan, column, error)
                            : adit_attribute_new(plan->name, plan->type, NULL);
        if (!attribute || (plan->is_weight && !take_weights(file, i, error)))
            return NULL;
        if (plan->code && !plan->is_told && attribute->type == ADIT_NUMERIC)
            adit_job_warn(&loader->input->job,
                          _("“%s” is read as numbers, so “%s” loses its leading zeros; set its "
                            "type to nominal if it holds codes"),
                          plan->name, adit_excerpt(plan->code).text);
        if (plan->role != ADIT_ROLE_INPUT && attribute->type != ADIT_STRING)
            attribute->role = plan->role;
        if (i == 0 && plan->is_unnamed && !plan[loader->width > 1].is_unnamed &&
            counts_rows(column->values))
            attribute->role = ADIT_ROLE_LABEL;
        if (!plan->is_weight)
            attributes->pdata[i] = g_steal_pointer(&attribute);
    }
    g_autofree char *name = adit_input_stem(loader->input);
    g_autoptr(AditTable) table = adit_loader_finish(loader, name, attributes, error);
    if (table && table->columns == 0)
        return adit_input_fail_null(loader->input, NULL, error, _("The file holds no table"));
    return g_steal_pointer(&table);
}

static AditTable *read_table(AditInput *input, AditSample *sample, GError **error)
{
    g_auto(AditDelimited) file = {
        {input, sample->syntax, .read_row = adit_delimited_row,
         .read_rows = sample->syntax.separator ? adit_delimited_rows : NULL},
        .is_grid = sample->least_width > 0,
        .first_short = G_MAXSIZE};
    input->guesses->guessed_types = TRUE;
    if (!adit_layout_find(&file.layout, input, sample, error))
        return NULL;
    settle_names(&file.layout);
    file.loader.begin = file.layout.begin;
    file.loader.end = file.layout.end;
    return apply_types(input, &file.layout, error) && load_columns(&file, error)
               ? make_table(&file, error)
               : NULL;
}

AditTable *adit_read_delimited(AditInput *input, GError **error)
{
    g_autoptr(AditSample) sample = adit_sample_new(input, ADIT_SEPARATOR_AUTO);
    adit_sample_note_separator(sample, input);
    if (sample->width > ADIT_MAX_COLUMNS) {
        adit_fail_too_wide(error);
        adit_input_locate(input, sample->begin, error);
        return NULL;
    }
    if (adit_settings_is(input->options, "format", "auto") && adit_are_baskets(input, sample)) {
        adit_input_note(input, "format", "basket");
        return adit_read_baskets(input, error);
    }
    return read_table(input, sample, error);
}

AditTable *adit_read_grid(AditInput *input, guint width, char point, GError **error)
{
    g_autoptr(AditSample) sample = adit_sample_new(input, ADIT_SEPARATOR_TAB);
    sample->width = sample->least_width = width;
    sample->point = point;
    return read_table(input, sample, error);
}
