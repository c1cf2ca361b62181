"""A function that the table asks for is not called there.

A row's `do` must be called in the same frame as the step, and under the same test. A state's `runs`
must be called while the game is in that state. An empty function does not count.

Bad, for the row {from: menu, event: space, to: playing, do: reset_game}:

    if state == MENU and key == pygame.K_SPACE:
        state = PLAYING

Good:

    if state == MENU and key == pygame.K_SPACE:
        reset_game()
        state = PLAYING
"""

import ast
from collections.abc import Iterator

from fsmcheck.analysis.owners import variable_holding
from fsmcheck.analysis.scopes import Scope
from fsmcheck.analysis.syntax import does_nothing, last_name, stands_alone
from fsmcheck.analysis.ways import Way
from fsmcheck.analysis.worlds import Kind, has_new_input
from fsmcheck.findings import Finding, Note
from fsmcheck.language import say
from fsmcheck.matching.actions import Skipped, Unheeded
from fsmcheck.matching.events import Events
from fsmcheck.rules import phrases, snippets
from fsmcheck.rules.case import Case
from fsmcheck.rules.reasons.dead_steps import (
    asked_on_way_to,
    dead_step,
    first_slip,
    is_never_called,
    never_sent_for,
    nothing_calls,
    runs_once,
    slip,
)
from fsmcheck.rules.reasons.deaf_helpers import why_helper_is_deaf
from fsmcheck.rules.reasons.detours import why_unheard
from fsmcheck.rules.reasons.early_calls import early_action
from fsmcheck.rules.reasons.idle_lines import why_unanswered
from fsmcheck.rules.reasons.settled_tests import behind_stuck_test, settled_before
from fsmcheck.rules.reasons.timers import is_called_once_before_loop
from fsmcheck.spelling import function_name, is_same_function
from fsmcheck.tables.model import Row

RULE = "missing-action"


def check(case: Case) -> Iterator[Finding]:
    if case.comparison is None or case.table is None:
        return
    groups: dict[object, list[Skipped]] = {}
    for skipped in case.comparison.actions.skipped:
        # A function that is called nowhere is one mistake, however many rows want it.
        nowhere = function_name(skipped.function) not in case.comparison.actions.called
        groups.setdefault((skipped.function, None if nowhere else skipped.way.node), []).append(
            skipped
        )
    unheeded = list(case.comparison.actions.unheeded)
    for group in groups.values():
        # Both sides of a guard want the call, and one above the guard's test will do.
        twins = [u for u in unheeded if any(_are_one_call(u, skipped) for skipped in group)]
        unheeded = [other for other in unheeded if other not in twins]
        finding = _not_done(case, group)
        if twins:
            either_way = twins[0]._replace(row=twins[0].row._replace(guard=None))
            finding = _not_done_on_staying(case, either_way)._replace(notes=finding.notes)
        rows = (*(twin.row for twin in twins), *(skipped.row for skipped in group))
        yield finding._replace(rows=tuple(dict.fromkeys(rows)))
    for other in unheeded:
        yield _not_done_on_staying(case, other)
    idle: dict[str, list[str]] = {}
    for state, function in case.comparison.actions.not_running:
        idle.setdefault(function, []).append(state)
    for function, states in idle.items():
        caller = _idle_caller(case, function)
        if caller and _holds_missing_step(case, caller):
            continue  # `missing-transition` says that nothing calls it, or nothing again
        yield case.finding(
            RULE,
            phrases.branch_for(case, states[0]),
            say(
                "`{function}` should run in {states}, but it does not.",
                function=function,
                states=phrases.listed(states),
            ),
            notes=(Note(case.table.states[states[0]].place, f"{states[0]}: {{runs: {function}}}"),),
            hint=_fill_in(case, function)
            or (caller and _about_idle(case, caller))
            or _never_sent(case, function)
            or _under_slip(case, function)
            or say(
                "Call `{function}()` when `{test}`.",
                function=function,
                test=snippets.testing_for(case, *states),
            ),
        )


def _are_one_call(staying: Unheeded, moving: Skipped) -> bool:
    one, other = staying.row, moving.row
    is_alike = (one.source, one.event) == (other.source, other.event)
    return is_alike and staying.function == moving.function and staying.instead is None


def _lines_calling(case: Case, function: str) -> list[ast.stmt]:
    named = (s for name, s in case.index.calls_named.items() if is_same_function(name, function))
    return [line for sites in named for _, line in sites]


def _idle_caller(case: Case, function: str) -> Scope | None:
    """A function that would call this one, if anything called that during the game."""
    callers = (case.index.scope_of[line] for line in _lines_calling(case, function))
    return next((c for c in callers if is_never_called(case, c) or _is_stopped_loop(case, c)), None)


def _is_stopped_loop(case: Case, function: Scope) -> bool:
    """It asks for the state, so it is no set-up."""
    asks = not case.analysis.facts.state_tests.isdisjoint(ast.walk(function.node))
    return asks and is_called_once_before_loop(case, function)


def _about_idle(case: Case, caller: Scope) -> str:
    return nothing_calls(caller) if is_never_called(case, caller) else runs_once(caller).hint


def _never_sent(case: Case, function: str) -> str:
    reasons = (never_sent_for(case, line) for line in _lines_calling(case, function))
    return next((why.hint for why in reasons if why), "")


def _under_slip(case: Case, function: str) -> str:
    slips = case.analysis.facts.slips
    asked = (p for line in _lines_calling(case, function) for p in asked_on_way_to(case, line))
    return next((slip(case, part, slips[part]).hint for part in asked if part in slips), "")


def _holds_missing_step(case: Case, function: Scope) -> bool:
    rows = (m.row for m in phrases.mismatches(case, "missing-transition") if m.row)
    return any(step.scope is function for row in rows if (step := dead_step(case, row)))


def _fill_in(case: Case, function: str) -> str:
    """The fix for a function that is there, but empty, called too soon, or lacks object or `()`."""
    for name, call in case.analysis.facts.without_object.items():
        if is_same_function(name, function):
            code = f"{_object_for(case, name, call)}.{case.program.text(call)}"
            return slip(case, call, code).hint
    for scope in case.index.scopes.values():
        if is_same_function(scope.name, function) and all(map(does_nothing, scope.body)):
            return say("`{function}` is empty. Make it do its work.", function=function)
        uses = case.index.uses(scope) if is_same_function(scope.name, function) else ()
        for bare in (use.node for use in uses if stands_alone(*use)):
            return slip(case, bare, f"{case.program.text(bare)}()").hint
    early = early_action(case, function)
    return early.hint if early else ""


def _object_for(case: Case, method: str, call: ast.Call) -> str:
    """`self` inside its class, and outside it the variable that holds such an object."""
    index = case.index
    owner = index.attribute(method).definitions[0].parent
    if index.scope_of[index.calls[call.func][1]].owner:
        return "self"
    return variable_holding(case.index, owner) or "..."


def _not_done_on_staying(case: Case, unheeded: Unheeded) -> Finding:
    row, function, inputs, instead, leaving = unheeded
    event = phrases.event_words(case, row, inputs)
    if leaving:
        return _leaves_as_well(case, row, function, leaving)
    if instead:
        call, trigger = instead
        hint, cause = phrases.indent_hint(case, call, row), phrases.cause_words(case, trigger)
        has_event = case.comparison and case.comparison.events.holds(trigger, row.event)
        if row.guard and has_event and Events.guard_agrees(trigger, row.guard) is False:
            hint = say("The test of `{name}` is the wrong way round.", name=row.guard.name)
            cause = f"`{row.guard.opposite()}`"
        return case.finding(
            RULE,
            call,
            say(
                "In `{source}`, {event} should call `{function}`, but the code does so on {cause}.",
                source=row.source,
                event=event,
                function=function,
                cause=cause,
            ),
            notes=phrases.row_notes((row,)),
            hint=hint
            or say("Call `{function}()` only on {event}.", function=function, event=event),
            rows=(row,),
        )
    unanswered = why_unanswered(case, row) or why_helper_is_deaf(case, row)
    if case.analysis.facts.is_deaf:
        unanswered = unanswered or why_unheard(case, row)
    unanswered = unanswered or settled_before(
        case, row, lambda part: is_same_function(last_name(part), function)
    )
    return case.finding(
        RULE,
        _call_in(case, row.source, function) or phrases.branch_for(case, row.source),
        say(
            "In `{source}`, {event} should call `{function}`, but nothing does.",
            source=row.source,
            event=event,
            function=function,
        ),
        notes=phrases.row_notes((row,)),
        hint=_fill_in(case, function)
        or (unanswered and unanswered.hint)
        or (_lines_calling(case, function) and first_slip(case))
        or ((caller := _idle_caller(case, function)) and _about_idle(case, caller))
        or say("Test for {event} here, and call `{function}()`.", event=event, function=function),
        rows=(row,),
    )


def _leaves_as_well(case: Case, row: Row, function: str, way: Way) -> Finding:
    assert row.guard is not None
    return case.finding(
        RULE,
        case.analysis.shown_at(way),
        say(
            "In `{source}`, {event} should just call `{function}`, but it leads to `{target}`.",
            source=row.source,
            event=phrases.event_words(case, row),
            function=function,
            target=case.shown(way.target),
        ),
        notes=phrases.row_notes((row,)),
        hint=say("Do this only when `{test}`.", test=row.guard.opposite()),
        rows=(row,),
    )


def _call_in(case: Case, state: str, function: str) -> ast.AST | None:
    """Where another input calls it in this state."""
    for held, action in case.analysis.facts.quiet_actions:
        if case.shown_value(held) == state and is_same_function(action.name, function):
            return action.node if has_new_input(action.cause) else None
    return None


def _not_done(case: Case, group: list[Skipped]) -> Finding:
    row, way, function = group[0]
    key = None if way.trigger.tests else phrases.first_key(way.trigger.inputs.keys)
    route = phrases.route(case, way.source, phrases.doing(case, way.trigger), key)
    rows = tuple(dict.fromkeys(skipped.row for skipped in group))
    moved = case.program.moved.get(way.node) if case.program.has_shared_steps else None
    return case.finding(
        RULE,
        moved.call if moved else case.analysis.shown_at(way),
        say(
            "The step from `{source}` to `{target}` should call `{function}`, but it does not.",
            source=row.source,
            target=row.target,
            function=function,
        ),
        notes=phrases.row_notes(rows),
        try_it=route.words
        and say(
            "{steps}. That step does not call `{function}`.", steps=route.words, function=function
        ),
        hint=_fill_in(case, function)
        or _move_here(case, row, function)
        or _behind_stuck_test(case, way, function)
        or say("Call `{function}()` here.", function=_as_called_at(case, function, way)),
        rows=rows,
    )


def _as_called_at(case: Case, function: str, step: Way) -> str:
    """A method with its object, as `self.reset` or `game.reset`."""
    index = case.index
    named = [scope for scope in index.scopes.values() if is_same_function(scope.name, function)]
    if len(named) != 1 or not (named[0].is_method and named[0].parent):
        return function
    inside = (s.owner for s in index.scopes.values() if s.owner and step.node in ast.walk(s.node))
    if any(named[0].parent in owner.lineage() for owner in inside):
        return f"self.{named[0].name}"
    holder = variable_holding(case.index, named[0].parent)
    return f"{holder}.{named[0].name}" if holder else function


def _behind_stuck_test(case: Case, way: Way, function: str) -> str:
    """The call stands beside the step, under one more test."""
    step = case.analysis.statement_of(way)
    beside = set(case.index.block_of(step)) if step else set()
    lines = (s for s in _lines_calling(case, function) if beside.intersection(case.index.around(s)))
    return next((why.hint for line in lines if (why := behind_stuck_test(case, line))), "")


def _move_here(case: Case, row: Row, function: str) -> str:
    """The call is there, outside the step's test, and the table does not want it on every frame."""
    assert case.table is not None
    if any(function in state.runs for state in case.table.states.values()):
        return ""
    for state, action in case.analysis.facts.quiet_actions:
        is_here = case.shown_value(state) == row.source
        is_always = all(condition.kind is Kind.STATE for condition in action.cause)
        if is_here and is_always and is_same_function(action.name, function):
            return say(
                "Line {line} calls `{function}` on every frame. Move that call here.",
                line=case.program.place(action.node).line,
                function=function,
            )
    return ""
