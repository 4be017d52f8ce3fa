"""The spec that `init` suggests. Every rule is general: it reads counts and out-of-sample scores, never a level."""

from dataclasses import dataclass, replace
from itertools import combinations, count
from math import sqrt
from typing import Any

from sqlenc.errors import RunError, SpecError
from sqlenc.planner.entries import feature_name
from sqlenc.planner.hints import hint
from sqlenc.planner.names import slug
from sqlenc.report.labels import stated_target
from sqlenc.report.outcome import read_outcomes
from sqlenc.report.profile import Profile, count_combinations, read_profiles
from sqlenc.report.strength import Key
from sqlenc.report.survey import COPIES, Survey, survey_of
from sqlenc.runtime.dataset import Dataset

CROSSED_COLUMNS = 10
MOST_CROSSES = 4
MOST_INDICATORS = 20
ROWS_IN_A_LARGE_LEVEL = 20
ROWS_TO_FOLD = 20
ROWS_TO_JUDGE = 1000
"""In a smaller table, a useful column can pass for noise."""
SLIGHT_EVIDENCE = 5
"""Like `EVIDENCE`, but the bar is lower for keeping a column than for adding one."""
WEAK = "no sign of telling anything about the target"


@dataclass(frozen=True)
class Entry:
    type: str
    keys: list[Key]
    options: dict[str, Any]
    remark: str


@dataclass(frozen=True)
class Suggestion:
    target: Any
    target_remark: str
    id: list[str]
    id_remark: str
    keep: list[str]
    entries: list[Entry]
    suspects: list[str]
    left_out: dict[str, str]


def column_named(profiles: dict[str, Profile], name: str, option: str) -> Profile:
    """As in a spec, a name in lower case stands for any case."""
    for column in (profiles.get(name), *(each for each in profiles.values() if each.name.lower() == name)):
        if column:
            return column
    raise SpecError(f"{option}: the source has no column `{name}`. {hint(name, list(profiles))}")


def key_column(columns: list[Profile]) -> list[str]:
    keys = sorted((each for each in columns if each.is_key), key=lambda each: not each.is_named_like_a_code)
    return [each.name for each in keys[:1]]


def stand_in_id(survey: Survey, columns: list[Profile]) -> list[str]:
    """For a table with no key: the fewest columns that tell most rows apart, or none if there are no such."""
    usable = [each for each in columns if not each.nulls and survey.left_out.get(each.name) != COPIES]
    names = [each.name for each in sorted(usable, key=lambda each: -each.levels)]
    for width in (1, 2, 4, 8, 16):
        if names and count_combinations(survey.data, names[:width]) >= columns[0].rows / 2:
            return names[:width]
    return []


def paying_crosses(survey: Survey) -> list[Key]:
    """The pairs that explain more together than the two columns do apart, and more than chance could."""
    alone = survey.categories
    strongest = sorted(alone, key=lambda name: -alone[name])[:CROSSED_COLUMNS]
    pairs = list(combinations([name for name in alone if name in strongest], 2))
    gains = {}
    for pair, strengths in survey.strengths(pairs).items():
        first, second = (alone[name] for name in pair)
        # Even unrelated columns correlate a little in a sample, which moves their joint score by about this much.
        wobble = 2 * sqrt(first * second / survey.outcomes[0].rows)
        gains[pair] = max(strength.explained for strength in strengths) - first - second - 2 * wobble
    return sorted((pair for pair in gains if gains[pair] > survey.chance), key=lambda pair: -gains[pair])[:MOST_CROSSES]


def telling_columns(survey: Survey, crosses: list[Key]) -> list[str]:
    """A column of noise gives a model only something to overfit. The strongest stays, whatever it scores."""
    alone, rows = survey.categories, survey.outcomes[0].rows
    least = min(SLIGHT_EVIDENCE / rows, max(alone.values(), default=0)) if rows >= ROWS_TO_JUDGE else 0
    return [name for name in alone if alone[name] >= least or any(name in cross for cross in crosses)]


def entries_for(columns: list[Profile], crosses: list[Key], lists: list[str], *, has_folds: bool) -> list[Entry]:
    two: list[Key] = [(each.name,) for each in columns if each.width == 2]
    more: list[Key] = [(each.name,) for each in columns if each.width > 2]
    # Where levels are small, many new rows are unknown, and would all get the ordinal that comes before the first.
    settled: list[Key] = [(each.name,) for each in columns if 2 < each.width <= each.rows / ROWS_IN_A_LARGE_LEVEL]
    capped = {"max_categories": MOST_INDICATORS}
    entries = [Entry("one_hot", two, {"drop": "first"}, "two levels need one column")]
    if has_folds:
        entries.append(Entry("m_estimate", more, {"m": 2}, "each level's target mean, out of fold"))
        entries.append(Entry("m_estimate", crosses, {"m": 10}, "pairs that tell more together than apart"))
    else:
        entries.append(Entry("one_hot", more, capped, "a column for each of the largest levels"))
    entries.append(Entry("count", more, {}, "how common the level is, and so how far to trust its mean"))
    entries.append(Entry("ordinal", settled, {}, "its place when sorted, which tells of grades, bands and codes"))
    entries.append(Entry("multi_hot", [(name,) for name in lists], capped, "lists such as red|blue"))
    return [entry for entry in entries if entry.keys]


def without_clashes(entries: list[Entry], keep: list[str]) -> list[Entry]:
    """A column whose outputs could take a name that is in use gets an entry of its own, with a `name`."""
    taken, named = {name.lower() for name in keep}, []
    for entry in entries:
        plain, renamed = [], []
        for key in entry.keys:
            name = feature_name(slug("_".join(key)), entry.type, None, True)
            indicates = entry.type in ("one_hot", "multi_hot")
            if name in taken or (indicates and any(each.lower().startswith(f"{slug(key[0])}_") for each in keep)):
                name = next(other for number in count(2) if (other := f"{name[:56]}_{number}") not in taken)
                renamed.append(replace(entry, keys=[key], options=entry.options | {"name": name}, remark=""))
            else:
                plain.append(key)
            taken.add(name)
        named += [replace(entry, keys=plain)] * bool(plain) + renamed
    return named


def suggest(data: Dataset, target_name: str, positive: str | None, id_names: list[str]) -> Suggestion:
    profiles = read_profiles(data)
    target = column_named(profiles, target_name, "--target")
    ids = [column_named(profiles, name, "--id").name for name in dict.fromkeys(id_names)]
    if target.name in ids:
        raise SpecError(f"--id: `{target.name}` is the target, and telling rows apart by it would leak it.")
    if incomplete := [name for name in ids if profiles[name].nulls]:
        raise RunError(f"--id: `{incomplete[0]}` is NULL in some rows. Fill it in, or name another column.")
    if target.levels == 0:
        raise RunError(f"no row has a target `{target.name}` to learn from.")
    others = [each for each in profiles.values() if each is not target]
    ids = ids or key_column(others)
    # One of several id columns, such as the shop of a receipt, can be a category too.
    columns = [each for each in others if [each.name] != ids]
    if not columns:
        raise RunError("the source has no column to encode.")

    stated, target_remark = stated_target(data, target, positive)
    roles = {"target": stated}
    survey = survey_of(data, roles, read_outcomes(data, roles, columns[0].name), columns)
    keep, id_remark = list(dict.fromkeys([*ids, target.name, *survey.numbers])), ""
    if not ids and not data.source.position:
        ids = stand_in_id(survey, columns)
        id_remark = (
            "no key was found, so folds go by these values"
            if ids
            else "Nothing tells the rows apart, and target means need that. Add a key, and run init again."
        )
    has_folds = bool(ids or data.source.position) and survey.outcomes[0].rows >= ROWS_TO_FOLD

    crosses = paying_crosses(survey) if has_folds else []
    telling = telling_columns(survey, crosses)
    entries = entries_for([profiles[name] for name in telling], crosses, survey.lists, has_folds=has_folds)
    if not entries:
        reasons = "".join(f" `{name}`: {reason}." for name, reason in list(survey.left_out.items())[:5])
        raise RunError(f"no column is categorical, so there is nothing to encode.{reasons}")
    weak = {name: WEAK for name in survey.categories if name not in telling and name not in keep}
    return Suggestion(
        target=stated,
        target_remark=target_remark,
        id=ids,
        id_remark=id_remark,
        keep=keep,
        entries=without_clashes(entries, keep),
        suspects=survey.suspects,
        left_out=survey.left_out | weak,
    )
