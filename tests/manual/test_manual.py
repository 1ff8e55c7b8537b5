"""The manual says what the programs do."""

import os
import re
import shlex
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
CLI = Path(os.environ.get("ADIT_BUILD", ROOT / "build")).resolve() / "src/cli/adit-cli"
DOCS = ROOT / "docs"


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


class Manual(unittest.TestCase):
    def test_the_scheme_reference_is_current(self):
        current = subprocess.check_output([DOCS / "write-schemes", CLI], text=True)
        self.assertTrue((DOCS / "schemes.md").read_text() == current,
                        "Run: docs/write-schemes build/src/cli/adit-cli > docs/schemes.md")

    def test_every_link_leads_somewhere(self):
        for page in [*DOCS.glob("*.md"), *ROOT.glob("*.md")]:
            for name, anchor in re.findall(r"\]\(([^):#]*)#?([^):]*)\)", page.read_text()):
                target = page.parent / name if name else page
                self.assertTrue(target.exists(), f"{page.name} links to {name}")
                if anchor:
                    self.assertIn(anchor, anchors(target), page.name)

    def test_the_command_line_page_has_every_option(self):
        options = re.findall(r"--[a-z-]+", subprocess.check_output([CLI, "--help"], text=True))
        named = re.findall(r"--[a-z][a-z-]+", (DOCS / "command-line.md").read_text())
        self.assertEqual(set(named), set(options))

    def test_the_examples_of_commands_run(self):
        folder = self.enterContext(tempfile.TemporaryDirectory())
        shutil.copytree(ROOT / "data/examples", folder, dirs_exist_ok=True)
        for name in ("command-line.md", "from-weka.md"):
            commands = re.findall(r"^adit-cli (.*)", (DOCS / name).read_text(), re.M)
            self.assertTrue(commands)
            for command in commands:
                result = subprocess.run([CLI, *shlex.split(command)], cwd=folder,
                                        capture_output=True, text=True)
                self.assertEqual(result.returncode, 0, f"{command}\n{result.stderr}")
