"""Runs one file of unittest cases and reports in TAP, as the C tests do."""

import sys
import unittest
from pathlib import Path


class TapResult(unittest.TestResult):
    def startTest(self, test):
        super().startTest(test)
        self.known = len(self.errors), len(self.failures)

    def stopTest(self, test):
        super().stopTest(test)
        problems = self.errors[self.known[0]:] + self.failures[self.known[1]:]
        print("not ok" if problems else "ok", self.testsRun, test.id(), flush=True)


def main(path):
    sys.path.insert(0, str(path.parent))
    result = TapResult()
    unittest.defaultTestLoader.loadTestsFromName(path.stem).run(result)
    print(f"1..{result.testsRun}")
    for test, trace in result.errors + result.failures:
        print(test, trace, sep="\n", file=sys.stderr)
    return not result.wasSuccessful() or result.testsRun == 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
