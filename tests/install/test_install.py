"""What `meson install` gives, in a folder of its own."""

import os
import re
import shlex
import subprocess
import tempfile
import unittest
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("ADIT_BUILD", ROOT / "build"))
IRIS = ROOT / "data/examples/iris.arff"


class Installed(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        subprocess.run(["meson", "install", "-C", BUILD, "--no-rebuild", "--destdir", cls.folder],
                       check=True, capture_output=True)

    def file(self, pattern):
        (path,) = self.folder.rglob(pattern)
        return path

    def call(self, *arguments, **environment):
        result = subprocess.run(arguments, capture_output=True, text=True, cwd=self.folder,
                                env={**os.environ, **environment})
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)
        return result.stdout + result.stderr

    def test_the_desktop_file_is_valid_and_names_what_is_there(self):
        desktop = self.file("applications/*.desktop")
        self.assertEqual(self.call("desktop-file-validate", desktop), "")
        fields = dict(re.findall(r"^(\w+)=(.*)", desktop.read_text(), re.M))
        self.assertTrue(os.access(self.file("bin/" + fields["Exec"].split()[0]), os.X_OK))
        self.assertTrue(self.file(f"hicolor/scalable/apps/{fields['Icon']}.svg").is_file())

    def test_the_metainfo_is_valid(self):
        report = subprocess.run(["appstreamcli", "validate", "--no-net", "--no-color",
                                 self.file("*.metainfo.xml")], capture_output=True, text=True)
        self.assertIn("Validation", report.stdout)
        # The project has no web site to name.
        self.assertLessEqual(set(re.findall(r"^[EW]: \S+ (\S+)", report.stdout, re.M)),
                             {"url-homepage-missing"})

    def test_the_schema_and_the_translations_are_there(self):
        self.call("glib-compile-schemas", "--strict", "--dry-run", self.file("glib-2.0/schemas"))
        self.assertEqual(sorted(path.parts[-3] for path in self.folder.rglob("adit.mo")),
                         sorted((ROOT / "po/LINGUAS").read_text().split()))

    def test_a_double_click_opens_adit(self):
        share = self.file("mime/packages").parents[1]
        places = {"XDG_DATA_HOME": str(share), "XDG_CONFIG_HOME": str(self.folder),
                  "PATH": f"{self.file('bin/adit').parent}:{os.environ['PATH']}"}
        self.call("update-mime-database", share / "mime", **places)
        self.call("update-desktop-database", share / "applications")
        for name in ("iris.arff", "iris.xrff"):
            self.call(self.file("bin/adit-cli"), "convert", IRIS, "-o", name)
        for name in ("saved.adit", "renamed"):
            with zipfile.ZipFile(self.folder / name, "w") as workspace:
                workspace.writestr("mimetype", "application/x-adit-workspace")
        for name, kind in (("iris.arff", "text/x-arff"), ("iris.xrff", "application/x-xrff"),
                           ("saved.adit", "application/x-adit-workspace"),
                           ("renamed", "application/x-adit-workspace")):
            self.assertIn(kind, self.call("gio", "info", "-a", "standard::content-type", name,
                                          **places))
            self.assertIn("org.adit.Adit.desktop",
                          self.call("gio", "mime", kind, **places).splitlines()[0])

    def test_the_manual_page_has_every_option(self):
        page = self.file("man1/adit-cli.1").read_text().replace("\\-", "-")
        options = set(re.findall(r"--[a-z-]+", self.call(self.file("bin/adit-cli"), "--help")))
        self.assertEqual(set(re.findall(r"--[a-z-]+", page)), options)

    def test_the_example_builds_against_the_library(self):
        description = self.file("adit.pc")
        description.write_text(description.read_text().replace("prefix=", f"prefix={self.folder}"))
        flags = self.call("pkg-config", "--cflags", "--libs", description)
        self.call("cc", "-Wall", "-Werror", self.file("library-example.c"), *shlex.split(flags),
                  "-o", "example")
        output = self.call("./example", IRIS, "kmeans k=3 normalize=false restarts=20",
                           LD_LIBRARY_PATH=str(description.parents[1]))
        # The well-known optimum of the UCI copy of iris.
        self.assertEqual(sorted(re.findall(r"(\d+) rows", output)), ["38", "50", "62"])
        self.assertIn("78.941", output)
