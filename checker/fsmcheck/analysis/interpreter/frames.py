"""Loops whose every turn is a frame."""

import ast
from collections.abc import Callable, Hashable

from fsmcheck.analysis.interpreter.frame_ends import end_frame
from fsmcheck.analysis.interpreter.run import Run
from fsmcheck.analysis.worlds import Store, World

Turn = Callable[[list[World]], list[World]]


def repeat_frames(run: Run, node: ast.AST, worlds: list[World], turn: Turn) -> None:
    """Take turns until the head of the loop sees no new world. `turn` returns those that go on."""
    key = (node, run.frame.context, worlds[0].cause) if worlds else node
    seen = run.loop_heads.setdefault(key, {})
    outermost = not run.frame_loops
    if not outermost:
        run.facts.outer_loops.add(run.frame_loops[-1])
    run.frame.has_frame_loop = True
    event_loops, run.event_loops = run.event_loops, 0
    try:
        while worlds := _new_at_head(run, seen, worlds):
            if outermost and key not in run.resumable:
                _allow_resuming(run, key, node, worlds, turn)
            run.frame_loops.append(node)
            try:
                worlds = turn(worlds)
                worlds = _ended(run, node, worlds)
            finally:
                run.frame_loops.pop()
    finally:
        run.event_loops = event_loops


def _ended(run: Run, node: ast.AST, worlds: list[World]) -> list[World]:
    fresh = not run.libraries.is_console
    ended = (end_frame(run, world.because(()), node, fresh_input=fresh) for world in worlds)
    return [world for world in ended if world]


def begin_frames(run: Run, node: ast.AST, worlds: list[World]) -> list[World]:
    """End the frame, or the set-up, in which a frame loop is entered."""
    fresh = not run.libraries.is_console
    ended = (end_frame(run, world, node, fresh_input=fresh, passing=True) for world in worlds)
    return [world for world in ended if world]


def _new_at_head(
    run: Run, seen: dict[Hashable, dict[Store, int]], worlds: list[World]
) -> list[World]:
    memory, new = run.memory, []
    run.spend(len(worlds))
    for world in worlds:
        # Once something is forgotten, a store that was seen before stands for more than it did.
        stores = seen.setdefault((world.state, world.trace, memory.losses), {})
        if len(stores) > memory.crowd:
            run.thin_out(stores)
            stores.clear()
        store = (
            memory.without_forgotten(world.store)
            if memory.forgotten or memory.unexplained
            else world.store
        )
        if inputs := world.inputs & ~stores.get(store, 0):
            stores[store] = stores.get(store, 0) | inputs
            new.append(World(world.state, store, world.trace, (), inputs))
    return run.merge(new)


def _allow_resuming(
    run: Run, key: Hashable, node: ast.AST, worlds: list[World], turn: Turn
) -> None:
    """Remember how to run this loop again, from a state that nothing leads to."""
    world = next((world for world in worlds if world.state), None)
    frame, stack = run.frame, list(run.stack)

    def resume(start: World) -> None:
        run.frame, run.stack = frame, list(stack)
        run.running = {caller.scope for caller in (*stack, frame)}
        repeat_frames(run, node, [start], turn)

    if world:
        run.resumable[key] = (world, resume)
