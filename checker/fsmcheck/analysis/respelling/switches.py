"""`playing = 1` and `playing = 0`, asked as `if playing:`, written with True and False.

The other way round, `PLAYING = True` and `OVER = False` become 1 and 0, to be states by name.
"""

import ast

from fsmcheck.analysis.index import Index
from fsmcheck.analysis.respelling.editing import placed, replace
from fsmcheck.analysis.syntax import is_bool, is_number


def respell_switches(index: Index) -> bool:
    """For a table that one boolean may meet: two states, and perhaps one for leaving."""
    as_numbers = index.compared() | {key for _, key, _ in index.lookups}
    as_numbers |= {branch.subject for branch in index.branches if isinstance(branch, ast.Match)}
    replacements: dict[ast.AST, ast.AST] = {}
    for symbol in (*index.scoped_symbols(), *index.attributes.values()):
        values = [w.value for w in symbol.writes if w.kind == "assign" and w.value]
        numbers = {value: ast.literal_eval(value) for value in values if is_number(value)}
        replacements |= _named_booleans(index, index.values_of(symbol))
        if len(numbers) == len(symbol.writes) and {*numbers.values()} == {0, 1}:
            if as_numbers.isdisjoint(read.node for read in symbol.reads):
                replacements |= {v: placed(ast.Constant(bool(n)), v) for v, n in numbers.items()}
    return replace(index.program, replacements)


def _named_booleans(index: Index, values: list[ast.expr]) -> dict[ast.AST, ast.AST]:
    """For the constants among `values`, if some are True and some False."""
    named = filter(None, map(index.symbols.get, values))
    meant = (constant.writes[0].value for constant in named if constant.is_constant)
    truths = {value: ast.literal_eval(value) for value in meant if value and is_bool(value)}
    if {*truths.values()} != {True, False}:
        return {}
    return {value: placed(ast.Constant(int(truth)), value) for value, truth in truths.items()}
