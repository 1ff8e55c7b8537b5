"""Reports, as adit-cli writes them and as a browser or a PDF reader then finds them."""

import base64
import subprocess
import tempfile
import unittest
import xml.etree.ElementTree as ElementTree
from pathlib import Path

from test_cli import IRIS, call

NAMES = ["<b>Ύψος</b>", "širina &amp; đ", "<script>x</script>"]
LABELS = ["<i>čžć", "α&ω"]
FILE = "<img src=x> & <u>.csv"
TAGS = set("html head meta style title body h1 h2 h3 p div b span table thead tr th td img".split())


class Reports(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def write(self, name, *arguments):
        result = call(*arguments, "--report", self.folder / name)
        self.assertEqual(result.returncode, 0, result.stderr)
        return self.folder / name

    def texts(self, *arguments):
        """The page's tree, and the words of the page and of the PDF."""
        page = ElementTree.parse(self.write("out.html", *arguments)).getroot()
        printed = subprocess.run(["pdftotext", "-layout", self.write("out.pdf", *arguments), "-"],
                                 capture_output=True, text=True, check=True).stdout
        return page, [" ".join(text.split()) for text in (" ".join(page.itertext()), printed)]

    def test_names_stay_text(self):
        data = self.folder / FILE
        data.write_text(",".join(NAMES) + "\n"
                        + "".join(f"{i},{i * i % 7},{LABELS[i > 9]}\n" for i in range(20)))
        for command in (["classify", "naive-bayes"], ["cluster", "kmeans k=2"]):
            page, texts = self.texts(*command, data)
            self.assertLessEqual({element.tag for element in page.iter()}, TAGS)
            for text in texts:
                for name in [*NAMES, *LABELS, FILE]:
                    self.assertIn(name, text)
            figures = [image.get("src").split(",") for image in page.iter("img")]
            self.assertGreaterEqual(len(figures), 2)
            for kind, drawing in figures:
                self.assertEqual(kind, "data:image/svg+xml;base64")
                root = ElementTree.fromstring(base64.b64decode(drawing))
                self.assertTrue(root.tag.endswith("svg"))

    def test_it_has_the_data_settings_scores_and_chosen_views(self):
        # Every row is its own nearest neighbour.
        _, texts = self.texts("classify", "ibk k=1", IRIS, "--training", "--filter", "standardize",
                              "--plot", f"boundary={self.folder}/plot.svg")
        for text in texts:
            for part in ("iris.arff · 150 rows · 5 attributes", "Filter 1 Standardi",
                         "Training set",
                         "Correctly classified 150", "Iris-versicolor 0 50 0", "Boundary"):
                self.assertIn(part, text)

    def test_a_long_table_is_cut_and_says_so(self):
        scheme = "apriori min-support-count=2 min-confidence=0.1 rules=130"
        _, texts = self.texts("associate", scheme, "example:weather.nominal.arff")
        for text in texts:
            self.assertIn("Rows shown: the first 100 of 130.", text)

    def test_a_bad_name_or_place_is_refused(self):
        result = call("cluster", "kmeans", IRIS, "--report", self.folder / "out.doc")
        self.assertEqual(result.returncode, 2)
        self.assertIn(".html or .pdf", result.stderr)
        result = call("cluster", "kmeans", IRIS, "--report", self.folder / "none" / "out.pdf")
        self.assertEqual(result.returncode, 1)
        self.assertEqual(list(self.folder.iterdir()), [])
