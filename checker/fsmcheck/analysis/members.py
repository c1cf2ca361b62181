"""What is in a list of objects? In `for rock in rocks`, a call is then one of the rocks' own."""

import ast

from fsmcheck.analysis.index import Index
from fsmcheck.analysis.scopes import Scope, Symbol
from fsmcheck.analysis.syntax import TAKING_OUT, called_by, copied_from

_ADDING = ("append", "insert")


class _NotPlain(Exception):
    pass


def classes_of_loop_variables(index: Index) -> dict[Symbol, list[Scope | str]]:
    found: dict[Symbol, list[Scope | str]] = {}
    if not any(scope.is_class for scope in index.scopes.values()):
        return found
    for symbol in index.scoped_symbols():
        if any(isinstance(write.statement, ast.For) for write in symbol.writes):
            try:
                classes = _Search(index).of_variable(symbol)
            except _NotPlain:
                continue
            if classes:
                found[symbol] = list(dict.fromkeys(classes))
    return found


class _Search:
    """Each method raises _NotPlain unless the text shows every class that it may be."""

    def __init__(self, index: Index) -> None:
        self._index = index
        self._seen: set[Symbol] = set()

    def of_variable(self, symbol: Symbol) -> list[Scope | str]:
        found: list[Scope | str] = []
        for write in symbol.writes if self._is_new(symbol) else ():
            if write.value is None or write.kind not in ("assign", "part"):
                raise _NotPlain
            found += self._in(write.value) if write.kind == "part" else self._of(write.value)
        return found

    def _is_new(self, symbol: Symbol | None) -> bool:
        if symbol is None or not symbol.writes:
            raise _NotPlain
        is_new = symbol not in self._seen
        self._seen.add(symbol)
        return is_new

    def _of(self, node: ast.expr) -> list[Scope | str]:
        """The classes of one object."""
        made = self._index.symbols.get(node.func) if isinstance(node, ast.Call) else None
        if made and made.definitions and all(scope.is_class for scope in made.definitions):
            return list(made.definitions)
        if node not in self._index.symbols:
            raise _NotPlain
        return self._index.makers_of(node) or self.of_variable(self._index.symbols[node])

    def _in(self, node: ast.expr) -> list[Scope | str]:
        """The classes of a list's members."""
        if isinstance(node, (ast.List, ast.Tuple)):
            return [made for member in node.elts for made in self._of(member)]
        if isinstance(node, ast.ListComp):
            return self._of(node.elt)
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add):
            return self._in(node.left) + self._in(node.right)
        if original := copied_from(node):
            return self._in(original)
        symbol = self._index.symbols.get(node)
        return self._in_variable(symbol) if self._is_new(symbol) and symbol else []

    def _in_variable(self, symbol: Symbol) -> list[Scope | str]:
        found: list[Scope | str] = []
        for write in symbol.writes:
            if write.value is None or write.kind not in ("assign", "update"):
                raise _NotPlain
            found += self._in(write.value)
        for statement, parts, _ in symbol.mutations:
            if called_by(statement) in _ADDING:
                found += self._of(parts[-1])
            elif called_by(statement) not in (*TAKING_OUT, "clear") and len(parts) > 1:
                raise _NotPlain
        return found
