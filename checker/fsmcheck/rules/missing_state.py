"""The table has a state that the code lacks.

Case, accents, `_` and a prefix that all your constants share do not matter: `DURUM_BITIS` and
"bitiş" both count as `bitis`.

Bad, for a table with `paused`:

    MENU, PLAYING = "menu", "playing"

Good, together with the steps into it and out of it:

    MENU, PLAYING, PAUSED = "menu", "playing", "paused"
"""

from collections.abc import Iterator

from fsmcheck.findings import Finding
from fsmcheck.language import say
from fsmcheck.rules import phrases
from fsmcheck.rules.case import Case
from fsmcheck.rules.reasons.dead_steps import Why, dead_step
from fsmcheck.rules.reasons.obstacles import why_dead
from fsmcheck.rules.reasons.settled_tests import why_settled
from fsmcheck.tables.model import Row

RULE = "missing-state"


def check(case: Case) -> Iterator[Finding]:
    if case.comparison is None or case.table is None:
        return
    for name in case.comparison.missing_states:
        rows = tuple(row for row in case.table.rows if name in (row.source, row.target))
        entering = (row for row in rows if row.target == name)
        reasons = (why_settled(case, row) or _why_astray(case, row) for row in entering)
        why = next(filter(None, reasons), None)
        add = say("Add a constant for `{state}`, and the steps in the rows above.", state=name)
        yield case.finding(
            RULE,
            why.node if why else phrases.start_of(case),
            say("The table has the state `{state}`, but the code does not.", state=name),
            notes=phrases.row_notes(rows),
            hint=why.hint if why else add,
            rows=rows,
        )


def _why_astray(case: Case, row: Row) -> Why | None:
    """The only line that names the state stores it in another variable."""
    step, focus = dead_step(case, row), case.analysis.focus
    is_astray = step and focus and case.index.symbols.get(step.target) is not focus.symbol
    return why_dead(case, step) if step and is_astray else None
