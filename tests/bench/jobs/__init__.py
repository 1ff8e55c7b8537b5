"""The jobs with peers, in a file a family; a new file needs no other change.

Each file has a list JOBS for the core table, and may have a list OTHER_SHAPES.
"""

import importlib
import pkgutil

from frame.job import Job


def listed_jobs(list_name: str) -> list[Job]:
    return [job for family in pkgutil.iter_modules(__path__)
            for job in getattr(importlib.import_module(f"{__name__}.{family.name}"), list_name, [])]
