"""Find the tests of data that lead out of several states, and what could change their answers."""

import ast
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from fsmcheck.analysis.dormant.gates import gate_of
from fsmcheck.analysis.dormant.movers import movers_of
from fsmcheck.analysis.dormant.resets import is_reset, rest_of_new_game
from fsmcheck.analysis.dormant.shapes import is_put_back, without_other_shapes
from fsmcheck.analysis.index import Index
from fsmcheck.analysis.owners import is_made_once, is_one_thing, owner_of
from fsmcheck.analysis.scopes import Write
from fsmcheck.analysis.summary import Analysis
from fsmcheck.analysis.syntax import words
from fsmcheck.analysis.ways import Way
from fsmcheck.analysis.worlds import Lesson, Move


class Suspect(NamedTuple):
    """Tests of data that bring about the same step in several states."""

    tests: tuple[ast.AST, ...]
    ways: list[Way]
    movers: Sequence[tuple[ast.stmt, Move]] = ()  # the statements that change that data
    lessons: Mapping[ast.stmt, Lesson] = {}  # those that bear on the answers in a known way
    outcomes: Mapping[ast.AST, tuple[Lesson, Lesson]] = {}  # what follows from a yes, and a no


Follow = Callable[[Sequence[Suspect]], Analysis | None]  # runs the script again, watching these


def find_suspects(index: Index, ways: list[Way]) -> list[Suspect]:
    by_test: dict[object, list[Way]] = {}
    for way in ways:
        if way.is_up_to_data and not way.trigger.doubt:
            by_test.setdefault((way.assignment, way.trigger.tests[-1]), []).append(way)
    suspects = []
    for some in by_test.values():
        if len({way.source for way in some}) > 1 and (tests := _tests_behind(index, some)):
            for asked, taking in ((tests, some), *_used_up_limits(index, some, tests)):
                if movers := _movers(index, asked):
                    moves = list(_moves(index, taking[0], asked, movers))
                    suspects.append(Suspect(asked, taking, moves))
    return suspects


def _movers(index: Index, tests: tuple[ast.AST, ...]) -> set[ast.stmt]:
    return without_other_shapes(index, tests, movers_of(index, tests) or set())


def _used_up_limits(
    index: Index, ways: list[Way], tests: tuple[ast.AST, ...]
) -> Iterator[tuple[tuple[ast.AST], list[Way]]]:
    """`if apple.top > 400:` puts the apple back, and holds the other tests: it alone may tell."""
    for branch in index.branches if len(tests) > 1 else ():
        if isinstance(branch, ast.If) and branch.test in tests:
            limit, inside = (branch.test,), set(index.parts_behind(branch.body))
            asking = (way for way in ways if branch.test in way.trigger.sites[:-1])
            taking = [way for way in asking if way.node in inside and _holds(way, branch.test)]
            own = (m for m in _movers(index, limit) if _always_runs_in(index, branch, m))
            if taking and any(_resets(index, limit, line) for line in own):
                yield limit, taking


def _holds(way: Way, test: ast.expr) -> bool:
    return {*words(test)} <= {*way.trigger.names}


def _always_runs_in(index: Index, branch: ast.If, line: ast.stmt) -> bool:
    return any(place in branch.body for place in index.places_that_run(line))


def _moves(
    index: Index, way: Way, tests: tuple[ast.AST, ...], movers: set[ast.stmt]
) -> Iterator[tuple[ast.stmt, Move]]:
    nearing: dict[tuple[ast.stmt, ast.expr], None] = {}
    starting = rest_of_new_game(index, movers)
    for statement in movers:
        if statement in starting or _resets(index, tests, statement):
            yield statement, Move(tests, "reset")
        elif gate := gate_of(index, statement):
            moving = without_other_shapes(index, (gate.test,), gate.movers)
            others = moving - movers - set(index.block_of(statement))
            nearing |= dict.fromkeys((other, gate.test) for other in others)
            yield statement, Move(tests, "once" if gate.undoes_itself else "on touch")
        elif speeds := _speeds_of(index, statement):
            yield statement, Move(tests, "coast")
            for write in speeds:
                if isinstance(getattr(write.statement, "op", None), ast.Mult):
                    continue  # a bounce leaves a speed of 0 as it is
                if not _halts(write):
                    yield write.statement, Move(tests, "push")
                elif _comes_with_step(index, write, way):
                    yield write.statement, Move(tests, "halt")
        elif not _is_alike_on_every_frame(index, statement):
            yield statement, Move(tests, "change")
    for statement, test in nearing:
        if not _resets(index, (test,), statement) and not gate_of(index, statement):
            yield statement, Move(tests, "nearing", test)


def _resets(index: Index, tests: tuple[ast.AST, ...], statement: ast.stmt) -> bool:
    return is_reset(index, statement) or is_put_back(index, tests, statement)


def _speeds_of(index: Index, statement: ast.stmt) -> list[Write]:
    """For `y += speed`, where that starts as 0 and is one object's, each place that sets it."""
    if not (isinstance(statement, ast.AugAssign) and isinstance(statement.op, (ast.Add, ast.Sub))):
        return []
    speed, owner = index.symbols.get(statement.value), owner_of(index, statement.value)
    if speed is None:
        return []
    if not (is_one_thing(index, speed) or (owner and is_made_once(index, owner))):
        return []
    writes = [write for write in speed.writes if owner_of(index, write.target) in (owner, None)]
    first = [write for write in writes if index.is_set_up(write)]
    is_plain = all(write.kind in ("assign", "update") for write in writes)
    return writes if is_plain and first and all(map(_halts, first)) else []


def _comes_with_step(index: Index, write: Write, way: Way) -> bool:
    """Beside a change of state, or at the top of a function: not under some test of its own."""
    state = index.symbols.get(way.assignment)
    steps = {step.statement for step in state.writes} if state else set()
    statement = write.statement
    return index.parent[statement] is None or not steps.isdisjoint(index.block_of(statement))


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
