/* Apriori against counting every subset of every row of seeded random baskets. */
#include "rules.h"

#include "engine/base/random.h"

/* Item i is named "i<i>", and a set is a mask. */
typedef struct {
    AditTable *table;
    GHashTable *counts;
    double rows;
} Oracle;

static double count_of(const Oracle *oracle, guint64 set)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(oracle->counts, &set));
}

static Oracle make_oracle(guint rows, guint items, guint most, gint64 seed)
{
    Oracle oracle = {NULL, g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL), rows};
    AditRandom random = adit_random_seeded(seed);
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint row = 0; row < rows; row++) {
        guint64 basket = 0;
        for (guint draws = 1 + adit_random_below(&random, most); draws > 0; draws--)
            basket |= 1ULL << (guint)(items * pow(adit_random_uniform(&random), 1.4));
        /* An item that always comes with another makes sets that are not closed. */
        basket |= basket >> 4 & 1;
        for (guint64 rest = basket; rest; rest &= rest - 1)
            g_string_append_printf(text, "i%d%c", __builtin_ctzll(rest),
                                   rest & (rest - 1) ? ',' : '\n');
        for (guint64 set = basket; set; set = (set - 1) & basket)
            g_hash_table_insert(oracle.counts, g_memdup2(&set, sizeof set),
                                GUINT_TO_POINTER((guint)count_of(&oracle, set) + 1));
    }
    oracle.table = test_parse("random.basket", text->str);
    return oracle;
}

static void clear_oracle(Oracle *oracle)
{
    adit_table_unref(oracle->table);
    g_hash_table_unref(oracle->counts);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Oracle, clear_oracle)

typedef struct {
    const char *options;
    double confidence;
    double lift;
    guint length;
    AditSetKind kind;
    guint64 required;
    guint64 excluded;
    gboolean hide_redundant;
} Query;

static gboolean wants_set(const Oracle *oracle, const Query *query, double support, guint64 set)
{
    if (count_of(oracle, set) < support || (set & query->required) != query->required ||
        set & query->excluded ||
        (query->length && (guint)__builtin_popcountll(set) > query->length))
        return FALSE;
    const double absorbing = query->kind == ADIT_SETS_CLOSED ? count_of(oracle, set) : support;
    for (guint item = 0; query->kind != ADIT_SETS_FREQUENT && item < 64; item++)
        if (!(set >> item & 1) && count_of(oracle, set | 1ULL << item) >= absorbing)
            return FALSE;
    return TRUE;
}

static gboolean wants_rule(const Oracle *oracle, const Query *query, guint64 premise,
                           guint64 consequence)
{
    const double both = count_of(oracle, premise | consequence),
                 covered = count_of(oracle, premise);
    if (both / covered < query->confidence ||
        both * oracle->rows < query->lift * covered * count_of(oracle, consequence))
        return FALSE;
    for (guint64 part = (premise - 1) & premise; query->hide_redundant && part;
         part = (part - 1) & premise)
        if (count_of(oracle, part | consequence) * covered >= both * count_of(oracle, part))
            return FALSE;
    return TRUE;
}

static guint64 mask_of(const AditRuleModel *model, guint32 side)
{
    const AditLiteral *literals;
    guint64 mask = 0;
    for (guint i = adit_rule_model_side(model, side, &literals); i > 0; i--)
        mask |= 1ULL << g_ascii_strtoull(
                    adit_item_name(model->items, ADIT_LITERAL_ITEM(literals[i - 1])) + 1, NULL, 10);
    return mask;
}

static void check(const Oracle *oracle, const Query *query, guint support)
{
    g_autofree char *scheme =
        g_strdup_printf("apriori min-support-count=%u %s", support, query->options);
    g_autoptr(AditModel) fitted = test_fit(scheme, oracle->table);
    const AditRuleModel *model = adit_rule_model_of(fitted);
    double sizes[ADIT_MAX_SET_SIZE] = {0};
    gsize rules = 0;
    GHashTableIter sets;
    g_hash_table_iter_init(&sets, oracle->counts);
    for (gpointer key; g_hash_table_iter_next(&sets, &key, NULL);) {
        const guint64 set = *(const guint64 *)key;
        if (!wants_set(oracle, query, support, set))
            continue;
        sizes[__builtin_popcountll(set) - 1]++;
        for (guint64 premise = (set - 1) & set; premise; premise = (premise - 1) & set)
            rules += wants_rule(oracle, query, premise, set ^ premise);
    }
    for (guint size = 0; size < ADIT_MAX_SET_SIZE; size++)
        g_assert_cmpfloat(model->sets_by_size[size], ==, sizes[size]);
    g_assert_cmpuint(model->count, ==, rules);
    for (gsize i = 0; i < model->count; i++) {
        const AditRule *rule = &model->rules[i];
        const guint64 premise = mask_of(model, rule->premise);
        const guint64 consequence = mask_of(model, rule->consequence);
        g_assert_true(wants_rule(oracle, query, premise, consequence));
        g_assert_cmpfloat(rule->count, ==, count_of(oracle, premise | consequence));
        g_assert_cmpfloat(rule->premise_count, ==, count_of(oracle, premise));
        g_assert_cmpfloat(rule->consequence_count, ==, count_of(oracle, consequence));
        g_assert_true(i == 0 || rule[-1].score >= rule->score);
    }

    g_autofree char *few = g_strconcat(scheme, " rules=7", NULL);
    g_autoptr(AditModel) best = test_fit(few, oracle->table);
    const AditRuleModel *head = adit_rule_model_of(best);
    g_assert_cmpuint(head->count, ==, MIN(rules, 7));
    for (gsize i = 0; i < head->count; i++) {
        g_assert_cmpuint(mask_of(head, head->rules[i].premise), ==,
                         mask_of(model, model->rules[i].premise));
        g_assert_cmpuint(mask_of(head, head->rules[i].consequence), ==,
                         mask_of(model, model->rules[i].consequence));
    }
}

static const Query queries[] = {
    {"min-confidence=0.5", 0.5},
    {"min-confidence=0.2 min-lift=1.5 rank=lift", 0.2, 1.5},
    {"min-confidence=0.5 max-length=3", 0.5, .length = 3},
    {"itemsets=closed", 0.9, .kind = ADIT_SETS_CLOSED},
    {"itemsets=maximal", 0.9, .kind = ADIT_SETS_MAXIMAL},
    {"min-confidence=0.4 require=i1,i2=1 exclude=i3", 0.4, .required = 6, .excluded = 8},
    {"min-confidence=0.3 hide-redundant=true", 0.3, .hide_redundant = TRUE},
};

ADIT_TEST("/apriori/oracle/dense", apriori_agrees_on_dense_baskets)
{
    for (guint seed = 1; seed <= 4; seed++) {
        g_auto(Oracle) oracle = make_oracle(20 * seed * seed, 10, 12, seed);
        for (gsize i = 0; i < G_N_ELEMENTS(queries); i++)
            check(&oracle, &queries[i], seed * seed);
    }
}

ADIT_TEST("/apriori/oracle/sparse", apriori_agrees_on_sparse_baskets)
{
    g_auto(Oracle) small = make_oracle(500, 60, 7, 5);
    for (gsize i = 0; i < G_N_ELEMENTS(queries); i++)
        check(&small, &queries[i], 2 + i % 2);
    /* Several blocks of rows, and projections that stay sparse. */
    g_auto(Oracle) large = make_oracle(20000, 63, 4, 6);
    check(&large, &queries[0], 2);
}
