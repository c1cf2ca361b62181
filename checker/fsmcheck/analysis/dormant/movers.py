"""Which statements can change the answer to a test of game data, such as `lives == 0`?"""

import ast
from collections.abc import Iterable

from fsmcheck.analysis import frameworks
from fsmcheck.analysis.dormant.senders import senders_of
from fsmcheck.analysis.focus import starts_boolean
from fsmcheck.analysis.index import Index
from fsmcheck.analysis.scopes import Scope, Symbol
from fsmcheck.analysis.slicing.noise import is_measurement
from fsmcheck.analysis.syntax import (
    called_by,
    children,
    last_name,
    position,
    receiver_of,
    stands_alone,
    words,
)

_PURE = frozenset("abs all any enumerate int len list max min range round set sum zip".split())
_OF_CONTAINERS = frozenset((*dir(dict), *dir(list), "sprite", "sprites"))


def movers_of(index: Index, tests: Iterable[ast.AST]) -> set[ast.stmt] | None:
    """None where an answer can change by itself, as with a clock, a die or the mouse."""
    movers: set[ast.stmt] = set()
    seen: set[Symbol] = set()
    is_about_shapes = is_about_places = False
    waiting = list(tests)
    has_length = all("len" in words(test) for test in waiting)
    events = {_event_in(index, test) for test in waiting if senders_of(index, test)} - {None}
    for node in waiting:
        if senders := senders_of(index, node):
            movers |= senders
            continue
        if events and _event_in(index, node) in events:
            continue  # `event.action == "crash"` only tells those senders apart
        symbol = index.symbols.get(node)
        name = last_name(node)
        is_about_places |= "colli" in name or name in ("x", "y", "rect")
        path = index.path_of(node)
        if path in index.modules:
            continue
        if path and path.rpartition(".")[0] not in index.modules:
            if not (name.isupper() or path.startswith(frameworks.MEASURING)):
                return None
            is_about_shapes |= not path.startswith("math.")
            continue
        if symbol is None and isinstance(node, ast.Name) and node.id not in _PURE:
            return None
        if symbol and symbol.scope is None and isinstance(node, ast.Attribute):
            if node.attr in frameworks.SHAPE_PARTS or node.attr.startswith(frameworks.TOUCHING):
                is_about_shapes |= not starts_boolean(symbol)
            elif not (symbol.writes or node.attr in _OF_CONTAINERS):
                return None
        waiting += children(node)
        if symbol and node in index.records and symbol.mutations:  # the other entries stand apart
            movers.update(w.statement for w in symbol.writes)
            movers.update(change.statement for change in symbol.mutations if not change.key)
        elif symbol and symbol not in seen:
            seen.add(symbol)
            waiting += _worked_out_from(index, symbol)
            movers.update(_changes_to(index, symbol))
            is_about_shapes |= _is_library_object(index, symbol)
    if is_about_shapes and not is_about_places:  # taking a sprite away can empty a group
        movers |= _library_calls(index, frameworks.REMOVING)
    is_only_count = has_length and frameworks.SHAPE_PARTS.isdisjoint(map(last_name, waiting))
    if is_about_shapes and (is_about_places or not is_only_count):
        movers |= shape_movers(index)
    return movers


def _event_in(index: Index, test: ast.AST) -> Symbol | None:
    """The `event` of `event.type == DIED`."""
    match test:
        case ast.Compare(ast.Attribute(ast.Name() as event)):
            return index.symbols.get(event)
    return None


def _is_derived(index: Index, symbol: Symbol) -> bool:
    """A helper's local, a loop's variable or `hit = a.colliderect(b)` only passes on other data."""
    home = symbol.scope
    if home and home.parent and not any(isinstance(s, ast.While) for s in home.statements):
        return True
    return _is_worked_out_afresh(index, symbol) or all(
        write.kind == "parameter"
        or isinstance(write.statement, ast.For)
        or (write.value and is_measurement(index, write.value))
        for write in symbol.writes
    )


def _is_worked_out_afresh(index: Index, symbol: Symbol) -> bool:
    """Is it first set on each turn of a loop, before anything reads it?"""
    if symbol.scope is None or not symbol.writes:
        return False
    first = symbol.writes[0].statement
    is_read_before = any(position(read.statement) <= position(first) for read in symbol.reads)
    holders = (s for s in index.around(first) if not isinstance(s, (ast.Try, ast.With)))
    return isinstance(next(holders, None), ast.While) and not is_read_before


def _worked_out_from(index: Index, symbol: Symbol) -> list[ast.AST]:
    if symbol.definitions:
        return [s for scope in symbol.definitions if scope.is_function for s in scope.body]
    if not _is_derived(index, symbol):
        return []
    setting = [write.statement for write in symbol.writes if write.kind in ("assign", "update")]
    tests = [test for statement in setting for test in index.tests_around(statement)]
    tests += [test for statement in setting for test in index.guards_before(statement)]
    return [*index.values_of(symbol), *tests]


def _changes_to(index: Index, symbol: Symbol) -> list[ast.stmt]:
    writes = () if symbol.definitions or _is_derived(index, symbol) else symbol.writes
    changes = [w.statement for w in writes] + [mutation.statement for mutation in symbol.mutations]
    uses = symbol.reads if _is_library_object(index, symbol) else ()
    return changes + [line for node, line in uses if _changes_object(index, node, line)]


def _changes_object(index: Index, name: ast.expr, line: ast.stmt) -> bool:
    """`lives.set(3)`, `canvas.coords(ball, 0, 0)`, or a sprite that joins it as `Brick(group)`."""
    call = getattr(line, "value", None)
    if not isinstance(call, ast.Call):
        return False
    if stands_alone(call, line) and called_by(line) in ("set", "coords"):
        return name in (receiver_of(call), *call.args[:1])
    makers = index.makers_of(call.func) if name in call.args else None
    return any(isinstance(made, Scope) and made.inherits("Sprite") for made in makers or ())


def _is_library_object(index: Index, symbol: Symbol) -> bool:
    values = (write.value for write in symbol.writes if write.kind == "assign")
    return any(isinstance(value, ast.Call) and not index.callees(value) for value in values)


def shape_movers(index: Index) -> set[ast.stmt]:
    """A rectangle or a sprite goes by many names, so whatever moves one may move any."""
    parts = (index.attributes[name] for name in frameworks.SHAPE_PARTS & index.attributes.keys())
    movers = {statement for part in parts for statement in _changes_to(index, part)}
    return movers | _library_calls(index, frameworks.MOVING)


def _library_calls(index: Index, names: frozenset[str]) -> set[ast.stmt]:
    movers = set()
    for name in names & index.calls_named.keys():
        for call, statement in index.calls_named[name]:
            is_display = index.path_of(call.func).startswith("pygame.display") or (
                name == "update" and not index.libraries.isdisjoint({"turtle", *frameworks.TK})
            )
            if not index.callees(call) and not is_display:
                movers.add(statement)
    return movers
