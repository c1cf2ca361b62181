"""The lines that one call of a setter runs, with its arguments in place of the parameters."""

import ast
from collections.abc import Iterable, Iterator

from fsmcheck.analysis.index import Index
from fsmcheck.analysis.labels import label_of
from fsmcheck.analysis.respelling.copying import copy_to_call, put_at_call
from fsmcheck.analysis.respelling.editing import Node, to_read
from fsmcheck.analysis.respelling.plain_setters import is_idle
from fsmcheck.analysis.scopes import Symbol, Write
from fsmcheck.analysis.syntax import blocks, elements, last_name, position, required_parts, root_of

_SAME = (ast.Eq, ast.Is, ast.In)
_OTHER = (ast.NotEq, ast.IsNot, ast.NotIn)


class _NotPlainError(Exception):
    """Written out, the call might do something else."""


def unfold(index: Index, store: Write, call: ast.Call) -> list[ast.stmt]:
    """`store` is the setter's `state = new`. Empty where the call is to stay as it is."""
    try:
        lines = _Unfolding(index, store, call).lines()
    except _NotPlainError:
        return []
    # They stand on the call's line, one column apart, so that `position` still tells their order.
    for number, statement in enumerate(_in_order(lines)):
        for part in ast.walk(statement):
            if isinstance(part, (ast.expr, ast.stmt)) and part in index.program.moved:
                part.col_offset = call.col_offset + number
    return lines


def _in_order(lines: list[ast.stmt]) -> Iterator[ast.stmt]:
    for line in lines:
        yield line
        for block in blocks(line):
            yield from _in_order(block)


def _is_constant(index: Index, node: ast.expr) -> bool:
    """`STATES["play"]` is one, and `info["next"]` is not."""
    table = index.symbols.get(root_of(node))
    is_looked_up = isinstance(node, ast.Subscript) and not (table and table.is_constant)
    return label_of(index, node) is not None and not is_looked_up


class _Unfolding:
    def __init__(self, index: Index, store: Write, call: ast.Call) -> None:
        self._index, self._store, self._setter = index, store, store.scope
        self._line = index.calls[call.func][1]
        self._state = index.symbols[store.target]
        self._new = index.parameter_stored(store)
        self._given = {p: self._argument_for(p, call) for p in self._setter.parameters}
        self._target = self._given[self._new] if self._new else store.value or call
        self._is_named = _is_constant(index, self._target)
        if len(call.args) + len(call.keywords) + self._setter.is_method > len(self._given):
            raise _NotPlainError

    def lines(self) -> list[ast.stmt]:
        block, guard = self._without_guard()
        if self._store.statement not in block or not self._keeps_order(block):
            raise _NotPlainError
        others = [line for line in block if line is not self._store.statement]
        if guard is None or self._is_in_other_state() or all(map(_only_prints, others)):
            return self._block(block)
        after = block[block.index(self._store.statement) + 1 :]
        if not self._is_named or self._state in self._symbols_in(self._index.code_behind(after)):
            raise _NotPlainError
        # The step stays outside the guard, or it would seem to stand under a test of the state.
        unequal = ast.Compare(self._held(), [ast.NotEq()], [self._store.value or guard])
        test = self._filled(ast.copy_location(unequal, guard))
        entry = ast.If(test, self._block(others) or [self._at_call(ast.Pass(), guard)], [])
        return [self._at_call(entry, guard), self._filled(self._store.statement)]

    def _held(self) -> ast.expr:
        assert isinstance(self._store.target, ast.expr)
        return to_read(self._store.target)

    def _argument_for(self, parameter: Symbol, call: ast.Call) -> ast.expr:
        default = parameter.writes[0].value
        found = self._index.arguments_for(parameter, call) or ([default] if default else [])
        is_spread = ast.Starred in map(type, call.args) or not all(k.arg for k in call.keywords)
        if len(found) != 1 or is_spread:
            raise _NotPlainError
        return found[0]

    def _without_guard(self) -> tuple[list[ast.stmt], ast.expr | None]:
        """The setter's lines, and its `if new != state:` or `if new == state: return`."""
        body = [s for s in self._setter.body if not is_idle(s)]
        match body:
            case [ast.If(ast.Compare(left, [ast.NotEq()], [right]) as test, block, [])]:
                pass
            case [
                ast.If(ast.Compare(left, [ast.Eq()], [right]) as test, [ast.Return()], []),
                *block,
            ]:
                pass
            case _:
                return body, None
        is_guard = set(map(self._index.symbols.get, (left, right))) == {self._state, self._new}
        return (block, test) if is_guard else (body, None)

    def _keeps_order(self, block: list[ast.stmt]) -> bool:
        """The arguments are now worked out later, as in `go(previous)`, and maybe more often."""
        before = block[: block.index(self._store.statement)]
        for parameter, argument in self._given.items():
            if _is_constant(self._index, argument) or self._is_receiver(parameter):
                continue
            if parameter is self._new and all(map(_only_prints, before)):
                continue
            parts = self._index.parts_behind(before if parameter is self._new else block)
            written = {self._index.symbols.get(p) for p in parts if self._index.writes_at(p)}
            if ast.Call in map(type, ast.walk(argument)):
                return False
            if not written.isdisjoint(self._symbols_in([argument])):
                return False
        return True

    def _is_receiver(self, parameter: Symbol) -> bool:
        return self._setter.is_method and parameter is self._setter.parameters[0]

    def _symbols_in(self, code: Iterable[ast.AST]) -> set[Symbol]:
        symbols = self._index.symbols
        return {symbols[part] for node in code for part in ast.walk(node) if part in symbols}

    def _is_in_other_state(self) -> bool:
        tests = self._index.tests_true_at(self._line)
        for part in (part for test in tests for part in required_parts(test)):
            match part:
                case ast.Compare(left, [ast.Eq() | ast.Is() | ast.In()], [right]):
                    if self._index.symbols.get(left) is self._state:
                        if all(self._equals(other) is False for other in elements(right)):
                            return True
        return False

    def _equals(self, other: ast.expr) -> bool | None:
        """Is the new state this one? None where the text does not show it."""
        own, label = label_of(self._index, self._target), label_of(self._index, other)
        if not (own and label and self._is_named) or type(self._target) is not type(other):
            return None
        if ast.dump(self._target) == ast.dump(other):
            return True
        return None if own.value == label.value else False

    def _block(self, lines: list[ast.stmt]) -> list[ast.stmt]:
        return [new for line in lines for new in self._statement(line)]

    def _statement(self, line: ast.stmt) -> list[ast.stmt]:
        if isinstance(line, ast.Return):
            raise _NotPlainError
        if is_idle(line) or (_only_prints(line) and not self._is_named):
            return []
        if not isinstance(line, ast.If):
            return [self._filled(line)]
        test = self._decided(line.test)
        if isinstance(test, bool):
            return self._block(line.body if test else line.orelse)
        body = self._block(line.body) or [self._at_call(ast.Pass(), line)]
        return [self._at_call(ast.If(test, body, self._block(line.orelse)), line)]

    def _decided(self, test: ast.expr) -> ast.expr | bool:
        """What is left of a test, once the new state is known."""
        is_stored = position(test) > position(self._store.statement)
        known = set(filter(None, (self._new, is_stored and self._state)))
        if known.isdisjoint(self._symbols_in([test])):
            return self._filled(test)
        match test:
            case ast.Compare(left, [op], [right]) if self._index.symbols.get(left) in known:
                if isinstance(op, _SAME + _OTHER):
                    return any(map(self._answer, elements(right))) == isinstance(op, _SAME)
            case ast.BoolOp(op, values):
                parts = [self._decided(value) for value in values]
                decisive = isinstance(op, ast.Or)
                left_over = [part for part in parts if not isinstance(part, bool)]
                if decisive in parts or not left_over:
                    return (decisive in parts) == decisive
                joined = self._at_call(ast.BoolOp(op, left_over), test)
                return joined if left_over[1:] else left_over[0]
        raise _NotPlainError

    def _answer(self, other: ast.expr) -> bool:
        """A misspelt state is not decided on, since it is to be mended first."""
        answer, constant = self._equals(other), self._index.symbols.get(self._target)
        compared = map(ast.dump, self._index.compared())
        is_state = (constant and constant.writes) or ast.dump(self._target) in compared
        if answer is None or not is_state:
            raise _NotPlainError
        return answer

    def _filled(self, node: Node) -> Node:
        """A finding on the step points at the line that names its target."""
        index, given = self._index, self._given
        if self._new and not self._is_named and position(node) > position(self._store.statement):
            held = copy_to_call(index, self._held(), given, self._line, is_shown_there=False)
            given = given | {self._new: held}
        is_step = self._new is not None and node is self._store.statement
        return copy_to_call(index, node, given, self._line, is_shown_there=is_step)

    def _at_call(self, node: Node, original: ast.AST) -> Node:
        return put_at_call(self._index, node, self._line, original)


def _only_prints(line: ast.stmt) -> bool:
    calls = (part for part in ast.walk(line) if isinstance(part, ast.Call))
    return isinstance(line, ast.Expr) and [last_name(call.func) for call in calls] == ["print"]
