"""A script has the makings of a step, and nothing more exact is known of why it fails."""

import ast
from collections.abc import Iterator

from fsmcheck.language import say
from fsmcheck.rules import snippets
from fsmcheck.rules.case import Case
from fsmcheck.rules.reasons.dead_steps import (
    Why,
    dead_step,
    is_for_another_state,
    is_never_called,
    names_state,
    runs_once,
    why_idle,
)
from fsmcheck.rules.reasons.settled_tests import behind_settled_test
from fsmcheck.rules.reasons.timers import is_called_once_before_loop
from fsmcheck.tables.model import Row


def why_run_once(case: Case, row: Row) -> Why | None:
    """A function takes the steps that come with time, and no timer calls it again."""
    index, analysis = case.index, case.analysis
    assert analysis.focus is not None and case.table is not None
    if case.table.events[row.event].is_input:
        return None
    stepping = {write.scope for write in analysis.focus.symbol.writes if write.scope.is_function}
    if len(stepping) > 1 and dead_step(case, row) is None:
        return None
    for way in (way for way in analysis.changes if not way.trigger.inputs):
        for function in (write.scope for write in index.writes_at(way.assignment)):
            if is_called_once_before_loop(case, function):
                return runs_once(function)
    return None


def why_in_vain(case: Case, row: Row) -> Why | None:
    """A line hands the target to a setter or keeps it for later, to no effect."""
    analysis = case.analysis
    used = {way.node for way in (*analysis.changes, *analysis.stays, *analysis.dormant)}
    for line, value in _asking_for_states(case):
        if value not in used and names_state(case, value, row.target) and _serves(case, line, row):
            hint = say(
                "Line {line} asks for `{target}`, but in `{state}` nothing comes of it. "
                "Find out why.",
                line=case.program.place(value).line,
                target=row.target,
                state=row.source,
            )
            if is_never_called(case, function := case.index.scope_of[line]):
                return why_idle(case, function)
            return next(behind_settled_test(case, line), Why(value, hint))
    return None


def _serves(case: Case, line: ast.stmt, row: Row) -> bool:
    """It is neither set-up nor another state's code."""
    assert case.table is not None
    function = case.index.scope_of[line]
    has_loop = any(isinstance(other, ast.While) for other in function.statements)
    places = [line] if has_loop else case.index.places_that_run(line)
    is_early = all(map(case.index.is_at_top, places)) or function.name == "__init__"
    others = (snippets.own_name(case, state) for state in case.table.states if state != row.source)
    is_foreign = function.owner and function.owner in (snippets.class_of(case, s) for s in others)
    return not (is_early or is_foreign or is_for_another_state(case, line, row))


def _asking_for_states(case: Case) -> Iterator[tuple[ast.stmt, ast.expr]]:
    """What is given to a parameter or a variable from which the state is set."""
    index, focus = case.index, case.analysis.focus
    assert focus is not None
    holders = [focus.symbol]
    for holder in holders:
        given = [(write.statement, write.value) for write in holder.writes if write.value]
        calls = index.call_sites(holder.scope) if holder.scope and holder.is_parameter else []
        given += [(line, a) for call, line in calls for a in index.arguments_for(holder, call)]
        for line, whole in given:
            for value in (whole.body, whole.orelse) if isinstance(whole, ast.IfExp) else (whole,):
                source = index.symbols.get(value)
                if source and not source.is_constant and source not in holders:
                    holders.append(source)
                elif holder is not focus.symbol:
                    yield line, value
