"""The Preprocess tab, painting and generating."""

from driver import WindowTest


def applied(app, filters):
    return [row.get_name() for row in app.search("*", "list item", filters)]


def await_shape(app, text):
    app.find(text, below=app.status)


def dialog(app, title):
    return app.until(lambda: next((window for window in map(
        app.root.get_child_at_index, range(app.root.get_child_count()))
        if window.get_name() == title), None), title)


class Attributes(WindowTest):
    def test_attributes_are_searched_summed_up_given_roles_and_removed(self):
        app = self.open("labor.arff")
        attributes = app.find("Attributes", "list")
        # Weka's Explorer shows these figures.
        app.find("Mean: 2.1607")
        app.set_text("Search attributes", "PENS")
        app.until(lambda: app.texts(attributes) == ["pension"], "one match")
        pension = app.find("pension", "list item", attributes)
        app.until(lambda: pension.get_description() == "Nominal · Input · 52.6% missing", "share")
        app.click("ret_allw", "push button")
        app.find("4 rows selected", below=app.status)

        app.choose("Role", "Ignored", attributes.get_parent().get_parent())
        app.until(lambda: "Ignored" in pension.get_description(), "new role")
        app.set_text("Search attributes", "wage")
        app.click(app.find("wage-increase-first-year", "list item", attributes))
        app.key("ctrl+a", "Delete")
        await_shape(app, "labor.arff · 57 rows · 14 attributes*")
        filters = app.find("Applied filters", "list")
        self.assertEqual(applied(app, filters), ["1. Set role", "2. Remove attributes"])
        app.click(app.find("Remove filter 1", below=filters))
        self.assertEqual(applied(app, filters), ["1. Remove attributes"])
        app.action("undo")
        app.action("undo")
        await_shape(app, "labor.arff · 57 rows · 17 attributes*")
        app.action("redo")
        self.assertEqual(applied(app, filters), ["1. Set role", "2. Remove attributes"])


class Filters(WindowTest):
    def test_a_filter_is_previewed_applied_and_edited_and_the_table_saved(self):
        app = self.open("weather.numeric.arff")
        app.choose("Add Filter", "Keep rows by condition")
        form = dialog(app, "Keep rows by condition")
        app.find("14 → 5 rows · 5 attributes", below=form)
        app.type("foggy")
        app.find("“outlook” has no label “foggy”*", below=form)
        app.key("ctrl+a")
        app.type("overcast")
        app.key("Return")
        await_shape(app, "weather.numeric.arff · 4 rows*")

        filters = app.find("Applied filters", "list")
        app.click(app.find("1. Keep rows by condition", "list item", filters))
        form = dialog(app, "Keep rows by condition")
        app.click(app.find("Remove them instead", ("check box", "switch"), form))
        app.find("14 → 10 rows · 5 attributes", below=form)
        app.click(app.find("Apply", "push button", form))
        await_shape(app, "weather.numeric.arff · 10 rows*")

        app.click("Table")
        left, top, _, _ = app.bounds(app.find("Data"))
        app.click_at(left + 60, top + 38)
        app.key("Delete", "Right", "Return")
        app.type("99.5")
        app.key("Return")
        app.find("Maximum: 99.5")
        self.assertEqual(applied(app, filters),
                         ["1. Keep rows by condition", "2. Keep or remove rows", "3. Edit cell"])
        saved = app.folder / "saved.csv"
        app.click("Save Data…")
        app.choose_file(saved)
        app.until(saved.exists, "saved file")
        lines = saved.read_text().splitlines()
        self.assertEqual((len(lines), lines[1]), (10, "sunny,99.5,90,TRUE,no"))


class Making(WindowTest):
    def test_generated_data_is_painted_on_and_the_run_follows(self):
        app = self.open()
        app.click("Generate Data…")
        form = dialog(app, "Generate Data")
        app.choose("Kind of data", "Moons", form)
        app.set_number("Rows", 120)
        app.click(app.find("Generate", "push button", form))
        await_shape(app, "Moons · 120 rows · 3 attributes")
        app.tab("Classify")
        app.run()
        app.tab("Preprocess")
        app.click("Paint")
        canvas = app.find("Canvas")
        app.click("Class C")
        app.click_at(*app.point(canvas, 0.9, 0.2))
        await_shape(app, "Moons · 121 rows*")
        app.click("Eraser")
        app.click_at(*app.point(canvas, 0.9, 0.2))
        await_shape(app, "Moons · 120 rows*")
        app.action("undo")
        await_shape(app, "Moons · 121 rows*")
        app.tab("Classify")
        self.assertEqual(len(list(app.search("*", "list item", app.find("History", "list")))), 2)
        self.assertFalse(app.has("The data has changed since this run."))

    def test_painting_asks_before_it_replaces_a_file(self):
        app = self.open("iris.arff")
        app.action("paint")
        copy = app.find("Paint on a Copy", "push button")
        await_shape(app, "iris.arff · 150 rows · 5 attributes")
        app.click(copy)
        await_shape(app, "Painting · 150 rows · 3 attributes")
        canvas = app.find("Canvas")
        app.click("Erase all points")
        await_shape(app, "Painting · 0 rows*")
        x, y = app.point(canvas)
        # The brush leaves a point where it lands, and one every ten pixels.
        app.drag((x, y), (x + 52, y), (x + 104, y))
        await_shape(app, "Painting · 11 rows*")
        app.hover(x, y + 50)
        app.key("shift+Down", "Return")
        await_shape(app, "Painting · 12 rows*")
        app.action("undo")
        app.click("Spray")
        app.drag((x, y), (x + 30, y))
        app.until(lambda: not app.has("Painting · 11 rows*"), "sprayed points")
        app.action("undo")
        await_shape(app, "Painting · 11 rows*")
