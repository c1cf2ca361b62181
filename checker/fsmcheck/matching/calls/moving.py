"""A row that changes state: its `do` and `avoid` go by the calls that come with its steps."""

import ast
from collections.abc import Iterable

from fsmcheck.analysis.meanings import meaning_of
from fsmcheck.analysis.ways import Call, Way
from fsmcheck.matching.actions import Skipped
from fsmcheck.matching.calls.record import Record
from fsmcheck.matching.events import has_input, inputs_of
from fsmcheck.spelling import is_same_function
from fsmcheck.tables.model import Row


class Moving:
    def __init__(self, record: Record, row: Row, ways: list[Way], unnamed: list[Row]) -> None:
        self._record = record
        self._row = row
        self._ways = ways
        beside = (other for other in record.table.rows if other.source == row.source)
        self._beside = [other for other in beside if other is not row]
        self._twins = [other for other in self._beside if other.target == row.target]
        # Of two rows between the same states whose events are not named, either may be any way.
        self._rivals = [other for other in self._twins if other in unnamed and row in unnamed]

    def undone(self, function: str) -> Skipped | None:
        row, ways = self._row, self._ways
        if self._record.is_called_on_entry(row.target, function):
            return None
        may_do_without = any(function not in other.do for other in self._rivals)
        # One call may stand before the test that chooses between two rows that both want it.
        is_shared = any(function in other.do for other in self._beside if other not in self._twins)
        lacking = [w for w in ways if not self._is_done(w, function, may_do_without or is_shared)]
        lacking = [way for way in lacking if not self._record.call_after(way, function)]
        if lacking and self._record.is_called_on_input(row, function):
            lacking = [way for way in lacking if not _may_come_later(way)]
        if not lacking or (may_do_without and len(lacking) < len(ways)):
            return None
        return Skipped(row, lacking[0], function)

    def stray(self, function: str) -> ast.AST | None:
        """A call that comes with the step, unless it may be for a twin row that wants it."""
        doers = [other for other in self._twins if function in other.do]
        calls = [_calls_of(function, way.calls) for way in self._ways]
        is_always = all(any(not call.further for call in some) for some in calls)
        every = [call for some in calls for call in some]
        if not is_always and any(other in self._rivals for other in doers):
            every = [call for call in every if self._stands_under_own_event(call)]
        stray = [c.node for c in every if not any(self._is_only_for(c, row) for row in doers)]
        if not doers:
            stray += self._record.on_arrival(self._row, function)
        if not stray and not any(other in self._rivals for other in doers):
            stray += filter(None, (self._record.call_after(way, function) for way in self._ways))
        return next(iter(stray), None)

    def _is_done(self, way: Way, function: str, may_be_earlier: bool) -> bool:
        """It may come under a further test, but it must come with each of the row's keys."""
        same_step = [other for other in self._ways if other.node is way.node]
        made = [call for other in same_step for call in other.calls]
        beside = [call for other in same_step for call in other.calls_beside]
        if may_be_earlier or self._feeds_test(way, function):
            made += beside
        elif self._row.guard:  # it may stand between the test of the event and that of the guard
            made += [call for call in beside if not call.further]
        calls = _calls_of(function, made)
        inputs = inputs_of(self._record.table.events[self._row.event])
        wanted = [one for one in inputs if has_input(way.trigger.inputs, one)]
        return bool(calls) and all(any(has_input(c.inputs, one) for c in calls) for one in wanted)

    def _feeds_test(self, way: Way, function: str) -> bool:
        """`keep_pair()` counts the pairs, and the step asks whether that makes four."""
        index = self._record.analysis.index
        parts = (part for site in way.trigger.sites for part in ast.walk(meaning_of(index, site)))
        asked = set(filter(None, map(index.symbols.get, parts)))
        counts = [w.statement for symbol in asked for w in symbol.writes if w.kind == "update"]
        counts += [change.statement for symbol in asked for change in symbol.mutations]
        return any(is_same_function(index.scope_of[line].name, function) for line in counts)

    def _is_only_for(self, call: Call, row: Row) -> bool:
        """`if again: reset()`, inside a test that lets the other row's event through as well."""
        keys = self._record.table.events[row.event].keys
        is_on_key = row.event != self._row.event and bool(keys) and {*call.inputs.keys} <= {*keys}
        names = tuple(name for condition in call.further for name in condition.names)
        is_named = row.event in self._record.events.named_in(names)
        return is_named or (is_on_key and bool(call.further))

    def _stands_under_own_event(self, call: Call) -> bool:
        """`if saved:`. A comparison, as in `if waited < TIME_UP:`, may mean the reverse."""
        plain = (c for c in call.further if isinstance(c.node, (ast.Name, ast.Call)) and c.truth)
        asked = tuple(name for condition in plain for name in condition.names[:1])
        return self._row.event in self._record.events.named_in(asked)


def _may_come_later(way: Way) -> bool:
    """After the row's input: when a test holds, or a timer ends the program."""
    return not way.trigger.inputs and bool(way.trigger.tests or not way.target)


def _calls_of(function: str, calls: Iterable[Call]) -> list[Call]:
    return [call for call in calls if is_same_function(call.name, function)]
