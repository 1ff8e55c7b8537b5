"""Whole jobs, from a file to what is handed in."""

import subprocess

from driver import WindowTest

# Four tight groups at the corners of a square, with decimal commas and a few gaps.
SHOPPERS = "Ηλικία;Δαπάνη <b>\n" + "".join(
    f"{20 + 40 * (i % 2) + i % 3},5;{'' if i == 7 else f'{100 + 400 * (i // 2 % 2) + i % 5},25'}\n"
    for i in range(80))


def words_of(pdf):
    return " ".join(subprocess.check_output(["pdftotext", "-layout", pdf, "-"], text=True).split())


class Journeys(WindowTest):
    def test_a_greek_table_is_cleaned_clustered_named_and_reported(self):
        app = self.open()
        data = app.folder / "πελάτες.csv"
        data.write_text(SHOPPERS)
        app.action("open-uri", data.as_uri())
        app.choose("Add Filter", "Drop rows with missing values")
        app.key("Return")
        app.tab("Cluster")
        app.run()
        app.set_number("Clusters", 4)
        app.click("Choose k")
        name = app.find("Name of cluster 1")
        app.click_at(*app.point(name, 0.2))
        app.set_text(name, "Šetači & <i>")
        app.key("ctrl+e")
        app.set_text("Author", "Đurđa")
        app.click("Cluster · 1. k-means", "check box")
        app.click("Export…")
        app.choose_file(app.folder / "report.pdf")
        text = words_of(app.folder / "report.pdf")
        for part in ("Report on πελάτες.csv", "Đurđa", "The clusterings compared",
                     "Cluster · 1. k-means", "Choose k",
                     "Filter 1 Drop rows with missing values", "After the filters 79 rows",
                     "Inputs Ηλικία, Δαπάνη <b>", "Cluster 1 · Šetači & <i>", "· 19 rows"):
            self.assertIn(part, text)

    def test_a_labelled_map_becomes_a_pdf_figure(self):
        app = self.open("countries.csv")
        app.tab("Cluster")
        app.run("Self-organising map")
        app.click("Names")
        app.click("Plot menu")
        app.click("Save Plot…")
        app.click("Save…*")
        app.choose_file(app.folder / "map.pdf")
        text = words_of(app.folder / "map.pdf")
        for name in ("Croatia", "Japan", "Nepal"):
            self.assertIn(name, text)
