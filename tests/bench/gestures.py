"""Moves the pointer over a figure, and reads the times of the frames that follow."""

import math
import time
from collections.abc import Sequence

from driver import App, xdotool

EVENTS = 150
PAUSE = 0.008  # between events, as from a mouse that reports 125 times a second

Words = list[object]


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


def on_scatter(centre: Sequence[int]) -> list[tuple[str, Words]]:
    return [("Hover", circle(centre, 100, None)),
            ("Pan", circle(centre, 60, 2)),
            ("Zoom", wheel(centre)),
            ("Lasso", circle(centre, 110, 1)),
            ("Pan with a selection", circle(centre, 60, 2)),
            ("Zoom with a selection", wheel(centre))]


def perform(app: App, words: Words) -> tuple[float, list[float]]:
    """The frames a second, and the seconds that each frame took."""
    begin = time.monotonic()
    xdotool(*words)
    end = time.monotonic()
    app.wait()
    lines = [line.split() for line in app.log.read_text().splitlines()]
    frames = [(int(line[1]) / 1e6, int(line[2]) / 1e6) for line in lines if line[:1] == ["frame"]]
    return (sum(begin <= start <= end for start, _ in frames) / (end - begin),
            [length for start, length in frames if start >= begin])
