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

import ast
import re
from collections.abc import Iterator

from fsmcheck.analysis.syntax import position, text_of
from fsmcheck.findings import Finding
from fsmcheck.language import say
from fsmcheck.rules import snippets
from fsmcheck.rules.captures import dotted_name_hint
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
    yield case.finding(
        RULE,
        first,
        say("The state `{state}` is written as a plain string.", state=bare[first]),
        severity="warning",
        notes=tuple(case.note(node, case.program.text(node)) for node in others),
        hint=_hint(case, first, bare),
    )


def _hint(case: Case, first: ast.AST, bare: dict[ast.AST, str]) -> str:
    state = case.analysis.states.get(bare[first])
    known = snippets.spelling_of(case, bare[first]) if state and state.constants else ""
    constant = known or re.sub(r"\W|^(?=\d)", "_", bare[first].upper())
    matches = (branch for branch in case.index.branches if isinstance(branch, ast.Match))
    patterns = (part for match in matches for arm in match.cases for part in ast.walk(arm.pattern))
    if constant.isidentifier() and any(part in bare for part in patterns):
        return dotted_name_hint(constant)
    if known:
        return say("Write `{code}`.", code=known)
    return say(
        "Give each state a constant, such as `{code}`, and use that everywhere.",
        code=f"{constant} = {case.program.text(first)}",
    )
