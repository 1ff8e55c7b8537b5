#include "engine/filter/rows/cell-filter.h"

#include "engine/base/memory.h"
#include "engine/table/builder.h"

typedef struct {
    AditModel model;
    guint column;
    gboolean insert;
    AditAttribute *attribute;
    GArray *edits;
} CellFilter;

static void clear(AditModel *model)
{
    adit_attribute_unref(((CellFilter *)model)->attribute);
    g_array_unref(((CellFilter *)model)->edits);
}

static AditColumn *edit_column(const CellFilter *self, const AditTable *table, GError **error)
{
    g_autofree guint32 *edit_of_id = adit_new(guint32, table->id_limit, error); /* index + 1 */
    g_autoptr(AditColumn) former = self->insert
                                       ? adit_column_new(table->rows, error)
                                       : adit_table_dense_column(table, self->column, error);
    if (!edit_of_id || !former)
        return NULL;
    const AditCellEdit *edits = (const AditCellEdit *)self->edits->data;
    for (guint i = 0; i < self->edits->len; i++)
        edit_of_id[edits[i].id] = i + 1;
    g_autoptr(AditColumn) edited = adit_column_new_growing(
        !self->insert && adit_table_stored_column(table, self->column)->sparse);
    for (gsize row = 0; row < table->rows; row++) {
        const guint32 edit = edit_of_id[adit_table_id(table, row)];
        if (!adit_column_append(edited, row, edit ? edits[edit - 1].value : former->values[row],
                                error))
            return NULL;
    }
    return adit_column_finish(edited, table->rows, error) ? g_steal_pointer(&edited) : NULL;
}

static AditTable *apply(const AditModel *model, const AditTable *table, const AditJob *job,
                        GError **error)
{
    const CellFilter *self = (const CellFilter *)model;
    g_autoptr(AditTableBuilder) builder = adit_table_builder_like(table);
    for (guint column = 0; column <= table->columns; column++) {
        if (!adit_job_check(job, error))
            return NULL;
        if (column == self->column &&
            !adit_table_builder_add(builder, adit_attribute_ref(self->attribute),
                                    edit_column(self, table, error)))
            return NULL;
        if (column < table->columns && (column != self->column || self->insert) &&
            !adit_table_builder_keep(builder, table, column, error))
            return NULL;
    }
    return adit_table_builder_finish(builder);
}

AditModel *adit_cell_filter_new(const AditSettings *settings, const AditTable *table, guint column,
                                gboolean insert, AditAttribute *attribute, GArray *edits)
{
    static const AditModelClass class = {sizeof(CellFilter), clear, .apply = apply};
    CellFilter *self = (CellFilter *)adit_model_new(&class, settings, table);
    *self = (CellFilter){self->model, column, insert, attribute, edits};
    return &self->model;
}
