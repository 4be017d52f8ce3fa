"""A level's key is its value as text. Stored encodings, hashing, sorting and names all go by it."""

from sqlenc.planner.catalog import Dialect
from sqlenc.planner.host import matches
from sqlenc.planner.layout import fill, indented, is_short, join, of, one_of
from sqlenc.planner.text import literal

# A cross joins its members with `|`. Inside a member, `~` starts an escape, so that no two crosses share a key.
NULL_MEMBER = "~null"
# Rounding a float can give -0.0, which engines group with 0.0 but print apart.
ZEROS = ["0", "0.0", "-0", "-0.0"]
# Those, and a boolean as engines, as pandas and as spreadsheets write it.
SYNONYMS = [ZEROS, ["true", "True", "TRUE"], ["false", "False", "FALSE"]]
NOT_ZERO = "-?0*[1-9][0-9]*"
RESPELLED = "|".join([f"{NOT_ZERO}([.]0)?", *[each for synonyms in SYNONYMS for each in synonyms]])
"""A pattern that fits every key of a single column that has another spelling."""


def cross_key(members: list[str | None]) -> str:
    return "|".join([NULL_MEMBER if each is None else each.replace("~", "~~").replace("|", "~/") for each in members])


def text_sql(dialect: Dialect, value: str) -> str:
    return of(dialect.text, value)


def cross_sql(texts: list[str]) -> str:
    members = [f"COALESCE(REPLACE(REPLACE({text}, '~', '~~'), '|', '~/'), '{NULL_MEMBER}')" for text in texts]
    return "\n  || '|' || ".join(members)


def key_sql(dialect: Dialect, values: list[str]) -> str:
    texts = [text_sql(dialect, value) for value in values]
    return texts[0] if len(texts) == 1 else cross_sql(texts)


def substitute_sql(dialect: Dialect, text: str, pattern: str, replacement: str) -> str:
    holes = {"x": text, "pattern": literal(dialect, pattern), "replacement": literal(dialect, replacement)}
    return fill(dialect.substitute, holes)


def matches_sql(dialect: Dialect, text: str, pattern: str) -> str:
    return fill(dialect.matches, {"x": text, "pattern": literal(dialect, pattern)})


def group(dialect: Dialect, number: int) -> str:
    return fill(dialect.group_reference, {"n": str(number)})


def digest_sql(dialect: Dialect, values: list[str]) -> str:
    """The md5 of the key, with 7.0 spelled 7."""
    pattern, digits = f"^({NOT_ZERO})[.]0$|^-?(0)([.]0)?$", group(dialect, 1) + group(dialect, 2)
    texts = [substitute_sql(dialect, text_sql(dialect, value), pattern, digits) for value in values]
    return of(dialect.md5, texts[0] if len(texts) == 1 else cross_sql(texts))


def member_spellings(member: str) -> list[str]:
    if member in ZEROS:
        return [member, *[other for other in ZEROS if other != member]]
    if not matches(f"{NOT_ZERO}([.]0)?", member):
        return [member]
    return [member, member[:-2] if member.endswith(".0") else f"{member}.0"]


def cross_spellings(members: list[str]) -> list[str]:
    if len(members) == 1:
        return member_spellings(members[0])
    return [f"{head}|{tail}" for head in member_spellings(members[0]) for tail in cross_spellings(members[1:])]


def spellings(key: str, width: int) -> list[str]:
    """The key, and then its other spellings: a whole number is 7 in an integer column and 7.0 in a float one."""
    if width > 1:
        return cross_spellings(key.split("|"))
    for synonyms in SYNONYMS:
        if key in synonyms:
            return [key, *[other for other in synonyms if other != key]]
    return member_spellings(key)


def owned_spellings(keys: list[str], width: int) -> dict[str, list[str]]:
    """Each key's spellings, but for those that belong to another key."""
    owners = {key: key for key in keys}
    owned = {key: [key] for key in keys}
    for key in [key for key in keys if width > 1 or matches(RESPELLED, key)]:
        for other in spellings(key, width)[1:]:
            if other not in owners:
                owners[other] = key
                owned[key].append(other)
    return owned


def literals_of(dialect: Dialect, keys: list[str]) -> list[str]:
    return [of(dialect.unpadded, literal(dialect, key)) for key in keys]


def is_among(dialect: Dialect, text: str, keys: list[str]) -> str:
    return one_of(of(dialect.unpadded, text), literals_of(dialect, keys))


def same_text(dialect: Dialect, left: str, right: str) -> str:
    return f"{of(dialect.unpadded, left)} = {of(dialect.unpadded, right)}"


def by_text(dialect: Dialect, column: str) -> str:
    """What to group by in order to select a text column."""
    return column if dialect.unpadded == "{x}" else f"{column}, {of(dialect.unpadded, column)}"


def group_keys(dialect: Dialect, values: list[str]) -> list[str]:
    return [of(dialect.group_key, value) for value in values]


def numbered_levels(width: int) -> list[str]:
    return [f"level_{number}" for number in range(1, width + 1)]


def level_columns(width: int) -> list[str]:
    """What a CTE calls the columns that it is grouped by."""
    return ["level"] if width == 1 else numbered_levels(width)


def as_levels(keys: list[str]) -> list[str]:
    return [f"{key} AS {name}" for key, name in zip(keys, level_columns(len(keys)))]


def keyed_join(dialect: Dialect, table: str, keys: list[str], others: list[str], name: str, equal: list[str]) -> str:
    levels = level_columns(len(keys))
    same = [f"{name}.{level}_key = {of(dialect.join_key, key)}" for key, level in zip(keys, levels)]
    items = ", ".join([f"{of(dialect.join_key, level)} AS {level}_key" for level in levels])
    unique = ", ".join([f"{level}_key" for level in levels] + others)
    return join(f"(\n  SELECT DISTINCT ON ({unique}) *, {items}\n  FROM {table}\n) AS {name}", same + equal)


def level_join(dialect: Dialect, table: str, keys: list[str], others: dict[str, str], alias: str = "") -> str:
    """Join a CTE's levels to these group keys, NULL to NULL, and its `others` to their values."""
    name, levels = alias or table, level_columns(len(keys))
    equal = [f"{name}.{column} = {value}" for column, value in others.items()]
    if dialect.join_key and keys:
        return keyed_join(dialect, table, keys, list(others), name, equal)
    same = [fill(dialect.same, {"a": f"{name}.{level}", "b": key}) for key, level in zip(keys, levels)]
    return join(f"{table} AS {alias}" if alias else table, same + equal)


def cast(dialect: Dialect, sql: str, type_name: str) -> str:
    typed = f"{sql} AS {dialect.types[type_name]}"
    line = f"CAST({typed})"
    return line if is_short(line) else f"CAST(\n{indented(typed)}\n)"


def text_constant(dialect: Dialect, text: str) -> str:
    """For a column of a CTE, where Redshift would give a bare literal no type."""
    return cast(dialect, literal(dialect, text), "text")
