"""Does a click in the middle of one button also land on another? Only where the text shows it."""

import ast
from collections.abc import Iterable, Iterator
from itertools import pairwise
from math import inf

from fsmcheck.analysis.frameworks import MOUSE_PLACES
from fsmcheck.analysis.index import Index
from fsmcheck.analysis.numbers import number_of
from fsmcheck.analysis.reach import stays_in_place
from fsmcheck.analysis.scopes import Symbol
from fsmcheck.analysis.syntax import (
    called_by,
    elements,
    is_point_test,
    last_name,
    receiver_of,
    words,
)

Span = tuple[str, float, float]  # what is asked, and between which two numbers it lies


def lands_on_both(index: Index, first: list[ast.AST], second: list[ast.AST]) -> bool:
    """Each list has the tests that hold for a step. Those of `second` must all be about places."""
    button = [span for test in first for span in _spans(index, test)]
    left = [test for test in second if not any(_is_same_button(index, test, t) for t in first)]
    spans = [list(_spans(index, test)) for test in left]
    return all(spans) and all(
        low < _middle(button, subject) < high for some in spans for subject, low, high in some
    )


def is_idle_beside(index: Index, own: Symbol, asked: Symbol) -> bool:
    """Of two rectangles, `own` is drawn and never asked, and its middle is outside the other."""
    one, other = (_rectangle(index, s.reads[0].node if s.reads else None) for s in (own, asked))
    uses = {called_by(line) if isinstance(line, ast.Expr) else "" for _, line in own.reads}
    if not (one and other) or "rect" not in uses or "" in uses:
        return False
    middle = (one[0] + one[2] / 2, one[1] + one[3] / 2)
    return not all(other[n] <= middle[n] <= other[n] + other[n + 2] for n in (0, 1))


def _is_same_button(index: Index, test: ast.AST, other: ast.AST) -> bool:
    button = index.symbols.get(receiver_of(test) or test) if is_point_test(test) else None
    is_alike = test is not other and ast.dump(test) == ast.dump(other)
    return is_alike and button is not None and stays_in_place(index, button)


def _middle(spans: Iterable[Span], subject: str) -> float:
    """Infinite or not a number, and so inside nothing, unless there is a bound on each side."""
    own = [span for span in spans if span[0] == subject]
    low, high = max((s[1] for s in own), default=-inf), min((s[2] for s in own), default=inf)
    return (low + high) / 2


def _spans(index: Index, test: ast.AST) -> Iterator[Span]:
    if isinstance(test, ast.Compare):
        yield from _compared_spans(index, test)
    elif is_point_test(test) and (sides := _rectangle(index, receiver_of(test))):
        left, top, width, height = sides
        yield from (("x", left, left + width), ("y", top, top + height))


def _compared_spans(index: Index, test: ast.Compare) -> list[Span]:
    """`200 < x < 400`, where `x` is the mouse's."""
    spans: list[Span] = []
    for op, sides in zip(test.ops, pairwise((test.left, *test.comparators)), strict=True):
        if not isinstance(op, (ast.Lt, ast.LtE, ast.Gt, ast.GtE)):
            return []
        less, more = sides if isinstance(op, (ast.Lt, ast.LtE)) else sides[::-1]
        low, high = number_of(index, less), number_of(index, more)
        if low is not None and _is_of_mouse(index, more):
            spans.append((ast.dump(more), low, inf))
        elif high is not None and _is_of_mouse(index, less):
            spans.append((ast.dump(less), -inf, high))
        else:
            return []
    return spans


def _is_of_mouse(index: Index, node: ast.expr) -> bool:
    whole = node.value if isinstance(node, ast.Subscript) else node
    symbol = index.symbols.get(whole)
    values = index.values_of(symbol) if symbol else []
    return all(MOUSE_PLACES.intersection(words(value)) for value in values or [whole])


def _rectangle(index: Index, button: ast.expr | None) -> list[float]:
    """The four numbers of a `Rect` that never moves."""
    if button and (symbol := index.symbols.get(button)):
        button = symbol.writes[0].value if stays_in_place(index, symbol) else None
    if not (isinstance(button, ast.Call) and last_name(button.func) == "Rect"):
        return []
    numbers = [number_of(index, part) for given in button.args for part in elements(given)]
    known = [number for number in numbers if number is not None]
    return known if len(known) == len(numbers) == 4 else []
