"""Saving, reopening, the question about unsaved work, and the start after a crash."""

import os
import shutil
import tempfile
from pathlib import Path

from driver import EXAMPLES, ROOT, App, WindowTest


class Workspaces(WindowTest):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp(dir=os.environ["ADIT_SESSION"]))

    def test_everything_is_as_it_was_without_the_data_file(self):
        data = shutil.copy(EXAMPLES / "iris.arff", self.folder)
        with App(data) as app:
            app.tab("Classify")
            app.run()
            app.tab("Visualize")
            app.choose("Projection", "Principal components")
            app.tab("Cluster")
            app.run()
            app.set_text("Name of cluster 2", "Μικρά")
            app.click_at(*app.point("Name of cluster 2"))
            app.key("Return")
            app.click("50 rows")
            app.click("Profiles")
            app.choose("Show", "Parallel coordinates")
            app.key("ctrl+s")
            app.choose_file(self.folder / "study")
            app.find("study.adit – Adit")
        os.remove(data)
        app = self.open(self.folder / "study.adit")
        self.assertEqual(app.score("SSE"), "6.998")
        self.assertEqual(app.text("Name of cluster 2"), "Μικρά")
        self.assertLessEqual({"50 rows selected", "Parallel coordinates", "study.adit – Adit"},
                             set(app.texts()))
        app.click("First step")
        app.find("Step 1 of *")
        app.tab("Classify")
        self.assertEqual(app.score("Accuracy"), "95.3%")  # Weka’s NaiveBayesSimple gets 143.
        app.tab("Visualize")
        self.assertTrue(app.has("Apply to the Data"))

    def test_unsaved_work_is_not_replaced_or_closed_unasked(self):
        app = self.open("iris.arff")
        app.tab("Cluster")
        app.run()
        app.key("ctrl+w")
        app.find("Save the Workspace?")
        app.key("Escape")
        app.action("open-example", "vote.arff")
        app.find("Save the Workspace?")
        app.key("Escape")
        app.find("• iris.arff – Adit")
        app.action("open-example", "vote.arff")
        app.discard()
        app.find("vote.arff – Adit")

    def test_work_is_offered_after_a_crash(self):
        state = {"XDG_STATE_HOME": str(self.folder)}
        crashing = App(EXAMPLES / "iris.arff", environment=state)
        crashing.tab("Cluster")
        crashing.run()
        crashing.until(lambda: list(self.folder.glob("adit/recovery/*.adit")), "copy")
        crashing.process.kill()
        crashing.process.wait()
        with App(environment=state) as app:
            app.find("Restore Unsaved Work?")
            app.key("alt+r")
            self.assertEqual(app.score("SSE"), "6.998")
            app.find("• iris.arff – Adit")
        self.assertEqual(list(self.folder.glob("adit/recovery/*")), [])

    def test_the_first_format_opens_and_a_damaged_file_changes_nothing(self):
        kept = ROOT / "tests/data/workspaces/version-1.adit"
        app = self.open(kept)
        app.find("version-1.adit – Adit")
        damaged = self.folder / "damaged.adit"
        damaged.write_bytes(kept.read_bytes()[:5000])
        app.action("open-uri", damaged.as_uri())
        app.find("damaged.adit: The workspace is damaged.*")
        app.key("Escape")
        app.find("version-1.adit – Adit")
