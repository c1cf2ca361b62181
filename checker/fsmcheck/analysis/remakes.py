"""A new game that is thrown away, as by `game = Game()` in a function that lacks `global game`."""

import ast
from collections.abc import Iterator

from fsmcheck.analysis.hiding import unread_hiders
from fsmcheck.analysis.index import Index
from fsmcheck.analysis.owners import holder_of
from fsmcheck.analysis.scopes import Scope, Symbol, Write
from fsmcheck.analysis.syntax import last_name, stands_alone


def lost_remakes(index: Index, state: Symbol | None) -> dict[ast.stmt, Symbol]:
    """The lines that make the state's holder anew, with the unused local that they put it in."""
    if state is None or state.scope is not None:
        return {}
    return {
        write.statement: local
        for local, outer in unread_hiders(index).items()
        if _is_used_in_play(index, local)
        if any(_only_makes_holder(index, first.value, state) for first in outer.writes)
        for write in local.writes
        if _only_makes_holder(index, write.value, state)
    }


def calls_on_throwaways(index: Index, state: Symbol) -> Iterator[ast.stmt]:
    """`Game().lose()` for `game.lose()`: it changes a new game, which nothing keeps."""
    for call, line in index.calls.values():
        match line:
            case ast.Expr(ast.Call(ast.Attribute(ast.Call(made))) as whole) if whole is call:
                makers = index.makers_of(made) or [""]
                stays_home = all(isinstance(m, Scope) and m.is_homebound for m in makers)
                others = index.symbols[made].reads if stays_home else []
                is_kept_once = any(isinstance(other, ast.Assign) for _, other in others)
                if is_kept_once and _only_makes_holder(index, call, state):
                    yield line


def dropped_remakes(index: Index, state: Symbol) -> dict[ast.Call, ast.expr]:
    """`Game()` or `new_game()` alone on a line, with the variable that holds the game in play."""
    dropped = {}
    for call, line in index.calls.values():
        if not stands_alone(call, line) or not (made := _new_holder(index, call, state)):
            continue
        beside = (other for other in index.block_of(line) if other is not line)
        if not index.runs_at_start(line) and state.targets.isdisjoint(index.parts_behind(beside)):
            if keeper := _keeper_of(index, made, state):
                dropped[call] = keeper
    return dropped


def _keeper_of(index: Index, made: Scope, state: Symbol) -> ast.expr | None:
    """The `game` of the first `game = Game()`."""
    for call, line in index.calls.values():
        if isinstance(line, ast.Assign) and line.value is call:
            is_kept = line.targets[0] not in _returned(index, line)
            if is_kept and _new_holder(index, call, state) is made:
                return line.targets[0]
    return None


def _returned(index: Index, line: ast.stmt) -> set[ast.AST]:
    """The targets of the variables that the function round `line` returns."""
    symbols = (index.symbols.get(r.value or r) for r in index.scope_of[line].returns)
    return {write.target for s in symbols if s and s.is_local for write in s.writes}


def _new_holder(index: Index, call: ast.Call, state: Symbol) -> Scope | None:
    """The class of what `call` gives, if it sets the state of that new object and of no other."""
    named = index.symbols[call.func].definitions if call.func in index.symbols else []
    if len(named) != 1:
        return None
    if named[0].is_class:
        is_alone = not named[0].inherits("") and _keeps_to_itself(index, call, state)
        return named[0] if is_alone and _only_makes_holder(index, call, state) else None
    maker = named[0]
    if len(maker.returns) != 1 or maker.outer_names or not (result := maker.returns[0].value):
        return None
    local = index.symbols.get(result)
    if local and local.scope is maker and [w.kind for w in local.writes] == ["assign"]:
        if any(read.node not in index.holders for read in local.reads if read.node is not result):
            return None
        if getattr(local.writes[0].statement, "targets", [])[1:]:
            return None
        result = local.writes[0].value or result
    is_own = all(holder_of(index, w) is local for w in state.writes if w.scope is maker)
    inner = index.symbols.get(getattr(result, "func", result))
    is_class = inner and inner.definitions and inner.definitions[0].is_class
    if not (is_own and is_class and isinstance(result, ast.Call)):
        return None
    stores = {write.target for write in state.writes if write.scope is not maker}
    beside = (other for other in maker.calls if other is not result)
    return (
        _new_holder(index, result, state) if stores.isdisjoint(index.parts_behind(beside)) else None
    )


def _keeps_to_itself(index: Index, call: ast.Call, state: Symbol) -> bool:
    """The constructor hands `self` to nothing, and sets the state only on that."""
    functions = [index.scopes[node] for node in index.code_behind([call])[1:]]
    selves = {f.parameters[0] for f in functions if f.is_method and f.parameters}
    writes = (write for write in state.writes if write.scope in functions)
    is_home = all(read.node in index.holders for own in selves for read in own.reads)
    return is_home and all(holder_of(index, write) in selves for write in writes)


def _is_used_in_play(index: Index, local: Symbol) -> bool:
    uses = index.uses(local.scope) if local.scope else []
    return any(not (index.is_at_top(line) and node in index.calls) for node, line in uses)


def _only_makes_holder(index: Index, value: ast.expr | None, state: Symbol) -> bool:
    """Unlike a constructor that goes on to run the game, or hands its methods to a library."""
    if not isinstance(value, ast.Call):
        return not state.targets.isdisjoint(getattr(value, "keys", ()))
    parts = set(index.parts_behind([value]))
    runs = any(isinstance(p, ast.While) or last_name(p) in ("run", "mainloop") for p in parts)
    named = (part for part in parts if isinstance(part, ast.Attribute) and part not in index.calls)
    uncalled = filter(None, map(index.symbols.get, named))
    if runs or any(symbol.definitions for symbol in uncalled):
        return False
    made = index.symbols[value.func].definitions if value.func in index.symbols else []
    first = (w for w in state.writes if w.kind == "entry" or _is_of_new_object(index, w))
    is_field = any(
        w.scope in made and w.scope.is_class and w.scope.decorators for w in state.writes
    )
    return is_field or any(write.statement in parts for write in first)


def _is_of_new_object(index: Index, write: Write) -> bool:
    holder = holder_of(index, write)
    return write.scope.name == "__init__" and write.scope.parameters[:1] == [holder]
