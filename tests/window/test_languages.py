"""Croatian and Greek: people see their own words and numbers, and files do not change."""

import gettext
import json
import os
import re
import subprocess
import tempfile
import unittest
import zipfile
from pathlib import Path

from driver import BUILD, EXAMPLES, App

LOCALES = ("hr_HR", "el_GR")
SESSION = Path(os.environ["ADIT_SESSION"])
IRIS = EXAMPLES / "iris.arff"


def environment(locale):
    """The variables that choose a locale, which is compiled here as few machines have it."""
    name = f"{locale}.UTF-8"
    if locale == "C":
        return {"LC_ALL": name}
    if not (SESSION / name).exists():
        subprocess.run(["localedef", "-i", locale, "-f", "UTF-8", SESSION / name], check=True)
    return {"LC_ALL": name, "LOCPATH": str(SESSION), "ADIT_LOCALE_DIR": str(BUILD / "po")}


def translator(locale):
    """Looks a text up in the catalogue, and fails if it has stayed English."""
    if locale == "C":
        return str
    catalogue = gettext.translation("adit", BUILD / "po", [locale])

    def translate(text):
        own = catalogue.gettext(text)
        if own == text:
            raise AssertionError(f"“{text}” is not translated for {locale}")
        return own
    return translate


def decimal(locale, number):
    return number if locale == "C" else number.replace(".", ",")


def workspace_contents(path):
    """All but the times taken, and the steps' sentences, which are in the user's language."""
    with zipfile.ZipFile(path) as archive:
        return (re.sub(r' (seconds|sentence)="[^"]*"', "", archive.read("workspace.xml").decode()),
                archive.read("arrays.bin"))


def save(app, action, name):
    path = app.folder / name
    app.action(action)
    app.until(lambda: app.root.get_child_count() > 1, "file dialog")
    app.key("ctrl+a")
    app.type(str(path))
    app.until(lambda: path.exists() or app.key("Return"), "saved file")
    app.until(lambda: app.root.get_child_count() == 1, "end to the file dialog")
    return path


def copied_command(app):
    subprocess.run(["xclip", "-selection", "clipboard"], input=b"", check=True,
                   stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    app.action("copy-command")
    return app.until(lambda: subprocess.run(["xclip", "-selection", "clipboard", "-o"],
                                            capture_output=True, text=True).stdout, "command")


class Languages(unittest.TestCase):
    maxDiff = None

    def assert_same_as_in_c(self, work):
        plain = work("C")
        for locale in LOCALES:
            for name, made in work(locale).items():
                self.assertEqual(made, plain[name], f"{name} in {locale}")
        return plain

    def use_window(self, locale):
        _ = translator(locale)
        with App(IRIS, environment=environment(locale)) as app:
            app.find(f"{_('Mean')}: {decimal(locale, '5.843')}*")  # Fisher's mean sepal length.
            app.action("tab", "cluster")
            app.choose(_("Scheme"), _("Fuzzy c-means"))
            app.click_at(*app.point(app.find(_("Fuzziness"), "spin button"), x=0.2))
            app.key("ctrl+a")
            app.type(decimal(locale, "1.750"))
            app.key("Tab", "ctrl+Return")
            self.assertEqual(app.text(_("Fuzziness")), decimal(locale, "1.75"))
            self.assertEqual(app.score(_("Silhouette"))[:2], decimal(locale, "0."))
            return {"command": copied_command(app),
                    "csv": save(app, "save-data", "saved.csv").read_text(),
                    "workspace": workspace_contents(save(app, "save", "saved.adit"))}

    def test_the_window(self):
        made = self.assert_same_as_in_c(self.use_window)
        self.assertIn("=1.75", made["command"])
        self.assertIn("\n5.1,3.5,1.4,0.2,Iris-setosa", made["csv"])

    def use_command_line(self, locale):
        _ = translator(locale)
        folder = Path(tempfile.mkdtemp(dir=SESSION))

        def call(*arguments):
            return subprocess.run([BUILD / "src/cli/adit-cli", *arguments], cwd=folder, text=True,
                                  env={**os.environ, **environment(locale)}, capture_output=True,
                                  check=True).stdout

        # Weka’s NaiveBayesSimple gets 143 of the 150 right.
        text = call("classify", "naive-bayes", IRIS)
        self.assertRegex(text, rf"{_('Accuracy')}\W+{re.escape(decimal(locale, '95.3'))}")
        made = {}
        for arguments in (
            ("classify", "naive-bayes laplace=0.5", "--predictions", "predictions.csv"),
            ("classify", "decision-tree"),
            ("cluster", "em k=3", "--assignments", "clusters.csv"),
            ("associate", "apriori", "--filter", "discretize", "-o", "rules.csv"),
            ("filter", "pca", "-o", "components.arff"),
            ("filter", "discretize", "-o", "ranges.xrff"),
        ):
            made[arguments] = {**json.loads(call(*arguments, IRIS, "--json")), "seconds": None}
        call("convert", IRIS, "-o", "iris.arff")
        return {**made, **{path.name: path.read_text() for path in folder.iterdir()}}

    def test_the_command_line(self):
        made = self.assert_same_as_in_c(self.use_command_line)
        self.assertIn("\n5.1,3.5,1.4,0.2,Iris-setosa", made["iris.arff"])
