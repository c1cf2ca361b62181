"""`game = Game()` in a function that lacks `global game`: the new game is thrown away."""

import ast

from fsmcheck.analysis.hiding import hidden_outer
from fsmcheck.analysis.index import Index
from fsmcheck.analysis.scopes import Symbol
from fsmcheck.analysis.syntax import last_name


def lost_remakes(index: Index, state: Symbol | None) -> dict[ast.stmt, Symbol]:
    """The lines that make the state's holder anew, with the unused local that they put it in."""
    if state is None or state.scope is not None:
        return {}
    return {
        write.statement: local
        for local in index.scoped_symbols()
        if local.is_local and not local.reads and hidden_outer(index, local)
        for write in local.writes
        if isinstance(write.value, ast.Call) and _only_makes_holder(index, write.value, state)
    }


def _only_makes_holder(index: Index, call: ast.Call, state: Symbol) -> bool:
    """Unlike a constructor that goes on to run the game."""
    parts = set(index.parts_behind([call]))
    runs = any(isinstance(p, ast.While) or last_name(p) in ("run", "mainloop") for p in parts)
    makers = index.callees(call)
    is_maker = any(f.name == "__init__" or any(r.value for r in f.returns) for f in makers)
    first = (write for write in state.writes if write.scope.is_method or write.kind == "entry")
    return is_maker and not runs and any(write.statement in parts for write in first)
