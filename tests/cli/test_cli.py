"""adit-cli as scripts call it. The figures are Weka's, or the textbook's."""

import csv
import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
CLI = Path(os.environ.get("ADIT_BUILD", ROOT / "build")) / "src/cli/adit-cli"
IRIS, DIABETES, WEATHER = (ROOT / "data/examples" / f"{name}.arff"
                           for name in ("iris", "diabetes", "weather.nominal"))


def call(*arguments):
    return subprocess.run([CLI, *map(str, arguments)], capture_output=True, text=True)


class CommandLine(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def report(self, *arguments):
        result = call(*arguments, "--json")
        self.assertEqual(result.returncode, 0, result.stderr)
        report = json.loads(result.stdout)
        self.assertIsInstance(report["warnings"], list)
        self.assertIn("load", report["seconds"])
        return report

    def rows(self, name):
        with open(self.folder / name, newline="", encoding="utf-8-sig") as file:
            return list(csv.DictReader(file))

    def test_list_has_every_kind(self):
        kinds = {scheme["id"]: scheme["kind"] for scheme in self.report("list")["schemes"]}
        self.assertEqual([kinds[name] for name in ("pca", "ibk", "apriori", "som")],
                         ["filter", "classify", "associate", "cluster"])

    def test_help_gives_options_and_citation(self):
        text = call("help", "kmeans").stdout
        self.assertIn("restarts", text)
        self.assertIn("Lloyd", text)

    def test_info(self):
        report = self.report("info", IRIS)
        first, last = report["attributes"][0], report["attributes"][-1]
        self.assertEqual((report["rows"], first["type"], first["missing"]), (150, "numeric", 0))
        self.assertAlmostEqual(first["mean"], 5.843333, 6)
        self.assertEqual(last["labels"], ["Iris-setosa", "Iris-versicolor", "Iris-virginica"])

    def test_convert_keeps_the_table(self):
        self.report("convert", WEATHER, "-o", self.folder / "weather.csv")
        rows = self.rows("weather.csv")
        self.assertEqual((len(rows), rows[2]["outlook"], rows[2]["play"]), (14, "overcast", "yes"))

    def test_classify_on_wekas_folds(self):
        for scheme in ("naive-bayes", "weka.classifiers.bayes.NaiveBayes"):
            report = self.report("classify", scheme, DIABETES)
            self.assertEqual((report["correct"], report["total"]), (586, 768))
        self.assertEqual(report["confusion"], [[422, 78], [104, 164]])
        self.assertAlmostEqual(report["rmse"], 0.4168, 4)

    def test_test_modes_and_predictions(self):
        self.assertEqual(self.report("classify", "ib1", IRIS, "--training")["correct"], 150)
        self.assertEqual(self.report("classify", "ib1", IRIS, "--split", 66)["total"], 51)
        self.report("classify", "naive-bayes laplace=0", WEATHER, "--test", WEATHER,
                    "--predictions", self.folder / "out.csv")
        first = self.rows("out.csv")[0]
        yes, no = 2 / 9 * 2 / 9 * 3 / 9 * 6 / 9 * 9 / 14, 3 / 5 * 2 / 5 * 4 / 5 * 2 / 5 * 5 / 14
        self.assertEqual((first["actual"], first["predicted"]), ("no", "no"))
        self.assertAlmostEqual(float(first["p_yes"]), yes / (yes + no), 12)

    def test_a_filter_is_refitted_in_each_fold(self):
        report = self.report("classify", "naive-bayes", DIABETES, "--filter",
                             "weka.filters.supervised.attribute.Discretize")
        self.assertEqual(report["correct"], 571)

    def test_associate(self):
        report = self.report("associate", "apriori min-support-count=2 min-confidence=1", WEATHER)
        self.assertEqual(report["itemsets_by_size"], [12, 47, 39, 6])
        self.assertEqual(len(report["rules"]), 58)
        self.assertLessEqual({"premise", "consequence", "count", "confidence", "lift"},
                             set(report["rules"][0]))

    def test_cluster_with_assignments_and_plots(self):
        plots = [self.folder / f"plot.{kind}" for kind in ("png", "svg", "pdf")]
        report = self.report("cluster", "weka.clusterers.SimpleKMeans -N 3", IRIS,
                             "--assignments", self.folder / "out.csv",
                             *(f"--plot=scatter={plot}" for plot in plots))
        self.assertEqual((report["sizes"], report["iterations"]), ([61, 50, 39], 6))
        self.assertAlmostEqual(report["sse"], 6.998114004826762, 10)
        self.assertEqual(sum(row["cluster"] == "2" for row in self.rows("out.csv")), 50)
        self.assertEqual([plot.read_bytes()[:4] for plot in plots], [b"\x89PNG", b"<?xm", b"%PDF"])

    def test_class_and_ignore(self):
        report = self.report("classify", "one-r", WEATHER, "--class", "outlook", "--ignore", "play")
        self.assertEqual(len(report["confusion"]), 3)
        self.assertNotIn("adjusted_rand", self.report("cluster", "kmeans", IRIS, "--class", "none"))

    def test_filter_writes_its_output(self):
        report = self.report("filter", "pca components=2", IRIS, "-o", self.folder / "out.csv")
        self.assertAlmostEqual(report["explained_variance"][0], 2.91082 / 4, 5)
        self.assertEqual(len(self.rows("out.csv")[0]), 3)

    def test_threads_do_not_change_a_result(self):
        one, two = (self.report("cluster", "em k=3", DIABETES, "--seed", 7, "--threads", threads)
                    for threads in (1, 2))
        self.assertEqual({**one, "seconds": 0}, {**two, "seconds": 0})

    def test_bad_data_names_the_line(self):
        bad = self.folder / "bad.arff"
        bad.write_text("@relation r\n@attribute a numeric\n@data\n1\nmany\n")
        result = call("info", bad)
        self.assertEqual((result.returncode, result.stdout), (1, ""))
        self.assertRegex(result.stderr, r"bad\.arff:5: .*many")

    def test_a_bad_call_names_the_fault(self):
        for arguments, named in ((("cluster", "kmeens", IRIS), "kmeens"),
                                 (("cluster", "kmeans kay=3", IRIS), "kay"),
                                 (("cluster", "weka.clusterers.SimpleKMeans -Q", IRIS), "-Q"),
                                 (("classify", "ibk", IRIS, "--class", "colour"), "colour"),
                                 (("dance",), "dance")):
            result = call(*arguments)
            self.assertEqual(result.returncode, 2, arguments)
            self.assertIn(named, result.stderr)
