"""`if is_dead():` and `if dead:` ask what `if lives <= 0:` does, under a name."""

import ast

from fsmcheck.analysis.index import Index
from fsmcheck.analysis.scopes import Symbol
from fsmcheck.analysis.slicing.noise import counts, dwindles
from fsmcheck.analysis.syntax import (
    does_nothing,
    found_lacking,
    is_number,
    is_ordering,
    last_name,
    words,
)


def meaning_of(index: Index, test: ast.AST) -> ast.AST:
    """The one comparison or library call behind `test`; else `test` itself."""
    value = _returned(index, test) if isinstance(test, ast.Call) else _just_stored(index, test)
    match value:
        case ast.Compare(ops=[ast.Lt() | ast.LtE() | ast.Gt() | ast.GtE() | ast.Eq()]):
            return value  # not `!=`, which a cause would hold the other way round
        case ast.Call() if not index.callees(value):
            return value
    return test


def left_unclear(index: Index, test: ast.AST) -> tuple[str, ...]:
    """The names that a comparison finds neither true nor false, as a guard would put it.

    `lives` in `lives == 1`, `cards` in `at >= len(cards)`, and both in `LAST - level > 0`.
    """
    if not isinstance(test, ast.Compare) or len(test.ops) > 1:
        return ()
    left, right = test.left, test.comparators[0]
    parts = [part for part in ast.walk(right) if last_name(getattr(part, "func", None)) == "len"]
    if isinstance(left, ast.BinOp) and not is_number(left.right):
        parts.append(left)
    elif not (is_ordering(test) or found_lacking(test)) and (counter := index.symbols.get(left)):
        may_be_switch = getattr(right, "value", None) == 1 and not dwindles(counter)
        parts += [left] if counts(counter) and not may_be_switch else []
    return tuple(name for part in parts for name in words(part))


def _returned(index: Index, call: ast.Call) -> ast.expr | None:
    functions = index.callees(call)
    if len(functions) != 1 or call.args or call.keywords or functions[0].decorators:
        return None
    *before, last = functions[0].body
    is_all = isinstance(last, ast.Return) and all(map(does_nothing, before))
    return getattr(last, "value", None) if is_all else None


def _just_stored(index: Index, name: ast.AST) -> ast.expr | None:
    """Its only value in play, if nothing between there and the test can have made that stale."""
    symbol = index.symbols.get(name) if isinstance(name, ast.Name) else None
    writes = [write for write in symbol.writes if not index.is_set_up(write)] if symbol else []
    if not (symbol and len(writes) == 1 and writes[0].kind == "assign" and writes[0].value):
        return None
    stored, value = writes[0].statement, writes[0].value
    asking = next((read.statement for read in symbol.reads if read.node is name), stored)
    asked = {index.symbols.get(part) for part in ast.walk(value)} - {None}
    for holder in (asking, *index.around(asking)):
        block = index.block_of(holder)
        for earlier in block[: block.index(holder)][::-1]:
            if earlier is stored:
                return value
            if _may_change(index, earlier, asked):
                return None
    return None


def _may_change(index: Index, statement: ast.stmt, symbols: set[Symbol | None]) -> bool:
    if not isinstance(statement, ast.Assign):
        return True
    is_calling = any(isinstance(p, ast.Call) and index.callees(p) for p in ast.walk(statement))
    targets = (part for target in statement.targets for part in ast.walk(target))
    return is_calling or not symbols.isdisjoint(map(index.symbols.get, targets))
