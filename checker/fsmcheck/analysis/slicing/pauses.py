"""A state that is set for the length of an animation: `state = DYING; explode(); state = OVER`."""

import ast
from collections import Counter
from collections.abc import Iterator
from itertools import takewhile

from fsmcheck.analysis.frameworks import MOVES_TURTLE, READS_INPUT, SHOWS_FRAME, Role
from fsmcheck.analysis.index import Index
from fsmcheck.analysis.labels import label_of
from fsmcheck.analysis.roles import Libraries
from fsmcheck.analysis.scopes import Symbol
from fsmcheck.analysis.syntax import last_name


def find_pauses(index: Index, libraries: Libraries, state: Symbol) -> set[ast.stmt]:
    """The calls and loops in which time passes, between two writes of the state in one block."""
    return {s for s in _between_writes(index, state) if _takes_time(index, libraries, s)}


def _between_writes(index: Index, state: Symbol) -> Iterator[ast.stmt]:
    """A state that is also set elsewhere may be set in passing, as by a `reset_game()`."""
    writes = (w for w in state.writes if w.kind == "assign")
    labels = {w.statement: label_of(index, w.value) for w in writes if w.value}
    uses = Counter(labels.values())
    # Unless both sides of an `if` set the state, the second write only corrects a default.
    holders = (h for h in map(index.parent.get, labels) if isinstance(h, ast.If))
    choices = (h for h in holders if labels.keys() & h.body and labels.keys() & h.orelse)
    going_on = {*labels, *choices}
    for statement, label in labels.items():
        if label and uses[label] == 1 and not index.is_at_top(statement):
            block = index.block_of(statement)
            rest = block[block.index(statement) + 1 :]
            if not going_on.isdisjoint(rest):
                yield from takewhile(lambda later: later not in going_on, rest)


def _takes_time(index: Index, libraries: Libraries, statement: ast.stmt) -> bool:
    """It sleeps, shows frames or opens a dialog. A loop that reads input has its own frames."""
    if isinstance(statement, ast.If):
        return False
    parts = set(index.parts_behind([statement]))
    roles = {site.role for site in libraries.calls if site.call in parts}
    if not roles.isdisjoint(READS_INPUT):
        return False
    if any(libraries.waits_for_player(p.func) for p in parts if isinstance(p, ast.Call)):
        return True
    loops = (part for part in parts if isinstance(part, (ast.For, ast.While)))
    inside = index.parts_behind(loops)
    calls = (part for part in inside if isinstance(part, ast.Call))
    return Role.SLEEP in roles or any(_shows_frame(index, libraries, call) for call in calls)


def _shows_frame(index: Index, libraries: Libraries, call: ast.Call) -> bool:
    if "turtle" in index.libraries:
        is_hidden = "tracer" in index.calls_named
        return last_name(call.func) in (("update",) if is_hidden else MOVES_TURTLE)
    return not call.args and libraries.path_of(call.func) in SHOWS_FRAME
