"""`if ball.top > HEIGHT:` asks about one rectangle or turtle, which goes by no other name."""

import ast

from fsmcheck.analysis.dormant.movers import shape_movers
from fsmcheck.analysis.frameworks import SHAPE_PARTS
from fsmcheck.analysis.index import Index
from fsmcheck.analysis.meanings import meaning_of
from fsmcheck.analysis.numbers import OPERATORS, number_of
from fsmcheck.analysis.owners import is_one_thing, is_own_variable
from fsmcheck.analysis.scopes import Symbol
from fsmcheck.analysis.syntax import last_name, words

Tests = tuple[ast.AST, ...]
_ACROSS = ("x", "left", "right", "centerx", "xcor", "setx")
_UP_AND_DOWN = ("y", "top", "bottom", "centery", "ycor", "sety")
_READING = ("xcor", "ycor")
_PLACING = ("setx", "sety", "goto", "setpos", "setposition")


def without_other_shapes(index: Index, tests: Tests, movers: set[ast.stmt]) -> set[ast.stmt]:
    """Moving the paddle does not move the ball, and `ball.x = 0` does not put its `y` back."""
    tests = tuple(meaning_of(index, test) for test in tests)
    if (asked := _only_shape(index, tests)) is None:
        return movers
    own = {mover for mover in movers if _shape_of(index, _target_of(mover)) is asked}
    axes = _axes_asked(index, tests)
    places = ((mover, _place_given(index, mover)) for mover in own)
    aside = {m for m, at in places if at and None not in at.values() and axes.isdisjoint(at)}
    return {mover for mover in movers if not _shape_of(index, _target_of(mover))} | (own - aside)


def _axes_asked(index: Index, tests: Tests) -> set[str]:
    sides = (part for test in tests for part in ast.walk(test) if _shape_of(index, part))
    return {axis for side in sides for axis in _axes_of(last_name(side))}


def is_put_back(index: Index, tests: Tests, statement: ast.stmt) -> bool:
    """Does it take the shape to a place where the tests are false?"""
    tests = tuple(meaning_of(index, test) for test in tests)
    asked = _only_shape(index, tests)
    if asked is None or _shape_of(index, _target_of(statement)) is not asked:
        return False
    place = _place_given(index, statement)
    return all(_is_inside(index, test, place) for test in tests) or _is_put_on_other_shape(
        index, tests, statement, asked
    )


def _place_given(index: Index, statement: ast.stmt) -> dict[str, float | None]:
    """By axis, for `ball.y = 400`, `ball.center = (9, 9)` and `ball.goto(0, 0)`."""
    side = last_name(_target_of(statement))
    match statement:
        case ast.Expr(ast.Call(args=[])) if side in ("home", "reset"):
            return {"x": 0, "y": 0}
        case ast.Expr(ast.Call(args=parts)) if side in _PLACING:
            pass
        case ast.Assign(value=value) if side in SHAPE_PARTS - {"size"}:
            parts = value.elts if isinstance(value, ast.Tuple) else [value]
        case _:
            return {}
    axes, numbers = _axes_of(side), [number_of(index, part) for part in parts]
    return dict(zip(axes, numbers, strict=True)) if len(axes) == len(numbers) else {}


def _is_inside(index: Index, test: ast.AST, place: dict[str, float | None]) -> bool:
    """A shape's size is not known, so a place right on the limit does not count."""
    match test:
        case ast.Compare(left, [ast.Lt() | ast.LtE() | ast.Gt() | ast.GtE() as order], [limit]):
            side = left.func if isinstance(left, ast.Call) else left
            number = place.get(_axes_of(last_name(side))) if _shape_of(index, side) else None
            bound = number_of(index, limit)
            is_known = number is not None and bound is not None and number != bound
            return is_known and not OPERATORS[type(order)](number, bound)
    return False


def _is_put_on_other_shape(index: Index, tests: Tests, statement: ast.stmt, asked: Symbol) -> bool:
    """`ball.midbottom = paddle.midtop` puts the ball back, if the paddle cannot take it out."""
    other = _shape_of(index, statement.value) if isinstance(statement, ast.Assign) else None
    if other in (None, asked):
        return False
    axes = _axes_asked(index, tests)
    movers = (mover for mover in shape_movers(index) if not index.runs_at_start(mover))
    own = (mover for mover in movers if _shape_of(index, _target_of(mover)) is other)
    return all(axes.isdisjoint(_axes_moved(index, mover)) for mover in own)


def _axes_moved(index: Index, mover: ast.stmt) -> str:
    """`move_ip(5, 0)` and `center = (x, 380)` move along one only."""
    side, value = last_name(_target_of(mover)), getattr(mover, "value", mover)
    pair = value.args if isinstance(value, ast.Call) else getattr(value, "elts", ())
    if side in ("clamp_ip", "width", "height", "w", "h"):
        return ""
    if len(pair) != 2 or _axes_of(side) != "xy":
        return _axes_of(side)
    numbers = dict(zip("xy", (number_of(index, part) for part in pair), strict=True))
    is_step = isinstance(mover, ast.Expr)
    return "".join(axis for axis, n in numbers.items() if n is None or (is_step and n != 0))


def _axes_of(side: str) -> str:
    return "x" if side in _ACROSS else "y" if side in _UP_AND_DOWN else "xy"


def _only_shape(index: Index, tests: Tests) -> Symbol | None:
    """None unless the tests compare its sides, and otherwise only plain numbers."""
    parts = [part for test in tests for part in ast.walk(test)]
    calls = (p for p in parts if isinstance(p, ast.Call) and last_name(p.func) not in _READING)
    fields = (p for p in parts if isinstance(p, ast.Attribute) and p not in index.holders)
    sides = [*calls, *(field for field in fields if not _is_plain_field(index, field))]
    shapes = {_shape_of(index, side) for side in sides}
    plain = (p for p in parts if isinstance(p, ast.Name) or _is_plain_field(index, p))
    names = map(index.symbols.get, plain)
    values = (value for name in names if name for value in index.values_of(name))
    is_derived = any(not SHAPE_PARTS.isdisjoint(words(value)) for value in values)
    return shapes.pop() if len(shapes) == 1 and not is_derived else None


def _is_plain_field(index: Index, node: ast.AST) -> bool:
    """`self.height` of the game, and not of a rectangle."""
    return isinstance(node, ast.Attribute) and is_own_variable(index, node)


def _target_of(statement: ast.stmt) -> ast.AST:
    if isinstance(statement, ast.Assign) and len(statement.targets) == 1:
        return statement.targets[0]
    if isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Call):
        return statement.value.func  # `paddle.move_ip`
    return statement.target if isinstance(statement, ast.AugAssign) else statement


def _shape_of(index: Index, side: ast.AST) -> Symbol | None:
    """The variable of `ball.top`, if it is only ever given a new rectangle or turtle."""
    name = side.value if isinstance(side, ast.Attribute) else None
    holder = index.symbols.get(name) if isinstance(name, (ast.Name, ast.Attribute)) else None
    makers = {last_name(getattr(w.value, "func", None)) for w in holder.writes} if holder else set()
    is_shape = makers and makers <= {"Rect", "get_rect", "Turtle"}
    return holder if is_shape and holder and is_one_thing(index, holder) else None
