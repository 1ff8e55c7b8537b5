/* Settings, lists of attributes, and reports. */
#include "support/harness.h"
#include "support/tables.h"

#include "engine/catalog.h"

#include <json-glib/json-glib.h>

static const char AWKWARD[] = "it's \"a\", \\ $HOME\t#1 <b>Άρτα</b>\n%s";

ADIT_TEST("/scheme/refusals-name-the-cause", refusals_name_the_cause)
{
    static const char *const cases[][2] = {
        {"kmaens", "kmaens"},           {"kmeans kk=3", "restarts"},
        {"kmeans k=0", "whole number"}, {"kmeans k=2.5", "whole number"},
        {"kmeans init=best", "random"}, {"weka.clusterers.SimpleKMeans -Q", "-Q"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(adit_catalog_parse(cases[i][0], &error));
        g_assert_error(error, ADIT_ERROR, ADIT_ERROR_USAGE);
        assert_contains(error->message, cases[i][1]);
    }
}

ADIT_TEST("/scheme/any-text-survives-a-scheme-string", any_text_survives_a_scheme_string)
{
    static const AditOption options[] = {{"name", "Name", "Help", ADIT_OPTION_TEXT}, {NULL}};
    g_autoptr(AditSettings) settings = adit_settings_new_for("", options);
    g_assert_true(adit_settings_set(settings, "name", AWKWARD, NULL));
    g_autofree char *text = adit_settings_to_text(settings);
    g_autoptr(AditSettings) again = adit_settings_new_for("", options);
    g_assert_true(adit_settings_apply(again, text, NULL));
    g_assert_cmpstr(adit_settings_text(again, "name"), ==, AWKWARD);
}

ADIT_TEST("/scheme/any-text-survives-a-list", any_text_survives_a_list)
{
    const char *const items[] = {AWKWARD, "a,b", "\\", " padded ", NULL};
    g_autoptr(GString) list = g_string_new(NULL);
    for (const char *const *item = items; *item; item++)
        adit_list_append(list, *item);
    g_auto(GStrv) again = adit_list_split(list->str);
    g_assert_cmpstrv(again, items);
}

ADIT_TEST("/scheme/columns-by-name-number-and-range", columns_by_name_number_and_range)
{
    g_autoptr(AditTable) table = test_generate((TestShape){1, .numeric = 6});
    g_autoptr(GArray) columns = adit_list_columns("x0,3,6-last", table, NULL);
    static const guint expected[] = {0, 2, 5, 6};
    g_assert_cmpmem(columns->data, columns->len * sizeof(guint), expected, sizeof expected);
    g_autoptr(GError) error = NULL;
    g_assert_null(adit_list_columns("8", table, &error));
    g_assert_error(error, ADIT_ERROR, ADIT_ERROR_USAGE);
}

ADIT_TEST("/scheme/a-report-is-exact-json", a_report_is_exact_json)
{
    g_autoptr(AditReport) report = adit_report_new();
    adit_report_add_number(report, "third", "Third", 0, 0);
    adit_report_add_number(report, "third", "Third", 1.0 / 3, 0);
    adit_report_add_number(report, "undefined", "Undefined", NAN, 0);
    adit_report_add_number(report, "infinite", "Infinite", HUGE_VAL, 0);
    adit_report_add_number(report, "hidden", "Hidden", 1, ADIT_NOT_IN_JSON);
    adit_report_add_text(report, "name", "Name", AWKWARD);
    adit_report_close(report, test_job());
    g_autofree char *json = adit_report_to_json(report);
    g_autoptr(JsonNode) root = json_from_string(json, NULL);
    JsonObject *object = json_node_get_object(root);
    g_assert_cmpfloat(json_object_get_double_member(object, "third"), ==, 1.0 / 3);
    g_assert_true(json_object_get_null_member(object, "undefined"));
    g_assert_false(json_object_has_member(object, "hidden"));
    g_assert_cmpstr(json_object_get_string_member(object, "name"), ==, AWKWARD);
}

ADIT_TEST("/scheme/a-damaged-state-is-refused", a_damaged_state_is_refused)
{
    g_autoptr(AditReport) state = adit_report_new();
    adit_state_put(state, "indices", (const double[]){0, 3}, 2, NULL);
    g_autofree gint32 *indices = adit_state_get_indices(state, "indices", 2, 0, 4, NULL);
    g_assert_cmpint(indices[1], ==, 3);
    g_assert_null(adit_state_get_indices(state, "indices", 2, 0, 3, NULL));
    g_assert_null(adit_state_get(state, "indices", 3, NULL));
    g_assert_null(adit_state_get(state, "absent", 2, NULL));
}
