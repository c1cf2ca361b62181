"""The state is set back on every frame.

The line that gives the state its first value stands inside the game loop. Whatever step the game
takes is undone a moment later.

Bad:

    while running:
        state = MENU
        handle_events()

Good:

    state = MENU
    while running:
        handle_events()
"""

import ast
from collections.abc import Iterator

from fsmcheck.analysis.frameworks import Role
from fsmcheck.analysis.labels import label_of
from fsmcheck.analysis.numbers import number_of
from fsmcheck.analysis.worlds import Change
from fsmcheck.findings import Finding
from fsmcheck.language import say
from fsmcheck.rules import phrases
from fsmcheck.rules.case import Case
from fsmcheck.tables.model import Row

RULE = "reset-in-loop"
_SLOW_SECONDS = 0.5


def check(case: Case) -> Iterator[Finding]:
    analysis = case.analysis
    resets = [c for c in analysis.facts.resets.values() if c.loop not in analysis.facts.outer_loops]
    # Several such lines are a fixed sequence, as in a traffic light that sleeps between colours.
    if len({getattr(change.written, "node", None) or change.node for change in resets}) != 1:
        return
    change = resets[0]
    state = analysis.name_of(change.target)
    others = [way for way in analysis.changes if way.assignment is not change.node]
    if others and all(way.trigger.repeats for way in others) and _meets_its_table(case):
        return  # a pose that is worked out on each frame from the keys that are held
    if _is_on_slow_timer(case, change):
        return
    if state and len(analysis.facts.written) > 1 and _is_fixed_value(case, change.node):
        yield case.finding(
            RULE,
            _line_in_loop(case, change),
            say(
                "This line sets the state back to `{state}` on every frame.",
                state=case.shown(state),
            ),
            try_it=say(
                "try to leave `{state}`. The game is back there at once.", state=case.shown(state)
            ),
            hint=_hint(case, change, state),
        )


def _hint(case: Case, change: Change, state: str) -> str:
    if _is_in_else(case, change.node):
        return say("Test the state too. This `else` is now reached from every state.")
    if row := _row_meant(case, change, state):
        event = phrases.event_words(case, row)
        indent = phrases.indent_hint(case, change.node, row)
        return indent or say("Test for {event} before this line.", event=event)
    return say("Do this once, before the game loop.")


def _row_meant(case: Case, change: Change, state: str) -> Row | None:
    """The state is set before the loop already, and no other line takes a row's step into it."""
    analysis = case.analysis
    is_set_up = analysis.initial and change.node not in analysis.initial.values()
    if not (case.table and case.comparison and is_set_up):
        return None
    writes = analysis.focus.symbol.writes if analysis.focus else []
    labels = {write.target: label_of(case.index, write.value) for write in writes if write.value}
    others = labels.keys() - {change.node, *analysis.initial.values()}
    if any(labels[other] in (labels.get(change.node), None) for other in others):
        return None
    target = case.comparison.names.get(state)
    return next((row for row in case.table.rows if row.source != row.target == target), None)


def _is_on_slow_timer(case: Case, change: Change) -> bool:
    """`clock.schedule_interval(wake, 4)` takes a step now and then, and not on every frame."""
    index, shown = case.index, getattr(change.written, "node", None) or change.node
    timers = (site.call.args for site in case.analysis.libraries.calls if site.role is Role.REPEAT)
    slow = (a[0] for a in timers if len(a) > 1 and (number_of(index, a[1]) or 0) >= _SLOW_SECONDS)
    functions = (f for symbol in map(index.symbols.get, slow) if symbol for f in symbol.definitions)
    return any(shown in ast.walk(function.node) for function in functions)


def _is_in_else(case: Case, target: ast.AST) -> bool:
    return any(case.index.tests_false_at(w.statement) for w in case.index.writes_at(target))


def _line_in_loop(case: Case, change: Change) -> ast.AST:
    """`game = Game()` or `new_game()`, where it is that call which is in the wrong place."""
    index = case.index
    setting = (write.scope for write in index.writes_at(change.node))
    sites = (site for scope in setting if scope.is_function for site in index.call_sites(scope))
    calls = [call for call, statement in sites if index.parent[statement] is change.loop]
    is_first = any(node is change.node for node in case.analysis.initial.values())
    return calls[0] if len(calls) == 1 and is_first else change.node


def _meets_its_table(case: Case) -> bool:
    return case.comparison is not None and not case.comparison.mismatches


def _is_fixed_value(case: Case, target: ast.AST) -> bool:
    """`state = next_state` on every frame is a design, and no reset."""
    for value in (write.value for write in case.index.writes_at(target) if write.value):
        source = case.index.symbols.get(value)
        is_parameter = source is not None and [w.kind for w in source.writes] == ["parameter"]
        passed = case.index.values_of(source) if source and is_parameter else [value]
        return all(_is_one_state(case, node) for node in passed)
    return False


def _is_one_state(case: Case, node: ast.expr) -> bool:
    """A constant, a screen's function, or a new object of a screen's class."""
    named = case.index.symbols.get(node.func if isinstance(node, ast.Call) else node)
    if named and named.definitions:
        return named.definitions[0].is_class or isinstance(node, ast.Name)
    if isinstance(node, ast.Subscript):  # `STATES["menu"]`, unlike `phase["next"]`
        holder = case.index.symbols.get(node.value)
        values = case.index.values_of(holder) if holder else []
        if not values or any(isinstance(value, ast.Subscript) for value in values):
            return False
    return isinstance(node, ast.Constant) or label_of(case.index, node) is not None
