"""PCA, ICA and NMF."""

from typing import Any

from frame.contenders import Cli, Watch, scikit_learn
from frame.data import Matrix, Parts, Sample, Signals
from frame.job import Better, Job, Quality, reported

FILTERED = ("fit", "apply")


def kurtosis(signals: Matrix) -> float:
    """The mean over the columns, which is highest when heavy-tailed signals are unmixed."""
    return float((((signals - signals.mean(0)) / signals.std(0)) ** 4).mean())


def pca(decomposition: Any, sample: Sample, watch: Watch) -> float:
    x = sample.inputs()
    model = decomposition.PCA(10)
    with watch:
        model.fit_transform(x)
    return float(model.explained_variance_ratio_.sum())


def ica(decomposition: Any, sample: Sample, watch: Watch) -> float:
    x = sample.inputs()
    with watch:
        signals = decomposition.FastICA(10, tol=1e-6, random_state=1).fit_transform(x)
    return kurtosis(signals)


def nmf(decomposition: Any, sample: Sample, watch: Watch) -> float:
    x = sample.inputs()
    model = decomposition.NMF(15, max_iter=200, tol=0, random_state=1)
    with watch:
        model.fit_transform(x)
    return float(model.reconstruction_err_)


JOBS = [
    Job("pca", Parts(200_000, 100, rank=15),
        Cli("filter 'pca components=10 standardize=false' @data.csv", FILTERED),
        scikit_learn("decomposition", pca), 2,
        Quality("variance", lambda report, _: float(sum(report["explained_variance"][:10])),
                tolerance=1e-6)),
    Job("ica", Signals(300_000, 10),
        Cli("filter 'ica components=10' @data.csv -o @signals.csv", FILTERED),
        scikit_learn("decomposition", ica, intelex=False), 2,
        Quality("kurtosis", lambda _, sample: kurtosis(sample.inputs("signals.csv")),
                Better.HIGHER, 0.002)),
    Job("nmf", Parts(20_000, 300, rank=15),
        Cli("filter 'nmf components=15 max-iterations=200 tolerance=0' @data.csv", FILTERED),
        scikit_learn("decomposition", nmf, intelex=False), 2,
        reported("reconstruction_error", Better.LOWER, 0.01)),
]
