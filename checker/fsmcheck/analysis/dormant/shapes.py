"""`if ball.top > HEIGHT:` asks about one rectangle, which goes by no other name."""

import ast

from fsmcheck.analysis.frameworks import SHAPE_PARTS
from fsmcheck.analysis.index import Index
from fsmcheck.analysis.scopes import Symbol
from fsmcheck.analysis.syntax import last_name, words

Tests = tuple[ast.AST, ...]


def without_other_shapes(index: Index, tests: Tests, movers: set[ast.stmt]) -> set[ast.stmt]:
    """Moving the paddle does not move the ball."""
    if (asked := _only_rectangle(index, tests)) is None:
        return movers
    return {mover for mover in movers if _rectangle_of(index, _target_of(mover)) in (None, asked)}


def is_put_on_other_shape(index: Index, tests: Tests, statement: ast.stmt) -> bool:
    """`ball.midbottom = paddle.midtop` puts the ball back in play."""
    asked = _only_rectangle(index, tests)
    if asked is None or not isinstance(statement, ast.Assign):
        return False
    is_asked = _rectangle_of(index, _target_of(statement)) is asked
    return is_asked and _rectangle_of(index, statement.value) not in (None, asked)


def _only_rectangle(index: Index, tests: Tests) -> Symbol | None:
    """None unless the tests compare its sides, and otherwise only plain numbers."""
    parts = [part for test in tests for part in ast.walk(test)]
    shapes = {_rectangle_of(index, p) for p in parts if isinstance(p, (ast.Attribute, ast.Call))}
    names = (index.symbols.get(part) for part in parts if isinstance(part, ast.Name))
    values = (value for name in names if name for value in index.values_of(name))
    is_derived = any(not SHAPE_PARTS.isdisjoint(words(value)) for value in values)
    return shapes.pop() if len(shapes) == 1 and not is_derived else None


def _target_of(statement: ast.stmt) -> ast.AST:
    if isinstance(statement, ast.Assign) and len(statement.targets) == 1:
        return statement.targets[0]
    return statement.target if isinstance(statement, ast.AugAssign) else statement


def _rectangle_of(index: Index, side: ast.AST) -> Symbol | None:
    """The variable of `ball.top`, if it is only ever given a new rectangle."""
    name = side.value if isinstance(side, ast.Attribute) else None
    holder = index.symbols.get(name) if isinstance(name, ast.Name) else None
    makers = {last_name(getattr(w.value, "func", None)) for w in holder.writes} if holder else set()
    return holder if makers and makers <= {"Rect", "get_rect"} else None
