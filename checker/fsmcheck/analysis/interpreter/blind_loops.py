"""A screen's own loop that sets the state, and goes on as if it had not."""

import ast

from fsmcheck.analysis.facts import BlindStep
from fsmcheck.analysis.index import Index
from fsmcheck.analysis.interpreter.run import Run
from fsmcheck.analysis.syntax import raised_name
from fsmcheck.analysis.worlds import World


def note_unheeded(run: Run, loop: ast.While, going_on: list[World]) -> None:
    """The changes of state after which such a loop takes another turn."""
    if run.listeners or not run.one(_is_blind, run, loop):
        return
    for change in (world.trace.change for world in going_on if not world.trace.supposed):
        if change:
            shown = getattr(change.written, "node", None) or change.node
            if not run.one(_is_told_another_way, run.index, loop, shown):
                step = BlindStep(change.node, change.source, change.target)
                run.facts.unheeded[step] = loop


def _is_blind(run: Run, loop: ast.While) -> bool:
    """Nothing in it asks for the state, or leaves it by an exception."""
    reads = {read.node for read in run.state_symbol.reads} if run.state_symbol else set()
    parts = list(run.index.parts_behind([loop]))
    if not reads.isdisjoint(parts) or any(_calls_stored_function(run.index, p) for p in parts):
        return False
    return all(raised_name(part) == "SystemExit" for part in parts if isinstance(part, ast.Raise))


def _calls_stored_function(index: Index, node: ast.AST) -> bool:
    """`KEYS[key]()` or `button.action()`, which may ask for the state."""
    if not isinstance(node, ast.Call) or index.path_of(node.func):
        return False
    callee = index.symbols.get(node.func)
    is_variable = callee is not None and bool(callee.writes) and not callee.definitions
    return is_variable or isinstance(node.func, ast.Subscript)


def _is_told_another_way(index: Index, loop: ast.While, step: ast.AST) -> bool:
    """`dead = True` stands beside the step, and the loop tests `dead`."""
    parts = list(index.parts_behind([loop]))
    lines = [p for p in parts if isinstance(p, (ast.Assign, ast.Expr)) and step in ast.walk(p)]
    beside = (other for line in lines for other in index.block_of(line) if other is not line)
    stores = (other for other in beside if isinstance(other, ast.Assign))
    stored = {index.symbols.get(target) for store in stores for target in store.targets} - {None}
    branches = (part for part in parts if isinstance(part, (ast.If, ast.IfExp)))
    asked = (part for branch in branches for part in ast.walk(branch.test))
    return not stored.isdisjoint(map(index.symbols.get, asked))
