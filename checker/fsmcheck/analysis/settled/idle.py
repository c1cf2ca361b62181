"""Lines that never run, because nothing calls their function or fills their loop's list."""

import ast
import sys

from fsmcheck.analysis.frameworks import FRAMEWORKS
from fsmcheck.analysis.index import Index
from fsmcheck.analysis.roles import Libraries
from fsmcheck.analysis.scopes import Scope, Symbol
from fsmcheck.analysis.slicing.queues import makes_empty
from fsmcheck.analysis.syntax import called_by, required_parts
from fsmcheck.spelling import function_name

_BY_NAME = frozenset("exec eval globals locals vars getattr setattr".split())
_NOT_ADDING = ("remove", "pop", "discard", "clear", "sort", "reverse", "shuffle")


class Idleness:
    def __init__(self, index: Index, libraries: Libraries, wanted: frozenset[str]) -> None:
        """`wanted`: the table's functions. Where nothing calls one, that is the one finding."""
        self._index = index
        self._wanted = wanted
        self._callbacks = libraries.callbacks
        local = {name.partition(".")[0] for name in index.modules}
        known = FRAMEWORKS | sys.stdlib_module_names | local | {""}
        # Otherwise a function may be called, or a variable set, where the text does not show it.
        self.is_all_seen = known >= index.libraries and _BY_NAME.isdisjoint(index.calls_named)
        self._idle: dict[Scope | Symbol, bool] = {}

    def never_runs(self, line: ast.stmt) -> bool:
        held = (part for test in self._index.tests_true_at(line) for part in required_parts(test))
        if self.is_all_seen and any(map(self._is_switched_off, held)):
            return True
        loops = (outer for outer in self._index.around(line) if isinstance(outer, ast.For))
        return self._is_never_called(self._index.scope_of[line]) or any(
            self.unfilled_list(loop.iter) for loop in loops if not loop.orelse
        )

    def unfilled_list(self, search: ast.AST) -> Symbol | None:
        """The list or group that a loop or a test of collisions goes through, if it stays empty."""
        symbols = filter(None, map(self._index.symbols.get, ast.walk(search)))
        if not (self.is_all_seen and any(map(self._gets_nothing, symbols))):
            return None
        from fsmcheck.analysis.dormant.empty_lists import is_in_plain_view, list_of  # seldom needed

        listed = list_of(self._index, search)
        is_unfilled = listed and self._gets_nothing(listed)
        return listed if listed and is_unfilled and is_in_plain_view(self._index, listed) else None

    def _is_switched_off(self, test: ast.expr) -> bool:
        """`not god_mode`, where that is only ever True."""
        is_negated = isinstance(test, ast.UnaryOp) and isinstance(test.op, ast.Not)
        name = getattr(test, "operand", test)
        flag = self._index.symbols.get(name) if isinstance(name, ast.Name) else None
        values = self._index.values_of(flag) if flag and flag.is_constant else []
        return bool(values) and all(getattr(v, "value", None) is is_negated for v in values)

    def _gets_nothing(self, listed: Symbol) -> bool:
        if listed not in self._idle:
            self._idle[listed] = False  # while it is being asked
            changes = (change.statement for change in listed.mutations)
            adding = (line for line in changes if called_by(line) not in _NOT_ADDING)
            values = [write.value if write.kind == "assign" else None for write in listed.writes]
            is_empty = bool(values) and all(map(makes_empty, values))
            self._idle[listed] = is_empty and all(map(self.never_runs, adding))
        return self._idle[listed]

    def _is_never_called(self, function: Scope) -> bool:
        if function not in self._idle:
            self._idle[function] = False  # while it is being asked
            self._idle[function] = self._is_ours_to_call(function) and all(
                (isinstance(line, ast.Expr) and line.value is node) or self.never_runs(line)
                for node, line in self._index.uses(function)
            )
        return self._idle[function]

    def _is_ours_to_call(self, function: Scope) -> bool:
        if not (self.is_all_seen and function.is_function and function.symbol):
            return False
        is_special = function.decorators or function.name.startswith("__")
        is_inherited = function.owner is not None and function.owner.inherits("")
        is_named = function.name in self._callbacks or function_name(function.name) in self._wanted
        return not (is_special or is_inherited or is_named)
