"""Times Adit beside its peers on seeded data, and prints one table.

Ends with status 1 if any job is flagged.
"""

import argparse
import fnmatch
import os
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from frame.job import Job, Rig, Size
from frame.results import Result, flag_growth, measure, table
from jobs import all_jobs


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="./run bench", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME",
                        help="only the jobs whose name contains this; * and ? are wildcards")
    parser.add_argument("--cli", type=Path, required=True, help="the path of adit-cli")
    parser.add_argument("--size", action="append", choices=[*Size.__members__, "all"],
                        help="may be repeated; growth is judged between sizes (usual)")
    parser.add_argument("--threads", type=int, default=len(os.sched_getaffinity(0)),
                        help="for Adit and the peers alike (%(default)s)")
    parser.add_argument("--timeout", type=float, default=300, metavar="SECONDS",
                        help="for each process (%(default)s)")
    parser.add_argument("--data", type=Path, metavar="FOLDER",
                        help="keep the generated data here, for the next run")
    parser.add_argument("--no-peers", action="store_true", help="time Adit alone")
    parser.add_argument("--list", action="store_true", help="print the jobs’ names")
    return parser.parse_args()


def run(jobs: Sequence[Job], sizes: Sequence[Size], rig: Rig, with_peers: bool) -> list[Result]:
    results: list[Result] = []
    for job in jobs:
        for size in sizes:
            print(f"{job.name}, {size.name}", file=sys.stderr)
            results.append(measure(job, size, rig, with_peers))
            if size is not sizes[0]:
                flag_growth(results[-2], results[-1])
    return results


def main() -> int:
    arguments = parse_arguments()
    jobs = [job for job in all_jobs()
            if any(fnmatch.fnmatch(job.name, f"*{name}*") for name in arguments.names or [""])]
    if not jobs:
        sys.exit("No job has such a name; --list prints them.")
    if arguments.list:
        print(*(job.name for job in jobs), sep="\n")
        return 0
    sizes = [size for size in Size if {size.name, "all"} & set(arguments.size or ["usual"])]
    with tempfile.TemporaryDirectory(prefix="adit-bench-") as scratch:
        rig = Rig(arguments.cli.resolve(), (arguments.data or Path(scratch)).resolve(),
                  arguments.threads, arguments.timeout)
        results = run(jobs, sizes, rig, not arguments.no_peers)
    print(table(results))
    return int(any(result.flags for result in results))


if __name__ == "__main__":
    sys.exit(main())
