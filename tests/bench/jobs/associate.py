"""Item sets and rules."""

from functools import partial
from typing import Any

from frame.contenders import Cli, Python, Watch, Weka
from frame.data import Answers, Baskets, Recipe, Sample
from frame.job import Better, Job, Quality, reported


def itemsets(miner: str, per: int, fim: Any, sample: Sample, watch: Watch) -> float:
    """Counts the sets that are in one row in `per`, less pyfim's time for reading Python lists."""
    baskets = [line.split() for line in sample.file("data.dat").read_text().splitlines()]
    mine = partial(getattr(fim, miner), baskets, target="s", report="#", eval="c", thresh=0)
    reading = Watch()
    with reading:
        mine(supp=-len(baskets))
    with watch:
        spectrum = mine(supp=-len(baskets) // per)
    watch.seconds = max(watch.seconds - reading.seconds, 0)
    return float(sum(count for (size, _), count in spectrum.items() if size > 0))


def itemset_job(name: str, data: Baskets, per: int) -> Job:
    return Job(f"itemsets/{name}", data,
               Cli(f"associate 'apriori min-support={1 / per} min-confidence=1 rules=1' @data.dat",
                   ("fit", "rules")),
               [Python(f"pyfim {miner}", "fim", partial(itemsets, miner, per))
                for miner in ("eclat", "fpgrowth")],
               2, reported("itemset_count"))


def weka_job(name: str, scheme: str, data: Recipe, measure: str, pattern: str,
             tolerance: float) -> Job:
    """The quality is the `measure` of the first rule, which `pattern` finds in Weka's output."""
    best = Quality(f"best {measure}", lambda report, _: float(report["rules"][0][measure]),
                   Better.HIGHER, tolerance)
    return Job(name, data,
               Cli(f"associate 'weka.associations.{scheme}' @data.arff",
                   ("fit", "rules", "report")),
               [Weka(f"weka.associations.{scheme} -t @data.arff", rf"\n *1\. .*{pattern}")],
               10, best)


JOBS = [
    itemset_job("sparse", Baskets(400_000, 1_200, patterns=2_000, pattern_size=6, picks=3), 2_000),
    itemset_job("dense", Baskets(50_000, 70, patterns=12, pattern_size=14, picks=5), 8),
    weka_job("apriori", "Apriori -C 0.8", Answers(50_000, 20), "confidence",
             r"conf:\(([\d.]+)\)", 0.01),
    weka_job("predictive-apriori", "PredictiveApriori", Answers(1_000, 6), "accuracy",
             r"acc:\(([\d.]+)\)", 0.02),
    weka_job("tertius", "Tertius", Answers(2_000, 8), "confirmation", r"/\* ([\d.]+) ", 1e-5),
]
