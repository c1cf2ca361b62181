"""What matters in a program: where its slice starts."""

import ast
from collections.abc import Sequence
from typing import TYPE_CHECKING

from fsmcheck.analysis.candidates import Focus
from fsmcheck.analysis.focus import Wanted
from fsmcheck.analysis.frameworks import ENDINGS, PASSIVE, Role
from fsmcheck.analysis.index import Index
from fsmcheck.analysis.roles import Libraries
from fsmcheck.analysis.slicing.cut import Economy, Slice
from fsmcheck.analysis.slicing.noise import Need
from fsmcheck.analysis.slicing.pauses import find_pauses
from fsmcheck.analysis.slicing.tracking import Slicer
from fsmcheck.analysis.syntax import does_nothing, is_number, last_name, position, words
from fsmcheck.spelling import function_name, spellings

if TYPE_CHECKING:
    from fsmcheck.analysis.dormant.suspects import Suspect


def slice_program(
    index: Index,
    libraries: Libraries,
    focus: Focus | None,
    wanted: Wanted,
    economy: Economy,
    suspects: Sequence["Suspect"],
) -> Slice:
    slicer = Slicer(index, libraries, focus, economy)
    _input_and_exits(slicer)
    _actions(slicer, wanted.functions)
    _events_that_stay(slicer, wanted.events)
    _movers(slicer, suspects)
    if focus:
        _state_writes(slicer, focus)
        slicer.slice.pauses = find_pauses(index, libraries, focus.symbol)
    slicer.finish()
    if focus:
        essential = set(slicer.slice.kept)
        _state_tests(slicer, focus)
        slicer.finish()
        slicer.slice.only_looks = _only_looking(index, slicer.slice, essential)
    return slicer.slice


def _input_and_exits(slicer: Slicer) -> None:
    for role, call, statement in slicer.libraries.calls:
        if role in (Role.SLEEP, Role.START_UP):
            slicer.slice.kept.add(statement)  # counts only where the code around it is kept
        elif role not in PASSIVE or (role is Role.ONCE and _is_given_exit(call)):
            slicer.keep_effect(statement)
            slicer.need_call_parts(call)
            slicer.need_tests_of(call, statement)
    for raising in slicer.index.raises:
        if raising.exc and "SystemExit" in words(raising.exc):
            slicer.keep_effect(raising)


def _is_given_exit(timer: ast.Call) -> bool:
    return any(last_name(argument) in ENDINGS for argument in timer.args)


def _state_writes(slicer: Slicer, focus: Focus) -> None:
    slicer.track(focus.symbol, Need.DATA, None if slicer.index.has_mixins else focus.owner)
    for name in ("globals", "locals", "vars", "setattr"):
        for call, statement in slicer.index.calls_named.get(name, ()):
            may_write = isinstance(statement, (ast.Expr, ast.Assign))
            if may_write and not slicer.index.attribute_named_by(call):
                slicer.keep_effect(statement)
                slicer.need_call_parts(call)
                _writes_through(slicer, call, statement)


def _writes_through(slicer: Slicer, call: ast.Call, statement: ast.stmt) -> None:
    """`globals()[name] = value`, also where the dict has been given a name of its own."""
    if not isinstance(statement, ast.Assign):
        return
    target = statement.targets[0]
    alias = slicer.index.symbols.get(target) if statement.value is call else None
    if isinstance(target, ast.Subscript) and target.value is call:
        slicer.need(target.slice, Need.CONTROL)
        slicer.need(statement.value, Need.CALLED)
    for writing, parts, _ in alias.mutations if alias else ():
        slicer.keep_effect(writing)
        for part in parts:
            slicer.need(part, Need.DATA)


def _state_tests(slicer: Slicer, focus: Focus) -> None:
    """Every test of the state is looked at, for the states that it names."""
    index, tests = slicer.index, dict.fromkeys(focus.tests)
    for statement in tests:
        slicer.slice.kept.add(statement)
        is_whole = isinstance(statement, (ast.While, ast.Match))
        slicer.keep(statement if is_whole else index.parent[statement])
        slicer.effect(index.scope_of[statement])
    for comparison, statement in index.comparisons:
        if statement in tests:
            slicer.need(comparison, Need.CONTROL)
    for container, key, statement in index.lookups:
        if statement in tests:
            slicer.need(container, Need.CONTROL)
            slicer.need(key, Need.CONTROL)


def _only_looking(index: Index, cut: Slice, essential: set[ast.stmt]) -> set[ast.stmt]:
    """The statements that were kept just for their tests, and that store nothing."""
    changing = {s for s in cut.kept if not isinstance(s, (ast.If, ast.Match, ast.Expr))}
    for statement in changing - essential:
        scope = index.scope_of[statement]
        if isinstance(statement, ast.Assign) and scope.is_method and scope.name != "__init__":
            if essential.isdisjoint(scope.statements):
                return set()  # a plain call may set an attribute that a later test needs
    holding = {outer for statement in changing for outer in index.around(statement)}
    return cut.kept - essential - holding - changing


def _events_that_stay(slicer: Slicer, events: frozenset[str]) -> None:
    for branch in slicer.index.branches if events else ():
        names = words(branch.test) if isinstance(branch, ast.If) else ()
        if any(spellings(name) & events for name in names):
            slicer.slice.watched_tests.add(branch)
            slicer.keep_effect(branch)


def _movers(slicer: Slicer, suspects: Sequence["Suspect"]) -> None:
    movers, lessons = slicer.slice.movers, slicer.slice.lessons
    for suspect in suspects:
        for statement, move in suspect.movers:
            movers.setdefault(statement, []).append(move)
        for statement, lesson in suspect.lessons.items():
            lessons.setdefault(statement, []).append(lesson)
        slicer.slice.outcomes.update(suspect.outcomes)
    for statement in sorted([*movers, *lessons], key=position):
        slicer.keep(slicer.index.parent[statement])
        slicer.effect(slicer.index.scope_of[statement])


def _actions(slicer: Slicer, functions: frozenset[str]) -> None:
    if not functions:
        return
    for scope in slicer.index.scopes.values():
        if scope.is_function and function_name(scope.name) in functions:
            slicer.effect(scope)
            _mark(slicer, scope.body, scope.name)
    for name, sites in slicer.index.calls_named.items():
        for _, statement in sites if name and function_name(name) in functions else ():
            slicer.keep_effect(statement)
    _imported_actions(slicer, functions)


def _imported_actions(slicer: Slicer, functions: frozenset[str]) -> None:
    """One that is kept in a dict or a list may be what any variable calls."""
    index = slicer.index
    imported = (s for s in index.scoped_symbols() if s.path and function_name(s.name) in functions)
    if any(read.node not in index.calls for symbol in imported for read in symbol.reads):
        for function, (call, statement) in index.calls.items():
            if not (index.callees(call) or slicer.libraries.path_of(function)):
                slicer.keep_effect(statement)
                slicer.need_call_parts(call)


def _gives_value(index: Index, statement: ast.stmt) -> bool:
    """`time = reset()`. A stub returns 0 or False too: those must be its first value."""
    value = statement.value if isinstance(statement, ast.Return) else None
    if not isinstance(value, ast.Constant) or value.value is None:
        return False
    calls = [call for call, _ in index.call_sites(index.scope_of[statement])]
    symbols = dict.fromkeys(index.symbols.values())
    stored = [s for s in symbols if any(w.value in calls for w in s.writes)]
    if is_number(value) and value.value:
        sites = index.call_sites(index.scope_of[statement])
        return bool(stored) or any(isinstance(line, (ast.Return, ast.Assign)) for _, line in sites)
    own = ([w.value for w in symbol.writes if w.value not in calls] for symbol in stored)
    return any(values[1:] and getattr(values[0], "value", None) == value.value for values in own)


def _mark(slicer: Slicer, block: list[ast.stmt], function: str) -> None:
    """Mark the first thing that a function really does, along each way through it."""
    for statement in block:
        if isinstance(statement, ast.If):
            _mark(slicer, statement.body, function)
            _mark(slicer, statement.orelse, function)
        elif not does_nothing(statement) or _gives_value(slicer.index, statement):
            slicer.slice.marks[statement] = function
            slicer.keep(slicer.index.parent[statement])
            return
