"""A key or a click that takes its step only later: by a timer, a countdown or a count."""

import ast
from collections.abc import Iterator
from itertools import combinations

from fsmcheck.analysis.dormant.senders import posts_event, senders_of, starts_timer
from fsmcheck.analysis.index import Index
from fsmcheck.analysis.meanings import meaning_of
from fsmcheck.analysis.numbers import limit_in, number_of, sign_of
from fsmcheck.analysis.reach import is_on_input
from fsmcheck.analysis.scopes import Scope, Symbol, Write
from fsmcheck.analysis.slicing.noise import counts
from fsmcheck.analysis.slicing.queues import is_empty_list
from fsmcheck.analysis.syntax import called_by, is_number, last_name, required_parts
from fsmcheck.analysis.ways import leads_to
from fsmcheck.keys import ANY_KEY
from fsmcheck.matching.crossing import Crossing
from fsmcheck.matching.events import has_input, inputs_of
from fsmcheck.matching.judgement import Arrow
from fsmcheck.tables.model import Row


def follows_input_later(at: Crossing, arrow: Arrow, row: Row) -> bool:
    """The row's input posts an event, or starts a timer or a countdown, that takes the step."""
    index, sites = at.analysis.index, arrow.trigger.sites
    sending = (line for site in sites for line in senders_of(index, site))
    starts = [line for line in sending if posts_event(line) or starts_timer(line)]
    starts += [] if arrow.trigger.inputs else _starts_of_countdown(index, sites)
    is_started = any(_runs_on_input_of(at, arrow, row, line) for line in starts)
    return is_started or _ends_after_input(at, arrow, row)


def _ends_after_input(at: Crossing, arrow: Arrow, row: Row) -> bool:
    """`root.after(500, root.destroy)`"""
    analysis, way = at.analysis, arrow.way
    masks = (m for state, m in analysis.facts.delayed_ends if analysis.name_of(state) == way.source)
    given = [
        analysis.keyboard.describe(mask) for mask in masks if not (way.target or way.trigger.inputs)
    ]
    wanted = inputs_of(at.event(row))
    given = [inputs for inputs in given if ANY_KEY in wanted or ANY_KEY not in inputs.keys]
    return any(has_input(inputs, one) for inputs in given for one in wanted)


def is_counted_by(at: Crossing, arrow: Arrow, row: Row) -> bool:
    """`if page >= 3:`, where nothing but the row's own input counts the pages."""
    index, sites = at.analysis.index, arrow.trigger.sites
    asked = getattr(meaning_of(index, sites[0]), "left", None) if len(sites) == 1 else None
    counter = index.symbols.get(asked) if asked else None
    writes = [write for write in counter.writes if not index.is_set_up(write)] if counter else []
    counting = [write for write in writes if write.kind == "update"]
    resets = [write for write in writes if write.kind == "assign" and is_number(write.value)]
    if not (counter and counting and _waits_for_count(index, arrow, counter, counting[0])):
        return False
    comes_back = leads_to(at.analysis.changes, arrow.way.target, arrow.way.source)
    if len(counting + resets) < len(writes) or (comes_back and not resets):
        return False
    lines = [line for write in counting for line in index.places_that_run(write.statement)]
    return all(_runs_on_input_of(at, arrow, row, line) for line in lines)


def is_guard_changed_by(at: Crossing, arrow: Arrow, row: Row) -> bool:
    """`if bust(hand):` on every frame, where in this state only the row's input adds to `hand`."""
    index, trigger = at.analysis.index, arrow.trigger
    if not (len(trigger.sites) == 1 and row.guard and row.guard.holds):
        return False
    if not at.events.guard_agrees(trigger, row.guard):
        return False
    lists = _lists_behind(index, trigger.sites[0])
    changes = (line for listed in lists for line in _fillings(index, listed))
    lines = (line for change in changes for line in index.places_that_run(change))
    here = [s for s in lines if not (index.is_at_top(s) or _is_in_other_state(at, arrow, s))]
    return bool(here) and all(_runs_on_input_of(at, arrow, row, line) for line in here)


def _lists_behind(index: Index, test: ast.AST) -> list[Symbol]:
    """The variables that it asks about. Empty unless all are lists that only grow."""
    code = index.code_behind([test, meaning_of(index, test)])
    parts = [part for piece in code for part in ast.walk(piece)]
    symbols = filter(None, (index.symbols.get(p) for p in parts if not _is_object(index, p)))
    data = {s for s in symbols if not (s.definitions or (s.scope and s.scope.node in code))}
    lists = [symbol for symbol in data if _is_growing_list(symbol)]
    if "len" in map(last_name, parts):  # a list that starts full may be long enough at once
        lists = [symbol for symbol in lists if is_empty_list(symbol.writes[0].value)]
    is_closed = not any(map(index.path_of, parts)) and all(s.is_constant for s in data - {*lists})
    return lists if is_closed else []


def _is_object(index: Index, node: ast.AST) -> bool:
    """The `self` of `self.hand`."""
    makers = index.makers_of(node) if node in index.holders and isinstance(node, ast.expr) else None
    return any(isinstance(maker, Scope) for maker in makers or ())


def _is_growing_list(symbol: Symbol) -> bool:
    first = symbol.writes[0].value if symbol.writes else None
    is_list = isinstance(getattr(first, "left", first), (ast.List, ast.ListComp))  # `[""] * 9`
    shrinks = any(called_by(change.statement) in ("pop", "remove") for change in symbol.mutations)
    return is_list and not shrinks


def _fillings(index: Index, listed: Symbol) -> Iterator[ast.stmt]:
    """Also a call that hands it to a function which changes it."""
    yield from (write.statement for write in listed.writes if not index.is_set_up(write))
    yield from (mutation.statement for mutation in listed.mutations)
    for node, line in listed.reads:
        calls = (call for call in index.scope_of[line].calls if node in call.args)
        if any(p.mutations for call in calls for f in index.callees(call) for p in f.parameters):
            yield line


def _runs_on_input_of(at: Crossing, arrow: Arrow, row: Row, line: ast.stmt) -> bool:
    event = at.event(row)
    is_asked = is_on_input(at.analysis.index, line, event.keys, click=event.click)
    return is_asked and not _is_in_other_state(at, arrow, line)


def _waits_for_count(index: Index, arrow: Arrow, counter: Symbol, move: Write) -> bool:
    """The test is false at first, and counting brings it nearer."""
    test = meaning_of(index, arrow.trigger.sites[0])
    kind = type(test.ops[0]) if isinstance(test, ast.Compare) else None
    towards = (ast.Eq, ast.Gt, ast.GtE) if sign_of(move) > 0 else (ast.Eq, ast.Lt, ast.LtE)
    if kind not in towards or counter.name not in arrow.trigger.names:
        return False
    limit = limit_in(index, test)
    starts = (number_of(index, w.value) for w in counter.writes if w.kind == "assign" and w.value)
    return not (limit and any(n is not None and limit.holds_for(n) for n in starts))


def _starts_of_countdown(index: Index, tests: tuple[ast.AST, ...]) -> list[ast.stmt]:
    """What sets a counter, where the tests ask if it is under way, and then if it has run out."""
    return [
        write.statement
        for first, later in combinations(tests, 2)
        if (counter := index.symbols.get(_found_set(first))) and counts(counter)
        if counter in map(index.symbols.get, ast.walk(later))
        for write in counter.writes
        if write.kind == "assign" and getattr(write.value, "value", True)
    ]


def _found_set(test: ast.AST) -> ast.AST:
    """The `wait` of `wait`, `wait > 0`, `wait != 0` and `wait is not None`."""
    match test:
        case ast.Compare(left, [ast.Gt() | ast.NotEq() | ast.IsNot()], [ast.Constant(0 | None)]):
            return left
    return test


def _is_in_other_state(at: Crossing, arrow: Arrow, line: ast.stmt) -> bool:
    """It stands under `if state == OTHER`."""
    analysis = at.analysis
    own = {mention.node for mention in analysis.states[arrow.way.source].mentions}
    return any(
        isinstance(part.ops[0], (ast.Eq, ast.In, ast.Is)) and own.isdisjoint(ast.walk(part))
        for test in analysis.index.tests_true_at(line)
        for part in required_parts(test)
        if isinstance(part, ast.Compare) and part in analysis.facts.state_tests
    )
