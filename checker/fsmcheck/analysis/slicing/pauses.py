"""The statements during which time passes, so that a state set just before them is seen."""

import ast
from collections.abc import Iterable

from fsmcheck.analysis.frameworks import SHOWS_FRAME, Role
from fsmcheck.analysis.index import Index
from fsmcheck.analysis.loops import waiting_loops
from fsmcheck.analysis.roles import Libraries
from fsmcheck.analysis.scopes import Symbol
from fsmcheck.analysis.syntax import position


def find_pauses(index: Index, libraries: Libraries, state: Symbol) -> set[ast.stmt]:
    """Sleeps, loops that play an animation, and the calls that are sure to get to either."""
    sleeps = [site.statement for site in libraries.calls if site.role is Role.SLEEP]
    showing = [
        statement
        for path in SHOWS_FRAME
        for call, statement in index.calls_named.get(path.rpartition(".")[2], ())
        if libraries.path_of(call.func) == path
    ]
    if not sleeps and not showing:
        return set()
    frame_loops = waiting_loops(index, libraries)
    holding = _with_holders(index, showing, frame_loops)
    animations = (loop for loop in holding if isinstance(loop, (ast.For, ast.While)))
    pauses = _with_holders(index, (*sleeps, *animations), frame_loops)
    return {p for p in pauses if p in sleeps or not _may_be_corrected_after(index, p, state)}


def _may_be_corrected_after(index: Index, pause: ast.stmt, state: Symbol) -> bool:
    """In `state = LOST; explode(); if shield: state = PLAY`, the first is only a default."""
    holders = (index.parent[write.statement] for write in state.writes)
    later = (h for h in holders if isinstance(h, ast.If) and position(h) > position(pause))
    return any(not branch.orelse and branch in index.block_of(pause) for branch in later)


def _with_holders(
    index: Index, statements: Iterable[ast.stmt], frame_loops: set[ast.While]
) -> set[ast.stmt]:
    """Also the loops and calls that run them, up to a test or a loop that reads input."""
    found: set[ast.stmt] = set()
    waiting = list(statements)
    for statement in waiting:
        if statement in found or statement in frame_loops:
            continue
        found.add(statement)
        parent, scope = index.parent[statement], index.scope_of[statement]
        if isinstance(parent, (ast.For, ast.While)):
            waiting.append(parent)
        elif parent is None and scope.is_function:
            waiting += [site for _, site in index.call_sites(scope) if isinstance(site, ast.Expr)]
    return found
