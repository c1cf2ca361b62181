"""Which statements can change the answer to a test of game data, such as `lives == 0`?"""

import ast
from collections.abc import Iterable

from fsmcheck.analysis import frameworks
from fsmcheck.analysis.dormant.senders import senders_of, stops_timer
from fsmcheck.analysis.focus import starts_boolean
from fsmcheck.analysis.index import Index
from fsmcheck.analysis.labels import label_of
from fsmcheck.analysis.scopes import Symbol, Write
from fsmcheck.analysis.slicing.noise import is_measurement, is_set_up
from fsmcheck.analysis.syntax import children, last_name, position

_PURE = frozenset("abs all any enumerate int len list max min range round set sum zip".split())
_OF_CONTAINERS = frozenset((*dir(dict), *dir(list), "sprite", "sprites"))


def movers_of(index: Index, tests: Iterable[ast.AST]) -> set[ast.stmt] | None:
    """None where an answer can change by itself, as with a clock, a die or the mouse."""
    movers: set[ast.stmt] = set()
    seen: set[Symbol] = set()
    is_about_shapes = is_about_places = False
    waiting = list(tests)
    for node in waiting:
        if senders := senders_of(index, node):
            movers |= senders
            continue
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
    if is_about_shapes:  # taking a sprite away can empty a group, but moves nothing
        movers |= shape_movers(index, removing=not is_about_places)
    return movers


def is_reset(index: Index, statement: ast.stmt) -> bool:
    """Does it give a variable the value that it started with, or stop a timer?"""
    if stops_timer(statement):
        return True
    if not isinstance(statement, ast.Assign) or statement.targets[0] not in index.symbols:
        return False
    symbol = index.symbols[statement.targets[0]]
    starts = (w.value for w in symbol.writes if w.value and _is_first_value(index, w))
    value = statement.value
    if label := label_of(index, value):
        return any(label_of(index, start) == label for start in starts)
    is_fresh = isinstance(value, (ast.Constant, ast.List)) or (
        isinstance(value, ast.Call) and last_name(value.func)[:1].isupper()
    )
    return is_fresh and ast.dump(value) in map(ast.dump, starts)


def _is_first_value(index: Index, write: Write) -> bool:
    """Also in a `new_game()` that the script calls once before its loop, and again later."""
    if is_set_up(index, write):
        return True
    sites = index.call_sites(write.scope) if write.scope.is_function else []
    is_called_at_top = any(index.is_at_top(statement) for _, statement in sites)
    is_certain = not index.tests_around(write.statement)
    has_loop = any(isinstance(statement, ast.While) for statement in write.scope.statements)
    return len(sites) > 1 and is_certain and not has_loop and is_called_at_top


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
    return [w.statement for w in writes] + [mutation.statement for mutation in symbol.mutations]


def _is_library_object(index: Index, symbol: Symbol) -> bool:
    values = (write.value for write in symbol.writes if write.kind == "assign")
    return any(isinstance(value, ast.Call) and not index.callees(value) for value in values)


def shape_movers(index: Index, *, removing: bool = False) -> set[ast.stmt]:
    """A rectangle or a sprite goes by many names, so whatever moves one may move any."""
    parts = (index.attributes[name] for name in frameworks.SHAPE_PARTS & index.attributes.keys())
    movers = {statement for part in parts for statement in _changes_to(index, part)}
    calls = frameworks.MOVING | frameworks.REMOVING if removing else frameworks.MOVING
    for name in calls & index.calls_named.keys():
        for call, statement in index.calls_named[name]:
            is_display = index.path_of(call.func).startswith("pygame.display") or (
                name == "update" and not index.libraries.isdisjoint({"turtle", *frameworks.TK})
            )
            if not index.callees(call) and not is_display:
                movers.add(statement)
    return movers
