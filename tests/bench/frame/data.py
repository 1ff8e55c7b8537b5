"""Seeded data. A recipe says what the rows are like; a sample is so many of them, in files."""

from __future__ import annotations

import abc
import dataclasses
import re
import string
import tempfile
from collections import Counter
from pathlib import Path
from typing import TypeAlias

import numpy as np
import polars as pl
from numpy.typing import NDArray

from frame.formats import arff_header, write_table

Matrix: TypeAlias = NDArray[np.float64]
Codes: TypeAlias = NDArray[np.int64]
Random: TypeAlias = np.random.Generator


@dataclasses.dataclass(frozen=True)
class Recipe(abc.ABC):
    rows: int  # at the usual size

    @abc.abstractmethod
    def write(self, path: Path, rows: int, world: Random, draw: Random) -> None:
        """Writes the format of the suffix. `world` is for what test rows share with the others."""


@dataclasses.dataclass(frozen=True)
class TableRecipe(Recipe):
    """Columns x0, x1 and on, then a nominal class if there is one."""

    columns: int
    missing: float = dataclasses.field(default=0, kw_only=True)  # the share of the inputs’ values
    decimals: int | None = dataclasses.field(default=5, kw_only=True)  # None: all 17 digits

    @abc.abstractmethod
    def make(self, rows: int, world: Random, draw: Random) -> pl.DataFrame:
        """A nominal column is an Enum."""

    def write(self, path: Path, rows: int, world: Random, draw: Random) -> None:
        table = self.make(rows, world, draw)
        if self.missing:
            table = table.with_columns(
                pl.when(pl.Series(draw.random(rows) >= self.missing)).then(pl.col(name))
                for name in table.columns if name != "class")
        write_table(table, path, self.decimals)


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
class Mixed(TableRecipe):
    """Labelled blobs, of which every other column is cut into labels."""

    def make(self, rows: int, world: Random, draw: Random) -> pl.DataFrame:
        table = Blobs(rows, self.columns, labelled=True).make(rows, world, draw)
        return table.with_columns(nominal(name, np.digitize(table[name], (-1, 0, 1)), 4)
                                  for name in table.columns[1:-1:2])


@dataclasses.dataclass(frozen=True)
class Records(TableRecipe):
    """Blobs after a distinct name and a time for each row, as a database exports them."""

    def make(self, rows: int, world: Random, draw: Random) -> pl.DataFrame:
        seconds = pl.Series(draw.integers(10**9, 2 * 10**9, size=rows))
        return Blobs(rows, self.columns).make(rows, world, draw).select(
            pl.format("id-{}", pl.int_range(rows)).alias("name"),
            pl.from_epoch(seconds).dt.strftime("%Y-%m-%d %H:%M:%S").alias("time"), pl.all())


def draw_words(rows: int, length: int, words: int, groups: int,
               draw: Random) -> tuple[Codes, Codes]:
    """Each row’s words and its class. Few words are common, and three a row tell the class."""
    classes = draw.integers(groups, size=rows)
    drawn = (words * draw.random((rows, length)) ** 3).astype(np.int64)
    drawn[:, :3] = (drawn[:, :3] // groups * groups + classes[:, None]) % words
    return drawn, classes


@dataclasses.dataclass(frozen=True)
class Texts(TableRecipe):
    """A text of 30 words, out of `columns` words, and its class."""

    def make(self, rows: int, world: Random, draw: Random) -> pl.DataFrame:
        drawn, classes = draw_words(rows, 30, self.columns, 4, draw)
        words = np.array(["".join(world.choice(list(string.ascii_lowercase), 6))
                          for _ in range(self.columns)])
        return pl.DataFrame([pl.Series("text", [" ".join(row) for row in words[drawn].tolist()]),
                             nominal("class", classes, 4)])


@dataclasses.dataclass(frozen=True)
class Words(Recipe):
    """Sparse counts of words, and a class; as .arff."""

    columns: int
    length: int = 30
    groups: int = 4

    def write(self, path: Path, rows: int, world: Random, draw: Random) -> None:
        drawn, classes = draw_words(rows, self.length, self.columns, self.groups, draw)
        schema = {f"x{i}": pl.Float64() for i in range(self.columns)}
        with path.open("w") as file:
            file.write(arff_header({**schema, "class": nominal("", classes, self.groups).dtype}))
            for words, label in zip(np.sort(drawn).tolist(), classes.tolist()):
                counts = "".join(f"{word} {count}," for word, count in Counter(words).items())
                file.write(f"{{{counts}{self.columns} v{label}}}\n")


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
    """Lines of item numbers (.dat, .basket), or of a basket and an item (.pairs).

    Each basket takes most items of `picks` of the `patterns`.
    """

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
            for number, (basket, mask) in enumerate(zip(items, kept)):
                held = basket[mask].tolist()
                if path.suffix == ".pairs":
                    file.writelines(f"{number},{item}\n" for item in held)
                else:
                    print(*held, sep=" " if path.suffix == ".dat" else ",", file=file)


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
            with tempfile.TemporaryDirectory(dir=path.parent) as drafts:
                self.recipe.write(Path(drafts, name),
                                  max(self.rows // 10, 1) if is_test else self.rows,
                                  np.random.default_rng(1), np.random.default_rng(2 + is_test))
                for draft in Path(drafts).iterdir():
                    draft.rename(path.with_name(draft.name))
        return path

    def inputs(self, name: str = "data.csv") -> Matrix:
        table = pl.read_csv(self.file(name)).drop("class", strict=False)
        return np.ascontiguousarray(table.to_numpy(), dtype=np.float64)

    def classes(self, name: str = "data.csv") -> Codes:
        labels = pl.read_csv(self.file(name), columns=["class"]).to_series()
        return np.asarray(labels.str.slice(1).cast(pl.Int64))
