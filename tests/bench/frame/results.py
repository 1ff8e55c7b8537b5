"""Measures a job, judges it, and lays out the table."""

from __future__ import annotations

import dataclasses
import math
import sys
from collections.abc import Sequence

from frame.job import Job, Outcome, Rig, Size
from frame.layout import markdown, show_seconds
from frame.process import Failure, TimedOut

HEADINGS = ("Job", "Rows", "Adit", "Fastest peer", "Its time", "Ratio", "Goal", "Quality",
            "Adit’s", "The peer’s", "Adit’s memory", "The peer’s", "Flags")
TEXT_COLUMNS = (0, 3, 7, 12)

# Caches alone make larger data this much slower a row, and shorter times are mostly noise.
GROWTH_ALLOWANCE = 2.5
SHORTEST_TRUSTED = 0.01


@dataclasses.dataclass
class Result:
    job: Job
    rows: int
    adit: Outcome | None = None
    peer: Outcome | None = None  # one that ran out of time has the time limit, and no quality
    flags: list[str] = dataclasses.field(default_factory=list)


def measure(job: Job, size: Size, rig: Rig, with_peers: bool) -> Result:
    sample = job.sample(size, rig.folder)
    result = Result(job, sample.rows)
    try:
        result.adit = adit = job.adit.run(job, sample, rig)
    except Failure as failure:
        result.flags.append(f"failed: {failure}")
        return result
    outcomes = []
    for peer in job.peers if with_peers else ():
        try:
            outcomes.append(peer.run(job, sample, rig))
        except TimedOut:
            outcomes.append(Outcome(peer.name, rig.timeout, math.nan, 0))
        except Failure as failure:
            print(f"{job.name}: {peer.name}: {failure}", file=sys.stderr)
            result.flags.append(f"{peer.name} failed")
    equals = [peer for peer in outcomes if not job.quality.falls_short(peer.quality, adit.quality)]
    if outcomes:
        result.peer = min(equals or outcomes, key=lambda peer: peer.seconds)
    if result.peer and result.peer.seconds < job.goal * adit.seconds:
        result.flags.append("below the goal")
    if (result.peer and not math.isnan(result.peer.quality)
            and job.quality.falls_short(adit.quality, result.peer.quality)):
        result.flags.append("worse quality")
    return result


def flag_growth(smaller: Result, larger: Result) -> None:
    if not smaller.adit or not larger.adit or larger.rows == smaller.rows:
        return
    growth = larger.adit.seconds / max(smaller.adit.seconds, SHORTEST_TRUSTED)
    more_rows = larger.rows / smaller.rows
    if growth > GROWTH_ALLOWANCE * more_rows ** larger.job.order:
        larger.flags.append(f"grows as rows^{math.log(growth, more_rows):.1f}")


def show_outcome(outcome: Outcome | None) -> tuple[str, str, str]:
    """The time, the quality and the memory."""
    if not outcome:
        return "", "", ""
    if math.isnan(outcome.quality):
        return f">{show_seconds(outcome.seconds)}", "", ""
    return (show_seconds(outcome.seconds), f"{outcome.quality:.7g}",
            f"{outcome.peak_bytes / 1e6:,.0f} MB")


def cells(result: Result) -> Sequence[str]:
    adit, peer = result.adit, result.peer
    (time, quality, memory), (its_time, its_quality, its_memory) = map(show_outcome, (adit, peer))
    ratio = ""
    if adit and peer:
        ratio = ">" * math.isnan(peer.quality) + f"{peer.seconds / adit.seconds:,.1f}×"
    job = result.job
    return (job.name, f"{result.rows:,}", time, peer.name if peer else "", its_time, ratio,
            f"{job.goal:g}×" if job.goal else "", job.quality.name,
            quality if job.quality.name else "", its_quality, memory, its_memory,
            ", ".join(result.flags))


def table(results: Sequence[Result]) -> str:
    return markdown([HEADINGS, *map(cells, results)], TEXT_COLUMNS)
