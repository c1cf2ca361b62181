"""There is a table, but nothing in the script holds a state.

A state machine needs one variable that says which state the game is in. The code tests it to decide
what to do, and assigns it to take a step. If the table has `variable`, it must have that name.

Bad:

    while running:
        move_world()
        draw_world()

Good:

    state = MENU
    while running:
        if state == MENU:
            draw_menu()
        elif state == PLAYING:
            move_world()
"""

from collections.abc import Iterator

from fsmcheck.findings import Finding, Note, Place
from fsmcheck.language import say
from fsmcheck.rules import phrases
from fsmcheck.rules.case import Case
from fsmcheck.rules.reasons.dead_steps import first_slip

RULE = "no-state-variable"


def check(case: Case) -> Iterator[Finding]:
    table = case.table
    if table is None or case.comparison is not None or case.analysis.doubts:
        return
    if focus := case.analysis.focus:
        yield case.finding(
            RULE,
            focus.symbol.writes[0].target,
            say("The code that sets `{name}` never runs.", name=case.analysis.variable),
            hint=first_slip(case)
            or say("Call the function that starts the game, at the end of the file."),
            rows=table.rows,
        )
        return
    name = table.variable or "state"
    states = say("The table's states are {states}.", states=phrases.listed(list(table.states)))
    yield case.finding(
        RULE,
        Place(case.program.main.path),
        say(
            "The table asks for a variable `{name}` that holds the state, and the code has none.",
            name=name,
        )
        if table.variable
        else say("No variable in this script holds a state."),
        notes=(Note(table.initial_place, states),),
        hint=say(
            "Write `{name} = {initial}` at the start, and test `{name}` in the game loop.",
            name=name,
            initial=table.initial.upper(),
        ),
        rows=table.rows,
    )
