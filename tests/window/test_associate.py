"""The Associate tab. Figures on the weather data are those of Witten and Frank's textbook."""

import csv

from driver import CASES, WindowTest


def export(app, name):
    path = app.folder / name
    app.click("Export All…")
    app.choose_file(path)
    app.until(path.exists, "exported file")
    with path.open(encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


class Rules(WindowTest):
    def test_the_weather_rules_are_searched_explained_and_exported(self):
        app = self.open("weather.nominal.arff")
        app.tab("Associate")
        app.set_number("Support in rows", 2)
        app.set_number("Confidence slider", 100)
        app.find("Rules: 58")
        app.find("If outlook is overcast, then play is yes.")

        app.click("Plot")
        plot = app.find("The support and confidence of each rule*")
        app.drag(*(app.point(plot, x, y) for x, y in
                   [(0.3, 0.01), (0.6, 0.01), (0.95, 0.01), (0.95, 0.6), (0.3, 0.6)]))
        app.find("8 of 58")
        app.set_text("Search “Then”", "PLAY=yes")
        app.find("3 of 58")
        self.assertEqual(len(export(app, "rules.csv")), 58)

        app.set_number("Support in rows", 6)
        app.set_number("Confidence slider", 80)
        app.find("If humidity is normal, then play is yes.")
        shown = app.texts()
        for text in ("6 / 14", "6 / 7", "85.7%", "(6 / 7) ÷ (9 / 14)", "1.33",
                     "Consequence without premise: 3", "Neither premise nor consequence: 4"):
            self.assertIn(text, shown)
        app.click("Select 7 Covered Rows")
        app.find("7 rows selected", below=app.status)
        app.click("Select 1 Exception")
        app.find("1 row selected", below=app.status)

    def test_item_sets_go_by_size_and_follow_the_timeline(self):
        app = self.open("weather.nominal.arff")
        app.tab("Associate")
        app.set_number("Support in rows", 2)
        app.run()
        app.click("Item sets", "push button")
        app.click("Size 3: 39")
        app.find("humidity is normal and windy is FALSE and play is yes")
        app.click("First step")
        app.find("Size 1: one pass over the rows counts the candidates, and keeps 12 sets.")
        app.find("play is yes")
        self.assertFalse(app.has("Size 2: 47"))

    def test_numbers_become_rules_that_rank_by_lift(self):
        app = self.open("iris.arff")
        app.tab("Associate")
        app.choose("Rank by", "Lift")
        app.click("Discretize 4 attributes")
        app.find("Rules: 10")
        # Setosa is a third of the rows, and alone in the lowest bins of the petals.
        app.find("(50 / 50) ÷ (50 / 150)")

    def test_the_limit_offers_a_length_that_works(self):
        app = self.open(CASES / "a08_itemset_blowup.arff")
        app.tab("Associate")
        app.run()
        app.click("Use a Length of*")
        app.find("Rules: 10")
