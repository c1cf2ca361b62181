"""`game.get("state")` and `game.update(state=PLAY)`, written as `game["state"]`.

A copy of the dict that a game starts with, as in `game = dict(START)`, is written out.
"""

import ast
from copy import deepcopy
from itertools import pairwise
from typing import cast

from fsmcheck.analysis.index import Index
from fsmcheck.analysis.origins import TELLING_NAME
from fsmcheck.analysis.owners import holder_of
from fsmcheck.analysis.respelling.editing import placed, replace
from fsmcheck.analysis.scopes import Symbol
from fsmcheck.analysis.syntax import COPYING, last_name, receiver_of, stands_alone, text_of
from fsmcheck.spelling import fold

_SETTERS = ("update", "__setitem__")


def respell_dict_calls(index: Index) -> bool:
    replacements: dict[ast.AST, ast.AST] = {}
    for call, statement in (site for name in _SETTERS for site in index.calls_named.get(name, ())):
        entries = _entries(call) or _named_entries(index, call)
        if any(_is_state_entry(index, call, key) for key in entries):
            targets = ast.Tuple([_entry(call, key, ast.Store()) for key in entries], ast.Store())
            values = ast.Tuple(list(entries.values()), ast.Load())
            if stands_alone(call, statement):
                replacements[statement] = placed(ast.Assign([targets], values), statement)
            else:  # in a lambda. Python has no such `:=`, but this tree is never compiled.
                replacements[call] = placed(ast.NamedExpr(cast(ast.Name, targets), values), call)
            for target in targets.elts:
                target.end_lineno = None  # then hints spell it out, as it is not in the text
    for call, _ in index.calls_named.get("get", ()):
        if call.args and (key := text_of(call.args[0])) and _is_state_entry(index, call, key):
            replacements[call] = placed(_entry(call, key, ast.Load()), call)
    return replace(index.program, replacements | _copies_of_start(index))


def _copies_of_start(index: Index) -> dict[ast.AST, ast.AST]:
    copies: dict[ast.AST, ast.AST] = {}
    for call, line in (site for name in COPYING for site in index.calls_named.get(name, ())):
        sources = call.args or [receiver_of(call) or call]
        start = _unchanging(index, sources[0]) if len(sources) == 1 and not call.keywords else None
        keys = (index.attribute(key) for key in _entries(start)) if start else ()
        states = [k for k in keys if k.is_assigned_entry and TELLING_NAME.search(fold(k.name))]
        if start and any(_becomes_game(index, call, line, state) for state in states):
            copies[call] = deepcopy(start)
    return copies


def _becomes_game(index: Index, copy: ast.Call, line: ast.stmt, state: Symbol) -> bool:
    """Unlike a copy that some values are read from."""
    if getattr(line, "value", None) is not copy:
        return False
    if not isinstance(line, ast.Assign):
        return True
    name = index.symbols.get(line.targets[0])
    is_handed_on = name and any(read.node not in index.records for read in name.reads)
    return bool(is_handed_on) or any(holder_of(index, write) is name for write in state.writes)


def _entries(node: ast.expr) -> dict[str, ast.expr]:
    """Of a dict that is written out, or of a call's arguments. Empty unless all keys are plain."""
    pairs: list[tuple[str | None, ast.expr]] = []
    if isinstance(node, ast.Dict):
        pairs = list(zip(map(text_of, node.keys), node.values, strict=True))
    elif isinstance(node, ast.Call) and last_name(node.func) == "__setitem__":
        pairs = [(text_of(key), value) for key, value in pairwise(node.args)]
    elif isinstance(node, ast.Call) and not node.args:
        pairs = [(keyword.arg, keyword.value) for keyword in node.keywords]
    elif isinstance(node, ast.Call) and isinstance(node.args[0], ast.Dict) and not node.keywords:
        return _entries(node.args[0])
    return {key: value for key, value in pairs if key} if all(key for key, _ in pairs) else {}


def _named_entries(index: Index, call: ast.Call) -> dict[str, ast.expr]:
    """`game.update(START)`, where nothing changes `START`."""
    start = _unchanging(index, call.args[0]) if len(call.args) == 1 else None
    return deepcopy(_entries(start)) if start else {}


def _unchanging(index: Index, name: ast.expr) -> ast.expr | None:
    given = index.symbols.get(name)
    return given.writes[0].value if given and given.is_constant and not given.mutations else None


def _is_state_entry(index: Index, call: ast.Call, key: str) -> bool:
    holder = index.symbols.get(receiver_of(call) or call)
    if holder is None or not TELLING_NAME.search(fold(key)):
        return False
    entry = index.attributes.get(key)
    if entry and entry.is_assigned_entry:
        return any(read.node in index.records for read in holder.reads)
    values = index.values_of(holder)
    dicts = (v for v in values if last_name(getattr(v, "func", None)) in ("", "dict"))
    return any(key in _entries(value) for value in dicts)


def _entry(call: ast.Call, key: str, use: ast.expr_context) -> ast.expr:
    assert isinstance(call.func, ast.Attribute)
    return ast.Subscript(deepcopy(call.func.value), ast.Constant(key), use)
