"""Writing many rows in one statement.

Never use `executemany` in a transaction. On PostgreSQL it is a pipeline, in which a session does
not count as idle, so a process that froze there would keep its locks and nobody could take over.
"""

from collections.abc import Iterator, Sequence
from typing import Any

# SQLite takes 32,766.
_MOST_PARAMETERS = 30_000


def as_values(rows: Sequence[Sequence[Any]]) -> Iterator[tuple[str, list[Any]]]:
    """Yield a VALUES clause and its parameters: once, unless there are thousands of rows."""
    if not rows:
        return
    places = f"({', '.join(['%s'] * len(rows[0]))})"
    most = _MOST_PARAMETERS // len(rows[0])
    for start in range(0, len(rows), most):
        batch = rows[start : start + most]
        yield f"VALUES {', '.join([places] * len(batch))}", [it for row in batch for it in row]
