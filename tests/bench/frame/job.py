"""A job, as the files of jobs/ declare it."""

from __future__ import annotations

import abc
import dataclasses
import enum
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from frame.data import Recipe, Sample

Report = Mapping[str, Any]

FEWEST_ROWS = 150


class Size(enum.Enum):
    """How much work there is, relative to the usual size."""

    small = 0.01
    usual = 1.0
    tenfold = 10.0


class Better(enum.Enum):
    HIGHER = enum.auto()
    LOWER = enum.auto()
    SAME = enum.auto()


@dataclasses.dataclass(frozen=True)
class Quality:
    name: str
    read: Callable[[Report, Sample], float]  # from what adit-cli printed or wrote
    better: Better = Better.SAME
    tolerance: float = 1e-9  # relative

    def falls_short(self, value: float, other: float) -> bool:
        loss = {Better.HIGHER: other - value, Better.LOWER: value - other,
                Better.SAME: abs(value - other)}[self.better]
        return not loss <= self.tolerance * abs(other)


def reported(key: str, better: Better = Better.SAME, tolerance: float = 1e-9) -> Quality:
    return Quality(key.replace("_", " "), lambda report, _: float(report[key]), better, tolerance)


ACCURACY = Quality("accuracy", lambda report, _: float(report["correct"] / report["total"]),
                   Better.HIGHER, 0.01)
UNJUDGED = Quality("", lambda report, _: 0)


@dataclasses.dataclass(frozen=True)
class Outcome:
    name: str
    seconds: float
    quality: float
    peak_bytes: int


@dataclasses.dataclass(frozen=True)
class Rig:
    """What every measurement of one run shares."""

    cli: Path
    folder: Path
    threads: int
    timeout: float


class Contender(abc.ABC):
    """Adit, or a peer."""

    name: str

    @abc.abstractmethod
    def run(self, job: Job, sample: Sample, rig: Rig) -> Outcome:
        """Raises process.Failure if there is no result."""


@dataclasses.dataclass(frozen=True)
class Job:
    name: str
    data: Recipe
    adit: Contender
    peers: Sequence[Contender] = ()
    goal: float = 0  # how many times faster than the fastest peer
    quality: Quality = UNJUDGED
    order: float = 1  # the method's time grows as this power of the rows

    def sample(self, size: Size, folder: Path) -> Sample:
        rows = round(self.data.rows * size.value ** (1 / self.order))
        return Sample(self.data, max(rows, FEWEST_ROWS), folder)

    def on(self, shape: str, data: Recipe) -> Job:
        """The same job on other data."""
        return dataclasses.replace(self, name=f"{self.name}/{shape}", data=data)
