"""`or` between values, as it is in speech: `state == MENU or OVER`. For `always-true`."""

import ast
from collections.abc import Iterator
from string import digits

from fsmcheck.analysis.frameworks import key_constant
from fsmcheck.analysis.index import Index
from fsmcheck.analysis.labels import label_of
from fsmcheck.analysis.numbers import fixed_number, limit_in, sign_of
from fsmcheck.analysis.scopes import Symbol
from fsmcheck.analysis.syntax import JUMPS, compares_by, text_of
from fsmcheck.rules.case import Case
from fsmcheck.spelling import fold, words_in

_EQUALITIES = (ast.Eq, ast.NotEq, ast.Is, ast.IsNot)
_SIDES = frozenset(
    "a b left right links rechts sol sag player speler spieler oyuncu cpu ai computer bilgisayar "
    "opponent enemy tegenstander gegner rakip red blue home away my your".split()
)


def slips_with_or(case: Case) -> list[tuple[ast.expr, str]]:
    """Each with the code that was meant."""
    found = [*_in_brackets(case), *_asked_at_once(case)]
    for either, statement in case.index.alternatives:
        codes = (meant(case, either, statement) for meant in _SLIPS_WITH_OR)
        found += [(either, code) for code in codes if code]
    return found


def leads_to_step(case: Case, branch: ast.stmt) -> bool:
    steps = case.analysis.facts.written | {way.node for way in case.analysis.changes}
    return not steps.isdisjoint(case.index.parts_behind([branch]))


def _in_brackets(case: Case) -> Iterator[tuple[ast.expr, str]]:
    """`state == (A or B)` is `state == A`."""
    for node, statement in case.index.comparisons:
        options = node.comparators[0]
        if isinstance(options, ast.BoolOp) and _matters(case, node, statement):
            sign = "not in" if isinstance(node.ops[0], (ast.NotEq, ast.NotIn)) else "in"
            yield (
                node,
                f"{ast.unparse(node.left)} {sign} ({', '.join(map(ast.unparse, options.values))})",
            )


def _asked_at_once(case: Case) -> Iterator[tuple[ast.expr, str]]:
    """`keys[K_a or K_b]` is `keys[K_a]`, and `pressed(K_a or K_b)` likewise."""
    for either, line in case.index.alternatives:
        is_asked = either.values[0] in case.analysis.facts.bare_keys and leads_to_step(case, line)
        if not is_asked or any(isinstance(value, ast.Call) for value in either.values):
            continue
        holders = (p for p in ast.walk(line) if isinstance(p, (ast.Subscript, ast.Call)))
        for holder in (p for p in holders if either in ast.iter_child_nodes(p)):
            whole, part = ast.unparse(holder), ast.unparse(either)
            code = " or ".join(whole.replace(part, ast.unparse(key)) for key in either.values)
            yield holder, code if getattr(line, "test", None) is holder else f"({code})"


def _meant_as_one_of(case: Case, node: ast.BoolOp, statement: ast.stmt) -> str | None:
    first, *rest = node.values
    # `ready and state == A or B` ends in the same slip.
    *before, test = first.values if isinstance(first, ast.BoolOp) else [first]
    if not (isinstance(test, ast.Compare) and isinstance(test.ops[0], _EQUALITIES)):
        return None
    options = [part for part in rest if _is_option(case, part, test)]
    after: list[ast.expr] = []
    if isinstance(last := rest[-1], ast.BoolOp) and _is_option(case, last.values[0], test):
        options, after, rest = [*options, last.values[0]], last.values[1:], rest[:-1]
    if not options or not _matters(case, test, statement):
        return None
    subject = ast.unparse(test.left)
    alike = [p for p in rest if isinstance(p, ast.Compare) and ast.unparse(p.left) == subject]
    listed = ", ".join(
        map(ast.unparse, [test.comparators[0], *(p.comparators[0] for p in alike), *options])
    )
    code = f"{subject} {'in' if isinstance(test.ops[0], (ast.Eq, ast.Is)) else 'not in'} ({listed})"
    others = [ast.unparse(part) for part in rest if part not in options and part not in alike]
    return " or ".join(
        [" and ".join([*map(ast.unparse, before), code, *map(ast.unparse, after)]), *others]
    )


def _meant_for_each(case: Case, node: ast.BoolOp, statement: ast.stmt) -> str | None:
    """`"north" or "n" in answer`, or the same with keys, on the way to changing the state."""
    *texts, test = node.values
    if not (isinstance(test, ast.Compare) and len(test.ops) == 1):
        return None
    are_values = all(text_of(part) or _is_key(case.index, part) for part in (*texts, test.left))
    is_test = getattr(statement, "test", None) is node
    is_slip = are_values and is_test and leads_to_step(case, statement)
    return _asked_of_each(texts, test) if is_slip else None


def _meant_for_both(case: Case, node: ast.BoolOp, statement: ast.stmt) -> str | None:
    """`left or right == 5`, of two counters that move alike, on the way to changing the state."""
    *others, test = node.values
    if not (isinstance(test, ast.Compare) and _is_reached_by_counting(case.index, test)):
        return None
    counters = [case.index.symbols.get(part) for part in (*others, test.left)]
    if not all(_are_a_pair(case.index, counter, counters[-1]) for counter in counters[:-1]):
        return None
    is_test = getattr(statement, "test", None) is node
    return _asked_of_each(others, test) if is_test and leads_to_step(case, statement) else None


def _asked_of_each(bare: list[ast.expr], test: ast.Compare) -> str:
    each = (ast.Compare(subject, test.ops, test.comparators) for subject in (*bare, test.left))
    return " or ".join(map(ast.unparse, each))


def _are_a_pair(index: Index, one: Symbol | None, other: Symbol | None) -> bool:
    """`score1` and `score2`, or `left` and `right`, which begin alike and are counted alike."""
    if not (one and other) or one is other:
        return False
    names = [{fold(word).strip(digits) for word in words_in(s.name)} - {""} for s in (one, other)]
    if not _SIDES.issuperset(names[0] ^ names[1]):
        return False
    counts = [
        {
            (sign_of(w), fixed_number(index, w.value))
            for w in s.writes
            if w is s.writes[0] or sign_of(w)
        }
        for s in (one, other)
    ]
    return counts[0] == counts[1] and len(counts[0]) > 1


def _is_reached_by_counting(index: Index, test: ast.Compare) -> bool:
    """Unlike `misses or hits > 0`, which asks the same of both."""
    limit = limit_in(index, test)
    return limit is not None and not (limit.holds_for(1) or compares_by(test, ast.NotEq))


def _is_option(case: Case, node: ast.expr, test: ast.Compare) -> bool:
    """Is it one more value for the test, and no setting or entry that is asked for its own sake?"""
    index, focus, first = case.index, case.analysis.focus, test.comparators[0]
    if _is_key(index, node):
        return True
    label = label_of(index, node)
    if label is None or focus is None:
        return False
    constants = {name for state in case.analysis.states.values() for name in state.constants}
    if label in focus.labels or label.name in constants or not label.name:
        return True
    if isinstance(node, (ast.Attribute, ast.Subscript)):  # `State.OVER`, beside `State.MENU`
        return type(first) is type(node) and ast.dump(first.value) == ast.dump(node.value)
    is_text = isinstance(label.value, str) and label.value != label.name
    return is_text or node not in index.symbols  # or a slip for a constant


def _is_key(index: Index, node: ast.expr) -> bool:
    """A library's constant for one, or the script's own name for that."""
    symbol = index.symbols.get(node)
    values = index.values_of(symbol) if symbol and symbol.is_constant else []
    return any(key_constant(index.path_of(part)) for part in (node, *values))


def _tests_state(case: Case, test: ast.Compare) -> bool:
    focus = case.analysis.focus
    is_named = focus is not None and focus.is_named_by(case.index, test.left)
    return is_named or test in case.analysis.facts.state_tests


def _matters(case: Case, test: ast.Compare, statement: ast.stmt) -> bool:
    """It tests the state, or it tests a key on the way to changing the state."""
    if _tests_state(case, test):
        return True
    holders = [statement]
    if isinstance(statement, ast.Assign) and (kept := case.index.symbols.get(statement.targets[0])):
        holders = [read.statement for read in kept.reads]
    lines = (line for holder in holders for line in getattr(holder, "body", ()))
    is_of_input = test in case.analysis.facts.input_tests
    return is_of_input and any(leads_to_step(case, line) for line in lines)


def _asks_for_ever(case: Case, test: ast.Compare, statement: ast.stmt) -> bool:
    """A loop that only this test of the answer can end."""
    is_loop = isinstance(statement, ast.While) and test in case.analysis.facts.input_tests
    return is_loop and not any(isinstance(part, JUMPS) for part in ast.walk(statement))


def _meant_as_none_of(case: Case, node: ast.BoolOp, statement: ast.stmt) -> str | None:
    tests = [part for part in node.values if isinstance(part, ast.Compare)]
    if len(tests) < len(node.values):
        return None
    if not (_tests_state(case, tests[0]) or _asks_for_ever(case, tests[0], statement)):
        return None
    subjects = {ast.unparse(test.left) for test in tests}
    options = dict.fromkeys(ast.unparse(test.comparators[0]) for test in tests)
    if (
        len(subjects) > 1
        or len(options) < 2
        or not all(isinstance(t.ops[0], ast.NotEq) for t in tests)
    ):
        return None
    return f"{subjects.pop()} not in ({', '.join(options)})"


_SLIPS_WITH_OR = (_meant_as_one_of, _meant_as_none_of, _meant_for_each, _meant_for_both)
