"""The pictures of mixtures and maps, and their steps."""

from driver import WindowTest


class Mixtures(WindowTest):
    def test_an_attribute_enlarges_and_em_steps_back(self):
        app = self.open("iris.arff")
        app.tab("Cluster")
        app.run("EM mixture")
        self.assertEqual(app.score("Log-likelihood"), "-2.055")
        # Above the last bars of the first attribute.
        app.click_at(*app.point("The mixture’s densities*", 0.42, 0.2))
        app.find("Distribution of sepallength")
        app.click("Previous step")
        app.find("M step: *")
        app.click("First step")
        app.find("The starting clusters*")
        app.find("Distribution of sepallength")


class Maps(WindowTest):
    def test_a_cell_selects_its_countries(self):
        app = self.open("countries.csv")
        app.tab("Cluster")
        app.run("Self-organising map")
        app.find("Self-organising map of 9 by 8 units")
        app.click("Names")
        app.click_at(*app.point("The rows’ names*", 0.1, 0.85))
        app.until(lambda: any("rows selected" in text for text in app.texts()), "selection")
        app.click("Planes")
        app.click("First step")
        app.find("The units start as an even net*")
        app.find("The map coloured by each attribute")
