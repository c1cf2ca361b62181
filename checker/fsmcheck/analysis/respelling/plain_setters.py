"""Which functions that set the state can be written out at their calls?

Not one that may hold a mistake of its own: a rule must find that where the student wrote it.
"""

import ast

from fsmcheck.analysis.index import Index
from fsmcheck.analysis.labels import label_of
from fsmcheck.analysis.scopes import Scope, Symbol, Write
from fsmcheck.analysis.syntax import does_nothing, elements, if_chain, position

_MOST_LINES = 30
_PLAIN_LINES = (ast.Assign, ast.AugAssign, ast.If)
_OWN_SCOPES = (ast.Lambda, ast.comprehension, ast.NamedExpr, ast.Yield, ast.Await, ast.Starred)


def is_idle(line: ast.stmt) -> bool:
    """`global`, `pass` or a docstring."""
    return does_nothing(line) and not isinstance(line, (ast.Return, ast.Raise))


def is_plain_setter(index: Index, store: Write) -> bool:
    function, state = store.scope, index.symbols[store.target]
    if not (index.parameter_stored(store) or (store.value and label_of(index, store.value))):
        return False
    if not (has_plain_heading(function) and _has_plain_lines(index, function)):
        return False
    below = (line for line in function.statements if position(line) > position(store.statement))
    if any(index.symbols.get(getattr(line, "value", line)) is state for line in below):
        return False  # `previous = state` comes too late
    reached = index.code_behind([function.node])
    return (
        all(write is store or write.scope.node not in reached for write in state.writes)
        and not any(index.scope_of[line].node in reached for _, line in index.call_sites(function))
        and _asks_plainly(index, store)
    )


def has_plain_heading(function: Scope) -> bool:
    node = function.node
    if not isinstance(node, ast.FunctionDef) or node.decorator_list or function.name[:2] == "__":
        return False
    is_only_one = function.symbol is not None and len(function.symbol.writes) == 1
    is_open = node.args.vararg or node.args.kwarg or node.args.kwonlyargs
    return is_only_one and not is_open and all(len(p.writes) == 1 for p in function.parameters)


def _has_plain_lines(index: Index, function: Scope) -> bool:
    own = {name for name, symbol in function.symbols.items() if not symbol.is_parameter}
    return (
        len(function.statements) <= _MOST_LINES
        and all(map(_is_plain_line, function.statements))
        and not function.borrowed
        and not any(_lacks_self(index, call) for call in function.calls)
        and not any(isinstance(line, ast.Nonlocal) for line in function.statements)
        and own.isdisjoint((*function.module.symbols, *index.attributes))  # or `global` is lacking
        and not any(isinstance(part, _OWN_SCOPES) for part in ast.walk(function.node))
    )


def _lacks_self(index: Index, call: ast.Call) -> bool:
    name = getattr(call.func, "id", "")
    return name in index.undefined and name in index.attributes


def _is_plain_line(line: ast.stmt) -> bool:
    if isinstance(line, ast.Return):
        return line.value is None
    is_call = isinstance(line, ast.Expr) and isinstance(line.value, ast.Call)
    return is_call or isinstance(line, _PLAIN_LINES) or is_idle(line)


def _asks_plainly(index: Index, store: Write) -> bool:
    """Each arm asks for other states, which the game has. No further argument steers."""
    function = store.scope
    subjects = {index.symbols[store.target], index.parameter_stored(store)} - {None}
    further = set(function.parameters[function.is_method :]) - subjects
    values = (value for subject in subjects if subject for value in index.values_of(subject))
    states = set(map(ast.dump, values))
    if any(index.symbols.get(call.func) in further for call in function.calls):
        return False
    for branch in (line for line in function.statements if isinstance(line, ast.If)):
        if not further.isdisjoint(map(index.symbols.get, ast.walk(branch.test))):
            return False
        asked: list[tuple[str, str]] = []
        for arm in if_chain(branch):
            if (pairs := _states_asked(index, arm.test, subjects)) is None:
                return False
            asked += pairs
        if len(set(asked)) < len(asked) or not states.issuperset(state for _, state in asked):
            return False
    return True


def _states_asked(
    index: Index, test: ast.expr, subjects: set[Symbol | None]
) -> list[tuple[str, str]] | None:
    """What is compared with what. None for any other kind of test of the state."""
    if subjects.isdisjoint(map(index.symbols.get, ast.walk(test))):
        return []
    match test:
        case ast.Compare(left, [op], [right]) if index.symbols.get(left) in subjects:
            is_listed = elements(right) != [right]
            if index.symbols.get(right) in subjects:
                return []
            if isinstance(op, (ast.Is, ast.IsNot)) and not isinstance(right, ast.Attribute):
                return None
            if is_listed == isinstance(op, (ast.In, ast.NotIn)):
                return [(ast.dump(left), ast.dump(state)) for state in elements(right)]
        case ast.BoolOp(op, values):
            parts = [_states_asked(index, value, subjects) for value in values]
            is_sum = all(ast.NotEq not in map(type, ast.walk(v)) for v in values) and all(parts)
            if None not in parts and (isinstance(op, ast.And) or is_sum):
                return [pair for part in parts for pair in part or ()]
    return None
