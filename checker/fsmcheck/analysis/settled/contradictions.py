"""`x < 0 and x > 490`: no number is both."""

import ast
from itertools import combinations

from fsmcheck.analysis.index import Index
from fsmcheck.analysis.numbers import joint_answers
from fsmcheck.analysis.syntax import is_ordering, required_parts


def contradiction_in(index: Index, test: ast.expr) -> tuple[ast.Compare, ast.Compare] | None:
    parts = required_parts(test)
    if any(isinstance(node, (ast.Call, ast.NamedExpr)) for p in parts for node in ast.walk(p)):
        return None  # the number may change on the way
    limits = (p for p in parts if isinstance(p, ast.Compare) and is_ordering(p))
    return next((pair for pair in combinations(limits, 2) if _exclude(index, *pair)), None)


def _exclude(index: Index, one: ast.Compare, other: ast.Compare) -> bool:
    answers = joint_answers(index, one, other)
    return answers is not None and (True, True) not in answers
