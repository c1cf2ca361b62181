"""A counter or a stopwatch that is started afresh just above its test, and so never gets far."""

import ast
from collections.abc import Iterator
from itertools import islice, product

from fsmcheck.analysis.facts import Settled
from fsmcheck.analysis.frameworks import CLOCKS
from fsmcheck.analysis.index import Index
from fsmcheck.analysis.numbers import OPERATORS, fixed_number, longest_frame, rate_of
from fsmcheck.analysis.owners import is_own_variable
from fsmcheck.analysis.scopes import Symbol, Write
from fsmcheck.analysis.syntax import is_number, is_ordering, last_name, words

_MOMENTS = (0.0, 2.0**44)  # what a clock may show; the answer must not depend on it
_MOST_LINES = 8
_FARTHEST = 20  # lines above the test, or a very long function would take minutes
_TAKE_NO_TIME = frozenset(
    "blit fill render print str int round len max min rect circle line ellipse polygon text "
    "get_rect get_width get_height SysFont Font Rect collidepoint colliderect get_pos "
    "randint uniform".split()
)


class _Unknown(Exception):
    pass


def restart_of(index: Index, test: ast.Compare) -> Settled | None:
    kind = ast.Eq if isinstance(test.ops[0], ast.NotEq) else type(test.ops[0])
    if len(test.ops) > 1 or kind not in OPERATORS or "threading" in index.libraries:
        return None
    line, difference = index.line_of[test], ast.BinOp(test.left, ast.Sub(), test.comparators[0])
    sums = [_Sum(index, moment, luck) for moment, luck in product(_MOMENTS, (0, 1))]
    try:
        results = [some.value(difference, line) for some in sums]
    except _Unknown:
        return None
    answers, first = {OPERATORS[kind](result, 0) for result in results}, sums[0]
    if len(answers) > 1 or not first.starts or not first.can_tell(test, results):
        return None
    start, counter = first.starts[-1]
    return Settled(answers.pop(), line, counter.name, start)


class _Sum:
    """Works a number out from the lines just above, during which time stands still."""

    def __init__(self, index: Index, moment: float, luck: int) -> None:
        self._index = index
        self._moment = moment
        self._luck = luck  # which end of its range a die gives
        self._dice = 0
        self._is_timed = False
        self._has_frame_time = False  # a `dt`, which counts as a die
        self._passed: list[ast.AST] = []
        self.starts: list[tuple[ast.stmt, Symbol]] = []

    def can_tell(self, test: ast.Compare, results: list[float]) -> bool:
        if self._is_timed:
            is_at_once = not any(_takes_time(self._index, part) for part in self._passed)
            return is_at_once and self._dice < 2 and is_ordering(test) and all(results)
        writes = (write for _, symbol in self.starts for write in symbol.writes)
        is_exact = not self._dice or (
            self._dice == 1 and self._has_frame_time and is_ordering(test)
        )
        return is_exact and any(map(_is_meant_to_count, writes))

    def value(self, node: ast.expr, line: ast.stmt) -> float:
        index = self._index
        match node:
            case ast.BinOp(left, ast.Add() | ast.Sub() | ast.Mult() as op, right):
                return float(OPERATORS[type(op)](self.value(left, line), self.value(right, line)))
            case ast.BinOp(left, ast.Div(), right) if divisor := fixed_number(index, right):
                return self.value(left, line) / divisor
            case ast.Call(clock, []) if index.path_of(clock) and last_name(clock) in CLOCKS:
                self._is_timed = True
                return self._moment
            case ast.Call(die, [_, _] as ends) if last_name(die) in ("randint", "uniform"):
                self._dice += 1
                return self.value(ends[self._luck], line)
        if rate_of(index, node) == 1 and self._is_frame_time(node):
            self._dice += 1
            self._has_frame_time = True
            return self._luck * longest_frame(index)
        symbol = index.symbols.get(node)
        if symbol and not symbol.is_constant and is_own_variable(index, node):
            return self._last_given(node, symbol, line)
        number = fixed_number(index, node) if symbol or is_number(node) else None
        if number is None:
            raise _Unknown
        return number

    def _is_frame_time(self, name: ast.expr) -> bool:
        """As a framework gives it to `update`, or as `tick` does."""
        symbol = self._index.symbols.get(name)
        given = self._index.values_of(symbol) if symbol else []
        is_fresh = symbol is not None and all(write.kind != "update" for write in symbol.writes)
        return is_fresh and all("tick" in words(value) for value in given)

    def _last_given(self, name: ast.expr, symbol: Symbol, line: ast.stmt) -> float:
        writing = symbol.targets
        is_shared = any(write.scope.is_function for write in symbol.writes) and not symbol.is_local
        is_reset = any(w.kind == "assign" and not self._index.is_set_up(w) for w in symbol.writes)
        if not is_reset or len(self.starts) >= _MOST_LINES:
            raise _Unknown
        maybe: list[Write] = []  # under a test, on the way: harmless if they reset it likewise
        for earlier in islice(_run_before(self._index, line), _FARTHEST):
            match earlier:
                case ast.Assign([target], value) if _is_same(target, name, writing):
                    if not all(_gives_number(write, value) for write in maybe):
                        break
                    self.starts.append((earlier, symbol))
                    return self.value(value, earlier)
                case ast.AugAssign(target, op, step) if _is_same(target, name, writing):
                    if maybe:
                        break
                    return self.value(ast.BinOp(name, op, step), earlier)
            parts = list(self._index.parts_behind([earlier]))
            if is_shared and any(_may_call_back(self._index, part) for part in parts):
                break
            if not maybe and (reset := _reset_by_call(self._index, earlier, symbol, parts)):
                self.starts.append((reset[0], symbol))
                return reset[1]
            if not writing.isdisjoint(parts):
                maybe += [write for write in symbol.writes if write.target in parts]
            self._passed += parts
        raise _Unknown


def _gives_number(write: Write, number: ast.expr) -> bool:
    is_plain = write.kind == "assign" and is_number(write.value) and is_number(number)
    return is_plain and write.value is not None and ast.dump(write.value) == ast.dump(number)


def _is_meant_to_count(write: Write) -> bool:
    """Also `lives =- 1`."""
    return write.kind == "update" or isinstance(write.value, ast.UnaryOp)


def _reset_by_call(
    index: Index, line: ast.AST, counter: Symbol, parts: list[ast.AST]
) -> tuple[ast.stmt, float] | None:
    """`reset()`, where that always gives a global the same number."""
    if not (isinstance(line, ast.Expr) and isinstance(line.value, ast.Call) and counter.scope):
        return None
    match [write for write in counter.writes if write.target in parts]:
        case [Write("assign", _, value, statement, function)] if index.parent[statement] is None:
            is_sure = index.callees(line.value) == [function] and not function.returns
            number = fixed_number(index, value)
            return (line, number) if is_sure and number is not None else None
    return None


def _is_same(target: ast.expr, name: ast.expr, writing: set[ast.AST]) -> bool:
    return target in writing and ast.unparse(target) == ast.unparse(name)


def _run_before(index: Index, line: ast.stmt) -> Iterator[ast.AST]:
    """The lines and tests that have surely just run, the nearest first."""
    for holder in (line, *index.around(line)):
        if isinstance(holder, ast.If):
            yield holder.test
        elif isinstance(holder, (ast.Assign, ast.AugAssign, ast.Return)) and holder.value:
            yield holder.value
        else:
            return
        block = index.block_of(holder)
        yield from reversed(block[: block.index(holder)])


def _takes_time(index: Index, node: ast.AST) -> bool:
    if not isinstance(node, ast.Call):
        return isinstance(node, (ast.While, ast.Await, ast.Yield, ast.YieldFrom))
    name = last_name(node.func)
    is_drawn_slowly = name == "circle" and "turtle" in index.libraries
    return is_drawn_slowly or not (index.callees(node) or name in _TAKE_NO_TIME or name in CLOCKS)


def _may_call_back(index: Index, node: ast.AST) -> bool:
    """Could it run a function of the program's that the text does not name?"""
    callee = getattr(node, "func", node)
    is_plain = index.path_of(callee).startswith("pygame.") or last_name(callee) == "input"
    return _takes_time(index, node) and not is_plain
