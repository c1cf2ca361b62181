"""A held key flips between two states on every frame.

`pygame.key.get_pressed()` is true for as long as the key is down, and even a quick tap lasts
several frames. Where the game ends up is a matter of luck. A KEYDOWN event comes only once.

Bad:

    if pygame.key.get_pressed()[pygame.K_p]:
        state = PAUSED if state == PLAYING else PLAYING

Good:

    if event.type == pygame.KEYDOWN and event.key == pygame.K_p:
        state = PAUSED if state == PLAYING else PLAYING
"""

import ast
from collections.abc import Iterator
from itertools import islice

from fsmcheck.analysis.index import Index
from fsmcheck.analysis.reach import may_hang_on_key, stays_in_place
from fsmcheck.analysis.scopes import Symbol
from fsmcheck.analysis.syntax import receiver_of, words
from fsmcheck.analysis.ways import Trigger
from fsmcheck.findings import Finding
from fsmcheck.keys import key_label
from fsmcheck.language import say
from fsmcheck.rules import phrases
from fsmcheck.rules.case import Case

RULE = "key-repeat"


def _waits_for_release(case: Case, key: str) -> bool:
    tests = (loop.test for loop in case.index.branches if isinstance(loop, ast.While))
    return any("get_pressed" in words(t) and may_hang_on_key(case.index, t, key) for t in tests)


def _held(index: Index, trigger: Trigger) -> tuple[str | Symbol, ...]:
    """The keys, or the button under the mouse, that a step asks for."""
    if not trigger.sites:
        return trigger.inputs.keys
    name = receiver_of(trigger.sites[-1])
    button = index.symbols.get(name) if isinstance(name, ast.Name) else None
    return (button,) if button and trigger.inputs.click else ()


def _may_count_once(case: Case, held: str | Symbol) -> bool:
    if isinstance(held, str):
        return _waits_for_release(case, held)
    calls = case.index.calls_named.get("get_pressed", ())
    may_wait = case.analysis.libraries.may_pause or sum("mouse" in words(c) for c, _ in calls) > 1
    return may_wait or not stays_in_place(case.index, held)


def check(case: Case) -> Iterator[Finding]:
    yield from islice(_on_an_old_event(case), 1)
    repeating = {
        (way.source, way.target, key): way
        for way in case.analysis.changes
        if way.trigger.repeats
        for key in _held(case.index, way.trigger)
    }
    reported: set[object] = set()
    for (source, target, key), way in repeating.items():
        back = repeating.get((target, source, key))
        if back is None or way.node in reported or _may_count_once(case, key):
            continue
        reported |= {way.node, back.node}
        label = key_label(key) if isinstance(key, str) else say("the mouse button")
        route = phrases.route(case, source, say("hold {key}", key=label))
        yield case.finding(
            RULE,
            case.analysis.shown_at(way),
            say(
                "While {key} is held, the game flips between `{one}` and `{other}` on every frame.",
                key=label,
                one=case.shown(source),
                other=case.shown(target),
            ),
            severity="warning",
            notes=()
            if back.assignment is way.assignment
            else (case.note(back.node, say("This is the step back.")),),
            try_it=route.words and say("{steps}. The screen flickers.", steps=route.words),
            hint=_hint(way.trigger),
        )


def _on_an_old_event(case: Case) -> Iterator[Finding]:
    """A timer's event that is tested after the event loop is still there in the next frame."""
    late = [way for way in case.analysis.changes if way.trigger.is_left_over and way.trigger.sites]
    for way in (way for way in late if not (way.trigger.inputs or way.supposed)):
        if any(w.source == way.target and w.trigger.sites == way.trigger.sites for w in late):
            yield case.finding(
                RULE,
                way.trigger.sites[0],
                say(
                    "This event counts again on every frame, so the game races through `{state}`.",
                    state=case.shown(way.target),
                ),
                severity="warning",
                hint=_hint(way.trigger),
            )


def _hint(trigger: Trigger) -> str:
    if trigger.is_left_over:
        return say("Indent the test of the event, so that it is inside the `for event` loop.")
    if not trigger.inputs.keys:
        return say("Use the event `MOUSEBUTTONDOWN`, which comes once for each click.")
    return say("Use the key-down event (`KEYDOWN`, `btnp`), which comes once for each press.")
