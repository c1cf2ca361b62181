"""A state is written as a plain string, and not through a constant.

It works today. But Python cannot tell you when you misspell a string, and it can when you misspell
a constant.

Bad:

    if state == "menu":
        state = "playing"

Good:

    MENU, PLAYING = "menu", "playing"
    if state == MENU:
        state = PLAYING
"""

import re
from collections.abc import Iterator

from fsmcheck.analysis.syntax import position, text_of
from fsmcheck.findings import Finding
from fsmcheck.language import say
from fsmcheck.rules import snippets
from fsmcheck.rules.case import Case

RULE = "bare-string"


def check(case: Case) -> Iterator[Finding]:
    bare = {
        mention.node: str(const.value)
        for const, mention in case.analysis.facts.constants()
        if not const.name and text_of(mention.node) == const.value and case.analysis.name_of(const)
    }
    if not bare:
        return
    by_place = {case.program.place(node): node for node in bare}  # respelling may copy a node
    first, *others = sorted(by_place.values(), key=position)
    constant = re.sub(r"\W|^(?=\d)", "_", bare[first].upper())
    yield case.finding(
        RULE,
        first,
        say("The state `{state}` is written as a plain string.", state=bare[first]),
        severity="warning",
        notes=tuple(case.note(node, case.program.text(node)) for node in others),
        hint=say("Write `{code}`.", code=snippets.spelling_of(case, bare[first]))
        if bare[first] in case.analysis.states and case.analysis.states[bare[first]].constants
        else say(
            "Give each state a constant, such as `{code}`, and use that everywhere.",
            code=f"{constant} = {case.program.text(first)}",
        ),
    )
