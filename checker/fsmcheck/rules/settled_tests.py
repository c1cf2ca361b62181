"""A step that waits behind a test whose answer is always the same."""

import ast
from collections.abc import Iterator
from itertools import permutations

from fsmcheck.analysis.scopes import Write
from fsmcheck.language import say
from fsmcheck.rules.case import Case
from fsmcheck.rules.dead_steps import (
    Why,
    names_state,
)
from fsmcheck.tables.model import Row


def is_behind_settled_test(case: Case, step: Write) -> Iterator[Why]:
    """Nothing shows why, but it helps to know which test to look at."""
    facts, holder = case.analysis.facts, case.index.parent[step.statement]
    for test in case.index.tests_true_at(step.statement)[::-1]:
        if test in facts.refused and test not in facts.taken:
            yield _settled(case, step.statement, test, holds=False)
    if isinstance(holder, ast.If) and holder.orelse[:1] == [step.statement]:
        if holder.test in facts.taken - facts.refused - facts.state_tests:
            yield _settled(case, step.statement, holder.test, holds=True)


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
