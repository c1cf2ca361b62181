"""A new game that is thrown away, as by `game = Game()` in a function that lacks `global game`."""

import ast
from collections.abc import Iterator

from fsmcheck.analysis.hiding import unread_hiders
from fsmcheck.analysis.index import Index
from fsmcheck.analysis.scopes import Scope, Symbol, Write
from fsmcheck.analysis.syntax import last_name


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


def _is_used_in_play(index: Index, local: Symbol) -> bool:
    uses = index.uses(local.scope) if local.scope else []
    return any(not (index.is_at_top(line) and node in index.calls) for node, line in uses)


def _only_makes_holder(index: Index, value: ast.expr | None, state: Symbol) -> bool:
    """Unlike a constructor that goes on to run the game, or hands its methods to a library."""
    if not isinstance(value, ast.Call):
        return False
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
    holder = index.symbols.get(getattr(write.target, "value", write.target))
    return write.scope.name == "__init__" and write.scope.parameters[:1] == [holder]
