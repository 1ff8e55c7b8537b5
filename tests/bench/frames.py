"""Times the real window's frames on a million points, with the cairo renderer.

"./run bench frames" runs it inside tests/window/session; an argument gives another count of rows.
Ends with status 1 if a gesture gets fewer than 30 frames a second.
"""

import math
import random
import statistics
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

from driver import App, xdotool

GOAL = 30
EVENTS = 150
PAUSE = 0.008  # between events, as from a mouse that reports 125 times a second

Words = list[object]


def write_blobs(path: Path, rows: int) -> None:
    """Five overlapping classes, one after the other."""
    gauss = random.Random(1).gauss
    with open(path, "w") as file:
        file.write("x,y,class\n")
        for row in range(rows):
            group = row * 5 // rows
            file.write(f"{gauss(2 * math.cos(group), 1):.4f},{gauss(2 * math.sin(group), 1):.4f},"
                       f"c{group}\n")


def circle(centre: Sequence[int], radius: int, button: int | None) -> Words:
    places = [(round(centre[0] + radius * math.cos(turn)),
               round(centre[1] + radius * math.sin(turn)))
              for turn in (2 * math.pi * i / EVENTS for i in range(EVENTS + 1))]
    moves: Words = [word for place in places for word in ("mousemove", *place, "sleep", PAUSE)]
    if button is None:
        return moves
    return ["mousemove", *places[0], "mousedown", button, *moves, "mouseup", button]


def wheel(centre: Sequence[int]) -> Words:
    turns = [word for i in range(EVENTS + 2)
             for word in ("click", "--delay", 0, 4 + i // 4 % 2, "sleep", PAUSE)]
    return ["mousemove", *centre, *turns]


def measure(app: App, name: str, words: Words) -> bool:
    """Prints a line of the table, and says whether it meets the goal."""
    begin = time.monotonic()
    xdotool(*words)
    end = time.monotonic()
    app.wait()
    lines = [line.split() for line in app.log.read_text().splitlines()]
    frames = [(int(line[1]) / 1e6, int(line[2]) / 1e3) for line in lines if line[:1] == ["frame"]]
    lengths = [length for start, length in frames if start >= begin]
    rate = sum(begin <= start <= end for start, _ in frames) / (end - begin)
    print(f"| {name:<22} | {rate:15.0f} | {statistics.median(lengths):9.1f} ms "
          f"| {max(lengths):10.1f} ms |")
    return rate >= GOAL


def main() -> int:
    rows = int(sys.argv[1]) if len(sys.argv) > 1 else 1_000_000
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "blobs.csv"
        write_blobs(path, rows)
        with App(path, environment={"ADIT_LOG_FRAMES": "1"}) as app:
            app.tab("Visualize")
            app.click("Scatter")
            centre = app.point(app.find("Scatter plot of*"))
            print(f"| {f'{rows:,} points':<22} | Frames a second | Median frame | Longest frame |")
            print("| ---------------------- | --------------: | -----------: | ------------: |")
            gestures = [("Hover", circle(centre, 100, None)),
                        ("Pan", circle(centre, 60, 2)),
                        ("Zoom", wheel(centre)),
                        ("Lasso", circle(centre, 110, 1)),
                        ("Pan with a selection", circle(centre, 60, 2)),
                        ("Zoom with a selection", wheel(centre))]
            met = [measure(app, name, words) for name, words in gestures]
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main())
