"""The outputs of encoders that turn a level's position into several columns."""

from dataclasses import dataclass

from sqlenc.planner.draft import Draft, subject_of
from sqlenc.planner.host import fail
from sqlenc.planner.interface import FoundLevel
from sqlenc.planner.keys import spellings
from sqlenc.planner.layout import fill
from sqlenc.planner.names import level_names, numbered
from sqlenc.planner.policies import Reading, add_output, add_policy_checks, label_of
from sqlenc.planner.records import Feature
from sqlenc.planner.slots import Place, Slots, place_of, slots_of
from sqlenc.planner.trends import trend_sql

MEANINGS = {"missing": "NULL", "unknown": "a level not seen at fit", "infrequent": "one of the pooled levels"}


@dataclass(frozen=True, kw_only=True)
class Column:
    name: str
    description: str
    sql: str


def digit_places(base: int, slots: int) -> list[int]:
    """Enough digits to write every position. Zero is left to unknown levels."""
    places = [1]
    for _ in range(62):
        if places[-1] * base <= slots:
            places.append(places[-1] * base)
    return places[::-1]


def numbered_width(feature: Feature, slots: Slots) -> int:
    layout = feature.recipe.layout
    if layout == "digits":
        return len(digit_places(feature.options["base"], slots.size))
    if layout == "tally":
        return slots.size + 1
    if layout in ["contrasts", "trends"]:
        return max(min(slots.size - 1, feature.options.get("degree") or slots.size), 0)
    return slots.size


def refuse_width(draft: Draft, feature: Feature, width: int) -> None:
    limit = draft.dialect.max_columns
    if len(draft.output_paths) + width > limit:
        fail(
            f"{feature.path}: `{feature.type}` of `{label_of(feature)}` would add {width} columns, and the limit on"
            f" {draft.dialect.name} is {limit} in all. Pool rare levels with `max_categories`, or use `hashing` with"
            " few components or a target encoder."
        )


def dropped_position(feature: Feature, slots: Slots) -> int:
    drop = feature.options["drop"]
    if slots.size == slots.indicators:
        return 0
    if drop in ["first", "if_binary"]:
        return 1 if drop == "first" or slots.size - slots.indicators == 2 else 0
    positions = {key: position for position, key in slots.keys.items()}
    named = [positions[key] for key in spellings(drop, len(feature.columns)) if key in positions]
    if len(named) == 0:
        fail(f"{feature.path}.drop: `{label_of(feature)}` has no level `{drop}`. Use one it has, or `first`.")
    return named[0]


def level_columns_of(draft: Draft, feature: Feature, slots: Slots, place: Place) -> list[Column]:
    """One column for each position, named for its level."""
    kinds = {position: kind for kind, position in slots.special.items()}
    positions = list(range(1, slots.size + 1))
    dropped = 0 if feature.options.get("drop") is None else dropped_position(feature, slots)
    keys = [slots.keys.get(position) for position in positions]
    names = level_names(feature.stem, [kinds.get(each, "level") for each in positions], keys, draft.output_paths)
    verb, around = "has" if feature.family == "multi_hot" else "is", fill(feature.recipe.formula, feature.holes)
    return [
        Column(
            name=name,
            description=f"Whether {label_of(feature)} {verb} {MEANINGS[kinds[position]] if key is None else key}.",
            sql=around.replace("{is_level}", place.tests.get(position) or f"{place.position} = {position}"),
        )
        for position, key, name in zip(positions, keys, names)
        if position != dropped
    ]


def numbered_columns_of(draft: Draft, feature: Feature, slots: Slots, place: Place, width: int) -> list[Column]:
    layout, columns = feature.recipe.layout, []
    places = digit_places(feature.options["base"], slots.size) if layout == "digits" else []
    trends = trend_sql(draft, feature, slots.size, width, place.position) if layout == "trends" else []
    for index in range(width):
        holes = {**feature.holes, "position": place.position, "slots": str(slots.size)}
        holes.update({"j": str(index + 1), "next": str(index + 2)})
        if layout == "digits":
            quotient = fill(draft.dialect.divide, {"a": place.position, "b": str(places[index])})
            holes["quotient"] = place.position if places[index] == 1 else quotient
        if layout == "trends":
            holes["trend"] = trends[index]
        description = f"Column {index + 1} of {width} of the {feature.type} code of {label_of(feature)}."
        sql = fill(feature.recipe.formula, holes)
        columns.append(Column(name=numbered(feature.name, index), description=description, sql=sql))
    return columns


def add_vector(draft: Draft, feature: Feature, found: list[FoundLevel]) -> None:
    slots = slots_of(feature, found)
    is_named = feature.recipe.layout == "levels"
    width = slots.size if is_named else numbered_width(feature, slots)
    refuse_width(draft, feature, width)
    place = place_of(draft, feature, subject_of(draft, feature.columns), slots)
    if is_named:
        columns = level_columns_of(draft, feature, slots, place)
    else:
        columns = numbered_columns_of(draft, feature, slots, place, width)
    add_policy_checks(draft, feature, Reading(otherwise="", unknown=place.unknown))
    for column in columns:
        add_output(
            draft, feature, column.name, column.description, Reading(otherwise=column.sql, unknown=place.unknown)
        )
