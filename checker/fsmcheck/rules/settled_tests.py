"""A step that waits behind a test whose answer is always the same."""

import ast
from collections.abc import Iterator
from itertools import permutations

from fsmcheck.language import say
from fsmcheck.rules.case import Case
from fsmcheck.rules.dead_steps import (
    Why,
    is_for_another_state,
    names_state,
)
from fsmcheck.tables.model import Row


def behind_settled_test(case: Case, step: ast.stmt) -> Iterator[Why]:
    """Nothing shows why, but it helps to know which test to look at."""
    facts, holder = case.analysis.facts, case.index.parent[step]
    for test in case.index.tests_true_at(step)[::-1]:
        if test in facts.refused and test not in facts.taken:
            yield _settled(case, step, test, holds=False)
    if isinstance(holder, ast.If) and holder.orelse[:1] == [step]:
        if holder.test in facts.taken - facts.refused - facts.state_tests:
            yield _settled(case, step, holder.test, holds=True)


def why_restarted(case: Case, row: Row) -> Why | None:
    """`timer = 0` on every frame, above the test that the step waits for."""
    for test, restart in case.analysis.facts.restarts.items():
        if _stands_before_step(case, case.index.line_of[test], row):
            hint = say(
                "Line {line} sets `{name}` back on every frame. Do that once, as `{state}` begins.",
                line=case.program.place(restart.line).line,
                name=restart.counter.name,
                state=row.source,
            )
            return Why(restart.line, hint)
    return None


def _stands_before_step(case: Case, line: ast.stmt, row: Row) -> bool:
    """Its own `if` leads to the row's target; or that of the flag or the helper that it is for."""
    index = case.index
    flags = (index.symbols.get(target) for target in getattr(line, "targets", ()))
    lines = [line, *(read.statement for flag in flags if flag for read in flag.reads)]
    lines += index.callers_of(line) if isinstance(line, ast.Return) else []
    branches = (b for b in lines if isinstance(b, ast.If))
    own = (b for b in branches if not is_for_another_state(case, b.body[0], row))
    parts = index.parts_behind(part for b in own for part in (*b.body, *b.orelse[:1]))
    return any(isinstance(p, ast.expr) and names_state(case, p, row.target) for p in parts)


def why_never_chosen(case: Case, row: Row) -> Why | None:
    """`state = GREEN if came_from_red else RED` runs, and always gives the other one."""
    assert case.analysis.focus is not None
    ways = (*case.analysis.changes, *case.analysis.stays, *case.analysis.dormant)
    chosen = {way.node for way in ways}
    from_here = {way.node for way in ways if case.shown(way.source) == row.source}
    for choice in (write.value for write in case.analysis.focus.symbol.writes):
        if isinstance(choice, ast.IfExp):
            for own, other in permutations((choice.body, choice.orelse)):
                if own not in chosen and other in from_here and names_state(case, own, row.target):
                    return _settled(case, own, choice.test, holds=own is choice.orelse)
    return None


def _settled(case: Case, step: ast.AST, test: ast.AST, *, holds: bool) -> Why:
    lines = {"line": case.program.place(step).line, "other": case.program.place(test).line}
    if holds:
        hint = say("Line {line} would do it, but the test in line {other} is always true.", **lines)
    else:
        hint = say(
            "Line {line} would do it, but the game never gets past the test in line {other}.",
            **lines,
        )
    return Why(step, hint)
