"""Objects of one class that are each a state of their own, as `hall` and `kitchen` are."""

import ast

from fsmcheck.analysis.index import Index
from fsmcheck.analysis.scopes import Scope, Symbol
from fsmcheck.analysis.syntax import elements, last_name, text_of


def titles_of(index: Index, made: Scope, state: Symbol | None) -> dict[ast.AST, str]:
    """For each call that makes one, the name that it is stored under. Empty unless all differ."""
    reads = made.symbol.reads if made.symbol else ()
    makings = [index.calls[read.node] for read in reads if read.node in index.calls]
    titles: dict[ast.AST, str] = {}
    for call, statement in makings:
        place = _stored_at(call, statement)
        is_fixed = index.parent[statement] is None and index.symbols.get(place or call) is not state
        title = last_name(place) or text_of(place)
        if not (title and is_fixed) or title in titles.values():
            return {}
        titles[call] = title
    return titles if len(titles) > 1 else {}


def _stored_at(call: ast.Call, statement: ast.stmt) -> ast.expr | None:
    """The variable, the attribute or the dict's key."""
    given: list[ast.expr] = getattr(getattr(statement, "value", None), "args", [])
    if isinstance(statement, ast.Expr) and given[1:] == [call] and text_of(given[0]):
        return given[0]  # `manager.add("won", End())`
    if not isinstance(statement, ast.Assign):
        return None
    if isinstance(value := statement.value, ast.Dict):
        return dict(zip(value.values, value.keys, strict=True)).get(call)
    if len(elements(value)) == len(elements(statement.targets[0])) > 1:
        return dict(zip(elements(value), elements(statement.targets[0]), strict=True)).get(call)
    return statement.targets[0] if value is call else None
