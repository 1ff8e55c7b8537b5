"""The pictures of the Bayesian learners and the trees, in the Classify tab."""

from driver import WindowTest


class ModelsTest(WindowTest):
    def test_naive_bayes_shows_the_textbook_arithmetic(self):
        app = self.open("weather.nominal.arff")
        app.tab("Classify")
        app.run("Naive Bayes")
        app.find("Confusion matrix: 8 of 14*")
        app.set_number("Added to counts", 0)
        app.choose("temperature", "cool")
        app.choose("windy", "TRUE")
        app.find("Predicts play = no\nyes: 2/9 × 3/9 × 3/9 × 3/9 × 9/14 = 0.0053*")

        app.run("Decision tree (C4.5)")
        app.click("Model")
        app.find("A decision tree of 8 nodes")
        app.choose("Show", "Rules")
        app.find("The tree as 5 rules")
