"""The Visualize tab: selecting, moving about, projections, overlays and saving."""

import csv
import struct
import subprocess

from driver import WindowTest, xdotool


class Visualize(WindowTest):
    def open_petals(self):
        """Petal width against length, where setosa lies alone in the bottom left corner."""
        app = self.open("iris.arff")
        app.tab("Visualize")
        app.click_at(*app.point(app.find("Scatter matrix*"), 0.65, 0.8))
        left, top, width, height = app.bounds(
            app.find("Scatter plot of petalwidth against petallength"))
        return app, lambda x, y: (round(left + x * width), round(top + y * height))

    def assert_selected(self, app, count):
        app.find(f"{count} rows selected", below=app.status)

    def test_selections_combine_and_change_the_data(self):
        app, at = self.open_petals()
        setosa = at(0.04, 0.62), at(0.35, 0.62), at(0.35, 0.97), at(0.04, 0.97)
        app.drag(*setosa)
        app.find("50 of 150 rows")
        app.click("Rectangle")
        for key, corners, count in (("shift", (at(0.3, 0.05), at(0.99, 0.7)), 150),
                                    ("ctrl", setosa[::2], 100)):
            xdotool("keydown", key)
            app.drag(*corners)
            xdotool("keyup", key)
            self.assert_selected(app, count)
        app.click("Invert")
        app.click("Export…")
        app.choose_file(app.folder / "rows.csv")
        with open(app.folder / "rows.csv") as file:
            self.assertEqual([row["class"] for row in csv.DictReader(file)], ["Iris-setosa"] * 50)
        app.click("Make a Column…")
        app.click("Add")
        app.find("iris.arff · 150 rows · 6 attributes", below=app.status)
        for button, rows in (("Exclude", 100), ("Keep", 50)):
            app.click_at(*at(0.13, 0.035))  # The legend's first entry.
            app.click(button)
            app.find(f"iris.arff · {rows} rows · 6 attributes", below=app.status)

    def test_the_view_moves_and_is_copied_and_saved(self):
        app, at = self.open_petals()
        app.click("Rectangle")
        whole = at(0.01, 0.06), at(0.99, 0.99)
        app.drag(at(0.9, 0.3), at(0.8, 0.3), at(0.68, 0.3), button=2)  # Setosa leaves the plot.
        app.drag(*whole)
        self.assert_selected(app, 100)
        app.key("0", *["shift+Left"] * 15, *["shift+Down"] * 15, "space", *["Left"] * 40,
                *["Down"] * 25, "space")
        self.assert_selected(app, 50)
        app.drag(*whole)
        self.assert_selected(app, 150)
        app.click_at(*at(0.1, 0.88), button=4, repeat=5)  # Now only setosa is in it.
        app.drag(*whole)
        self.assert_selected(app, 50)

        app.key("ctrl+c")
        image = subprocess.run(["xclip", "-selection", "clipboard", "-o", "-t", "image/png"],
                               capture_output=True, check=True).stdout
        self.assertEqual(struct.unpack(">II", image[16:24]), (1800, 1200))
        app.click("Plot menu")
        app.click("Save Plot…", role=None)
        app.set_number("Width", 500)
        app.click("Save…*")
        app.choose_file(app.folder / "plot.svg")
        self.assertRegex((app.folder / "plot.svg").read_text(), 'width="500(pt)?"')

    def test_best_axes_overlays_and_a_projection(self):
        app = self.open("iris.arff")
        app.tab("Cluster")
        app.run()
        app.tab("Visualize")
        app.click("Best Axes")
        app.click("petallength against sepalwidth")
        app.find("Scatter plot of petallength against sepalwidth")
        app.choose("Overlay", "1. k-means")
        app.click("Overlays")
        app.find("Centres", "check box")
        app.key("Escape")
        app.choose("Projection", "Principal components")
        app.click_at(*app.point(app.find("Scree plot*"), 0.65, 0.5))
        self.assertEqual(app.text("Components"), "3")
        app.click("Apply to the Data")
        app.find("iris.arff · 150 rows · 4 attributes", below=app.status)
