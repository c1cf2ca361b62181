"""Everything that a rule may look at."""

import ast
from collections.abc import Callable

from fsmcheck.analysis.owners import variable_holding
from fsmcheck.analysis.summary import Analysis
from fsmcheck.analysis.syntax import position
from fsmcheck.analysis.values import Value
from fsmcheck.analysis.ways import Way
from fsmcheck.findings import Finding, Note, Place, Severity
from fsmcheck.matching.comparison import Comparison
from fsmcheck.tables.model import Row, Table


class Case:
    def __init__(
        self, analysis: Analysis, table: Table | None, comparison: Comparison | None, strict: bool
    ) -> None:
        self.analysis = analysis
        self.index = analysis.index
        self.program = analysis.index.program
        self.table = table
        self.comparison = comparison  # None without a table, or without a state variable
        self.strict = strict
        # A rule that knows what was meant mends the syntax tree with one of these. The mended
        # script is judged again, so that what follows from the slip is not reported too.
        self.repairs: list[Callable[[], None]] = []

    def finding(
        self,
        rule: str,
        where: ast.AST | Place,
        message: str,
        *,
        hint: str,
        severity: Severity = "error",
        try_it: str = "",
        notes: tuple[Note, ...] = (),
        rows: tuple[Row, ...] = (),
        change: tuple[str, str] | None = None,
        presses: tuple[str, ...] = (),
    ) -> Finding:
        place = where if isinstance(where, Place) else self.program.place(where)
        code = self.program.line_at(place)
        if isinstance(where, ast.AST) and "`self." in hint and position(where)[0] == place.line:
            hint = self._as_written_at(where, hint)
        return Finding(
            rule, severity, place, message, hint, code, notes, try_it, rows, change, presses
        )

    def _as_written_at(self, node: ast.AST, hint: str) -> str:
        """`self.state` is `game.state` outside its class: as the nearest line there has it.

        Not in a hint that also quotes another of the object's fields, and so is about a method.
        """
        variable = f"`{self.analysis.variable} "
        if hint.count("`self.") != hint.count(variable):
            return hint
        return hint.replace(variable, f"`{self.state_near(node)} ")

    def state_near(self, node: ast.AST) -> str:
        """How the code round `node` reaches the state: `self.state`, or `game.state` outside."""
        index, focus, variable = self.index, self.analysis.focus, self.analysis.variable
        if focus is None:
            return variable
        functions = (s for s in index.scopes.values() if node in ast.walk(s.node))
        scope = [None, *functions][-1]  # the innermost
        uses = [*((w.target, w.statement) for w in focus.symbol.writes), *focus.symbol.reads]
        beside = (use for use, line in uses if index.scope_of[line] is scope)
        written = (use for use in beside if use not in self.program.moved)
        own = [u for u in written if isinstance(u, ast.Attribute) and focus.is_named_by(index, u)]
        nearest = min(own, key=lambda use: abs(use.lineno - position(node)[0]), default=None)
        if nearest:
            return self.program.text(nearest)
        holder = None if scope and scope.owner else variable_holding(index, focus.owner)
        return variable.replace("self.", f"{holder}.", 1) if holder else variable

    def note(self, node: ast.AST, text: str) -> Note:
        return Note(self.program.place(node), text)

    def shown(self, state: str) -> str:
        """A script's state by the table's name, where it has one."""
        return self.comparison.names.get(state, state) if self.comparison else state

    def shown_value(self, value: Value | None) -> str:
        """The same for a value that the state variable holds."""
        return self.shown(self.analysis.name_of(value) or "")

    def way_for(self, row: Row, ways: list[Way]) -> Way | None:
        """The first that goes between the row's states."""
        ends = (row.source, row.target)
        return next((w for w in ways if (self.shown(w.source), self.shown(w.target)) == ends), None)

    def rows_between(self, source: str, target: str | None) -> list[Row]:
        rows = self.table.rows if self.table else ()
        return [row for row in rows if (row.source, row.target) == (source, target)]
