#include "app/associate/rule-inspector.h"

#include "app/widgets/common.h"
#include "plot/views/associate/rule-text.h"

/* The rows and columns of the grid of counts, after its headings. */
enum {
    HOLDS,
    FAILS,
    EITHER,
    SIDES,
};

struct _AditRuleInspector {
    GtkWidget parent;
    GtkLabel *sentence;
    GtkWidget *details;
    GtkGrid *counts;
    GtkBox *measures;
    GtkButton *covered;
    GtkButton *exceptions;
    GtkWidget *cells[SIDES][SIDES];
    AditFinding finding;
    AditTask *selecting;
};

typedef struct {
    AditTask task;
    AditFinding finding;
    AditRuleCells cells;
    AditSelection *rows;
} SelectTask;

G_DEFINE_FINAL_TYPE(AditRuleInspector, adit_rule_inspector, GTK_TYPE_WIDGET)

static AditRuleCells cells_at(guint premise, guint consequence)
{
    static const AditRuleCells by_premise[SIDES] = {
        ADIT_RULE_COVERED, ADIT_RULE_CONSEQUENCE_ONLY | ADIT_RULE_NEITHER, ~0U};
    static const AditRuleCells by_consequence[SIDES] = {
        ADIT_RULE_SUPPORTERS | ADIT_RULE_CONSEQUENCE_ONLY, ADIT_RULE_EXCEPTIONS | ADIT_RULE_NEITHER,
        ~0U};
    return by_premise[premise] & by_consequence[consequence];
}

static void show_counts(AditRuleInspector *self, const AditRule *rule, gsize rows)
{
    static const char *const names[SIDES][SIDES] = {
        {N_("Premise and consequence"), N_("Premise without consequence"), N_("With the premise")},
        {N_("Consequence without premise"), N_("Neither premise nor consequence"),
         N_("Without the premise")},
        {N_("With the consequence"), N_("Without the consequence"), N_("All rows")}};
    gsize counts[SIDES][SIDES] = {[HOLDS] = {[HOLDS] = rule->count, [EITHER] = rule->premise_count},
                                  [EITHER] = {[HOLDS] = rule->consequence_count, [EITHER] = rows}};
    for (guint column = 0; column < SIDES; column++)
        counts[FAILS][column] = counts[EITHER][column] - counts[HOLDS][column];
    for (guint row = 0; row < SIDES; row++) {
        counts[row][FAILS] = counts[row][EITHER] - counts[row][HOLDS];
        for (guint column = 0; column < SIDES; column++) {
            const AditNumberText count = adit_count_shown(counts[row][column]);
            g_autofree char *name = g_strdup_printf(_("%s: %s"), _(names[row][column]), count.text);
            GtkWidget *cell = self->cells[row][column];
            gtk_label_set_text(GTK_LABEL(gtk_button_get_child(GTK_BUTTON(cell))), count.text);
            gtk_widget_set_tooltip_text(cell, name);
            adit_set_accessible_name(cell, name);
        }
    }
}

static void add_measure(AditRuleInspector *self, const AditWorking *working)
{
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    GtkWidget *line = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
    gtk_box_append(GTK_BOX(line), adit_label_new(working->title, "heading", FALSE));
    gtk_box_append(GTK_BOX(line),
                   g_object_new(GTK_TYPE_LABEL, "label", working->result.text, "css-classes",
                                (const char *[]){"heading", NULL}, NULL));
    gtk_box_append(GTK_BOX(box), line);
    if (working->arithmetic)
        gtk_box_append(GTK_BOX(box), adit_label_new(working->arithmetic, "numeric", TRUE));
    gtk_widget_set_tooltip_text(box, working->meaning);
    gtk_box_append(self->measures, box);
}

static void show_buttons(AditRuleInspector *self, const AditRule *rule, gboolean is_rule)
{
    const guint32 wrong = rule->premise_count - rule->count;
    g_autofree char *covered = g_strdup_printf(
        adit_plural("Select %s Covered Row", "Select %s Covered Rows", rule->premise_count),
        adit_count_shown(rule->premise_count).text);
    g_autofree char *exceptions =
        g_strdup_printf(adit_plural("Select %s Exception", "Select %s Exceptions", wrong),
                        adit_count_shown(wrong).text);
    gtk_label_set_text(GTK_LABEL(gtk_button_get_child(self->covered)), covered);
    gtk_label_set_text(GTK_LABEL(gtk_button_get_child(self->exceptions)),
                       wrong ? exceptions : _("No Exceptions"));
    for (GtkButton **button = (GtkButton *[]){self->covered, self->exceptions, NULL}; *button;
         button++)
        adit_set_accessible_name(GTK_WIDGET(*button),
                                 gtk_label_get_text(GTK_LABEL(gtk_button_get_child(*button))));
    g_object_set(self->exceptions, "visible", is_rule, "sensitive", wrong > 0, NULL);
}

void adit_rule_inspector_set(AditRuleInspector *self, const AditFinding *finding)
{
    adit_finding_set(&self->finding, finding);
    gtk_widget_set_visible(self->details, finding->run != NULL);
    if (!finding->run) {
        gtk_label_set_text(self->sentence, _("Nothing is chosen"));
        return;
    }
    const AditRuleModel *model = adit_finding_model(finding);
    const gboolean is_rule = adit_finding_is_rule(finding);
    g_autofree char *sentence = adit_claim_sentence(model, &finding->claim);
    gtk_label_set_text(self->sentence, sentence);
    gtk_widget_set_visible(GTK_WIDGET(self->counts), is_rule);
    if (is_rule)
        show_counts(self, &finding->counts, model->items->table->rows);
    show_buttons(self, &finding->counts, is_rule);
    adit_box_clear(self->measures);
    g_autoptr(GArray) workings = adit_rule_workings(model, &finding->counts);
    for (guint i = 0; i < workings->len; i++)
        add_measure(self, &g_array_index(workings, AditWorking, i));
}

static gboolean find_rows(AditTask *task, const AditJob *job, GError **error)
{
    SelectTask *selecting = (SelectTask *)task;
    selecting->rows = adit_rule_model_select(adit_finding_model(&selecting->finding),
                                             &selecting->finding.claim, selecting->cells, error);
    return selecting->rows != NULL;
}

static void finish_selecting(AditTask *task, const GError *error)
{
    GtkWidget *widget = GTK_WIDGET(task->owner);
    if (error)
        adit_notify(widget, error->message);
    else if (adit_widget_workspace(widget))
        adit_workspace_select(adit_widget_workspace(widget), ((SelectTask *)task)->rows,
                              ADIT_SELECT_REPLACE);
}

static void clear_selecting(AditTask *task)
{
    adit_finding_clear(&((SelectTask *)task)->finding);
    g_clear_pointer(&((SelectTask *)task)->rows, adit_selection_unref);
}

static void on_select(AditRuleInspector *self, GtkWidget *button)
{
    static const AditTaskClass class = {sizeof(SelectTask), find_rows, finish_selecting,
                                        clear_selecting};
    SelectTask *selecting = (SelectTask *)adit_task_new(&class, G_OBJECT(self));
    adit_finding_set(&selecting->finding, &self->finding);
    selecting->cells = GPOINTER_TO_UINT(g_object_get_data(G_OBJECT(button), "cells"));
    adit_widget_start(&selecting->task, &self->selecting, NULL);
}

static void make_selecting(AditRuleInspector *self, GtkWidget *button, AditRuleCells cells)
{
    g_object_set_data(G_OBJECT(button), "cells", GUINT_TO_POINTER(cells));
    adit_connect(button, "clicked", on_select, self);
}

static void add_cells(AditRuleInspector *self)
{
    const char *const headings[2][SIDES] = {{_("If"), _("Not"), _("All")},
                                            {_("Then"), _("Not"), _("All")}};
    for (int row = 0; row < SIDES; row++) {
        GtkWidget *above = adit_label_new(headings[1][row], "caption dim-label", FALSE);
        gtk_label_set_xalign(GTK_LABEL(above), 0.5F);
        gtk_grid_attach(self->counts, above, row + 1, 0, 1, 1);
        gtk_grid_attach(self->counts,
                        g_object_new(GTK_TYPE_LABEL, "label", headings[0][row], "xalign", 0.0,
                                     "css-classes", (const char *[]){"caption", "dim-label", NULL},
                                     NULL),
                        0, row + 1, 1, 1);
        for (int column = 0; column < SIDES; column++) {
            GtkWidget *label =
                g_object_new(GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, NULL);
            GtkWidget *cell = self->cells[row][column] =
                g_object_new(GTK_TYPE_BUTTON, "child", label, "has-frame",
                             row != EITHER && column != EITHER, NULL);
            make_selecting(self, cell, cells_at(row, column));
            gtk_grid_attach(self->counts, cell, column + 1, row + 1, 1, 1);
        }
    }
    gtk_widget_add_css_class(self->cells[HOLDS][HOLDS], "supporters");
    gtk_widget_add_css_class(self->cells[HOLDS][FAILS], "exceptions");
}

static void adit_rule_inspector_dispose(GObject *object)
{
    adit_unparent_children(GTK_WIDGET(object));
    adit_finding_clear(&ADIT_RULE_INSPECTOR(object)->finding);
    G_OBJECT_CLASS(adit_rule_inspector_parent_class)->dispose(object);
}

static void adit_rule_inspector_class_init(AditRuleInspectorClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = adit_rule_inspector_dispose;
    gtk_widget_class_set_layout_manager_type(widget_class, GTK_TYPE_BIN_LAYOUT);
    gtk_widget_class_set_template_from_resource(widget_class,
                                                ADIT_UI("associate/rule-inspector.ui"));
    adit_bind_child(class, AditRuleInspector, sentence);
    adit_bind_child(class, AditRuleInspector, details);
    adit_bind_child(class, AditRuleInspector, counts);
    adit_bind_child(class, AditRuleInspector, measures);
    adit_bind_child(class, AditRuleInspector, covered);
    adit_bind_child(class, AditRuleInspector, exceptions);
}

static void adit_rule_inspector_init(AditRuleInspector *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    add_cells(self);
    make_selecting(self, GTK_WIDGET(self->covered), ADIT_RULE_COVERED);
    make_selecting(self, GTK_WIDGET(self->exceptions), ADIT_RULE_EXCEPTIONS);
}
