"""`screen = SCREENS[name]()`: what is left of the earlier screens would only tell worlds apart."""

import ast

from fsmcheck.analysis.index import Index
from fsmcheck.analysis.interpreter.memory import without_fields
from fsmcheck.analysis.interpreter.run import Run
from fsmcheck.analysis.scopes import Scope, Symbol
from fsmcheck.analysis.values import Instance
from fsmcheck.analysis.worlds import World


def without_replaced(run: Run, world: World, holder: Symbol, new: Instance) -> World:
    """`world` without the fields of the other objects that only this variable has ever held."""
    held = run.held_alone.setdefault(holder, set())
    if new.of and new.of.scope and run.one(_is_only_holder, run.index, holder, new.of.scope):
        held.add(new)
    return without_fields(world, held - {new})


def _is_only_holder(index: Index, holder: Symbol, made: Scope) -> bool:
    """It is only ever given a new object, which neither it nor `self` hands on."""
    methods = (method for scope in made.lineage() for method in scope.methods.values())
    names = [holder, *(own for method in methods for own in method.parameters[:1])]
    calls = [write.value for write in holder.writes]
    are_new = all(isinstance(call, ast.Call) and _may_only_make(index, call) for call in calls)
    return are_new and all(read.node in index.holders for name in names for read in name.reads)


def _may_only_make(index: Index, call: ast.Call) -> bool:
    """A class, by its name or out of a dict; no function, which could give an old object."""
    is_method = isinstance(call.func, ast.Attribute)
    return not is_method and all(callee.name == "__init__" for callee in index.callees(call))
