"""What is forgotten for want of room must not hang on where Python has put its objects."""

from itertools import product

from fsmcheck.analysis.interpreter.memory import Memory, _distinct_without_each
from fsmcheck.analysis.values import Const


def test_stores_are_counted_exactly_when_their_cells_swap_values():
    cells, values = ("a", "b", "c"), [Const(number) for number in range(6)]
    empty = Memory().empty
    fillings = product(values, repeat=len(cells))
    stores = [empty.replaced_by(dict(zip(cells, filling, strict=True))) for filling in fillings]
    assert _distinct_without_each(stores) == dict.fromkeys(cells, len(values) ** 2)
