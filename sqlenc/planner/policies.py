"""`handle_missing` and `handle_unknown`, for every encoder, and the adding of an output."""

from dataclasses import dataclass, field
from typing import Any

from sqlenc.planner.catalog import Recipe
from sqlenc.planner.draft import Draft, add_once, columns_sql, passes, refusal
from sqlenc.planner.host import fail
from sqlenc.planner.interface import Output
from sqlenc.planner.keys import cast, key_sql
from sqlenc.planner.layout import case, when
from sqlenc.planner.records import Feature


@dataclass(frozen=True, kw_only=True)
class Reading:
    """How a row gets its code under the policy `value`."""

    otherwise: str
    branches: list[str] = field(default_factory=list)
    """CASE branches that come before `otherwise`."""
    missing: str = ""
    """The code of NULL, where the rest would not give it."""
    unknown: str = ""
    """Whether a value that is not NULL is unknown. Empty where none can be."""
    culprit: str = ""
    """What to call that value, where not by its key."""
    is_typed: bool = True
    """Whether the SQL has the type that the recipe declares, which literals need not have."""


def override(policy: Any) -> str:
    """The code that a policy gives outright, or ""."""
    if isinstance(policy, str):
        return "NULL" if policy == "return_nan" else ""
    return "" if policy is None else str(policy)


def is_missing(values: list[str]) -> str:
    tests = " OR ".join([f"{value} IS NULL" for value in values])
    return tests if len(values) == 1 else f"({tests})"


def output_type(options: dict[str, Any], recipe: Recipe) -> str:
    """The recipe's type, unless the spec brings a number that it cannot hold."""
    numbers = [options.get("handle_unknown"), options.get("handle_missing"), *(options.get("mapping") or [])]
    for number in numbers:
        if isinstance(number, int | float) and (number != int(number) or abs(number) > 2147483647):
            return "double"
    return recipe.output_type


def label_of(feature: Feature) -> str:
    return ", ".join(feature.columns)


def add_policy_checks(draft: Draft, feature: Feature, reading: Reading) -> None:
    if "error" in [feature.options.get("handle_missing"), feature.options.get("handle_unknown")]:
        add_policy_errors(draft, feature, reading)


def add_policy_errors(draft: Draft, feature: Feature, reading: Reading) -> None:
    values, label, refusals = columns_sql(draft, feature.columns), label_of(feature), []
    if feature.options.get("handle_missing") == "error":
        message = f"`{label}` is NULL, which `handle_missing: error` in {feature.path} forbids."
        refusals.append(refusal(draft.dialect, is_missing(values), message))
    if feature.options.get("handle_unknown") == "error" and reading.unknown:
        message = f"`{label}` has an unknown level, which `handle_unknown: error` in {feature.path} forbids."
        culprit = reading.culprit or key_sql(draft.dialect, values)
        refusals.append(refusal(draft.dialect, is_unknown(feature, values, reading), message, culprit))
    if refusals:
        add_once(draft.filters, passes(refusals))


def is_unknown(feature: Feature, values: list[str], reading: Reading) -> str:
    if len(values) > 1 and feature.options["handle_missing"] == "value":
        return reading.unknown
    return " AND ".join([*[f"{value} IS NOT NULL" for value in values], reading.unknown])


def add_output(draft: Draft, feature: Feature, name: str, description: str, reading: Reading) -> None:
    if name in draft.output_paths:
        fail(
            f"{feature.path}: its output `{name}` is also an output of {draft.output_paths[name]}."
            " Give one of them a `name`."
        )
    for_missing, branches = feature.overrides["missing"] or reading.missing, []
    for_unknown = feature.overrides["unknown"] if reading.unknown else ""
    if for_missing or for_unknown:
        values = columns_sql(draft, feature.columns)
        branches.extend([when(is_missing(values), for_missing)] if for_missing else [])
        branches.extend([when(is_unknown(feature, values, reading), for_unknown)] if for_unknown else [])
    branches = branches + reading.branches
    sql, type_name = case(branches, reading.otherwise) if branches else reading.otherwise, feature.output_type
    if type_name != feature.recipe.output_type or not reading.is_typed:
        sql = cast(draft.dialect, sql, type_name)
    draft.output_paths[name] = feature.path
    draft.outputs.append(Output(name=name, type=type_name, description=description, feature=feature.name, sql=sql))
