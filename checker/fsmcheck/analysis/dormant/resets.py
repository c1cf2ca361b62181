"""Which statements put the game's data back as it began?"""

import ast

from fsmcheck.analysis.dormant.senders import stops_timer
from fsmcheck.analysis.index import Index
from fsmcheck.analysis.labels import label_of
from fsmcheck.analysis.scopes import Scope, Write
from fsmcheck.analysis.syntax import last_name


def is_reset(index: Index, statement: ast.stmt) -> bool:
    """Does it give a variable the value that it started with, or stop a timer?"""
    if stops_timer(statement):
        return True
    if not isinstance(statement, ast.Assign) or statement.targets[0] not in index.symbols:
        return False
    symbol = index.symbols[statement.targets[0]]
    starts = (w.value for w in symbol.writes if w.value and _is_first_value(index, w))
    value = statement.value
    if label := label_of(index, value):
        return any(label_of(index, start) == label for start in starts)
    is_fresh = isinstance(value, (ast.Constant, ast.List)) or (
        isinstance(value, ast.Call) and last_name(value.func)[:1].isupper()
    )
    return is_fresh and ast.dump(value) in map(ast.dump, starts)


def rest_of_new_game(index: Index, movers: set[ast.stmt]) -> set[ast.stmt]:
    """A `new_game()` that empties the guesses also picks a word, and one that empties a list
    fills it. That is part of the reset."""
    resetting = {index.scope_of[m] for m in movers if not index.parent[m] and is_reset(index, m)}
    new_games = {function for function in resetting if _starts_game(index, function)}
    inside = (mover for mover in movers if index.scope_of[mover] in new_games)
    return {mover for mover in inside if not isinstance(mover, ast.AugAssign)}


def _is_first_value(index: Index, write: Write) -> bool:
    if index.is_set_up(write):
        return True
    return _starts_game(index, write.scope) and not index.tests_around(write.statement)


def _starts_game(index: Index, scope: Scope) -> bool:
    """A function that the script calls once before its loop, and again later."""
    sites = [line for _, line in index.call_sites(scope)] if scope.is_function else []
    has_loop = any(isinstance(statement, ast.While) for statement in scope.statements)
    return len(sites) > 1 and not has_loop and any(index.runs_at_start(line) for line in sites)
