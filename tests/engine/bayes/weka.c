#include "engine/classes/weka-figures.h"

#define SEARCH "bayes.BayesNet -D -Q weka.classifiers.bayes.net.search.local."

ADIT_TEST("/naive-bayes/as-weka", naive_bayes_as_weka)
{
    static const WekaFigure figures[] = {
        {"bayes.NaiveBayes", "iris", 144, 0.1550},
        {"bayes.NaiveBayes", "diabetes", 586, 0.4168},
        {"bayes.NaiveBayes", "glass", 104, 0.3399},
        {"bayes.NaiveBayes", "labor", 51, 0.2637},
        {"bayes.NaiveBayes", "vote", 392, 0.2977},
        {"bayes.NaiveBayes -K", "diabetes", 573, 0.4185},
        {"bayes.NaiveBayes -K", "labor", 52, 0.2576},
        {"bayes.NaiveBayes -D", "diabetes", 571, 0.4205},
        {"bayes.NaiveBayes -D", "glass", 151, 0.2476},
        {"bayes.NaiveBayesSimple", "diabetes", 586, 0.4181},
        {"bayes.NaiveBayesSimple", "iris", 143, 0.1541},
        {"bayes.NaiveBayesSimple", "weather.numeric", 8, 0.5376},
        {"bayes.NaiveBayesUpdateable", "diabetes", 586, 0.4168},
        {0},
    };
    assert_weka_figures(figures);
}

ADIT_TEST("/word-models/as-weka", word_models_as_weka)
{
    static const WekaFigure figures[] = {
        {"bayes.NaiveBayesMultinomial", "glass", 112, 0.2915},
        {"bayes.NaiveBayesMultinomial", "diabetes", 460, 0.6152},
        {"bayes.NaiveBayesMultinomial", "iris", 143, 0.3408},
        {"bayes.ComplementNaiveBayes", "glass", 101, 0.3884},
        {"bayes.ComplementNaiveBayes", "diabetes", 454, 0.6394},
        {"bayes.ComplementNaiveBayes", "iris", 100, 0.4714},
        {"bayes.ComplementNaiveBayes -N", "glass", 71, 0.4369},
        {0},
    };
    assert_weka_figures(figures);
}

ADIT_TEST("/aode/as-weka", aode_as_weka)
{
    static const WekaFigure figures[] = {
        {"bayes.AODE", "vote", 410, 0.2021},
        {"bayes.AODE", "weather.nominal", 7, 0.4980},
        {"bayes.AODE -M -W 2 -F 5", "vote", 410, 0.2024},
        {"bayes.AODE -M -W 2 -F 5", "weather.nominal", 9, 0.5077},
        {0},
    };
    assert_weka_figures(figures);
}

ADIT_TEST("/bayes-net/as-weka", bayes_net_as_weka)
{
    static const WekaFigure figures[] = {
        {"bayes.BayesNet -D", "vote", 392, 0.3012},
        {"bayes.BayesNet -D", "labor", 50, 0.2681},
        {SEARCH "K2 -- -P 2", "vote", 407, 0.2377},
        {SEARCH "K2 -- -P 2", "glass", 157, 0.2470},
        {SEARCH "K2 -- -P 3 -S MDL", "vote", 409, 0.2220},
        {SEARCH "HillClimber -- -P 2", "vote", 412, 0.2163},
        {SEARCH "HillClimber -- -P 2", "diabetes", 584, 0.4124},
        {SEARCH "TAN", "vote", 413, 0.2118},
        {SEARCH "TAN", "diabetes", 573, 0.4129},
        {0},
    };
    assert_weka_figures(figures);
}
