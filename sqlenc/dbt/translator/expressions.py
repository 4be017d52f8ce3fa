"""Python expressions as Jinja.

Jinja has no comprehensions, so each becomes a loop in front of the statement that holds it. The operands before it are
evaluated first, and a branch of `and`, `or` or `if` takes its loops with it, so that all runs when it would in Python.
"""

import ast
import dataclasses
import inspect
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from itertools import groupby

from sqlenc.dbt.translator.calls import applied, constant, is_translated, new_record, type_test
from sqlenc.dbt.translator.code import Binding, Code, call, commas, group, infix, joined, literal, mapping, sequence
from sqlenc.dbt.translator.leaves import leaf_of
from sqlenc.dbt.translator.library import FUNCTIONS, METHODS
from sqlenc.dbt.translator.scope import Scope, assigned, macro_name, variable

ARITHMETIC: dict[type[ast.operator], tuple[str, Binding]] = {
    ast.Add: ("+", Binding.SUM),
    ast.Sub: ("-", Binding.SUM),
    ast.Mult: ("*", Binding.PRODUCT),
    ast.Div: ("/", Binding.PRODUCT),
    ast.FloorDiv: ("//", Binding.PRODUCT),
    ast.Mod: ("%", Binding.PRODUCT),
}
COMPARISONS: dict[type[ast.cmpop], str] = {
    ast.Eq: "==",
    ast.NotEq: "!=",
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
    ast.In: "in",
    ast.NotIn: "not in",
}
PURE = {"abs", "byte_length", "float", "int", "len", "max", "min", "round", "str", "sum"}


def expression(scope: Scope, node: ast.expr, into: str = "") -> Code:
    """`into` is a variable that the expression does not read, for a value that has to be built up in one."""
    match node:
        case ast.Constant(value):
            return constant(scope, node, value)
        case ast.Name(name) if name in scope.arguments:
            return scope.arguments[name]
        case ast.Name(name) if name in scope.bound:
            return Code(variable(name))
        case ast.Name(name) if name in scope.local:
            raise scope.refuse(node, "may be unset here, or is bound in a loop, which Jinja forgets after each pass")
        case ast.Name():
            return constant(scope, node, scope.lookup(node))
        case ast.Attribute(record, name):
            return expression(scope, record).field(name)
        case ast.Subscript(items, ast.Slice(start, stop, None)):
            owner, *bounds = operands(scope, [items, *filter(None, [start, stop])])
            return Code(f"{owner.at(Binding.ATOM)}[{bounds[0] if start else ''}:{bounds[-1] if stop else ''}]")
        case ast.Subscript(items, ast.Slice(None, None, ast.UnaryOp(ast.USub(), ast.Constant(1)))):
            return Code(f"{expression(scope, items).at(Binding.ATOM)}[::-1]")
        case ast.Subscript(items, key):
            owner, index = operands(scope, [items, key])
            return Code(f"{owner.at(Binding.ATOM)}[{index}]")
        case ast.List(items):
            return _list(scope, items)
        case ast.Tuple(items):
            return group(operands(scope, items))
        case ast.Dict():
            return _dict(scope, node, into)
        case ast.JoinedStr([ast.FormattedValue() as only]):
            return expression(scope, only).pipe("string")
        case ast.JoinedStr(parts):
            return joined(operands(scope, parts or [ast.Constant("")]))
        case ast.FormattedValue(inner, -1, None):
            return expression(scope, inner)
        case ast.UnaryOp(ast.Not(), inner):
            return expression(scope, inner).negated()
        case ast.UnaryOp(ast.USub(), inner):
            return Code(f"-{expression(scope, inner).at(Binding.ATOM)}", Binding.UNARY)
        case ast.BinOp(left, ast.Pow(), right):
            # Jinja groups powers from the left, and puts a minus sign inside them.
            return Code(" ** ".join(each.at(Binding.ATOM) for each in operands(scope, [left, right])), Binding.PRODUCT)
        case ast.BinOp(left, operator, right) if type(operator) in ARITHMETIC:
            return infix(*ARITHMETIC[type(operator)], *operands(scope, [left, right]))
        case ast.Compare():
            return _comparison(scope, node)
        case ast.BoolOp():
            return _boolean(scope, node)
        case ast.IfExp():
            return _conditional(scope, node, into)
        case ast.ListComp() | ast.GeneratorExp() | ast.DictComp():
            return _comprehension(scope, node, into)
        case ast.Call(ast.Name(name) as function) if not scope.is_local(name):
            return _function_call(scope, node, scope.lookup(function))
        case ast.Call(ast.Attribute(receiver, name), arguments, []) if name in METHODS:
            return applied(scope, node, METHODS[name], operands(scope, [receiver, *arguments]), {})
    raise scope.refuse(node)


def operands(scope: Scope, nodes: Sequence[ast.expr]) -> list[Code]:
    """Expressions that Python evaluates from left to right."""
    parts = [_apart(scope, node) for node in nodes]
    codes = []
    for index, (node, (lines, code)) in enumerate(zip(nodes, parts, strict=True)):
        scope.lines += lines
        overtaken = any(later for later, _ in parts[index + 1 :])
        codes.append(_once(scope, node, code) if overtaken else code)
    return codes


@contextmanager
def loop(scope: Scope, target: ast.expr, items: ast.expr, rebound: set[str]) -> Iterator[None]:
    """The body of a `for`. Names in `rebound` cannot be read in it until it has set them."""
    counter = None
    match target, items:
        case ast.Tuple([ast.Name(name), inner]), ast.Call(ast.Name("enumerate"), [counted, *rest], keywords):
            values, *start = operands(scope, [counted, *rest, *(keyword.value for keyword in keywords)])
            counter = f"set {variable(name)} = {infix('+', Binding.SUM, Code('loop.index0'), *start)}"
            names = pattern(scope, inner)
        case _:
            values, names = expression(scope, items), pattern(scope, target)
    outer = scope.bound
    scope.bound = (outer - rebound) | assigned(target)
    with scope.block(f"for {names} in {values.at(Binding.OR)}", "endfor"):
        if counter:
            scope.emit(counter)
        yield
    scope.bound = outer


def pattern(scope: Scope, target: ast.expr) -> str:
    """The left of an assignment or a `for`."""
    match target:
        case ast.Name(name):
            return variable(name)
        case ast.Tuple([_, _, *_] as items):
            return commas(f"({pattern(scope, i)})" if isinstance(i, ast.Tuple) else pattern(scope, i) for i in items)
    raise scope.refuse(target, "cannot be assigned to in Jinja")


def _apart(scope: Scope, node: ast.expr, into: str = "") -> tuple[list[str], Code]:
    with scope.aside() as lines:
        return lines, expression(scope, node, into)


def _once(scope: Scope, node: ast.expr, code: Code) -> Code:
    """Code that can be moved or repeated, since any call in it has been made by now."""
    settled = code.text.isidentifier() or not any(isinstance(each, ast.Call) for each in ast.walk(node))
    return code if settled else scope.temporary(code)


def _list(scope: Scope, items: list[ast.expr]) -> Code:
    codes = operands(scope, [item.value if isinstance(item, ast.Starred) else item for item in items])
    parts = []
    for starred, run in groupby(zip(items, codes, strict=True), lambda pair: isinstance(pair[0], ast.Starred)):
        if starred:
            parts += [code if _is_new_list(item) else code.pipe("list") for item, code in run]
        else:
            parts.append(sequence(code for _, code in run))
    return infix("+", Binding.SUM, *parts) if parts else literal([])


def _is_new_list(node: ast.expr) -> bool:
    match node:
        case ast.Starred(value):
            return _is_new_list(value)
        case ast.IfExp(_, yes, no):
            return _is_new_list(yes) and _is_new_list(no)
        case ast.Call(ast.Name("list")):
            return True
    return isinstance(node, ast.List | ast.ListComp)


def _dict(scope: Scope, node: ast.Dict, into: str) -> Code:
    names = [key.value for key in node.keys[1:] if isinstance(key, ast.Constant) and isinstance(key.value, str)]
    if node.keys[:1] == [None] and len(set(names)) == len(node.keys) - 1 and all(map(str.isidentifier, names)):
        copied, *values = operands(scope, node.values)
        return call("dict", copied, *(f"{name}={value}" for name, value in zip(names, values, strict=True)))
    codes = iter(operands(scope, [each for pair in zip(node.keys, node.values, strict=True) for each in pair if each]))
    parts = []
    for unpacked, run in groupby(node.keys, lambda key: key is None):
        keys = list(run)
        parts += [next(codes) for _ in keys] if unpacked else [mapping([(next(codes), next(codes)) for _ in keys])]
    if None not in node.keys:
        return parts[0] if parts else literal({})
    is_new = node.keys[0] or isinstance(node.values[0], ast.DictComp)
    merged = scope.temporary(parts[0] if is_new else call("dict", parts[0]), into)
    for part in parts[1:]:
        scope.emit(f"do {merged.method('update', part)}")
    return merged


def _comparison(scope: Scope, node: ast.Compare) -> Code:
    match node:
        case ast.Compare(left, [ast.Is() | ast.IsNot() as operator], [ast.Constant(None | True | False as value)]):
            return expression(scope, left).test(f"{'not ' * isinstance(operator, ast.IsNot)}{literal(value)}")
        case ast.Compare(ast.Call(ast.Name("len"), [items]), [ast.Eq()], [ast.Constant(0)]):
            return expression(scope, items).negated()
        case ast.Compare(left, [operator], [right]) if type(operator) in COMPARISONS:
            return infix(COMPARISONS[type(operator)], Binding.COMPARISON, *operands(scope, [left, right]))
        case ast.Compare(left, [operator, *operators], [middle, *rest]) if operators:
            # Not every Jinja chains comparisons. `a < b < c` is `a < b and b < c`.
            if any(isinstance(each, ast.Call) and ast.unparse(each.func) not in PURE for each in ast.walk(middle)):
                raise scope.refuse(middle, "would be called twice in Jinja. Give it a name first")
            links = [ast.Compare(left, [operator], [middle]), ast.Compare(middle, operators, rest)]
            return _boolean(scope, ast.BoolOp(ast.And(), [ast.copy_location(link, node) for link in links]))
    raise scope.refuse(node)


def _boolean(scope: Scope, node: ast.BoolOp) -> Code:
    word, binding = ("and", Binding.AND) if isinstance(node.op, ast.And) else ("or", Binding.OR)
    result = expression(scope, node.values[0])
    for value in node.values[1:]:
        lines, code = _apart(scope, value)
        if not lines:
            result = infix(word, binding, result, code)
            continue
        result = scope.temporary(result)
        with scope.block(f"if {result if word == 'and' else result.negated()}", "endif"):
            scope.lines += lines
            scope.emit(f"set {result} = {code}")
    return result


def _conditional(scope: Scope, node: ast.IfExp, into: str) -> Code:
    test, into = expression(scope, node.test).at(Binding.OR), into or scope.new_name()
    (yes_lines, yes), (no_lines, no) = _apart(scope, node.body, into), _apart(scope, node.orelse, into)
    if not yes_lines and not no_lines:
        # After a test such as `is none`, Jinja would read the `if` as the test's argument.
        return Code(f"{yes.at(Binding.SUM)} if {test} else {no}", Binding.CONDITIONAL)
    with scope.block(f"if {test}"):
        scope.lines += yes_lines
        scope.temporary(yes, into)
    with scope.block("else", "endif"):
        scope.lines += no_lines
        return scope.temporary(no, into)


@contextmanager
def _clauses(scope: Scope, generators: list[ast.comprehension], until: Code | None = None) -> Iterator[None]:
    with ExitStack() as blocks:
        for generator in generators:
            blocks.enter_context(loop(scope, generator.target, generator.iter, set()))
            if until:
                blocks.enter_context(scope.block(f"if {until.negated()}", "endif"))
            for condition in generator.ifs:
                blocks.enter_context(scope.block(f"if {expression(scope, condition).at(Binding.OR)}", "endif"))
        yield


def append_each(scope: Scope, items: Code, node: ast.ListComp | ast.GeneratorExp) -> None:
    match node.elt, node.generators:
        case ast.Name(name), [*outer, ast.comprehension(ast.Name(item), last, [])] if outer and name == item:
            with _clauses(scope, outer):
                scope.emit(f"do {items.method('extend', expression(scope, last))}")
        case _:
            with _clauses(scope, node.generators):
                scope.emit(f"do {items.method('append', expression(scope, node.elt))}")


def set_each(scope: Scope, table: Code, node: ast.DictComp) -> None:
    with _clauses(scope, node.generators):
        key, value = operands(scope, [node.key, node.value])
        scope.emit(f"do {table.method('update', mapping([(key, value)]))}")


def _comprehension(scope: Scope, node: ast.ListComp | ast.GeneratorExp | ast.DictComp, into: str) -> Code:
    if isinstance(node, ast.DictComp):
        result = scope.temporary(literal({}), into)
        set_each(scope, result, node)
        return result
    match node.elt, node.generators:
        case ast.Call(ast.Attribute(ast.Name(owner), "lower"), []), [ast.comprehension(ast.Name(item), items, [])] if (
            owner == item
        ):
            return expression(scope, items).pipe('map("lower")', "list")
        case ast.Attribute(ast.Name(owner), name), [ast.comprehension(ast.Name(item), items, [])] if owner == item:
            return expression(scope, items).pipe(f"map(attribute={literal(name)})", "list")
        case ast.Name(name), [ast.comprehension(ast.Name(item), items, [ast.Name(test)])] if name == item == test:
            return expression(scope, items).pipe("select", "list")
    result = scope.temporary(literal([]), into)
    append_each(scope, result, node)
    return result


def _search(scope: Scope, node: ast.GeneratorExp, wanted: bool) -> Code:
    """A list that is empty unless some item has the wanted truth. No call is made after that item."""
    found = scope.temporary(literal([]))
    has_calls = any(isinstance(each, ast.Call) for part in [node.elt, *node.generators[1:]] for each in ast.walk(part))
    with _clauses(scope, node.generators, until=found if has_calls or node.generators[0].ifs else None):
        item = expression(scope, node.elt)
        with scope.block(f"if {item.at(Binding.OR) if wanted else item.negated()}", "endif"):
            scope.emit(f"do {found}.append(true)")
    return found


def _function_call(scope: Scope, node: ast.Call, function: object) -> Code:
    match node.args:
        case [ast.GeneratorExp() as items] if function is any:
            return infix("!=", Binding.COMPARISON, _search(scope, items, True), literal([]))
        case [ast.GeneratorExp() as items] if function is all:
            return _search(scope, items, False).negated()
        case [value, types] if function is isinstance:
            return type_test(scope, _once(scope, value, expression(scope, value)), types)
    names = [keyword.arg for keyword in node.keywords if keyword.arg]
    if len(names) < len(node.keywords):
        raise scope.refuse(node, "unpacks its arguments")
    codes = operands(scope, [*node.args, *(keyword.value for keyword in node.keywords)])
    positional, named = codes[: len(node.args)], dict(zip(names, codes[len(node.args) :], strict=True))
    if function in FUNCTIONS:
        return applied(scope, node, FUNCTIONS[function], positional, named)
    if function is dataclasses.replace:
        return call("dict", *positional, *(f"{name}={code}" for name, code in named.items()))
    if isinstance(function, type) and dataclasses.is_dataclass(function) and not positional:
        return new_record(scope, node, dataclasses.fields(function), named)
    if inspect.isfunction(function) and is_translated(scope, function.__module__):
        if not named and (leaf := leaf_of(function, node.args, scope.fixed)):
            inner = Scope(sys.modules[function.__module__], scope.fixed, set(leaf.parameters), set())
            inner.arguments = dict(zip(leaf.parameters, positional, strict=True))
            return expression(inner, leaf.result)
        keywords = [f"{variable(name)}={code}" for name, code in named.items()]
        return call(f"sqlenc.{macro_name(function.__module__, function.__name__)}", *positional, *keywords)
    raise scope.refuse(node)
