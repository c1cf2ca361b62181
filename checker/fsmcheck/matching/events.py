"""Does a cause in the script hold an event of the table?"""

import ast
from collections.abc import Iterator

from fsmcheck.analysis.index import Index
from fsmcheck.analysis.inputs import InputSet
from fsmcheck.analysis.reach import key_in
from fsmcheck.analysis.syntax import children, is_bool, is_number, last_name, text_of, words
from fsmcheck.analysis.ways import Trigger
from fsmcheck.keys import ANY_KEY
from fsmcheck.matching.wanted import forms_of
from fsmcheck.spelling import fold, spellings, without_button, words_in
from fsmcheck.tables.model import Event, Guard, Row, Table

CLICK, QUIT = "<click>", "<quit>"


def inputs_of(event: Event | InputSet) -> list[str]:
    """Each key, and the click and the closing of the window, that is in it."""
    return [*event.keys, *[CLICK] * event.click, *[QUIT] * event.quit]


def has_input(inputs: InputSet, one: str) -> bool:
    if one in (CLICK, QUIT):
        return inputs.click if one == CLICK else inputs.quit
    return inputs.has_key(one)


def _digits_of(node: ast.AST) -> str:
    return ast.unparse(node) if is_number(node) else ""


def _titles(trigger: Trigger) -> tuple[str, ...]:
    """The names of the helpers and flags that it asks."""
    return tuple(last_name(getattr(site, "func", site)) for site in trigger.sites)


def _compared_variable(test: ast.AST) -> tuple[str, ...]:
    """The `winner` of `winner != ""`, which does not deny it as `winner != True` does."""
    if not isinstance(test, ast.Compare) or text_of(test.left):
        return ()
    other = test.comparators[0]
    return () if is_bool(other) or getattr(other, "value", 0) is None else words(test.left)


def _limits(trigger: Trigger, is_titled: bool) -> list[ast.AST]:
    """`if crashed():` is what its name says, whatever limit the helper asks about."""
    return [limit for limit in trigger.limits if limit in trigger.sites or not is_titled]


def _counts_reached(trigger: Trigger) -> Iterator[ast.AST]:
    """`deaths == LIVES` is a limit too. `level == LAST_LEVEL` says what its constant does."""
    for site in trigger.sites:
        if isinstance(site, ast.Compare) and last_name(site.left) in trigger.unclear:
            counter, bound = (words_in(last_name(s)) for s in (site.left, site.comparators[0]))
            if {*map(fold, counter)}.isdisjoint(map(fold, bound)):
                yield site


class Events:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.keys = {key for event in table.events.values() for key in event.keys}
        self._owners: dict[str, list[str]] = {}
        for name, event in table.events.items():
            for form in forms_of(event):
                self._owners.setdefault(form, []).append(name)
        self._named: dict[tuple[str, ...], frozenset[str]] = {}

    def named_in(self, names: tuple[str, ...]) -> frozenset[str]:
        """The table's events that these names stand for. A variable `x` is not the key X."""
        if names not in self._named:
            owners = (e for n in names for form in spellings(n) for e in self._owners.get(form, ()))
            self._named[names] = frozenset(e for e in owners if e not in self.table.events[e].keys)
        return self._named[names]

    def named_as_buttons(self, names: tuple[str, ...]) -> frozenset[str]:
        """`start_button` stands for the event `start`, and for `click_start`."""
        stems = tuple(map(without_button, names))
        forms = {form for stem in stems for form in spellings(stem)}
        clicks = (name for name, event in self.table.events.items() if event.click)
        return self.named_in(stems).union(n for n in clicks if forms & spellings(without_button(n)))

    def holds(self, trigger: Trigger, name: str) -> bool:
        event = self.table.events[name]
        if event.is_input:
            return any(has_input(trigger.inputs, one) for one in inputs_of(event))
        return name in self.named_in(trigger.names)

    def is_asked_in(self, index: Index, test: ast.expr, row: Row) -> bool:
        """Does the text of `test` have the row's event, one of its keys, or its guard?"""
        names, keys = words(test), self.table.events[row.event].keys
        guards = spellings(row.guard.name) if row.guard and row.guard.holds else frozenset()
        is_named = row.event in self.named_in(names) or any(spellings(n) & guards for n in names)
        parts = ast.walk(test)
        asked = (key_in(index, part) or text_of(part) or _digits_of(part) for part in parts)
        return is_named or any(key.lower() in keys for key in asked)

    @staticmethod
    def guard_agrees(trigger: Trigger, guard: Guard) -> bool | None:
        """None where the cause does not mention the guard, or leaves its sense open.

        `lives == 0` meets `not lives`. A table may also call that very test `lives`, so it does not
        speak against that guard. Nor does a bound, as in `waited > cooldown`.
        """
        forms = spellings(guard.name)
        mentions = [
            (holds, name in trigger.turned)
            for names, holds in ((trigger.names, True), (trigger.denied, False))
            for name in names
            if spellings(name) & forms and name not in trigger.unclear
        ]
        if any((holds != is_turned) == guard.holds for holds, is_turned in mentions):
            return True
        is_titled = any(spellings(title) & forms for title in _titles(trigger))
        limits = (*_limits(trigger, is_titled), *_counts_reached(trigger))
        bounds = (children(limit)[-1] for limit in limits)
        is_open = any(spellings(last_name(bound)) & forms for bound in bounds)
        return None if is_open or not mentions or any(turned for _, turned in mentions) else False

    def is_something_else(self, trigger: Trigger, name: str) -> bool:
        """Is this cause plainly not the event `name`, which is no input and which it lacks?"""
        if name in self.named_in(trigger.denied) and trigger.tests:
            asked = _limits(trigger, name in self.named_in(_titles(trigger)))
            measured = [*map(words, asked), *map(_compared_variable, trigger.sites[-1:])]
            is_measured = any(name in self.named_in(names) for names in measured)
            if name in self.named_in(trigger.tests[-1]) and not is_measured:
                return True  # `if not crashed():`
        limits = map(words, _limits(trigger, bool(self.named_in(_titles(trigger)))))
        if any(not self._is_guard(limit, name) for limit in limits) and not self._fits_row(trigger):
            return False  # `hunger > 200` is not the event `hunger`, and may be any other
        if not all(self.named_in(test) or self._is_guard(test) for test in trigger.tests):
            return False
        others = tuple(n for n in trigger.denied if not any(n in test for test in trigger.tests))
        is_typing = trigger.inputs.keys == (ANY_KEY,) and bool(trigger.tests)
        if is_typing and others and not self.named_in(others):
            return False  # what was typed has failed a test above that of the guard
        is_bound_key = bool(self.keys and trigger.inputs.keys)
        return is_bound_key or bool(self.named_in(trigger.names))

    def _fits_row(self, trigger: Trigger) -> bool:
        """It is some row's event, with that row's guard."""
        rows = (row for row in self.table.rows if self.holds(trigger, row.event))
        return any(row.guard and self.guard_agrees(trigger, row.guard) for row in rows)

    def _is_guard(self, names: tuple[str, ...], event: str = "") -> bool:
        """Of any row, or of one for this event."""
        rows = (row for row in self.table.rows if event in ("", row.event))
        guards = {form for row in rows if row.guard for form in spellings(row.guard.name)}
        return any(spellings(name) & guards for name in names)
