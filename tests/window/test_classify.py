"""The Classify tab: scores, comparison, predictions and the query row."""

import csv

from driver import WindowTest


class ClassifyTest(WindowTest):
    def start(self, example, scheme=None):
        app = self.open(example)
        app.tab("Classify")
        app.run(scheme)
        return app


class Evaluating(ClassifyTest):
    def test_two_clicks_cross_validate_and_runs_are_compared(self):
        app = self.start("diabetes.arff")
        # Weka gets 586 of 768 right on these folds; 500 rows are negative.
        self.assertEqual(app.score("Accuracy"), "76.3%")
        self.assertEqual(app.score("Majority baseline"), "65.1%")
        app.find("Confusion matrix*")
        app.click("Predictions")
        app.find("182 of 768 rows wrong")

        app.run("AODE")
        app.click("Discretize 8 attributes")
        app.find("2. AODE", "list item")
        app.run("ZeroR")
        app.click("Compare")
        grid = app.find("Comparison of the runs")
        app.click_at(*app.point(grid, 0.2, 0.1))
        app.key("Down", "Down", "Right", "Right", "Right")
        self.assertEqual(grid.get_description(), "Row 3, Verdict: Better")


class Predicting(ClassifyTest):
    def test_raw_text_is_scored_and_a_new_file_saved_with_its_labels(self):
        app = self.open()
        app.click("Reuters news")
        app.find("ReutersCorn-train.arff.gz · *")
        app.tab("Classify")
        app.click("Turn the text into word vectors")
        self.assertGreater(float(app.score("Accuracy").rstrip("%")), 90)
        app.click("Predictions")
        app.click("Predict the Test Set")
        app.find("ReutersCorn-test.arff.gz: *")

        stories = ["Farmers sold more corn and maize, the grain harvest in bushels and tonnes",
                   "The bank said net profit and the dividend per share rose"]
        new, saved = app.folder / "new.csv", app.folder / "saved.csv"
        with open(new, "w") as file:
            csv.writer(file).writerows([["id", "Text"], *zip(["farm", "bank"], stories)])
        app.click("Predict a File…")
        app.choose_file(new)
        app.find("new.csv: 2 rows predicted")
        app.click("Save…")
        app.choose_file(saved)
        app.until(saved.exists, "saved file")
        with open(saved) as file:
            self.assertEqual([(row["id"], row["predicted"]) for row in csv.DictReader(file)],
                             [("farm", "1"), ("bank", "0")])


class Querying(ClassifyTest):
    def test_the_query_row_is_edited_selected_and_dragged(self):
        app = self.start("iris.arff", "k nearest (IBk)")
        app.find("Predicts Iris-setosa*")
        app.set_text("petallength", "6")
        app.set_text("petalwidth", "2.2")
        app.find("Predicts Iris-virginica*")
        app.find("Row 1, changed")

        app.click_at(*app.point("Confusion matrix*", 0.55, 0.5))
        app.find("Row 51 is Iris-versicolor")
        app.click("Next selected row")
        app.find("Row 52 is Iris-versicolor")

        app.click("Neighbours", ("toggle button", "push button"))
        app.set_text("petallength", "3.95")
        app.set_text("petalwidth", "1.3")
        plot = app.find("The row to predict and*")
        app.drag(app.point(plot, 0.53, 0.49), app.point(plot, 0.3, 0.7), app.point(plot, 0.15, 0.8))
        self.assertLess(float(app.text("petallength")), 2)
        app.find("Predicts Iris-setosa*")

        app.choose("Class", "petalwidth")
        self.assertGreater(float(app.score("Correlation")), 0.9)

        app.action("undo")
        app.run("Condensed (IB2)")
        app.click("First step")
        app.find("Step 1 of *")
        self.assertTrue(any("nothing yet to compare" in text for text in app.texts()))
