"""Python modules, functions and statements as dbt macros."""

import ast
from types import ModuleType

from sqlenc.dbt.translator.code import Binding, call, mapping, tight
from sqlenc.dbt.translator.expressions import append_each, expression, loop, operands, pattern, set_each
from sqlenc.dbt.translator.folding import Fixed, folded
from sqlenc.dbt.translator.scope import Scope, assigned, macro_name, mentions, variable


def translate(module: ModuleType, fixed: Fixed) -> dict[str, str]:
    """A macro for each function, by name. Constants and records are written out where they are used."""
    scope = Scope(module, fixed, set(), set())
    macros = {}
    for node in folded(module, fixed):
        match node:
            case ast.FunctionDef():
                macros[macro_name(module.__name__, node.name)] = _macro(module, fixed, node)
            case ast.ClassDef(body=body):
                for member in body:
                    if not isinstance(member, ast.AnnAssign | ast.Expr):
                        raise scope.refuse(member, "is not a field, and a record has nothing else")
            case ast.Import() | ast.ImportFrom() | ast.Assign() | ast.AnnAssign() | ast.Expr(ast.Constant()):
                pass
            case _:
                raise scope.refuse(node)
    return macros


def _macro(module: ModuleType, fixed: Fixed, node: ast.FunctionDef) -> str:
    signature = node.args
    positional = [*signature.posonlyargs, *signature.args]
    parameters = [each.arg for each in [*positional, *signature.kwonlyargs]]
    scope = Scope(module, fixed, set(parameters), assigned(*node.body))
    if signature.vararg or signature.kwarg or node.decorator_list:
        raise scope.refuse(node, "may have no decorator, *args or **kwargs")

    defaults = [*[None] * (len(positional) - len(signature.defaults)), *signature.defaults, *signature.kw_defaults]
    declared: list[str] = []
    for name, default in zip(parameters, defaults, strict=True):
        # Jinja wants a default for every parameter after the first that has one.
        if default is None and not any("=" in earlier for earlier in declared):
            declared.append(variable(name))
        else:
            declared.append(
                f"{variable(name)}={expression(Scope(module, fixed, set(), set()), default or ast.Constant(None))}"
            )

    with scope.block(f"macro {call(macro_name(module.__name__, node.name), *declared)}", "endmacro"):
        result = ast.unparse(node.returns) if node.returns else ""
        body = _printing(scope, node.body) if result == "str" else node.body
        if _block(scope, body) and result != "None":
            if result == "str":
                raise scope.refuse(node, "may end without giving text")
            scope.emit("do return(none)")
    return "\n".join(scope.lines) + "\n"


def _printing(scope: Scope, body: list[ast.stmt]) -> list[ast.stmt]:
    """The body of a function that gives text, with as many of its returns as possible made the last thing it does.

    Those print their text, which is then the macro's result. dbt's `return` raises an exception, and is far slower.
    """
    for index, node in enumerate(body):
        rest = body[index + 1 :]
        if isinstance(node, ast.Return):
            scope.printed.add(node)
        elif isinstance(node, ast.If) and (not rest or isinstance(node.body[-1], ast.Return)):
            branch = ast.If(node.test, _printing(scope, node.body), _printing(scope, node.orelse + rest))
            return [*body[:index], ast.copy_location(branch, node)]
    return body


def _block(scope: Scope, body: list[ast.stmt]) -> bool:
    """Emit the statements, and tell whether control can pass the last of them."""
    return all(_statement(scope, node) for node in body)


def _statement(scope: Scope, node: ast.stmt) -> bool:
    match node:
        case ast.Expr(ast.Constant()) | ast.Pass() | ast.AnnAssign(value=None):
            pass
        case ast.Expr(ast.Call(ast.Attribute(ast.Name(name) as items, "extend"), [ast.ListComp() as more])) if (
            not mentions(more, name)
        ):
            append_each(scope, expression(scope, items), more)
        case ast.Expr(ast.Call(ast.Attribute(ast.Name(name) as table, "update"), [ast.DictComp() as pairs])) if (
            not mentions(pairs, name)
        ):
            set_each(scope, expression(scope, table), pairs)
        case ast.Expr(value):
            scope.emit(f"do {expression(scope, value)}")
            return not _never_returns(scope, value)
        case ast.Assign([ast.Subscript(owner, key)], value):
            item, container, index = operands(scope, [value, owner, key])
            scope.emit(f"do {container.method('update', mapping([(index, item)]))}")
        case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(ast.Name(name), _, ast.expr() as value) if (
            not mentions(value, name)
        ):
            scope.temporary(expression(scope, value, variable(name)), variable(name))
            scope.bound = scope.bound | {name}
        case ast.Assign([target], value) | ast.AnnAssign(target, _, ast.expr() as value):
            scope.emit(f"set {pattern(scope, target)} = {expression(scope, value)}")
            scope.bound = scope.bound | assigned(target)
        case ast.Return(result):
            code = expression(scope, result or ast.Constant(None))
            # dbt's scan for macros would take the end of a nested mapping for the end of the tag.
            if node in scope.printed and "}}" not in code.text:
                scope.lines.append(f"{{{{- {tight(code.text)} }}}}")
            else:
                scope.emit(f"do return({code})")
            return False
        case ast.Continue():
            scope.emit("continue")
            return False
        case ast.If():
            return _if(scope, node, "if", expression(scope, node.test).at(Binding.OR))
        case ast.For(target, items, body, []):
            rebound = assigned(target, *body)
            with loop(scope, target, items, rebound):
                _block(scope, body)
            scope.bound = scope.bound - rebound
        case _:
            raise scope.refuse(node)
    return True


def _never_returns(scope: Scope, node: ast.expr) -> bool:
    match node:
        case ast.Call(ast.Name() as function):
            return "NoReturn" in str(getattr(scope.lookup(function), "__annotations__", {}).get("return"))
    return False


def _if(scope: Scope, node: ast.If, keyword: str, test: str) -> bool:
    before = scope.bound
    with scope.block(f"{keyword} {test}"):
        ends = [scope.bound] if _block(scope, node.body) else []
    scope.bound = before
    if _else(scope, node.orelse):
        ends.append(scope.bound)
    scope.bound = set.intersection(*ends) if ends else before
    return bool(ends)


def _else(scope: Scope, body: list[ast.stmt]) -> bool:
    match body:
        case []:
            scope.emit("endif")
            return True
        case [ast.If() as node]:
            with scope.aside() as loops:
                test = expression(scope, node.test).at(Binding.OR)
            if not loops:
                return _if(scope, node, "elif", test)
    with scope.block("else", "endif"):
        return _block(scope, body)
