"""The built-in functions that go through a list, or make one."""

import ast
from collections.abc import Callable
from functools import reduce
from operator import or_

from fsmcheck.analysis.interpreter.comparing import truth_of
from fsmcheck.analysis.interpreter.containers import members_of, new_box
from fsmcheck.analysis.interpreter.distinct import as_set
from fsmcheck.analysis.interpreter.run import Run
from fsmcheck.analysis.interpreter.splitting import as_booleans
from fsmcheck.analysis.syntax import last_name
from fsmcheck.analysis.values import (
    EVENT,
    FROM_INPUT,
    UNKNOWN,
    Arguments,
    Box,
    Const,
    Function,
    InputName,
    Items,
    Library,
    Method,
    Reading,
    Signal,
    Unknown,
    Value,
    boolean,
    text_in,
)
from fsmcheck.analysis.worlds import Outcomes, World

Builtin = Callable[[Run, Arguments, ast.expr, World], Outcomes]

_MOST_IN_RANGE = 600


def _members(run: Run, world: World, arguments: Arguments, number: int = 0) -> Items | None:
    value = arguments.get(number)
    return members_of(run, world, value) if value else run.items(())


def _listed(run: Run, arguments: Arguments, node: ast.expr, world: World) -> Outcomes:
    first = arguments.get(0)
    if isinstance(first, Reading):
        return [(world, first)]
    items = _members(run, world, arguments)
    return [new_box(run, world, node, items) if items else (world, UNKNOWN)]


def _set(run: Run, arguments: Arguments, node: ast.expr, world: World) -> Outcomes:
    items = _members(run, world, arguments)
    if items is None:
        return _listed(run, arguments, node, world)
    return [new_box(run, world, node, as_set(run, items))]


def _in_some_order(run: Run, arguments: Arguments, node: ast.expr, world: World) -> Outcomes:
    items = _members(run, world, arguments)
    return [(world, run.items(items.items, True) if items else UNKNOWN)]


def _filter(run: Run, arguments: Arguments, node: ast.expr, world: World) -> Outcomes:
    source = arguments.get(1)
    if isinstance(source, Reading) and isinstance(wanted := arguments.get(0), Function):
        kinds = _passing(run, wanted, node, world) if source.kind == "queue" else source.mask
        return [(world, run.one(Reading, source.kind, source.mask & kinds))]
    items = _members(run, world, arguments, 1)
    some = run.items(items.items, True) if items else UNKNOWN
    return [(world, source if isinstance(source, Reading) else some)]


def _map(run: Run, arguments: Arguments, node: ast.expr, world: World) -> Outcomes:
    """Only of a library's function over keys, as in `map(pyxel.btnp, KEYS)`."""
    function, items = arguments.get(0), _members(run, world, arguments, 1)
    keys = items.items if items and not items.vague else ()
    if not (isinstance(function, Library) and keys and {InputName} == {*map(type, keys)}):
        return [(world, FROM_INPUT if isinstance(arguments.get(1), Reading) else UNKNOWN)]
    answers = (run.call(function, Arguments((key,)), node, world) for key in keys)
    return [(world, run.items(tuple(value for some in answers for _, value in some)))]


def _passing(run: Run, wanted: Function, node: ast.expr, world: World) -> int:
    """The inputs whose event a function may let through."""
    with run.inside_event_loop():
        answers = run.call(wanted, Arguments((EVENT,)), node, world)
    passing = (w for after, value in answers for w in truth_of(run, after, value, node)[0])
    return reduce(or_, (after.inputs for after in passing), 0)


def _reversed(run: Run, arguments: Arguments, node: ast.expr, world: World) -> Outcomes:
    items = _members(run, world, arguments)
    return [(world, run.items(items.items[::-1], items.vague) if items else UNKNOWN)]


def _length(run: Run, arguments: Arguments, node: ast.expr, world: World) -> Outcomes:
    items = _members(run, world, arguments)
    return [(world, run.computed(len(items.items)) if items and not items.vague else UNKNOWN)]


def _range(run: Run, arguments: Arguments, node: ast.expr, world: World) -> Outcomes:
    bounds = [
        v.value for v in arguments.positional if isinstance(v, Const) and isinstance(v.value, int)
    ]
    if not 0 < len(bounds) == len(arguments.positional) <= 3 or bounds[2:] == [0]:
        return [(world, UNKNOWN)]
    numbers = range(*bounds)
    if numbers[_MOST_IN_RANGE:]:
        return [(world, UNKNOWN)]
    return [(world, run.items(tuple(map(run.computed, numbers))))]


def _enumerate(run: Run, arguments: Arguments, node: ast.expr, world: World) -> Outcomes:
    items, start = _members(run, world, arguments), arguments.get(1, "start") or run.computed(0)
    if items is None:
        return [(world, UNKNOWN)]
    offset = start.value if isinstance(start, Const) and not items.vague else None
    pairs = (
        run.items((run.computed(offset + n) if isinstance(offset, int) else UNKNOWN, item))
        for n, item in enumerate(items.items)
    )
    return [(world, run.items(tuple(pairs), items.vague))]


def _zip(run: Run, arguments: Arguments, node: ast.expr, world: World) -> Outcomes:
    columns = [members_of(run, world, value) for value in arguments.positional]
    known = [column.items for column in columns if column and not column.vague]
    if not known:
        return [(world, UNKNOWN)]
    rows = (
        run.items(tuple(c.items[n] if c and not c.vague else UNKNOWN for c in columns))
        for n in range(min(map(len, known)))
    )
    return [(world, run.items(tuple(rows)))]


def _quantified(deciding: bool) -> Builtin:
    """`any` stops at the first true member, and `all` at the first false one."""

    def quantify(run: Run, arguments: Arguments, node: ast.expr, world: World) -> Outcomes:
        first, items = arguments.get(0), _members(run, world, arguments)
        if deciding and isinstance(first, Reading) and first.kind == "polled":
            return [(world, run.one(Signal, first.mask))]
        known = (
            (v for v in items.items if isinstance(v, Const)) if items and not items.vague else ()
        )
        if any(bool(value.value) is deciding for value in known):
            return [(world, boolean(deciding))]
        if not items or items.vague or {Unknown, Method} & {*map(type, items.items)}:
            return [(world, UNKNOWN)]
        stopped, going = [], [world]
        for item in items.items:
            splits = [truth_of(run, w, item, node) for w in going]
            stopped += [w for split in splits for w in split[not deciding]]
            going = run.merge([w.because(world.cause) for split in splits for w in split[deciding]])
        return as_booleans(stopped, going) if deciding else as_booleans(going, stopped)

    return quantify


def _next(run: Run, arguments: Arguments, node: ast.expr, world: World) -> Outcomes:
    """Known only for a generator expression, which is used once, and for a `cycle`."""
    source, items = arguments.get(0), _members(run, world, arguments)
    if isinstance(source, Box) and _is_cycle_of_states(run, source, node) and items and items.items:
        turned = run.items((*items.items[1:], items.items[0]))
        return [(run.memory.put(world, source, turned), UNKNOWN if items.vague else items.items[0])]
    fresh = isinstance(node, ast.Call) and node.args and isinstance(node.args[0], ast.GeneratorExp)
    if items is None or not fresh:
        return [(world, UNKNOWN)]
    default = [(world, value) for value in arguments.positional[1:]]
    if items.vague:
        return [(world.also(run.fact(_texts(item))), item) for item in items.items] + default
    return [(world, items.items[0])] if items.items else default


def _is_cycle_of_states(run: Run, source: Box, call: ast.expr) -> bool:
    """Only `state = next(order)` ever moves it on, so no turn of it is missed."""
    order = run.index.symbols.get(call.args[0]) if isinstance(call, ast.Call) else None
    writes = {write.statement for write in run.state_symbol.writes} if run.state_symbol else set()
    is_cycle = last_name(getattr(source.node, "func", None)) == "cycle"
    return is_cycle and order is not None and all(r.statement in writes for r in order.reads)


def _texts(value: Value) -> tuple[str, ...]:
    return tuple(filter(None, [text_in(value)]))


ON_ITERABLES: dict[str, Builtin] = {
    **dict.fromkeys(("list", "tuple", "collections.deque"), _listed),
    **dict.fromkeys(("set", "frozenset"), _set),
    "itertools.cycle": _listed,
    "filter": _filter,
    "map": _map,
    "sorted": _in_some_order,
    "reversed": _reversed,
    "len": _length,
    "range": _range,
    "enumerate": _enumerate,
    "zip": _zip,
    "any": _quantified(True),
    "all": _quantified(False),
    "next": _next,
}
