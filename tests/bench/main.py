"""Times Adit beside its peers on seeded data, and then the window, and prints a table of each.

Without a name it runs the core jobs and the window. Ends with status 1 if anything is flagged.
"""

import argparse
import fnmatch
import os
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from catalogue import catalogue_jobs
from frame.job import Job, Rig, Size
from frame.layout import show_seconds
from frame.page import write_page
from frame.results import Result, flag_growth, measure, table
from jobs import listed_jobs

HERE = Path(__file__).resolve().parent
WINDOW = "window"


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="./run bench", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME",
                        help="the jobs whose name starts so; * and ? are wildcards. "
                        "“every/” is each scheme, view, reader and writer, "
                        f"and “{WINDOW}” the window")
    parser.add_argument("--shapes", action="store_true",
                        help="add the jobs that meet the peers on other shapes of data")
    parser.add_argument("--write", action="store_true",
                        help="put the tables into docs/performance.md")
    parser.add_argument("--cli", type=Path, required=True, help="the path of adit-cli")
    parser.add_argument("--size", action="append", choices=[*Size.__members__, "all"],
                        help="may be repeated; growth is judged between sizes (usual)")
    parser.add_argument("--threads", type=int, default=len(os.sched_getaffinity(0)),
                        help="for Adit and the peers alike (%(default)s)")
    parser.add_argument("--timeout", type=float, default=120, metavar="SECONDS",
                        help="for each process (%(default)s)")
    parser.add_argument("--data", type=Path, metavar="FOLDER",
                        help="keep the generated data here, for the next run")
    parser.add_argument("--no-peers", action="store_true", help="time Adit alone")
    parser.add_argument("--list", action="store_true", help="print the jobs’ names")
    return parser.parse_args()


def given_words(arguments: argparse.Namespace) -> list[str]:
    """The arguments that decide what the tables hold."""
    return [*arguments.names, *["--shapes"] * arguments.shapes,
            *(f"--size={size}" for size in arguments.size or ()),
            *["--no-peers"] * arguments.no_peers, "--write"]


def run(jobs: Sequence[Job], sizes: Sequence[Size], rig: Rig, with_peers: bool) -> list[Result]:
    results: list[Result] = []
    for job in jobs:
        for size in sizes:
            result = measure(job, size, rig, with_peers)
            results.append(result)
            if size is not sizes[0]:
                flag_growth(results[-2], result)
            print(f"{job.name}, {size.name}:",
                  *[show_seconds(result.adit.seconds)] if result.adit else [], *result.flags,
                  file=sys.stderr)
    return results


def choose_jobs(arguments: argparse.Namespace) -> list[Job]:
    core, shapes = listed_jobs("JOBS"), listed_jobs("OTHER_SHAPES")
    if not arguments.names:
        return core + shapes if arguments.shapes else core
    return [job for job in core + shapes + catalogue_jobs(arguments.cli.resolve())
            if any(fnmatch.fnmatch(job.name, f"{name}*") for name in arguments.names)]


def time_window(with_peers: bool) -> tuple[str, bool]:
    """Its table, and whether that has a flag. The driver needs the system's Python."""
    finished = subprocess.run([HERE.parent / "window" / "session", "/usr/bin/python3",
                               HERE / "window.py", *["--no-peers"] * (not with_peers)],
                              stdout=subprocess.PIPE, text=True)
    return finished.stdout.strip(), finished.returncode != 0


def main() -> int:
    arguments = parse_arguments()
    jobs = choose_jobs(arguments)
    with_window = not arguments.names or WINDOW in arguments.names
    if not jobs and not with_window:
        sys.exit("No job has such a name; --list '*' prints them.")
    if arguments.list:
        print(*(job.name for job in jobs), *[WINDOW] * with_window, sep="\n")
        return 0
    sizes = [size for size in Size if {size.name, "all"} & set(arguments.size or ["usual"])]
    with tempfile.TemporaryDirectory(prefix="adit-bench-") as scratch:
        rig = Rig(arguments.cli.resolve(), (arguments.data or Path(scratch)).resolve(),
                  arguments.threads, arguments.timeout)
        results = run(jobs, sizes, rig, not arguments.no_peers)
    window, window_flagged = time_window(not arguments.no_peers) if with_window else ("", False)
    tables = "\n\n".join(filter(None, [table(results), window]))
    print(tables)
    if arguments.write:
        write_page(HERE.parents[1] / "docs" / "performance.md", tables, given_words(arguments),
                   arguments.threads)
    return int(window_flagged or any(result.flags for result in results))


if __name__ == "__main__":
    sys.exit(main())
