"""Functions that are used as values, and calls whose callee is only known at run time."""

import ast
from functools import cached_property

from fsmcheck.analysis.frameworks import TIMERS, Role
from fsmcheck.analysis.index import Index
from fsmcheck.analysis.owners import sole_owner
from fsmcheck.analysis.roles import Libraries
from fsmcheck.analysis.scopes import Scope, Symbol, Write
from fsmcheck.analysis.syntax import elements

PLAIN_DECORATORS = frozenset({"staticmethod", "classmethod", "property", "setter", "dataclass"})
_NEVER_CALLED = (ast.Constant, ast.JoinedStr, ast.BinOp, ast.Compare, ast.UnaryOp)


class Indirection:
    def __init__(self, index: Index, libraries: Libraries) -> None:
        self._index = index
        self._libraries = libraries
        self._escapes: dict[Scope, list[tuple[ast.AST, ast.stmt]]] = {}
        self._held: dict[Symbol, set[Scope] | None] = {}

    @cached_property
    def calls(self) -> list[tuple[ast.Call, ast.stmt]]:
        return [site for site in self._index.calls.values() if self.is_indirect(site[0])]

    @cached_property
    def functions(self) -> list[Scope]:
        """Those that any of `calls` may call."""
        return [s for s in self._index.scopes.values() if s.is_function and self.escapes(s)]

    def is_indirect(self, call: ast.Call) -> bool:
        symbol = self._index.symbols.get(call.func)
        if symbol is None or not isinstance(call.func, (ast.Name, ast.Attribute)):
            return not isinstance(call.func, ast.Name)
        if symbol.path or len(symbol.writes) == len(symbol.definitions):
            return False
        if symbol.scope is not None:
            return True
        if owner := sole_owner(self._index, call.func):
            assigned = (write.target for write in symbol.writes if write.kind != "definition")
            if all(sole_owner(self._index, target) not in (owner, None) for target in assigned):
                return False
        return not self._libraries.path_of(call.func) and self._may_hold_function(symbol)

    def calls_of(self, function: Scope) -> list[tuple[ast.Call, ast.stmt]]:
        """Those of `calls` that may call `function`."""
        return [site for site in self.calls if self._may_be(site[0].func, function)]

    def timers_of(self, function: Scope) -> list[tuple[ast.Call, ast.stmt]]:
        """The calls that may start or stop a timer for `function`."""
        has_threads = "threading" in self._index.libraries
        cancels = self._index.calls_named.get("cancel", []) if has_threads else []
        if "animate" in self._index.calls_named:
            cancels = cancels + self._index.calls_named.get("stop", [])
        return cancels + [
            (call, statement)
            for role, call, statement in self._libraries.calls
            if role in TIMERS
            if any(
                self._may_be(a, function) for a in (*call.args, *(k.value for k in call.keywords))
            )
        ]

    def _may_be(self, node: ast.expr, function: Scope) -> bool:
        if isinstance(node, (ast.Lambda, *_NEVER_CALLED)):
            return node is function.node
        symbol = self._index.symbols.get(node)
        if symbol and symbol not in self._held:
            self._held[symbol] = self._functions_held_by(symbol)
        held = self._held[symbol] if symbol else None
        return held is None or function in held

    def _functions_held_by(self, start: Symbol) -> set[Scope] | None:
        """None unless functions are plainly handed on to it, from one name to the next."""
        symbols = [start]
        for symbol in symbols:
            if not symbol.writes or not all(map(self._is_plain, symbol.writes)):
                return None
            for value in self._index.values_of(symbol):
                source = self._index.symbols.get(value)
                if isinstance(value, ast.Subscript) or not (
                    source or isinstance(value, ast.Constant)
                ):
                    return None
                symbols += [source] if source and source not in symbols else []
        return {function for symbol in symbols for function in symbol.definitions}

    def _is_plain(self, write: Write) -> bool:
        if write.kind == "definition":
            defined = self._index.scopes[write.target]
            return defined.is_function and not defined.decorators
        if write.kind == "parameter":
            return not self.escapes(write.scope) and not write.scope.decorators
        return write.kind == "assign" and not write.scope.is_class

    def is_only_run_by_framework(self, node: ast.AST) -> bool:
        """`update` in `pyxel.run(update, draw)`."""
        return any(c.role is Role.MAIN_LOOP and node in c.call.args for c in self._libraries.calls)

    def escapes(self, function: Scope) -> list[tuple[ast.AST, ast.stmt]]:
        """Where `function` is used as a value, to be called from who knows where."""
        if function not in self._escapes:
            self._escapes[function] = self._find_escapes(function)
        return self._escapes[function]

    def arguments_for(self, parameter: Symbol, function: Scope) -> list[ast.expr]:
        """What may be passed for `parameter` where its function is called as a value."""
        index, escapes = self._index, self.escapes(function)
        if not escapes:
            return []
        partials = [call for call, _ in index.calls_named.get("partial", ())]
        calls = [call for call, _ in self.calls]
        if partials or any(self._is_unbound(node, function) for node, _ in escapes):
            return [a for c in calls + partials for a in (*c.args, *(k.value for k in c.keywords))]
        if function.is_method and function.parameters[:1] == [parameter]:
            return []  # it comes with the method
        return [argument for call in calls for argument in index.arguments_for(parameter, call)]

    def _is_unbound(self, node: ast.AST, function: Scope) -> bool:
        """`Game.start`, which is still to be given its object."""
        holder = self._index.symbols.get(getattr(node, "value", node))
        is_plain = node is not function.node and function.name != "__init__"
        return function.is_method and is_plain and bool(holder and holder.definitions)

    def _find_escapes(self, function: Scope) -> list[tuple[ast.AST, ast.stmt]]:
        assert function.statement is not None
        index = self._index
        found: list[tuple[ast.AST, ast.stmt]] = [
            (node, statement)
            for node, statement in index.uses(function)
            if node not in index.calls and node not in index.holders
            if not isinstance(statement, ast.ClassDef) and node not in self._tested_classes
        ]
        is_decorated = not PLAIN_DECORATORS.issuperset(function.decorators)
        if not function.symbol or is_decorated or self._looks_up_by_name:
            found.append((function.node, function.statement))
        return found

    @cached_property
    def _tested_classes(self) -> set[ast.expr]:
        tests = (call for call, _ in self._index.calls_named.get("isinstance", ()))
        return {kind for call in tests for kinds in call.args[1:] for kind in elements(kinds)}

    @cached_property
    def _looks_up_by_name(self) -> bool:
        return any(
            not self._index.attribute_named_by(call)
            for name in ("getattr", "globals")
            for call, _ in self._index.calls_named.get(name, ())
        )

    def _may_hold_function(self, attribute: Symbol) -> bool:
        """A button's `text` does not make `font.text(...)` a call of the program's own."""
        symbols = [attribute]
        for symbol in symbols:
            values = self._index.values_of(symbol)
            if not values or any(write.scope.is_class for write in symbol.writes):
                return True  # it is filled in a way that is not seen here
            for value in values:
                source = self._index.symbols.get(value)
                if source is None or source.definitions or source.path:
                    if not isinstance(value, _NEVER_CALLED):
                        return True
                elif source not in symbols:
                    symbols.append(source)
        return False
