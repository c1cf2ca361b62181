"""Ask `settled` about a test or a loop. It is imported only for scripts that need it."""

import ast

from fsmcheck.analysis.facts import Settled
from fsmcheck.analysis.interpreter.run import Run
from fsmcheck.analysis.slicing.queues import makes_empty
from fsmcheck.analysis.syntax import children, is_ordering, last_name


def shown_by_text(run: Run, test: ast.AST) -> tuple[str, Settled | None]:
    """For a test of data that has one answer: what was meant, or else that answer."""
    index = run.index
    if isinstance(test, ast.Call) and test.func in index.calls:
        return "", with_no_member(run, test, index.calls[test.func][1])
    if not (isinstance(test, ast.Compare) and test in index.line_of):
        return "", None
    if run.state_symbol in [index.symbols[s] for s in children(test) if s in index.symbols]:
        return "", None
    from fsmcheck.analysis.settled import idle, mismatches, ranges, restarts, stopwatches
    from fsmcheck.analysis.settled.first_answers import first_answer

    if meant := mismatches.meant_by(index, test):
        return meant, None
    if isinstance(test.ops[0], ast.GtE) and mismatches.is_length_against_zero(test):
        return "", Settled(True, index.line_of[test], last_name(children(test.left)[-1]))
    if stopwatches.backward_difference(index, test):
        return "", Settled(False, index.line_of[test], last_name(test.left))
    idleness = run.one(idle.Idleness, index, run.libraries, run.wanted.functions)
    answer = ranges.only_answer(index, idleness, test)
    if answer is None and (answer := first_answer(index, test)) is None:
        return "", restarts.restart_of(index, test)
    return "", Settled(answer, index.line_of[test], last_name(test.left))


def cannot_hold(run: Run, test: ast.BoolOp) -> bool:
    """An `and` of two limits that no number is within."""
    if not isinstance(test.op, ast.And) or sum(map(is_ordering, test.values)) < 2:
        return False
    from fsmcheck.analysis.settled.contradictions import contradiction_in

    return contradiction_in(run.index, test) is not None


def with_no_member(run: Run, search: ast.expr, line: ast.stmt) -> Settled | None:
    """For a loop's list, or a test of collisions with a group, that nothing ever fills."""
    symbols = filter(None, map(run.index.symbols.get, ast.walk(search)))
    if not any(makes_empty(write.value) for symbol in symbols for write in symbol.writes[:1]):
        return None
    from fsmcheck.analysis.settled.idle import Idleness

    idleness = run.one(Idleness, run.index, run.libraries, run.wanted.functions)
    listed = None if idleness.never_runs(line) else idleness.unfilled_list(search)
    return Settled(False, line, listed.name, is_list=True) if listed else None
