"""The index knows one `state` for all objects and dicts. Which of its uses are about one thing?"""

import ast
from typing import NamedTuple

from fsmcheck.analysis.index import Index
from fsmcheck.analysis.owners import owner_of
from fsmcheck.analysis.scopes import Symbol
from fsmcheck.analysis.syntax import children, last_name, text_of

_NAMESPACE = "SimpleNamespace"


class Bearer(NamedTuple):
    """A family of classes, the namespaces, or dicts that one variable may hold."""

    is_dict: bool
    sources: frozenset[object]  # empty where the text does not show what it is
    uses: list[ast.AST]


def bearers_of(index: Index, field: Symbol) -> list[Bearer]:
    tracer = _Tracer(index, field)
    bearers: list[Bearer] = []
    for use in dict.fromkeys(
        (*(w.target for w in field.writes), *(read.node for read in field.reads))
    ):
        is_dict = tracer.is_entry(use)
        sources = tracer.dicts_behind(use) if is_dict else _makers_behind(index, use)
        new = Bearer(is_dict, sources, [use])
        for old in [b for b in bearers if b.is_dict == is_dict and _may_be_one(b, new)]:
            bearers.remove(old)
            new = Bearer(is_dict, old.sources | new.sources, old.uses + new.uses)
        bearers.append(new)
    return bearers


def _may_be_one(one: Bearer, other: Bearer) -> bool:
    return one.sources == other.sources or not one.sources.isdisjoint(other.sources)


def _makers_behind(index: Index, use: ast.AST) -> frozenset[object]:
    if use in index.scopes and (owner := index.scopes[use].parent):
        return frozenset([owner.lineage()[-1]])
    makers = index.makers_of(use.value) if isinstance(use, ast.Attribute) else None
    if isinstance(use, ast.keyword) or any(str(m).endswith(_NAMESPACE) for m in makers or ()):
        return frozenset([_NAMESPACE])
    return frozenset(filter(None, [owner_of(index, use)]))


class _Tracer:
    """Follows a dict back to where it is written out. A list stands for its members."""

    def __init__(self, index: Index, field: Symbol) -> None:
        self._index = index
        self._entries: dict[str, list[ast.expr]] = {}
        self._made: dict[ast.AST, ast.AST] = {}  # for a dict that has the field, its key
        for node in index.every_node():
            for key, name, value in _entries_in(node):
                self._entries.setdefault(name, []).append(value)
                if name == field.name:
                    self._made[node] = key
        self._keys = set(self._made.values())

    def is_entry(self, use: ast.AST) -> bool:
        return isinstance(use, ast.Subscript) or use in self._keys

    def dicts_behind(self, use: ast.AST) -> frozenset[object]:
        """Each by its key for the field."""
        if not isinstance(use, ast.Subscript):
            return frozenset([use])
        waiting: list[ast.AST] = [use.value]
        seen = set(waiting)
        for node in waiting:
            more = [source for source in self._sources(node) if source not in seen]
            seen.update(more)
            waiting += more
        return frozenset(self._made[node] for node in seen if node in self._made)

    def _sources(self, node: ast.AST) -> list[ast.AST]:
        index = self._index
        if node in self._made:
            return [v for k, v in zip(*_parts_of(node), strict=True) if k is None]
        if isinstance(node, ast.Call) and index.callees(node):
            return [*index.results_of(node)]
        if isinstance(node, ast.Call):
            return [getattr(node.func, "value", node.func), *node.args]
        if symbol := index.symbols.get(node):
            put_in = (part for m in symbol.mutations if not m.key for part in m.parts[1:])
            entries = self._entries.get(symbol.name, []) if isinstance(node, ast.Subscript) else []
            return [*index.values_of(symbol), *put_in, *entries]
        return children(node)


def _parts_of(made: ast.AST) -> tuple[list[ast.expr | None], list[ast.expr]]:
    """A dict's keys and values. What is copied into it has no key."""
    if isinstance(made, ast.Dict):
        return made.keys, made.values
    copied = getattr(made, "args", [])
    return [None] * len(copied), copied


def _entries_in(node: ast.AST) -> list[tuple[ast.AST, str, ast.expr]]:
    if isinstance(node, ast.Dict):
        pairs = zip(node.keys, node.values, strict=True)
        return [(key, name, value) for key, value in pairs if key and (name := text_of(key))]
    if isinstance(node, ast.Call) and last_name(node.func) == "dict":
        return [(keyword, keyword.arg, keyword.value) for keyword in node.keywords if keyword.arg]
    return []
