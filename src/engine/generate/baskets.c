/* Shopping baskets: bundles of items that are bought together, among items bought by chance. */
#include "engine/base/memory.h"
#include "engine/base/parallel.h"
#include "engine/generate/draws.h"
#include "engine/table/builder.h"

#include <math.h>

/* No item is in more of the baskets than this by chance. */
static const double MOST_POPULAR = 0.6;

typedef struct {
    gint64 seed;
    gsize rows;
    guint items;
    guint bundle_size;
    guint bundled; /* the first so many columns are the bundles' items */
    double support;
    double confidence;
    double popularity; /* the share of baskets with the first chance item, if it had no limit */
    AditColumn **columns;
} Shop;

/* The row of the next success from @row on, where each row has the same @chance. */
static double next_success(AditRandom *random, double row, double chance)
{
    return chance >= 1 ? row : row + floor(log(1 - adit_random_uniform(random)) / log1p(-chance));
}

/* The items of one bundle draw the same baskets, from one stream, and then each is forgotten now
 * and then. Other items grow rarer with the root of their rank. */
static AditColumn *draw_item(const Shop *shop, guint item, GError **error)
{
    const gboolean bundled = item < shop->bundled;
    const double chance =
        bundled ? shop->support
                : fmin(shop->popularity / sqrt(item - shop->bundled + 1), MOST_POPULAR);
    AditRandom baskets = adit_random_stream(shop->seed, bundled ? item / shop->bundle_size : item);
    AditRandom memory = adit_random_stream(shop->seed, (guint64)shop->items + item);
    g_autoptr(AditColumn) column = adit_column_new_growing(TRUE);
    double row = chance > 0 ? next_success(&baskets, 0, chance) : HUGE_VAL;
    while (row < shop->rows) {
        if ((!bundled || adit_random_uniform(&memory) < shop->confidence) &&
            !adit_column_append(column, (gsize)row, 1, error))
            return NULL;
        row = next_success(&baskets, row + 1, chance);
    }
    return adit_column_finish(column, shop->rows, error) ? g_steal_pointer(&column) : NULL;
}

static void draw_items(const Shop *shop, const AditChunk *chunk)
{
    for (gsize item = chunk->begin; item < chunk->end && !*chunk->error; item++)
        shop->columns[item] = draw_item(shop, item, chunk->error);
}

static AditTable *make(const AditSettings *settings, const AditJob *job, GError **error)
{
    Shop shop = {adit_settings_seed(settings, job), adit_settings_integer(settings, "rows"),
                 .bundle_size = adit_settings_integer(settings, "bundle-size"),
                 .support = adit_settings_real(settings, "support") / 100,
                 .confidence = adit_settings_real(settings, "confidence")};
    const guint others = adit_settings_integer(settings, "items");
    const double size = adit_settings_real(settings, "size");
    shop.bundled = shop.bundle_size * adit_settings_integer(settings, "bundles");
    shop.items = shop.bundled + others;
    double roots = 0;
    for (guint rank = 1; rank <= others; rank++)
        roots += 1 / sqrt(rank);
    shop.popularity = size / roots;
    const double entries = shop.rows * (fmin(size, others) + shop.bundled * shop.support);
    if (!adit_job_afford(job, 12 * entries + 300.0 * shop.items, error))
        return NULL;
    g_autofree AditColumn **columns = shop.columns = adit_new(AditColumn *, shop.items, error);
    if (!columns)
        return NULL;
    const gboolean done =
        adit_parallel_for(job, shop.items, adit_chunk_size(200 + 60 * entries / shop.items, 1),
                          draw_items, &shop, error);

    g_autoptr(AditLabels) labels = adit_labels_new_from((const char *const[]){"0", "1", NULL});
    g_autoptr(AditTableBuilder) builder = adit_table_builder_new(settings->id, shop.rows);
    for (guint item = 0; item < shop.items; item++) {
        g_autofree char *name = item < shop.bundled
                                    ? g_strdup_printf("%c%u", 'A' + item / shop.bundle_size,
                                                      item % shop.bundle_size + 1)
                                    : g_strdup_printf("item %u", item - shop.bundled + 1);
        adit_table_builder_add(builder, adit_attribute_new(name, ADIT_NOMINAL, labels),
                               columns[item]);
    }
    return done ? adit_table_builder_finish(builder) : NULL;
}

static const AditOption options[] = {
    ADIT_GENERATED_ROWS_OPTION("1000"),
    {"bundles", N_("Bundles"), N_("A1, A2 and A3 are bought together, and so on"),
     ADIT_OPTION_INTEGER, "3", 0, 26},
    {"bundle-size", N_("Items in a bundle"), N_("Larger bundles give many more rules"),
     ADIT_OPTION_INTEGER, "3", 2, 30},
    {"support", N_("Support"), N_("The percentage of baskets that each bundle goes into"),
     ADIT_OPTION_REAL, "20", 0, 100, 5},
    {"confidence", N_("Confidence"), N_("The chance that each item of the bundle is really there"),
     ADIT_OPTION_REAL, "0.95", 0, 1, 0.05, .advanced = TRUE},
    {"items", N_("Other items"), N_("They are bought by chance, some more often"),
     ADIT_OPTION_INTEGER, "20", 1, 1e6},
    {"size", N_("Other items in a basket"), N_("About how many, on average"), ADIT_OPTION_REAL, "4",
     0, 10000, 1, .advanced = TRUE},
    ADIT_SEED_OPTION,
    {0},
};

const AditGenerator adit_baskets_generator = {
    "baskets", N_("Baskets"), N_("Purchases with planted bundles, for association rules to find."),
    options, make};
