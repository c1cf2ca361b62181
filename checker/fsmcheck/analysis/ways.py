"""Turn the interpreter's steps into ways between named states, each with its cause in words."""

import ast
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from fsmcheck.analysis.facts import Facts, StepKey
from fsmcheck.analysis.inputs import (
    DOWN,
    EVERYTHING,
    HELD,
    NOTHING,
    QUIT,
    UNCAUSED,
    UP,
    InputSet,
    Keyboard,
)
from fsmcheck.analysis.states import ScriptState
from fsmcheck.analysis.syntax import is_ordering, is_point_test, last_name
from fsmcheck.analysis.values import Const, Function, Instance, state_key
from fsmcheck.analysis.worlds import (
    AFTER_EVENT_LOOP,
    INPUT_KINDS,
    LACKING,
    UNCLEAR,
    Action,
    Cause,
    Condition,
    Kind,
    has_new_input,
)
from fsmcheck.keys import ANY_KEY

_NO_INPUT = InputSet()


class Trigger(NamedTuple):
    """A cause, as a table would put it."""

    inputs: InputSet
    started_by: InputSet  # they raised a flag that the step needs, as a key may start a fade
    held_with: InputSet  # a second key that it needs: the Ctrl of Ctrl+Q, or an earlier answer
    otherwise: InputSet  # for a step that tests no input, those that no test before it took
    names: tuple[str, ...]  # held as true, innermost first
    denied: tuple[str, ...]
    turned: frozenset[str]  # those of both that are the reverse as a guard, as in `lives == 0`
    unclear: frozenset[str]  # and those that are neither, as in `lives == 1`
    tests: tuple[tuple[str, ...], ...]  # the names in each test that could go either way
    sites: tuple[ast.AST, ...]  # where those tests stand
    limits: tuple[ast.AST, ...]  # the orderings among them, or behind their names
    hidden: ast.AST | None  # a test that may be about the input, in a way that is not followed
    doubt: ast.AST | None  # where the analysis lost track on the way here
    repeats: bool  # it happens on every frame for as long as a key or a mouse button is held
    is_left_over: bool  # the event is tested after its loop
    is_remembered: bool  # the input came in an earlier frame, and a variable has kept it
    is_typed: bool  # it takes a certain word
    on_press: bool  # its key going down is enough
    on_release: bool
    needs_release: bool  # however that is found out

    @property
    def is_on_old_input(self) -> bool:
        return self.is_remembered or bool(self.started_by)


class Call(NamedTuple):
    name: str
    node: ast.AST
    inputs: InputSet  # those with which it comes
    further: tuple[Condition, ...] = ()  # the tests that it stands under, and the step does not


class Way(NamedTuple):
    source: str
    target: str  # "" for leaving the program
    node: ast.AST  # where the text names the target
    assignment: ast.AST
    trigger: Trigger
    calls: tuple[Call, ...]  # of the table's functions, under the same cause
    calls_beside: tuple[Call, ...]  # in the same frame, under an earlier or another test of data
    supposed: bool  # found by starting in a state that nothing leads to
    is_last: bool  # the program ends straight after it

    @property
    def is_up_to_data(self) -> bool:
        """A test decides it on every frame; or, like `lives < 1`, after whichever key."""
        trigger = self.trigger
        is_after_any_key = trigger.inputs.keys == (ANY_KEY,) and bool(trigger.turned)
        return bool(trigger.tests) and (is_after_any_key or not trigger.inputs)


def in_several_states(ways: Iterable[Way]) -> list[Way]:
    """Those whose line is a step from another state as well."""
    by_line: dict[ast.AST, list[Way]] = {}
    for way in ways:
        by_line.setdefault(way.assignment, []).append(way)
    spread = (some for some in by_line.values() if len({way.source for way in some}) > 1)
    return [way for some in spread for way in some]


def leads_to(ways: list[Way], start: str, goal: str) -> bool:
    reached = [start]
    for state in reached:
        reached += {way.target for way in ways if way.source == state}.difference(reached)
    return goal in reached


def find_ways(facts: Facts, states: Mapping[object, ScriptState], keyboard: Keyboard) -> list[Way]:
    quiet: set[object] = {
        (state_key(state), _plain(action))
        for (state, action), inputs in facts.quiet_actions.items()
        if inputs & UNCAUSED
    }
    strong = {(key.node, key.target) for key in facts.steps if not key.weak}
    skipped = facts.skipped_states()
    found: dict[Way, None] = {}
    after_none = facts.state_after_none()
    for key, step in facts.steps.items():
        source, target = states.get(state_key(key.source)), states.get(state_key(key.target))
        if key.target and state_key(key.target) is None:
            target = states.get(after_none)
        if source is None or (key.weak and (key.node, key.target) in strong):
            continue
        if key.supposed and source.is_reached and state_key(key.source) not in skipped:
            continue
        written = key.written.node if isinstance(key.written, Const) else _maker_of(key)
        written = written or step.named_at
        made = {a: _call(a, keyboard.describe(i), key.cause) for a, i in step.actions.items()}
        calls = tuple([made[action] for action in made if _has_same_cause(action, key, quiet)])
        beside = tuple([made[action] for action in made if _hangs_on_other_data(action, key)])
        if facts.quiet_actions and _was_asked_for(key.cause):
            calls += tuple(_calls_on_asking(facts, key, keyboard))
        trigger = trigger_of(key.cause, step.inputs, keyboard)
        if not target and step.inputs == QUIT:  # and not the key on which the game called itself
            trigger = trigger._replace(inputs=InputSet(quit=True))
        name = target.name if target else ""
        node, is_last = written or key.node, not (step.goes_on or key.supposed)
        way = Way(source.name, name, node, key.node, trigger, calls, beside, key.supposed, is_last)
        found[way] = None
    ways = _without_idle_keys(_without_bystanders(list(found)))
    return _straight_out(ways) if all(type(s.value) is bool for s in states.values()) else ways


def _call(action: Action, inputs: InputSet, beside: Cause) -> Call:
    further = (c for c in action.cause if c not in beside and c.kind is not Kind.STATE)
    return Call(action.name, action.node, inputs, tuple(further))


def _maker_of(key: StepKey) -> ast.AST | None:
    """Where a screen's object is made; or the one `return` that names the next function."""
    if isinstance(key.written, Function) and isinstance(key.source, Function):
        parts = (part for leaving in key.source.scope.returns for part in ast.walk(leaving))
        naming = [part for part in parts if last_name(part) == key.written.scope.name]
        return naming[0] if len(naming) == 1 and key.written is not key.source else None
    is_new = isinstance(key.written, Instance) and key.written is not key.source
    return getattr(key.written, "made_at", None) if is_new else None


def trigger_of(cause: Cause, inputs: int, keyboard: Keyboard) -> Trigger:
    earlier = 0
    if any(c.kind is Kind.OPEN and not c.old and c.truth for c in cause):
        earlier = next((c.inputs for c in reversed(cause) if c.old and c.inputs), 0)
        # `if shielded and hit():` is caused by the hit, not by the key that raised the shield.
        cause = tuple(c for c in cause if not c.old or c.carries or c.kind is Kind.DOUBT)
    tested = [c for c in cause if c.kind in INPUT_KINDS]
    own = [c for c in tested if not c.old]
    if own and len(tested) > len(own):  # an earlier answer has only raised a flag
        cause = tuple(c for c in cause if c in own or c not in tested or c.carries)
    mask = 0
    for condition in reversed(own or tested):
        start = inputs if own and not mask else mask
        mask = (start & condition.inputs) or mask or condition.inputs
    deciding = _without_earlier_answers([c for c in cause if c.kind is not Kind.STATE])
    tests = [c for c in deciding if c.kind is Kind.OPEN and (c.truth or c is deciding[-1])]
    # A flag or a comparison may be there to let a held key count only once.
    is_left_over = AFTER_EVENT_LOOP in cause or any(c.kind is Kind.LEFT_OVER for c in own)
    is_plain = all(
        c.kind in (Kind.POLL, Kind.LEFT_OVER, Kind.FACT)
        or (is_left_over and c.kind is Kind.EVENT and not c.old)
        or (c.kind is Kind.OPEN and not c.truth and not _may_be_cooldown(c))
        or is_point_test(c.node)
        for c in deciding
    )
    described = keyboard.describe(mask & ~NOTHING) if mask else _NO_INPUT
    if mask and not described:  # a typed word names its event, as a test does
        tests += (own or tested)[-1:]
    is_steady = not tests or all(is_point_test(c.node) for c in deciding if c.kind is Kind.OPEN)
    is_fresh = all(c.kind in (Kind.EVENT, Kind.FACT) and not c.old for c in deciding)
    names = tuple(dict.fromkeys(name for c in reversed(deciding) for name in c.names))
    denied = tuple(dict.fromkeys(name for c in reversed(deciding) for name in c.denied))
    second = next((c.inputs for c in deciding if c.kind is Kind.FACT and c.inputs), 0)
    second = second or _answer_before(own, mask)
    return Trigger(
        inputs=described,
        started_by=keyboard.describe(earlier) if earlier and not mask else _NO_INPUT,
        held_with=keyboard.describe(second) if second and mask else _NO_INPUT,
        otherwise=_NO_INPUT if mask or inputs == EVERYTHING else keyboard.describe(inputs),
        names=_unmarked(names),
        denied=_unmarked(denied),
        turned=frozenset(name[1:] for name in names + denied if name[:1] == LACKING),
        unclear=frozenset(name[1:] for name in names + denied if name[:1] == UNCLEAR),
        tests=tuple(_unmarked(c.names or c.denied) for c in tests),
        sites=tuple(c.node for c in tests if c.node),
        limits=tuple(c.meaning for c in tests if c.meaning and is_ordering(c.meaning)),
        hidden=next((c.node for c in tests if c.hides_input), None),
        doubt=next((c.node for c in deciding if c.kind is Kind.DOUBT), None),
        repeats=bool(own and (mask & HELD or is_left_over) and is_plain and is_steady),
        is_left_over=is_left_over,
        is_remembered=bool(tested and not own),
        is_typed=bool(mask and not described),
        on_press=is_fresh and bool(mask & DOWN),
        on_release=is_fresh and bool(mask & UP),
        needs_release=bool(mask) and not mask & ~UP,
    )


def _answer_before(tested: list[Condition], last: int) -> int:
    """The Q that was typed before `input("Sure? ")` was answered."""
    typed = (c for c in tested if c.names and isinstance(c.node, (ast.Compare, ast.MatchValue)))
    return next((c.inputs for c in typed if not c.inputs & last), 0)


def _without_earlier_answers(conditions: list[Condition]) -> list[Condition]:
    """`shut = not shut` recalls what the flag was frames ago. A fresh test tells what it is."""
    if not any(condition.old for condition in conditions):
        return conditions
    fresh = {c.names or c.denied for c in conditions if c.kind is Kind.FLAG and not c.old}
    stale = [c for c in conditions if c.kind is Kind.FLAG and c.old]
    return [c for c in conditions if c not in stale or (c.names or c.denied) not in fresh]


def _unmarked(names: tuple[str, ...]) -> tuple[str, ...]:
    return tuple([name for name in names if name[:1] not in (LACKING, UNCLEAR)])


def _may_be_cooldown(condition: Condition) -> bool:
    """Or what was noted of a key, as in `not was_down[key]`."""
    is_note = isinstance(condition.node, ast.Subscript) or "get" in condition.denied
    return is_note or (isinstance(condition.node, ast.Compare) and "random" not in condition.denied)


def _plain(action: Action) -> tuple[ast.AST, frozenset[Condition]]:
    return action.node, frozenset(c for c in action.cause if c.kind is not Kind.STATE)


def _has_same_cause(action: Action, key: StepKey, quiet: set[object]) -> bool:
    """Was the function called because of what caused the step, and not merely in that frame?"""
    own = [c for c in key.cause if c.kind is not Kind.STATE]
    if any(c.kind in INPUT_KINDS for c in action.cause) > any(c.kind in INPUT_KINDS for c in own):
        return False
    if has_new_input(action.cause) > has_new_input(key.cause):
        return False  # the step was asked for a frame ago
    names = {c.names for c in own if c.names and c.kind is Kind.OPEN}
    tests = [c for c in action.cause if c.kind is Kind.OPEN and c.truth]
    is_inside = set(action.cause).issuperset(own)
    shared = [c in own or c.names in names or _is_part_of(c, names) for c in tests]
    if not is_inside and not all(shared):
        return False
    common = [c for c in action.cause if c in own and c.kind is Kind.FACT]
    if any(c.is_answer for c in common) and any(c.truth and c.names for c in common):
        return True  # `if has_landed():`, whose `return True` was followed
    if own and common == own == list(action.cause):
        return True  # both are in a timer's function
    if any(shared) or (is_inside and (not own or any(c.kind is Kind.OPEN for c in own))):
        return True
    return all((state_key(s), _plain(action)) not in quiet for s in (key.source, key.target))


def _is_part_of(flag: Condition, tests: set[tuple[str, ...]]) -> bool:
    """`last = pair and ...` has all the names that `pair` has, after its own."""
    is_flag = isinstance(flag.node, ast.Name) and bool(flag.names)
    return is_flag and any({*flag.names} <= {*names[1:]} for names in tests)


def _hangs_on_other_data(action: Action, key: StepKey) -> bool:
    """Unlike `lives > 0` beside `lives == 0`, no test of its own speaks against the step's."""
    if any(condition.kind in INPUT_KINDS for condition in action.cause):
        return False
    every = [condition for condition in action.cause if condition.kind is Kind.OPEN]
    tests = [condition for condition in every if condition not in key.cause]
    asked = [_subjects(c) for c in key.cause if c.kind is Kind.OPEN]
    pairs = ((_subjects(test), other) for test in tests for other in asked)
    return bool(every) and not any(a & b and (a <= b or b <= a) for a, b in pairs)


def _subjects(condition: Condition) -> set[str]:
    return set(_unmarked(condition.names or condition.denied))


def _was_asked_for(cause: Cause) -> bool:
    """What decides this step happened in an earlier frame. It may have waited for a fade since."""
    deciding = [c for c in cause if c.kind in (Kind.OPEN, *INPUT_KINDS)]
    is_waiting = not has_new_input(cause) and any(c.carries for c in deciding)
    return is_waiting or (bool(deciding) and all(c.old for c in deciding))


def _calls_on_asking(facts: Facts, key: StepKey, keyboard: Keyboard) -> Iterator[Call]:
    """`reset(); next_state = PLAY`, where only the next frame takes the step."""
    asked = {(c.node, c.names) for c in key.cause if c.truth}
    for (state, action), inputs in facts.quiet_actions.items():
        tests = [c for c in action.cause if c.kind in (Kind.OPEN, *INPUT_KINDS) and c.truth]
        if state is key.source and tests and (tests[-1].node, tests[-1].names) in asked:
            yield Call(action.name, action.node, keyboard.describe(inputs))


def _without_bystanders(ways: list[Way]) -> list[Way]:
    """A step that also happens with no input is not caused by a key that came in the same frame."""
    uncaused: dict[object, list[Trigger]] = {}
    for way in ways:
        if not (way.trigger.inputs or way.trigger.doubt):
            uncaused.setdefault(way[:4], []).append(way.trigger)
    return [
        way
        for way in ways
        if not way.trigger.inputs
        or not any(_asks_the_same(way.trigger, other) for other in uncaused.get(way[:4], ()))
    ]


def _without_idle_keys(ways: list[Way]) -> list[Way]:
    """A step that a kept key decides is not caused by any key that its function is given too."""
    kept = {(w[:4], w.trigger.names, w.trigger.denied) for w in ways if w.trigger.is_remembered}
    return [
        way
        for way in ways
        if way.trigger.is_remembered
        or ANY_KEY not in way.trigger.inputs.keys
        or (way[:4], way.trigger.names, way.trigger.denied) not in kept
    ]


def _asks_the_same(keyed: Trigger, other: Trigger) -> bool:
    if other.tests:
        return {*other.tests} <= {*keyed.tests}
    return ANY_KEY in keyed.inputs.keys and bool(other.denied) and keyed.denied == other.denied


def _straight_out(ways: list[Way]) -> list[Way]:
    """`running = False; game_over = False`: the second only lets go of a screen's own loop."""
    exits = (w for w in ways if not w.target and w.trigger.is_remembered and not w.trigger.tests)
    late = {(way.source, way.trigger.inputs): way for way in exits}
    through = {way: late.get((way.target, way.trigger.inputs)) for way in ways}
    passed = set(through.values())
    return [way._replace(target="") if through[way] else way for way in ways if way not in passed]
