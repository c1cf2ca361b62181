"""Start a game that its own module only defines, as some `main.py` elsewhere would."""

import ast

from fsmcheck.analysis.frameworks import Role
from fsmcheck.analysis.interpreter.objects import bind_method, class_value, defined_value
from fsmcheck.analysis.interpreter.run import Run
from fsmcheck.analysis.scopes import Scope
from fsmcheck.analysis.values import Arguments
from fsmcheck.analysis.worlds import World


def start_from_elsewhere(run: Run, world: World) -> list[World]:
    """Call the one function with a loop that nothing calls. If there are several, do not guess."""
    main = run.frame.scope
    entries = [
        scope
        for scope in run.index.scopes.values()
        if scope in run.slice.effectful and scope.module is main and _is_entry(run, scope)
    ]
    if len(entries) != 1:
        return [world]
    entry = entries[0]
    callees = [(world, defined_value(run, entry, world))]
    if entry.is_method and entry.parent:
        made = class_value(run, entry.parent)
        games = run.call(made, Arguments(), entry.parent.node, world)
        if entry.name == "__init__":
            return [after for after, _ in games]
        callees = [
            o for w, game in games for o in bind_method(run, w, game, made, entry, entry.node)
        ]
    return [after for w, f in callees for after, _ in run.call(f, Arguments(), entry.node, w)]


def _is_entry(run: Run, function: Scope) -> bool:
    """A constructor may leave the loop to another of its methods."""
    called = (f for call in function.calls for f in run.index.callees(call))
    own = [f for f in called if function.name == "__init__" and f.parent is function.parent]
    has_loop = any(isinstance(s, ast.While) for f in (function, *own) for s in f.statements)
    calls = (site.call for site in run.libraries.calls if site.role is Role.MAIN_LOOP)
    has_loop |= any(call in function.calls for call in calls)
    return has_loop and not run.index.uses(function)
