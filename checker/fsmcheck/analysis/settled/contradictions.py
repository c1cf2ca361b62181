"""`x < 0 and x > 490`: no number is both."""

import ast
from itertools import combinations

from fsmcheck.analysis.index import Index
from fsmcheck.analysis.numbers import OPERATORS, fixed_number, samples_around
from fsmcheck.analysis.syntax import is_ordering, required_parts


def contradiction_in(index: Index, test: ast.expr) -> tuple[ast.Compare, ast.Compare] | None:
    parts = required_parts(test)
    if any(isinstance(node, (ast.Call, ast.NamedExpr)) for p in parts for node in ast.walk(p)):
        return None  # the number may change on the way
    limits = (p for p in parts if isinstance(p, ast.Compare) and is_ordering(p) and not p.ops[1:])
    return next((pair for pair in combinations(limits, 2) if _exclude(index, *pair)), None)


def _exclude(index: Index, one: ast.Compare, other: ast.Compare) -> bool:
    first, second = (fixed_number(index, test.comparators[0]) for test in (one, other))
    if first is None or second is None or ast.dump(one.left) != ast.dump(other.left):
        return False
    holds, holds_too = (OPERATORS[type(test.ops[0])] for test in (one, other))
    samples = (*samples_around((first, second)), (first + second) / 2)
    return not any(holds(number, first) and holds_too(number, second) for number in samples)
