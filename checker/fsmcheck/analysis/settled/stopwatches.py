"""`start - now > 3000`: the time that has passed is worked out the wrong way round."""

import ast

from fsmcheck.analysis.frameworks import CLOCKS
from fsmcheck.analysis.index import Index
from fsmcheck.analysis.numbers import fixed_number
from fsmcheck.analysis.owners import is_own_variable
from fsmcheck.analysis.scopes import Write
from fsmcheck.analysis.syntax import last_name, position


def backward_difference(index: Index, test: ast.AST) -> ast.BinOp | None:
    """The difference that is never above 0, where the test waits for it to be."""
    match test:
        case ast.Compare(waited, [ast.Gt() | ast.GtE()], [bound]) if test in index.line_of:
            if (fixed_number(index, bound) or 0) > 0:
                return _difference_in(index, waited, may_be_named=True)
    return None


def _difference_in(index: Index, node: ast.expr, *, may_be_named: bool) -> ast.BinOp | None:
    match node:
        case ast.BinOp(start, ast.Sub(), now):
            return node if is_now(index, now, start) and _is_past(index, start, now) else None
        case ast.BinOp(inner, ast.Div() | ast.FloorDiv(), n) if (fixed_number(index, n) or 0) > 0:
            return _difference_in(index, inner, may_be_named=may_be_named)
        case ast.Call(ast.Name("int" | "round"), [inner, *_]):
            return _difference_in(index, inner, may_be_named=may_be_named)
    values = moments_given(index, node) if may_be_named else []
    return _difference_in(index, values[0], may_be_named=False) if len(values) == 1 else None


def _writes_of(index: Index, node: ast.expr) -> list[Write]:
    """Without those of 0 or None. Empty unless each is a plain assignment."""
    writes = index.symbols[node].writes if is_own_variable(index, node) else []
    if any(write.kind != "assign" for write in writes):
        return []
    return [w for w in writes if not (isinstance(w.value, ast.Constant) and not w.value.value)]


def moments_given(index: Index, node: ast.expr) -> list[ast.expr]:
    return [write.value for write in _writes_of(index, node) if write.value]


def _clock_of(index: Index, node: ast.expr) -> str:
    is_read = isinstance(node, ast.Call) and not node.args and last_name(node.func) in CLOCKS
    return index.path_of(getattr(node, "func", node)) if is_read else ""


def is_now(index: Index, now: ast.expr, start: ast.expr) -> bool:
    """The clock; or a variable that it has just been read into, with no later `start`."""
    if _clock_of(index, now):
        return True
    match _writes_of(index, now):
        case [Write(_, _, ast.Call() as value, line, _)] if _clock_of(index, value):
            below = [s for s in index.block_of(line) if position(s) > position(line)]
            between = {p for p in index.parts_behind(below) if isinstance(p, ast.expr)}
            later = (w for w in _writes_of(index, start) if w.target in between and w.value)
            reading = next(s for node, s in index.symbols[now].reads if node is now)
            holders = [reading, *index.around(reading)]
            inside = holders[: next((n + 1 for n, s in enumerate(holders) if s in below), 0)]
            is_read_there = bool(inside) and ast.While not in map(type, inside)
            return is_read_there and all(last_name(w.value) == last_name(now) for w in later)
    return False


def _is_past(index: Index, start: ast.expr, now: ast.expr) -> bool:
    """It only ever gets what the same clock showed."""
    clocks = {_clock_of(index, value) for value in moments_given(index, now) or [now]}
    values = moments_given(index, start)
    is_copy = [now in index.symbols and index.symbols.get(v) is index.symbols[now] for v in values]
    fresh = {_clock_of(index, v) for v, copied in zip(values, is_copy, strict=True) if not copied}
    return bool(values) and fresh <= clocks
