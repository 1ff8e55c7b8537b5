#include "app/classify/class-row.h"

#include "app/widgets/attribute-picker.h"
#include "app/widgets/common.h"
#include "engine/catalog.h"
#include "engine/table/roles.h"

struct _AditClassRow {
    GtkBox parent;
    AditAttributePicker *picker;
};

G_DEFINE_FINAL_TYPE(AditClassRow, adit_class_row, GTK_TYPE_BOX)

static const AditOption class_option = {"class", N_("Class"), N_("The attribute to predict"),
                                        ADIT_OPTION_ATTRIBUTE,
                                        .types = ADIT_NUMERIC_TYPES | ADIT_TYPE_BIT(ADIT_NOMINAL)};

static void show_class(AditClassRow *self, AditWorkspace *workspace)
{
    g_autoptr(AditTable) table =
        adit_table_with_default_class(adit_workspace_table(workspace), TRUE);
    const AditAttribute *class = adit_table_class(table);
    adit_attribute_picker_set(self->picker, table, class ? class->name : "");
}

static gboolean ends_with_class_choice(const AditPipeline *pipeline)
{
    const AditSettings *last = pipeline->filter ? pipeline->filter->settings : NULL;
    return last && g_str_equal(last->id, "set-role") && adit_settings_is(last, "role", "class");
}

static void on_picked(AditClassRow *self)
{
    AditWorkspace *workspace = adit_widget_workspace(GTK_WIDGET(self));
    const AditPipeline *pipeline = adit_workspace_pipeline(workspace);
    const char *name = adit_attribute_picker_value(self->picker);
    if (adit_table_find(pipeline->table, name) == pipeline->table->class_column)
        return;
    g_autoptr(GString) list = g_string_new(NULL);
    adit_list_append(list, name);
    g_autoptr(AditSettings) filter = adit_catalog_parse("set-role role=class", NULL);
    adit_settings_set(filter, "attributes", list->str, NULL);
    /* Trying one class after another leaves one filter, not a pile. */
    if (ends_with_class_choice(pipeline))
        adit_workspace_replace_filter(workspace, pipeline->length - 1, filter);
    else
        adit_workspace_add_filter(workspace, filter);
}

static void adit_class_row_class_init(AditClassRowClass *class)
{
    gtk_widget_class_set_template_from_resource(GTK_WIDGET_CLASS(class),
                                                ADIT_UI("classify/class-row.ui"));
}

static void adit_class_row_init(AditClassRow *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->picker = ADIT_ATTRIBUTE_PICKER(adit_attribute_picker_new(&class_option));
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->picker));
    adit_connect(self->picker, "changed", on_picked, self);
}

GtkWidget *adit_class_row_new(AditWorkspace *workspace)
{
    AditClassRow *self = g_object_new(ADIT_TYPE_CLASS_ROW, NULL);
    adit_connect(workspace, "data-changed", show_class, self);
    show_class(self, workspace);
    return GTK_WIDGET(self);
}
