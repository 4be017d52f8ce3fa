"""SQL laid out as a person would: on one line while that is short, else one part to a line."""

WIDTH = 88


def fill(fragment: str, holes: dict[str, str]) -> str:
    """Fill the holes in one pass, so that a value such as `{x}` stays text. Other braces are left alone."""
    parts = fragment.split("{")
    filled = [parts[0]]
    for part in parts[1:]:
        pieces = part.split("}", 1)
        filled.append(holes[pieces[0]] + pieces[1] if pieces[0] in holes else "{" + part)
    return "".join(filled)


def of(primitive: str, sql: str) -> str:
    """Apply a dialect's primitive whose only hole is `{x}`."""
    return primitive.replace("{x}", sql)


def indented(sql: str) -> str:
    return "  " + sql.replace("\n", "\n  ")


def is_short(sql: str) -> bool:
    return len(sql) <= WIDTH and "\n" not in sql


def aliased(columns: dict[str, str]) -> list[str]:
    """Select items, from the SQL of each name."""
    return [name if sql == name else f"{sql} AS {name}" for name, sql in columns.items()]


def select(items: list[str], rest: str) -> str:
    line = ", ".join(items)
    if is_short(line):
        return f"SELECT {line}\n{rest}"
    lines = indented(",\n".join(items))
    return f"SELECT\n{lines}\n{rest}"


def call(function: str, arguments: list[str]) -> str:
    line = f"{function}({', '.join(arguments)})"
    if is_short(line):
        return line
    lines = indented(",\n".join(arguments))
    return f"{function}(\n{lines}\n)"


def one_of(sql: str, members: list[str]) -> str:
    """A test for membership, with a long list wrapped."""
    if len(members) == 0:
        return "1 = 0"
    if len(members) == 1:
        return f"{sql} = {members[0]}"
    lines = [", ".join(members[start : start + 6]) for start in range(0, len(members), 6)]
    return call(f"{sql} IN ", lines)


def when(condition: str, value: str) -> str:
    branch = f"WHEN {condition} THEN {value}"
    return branch if is_short(branch) or len(value) < 8 else f"WHEN {condition} THEN\n{indented(value)}"


def case(branches: list[str], otherwise: str) -> str:
    if len(branches) == 0:
        return otherwise
    arms = branches if otherwise == "NULL" else [*branches, f"ELSE {otherwise}"]
    line = f"CASE {' '.join(arms)} END"
    if is_short(line):
        return line
    lines = indented("\n".join(arms))
    return f"CASE\n{lines}\nEND"


def join(table: str, conditions: list[str]) -> str:
    if len(conditions) == 0:
        return f"CROSS JOIN {table}"
    line = f"LEFT JOIN {table} ON {' AND '.join(conditions)}"
    if is_short(line):
        return line
    return f"LEFT JOIN {table}\n" + indented("ON " + "\nAND ".join(conditions))


def over(partition: list[str], order: list[str], frame: str = "") -> str:
    clauses = [
        f"PARTITION BY {', '.join(partition)}" if partition else "",
        f"ORDER BY {', '.join(order)}" if order else "",
        frame,
    ]
    stated = [clause for clause in clauses if clause]
    line = f"OVER ({' '.join(stated)})"
    if len(line) <= WIDTH - 30:
        return line
    lines = indented("\n".join(stated))
    return f"OVER (\n{lines}\n)"


def group_by(keys: list[str]) -> str:
    return f"\nGROUP BY {', '.join(keys)}" if keys else ""
