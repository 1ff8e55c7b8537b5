"""Runs one file of unittest cases and reports in TAP, as the C tests do."""

import re
import sys
import unittest
from pathlib import Path

# GTK 4.8 now and then warns about its own file dialog as that opens, or about a tooltip that loses
# its place. A test that dies of either gets a second try, which a fault of ours would fail too.
TOOLKIT_RACES = re.compile(r"in choose_file.*Trying to snapshot GtkButton|gdk_monitor_get_geometry",
                           re.DOTALL)


def cases(suite):
    for member in suite:
        yield from cases(member) if isinstance(member, unittest.TestSuite) else [member]


def problems_of(suite):
    result = unittest.TestResult()
    suite.run(result)
    return "".join(trace for _, trace in result.errors + result.failures)


def main(path):
    sys.path.insert(0, str(path.parent))
    loader = unittest.defaultTestLoader
    tests = list(cases(loader.loadTestsFromName(path.stem)))
    failed = not tests
    for number, test in enumerate(tests, 1):
        problems = problems_of(unittest.TestSuite([test]))
        if TOOLKIT_RACES.search(problems):
            print(f"Trying again after:\n{problems}", file=sys.stderr)
            problems = problems_of(loader.loadTestsFromName(test.id()))
        print("not ok" if problems else "ok", number, test.id(), flush=True)
        print(problems, end="", file=sys.stderr)
        failed = failed or bool(problems)
    print(f"1..{len(tests)}")
    return failed


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
