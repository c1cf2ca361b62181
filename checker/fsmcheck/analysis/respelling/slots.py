"""A state that is kept in one slot of a list, as `state[0]` or `stack[-1]`.

A made-up variable is read in the slot's place, and is set with each change to the list:

    stack.append(PAUSED)    becomes    top = PAUSED; stack.append(top)
    stack.pop()             becomes    stack.pop(); if stack: top = stack[-1]
"""

import ast
from collections.abc import Iterator
from typing import NamedTuple

from fsmcheck.analysis.focus import Wanted, overlap
from fsmcheck.analysis.index import Index
from fsmcheck.analysis.labels import labels_reaching
from fsmcheck.analysis.origins import TELLING_NAME
from fsmcheck.analysis.respelling.editing import (
    Replacements,
    made_up_variable,
    placed,
    replace,
    to_read,
)
from fsmcheck.analysis.scopes import Symbol
from fsmcheck.analysis.syntax import called_by, elements, is_number, text_of
from fsmcheck.spelling import fold

_PLAIN_STATEMENTS = (ast.Expr, ast.Assign, ast.AnnAssign, ast.AugAssign, ast.Delete)


class Slot(NamedTuple):
    holder: Symbol
    number: int  # 0 or -1


def respell_slot(index: Index, wanted: Wanted) -> bool:
    for slot in dict.fromkeys(_slot_at(index, node) for node in _subscripts(index)):
        if slot and _may_hold_states(index, slot.holder, wanted):
            return _make_variable(index, slot)
    return False


def _subscripts(index: Index) -> Iterator[ast.Subscript]:
    nodes = (node for source in index.program.modules.values() for node in ast.walk(source.tree))
    return (node for node in nodes if isinstance(node, ast.Subscript))


def _may_hold_states(index: Index, holder: Symbol, wanted: Wanted) -> bool:
    if not holder.mutations and all(write.kind == "part" for write in holder.writes):
        return False  # `row[0]`, of one row after another
    if not holder.mutations and len(holder.writes) < 2:
        if holder.name.isupper() or any(len(elements(v)) > 1 for v in index.values_of(holder)):
            return False  # a list of all the states
    if any(map(text_of, index.values_of(holder))):
        return False  # `state[0]` is its first letter
    added = (part for mutation in holder.mutations for part in mutation.parts[1:])
    labels = labels_reaching(index, holder, added)
    if wanted.states:
        return overlap(labels, wanted) > 0
    name = fold(holder.name)
    are_words = any(label.name or isinstance(label.value, str) for label in labels)
    return are_words and (bool(TELLING_NAME.search(name)) or "stack" in name)


def _slot_at(index: Index, node: ast.AST) -> Slot | None:
    if not (isinstance(node, ast.Subscript) and is_number(node.slice)):
        return None
    holder, number = index.symbols.get(node.value), ast.literal_eval(node.slice)
    return Slot(holder, int(number)) if holder and number in (0, -1) else None


def _make_variable(index: Index, slot: Slot) -> bool:
    names = _names_of(index, slot.holder)
    changes = _changes(index, names)
    if not changes or not all(isinstance(s, _PLAIN_STATEMENTS) for s in changes):
        return False  # a lambda or a test has no room for another statement
    rewriting = _Rewriting(index, slot, names)
    rewritten: Replacements = {s: rewriting.of_change(s, name) for s, name in changes.items()}
    return replace(index.program, {**rewriting.of_reads(), **rewritten})


def _names_of(index: Index, holder: Symbol) -> set[Symbol]:
    """All that the list goes by: it may be handed to functions, and stored."""
    links = [
        (symbol, other)
        for symbol in set(index.symbols.values())
        for value in index.values_of(symbol)
        if (other := index.symbols.get(value))
        if all(write.kind != "part" for write in symbol.writes)
    ]
    names = {holder}
    while more := {s for link in links if not names.isdisjoint(link) for s in link} - names:
        names |= more
    return names


def _changes(index: Index, names: set[Symbol]) -> dict[ast.stmt, ast.expr]:
    """The statements that make or change the list, each with its name there."""
    mutations = (mutation for name in names for mutation in name.mutations)
    # `stack[-1].update(dt)` changes a screen, and not the list.
    changes = {m.statement: m.parts[0] for m in mutations if not _slot_at(index, m.parts[0])}
    for kind, target, value, statement, _ in (write for name in names for write in name.writes):
        is_handed_on = kind == "parameter" or (value and index.symbols.get(value) in names)
        if not is_handed_on and isinstance(target, ast.expr):
            changes[statement] = target
    return changes


class _Rewriting:
    def __init__(self, index: Index, slot: Slot, names: set[Symbol]) -> None:
        self._name = f"{slot.holder.name}[{slot.number}]"
        self._number = slot.number
        slots = {Slot(name, slot.number) for name in names}
        self._uses = [node for node in _subscripts(index) if _slot_at(index, node) in slots]

    def of_reads(self) -> dict[ast.AST, ast.expr]:
        reads = (node for node in self._uses if isinstance(node.ctx, ast.Load))
        return {node: made_up_variable(self._name, node, ast.Load()) for node in reads}

    def of_change(self, statement: ast.stmt, holder: ast.expr) -> list[ast.stmt]:
        if value := self._swap_new_value(statement, holder):
            return [self._setting(value, statement), statement]
        item = ast.Subscript(to_read(holder), ast.Constant(self._number), ast.Load())
        after = ast.If(to_read(holder), [self._setting(item, statement)], [])
        return [statement, placed(after, statement)]

    def _swap_new_value(self, statement: ast.stmt, holder: ast.expr) -> ast.expr | None:
        """Take out what `statement` plainly puts into the slot, and put the variable there."""
        variable = made_up_variable(self._name, statement, ast.Load())
        value, targets = getattr(statement, "value", None), getattr(statement, "targets", [])
        if isinstance(statement, ast.Assign) and len(targets) == 1 and targets[0] in self._uses:
            statement.value = variable
            return value
        items: list[ast.expr] = []
        if isinstance(value, (ast.List, ast.Tuple)) and targets == [holder]:
            items = value.elts
        elif isinstance(value, ast.Call) and called_by(statement) == "append" and self._number:
            items = value.args
        if not items or isinstance(new := items[self._number], ast.Starred):
            return None
        items[self._number] = variable
        return new

    def _setting(self, value: ast.expr, at: ast.stmt) -> ast.stmt:
        # Hints spell a variable as its writes do, so these stand where the slot is really named.
        target = made_up_variable(self._name, self._uses[0], ast.Store())
        return placed(ast.Assign([target], value), at)
