"""What keeps a step that the script has from ever working."""

import ast
from collections.abc import Iterator
from itertools import chain

from fsmcheck.analysis.frameworks import EVENT_TYPES, Role
from fsmcheck.analysis.hiding import own_field
from fsmcheck.analysis.inputs import KEYBOARD, MOUSE
from fsmcheck.analysis.owners import writes_beside
from fsmcheck.analysis.scopes import Scope, Write
from fsmcheck.analysis.syntax import last_name, text_of, words
from fsmcheck.language import say
from fsmcheck.rules.case import Case
from fsmcheck.rules.near_states import is_slip
from fsmcheck.rules.reasons.barriers import why_cut_off
from fsmcheck.rules.reasons.dead_steps import (
    Why,
    is_never_called,
    never_listens,
    never_sent_for,
    runs_once,
    runs_only_once,
    set_again,
    slip,
)
from fsmcheck.rules.reasons.idle_lines import key_misspelt, why_never_called
from fsmcheck.rules.reasons.settled_tests import behind_settled_test
from fsmcheck.rules.reasons.timers import (
    has_no_next_timer,
    has_timer_that_stops,
    is_called_once_before_loop,
)


def why_dead(case: Case, step: Write) -> Why:
    line = case.program.place(step.statement).line
    reasons = chain.from_iterable(find(case, step) for find in _REASONS)
    reasons = chain(reasons, why_cut_off(case, step.statement))
    reasons = chain(reasons, behind_settled_test(case, step.statement))
    hint = say("Line {line} would do it, but it can never run. Find out why.", line=line)
    return next(reasons, Why(step.statement, hint))


def _sets_another_variable(case: Case, step: Write) -> Iterator[Why]:
    assert case.analysis.focus is not None
    state, wrong = case.analysis.focus.symbol, case.index.symbols[step.target]
    line = case.program.place(step.statement).line
    if wrong.name != state.name == wrong.name.strip():  # `respelling` has told them apart
        yield slip(case, step.target, case.state_near(step.target))
    elif wrong.name != state.name and case.analysis.focus.is_view and step.value:
        yield slip(case, step.statement, f"self.window.show_view({case.program.text(step.value)})")
    elif (
        wrong.name != state.name and wrong.scope and own_field(case.index, wrong.scope, wrong.name)
    ):
        yield slip(case, step.target, f"self.{wrong.name}")
    elif wrong.name != state.name:
        hint = say(
            "Line {line} sets `{wrong}`, which is another variable. Write `{right}`.",
            line=line,
            wrong=wrong.name,
            right=state.name,
        )
        yield Why(step.statement, hint)
    elif wrong.scope and state.scope is None:
        yield slip(case, step.target, case.state_near(step.target))
    elif wrong is not state and state.scope and not state.is_local:
        spelt = (node for node, _ in state.reads if isinstance(node, ast.Attribute))
        yield from (slip(case, step.target, case.program.text(node)) for node in spelt)
    elif wrong is not state and state.scope:
        hint = say(
            "`{function}` has a `{name}` of its own. Write `global {name}` there too.",
            function=state.scope.name,
            name=state.name,
        )
        yield Why(state.writes[0].statement, hint)


def _sets_another_object(case: Case, step: Write) -> Iterator[Why]:
    index, focus = case.index, case.analysis.focus
    assert focus is not None
    is_beside = step in writes_beside(index, focus.symbol, focus.owner)
    if focus.is_named_by(index, step.target) and not is_beside:
        return
    reads = [read.node for read in focus.symbol.reads if focus.is_named_by(index, read.node)]
    if (wrong := case.program.text(step.target)) in map(case.program.text, reads):
        # Another class's `self` looks the same, so only a step that works shows the way.
        working = (case.program.text(way.assignment) for way in case.analysis.changes)
        yield from (slip(case, step.target, right) for right in working if right != wrong)
    if focus.owner and step.scope.owner and wrong in map(case.program.text, reads[:1]):
        hint = say(
            "Line {line} sets the `{name}` of `{wrong}`, but the game asks for that of `{right}`.",
            line=case.program.place(step.statement).line,
            name=focus.symbol.name,
            wrong=step.scope.owner.name,
            right=focus.owner.name,
        )
        yield Why(step.statement, hint)
    for read in reads:
        hint = say(
            "Line {line} sets `{wrong}`, which is not the `{right}` that line {other} asks for.",
            line=case.program.place(step.statement).line,
            wrong=wrong,
            right=case.program.text(read),
            other=case.program.place(read).line,
        )
        yield Why(step.statement, hint)


def _has_misspelt_key(case: Case, step: Write) -> Iterator[Why]:
    tested = _tested_around(case, step.statement)
    yield from filter(None, (key_misspelt(case, node) for node in tested))


def _has_no_second_frame(case: Case, step: Write) -> Iterator[Why]:
    analysis = case.analysis
    ends = (c for c in analysis.libraries.calls if c.role in (Role.SHUT_DOWN, Role.EXIT))
    for _, call, statement in () if analysis.lasting else ends:
        if isinstance(case.index.parent[statement], ast.While):
            line = case.program.place(call).line
            hint = say("Line {line} ends the game at once. Move it below the loop.", line=line)
            yield Why(call, hint)


def _waits_for_key_in_click(case: Case, step: Write) -> Iterator[Why]:
    tested = _tested_around(case, step.statement)
    kinds = {part: EVENT_TYPES.get(last_name(part), 0) for part in tested}
    if "key" in map(last_name, tested) and not any(kind & KEYBOARD for kind in kinds.values()):
        for part in (part for part in tested if kinds[part] & MOUSE):
            yield slip(case, part, case.program.text(part).replace(last_name(part), "KEYDOWN"))


def _is_overwritten(case: Case, step: Write) -> Iterator[Why]:
    if later := case.analysis.facts.overwritten.get(step.target):
        yield set_again(case, step.statement, later)


def _has_dead_test(case: Case, step: Write) -> Iterator[Why]:
    tested = _tested_around(case, step.statement)
    yield from filter(None, [never_sent_for(case, step.statement)])
    asked = (f for part in tested if isinstance(part, ast.Call) for f in case.index.callees(part))
    for helper in filter(_answers_nothing, asked):
        hint = say("`{name}` gives no answer. End it with a `return`.", name=helper.name)
        yield Why(helper.node, hint)


def _hears_no_key(case: Case, step: Write) -> Iterator[Why]:
    facts = case.analysis.facts
    if facts.is_deaf:
        yield never_listens(step.statement)
    yield from (runs_only_once(case, poll) for poll in facts.polled_once)


def _follows_a_slip(case: Case, step: Write) -> Iterator[Why]:
    slips = case.analysis.facts.slips
    holders = (part for outer in case.index.around(step.statement) for part in ast.walk(outer))
    near = [part for part in holders if part in slips]
    near += [node for node in slips if step.scope.name in words(node)]
    return (slip(case, node, slips[node]) for node in near or slips)


def _is_in_idle_function(case: Case, step: Write) -> Iterator[Why]:
    assert case.analysis.focus is not None
    function, facts = step.scope, case.analysis.facts
    own = [w.target for w in case.analysis.focus.symbol.writes if w.scope is function]
    calls = case.index.call_sites(function) if function.is_function else []
    if is_never_called(case, function):
        yield why_never_called(case, function)
    elif is_called_once_before_loop(case, function):
        yield runs_once(function)
    elif len(calls) == 1 and len(own) > 1 and facts.written.isdisjoint(own):
        hint = say(
            "No step in `{name}` ever happens. Look at when line {line} calls it.",
            name=function.name,
            line=case.program.place(calls[0][0]).line,
        )
        yield Why(calls[0][0], hint)


def _waits_for_other_spelling(case: Case, step: Write) -> Iterator[Why]:
    """`if event == "landed":`, where the script only ever says `"Landed"`."""
    parts = case.index.every_node()
    compared = case.index.compared()
    foreign = (call for call, _ in case.index.calls.values() if not case.index.callees(call))
    shown = {a for call in foreign if last_name(call.func) != "append" for a in call.args}
    no_events = compared | shown
    given = {text: p for p in parts if (text := text_of(p)) and p not in no_events}
    for asked in _tested_around(case, step.statement):
        text = text_of(asked)
        if text and text not in given and text not in case.analysis.states:
            for other in (given[near] for near in given if is_slip(text, near)):
                hint = say(
                    "Line {line} has `{wrong}`, but line {other} waits for `{right}`.",
                    line=case.program.place(other).line,
                    wrong=case.program.text(other),
                    other=case.program.place(asked).line,
                    right=case.program.text(asked),
                )
                yield Why(other, hint)


_REASONS = (
    _sets_another_variable,
    _sets_another_object,
    _has_misspelt_key,
    _has_no_second_frame,
    _waits_for_key_in_click,
    _is_overwritten,
    _has_dead_test,
    _hears_no_key,
    _follows_a_slip,
    _is_in_idle_function,
    has_timer_that_stops,
    has_no_next_timer,
    _waits_for_other_spelling,
)


def _tested_around(case: Case, statement: ast.stmt) -> list[ast.expr]:
    tests = case.index.tests_around(statement)
    return [part for test in tests for part in ast.walk(test) if isinstance(part, ast.expr)]


def _answers_nothing(function: Scope) -> bool:
    is_plain = function.is_function and function.name != "__init__" and not function.yields
    return is_plain and not any(leaving.value for leaving in function.returns)
