"""The records that pass between the planner and its hosts, Python and dbt."""

from dataclasses import dataclass, field

FORMAT_VERSION = 1


@dataclass(frozen=True, kw_only=True)
class Source:
    """The rows to read."""

    relation: str = ""
    """SQL that can follow FROM: a table's name, already quoted, or a subquery in brackets."""
    query: str = ""
    """In place of `relation`: a SELECT that is costly to repeat, such as one that reads a file. It becomes a CTE."""
    columns: list[str] = field(default_factory=list)
    """The column names, `position` left out, where the host knows them."""
    position: str = ""
    """A column of row numbers from 1 that the host has added. It is the default `id` and is output only if kept."""
    row_key: str = ""
    """Where there is no `position`: a column that `*` leaves out, and that the host knows to tell all rows apart."""
    spare_columns: int = 0
    """With a `row_key`: how many columns of these rows the engine has the memory to hold."""
    keep_order: bool = False
    """Whether to sort the output by `position`."""
    all_text: bool = False
    """Whether every column is text as typed in a file, so that times and orders have to be parsed."""


@dataclass(frozen=True, kw_only=True)
class StoredRow:
    """One row of the encodings. The fields are the table's columns, in order."""

    feature: str
    kind: str
    """`level`, `infrequent` (a level in the pool), `missing` or `unknown`."""
    level: str | None
    row_count: float
    value: float | None
    format_version: int
    fingerprint: str


@dataclass(frozen=True, kw_only=True)
class Encodings:
    """Where the fitted values are: in a relation, or at hand, to be written into the SQL."""

    relation: str = ""
    rows: list[StoredRow] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True)
class FoundLevel:
    """One row of the answer to `levels_query`. The fields are its columns, in order."""

    feature: str
    kind: str
    """`level`, `infrequent` (the pool) or `missing`."""
    level: str | None
    """None for the pool, for NULL, and for the last of the levels that are only counted."""
    position: int


@dataclass(frozen=True, kw_only=True)
class Output:
    """One column that sqlenc adds."""

    name: str
    type: str
    """`integer`, `bigint`, `double` or `text`: a key of the dialect's `types`."""
    description: str
    feature: str
    sql: str


@dataclass(frozen=True, kw_only=True)
class Query:
    sql: str
    kept: list[str]
    """The source's columns that come first. Empty too when all are kept and the host did not name them."""
    outputs: list[Output]
