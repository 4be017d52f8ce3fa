"""Find the functions that are written out at their calls, since calling a macro costs dbt more than they do."""

import ast
import inspect
from dataclasses import dataclass
from types import FunctionType

from sqlenc.dbt.translator.folding import Fixed, folded
from sqlenc.dbt.translator.scope import mentions

MOST_NODES = 20
PLAIN = (ast.Name, ast.Constant, ast.Attribute)
DISPLAYS = (ast.List, ast.Starred, ast.Dict, ast.JoinedStr, ast.FormattedValue)
STRAIGHT = (*PLAIN, *DISPLAYS, ast.BinOp, ast.Compare, ast.Call)
HARMLESS = {"len", "str", "matches", "substitute", "join", "lower", "replace", "strip"}


@dataclass(frozen=True)
class Leaf:
    parameters: list[str]
    result: ast.expr


def expressions(node: ast.AST) -> list[ast.expr]:
    return [each for each in ast.walk(node) if isinstance(each, ast.expr)]


def is_plain(argument: ast.expr) -> bool:
    """Whether it may be evaluated late, and any number of times. Records are frozen."""
    return all(isinstance(each, PLAIN) for each in expressions(argument))


def is_given_only_a_length(arguments: list[ast.expr]) -> bool:
    """Then the function cannot change what is measured."""
    match arguments:
        case [ast.Call(ast.Name("len"), [measured])]:
            return is_plain(measured)
    return False


def is_evaluated_in_time(parameter: str, result: ast.expr) -> bool:
    """Whether an argument in this parameter's place is evaluated exactly once, and before anything with effects."""
    parts = expressions(result)
    # The outermost call comes last, so it may have effects.
    callees = {ast.unparse(each.func).rpartition(".")[2] for each in parts[1:] if isinstance(each, ast.Call)}
    uses = [each for each in parts if isinstance(each, ast.Name) and each.id == parameter]
    return len(uses) == 1 and all(isinstance(each, STRAIGHT) for each in parts) and callees <= HARMLESS


def leaf_of(function: FunctionType, arguments: list[ast.expr], fixed: Fixed) -> Leaf | None:
    """The function as one short expression, if these arguments can take its parameters' places."""
    match folded(function, fixed)[0]:
        case ast.FunctionDef(body=[*before, ast.Return(ast.expr() as result)]) as definition:
            if len(before) > bool(ast.get_docstring(definition)):
                return None
        case _:
            return None
    parameters = list(inspect.signature(function).parameters)
    if len(expressions(result)) > MOST_NODES or len(arguments) != len(parameters):
        return None
    if mentions(result, function.__name__) or any(isinstance(each, ast.comprehension) for each in ast.walk(result)):
        return None
    computed = [name for name, argument in zip(parameters, arguments, strict=True) if not is_plain(argument)]
    is_once = len(computed) == 1 and is_evaluated_in_time(computed[0], result)
    return Leaf(parameters, result) if not computed or is_once or is_given_only_a_length(arguments) else None
