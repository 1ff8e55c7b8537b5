"""Times the real window under the cairo renderer: its start, frames, stalls and Stop.

The benchmark runs it inside tests/window/session. Ends with status 1 if a goal is missed.
"""

import dataclasses
import math
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

from driver import BUILD, EXAMPLES, App
from gi.repository import Atspi, Gio, GLib

import gestures
from frame.layout import markdown, show_seconds
from frame.weka import JAVA

ROWS = 1_000_000
START_RATIO = 5
FRAME_RATE = 30
LONGEST_STALL = 0.05
LONGEST_STOP = 0.2
POLL = 0.004
STARTS = 3
STOP_DELAYS = (0.15, 0.5)
JOBS = (("classify", "Naive Bayes"), ("cluster", "k-means"), ("cluster", "EM mixture"))


@dataclasses.dataclass(frozen=True)
class Line:
    name: str
    figure: str
    goal: str
    met: bool


def at_most(name: str, seconds: float, limit: float) -> Line:
    return Line(name, show_seconds(seconds), show_seconds(limit), seconds <= limit)


def write_blobs(path: Path, columns: int) -> Path:
    """Five overlapping classes, one after the other. Columns past the second are drawn from a pool,
    which is quicker."""
    draw = random.Random(1)
    pool = ["".join(f"{draw.gauss(0, 1):.3f}," for _ in range(columns - 2)) for _ in range(20_000)]
    with open(path, "w") as file:
        file.write("".join(f"x{i}," for i in range(columns)) + "class\n")
        for row in range(ROWS):
            group = row * 5 // ROWS
            file.write(f"{draw.gauss(2 * math.cos(group), 1):.4f},"
                       f"{draw.gauss(2 * math.sin(group), 1):.4f},{draw.choice(pool)}c{group}\n")
    return path


def time_start(words: Sequence[str | Path], title: str) -> float:
    """The best time until a window with this title is on the screen."""
    def attempt() -> float:
        began = time.monotonic()
        with subprocess.Popen(words, stderr=subprocess.DEVNULL) as program:
            while subprocess.run(["xdotool", "search", "--onlyvisible", "--name", title],
                                 stdout=subprocess.DEVNULL).returncode != 0:
                if program.poll() is not None or time.monotonic() > began + 60:
                    program.kill()
                    sys.exit(f"{words[0]} showed no window")
                time.sleep(0.02)
            seconds = time.monotonic() - began
            program.kill()
        time.sleep(0.2)
        return seconds

    return min(attempt() for _ in range(STARTS))


def start_line(with_peers: bool) -> Line:
    name = "Start with iris"
    adit = time_start([BUILD / "src/app/adit", EXAMPLES / "iris.arff"], "iris")
    if not with_peers:
        return Line(name, show_seconds(adit), "", True)
    weka = time_start([*JAVA, "weka.gui.explorer.Explorer", EXAMPLES / "iris.arff"], "Explorer")
    return Line(name, f"{show_seconds(adit)}; Weka {show_seconds(weka)}; {weka / adit:.1f}×",
                f"{START_RATIO}×", weka >= START_RATIO * adit)


def frame_line(name: str, app: App, words: gestures.Words) -> Line:
    rate, lengths = gestures.perform(app, words)
    return Line(name, f"{rate:.0f} frames a second; median "
                      f"{show_seconds(statistics.median(lengths))}, "
                      f"longest {show_seconds(max(lengths))}",
                f"{FRAME_RATE} a second", rate >= FRAME_RATE)


def scatter_lines(path: Path) -> Iterator[Line]:
    with App(path, environment={"ADIT_LOG_FRAMES": "1"}) as app:
        app.tab("Visualize")
        app.click("Scatter")
        for name, words in gestures.on_scatter(app.point(app.find("Scatter plot of*"))):
            yield frame_line(f"{name}, 1M points", app, words)


def activate(action: str) -> None:
    """Unlike the driver's, it returns at once."""
    Gio.bus_get_sync(Gio.BusType.SESSION).call_sync(
        "org.adit.Adit", "/org/adit/Adit/window/1", "org.gtk.Actions", "Activate",
        GLib.Variant("(sava{sv})", (action, [], {})), None, Gio.DBusCallFlags.NONE, -1, None)


def longest_stall(app: App) -> float:
    """Runs the tab's scheme until its pictures are drawn. The main loop answers each question about
    the status bar, so the slowest answer is its longest stall."""
    busy_at = asked = time.monotonic()
    activate("run")
    longest = time.monotonic() - asked
    while asked < busy_at + 0.3:
        time.sleep(POLL)
        asked = time.monotonic()
        if app.status.get_state_set().contains(Atspi.StateType.BUSY):
            busy_at = time.monotonic()
        longest = max(longest, time.monotonic() - asked)
    return longest


def time_stop(app: App, scheme: str) -> float:
    """The longest wait for the status bar to stop naming the run, at several moments of it."""
    message = app.find(role="label", below=app.status)
    longest = 0.0
    for delay in STOP_DELAYS:
        activate("run")
        time.sleep(delay)
        began = time.monotonic()
        activate("stop")
        while message.get_name() == scheme:
            time.sleep(POLL)
        longest = max(longest, time.monotonic() - began)
        app.wait()
    return longest


def job_lines(path: Path) -> Iterator[Line]:
    with App(path, environment={"ADIT_LOG_FRAMES": "1"}) as app:
        app.click("Table")
        yield frame_line("Scroll the grid, 1M × 20", app,
                         gestures.wheel(app.point(app.find("Data"))))
        for tab, scheme in JOBS:
            app.action("tab", tab)
            app.choose("Scheme", scheme)
            yield at_most(f"Longest stall, {scheme}, 1M × 20", longest_stall(app), LONGEST_STALL)
            yield at_most(f"Stop, {scheme}, 1M × 20", time_stop(app, scheme), LONGEST_STOP)


def main() -> int:
    lines = [start_line("--no-peers" not in sys.argv)]
    with tempfile.TemporaryDirectory() as folder:
        lines += scatter_lines(write_blobs(Path(folder, "narrow.csv"), 2))
        lines += job_lines(write_blobs(Path(folder, "wide.csv"), 20))
    print(markdown([("In the window", "Adit", "Goal", "Flags"),
                    *((line.name, line.figure, line.goal, "" if line.met else "below the goal")
                      for line in lines)], range(4)))
    return int(not all(line.met for line in lines))


if __name__ == "__main__":
    sys.exit(main())
