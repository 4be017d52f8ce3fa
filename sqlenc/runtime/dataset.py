"""Rows that an engine can read, and what the reader may leave out."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlenc.planner.interface import Source
from sqlenc.runtime.engines.base import Engine


@dataclass(frozen=True)
class Dataset:
    engine: Engine
    source: Source
    """Its `relation` can follow FROM. For a file or a data frame it has the column `source.position` too."""


@dataclass(frozen=True)
class Needs:
    """What is known, before a source is opened, of how it will be used."""

    columns: Sequence[str] = ()
    """Names that must be there. In a text file they tell the header from a title."""
    only: bool = False
    """Whether the other columns can be left unread."""
    encoded: Sequence[str] = ()
    """The columns that are encoded."""
    wants_key: bool = False
    """Whether the query is built in parts, which are quicker to join by a key."""

    def among(self, names: Sequence[str]) -> list[str]:
        """Those of a source's columns that have to be read."""
        wanted = {name.lower() for name in self.columns}
        return [name for name in names if not self.only or name.lower() in wanted]
