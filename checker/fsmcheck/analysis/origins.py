"""Follow what a test asks about back to the variables that it comes from."""

import ast
import re

from fsmcheck.analysis.hiding import hidden_outer, reads_before_writing
from fsmcheck.analysis.index import Index
from fsmcheck.analysis.labels import label_of
from fsmcheck.analysis.scopes import Symbol
from fsmcheck.spelling import fold

TELLING_NAME = re.compile(
    "state|durum|toestand|zustand|status|scene|screen|mode|stage|phase|estado|etat|stato|"
    "modus|(^|_)modu?$|sahne|asama|ekran|scherm|szene|pantalla|tela|fase|room|page|level$|location|"
    "状態|シーン|画面|状态|场景|состояние"
)


def is_reassigned(index: Index, node: ast.expr) -> bool:
    return node in index.symbols and len(index.symbols[node].writes) > 1


def trace_back(index: Index, node: ast.AST, seen: set[Symbol]) -> list[ast.AST]:
    """Follow a parameter, a local copy or a getter back to the variables that it comes from."""
    if isinstance(node, ast.Attribute) and node.attr in ("value", "name"):
        if not index.attribute(node.attr).writes:
            node = node.value
    symbol = index.symbols.get(node.func if isinstance(node, ast.Call) else node)
    if symbol is None or symbol in seen or symbol.path or not symbol.writes:
        return []
    if is_fixed(symbol) and not _is_asked_about(index, symbol):
        return []
    seen.add(symbol)
    sources: list[ast.expr] = []
    is_function = bool(symbol.definitions) and not _is_plain_field(index, node)
    if is_function:
        sources = [r.value for f in symbol.definitions for r in f.returns[:1] if r.value]
    elif isinstance(node, ast.Call):
        return []
    elif outer := hidden_outer(index, symbol):
        if reads_before_writing(index, symbol):
            return [write.target for write in outer.writes if write.target in index.symbols][:1]
    if symbol.is_local and not _runs_the_game(symbol):
        kinds = [write.kind for write in symbol.writes]
        if "parameter" in kinds or kinds == ["assign"]:
            sources = index.values_of(symbol)
        elif (first := symbol.writes[0].value) and is_reassigned(index, first):
            sources = [] if label_of(index, first) else [first]  # a copy, whatever it gets later
    elif _is_copy(index, symbol):
        sources = index.values_of(symbol)
    found = [origin for source in sources for origin in trace_back(index, source, seen)]
    if found or is_function or all(w.kind == "parameter" for w in symbol.writes):
        return found
    return [node]


def _is_plain_field(index: Index, node: ast.AST) -> bool:
    """`self.state`, where only another class has a method or a property of that name."""
    if not isinstance(node, ast.Attribute) or not index.makers_of(node.value):
        return isinstance(node, ast.Subscript)
    return not any(index.may_name(node, method) for method in index.symbols[node].definitions)


def _is_copy(index: Index, symbol: Symbol) -> bool:
    """`now = state` or `now = get_state()`, at the top of each frame."""
    values = (write.value if write.kind == "assign" else None for write in symbol.writes)
    sources = (
        index.symbols.get(behind_getter(index, value)) if value else None for value in values
    )
    source = next(sources) if symbol.scope else None
    if source is None or source.is_constant or len(source.writes) < 2:
        return False
    if any(other is not source for other in sources):
        return False
    return not any(write.scope.is_class for write in source.writes)  # `Menu.number`


def behind_getter(index: Index, value: ast.expr) -> ast.expr:
    """What a getter or a property gives; else `value` itself."""
    symbol = index.symbols.get(value.func if isinstance(value, ast.Call) else value)
    getter = symbol.definitions[0] if symbol and symbol.definitions else None
    if getter and (isinstance(value, ast.Call) or "property" in getter.decorators):
        match getter.returns:
            case [ast.Return(ast.expr() as given)]:
                return given
    return value


def is_fixed(symbol: Symbol) -> bool:
    return symbol.name.isupper() and symbol.is_constant and len(symbol.writes) == 1


def _is_asked_about(index: Index, constant: Symbol) -> bool:
    """`STATE == MENU`, in a script that has no step yet; unlike `state == STATE_MENU`."""
    return bool(TELLING_NAME.search(fold(constant.name))) and any(
        isinstance(part, ast.Compare) and part.left is node
        for node, statement in constant.reads[:2]
        for part in ast.walk(getattr(statement, "test", node))
    )


def _runs_the_game(local: Symbol) -> bool:
    assert local.scope is not None
    changes = any(write.kind != "parameter" for write in local.writes[1:])
    returned = any(read.statement in local.scope.returns for read in local.reads)
    return (
        changes and not returned and any(isinstance(s, ast.While) for s in local.scope.statements)
    )
