"""Drives the real window through the accessibility tree, and the pointer through xdotool.

It runs inside tests/window/session. ADIT_BUILD names the build folder.
"""

import os
import re
import shutil
import subprocess
import tempfile
import time
import unittest
import warnings
from pathlib import Path

from tree import Atspi, Changed, GLib, Tree

# The library asks for GTK's cache before GTK offers it.
GLib.log_set_handler("dbind", GLib.LogLevelFlags.LEVEL_WARNING, lambda *message: None)

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("ADIT_BUILD", ROOT / "build"))
EXAMPLES = ROOT / "data" / "examples"
CASES = ROOT / "tests" / "data" / "cases"
PATIENCE = float(os.environ.get("ADIT_PATIENCE", 60))
# A button that is activated looks pressed for a quarter of a second before it acts.
PRESS_SECONDS = 0.3
FRAME_SECONDS = 0.02
BUTTONS = ("push button", "toggle button", "page tab", "radio button", "check box", "menu item",
           "radio menu item", "check menu item", "list item", "combo box")


def xdotool(*arguments):
    return subprocess.run(["xdotool", *map(str, arguments)], check=True, capture_output=True,
                          text=True).stdout


def park_pointer():
    """A person's key or click hides any tooltip, but an action sent over the bus does not, and
    GTK 4.8 misplaces a tooltip that is showing when a dialog opens."""
    xdotool("mousemove", 0, 719)


def activate(path, action, value="[]"):
    park_pointer()
    return subprocess.run(["gdbus", "call", "--session", "--dest", "org.adit.Adit", "--object-path",
                           path, "--method", "org.gtk.Actions.Activate", action, value, "{}"],
                          capture_output=True)


def pump():
    while GLib.MainContext.default().iteration(False):
        pass


class App:
    """One running Adit. Any GTK warning ends it, and so fails the test."""

    def __init__(self, *arguments, environment=None):
        # The bindings misname their own methods.
        warnings.filterwarnings("ignore", "Atspi", DeprecationWarning)
        self.folder = Path(tempfile.mkdtemp(dir=os.environ["ADIT_SESSION"]))
        self.log = self.folder / "stderr"
        settings = {**os.environ, "G_DEBUG": "fatal-warnings", "XDG_DATA_HOME": str(self.folder),
                    "XDG_STATE_HOME": str(self.folder), "ADIT_LOCALE_DIR": str(BUILD / "po"),
                    "GSETTINGS_SCHEMA_DIR": str(BUILD / "data"),
                    **(environment or {})}
        with open(self.log, "w") as log:
            self.process = subprocess.Popen([BUILD / "src/app/adit", *map(str, arguments)],
                                            env=settings, stderr=log, cwd=self.folder)
        self.root = self.until(self._find_root, "the application")
        self.tree = Tree(self.root)
        self.status = self.find(role="status bar")
        self.wait()

    def __enter__(self):
        return self

    def __exit__(self, *failure):
        self.close()

    def _find_root(self):
        desktop = Atspi.get_desktop(0)
        desktop.clear_cache()
        for index in range(desktop.get_child_count()):
            application = desktop.get_child_at_index(index)
            if application and application.get_process_id() == self.process.pid:
                application.set_cache_mask(Atspi.Cache.NONE)
                return application
        return None

    def until(self, condition, what="a condition", seconds=PATIENCE):
        """Polls until condition() is true, and returns its value."""
        deadline = time.monotonic() + seconds
        while True:
            if self.process.poll() is not None:
                raise AssertionError(f"Adit ended while waiting for {what}\n{self.log.read_text()}")
            pump()
            try:
                value = condition()
                if value:
                    return value
            except (GLib.Error, Changed):
                pass  # The widget went away in mid-walk.
            if time.monotonic() > deadline:
                raise AssertionError(f"No {what}; the window shows {self.texts()}")
            time.sleep(0.03)

    def items(self, name=None, role=None, below=None):
        """As search(), but as they stood at one moment, which is quicker."""
        roles = (role,) if isinstance(role, str) else role
        prefix = name[:-1] if name and name.endswith("*") else None
        return [item for item in self.tree.showing(below)
                if (name in (None, item.name) if prefix is None else item.name.startswith(prefix))
                and (not roles or Atspi.role_get_name(item.role) in roles)]

    def search(self, name=None, role=None, below=None):
        """The showing widgets with this name and role; a name that ends in * is a prefix."""
        return map(self.tree.node, self.items(name, role, below))

    def nodes(self, below=None):
        """Every widget that is showing, parents first."""
        return self.search(below=below)

    def find(self, name=None, role=None, below=None):
        """Waits for the first such widget."""
        return self.until(lambda: next(self.search(name, role, below), None), f"{role} “{name}”")

    def has(self, name, role=None):
        return bool(self.items(name, role))

    def texts(self, below=None):
        """The names of everything that is showing, without repeats."""
        return [name for name in dict.fromkeys(item.name for item in self.items(below=below))
                if name and not re.fullmatch(r"(Gtk|Adw|Adit)[A-Z]\w+", name)]

    def dump(self, below=None):
        depths = {}
        for item in self.items(below=below):
            depths[item.path] = depths.get(item.parent, -1) + 1
            print("  " * depths[item.path] + f"{Atspi.role_get_name(item.role)} {item.name!r}")

    def wait(self):
        """Waits until no job runs, and none has followed from the last."""
        def is_idle():
            for _ in range(3):
                time.sleep(0.025)
                if self.status.get_state_set().contains(Atspi.StateType.BUSY):
                    return False
            return True
        self.until(is_idle, "end to the jobs")

    def _resolve(self, target, role=None):
        return self.find(target, role) if isinstance(target, str) else target

    @staticmethod
    def _settled_box(node):
        """A widget gets its place a frame after it is shown, and may then still be sliding."""
        first = node.get_extents(Atspi.CoordType.WINDOW)
        time.sleep(FRAME_SECONDS)
        box = node.get_extents(Atspi.CoordType.WINDOW)
        sides = [(each.x, each.y, each.width, each.height) for each in (first, box)]
        return box if box.width > 0 and sides[0] == sides[1] else None

    def bounds(self, target, role=None):
        """Left, top, width and height on the screen."""
        node = self._resolve(target, role)
        box = self.until(lambda: self._settled_box(node), "end to the layout")
        top = node
        while top.get_parent().get_role_name() != "application":
            top = top.get_parent()
        frame = top.get_extents(Atspi.CoordType.WINDOW)
        place = dict(line.split("=") for line in
                     xdotool("getactivewindow", "getwindowgeometry", "--shell").split())
        border = ((int(place["WIDTH"]) - frame.width) // 2,
                  (int(place["HEIGHT"]) - frame.height) // 2)
        return (int(place["X"]) + border[0] + box.x, int(place["Y"]) + border[1] + box.y,
                box.width, box.height)

    def point(self, target, x=0.5, y=0.5):
        """A place on the screen, from shares of a widget's width and height."""
        left, top, width, height = self.bounds(target)
        return round(left + x * width), round(top + y * height)

    @staticmethod
    def press(node):
        """Activates a widget, and says whether it has an action for that."""
        inner = node.get_child_at_index(0) if node.get_child_count() else None
        if inner and inner.get_role_name() == "push button":
            node = inner  # A menu button or a drop-down hands its work to a button within.
        actions = node.get_action_iface()
        first = actions.get_action_name(0) if actions and actions.get_n_actions() else None
        if first not in ("click", "toggle"):
            return False
        park_pointer()
        actions.do_action(0)
        time.sleep(PRESS_SECONDS)
        return True

    def click(self, target, role=BUTTONS, wait=True):
        """Activates a button, tab or menu item; what has no action gets the pointer."""
        node = self._resolve(target, role)
        if not self.press(node):
            self.click_at(*self.point(node), wait=False)
        if wait:
            self.wait()

    def click_at(self, x, y, button=1, repeat=1, wait=True):
        xdotool("mousemove", x, y, "click", "--repeat", repeat, "--delay", 20, button)
        if wait:
            self.wait()

    def hover(self, x, y):
        xdotool("mousemove", x - 1, y, "mousemove", x, y)
        self.wait()

    def drag(self, *points, button=1):
        xdotool("mousemove", *points[0], "mousedown", button)
        for point in points[1:]:
            xdotool("sleep", 0.03, "mousemove", *point)
        xdotool("sleep", 0.05, "mouseup", button)
        self.wait()

    def key(self, *keys):
        xdotool("key", *keys)
        self.wait()

    def type(self, text):
        xdotool("type", "--delay", 2, "--", text)
        self.wait()

    def tab(self, title):
        self.click(title, "page tab")

    def action(self, name, parameter=None, wait=True):
        """Activates an action of the first window, as a menu would: action("tab", "cluster")."""
        value = f"[<{GLib.Variant('s', parameter).print_(False)}>]" if parameter else "[]"
        activate("/org/adit/Adit/window/1", name, value).check_returncode()
        if wait:
            self.wait()

    def set_number(self, name, value):
        self.find(name, ("spin button", "slider")).set_current_value(value)
        self.wait()

    def set_text(self, name, text):
        self._resolve(name, ("text", "entry")).set_text_contents(text)
        self.wait()

    def text(self, name):
        node = self._resolve(name, ("text", "entry", "spin button"))
        return Atspi.Text.get_text(node, 0, node.get_character_count())

    def choose(self, name, item, below=None):
        """Picks an item of a drop-down, a scheme chooser or an attribute picker."""
        owner = self.find(name, ("combo box", "push button", "toggle button"), below)
        self.click(owner)
        if owner.get_role_name() != "combo box":
            self.click(self.find(item, BUTTONS, owner))
            return
        items = self.until(lambda: list(self.search(role="list item", below=owner)), "list")
        position = next(i for i, node in enumerate(items) if item in self.texts(node))
        self.key("Home", *["Down"] * position, "Return")

    def run(self, scheme=None):
        """Chooses a scheme by its title, if one is given, and presses Run."""
        if scheme:
            self.choose("Scheme", scheme)
        self.click("Run")

    def score(self, title):
        """The text of a headline score."""
        return self.find(title + ": *").get_name().split(": ")[1]

    def choose_file(self, path):
        """Answers the file dialog that is opening."""
        def is_open():
            return self.root.get_child_count() > 1 and self.has("GtkFileChooserWidget")

        def enter_path():
            """Keys go astray before the dialog has the focus, or while it completes a name."""
            dialog = self.find("GtkFileChooserWidget")
            if xdotool("getwindowfocus", "getwindowname").strip().endswith("Adit"):
                return False
            self.key("ctrl+l", "ctrl+a")
            self.type(str(path))
            return str(path) in map(self.text, self.search(role=("text", "entry"), below=dialog))

        def confirm():
            """The dialog may ignore Return while it lists a folder, but one too many would go
            to the window behind it."""
            xdotool("key", "Return")
            for _ in range(20):
                time.sleep(0.1)
                if not is_open():
                    return True
            return False

        self.until(is_open, "file dialog")
        self.until(enter_path, "path in the file dialog")
        self.until(confirm, "end to the file dialog")
        self.wait()

    def screenshot(self, path):
        self.wait()
        time.sleep(0.3)
        subprocess.run(["import", "-window", "root", str(path)], check=True)

    def discard(self):
        """Answers the question about unsaved work."""
        self.find("Save the Workspace?")
        self.key("alt+d")

    def _discard_until_ended(self):
        deadline = time.monotonic() + PATIENCE
        while self.process.poll() is None and time.monotonic() < deadline:
            xdotool("key", "alt+d", "sleep", 0.15)

    def close(self):
        """Quits, and fails if Adit ends badly."""
        try:
            if self.process.poll() is None:
                activate("/org/adit/Adit", "quit")
                self._discard_until_ended()
            if self.process.wait(PATIENCE) != 0:
                raise AssertionError(
                    f"Adit ended with {self.process.returncode}\n{self.log.read_text()}")
        finally:
            self.process.kill()
            shutil.rmtree(self.folder)


class WindowTest(unittest.TestCase):
    def open(self, *files, **options):
        """Starts Adit with examples, given by name, or with other files."""
        app = App(*(EXAMPLES / file for file in files), **options)
        self.addCleanup(app.close)
        return app
