"""A step that waits for a timer which has stopped, or was never started."""

import ast
from collections.abc import Iterator
from typing import TYPE_CHECKING

from fsmcheck.analysis.dormant.alarms import given_to_timers
from fsmcheck.analysis.frameworks import Role
from fsmcheck.analysis.labels import label_of
from fsmcheck.analysis.scopes import Scope, Write
from fsmcheck.language import say
from fsmcheck.rules.case import Case
from fsmcheck.rules.reasons.dead_steps import Why, runs_once
from fsmcheck.tables.model import Row

if TYPE_CHECKING:
    from fsmcheck.analysis.dormant.stalls import Stall


def stall_in(case: Case, row: Row) -> "Stall | None":
    stalled = case.comparison.stalled if case.comparison else {}
    way = case.way_for(row, list(stalled))
    return stalled[way] if way else None


def why_stalled(case: Case, row: Row) -> Why | None:
    stall = stall_in(case, row)
    if stall is None:
        return None
    if entry := stall.entries[0]:
        hint = say(
            "After this step from `{state}`, no timer for `{name}` is running. Start one here.",
            state=case.shown(entry.source),
            name=stall.timer,
        )
        return Why(case.analysis.shown_at(entry), hint)
    hint = say("No timer for `{name}` runs when the game begins. Start one.", name=stall.timer)
    return Why(next(iter(case.analysis.initial.values())), hint)


def is_called_once_before_loop(case: Case, function: Scope) -> bool:
    """Before a library's loop, which calls only what it is given."""
    index = case.index
    uses = index.uses(function) if function.is_function else []
    if len(uses) != 1 or uses[0].node not in index.calls or not index.is_at_top(uses[0].statement):
        return False
    waits = any(site.role is Role.MAIN_LOOP for site in case.analysis.libraries.calls)
    return waits and not any(isinstance(line, ast.While) for line in function.statements)


def has_no_next_timer(case: Case, step: Write) -> Iterator[Why]:
    """A function that sets its own timer again in some branches, and not in the one before."""
    assert case.analysis.focus is not None
    index, function = case.index, step.scope
    timers = given_to_timers(case.analysis).get(function, [])
    again = [timer for timer in timers if index.scope_of[timer] is function]
    timed = {line for timer in timers for line in index.block_of(timer)}
    taken = {way.assignment for way in case.analysis.changes}
    tests = (part for test in index.tests_true_at(step.statement) for part in ast.walk(test))
    labels = (label_of(index, part) for part in tests if isinstance(part, ast.expr))
    asked = case.analysis.focus.labels.intersection(labels)
    for write in case.analysis.focus.symbol.writes if again else ():
        is_timed = not timed.isdisjoint((write.statement, *index.around(write.statement)))
        leads_here = write.value and label_of(index, write.value) in asked
        is_before = leads_here if asked else write.scope is function
        if write.target in taken and is_before and not is_timed:
            hint = say(
                "After line {line}, nothing calls `{name}` again. Write `{code}` there too.",
                line=case.program.place(write.statement).line,
                name=function.name,
                code=case.program.text(again[0]),
            )
            yield Why(write.statement, hint)


def has_timer_that_stops(case: Case, step: Write) -> Iterator[Why]:
    """A timer's function never sets the next timer, or only under the test that has failed."""
    index, function = case.index, step.scope
    uses = [use.statement for use in index.uses(function)]
    timers = given_to_timers(case.analysis).get(function, [])
    again = [timer for timer in timers if index.scope_of[timer] is function]
    if len(uses) == len(timers) == 1 and index.runs_at_start(timers[0]):
        yield runs_once(function)
    elif len(again) == 1 and all(index.runs_at_start(line) for line in uses if line not in again):
        refused = case.analysis.facts.refused - case.analysis.facts.taken
        for test in (test for test in index.tests_true_at(again[0]) if test in refused):
            hint = say(
                "`{name}` stops for good once `{test}` is false. Take line {line} out of the `if`.",
                name=function.name,
                test=case.program.text(test),
                line=case.program.place(again[0]).line,
            )
            yield Why(again[0], hint)
