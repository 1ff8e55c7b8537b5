#include "app/preprocess/attribute-summary.h"

#include "app/widgets/common.h"
#include "engine/base/sort.h"
#include "engine/filter/values/sorted-column.h"
#include "engine/table/statistics.h"
#include "plot/views/common/texts.h"

#include <math.h>

enum {
    MOST_LABELS = 20,
    DIGITS = 5,
};

struct _AditAttributeSummary {
    GtkWidget parent;
    GtkLabel *name;
    GtkLabel *kind;
    GtkBox *lines;
    AditTable *table;
    gint column;
    gboolean stale;
    AditTask *summing;
};

typedef struct {
    AditTask task;
    AditTable *table;
    guint column;
    AditStatistics statistics;
    gsize distinct;
    double median;
    double *weights; /* of the labels, negated so that the most frequent sorts first */
    guint32 *order;  /* NULL while all the labels fit, in their own order */
} SummaryTask;

G_DEFINE_FINAL_TYPE(AditAttributeSummary, adit_attribute_summary, GTK_TYPE_WIDGET)

static gboolean sum_labels(SummaryTask *summary, GError **error)
{
    const guint count = adit_labels_count(summary->table->attributes[summary->column]->labels);
    if (!(summary->weights = adit_label_weights(summary->table, summary->column, error)))
        return FALSE;
    for (guint label = 0; label < count; label++) {
        summary->distinct += summary->weights[label] > 0;
        summary->weights[label] = -summary->weights[label];
    }
    return count <= MOST_LABELS ||
           (summary->order = adit_sorted_order(summary->weights, count, error));
}

static gboolean sum_numbers(SummaryTask *summary, GError **error)
{
    g_autoptr(AditClassTotals) totals = adit_class_totals_new(summary->table, FALSE, error);
    gsize count = 0;
    g_autofree AditValueGroup *groups =
        totals ? adit_sort_column(totals, summary->column, &count, error) : NULL;
    for (gsize i = 0; groups && i < count; i++)
        summary->distinct += i == 0 || groups[i].value != groups[i - 1].value;
    summary->median = groups ? adit_groups_median(groups, count) : (double)NAN;
    return groups != NULL;
}

static gboolean sum_up(AditTask *task, const AditJob *job, GError **error)
{
    SummaryTask *summary = (SummaryTask *)task;
    g_autofree AditStatistics *statistics =
        adit_statistics_new(summary->table, &summary->column, 1, job, error);
    if (!statistics)
        return FALSE;
    summary->statistics = *statistics;
    return (summary->table->attributes[summary->column]->labels ? sum_labels : sum_numbers)(summary,
                                                                                            error);
}

static GtkWidget *new_line(const char *title, const char *classes, const char *value)
{
    g_autofree char *spoken = g_strdup_printf("%s: %s", title, value);
    GtkWidget *line = g_object_new(GTK_TYPE_BOX, "spacing", 8, "accessible-role",
                                   GTK_ACCESSIBLE_ROLE_GROUP, NULL);
    GtkWidget *figure = gtk_label_new(value);
    gtk_widget_add_css_class(figure, "numeric");
    gtk_box_append(GTK_BOX(line), adit_label_new(title, classes, FALSE));
    gtk_box_append(GTK_BOX(line), figure);
    adit_set_accessible_name(line, spoken);
    return line;
}

static void on_rows_clicked(AditAttributeSummary *self, GObject *button)
{
    const double value = *(const double *)g_object_get_data(button, "value");
    g_autoptr(AditSelection) rows =
        adit_selection_of_range(self->table, self->column, value, value);
    adit_workspace_select(adit_widget_workspace(GTK_WIDGET(self)), rows, ADIT_SELECT_REPLACE);
}

/* A line that counts the rows with @value, and selects them when it is clicked. */
static void add_count(AditAttributeSummary *self, const char *title, double value, double count,
                      double total)
{
    g_autofree char *text =
        count > 0 ? g_strdup_printf("%s (%s)",
                                    (count == rint(count) ? adit_count_shown(count)
                                                          : adit_number_shown(count, DIGITS))
                                        .text,
                                    adit_share_shown(count / total).text)
                  : g_strdup("0");
    GtkWidget *line = new_line(title, isnan(value) ? "dim-label" : NULL, text);
    if (count > 0) {
        line = g_object_new(GTK_TYPE_BUTTON, "child", line, "has-frame", FALSE, "tooltip-text",
                            _("Select these rows"), NULL);
        adit_set_accessible_name(line, title);
        g_object_set_data_full(G_OBJECT(line), "value", g_memdup2(&value, sizeof value), g_free);
        adit_connect(line, "clicked", on_rows_clicked, self);
    }
    gtk_box_append(self->lines, line);
}

static void add_labels(AditAttributeSummary *self, const SummaryTask *summary)
{
    const AditLabels *labels = self->table->attributes[self->column]->labels;
    const guint count = adit_labels_count(labels);
    gtk_box_append(self->lines, gtk_separator_new(GTK_ORIENTATION_HORIZONTAL));
    for (guint rank = 0; rank < MIN(count, MOST_LABELS); rank++) {
        const guint label = summary->order ? summary->order[rank] : rank;
        g_autofree char *text = adit_text_start(adit_labels_get(labels, label));
        add_count(self, text, label, -summary->weights[label], summary->statistics.weight);
    }
    if (count <= MOST_LABELS)
        return;
    g_autofree char *note =
        g_strdup_printf(_("Top %u of %s"), (guint)MOST_LABELS, adit_count_shown(count).text);
    gtk_box_append(self->lines, adit_label_new(note, "caption dim-label", FALSE));
}

static void add_numbers(AditAttributeSummary *self, const SummaryTask *summary)
{
    const AditAttribute *attribute = self->table->attributes[self->column];
    const AditStatistics *statistics = &summary->statistics;
    const struct {
        const char *title;
        double value;
    } figures[] = {{_("Minimum"), statistics->minimum},
                   {_("Median"), summary->median},
                   {_("Maximum"), statistics->maximum},
                   {_("Mean"), statistics->mean}};
    const gboolean date = attribute->type == ADIT_DATE;
    for (gsize i = 0; i < G_N_ELEMENTS(figures); i++) {
        g_autofree char *text = adit_attribute_show(
            attribute, date ? 1000 * round(figures[i].value / 1000) : figures[i].value, DIGITS);
        gtk_box_append(self->lines, new_line(figures[i].title, "dim-label", text));
    }
    const double unit = date ? 1000.0 * 60 * 60 * 24 : 1;
    gtk_box_append(self->lines,
                   new_line(date ? _("Deviation in days") : _("Standard deviation"), "dim-label",
                            adit_number_shown(statistics->deviation / unit, DIGITS).text));
}

static void finish_summing(AditTask *task, const GError *error)
{
    AditAttributeSummary *self = ADIT_ATTRIBUTE_SUMMARY(task->owner);
    const SummaryTask *summary = (const SummaryTask *)task;
    self->stale = FALSE;
    adit_box_clear(self->lines);
    gtk_widget_set_sensitive(GTK_WIDGET(self->lines), TRUE);
    if (error) {
        gtk_box_append(self->lines, adit_label_new(error->message, "dim-label", TRUE));
        return;
    }
    add_count(self, _("Missing"), NAN, summary->statistics.missing, self->table->rows);
    gtk_box_append(self->lines, new_line(_("Distinct values"), "dim-label",
                                         adit_count_shown(summary->distinct).text));
    (summary->weights ? add_labels : add_numbers)(self, summary);
}

static void clear_summing(AditTask *task)
{
    SummaryTask *summary = (SummaryTask *)task;
    adit_table_unref(summary->table);
    g_free(summary->weights);
    g_free(summary->order);
}

static void catch_up(AditAttributeSummary *self)
{
    static const AditTaskClass class = {sizeof(SummaryTask), sum_up, finish_summing, clear_summing};
    if (!self->stale || !gtk_widget_get_mapped(GTK_WIDGET(self)))
        return;
    SummaryTask *summary = (SummaryTask *)adit_task_new(&class, G_OBJECT(self));
    summary->table = adit_table_ref(self->table);
    summary->column = self->column;
    adit_widget_start(&summary->task, &self->summing, NULL);
}

void adit_attribute_summary_set(AditAttributeSummary *self, const AditTable *table, gint column)
{
    if (table == self->table && column == self->column)
        return;
    g_autoptr(AditTable) former = self->table;
    self->table = adit_table_ref(table);
    self->column = column;
    self->stale = column >= 0;
    adit_task_cancel(&self->summing);
    gtk_widget_set_visible(GTK_WIDGET(self), column >= 0);
    if (column < 0)
        return;
    const AditAttribute *attribute = table->attributes[column];
    g_autofree char *kind =
        g_strjoin(" · ", adit_type_title(attribute->type), adit_role_title(attribute->role), NULL);
    gtk_label_set_text(self->name, attribute->name);
    gtk_label_set_text(self->kind, kind);
    gtk_widget_set_sensitive(GTK_WIDGET(self->lines), FALSE);
    catch_up(self);
}

static void adit_attribute_summary_dispose(GObject *object)
{
    g_clear_pointer(&ADIT_ATTRIBUTE_SUMMARY(object)->table, adit_table_unref);
    adit_unparent_children(GTK_WIDGET(object));
    G_OBJECT_CLASS(adit_attribute_summary_parent_class)->dispose(object);
}

static void adit_attribute_summary_class_init(AditAttributeSummaryClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = adit_attribute_summary_dispose;
    gtk_widget_class_set_layout_manager_type(widget_class, GTK_TYPE_BIN_LAYOUT);
    gtk_widget_class_set_template_from_resource(widget_class,
                                                ADIT_UI("preprocess/attribute-summary.ui"));
    adit_bind_child(class, AditAttributeSummary, name);
    adit_bind_child(class, AditAttributeSummary, kind);
    adit_bind_child(class, AditAttributeSummary, lines);
    gtk_widget_class_bind_template_callback(widget_class, catch_up);
}

static void adit_attribute_summary_init(AditAttributeSummary *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
