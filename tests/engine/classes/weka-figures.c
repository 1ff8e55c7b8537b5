#include "engine/classes/weka-figures.h"

void assert_weka_figures(const WekaFigure *figures)
{
    for (const WekaFigure *figure = figures; figure->scheme; figure++) {
        g_test_message("%s on %s", figure->scheme, figure->example);
        g_autofree char *scheme = g_strconcat("weka.classifiers.", figure->scheme, NULL);
        g_autofree char *name = g_strconcat(figure->example, ".arff", NULL);
        g_autoptr(AditTable) table = test_example(name);
        g_autoptr(AditRun) run = test_run(scheme, table, NULL);
        assert_close(
            test_number(run, adit_table_class(run->data)->labels ? "correct" : "correlation"),
            figure->score, 5e-5);
        assert_close(test_number(run, "rmse"), figure->rmse, 5.1e-5);
    }
}
