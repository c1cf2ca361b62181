"""A transition table that has been read and found sound."""

from collections.abc import Mapping
from typing import NamedTuple

from fsmcheck.findings import Place


class State(NamedTuple):
    name: str
    label: str  # the name, where the table gives no label
    place: Place
    aliases: tuple[str, ...] = ()
    runs: tuple[str, ...] = ()


class Event(NamedTuple):
    name: str
    label: str  # the name, where the table gives no label
    place: Place
    keys: tuple[str, ...] = ()  # pygame's names in lower case without K_, or "any"
    click: bool = False
    quit: bool = False
    aliases: tuple[str, ...] = ()

    @property
    def is_input(self) -> bool:
        return bool(self.keys) or self.click or self.quit


class Guard(NamedTuple):
    name: str
    holds: bool = True  # False for `not NAME`

    def __str__(self) -> str:
        return self.name if self.holds else f"not {self.name}"

    def opposite(self) -> "Guard":
        return Guard(self.name, not self.holds)


class Row(NamedTuple):
    """One transition. A written row with a list or `*` in `from` gives several, at one place."""

    source: str
    event: str
    target: str
    place: Place
    guard: Guard | None = None
    do: tuple[str, ...] = ()
    avoid: tuple[str, ...] = ()


class Rubric(NamedTuple):
    points: float = 100
    costs: Mapping[str, float] = {}


class Table(NamedTuple):
    path: str
    text: str
    initial: str
    initial_place: Place
    states: Mapping[str, State]  # every state, declared or not, in order of appearance
    events: Mapping[str, Event]  # every event, likewise
    rows: tuple[Row, ...]
    final: frozenset[str] = frozenset()  # includes `exit`
    exit: str | None = None
    variable: str | None = None
    title: str = ""
    description: str = ""
    rubric: Rubric = Rubric()


def functions_in(table: Table) -> list[str]:
    """Each `do`, `avoid` and `runs` as it is written, repeats included."""
    in_rows = [name for row in table.rows for name in (*row.do, *row.avoid)]
    return in_rows + [name for state in table.states.values() for name in state.runs]
