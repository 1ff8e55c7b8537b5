#include "engine/classes/weka-figures.h"

ADIT_TEST("/baselines/as-weka", baselines_as_weka)
{
    static const WekaFigure figures[] = {
        {"rules.ZeroR", "vote", 267, 0.4869},
        {"rules.ZeroR", "glass", 76, 0.3245},
        {"rules.ZeroR", "cpu", -0.1469, 160.8527},
        {"rules.OneR", "diabetes", 549, 0.5340},
        {"rules.OneR", "vote", 416, 0.2090},
        {"rules.OneR", "labor", 41, 0.5298},
        {"rules.OneR", "glass", 124, 0.3466},
        {"rules.OneR -B 3", "iris", 138, 0.2309},
        {"trees.DecisionStump", "iris", 100, 0.3333},
        {"trees.DecisionStump", "vote", 416, 0.2007},
        {"trees.DecisionStump", "labor", 46, 0.3358},
        {"trees.DecisionStump", "cpu", 0.5901, 129.9931},
        {0},
    };
    assert_weka_figures(figures);
}

ADIT_TEST("/decision-tree/as-weka", decision_tree_as_weka)
{
    static const WekaFigure figures[] = {
        {"trees.J48", "iris", 144, 0.1586},
        {"trees.J48", "diabetes", 567, 0.4463},
        {"trees.J48", "vote", 419, 0.1748},
        {"trees.J48", "labor", 42, 0.4669},
        {"trees.J48", "ionosphere", 321, 0.2901},
        {"trees.J48", "weather.numeric", 9, 0.4818},
        {"trees.J48 -U", "labor", 45, 0.4320},
        {"trees.J48 -U", "vote", 419, 0.1748},
        {"trees.J48 -C 0.1 -M 5 -A", "diabetes", 573, 0.4254},
        {"trees.J48 -C 0.1 -M 5 -A", "labor", 43, 0.4409},
        {"trees.J48 -S", "diabetes", 567, 0.4469},
        /* Weka's figure once every value is multiplied by 2^20: it takes closer values for equal.
         */
        {"trees.J48", "glass", 143, 0.2904},
        {0},
    };
    assert_weka_figures(figures);
}
