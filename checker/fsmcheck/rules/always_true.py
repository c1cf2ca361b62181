"""A test is always true.

Python reads `state == MENU or OVER` as `(state == MENU) or (OVER)`, and OVER on its own counts as
true. `state != MENU or state != OVER` is always true too: no state is both. So is a
function without its brackets: `if crashed:` does not call `crashed()`.

Bad:

    if state == MENU or OVER:
        draw_title()

Good:

    if state in (MENU, OVER):
        draw_title()
"""

import ast
from collections.abc import Iterator
from functools import partial

from fsmcheck.analysis.frameworks import EVENT_TYPES, key_constant
from fsmcheck.analysis.index import Index
from fsmcheck.analysis.labels import label_of
from fsmcheck.analysis.numbers import fixed_number, limit_in, sign_of
from fsmcheck.analysis.scopes import Symbol
from fsmcheck.analysis.syntax import JUMPS, compares_by, last_name, receiver_of, text_of, words
from fsmcheck.findings import Finding
from fsmcheck.language import say
from fsmcheck.rules.case import Case
from fsmcheck.rules.repairs import parsed, replace_node

RULE = "always-true"
_EQUALITIES = (ast.Eq, ast.NotEq, ast.Is, ast.IsNot)


def check(case: Case) -> Iterator[Finding]:
    found: list[tuple[ast.expr, str | None]] = [*_in_brackets(case)]
    for either, statement in case.index.alternatives:
        found += [(either, meant(case, either, statement)) for meant in _SLIPS_WITH_OR]
    for node, code in found:
        if code:
            yield _mended(case, node, say("`or` does not join these values into one test."), code)
    yield from _uncalled(case)
    yield from _bare_buttons(case)
    if not case.repairs:  # `key == K_a or K_b` has been told
        yield from _bare_keys(case)


def _mended(case: Case, node: ast.expr, message: str, code: str) -> Finding:
    case.repairs.append(partial(replace_node, case.program, node, parsed(code, node)))
    return case.finding(RULE, node, message, hint=say("Write `{code}`.", code=code))


def _bare_buttons(case: Case) -> Iterator[Finding]:
    for node in case.analysis.facts.bare_buttons:
        name = case.program.text(node)
        if not _decides_step_alone(case, node):
            continue
        if asked := _as_others_are_asked(case, node):
            message = say("`{name}` is a button. On its own it counts as true.", name=name)
            yield _mended(case, node, message, f"{name}{asked}")
        elif not _own_classes(case, node):
            message = say("`{name}` is a rectangle. On its own it counts as true.", name=name)
            yield _mended(case, node, message, f"{name}.collidepoint(pygame.mouse.get_pos())")


def _own_classes(case: Case, button: ast.expr) -> list[object]:
    return [maker for maker in case.index.makers_of(button) or () if not isinstance(maker, str)]


def _as_others_are_asked(case: Case, button: ast.expr) -> str:
    """The `.draw(screen)` with which another `if` asks a button of the same class."""
    made = _own_classes(case, button)
    for branch in case.index.branches if made else ():
        test = getattr(branch, "test", None)
        other = receiver_of(test) if test else None
        if test and isinstance(other, ast.Name) and _own_classes(case, other) == made:
            return ast.unparse(test).removeprefix(other.id)
    return ""


def _decides_step_alone(case: Case, button: ast.expr) -> bool:
    """Unlike `if start and is_over(start):`, or a test around one that asks the button."""
    reads = case.index.symbols[button].reads
    holder = next(read.statement for read in reads if read.node is button)
    inside = set(ast.walk(holder))
    is_asked = any(read.node in inside for read in reads if read.node is not button)
    return not is_asked and not inside.isdisjoint(case.analysis.facts.written)


def _bare_keys(case: Case) -> Iterator[Finding]:
    for node in case.analysis.facts.bare_keys:
        if code := _test_of_key(case, node):
            name = case.program.text(node)
            message = (
                say("`{name}` only names a kind of event. On its own it counts as true.", name=name)
                if last_name(node) in EVENT_TYPES
                else say("`{name}` only names a key. On its own it counts as true.", name=name)
            )
            yield _mended(case, node, message, code)


def _test_of_key(case: Case, key: ast.expr) -> str | None:
    """How to ask for `key` in the test where it stands, if that changes the state."""
    index, name = case.index, case.program.text(key)
    holder = next(
        (b for b in index.branches if isinstance(b, ast.If) and key in ast.walk(b.test)), None
    )
    steps = case.analysis.facts.written | {way.node for way in case.analysis.changes}
    if holder is None or steps.isdisjoint(ast.walk(holder)):
        return None
    if case.analysis.libraries.path_of(key).startswith("pgzero.keys."):
        is_given = "key" in (parameter.name for parameter in index.scope_of[holder].parameters)
        return f"key == {name}" if is_given else f"keyboard[{name}]"
    if index.path_of(key).startswith("pyxel."):
        return f"{name.removesuffix(last_name(key))}btnp({name})"
    loops = (s for s in index.around(holder) if isinstance(s, ast.For))
    event = next((s.target for s in loops if "event" in "".join(words(s.iter))), None)
    if event and last_name(key) in EVENT_TYPES:
        return f"{ast.unparse(event)}.type == {name}"
    if not last_name(key).startswith("K_"):
        return None
    return f"{ast.unparse(event)}.key == {name}" if event else f"pygame.key.get_pressed()[{name}]"


def _uncalled(case: Case) -> Iterator[Finding]:
    for node in case.analysis.facts.uncalled:
        name = case.program.text(node)
        code = f"{name}({_parameters_of(case.index.symbols[node])})"
        message = say("`{name}` is a function. Without brackets it counts as true.", name=name)
        yield _mended(case, node, message, code)


def _parameters_of(symbol: Symbol) -> str:
    if not symbol.definitions:
        return "" if symbol.name == "alive" else "..."  # a library's
    function = symbol.definitions[-1]
    return ", ".join(parameter.name for parameter in function.parameters[function.is_method :])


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
    if not are_values or getattr(statement, "test", None) is not node:
        return None
    if case.analysis.facts.written.isdisjoint(ast.walk(statement)):
        return None
    each = (ast.Compare(text, test.ops, test.comparators) for text in (*texts, test.left))
    return " or ".join(map(ast.unparse, each))


def _meant_for_both(case: Case, node: ast.BoolOp, statement: ast.stmt) -> str | None:
    """`left or right == 5`, of two counters that move alike, on the way to changing the state."""
    *others, test = node.values
    if not (isinstance(test, ast.Compare) and _is_reached_by_counting(case.index, test)):
        return None
    counters = [case.index.symbols.get(part) for part in (*others, test.left)]
    moves = {_moves_of(case.index, counter) for counter in counters}
    if len(moves) > 1 or not moves.pop() or len({*counters}) < len(counters):
        return None
    is_test = getattr(statement, "test", None) is node
    if not is_test or case.analysis.facts.written.isdisjoint(case.index.parts_behind([statement])):
        return None
    each = (ast.Compare(counter, test.ops, test.comparators) for counter in (*others, test.left))
    return " or ".join(map(ast.unparse, each))


def _moves_of(index: Index, counter: Symbol | None) -> tuple[object, ...]:
    """Its first value and the ways in which it is counted. Empty if it is no counter."""
    signs = frozenset(map(sign_of, counter.writes)) - {0} if counter else ()
    return (fixed_number(index, counter.writes[0].value), signs) if counter and signs else ()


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


def _matters(case: Case, test: ast.Compare, statement: ast.stmt) -> bool:
    """It tests the state, or it tests a key on the way to changing the state."""
    facts, focus = case.analysis.facts, case.analysis.focus
    if test in facts.state_tests or (focus and focus.is_named_by(case.index, test.left)):
        return True
    holders = [statement]
    if isinstance(statement, ast.Assign) and (kept := case.index.symbols.get(statement.targets[0])):
        holders = [read.statement for read in kept.reads]
    parts = (
        part for holder in holders for s in getattr(holder, "body", ()) for part in ast.walk(s)
    )
    return test in facts.input_tests and not facts.written.isdisjoint(parts)


def _asks_for_ever(case: Case, test: ast.Compare, statement: ast.stmt) -> bool:
    """A loop that only this test of the answer can end."""
    is_loop = isinstance(statement, ast.While) and test in case.analysis.facts.input_tests
    return is_loop and not any(isinstance(part, JUMPS) for part in ast.walk(statement))


def _meant_as_none_of(case: Case, node: ast.BoolOp, statement: ast.stmt) -> str | None:
    tests = [part for part in node.values if isinstance(part, ast.Compare)]
    if len(tests) < len(node.values):
        return None
    if not (
        tests[0] in case.analysis.facts.state_tests or _asks_for_ever(case, tests[0], statement)
    ):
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
