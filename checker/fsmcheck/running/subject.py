"""The script to be run, and what reading has found out about it."""

import ast
import enum
import os
import reprlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from fsmcheck.machine import Machine
from fsmcheck.results import Result
from fsmcheck.source import Source, parse_script
from fsmcheck.spelling import spellings
from fsmcheck.tables.model import Table

_OTHER_FRAMEWORKS = {"pgzrun", "pgzero", "arcade", "pyxel", "turtle"}


@dataclass(frozen=True)
class Subject:
    """While it runs, a state goes by the table's name for it, or the script's without a table."""

    files: Mapping[str, str]  # absolute paths to the names in reports; the script is first
    machine: Machine | None
    table: Table | None
    state_names: Mapping[str, str]
    home: str  # the file that holds the state

    @classmethod
    def of(cls, result: Result) -> "Subject":
        names = (result.started_by or result.script, result.script, *result.modules)
        files = {os.path.abspath(name): name for name in names}
        home = os.path.abspath(result.machine.holder.place.file) if result.machine else ""
        return cls(files, result.machine, result.table, dict(result.state_names), home)

    @property
    def script(self) -> str:
        return next(iter(self.files))

    @cached_property
    def sources(self) -> dict[str, Source]:
        """By absolute path."""
        return {path: parse_script(Path(path)) for path in self.files}

    @cached_property
    def states(self) -> frozenset[str]:
        if self.table:
            return frozenset(self.table.states)
        return frozenset(self.machine.states if self.machine else ())

    def nodes(self) -> Iterator[ast.AST]:
        for source in self.sources.values():
            yield from ast.walk(source.tree)

    @cached_property
    def imports(self) -> set[str]:
        imported = set()
        for node in self.nodes():
            if isinstance(node, ast.Import):
                imported |= {alias.name.partition(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and node.module:
                imported.add(node.module.partition(".")[0])
        return imported

    def is_pygame(self) -> bool:
        return "pygame" in self.imports and self.imports.isdisjoint(_OTHER_FRAMEWORKS)

    def code_at(self, file: str, line: int) -> str:
        lines = self.sources[file].lines if file in self.sources else []
        return lines[line - 1] if 0 < line <= len(lines) else ""

    def state_called(self, name: str) -> str:
        """The running name of one of the machine's states."""
        if name in self.state_names or not self.table:
            return self.state_names.get(name, name)
        return repr(name)

    def value_shown(self, state: str) -> str:
        """A lone boolean reads as `game_over = False`, and not as `game_over = playing`."""
        for name, known in self.machine.states.items() if self.machine else ():
            if isinstance(known.value, bool) and self.state_called(name) == state:
                return str(known.value)
        return state

    def name_of(self, value: object) -> str:
        """The state that a running script's `value` is. What is not in `states` is none."""
        words = _words_for(value)
        for name, known in self.machine.states.items() if self.machine else ():
            if known.value is not None and isinstance(value, str | int | float | tuple):
                if known.value == value:
                    return self.state_called(name)
            elif not isinstance(value, str) and words[0] in (*known.constants[:1], name):
                return self.state_called(name)
        if name_in_table := self._unmatched_state(words):
            return name_in_table
        return reprlib.repr(value) if isinstance(value, str) else words[0]

    def _unmatched_state(self, words: list[str]) -> str | None:
        """A state that only a computed value reaches was not matched by reading."""
        forms = frozenset().union(*map(spellings, words))
        for state in self.table.states.values() if self.table else ():
            is_free = state.name not in self.state_names.values()
            if is_free and any(forms & spellings(name) for name in (state.name, *state.aliases)):
                return state.name
        return None


def _words_for(value: object) -> list[str]:
    """What a value may be called, the best name first."""
    if isinstance(value, enum.Enum):
        return [str(value.name), str(value.value)]
    if value is None or isinstance(value, str | int | float):
        return [str(value)]
    if isinstance(value, list | tuple | set | dict):
        return [reprlib.repr(value)]
    return [str(getattr(value, "__name__", type(value).__name__))]
