"""`go(PLAY)` or `game_over()`, written as the lines of that function, with its `state = ...`.

Much is judged by the tests around a step and the lines beside it. The one assignment in such a
function has none, so without this the same game would get another verdict.
"""

import ast

from fsmcheck.analysis.focus import Wanted
from fsmcheck.analysis.index import Index
from fsmcheck.analysis.respelling.copying import means_the_same_at
from fsmcheck.analysis.respelling.editing import placed, replace
from fsmcheck.analysis.respelling.plain_setters import is_plain_setter
from fsmcheck.analysis.respelling.unfolding import unfold
from fsmcheck.analysis.scopes import Scope, Write
from fsmcheck.analysis.syntax import stands_alone
from fsmcheck.spelling import function_name


def respell_setters(index: Index, stores: list[Write], wanted: Wanted) -> bool:
    """`stores` set the state in a function."""
    replacements: dict[ast.AST, list[ast.stmt]] = {}
    for store in stores:
        setter = store.scope
        if function_name(setter.name) in wanted.functions:
            continue  # the table asks for this very call
        if not (index.call_sites(setter) and is_plain_setter(index, store)):
            continue
        sites = [s for s in index.call_sites(setter) if _can_take_lines(index, setter, *s)]
        is_general = index.parameter_stored(store) is not None
        if not (is_general or _may_write_out_step(index, setter, [line for _, line in sites])):
            continue
        done = {line: new for call, line in sites if (new := unfold(index, store, call))}
        is_all = len(done) == len(index.uses(setter))
        if not (is_general or is_all):
            continue
        index.program.has_shared_steps |= not is_general and len(done) > 1
        for line in done:
            _declare_globals(setter, index.scope_of[line])
        replacements.update(done.items())
        if is_all:  # or it would look forgotten
            replacements |= {line: [placed(ast.Pass(), line)] for line in setter.body}
            is_simple = len(index.program.modules) == len(setter.parameters) == 1
            if is_general and is_simple and not setter.is_method:
                index.program.setter = setter.name
    return replace(index.program, replacements)


def _may_write_out_step(index: Index, step: Scope, calls: list[ast.stmt]) -> bool:
    """A function that also sets the game up is known by that as its reset, and stays one."""
    if len(calls) < len(index.uses(step)) or (index.program.keeps_shared_steps and len(calls) > 1):
        return False
    return all(index.parent[line] for line in calls)


def _can_take_lines(index: Index, setter: Scope, call: ast.Call, line: ast.stmt) -> bool:
    return stands_alone(call, line) and means_the_same_at(index, setter, call, line)


def _declare_globals(setter: Scope, caller: Scope) -> None:
    if setter.outer_names and isinstance(caller.node, (ast.FunctionDef, ast.AsyncFunctionDef)):
        lines = caller.node.body
        lines.insert(0, placed(ast.Global(list(setter.outer_names)), lines[0]))
