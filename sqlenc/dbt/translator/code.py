"""Jinja expressions, with no more brackets than their meaning needs."""

import dataclasses
import json
import math
import re
from collections.abc import Iterable
from enum import IntEnum

STRING = "|".join(rf"{quote}(?:\\.|[^{quote}\\])*{quote}" for quote in "\"'")


class Binding(IntEnum):
    """How tightly an expression holds together, in Jinja's order, which is not quite Python's."""

    CONDITIONAL = 0
    OR = 1
    AND = 2
    NOT = 3
    COMPARISON = 4
    SUM = 5
    CONCAT = 6
    PRODUCT = 7
    UNARY = 8
    FILTER = 9
    ATOM = 10


@dataclasses.dataclass(frozen=True)
class Code:
    text: str
    binding: Binding = Binding.ATOM
    constant: str | None = None
    """The text that it stands for, if it is a string literal."""

    def __str__(self) -> str:
        return self.text

    def at(self, binding: int) -> str:
        """The text for a place that needs at least this binding."""
        return self.text if self.binding >= binding else f"({self.text})"

    def pipe(self, *filters: str) -> "Code":
        return Code(" | ".join([self.at(Binding.FILTER), *filters]), Binding.FILTER)

    def test(self, test: str) -> "Code":
        return Code(f"{self.at(Binding.FILTER)} is {test}", Binding.COMPARISON)

    def method(self, name: str, *arguments: "Code | str") -> "Code":
        return call(f"{self.at(Binding.ATOM)}.{name}", *arguments)

    def field(self, name: str) -> "Code":
        # A record is a dict here, and after a dot Jinja would find the dict's own method first.
        return Code(self.at(Binding.ATOM) + (f"[{literal(name)}]" if hasattr(dict, name) else f".{name}"))

    def negated(self) -> "Code":
        return Code(f"not {self.at(Binding.FILTER)}", Binding.NOT)


def tight(text: str) -> str:
    """Without the spaces round operators and after commas, each of which is a token that dbt reads twice."""
    return re.sub(rf"({STRING})| ?([-+*/%~|=!<>,:]+) ?", r"\1\2", text)


def call(function: str, *arguments: Code | str) -> Code:
    return Code(f"{function}({commas(arguments)})")


def commas(items: Iterable[Code | str]) -> str:
    return ", ".join(map(str, items))


def infix(operator: str, binding: Binding, first: Code, *rest: Code) -> Code:
    if not rest:
        return first
    # Comparisons chain in Jinja, so there even the first operand needs its brackets.
    left = first.at(binding + (binding is Binding.COMPARISON))
    return Code(f" {operator} ".join([left, *(each.at(binding + 1) for each in rest)]), binding)


def joined(parts: list[Code]) -> Code:
    """The parts as one text. Neighbouring constants are joined here, and not each time that dbt loads the macro."""
    merged = parts[:1]
    for part in parts[1:]:
        before, after = merged[-1].constant, part.constant
        merged[-1:] = [merged[-1], part] if before is None or after is None else [literal(before + after)]
    return infix("~", Binding.CONCAT, *merged)


def sequence(items: Iterable[Code]) -> Code:
    return Code(f"[{commas(items)}]")


def group(items: list[Code]) -> Code:
    return Code(f"({items[0]},)" if len(items) == 1 else f"({commas(items)})")


def mapping(pairs: Iterable[tuple[Code, Code]]) -> Code:
    return Code("{" + commas(f"{key}: {value}" for key, value in pairs) + "}")


def literal(value: object) -> Code:
    """Plain data as Jinja. Raises TypeError for anything else."""
    match value:
        case None:
            return Code("none")
        case str() if '"' in value and "'" not in value:
            return Code("'" + json.dumps(value, ensure_ascii=False)[1:-1].replace('\\"', '"') + "'", constant=value)
        case str():
            return Code(json.dumps(value, ensure_ascii=False), constant=value)
        case bool():
            return Code(json.dumps(value))
        case int() | float() if math.isfinite(value):
            return Code(repr(value), Binding.ATOM if value >= 0 else Binding.UNARY)
        case list():
            return sequence(map(literal, value))
        case tuple():
            return group([literal(item) for item in value])
        case dict():
            return mapping((literal(key), literal(item)) for key, item in value.items())
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        return literal(dataclasses.asdict(value))
    raise TypeError(f"{value!r} is not plain data")
