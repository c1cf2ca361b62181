"""`onkey(start(), "space")`: a function that is called at once, where it was to be handed over."""

import ast
from collections.abc import Iterator

from fsmcheck.analysis.frameworks import REGISTERS, TIMERS, Role
from fsmcheck.analysis.index import Index
from fsmcheck.analysis.scopes import Scope, Symbol
from fsmcheck.analysis.syntax import receiver_of
from fsmcheck.language import say
from fsmcheck.rules.case import Case
from fsmcheck.rules.reasons.dead_steps import Why
from fsmcheck.spelling import is_same_function


def early_call(case: Case) -> Why | None:
    """None unless such a function sets the state."""
    focus = case.analysis.focus
    for call in _handed_over(case) if focus else ():
        assert focus is not None
        functions = case.index.callees(call) or _looped_over(case.index, call)
        makes_callback = any(map(_gives_something, functions))
        if not makes_callback and _may_set(case.index, functions, focus.symbol):
            return _at_once(case, call)
    return None


def early_action(case: Case, function: str) -> Why | None:
    """A function of the table's gives nothing back, and yet is put in a list or an argument."""
    index = case.index
    for call, line in index.calls.values():
        named = [f for f in index.callees(call) if is_same_function(f.name, function)]
        is_kept = getattr(line, "value", call) is not call and index.is_at_top(line)
        if named and is_kept and not any(map(_gives_something, named)):
            return _at_once(case, call)
    return None


def _at_once(case: Case, call: ast.Call) -> Why:
    text = case.program.text
    hint = say(
        "Line {line} calls `{call}` at once. Write `{code}`, to have it called later.",
        line=case.program.place(call).line,
        call=text(call),
        code=f"lambda: {text(call)}" if call.args or call.keywords else text(call.func),
    )
    return Why(call, hint)


def _looped_over(index: Index, call: ast.Call) -> list[Scope]:
    """What `action()` may call, under `for text, action in [("Go", start), ...]:`."""
    symbol = index.symbols.get(call.func)
    writes = (w for w in symbol.writes if isinstance(w.statement, ast.For)) if symbol else ()
    lists = [write.value for write in writes if write.value]
    named = filter(None, (index.symbols.get(p) for listed in lists for p in ast.walk(listed)))
    lists += [value for name in list(named) for value in index.values_of(name)]
    parts = (p for listed in lists for p in ast.walk(listed) if p not in index.calls)
    symbols = filter(None, map(index.symbols.get, parts))
    return [function for s in symbols for function in s.definitions if function.is_function]


def _gives_something(function: Scope) -> bool:
    is_maker = function.name == "__init__" or isinstance(function.node, ast.AsyncFunctionDef)
    return is_maker or bool(function.yields) or any(leaving.value for leaving in function.returns)


def _handed_over(case: Case) -> Iterator[ast.Call]:
    index, roles = case.index, (REGISTERS | TIMERS) - {Role.PARTIAL}
    given = [
        a for site in case.analysis.libraries.calls if site.role in roles for a in site.call.args
    ]
    keywords = (keyword for call, _ in case.index.calls.values() for keyword in call.keywords)
    given += [keyword.value for keyword in keywords if keyword.arg in ("command", "on_finished")]
    for call, _ in index.calls.values():
        given += call.args if any(f.name == "__init__" for f in index.callees(call)) else ()
    called = (index.symbols.get(callee) for callee in index.calls)
    for parameter in (s for s in called if s and s.is_parameter):
        given += index.values_of(parameter)  # `button("Go", start())`
    tables = (w.value for s in index.scoped_symbols() for w in s.writes if w.kind == "assign")
    loops = (line.iter for line in index.parent if isinstance(line, ast.For))
    dicts = (table for table in (*tables, *map(receiver_of, loops)) if isinstance(table, ast.Dict))
    given += [entry for table in dicts for entry in table.values]
    return (node for node in given if isinstance(node, ast.Call))


def _may_set(index: Index, start: list[Scope], state: Symbol) -> bool:
    functions = list(start)
    for function in functions:
        functions += {f for call in function.calls for f in index.callees(call)} - {*functions}
    return any(write.scope in functions for write in state.writes)
