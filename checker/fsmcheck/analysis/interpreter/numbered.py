"""A typed number that picks from a list: `exits[int(input()) - 1]`."""

import ast

from fsmcheck.analysis.inputs import DOWN
from fsmcheck.analysis.interpreter.run import Run
from fsmcheck.analysis.interpreter.splitting import on_input
from fsmcheck.analysis.numbers import number_of
from fsmcheck.analysis.slicing.noise import Need
from fsmcheck.analysis.syntax import text_of
from fsmcheck.analysis.values import Reading
from fsmcheck.analysis.worlds import Outcomes, World

_DIGITS = 9


def positions(run: Run, world: World, answer: Reading, node: ast.BinOp) -> Outcomes:
    """For `answer - 1`, each number in a world of its own. Empty where that would be of no use."""
    if answer.site is not world.trace.drained or not run.one(_picks_entry, run, node):
        return []
    most = max(_DIGITS, run.labels_named)
    outcomes: Outcomes = []
    left = [world]
    for number in range(0 if run.one(_asks_for_zero, run, node) else 1, most + 1):
        mask = run.keyboard.typed(str(number)) & DOWN
        for rest in list(left):
            typed, left = on_input(run, rest, mask, node, words=(str(number),))
            outcomes += [(after, run.computed(number - 1)) for after in typed]
    return outcomes + [(rest, run.computed(most)) for rest in left]  # past the end of the list


def _asks_for_zero(run: Run, position: ast.BinOp) -> bool:
    """As `if at < 0:` does. Elsewhere it is let pass that Python takes -1 for the last entry."""
    tests = (test for test, _ in run.index.comparisons if len(test.ops) == 1)
    for test in (test for test in tests if test.left in run.index.symbols):
        if position in run.index.values_of(run.index.symbols[test.left]):
            bound = number_of(run.index, test.comparators[0])
            if bound == -1 or (bound == 0 and not isinstance(test.ops[0], (ast.Eq, ast.NotEq))):
                return True
    return False


def _picks_entry(run: Run, position: ast.BinOp) -> bool:
    """The next state, or one of a menu's texts."""
    if run.slice.needed.get(position) is Need.DATA:
        return True
    index = run.index
    menus = (index.symbols.get(listed) for listed, key, _ in index.lookups if key is position)
    given = [v for menu in menus if menu and not menu.mutations for v in index.values_of(menu)]
    entries = (getattr(value, "elts", [value]) for value in given)
    return bool(given) and all(len(some) <= _DIGITS and all(map(text_of, some)) for some in entries)
