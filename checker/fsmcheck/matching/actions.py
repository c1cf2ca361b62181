"""What is wrong with the calls of the table's `do`, `avoid` and `runs` functions."""

import ast
from typing import NamedTuple

from fsmcheck.analysis.ways import Trigger, Way
from fsmcheck.tables.model import Row


class Skipped(NamedTuple):
    """A step that does not call its row's function."""

    row: Row
    way: Way
    function: str


class Unheeded(NamedTuple):
    """A row that keeps its state, and whose event does not call its function."""

    row: Row
    function: str
    inputs: tuple[str, ...] = ()  # those that do not
    instead: tuple[ast.AST, Trigger] | None = None  # a call of it for something else
    leaving: Way | None = None  # the step that always comes with it


class Actions:
    def __init__(self) -> None:
        self.called: set[str] = set()  # in any state, by their folded names
        self.skipped: list[Skipped] = []
        self.unheeded: list[Unheeded] = []
        self.not_avoided: dict[tuple[ast.AST, str], list[Row]] = {}
        self.not_running: list[tuple[str, str]] = []  # state, function
        self.running_elsewhere: dict[tuple[ast.AST, str], dict[str, None]] = {}

    def are_right(self) -> bool:
        missing = self.skipped or self.unheeded or self.not_running
        return not (missing or self.not_avoided or self.running_elsewhere)
