"""A timer that is set on the way into a state, and is the only way out of it, rings only there.

The interpreter also finds it ringing elsewhere, after two tests of data that hold in one frame.
"""

import ast

from fsmcheck.analysis.dormant.alarms import given_to_timers
from fsmcheck.analysis.scopes import Scope
from fsmcheck.analysis.summary import Analysis
from fsmcheck.analysis.syntax import blocks
from fsmcheck.analysis.values import lasting_key


def homes_of_timers(analysis: Analysis) -> dict[Scope, object]:
    """Each such timer's function with its state, where it takes a step from another too."""
    homes = {}
    for function, lines in _set_by(analysis).items():
        targets = {target for line in lines for target in _entered_beside(analysis, line) or [""]}
        timed = [way for way in analysis.changes if function.name in way.trigger.names]
        home = targets.pop()
        leaving = (way for way in analysis.changes if way.source == home)
        if home and not targets and all(way in timed for way in leaving):
            if {way.source for way in timed} > {home}:
                sources = (step.source for step in analysis.facts.steps)
                homes[function] = next(
                    lasting_key(s) for s in sources if analysis.name_of(s) == home
                )
    return homes


def _set_by(analysis: Analysis) -> dict[Scope, list[ast.stmt]]:
    """The functions that are only ever given to a timer which rings once."""
    given = given_to_timers(analysis).items()
    return {f: lines for f, lines in given if len(lines) == len(analysis.index.uses(f))}


def _may_go_elsewhere(analysis: Analysis, line: ast.stmt) -> bool:
    """`lives -= 1` beside the timer, and `if lives == 0:` after it: that is no coincidence."""
    assert analysis.focus is not None
    index, block = analysis.index, analysis.index.block_of(line)
    others = [write for write in analysis.focus.symbol.writes if write.statement not in block]
    if not {write.target for write in others}.isdisjoint(index.parts_behind(block)):
        return True
    around = (s for holder in (line, *index.around(line)) for s in index.block_of(holder))
    changes = index.parts_behind(s for s in around if not blocks(s))
    counters = {
        index.symbols[part] for part in changes for w in index.writes_at(part) if w.kind == "update"
    }
    held = set(index.tests_around(line))
    tests = (t for w in others for t in index.tests_around(w.statement) if t not in held)
    return not counters.isdisjoint(map(index.symbols.get, index.parts_behind(tests)))


def _entered_beside(analysis: Analysis, line: ast.stmt) -> list[str]:
    """Nothing where the line also runs in the state that it leads to, and so sets many timers."""
    index = analysis.index
    block = index.block_of(line)
    if _may_go_elsewhere(analysis, line):
        return []
    ways = (*analysis.changes, *analysis.stays)
    beside = [w for w in ways if any(s.statement in block for s in index.writes_at(w.assignment))]
    return [] if any(way.source == way.target for way in beside) else [way.target for way in beside]
