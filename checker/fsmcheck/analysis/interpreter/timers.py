"""Setting a timer, and taking it back. `callbacks` lets it ring."""

import ast
from typing import NamedTuple

from fsmcheck.analysis.frameworks import Role
from fsmcheck.analysis.interpreter.callbacks import Listener, Slot
from fsmcheck.analysis.interpreter.changes import after_pause
from fsmcheck.analysis.interpreter.functions import LONGEST_FRAME, is_game_loop, listen
from fsmcheck.analysis.interpreter.run import Run
from fsmcheck.analysis.numbers import delay_of
from fsmcheck.analysis.syntax import last_name
from fsmcheck.analysis.values import NONE, UNKNOWN, Arguments, Const, Function, Value
from fsmcheck.analysis.worlds import Outcomes, World

_HIGHEST_COUNT = 10


class Timer(NamedTuple):
    role: Role
    name: str  # of the library's function
    call: ast.AST


def set_timer(
    run: Run, timer: Timer, callback: Value, arguments: Arguments, world: World
) -> Outcomes:
    is_after = timer.name == "after"
    if callback is NONE:
        is_sleep = is_after and len(arguments.every()) == 1
        return [(after_pause(world) if is_sleep else world, UNKNOWN)]
    given = tuple(map(_uncounted, arguments.positional[2:])) if is_after else ()
    if world.trace.change:  # the key that took this step is only data by the time that it rings
        given = tuple(UNKNOWN if getattr(v, "kind", "") == "text" else v for v in given)
    if isinstance(callback, Function) and callback.given and world.trace.started:
        kept = tuple((symbol, _uncounted(value)) for symbol, value in callback.given)
        callback = run.one(Function, callback.scope, callback.bound, kept)
    slot = run.one(_slots_in_sequences, run).get(timer.call)
    kind = _kind_of(run, timer, world, slot)
    is_start = world.trace.started and getattr(callback, "scope", None) not in run.running
    if kind == "later" and not is_start and is_game_loop(run, callback):
        kind = "once"  # each of its turns is a frame, however slow
    cell = Listener(kind, 0, Arguments(given), callback, slot=slot)
    # The callback itself stands in for the timer's id, so that `after_cancel` finds it.
    handle = callback if timer.name in ("after", "Timer", "animate") else UNKNOWN
    return [(listen(run, world, cell, callback), handle)]


def without_timers(run: Run, callback: Value, world: World) -> World:
    for cell in list(run.listeners):
        if isinstance(cell, Listener) and not cell.inputs and cell.owner is callback:
            world = listen(run, world, cell, NONE)
    return world


def _kind_of(run: Run, timer: Timer, world: World, slot: Slot | None) -> str:
    """`after(100, loop)` at the start rings soon: before the player has done anything."""
    if timer.role is Role.REPEAT:
        return "repeat"
    delay = delay_of(run.index, timer.call)
    if delay is not None and delay > LONGEST_FRAME:
        return "later"
    return "once" if delay is None or slot or world.trace.started else "soon"


def _slots_in_sequences(run: Run) -> dict[ast.AST, Slot]:
    """`after(1000, amber); after(4000, red)`: timers that are set together ring in turn."""
    by_block: dict[ast.stmt, dict[ast.AST, Slot]] = {}
    for role, call, line in run.libraries.calls:
        if role is Role.ONCE and (delay := delay_of(run.index, call)) is not None:
            first = run.index.block_of(line)[0]
            is_last = run.index.scope_of[line].name in map(last_name, call.args)  # the next round
            by_block.setdefault(first, {})[call] = Slot(first, (delay, is_last))
    return {call: p for some in by_block.values() if len(some) > 1 for call, p in some.items()}


def _uncounted(value: Value) -> Value:
    """A timer that hands `n + 1` on to the next would make new worlds for ever."""
    count = value.value if isinstance(value, Const) and value.computed else None
    return UNKNOWN if isinstance(count, int) and abs(count) > _HIGHEST_COUNT else value
