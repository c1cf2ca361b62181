"""Code that reads the input for several steps, with a slip that keeps some of it from them."""

import ast
from collections.abc import Iterator
from itertools import pairwise

from fsmcheck.analysis.frameworks import Role
from fsmcheck.analysis.index import Index
from fsmcheck.analysis.scopes import Symbol
from fsmcheck.analysis.syntax import is_point_test, last_name, required_parts
from fsmcheck.language import say
from fsmcheck.rules.case import Case
from fsmcheck.rules.reasons.dead_steps import Why, is_for_another_state, names_state
from fsmcheck.spelling import is_same_function
from fsmcheck.tables.model import Row


def why_helper_is_deaf(case: Case, row: Row) -> Why | None:
    assert case.table is not None
    event = case.table.events[row.event]
    has_key = not {*event.keys}.isdisjoint(case.analysis.keyboard.mentioned())
    slips = [*_early_returns(case)] if event.click else []
    slips += _late_copies(case) if has_key or event.click else ()
    asked = _asked_for(case, row) if slips else set()
    return next((why for symbol, why in slips if symbol in asked), None)


def _asked_for(case: Case, row: Row) -> set[Symbol]:
    """What the tests before the row's target, or its function, go back to."""
    index = case.index

    def is_wanted(node: ast.AST) -> bool:
        if row.source == row.target:
            return any(is_same_function(last_name(node), function) for function in row.do)
        return isinstance(node, ast.expr) and names_state(case, node, row.target)

    arms = (b for b in index.branches if isinstance(b, ast.If))
    arms = (b for b in arms if not is_for_another_state(case, b.body[0], row))
    state = case.analysis.focus.symbol if case.analysis.focus else None
    code = [b.test for b in arms if any(map(is_wanted, index.parts_behind(b.body)))]
    asked: set[Symbol] = set()
    for piece in code:
        more = set(filter(None, map(index.symbols.get, index.parts_behind([piece])))) - asked
        asked |= more
        code += [value for symbol in more - {state} if symbol for value in index.values_of(symbol)]
    return asked


def _early_returns(case: Case) -> Iterator[tuple[Symbol, Why]]:
    """The `return None` for no button, indented into the loop over the buttons."""
    for function in (scope for scope in case.index.scopes.values() if scope.is_function):
        match function.body[-1]:
            case ast.For(body=[*_, ast.If(body=[*_, ast.Return()]), ast.Return() as early]):
                hint = say(
                    "Line {line} returns in the loop's first turn. Move it out, below the loop.",
                    line=case.program.place(early).line,
                )
                if function.symbol and any(map(is_point_test, function.calls)):
                    yield function.symbol, Why(early, hint)


def _late_copies(case: Case) -> Iterator[tuple[Symbol, Why]]:
    """`now = get_pressed()` and then `before = now`, so that no key is ever new."""
    index = case.index
    for poll in (site for site in case.analysis.libraries.calls if site.role is Role.POLL_ALL):
        block = index.block_of(poll.statement)
        below = block[block.index(poll.statement) :]
        for line, copy in pairwise(below[:3]) if not index.runs_at_start(below[0]) else ():
            if (before := _copy_of(index, line, copy)) and _is_denied(index, before, copy):
                hint = say(
                    "Line {line} keeps the new keys, not the old. Move it above line {other}.",
                    line=case.program.place(copy).line,
                    other=case.program.place(line).line,
                )
                yield before, Why(copy, hint)


def _copy_of(index: Index, line: ast.stmt, copy: ast.stmt) -> Symbol | None:
    match line, copy:
        case ast.Assign([now]), ast.Assign([before], value) if now in index.symbols:
            is_copy = index.symbols.get(value) is index.symbols[now]
            return index.symbols.get(before) if is_copy else None
    return None


def _is_denied(index: Index, before: Symbol, copy: ast.stmt) -> bool:
    """As in `now[key] and not before[key]`, where `now` is what the line copies."""
    now = index.symbols[getattr(copy, "value", copy)]
    lines = {read.statement for read in before.reads} & {read.statement for read in now.reads}
    tests = (getattr(line, "test", None) or getattr(line, "value", None) for line in lines)
    denied = (p for t in tests if t for p in required_parts(t) if isinstance(p, ast.UnaryOp))
    return any(before in map(index.symbols.get, ast.walk(part)) for part in denied)
