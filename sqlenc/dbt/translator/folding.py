"""Leave out the branches that a host can never take, given the fields that it never sets."""

import ast
import inspect
from collections.abc import Mapping
from types import FunctionType, ModuleType

Fixed = Mapping[str, object]
"""Values by `owner.field`, where the owner is the name of a variable or of a field."""


def _truth(node: ast.expr) -> bool | None:
    match node:
        case ast.Constant(value):
            return bool(value)
        case ast.List([]):
            return False
    return None


class _Folding(ast.NodeTransformer):
    def __init__(self, fixed: Fixed) -> None:
        self.fixed = fixed

    def visit(self, node: ast.AST) -> ast.AST | list[ast.stmt]:
        match self.generic_visit(node):
            case ast.Attribute(ast.Name(owner) | ast.Attribute(attr=owner), name) if f"{owner}.{name}" in self.fixed:
                return ast.parse(repr(self.fixed[f"{owner}.{name}"]), mode="eval").body
            case ast.UnaryOp(ast.Not(), inner) if _truth(inner) is not None:
                return ast.Constant(not _truth(inner))
            case ast.BoolOp(operator, [first, *rest]) if _truth(first) is not None:
                if _truth(first) is isinstance(operator, ast.Or):
                    return first
                return rest[0] if len(rest) == 1 else self.visit(ast.copy_location(ast.BoolOp(operator, rest), node))
            case ast.If(test, yes, no) | ast.IfExp(test, yes, no) if _truth(test) is not None:
                return yes if _truth(test) else no
        return node


def folded(code: ModuleType | FunctionType, fixed: Fixed) -> list[ast.stmt]:
    """The code's statements, with the fixed fields' values written in."""
    tree = ast.parse(inspect.getsource(code))
    _Folding(fixed).visit(tree)
    return tree.body
