"""`timer == 0`, of a time that goes by in uneven steps and so passes that number."""

import ast

from fsmcheck.analysis.index import Index
from fsmcheck.analysis.numbers import fixed_number, rate_of, sign_of
from fsmcheck.analysis.owners import is_own_variable
from fsmcheck.analysis.settled.stopwatches import is_now, moments_given


def way_past(index: Index, test: ast.Compare) -> int:
    """1 if it goes up past the number, and -1 if down. 0 where it may well stop there."""
    if not isinstance(test.ops[0], ast.Eq):
        return 0
    bound = fixed_number(index, test.comparators[0])
    drift = _drift_of(index, test.left, may_be_named=True)
    if bound is None:
        limit = index.symbols.get(test.comparators[0])
        values = index.values_of(limit) if limit else []
        return drift if values and all(_is_other_number(index, v, None) for v in values) else 0
    is_at_first = bound == 0 and drift > 0
    return 0 if is_at_first else drift or _by_frame_times(index, test, bound)


def _drift_of(index: Index, node: ast.expr, *, may_be_named: bool) -> int:
    """Of `now - start`, and of what is worked out from it without rounding."""
    match node:
        case ast.BinOp(whole, ast.Sub(), part) if fixed_number(index, whole) is not None:
            return -_drift_of(index, part, may_be_named=may_be_named)
        case ast.BinOp(now, ast.Sub(), start):
            return int(is_now(index, now, start) and "frame_count" not in ast.unparse(now))
        case ast.BinOp(inner, ast.Div(), divisor) if (fixed_number(index, divisor) or 0) > 0:
            return _drift_of(index, inner, may_be_named=may_be_named)
    is_named = may_be_named and is_own_variable(index, node)
    in_play = [w for w in index.symbols[node].writes if not index.is_set_up(w)] if is_named else []
    values = moments_given(index, node) if len(in_play) == 1 else []
    return _drift_of(index, values[0], may_be_named=False) if len(values) == 1 else 0


def _by_frame_times(index: Index, test: ast.Compare, bound: float) -> int:
    """`timer -= dt`, where no line sets it to that number."""
    writes = index.symbols[test.left].writes if is_own_variable(index, test.left) else []
    steps = [write for write in writes if write.kind == "update"]
    rates = [sign_of(write) * rate_of(index, write.value) for write in steps]
    if not rates or not all(rates) or not all(_is_uneven(index, write.value) for write in steps):
        return 0
    line = index.line_of[test]
    blocks = ((index.block_of(holder), holder) for holder in (line, *index.around(line)))
    above = {other for block, holder in blocks for other in block[: block.index(holder)]}
    has_moved = any(write.statement in above for write in steps)
    starts = (w for w in writes if w not in steps and not (has_moved and index.is_set_up(w)))
    if any(not _is_other_number(index, write.value, bound) for write in starts):
        return 0
    return (min(rates) > 0) - (max(rates) < 0)


def _is_uneven(index: Index, step: ast.expr | None) -> bool:
    """Unlike a `dt` that the script itself gives a number."""
    symbols = filter(None, map(index.symbols.get, ast.walk(step))) if step else ()
    given = [value for s in symbols if s.is_parameter for value in index.values_of(s)]
    return all(fixed_number(index, value) is None for value in (step, *given))


def _is_other_number(index: Index, value: ast.expr | None, bound: float | None) -> bool:
    match value:
        case ast.Call(ast.Name("uniform" | "randint") | ast.Attribute(_, "uniform" | "randint")):
            return True
    return fixed_number(index, value) not in (None, bound)
