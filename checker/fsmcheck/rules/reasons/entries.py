"""`{PAUSED: menu}`: a dict of screens gives one state the function or class of another."""

import ast
from collections.abc import Iterator
from typing import NamedTuple

from fsmcheck.analysis.scopes import Symbol
from fsmcheck.analysis.syntax import last_name
from fsmcheck.language import say
from fsmcheck.rules.case import Case
from fsmcheck.rules.reasons.dead_steps import Why, names_state
from fsmcheck.spelling import words_in


class WrongEntry(NamedTuple):
    state: str  # the table's name
    why: Why


def wrong_entries(case: Case) -> Iterator[WrongEntry]:
    """Only where the state has a screen of its own, which the dict does not give it."""
    index, focus = case.index, case.analysis.focus
    if case.table is None or focus is None or not focus.dispatches:
        return
    screens = [scope.symbol for scope in index.scopes.values() if scope.symbol]
    for display in (part for part in index.every_node() if isinstance(part, ast.Dict)):
        named = [getattr(value, "func", value) for value in display.values]
        given = [_state_of(case, index.symbols.get(name)) for name in named]
        states = [key and _only_state(case, key) for key in display.keys] if all(given) else []
        entries = list(zip(states, named, given, strict=False))
        if not any(state == other for state, _, other in entries):
            continue  # it may well say what comes next
        for state, name, other in entries:
            if isinstance(state, str) and other != state:
                alike = (screen for screen in screens if _is_named_alike(screen, name))
                own = next((screen for screen in alike if _state_of(case, screen) == state), None)
                if own and _has_steps(case, own):
                    yield WrongEntry(state, _why(case, name, own, state))


def _has_steps(case: Case, screen: Symbol) -> bool:
    """Unlike a function that only draws, which two states may share."""
    assert case.analysis.focus is not None
    stores = case.analysis.focus.symbol.targets
    parts = case.index.parts_behind(scope.node for scope in screen.definitions)
    has_result = any(leaving.value for scope in screen.definitions for leaving in scope.returns)
    return has_result or not stores.isdisjoint(parts)


def _only_state(case: Case, node: ast.expr) -> str | None:
    assert case.table is not None
    named = [state for state in case.table.states if names_state(case, node, state)]
    return named[0] if len(named) == 1 else None


def _state_of(case: Case, screen: Symbol | None) -> str | None:
    """By its name, such as `update_menu` or `MenuScreen`."""
    return _only_state(case, ast.Constant(screen.name)) if screen and screen.definitions else None


def _is_named_alike(screen: Symbol, given: ast.expr) -> bool:
    """`update_pause` is the one for a dict that has `update_menu`, and `draw_pause` is not."""
    ours, theirs = words_in(screen.name), words_in(last_name(given))
    return len(ours) == len(theirs) and sum(a != b for a, b in zip(ours, theirs, strict=True)) == 1


def _why(case: Case, given: ast.expr, own: Symbol, state: str) -> Why:
    hint = say(
        "Line {line} gives `{state}` the code of another state. Write `{right}` for `{wrong}`.",
        line=case.program.place(given).line,
        state=state,
        wrong=last_name(given),
        right=own.name,
    )
    return Why(given, hint)
