"""Code that sets the state and never ran is dead, unless it may be called in unknown ways."""

import ast
from collections.abc import Iterator

from fsmcheck.analysis.candidates import Focus
from fsmcheck.analysis.facts import Reason
from fsmcheck.analysis.frameworks import OLD_ARCADE_UPDATE
from fsmcheck.analysis.index import Index
from fsmcheck.analysis.interpreter.run import Run
from fsmcheck.analysis.owners import holder_of
from fsmcheck.analysis.scopes import Scope, Symbol, Write
from fsmcheck.analysis.syntax import last_name, position, text_of


def doubt_unfollowed_code(run: Run) -> None:
    if run.focus is None:
        return
    if (steps := run.facts.steps_out_of_none()) and run.facts.state_after_none() is None:
        run.facts.doubt_everywhere(steps[0].node, Reason.NONE_BETWEEN)
    for copying in _copies_with_new_state(run.index, run.focus):
        run.facts.doubt_everywhere(copying, Reason.HIDDEN_CODE)
    for pause in _pauses_of_generators(run, run.focus.symbol):
        run.facts.doubt_everywhere(pause, Reason.HIDDEN_CODE)
    for node in (*(method.node for method in _old_callbacks(run)), *_endless_threads(run)):
        run.facts.doubt_everywhere(node, Reason.UNKNOWN_CALLER)
    for write in run.focus.symbol.writes:
        if write.target not in run.facts.written and run.focus.is_named_by(run.index, write.target):
            if _may_be_called(run, write.scope):
                run.facts.doubt_everywhere(write.target, Reason.UNKNOWN_CALLER)


def _copies_with_new_state(index: Index, focus: Focus) -> list[ast.expr]:
    """`replace(game, state=PLAY)`; and `game = deepcopy(start)` or `{**start}`, after set-up."""
    state, owner = focus.symbol, focus.owner
    is_record = owner.decorators or owner.inherits("") if owner else not state.is_assigned_entry
    names = ("replace", "_replace") if is_record and not state.scope else ()
    calls = (call for name in names for call, _ in index.calls_named.get(name, ()))
    changed = [call for call in calls if any(k.arg == state.name for k in call.keywords)]
    holders = dict.fromkeys(filter(None, (holder_of(index, write) for write in state.writes)))
    later = (write for holder in holders for write in holder.writes[1:])
    return [*changed, *(w.value for w in later if w.value and _brings_state(index, w, state))]


def _brings_state(index: Index, write: Write, state: Symbol) -> bool:
    """A copy of another game does, unless a line below it sets the state."""
    block = index.block_of(write.statement)
    below = block[block.index(write.statement) :]
    if any(step.statement in below for step in state.writes):
        return False
    if isinstance(write.value, ast.Dict):
        entries = zip(write.value.keys, write.value.values, strict=True)
        spread = {last_name(value) for key, value in entries if key is None}
        is_given = state.name in map(text_of, write.value.keys)
        return bool(spread - {last_name(write.target)}) and not is_given
    return last_name(getattr(write.value, "func", None)) == "deepcopy"


def _pauses_of_generators(run: Run, state: Symbol) -> Iterator[ast.AST]:
    """A generator is run to its end at once, which is wrong where frames pass at its `yield`."""
    for generator in (s for s in run.index.scopes.values() if s.yields and s in run.entered):
        steps = [position(write.statement) for write in state.writes if write.scope is generator]
        for pause, line in generator.yields:
            is_in_frame_loop = not run.waiting_loops.isdisjoint(run.index.around(line))
            if is_in_frame_loop or any(step > position(line) for step in steps):
                yield pause
                break


def _endless_threads(run: Run) -> list[ast.AST]:
    """The steps in a thread's loop that reads no input, so that its frame never ends."""
    state = run.state_symbol if "threading" in run.index.libraries else None
    writes = state.writes if state else ()
    return [
        write.target
        for write in writes
        if write.scope in run.handed_over
        for outer in run.index.around(write.statement)
        if isinstance(outer, ast.While) and outer not in run.waiting_loops
    ]


def _old_callbacks(run: Run) -> list[Scope]:
    symbol = run.index.attributes.get(OLD_ARCADE_UPDATE)
    return [
        method
        for method in (symbol.definitions if symbol else ())
        if method in run.slice.effectful and method not in run.entered
        if not run.slice.only_looks.issuperset(run.slice.kept.intersection(method.statements))
        if method.parent and method.parent.inherits("arcade.Window")
        if len(method.parameters) == 2 and not method.parent.method("on_update")
    ]


def _may_be_called(run: Run, start: Scope) -> bool:
    index = run.index
    waiting = [start]
    for scope in waiting:
        if scope in run.entered or not scope.is_function:
            continue
        uses = index.uses(scope)
        as_value = scope.symbol is None or any(use.node not in index.calls for use in uses)
        if (as_value or "getattr" in index.calls_named) and run.unfollowed_calls:
            return True
        if index.wrapped_by(scope) or (uses and _opens_second_window(index)):
            return True
        if _is_thread_target(index, scope) or (not uses and _is_called_by_others(run, scope)):
            return True
        waiting += {index.scope_of[use.statement] for use in uses} - set(waiting)
    return False


def _opens_second_window(index: Index) -> bool:
    """Closing a window is taken for the end, so what follows in the next one is not seen."""
    return len(index.calls_named.get("Tk", ())) > 1 and "destroy" in index.calls_named


def _is_thread_target(index: Index, method: Scope) -> bool:
    """`Thread(target=game.play)`, where nothing shows what `game` is."""
    keywords = (k for call, _ in index.calls_named.get("Thread", ()) for k in call.keywords)
    targets = (k.value for k in keywords if isinstance(k.value, ast.Attribute))
    return method.is_method and any(
        target.attr == method.name and index.makers_of(target.value) is None for target in targets
    )


def _is_called_by_others(run: Run, function: Scope) -> bool:
    """By Python, as `__enter__` is, or by a framework that the analysis does not know."""
    known = run.libraries.known_packages
    if not (function.is_method and function.parent):
        return not run.loop_heads and not known.issuperset(run.index.libraries)
    written = (base for scope in function.parent.lineage() for base in scope.library_bases)
    bases = (("." not in b and run.libraries.path_of_undefined(b)) or b for b in written)
    is_special = function.name[:2] == function.name[-2:] == "__" and function.name != "__init__"
    return is_special or any(
        base.partition(".")[0] not in known or base.startswith("arcade.gui") for base in bases
    )
