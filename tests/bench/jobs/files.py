"""Readers and writers."""

from typing import Any

from frame.contenders import Cli, Python, Watch
from frame.data import Blobs, Records, Sample
from frame.job import Job, Quality

SUM_OF_MEANS = Quality("sum of means", lambda report, _: float(
    sum(column["mean"] for column in report["attributes"] if column["type"] == "numeric")))


def read_csv(polars: Any, sample: Sample, watch: Watch) -> float:
    path = sample.file("data.csv")
    with watch:
        table = polars.read_csv(path, try_parse_dates=isinstance(sample.recipe, Records))
    return float(sum(table.select(polars.col(float)).mean().row(0)))


READ = Job("read/csv", Blobs(1_000_000, 20, groups=25), Cli("info @data.csv", ["load"]),
           [Python("polars", "polars", read_csv)], 1.5, SUM_OF_MEANS)

JOBS = [READ]

OTHER_SHAPES = [
    READ.on("digits", Blobs(500_000, 20, decimals=None)),
    READ.on("records", Records(1_000_000, 4)),
]
