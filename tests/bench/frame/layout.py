"""Times and tables as text."""

from collections.abc import Container, Sequence


def show_seconds(seconds: float) -> str:
    return f"{1000 * seconds:.3g} ms" if seconds < 0.9995 else f"{seconds:.3g} s"


def markdown(rows: Sequence[Sequence[str]], text_columns: Container[int]) -> str:
    """Padded, so that it reads in a terminal too. The first row is the headings."""
    columns = [[cell.ljust(width) if i in text_columns else cell.rjust(width)
                for cell in (column[0], "-" * (width - 1) + "-:"[i not in text_columns],
                             *column[1:])]
               for i, column in enumerate(zip(*rows)) if any(column[1:])
               for width in [max(map(len, column))]]
    return "\n".join("| " + " | ".join(row) + " |" for row in zip(*columns))
