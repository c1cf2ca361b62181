"""`scene = Menu` for `scene = Menu()`: the next call of one of its methods lacks its `self`."""

import ast

from fsmcheck.analysis.index import Index
from fsmcheck.analysis.scopes import Scope, Symbol


def name_without_brackets(index: Index, state: Symbol, screen: Scope) -> ast.expr | None:
    """The one place where the class is given for its object, if nothing makes it afterwards."""
    holds_classes = any(read.node in index.calls for read in state.reads)
    methods = [method for scope in screen.lineage() for method in scope.methods.values()]
    if (
        holds_classes
        or screen.symbol is None
        or any(m.decorators or "self" not in m.symbols for m in methods)
    ):
        return None
    given = _all_given(index, state)
    bare = [read.node for read in screen.symbol.reads if read.node in given]
    return bare[0] if len(bare) == 1 and methods and not _is_only_compared(index, state) else None


def _all_given(index: Index, state: Symbol) -> set[ast.expr]:
    """To the state: straight, through a setter or a variable, or as a function's result."""
    values = list(index.values_of(state))
    for value in values:
        symbol = index.symbols.get(value)
        more = index.values_of(symbol) if symbol and not symbol.definitions else []
        if isinstance(value, ast.Call):
            more = [*more, *index.results_of(value)]
        values += [other for other in more if other not in values]
    return set(values)


def _is_only_compared(index: Index, state: Symbol) -> bool:
    methods = (callee for callee in index.calls if isinstance(callee, ast.Attribute))
    return not any(index.symbols.get(method.value) is state for method in methods)
