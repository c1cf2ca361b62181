"""Why a test never holds: what is wrong with the variable or the helper that it asks."""

import ast
import re
from collections.abc import Callable, Iterator
from itertools import chain
from typing import NamedTuple

from fsmcheck.analysis.hiding import unread_hiders
from fsmcheck.analysis.index import Index
from fsmcheck.analysis.labels import label_of
from fsmcheck.analysis.numbers import limit_in
from fsmcheck.analysis.scopes import Symbol, Write
from fsmcheck.analysis.settled.contradictions import contradiction_in
from fsmcheck.analysis.settled.ranges import is_one_frame
from fsmcheck.analysis.settled.stopwatches import backward_difference
from fsmcheck.analysis.syntax import compares_by, is_ordering, required_parts
from fsmcheck.language import say
from fsmcheck.rules.case import Case
from fsmcheck.rules.reasons.dead_steps import (
    Why,
    copies_below,
    is_never_called,
    kept_late,
    needs_global,
    slip,
    unstored_results,
    why_idle,
)

_NOT_PLAIN = object()
_SIGNS_SWAPPED = r" =([+-]) ?|=([+-]) "  # `x=-1` and `x = -1` may well be meant


class _Question(NamedTuple):
    """A test of one variable against something that the text shows."""

    branch: ast.If
    variable: Symbol
    holds_for: Callable[[object], bool]


def why_stuck(case: Case, branch: ast.If) -> Why | None:
    """For an `if` on the way to a line that the game never gets to."""
    parts = required_parts(branch.test)
    questions = filter(None, (_question(case.index, branch, part) for part in parts))
    reasons = (why for question in questions for find in _REASONS for why in find(case, question))
    others = (why for part in parts for find in _OF_ANY_TEST for why in find(case, part))
    of_whole = (why for find in _OF_WHOLE_TEST for why in find(case, branch.test))
    return next(chain(of_whole, reasons, others), None)


def _question(index: Index, branch: ast.If, test: ast.expr) -> _Question | None:
    if isinstance(test, ast.UnaryOp) and isinstance(test.op, ast.Not):
        inner = _question(index, branch, test.operand)
        return inner and inner._replace(holds_for=lambda value: not inner.holds_for(value))
    if is_ordering(test) and (limit := limit_in(index, test)):
        return _Question(
            branch, limit.counter, lambda n: not isinstance(n, (int, float)) or limit.holds_for(n)
        )
    variable = index.symbols.get(getattr(test, "left", test))
    if variable is None or not variable.writes or variable.definitions or variable.mutations:
        return None
    if not isinstance(test, ast.Compare):
        return _Question(branch, variable, bool)
    other, kind = _plain_value(index, test.comparators[0]), type(test.ops[0])
    if other is _NOT_PLAIN or kind not in (ast.Eq, ast.Is, ast.NotEq, ast.IsNot):
        return None
    return _Question(branch, variable, lambda value: (value == other) == (kind in (ast.Eq, ast.Is)))


def _plain_value(index: Index, node: ast.expr | None) -> object:
    if isinstance(node, ast.Constant):
        return node.value
    label = label_of(index, node) if node else None
    return label.value if label and label.value != label.name else _NOT_PLAIN


def _fails(case: Case, question: _Question, write: Write) -> bool:
    """Does the test surely fail after this write?"""
    value = _plain_value(case.index, write.value) if write.kind == "assign" else _NOT_PLAIN
    return value is not _NOT_PLAIN and not question.holds_for(value)


def _helpful_writes(case: Case, question: _Question) -> list[Write]:
    return [write for write in question.variable.writes if not _fails(case, question, write)]


def _is_not_stored(case: Case, question: _Question) -> Iterator[Why]:
    return (why for _, why in unstored_results(case, question.variable))


def _has_signs_swapped(case: Case, question: _Question) -> Iterator[Why]:
    in_play = (w for w in question.variable.writes[1:] if not case.index.is_set_up(w))
    return filter(None, (with_signs_swapped(case, write.statement) for write in in_play))


def with_signs_swapped(case: Case, line: ast.stmt) -> Why | None:
    """`moves =+ 1`"""
    code = case.program.text(line)
    is_signed = isinstance(line, ast.Assign) and isinstance(line.value, ast.UnaryOp)
    found = re.search(_SIGNS_SWAPPED, code) if is_signed else None
    return (
        slip(case, line, code.replace(found[0], f" {found[1] or found[2]}= ", 1)) if found else None
    )


def _is_set_on_a_local(case: Case, question: _Question) -> Iterator[Why]:
    for local, outer in unread_hiders(case.index).items():
        write = local.writes[0]
        if outer is question.variable and not outer.is_local and not _fails(case, question, write):
            yield needs_global(write)


def _is_set_just_above(case: Case, question: _Question) -> Iterator[Why]:
    index, helpful = case.index, {write.target for write in _helpful_writes(case, question)}
    failing = {w.statement: w for w in question.variable.writes if w.target not in helpful}
    for line in _lines_before(index, question.branch) if helpful else ():
        if line in failing and not index.is_set_up(failing[line]):
            hint = say(
                "Line {line} sets `{name}` just before it is tested. Move that line.",
                line=case.program.place(line).line,
                name=question.variable.name,
            )
            yield Why(line, hint)
        if not helpful.isdisjoint(index.parts_behind([line])):
            return


def _lines_before(index: Index, statement: ast.stmt) -> Iterator[ast.stmt]:
    """Backwards from it, as far as the head of its function. A loop round it comes as a whole."""
    for holder in (statement, *index.around(statement)):
        if isinstance(holder, (ast.For, ast.While)):
            yield holder
        block = index.block_of(holder)
        yield from reversed(block[: block.index(holder)])


def _is_changed_by_idle_function(case: Case, question: _Question) -> Iterator[Why]:
    in_play = [w for w in _helpful_writes(case, question) if not case.index.is_set_up(w)]
    if in_play and all(is_never_called(case, write.scope) for write in in_play):
        yield why_idle(case, in_play[0].scope)


def _never_changes(case: Case, question: _Question) -> Iterator[Why]:
    writes = question.variable.writes
    values = {case.program.text(write.value) for write in writes if write.value}
    if len(values) == 1 and not _helpful_writes(case, question):
        hint = say(
            "Line {line} asks for `{name}`, which is always `{value}`. No line changes that.",
            line=case.program.place(question.branch).line,
            name=question.variable.name,
            value=values.pop(),
        )
        yield Why(question.branch.test, hint)


def _never_says_yes(case: Case, test: ast.expr) -> Iterator[Why]:
    helpers = case.index.callees(test) if isinstance(test, ast.Call) else []
    for helper in helpers if len(helpers) == 1 else ():
        answers = [getattr(leaving.value, "value", True) for leaving in helper.returns]
        if answers and not any(answers):
            yield Why(helper.node, say("`{name}` never returns `True`.", name=helper.name))


def _asks_for_late_copy(case: Case, test: ast.expr) -> Iterator[Why]:
    """`previous == RED`, also under a name, where that is stored after the state has changed."""
    index, focus = case.index, case.analysis.focus
    flag = index.symbols.get(test)
    behind = index.parts_behind([test, *(index.values_of(flag) if flag else ())])
    asked = set(map(index.symbols.get, index.compared().intersection(behind)))
    for step in focus.symbol.writes[1:] if focus else ():
        for copy, previous in copies_below(case, step.statement):
            if previous in asked:
                yield kept_late(case, copy, step.statement)


def _subtracts_backwards(case: Case, test: ast.expr) -> Iterator[Why]:
    if difference := backward_difference(case.index, test):
        start, now = map(case.program.text, (difference.left, difference.right))
        yield slip(case, difference, f"{now} - {start}")


def _two_states_at_once(case: Case, test: ast.expr) -> Iterator[Why]:
    """`state == WON and state == LOST`"""
    parts = [part for part in required_parts(test) if part in case.analysis.facts.state_tests]
    asking = [p for p in parts if isinstance(p, ast.Compare) and compares_by(p, ast.Eq)]
    subjects = {case.program.text(part.left) for part in asking}
    states = dict.fromkeys(case.program.text(part.comparators[0]) for part in asking)
    if len(subjects) == 1 and len(states) > 1 and len(asking) == len(required_parts(test)):
        yield slip(case, test, f"{subjects.pop()} in ({', '.join(states)})")


def _two_limits_at_once(case: Case, test: ast.expr) -> Iterator[Why]:
    wholes = (part for part in ast.walk(test) if isinstance(part, ast.BoolOp))
    for pair in filter(None, (contradiction_in(case.index, whole) for whole in wholes)):
        one, other = map(case.program.text, pair)
        hint = say(
            "`{one}` and `{other}` are never both true. Look at the signs, or write `or`.",
            one=one,
            other=other,
        )
        yield Why(pair[0], hint)


def _is_set_to_frame_time(case: Case, question: _Question) -> Iterator[Why]:
    """`timer = dt`"""
    for write in question.variable.writes:
        if write.value and is_one_frame(case.index, write):
            text = case.program.text
            yield slip(case, write.statement, f"{text(write.target)} += {text(write.value)}")


_OF_WHOLE_TEST = (_two_states_at_once, _two_limits_at_once)
_REASONS = (
    _is_set_to_frame_time,
    _is_not_stored,
    _has_signs_swapped,
    _is_set_on_a_local,
    _is_set_just_above,
    _is_changed_by_idle_function,
    _never_changes,
)
_OF_ANY_TEST = (_never_says_yes, _asks_for_late_copy, _subtracts_backwards)
