#include "app/associate/thresholds.h"

#include "app/widgets/common.h"
#include "engine/associate/apriori.h"

#include <math.h>

/* Every slider runs from 0 to this, so that an arrow key moves it by a hundredth. */
static const double TRAVEL = 100;

/* The lift's slider is 0 at its start, and then rises evenly in the logarithm. */
static const double LEAST_LIFT = 1;
static const double MOST_LIFT = 100;

typedef enum {
    SUPPORT,
    CONFIDENCE,
    LIFT,
    SLIDERS,
} Threshold;

typedef struct {
    AditRunPage *page;
    GtkRange *sliders[SLIDERS];
    gboolean updating;
} Thresholds;

static AditRequest request_of(const Thresholds *self)
{
    return adit_run_form_request(adit_run_page_form(self->page));
}

static double rows_of(const Thresholds *self)
{
    return MAX(request_of(self).pipeline->table->rows, 2);
}

/* The model that is showing, if the form could be for it. */
static const AditRuleModel *model_of(const Thresholds *self)
{
    const AditEntry *entry = adit_run_page_entry(self->page);
    return entry && entry->run->request.pipeline == request_of(self).pipeline &&
                   adit_run_scheme(entry->run) == request_of(self).settings->scheme
               ? adit_rule_model_of(entry->run->model)
               : NULL;
}

static double two_digits(double value)
{
    const double scale = pow(10, 1 - floor(log10(value)));
    return scale >= 1 ? round(value * scale) / scale : round(value);
}

static double real_or_zero(const AditSettings *settings, const char *id)
{
    return adit_settings_is_auto(settings, id) ? 0 : adit_settings_real(settings, id);
}

/* Baskets need supports of a few rows and tables those of nearly all, so the scale is logarithmic
 * from one row. An automatic support stands where the search ended. */
static double support_position(const Thresholds *self, const AditSettings *settings)
{
    const double rows = rows_of(self);
    double count = MAX(real_or_zero(settings, "min-support-count"),
                       rows * real_or_zero(settings, "min-support"));
    if (adit_settings_is_auto(settings, "min-support") && count == 0)
        count = model_of(self) ? model_of(self)->filter.min_count : rows;
    return log(MAX(count, 1)) / log(rows);
}

static void place_sliders(Thresholds *self)
{
    const AditSettings *settings = request_of(self).settings;
    if (self->updating || settings->scheme != &adit_apriori_scheme)
        return;
    const double lift = MAX(adit_settings_real(settings, "min-lift"), LEAST_LIFT);
    const double positions[SLIDERS] = {support_position(self, settings),
                                       adit_settings_real(settings, "min-confidence"),
                                       log(lift / LEAST_LIFT) / log(MOST_LIFT / LEAST_LIFT)};
    self->updating = TRUE;
    for (Threshold threshold = 0; threshold < SLIDERS; threshold++)
        /* Rounding the value must not pull a slider back from under the pointer or the key. */
        if (!gtk_widget_has_focus(GTK_WIDGET(self->sliders[threshold])))
            gtk_range_set_value(self->sliders[threshold], TRAVEL * positions[threshold]);
    self->updating = FALSE;
}

static void set_support(const Thresholds *self, AditSettings *settings, double position)
{
    const double rows = rows_of(self), count = pow(rows, position);
    const gboolean in_rows = !adit_settings_is_auto(settings, "min-support-count");
    adit_settings_set(settings, "min-support", "auto", NULL);
    adit_settings_set_number(settings, in_rows ? "min-support-count" : "min-support",
                             in_rows ? round(count) : two_digits(count / rows), NULL);
}

static void on_slider(GtkRange *slider, Thresholds *self)
{
    if (self->updating)
        return;
    const double position = gtk_range_get_value(slider) / TRAVEL;
    g_autoptr(AditSettings) settings = adit_settings_copy(request_of(self).settings);
    if (slider == self->sliders[SUPPORT])
        set_support(self, settings, position);
    else if (slider == self->sliders[CONFIDENCE])
        adit_settings_set_number(settings, "min-confidence", round(100 * position) / 100, NULL);
    else
        adit_settings_set_number(
            settings, "min-lift",
            position > 0 ? two_digits(LEAST_LIFT * pow(MOST_LIFT / LEAST_LIFT, position)) : 0,
            NULL);
    if (adit_settings_equal(settings, request_of(self).settings))
        return;
    self->updating = TRUE;
    adit_run_form_fill(adit_run_page_form(self->page), &(AditRequest){.settings = settings});
    adit_run_page_run_draft(self->page);
    self->updating = FALSE;
}

/* A typed threshold that needs no mining takes effect even after a slow run. */
static void on_form_changed(Thresholds *self)
{
    const AditRuleModel *model = model_of(self);
    const AditSettings *settings = request_of(self).settings;
    if (model && !adit_settings_equal(settings, model->model.settings) &&
        adit_apriori_is_raised(model, settings))
        adit_run_page_run_draft(self->page);
    place_sliders(self);
}

void adit_add_threshold_sliders(AditRunPage *page)
{
    static const char *const options[SLIDERS] = {"min-support", "min-confidence", "min-lift"};
    const char *const names[SLIDERS] = {_("Support slider"), _("Confidence slider"),
                                        _("Lift slider")};
    AditRunForm *form = adit_run_page_form(page);
    Thresholds *self = g_new0(Thresholds, 1);
    self->page = page;
    g_object_set_data_full(G_OBJECT(page), "adit-thresholds", self, g_free);
    for (Threshold threshold = 0; threshold < SLIDERS; threshold++) {
        GtkWidget *slider = gtk_scale_new_with_range(GTK_ORIENTATION_HORIZONTAL, 0, TRAVEL, 1);
        self->sliders[threshold] = GTK_RANGE(slider);
        gtk_widget_add_css_class(slider, "threshold");
        adit_set_accessible_name(slider, names[threshold]);
        g_signal_connect(slider, "value-changed", G_CALLBACK(on_slider), self);
        adit_run_form_add_under(form, options[threshold], slider);
    }
    g_signal_connect_swapped(form, "changed", G_CALLBACK(on_form_changed), self);
    g_signal_connect_swapped(form, "scheme-changed", G_CALLBACK(place_sliders), self);
    g_signal_connect_swapped(page, "shown", G_CALLBACK(place_sliders), self);
    place_sliders(self);
}
