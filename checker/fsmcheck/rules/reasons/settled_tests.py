"""A step that waits behind a test whose answer is always the same."""

import ast
from collections.abc import Callable, Iterator
from itertools import permutations

from fsmcheck.analysis.facts import Settled
from fsmcheck.analysis.focus import starts_boolean
from fsmcheck.analysis.settled.first_answers import first_answer
from fsmcheck.analysis.settled.mismatches import is_length_against_zero
from fsmcheck.language import say
from fsmcheck.rules.case import Case
from fsmcheck.rules.reasons.dead_steps import (
    Why,
    is_for_another_state,
    is_never_called,
    lines_leading_to,
    names_state,
    restart_hint,
    slip,
    why_idle,
)
from fsmcheck.rules.reasons.stuck_tests import why_stuck, with_signs_swapped
from fsmcheck.tables.model import Row


def behind_settled_test(case: Case, step: ast.stmt) -> Iterator[Why]:
    """Where nothing shows why, it still helps to know which test to look at."""
    facts, holder = case.analysis.facts, case.index.parent[step]
    for arm in _arms_never_taken(case, step):
        yield why_stuck(case, arm) or _settled(case, step, arm.test, holds=False)
    if isinstance(holder, ast.If) and holder.orelse[:1] == [step]:
        if holder.test in facts.taken - facts.refused - facts.state_tests:
            yield _settled(case, step, holder.test, holds=True)


def behind_stuck_test(case: Case, line: ast.stmt) -> Why | None:
    """Only where something shows why."""
    return next(filter(None, (why_stuck(case, a) for a in _arms_never_taken(case, line))), None)


def _arms_on_the_way(case: Case, statement: ast.stmt) -> list[ast.If]:
    """In the order in which the game meets them."""
    lines = lines_leading_to(case, statement)
    return [arm for line in lines for arm in case.index.arms_around(line)][::-1]


def _arms_never_taken(case: Case, statement: ast.stmt) -> list[ast.If]:
    refused = case.analysis.facts.refused - case.analysis.facts.taken
    return [arm for arm in _arms_on_the_way(case, statement) if arm.test in refused]


def why_unreached(case: Case, row: Row) -> Why | None:
    """A line sets the row's target, and is neither a step nor the start."""
    analysis = case.analysis
    if not any(case.shown(s.name) == row.source and s.is_reached for s in analysis.states.values()):
        return None
    used = {way.assignment for way in (*analysis.changes, *analysis.stays, *analysis.dormant)}
    used.update(analysis.initial.values())
    for write in analysis.focus.symbol.writes[1:] if analysis.focus else ():
        is_spare = write.target not in used and not case.index.is_set_up(write)
        if is_spare and write.value and names_state(case, write.value, row.target):
            hint = say(
                "Line {line} would do it, but from `{state}` the game never gets to that line.",
                line=case.program.place(write.statement).line,
                state=row.source,
            )
            stuck = (why_stuck(case, arm) for arm in _arms_on_the_way(case, write.statement))
            return next(filter(None, stuck), Why(write.statement, hint))
    return None


def why_settled(case: Case, row: Row) -> Why | None:
    """The step waits for a test of data that the text shows to have one answer."""
    focus = case.analysis.focus
    is_boolean = focus is not None and starts_boolean(focus.symbol)  # no line names its states
    writes = focus.symbol.writes if focus else []
    counting = (w for w in writes if w.kind == "update" or isinstance(w.value, ast.BinOp))
    steps = {write.target for write in (writes if is_boolean else counting)}
    return settled_before(
        case, row, lambda part: part in steps or names_state(case, part, row.target)
    )


def settled_before(case: Case, row: Row, is_wanted: Callable[[ast.expr], bool]) -> Why | None:
    for test, settled in case.analysis.facts.settled.items():
        behind = _behind(case, settled.line, row)
        if any(isinstance(part, ast.expr) and is_wanted(part) for part in behind):
            return _slip_behind(case, settled) or Why(
                settled.restart or test, _about_data(case, test, settled)
            )
    return None


def _slip_behind(case: Case, settled: Settled) -> Why | None:
    line, taken = settled.line, case.analysis.facts.taken
    if settled.restart:
        return with_signs_swapped(case, settled.restart)
    if not isinstance(line, ast.If) or line.test in taken:
        return None
    return why_stuck(case, line)


def _about_data(case: Case, test: ast.AST, settled: Settled) -> str:
    if settled.restart:
        return restart_hint(case, settled.restart, settled.name)
    if isinstance(test, ast.Compare) and is_length_against_zero(test):
        return slip(case, test, f"{case.program.text(test.left)} > 0").hint
    if isinstance(test, ast.Compare) and first_answer(case.index, test) is not None:
        return say(
            "Line {line} works this out only once, at the start. Move it to where it is asked.",
            line=case.program.place(test).line,
        )
    symbols = case.index.symbols_named(settled.name)
    changes = [w.statement for symbol in symbols for w in symbol.writes if w.kind == "update"]
    changes += [change.statement for symbol in symbols for change in symbol.mutations]
    for function in (case.index.scope_of[line] for line in changes):
        if is_never_called(case, function):
            return why_idle(case, function).hint
    if settled.is_list:
        return say("`{name}` is always empty. No line that runs adds to it.", name=settled.name)
    return _same_answer(case, test, settled.name)


def _same_answer(case: Case, test: ast.AST, name: str) -> str:
    return say(
        "`{test}` always has the same answer. Look at the lines that should change `{name}`.",
        test=case.program.text(test),
        name=name,
    )


def _behind(case: Case, line: ast.stmt, row: Row) -> Iterator[ast.AST]:
    """What hangs on a test: in its own block, or in that of the flag or helper that it is for."""
    index = case.index
    flags = (index.symbols.get(target) for target in getattr(line, "targets", ()))
    lines = [line, *(read.statement for flag in flags if flag for read in flag.reads)]
    if any(isinstance(part, ast.Return) for part in ast.walk(line)):
        lines += index.callers_of(line)
    branches = (b for b in lines if isinstance(b, (ast.If, ast.For, ast.While)))
    own = (b for b in branches if not is_for_another_state(case, b.body[0], row))
    taken = case.analysis.facts.taken
    arms = (b.orelse[:1] if getattr(b, "test", None) in taken else b.body for b in own)
    return index.parts_behind(line for arm in arms for line in arm)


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
                    settled = case.analysis.facts.settled.get(choice.test)
                    why = _slip_behind(case, settled) if settled else None
                    if why is None and (name := _data_in(case, choice.test)):
                        why = Why(own, _same_answer(case, choice.test, name))
                    why = why or _settled(case, own, choice.test, holds=own is choice.orelse)
                    return why._replace(instead=other)
    return None


def _data_in(case: Case, test: ast.expr) -> str:
    """The `level` of `level == 3`; not the state, nor a key."""
    facts = case.analysis.facts
    asked = case.index.symbols.get(test.left) if isinstance(test, ast.Compare) else None
    is_data = test not in facts.state_tests and test not in facts.input_tests
    return asked.name if asked and asked.writes and is_data else ""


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
