"""Where the script calls the table's functions, in the table's names for states."""

import ast
from collections.abc import Mapping

from fsmcheck.analysis.analysing import with_first_frames
from fsmcheck.analysis.inputs import NOTHING
from fsmcheck.analysis.reach import is_plain_call
from fsmcheck.analysis.summary import Analysis
from fsmcheck.analysis.values import Value
from fsmcheck.analysis.ways import Way
from fsmcheck.analysis.worlds import Condition, Kind, has_new_input
from fsmcheck.matching.events import Events, has_input, inputs_of
from fsmcheck.matching.wanted import wanted_by
from fsmcheck.spelling import function_name, is_same_function
from fsmcheck.tables.model import Row


class Record:
    def __init__(self, analysis: Analysis, events: Events, names: Mapping[str, str]) -> None:
        self.analysis = analysis
        self.events = events
        self.table = events.table
        self.names = names
        facts, state_of = analysis.facts, self.state_of
        self.calls = {(state_of(state), function_name(name)) for state, name in facts.actions}
        self._on_entry = {
            (state_of(state), function_name(name)) for state, name in facts.entry_actions
        }
        self._unprompted = {  # with no input, and whatever the game's data
            (state_of(state), function_name(action.name))
            for (state, action), inputs in facts.quiet_actions.items()
            if inputs & NOTHING and not any(c.kind is Kind.OPEN and not c.old for c in action.cause)
        }

    def state_of(self, value: Value) -> str | None:
        return self.names.get(self.analysis.name_of(value) or "")

    def is_called_on_entry(self, state: str, function: str) -> bool:
        """At the top of a screen, before its own loop."""
        return (state, function_name(function)) in self._on_entry

    def is_called_in(self, state: str, function: str) -> bool:
        return (state, function_name(function)) in self.calls

    def is_called_on_input(self, row: Row, function: str) -> bool:
        """On the row's key or click, in a frame that keeps the state: the step may come later."""
        wanted = inputs_of(self.table.events[row.event])
        return any(
            any(has_input(self.analysis.keyboard.describe(inputs), one) for one in wanted)
            for (state, action), inputs in self.analysis.facts.quiet_actions.items()
            if self.state_of(state) == row.source and is_same_function(action.name, function)
            if has_new_input(action.cause)
        )

    def call_after(self, way: Way, function: str) -> ast.AST | None:
        """A call that the step brings about in the next frame."""
        if (self.names.get(way.target), function_name(function)) not in self._unprompted:
            return None
        from fsmcheck.matching.calls.arriving import call_in_first_frame

        watched = with_first_frames(self.analysis, wanted_by(self.table))
        return call_in_first_frame(watched, way, function_name(function)) if watched else None

    def on_arrival(self, row: Row, function: str) -> list[ast.AST]:
        """The calls on entry that always follow this row's step."""
        return [
            action.node
            for source, target, action in self.analysis.facts.arrivals
            if (self.state_of(source), self.state_of(target)) == (row.source, row.target)
            if is_same_function(action.name, function)
            if all(map(self._only_chooses_screen, action.cause))
            if is_plain_call(self.analysis.index, action.node)
        ]

    def _only_chooses_screen(self, condition: Condition) -> bool:
        """A test of the state, or the name of the function that a dict has for it."""
        named = self.analysis.index.symbols_named(*condition.names)
        is_screen = bool(named) and all(symbol.definitions for symbol in named)
        return condition.kind is Kind.STATE or (condition.kind is Kind.FACT and is_screen)
