"""Write macros/generated/ from the planner and the catalog: `python -m sqlenc.dbt.package`."""

import importlib
import json
import pkgutil
import re
from collections import ChainMap
from dataclasses import asdict
from pathlib import Path

from sqlenc import planner
from sqlenc.catalog import catalog, dialects
from sqlenc.dbt.inline import inline_docs, inline_macros
from sqlenc.dbt.translator import translate
from sqlenc.dbt.translator.code import literal
from sqlenc.planner.interface import Encodings, Source

GENERATED = Path(__file__).parents[2] / "macros" / "generated"
NOTICE = "Generated from {source} by `python -m sqlenc.dbt.package`. Do not edit."


def unset_fields() -> dict[str, object]:
    """dbt passes only relations, so the planner's branches for files, frames and encodings at hand are left out."""
    blanks = {"source": asdict(Source()), "encodings": asdict(Encodings())}
    return {f"{owner}.{name}": blanks[owner][name] for owner in blanks for name in blanks[owner] if name != "relation"}


def reached(macros: dict[str, str], callers: list[str]) -> set[str]:
    """Those of the macros that the callers' text leads to. dbt parses every macro, called or not."""
    names: set[str] = set()
    while called := (set(re.findall(r"\bsqlenc\.(\w+)\(", "".join(callers))) & set(macros)) - names:
        names |= called
        callers = [macros[name] for name in called]
    return names


def planner_files() -> dict[str, str]:
    names = [module.name for module in pkgutil.iter_modules(planner.__path__) if module.name != "host"]
    modules = {name: translate(importlib.import_module(f"{planner.__name__}.{name}"), unset_fields()) for name in names}
    by_hand = [path.read_text(encoding="utf-8") for path in GENERATED.parent.glob("*.sql")]
    used = reached(dict(ChainMap(*modules.values())), by_hand)
    texts = {name: "\n".join(macros[each] for each in macros if each in used) for name, macros in modules.items()}
    return {
        f"planner/{name}.sql": f"{{# {NOTICE.format(source=f'sqlenc/planner/{name}.py')} #}}\n\n{text}"
        for name, text in texts.items()
        if text
    }


def data_macro(name: str, tables: dict[str, object]) -> str:
    """A macro that returns a mapping, one line to a key. dbt reads JSON text far quicker than a Jinja literal."""
    lines = [literal(json.dumps({key: value}, separators=(",", ":"))[1:-1]).text for key, value in tables.items()]
    members = ",\n    ".join(lines)
    return (
        f"{{% macro {name}() %}}\n"
        f"  {{%- set members = [\n    {members}\n  ] %}}\n"
        '  {%- do return(fromjson("{" ~ members | join(",") ~ "}")) %}\n'
        "{% endmacro %}\n"
    )


def catalog_file() -> str:
    shared = asdict(catalog("duckdb"))
    del shared["dialect"]
    return "\n".join(
        [
            f"{{# {NOTICE.format(source='sqlenc/catalog.py')} #}}\n",
            data_macro("catalog__dialects", {name: asdict(dialect) for name, dialect in dialects().items()}),
            data_macro("catalog__encoders", shared.pop("encoders")),
            data_macro("catalog__rest", shared),
        ]
    )


def generated_files() -> dict[str, str]:
    """The text of each file, by its path under macros/generated/."""
    notice = NOTICE.format(source="sqlenc/encoders/")
    return {
        **planner_files(),
        "catalog.sql": catalog_file(),
        "inline.sql": f"{{# {notice} #}}\n\n{inline_macros(catalog('duckdb'))}",
        "inline.yml": f"# {notice}\n{inline_docs(catalog('duckdb'))}",
    }


def write(folder: Path = GENERATED) -> None:
    files = {folder / name: text for name, text in generated_files().items()}
    for path in folder.rglob("*.*"):
        if path not in files:
            path.unlink()
    for path, text in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    write()
