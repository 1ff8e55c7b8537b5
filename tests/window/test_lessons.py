"""Lessons and presenter mode, played as a lecturer would."""

from driver import WindowTest

OWN = """[Lesson]
Format=1
Title=Marks
Data=file marks.csv
Tab=visualize
View=scatter

[Look]
Title=<b>Two</b> & two
Text=Four students.

[Broken]
Title=Height
Text=There is none.
View=scatter x=height
"""


class Lessons(WindowTest):
    def start(self, app, title):
        app.click("Lessons", "page tab")
        app.click(title)

    def test_a_clicker_steps_the_timeline_and_then_the_lesson(self):
        app = self.open()
        self.start(app, "k-means step by step")
        app.find("Start anywhere")
        app.key("F5")
        app.until(lambda: not app.has("Run"), "end to the side panel")
        app.key(*["Page_Down"] * 3)
        app.find("Repeat")
        app.find("Step 4 of 10")
        # The scrubber has a use of its own for these keys.
        app.click_at(*app.point(app.find("Step", "slider"), x=0.34))
        app.hover(5, 500)
        app.key("Page_Down", "Page_Down")
        app.find("Step 6 of 10")
        app.key(*["Page_Down"] * 4)
        app.find("Stop when nothing changes")
        app.key("Page_Up")
        app.find("Step 9 of 10")
        app.key("Escape")
        app.find("Run")

    def test_the_keyboard_plays_naive_bayes_to_its_end(self):
        app = self.open()
        self.start(app, "Naive Bayes on the weather")
        app.find("Fourteen days")
        for title in ("Count", "Multiply", "Turn scores into probabilities"):
            app.key("Return")
            app.find(title)
        app.until(lambda: any("79.5%" in text for text in app.texts()), "arithmetic")
        app.key("F5", "alt+Page_Down")
        app.until(lambda: any("56.4%" in text for text in app.texts()), "other arithmetic")
        # The lesson's own runs are nothing to save.
        app.action("open-example", "iris.arff")
        app.until(lambda: not app.has("What if the wind drops?"), "end to the lesson")
        self.assertFalse(app.has("Save the Workspace?"))

    def test_a_lecturers_file_asks_first_and_names_its_mistake(self):
        app = self.open("iris.arff")
        app.tab("Cluster")
        app.run()
        (app.folder / "marks.csv").write_text("test,exam\n1,2\n2,1\n8,9\n9,8\n")
        (app.folder / "own.lesson").write_text(OWN)
        app.action("open-uri", (app.folder / "own.lesson").as_uri())
        app.discard()
        app.find("<b>Two</b> & two")
        app.find("Scatter plot of*")
        app.click("Next")
        app.find("own.lesson: [Broken] View: There is no attribute “height”*")
        app.key("Escape")
        app.find("Four students.")
