"""The jobs, in a file a family. Each file has a list JOBS, and a new file needs no other change."""

import importlib
import pkgutil

from frame.job import Job


def all_jobs() -> list[Job]:
    return [job for family in pkgutil.iter_modules(__path__)
            for job in importlib.import_module(f"{__name__}.{family.name}").JOBS]
