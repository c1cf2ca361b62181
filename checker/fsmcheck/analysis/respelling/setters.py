"""`go(PLAY)`, written as the lines of `go`: `state = PLAY`, and whatever stands beside that.

Much is judged by the tests around a step and the lines beside it. A setter's one assignment has
none, so without this the same game would get another verdict.
"""

import ast

from fsmcheck.analysis.focus import Wanted
from fsmcheck.analysis.index import Index
from fsmcheck.analysis.labels import label_of
from fsmcheck.analysis.respelling.editing import copied, placed, replace
from fsmcheck.analysis.scopes import Scope, Write
from fsmcheck.analysis.syntax import position
from fsmcheck.spelling import function_name

_MOST_LINES = 8
_PLAIN_LINES = (ast.Assign, ast.AugAssign, ast.Expr, ast.Global)
_OWN_SCOPES = (ast.Lambda, ast.comprehension, ast.NamedExpr, ast.Yield, ast.Await)


def respell_setters(index: Index, stores: list[Write], wanted: Wanted) -> bool:
    """`stores` give the state a parameter's value."""
    replacements: dict[ast.AST, list[ast.stmt]] = {}
    for setter in (store.scope for store in stores if _is_plain_setter(index, store)):
        if function_name(setter.name) in wanted.functions:
            continue  # the table asks for this very call
        sites = [s for s in index.call_sites(setter) if _can_take_lines(index, setter, *s)]
        for call, line in sites:
            _declare_globals(setter, index.scope_of[line])
            replacements[line] = _lines_for(index, setter, call, line)
        if sites and len(sites) == len(index.uses(setter)):  # or it would look forgotten
            replacements |= {line: [placed(ast.Pass(), line)] for line in setter.body}
            if not setter.is_method and len(index.program.modules) == 1:
                index.program.setter = setter.name
    return replace(index.program, replacements)


def _is_plain_setter(index: Index, store: Write) -> bool:
    """It takes one value, asks nothing, and has no variable of its own."""
    function, node = store.scope, store.scope.node
    if not isinstance(node, ast.FunctionDef) or node.decorator_list or function.name[:2] == "__":
        return False
    if not (function.symbol and len(function.symbol.writes) == 1):
        return False
    below = (line for line in function.body if position(line) > position(store.statement))
    if any(index.symbols.get(getattr(s, "value", s)) is index.symbols[store.target] for s in below):
        return False  # `previous = state` comes too late, and is to be mended here
    own = function.symbols.values()
    return (
        len(function.parameters) == len(own) == 1 + function.is_method
        and index.symbols.get(store.value or node) is function.parameters[-1]
        and all(len(symbol.writes) == 1 for symbol in own)
        and not function.borrowed
        and len(function.body) <= _MOST_LINES
        and all(isinstance(line, _PLAIN_LINES) for line in function.body)
        and not any(isinstance(part, _OWN_SCOPES) for part in ast.walk(node))
        and not any(function in index.callees(call) for call in function.calls)
    )


def _can_take_lines(index: Index, setter: Scope, call: ast.Call, line: ast.stmt) -> bool:
    """The call is a line of its own and names its state. Nothing hides what the setter uses."""
    caller = index.scope_of[line]
    if not (isinstance(line, ast.Expr) and line.value is call) or caller.is_class:
        return False
    if call.keywords or len(call.args) != 1 or not label_of(index, call.args[0]):
        return False
    if not (isinstance(call.func, ast.Attribute) if setter.is_method else _is_own(call, setter)):
        return False
    parts = ast.walk(call.func)
    if any(not isinstance(part, (ast.Name, ast.Attribute, ast.Load)) for part in parts):
        return False
    names = {part.id for part in ast.walk(setter.node) if isinstance(part, ast.Name)}
    names -= setter.symbols.keys()
    if caller.module is not setter.module:
        return names <= {"print"}
    scope: Scope | None = caller
    while scope and scope.parent:
        if not scope.is_class and not names.isdisjoint(scope.symbols):
            return False
        scope = scope.parent
    return True


def _is_own(call: ast.Call, setter: Scope) -> bool:
    return isinstance(call.func, ast.Name) and call.func.id == setter.name


def _declare_globals(setter: Scope, caller: Scope) -> None:
    if setter.outer_names and isinstance(caller.node, (ast.FunctionDef, ast.AsyncFunctionDef)):
        lines = caller.node.body
        lines.insert(0, placed(ast.Global(list(setter.outer_names)), lines[0]))


def _lines_for(index: Index, setter: Scope, call: ast.Call, line: ast.stmt) -> list[ast.stmt]:
    given = [getattr(call.func, "value", call)] * setter.is_method + call.args
    filling = _Filling({p.name: value for p, value in zip(setter.parameters, given, strict=True)})
    lines = [copied(own) for own in setter.body if not isinstance(own, ast.Global)]
    for part in (part for own in lines for part in ast.walk(own)):
        ast.copy_location(part, line)
        if isinstance(part, ast.expr):
            index.program.unwritten.add(part)
    return [filling.visit(own) for own in lines]


class _Filling(ast.NodeTransformer):
    def __init__(self, given: dict[str, ast.expr]) -> None:
        self._given = given

    def visit_Name(self, node: ast.Name) -> ast.expr:
        return copied(self._given[node.id]) if node.id in self._given else node
