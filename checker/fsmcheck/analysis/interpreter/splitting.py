"""Splitting a world by a test, and noting the test in the cause of each half."""

import ast

from fsmcheck.analysis.frameworks import Role
from fsmcheck.analysis.inputs import HELD, UNCAUSED
from fsmcheck.analysis.interpreter.asking_again import is_asked_again, is_repeatable, subject_of
from fsmcheck.analysis.interpreter.one_click import is_second_button
from fsmcheck.analysis.interpreter.run import Run
from fsmcheck.analysis.interpreter.settling import shown_by_text
from fsmcheck.analysis.meanings import left_unclear, meaning_of
from fsmcheck.analysis.scopes import Symbol
from fsmcheck.analysis.syntax import children, elements, found_lacking
from fsmcheck.analysis.values import FALSE, TRUE, UNKNOWN, Const, Unknown, Value, text_in
from fsmcheck.analysis.worlds import (
    AFTER_EVENT_LOOP,
    LACKING,
    UNCLEAR,
    Condition,
    Kind,
    Outcomes,
    Split,
    World,
    has_new_input,
)

_INPUT_WORDS = frozenset({"event", "type", "key", "keys", "pygame"})


def decided(world: World, truth: object) -> Split:
    return ([world], []) if truth else ([], [world])


def never(run: Run, world: World, node: ast.AST, meant: str) -> Split:
    """A test that a slip of the pen makes false for good."""
    run.facts.slips[node] = meant
    return [], [world]


def origin_of(run: Run, node: ast.AST) -> ast.AST:
    """What a variable is given, if that is in one place only. A slip in its value is there."""
    symbol = run.index.symbols.get(node)
    values = run.index.values_of(symbol) if symbol else []
    return values[0] if len(values) == 1 else node


def as_booleans(true: list[World], false: list[World]) -> Outcomes:
    return [*((world, TRUE) for world in true), *((world, FALSE) for world in false)]


def either_way(
    run: Run, world: World, node: ast.AST, value: Value = UNKNOWN, *, flipped: bool = False
) -> Split:
    """Split on a test that cannot be decided. `flipped`: it is true when its names are not."""
    if world.trace.answers and (answer := world.trace.answer_to(node)) is not None:
        return decided(world, answer)
    meant, settled = run.one(shown_by_text, run, node)
    if meant:
        return never(run, world, node, meant)
    if world.trace.change and is_second_button(run, world, node):
        return [], [world]
    if (text := text_in(value)) is not None and (subject := run.one(subject_of, run, node)):
        for earlier in (c for c in world.cause if c.equals is not None and c.equals != text):
            if run.one(subject_of, run, earlier.node) == subject:
                return [], [world]
    chain = run.chain if run.one(is_repeatable, run, node) else None
    place = (run.frame.context, len(run.stack))  # a recursive call shares its caller's context
    yes, no = run.one(_open_pair, run, node, value, flipped, chain, place)
    if settled:
        run.facts.settled[node] = settled
        return decided(world.also(yes if settled.holds else no), settled.holds)
    if chain is not None:
        for earlier in world.cause:
            if earlier.identity is yes.identity:
                return decided(world, earlier.truth == yes.truth)
        for earlier in world.trace.change.cause if world.trace.change else ():
            if earlier.kind is Kind.OPEN and run.one(
                is_asked_again, run, earlier.node, node, chain
            ):
                return (
                    ([world.also(yes)], [])
                    if earlier.truth == yes.truth
                    else ([], [world.also(no)])
                )
    if lessons := run.slice.outcomes.get(node):
        return [world.also(yes).taught(lessons[0])], [world.also(no).taught(lessons[1])]
    return [world.also(yes)], [world.also(no)]


def _shape(node: ast.AST) -> str:
    if isinstance(node, ast.Compare):  # `==` and `!=` are told apart by the caller
        kinds = [
            type(op)
            for op in node.ops
            if not isinstance(op, (ast.Eq, ast.NotEq, ast.Is, ast.IsNot, ast.In, ast.NotIn))
        ]
        return f"{kinds}{[_shape(part) for part in (node.left, *node.comparators)]}"
    return node.id if isinstance(node, ast.Name) else ast.dump(node)


class _Identity:
    """Tests have the same identity if they read the same within one `if` and its `elif`s."""

    def __init__(self, *_parts: object) -> None:
        pass


def _open_pair(
    run: Run, node: ast.AST, value: Value, flipped: bool, chain: ast.AST | None, context: object
) -> tuple[Condition, Condition]:
    names = run.words(_without_other_options(node) if text_in(value) else node)
    if isinstance(value, Const) and isinstance(value.value, str):
        names = tuple(dict.fromkeys((value.value, *filter(None, [value.name]), *names)))
    names += tuple(LACKING + name for name in found_lacking(node) if not flipped)
    names += tuple(UNCLEAR + name for name in left_unclear(run.index, node))
    inner = value if isinstance(value, Unknown) else UNKNOWN
    names, denied = tuple(dict.fromkeys((*names, *inner.names))), inner.denied
    yes = Condition(Kind.OPEN, names, denied, 0, node)
    # Where `last = pair and ...` is false, `pair` need not be.
    is_joint = bool(inner.names) and type(getattr(origin_of(run, node), "op", 0)) is ast.And
    failed = run.words(node) if is_joint else names
    no = Condition(Kind.OPEN, () if inner.names else denied, failed, 0, node)
    no.truth = False
    if run.one(_is_guess, run, node):
        yes.kind = no.kind = Kind.DOUBT
    (no if flipped else yes).equals = text_in(value)
    yes.meaning = no.meaning = meaning_of(run.index, node)
    yes.hides_input = no.hides_input = inner.hides_input
    if chain is not None and getattr(chain, "orelse", None):
        literal = value.value if isinstance(value, Const) else None
        yes.identity = no.identity = run.one(_Identity, _shape(node), literal, chain, context)
    else:
        yes.identity = no.identity = _Identity()
    return (no, yes) if flipped else (yes, no)


def _is_guess(run: Run, test: ast.AST) -> bool:
    if run.state_symbol is None or run.state_symbol.name not in run.words(test):
        return False
    from fsmcheck.analysis.interpreter.guesses import asks_state_alone  # most scripts start sooner

    return asks_state_alone(run.index, run.state_symbol, test)


def _without_other_options(test: ast.AST) -> ast.AST:
    """Where `way in ("north", "east")` has found one, the other names nothing."""
    is_list = isinstance(test, ast.Compare) and len(elements(test.comparators[0])) > 1
    return getattr(test, "left", test) if is_list else test


def with_known(run: Run, world: World, node: ast.AST, holds: bool) -> World:
    """A test with a known outcome still names its cause: `if clicked:`."""
    return world.also(run.one(_known_condition, run, node, holds))


def _known_condition(run: Run, node: ast.AST, holds: bool) -> Condition:
    names = run.words(node)
    symbol = run.index.symbols.get(getattr(node, "left", node))
    lasts = (
        symbol is not None and symbol not in run.precious and run.one(_outlasts_frame, run, symbol)
    )
    kind = Kind.FLAG if lasts else Kind.FACT
    condition = Condition(kind, names if holds else (), () if holds else names)
    condition.truth = holds
    if isinstance(node, ast.Call) and run.index.callees(node):
        read = map(run.index.symbols.get, run.index.parts_behind([node]))
        condition.is_answer = run.state_symbol not in read  # `is_playing()` only tests the state
    return condition


def _outlasts_frame(run: Run, symbol: Symbol) -> bool:
    values = [write.value for write in symbol.writes]
    is_switch = any(isinstance(v, ast.Constant) and v.value in (True, False) for v in values)
    changes = len({getattr(v, "value", v) if type(v) is ast.Constant else v for v in values}) > 1
    return is_switch and changes and not any(symbol in s for s in run.expiring.values())


def on_input(
    run: Run,
    world: World,
    mask: int,
    node: ast.AST,
    *,
    polled: bool = False,
    words: tuple[str, ...] = (),
) -> Split:
    """Split by whether this frame's input is in `mask`."""
    run.facts.input_tests.add(node)
    inside = world.inputs & mask
    if not inside:
        is_counting_down = run.loops_over_unknowns and world.trace.paused_at is not None
        if polled and is_counting_down and mask & HELD:  # there is time for another key
            return on_input(run, world.given(mask & HELD), mask, node, polled=True)[0], [world]
        if polled and has_new_input(world.cause):
            held, free = either_way(run, world, node)  # a second key, with the one that was tested
            return [w.also(run.one(Condition, Kind.FACT, (), (), mask)) for w in held], free
        return [], [world]
    outside = world.inputs & ~mask
    yes = world.given(inside)
    if not mask & UNCAUSED:
        kind = Kind.EVENT
        if not run.event_loops:
            kind = Kind.POLL if polled else run.one(_kind_outside_event_loop, run, node)
        yes = yes.also(run.one(_input_condition, run, kind, node, mask, words))
    return [yes], [world.given(outside)] if outside else []


def noting_left_over(run: Run, world: World, test: ast.AST) -> World:
    """For a test of an event that is no input, such as a timer's."""
    if run.event_loops or run.one(_kind_outside_event_loop, run, test) is not Kind.LEFT_OVER:
        return world
    return world.also(AFTER_EVENT_LOOP)


def _kind_outside_event_loop(run: Run, test: ast.AST) -> Kind:
    fields = (part for part in children(test) if isinstance(part, ast.Attribute))
    events = (run.index.symbols.get(field.value) for field in fields)
    fetches = {site.statement for site in run.libraries.calls if site.role is Role.EVENTS}
    is_left_over = any(
        event
        and event.writes
        and all(w.kind == "part" and w.statement in fetches for w in event.writes)
        for event in events
    )
    return Kind.LEFT_OVER if is_left_over else Kind.EVENT


def _input_condition(
    run: Run, kind: Kind, node: ast.AST, mask: int, words: tuple[str, ...]
) -> Condition:
    if words:
        return Condition(kind, words, (), mask, node)
    plain = isinstance(node, (ast.Name, ast.Call))
    names = (n for n in run.words(node) if n not in _INPUT_WORDS and not n.startswith("K_"))
    return Condition(kind, tuple(names) if plain else (), (), mask, node)
