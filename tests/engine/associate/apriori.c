/* Figures on the weather data are those of Witten and Frank's textbook; the others are Weka's. */
#include "rules.h"
#include "support/tables.h"

#include "engine/associate/lattice.h"
#include "engine/associate/query.h"

#include <json-glib/json-glib.h>
#include <string.h>

#define WEATHER "weather.nominal.arff"
#define CERTAIN "apriori min-support-count=2 min-confidence=1"

static double count_rules(const char *scheme, const AditTable *table)
{
    g_autoptr(AditRun) run = test_run(scheme, table, NULL);
    return test_number(run, "rule_count");
}

ADIT_TEST("/apriori/weather", apriori_on_weather)
{
    g_autoptr(AditRun) run = test_associate(CERTAIN, WEATHER);
    assert_values(run, "itemsets_by_size", 0, 12, 47, 39, 6);
    g_assert_cmpfloat(test_number(run, "rule_count"), ==, 58);
    for (gsize rule = 0; rule < 58; rule++)
        g_assert_cmpfloat(test_rule_value(run, rule, "count"), ==, rule < 3 ? 4 : rule < 8 ? 3 : 2);
    g_assert_cmpint(test_find_rule(run, "outlook=overcast => play=yes"), ==, 0);
    g_assert_cmpint(test_find_rule(run, "outlook=sunny, temperature=hot => humidity=high"), ==, 8);
    g_assert_cmpint(test_find_rule(run, "windy=FALSE, play=no => outlook=sunny, humidity=high"), >,
                    0);
    assert_close(test_rule_value(run, 0, "lift"), 14.0 / 9, 1e-15);
    assert_close(test_rule_value(run, 0, "leverage"), 20.0 / 196, 1e-15);
}

ADIT_TEST("/apriori/json", apriori_as_json)
{
    g_autoptr(AditTable) table =
        test_parse("a.csv", "a,b\n\"x \"\"1\"\"\",p\n\"x \"\"1\"\"\",p\ny\\,q\n");
    g_autoptr(AditRun) run = test_run(CERTAIN, table, NULL);
    g_autofree char *json = adit_report_to_json(run->report);
    g_autoptr(JsonNode) parsed = json_from_string(json, NULL);
    g_assert_nonnull(parsed);
    assert_contains(json, "\"itemsets_by_size\":[2,1]");
    assert_contains(json, "{\"premise\":[\"a=x \\\"1\\\"\"],\"consequence\":[\"b=p\"],\"count\":2,"
                          "\"confidence\":1,\"lift\":1.5,");
}

ADIT_TEST("/apriori/weka-strings", apriori_from_weka_strings)
{
    g_autoptr(AditTable) weather = test_example(WEATHER);
    g_assert_cmpfloat(count_rules("weka.associations.Apriori -N 1000 -C 0.95 -M 0.14", weather), ==,
                      58);
    g_assert_cmpfloat(count_rules("weka.associations.Apriori -N 1000 -C 1", weather), ==, 336);
    g_autoptr(AditRun) conviction =
        test_run("weka.associations.Apriori -C 1.1 -T 3 -N 3", weather, NULL);
    g_assert_cmpint(test_find_rule(conviction, "temperature=cool => humidity=normal"), ==, 0);
    assert_close(test_rule_value(conviction, 1, "conviction"), 1.43, 0.005);

    g_autoptr(AditRun) vote = test_associate(
        "weka.associations.Apriori -N 10 -T 0 -C 0.9 -D 0.05 -U 1.0 -M 0.1 -S -1.0 -c -1",
        "vote.arff");
    assert_values(vote, "itemsets_by_size", 0, 20, 17, 6, 1);
    g_assert_cmpfloat(test_number(vote, "min_support_count"), ==, 196);

    g_autoptr(AditRun) shop = test_associate("weka.associations.FPGrowth", "supermarket.arff.gz");
    g_assert_cmpfloat(test_number(shop, "rule_count"), ==, 16);
    g_assert_cmpfloat(test_rule_value(shop, 0, "confidence"), ==, 723.0 / 788);
}

ADIT_TEST("/apriori/exact-support", apriori_support_is_exact)
{
    for (gsize rows = 100; rows <= 10000; rows *= 10)
        for (guint percent = 1; percent <= 100; percent++)
            g_assert_cmpuint(adit_count_for_share(percent / 100.0, rows), ==, percent * rows / 100);
    g_assert_cmpuint(adit_count_for_share(0.1, 14), ==, 2);
    g_assert_cmpuint(adit_count_for_share(0, 14), ==, 1);
}

ADIT_TEST("/apriori/absent-items", apriori_leaves_out_absent_items)
{
    static const char *const files[][2] = {
        {"a.basket", "milk,bread\nmilk,bread\ntea\ntea\njam\n"},
        {"a.csv", "milk,bread,tea,jam\n1,1,0,0\n1,1,0,0\n0,0,1,0\n0,0,1,0\n0,0,0,1\n"},
        {"b.csv", "milk,bread,tea,jam\nYes,Yes,No,No\nYes,Yes,No,No\nNo,No,Yes,No\nNo,No,Yes,No\n"
                  "No,No,No,Yes\n"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(files); i++) {
        g_autoptr(AditTable) table = test_parse(files[i][0], files[i][1]);
        g_autoptr(AditRun) run = test_run(CERTAIN, table, NULL);
        assert_values(run, "itemsets_by_size", 0, 3, 1);
        g_assert_cmpint(test_find_rule(run, i < 2 ? "milk => bread" : "milk=Yes => bread=Yes"), >=,
                        0);
        g_assert_cmpfloat(count_rules(CERTAIN " absent=keep", table), >, 2);
    }
    /* A vote against is as telling as one in favour. */
    g_autoptr(AditRun) vote = test_associate("apriori", "vote.arff");
    assert_values(vote, "itemsets_by_size", 0, 20, 17, 6, 1);
}

ADIT_TEST("/apriori/lowers-support", apriori_lowers_the_support_for_baskets)
{
    g_autoptr(GString) text = g_string_new("gin,tonic\ngin,tonic\ngin,tonic\n");
    for (int i = 0; i < 500; i++)
        g_string_append_printf(text, "item%d\n", i % 7);
    g_autoptr(AditTable) table = test_parse("a.basket", text->str);
    g_autoptr(AditRun) run = test_run("apriori", table, NULL);
    g_assert_cmpfloat(test_number(run, "rule_count"), ==, 2);
    g_assert_cmpint(test_find_rule(run, "gin => tonic"), >=, 0);
}

ADIT_TEST("/apriori/unknown-item", apriori_names_an_unknown_item)
{
    g_autoptr(AditTable) table = test_example(WEATHER);
    g_autoptr(GError) error = NULL;
    g_assert_null(test_try("apriori require=outlook=foggy", table, NULL, test_job(), &error));
    g_assert_error(error, ADIT_ERROR, ADIT_ERROR_USAGE);
    assert_contains(error->message, "foggy");
}

ADIT_TEST("/apriori/bins", bins_are_named_as_comparisons)
{
    g_autoptr(AditTable) table = test_parse("a.csv", "top speed,b\n≤ 5,p\n≤ 5,p\n> 5,q\n> 5,q\n");
    g_autoptr(AditRun) run = test_run(CERTAIN " exclude='top speed > 5'", table, NULL);
    g_assert_cmpfloat(test_number(run, "rule_count"), ==, 2);
    g_assert_cmpint(test_find_rule(run, "top speed ≤ 5 => b=p"), >=, 0);
}

ADIT_TEST("/apriori/limits", apriori_suggests_what_works)
{
    g_autoptr(AditTable) blowup = test_read("tests/data/cases/a08_itemset_blowup.arff");
    g_autoptr(AditTable) vote = test_example("vote.arff");
    g_autoptr(AditJob) job = adit_job_new();
    job->memory_budget = 2000000;
    g_autoptr(GError) error = NULL;
    g_assert_null(test_try("apriori", blowup, NULL, job, &error));
    g_assert_error(error, ADIT_ERROR, ADIT_ERROR_LIMIT);
    assert_contains(error->message, "item sets, which is the limit. A maximum length of 3 would");
    g_clear_error(&error);

    g_assert_null(test_try("apriori min-support=0.2", vote, NULL, job, &error));
    assert_contains(error->message, "rules, which is the limit. A support of ");
    g_auto(GStrv) suggestion = adit_job_dup_suggestion(job);
    assert_contains(error->message, strstr(suggestion[0], " of "));
    g_autofree char *advised = g_strconcat("apriori min-support=0.2 ", suggestion[1], NULL);
    g_autoptr(AditRun) run = test_try(advised, vote, NULL, job, NULL);
    g_assert_cmpfloat(test_number(run, "rule_count"), >, 1000);
}

ADIT_TEST("/apriori/adjust", apriori_refilters_without_mining)
{
    g_autoptr(AditTable) table = test_example("vote.arff");
    g_autoptr(AditModel) loose = test_fit("apriori min-support=0.3 min-confidence=0.8", table);
    const char *strict =
        "apriori min-support=0.35 min-confidence=0.95 min-lift=1.7 itemsets=maximal";
    g_autoptr(AditSettings) settings = test_settings(strict);
    g_autoptr(AditModel) adjusted = loose->class->adjust(loose, settings, test_job(), NULL);
    g_autoptr(AditModel) fresh = test_fit(strict, table);
    g_assert_true(adit_rule_model_of(adjusted)->sets == adit_rule_model_of(loose)->sets);
    g_assert_cmpuint(adit_rule_model_of(fresh)->count, >, 10);
    assert_tables_equal(adit_rule_model_of(adjusted)->table, adit_rule_model_of(fresh)->table, 0);
}

ADIT_TEST("/apriori/narrow", apriori_narrows_as_it_would_mine)
{
    g_autoptr(AditTable) table = test_example("vote.arff");
    static const char *const kinds[] = {"", "itemsets=closed", "itemsets=maximal", "rules=40",
                                        "hide-redundant=true rank=lift require=crime"};
    for (gsize i = 0; i < G_N_ELEMENTS(kinds); i++) {
        g_autofree char *loose = g_strconcat("apriori min-support=0.3 ", kinds[i], NULL);
        g_autofree char *strict = g_strconcat(
            "apriori min-support-count=150 min-confidence=0.95 min-lift=1.7 ", kinds[i], NULL);
        g_autoptr(AditModel) model = test_fit(loose, table);
        g_autoptr(AditSettings) settings = test_settings(strict);
        g_autoptr(AditModel) adjusted = model->class->adjust(model, settings, test_job(), NULL);
        g_autoptr(AditModel) fitted = test_fit(strict, table);
        const AditRuleModel *narrow = adit_rule_model_of(adjusted);
        const AditRuleModel *fresh = adit_rule_model_of(fitted);
        g_assert_cmpuint(fresh->count, >, 0);
        g_assert_cmpuint(narrow->count, ==, fresh->count);
        g_assert_cmpmem(narrow->sets_by_size, sizeof narrow->sets_by_size, fresh->sets_by_size,
                        sizeof fresh->sets_by_size);
        for (gsize rule = 0; rule < fresh->count; rule++) {
            const AditClaim kept = adit_rule_model_claim(narrow, rule);
            const AditClaim mined = adit_rule_model_claim(fresh, rule);
            g_assert_cmpmem(&kept, sizeof kept, &mined, sizeof mined);
        }
    }
}

ADIT_TEST("/apriori/restored", a_restored_model_lists_its_sets_and_adjusts)
{
    g_autoptr(AditRun) run = test_associate(CERTAIN, WEATHER);
    g_autoptr(AditReport) state = adit_store(run->model, NULL);
    g_autoptr(AditModel) model =
        adit_restore(run->request.settings, run->data, state, test_job(), NULL);
    g_autoptr(AditTable) triples =
        adit_rule_model_list_sets(adit_rule_model_of(model), 3, 100, test_job(), NULL);
    g_assert_cmpuint(triples->rows, ==, 39);
    g_autoptr(AditSettings) raised = test_settings("apriori min-support-count=3 min-confidence=1");
    g_autoptr(AditModel) adjusted = model->class->adjust(model, raised, test_job(), NULL);
    g_assert_cmpuint(adit_rule_model_of(adjusted)->count, ==, 8);

    g_autoptr(AditRun) empty = test_associate("apriori min-support-count=99", WEATHER);
    g_autoptr(AditReport) nothing = adit_store(empty->model, NULL);
    g_autoptr(AditModel) none =
        adit_restore(empty->request.settings, empty->data, nothing, test_job(), NULL);
    g_assert_cmpuint(adit_rule_model_of(none)->count, ==, 0);
}

ADIT_TEST("/apriori/search", item_sets_are_found_by_their_items)
{
    g_autoptr(AditTable) table =
        test_parse("a.basket", "Whole Milk,38,γάλα (1%)\nWhole Milk,138\nbutter milk,380\n");
    g_autoptr(AditModel) model = test_fit("apriori min-support-count=1", table);
    g_autoptr(AditTable) sets =
        adit_rule_model_list_sets(adit_rule_model_of(model), 0, 100, test_job(), NULL);
    static const struct {
        const char *terms;
        gsize sets;
    } searches[] = {{"", 12},        {" , ", 12},   {"milk", 7}, {"38", 4},
                    {"MILK, 38", 2}, {"ΓΆΛΑ (", 4}, {".*", 0}};
    for (gsize i = 0; i < G_N_ELEMENTS(searches); i++) {
        g_autoptr(AditTable) found = adit_find_lists(sets, 0, searches[i].terms, test_job(), NULL);
        g_assert_cmpuint(found->rows, ==, searches[i].sets);
    }
}

ADIT_TEST("/apriori/rows-of-a-rule", apriori_selects_the_rows_of_a_rule)
{
    g_autoptr(AditRun) run =
        test_associate("apriori min-support-count=6 min-confidence=0.8", WEATHER);
    g_assert_cmpint(test_find_rule(run, "humidity=normal => play=yes"), ==, 0);
    const char *const rows[] = {"5,7,9-11,13", "6", "3-4,12", "1-2,8,14"};
    for (guint cell = 0; cell < 4; cell++) {
        g_autoptr(AditSelection) selection =
            test_select(adit_rule_model_of(run->model), 0, 1 << cell);
        g_autofree char *text = adit_selection_to_text(selection);
        g_assert_cmpstr(text, ==, rows[cell]);
    }
}

/* ABC, ABD, ACD, ACE and BCD join into ABCD, which is kept, and ACDE, which lacks CDE and ADE. */
ADIT_TEST("/apriori/lattice", lattice_joins_and_prunes)
{
    g_autoptr(AditTable) table = test_parse("a.basket", "A,B,C,D\nA,C,E\n");
    g_autoptr(AditModel) model = test_fit("apriori min-support-count=1", table);
    g_autoptr(AditLattice) lattice =
        adit_lattice_new(adit_rule_model_of(model)->items, 1, 9, test_job(), NULL);
    const AditCandidate *kept = adit_lattice_get(lattice, lattice->candidates->len - 2);
    const AditCandidate *pruned = kept + 1;
    g_assert_true(kept->set == 0x0f && kept->fate == ADIT_CANDIDATE_FREQUENT);
    g_assert_true(pruned->set == 0x1d && pruned->fate == ADIT_CANDIDATE_PRUNED);
    g_assert_cmpuint(pruned->missing, ==, 0x05);
    g_assert_true(adit_lattice_get(lattice, adit_lattice_find(lattice, 0x12))->fate ==
                  ADIT_CANDIDATE_SHORT);
}

ADIT_TEST("/apriori/steps", apriori_goes_level_by_level)
{
    g_autoptr(AditRun) run = test_associate(CERTAIN, WEATHER);
    /* A count; a join and a count; twice a join, a pruning and a count; and the end. */
    static const double sets[] = {12, 12, 59, 59, 59, 98, 98, 98, 104, 104};
    g_assert_cmpuint(adit_steps_count(run->steps), ==, G_N_ELEMENTS(sets));
    for (gsize i = 0; i < G_N_ELEMENTS(sets); i++) {
        g_autoptr(AditRun) past = adit_run_at_step(run, i, test_job(), NULL);
        g_assert_cmpfloat(test_number(past, "itemset_count"), ==, sets[i]);
        g_autoptr(AditTable) listed =
            adit_rule_model_list_sets(adit_rule_model_of(past->model), 0, 1000, test_job(), NULL);
        g_assert_cmpuint(listed->rows, ==, (gsize)sets[i]);
    }
    /* The only certain rules of two items are overcast → yes and cool → normal. */
    g_autoptr(AditRun) pairs = adit_run_at_step(run, 2, test_job(), NULL);
    g_assert_cmpfloat(test_number(pairs, "rule_count"), ==, 2);
    assert_contains(adit_report_find(pairs->report, "sentence")->text, "keeps 47 sets");
}
