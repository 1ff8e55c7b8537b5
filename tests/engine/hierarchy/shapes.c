#include "engine/hierarchy/shapes.h"

#include "engine/base/random.h"
#include "support/harness.h"

static void append_row(GString *text, double x, double y, int group)
{
    g_string_append_printf(text, "%s,%s,g%d\n", adit_number_exact(x).text,
                           adit_number_exact(y).text, group);
}

AditTable *test_rings_of_groups(void)
{
    g_autoptr(GString) text = g_string_new("x,y,group\n");
    AditRandom random = adit_random_seeded(5);
    for (int row = 0; row < 600; row++) {
        const int group = row / 40;
        const double radius = group == 0 ? 0 : group <= 7 ? 2.4 : 6.5;
        const double x = radius * cos(group * 2 * G_PI / 7) + 0.3 * adit_random_normal(&random);
        append_row(text, x, radius * sin(group * 2 * G_PI / 7) + 0.3 * adit_random_normal(&random),
                   group);
    }
    return test_parse("rings.csv", text->str);
}

AditTable *test_spirals(void)
{
    g_autoptr(GString) text = g_string_new("x,y,group\n");
    for (int row = 0; row < 300; row++) {
        const int arm = row % 3;
        const double turn = 1.5 + row / 45.0;
        append_row(text, turn * cos(turn + arm * 2 * G_PI / 3),
                   turn * sin(turn + arm * 2 * G_PI / 3), arm);
    }
    return test_parse("spirals.csv", text->str);
}

double test_distance(const AditTable *table, gsize a, gsize b, gboolean city_block)
{
    double sum = 0;
    for (guint i = 0; i < table->input_count; i++) {
        const guint column = table->inputs[i];
        double gap = fabs(adit_table_value(table, a, column) - adit_table_value(table, b, column));
        gap = table->attributes[column]->labels ? gap > 0 : gap;
        sum += city_block ? gap : gap * gap;
    }
    return city_block ? sum : sqrt(sum);
}
