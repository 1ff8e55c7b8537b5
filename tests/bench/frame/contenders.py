"""Adit and each kind of peer. Each runs in its own process, and reading the data is not timed.

In a command, a name such as `@data.csv` stands for that file of the sample.
"""

from __future__ import annotations

import dataclasses
import functools
import importlib
import json
import math
import pickle
import re
import shlex
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from frame.data import Sample
from frame.job import Contender, Job, Outcome, Rig
from frame.process import Failure, execute, repeat
from frame.weka import JAVA

WEKA_RESOLUTION = 0.01  # seconds; its time is a difference of two starts of Java


def expand(command: str, sample: Sample) -> list[str | Path]:
    def path(name: re.Match[str]) -> str:
        return str(sample.file(name[1]))

    return [re.sub(r"@([\w.]+)", path, word) for word in shlex.split(command)]


@dataclasses.dataclass
class Cli(Contender):
    command: str
    phases: Sequence[str] = ("fit",)  # of the report's "seconds": the work that the peers do too
    name: str = "Adit"

    def run(self, job: Job, sample: Sample, rig: Rig) -> Outcome:
        words = [rig.cli, *expand(self.command, sample), "--json", f"--threads={rig.threads}"]

        def attempt() -> Outcome:
            finished = execute(words, rig)
            report = json.loads(finished.output)
            seconds = sum(report["seconds"].get(phase, 0) for phase in self.phases)
            if seconds == 0:
                raise Failure(f"no time in the phases {', '.join(self.phases)}")
            return Outcome(self.name, seconds, job.quality.read(report, sample),
                           finished.peak_bytes)

        return min(repeat(attempt), key=lambda outcome: outcome.seconds)


class Watch:
    """Adds up the time spent in `with watch:`."""

    def __init__(self) -> None:
        self.seconds = 0.0

    def __enter__(self) -> None:
        self.seconds -= time.perf_counter()

    def __exit__(self, *_: object) -> None:
        self.seconds += time.perf_counter()


Work = Callable[[Any, Sample, Watch], float]


@dataclasses.dataclass
class Python(Contender):
    """`work` gets the imported `module`, and returns the quality. It must be fit to pickle."""

    name: str
    module: str
    work: Work

    def run(self, job: Job, sample: Sample, rig: Rig) -> Outcome:
        task = sample.file("task.pickle")
        task.write_bytes(pickle.dumps((self, sample)))
        finished = execute([sys.executable, Path(__file__).parents[1] / "peer.py", task], rig)
        seconds, quality = json.loads(finished.output.splitlines()[-1])
        return Outcome(self.name, seconds, quality, finished.peak_bytes)

    def attempt(self, sample: Sample) -> tuple[float, float]:
        watch = Watch()
        quality = float(self.work(importlib.import_module(self.module), sample, watch))
        return watch.seconds, quality


def scikit_learn(module: str, work: Work, intelex: bool = True) -> list[Contender]:
    """scikit-learn and, where it has the same class, Intel's extension of it."""
    peers: list[Contender] = [Python("scikit-learn", f"sklearn.{module}", work)]
    return peers + [Python("intelex", f"sklearnex.{module}", work)] * intelex


@dataclasses.dataclass
class R(Contender):
    """`fit` is timed, with the matrix `x`; then `quality` may use its result, `model`."""

    name: str
    library: str
    fit: str
    quality: str

    def run(self, job: Job, sample: Sample, rig: Rig) -> Outcome:
        script = (f"library({self.library}); set.seed(1); threads <- {rig.threads};"
                  "x <- as.matrix(read.csv(commandArgs(TRUE)[1], colClasses='numeric'));"
                  f"seconds <- system.time(model <- {self.fit})[['elapsed']];"
                  f"cat(seconds, format({self.quality}, digits=15))")
        finished = execute(["Rscript", "-e", script, sample.file("data.csv")], rig)
        seconds, quality = map(float, finished.output.split()[-2:])
        return Outcome(self.name, seconds, quality, finished.peak_bytes)


@functools.cache
def weka_reading_seconds(sample: Sample, rig: Rig) -> float:
    """Starts Java and reads the rows. Weka has no command for that alone, so it drops them all."""
    return execute([*JAVA, "weka.filters.unsupervised.instance.RemovePercentage", "-P", "100",
                    "-i", sample.file("data.arff")], rig).seconds


@dataclasses.dataclass
class Weka(Contender):
    """`pattern` finds the quality in the output; its last match counts, times `scale`."""

    command: str
    pattern: str
    scale: float = 1
    name: str = "Weka"

    def run(self, job: Job, sample: Sample, rig: Rig) -> Outcome:
        finished = execute([*JAVA, *expand(self.command, sample)], rig)
        matches = re.findall(self.pattern, finished.output)
        if not matches or not math.isfinite(float(matches[-1])):
            raise Failure("no result in its output")
        seconds = finished.seconds - weka_reading_seconds(sample, rig)
        return Outcome(self.name, max(seconds, WEKA_RESOLUTION),
                       self.scale * float(matches[-1]), finished.peak_bytes)
