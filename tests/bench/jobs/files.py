"""Readers and writers."""

from typing import Any

from frame.contenders import Cli, Python, Watch
from frame.data import Blobs, Sample
from frame.job import Job, Quality

SUM_OF_MEANS = Quality(
    "sum of means", lambda report, _: float(sum(column["mean"] for column in report["attributes"])))


def read_csv(polars: Any, sample: Sample, watch: Watch) -> float:
    path = sample.file("data.csv")
    with watch:
        table = polars.read_csv(path)
    return float(sum(table.mean().row(0)))


JOBS = [
    Job("read/csv", Blobs(1_000_000, 20, groups=25), Cli("info @data.csv", ["load"]),
        [Python("polars", "polars", read_csv)], 1.5, SUM_OF_MEANS),
]
