"""Splitting a world by a test, and noting the test in the cause of each half."""

import ast

from fsmcheck.analysis.frameworks import Role
from fsmcheck.analysis.inputs import HELD, UNCAUSED
from fsmcheck.analysis.interpreter.run import Run
from fsmcheck.analysis.meanings import meaning_of
from fsmcheck.analysis.reach import may_bear_on
from fsmcheck.analysis.scopes import Symbol
from fsmcheck.analysis.syntax import (
    called_by,
    children,
    elements,
    found_lacking,
    is_number,
    is_point_test,
    last_name,
    position,
)
from fsmcheck.analysis.values import (
    FALSE,
    TRUE,
    UNKNOWN,
    Const,
    Unknown,
    Value,
    text_in,
)
from fsmcheck.analysis.worlds import (
    AFTER_EVENT_LOOP,
    LACKING,
    Condition,
    Kind,
    Outcomes,
    Split,
    World,
    has_new_input,
)

_INPUT_WORDS = frozenset({"event", "type", "key", "keys", "pygame"})

_FETCHING = ("get", "poll", "wait", "getch", "read", "readline")
_CHANCE = ("rand", "choice", "input", "next", "pop")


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
    if world.trace.change and _is_second_button(run, world, node):
        return [], [world]
    if (text := text_in(value)) is not None and (subject := run.one(_subject_of, run, node)):
        for earlier in (c for c in world.cause if c.equals is not None and c.equals != text):
            if run.one(_subject_of, run, earlier.node) == subject:
                return [], [world]
    chain = run.chain if run.one(_is_repeatable, run, node) else None
    place = (run.frame.context, len(run.stack))  # a recursive call shares its caller's context
    yes, no = run.one(_open_pair, run, node, value, flipped, chain, place)
    if chain is not None:
        for earlier in world.cause:
            if earlier.identity is yes.identity:
                return decided(world, earlier.truth == yes.truth)
        for earlier in world.trace.change.cause if world.trace.change else ():
            if earlier.kind is Kind.OPEN and run.one(
                _is_asked_again, run, earlier.node, node, chain
            ):
                return (
                    ([world.also(yes)], [])
                    if earlier.truth == yes.truth
                    else ([], [world.also(no)])
                )
    if lessons := run.slice.outcomes.get(node):
        return [world.also(yes).taught(lessons[0])], [world.also(no).taught(lessons[1])]
    return [world.also(yes)], [world.also(no)]


def _is_second_button(run: Run, world: World, test: ast.AST) -> bool:
    """A click that has taken a step on one button of a screen is on no other of that screen."""
    change = world.trace.change
    if change is None or not is_point_test(test) or change.read in world.cause:
        return False
    pressed = (c.node for c in change.cause if c.truth and not c.old and is_point_test(c.node))
    return any(run.one(_are_two_buttons, run, first, test) for first in pressed)


def _are_two_buttons(run: Run, first: ast.Call, second: ast.Call) -> bool:
    """Asked about the same point, by two `if`s under the same tests."""
    one, other = (run.index.calls[call.func][1] for call in (first, second))
    is_same_point = list(map(ast.dump, first.args)) == list(map(ast.dump, second.args))
    is_beside = not {other, *run.index.around(other)}.isdisjoint(run.index.block_of(one))
    is_inside = one in (other, *run.index.around(other))
    is_another = ast.dump(first.func) != ast.dump(second.func)
    return is_same_point and is_another and is_beside and not is_inside


def _subject_of(run: Run, test: ast.AST) -> tuple[object, ...]:
    """The `words[1]` of `words[1] in exits` and `exits[words[1]]`, if it is the same in both."""
    asked = getattr(test, "left", None) or getattr(test, "slice", None)
    if isinstance(test, ast.Call) and last_name(test.func) == "get" and test.args:
        asked = test.args[0]
    is_entry = isinstance(asked, ast.Subscript) and is_number(asked.slice)
    name = getattr(asked, "value", None) if is_entry else asked
    symbol = run.index.symbols.get(name) if isinstance(name, ast.Name) else None
    if asked is None or symbol is None or symbol.mutations:
        return ()
    is_settled = all(
        write.kind == "assign"
        and write.scope is symbol.scope
        and position(write.statement) < position(test)
        for write in symbol.writes
    )
    return (symbol, ast.dump(asked)) if is_settled else ()


def _is_asked_again(run: Run, first: ast.AST | None, test: ast.AST, chain: ast.AST) -> bool:
    """Did the `if` just before `chain` ask the same, and do nothing that bears on the answer?"""
    if first is None or not isinstance(chain, ast.If) or ast.dump(first) != ast.dump(test):
        return False
    block = run.index.block_of(chain)
    before = block[block.index(chain) - 1] if block[0] is not chain else None
    if not isinstance(before, ast.If) or first not in ast.walk(before.test):
        return False
    writes = run.state_symbol.writes if run.state_symbol else ()
    steps = [write.statement for write in writes if write.kind == "assign"]
    others = [statement for statement in before.body if statement not in steps]
    return len(others) < len(before.body) and not (others and may_bear_on(run.index, others, test))


def _is_repeatable(run: Run, node: ast.AST) -> bool:
    """Does this test give the same answer when it is asked again straight away?"""
    called = (part.func for part in ast.walk(node) if isinstance(part, ast.Call))
    paths = (run.index.path_of(callee) or last_name(callee) for callee in called)
    is_chance = any(word in path for path in paths for word in _CHANCE)
    return isinstance(node, ast.expr) and not is_chance


def only_looks(run: Run, test: ast.AST) -> bool:
    """Neither it nor a helper behind it throws a die, fetches anything or changes anything."""
    parts = list(run.index.parts_behind([test]))
    stored = (p for p in parts if isinstance(getattr(p, "ctx", None), ast.Store))
    changes = any(not getattr(run.index.symbols.get(p), "is_local", False) for p in stored)
    has_effect = any(isinstance(part, ast.Expr) and called_by(part) for part in parts)
    calls = (part for part in parts if isinstance(part, ast.Call))
    return not (changes or has_effect) and all(
        _is_repeatable(run, call) and last_name(call.func) not in _FETCHING for call in calls
    )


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
    names += tuple(LACKING + name for name in found_lacking(node))
    inner = value if isinstance(value, Unknown) else UNKNOWN
    names, denied = tuple(dict.fromkeys((*names, *inner.names))), inner.denied
    yes = Condition(Kind.OPEN, names, denied, 0, node)
    # Where `last = pair and ...` is false, `pair` need not be.
    is_joint = bool(inner.names) and type(getattr(origin_of(run, node), "op", 0)) is ast.And
    failed = run.words(node) if is_joint else names
    no = Condition(Kind.OPEN, () if inner.names else denied, failed, 0, node)
    no.truth = False
    yes.equals = text_in(value)
    yes.meaning = no.meaning = meaning_of(run.index, node)
    yes.hides_input = no.hides_input = inner.hides_input
    if chain is not None and getattr(chain, "orelse", None):
        literal = value.value if isinstance(value, Const) else None
        yes.identity = no.identity = run.one(_Identity, _shape(node), literal, chain, context)
    else:
        yes.identity = no.identity = _Identity()
    return (no, yes) if flipped else (yes, no)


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
    condition.truth, condition.is_answer = holds, isinstance(node, ast.Call)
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
