"""A state that becomes None, because a function gets to its end without a `return`."""

import ast
from itertools import chain

from fsmcheck.analysis.candidates import Focus
from fsmcheck.analysis.facts import Facts
from fsmcheck.analysis.frameworks import POINT_TESTS
from fsmcheck.analysis.index import Index
from fsmcheck.analysis.inputs import is_just_quit
from fsmcheck.analysis.scopes import Scope, Write
from fsmcheck.analysis.summary import Analysis
from fsmcheck.analysis.syntax import children
from fsmcheck.analysis.values import state_key
from fsmcheck.analysis.ways import Trigger, Way
from fsmcheck.analysis.worlds import Kind


def ways_to_nothing(analysis: Analysis) -> list[Way]:
    """A call gives None for certain, and the game neither ends on that nor gets out of it."""
    facts, focus = analysis.facts, analysis.focus
    emptied = {key.node for key in facts.steps if key.target and state_key(key.target) is None}
    if not emptied or focus is None or analysis.is_unsure:
        return []
    if _gets_out(facts) or _expects_none(analysis.index, focus):
        return []
    calls = {write.target for write in focus.symbol.writes if _is_result(analysis.index, write)}
    return [
        way
        for way in analysis.exits
        if way.assignment in emptied & calls and not way.supposed
        if _is_up_to_player(way.trigger) or _is_in_place_of_staying(analysis, way)
    ]


def _is_result(index: Index, write: Write) -> bool:
    """A call's, also by way of `new = step()`."""
    source = index.symbols.get(write.value) if isinstance(write.value, ast.Name) else None
    values = [other.value for other in source.writes] if source else [write.value]
    return all(isinstance(value, ast.Call) for value in values)


def _is_up_to_player(trigger: Trigger) -> bool:
    """No test of the game's data stands in the way, at most one of where the click was."""
    is_free = all(trigger.inputs.click and {*test} & {*POINT_TESTS} for test in trigger.tests)
    return is_free and not (trigger.doubt or trigger.inputs.quit)


def _is_in_place_of_staying(analysis: Analysis, way: Way) -> bool:
    """`state = check()` on every frame, where each `return` leaves the state for its own reason."""
    index, trigger = analysis.index, way.trigger
    value = index.writes_at(way.assignment)[0].value
    callees = index.callees(value) if isinstance(value, ast.Call) else []
    if len(callees) != 1 or trigger.inputs or trigger.doubt:
        return False
    leaving = [
        w for w in analysis.changes if w.assignment is way.assignment and w.source == way.source
    ]
    if not leaving or {r.value for r in callees[0].returns} != {w.node for w in leaving}:
        return False
    if _may_make_sure(analysis, way, callees[0]):
        return False
    # Two tests of one thing, such as `x > 0` and `x <= 0`, may leave nothing over.
    names = [name for _, name in {(w.target, n) for w in leaving for n in chain(*w.trigger.tests)}]
    return len(names) == len(set(names))


def _may_make_sure(analysis: Analysis, way: Way, function: Scope) -> bool:
    """A loop, or a test round the call, may see to it that one of the function's tests holds."""
    inside = set(analysis.index.parts_behind(function.body))
    causes = (key.cause for key in analysis.facts.steps if key.node is way.assignment)
    return (
        any(isinstance(part, ast.While) for part in inside)
        or any(not isinstance(s, ast.Assign) for _, s in analysis.index.call_sites(function))
        or any(c.kind is Kind.OPEN and c.node not in inside for cause in causes for c in cause)
    )


def _gets_out(facts: Facts) -> bool:
    return any(
        state_key(key.target) is not None if key.target else not is_just_quit(step.inputs)
        for key, step in facts.steps.items()
        if state_key(key.source) is None and not (key.supposed and key.target is None)
    )


def _expects_none(index: Index, focus: Focus) -> bool:
    """`while state:`, or `if state is None:`."""
    reads = {read.node for read in focus.symbol.reads}
    tests = [b.test for b in index.branches if not isinstance(b, ast.Match)]
    for test in tests:
        if isinstance(test, (ast.BoolOp, ast.UnaryOp)):
            tests += [part for part in children(test) if isinstance(part, ast.expr)]
    asked = [n.left for n, _ in index.comparisons if getattr(n.comparators[0], "value", 0) is None]
    return not reads.isdisjoint(tests + asked)
