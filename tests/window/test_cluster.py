"""Judging and using a clustering. Weka gives iris's clusters 61, 50 and 39 rows."""

from driver import EXAMPLES, WindowTest


class Cluster(WindowTest):
    def test_cards_columns_and_new_rows(self):
        app = self.open("iris.arff")
        app.tab("Cluster")
        app.run()
        app.find("Scatter plot of *", "image")
        self.assertLessEqual({"61 rows", "50 rows", "39 rows", "Class: 100% Iris-setosa",
                              "Low petallength: 1.46 (all: 3.76)"}, set(app.texts()))
        app.click("Add as a Column")
        app.find("iris.arff · 150 rows · 6 attributes")
        self.assertFalse(app.has("Run Again"))
        app.click("More uses of the clusters")
        app.click("Assign a New File…")
        app.choose_file(EXAMPLES / "iris.arff")
        app.find("Clusters of the New Rows", "table")
        app.key("Escape")

        app.choose("Start from", "Your own centres")
        app.set_text("Centres", "petalwidth:0; petalwidth:1; petalwidth:2")
        app.run()
        app.action("open-example", "glass.arff")
        app.discard()
        app.run()
        app.find("Finished: k-means*")
        self.assertFalse(app.has("Centres"))

    def test_choose_k_and_compare(self):
        app = self.open("iris.arff")
        app.tab("Cluster")
        app.run()
        app.click("Choose k")
        indices = app.find("Validity indices for 2 to 10 clusters")
        app.click_at(*app.point(indices, 0.5, 0.2))
        app.find("2. k-means", "list item")
        self.assertNotEqual(app.text("Clusters"), "3")
        app.click("Compare")
        app.find("2 clusterings side by side")
        app.click("Compare the Linkages")
        self.assertGreater(app.bounds("4 clusterings side by side")[3], 300)
        app.find("6. Agglomerative", "list item")
