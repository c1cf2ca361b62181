"""A branch can never run, because an earlier one takes all its cases.

Python runs only the first branch of an `if` and its `elif`s whose test is true. This often comes
from copying a branch and forgetting to change its test.

Bad:

    if state == PAUSED:
        draw_pause()
    elif state == PAUSED:
        draw_score()

Good:

    if state == PAUSED:
        draw_pause()
    elif state == OVER:
        draw_score()
"""

import ast
from collections.abc import Iterator

from fsmcheck.analysis.syntax import is_ordering
from fsmcheck.findings import Finding
from fsmcheck.language import say
from fsmcheck.rules.case import Case

RULE = "duplicate-branch"


def check(case: Case) -> Iterator[Finding]:
    below: dict[ast.AST, list[ast.AST]] = {}  # one test that is too wide is one mistake
    for arm, earlier in shadowed_arms(case).items():
        below.setdefault(earlier, []).append(arm)
    for earlier, (arm, *others) in below.items():
        too = (case.note(test_of(other), say("Here too.")) for other in others[:3])
        yield case.finding(
            RULE,
            test_of(arm),
            say("This branch never runs: an earlier one is taken first whenever its test is true."),
            notes=(case.note(test_of(earlier), say("This is the branch that is taken.")), *too),
            hint=_hint(test_of(arm), test_of(earlier)),
        )


def _hint(test: ast.AST, earlier: ast.AST) -> str:
    limits = [{ast.dump(p) for p in ast.walk(t) if is_ordering(p)} for t in (test, earlier)]
    if limits[0] and limits[1] - limits[0]:
        return say("Put this branch above the other: the stricter limit must be tested first.")
    return say("Change one of the two tests to what you meant, or join the two branches.")


def shadowed_arms(case: Case) -> dict[ast.AST, ast.AST]:
    """Those that test the state or change it. Other branches are not the machine's business."""
    facts, focus = case.analysis.facts, case.analysis.focus
    return {
        arm: earlier
        for arm, (earlier, _) in facts.shadowed.items()
        if not _is_for_absent_state(case, arm)
        if any(node in facts.state_tests for node in ast.walk(test_of(arm)))
        or any(
            focus and focus.is_named_by(case.index, node)
            for statement in getattr(arm, "body", ())
            for node in ast.walk(statement)
        )
    }


def _is_for_absent_state(case: Case, arm: ast.AST) -> bool:
    """`elif state != MENU:` would run in a state of the table's that the game never gets to."""
    comparison, tests = case.comparison, case.analysis.facts.state_tests
    if comparison is None or len(comparison.names) >= len(comparison.table.states):
        return False
    asked = (part for part in ast.walk(test_of(arm)) if isinstance(part, ast.Compare))
    return any(part in tests and isinstance(part.ops[0], (ast.NotEq, ast.NotIn)) for part in asked)


def test_of(arm: ast.AST) -> ast.AST:
    return arm.test if isinstance(arm, ast.If) else getattr(arm, "pattern", arm)
