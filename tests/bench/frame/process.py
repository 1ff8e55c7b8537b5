"""Runs one program under GNU time, with the run's threads and time limit."""

import dataclasses
import os
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TypeVar

from frame.job import Rig

T = TypeVar("T")

THREAD_VARIABLES = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS",
                    "POLARS_MAX_THREADS")
TIMED_OUT = 124
MOST_REPEATS = 3
ENOUGH_SECONDS = 2.0


class Failure(Exception):
    """The program gave no result; the message says why."""


class TimedOut(Failure):
    pass


@dataclasses.dataclass(frozen=True)
class Finished:
    output: str
    seconds: float
    peak_bytes: int


def execute(words: Sequence[str | Path], rig: Rig) -> Finished:
    # A tuning of OpenBLAS for another processor would slow the peers down.
    environment = {name: value for name, value in os.environ.items()
                   if not name.startswith("OPENBLAS_")}
    environment |= dict.fromkeys(THREAD_VARIABLES, str(rig.threads)) | {"LC_ALL": "C.UTF-8"}
    # A child of this process would start with this process's peak memory as its own.
    with tempfile.NamedTemporaryFile("r") as peak:
        began = time.perf_counter()
        child = subprocess.run(
            ["time", "--format=%M", f"--output={peak.name}",
             "timeout", "--foreground", str(rig.timeout), *words],
            capture_output=True, text=True, env=environment)
        seconds = time.perf_counter() - began
        if child.returncode == TIMED_OUT:
            raise TimedOut(f"over {rig.timeout:g} s")
        if child.returncode != 0:
            raise Failure((child.stderr.strip() or f"status {child.returncode}").splitlines()[-1])
        return Finished(child.stdout, seconds, 1024 * int(peak.read()))


def repeat(attempt: Callable[[], T]) -> Iterator[T]:
    """Quick work is done several times, so that the best time can stand for it."""
    began = time.perf_counter()
    for _ in range(MOST_REPEATS):
        yield attempt()
        if time.perf_counter() - began > ENOUGH_SECONDS:
            return
