"""Check the top of a spec, and what its entries must agree on."""

from typing import Any

from sqlenc.planner.catalog import Catalog
from sqlenc.planner.codes import codes_of
from sqlenc.planner.entries import checked_entry, checked_holdout, entry_columns
from sqlenc.planner.host import digest, fail
from sqlenc.planner.records import CheckedSpec, Feature, Target
from sqlenc.planner.values import checked_name, checked_options, checked_text, shown

MAX_FEATURES = 2000


def labelled_target(given: dict[Any, Any], catalog: Catalog) -> Target:
    options = checked_options(given, catalog.target, "`target`", "target")
    if options["classes"] is None:
        return Target(column=options["column"], labels=[] if options["positive"] is None else [options["positive"]])
    if options["positive"] is not None:
        fail("target: `positive` and `classes` exclude each other. Keep `positive` for one output, else `classes`.")
    labels = [checked_text(label, f"target.classes[{index}]") for index, label in enumerate(options["classes"])]
    if len(labels) < 2 or len({label: 1 for label in labels}) < len(labels):
        fail("target.classes: list two or more classes, each once. For one class against the rest, use `positive`.")
    return Target(column=options["column"], labels=labels, has_classes=True)


def checked_target(given: Any, catalog: Catalog) -> Target | None:
    if isinstance(given, dict):
        return labelled_target(given, catalog)
    return None if given is None else Target(column=checked_name(given, "target"))


def refuse_leak(target: Target, columns: list[str], path: str, role: str) -> None:
    """Case is ignored, because some engines ignore it."""
    if target.column.lower() in [column.lower() for column in columns]:
        fail(f"{path}: `{target.column}` is the target, and {role} would leak it into the codes. Use another column.")


def refuse_leaks(spec: CheckedSpec, target: Target) -> None:
    refuse_leak(target, spec.id, "id", "telling rows apart by it")
    refuse_leak(target, [] if spec.weight is None else [spec.weight], "weight", "weighing rows by it")
    for feature in spec.entries:
        refuse_leak(target, entry_columns(feature) + feature.parents, feature.path, "encoding it")
        if feature.holdout is not None and feature.holdout.columns:
            role = "grouping by it" if feature.holdout.refits else "ordering by it"
            refuse_leak(target, feature.holdout.columns, f"{feature.path}.holdout", role)


def refuse_twins(features: list[Feature]) -> None:
    paths: dict[str, str] = {}
    for feature in features:
        if feature.name in paths:
            fail(
                f"{feature.path}: its outputs would be named `{feature.name}`, as are those of {paths[feature.name]}."
                " Give one of them a `name`."
            )
        paths[feature.name] = feature.path


def checked_spec(given: Any, catalog: Catalog) -> CheckedSpec:
    if not isinstance(given, dict):
        fail(f"A spec is a mapping with the key `encoders`, but this is {shown(given)}.")
    top = checked_options(given, catalog.spec, "a spec", "")
    target = checked_target(top["target"], catalog)
    holdout = None if top["holdout"] is None else checked_holdout(top["holdout"], catalog, "holdout")
    features: list[Feature] = []
    entries = []
    for index, entry in enumerate(top["encoders"]):
        found = checked_entry(entry, index, target, top["weight"] is not None, holdout, catalog)
        entries.append(found[0])
        features.extend(found)
        if len(features) > MAX_FEATURES:
            fail(f"encoders: a spec can encode at most {MAX_FEATURES} columns. Split it into several.")
    refuse_twins(features)
    codes = {each.name: codes_of(each, target) for each in features if target and each.holdout}
    spec = CheckedSpec(
        target=target,
        weight=top["weight"],
        id=top["id"] or [],
        keep=top["keep"],
        features=features,
        entries=entries,
        codes=codes,
    )
    if target is not None:
        refuse_leaks(spec, target)
    return spec


def fingerprint_of(spec: CheckedSpec) -> str:
    """Equal for specs that fit alike. Options at their defaults are left out, so that new options do not change it."""
    facts = [[feature.name, feature.type, *feature.columns, feature.fitting] for feature in spec.features]
    if spec.target is not None and spec.codes:
        facts.append(["target", spec.target.column, *spec.target.labels])
    if spec.weight is not None:
        facts.append(["weight", spec.weight])
    if any(feature.options.get("order") == "appearance" for feature in spec.entries):
        facts.append(["id", *spec.id])
    return digest("\n".join(sorted(["\t".join(fact) for fact in facts])))[:16]
