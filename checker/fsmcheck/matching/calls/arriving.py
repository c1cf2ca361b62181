"""Calls that are put off to the frame after a step, as by `if state != previous: enter(state)`."""

import ast

from fsmcheck.analysis.summary import Analysis
from fsmcheck.analysis.values import state_key
from fsmcheck.analysis.ways import Way
from fsmcheck.analysis.worlds import Change
from fsmcheck.spelling import function_name


def call_in_first_frame(watched: Analysis, way: Way, function: str) -> ast.AST | None:
    """One that always comes in the frame after `way`, and not in every other frame too."""
    sure = watched.facts.sure_calls
    steps = [change for _, change in sure if change and _is_way(watched, change, way)]
    later = sure.get((state_key(steps[0].target), None)) if steps else None
    if later is None or _call_of(function, later):
        return None
    calls = [_call_of(function, sure[state_key(step.target), step]) for step in steps]
    return calls[0] if all(calls) else None


def _is_way(watched: Analysis, change: Change, way: Way) -> bool:
    ends = (watched.name_of(change.source), watched.name_of(change.target))
    written = getattr(change.written, "node", None) or way.node
    return ends == way[:2] and change.node is way.assignment and written is way.node


def _call_of(function: str, calls: dict[str, ast.AST]) -> ast.AST | None:
    return next((node for name, node in calls.items() if function_name(name) == function), None)
