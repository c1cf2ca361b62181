"""What the analysis needs to know of a table."""

from fsmcheck.analysis.focus import Wanted
from fsmcheck.spelling import function_name, spellings
from fsmcheck.tables.model import Event, State, Table, functions_in


def forms_of(named: State | Event) -> frozenset[str]:
    """Every spelling that stands for a state or an event."""
    return spellings(named.name).union(*map(spellings, named.aliases))


def wanted_by(table: Table | None) -> Wanted:
    if table is None:
        return Wanted()
    staying = (table.events[row.event] for row in table.rows if row.source == row.target)
    guards = (row.guard.name for row in table.rows if row.guard)
    return Wanted(
        states=tuple(map(forms_of, table.states.values())),
        variable=table.variable,
        functions=frozenset(map(function_name, functions_in(table))),
        events=frozenset().union(*map(forms_of, staying)),
        causes=frozenset().union(*map(forms_of, table.events.values()), *map(spellings, guards)),
        has_exit=table.exit is not None,
    )
