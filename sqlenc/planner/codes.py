"""A supervised feature's outputs, and the formula that gives each from the statistics."""

from dataclasses import replace

from sqlenc.planner.catalog import Dialect
from sqlenc.planner.host import fail
from sqlenc.planner.layout import case, fill, when
from sqlenc.planner.maps import is_listed
from sqlenc.planner.names import numbered, slug
from sqlenc.planner.records import CheckedSpec, Code, Feature, Target


def percent(quantile: float) -> int:
    """Halves go to the even neighbour, as in category_encoders' names."""
    whole = int(100 * quantile)
    rest = 100 * quantile - whole
    return whole + 1 if rest > 0.5 or (rest == 0.5 and whole % 2 == 1) else whole


def outcome_stems(feature: Feature, classes: int) -> dict[int, str]:
    if classes == 2 and feature.recipe.first_class_is_implied:
        return {1: feature.name}
    return {outcome: numbered(feature.name, outcome) for outcome in range(classes)}


def by_quantile(code: Code) -> list[Code]:
    feature = code.feature
    quantiles = {percent(quantile): quantile for quantile in feature.options["quantiles"]}
    if len(quantiles) < len(feature.options["quantiles"]):
        fail(f"{feature.path}.quantiles: two round to the same percent, which names their columns. Remove one.")
    return [
        replace(code, feature=replace(feature, name=numbered(feature.name, number)), quantile=quantile)
        for number, quantile in quantiles.items()
    ]


def with_parents(code: Code, name: str) -> Code:
    """A level is known by its whole line of parents, so that names may recur."""
    feature = code.feature
    if len(feature.parents) == 0:
        return code
    parent = replace(
        feature,
        name=f"{name}:{slug(feature.parents[0])}",
        columns=feature.parents[:1],
        parents=feature.parents[1:],
        # The list and the policies are about the level itself, not its parents.
        levels=None,
        options={**feature.options, "handle_missing": "value", "handle_unknown": "value"},
        overrides={"missing": "", "unknown": ""},
    )
    nearest = with_parents(replace(code, feature=parent), name)
    return replace(code, above=[nearest, *nearest.above])


def branched(feature: Feature, codes: list[Code]) -> list[Code]:
    """A code for each quantile, each with those of its parents."""
    if feature.recipe.layout != "single":
        codes = [each for code in codes for each in by_quantile(code)]
    return [with_parents(code, code.feature.name) for code in codes]


def codes_of(feature: Feature, target: Target) -> list[Code]:
    stems = outcome_stems(feature, len(target.labels)) if target.has_classes else {0: feature.name}
    quantile = feature.options.get("quantile")
    codes = [
        Code(feature=replace(feature, name=stem), owner=feature.name, outcome=outcome, quantile=quantile)
        for outcome, stem in stems.items()
    ]
    return codes if feature.recipe.layout == "single" and not feature.parents else branched(feature, codes)


def tiers_of(code: Code) -> list[Code]:
    return [code, *code.above]


def stored_names(spec: CheckedSpec) -> list[str]:
    """Every `feature` that the spec's encodings hold."""
    names = []
    for feature in spec.features:
        if feature.name in spec.codes:
            names.extend([tier.feature.name for code in spec.codes[feature.name] for tier in tiers_of(code)])
        else:
            names.append(feature.name)
    return names


def code_sql(dialect: Dialect, feature: Feature, statistics: dict[str, str], values: list[str], is_fit: bool) -> str:
    """The formula where the level has rows to learn from, else the neutral code.

    The rules for singletons and for columns of unique levels belong to a fit, not to a running holdout.
    """
    recipe, holes = feature.recipe, {**feature.holes, **statistics}
    rule = recipe.trusted_if if is_fit else ""
    conditions = [rule] if rule.startswith("{n} >") else [each for each in ["{n} > 0", rule] if each]
    known = fill(" AND ".join(conditions), holes)
    if feature.levels is not None:
        known = f"{known} AND {is_listed(dialect, feature.levels, values[: len(feature.columns)])}"
    return case([when(known, fill(recipe.formula, holes))], fill(recipe.neutral, holes))


def tiered_sql(dialect: Dialect, code: Code, statistics: list[dict[str, str]], values: list[str], is_fit: bool) -> str:
    """The code from a row's own statistics. Each tier has its parent's code in place of the prior."""
    codes: list[str] = []
    for tier, holes in list(zip(tiers_of(code), statistics))[::-1]:
        codes.append(code_sql(dialect, tier.feature, {**holes, "prior": codes[-1]} if codes else holes, values, is_fit))
    return codes[-1]
