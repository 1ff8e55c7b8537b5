"""The window as a whole: opening, running, history, Stop."""

import subprocess
import tempfile

from driver import BUILD, EXAMPLES, WindowTest


class Opening(WindowTest):
    def test_an_example_opens_from_the_welcome_page(self):
        app = self.open()
        app.click("Iris")
        app.find("iris.arff · 150 rows · 5 attributes")

    def test_a_file_opens_from_the_dialog(self):
        app = self.open()
        app.click("Open a File…")
        app.choose_file(EXAMPLES / "diabetes.arff")
        app.find("diabetes.arff · 768 rows · 9 attributes")

    def test_a_bad_file_names_its_line_and_leaves_the_data(self):
        app = self.open("iris.arff")
        bad = app.folder / "bad.arff"
        bad.write_text("@relation r\n@attribute a numeric\n@data\n1\nmany\n")
        app.action("open-uri", bad.as_uri())
        app.until(lambda: any("bad.arff:5: " in text for text in app.texts()), "refusal")
        self.assertTrue(app.has("iris.arff · 150 rows · 5 attributes"))
        app.key("Escape")

    def test_a_pasted_table_opens(self):
        app = self.open()
        subprocess.run(["xclip", "-selection", "clipboard"], input=b"a\tb\n1\tx\n2\ty\n3\tx\n",
                       stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
        app.key("ctrl+v")
        app.find("Pasted table · 3 rows · 2 attributes")


class Running(WindowTest):
    def test_a_changed_setting_reruns_without_flooding_the_history(self):
        app = self.open("iris.arff")
        app.tab("Cluster")
        app.key("ctrl+Return")
        app.find("1. k-means", "list item")
        for k in (4, 5, 1):
            app.set_number("Clusters", k)
        # With one cluster the error is the total of the range-scaled squares.
        self.assertEqual(app.score("SSE"), "41.14")
        history = app.search("*", "list item", app.find("History", "list"))
        self.assertEqual([row.get_name() for row in history], ["2. k-means", "1. k-means"])
        app.click("1. k-means", "list item")
        self.assertEqual(app.text("Clusters"), "3")
        app.click("Delete run 1")
        self.assertEqual(app.score("SSE"), "41.14")

    def test_a_result_for_another_scheme_says_so(self):
        app = self.open("iris.arff")
        app.tab("Cluster")
        app.run()
        app.choose("Scheme", "Fuzzy c-means")
        app.find("This result is for other settings.")
        app.click("Run Again")
        app.find("2. Fuzzy c-means", "list item")
        self.assertFalse(app.has("This result is for other settings."))

    def test_stop_ends_a_long_run_and_the_window_goes_on(self):
        with tempfile.TemporaryDirectory() as folder:
            large = f"{folder}/large.csv"
            subprocess.run([BUILD / "src/cli/adit-cli", "generate", "blobs rows=100000 columns=20",
                            "-o", large], check=True, capture_output=True)
            app = self.open(large)
        app.tab("Classify")
        app.choose("Scheme", "K*")
        app.click("Run", wait=False)
        app.click(app.find("Stop", below=app.status))
        app.find("Stopped: K*", below=app.status)
        app.run("Naive Bayes")
        app.find("1. Naive Bayes", "list item")

    def test_the_timeline_replays_the_run(self):
        app = self.open("iris.arff")
        app.tab("Cluster")
        app.run()
        app.click("First step")
        app.find("Step 1 of *")
        app.click("Next step")
        app.find("Step 2 of *")
        app.choose("Start from", "The first rows")
        app.find("2. k-means", "list item")
