"""`enough = money >= 2`, above the game's loop, is worked out once and never again."""

import ast

from fsmcheck.analysis.index import Index
from fsmcheck.analysis.numbers import fixed_number, limit_in
from fsmcheck.analysis.syntax import position


def first_answer(index: Index, test: ast.Compare) -> bool | None:
    """Where a flag gets no other value, and only plain lines come before. `!=` counts as `==`."""
    line, counter = index.line_of[test], index.symbols.get(test.left)
    if not (isinstance(line, ast.Assign) and line.value is test and index.is_at_top(line)):
        return None
    flag, limit = index.symbols.get(line.targets[0]), limit_in(index, test)
    if not (flag and counter and limit) or flag.writes[1:] or counter.scope is not flag.scope:
        return None
    block = index.block_of(line)
    firsts = [w for w in counter.writes if w.statement in block[: block.index(line)]]
    if not firsts or fixed_number(index, test.comparators[0]) is None:
        return None
    first = max(firsts, key=lambda write: position(write.statement))
    between = block[block.index(first.statement) + 1 : block.index(line)]
    if not all(_is_plain(index, other) for other in between):
        return None
    number = fixed_number(index, first.value) if first.value and first.kind == "assign" else None
    return None if number is None else limit.holds_for(number)


def _is_plain(index: Index, line: ast.stmt) -> bool:
    """It runs none of the script's own code."""
    if isinstance(line, (ast.FunctionDef, ast.ClassDef)):
        return True
    calls = (part for part in ast.walk(line) if isinstance(part, ast.Call))
    return isinstance(line, ast.Assign) and all(index.path_of(call.func) for call in calls)
