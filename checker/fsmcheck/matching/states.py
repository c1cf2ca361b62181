"""Pair the script's states with the table's: by name, and failing that by their place."""

from collections import Counter
from itertools import permutations
from typing import NamedTuple

from fsmcheck.analysis.constants import declared_constants
from fsmcheck.analysis.summary import Analysis
from fsmcheck.analysis.ways import Way
from fsmcheck.matching.events import Events
from fsmcheck.matching.wanted import forms_of
from fsmcheck.spelling import Affixes, shared_affixes, spellings
from fsmcheck.tables.model import Row, State, Table

_MOST_ALIKE = 4


class Pairing(NamedTuple):
    names: dict[str, str]  # the script's name to the table's
    renamed: tuple[str, ...]  # the script's states that were paired by their place
    unclear: tuple[str, ...] = ()  # those that would fit in each other's place as well


def pair_states(analysis: Analysis, table: Table, events: Events) -> Pairing:
    values = [state.value for state in analysis.states.values()]
    if any(isinstance(value, bool) for value in values) and {False, True}.issuperset(values):
        return Pairing(_pair_boolean(analysis, table, events), ())
    names = pair_by_name(analysis, table)
    by_place, unclear = _pair_by_place(analysis, table, events, names)
    renamed = tuple(name for name in by_place if name not in unclear)
    return Pairing({**names, **by_place}, renamed, tuple(unclear))


def _pair_boolean(analysis: Analysis, table: Table, events: Events) -> dict[str, str]:
    """The first value is `initial`, unless the steps fit only the other way round."""
    others = [name for name in table.states if name != table.initial]
    others = [name for name in others if name != table.exit] or others
    start = next(iter(analysis.initial), None)
    if len(others) != 1 or start is None:
        return {}

    def pairing(first: str, second: str) -> dict[str, str]:
        return {name: first if name == start else second for name in analysis.states}

    def fits(names: dict[str, str]) -> bool:
        return any(
            (names[way.source], names[way.target]) == (row.source, row.target)
            and events.holds(way.trigger, row.event)
            for way in analysis.changes
            for row in table.rows
        )

    usual, turned = pairing(table.initial, others[0]), pairing(others[0], table.initial)
    is_whole = len({way.source for way in analysis.changes}) == 2
    return turned if is_whole and not fits(usual) and fits(turned) else usual


def pair_by_name(analysis: Analysis, table: Table) -> dict[str, str]:
    states = sorted(analysis.states.values(), key=lambda state: -len(state.mentions))
    values = [(s.name, str(s.value)) for s in states if s.value is not None]
    constants = [(s.name, name) for s in states for name in s.constants]
    constants += [(s.name, s.name) for s in states if s.name.isidentifier() and not s.constants]
    owner = {form: name for name, state in table.states.items() for form in forms_of(state)}
    names = {name: text for name, text in values if text in table.states and text == name}
    taken = set(names.values())
    if len(names) == len(states):
        return names
    texts = [(name, text) for name, text in values if name == text]
    numbers = [pair for pair in values if pair not in texts]
    firsts = [(s.name, s.constants[0]) for s in states if s.constants]
    for pairs in (
        texts,
        constants,
        _stems(constants, shared_affixes(text for _, text in firsts)),
        _stems(texts, shared_affixes(text for _, text in texts)),
        numbers,
    ):
        for name, text in pairs:
            found = (owner.get(form) for form in sorted(spellings(text)))
            match = next(filter(None, found), None)
            if match and name not in names and match not in taken:
                names[name] = match
                taken.add(match)
    return names


def _stems(pairs: list[tuple[str, str]], affixes: Affixes) -> list[tuple[str, str]]:
    return [(name, stem) for name, text in pairs for stem in affixes.stems(text)]


def _pair_by_place(
    analysis: Analysis, table: Table, events: Events, by_name: dict[str, str]
) -> tuple[dict[str, str], list[str]]:
    """Grow the pairing outwards from what is known, where the evidence points one way only."""
    names = dict(by_name)
    if len(names) in (len(analysis.states), len(table.states)):
        return {}, []
    while new := _clear_favourites(_evidence(analysis, table, events, names)):
        names.update(new)
    if guess := _one_of_several_that_fit(analysis, table, names):
        return {name: names[name] for name in names if name not in by_name} | guess, list(guess)
    ways = {(names.get(way.source), names.get(way.target)) for way in analysis.changes}
    fitting = {
        name: match
        for name, match in names.items()
        if name not in by_name and _mostly_fits(match, table, ways)
        if match != table.exit or name not in analysis.lasting
        if not _misses_its_constant(analysis, name, table.states[match])
    }
    return fitting, []


def _one_of_several_that_fit(
    analysis: Analysis, table: Table, names: dict[str, str]
) -> dict[str, str]:
    """The states 2 and 3 are `won` and `lost`, and nothing tells which is which."""
    own = [name for name in analysis.states if name not in names]
    free = [name for name in table.states if name not in (*names.values(), table.exit)]
    if not 1 < len(own) == len(free) <= _MOST_ALIKE or any(table.states[s].runs for s in free):
        return {}
    rows = {(r.source, r.target) for r in table.rows if r.target not in (r.source, table.exit)}

    def fits(guess: dict[str, str]) -> bool:
        every = names | guess
        ways = {(every[way.source], every[way.target]) for way in analysis.changes}
        return {way for way in ways if way[1] != table.exit} == rows

    guesses = (dict(zip(own, order, strict=True)) for order in permutations(free))
    fitting = list(filter(fits, guesses))
    return fitting[0] if fitting[1:] else {}


def _misses_its_constant(analysis: Analysis, name: str, state: State) -> bool:
    """A count comes to 0, and the script's own constant for that state is 4."""
    own = analysis.states[name]
    has_constants = any(other.constants for other in analysis.states.values())
    if own.constants or type(own.value) is not int or not has_constants:
        return False
    numbers = (c for c in declared_constants(analysis.index) if type(c.value) is int)
    return any(c.value != own.value and spellings(c.name) & forms_of(state) for c in numbers)


def _evidence(
    analysis: Analysis, table: Table, events: Events, names: dict[str, str]
) -> Counter[tuple[str, str]]:
    taken = set(names.values())
    clues: dict[tuple[str, str, Row], int] = {}
    leaving: dict[str, list[Row]] = {}
    entering: dict[str, list[Row]] = {}
    for row in table.rows:
        if row.target not in taken:
            leaving.setdefault(row.source, []).append(row)
        if row.source not in taken:
            entering.setdefault(row.target, []).append(row)

    def note(name: str, match: str, row: Row, way: Way) -> None:
        weight = 3 if events.holds(way.trigger, row.event) else 1
        weight += bool(row.guard and events.guard_agrees(way.trigger, row.guard))
        clues[name, match, row] = max(weight, clues.get((name, match, row), 0))

    for way in analysis.changes:
        if way.source in names and way.target not in names:
            for row in leaving.get(names[way.source], ()):
                note(way.target, row.target, row, way)
        elif way.target in names and way.source not in names:
            for row in entering.get(names[way.target], ()):
                note(way.source, row.source, row, way)
    evidence: Counter[tuple[str, str]] = Counter()
    for (name, match, _), weight in clues.items():
        evidence[name, match] += weight
    for name in list(analysis.initial)[:1]:
        if name not in names and table.initial not in taken:
            evidence[name, table.initial] += 3
    return evidence


def _clear_favourites(evidence: Counter[tuple[str, str]]) -> dict[str, str]:
    """The best-founded pairs in which each side prefers the other to all the rest."""
    rivals: dict[tuple[int, str], list[int]] = {}
    for pair, weight in evidence.items():
        for side in enumerate(pair):
            rivals.setdefault(side, []).append(weight)
    clear = {
        pair: weight
        for pair, weight in evidence.items()
        if all(sum(other >= weight for other in rivals[side]) == 1 for side in enumerate(pair))
    }
    best = max(clear.values(), default=0)
    return {name: match for (name, match), weight in clear.items() if weight == best}


def _mostly_fits(state: str, table: Table, ways: set[tuple[str | None, str | None]]) -> bool:
    rows = {(r.source, r.target) for r in table.rows if state in (r.source, r.target)} - {
        (state, state)
    }
    own = {way for way in ways if state in way}
    return 2 * len(rows & own) >= max(len(rows), len(own))
