#include "support/harness.h"
#include "support/tables.h"

/* The conformance suite has the default settings on ordinary data. */
ADIT_TEST("/em/is-restored-whatever-its-shape", restored_whatever_the_shape)
{
    static const char *const schemes[] = {"em covariance=full k=auto log-normal=x2",
                                          "em covariance=spherical", "fuzzy-c-means fuzziness=1.5",
                                          "som height=1 grid=rectangular"};
    g_autoptr(AditTable) plain =
        test_generate((TestShape){120, 4, 1, 3, .missing = 0.05, .positive = TRUE});
    g_autoptr(AditTable) blank = test_with_constant(plain, 0, NAN);
    g_autoptr(AditTable) table = test_with_constant(blank, 1, 7);
    for (gsize i = 0; i < G_N_ELEMENTS(schemes); i++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(AditModel) model = test_fit(schemes[i], table);
        g_autoptr(AditReport) state = adit_store(model, &error);
        g_autoptr(AditModel) restored =
            adit_restore(model->settings, table, state, test_job(), &error);
        g_assert_no_error(error);
        g_assert_cmpuint(restored->outputs, ==, model->outputs);
        g_autofree double *expected = adit_model_predict(model, plain, test_job(), NULL);
        g_autofree double *actual = adit_model_predict(restored, plain, test_job(), NULL);
        for (gsize cell = 0; cell < plain->rows * model->outputs; cell++)
            assert_close(actual[cell], expected[cell], 1e-12);
    }
}
