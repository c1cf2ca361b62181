"""List, set and dict comprehensions, and generator expressions."""

import ast

from fsmcheck.analysis.inputs import HELD, NOTHING
from fsmcheck.analysis.interpreter.cells import save
from fsmcheck.analysis.interpreter.conditions import joined
from fsmcheck.analysis.interpreter.containers import holds_more_than_data, members_of, new_box
from fsmcheck.analysis.interpreter.memory import unit_of
from fsmcheck.analysis.interpreter.run import Run
from fsmcheck.analysis.scopes import Symbol
from fsmcheck.analysis.slicing.noise import Need
from fsmcheck.analysis.syntax import Comprehension
from fsmcheck.analysis.values import EVENT, FROM_INPUT, UNKNOWN, InputName, Items, Reading, Value
from fsmcheck.analysis.worlds import Kind, Outcomes, Split, World

_MOST_UNROLLED = 600
_MOST_SEARCHED = 12


def comprehension(run: Run, node: Comprehension, world: World) -> Outcomes:
    """Followed in one world. Where that splits, the result holds some of the candidates."""
    sources = run.evaluate(node.generators[0].iter, world) if len(node.generators) == 1 else []
    if len(sources) == 1 and isinstance(queue := sources[0][1], Reading) and queue.kind == "queue":
        with run.inside_event_loop():
            return _from_events(run, node, sources[0][0], queue)
    members: list[Value] = []
    ends: list[World] = []
    vague = _gather(run, node, 0, world, members, ends)
    if vague and isinstance(node, ast.ListComp) and (found := _by_input(run, node, world)):
        return found
    items = run.items(tuple(dict.fromkeys(members)) if vague else tuple(members), vague)
    world = _with_library_changes(run, world, ends)
    if ends and run.borrowed:
        world = _with_last_turn(run, node, world, ends[-1])
    if world.state is None and ends and ends[0].state:  # `[Guard() for n in range(3)]`
        world = world.in_state(ends[0].state)
    effects = (w for w in ends if w.trace.change is not world.trace.change or _has_stored(w, world))
    worlds = run.merge([world, *(w.because(world.cause) for w in effects)])
    if isinstance(node, ast.GeneratorExp):
        return [(after, items) for after in worlds]
    return [new_box(run, w, node, items, is_dict=isinstance(node, ast.DictComp)) for w in worlds]


def _has_stored(end: World, start: World) -> bool:
    """`any(button.handle(event) for ...)` may also note which button the mouse is on."""
    if not start.trace.started or end.store is start.store:
        return False
    changed = end.store.cells.items() ^ start.store.cells.items()
    units = (unit_of(cell) for cell, _ in changed)
    return any(isinstance(unit, Symbol) and not unit.is_local for unit in units)


def _with_library_changes(run: Run, world: World, ends: list[World]) -> World:
    """What `[Button(command=...) for ...]` has done to callbacks and buttons stays done."""
    cells = [*run.listeners, *(cell for w in run.widgets for cell in (w.off, w.shown, w.spot))]
    start = world
    for end in (end for end in ends if cells and end.store is not start.store):
        run.spend(len(cells) // 16)
        for cell in cells:
            if (now := run.memory.get(end, cell)) and now is not run.memory.get(start, cell):
                world = run.memory.put(world, cell, now)
    return world


def _with_last_turn(run: Run, node: Comprehension, world: World, last: World) -> World:
    """Each lambda of `[lambda: go(to) for to in ROOMS]` sees the last `to`."""
    parts = (part for loop in node.generators for part in ast.walk(loop.target))
    for symbol in run.borrowed.intersection(map(run.index.symbols.get, parts)):
        if value := run.memory.get(last, symbol):
            world = run.memory.put(world, symbol, value)
    return world


def first_that_fits(run: Run, call: ast.Call, world: World) -> Outcomes | None:
    """`next(rule for rule in RULES if ...)` is a search. None where the list is not known."""
    search = call.args[0]
    if not isinstance(search, ast.GeneratorExp) or len(search.generators) > 1:
        return None
    loop = search.generators[0]
    if (rows := _rows_of(run, loop, world)) is None:
        return None
    found: Outcomes = []
    left = [world]
    for row in rows:
        fitting, left = joined([_try_row(run, loop, row, w) for w in left])
        found += [outcome for w in fitting for outcome in run.evaluate(search.elt, w)]
        left = run.merge(left)
    return found + [o for default in call.args[1:] for w in left for o in run.evaluate(default, w)]


def any_key_fits(run: Run, search: ast.GeneratorExp, world: World) -> Split | None:
    """`any(event.key == key for key in KEYS)`. None for a search of anything else."""
    loop = search.generators[0]
    rows = _rows_of(run, loop, world) if len(search.generators) == 1 else None
    if not rows or not all(isinstance(row, InputName) for row in rows):
        return None
    found, left = [], [world]
    for row in rows:
        tried, skipped = joined([_try_row(run, loop, row, w) for w in left])
        fitting, failed = joined([run.test(search.elt, w) for w in tried])
        found += fitting
        left = run.merge([w.because(world.cause) for w in skipped + failed])
    own = list(filter(None, [run.index.symbols.get(loop.target)]))
    return [run.memory.drop(w, own) for w in found], [run.memory.drop(w, own) for w in left]


def _by_input(run: Run, node: ast.ListComp, world: World) -> Outcomes:
    """`[row for row in ROWS if row.key == key]` for each key. Empty if more than that decides."""
    loop = node.generators[0]
    rows = _rows_of(run, loop, world) if len(node.generators) == 1 and loop.ifs else None
    lists: list[tuple[World, tuple[Value, ...]]] = [(world, ())] if rows else []
    for row in rows or ():
        tried, lists = [(_try_row(run, loop, row, w), so_far) for w, so_far in lists], []
        for (fitting, failed), so_far in tried:
            if any(c.kind is Kind.OPEN and c not in world.cause for w in fitting for c in w.cause):
                return []
            lists += [(w, so_far) for w in run.merge(failed)]
            lists += [(a, (*so_far, v)) for w in fitting for a, v in run.evaluate(node.elt, w)]
    made = [(new_box(run, after, node, run.items(members)), members) for after, members in lists]
    # The list recalls the key, for the line that takes the step.
    return [(save(run, w, box, run.items(some)) if some else w, box) for (w, box), some in made]


def _rows_of(run: Run, loop: ast.comprehension, world: World) -> tuple[Value, ...] | None:
    """None unless it goes through one known list of states, keys or functions."""
    sources = run.evaluate(loop.iter, world)
    items = members_of(run, *sources[0]) if len(sources) == 1 else None
    return items.items if items and not items.vague and holds_more_than_data(run, items) else None


def _try_row(run: Run, loop: ast.comprehension, row: Value, world: World) -> Split:
    run.spend(1)
    fitting = [w.because(world.cause) for w in run.assign(loop.target, row, world.because(()))]
    left: list[World] = []
    for condition in loop.ifs:
        fitting, failed = joined([run.test(condition, w) for w in fitting])
        left += [w.because(world.cause) for w in failed]
    return fitting, left


def _from_events(run: Run, node: Comprehension, world: World, queue: Reading) -> Outcomes:
    """`[e.key for e in events if ...]` has one member or none, as the frame has one input."""
    generator = node.generators[0]
    heard = world.inputs & queue.mask & ~NOTHING
    passing = run.assign(generator.target, EVENT, world.given(heard)) if heard else []
    empty = (
        [world.given(silent)] if (silent := world.inputs & (NOTHING | HELD | ~queue.mask)) else []
    )
    for condition in generator.ifs:
        passing, failing = joined([run.test(condition, w) for w in passing])
        empty += [w.because(world.cause) for w in failing]
    element = node.key if isinstance(node, ast.DictComp) else node.elt
    filled = [(a, run.items((v,))) for w in passing for a, v in run.evaluate(element, w)]
    return [*filled, *((w, run.items(())) for w in run.merge(empty))]


def _gather(
    run: Run,
    node: Comprehension,
    depth: int,
    world: World,
    members: list[Value],
    ends: list[World],
) -> bool:
    """Add to `members`, and say whether the result is vague."""
    if depth == len(node.generators):
        parts = [node.key, node.value] if isinstance(node, ast.DictComp) else [node.elt]
        rows = run.evaluate_all(parts, world)
        if isinstance(node, ast.DictComp) and len({after.inputs for after, _ in rows}) > 1:
            rows = [(world, [key, FROM_INPUT]) for _, (key, _) in rows]
        members += [run.items(tuple(v)) if len(v) > 1 else v[0] for _, v in rows]
        ends += [w for w, _ in rows]
        return len(rows) != 1
    generator, context = node.generators[depth], run.frame.context
    sources = run.evaluate(generator.iter, world)
    vague = len(sources) != 1
    for start, source in sources:
        items = members_of(run, start, source)
        if (
            items is None
            or len(items.items) + len(members) > _MOST_UNROLLED
            or _is_counting(items, depth)
            or _is_searching_data(run, node, items)
        ):
            items = run.items((EVENT if isinstance(source, Reading) else UNKNOWN,), True)
        vague |= items.vague
        run.spend(len(items.items))
        for number, item in enumerate(items.items):
            run.frame.context = (*context, number)
            worlds = run.assign(generator.target, item, start)
            for condition in generator.ifs:
                splits = [run.test(condition, w) for w in worlds]
                worlds = [w for yes, _ in splits for w in yes]
                vague |= bool(worlds) and any(no for _, no in splits)
            for inner in worlds[:1]:
                vague |= _gather(run, node, depth + 1, inner, members, ends)
    run.frame.context = context
    return vague


def _is_counting(items: Items, depth: int) -> bool:
    """A long or nested `range` fills a board or a sky with stars, and one turn shows it all."""
    return len(items.items) > (3 if depth else 12) and getattr(items.items[0], "computed", False)


def _is_searching_data(run: Run, node: Comprehension, items: Items) -> bool:
    """A long list of numbers or tiles, looked through only to decide a branch."""
    if len(items.items) <= _MOST_SEARCHED or run.slice.needed.get(node, 0) > Need.CONTROL:
        return False
    return not holds_more_than_data(run, items)
