"""One click is on one of a screen's buttons, and may be on the next screen's too."""

import ast
from itertools import takewhile

from fsmcheck.analysis.frameworks import POINT_TESTS
from fsmcheck.analysis.inputs import MOUSE
from fsmcheck.analysis.interpreter.run import Run
from fsmcheck.analysis.scopes import Symbol
from fsmcheck.analysis.syntax import is_point_test, last_name, required_parts
from fsmcheck.analysis.values import TRUE
from fsmcheck.analysis.worlds import Cause, Change, Condition, Kind, Stamped, World


def is_second_button(run: Run, world: World, test: ast.AST) -> bool:
    """A click that has taken a step on one button of a screen is on no other of that screen."""
    change = world.trace.change
    if change is None or not is_point_test(test) or change.read in world.cause:
        return False
    pressed = (c.node for c in change.cause if c.truth and not c.old and is_point_test(c.node))
    return any(run.one(_are_two_buttons, run, first, test) for first in pressed)


def _are_two_buttons(run: Run, first: ast.Call, second: ast.Call) -> bool:
    """Asked about the same point, by two `if`s under the same tests."""
    one, other = (run.index.calls[call.func][1] for call in (first, second))
    is_same_point = list(map(ast.dump, first.args)) == list(map(ast.dump, second.args))
    is_beside = not {other, *run.index.around(other)}.isdisjoint(run.index.block_of(one))
    is_inside = one in (other, *run.index.around(other))
    is_another = ast.dump(first.func) != ast.dump(second.func)
    return is_same_point and is_another and is_beside and not is_inside


def is_on_both_buttons(run: Run, world: World, first: Change, further: list[Condition]) -> bool:
    """The second screen's button lies where the first one's does."""
    second = [c.node for c in further if c.truth and c.node and c.kind is Kind.OPEN]
    if world.inputs & ~MOUSE or len(second) < len(further):
        return False
    is_polled = any(condition.kind is Kind.POLL for condition in first.cause)
    if (is_polled and world.trace.paused_at is not None) or "set_pos" in run.index.calls_named:
        return False
    from fsmcheck.analysis.areas import lands_on_both  # most scripts start sooner without

    return lands_on_both(run.index, [c.node for c in first.cause if c.truth and c.node], second)


def _buttons_hit(cause: Cause) -> set[Condition]:
    """Also where a helper asks whether the mouse is on the button."""
    asking = (c for c in cause if c.truth and c.kind is Kind.OPEN and not c.old)
    return {c for c in asking if not {*c.names}.isdisjoint(POINT_TESTS)}


def notes_second_button(run: Run, world: World, line: ast.stmt) -> bool:
    """`start = start_button.draw()` is true, and `stop = stop_button.draw()` is to be as well."""
    if not _buttons_hit(world.cause):
        return False
    answers = (world.store.cells.get(flag) for flag in run.one(_flags_above, run, line))
    return any(isinstance(a, Stamped) and a.value is TRUE and _buttons_hit(a.why) for a in answers)


def _flags_above(run: Run, line: ast.Assign | ast.AnnAssign) -> list[Symbol]:
    """What the lines above it in its block assign, where they ask another button in its way."""
    call = line.value
    if not isinstance(call, ast.Call) or line not in run.index.parent:
        return []
    block, flags = run.index.block_of(line), []
    for other in block[: block.index(line)]:
        match other:
            case ast.Assign([ast.Name() as flag], ast.Call(callee) as asking):
                if last_name(callee) == last_name(call.func) and ast.dump(asking) != ast.dump(call):
                    flags.append(run.index.symbols[flag])
    own = run.index.symbols.get(line.targets[0] if isinstance(line, ast.Assign) else line.target)
    return [flag for flag in flags if own and not _are_asked_together(run, flag, own)]


def _are_asked_together(run: Run, one: Symbol, other: Symbol) -> bool:
    """`if in_panel and start:` needs the click on both."""
    index, pair = run.index, {one, other}
    for line in (read.statement for flag in pair for read in flag.reads):
        tests = [line.test, *index.tests_true_at(line)] if isinstance(line, ast.If) else []
        held = (part for test in tests for part in required_parts(test))
        if pair <= {*map(index.symbols.get, held)}:
            return True
    return False


def needs_two_buttons(run: Run, world: World, first: Change, second: ast.AST) -> bool:
    """`if play.clicked(): ...`, then `if shop.clicked(): ...`: one click is on one of them."""
    pressed, also = _buttons_hit(first.cause), _buttons_hit(world.cause)
    if not (pressed - also and also - pressed):
        return False
    calls = run.calls_under_way()
    around_first = {b for node in (first.node, *first.calls) for b in run.index.ifs_around(node)}
    own_ifs = {b for node in (second, *calls) for b in run.index.ifs_around(node)} - around_first
    if not own_ifs:  # each button's own method takes the step, unless one line serves all screens
        return second is not first.node
    asked = {ast.dump(branch.test) for branch in around_first}
    is_same_button = any(ast.dump(branch.test) in asked for branch in own_ifs)
    before_button = takewhile(lambda condition: condition not in also - pressed, world.cause)
    asks_state = any(run.facts.state_tests.intersection(ast.walk(b.test)) for b in own_ifs)
    is_next_screen = asks_state or first.read in before_button
    return not (is_same_button or is_next_screen)
