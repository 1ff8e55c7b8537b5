"""What any desktop application does: help, keys, its size, and names for a screen reader."""

import re
import tempfile
import time

from driver import BUTTONS, EXAMPLES, App, Atspi, WindowTest, xdotool

CONTROLS = {"push button", "toggle button", "check box", "radio button", "combo box", "spin button",
            "slider", "text", "entry", "page tab", "list", "list box", "list item", "table",
            "tree table", "menu item", "check menu item", "radio menu item", "link", "progress bar",
            "level bar"}
FIRST_PAGES = ("Distributions", "Confusion", "Rules", "Scatter", "Matrix")


def place(node):
    names = []
    while node.get_role_name() != "application":
        names.append(f"{node.get_role_name()} {node.get_name()}")
        node = node.get_parent()
    return " < ".join(names[:6])


def active_size():
    return re.search(r"Geometry: (\S+)", xdotool("getactivewindow", "getwindowgeometry")).group(1)


class Accessibility(WindowTest):
    def setUp(self):
        self.faults = set()

    def tearDown(self):
        self.assertFalse(self.faults, "\n" + "\n".join(sorted(self.faults)))

    def inspect(self, app, below=None):
        for item in app.items(role=CONTROLS, below=below):
            # GTK 4.8 names an unnamed widget after its type.
            if re.fullmatch(r"((Gtk|Adw|Adit)[A-Z]\w+)?", item.name):
                self.faults.add("unnamed: " + place(app.tree.node(item)))
        for image in app.search(role="image", below=below):
            # Icons are images too, but only a plot takes the focus.
            is_plot = image.get_state_set().contains(Atspi.StateType.FOCUSABLE)
            if is_plot and len(image.get_name().split()) < 3:
                self.faults.add("no description: " + place(image))

    def inspect_dialog(self, app):
        app.until(lambda: app.root.get_child_count() == 2, "dialog")
        app.wait()
        self.inspect(app, app.root.get_child_at_index(1))
        app.key("Escape")
        app.until(lambda: app.root.get_child_count() == 1, "end to the dialog")

    def test_every_page_of_every_tab_has_names(self):
        app = self.open("weather.nominal.arff")
        for number, first_page in enumerate(FIRST_PAGES, 1):
            app.key(f"alt+{number}", "ctrl+Return")
            self.inspect(app)
            switcher = app.find(first_page, BUTTONS).get_parent()
            for page in list(app.search(role=BUTTONS, below=switcher))[1:]:
                app.click(page)
                self.inspect(app)
        app.action("export-report")
        self.inspect_dialog(app)

    def test_the_welcome_page_and_the_dialogs_have_names(self):
        app = self.open()
        self.inspect(app)
        app.action("open-uri", (EXAMPLES / "iris.arff").as_uri())
        app.choose("Add Filter", "Discretize")
        self.inspect_dialog(app)
        for key in ("ctrl+question", "F1"):
            app.key(key)
            self.inspect_dialog(app)
        for action in ("generate", "reimport"):
            app.action(action)
            self.inspect_dialog(app)

    def test_a_lesson_has_names(self):
        app = self.open()
        app.click("Lessons", "page tab")
        self.inspect(app)
        app.action("lesson", "resource:///org/adit/Adit/lessons/01-naive-bayes.lesson")
        app.find("Close the lesson")
        self.inspect(app)


class Habits(WindowTest):
    def test_tab_passes_the_main_controls_in_order_and_comes_back(self):
        app = self.open("iris.arff")
        app.key("alt+2", "ctrl+Return")
        names = []
        listener = Atspi.EventListener.new(
            lambda event: event.detail1 and names.append(event.source.get_name()))
        listener.register("object:state-changed:focused")
        self.addCleanup(listener.deregister, "object:state-changed:focused")
        xdotool("key", "--repeat", 110, "Tab")
        app.until(lambda: names.count("Run") > 1, "second round of the controls")
        main = ["Run", "Test on", "1. Naive Bayes", "Confusion", "Play", "Row to predict", "Open"]
        self.assertEqual([name for name in names[names.index("Run"):] if name in main][:8],
                         [*main, "Run"])

    def test_f1_opens_the_page_of_the_tab(self):
        app = self.open("iris.arff")
        app.key("alt+3", "F1")
        manual = app.find("Adit Help", "frame")
        app.find("The Associate tab finds rules*", below=manual)
        app.click(app.find("Coming from Weka", "list item", manual))
        app.find("Where things are", below=manual)

    def test_the_next_window_has_the_size_of_the_last(self):
        kept = {"GSETTINGS_BACKEND": "keyfile",
                "XDG_CONFIG_HOME": self.enterContext(tempfile.TemporaryDirectory())}
        with App(environment=kept) as app:
            app.until(lambda: xdotool("getactivewindow", "windowsize", 1000, 600)
                      or active_size() == "1000x600", "smaller window")
            time.sleep(0.3)
        app = self.open(environment=kept)
        app.until(lambda: active_size() == "1000x600", "window of the former size")
