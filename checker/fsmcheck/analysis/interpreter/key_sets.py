"""What the text shows of a list or set of keys: are they new presses, held, or last frame's?"""

import ast

from fsmcheck.analysis.interpreter.run import Run
from fsmcheck.analysis.interpreter.splitting import origin_of
from fsmcheck.analysis.scopes import Symbol
from fsmcheck.analysis.syntax import ADDING, called_by, copied_from


def holds_new_presses(run: Run, test: ast.AST, aliases: tuple[str, ...]) -> bool:
    """Keys are added to the container, and none is taken out on its release."""
    container = test.comparators[0] if isinstance(test, ast.Compare) else test
    keys = run.index.symbols.get(container)
    values = run.index.values_of(keys) if keys else [container]
    if any(isinstance(getattr(value, "op", None), ast.Sub) for value in values):
        return True  # `held - before`
    sources = _sources(run, container) + run.index.symbols_named(*aliases)
    changes = [change for source in sources for change in source.mutations]
    names = {name for change in changes for name in run.words(change.statement)}
    return not names.isdisjoint(ADDING) and names.isdisjoint({"remove", "discard"})


def holds_earlier_keys(run: Run, test: ast.AST) -> bool:
    """`before = held.copy()`, where `held` is asked as well."""
    index = run.index
    before = index.symbols.get(test.comparators[0]) if isinstance(test, ast.Compare) else None
    copies = (copied_from(value) for value in index.values_of(before)) if before else ()
    originals = {index.symbols.get(original) for original in copies if original} - {None}
    return any(index.symbols.get(side) in originals for side in index.compared())


def holds_keysyms(run: Run, test: ast.AST) -> bool:
    """Only `event.keysym`, as tkinter spells it, is ever added to the container."""
    sources = _sources(run, test.comparators[0]) if isinstance(test, ast.Compare) else []
    changes = (change for source in sources for change in source.mutations)
    added = [c.parts[-1] for c in changes if c.parts and called_by(c.statement) in ADDING]
    return bool(added) and all(getattr(part, "attr", "") == "keysym" for part in added)


def _sources(run: Run, start: ast.AST) -> list[Symbol]:
    """The variables that `start` gets its value from, also through a `return`."""
    index, values = run.index, [start]
    symbols: list[Symbol] = []
    for value in values:
        results = index.results_of(value) if isinstance(value, ast.Call) else ()
        for node in (value, *results):
            if (source := index.symbols.get(node)) and source not in symbols:
                symbols.append(source)
                values += index.values_of(source)
    return symbols


def is_polled_once(run: Run, keys: ast.expr) -> bool:
    """`keys = pygame.key.get_pressed()` before the loop, and never again."""
    index, symbol = run.index, run.index.symbols.get(keys)
    if symbol is None or len(symbol.writes) > 1 or not isinstance(origin_of(run, keys), ast.Call):
        return False
    write = symbol.writes[0]
    is_before_loop = symbol.is_local and index.parent[write.statement] is None
    return is_before_loop or index.is_set_up(write)
