"""`playing = 1` and `playing = 0`, asked as `if playing:`, written with True and False."""

import ast

from fsmcheck.analysis.index import Index
from fsmcheck.analysis.respelling.editing import placed, replace
from fsmcheck.analysis.syntax import is_number


def respell_switches(index: Index) -> bool:
    """For a table of two states, which one boolean can meet."""
    compared, replacements = index.compared(), dict[ast.AST, ast.AST]()
    for symbol in (*index.scoped_symbols(), *index.attributes.values()):
        values = [w.value for w in symbol.writes if w.kind == "assign" and w.value]
        numbers = {value: ast.literal_eval(value) for value in values if is_number(value)}
        if len(numbers) == len(symbol.writes) and {*numbers.values()} == {0, 1}:
            if compared.isdisjoint(read.node for read in symbol.reads):
                replacements |= {v: placed(ast.Constant(bool(n)), v) for v, n in numbers.items()}
    return replace(index.program, replacements)
