"""The positions of a vector encoder: which there are, and which one a row has."""

from dataclasses import dataclass

from sqlenc.planner.draft import Draft, Subject, add_once, passes, refusal
from sqlenc.planner.interface import FoundLevel
from sqlenc.planner.keys import group_keys, level_join
from sqlenc.planner.layout import call, case, join, when
from sqlenc.planner.levels import level_table, source_rows
from sqlenc.planner.maps import Match, match_listed
from sqlenc.planner.policies import label_of
from sqlenc.planner.records import Feature
from sqlenc.planner.stored import match_stored


@dataclass(frozen=True, kw_only=True)
class Slots:
    size: int
    keys: dict[int, str]
    """The levels that are known by name, by position."""
    is_complete: bool
    """Whether those are all the levels outside the pool."""
    special: dict[str, int]
    """The positions of `infrequent`, `missing` and `unknown`, for those that have one."""
    indicators: int
    """How many of the positions are there for the sake of a policy."""


@dataclass(frozen=True, kw_only=True)
class Place:
    """A row's position, or NULL."""

    position: str
    """Empty where the tests are all that is needed."""
    tests: dict[int, str]
    """Plainer ways to ask whether it is a certain one."""
    unknown: str


def with_indicators(feature: Feature, size: int, keys: dict[int, str], named: int, special: dict[str, int]) -> Slots:
    kinds = [kind for kind in ["missing", "unknown"] if feature.options[f"handle_{kind}"] == "indicator"]
    added = {kind: size + 1 + index for index, kind in enumerate(kinds)}
    return Slots(
        size=size + len(kinds),
        keys=keys,
        is_complete=len(keys) == named,
        special={**special, **added},
        indicators=len(kinds),
    )


def with_pool(special: dict[str, int], size: int) -> dict[str, int]:
    """The pool comes last, but before a final NULL."""
    if special.get("missing") == size:
        return {"infrequent": size, "missing": size + 1}
    return {**special, "infrequent": size + 1}


def listed_slots(feature: Feature, levels: list[str | None]) -> Slots:
    """With `handle_unknown: infrequent`, all that is not listed makes a pool."""
    listed = [key for key in levels if key is not None or feature.options["handle_missing"] == "value"]
    keys = {index + 1: key for index, key in enumerate(listed) if key is not None}
    special = {"missing": listed.index(None) + 1} if None in listed else {}
    if feature.options["handle_unknown"] != "infrequent":
        return with_indicators(feature, len(listed), keys, len(keys), special)
    return with_indicators(feature, len(listed) + 1, keys, len(keys), with_pool(special, len(listed)))


def found_slots(feature: Feature, found: list[FoundLevel]) -> Slots:
    named = max([row.position for row in found if row.kind == "level"], default=0)
    keys = {row.position: row.level for row in found if row.kind == "level" and row.level is not None}
    present = [row.kind for row in found if row.kind != "level"]
    kinds = ["infrequent", "missing"] if feature.options["handle_missing"] == "value" else ["infrequent"]
    special = {kind: named + 1 + index for index, kind in enumerate([kind for kind in kinds if kind in present])}
    return with_indicators(feature, named + len(special), keys, named, special)


def slots_of(feature: Feature, found: list[FoundLevel]) -> Slots:
    return found_slots(feature, found) if feature.levels is None else listed_slots(feature, feature.levels)


def match_learned(draft: Draft, feature: Feature, subject: Subject, slots: Slots) -> Match:
    table = level_table(draft, feature, source_rows(draft, feature))
    keys, position = group_keys(draft.dialect, subject.values), f"{table}.position"
    plain = join(table, [f"{table}.level = {keys[0]}"])
    add_once(subject.joins, plain if len(keys) == 1 else level_join(draft.dialect, table, keys, {}))
    message = f"`{label_of(feature)}` has more levels than when this query was written. Render or compile it again."
    last = slots.size - len([kind for kind in slots.special if kind != "infrequent"])
    add_once(draft.filters, passes([refusal(draft.dialect, f"{position} > {last}", message)]))
    return Match(branches=[], absent="", value=position)


def match_fitted(draft: Draft, feature: Feature, subject: Subject, slots: Slots, is_learned: bool) -> Match:
    if is_learned:
        return match_learned(draft, feature, subject, slots)
    return match_stored(draft, subject, feature.name, "integer", feature.recipe.layout != "levels")


def position_sql(draft: Draft, subject: Subject, match: Match, missing: int, rest: int) -> str:
    """`missing` is the position of NULL and `rest` that of all that does not match, or 0."""
    is_single = len(subject.values) == 1
    if is_single and not match.absent:
        # Levels that are learned in this very query match every row but those with NULL.
        return call("COALESCE", [match.value, str(missing)]) if missing else match.value
    has_branch = is_single and missing + rest > 0
    branches = [when(f"{subject.values[0]} IS NULL", str(missing or "NULL"))] if has_branch else []
    if match.value:
        return case(branches, call("COALESCE", [match.value, str(rest)]) if rest > 0 else match.value)
    nowhere = "NULL" if match.branches else f"CAST(NULL AS {draft.dialect.types['integer']})"
    return case(branches + match.branches, str(rest) if rest > 0 else nowhere)


def place_of(draft: Draft, feature: Feature, subject: Subject, slots: Slots) -> Place:
    is_learned = feature.levels is None and not draft.job.reads_encodings
    pool = slots.special.get("infrequent", 0)
    # In the rows that were fitted, whatever is not a level of its own is in the pool.
    pool_takes_the_rest = pool > 0 and (is_learned or feature.options["handle_unknown"] == "infrequent")
    is_numbered = feature.recipe.layout != "levels"
    if slots.is_complete and (pool == 0 or pool_takes_the_rest):
        positions = sorted(list(slots.keys))
        keys, values = [slots.keys[each] for each in positions], [str(each) for each in positions]
        match = match_listed(draft, subject, keys, values, "integer", is_numbered)
        tests = {position: test for position, test in zip(positions, match.tests)}
    else:
        match, tests = match_fitted(draft, feature, subject, slots, is_learned), {}

    rest = pool if pool_takes_the_rest else slots.special.get("unknown", 0)
    missing = slots.special.get("missing", 0)
    if missing:
        tests[missing] = f"{subject.values[0]} IS NULL"
    if rest and match.tests:
        tests[rest] = match.absent
    if match.value:
        tests.update({position: f"{match.value} = {position}" for position in slots.keys})
    position = position_sql(draft, subject, match, missing, rest) if is_numbered or len(tests) < slots.size else ""
    return Place(position=position, tests=tests, unknown="" if pool_takes_the_rest else match.absent)
