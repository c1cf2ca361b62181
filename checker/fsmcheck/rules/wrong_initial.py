"""The game starts in another state than the table's `initial`.

This often stays behind after testing: it is handy to skip the menu while you work on the game.

Bad, for `initial: menu`:

    state = PLAYING

Good:

    state = MENU
"""

import ast
from collections.abc import Iterator

from fsmcheck.analysis.facts import Reason
from fsmcheck.analysis.syntax import position
from fsmcheck.analysis.values import state_key
from fsmcheck.findings import Finding, Note
from fsmcheck.language import say
from fsmcheck.rules import phrases, snippets
from fsmcheck.rules.case import Case

RULE = "wrong-initial"


def check(case: Case) -> Iterator[Finding]:
    comparison, table = case.comparison, case.table
    if comparison is None or table is None or comparison.initial_met:
        return
    if any(doubt.reason is Reason.NONE_BETWEEN for doubt in case.analysis.doubts):
        return  # None may be the first state
    notes = (Note(table.initial_place, f"initial: {table.initial}"),)
    hint = say("Start with `{code}`.", code=snippets.going_to(case, table.initial, at_start=True))
    if case.analysis.lacks_first_value:
        yield case.finding(
            RULE,
            min(case.analysis.facts.state_tests, key=position, default=phrases.start_of(case)),
            say("`{name}` is tested before it has a value.", name=case.analysis.variable),
            notes=notes,
            try_it=say("play until this line runs. Python stops with an error."),
            hint=hint,
        )
        return
    for state, node in list(_starts(case).items())[:1]:
        is_known = state in comparison.names or not case.analysis.initial
        if is_known and table.initial not in comparison.missing_states:
            if call := _first_call_of_setter(case, node):
                right = f"{case.program.text(call.func)}({snippets.in_code(case, table.initial)})"
                node, hint = call, say("Start with `{code}`.", code=right)
            elif call := _first_call_of_step(case, node):
                code = snippets.going_to(case, table.initial, at_start=True)
                node, hint = (
                    call,
                    say("This call sets the state. Write `{code}` after it.", code=code),
                )
            yield case.finding(
                RULE,
                node,
                say(
                    "The game starts in `{got}`, but the table starts in `{initial}`.",
                    got=case.shown(state),
                    initial=table.initial,
                ),
                notes=notes,
                try_it=say(
                    "start the game. The first thing you see is `{got}`.", got=case.shown(state)
                ),
                hint=hint,
            )


def _first_call_of_setter(case: Case, target: ast.AST) -> ast.Call | None:
    """`go(PLAY)` before the loop. The line inside `go` serves every step, and must stay."""
    index = case.index
    for write in index.writes_at(target):
        if index.parameter_stored(write):
            sites = index.call_sites(write.scope)
            first = [call for call, line in sites if _is_before_game(case, line)]
            if len(first) == 1 and len(first[0].args) == 1 and not first[0].keywords:
                return first[0]
    return None


def _first_call_of_step(case: Case, target: ast.AST) -> ast.Call | None:
    """`new_game()` before the loop. Its `state = PLAY` is also a step that the table has."""
    assert case.comparison is not None
    index, arrows = case.index, case.comparison.met_by.values()
    if not any(arrow.way.assignment is target for some in arrows for arrow in some):
        return None
    functions = (write.scope for write in index.writes_at(target) if write.scope.name != "__init__")
    sites = (site for function in functions for site in index.call_sites(function))
    first = [call for call, line in sites if _is_before_game(case, line)]
    return first[0] if len(first) == 1 else None


def _is_before_game(case: Case, line: ast.stmt) -> bool:
    """Also in a `main()` that hands over to a framework, or under `if __name__ == ...`."""
    scope = case.index.scope_of[line]
    is_outermost = scope.parent is None or scope.name == "main"
    return case.index.runs_at_start(line) or (is_outermost and not case.index.loops_around(line))


def _starts(case: Case) -> dict[str, ast.AST]:
    """Also a placeholder such as `None`, where nothing ever takes its place."""
    analysis = case.analysis
    if analysis.initial or analysis.is_unsure:
        return analysis.initial
    return {repr(state_key(value)): node for value, node in analysis.facts.initial.items()}
