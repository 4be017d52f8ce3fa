"""Check one entry of a spec, and make a feature of each of its columns."""

from typing import Any

from sqlenc.planner.catalog import Catalog, EncoderType, Recipe
from sqlenc.planner.host import fail
from sqlenc.planner.keys import cross_key
from sqlenc.planner.names import shortened, slug
from sqlenc.planner.policies import output_type, override
from sqlenc.planner.records import Feature, Holdout, Target
from sqlenc.planner.values import (
    checked_options,
    checked_text,
    checked_type,
    fits,
    is_single,
    key_of,
    number_of,
    shown,
    without_type,
)

NOT_FITTING = ["columns", "name", "holdout", "sigma", "seed"]
EXCLUSIVE = {
    "levels": ["order", "min_frequency", "max_categories"],
    "mapping": ["levels", "order", "index_start", "min_frequency", "max_categories"],
    "parents": ["min_frequency", "max_categories"],
}


def checked_holdout(given: Any, catalog: Catalog, path: str) -> Holdout:
    stated = given if isinstance(given, dict) else {"type": given}
    name = checked_type(stated, list(catalog.holdouts), "holdout", path)
    options = checked_options(without_type(stated), catalog.holdouts[name].options, f"`{name}`", path)
    own_folds = name == "kfold" and options["column"] is not None
    for rival in ["group", "folds", "seed"]:
        if own_folds and stated.get(rival) is not None:
            fail(f"{path}.{rival}: `column` gives the folds outright, so `{rival}` would do nothing. Remove one.")
    if options.get("window") == 0:
        fail(f"{path}.window: nothing could be seen through an empty window. Lengthen it or remove it.")
    columns = [options["column"]] if options.get("column") else options.get("group") or options.get("order_by") or []
    return Holdout(
        type=name,
        refits=catalog.holdouts[name].refits,
        key=name + "".join([canonical(value) for value in options.values()]),
        folds=options.get("folds", 0),
        seed=options.get("seed", 0),
        columns=columns,
        own_folds=own_folds,
        hashes_id=name in ["kfold", "ordered"] and not columns,
        delay=options.get("delay") or 0,
        window=options.get("window") or 0,
    )


def canonical(value: Any) -> str:
    if isinstance(value, list):
        return f"[{''.join([canonical(member) for member in value])}]"
    return "-" if value is None else f"{len(key_of(value))}:{key_of(value)}"


def checked_combination(value: Any, width: int, path: str) -> str:
    if not isinstance(value, list) or len(value) != width:
        fail(f"{path}: a level of this cross is a list of {width} values, got {shown(value)}.")
    return cross_key([None if member is None else checked_text(member, path) for member in value])


def checked_level(value: Any, width: int, path: str) -> str | None:
    if width > 1:
        return checked_combination(value, width, path)
    return None if value is None else checked_text(value, path)


def checked_levels(listed: list[Any], width: int, path: str) -> list[str | None]:
    keys = [checked_level(value, width, f"{path}[{index}]") for index, value in enumerate(listed)]
    first = {key: len(keys) - 1 - index for index, key in enumerate(keys[::-1])}
    for index, key in enumerate(keys):
        if first[key] < index:
            fail(f"{path}[{index}]: {'NULL' if key is None else shown(key)} is listed twice. Remove one.")
    return keys


def checked_codes(mapping: dict[Any, Any], path: str) -> list[int | float]:
    for code in mapping.values():
        if not is_single(code) or not fits("number", code):
            fail(f"{path}: each code must be a number, got {shown(code)}.")
    return [number_of(code) for code in mapping.values()]


def recipe_for(encoder: EncoderType, options: dict[str, Any]) -> Recipe:
    return [
        recipe for recipe in encoder.recipes if all(options.get(name) == value for name, value in recipe.when.items())
    ][0]


def refuse_cross(columns: list[str], options: dict[str, Any], family: str, path: str) -> None:
    if len(columns) == 0:
        fail(f"{path}.columns: a cross needs columns. Remove the empty list.")
    if family == "multi_hot" or options.get("mapping") is not None:
        fail(f"{path}.columns: this entry cannot take a cross. List its columns one by one.")
    if options.get("handle_missing") in ["indicator", "ignore"]:
        fail(f"{path}.handle_missing: in a cross, NULL is part of a level and needs no indicator. Remove this.")


def refuse_conflicts(given: dict[Any, Any], options: dict[str, Any], family: str, pools: bool, path: str) -> None:
    for first, seconds in EXCLUSIVE.items():
        for second in seconds:
            if given.get(first) is not None and given.get(second) is not None:
                fail(f"{path}.{second}: cannot be combined with `{first}`. Remove one of the two.")
    pools_the_unlisted = options.get("levels") is not None and "order" in options
    if options.get("handle_unknown") == "infrequent" and not pools and not pools_the_unlisted:
        fail(f"{path}.handle_unknown: `infrequent` needs a pool. Add `min_frequency` or `max_categories`.")
    parents = options.get("parents") or []
    for columns in options["columns"]:
        if len(columns) != 1:
            refuse_cross(columns, options, family, path)
        for parent in parents:
            if parent in columns:
                fail(f"{path}.parents: `{parent}` cannot be its own parent. List only coarser columns.")


def holdout_for(name: str, options: dict[str, Any], shared: Holdout | None, catalog: Catalog, path: str) -> Holdout:
    if options["holdout"] is not None:
        return checked_holdout(options["holdout"], catalog, f"{path}.holdout")
    return checked_holdout(catalog.encoders[name].default_holdout, catalog, path) if shared is None else shared


def refuse_holdout(name: str, recipe: Recipe, holdout: Holdout, pools: bool, path: str) -> None:
    if not recipe.additive and not holdout.refits:
        fail(
            f"{path}: with these options `{name}` needs more than counts and sums, so it cannot honour the holdout"
            f" `{holdout.type}`. Give this entry `holdout: kfold`, or use `target` or `m_estimate`."
        )
    if pools and holdout.type == "time":
        fail(f"{path}: under `time`, pooling would count the future. Remove `min_frequency` and `max_categories`.")


def implied_options(name: str, options: dict[str, Any], target: Target | None, path: str) -> dict[str, Any]:
    """What a supervised entry's recipe takes from the target."""
    if target is None:
        fail(f"{path}: `{name}` learns from a target. Add `target: <column>` at the top of the spec.")
    implied = {"multiclass": len(target.labels) > 2}
    if "binomial_target" in options and options["binomial_target"] is None:
        if len(target.labels) == 0:
            fail(f"{path}: `{name}` must know the model. Add `binomial_target: true` for a 0/1 target, else `false`.")
        implied["binomial_target"] = True
    return implied


def feature_name(stem: str, type_name: str, name: str | None, alone: bool) -> str:
    """`stem` is the slug of the feature's columns."""
    full = f"{stem}_{type_name}" if name is None else slug(name) if alone else f"{stem}_{slug(name)}"
    return shortened(full)


def entry_columns(feature: Feature) -> list[str]:
    """The columns of all the features of its entry."""
    return [column for columns in feature.options["columns"] for column in columns]


def checked_entry(
    given: Any, index: int, target: Target | None, weighted: bool, shared: Holdout | None, catalog: Catalog
) -> list[Feature]:
    path = f"encoders[{index}]"
    if not isinstance(given, dict):
        fail(f"{path}: expected a mapping with `type` and `columns`, got {shown(given)}.")
    name = checked_type(given, list(catalog.encoders), "encoder", path)
    encoder = catalog.encoders[name]
    if name in catalog.dialect.refused:
        fail(f"{path}: `{name}` is not available on {catalog.dialect.name}. {catalog.dialect.refused[name]}")
    options = {**checked_options(without_type(given), encoder.options, f"`{name}`", path), **encoder.constants}
    pools = options.get("min_frequency") is not None or options.get("max_categories") is not None
    refuse_conflicts(given, options, encoder.family, pools, path)

    holdout = None
    if encoder.family == "supervised":
        options.update(implied_options(name, options, target, path))
        holdout = holdout_for(name, options, shared, catalog, path)
    recipe = recipe_for(encoder, {**options, "weighted": weighted})
    if holdout is not None:
        refuse_holdout(name, recipe, holdout, pools, path)

    listed = options.get("levels")
    if options.get("mapping") is not None:
        listed = list(options["mapping"])
        options["mapping"] = checked_codes(options["mapping"], f"{path}.mapping")
    fitting = [
        f"{option}={canonical(options[option])}"
        for option in sorted(list(encoder.options))
        if option not in NOT_FITTING and option != "levels" and options[option] != encoder.options[option].default
    ]
    if holdout is not None and holdout.window > 0:
        fitting.append(f"window={holdout.window}{canonical(holdout.columns)}")
    holes = {**{hole: str(options[hole]) for hole in recipe.uses if hole in options}, **catalog.dialect.types}
    overrides = {kind: override(options.get(f"handle_{kind}")) for kind in ["missing", "unknown"]}
    type_name = output_type(options, recipe)

    features: list[Feature] = []
    for columns in options["columns"]:
        if features and len(features[-1].columns) == len(columns):
            levels, fitted = features[-1].levels, features[-1].fitting
        else:
            levels = None if listed is None else checked_levels(listed, len(columns), f"{path}.levels")
            fitted = " ".join(fitting if levels is None else [*fitting, f"levels={canonical(levels)}"])
        stem = slug("_".join(columns))
        full_name = feature_name(stem, name, options["name"], len(options["columns"]) == 1)
        features.append(
            Feature(
                name=full_name,
                stem=stem if options["name"] is None else full_name,
                entry=index,
                path=path,
                type=name,
                family=encoder.family,
                columns=columns,
                options=options,
                recipe=recipe,
                holes=holes,
                levels=levels,
                parents=options.get("parents") or [],
                pools=pools,
                holdout=holdout,
                fitting=fitted,
                output_type=type_name,
                overrides=overrides,
            )
        )
    return features
