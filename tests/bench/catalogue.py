"""A job without peers for every scheme, view, reader and writer, on every shape of data.

The lists come from adit-cli. What is not named below runs with its defaults, and so a new entry
that needs more fails in the table until it is named here.
"""

import dataclasses
import json
import re
import subprocess
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from frame.contenders import Cli
from frame.data import Baskets, Blobs, Mixed, Recipe, Texts, Words
from frame.job import Job

Shapes = Mapping[str, Recipe]

NARROW = Blobs(100_000, 2, spread=3, labelled=True)
WIDE = Blobs(4_000, 500, spread=0.2, labelled=True)
MIXED = Mixed(50_000, 20, missing=0.05)
SPARSE = Words(20_000, 5_000)
DENSE: Shapes = {"narrow": NARROW, "wide": WIDE, "mixed": MIXED}
EVERY_SHAPE: Shapes = {**DENSE, "sparse": SPARSE}
ONLY_MIXED: Shapes = {"mixed": MIXED}
ONLY_SPARSE: Shapes = {"sparse": SPARSE}
BASKETS: Shapes = {"sparse": Baskets(100_000, 1_200, patterns=2_000, pattern_size=6, picks=3)}

LABELS = "--filter 'discretize method=equal-frequency bins=3'"
POSITIVE = "--filter normalize"


@dataclasses.dataclass(frozen=True)
class Need:
    options: str = ""
    filters: str = ""  # for dense data
    shapes: Shapes = dataclasses.field(default_factory=lambda: EVERY_SHAPE)
    order: float = 1
    share: float = 1  # of each shape's rows, for a slow method


PAIRS = Need(order=2, share=0.1)
NEEDS = {
    "remove": Need("attributes=x0"),
    "rename": Need("attribute=x0 to=first"),
    "reorder": Need("attributes=x1"),
    "change-type": Need("attributes=x0"),
    "set-role": Need("attributes=x0"),
    "merge-labels": Need("attribute=class labels=v0,v1 to=both"),
    "join": Need("attribute=x1 with=x3", shapes=ONLY_MIXED),
    "indicators": Need(shapes=ONLY_MIXED),
    "keep-where": Need("attribute=x0 is=below value=0.5"),
    "logarithm": Need("add=100", shapes=DENSE),
    "keep-rows": Need("rows=1-100"),
    "mark-rows": Need("rows=1-100"),
    "edit-cell": Need("attribute=x0 value=1"),
    "word-vectors": Need(shapes={"text": Texts(50_000, 20_000)}),
    "pairs-to-baskets": Need("basket=x1 item=x3", shapes=ONLY_MIXED),
    "pca": Need("components=2"),
    "ica": Need("components=2"),
    "nmf": Need("components=2", POSITIVE),
    "multinomial-bayes": Need(shapes=ONLY_SPARSE),
    "complement-bayes": Need(shapes=ONLY_SPARSE),
    "aode": Need(filters=LABELS, shapes=DENSE),
    "lbr": Need(filters=LABELS, shapes=DENSE, order=2, share=0.05),
    "apriori": Need(filters=LABELS, shapes=DENSE),
    "predictive-apriori": Need(filters=LABELS, shapes=DENSE, share=0.05),
    "tertius": Need(filters=LABELS, shapes={"narrow": NARROW, "mixed": MIXED}, share=0.05),
    "decision-tree": Need(order=1.2),
    "cobweb": Need(order=1.2, share=0.1),
    **dict.fromkeys(("ibk", "ib1", "ib2", "ib3", "ib4", "ib5", "kstar", "lwl", "nnge",
                     "agglomerative", "mst-divisive", "dbscan"), PAIRS),
}

# The scheme whose run each view shows; the other views show the table.
SCENES = {
    "information-gain": "ranking",
    "standardize": "before-after",
    "naive-bayes": "confusion bayes-tables odds boundary roc arithmetic",
    "multinomial-bayes": "words",
    "bayes-net": "network",
    "decision-tree": "tree",
    "ib3": "prototypes",
    "ib4": "weights",
    "nnge": "rectangles rectangle-rules",
    "ibk": "neighbours votes best-k predicted",
    "kmeans": "optima choose-k silhouette profiles versus-class cluster-rules compare",
    "em": "mixture memberships",
    "som": "map map-labels map-planes",
    "agglomerative": "dendrogram",
    "cobweb": "concepts",
    "dbscan": "k-distance",
    "apriori": "support-confidence rule-graph lattice",
    "pca": "scree loadings biplot",
    "ica": "sources",
    "nmf": "parts top-words",
}
# What a view needs, in place of what its scheme needs.
VIEW_NEEDS = {
    "predicted": dataclasses.replace(PAIRS, filters="--class x0", shapes=DENSE),
    "best-k": dataclasses.replace(PAIRS, options="k=20 choose-k=true"),
    "map-labels": Need(shapes={"wide": WIDE}, share=0.04),
    "top-words": Need("components=2", shapes=ONLY_SPARSE),
}

SUFFIXES = {"c45": "data", "basket-list": "pairs"}
WORK = ("fit", "predict", "validate", "apply", "rules", "report")


def ask(cli: Path, *words: str) -> Any:
    return json.loads(subprocess.check_output([cli, *words, "--json"]))


def on_shapes(name: str, command: str, need: Need, phases: tuple[str, ...]) -> Iterator[Job]:
    for shape, data in need.shapes.items():
        filters = "" if data is SPARSE else need.filters
        yield Job(f"{name}/{shape}", dataclasses.replace(data, rows=round(data.rows * need.share)),
                  Cli(f"{command} {filters}", phases), order=need.order)


def run_of(scheme: str, kind: str, need: Need) -> str:
    test = "--test @test.arff" if kind == "classify" else ""
    return f"{kind} '{scheme} {need.options}' @data.arff {test}"


def scheme_jobs(kinds: Mapping[str, str]) -> Iterator[Job]:
    for scheme, kind in kinds.items():
        need = NEEDS.get(scheme, Need())
        yield from on_shapes(f"every/{kind}/{scheme}", run_of(scheme, kind, need), need, WORK)


def view_jobs(views: list[str], kinds: Mapping[str, str]) -> Iterator[Job]:
    schemes = {view: scheme for scheme, shown in SCENES.items() for view in shown.split()}
    for view in views:
        scheme = schemes.get(view, "")
        need = VIEW_NEEDS[view] if view in VIEW_NEEDS else NEEDS.get(scheme, Need())
        command = run_of(scheme, kinds[scheme], need) if scheme else "info @data.arff"
        # This view repeats the run, and its time goes under the run's phases.
        phases = ("plot", *WORK) if view == "choose-k" else ("plot",)
        yield from on_shapes(f"every/view/{view}", f"{command} --plot {view}=@plot.png", need,
                             phases)


def reader_jobs(cli: Path) -> Iterator[Job]:
    choices = next(option["values"] for option in ask(cli, "help", "import")["options"]
                   if option["id"] == "format")
    for name in choices.split(" | ")[1:]:
        shapes = BASKETS if "basket" in name else EVERY_SHAPE if name == "arff" else DENSE
        yield from on_shapes(f"every/read/{name}",
                             f"info @data.{SUFFIXES.get(name, name)} --format {name}",
                             Need(shapes=shapes), ("load",))


def writer_jobs(cli: Path) -> Iterator[Job]:
    """The refusal of an unknown suffix names those that are known, and then “.gz”."""
    refusal = subprocess.run([cli, "generate", "blobs", "-o", "unknown"], capture_output=True,
                             text=True, env={"LC_ALL": "C.UTF-8"}).stderr
    *suffixes, packed = re.findall(r" \.(\w+)", refusal)
    for suffix in [*suffixes, f"{suffixes[0]}.{packed}"]:
        yield from on_shapes(f"every/write/{suffix}", f"convert @data.arff -o @written.{suffix}",
                             Need(), ("write",))


def catalogue_jobs(cli: Path) -> list[Job]:
    listed = ask(cli, "list")
    kinds = {scheme["id"]: scheme["kind"] for scheme in listed["schemes"]}
    return [*scheme_jobs(kinds), *view_jobs([view["id"] for view in listed["views"]], kinds),
            *reader_jobs(cli), *writer_jobs(cli)]
