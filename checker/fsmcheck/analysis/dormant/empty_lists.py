"""`for rock in rocks: if hits(rock): ...` leads nowhere in a state where there are no rocks."""

import ast
from collections.abc import Iterator, Set

from fsmcheck.analysis.dormant.suspects import Suspect
from fsmcheck.analysis.index import Index
from fsmcheck.analysis.meanings import meaning_of
from fsmcheck.analysis.owners import is_one_thing
from fsmcheck.analysis.scopes import Symbol
from fsmcheck.analysis.slicing.queues import is_empty_list, makes_empty
from fsmcheck.analysis.syntax import (
    TAKING_OUT,
    called_by,
    children,
    copied_from,
    last_name,
    position,
    receiver_of,
    required_parts,
)
from fsmcheck.analysis.ways import Way
from fsmcheck.analysis.worlds import Answer, Lesson

_GROUP_TESTS = ("spritecollide", "spritecollideany", "groupcollide")
_READING = (*_GROUP_TESTS, "len", "list", "enumerate", "reversed", "sorted", "collidelist", "print")
_STORING = (ast.Assign, ast.Return, ast.keyword, ast.Tuple, ast.List, ast.Dict, ast.IfExp)


def find_tests_of_members(
    index: Index, ways: list[Way], counting: Set[ast.stmt]
) -> Iterator[Suspect]:
    """The loops and collisions that a step needs in several states, or a change to a counter."""
    asking = [way for way in ways if way.trigger.sites and not way.trigger.doubt]
    sites = {site for way in asking for site in way.trigger.sites}
    gates = {p for s in counting for test in index.tests_around(s) for p in required_parts(test)}
    for test, parts in _searches(index, {*sites, *gates, *counting}):
        some = [way for way in asking if not parts.isdisjoint(way.trigger.sites)]
        is_wanted = len({way.source for way in some}) > 1 or parts - sites
        if is_wanted and (listed := list_of(index, test)) and is_in_plain_view(index, listed):
            empty = frozenset([Answer(test, False)])
            changes = _changes(index, listed).items()
            lessons = {s: Lesson(learns=empty) if ends else Lesson(empty) for s, ends in changes}
            yield Suspect((test,), some, lessons=lessons)


def _searches(index: Index, wanted: set[ast.AST]) -> Iterator[tuple[ast.AST, set[ast.AST]]]:
    """Each with those of `wanted` that need it to find something."""
    for statement in index.parent:
        if isinstance(statement, ast.For) and not statement.orelse:
            yield statement.iter, wanted.intersection(ast.walk(statement))
    tests = (node for node in wanted if type(node) in (ast.Call, ast.Name))
    yield from ((test, {test}) for test in sorted(tests, key=position))


def list_of(index: Index, node: ast.AST) -> Symbol | None:
    """The list that must have a member for `node` to have one, or to be true."""
    node = meaning_of(index, node)
    symbol = index.symbols.get(node)
    if symbol and len(symbol.writes) == 1 and _is_group_test(hits := symbol.writes[0].value):
        return list_of(index, hits) if hits else None
    if isinstance(node, ast.Call) and _is_group_test(node) and len(node.args) > 1:
        return index.symbols.get(node.args[1])
    if isinstance(node, ast.Call) and len(node.args) == 1:
        if last_name(node.func) in ("enumerate", "range", "len"):
            return list_of(index, node.args[0])
    original = copied_from(node) if isinstance(node, ast.expr) else None
    return index.symbols.get(original) if original else symbol


def _is_group_test(node: ast.AST | None) -> bool:
    return last_name(getattr(node, "func", None)) in _GROUP_TESTS


def is_in_plain_view(index: Index, listed: Symbol) -> bool:
    """It is one list, which starts empty, and nothing can add to it that the index lacks."""
    if not listed.writes or not makes_empty(listed.writes[0].value):
        return False
    if not is_one_thing(index, listed):
        return False
    is_list = is_empty_list(listed.writes[0].value)  # a group is also joined, as by `Rock(group)`
    reads = {read.node for read in listed.reads}
    parts = {part for read in listed.reads for part in ast.walk(read.statement)}
    return all(reads.isdisjoint(children(p)) for p in parts if _hands_on(index, p, is_list))


def _hands_on(index: Index, node: ast.AST, is_list: bool) -> bool:
    if isinstance(node, ast.Call):
        return last_name(node.func) not in _READING and not (is_list and index.callees(node))
    return isinstance(node, _STORING)


def _changes(index: Index, listed: Symbol) -> dict[ast.stmt, bool]:
    """Whether each leaves the list empty. Those that only take something out are no change."""
    changes = {m.statement: False for m in listed.mutations if not _takes_out(m.statement)}
    for kind, _, value, statement, _ in listed.writes:
        sources = [loop.iter for loop in getattr(value, "generators", ())]
        if not any(index.symbols.get(source) is listed for source in sources):
            changes[statement] = kind == "assign" and makes_empty(value)
    for node, statement in listed.reads:
        if isinstance(statement, ast.Expr) and receiver_of(statement.value) is node:
            # A group's `clear(screen, background)` only paints.
            if called_by(statement) in ("clear", "empty") and not children(statement.value)[1:]:
                changes[statement] = True
    return changes


def _takes_out(statement: ast.stmt) -> bool:
    return called_by(statement) in TAKING_OUT or isinstance(statement, ast.Delete)
