"""The macro being written: its lines so far, and the names that Jinja would see at this point."""

import ast
import builtins
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from types import ModuleType

from sqlenc.dbt.translator.code import Code, tight
from sqlenc.dbt.translator.folding import Fixed
from sqlenc.errors import SqlencError

# A local variable of one of these names would hide something that Jinja or the generated code relies on.
RESERVED = {
    *("caller", "kwargs", "loop", "self", "varargs", "none", "true", "false"),
    *("dict", "range", "zip", "local_md5", "modules", "sqlenc"),
}


class Untranslatable(SqlencError):
    """Python that has no Jinja form with the same meaning."""


def macro_name(module: str, function: str) -> str:
    """Macros share one namespace, so each carries its module's name."""
    return f"{module.rpartition('.')[2]}__{function.lstrip('_')}"


def variable(name: str) -> str:
    return f"{name}_" if name in RESERVED else name


def assigned(*nodes: ast.AST) -> set[str]:
    """The names that this code binds, leaving out those that belong to its comprehensions."""
    names = set()
    for node in nodes:
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.add(node.id)
        elif not isinstance(node, ast.comprehension):
            names |= assigned(*ast.iter_child_nodes(node))
    return names


def mentions(node: ast.AST, name: str) -> bool:
    return any(isinstance(each, ast.Name) and each.id == name for each in ast.walk(node))


class Scope:
    def __init__(self, module: ModuleType, fixed: Fixed, parameters: set[str], local: set[str]) -> None:
        self.module = module
        self.fixed = fixed
        self.local = parameters | local
        """Every name that Python takes for a local variable."""
        self.bound = set(parameters)
        """Those that are sure to hold the same value in Python and in Jinja."""
        self.arguments: dict[str, Code] = {}
        """What the parameters stand for, in a function that is being written out at a call."""
        self.printed: set[ast.Return] = set()
        """The returns after which the macro ends by itself."""
        self.lines: list[str] = []
        self._serial = count(1)

    def refuse(self, node: ast.expr | ast.stmt, why: str = "has no Jinja form") -> Untranslatable:
        return Untranslatable(f"{self.module.__file__}:{node.lineno}: `{ast.unparse(node).splitlines()[0]}` {why}")

    def is_local(self, name: str) -> bool:
        return name in self.local or name in self.bound

    def lookup(self, node: ast.Name) -> object:
        """What a name that is not local stands for."""
        for namespace in (vars(self.module), vars(builtins)):
            if node.id in namespace:
                return namespace[node.id]
        raise self.refuse(node, "is not defined")

    def emit(self, tag: str) -> None:
        # The dash drops the indentation, which Jinja would otherwise compile and print.
        self.lines.append(f"{{%- {tight(tag)} %}}")

    def new_name(self) -> str:
        return f"_{next(self._serial)}"

    def temporary(self, value: Code, name: str = "") -> Code:
        """A variable that holds the value: the named one, or else a new one."""
        held = Code(name or self.new_name())
        if value != held:
            self.emit(f"set {held} = {value}")
        return held

    @contextmanager
    def aside(self) -> Iterator[list[str]]:
        """Collect the lines emitted inside, for the caller to place."""
        outer, self.lines = self.lines, []
        try:
            yield self.lines
        finally:
            self.lines = outer

    @contextmanager
    def block(self, opening: str, closing: str = "") -> Iterator[None]:
        self.emit(opening)
        with self.aside() as inner:
            yield
        self.lines += [f"  {line}" for line in inner]
        if closing:
            self.emit(closing)
