"""Find the tests of data that lead out of several states, and what could change their answers."""

import ast
from collections.abc import Iterator
from typing import NamedTuple

from fsmcheck.analysis.dormant.gates import gate_of
from fsmcheck.analysis.dormant.movers import is_reset, movers_of
from fsmcheck.analysis.index import Index
from fsmcheck.analysis.scopes import Write
from fsmcheck.analysis.slicing.noise import is_set_up
from fsmcheck.analysis.syntax import words
from fsmcheck.analysis.ways import Way
from fsmcheck.analysis.worlds import Move


class Suspect(NamedTuple):
    """Tests of data that bring about the same step in several states."""

    tests: tuple[ast.AST, ...]
    ways: list[Way]
    movers: list[tuple[ast.stmt, Move]]  # the statements that change that data


def find_suspects(index: Index, ways: list[Way]) -> list[Suspect]:
    by_test: dict[object, list[Way]] = {}
    for way in ways:
        if way.is_up_to_data and not way.trigger.doubt:
            by_test.setdefault((way.assignment, way.trigger.tests[-1]), []).append(way)
    suspects = []
    for some in by_test.values():
        if len({way.source for way in some}) > 1 and (tests := _tests_behind(index, some)):
            if movers := movers_of(index, tests):
                suspects.append(Suspect(tests, some, list(_moves(index, tests, movers))))
    return suspects


def _moves(
    index: Index, tests: tuple[ast.AST, ...], movers: set[ast.stmt]
) -> Iterator[tuple[ast.stmt, Move]]:
    nearing: dict[tuple[ast.stmt, ast.expr], None] = {}
    for statement in movers:
        if is_reset(index, statement):
            yield statement, Move(tests, "reset")
        elif gate := gate_of(index, statement):
            others = gate.movers - movers - set(index.block_of(statement))
            nearing |= dict.fromkeys((other, gate.test) for other in others)
            yield statement, Move(tests, "once" if gate.undoes_itself else "on touch")
        elif speeds := _speeds_of(index, statement):
            yield statement, Move(tests, "coast")
            for write in speeds:
                yield write.statement, Move(tests, "halt" if _halts(write) else "push")
        elif not _is_alike_on_every_frame(index, statement):
            yield statement, Move(tests, "change")
    for statement, test in nearing:
        if not is_reset(index, statement) and not gate_of(index, statement):
            yield statement, Move(tests, "nearing", test)


def _speeds_of(index: Index, statement: ast.stmt) -> list[Write]:
    """For `y += speed`, where that starts as 0, each place that sets it."""
    is_step = isinstance(statement, ast.AugAssign) and isinstance(statement.op, (ast.Add, ast.Sub))
    speed = index.symbols.get(getattr(statement, "value", statement)) if is_step else None
    first = [write for write in speed.writes if is_set_up(index, write)] if speed else []
    is_plain = speed and all(w.kind in ("assign", "update") for w in speed.writes)
    return speed.writes if speed and is_plain and first and all(map(_halts, first)) else []


def _halts(write: Write) -> bool:
    return write.kind == "assign" and getattr(write.value, "value", None) == 0


def _is_alike_on_every_frame(index: Index, statement: ast.stmt) -> bool:
    """`wall[4] = False`, under no test, changes nothing after the first frame."""
    holders = [type(outer) for outer in index.around(statement)]
    is_fixed = isinstance(statement, ast.Assign) and isinstance(statement.value, ast.Constant)
    return is_fixed and holders[-1:] == [ast.While] and set(holders[:-1]) <= {ast.For}


def _tests_behind(index: Index, ways: list[Way]) -> tuple[ast.AST, ...]:
    """Empty unless all can be found. A flag remembers only the names in the test that set it."""
    sites = [site for way in ways for site in way.trigger.sites]
    lost = [way for way in ways if len(way.trigger.sites) < len(way.trigger.tests)]
    for names in dict.fromkeys(names for way in lost for names in way.trigger.tests):
        tests = (branch.test for branch in index.branches if isinstance(branch, ast.If))
        fitting = [part for test in tests for part in ast.walk(test) if words(part) == names]
        if not fitting:
            return ()
        sites += fitting
    return tuple(dict.fromkeys(sites)) if all(isinstance(s, ast.expr) for s in sites) else ()
