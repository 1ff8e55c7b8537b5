"""Counts the single tests in meson's log, whose programs all speak TAP."""

import json
import re
import sys


def main(path: str) -> None:
    passed = failed = 0
    with open(path, encoding="utf-8") as log:
        for program in map(json.loads, log):
            output = program.get("stdout", "")
            passed += len(re.findall(r"^ok \d+ (?!.*# SKIP)", output, re.MULTILINE))
            failures = len(re.findall(r"^not ok ", output, re.MULTILINE))
            failed += max(failures, program["result"] != "OK")
    print(f"{passed} passed, {failed} failed")


if __name__ == "__main__":
    main(sys.argv[1])
