"""A counter or a stopwatch that is started afresh just above its test, and so never gets far."""

import ast
from collections.abc import Iterator

from fsmcheck.analysis.facts import Restart
from fsmcheck.analysis.frameworks import CLOCKS
from fsmcheck.analysis.index import Index
from fsmcheck.analysis.numbers import OPERATORS, fixed_number
from fsmcheck.analysis.owners import is_own_variable
from fsmcheck.analysis.scopes import Symbol
from fsmcheck.analysis.syntax import is_number, last_name

_MOMENTS = (0.0, 2.0**30)  # what a clock may show; the answer must not depend on it
_MOST_LINES = 8
_TAKE_NO_TIME = frozenset("blit fill render print str int round rect circle text".split())


class _Unknown(Exception):
    pass


def restart_of(index: Index, test: ast.Compare) -> Restart | None:
    kind = ast.Eq if isinstance(test.ops[0], ast.NotEq) else type(test.ops[0])
    if len(test.ops) > 1 or kind not in OPERATORS or "threading" in index.libraries:
        return None
    difference = ast.BinOp(test.left, ast.Sub(), test.comparators[0])
    clocks = [_Clock(index, moment) for moment in _MOMENTS]
    try:
        early, late = (clock.value(difference, index.line_of[test]) for clock in clocks)
    except _Unknown:
        return None
    is_timed, starts = clocks[0].is_read, clocks[0].starts
    counts = any(write.kind == "update" for _, symbol in starts for write in symbol.writes)
    if abs(early - late) > 1e-3 or not starts or not (early if is_timed else counts):
        return None
    return Restart(*starts[-1], OPERATORS[kind](early, 0))


class _Clock:
    """Works numbers out from the lines just above, during which time stands still."""

    def __init__(self, index: Index, moment: float) -> None:
        self._index = index
        self._moment = moment
        self.is_read = False
        self.starts: list[tuple[ast.stmt, Symbol]] = []

    def value(self, node: ast.expr, line: ast.stmt) -> float:
        match node:
            case ast.BinOp(left, ast.Add() | ast.Sub() | ast.Mult() as op, right):
                return float(OPERATORS[type(op)](self.value(left, line), self.value(right, line)))
            case ast.BinOp(left, ast.Div(), right) if divisor := fixed_number(self._index, right):
                return self.value(left, line) / divisor
            case ast.Call(callee, []) if (
                self._index.path_of(callee) and last_name(callee) in CLOCKS
            ):
                self.is_read = True
                return self._moment
        symbol = self._index.symbols.get(node)
        if symbol and not symbol.is_constant and is_own_variable(self._index, node):
            return self._last_given(node, symbol, line)
        number = fixed_number(self._index, node) if symbol or is_number(node) else None
        if number is None:
            raise _Unknown
        return number

    def _last_given(self, name: ast.expr, symbol: Symbol, line: ast.stmt) -> float:
        if len(self.starts) > _MOST_LINES:
            raise _Unknown
        writing = {write.statement for write in symbol.writes}
        for earlier in _lines_above(self._index, line):
            match earlier:
                case ast.Assign([target], value) if _is_same(target, name):
                    self.starts.append((earlier, symbol))
                    return self.value(value, earlier)
                case ast.AugAssign(target, op, step) if _is_same(target, name):
                    return self.value(ast.BinOp(name, op, step), earlier)
            if any(part in writing or _takes_time(self._index, part) for part in ast.walk(earlier)):
                break
        raise _Unknown


def _is_same(target: ast.expr, name: ast.expr) -> bool:
    return ast.unparse(target) == ast.unparse(name)


def _lines_above(index: Index, line: ast.stmt) -> Iterator[ast.stmt]:
    """Those that have surely just run, the nearest first."""
    for holder in (line, *index.around(line)):
        if not isinstance(holder, (ast.If, ast.Assign, ast.AugAssign, ast.Return)):
            return
        asked = ast.walk(holder.test if isinstance(holder, ast.If) else holder)
        if any(_takes_time(index, part) for part in asked):
            return
        block = index.block_of(holder)
        yield from reversed(block[: block.index(holder)])


def _takes_time(index: Index, node: ast.AST) -> bool:
    """Or may run other code of the program's."""
    if not isinstance(node, ast.Call):
        return isinstance(node, (ast.While, ast.Await, ast.Yield, ast.YieldFrom))
    name = last_name(node.func)
    return bool(index.callees(node)) or not (name in _TAKE_NO_TIME or name in CLOCKS)
