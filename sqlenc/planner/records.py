"""A spec once it is checked, and the job of turning it into one query."""

from dataclasses import dataclass, field
from typing import Any

from sqlenc.planner.catalog import Dialect, Recipe
from sqlenc.planner.interface import Encodings, Source


@dataclass(frozen=True, kw_only=True)
class Target:
    column: str
    labels: list[str] = field(default_factory=list)
    """The keys of `positive` or of `classes`. Each gives a 0/1 outcome. With none, the target is the one outcome."""
    has_classes: bool = False


@dataclass(frozen=True, kw_only=True)
class Holdout:
    type: str
    refits: bool
    key: str
    """Equal for holdouts that hide the same rows."""
    folds: int = 0
    seed: int = 0
    columns: list[str] = field(default_factory=list)
    """The user's `group`, `column` or `order_by`."""
    own_folds: bool = False
    hashes_id: bool = False
    delay: int = 0
    """In microseconds, as is `window`, which is 0 for none."""
    window: int = 0


@dataclass(frozen=True, kw_only=True)
class Feature:
    """One column, or cross of columns, under one entry of the spec."""

    name: str
    """Its name in the encodings, and the stem of its numbered outputs."""
    stem: str
    """The stem of the outputs that are named for levels."""
    entry: int
    path: str
    type: str
    family: str
    columns: list[str]
    options: dict[str, Any]
    recipe: Recipe
    holes: dict[str, str]
    """The options and type names that its formulas use, as SQL."""
    levels: list[str | None] | None
    """The keys that the spec lists, with None for NULL."""
    parents: list[str]
    pools: bool
    holdout: Holdout | None
    fitting: str
    """Its entry's options that bear on the fit, as text."""
    output_type: str
    overrides: dict[str, str]
    """The code that the policy for `missing`, and that for `unknown`, gives outright, or ""."""


@dataclass(frozen=True, kw_only=True)
class Code:
    """One output of a supervised feature."""

    feature: Feature
    """The feature, under the output's name."""
    owner: str
    """The feature's own name."""
    outcome: int
    """Which of the target's labels it is about, or 0."""
    quantile: float | None
    above: list["Code"] = field(default_factory=list)
    """The codes of its `parents`, nearest first."""


@dataclass(frozen=True, kw_only=True)
class CheckedSpec:
    target: Target | None
    weight: str | None
    id: list[str]
    keep: list[str] | None
    features: list[Feature]
    entries: list[Feature]
    """The first feature of each entry, which stands for the others in all but their columns."""
    codes: dict[str, list[Code]]
    """By the name of each supervised feature."""


@dataclass(frozen=True, kw_only=True)
class Job:
    step: str
    spec: CheckedSpec
    source: Source
    encodings: Encodings
    dialect: Dialect
    id: list[str]
    """The spec's `id`, or else the source's `position`."""
    columns: list[str]
    """The source's columns that this step reads or keeps by name."""
    fingerprint: str
    reads_encodings: bool


@dataclass(frozen=True, kw_only=True)
class Training:
    """The CTE of the training rows."""

    table: str
    is_stored: bool
    aliases: dict[str, str]
    """What it calls each of the source's columns."""
    outcomes: list[str]
    weight: str
    """Its column of weights, which are 0 where the target is NULL, or ""."""
    turns: dict[str, list[str]]
    """By the holdout's key: the column of its fold or moment, or those of its order."""
    row_turns: dict[str, list[str]]
    """The same, as SQL for a row of the outer SELECT."""
