"""A seeded random walk through the window, which seldom waits for a job to end.

ADIT_WALK_SEED and ADIT_WALK_STEPS give other and longer walks.
"""

import os
import random
import re

from driver import BUTTONS, CASES, EXAMPLES, WindowTest, xdotool
from tree import Atspi, Changed, GLib

SEED = int(os.environ.get("ADIT_WALK_SEED", 1))
STEPS = int(os.environ.get("ADIT_WALK_STEPS", 100))
FILES = [*(EXAMPLES / name for name in ("iris.arff", "labor.arff", "diabetes.arff",
                                        "weather.nominal.arff", "countries.csv")),
         *sorted(CASES.glob("a*"))]
RUN_TABS = ("classify", "associate", "cluster")
# What leaves the window, or would take other data in a way that the walk cannot follow.
AVOIDED = re.compile(r"Close|Scheme|Main menu|Recent.*|Open.*|Help.*|.*…|Paint.*")


class Walker:
    def __init__(self, app):
        self.app = app
        self.chance = random.Random(SEED)
        self.trail = []

    def pick(self, roles, name="*", below=None):
        items = [item for item in self.app.items(name, roles, below)
                 if not AVOIDED.fullmatch(item.name)]
        if not items:
            return None
        item = self.chance.choice(items)
        self.trail.append(item.name)
        node = self.app.tree.node(item)
        return node if node.get_state_set().contains(Atspi.StateType.SENSITIVE) else None

    def press(self, node):
        """Passes over what is scrolled out of sight, where nobody could press it."""
        box = node.get_extents(Atspi.CoordType.WINDOW)
        if box.width > 0 and 0 <= box.x < 1260 and 0 <= box.y < 680 and not self.app.press(node):
            self.app.click_at(box.x + 12, box.y + 15, wait=False)

    def leave_dialogs(self):
        self.app.until(lambda: self.app.root.get_child_count() == 1
                       or xdotool("key", "Escape", "sleep", 0.1), "end to the dialogs")

    def switch_tab(self):
        tab = self.chance.choice([*RUN_TABS, *RUN_TABS, "preprocess", "visualize"])
        self.app.action("tab", tab, wait=False)

    def run_a_scheme(self):
        chooser = next(self.app.search("Scheme", BUTTONS), None)
        if chooser:
            self.press(chooser)
            scheme = self.pick("push button", below=chooser)
            if scheme:
                self.app.press(scheme)
            xdotool("key", "Escape")
        self.app.action("run", wait=False)

    def press_anything(self):
        button = self.pick(("push button", "toggle button", "check box", "list item"))
        if button:
            self.press(button)
            xdotool("key", *self.chance.choice([["Escape"], ["Down", "Return", "Escape"]]))

    def change_a_number(self):
        number = self.pick(("spin button", "slider"))
        if number:
            value = self.chance.choice([0, 1, 2, 7, number.get_current_value() + 1])
            number.set_current_value(
                min(max(value, number.get_minimum_value()), number.get_maximum_value()))

    def delete_a_run(self):
        button = self.pick("push button", "Delete run *")
        if button:
            self.press(button)

    def use_the_pointer(self):
        """Within the middle of the window, where the pictures and tables are."""
        start, end = ((self.chance.randrange(340, 960), self.chance.randrange(200, 600))
                      for _ in range(2))
        xdotool("mousemove", *start, "click", self.chance.choice([1, 4, 5]), "mousedown", 1,
                "mousemove", start[0] + 20, end[1], "mousemove", *end, "mouseup", 1,
                "key", "Escape")

    def undo_or_stop(self):
        self.app.action(self.chance.choice(["undo", "undo", "redo", "stop"]), wait=False)

    def open_another_file(self):
        """No result for the former data may turn up."""
        app, path = self.app, self.chance.choice(FILES)
        self.trail.append(path.name)
        tab = self.chance.choice(RUN_TABS)
        app.action("tab", tab, wait=False)
        app.action("run", wait=False)
        app.action("open-uri", path.as_uri(), wait=False)

        def is_open():
            if app.has("Save the Workspace?"):
                xdotool("key", "alt+d")
                return False
            return not app.has("Delete run *") and app.items(path.name + " · *", below=app.status)
        app.until(is_open, "new data")
        app.wait()
        if app.root.get_child_count() == 1:
            assert not app.has("Delete run *"), "A run outlived its data"

    def step(self):
        weights = {self.switch_tab: 3, self.run_a_scheme: 4, self.press_anything: 8,
                   self.change_a_number: 3, self.delete_a_run: 1, self.use_the_pointer: 3,
                   self.undo_or_stop: 2, self.open_another_file: 1}
        move, = self.chance.choices(list(weights), weights.values())
        self.trail.append(move.__name__)
        try:
            move()
        except (GLib.Error, Changed):
            pass  # A result took the widget away.
        self.leave_dialogs()


class Walk(WindowTest):
    def test_no_walk_ends_in_a_crash_a_warning_or_a_stale_result(self):
        app = self.open("iris.arff")
        walker = Walker(app)
        try:
            for _ in range(STEPS):
                walker.step()
        except Exception as failure:
            failure.add_note(f"The last moves: {walker.trail[-30:]}\n{app.log.read_text()}")
            raise
        # The window is closed while these run.
        for tab in RUN_TABS:
            app.action("tab", tab, wait=False)
            app.action("run", wait=False)
