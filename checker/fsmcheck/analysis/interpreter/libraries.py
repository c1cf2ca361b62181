"""What calls into pygame and the other frameworks do."""

import ast

from fsmcheck.analysis import frameworks
from fsmcheck.analysis.facts import Reason
from fsmcheck.analysis.frameworks import Role
from fsmcheck.analysis.inputs import DOWN, KEYBOARD, MOUSE, NOTHING, OTHER_EVENT, QUIT
from fsmcheck.analysis.interpreter.callbacks import main_loop
from fsmcheck.analysis.interpreter.cells import function_value
from fsmcheck.analysis.interpreter.changes import after_pause, observing, write_state
from fsmcheck.analysis.interpreter.clickable import is_window
from fsmcheck.analysis.interpreter.containers import any_of, members_of, polled
from fsmcheck.analysis.interpreter.frame_ends import end_frame, end_program
from fsmcheck.analysis.interpreter.functions import VIEW, listen
from fsmcheck.analysis.interpreter.memory import bare
from fsmcheck.analysis.interpreter.mutating import call_box_method
from fsmcheck.analysis.interpreter.recording import record_doubt
from fsmcheck.analysis.interpreter.registering import register
from fsmcheck.analysis.interpreter.run import Run
from fsmcheck.analysis.roles import names_window
from fsmcheck.analysis.slicing.noise import Need
from fsmcheck.analysis.syntax import if_chain, last_name, receiver_of
from fsmcheck.analysis.values import (
    EVENT,
    KEY,
    KEY_NAME,
    NONE,
    POSITION,
    TEXT,
    UNKNOWN,
    Arguments,
    Box,
    Class,
    Function,
    InputName,
    Instance,
    Library,
    Reading,
    Signal,
    Value,
    text_in,
)
from fsmcheck.analysis.worlds import INPUT_KINDS, Cause, Kind, Outcomes, World


def play_role(
    run: Run,
    role: Role,
    name: str,
    receiver: Value | None,
    arguments: Arguments,
    node: ast.AST,
    world: World,
) -> Outcomes:
    """`name` is the function's dotted path, or the method's name."""
    first = arguments.get(0) or UNKNOWN
    short = name.rpartition(".")[2]
    match role:
        case Role.EVENTS | Role.NEXT_EVENT:
            return _read_events(run, role, short, arguments, node, world)
        case Role.ASK:
            ended = end_frame(run, world, node)
            asked = [ended.given(NOTHING | KEYBOARD & DOWN)] if ended else []
            typed = run.one(Reading, "typed", -1, node, "number" if short == "numinput" else "")
            return [(w.tracing(w.trace._replace(drained=node)), typed) for w in asked]
        case Role.POLL_ALL:
            device = MOUSE if ".mouse." in name else KEYBOARD
            return [(world, run.one(Reading, "polled", device & frameworks.POLLED[short]))]
        case Role.POLL_ONE:
            button = arguments.get(0, "key") or UNKNOWN
            if isinstance(button, Library):  # on a gamepad
                return [(world, UNKNOWN)]
            return [(world, polled(run, frameworks.POLLED[short], button))]
        case Role.PEEK:
            return [(world, run.one(Signal, _event_types(run, world, first) or ~NOTHING))]
        case Role.POST if not (isinstance(first, InputName) and first.mask == QUIT):
            return [(world, NONE)]
        case Role.EXIT | Role.POST:
            if short in ("destroy", "close") and not _is_window(run, receiver, node):
                return [(world, NONE)]
            if _is_of_side_window(run, name):
                return [(world, NONE)]
            end_program(run, world, node)
            return []
        case Role.SLEEP:
            return [(after_pause(world), NONE)]
        case Role.SHUT_DOWN | Role.START_UP:
            trace = world.trace._replace(shut_down=role is Role.SHUT_DOWN)
            if role is Role.SHUT_DOWN and world.cause:
                trace = trace._replace(leaving=_why_shut_down(world))
            return [(world.tracing(trace), run.library(f"{name}()"))]
        case Role.MAIN_LOOP:
            each_frame = [v for v in arguments.every() if isinstance(v, Function)]
            run.each_frame.update(function.scope for function in each_frame)
            for shown in _show_view(run, first, node, world):
                main_loop(run, node, shown, list(each_frame))
            return [(world, NONE)] if _is_of_side_window(run, name) else []
        case Role.SHOW_VIEW:
            view = arguments.get(0, "new_view") or UNKNOWN
            if meant := _showing_meant(receiver, view, node):
                run.facts.slips[node] = meant
                return []
            return [(after, NONE) for after in _show_view(run, view, node, world)]
        case Role.POSITION:
            return [(world, POSITION)]
        case Role.SAME if short == "key_code" and (text := text_in(first)):
            key = frameworks.key_spelt(text)
            return [(world, run.one(InputName, run.keyboard.mask(key), key))]
        case Role.SAME if short == "name" and first is KEY:
            is_pygames = len(arguments.every()) == 1  # `use_compat=False` asks for SDL's names
            return [(world, KEY_NAME if is_pygames else TEXT)]
        case Role.SAME:
            return [(world, first)]
        case Role.COLOUR if run.slice.needed.get(node) is not Need.DATA:
            return [(world, UNKNOWN)]  # it is no state, and may be changed
        case Role.COLOUR:
            return [(world, run.items(arguments.positional) if arguments.get(1) else first)]
        case Role.CHOOSE:
            items = members_of(run, world, first)
            chosen = world.also(run.chance(node))
            return (any_of(run, chosen, items) if items else []) or [(world, UNKNOWN)]
        case Role.SHUFFLE if isinstance(first, Box):
            return call_box_method(run, world, first, "shuffle", Arguments(), node)
        case Role.PARTIAL if isinstance(first, Function):
            symbols = first.scope.symbols
            given = (*first.given, *((symbols[n], v) for n, v in arguments.named if n in symbols))
            bound = (*first.bound, *arguments.positional[1:])
            return [(world, run.one(Function, first.scope, bound, given))]
        case Role.RUN_TEXT:
            text = text_in(first)
            if run.state_symbol and (text is None or run.state_symbol.name in text or "(" in text):
                record_doubt(run, world, node, Reason.HIDDEN_CODE)
            return [(world, NONE)]
    return register(run, role, short, receiver, arguments, node, world)


def _is_of_side_window(run: Run, call: str) -> bool:
    """A pygame game goes on when tkinter's or turtle's window, such as a dialog, has closed."""
    is_foreign = not call.startswith(("pygame.", "builtins.", "sys.", "os."))
    return is_foreign and run.libraries.reads_event_queue


def _showing_meant(receiver: Value | None, view: Value, call: ast.AST) -> str | None:
    """`show_view(MenuView)` lacks its brackets, and a View's `self.show_view` its `.window`."""
    if not (isinstance(call, ast.Call) and call.args):
        return None
    given = ast.unparse(call.args[0]) + "()" * isinstance(view, Class)
    made = receiver.of.scope if isinstance(receiver, Instance) and receiver.of else None
    if made and made.inherits("View"):
        return f"self.window.show_view({given})"
    return f"{ast.unparse(call.func)}({given})" if isinstance(view, Class) else None


def _why_shut_down(world: World) -> Cause:
    """`pygame.quit()` after the loop, inside `if __name__ == ...`, is for what ended the loop."""
    is_decided = any(c.kind in (*INPUT_KINDS, Kind.OPEN) for c in world.cause)
    return world.cause if is_decided else (*world.cause, *world.trace.leaving)


def _is_window(run: Run, receiver: Value | None, node: ast.AST) -> bool:
    if isinstance(receiver, (Library, Instance)):
        return is_window(receiver)
    holder = receiver_of(node)
    return names_window(run.index, holder)


def _event_types(run: Run, world: World, value: Value) -> int | None:
    items = members_of(run, world, value)
    mask = 0
    for kind in items.items if items else (value,):
        mask |= kind.mask if isinstance(kind, InputName) else OTHER_EVENT
    return None if value is UNKNOWN else mask


def _read_events(
    run: Run, role: Role, name: str, arguments: Arguments, node: ast.AST, world: World
) -> Outcomes:
    wanted = arguments.get(0, "eventtype") if role is Role.EVENTS else None
    if wanted is not None:
        return [(world, run.one(Reading, "queue", _event_types(run, world, wanted) or -1))]
    trace, after = world.trace, world
    if name == "clear" and (trace.change or any(c.kind is not Kind.STATE for c in world.cause)):
        return [(world, NONE)]  # now and then, as on a change of screen: the frame goes on
    if trace.drained is not None or not trace.started or not run.frame_loops:
        if role is Role.EVENTS and trace.drained and name != "clear":
            if trace.drained is not node:
                _note_lost_events(run, world, trace.drained, node)
            elif trace.drained_for and _is_asked_twice(run, trace.drained_for):
                _note_lost_events(run, world, trace.drained_for, run.frame.call)
        ended = end_frame(run, world, node)
        if ended is None:
            return []
        after = ended
    elif trace.shut_down:
        end_program(run, world, node)
        return []
    if name == "wait":
        after = after.given(after.inputs & ~NOTHING)
    after = after.tracing(after.trace._replace(drained=node, drained_for=run.frame.call))
    return [(after, run.one(Reading, "queue") if role is Role.EVENTS else EVENT)]


def _is_asked_twice(run: Run, first: ast.AST) -> bool:
    """`if get_key() == A: ... elif get_key() == B:`, where that function fetches the events."""
    second = run.frame.call
    if first is second or not (isinstance(first, ast.Call) and isinstance(second, ast.Call)):
        return False
    one, other = (run.index.calls[call.func][1] for call in (first, second))
    if not isinstance(one, ast.If) or not isinstance(other, ast.If):
        return False
    return other in if_chain(one) or other in run.index.block_of(one)


def _note_lost_events(run: Run, world: World, first: ast.AST, node: ast.AST) -> None:
    """Only where it happens on every frame: not when the state has just changed, nor by chance."""
    certain = all(c.kind in (Kind.STATE, Kind.FLAG, Kind.FACT) for c in world.cause)
    if (
        (certain or _are_twin_loops(run, first, node))
        and run.frame_loops
        and not (world.trace.change or world.trace.leaving or run.probing)
    ):
        if world.inputs & NOTHING:
            run.facts.lost_events.setdefault((first, node), world.state)


def _are_twin_loops(run: Run, *fetches: ast.AST) -> bool:
    """Both look through the events, in one block: whatever leads to one leads to the other."""
    loops = [
        statement
        for fetch in fetches
        if isinstance(fetch, ast.Call)
        for call, statement in run.index.calls_named.get(last_name(fetch.func), ())
        if call is fetch and isinstance(statement, ast.For)
        if any(isinstance(inner, (ast.If, ast.Match)) for inner in statement.body)
    ]
    return len(loops) == len(fetches) and loops[-1] in run.index.block_of(loops[0])


def _show_view(run: Run, view: Value, node: ast.AST, world: World) -> list[World]:
    is_state = run.focus is not None and run.focus.is_view
    if not (isinstance(view, Instance) and view.of and view.of.scope):
        is_shown = is_state and run.index.symbols.get(node) is run.state_symbol
        return write_state(run, world, view, node) if is_shown else [world]
    before = world.state if is_state else bare(run.memory.get(world, VIEW) or NONE)
    worlds = _tell_view(run, before, frameworks.ON_HIDING, node, [world])
    if is_state:
        worlds = [observing(after) for w in worlds for after in write_state(run, w, view, node)]
    else:
        worlds = [listen(run, w, VIEW, view) for w in worlds]
    return _tell_view(run, view, frameworks.ON_SHOWING, node, worlds)


def _tell_view(
    run: Run, view: Value | None, names: tuple[str, ...], node: ast.AST, worlds: list[World]
) -> list[World]:
    if isinstance(view, Instance) and view.of and view.of.scope:
        for method in filter(None, map(view.of.scope.method, names)):
            calls = ((function_value(run, method, w, view), w) for w in worlds)
            worlds = [a for f, w in calls for a, _ in run.call(f, Arguments(), node, w)]
    return worlds
