"""A step waits for a timer that is not running, since nothing started it on the way there.

The usual case is a loop that stops in the pause, and a key that goes on without starting it.
"""

import ast
from collections.abc import Iterator
from typing import NamedTuple

from fsmcheck.analysis.dormant.alarms import Alarm, find_alarms
from fsmcheck.analysis.dormant.suspects import Follow, Suspect
from fsmcheck.analysis.summary import Analysis
from fsmcheck.analysis.ways import Way
from fsmcheck.analysis.worlds import Move


class Stall(NamedTuple):
    timer: str  # the name of its function, or of its event
    entries: list[Way | None]  # the steps after which it does not run; None for the start
    is_always: bool  # there is no other way in, after which it does


def find_stalls(analysis: Analysis, follow: Follow) -> dict[Way, Stall]:
    alarms = list(find_alarms(analysis))
    watching = follow([_watched(alarm) for alarm in alarms]) if alarms else None
    if watching is None or watching.is_unsure:
        return {}
    return dict(pair for alarm in alarms for pair in _Timeline(analysis, alarm, watching).stalls())


def _watched(alarm: Alarm) -> Suspect:
    starts = [(line, _start(alarm)) for line in alarm.starts]
    renewals = [(line, _renewal(alarm)) for line in alarm.renewals]
    return Suspect((), alarm.ways, starts + renewals)


def _start(alarm: Alarm) -> Move:
    """A run notes where each move is made. These two stand for the alarm by its first start."""
    return Move((alarm.starts[0],), "reset")


def _renewal(alarm: Alarm) -> Move:
    return Move((alarm.starts[0],), "change")


class _Timeline:
    """Where a timer may be running. In doubt it is."""

    def __init__(self, analysis: Analysis, alarm: Alarm, watching: Analysis) -> None:
        self._analysis, self._alarm = analysis, alarm
        facts, name_of = watching.facts, watching.name_of
        start, renewal = _start(alarm), _renewal(alarm)
        is_set_at_top = any(map(analysis.index.runs_at_start, alarm.starts))
        self._runs_at_first = is_set_at_top or start in facts.set_up_moves
        self._started_in = {name_of(state) for state, move in facts.moves if move == start}
        self._renewed_in = {name_of(state) for state, move in facts.moves if move == renewal}
        self._moves: dict[tuple[str | None, str | None, ast.AST], set[Move]] = {}
        for key, step in facts.steps.items():
            source, target = name_of(key.source), name_of(key.target)
            self._moves.setdefault((source, target, key.node), set()).update(step.moves)
            if source == target and start in step.moves:
                self._started_in.add(source)
        self._waiting_in = {way.source for way in alarm.ways}
        self._going_on_in = self._started_in | self._renewed_in | self._waiting_in
        self._steps = [way for way in analysis.changes if not way.supposed]
        self._running_in = self._spread()

    def stalls(self) -> Iterator[tuple[Way, Stall]]:
        for way in (way for way in self._alarm.ways if way.source not in self._started_in):
            entries = [step for step in self._steps if step.target == way.source]
            silent: list[Way | None] = [
                step for step in entries if not self._runs_after(step, self._running_in)
            ]
            is_first = way.source in self._analysis.initial
            if is_first and not self._runs_at_first:
                silent.insert(0, None)
            is_always = len(silent) == len(entries) + is_first
            if silent and (is_always or self._is_needed_each_time(way.source)):
                yield way, Stall(self._alarm.name, silent, is_always)

    def _is_needed_each_time(self, state: str) -> bool:
        """A timer that rings once may be meant for one way in, unless nothing else leads out."""
        leaving = (step for step in self._steps if step.source == state)
        return self._alarm.repeats or all(step in self._alarm.ways for step in leaving)

    def _spread(self) -> set[str | None]:
        states = self._started_in | self._renewed_in
        states |= {*self._analysis.initial} if self._runs_at_first else set()
        while more := {s.target for s in self._steps if self._runs_after(s, states)} - states:
            states |= more
        return states

    def _runs_after(self, step: Way, running_in: set[str | None]) -> bool:
        alarm, index = self._alarm, self._analysis.index
        moves = self._moves.get((step.source, step.target, step.assignment))
        if moves is None or _start(alarm) in moves:
            return True
        if alarm.renewals and not step.trigger.inputs and _renewal(alarm) in moves:
            return True
        if step.source not in running_in:
            return False
        if alarm.renewals:  # no player is quick enough to catch the last turn of a loop
            has_stopped = bool(step.trigger.inputs) and step.source not in self._going_on_in
            return not has_stopped and step not in alarm.ways
        if alarm.repeats:
            stops = {place for line in alarm.stops for place in index.places_that_run(line)}
            lines = (write.statement for write in index.writes_at(step.assignment))
            return all(stops.isdisjoint(index.block_of(line)) for line in lines)
        # One that is left over from the last game does not help in the first.
        is_new_game = step.target in self._analysis.initial and step.target not in self._waiting_in
        return step not in alarm.ways and (self._runs_at_first or not is_new_game)
