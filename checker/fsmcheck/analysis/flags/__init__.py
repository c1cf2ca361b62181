"""Find booleans that together hold the phase of a game. Their names play no part.

booleans             the candidates
calls, work, gates   what each statement does, and which flags' values it needs (`survey`)
innocence, things    held keys, the loop's own flag, requests, a sprite's facts: set aside
roles                how much of the update and of the drawing hangs on each that is left
ties, endings, swaps signs that two of those belong together; `excuses` has the signs against
phases               the largest group that does
clash                a combination that means nothing, and the way to it
"""

import ast

from fsmcheck.analysis.flags.booleans import find_booleans, is_plainly_innocent
from fsmcheck.analysis.flags.model import FlagValue, PhaseFlags
from fsmcheck.analysis.focus import starts_boolean
from fsmcheck.analysis.index import Index
from fsmcheck.analysis.scopes import Symbol

__all__ = ["FlagValue", "PhaseFlags", "find_phase_flags"]


def find_phase_flags(
    index: Index, *, is_expected: bool = False, state: Symbol | None = None
) -> PhaseFlags | None:
    """`is_expected`: the script should have states, and no other variable holds them."""
    booleans = find_booleans(index)
    if state and len(booleans) > 1 and not starts_boolean(state):
        events = _events_of(index, state)
        booleans = [flag for flag in booleans if flag not in events]
    if len(booleans) < 2 or sum(not is_plainly_innocent(index, b) for b in booleans) < 2:
        return None
    # Most scripts stop above, and start sooner without the rest.
    from fsmcheck.analysis.flags.verdict import judge

    return judge(index, booleans, is_expected)


def _events_of(index: Index, state: Symbol) -> set[Symbol | None]:
    """In one state, `if not alive: state = OVER` hands its news to what holds the phase."""
    steps = {write.statement for write in state.writes}
    asking = {read.statement for read in state.reads}
    branches = (b for b in index.branches if isinstance(b, ast.If) and b.body[0] in steps)
    tests = (branch.test for branch in branches if not asking.isdisjoint(index.around(branch)))
    return {index.symbols.get(getattr(test, "operand", test)) for test in tests}
