"""`number = 0`, then `next_question()`: straight after that, `number >= LAST` is false."""

import ast
from collections.abc import Iterator

from fsmcheck.analysis.dormant.suspects import Suspect
from fsmcheck.analysis.index import Index
from fsmcheck.analysis.meanings import meaning_of
from fsmcheck.analysis.numbers import Limit, length_of, limit_in, number_of
from fsmcheck.analysis.scopes import Symbol
from fsmcheck.analysis.syntax import called_by, copied_from, goes_through_events, last_name
from fsmcheck.analysis.ways import Way
from fsmcheck.analysis.worlds import Answer, Lesson

Answers = dict[ast.stmt, bool]  # what a test says just after each of these


def find_fresh_tests(index: Index, ways: list[Way]) -> Iterator[Suspect]:
    """Those that a step asks in several states, and that some assignments settle."""
    by_test: dict[ast.AST, list[Way]] = {}
    for way in ways:
        if way.trigger.sites and not way.trigger.doubt:
            by_test.setdefault(way.trigger.sites[-1], []).append(way)
    for test, some in by_test.items():
        if len({way.source for way in some}) > 1 and (answers := _answers(index, test)):
            known = {s: frozenset([Answer(test, answers[s], lasts=False)]) for s in answers}
            yield Suspect((test,), some, lessons={s: Lesson(learns=known[s]) for s in known})


def _answers(index: Index, test: ast.AST) -> Answers:
    if limit := limit_in(index, test):
        return _after_counter_is_set(index, limit)
    if listed := index.symbols.get(test):
        return dict.fromkeys(_fillings(index, listed), True)
    test = meaning_of(index, test)
    counted = getattr(test, "left", None)
    if isinstance(test, ast.Compare) and isinstance(counted, ast.Call) and counted.args:
        is_count = last_name(counted.func) == "len" and number_of(index, test.comparators[0]) == 0
        if is_count and (listed := index.symbols.get(counted.args[0])):
            return dict.fromkeys(_fillings(index, listed), isinstance(test.ops[0], ast.Gt))
    return {}


def _after_counter_is_set(index: Index, limit: Limit) -> Answers:
    """Empty unless it is only ever set to a number, or moved on by one."""
    answers: Answers = {}
    for write in limit.counter.writes:
        number = number_of(index, write.value) if write.value else None
        if number is None or write.kind not in ("assign", "update"):
            return {}
        if write.kind == "update" and (number != 1 or is_repeated(index, write.statement)):
            return {}
        if write.kind == "assign" and not index.is_set_up(write):
            if len({limit.holds_for(number + step) for step in (-1, 0, 1)}) > 1:
                return {}
            answers[write.statement] = limit.holds_for(number)
    return answers if len({*answers.values()}) == 1 else {}


def _fillings(index: Index, listed: Symbol) -> list[ast.stmt]:
    """Empty unless the list is only ever filled afresh, shuffled, or made one shorter."""
    changes = [change.statement for change in listed.mutations]
    if any(called_by(change) == "clear" or is_repeated(index, change) for change in changes):
        return []
    later = [w for w in listed.writes if not (index.is_set_up(w) or w.scope.is_class)]
    are_full = all(w.kind == "assign" and w.value and _size(index, w.value) > 1 for w in later)
    return [write.statement for write in later] if are_full else []


def _size(index: Index, value: ast.expr) -> float:
    """0 where it is not known."""
    if isinstance(value, ast.Call) and last_name(value.func) == "sample" and len(value.args) > 1:
        return number_of(index, value.args[1]) or 0
    return length_of(index, copied_from(value) or value) or 0


def is_repeated(index: Index, statement: ast.stmt) -> bool:
    """In a `for` that does not go through the events, or in a `while` inside another."""
    loops = index.loops_around(statement)
    counting = (loop for loop in loops if isinstance(loop, ast.For))
    is_nested = sum(isinstance(loop, ast.While) for loop in loops) > 1
    return is_nested or not all(map(goes_through_events, counting))
