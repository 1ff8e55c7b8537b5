"""Copying and pasting commands, and exporting reports."""

import json
import os
import subprocess

from driver import BUILD, WindowTest

ROWS = "<b>a b;it's;$x & y\n" + "".join(
    f"{i % 7};{i * i % 11};{'<i>yes' if i % 7 + i % 3 > 4 else 'no & no'}\n" for i in range(40))


def put_on_clipboard(text):
    subprocess.run(["xclip", "-selection", "clipboard"], input=text.encode(),
                   stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)


def paste(app, text):
    put_on_clipboard(text)
    app.action("paste")


def run_clipboard(app):
    """The report of the command that Adit puts on the clipboard."""
    put_on_clipboard("")
    app.action("copy-command")
    line = app.until(lambda: subprocess.run(["xclip", "-selection", "clipboard", "-o"],
                                            capture_output=True, text=True).stdout, "command")
    printed = subprocess.check_output(["/bin/sh", "-c", line + " --json"], cwd="/",
                                      env={**os.environ, "PATH": str(BUILD / "src/cli")})
    return json.loads(printed)


class Commands(WindowTest):
    def assert_repeats(self, app):
        report = run_clipboard(app)
        self.assertAlmostEqual(float(app.score("Accuracy").rstrip("%")),
                               100 * report["correct"] / report["total"], delta=0.051)
        return report

    def test_a_command_goes_in_and_comes_out(self):
        app = self.open()
        data, test = app.folder / "-<b>it's $a & b.csv", app.folder / "new rows.csv"
        data.write_text(ROWS)
        test.write_text("".join(ROWS.splitlines(True)[:14]))
        app.action("open-uri", data.as_uri())
        paste(app, f"adit-cli classify 'ibk k=5' x --test '{test}' --filter "
                   '''"set-role attributes=\\"it's\\""''')
        app.find("Apply the Filters Too?")
        app.key("Return")
        app.action("run")
        report = self.assert_repeats(app)
        self.assertEqual((report["scheme"], report["total"]), ("ibk k=5", 13))

        put_on_clipboard("weka.clusterers.SimpleKMeans -N 4\n")
        app.key("ctrl+v")
        self.assertEqual(app.text("Clusters"), "4")
        paste(app, "kmeans <q>=4")
        app.find("kmeans has no option “<q>”*")
        app.key("Escape")

    def test_pasted_rows_are_read_from_the_saved_workspace(self):
        app = self.open()
        paste(app, ROWS)
        paste(app, "naive-bayes")
        app.action("run")
        app.action("copy-command")
        app.find("Save the Workspace First")
        app.key("Return")
        app.choose_file(app.folder / "my work.adit")
        self.assertEqual(self.assert_repeats(app)["total"], 40)
