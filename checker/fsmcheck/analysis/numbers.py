"""Numbers that the text shows, and tests of a variable against one."""

import ast
import operator
from collections.abc import Callable, Iterable
from math import prod
from typing import Any, NamedTuple

from fsmcheck.analysis.index import Index
from fsmcheck.analysis.meanings import meaning_of
from fsmcheck.analysis.scopes import Symbol, Write
from fsmcheck.analysis.syntax import called_by, is_number, is_ordering, last_name

OPERATORS: dict[type, Callable[[Any, Any], Any]] = {
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.Eq: operator.eq,
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
}
SIGNS: dict[type, int] = {ast.Add: 1, ast.Sub: -1}
DEEPEST = 6  # variables that are defined through one another
_LARGEST = 1e300  # Python's whole numbers can be too large for a float


class Limit(NamedTuple):
    """`lives <= 0`"""

    counter: Symbol
    kind: type
    bound: float

    def holds_for(self, number: float) -> bool:
        return bool(OPERATORS[self.kind](number, self.bound))


def limit_in(index: Index, test: ast.AST) -> Limit | None:
    """`!=` counts as `==`, as it does in a cause."""
    test = meaning_of(index, test)
    if not (isinstance(test, ast.Compare) and len(test.ops) == 1):
        return None
    counter, bound = index.symbols.get(test.left), number_of(index, test.comparators[0])
    kind = ast.Eq if isinstance(test.ops[0], ast.NotEq) else type(test.ops[0])
    if counter is None or bound is None or kind not in OPERATORS:
        return None
    return Limit(counter, kind, bound)


def number_of(index: Index, node: ast.expr, depth: int = 0) -> float | None:
    if is_number(node):
        return float(max(-_LARGEST, min(ast.literal_eval(node), _LARGEST)))
    if depth > DEEPEST:
        return None
    if isinstance(node, ast.BinOp) and type(node.op) in OPERATORS:
        left, right = (number_of(index, side, depth + 1) for side in (node.left, node.right))
        return None if left is None or right is None else OPERATORS[type(node.op)](left, right)
    if isinstance(node, ast.Call) and last_name(node.func) == "len" and node.args:
        return length_of(index, node.args[0])
    symbol = index.symbols.get(node)
    only = symbol.writes[0] if symbol and len(symbol.writes) == 1 else None
    return number_of(index, only.value, depth + 1) if only and only.value else None


def rate_of(index: Index, value: ast.expr | None) -> float:
    """The 4 of `4 * dt`, since time only goes forward. 0 for anything else."""
    if isinstance(value, ast.BinOp) and isinstance(value.op, ast.Mult):
        factors = (value.left, value.right)
        return prod(fixed_number(index, factor) or rate_of(index, factor) for factor in factors)
    return float(isinstance(value, ast.Name) and value.id in ("dt", "delta_time"))


def longest_frame(index: Index) -> float:
    """pygame's `tick` counts in milliseconds, unless it is divided."""
    lines = (line for _, line in index.calls_named.get("tick", ()))
    is_divided = all(ast.Div in map(type, ast.walk(line)) for line in lines)
    return 0.99 if is_divided else 99


def fixed_number(index: Index, value: ast.expr | None) -> float | None:
    """As `number_of`, but not a parameter's or a field's default, nor a list's first length."""
    for name in filter(None, map(index.symbols.get, ast.walk(value))) if value else ():
        if name.mutations or not name.is_constant or any(w.scope.is_class for w in name.writes):
            return None
        if name.scope is None and not name.name.isupper():
            return None  # `ball.left` is set once, and moves with `ball.x`
    return number_of(index, value) if value else None


def delay_of(index: Index, timer: ast.AST) -> float | None:
    """In seconds, for a call such as `after(500, tick)` or `clock.schedule(tick, 0.5)`."""
    if not isinstance(timer, ast.Call) or last_name(timer.func) in ("animate", "after_idle"):
        return None
    numbers = (fixed_number(index, argument) for argument in timer.args[:2])
    delay = next((number for number in numbers if number is not None), None)
    return delay and delay / (1000 if last_name(timer.func) in ("after", "ontimer") else 1)


def length_of(index: Index, node: ast.expr) -> int | None:
    """Of a list that is written out, or of a name for one that is at most shuffled."""
    listed: ast.expr | None = node
    if (symbol := index.symbols.get(node)) and len(symbol.writes) == 1:
        is_whole = all(called_by(change.statement) == "shuffle" for change in symbol.mutations)
        listed = symbol.writes[0].value if is_whole else None
    return len(listed.elts) if isinstance(listed, (ast.List, ast.Tuple)) else None


def samples_around(bounds: Iterable[float]) -> list[float]:
    """Each bound, and a number just to either side of it, in order."""
    return sorted({bound + step for bound in bounds for step in (-0.001, 0, 0.001)})


def joint_answers(index: Index, one: ast.AST, other: ast.AST) -> set[tuple[bool, bool]] | None:
    """What `x < 0` and `x > 490` can say together. None unless both hold one thing to a number."""
    limits = []
    for test in (one, other):
        if not (isinstance(test, ast.Compare) and is_ordering(test)) or test.ops[1:]:
            return None
        if (bound := fixed_number(index, test.comparators[0])) is None:
            return None
        limits.append((ast.dump(test.left), OPERATORS[type(test.ops[0])], bound))
    (subject, holds, bound), (same, holds_too, next_bound) = limits
    samples = (*samples_around((bound, next_bound)), (bound + next_bound) / 2)
    return (
        {(holds(n, bound), holds_too(n, next_bound)) for n in samples} if subject == same else None
    )


def sign_of(write: Write) -> int:
    """1 for `+=`, -1 for `-=`, and 0 for any other write."""
    return SIGNS.get(type(getattr(write.statement, "op", None)), 0)
