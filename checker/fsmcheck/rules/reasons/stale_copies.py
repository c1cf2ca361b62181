"""`now = game["state"]` before the loop: what the game asks never changes."""

import ast

from fsmcheck.analysis.index import Index
from fsmcheck.analysis.scopes import Symbol, Write
from fsmcheck.language import say
from fsmcheck.rules.case import Case
from fsmcheck.rules.reasons.dead_steps import Why, runs_only_once


def stale_copy(case: Case) -> Why | None:
    """The state, or its function or screen, is looked up once, and that is used in every frame."""
    index, focus = case.index, case.analysis.focus
    if focus is None:
        return None
    for copy in (symbol for symbol in index.scoped_symbols() if len(symbol.writes) == 1):
        write = copy.writes[0]
        asked = getattr(write.value, "slice", None), write.value
        reads = [part for part in asked if part and focus.is_named_by(index, part)]
        if reads and copy is not focus.symbol and _is_used_in_play(case, copy, write):
            if not isinstance(write.statement, ast.ImportFrom):
                return runs_only_once(case, write.statement)
            hint = say(
                "Line {line} copies the first state only. Import the module, and write `{code}`.",
                line=case.program.place(write.statement).line,
                code=f"{write.statement.module}.{focus.symbol.name}",
            )
            return Why(write.statement, hint)
    return None


def _is_used_in_play(case: Case, copy: Symbol, write: Write) -> bool:
    """As the state is, and not to see whether that has changed."""
    index, state = case.index, case.analysis.focus
    reads = {read.node for read in copy.reads if not _is_before_play(index, read.statement)}
    tests = [test for test, _ in index.comparisons if test.left in reads]
    others = (test.comparators[0] for test in tests)
    is_tested = bool(tests) and not any(state and state.is_named_by(index, o) for o in others)
    is_called = not reads.isdisjoint(index.calls)
    return index.is_set_up(write) and (is_tested or is_called)


def _is_before_play(index: Index, line: ast.stmt) -> bool:
    is_repeated = any(isinstance(outer, ast.While) for outer in (line, *index.around(line)))
    return not (is_repeated or index.scope_of[line].is_function)
