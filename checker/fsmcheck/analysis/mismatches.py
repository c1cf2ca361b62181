"""A comparison of game data that no value can meet, such as a list with 0."""

import ast
from typing import Literal

from fsmcheck.analysis.frameworks import SPRITE_GROUPS
from fsmcheck.analysis.index import Index
from fsmcheck.analysis.numbers import fixed_number
from fsmcheck.analysis.owners import is_own_variable
from fsmcheck.analysis.scopes import Symbol
from fsmcheck.analysis.syntax import elements, is_number, last_name, text_of
from fsmcheck.spelling import nearest

Sort = Literal["list", "text", "number", "unknown"]

_MAKERS: dict[str, Sort] = {
    "str": "text",
    **dict.fromkeys(("int", "len", "float", "randint"), "number"),
    **dict.fromkeys(("list", *SPRITE_GROUPS), "list"),
}
_CLAMPS: dict[type, tuple[str, int, type[ast.cmpop]]] = {
    ast.Lt: ("max", 1, ast.LtE),
    ast.Gt: ("min", -1, ast.GtE),
}


def meant_by(index: Index, test: ast.Compare) -> str:
    """The test as it would work. "" where it can hold as it is. `!=` counts as `==`."""
    left, op, right = test.left, test.ops[0], test.comparators[0]
    if len(test.ops) > 1 or isinstance(op, (ast.In, ast.NotIn, ast.Is, ast.IsNot)):
        return ""
    match _sort_of(index, left), _sort_of(index, right):
        case "list", "number":
            left = ast.Call(ast.Name("len"), [left], [])
        case "text", "number" if isinstance(op, (ast.Eq, ast.NotEq)):
            right = ast.Call(ast.Name("str"), [right], [])
        case "text", "number":
            left = ast.Call(ast.Name("int"), [left], [])
        case "number", "text":
            right = ast.Call(ast.Name("int"), [right], [])
        case "text", "text" if isinstance(op, (ast.Eq, ast.NotEq)):
            if (listed := _listed_otherwise(index, left, right)) is None:
                return ""
            right = ast.Constant(listed)
        case _ if _is_held_at_bound(index, left, op, right):
            op = _CLAMPS[type(op)][2]()
        case _:
            return ""
    return ast.unparse(ast.Compare(left, [op], [right])).replace("'", '"')


def _sort_of(index: Index, node: ast.expr) -> Sort:
    sorts = {_plain_sort(index, source) for source in _sources(index, node)}
    return sorts.pop() if len(sorts) == 1 else "unknown"


def _sources(index: Index, node: ast.expr) -> list[ast.expr]:
    """What it may come from, through variables and whatever keeps the sort of a value."""
    waiting = [node]
    found: list[ast.expr] = []
    seen: set[Symbol] = set()
    for part in waiting:
        symbol = _variable(index, part)
        if symbol and symbol not in seen:
            seen.add(symbol)
            waiting += [w.value for w in symbol.writes if w.value and w.kind == "assign"]
        elif not symbol:
            inner = _changed_from(part)
            (waiting if inner else found).append(inner or part)
    return found


def _variable(index: Index, node: ast.expr) -> Symbol | None:
    """If each value that it gets is to be seen."""
    if not is_own_variable(index, node):
        return None
    symbol = index.symbols[node]
    kinds = {write.kind for write in symbol.writes}
    return symbol if kinds - {"update"} == {"assign"} else None


def _changed_from(node: ast.expr) -> ast.expr | None:
    match node:
        case ast.BinOp(inner, ast.Add()) | ast.Subscript(inner, ast.Slice()):
            return inner
    return None


def _plain_sort(index: Index, node: ast.expr) -> Sort:
    match node:
        case ast.List() | ast.ListComp():
            return "list"
        case ast.Call(ast.Attribute(field, "get"), []):
            makers = index.makers_of(field) or [""]
            is_typed_in = all(str(maker).endswith((".Entry", ".StringVar")) for maker in makers)
            return "text" if is_typed_in else "unknown"
        case ast.Call(callee) if last_name(callee) in _MAKERS and not index.callees(node):
            return _MAKERS[last_name(callee)]
    is_text = isinstance(node, ast.JoinedStr) or _texts(index, node)
    return "number" if is_number(node) else "text" if is_text else "unknown"


def _texts(index: Index, node: ast.expr) -> list[str]:
    """A text; or those of a fixed list, for `ITEMS[chosen]` and `random.choice(ITEMS)`."""
    match node:
        case ast.Constant(str(text)):
            return [text]
        case ast.Call(callee, [listed]) if index.path_of(callee) == "random.choice":
            pass
        case ast.Subscript(listed):
            pass
        case _:
            return []
    if (symbol := _variable(index, listed)) and len(symbol.writes) == 1 and not symbol.mutations:
        listed = symbol.writes[0].value or listed
    texts = [text_of(item) for item in elements(listed) if item is not listed]
    return [text for text in texts if text] if all(texts) else []


def _listed_otherwise(index: Index, chosen: ast.expr, asked: ast.expr) -> str | None:
    """The `"Options"` of a menu, where the test has `"options"`."""
    symbol, text = _variable(index, chosen), text_of(asked)
    if symbol and any(write.kind == "update" for write in symbol.writes):
        return None
    sources = index.values_of(symbol) if symbol else [chosen]
    options = [[] if _changed_from(source) else _texts(index, source) for source in sources]
    listed = [option for some in options for option in some]
    if not (text and all(options)) or text in listed:
        return None
    return nearest(text, listed)


def _is_held_at_bound(index: Index, counter: ast.expr, op: ast.cmpop, limit: ast.expr) -> bool:
    """`left = max(0, left - 1)`, and then `left < 0`."""
    symbol = _variable(index, counter) if type(op) in _CLAMPS else None
    if symbol is None or (bound := fixed_number(index, limit)) is None:
        return False
    clamp, sign, _ = _CLAMPS[type(op)]
    ends = []
    for write in symbol.writes:
        is_clamped = isinstance(write.value, ast.Call) and last_name(write.value.func) == clamp
        parts = getattr(write.value, "args", []) if is_clamped else [write.value]
        numbers = [n for part in parts if (n := fixed_number(index, part)) is not None]
        if write.kind == "update" or not any(sign * n >= sign * bound for n in numbers):
            return False
        ends += numbers if is_clamped else []
    return bound in ends
