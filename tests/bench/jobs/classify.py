"""Classifiers."""

import importlib
from typing import Any

from frame.contenders import Cli, Watch, Weka, scikit_learn
from frame.data import Answers, Blobs, Recipe, Sample, Words
from frame.job import ACCURACY, Job

TESTED = ("fit", "predict")


def tested(model: Any, sample: Sample, watch: Watch) -> float:
    x, y = sample.inputs(), sample.classes()
    queries, actual = sample.inputs("test.csv"), sample.classes("test.csv")
    with watch:
        predicted = model.fit(x, y).predict(queries)
    return float((predicted == actual).mean())


def neighbours(module: Any, sample: Sample, watch: Watch) -> float:
    return tested(module.KNeighborsClassifier(5, n_jobs=-1), sample, watch)


def tree(module: Any, sample: Sample, watch: Watch) -> float:
    model = module.DecisionTreeClassifier(criterion="entropy", min_samples_leaf=2, random_state=1)
    return tested(model, sample, watch)


def bayes_folds(module: Any, sample: Sample, watch: Watch) -> float:
    x, y = sample.inputs(), sample.classes()
    selection = importlib.import_module("sklearn.model_selection")
    with watch:
        scores = selection.cross_val_score(module.GaussianNB(), x, y, cv=10)
    return float(scores.mean())


def weka_job(name: str, weka_class: str, data: Recipe, order: float = 1,
             folds: bool = False) -> Job:
    """Both are given Weka's class, and so its defaults. Folds make a quick scheme's job last."""
    scheme = f"weka.classifiers.{weka_class}"
    ours, theirs = ("", "") if folds else ("--test @test.arff", "-T @test.arff")
    return Job(name, data, Cli(f"classify '{scheme}' @data.arff {ours}", (*TESTED, "validate")),
               [Weka(f"{scheme} -t @data.arff {theirs} -v -o",
                     r"Correctly Classified Instances +\d+ +([\d.]+)", scale=0.01)],
               10, ACCURACY, order)


NUMBERS = Blobs(100_000, 20, labelled=True)
ANSWERS = Answers(100_000, 20)
WORDS = Words(100_000, 2_000)
KERNEL_BAYES = weka_job("naive-bayes/kernel", "bayes.NaiveBayes -K",
                        Blobs(20_000, 20, labelled=True), order=1.2)

JOBS = [
    Job("ibk", Blobs(120_000, 20, labelled=True),
        Cli("classify 'ibk k=5 normalize=false' @data.csv --test @test.csv", TESTED),
        scikit_learn("neighbors", neighbours), 2.5, ACCURACY, order=2),
    Job("naive-bayes/folds", Blobs(1_000_000, 20, labelled=True),
        Cli("classify naive-bayes @data.csv", ("fit", "validate")),
        scikit_learn("naive_bayes", bayes_folds, intelex=False), 10, ACCURACY),
    Job("decision-tree", NUMBERS,
        Cli("classify decision-tree @data.csv --test @test.csv", TESTED),
        scikit_learn("tree", tree, intelex=False), 2, ACCURACY, order=1.2),
    weka_job("one-r", "rules.OneR", NUMBERS),
    weka_job("decision-stump", "trees.DecisionStump", NUMBERS),
    KERNEL_BAYES,
    weka_job("multinomial-bayes", "bayes.NaiveBayesMultinomial", WORDS, folds=True),
    weka_job("complement-bayes", "bayes.ComplementNaiveBayes", WORDS, folds=True),
    weka_job("aode", "bayes.AODE", ANSWERS, folds=True),
    weka_job("bayes-net", "bayes.BayesNet -D", ANSWERS, folds=True),
    weka_job("ib1", "lazy.IB1", Blobs(8_000, 10, labelled=True), order=2),
    weka_job("kstar", "lazy.KStar", Blobs(2_000, 10, labelled=True), order=2),
    weka_job("lbr", "lazy.LBR", Answers(2_000, 10), order=2),
    weka_job("lwl", "lazy.LWL", Blobs(4_000, 10, labelled=True), order=2),
    weka_job("nnge", "rules.NNge", Blobs(5_000, 10, labelled=True), order=2),
]

OTHER_SHAPES = [
    KERNEL_BAYES.on("wide", Blobs(200, 20_000, groups=2, labelled=True)),
    weka_job("aode/test", "bayes.AODE", Answers(500_000, 20)),
    weka_job("decision-tree/sparse", "trees.J48", Words(2_000, 1_000), order=2),
]
