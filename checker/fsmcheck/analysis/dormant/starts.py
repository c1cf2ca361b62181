"""A game is taken not to be over as it starts, unless the text shows that it is."""

import ast

from fsmcheck.analysis.dormant.suspects import Suspect, is_one_thing
from fsmcheck.analysis.index import Index
from fsmcheck.analysis.meanings import meaning_of
from fsmcheck.analysis.numbers import limit_in, number_of
from fsmcheck.analysis.scopes import Scope, Symbol
from fsmcheck.analysis.slicing.queues import is_empty_list
from fsmcheck.analysis.syntax import found_empty


def holds_at_start(index: Index, suspect: Suspect) -> bool:
    """`if not rocks: state = WON`, where there are no rocks until the game is played."""
    steps = [write.statement for write in index.writes_at(suspect.ways[0].assignment)]
    tests = index.tests_true_at(steps[0])[:1] if steps else []
    if len(suspect.tests) != 1 or not tests or suspect.tests[0] not in ast.walk(tests[0]):
        return False
    test = meaning_of(index, tests[0])
    if listed := index.symbols.get(found_empty(test)):
        if is_empty_list(_first_value(index, listed)):
            return not any(read.node in _arguments(index) for read in listed.reads)
    limit = limit_in(index, test)
    if limit is None or isinstance(getattr(test, "ops", [None])[0], ast.NotEq):
        return False
    first = _first_value(index, limit.counter)
    number = number_of(index, first) if first else None
    return number is not None and limit.holds_for(number)


def _first_value(index: Index, symbol: Symbol) -> ast.expr | None:
    """Of a global that nothing else changes before the first frame."""
    early = [write for write in symbol.writes if not _runs_only_in_play(index, write.statement)]
    is_filled = not all(_runs_only_in_play(index, m.statement) for m in symbol.mutations)
    if len(early) != 1 or is_filled or symbol.is_local or not is_one_thing(index, symbol):
        return None
    kind, _, value, statement, _ = early[0]
    return value if kind == "assign" and index.is_at_top(statement) else None


def _arguments(index: Index) -> set[ast.expr]:
    """What is handed to a call before the first frame, which may fill it."""
    early = (call for call, line in index.calls.values() if not _runs_only_in_play(index, line))
    return {argument for call in early for argument in call.args}


def _runs_only_in_play(index: Index, statement: ast.stmt, seen: tuple[Scope, ...] = ()) -> bool:
    """Under a test in a `while`, or in a function that only such lines or a framework call."""
    around = [type(outer) for outer in index.around(statement)]
    if ast.While in around:
        return ast.If in around[: around.index(ast.While)]
    scope = index.scope_of[statement]
    if not scope.is_function or scope in seen:
        return scope.is_function
    callers = (use.statement for use in index.uses(scope))
    return all(_runs_only_in_play(index, line, (*seen, scope)) for line in callers)
