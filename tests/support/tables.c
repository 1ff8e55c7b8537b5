#include "support/tables.h"

#include "engine/base/random.h"
#include "engine/table/builder.h"
#include "support/harness.h"

static double draw_cell(const TestShape *shape, gboolean nominal, double centre, AditRandom *random)
{
    const double fate = adit_random_uniform(random);
    if (fate < shape->missing + shape->zeros)
        return fate < shape->missing ? (double)NAN : 0;
    if (nominal)
        return adit_random_below(random, 4) ? fmod(floor(fabs(centre)), 3)
                                            : adit_random_below(random, 3);
    const double value = centre + adit_random_normal(random);
    const double rounded = shape->whole ? round(value) : value;
    return shape->offset + (shape->positive ? fabs(rounded) : rounded);
}

AditTable *test_generate(TestShape shape)
{
    AditRandom random = adit_random_seeded(shape.seed + 20);
    const guint groups = MAX(shape.groups, 1);
    const guint inputs = shape.numeric + shape.nominal;
    g_autoptr(AditLabels) letters =
        adit_labels_new_from((const char *const[]){"a", "b", "c", NULL});
    g_autoptr(AditLabels) classes = adit_labels_new();
    g_autofree double *centres = g_new(double, groups);
    for (guint group = 0; group < groups; group++) {
        g_autofree char *name = g_strdup_printf("c%u", group);
        adit_labels_add(classes, name);
    }

    g_autoptr(AditTableBuilder) builder = adit_table_builder_new("generated", shape.rows);
    for (guint j = 0; j <= inputs; j++) {
        const gboolean nominal = j >= shape.numeric;
        for (guint group = 0; group < groups; group++)
            centres[group] =
                (shape.separation > 0 ? shape.separation : 6) * adit_random_normal(&random);
        AditColumn *column = adit_column_new_growing(shape.sparse);
        for (gsize row = 0; row < shape.rows; row++) {
            const double value = j == inputs
                                     ? (double)(row % groups)
                                     : draw_cell(&shape, nominal, centres[row % groups], &random);
            g_assert_true(adit_column_append(column, row, value, NULL));
        }
        g_assert_true(adit_column_finish(column, shape.rows, NULL));
        g_autofree char *name = j == inputs ? g_strdup("class")
                                : nominal   ? g_strdup_printf("n%u", j - shape.numeric)
                                            : g_strdup_printf("x%u", j);
        AditAttribute *attribute = adit_attribute_new(name, nominal ? ADIT_NOMINAL : ADIT_NUMERIC,
                                                      j == inputs ? classes : letters);
        attribute->role = j == inputs ? ADIT_ROLE_CLASS : ADIT_ROLE_INPUT;
        adit_table_builder_add(builder, attribute, column);
    }
    return adit_table_builder_finish(builder);
}

AditTable *test_with_constant(const AditTable *table, guint column, double value)
{
    g_autoptr(AditTableBuilder) builder = adit_table_builder_like(table);
    for (guint j = 0; j < table->columns; j++) {
        AditColumn *values =
            j == column ? adit_column_new(table->rows, NULL) : adit_table_column(table, j, NULL);
        for (gsize row = 0; j == column && row < table->rows; row++)
            values->values[row] = value;
        adit_table_builder_add(builder, adit_attribute_ref(table->attributes[j]), values);
    }
    return adit_table_builder_finish(builder);
}

static void assert_columns_equal(const AditTable *actual, const AditTable *expected, guint column,
                                 double tolerance)
{
    const AditAttribute *a = actual->attributes[column];
    const AditAttribute *b = expected->attributes[column];
    g_assert_cmpstr(a->name, ==, b->name);
    g_assert_cmpint(a->type, ==, b->type);
    for (gsize row = 0; row < actual->rows; row++) {
        const double x = adit_table_value(actual, row, column);
        const double y = adit_table_value(expected, row, column);
        if (a->labels && !isnan(x) && !isnan(y))
            g_assert_cmpstr(adit_labels_get(a->labels, (guint)x), ==,
                            adit_labels_get(b->labels, (guint)y));
        else if (!(x == y || (isnan(x) && isnan(y)) || fabs(x - y) <= tolerance * fmax(1, fabs(y))))
            g_error("“%s” in row %zu is %.17g, not %.17g", a->name, row, x, y);
    }
}

void assert_tables_equal(const AditTable *actual, const AditTable *expected, double tolerance)
{
    g_assert_cmpuint(actual->rows, ==, expected->rows);
    g_assert_cmpuint(actual->columns, ==, expected->columns);
    for (gsize row = 0; row < actual->rows; row++) {
        g_assert_cmpuint(adit_table_id(actual, row), ==, adit_table_id(expected, row));
        g_assert_cmpfloat(adit_table_weight(actual, row), ==, adit_table_weight(expected, row));
    }
    for (guint column = 0; column < actual->columns; column++)
        assert_columns_equal(actual, expected, column, tolerance);
}
