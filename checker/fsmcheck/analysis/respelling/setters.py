"""`go(PLAY)`, written as the lines of `go`: `state = PLAY`, and whatever stands beside that.

Much is judged by the tests around a step and the lines beside it. A setter's one assignment has
none, so without this the same game would get another verdict.
"""

import ast

from fsmcheck.analysis.focus import Wanted
from fsmcheck.analysis.index import Index
from fsmcheck.analysis.respelling.editing import placed, replace
from fsmcheck.analysis.respelling.unfolding import is_idle, unfold
from fsmcheck.analysis.scopes import Scope, Write
from fsmcheck.analysis.syntax import position
from fsmcheck.spelling import function_name

_MOST_LINES = 30
_PLAIN_LINES = (ast.Assign, ast.AugAssign, ast.If)
_OWN_SCOPES = (ast.Lambda, ast.comprehension, ast.NamedExpr, ast.Yield, ast.Await, ast.Starred)


def respell_setters(index: Index, stores: list[Write], wanted: Wanted) -> bool:
    """`stores` give the state a parameter's value."""
    replacements: dict[ast.AST, list[ast.stmt]] = {}
    for store in (store for store in stores if _is_plain_setter(index, store)):
        setter = store.scope
        if function_name(setter.name) in wanted.functions:
            continue  # the table asks for this very call
        sites = (s for s in index.call_sites(setter) if _can_take_lines(index, setter, *s))
        done = {line: new for call, line in sites if (new := unfold(index, store, call))}
        for line in done:
            _declare_globals(setter, index.scope_of[line])
        replacements.update(done.items())
        if done and len(done) == len(index.uses(setter)):  # or it would look forgotten
            replacements |= {line: [placed(ast.Pass(), line)] for line in setter.body}
            if not setter.is_method and len(index.program.modules) == len(setter.parameters) == 1:
                index.program.setter = setter.name
    return replace(index.program, replacements)


def _is_plain_setter(index: Index, store: Write) -> bool:
    """It has no loop and only this way to set the state, and shows no mistake of its own."""
    function, node, state = store.scope, store.scope.node, index.symbols[store.target]
    if not isinstance(node, ast.FunctionDef) or node.decorator_list or function.name[:2] == "__":
        return False
    if not (function.symbol and len(function.symbol.writes) == 1) or function.borrowed:
        return False
    below = (line for line in function.statements if position(line) > position(store.statement))
    if any(index.symbols.get(getattr(line, "value", line)) is state for line in below):
        return False  # `previous = state` comes too late, and is to be mended here
    reached = index.code_behind([node])
    return (
        all(write is store or write.scope.node not in reached for write in state.writes)
        and not (node.args.vararg or node.args.kwarg or node.args.kwonlyargs)
        and all(len(parameter.writes) == 1 for parameter in function.parameters)
        and _locals_of(function).isdisjoint((*function.module.symbols, *index.attributes))
        and len(function.statements) <= _MOST_LINES
        and all(map(_is_plain_line, function.statements))
        and not any(isinstance(part, _OWN_SCOPES) for part in ast.walk(node))
        and not any(index.scope_of[line].node in reached for _, line in index.call_sites(function))
    )


def _is_plain_line(line: ast.stmt) -> bool:
    if isinstance(line, ast.Return):
        return line.value is None
    is_call = isinstance(line, ast.Expr) and isinstance(line.value, ast.Call)
    return is_call or isinstance(line, _PLAIN_LINES) or is_idle(line)


def _locals_of(function: Scope) -> set[str]:
    return {name for name, symbol in function.symbols.items() if not symbol.is_parameter}


def _can_take_lines(index: Index, setter: Scope, call: ast.Call, line: ast.stmt) -> bool:
    """The call is a line of its own, and nothing there hides what the setter uses."""
    caller = index.scope_of[line]
    if not (isinstance(line, ast.Expr) and line.value is call) or caller.is_class:
        return False
    if not (isinstance(call.func, ast.Attribute) if setter.is_method else _is_own(call, setter)):
        return False
    parts = ast.walk(call.func)
    if any(not isinstance(part, (ast.Name, ast.Attribute, ast.Load)) for part in parts):
        return False
    names = {part.id for part in ast.walk(setter.node) if isinstance(part, ast.Name)}
    names -= {parameter.name for parameter in setter.parameters}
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
