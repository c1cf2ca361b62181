"""Can an object of a class turn up under a name whose maker the text does not show?

`rock.update()` is no call of the game's own `update` if the game is never handed to anything.
"""

import ast

from fsmcheck.analysis.index import Index
from fsmcheck.analysis.scopes import Scope


def mark_homebound_classes(index: Index) -> None:
    classes = [scope for scope in index.scopes.values() if scope.is_class]
    wandering = {above for made in classes if _wanders(index, made) for above in made.lineage()}
    for made in classes:
        made.is_homebound = wandering.isdisjoint(made.lineage())


def _wanders(index: Index, made: Scope) -> bool:
    decorators = {name for method in made.methods.values() for name in method.decorators}
    if made.symbol is None or made.library_bases or decorators - {"property", "setter"}:
        return True
    names = [method.parameters[0] for method in made.methods.values() if method.parameters]
    for node, statement in made.symbol.reads:
        if node in index.holders or isinstance(statement, ast.ClassDef):
            continue
        call = index.calls[node][0] if node in index.calls else None
        if call not in index.holders:
            if not isinstance(statement, (ast.Assign, ast.Expr)) or statement.value is not call:
                return True
            for target in getattr(statement, "targets", ()):
                if isinstance(target, ast.Subscript) or index.makers_of(target) is None:
                    return True
                names.append(index.symbols[target])
    return any(read.node not in index.holders for name in names for read in name.reads)
