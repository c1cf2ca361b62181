"""A row that keeps its state has no step, so its `do` and `avoid` go by the calls' own causes."""

import ast
from typing import NamedTuple

from fsmcheck.analysis.frameworks import COLLISION_TESTS
from fsmcheck.analysis.inputs import NOTHING, InputSet
from fsmcheck.analysis.reach import if_just_above, is_plain_call, may_hang_on_key, names_asked
from fsmcheck.analysis.syntax import called_by, last_name, words
from fsmcheck.analysis.ways import Trigger, Way, trigger_of
from fsmcheck.keys import ANY_KEY
from fsmcheck.matching.actions import Unheeded
from fsmcheck.matching.calls.record import Record
from fsmcheck.matching.events import CLICK, QUIT, has_input, inputs_of
from fsmcheck.matching.unguarded import has_no_hidden_test, is_never_asked
from fsmcheck.spelling import is_same_function, spellings
from fsmcheck.tables.model import Row


class _Call(NamedTuple):
    node: ast.AST
    trigger: Trigger
    inputs: InputSet  # those with which it comes
    needs_input: bool
    stays: bool  # its frame leaves the state as it is


class Staying:
    def __init__(self, record: Record, row: Row) -> None:
        self._record = record
        self._analysis = record.analysis
        self._events = record.events
        self._row = row
        self._beside = [other for other in record.table.rows if other.source == row.source]

    def undone(self, function: str) -> Unheeded | None:
        record, row = self._record, self._row
        if not record.is_called_in(row.source, function):
            return Unheeded(row, function)
        calls = self._calls_of(function)
        if not calls or record.is_called_on_entry(row.source, function):
            return None  # its cause is not known
        is_leaving = not any(c.stays or self._agrees_with_guard(c) is False for c in calls)
        if is_leaving and (way := self._other_side(function)):
            return Unheeded(row, function, leaving=way)
        is_unused = is_never_asked(self._analysis.index, row.guard)
        is_alone = sum(r.event == row.event and function in r.do for r in self._beside) == 1
        lacks_guard = is_unused or (is_alone and all(map(self._follows_complaint, calls)))
        if lacks_guard and all(map(self._is_on_key_alone, calls)):
            return Unheeded(row, function, instead=calls[0][:2])
        fitting = [call for call in calls if self._agrees_with_guard(call) is not False]
        inputs = inputs_of(record.table.events[row.event])
        deaf = tuple(one for one in inputs if not any(self._may_come_with(c, one) for c in fitting))
        if not deaf and (inputs or any(map(self._may_be_for_name, fitting))):
            return None
        wanting = [other.event for other in self._beside if function in other.do]
        spare = [c for c in calls if not any(self._events.holds(c.trigger, e) for e in wanting)]
        if len(wanting) == 1 and not fitting:  # they are on the guard's other side
            spare += calls
        return Unheeded(row, function, deaf, spare[0][:2] if spare else None)

    def stray(self, function: str) -> ast.AST | None:
        return next((c.node for c in self._calls_of(function) if self._is_surely_for_row(c)), None)

    def _other_side(self, function: str) -> Way | None:
        """The step for the guard's other side, where an `else` or a `return` is forgotten."""
        row, names = self._row, self._record.names
        reverse = row.guard and row.guard.opposite()
        others = (r for r in self._beside if reverse and (r.event, r.guard) == (row.event, reverse))
        steps = {(row.source, other.target) for other in others if function not in other.do}
        if any(names.get(way.source) == row.source for way in self._analysis.stays):
            return None  # the state may be put back in that frame
        for way in self._analysis.changes:
            made = (call.name for call in (*way.calls, *way.calls_beside))
            if (names.get(way.source), names.get(way.target)) in steps and not way.trigger.doubt:
                if any(is_same_function(name, function) for name in made):
                    return way
        return None

    def _calls_of(self, function: str) -> list[_Call]:
        facts, keyboard = self._analysis.facts, self._analysis.keyboard
        made = [(*place, inputs, True) for place, inputs in facts.quiet_actions.items()]
        for key, step in facts.steps.items():
            made += [(key.source, action, inputs, False) for action, inputs in step.actions.items()]
        return [
            _Call(
                action.node,
                trigger_of(action.cause, inputs, keyboard),
                keyboard.describe(inputs),
                not inputs & NOTHING,
                stays,
            )
            for state, action, inputs, stays in made
            if is_same_function(action.name, function)
            if self._record.state_of(state) == self._row.source
        ]

    def _agrees_with_guard(self, call: _Call) -> bool | None:
        guard = self._row.guard
        return self._events.guard_agrees(call.trigger, guard) if guard else None

    def _follows_complaint(self, call: _Call) -> bool:
        """`if not can_afford(): print(...)`, and then the call whatever the answer."""
        index, guard = self._analysis.index, self._row.guard
        if guard is None or not isinstance(call.node, ast.Call):
            return False
        statement = index.calls[call.node.func][1]
        block = index.block_of(statement)
        asking = [s for s in block[: block.index(statement)] if isinstance(s, ast.If)]
        return (
            len(asking) == 1
            and any(spellings(name) & spellings(guard.name) for name in words(asking[0].test))
            and all(called_by(line) == "print" for line in asking[0].body + asking[0].orelse)
        )

    def _is_on_key_alone(self, call: _Call) -> bool:
        """Nothing else is asked, before the call or further in."""
        trigger = call.trigger
        if not isinstance(call.node, ast.Call):
            return False
        if not has_no_hidden_test(self._analysis, self._analysis.index.calls[call.node.func][1]):
            return False
        asks_more = self._asks_further_in(call) or trigger.names or trigger.denied or trigger.tests
        return bool(trigger.inputs) and not asks_more

    def _is_surely_for_row(self, call: _Call) -> bool:
        row, events, trigger = self._row, self._events, call.trigger
        is_fresh = call.stays and not (trigger.doubt or trigger.is_remembered)
        if not is_fresh or not events.holds(trigger, row.event):
            return False
        if trigger.inputs.click and row.event not in events.named_in(trigger.names):
            return False  # it may be on another button
        if row.guard:
            reverse = row.guard.opposite()
            return events.guard_agrees(trigger, reverse) is False or self._is_on_key_alone(call)
        has_further_test = any(row.event not in events.named_in(test) for test in trigger.tests)
        if has_further_test and any(other.do for other in self._beside):
            return False  # that test may stand for another row's event
        alike = [other for other in self._beside if events.holds(trigger, other.event)]
        return alike == [row] or (trigger.inputs.click and all(not r.guard for r in alike))

    def _may_come_with(self, call: _Call, one: str) -> bool:
        trigger, index = call.trigger, self._analysis.index
        if trigger.doubt or trigger.hidden or not has_input(call.inputs, one):
            return has_input(call.inputs, one) or has_input(trigger.held_with, one)
        if self._analysis.libraries.is_console:
            return one in ("return", ANY_KEY) or not self._ignores_answer(call)
        if call.needs_input or one in (CLICK, QUIT, ANY_KEY):
            return True
        if trigger.inputs:  # from an earlier frame
            return has_input(trigger.inputs, one)
        if any(name in index.undefined for name in trigger.names):
            return True  # a sketch
        # A test, a timer or a bound key may steer it in any way, if the script has that key at all.
        is_steered = trigger.tests or trigger.names or self._analysis.libraries.methods
        is_each_frame = is_plain_call(index, call.node) and not is_steered
        whole = [module.node for module in index.modules.values()]
        # A function that runs on every frame may look at the keys itself.
        code = index.code_behind([call.node]) if is_each_frame else whole
        return any(may_hang_on_key(index, part, one) for part in code)

    def _ignores_answer(self, call: _Call) -> bool:
        """It stands under no test of an answer, straight below a question that it never reads."""
        index, node, trigger = self._analysis.index, call.node, call.trigger
        if not isinstance(node, ast.Call) or trigger.inputs or trigger.names or trigger.tests:
            return False
        line = index.calls[node.func][1]
        block = index.block_of(line)
        match block[: block.index(line)]:
            case [*_, ast.Assign([ast.Name() as answer], asking)] if "input" in words(asking):
                read = map(index.symbols.get, index.parts_behind([node]))
                return index.symbols[answer] not in read and not self._asks_further_in(call)
        return False

    def _may_be_for_name(self, call: _Call) -> bool:
        trigger, events, event = call.trigger, self._events, self._row.event
        if trigger.doubt or events.holds(trigger, event):
            return True
        if any(map(self._serves_several, trigger.sites)):
            return True
        if trigger.tests:
            return not events.is_something_else(trigger._replace(inputs=InputSet()), event)
        above = if_just_above(self._analysis.index, call.node)
        is_collision = last_name(getattr(above, "func", None)) in COLLISION_TESTS
        if above and is_collision and not self._asks_further_in(call):
            return event not in events.named_in(words(above))  # `player.colliderect(coin)`
        return event not in events.named_in(names_asked(above))

    def _asks_further_in(self, call: _Call) -> bool:
        inside = self._analysis.index.parts_behind([call.node])
        choices = (ast.If, ast.IfExp, ast.While, ast.For)
        return any(isinstance(p, choices) or last_name(p) in COLLISION_TESTS for p in inside)

    def _serves_several(self, test: ast.AST) -> bool:
        """`hit(player, coin)`, or a `hit` that is worked out twice, need not be the event `hit`."""
        symbol = self._analysis.index.symbols.get(test)
        answers = [w for w in symbol.writes if isinstance(w.value, ast.Call)] if symbol else []
        return bool(getattr(test, "args", None)) or len(answers) > 1
