"""Changing a clustering by its picture: the cut line, a spare centre, another optimum."""

from driver import WindowTest

THREE_GROUPS = "x,y\n0,0\n0,1\n1,0\n10,10\n10,11\n11,10\n20,0\n20,1\n21,0\n"


class Pictures(WindowTest):
    def open_text(self, text):
        app = self.open()
        path = app.folder / "rows.csv"
        path.write_text(text)
        app.action("open-uri", path.as_uri())
        app.tab("Cluster")
        return app

    def test_the_cut_line_sets_the_clusters_and_a_name_selects_its_row(self):
        app = self.open_text(THREE_GROUPS)
        app.run("Agglomerative")
        app.set_number("Clusters", 1)
        left, top, width, height = app.bounds("Dendrogram of 9 rows")
        middle = top + height // 2
        # With one cluster, the line stands just beyond the root.
        app.drag((left + width - 18, middle), (left + width - 60, middle),
                 (left + width // 2, middle))
        self.assertEqual(app.text("Clusters"), "3")
        app.click_at(left + 20, middle)
        app.until(lambda: any("1 row selected" in text for text in app.texts()), "selection")

    def test_the_spare_centre_adds_a_cluster(self):
        app = self.open_text(THREE_GROUPS)
        app.run()
        app.set_number("Clusters", 2)
        left, top, width, height = app.bounds("Scatter plot of*")
        app.drag((left + width - 25, top + height - 65), (left + width - 80, top + height - 90),
                 (left + width // 2, top + height // 2))
        self.assertEqual(app.text("Clusters"), "3")
        self.assertEqual(app.text("Centres").count(";"), 2)

    def test_a_click_loads_another_optimum(self):
        app = self.open("iris.arff")
        app.tab("Cluster")
        app.run()
        app.set_number("Clusters", 6)
        best = float(app.score("SSE"))
        app.click("Optima")
        left, top, width, height = app.bounds(
            "The distinct results that different starts reach")
        # The grid depends on the room, so one of these may fall between two cells.
        for x, y in ((0.9, 0.25), (0.83, 0.32)):
            app.click_at(round(left + x * width), round(top + y * height))
        self.assertGreater(float(app.score("SSE")), best)
