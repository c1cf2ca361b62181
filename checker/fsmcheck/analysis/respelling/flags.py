"""A dict of flags that is set under a computed key, written with one assignment for each entry.

down[name] = True    becomes    if name == "jump": down["jump"] = True
                                elif name == "fire": down["fire"] = True
down.get("jump")     becomes    down["jump"]
"""

import ast
from collections.abc import Iterator
from copy import deepcopy

from fsmcheck.analysis.focus import Wanted, overlap
from fsmcheck.analysis.index import Index
from fsmcheck.analysis.labels import Label
from fsmcheck.analysis.origins import TELLING_NAME
from fsmcheck.analysis.respelling.editing import placed, replace, to_read
from fsmcheck.analysis.scopes import Read, Symbol
from fsmcheck.analysis.syntax import is_bool, last_name, receiver_of, text_of
from fsmcheck.spelling import fold


def respell_flag_dicts(index: Index, wanted: Wanted) -> bool:
    symbols = (*index.scoped_symbols(), *index.attributes.values())
    dicts = (symbol for symbol in symbols if _holds_flags(index, symbol))
    of_input = (flags for flags in dicts if not _names_states(index, flags, wanted))
    return replace(index.program, dict(p for flags in of_input for p in _respelt(index, flags)))


def _names_states(index: Index, flags: Symbol, wanted: Wanted) -> bool:
    labels = {Label(name) for name in _asked_entries(index, flags).values()}
    return bool(wanted.states) and overlap(labels, wanted) == len(wanted.states)


def _holds_flags(index: Index, symbol: Symbol) -> bool:
    """It gets only True and False, and what is raised is lowered again, as a key's flag is."""
    displays = [write.value for write in symbol.writes if isinstance(write.value, ast.Dict)]
    if not displays or len(displays) < len(symbol.writes):
        return False
    given = [m.parts[-1] for m in symbol.mutations if isinstance(m.statement, ast.Assign)]
    first = [value for display in displays for value in display.values]
    if len(given) < len(symbol.mutations) or not all(map(is_bool, given + first)):
        return False
    if any(getattr(value, "value", False) for value in first):
        return False  # no key is down at the start, but one screen is shown
    is_made_anew = not all(index.is_set_up(write) for write in symbol.writes)
    return is_made_anew or any(getattr(value, "value", True) is False for value in given)


def _respelt(index: Index, flags: Symbol) -> Iterator[tuple[ast.AST, ast.AST]]:
    stores = [m.statement for m in flags.mutations if m.key is None]
    targets = [getattr(store, "targets", [store])[-1] for store in stores]
    asked = _asked_entries(index, flags)
    if not (stores and asked and all(_has_plain_key(index, flags, t) for t in targets)):
        return
    names = list(dict.fromkeys(asked.values()))
    displays = [write.value for write in flags.writes if isinstance(write.value, ast.Dict)]
    walks = [read for read in flags.reads if _only_takes_keys(index, read)]
    if len(asked) + len(flags.mutations) + len(walks) < len(flags.reads):
        return  # it may be asked for an entry that the text does not show
    if walks:
        listed = [list(map(text_of, display.keys)) for display in displays]
        names = list(filter(None, listed[0]))
        if any(keys != names for keys in listed) or not {*asked.values()} <= {*names}:
            return
    for display in displays:
        yield display, _with_every_entry(display, names)
    for read, name in asked.items():
        if isinstance(read, ast.Call) and (holder := receiver_of(read)):
            yield read, placed(ast.Subscript(holder, ast.Constant(name), ast.Load()), read)
    for store in stores:
        assert isinstance(store, ast.Assign)
        yield store, placed(_one_for_each(store, names), store)


def _only_takes_keys(index: Index, read: Read) -> bool:
    """`for name in down:` or `if name in down:`"""
    is_walked = getattr(read.statement, "iter", None) is read.node
    return is_walked or any(read.node in test.comparators for test, _ in index.comparisons)


def _asked_entries(index: Index, flags: Symbol) -> dict[ast.expr, str]:
    """Each `down["jump"]` and `down.get("jump")` that is read, with its key."""
    asked: dict[ast.expr, str] = {}
    for node, statement in flags.reads:
        for part in ast.walk(getattr(statement, "test", statement)):
            if isinstance(part, ast.Subscript) and isinstance(part.ctx, ast.Load):
                key = text_of(part.slice) if part.value is node else None
            elif isinstance(part, ast.Call) and receiver_of(part) is node and part.args:
                is_false_by_default = not any(getattr(a, "value", True) for a in part.args[1:])
                is_get = last_name(part.func) == "get" and is_false_by_default
                key = text_of(part.args[0]) if is_get else None
            else:
                continue
            asked |= {part: key} if key else {}
    return asked


def _has_plain_key(index: Index, flags: Symbol, target: ast.AST) -> bool:
    """Not `seen[room]`, which would become a test of the state."""
    if not isinstance(target, ast.Subscript) or index.symbols.get(target.value) is not flags:
        return False
    return not TELLING_NAME.search(fold(last_name(target.slice)))


def _with_every_entry(display: ast.Dict, names: list[str]) -> ast.Dict:
    lacking = [name for name in names if name not in map(text_of, display.keys)]
    keys = [*display.keys, *map(ast.Constant, lacking)]
    values = [*display.values, *(ast.Constant(False) for _ in lacking)]
    return placed(ast.Dict(keys, values), display)


def _one_for_each(store: ast.Assign, names: list[str]) -> ast.stmt:
    target = store.targets[-1]
    assert isinstance(target, ast.Subscript)
    chain: list[ast.stmt] = []
    for name in reversed(names):
        entry = ast.Subscript(to_read(target.value), ast.Constant(name), ast.Store())
        test = ast.Compare(deepcopy(target.slice), [ast.Eq()], [ast.Constant(name)])
        chain = [ast.If(test, [ast.Assign([entry], deepcopy(store.value))], chain)]
    return chain[0]
