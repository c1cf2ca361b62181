"""The state, or a typed answer, is compared with `is`, where `==` was meant.

`is` asks whether two things are the very same object. Two equal strings or numbers often are, and
sometimes are not, so the test works until one day it does not.

Bad:

    if state is "menu":

Good:

    if state == "menu":
"""

import ast
from collections.abc import Iterator

from fsmcheck.analysis.syntax import is_number, text_of
from fsmcheck.findings import Finding
from fsmcheck.language import say
from fsmcheck.rules.case import Case

RULE = "is-literal"


def check(case: Case) -> Iterator[Finding]:
    facts = case.analysis.facts
    for node, _ in case.index.comparisons:
        if isinstance(node.ops[0], (ast.Is, ast.IsNot)):
            sides = left, right = node.left, node.comparators[0]
            has_text = any(text_of(side) is not None for side in sides)
            is_of_state = node in facts.state_tests and (has_text or any(map(is_number, sides)))
            if is_of_state or (has_text and node in facts.input_tests):
                sign = "==" if isinstance(node.ops[0], ast.Is) else "!="
                code = f"{case.program.text(left)} {sign} {case.program.text(right)}"
                yield case.finding(
                    RULE,
                    node,
                    say("`is` may be false even when the two sides are equal."),
                    severity="warning",
                    hint=say("Write `{code}`.", code=code),
                )
