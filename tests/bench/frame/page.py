"""Puts the tables into the manual, with how and where they were measured."""

import importlib.metadata
import os
import platform
import re
import shlex
import subprocess
import textwrap
from collections.abc import Sequence
from pathlib import Path

HEADING = "## Results\n"
PYTHON_PEERS = ("scikit-learn", "scikit-learn-intelex", "fastcluster", "polars", "fim")
DEBIAN_PEERS = ("weka", "r-cran-kohonen", "r-cran-e1071")


def hardware() -> str:
    description = Path("/proc/cpuinfo").read_text()
    model = re.search(r"model name\s*: (.*)", description)
    vectors = next((name for flag, name in (("avx512f", "AVX-512"), ("avx2", "AVX2"))
                    if flag in description.split()), platform.machine())
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    return (f"{model[1] if model else 'a processor'} ({vectors}) with {memory / 2**30:.0f} GB of "
            f"memory, under {platform.freedesktop_os_release()['PRETTY_NAME']}")


def peer_versions() -> list[str]:
    installed = {package.name.replace("_", "-"): package.version
                 for package in importlib.metadata.distributions()}
    debian = subprocess.getoutput(shlex.join(
        ["dpkg-query", "-W", "-f", "${Package} ${source:Upstream-Version}\n", *DEBIAN_PEERS]))
    return [*(f"{name} {installed[name]}" for name in PYTHON_PEERS if name in installed),
            *(line for line in debian.splitlines() if line.startswith(DEBIAN_PEERS))]


def write_page(page: Path, tables: str, words: Sequence[str], threads: int) -> None:
    """Replaces the page's last section."""
    method = page.read_text().split(HEADING)[0]
    setting = (f"Made by `./run bench {shlex.join(words)}` with {threads} threads on {hardware()}. "
               f"The peers are {', '.join(peer_versions())}.")
    wrapped = textwrap.fill(setting, 100, break_on_hyphens=False)
    page.write_text(f"{method}{HEADING}\n{wrapped}\n\n{tables}\n")
