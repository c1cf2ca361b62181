"""A change of data that waits for something else to move, as `lives -= 1` waits for a hit."""

import ast
from typing import NamedTuple

from fsmcheck.analysis import frameworks
from fsmcheck.analysis.dormant.movers import movers_of, shape_movers
from fsmcheck.analysis.index import Index
from fsmcheck.analysis.syntax import called_by, is_bool, is_ordering, required_parts, words


class Gate(NamedTuple):
    """A test that is false until something moves: a collision, or `if y > 400: y = 0`."""

    test: ast.expr
    movers: set[ast.stmt]
    undoes_itself: bool  # what it does makes it false again


def gate_of(index: Index, statement: ast.stmt) -> Gate | None:
    inner = statement
    for outer in index.around(statement):
        tests = _required_for(index, inner, outer) + index.guards_before(inner)
        for test in tests:
            is_touch = any(w in name.lower() for name in words(test) for w in frameworks.TOUCHING)
            movers = movers_of(index, [test]) or (shape_movers(index) if is_touch else set())
            beside = (s for s in index.block_of(inner) if s in movers or _removes(s))
            undoes = any(not isinstance(s, ast.AugAssign) and s is not statement for s in beside)
            is_count = len(tests) == 1 and any(isinstance(m, ast.AugAssign) for m in movers)
            if is_count and _raises_flag(statement):
                return Gate(test, movers, undoes_itself=False)
            if movers and (is_touch or (undoes and is_ordering(test))):
                return Gate(test, movers, undoes)
        inner = outer
    return None


def _required_for(index: Index, inner: ast.stmt, outer: ast.stmt) -> list[ast.expr]:
    """The tests that must hold for `outer` to run `inner`; of a loop, where its list comes from."""
    if isinstance(outer, ast.For):
        hits = index.symbols.get(outer.iter)
        return index.values_of(hits) if hits else [outer.iter]
    if not isinstance(outer, ast.If) or inner not in outer.body:
        return []
    parts = required_parts(outer.test)
    return [part for part in parts if isinstance(part, (ast.Call, ast.Compare))]


def _raises_flag(statement: ast.stmt) -> bool:
    """`alive = False` only passes on what its test has found."""
    return isinstance(statement, ast.Assign) and is_bool(statement.value)


def _removes(statement: ast.stmt) -> bool:
    return called_by(statement) in ("remove", "kill", "remove_from_sprite_lists")
