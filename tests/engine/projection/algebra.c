#include "support/harness.h"

#include "engine/base/random.h"
#include "engine/math/algebra/factor.h"
#include "engine/math/algebra/matrix.h"

static double *random_values(gsize count, gint64 seed)
{
    AditRandom random = adit_random_seeded(seed);
    double *values = g_new(double, count);
    for (gsize i = 0; i < count; i++)
        values[i] = adit_random_uniform(&random) - 0.5;
    return values;
}

static void assert_product(AditMatrix a, AditMatrix b, AditMatrix product)
{
    for (gsize i = 0; i < a.rows; i += 1 + a.rows / 40) {
        for (gsize j = 0; j < b.columns; j += 1 + b.columns / 40) {
            double sum = 0;
            for (gsize k = 0; k < a.columns; k++)
                sum += *adit_matrix_at(a, i, k) * *adit_matrix_at(b, k, j);
            assert_close(*adit_matrix_at(product, i, j), sum, 1e-9);
        }
    }
}

ADIT_TEST("/algebra/products", products_match_plain_loops)
{
    const gsize shapes[][3] = {{3, 4, 5}, {300, 600, 270}, {5, 40000, 3}, {2, 0, 2}, {9000, 3, 9}};
    for (gsize i = 0; i < G_N_ELEMENTS(shapes); i++) {
        const gsize rows = shapes[i][0], depth = shapes[i][1], columns = shapes[i][2];
        g_autofree double *left = random_values(rows * depth + 1, 1);
        g_autofree double *right = random_values(depth * columns + 1, 2);
        g_autofree double *result = random_values(rows * columns, 3);
        const AditMatrix a = adit_matrix(left, rows, depth);
        const AditMatrix b = adit_transposed(adit_matrix(right, columns, depth));
        const AditMatrix product = adit_transposed(adit_matrix(result, columns, rows));
        g_assert_true(adit_multiply(a, b, product, test_job(), NULL));
        assert_product(a, b, product);
        g_autofree double *gram = random_values(columns * columns, 4);
        g_assert_true(adit_gram(adit_transposed(b), gram, test_job(), NULL));
        assert_product(adit_transposed(b), b, adit_matrix(gram, columns, columns));
    }
}

ADIT_TEST("/algebra/cholesky", cholesky_of_the_textbook_matrix)
{
    double matrix[] = {4, 12, -16, 12, 37, -43, -16, -43, 98};
    const double lower[] = {2, 0, 0, 6, 1, 0, -8, 5, 3};
    g_assert_true(adit_cholesky(matrix, 3, NULL));
    for (gsize i = 0; i < 9; i++)
        assert_close(matrix[i], lower[i], 1e-12);
    g_assert_true(adit_invert_lower(matrix, 3, NULL));
    const double identity[] = {1, 0, 0, 0, 1, 0, 0, 0, 1};
    assert_product(adit_matrix(matrix, 3, 3), adit_matrix(lower, 3, 3),
                   adit_matrix(identity, 3, 3));
    g_autoptr(GError) error = NULL;
    g_assert_false(adit_cholesky((double[]){1, 2, 2, 1}, 2, &error));
    g_assert_error(error, ADIT_ERROR, ADIT_ERROR_DATA);
}

/* The second-difference matrix has the eigenvalues 2 + 2 cos(iπ / (n + 1)). */
ADIT_TEST("/algebra/eigen", eigenvalues_of_second_differences)
{
    for (gsize size = 3; size < 500; size += 407) {
        g_autofree double *matrix = g_new0(double, size *size);
        g_autofree double *values = g_new(double, size);
        for (gsize i = 0; i < size; i++)
            matrix[i * size + i] = 2;
        for (gsize i = 1; i < size; i++)
            matrix[i * size + i - 1] = 1;
        g_assert_true(adit_symmetric_eigen(matrix, size, values, test_job(), NULL));
        for (gsize i = 0; i < size; i++) {
            const double angle = (i + 1) * G_PI / (size + 1);
            assert_close(values[i], 2 + 2 * cos(angle), 1e-12);
            assert_close(matrix[i], sqrt(2.0 / (size + 1)) * sin(angle), 1e-9);
        }
    }
}
