#include "app/widgets/notice.h"

#include "app/widgets/common.h"
#include "engine/base/memory.h"
#include "engine/catalog.h"

#include <math.h>

enum {
    SMALLEST_SAMPLE = 100,
    MOST_LINES = 4,
};

void adit_notice_clear(AditNotice *notice)
{
    g_free(notice->text);
    for (gsize i = 0; i < G_N_ELEMENTS(notice->remedies); i++) {
        g_free(notice->remedies[i].title);
        g_free(notice->remedies[i].target);
    }
    *notice = (AditNotice){0};
}

/* A round number of rows that needs at most a quarter of the budget, or 0. */
static gsize affordable_rows(const AditSettings *settings, const AditTable *data)
{
    g_autofree guint32 *rows = adit_new(guint32, data->rows / 2, NULL);
    for (gsize count = data->rows / 2; rows && count >= SMALLEST_SAMPLE; count /= 2) {
        count -= count % (gsize)pow(10, floor(log10(count)));
        g_autoptr(AditTable) sample = adit_table_view(data, rows, count, NULL);
        if (sample && adit_estimate_memory(settings, sample) <= adit_memory_budget() / 4.0)
            return count;
    }
    return 0;
}

static AditNotice for_memory(const AditSettings *settings, const AditTable *data)
{
    const double bytes = adit_estimate_memory(settings, data);
    if (bytes <= adit_memory_budget())
        return (AditNotice){0};
    g_autofree char *needed = g_format_size((guint64)MIN(bytes, 1e18));
    g_autofree char *budget = g_format_size(adit_memory_budget());
    AditNotice notice = {
        g_strdup_printf(_("%s would need about %s of memory for these rows, and there is %s."),
                        _(settings->scheme->title), needed, budget),
        TRUE};
    const gsize rows = affordable_rows(settings, data);
    if (rows > 0)
        notice.remedies[0] =
            (AditRemedy){g_strdup_printf(_("Sample %s Rows"), adit_count_shown(rows).text),
                         "page.add-filter", g_strdup_printf("sample rows=%" G_GSIZE_FORMAT, rows)};
    return notice;
}

static AditNotice for_obstacle(const AditObstacle *obstacle)
{
    AditNotice notice = {g_strdup(obstacle->reason), TRUE};
    AditRemedy *remedy = notice.remedies;
    g_autoptr(AditSettings) other =
        obstacle->remedy_scheme ? adit_catalog_parse(obstacle->remedy_scheme, NULL) : NULL;
    if (obstacle->remedy_title)
        *remedy++ = (AditRemedy){g_strdup(obstacle->remedy_title), "page.add-filter",
                                 g_strdup(obstacle->remedy_filter)};
    if (other)
        *remedy = (AditRemedy){g_strdup_printf(_("Use %s"), _(other->scheme->title)),
                               "page.run-scheme", g_strdup(obstacle->remedy_scheme)};
    return notice;
}

AditNotice adit_notice_for_request(const AditRequest *request)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(AditTable) data = adit_request_data(request, &error);
    if (!data)
        return (AditNotice){g_strdup(error->message), TRUE};
    g_autoptr(AditObstacle) obstacle = adit_find_obstacle(request->settings, data);
    if (obstacle)
        return for_obstacle(obstacle);
    if (!request->test && adit_settings_option(request->setup, "test") &&
        adit_settings_is(request->setup, "test", "file"))
        return (AditNotice){g_strdup(_("There is no test file yet.")),
                            TRUE,
                            {{g_strdup(_("Choose a Test File…")), "page.choose-test-file"}}};
    return for_memory(request->settings, data);
}

GtkWidget *adit_notice_widget_new(const AditNotice *notice)
{
    GtkWidget *box = g_object_new(GTK_TYPE_BOX, "spacing", 8, "accessible-role",
                                  GTK_ACCESSIBLE_ROLE_ALERT, NULL);
    GtkWidget *label = adit_label_new(notice->text, NULL, TRUE);
    g_object_set(label, "ellipsize", PANGO_ELLIPSIZE_END, "lines", MOST_LINES, "tooltip-text",
                 notice->text, NULL);
    gtk_widget_add_css_class(box, "notice");
    if (notice->blocks)
        gtk_widget_add_css_class(box, "blocking");
    gtk_box_append(GTK_BOX(box), label);
    for (gsize i = 0; i < G_N_ELEMENTS(notice->remedies) && notice->remedies[i].title; i++) {
        const AditRemedy *remedy = &notice->remedies[i];
        GtkWidget *button =
            g_object_new(GTK_TYPE_BUTTON, "label", remedy->title, "valign", GTK_ALIGN_CENTER, NULL);
        if (remedy->target)
            gtk_actionable_set_action_target(GTK_ACTIONABLE(button), "s", remedy->target);
        gtk_actionable_set_action_name(GTK_ACTIONABLE(button), remedy->action);
        gtk_box_append(GTK_BOX(box), button);
    }
    return box;
}
