"""Seeded data. A recipe says what the rows are like; a sample is so many of them, in files."""

from __future__ import annotations

import abc
import dataclasses
import re
from pathlib import Path

import numpy as np
import polars as pl
from numpy.typing import NDArray

Matrix = NDArray[np.float64]
Codes = NDArray[np.int64]
Random = np.random.Generator

DECIMALS = 5


@dataclasses.dataclass(frozen=True)
class Recipe(abc.ABC):
    rows: int  # at the usual size

    @abc.abstractmethod
    def write(self, path: Path, rows: int, world: Random, draw: Random) -> None:
        """Writes the format of the suffix. `world` is for what test rows share with the others."""


@dataclasses.dataclass(frozen=True)
class TableRecipe(Recipe):
    """Columns x0, x1 and on, then a nominal class if there is one; as .csv or .arff."""

    columns: int

    @abc.abstractmethod
    def make(self, rows: int, world: Random, draw: Random) -> pl.DataFrame:
        """A nominal column is an Enum."""

    def write(self, path: Path, rows: int, world: Random, draw: Random) -> None:
        table = self.make(rows, world, draw)
        with path.open("wb") as file:
            if path.suffix == ".arff":
                file.write(arff_header(table).encode())
                file.flush()
            table.write_csv(file, include_header=path.suffix == ".csv", float_precision=DECIMALS)


def arff_header(table: pl.DataFrame) -> str:
    lines = ["@relation bench"]
    for name, kind in table.schema.items():
        labels = ",".join(kind.categories) if isinstance(kind, pl.Enum) else None
        lines.append(f"@attribute {name} " + (f"{{{labels}}}" if labels else "numeric"))
    return "\n".join([*lines, "@data\n"])


def numeric(values: Matrix) -> pl.DataFrame:
    return pl.DataFrame(values, schema=[f"x{i}" for i in range(values.shape[1])], orient="row")


def nominal(name: str, codes: Codes, count: int) -> pl.Series:
    labels = [f"v{i}" for i in range(count)]
    return pl.Series(name, labels, dtype=pl.Enum(labels)).gather(codes)


@dataclasses.dataclass(frozen=True)
class Blobs(TableRecipe):
    """Overlapping Gaussian blobs of unit deviation, whose centres have the deviation `spread`."""

    groups: int = 8
    spread: float = 0.7
    labelled: bool = False

    def make(self, rows: int, world: Random, draw: Random) -> pl.DataFrame:
        centres = world.normal(0, self.spread, (self.groups, self.columns))
        groups = draw.integers(self.groups, size=rows)
        table = numeric(centres[groups] + draw.normal(size=(rows, self.columns)))
        return table.with_columns(nominal("class", groups, self.groups)) if self.labelled else table


@dataclasses.dataclass(frozen=True)
class Answers(TableRecipe):
    """Nominal rows, each the answers of its class with the share `noise` given at random."""

    values: int = 3
    groups: int = 4
    noise: float = 0.5

    def make(self, rows: int, world: Random, draw: Random) -> pl.DataFrame:
        typical = world.integers(self.values, size=(self.groups, self.columns))
        groups = draw.integers(self.groups, size=rows)
        shape = (rows, self.columns)
        codes = np.where(draw.random(shape) < self.noise, draw.integers(self.values, size=shape),
                         typical[groups])
        answers = [nominal(f"x{i}", codes[:, i], self.values) for i in range(self.columns)]
        return pl.DataFrame([*answers, nominal("class", groups, self.groups)])


@dataclasses.dataclass(frozen=True)
class Parts(TableRecipe):
    """Non-negative sums of `rank` parts, with a little noise."""

    rank: int

    def make(self, rows: int, world: Random, draw: Random) -> pl.DataFrame:
        parts = world.gamma(0.5, size=(self.rank, self.columns))
        amounts = draw.gamma(0.5, size=(rows, self.rank))
        return numeric(amounts @ parts + 0.5 * draw.random((rows, self.columns)))


@dataclasses.dataclass(frozen=True)
class Signals(TableRecipe):
    """As many mixtures of heavy-tailed signals as there are signals."""

    def make(self, rows: int, world: Random, draw: Random) -> pl.DataFrame:
        mixing = world.normal(size=(self.columns, self.columns))
        return numeric(draw.laplace(size=(rows, self.columns)) @ mixing)


@dataclasses.dataclass(frozen=True)
class Baskets(Recipe):
    """Lines of item numbers (.dat). Each takes most items of `picks` of the `patterns`."""

    items: int
    patterns: int
    pattern_size: int
    picks: int

    def write(self, path: Path, rows: int, world: Random, draw: Random) -> None:
        patterns = world.integers(self.items, size=(self.patterns, self.pattern_size))
        popularity = world.exponential(size=self.patterns)
        picked = draw.choice(self.patterns, (rows, self.picks), p=popularity / popularity.sum())
        items = np.sort(patterns[picked].reshape(rows, -1))
        kept = draw.random(items.shape) < 0.8
        kept[:, 0] = True
        kept[:, 1:] &= items[:, 1:] != items[:, :-1]
        with path.open("w") as file:
            for basket, mask in zip(items, kept):
                print(*basket[mask].tolist(), file=file)


@dataclasses.dataclass(frozen=True)
class Sample:
    recipe: Recipe
    rows: int
    folder: Path

    def file(self, name: str) -> Path:
        """`data.csv` is the rows, `test.csv` a tenth as many more, and others are for output.

        Any suffix that the recipe writes will do. The rows are made once, and kept in the folder.
        """
        key = re.sub(r"[^\w.]+", "-", repr(dataclasses.replace(self.recipe, rows=self.rows)))
        path = self.folder / key.strip("-") / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.stem in ("data", "test") and not path.exists():
            is_test = path.stem == "test"
            partial = path.with_stem("partial")
            self.recipe.write(partial, max(self.rows // 10, 1) if is_test else self.rows,
                              np.random.default_rng(1), np.random.default_rng(2 + is_test))
            partial.rename(path)
        return path

    def inputs(self, name: str = "data.csv") -> Matrix:
        table = pl.read_csv(self.file(name)).drop("class", strict=False)
        return np.ascontiguousarray(table.to_numpy(), dtype=np.float64)

    def classes(self, name: str = "data.csv") -> Codes:
        labels = pl.read_csv(self.file(name), columns=["class"]).to_series()
        return np.asarray(labels.str.slice(1).cast(pl.Int64))
