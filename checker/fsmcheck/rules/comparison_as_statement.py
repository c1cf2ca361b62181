"""`==` is written where `=` was meant.

`==` only asks whether two things are equal. On a line of its own the answer is thrown away, and the
state stays as it was.

Bad:

    state == OVER

Good:

    state = OVER
"""

import ast
from collections.abc import Iterator
from functools import partial

from fsmcheck.analysis.focus import is_awaited_in_vain
from fsmcheck.analysis.labels import label_of
from fsmcheck.analysis.scopes import Scope
from fsmcheck.analysis.syntax import stands_alone
from fsmcheck.findings import Finding
from fsmcheck.language import say
from fsmcheck.rules.case import Case
from fsmcheck.rules.repairs import declare, replace_node

RULE = "comparison-as-statement"


def check(case: Case) -> Iterator[Finding]:
    for node, statement in case.index.comparisons if case.analysis.focus else ():
        is_alone = stands_alone(node, statement)
        if is_alone and isinstance(node.ops[0], ast.Eq) and _is_about_state(case, node):
            case.repairs.append(partial(_make_assignment, case, node, statement))
            code = f"{case.program.text(node.left)} = {case.program.text(node.comparators[0])}"
            yield case.finding(
                RULE,
                node,
                say("`==` only compares, so this line does nothing."),
                try_it=say("play until this line runs. The game stays where it is."),
                hint=say("Write `{code}`.", code=code),
            )


def _is_about_state(case: Case, node: ast.Compare) -> bool:
    """The state variable itself, or another that is compared with a state, such as `next_state`."""
    focus, label = case.analysis.focus, label_of(case.index, node.comparators[0])
    assert focus is not None
    if not isinstance(node.left, (ast.Name, ast.Attribute, ast.Subscript)):
        return False
    symbol = case.index.symbols.get(node.left)
    if focus.is_named_by(case.index, node.left) or is_awaited_in_vain(case.index, focus, symbol):
        return True
    sources = map(case.index.symbols.get, case.index.values_of(focus.symbol))
    is_state = label or focus.is_named_by(case.index, node.comparators[0])  # `before == state`
    if is_state and symbol and symbol in sources and (not label or not symbol.is_constant):
        return True
    if symbol and any(write.scope in symbol.definitions for write in focus.symbol.writes):
        return True  # a property, whose setter sets the state
    return (
        label is not None
        and (bool(label.name) or isinstance(label.value, str))
        and label in focus.labels
    )


def _make_assignment(case: Case, node: ast.Compare, statement: ast.stmt) -> None:
    replace_node(case.program, statement, ast.Assign([node.left], node.comparators[0]))
    symbol = case.index.symbols.get(node.left)
    function: Scope = case.index.scope_of[statement]
    if (
        isinstance(node.left, ast.Name)
        and symbol
        and function.is_function
        and symbol.scope is not function
    ):
        declare(function.node, symbol.name, is_global=not symbol.is_local)
