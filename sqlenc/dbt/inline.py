"""The public `<type>_encode` macros and their YAML docs, both from the encoders' declared options."""

import json
from dataclasses import dataclass

import yaml

from sqlenc.dbt.translator.code import tight
from sqlenc.planner.catalog import Catalog, EncoderType, Option

# An expression cannot pool or sort levels. If a user passes these anyway, the planner says what to do.
LEFT_OUT = {"columns", "min_frequency", "max_categories", "order"}
DBT_TYPES = {"integer": "integer", "number": "float", "boolean": "bool", "text": "string", "column": "column"}


@dataclass(frozen=True)
class Argument:
    name: str
    type: str
    description: str


COLUMN = Argument("column", "any", "A column's name, a list of names, or a list inside a list for a cross.")
ALIAS = Argument("relation_alias", "optional[string]", "The table's alias, to qualify the columns in a join.")


def argument(name: str, option: Option) -> Argument:
    types = {DBT_TYPES.get(kind, "any") for kind in option.kinds} | ({"string"} if option.choices else set())
    choices = f" Choices: {', '.join(f'`{choice}`' for choice in option.choices)}." if option.choices else ""
    shown = option.default if isinstance(option.default, str) else json.dumps(option.default)
    default = "" if option.default is None else f" Default: `{shown}`."
    return Argument(name, f"optional[{types.pop() if len(types) == 1 else 'any'}]", option.doc + choices + default)


def optional_arguments(encoder: EncoderType, catalog: Catalog) -> list[Argument]:
    """What nearly every call gives comes first."""
    options = catalog.spec | encoder.options
    own = [name for name in encoder.options if name not in LEFT_OUT]
    if encoder.family == "supervised":
        names = ["target", "id", *own, "weight"]
    elif "order" in encoder.options:
        names = ["levels", *own]
    else:
        names = own if encoder.family == "hashing" else [*own, "weight"]
    return [*(argument(name, options[name]) for name in dict.fromkeys(names)), ALIAS]


def inline_types(catalog: Catalog) -> dict[str, EncoderType]:
    return {name: encoder for name, encoder in catalog.encoders.items() if encoder.inline}


def inline_macros(catalog: Catalog) -> str:
    macros = []
    for name, encoder in inline_types(catalog).items():
        names = [each.name for each in optional_arguments(encoder, catalog)]
        signature = ", ".join([COLUMN.name, *(f"{each}=none" for each in names)])
        # With `kwargs`, a misspelt option reaches the planner, which suggests the right one.
        options = ", ".join(["kwargs", *(f"{each}={each}" for each in names)])
        call = tight(f'sqlenc.host__inline("{name}", {COLUMN.name}, dict({options}))')
        macros.append(f"{{% macro {name}_encode({signature}) %}}\n  {{%- do return({call}) %}}\n{{% endmacro %}}\n")
    return "\n".join(macros)


def inline_docs(catalog: Catalog) -> str:
    macros = [
        {
            "name": f"{name}_encode",
            "description": f"{encoder.doc} Gives named select items, for one line inside a SELECT."
            + (" It needs `levels`, so that its codes cannot drift." if "order" in encoder.options else ""),
            "arguments": [vars(each).copy() for each in [COLUMN, *optional_arguments(encoder, catalog)]],
        }
        for name, encoder in inline_types(catalog).items()
    ]
    return yaml.safe_dump({"version": 2, "macros": macros}, sort_keys=False, width=120, allow_unicode=True)
