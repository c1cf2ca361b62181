"""`runs`: a function is called in the states that list it, and in no others."""

import ast

from fsmcheck.analysis.frameworks import FRAME_TIMES
from fsmcheck.analysis.summary import Analysis
from fsmcheck.matching.calls.record import Record
from fsmcheck.spelling import function_name, is_same_function


def not_running(record: Record) -> list[tuple[str, str]]:
    known = set() if record.analysis.is_unsure else set(record.names.values())
    return [
        (state.name, function)
        for state in record.table.states.values()
        for function in state.runs
        if state.name in known and not record.is_called_in(state.name, function)
    ]


def running_elsewhere(record: Record) -> dict[tuple[ast.AST, str], dict[str, None]]:
    """For a call and its function, the states where it is wrong."""
    table, analysis = record.table, record.analysis
    listed = [(state.name, function) for state in table.states.values() for function in state.runs]
    written = {function_name(function): function for _, function in reversed(listed)}
    listed += [(row.source, f) for row in table.rows if row.source == row.target for f in row.do]
    allowed = {(state, function_name(function)) for state, function in listed}
    found: dict[tuple[ast.AST, str], dict[str, None]] = {}
    for value, action in analysis.facts.quiet_actions:
        state, function = record.state_of(value), function_name(action.name)
        if state and function in written and (state, function) not in allowed:
            is_reached = analysis.states[analysis.name_of(value) or ""].is_reached
            if is_reached and not _is_namesake(analysis, action.node, function):
                found.setdefault((action.node, written[function]), {})[state] = None
    return found


def _is_namesake(analysis: Analysis, call: ast.AST, function: str) -> bool:
    """`stars.move()`, where the game calls a `move()` of its own, and that does not call this."""
    index, owner = analysis.index, analysis.focus and analysis.focus.owner
    named = (scope for scope in index.scopes.values() if is_same_function(scope.name, function))
    own = (scope for scope in named if not scope.is_method or scope.parent is owner)
    plain = [s for s in own if {"self", *FRAME_TIMES}.issuperset(p.name for p in s.parameters)]
    behind = index.code_behind(scope.node for scope in plain if index.call_sites(scope))
    called = index.callees(call) if isinstance(call, ast.Call) else []
    return bool(called and behind) and all(f.is_method and f.node not in behind for f in called)
