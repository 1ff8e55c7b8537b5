"""Clusterers and their indices. Attributes are left unscaled, as the peers leave them."""

import math
from functools import partial
from typing import Any

from frame.contenders import Cli, Python, R, Watch, Weka, scikit_learn
from frame.data import Blobs, Recipe, Sample
from frame.job import Better, Job, Quality, reported

MIXTURE = Blobs(150_000, 20)
HIERARCHY = Blobs(16_000, 20)
SUM_OF_HEIGHTS = Quality("sum of heights", lambda report, _: float(sum(report["merge_heights"])))
MAP_OF_ADIT = Cli("cluster 'som width=20 height=20 epochs=10 normalize=false' @data.csv")
MAP = "som(x, somgrid(20, 20, 'hexagonal'), rlen=10, cores=threads, mode='{}')"


def kmeans(cluster: Any, sample: Sample, watch: Watch) -> float:
    x = sample.inputs()
    with watch:
        model = cluster.KMeans(25, init=x[:25], n_init=1, max_iter=40, tol=0).fit(x)
    return float(model.inertia_)


def em(covariance: str, mixture: Any, sample: Sample, watch: Watch) -> float:
    x = sample.inputs()
    model = mixture.GaussianMixture(8, covariance_type=covariance, max_iter=25, tol=0,
                                    random_state=1)
    with watch:
        model.fit(x)
    return float(model.score(x))


def linkage(function: str, link: str, fastcluster: Any, sample: Sample, watch: Watch) -> float:
    x = sample.inputs()
    with watch:
        merges = getattr(fastcluster, function)(x, link)
    return float(merges[:, 2].sum())


def dbscan(cluster: Any, sample: Sample, watch: Watch) -> float:
    x = sample.inputs()
    with watch:
        labels = cluster.DBSCAN(eps=0.5, min_samples=10).fit(x).labels_
    return float((labels < 0).sum())


def silhouette(metrics: Any, sample: Sample, watch: Watch) -> float:
    x = sample.inputs()
    labels = sample.file("clusters.csv").read_text().splitlines()[1:]
    with watch:
        return float(metrics.silhouette_score(x, labels))


def em_job(covariance: str, goal: float) -> Job:
    return Job(f"em/{covariance}", MIXTURE,
               Cli(f"cluster 'em k=8 covariance={covariance} restarts=1 max-iterations=25 "
                   "tolerance=0' @data.csv"),
               scikit_learn("mixture", partial(em, covariance[:4]), intelex=False),
               goal, reported("log_likelihood", Better.HIGHER, 0.002))


def linkage_job(link: str, goal: float, functions: list[str]) -> Job:
    return Job(f"agglomerative/{link}", HIERARCHY,
               Cli(f"cluster 'agglomerative link={link} normalize=false' @data.csv"),
               [Python("fastcluster", "fastcluster", partial(linkage, function, link))
                for function in functions],
               goal, SUM_OF_HEIGHTS, order=2)


def weka_job(name: str, weka_class: str, data: Recipe, quality: Quality, pattern: str) -> Job:
    scheme = f"weka.clusterers.{weka_class}"
    return Job(name, data, Cli(f"cluster '{scheme}' @data.arff", ("fit", "predict")),
               [Weka(f"{scheme} -t @data.arff", pattern)], 10, quality)


KMEANS = Job("kmeans", Blobs(1_000_000, 20, groups=25),
             Cli("cluster 'kmeans k=25 init=first restarts=1 max-iterations=40 tolerance=0 "
                 "normalize=false' @data.csv"),
             scikit_learn("cluster", kmeans), 3, reported("sse", Better.LOWER, 1e-4))
DIAGONAL = em_job("diagonal", 8)
FULL = em_job("full", 10)
SINGLE = linkage_job("single", 5, ["linkage_vector", "linkage"])
WARD = linkage_job("ward", 5, ["linkage_vector", "linkage"])
AVERAGE = linkage_job("average", 3, ["linkage"])

JOBS = [
    KMEANS,
    DIAGONAL,
    FULL,
    Job("fuzzy-c-means", MIXTURE,
        Cli("cluster 'fuzzy-c-means k=8 restarts=1 max-iterations=25 tolerance=0 normalize=false' "
            "@data.csv"),
        [R("e1071", "e1071", "cmeans(x, 8, iter.max=25, control=list(reltol=1e-300))",
           "model$withinerror * nrow(x)")],
        10, reported("objective", Better.LOWER, 0.002)),
    SINGLE,
    WARD,
    AVERAGE,
    Job("som", Blobs(60_000, 20), MAP_OF_ADIT,
        [R(f"kohonen {mode}", "kohonen", MAP.format(mode),
           "mean(sqrt(rowSums((x - getCodes(model)[model$unit.classif, ])^2)))")
         for mode in ("online", "pbatch")],
        8, reported("quantization_error", Better.LOWER, 0.02)),
    Job("dbscan", Blobs(100_000, 4, spread=4),
        Cli("cluster 'dbscan radius=0.5 min-rows=10 normalize=false' @data.csv"),
        scikit_learn("cluster", dbscan), 2, reported("noise"), order=2),
    Job("silhouette", HIERARCHY,
        Cli("cluster 'kmeans k=8 restarts=1 normalize=false' @data.csv --setup index-rows=60000 "
            "--assignments @clusters.csv", ["validate"]),
        scikit_learn("metrics", silhouette, intelex=False), 2,
        reported("silhouette", tolerance=1e-5), order=2),
    weka_job("farthest-first", "FarthestFirst -N 25", MIXTURE,
             Quality("first size", lambda report, _: float(report["sizes"][0])),
             r"Clustered Instances\s+0 +(\d+)"),
    weka_job("density-wrapper", "MakeDensityBasedClusterer", Blobs(10_000, 20),
             reported("log_likelihood", Better.HIGHER, 0.002), r"Log likelihood: (\S+)"),
    # The trees differ, as the manual explains, so their sizes are only shown.
    weka_job("cobweb", "Cobweb", Blobs(3_000, 10), reported("nodes", tolerance=math.inf),
             r"Number of clusters: (\d+)"),
]

OTHER_SHAPES = [
    KMEANS.on("narrow", Blobs(1_000_000, 2, groups=25, spread=4)),
    KMEANS.on("wide", Blobs(50_000, 200, groups=25, spread=0.2)),
    DIAGONAL.on("wide", Blobs(8_000, 300, spread=0.2)),
    FULL.on("wide", Blobs(8_000, 300, spread=0.2)),
    *(job.on("narrow", Blobs(20_000, 2)) for job in (SINGLE, WARD, AVERAGE)),
    Job("em/full/missing", Blobs(150_000, 20, missing=0.1), FULL.adit),
    Job("som/missing", Blobs(60_000, 20, missing=0.1), MAP_OF_ADIT),
]
