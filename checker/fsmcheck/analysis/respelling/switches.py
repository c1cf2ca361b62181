"""`playing = 1` and `playing = 0`, asked as `if playing:`, written with True and False.

Likewise `state = PLAYING` and `state = OVER`, where those are names for True and False.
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
        replacements |= _named_booleans(index, values)
        if len(numbers) == len(symbol.writes) and {*numbers.values()} == {0, 1}:
            if as_numbers.isdisjoint(read.node for read in symbol.reads):
                replacements |= {v: placed(ast.Constant(bool(n)), v) for v, n in numbers.items()}
    return replace(index.program, replacements)


def _named_booleans(index: Index, values: list[ast.expr]) -> dict[ast.AST, ast.AST]:
    """For each use of the constants among `values`, if they are one for True and one for False."""
    named = filter(None, map(index.symbols.get, values))
    meant = {s: s.writes[0].value for s in named if s.is_constant and is_bool(s.writes[0].value)}
    truths = {constant: ast.literal_eval(value) for constant, value in meant.items() if value}
    if {*truths.values()} != {True, False}:
        return {}
    return {r.node: placed(ast.Constant(truths[s]), r.node) for s in truths for r in s.reads}
