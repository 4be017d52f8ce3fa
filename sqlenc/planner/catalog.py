"""The catalog: the declarations of encoders, holdouts and one dialect, as plain data."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True, kw_only=True)
class Dialect:
    """What differs between engines. `{name}` is a hole. All other SQL is the same on every engine."""

    name: str
    quote: str
    quote_escapes: list[list[str]]
    """Pairs of old and new text, applied in order inside a quoted name."""
    escapes: list[list[str]]
    """The same for a string literal. No raw line break may remain."""
    folds_to_upper: bool
    types: dict[str, str]
    """The engine's names for `integer`, `bigint`, `double` and `text`."""

    text: str
    """`{x}` of any type as a level's key: `true`, `2020-01-02`, `7`, and `7` or `7.0` for a float."""
    group_key: str
    """`{x}` in a form that can be grouped, partitioned and joined by."""
    unpadded: str
    """The text `{x}` in a form that is equal to no other, where the engine ignores trailing spaces."""
    same: str
    """Whether the group keys `{a}` and `{b}` are equal or both NULL, in a form that is planned as an equality join."""
    join_key: str
    """The group key `{x}` as a value that is never NULL, where a join is hashed only if DISTINCT ON makes it unique."""
    by_code_point: str
    """The text `{x}` as a sort key that ignores the locale."""
    number: str
    """`{x}` of any type as a double: 1 or 0 for a boolean or for `true` or `false` in any case, NULL for other text."""
    whole_number: str
    """`{x}` of any type as a bigint if its key is digits with an optional `-` and `.0` that fit in one, else NULL."""
    moment: str
    """The date or timestamp `{x}` as a bigint of microseconds since 1970."""
    exact_double: str
    """The number `{x}`, given in exponent form, such that a cast to double loses nothing."""
    divide: str
    """The whole quotient of the positive integers `{a}` and `{b}`."""
    remainder: str
    """Their remainder, which has the sign of `{a}`. `{a}` binds at least as tightly as a product."""
    variance: str
    """The population variance of `{x}`, by a stable method."""
    quantile: str
    """The exact, interpolated quantile `{q}` of `{x}`, where the engine has one that beats sorting in a window."""
    md5: str
    """The md5 of the text `{x}`, in lower-case hex."""
    from_hex: str
    """Up to 15 hex digits `{x}` as a bigint."""
    matches: str
    """Whether the text `{x}` matches the literal `{pattern}`, which is anchored at both ends."""
    substitute: str
    """The text `{x}` with every match of the literal `{pattern}` replaced by the literal `{replacement}`."""
    group_reference: str
    """How a replacement refers to group `{n}` of the pattern."""
    split: str
    """A SELECT of `{columns}` from the CTE `{rows}`, and `piece`: one row for each piece of its column `{x}` between
    the literal text `{delimiter}`. `{pattern}` is the same delimiter as a literal regular expression."""
    error: str
    """An integer expression that fails the query with the text `{message}` if, and only if, it is reached.
    `{condition}` is the condition under which it is, and `{headline}` a literal that the message starts with."""

    values: str
    """A SELECT of constant `{rows}`, with `{columns}` or `{typed_columns}`."""
    values_row: str
    """One of those rows, from `{cells}` or `{named_cells}`."""
    values_separator: str
    column_names: str
    """A FROM item with the `column_name`s of `{relation}`, where the engine would rename a repeated name silently."""
    shared: str
    """The hint, before a CTE's bracket, to compute it once."""
    inlined: str
    """The hint not to store it."""
    fenced: str
    """The CTE `{x}` as a FROM item whose joins are planned and run apart from its reader's. Its rows are not kept."""
    epilogue: str
    """What follows the outermost SELECT."""

    more_room: str
    """A statement that suits the session to a large query, where the engine's default refuses it or is slow."""
    room: int
    """How many CTEs, joins and unions do well without it."""
    qualifies_shared_names: bool
    """Whether `src.code` comes out named `src.code`, not `code`, if a joined table has a `code` too."""
    has_range_frames: bool
    """Whether a window can take in a row's ties, or go by the value of its order."""
    prefers_joins: bool
    """Whether more joins cost less than the sorting of levels that they spare."""
    ctes_per_part: int
    """About how many CTEs one WITH may have before a spec is built in parts, which need a WITH inside a CTE."""
    max_columns: int
    max_statement_bytes: int
    refused: dict[str, str]
    """The encoder types that the engine cannot compute exactly, each with the reason."""


@dataclass(frozen=True, kw_only=True)
class Option:
    """One option of an encoder or a holdout."""

    kinds: list[str]
    """What it may be: `integer`, `number`, `numbers`, `boolean`, `text`, `column`, `columns`, `features`, `level`,
    `levels`, `mapping`, `duration`, `holdout`, `target`, `entries`; or else one of `choices`."""
    choices: list[str]
    default: Any
    required: bool
    minimum: float | None
    above: float | None
    maximum: float | None
    doc: str


@dataclass(frozen=True, kw_only=True)
class Recipe:
    """An encoder's SQL under one choice of options. `sqlenc.encoders.base` explains the fields."""

    when: dict[str, Any]
    layout: str
    formula: str
    output_type: str
    neutral: str
    neutral_missing: str
    trusted_if: str
    binary_target: bool
    needs_both_outcomes: bool
    first_class_is_implied: bool
    steps: dict[str, str]
    sequence: list[str]
    uses: list[str]
    """The holes of the formula and the steps."""
    additive: bool
    """Whether counts and sums are all that it needs, so that it works under every holdout."""


@dataclass(frozen=True, kw_only=True)
class EncoderType:
    doc: str
    family: str
    """`scalar`, `vector`, `multi_hot`, `hashing` or `supervised`: which part of the planner builds it."""
    options: dict[str, Option]
    constants: dict[str, Any]
    """Values that stand in for options that this type does not offer."""
    recipes: list[Recipe]
    """The first whose `when` holds is used."""
    default_holdout: str
    inline: bool
    """Whether select items alone can compute it, at least under some options."""


@dataclass(frozen=True, kw_only=True)
class HoldoutType:
    doc: str
    options: dict[str, Option]
    refits: bool
    """Whether it repeats the whole fit, and so suits every encoder."""


@dataclass(frozen=True, kw_only=True)
class Catalog:
    dialect: Dialect
    encoders: dict[str, EncoderType]
    holdouts: dict[str, HoldoutType]
    spec: dict[str, Option]
    """The keys at the top of a spec."""
    target: dict[str, Option]
    """The keys of a target that is given as a mapping."""
