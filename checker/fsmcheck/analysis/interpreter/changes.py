"""Reading and writing the state. A write becomes a step once something observes it."""

import ast
from itertools import pairwise, takewhile

from fsmcheck.analysis.constants import declared_colours
from fsmcheck.analysis.facts import Mention, Reason
from fsmcheck.analysis.frameworks import Role
from fsmcheck.analysis.inputs import UNCAUSED
from fsmcheck.analysis.interpreter.one_click import needs_two_buttons
from fsmcheck.analysis.interpreter.recording import (
    ANY_READ,
    record_change,
    record_doubt,
    without_state_reads,
)
from fsmcheck.analysis.interpreter.run import Run
from fsmcheck.analysis.scopes import Scope
from fsmcheck.analysis.syntax import ASSIGNMENTS, called_by, is_ordering, position
from fsmcheck.analysis.values import (
    NONE,
    UNKNOWN,
    Class,
    Const,
    Function,
    Instance,
    Items,
    Library,
    Member,
    Reading,
    Unknown,
    Value,
    state_key,
)
from fsmcheck.analysis.worlds import (
    FIRST_READ,
    Action,
    Cause,
    Change,
    Kind,
    Trace,
    World,
    has_new_input,
)

_MOST_COMPUTED_STATES = 16  # beyond those that the script mentions
_KNOWN = (Kind.STATE, Kind.FLAG, Kind.FACT)


def observing(world: World) -> World:
    """What happens from here on hangs on the state."""
    change = world.trace.change
    return world.also(change.read if change else FIRST_READ)


def after_pause(world: World) -> World:
    """The player has had time to see the state that was last set."""
    trace = world.trace
    if not trace.change or trace.paused_at is not None:
        return world
    return world.tracing(trace._replace(paused_at=len(trace.actions)))


def read_state(world: World) -> tuple[World, Value]:
    return observing(world), world.state or UNKNOWN


def as_state(run: Run, value: Value) -> Value:
    """The one value that the variable holds in this state."""
    if not isinstance(value, Const):
        run.facts.states.setdefault(state_key(value), value)
        return value
    state = run.facts.states.get(value.value)
    if state is None:
        state = run.facts.states[value.value] = run.one(_state_const, value.value, value.member)
    return state


def _state_const(value: object, member: Member | None) -> Const:
    state = Const(value, member=member)
    state.is_state = True
    return state


def mention(run: Run, value: Value, node: ast.AST, *, assigned: bool) -> Value:
    """Note that `value` is used as a state. Another library's constant counts as its name."""
    if isinstance(value, Library) and not value.path.endswith("()"):
        name = value.path.rpartition(".")[2]
        value = run.one(Const, value, node, name) if name.isupper() else UNKNOWN
    elif isinstance(value, Items):
        value = run.one(_as_colour, run, value, node)
    if isinstance(value, Const):
        if not value.is_state and (assigned or value is not NONE):
            run.facts.mentions[Mention(value, assigned, value.node or node)] = None
    elif isinstance(value, Unknown) and value.undefined:
        run.facts.undefined[value.undefined, assigned] = None
    elif assigned and isinstance(value, (Function, Instance, Class)):
        run.facts.mentions[Mention(value, True, node)] = None
    return value


def _as_colour(run: Run, items: Items, node: ast.AST) -> Value:
    """`state = RED`, where that is the colour to draw with."""
    parts = tuple(item.value if isinstance(item, Const) else None for item in items.items)
    named = [colour for colour in run.one(declared_colours, run.index) if colour.value == parts]
    tested = {label.name for label in run.focus.tested} if run.focus else set()
    best = max(named, key=lambda colour: colour.name in tested, default=None)
    if best is None:
        return items
    reads = (read.node for read in run.index.symbols[best.node].reads)
    place = next((read for read in reads if position(read)[0] == position(node)[0]), best.node)
    return Const(parts, place, best.name, best.node)


def write_state(run: Run, world: World, value: Value, node: ast.AST) -> list[World]:
    run.facts.written.add(node)
    if isinstance(value, Reading) and (typed := typed_words(run, world, value)):
        return [after for w, word in typed for after in write_state(run, w, word, node)]
    if (
        isinstance(value, Class)
        and isinstance(world.state, Instance)
        and _lacks_brackets(run, value)
    ):
        return []
    if _counts_for_ever(run, value):
        if run.wanted.states:
            return [world]  # it is past the table's states already, and that will be reported
        value = UNKNOWN
    value = mention(run, value, node, assigned=True)
    if not isinstance(value, (Const, Function, Instance, Class)):
        if not (isinstance(value, Unknown) and value.undefined):
            record_doubt(run, world, node, Reason.COMPUTED)
        return [world.in_state(world.state or UNKNOWN)]
    target, trace = as_state(run, value), world.trace
    if not trace.started and world.state not in (None, UNKNOWN, target) and _is_used(run, world):
        # The first frame has begun, as when a script calls its own `tick()` before `mainloop()`.
        assert world.state is not None
        note_initial(run, world.state)
        world = world.tracing(trace := trace._replace(started=True))
    if not trace.started or world.state in (None, UNKNOWN):
        if not trace.supposed and not (trace.started and world.state is UNKNOWN):
            run.first_writes[state_key(target)] = node
            run.facts.is_set_before_use |= world.state is not None or FIRST_READ not in world.cause
            if trace.started:
                note_initial(run, target)
        return [world.in_state(target)]
    assert world.state is not None
    cause = without_state_reads(_cause_of(world))
    if run.libraries.is_console:
        cause = _since_last_room(run, cause)
    if target is world.state:
        if not (isinstance(value, Const) and value.is_state) and not trace.change:
            record_change(run, world, run.one(Change, target, target, value, node, cause, False))
        return [world]
    source, weak, earlier = world.state, False, trace.change
    if earlier and cause == (ANY_READ,) and _puts_count_back(run, earlier, node):
        change = run.one(Change, earlier.source, target, value, node, earlier.cause, earlier.weak)
        return [world.in_state(target).tracing(trace._replace(change=change))]
    if earlier and needs_two_buttons(run, world, earlier, node):
        return []
    spent: Cause = ()
    if earlier and (_follows(world, earlier) or run.one(_is_next_in_list, run, earlier.node, node)):
        record_change(run, world, earlier)
        if earlier.read not in world.cause:  # the time leads on, and not the first cause
            spent = tuple(c for c in earlier.under if c.kind not in (Kind.STATE, Kind.DOUBT))
            cause = without_state_reads((*(c for c in cause if c not in spent), ANY_READ))
        trace = trace._replace(actions=_actions_since(trace, earlier, spent))
    elif earlier:
        _note_overwritten(run, earlier, value, node)
        is_by_chance = not (_extends(cause, earlier.under) or _overrides_default(cause, earlier))
        source, weak = earlier.source, earlier.weak or is_by_chance
    change = run.one(Change, source, target, value, node, cause, weak, spent)
    if not change.calls:  # a change that several paths share keeps the first
        change.calls = run.calls_under_way()
    if earlier and source is world.state:
        from fsmcheck.analysis.interpreter.doubling import note_double_step  # seldom needed

        note_double_step(run, world, earlier, change)
    if run.frame_loops and (not cause or _is_on_every_turn(run.frame_loops[-1], node, cause)):
        change.loop = run.frame_loops[-1]
    trace = trace._replace(change=change, leaving=(), paused_at=None)
    return [World(target, world.store, trace, world.cause, world.inputs)]


def _lacks_brackets(run: Run, screen: Class) -> bool:
    from fsmcheck.analysis.interpreter.unmade import name_without_brackets  # seldom needed

    if not (run.state_symbol and screen.scope):
        return False
    if name := run.one(name_without_brackets, run.index, run.state_symbol, screen.scope):
        run.facts.slips[name] = f"{ast.unparse(name)}()"
    return name is not None


def _puts_count_back(run: Run, earlier: Change, target: ast.AST) -> bool:
    """`if state > LAST: state = FIRST`, anywhere after `state += 1`, is part of that step."""
    if not (isinstance(earlier.written, Const) and earlier.written.computed and run.state_symbol):
        return False
    branches = (run.index.parent[write.statement] for write in run.index.writes_at(target))
    alone = (b for b in branches if isinstance(b, ast.If) and not b.orelse)
    return any(is_ordering(b.test) and all(map(_shows_nothing, b.body)) for b in alone)


def _shows_nothing(statement: ast.stmt) -> bool:
    return isinstance(statement, ASSIGNMENTS) or called_by(statement) == "print"


def _note_overwritten(run: Run, earlier: Change, value: Value, node: ast.AST) -> None:
    """Where a setter makes both writes, only what it is given tells them apart."""
    run.facts.overwritten.setdefault(earlier.node, node)
    given = [getattr(written, "node", None) for written in (earlier.written, value)]
    if earlier.node is node and given[0] and given[1]:
        run.facts.replaced[earlier.source, given[0]] = given[1]


def _actions_since(trace: Trace, earlier: Change, spent: Cause) -> tuple[Action, ...]:
    """The calls that belong to the next step: under a test of the new state, or after a pause."""
    later = trace.actions[trace.paused_at :] if spent and trace.paused_at is not None else ()
    return tuple(
        action._replace(cause=tuple(c for c in action.cause if c not in spent))
        for action in trace.actions
        if earlier.read in action.cause or action in later
    )


def _is_used(run: Run, world: World) -> bool:
    """Has the state been acted on? `frames[state].pack_forget()` before setting it is no use."""
    tests = run.facts.state_tests
    is_deciding = FIRST_READ in world.cause
    return any(is_deciding or not isinstance(test, ast.Subscript) for test in tests)


def _is_on_every_turn(loop: ast.AST, target: ast.AST, cause: Cause) -> bool:
    """Straight inside `while state != QUIT:`, which is no test for any one state."""
    if not (isinstance(loop, ast.While) and isinstance(loop.test, ast.Compare)):
        return False
    is_open = isinstance(loop.test.ops[0], (ast.NotEq, ast.NotIn, ast.IsNot))
    opening = takewhile(lambda s: not isinstance(s, (ast.If, ast.Match)), loop.body)
    is_first = any(target in getattr(statement, "targets", ()) for statement in opening)
    return is_open and is_first and cause == (ANY_READ,)


def _counts_for_ever(run: Run, value: Value) -> bool:
    """`state += 1`, with nothing to stop it."""
    is_new = isinstance(value, Const) and value.computed and value.value not in run.facts.states
    expected = max(run.labels_named, len(run.wanted.states))
    return is_new and len(run.facts.states) > expected + _MOST_COMPUTED_STATES


def note_initial(run: Run, state: Value) -> None:
    if node := run.first_writes.get(state_key(state)):
        run.facts.initial.setdefault(state, node)
        run.facts.reached[state_key(state)] = None


def typed_words(run: Run, world: World, reading: Reading) -> list[tuple[World, Value]]:
    """`room = answer` is known where the tests before it leave only a few answers."""
    if reading.kind != "typed" or world.inputs & UNCAUSED:
        return []
    keys = run.keyboard.keys_in(world.inputs) or []
    return [(world.given(world.inputs & run.keyboard.mask(k)), run.one(Const, k)) for k in keys]


def _cause_of(world: World) -> Cause:
    """The conditions on a change, with the key that ended a wait just before it."""
    leaving = () if world.trace.change else world.trace.leaving
    if not leaving:
        return world.cause
    return (*world.cause, *(c for c in leaving if c not in world.cause))


def _since_last_room(run: Run, cause: Cause) -> Cause:
    """Where rooms call each other, the answers that led into the last one are used up."""
    assert run.state_symbol is not None
    at_top = [w for w in run.state_symbol.writes if run.index.parent[w.statement] is None]
    for caller, callee in reversed(list(pairwise((*run.stack, run.frame)))):
        called_at = position(callee.call)
        if any(w.scope is caller.scope and position(w.statement) < called_at for w in at_top):
            if run.one(_may_ask, run, caller.scope):
                return tuple(c for c in cause if c.kind is not Kind.EVENT or c not in caller.cause)
    return cause


def _may_ask(run: Run, function: Scope) -> bool:
    index = run.index
    asking = {site.call for site in run.libraries.calls if site.role is Role.ASK}
    calls = (part for part in index.parts_behind([function.node]) if isinstance(part, ast.Call))
    return any(call in asking or _is_of_variable(run, call) for call in calls)


def _is_of_variable(run: Run, call: ast.Call) -> bool:
    """As after `get = input`."""
    called = run.index.symbols.get(call.func)
    return bool(called and called.writes and not (called.definitions or called.path))


def _extends(cause: Cause, earlier: Cause) -> bool:
    return set(cause).issuperset(c for c in earlier if c.kind is not Kind.STATE)


def _overrides_default(cause: Cause, earlier: Change) -> bool:
    """A key's step, after one that the frame takes whenever no other key is down."""
    is_certain = all(c in cause or c.kind in _KNOWN for c in earlier.under)
    return is_certain and has_new_input(cause)


def _is_next_in_list(run: Run, earlier: ast.AST, target: ast.AST) -> bool:
    """`for state in ORDER:` goes through every one, however short its stay."""
    writes = run.state_symbol.writes if run.state_symbol and earlier is target else ()
    return any(w.target is target and isinstance(w.statement, ast.For) for w in writes)


def _follows(world: World, earlier: Change) -> bool:
    """Does this write start from the state that `earlier` set, or merely replace that change?"""
    extends = _extends(world.cause, earlier.under)
    if earlier.read not in world.cause:
        return extends and world.trace.paused_at is not None
    # `state += 1`, then `if state > LAST: state = FIRST`, is one step.
    wraps = isinstance(earlier.written, Const) and earlier.written.computed
    added = (c for c in world.cause if c not in earlier.cause)
    return not (wraps and extends and all(c.kind is Kind.STATE for c in added))
