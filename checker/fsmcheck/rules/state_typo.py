"""Something is used as a state, but is not one.

Python does not mind a misspelt string. The test is just never true, or the game goes to a state
that no branch handles and seems to freeze. Capitals count, and an Enum member never equals text.

Bad:

    state = "ovre"
    if state == "over":
        draw_score()

Good, because Python does complain about a misspelt constant:

    OVER = "over"
    state = OVER
    if state == OVER:
        draw_score()
"""

import ast
import re
from collections.abc import Iterator
from functools import partial

from fsmcheck.analysis.constants import declared_constants
from fsmcheck.analysis.hiding import own_field
from fsmcheck.analysis.labels import label_of
from fsmcheck.analysis.program import MAIN
from fsmcheck.analysis.syntax import elements, is_number, last_name, text_of
from fsmcheck.analysis.values import Function
from fsmcheck.findings import Finding
from fsmcheck.language import say
from fsmcheck.rules import snippets
from fsmcheck.rules.case import Case
from fsmcheck.rules.near_states import is_slip, meant_by, meant_by_name
from fsmcheck.rules.repairs import parsed, replace_node

RULE = "state-typo"


def check(case: Case) -> Iterator[Finding]:
    yield from _lists_as_states(case)
    yield from _trailing_commas(case)
    yield from _misspelt_variable(case)
    yield from _fields_without_self(case)
    yield from _values_for_members(case)
    yield from _functions_for_names(case)
    if forgotten := list(_forgotten_commas(case)):
        yield from forgotten
        return
    analysis = case.analysis
    literals = [s for s in analysis.states.values() if isinstance(s.value, str) and not s.constants]
    if not literals and not analysis.facts.undefined:
        return
    declared = declared_constants(case.index)
    wrong: set[str] = set()
    for state in sorted(
        literals, key=lambda state: (state.is_reached and state.is_tested, len(state.mentions))
    ):
        if meant := meant_by(case, state, declared, wrong):
            wrong.add(state.name)
            nodes = [m.node for m in state.mentions if text_of(m.node) == state.value]
            if meant in analysis.states and snippets.class_of(case, meant) and not state.is_tested:
                meant += "()"
            yield from _report(case, list(dict.fromkeys(nodes)), meant)
    by_text: dict[str, list[ast.AST]] = {}
    for node, assigned in analysis.facts.undefined:
        is_state = assigned or last_name(node).isupper() or _is_asked_of_enum(case, node)
        if is_state or meant_by_name(case, node, declared):
            by_text.setdefault(case.program.text(node), []).append(node)
    if analysis.states:  # else it is a sketch, whose constants are all still to come
        for nodes in by_text.values():
            meant = meant_by_name(case, nodes[0], declared)
            if meant in (None, last_name(nodes[0])) and (home := _home_of(case, nodes[0])):
                yield _not_imported(case, nodes[0], home)
            else:
                yield from _report(case, list(dict.fromkeys(nodes)), meant)


def _home_of(case: Case, name: ast.AST) -> str | None:
    """The module that defines a name which this file lacks, unless that is the script."""
    modules = case.index.modules.items() if isinstance(name, ast.Name) else ()
    having = ((key, m.symbols.get(last_name(name))) for key, m in modules if key != MAIN)
    own = (key for key, s in having if s and s.scope is case.index.modules[key])
    return next(own, None)


def _not_imported(case: Case, name: ast.AST, module: str) -> Finding:
    return case.finding(
        RULE,
        name,
        say("`{name}` is not known in this file.", name=last_name(name)),
        try_it=_what_happens(case, name),
        hint=say(
            "Write `{code}`. If the two files import each other, write it inside the function.",
            code=f"from {module} import {last_name(name)}",
        ),
    )


def _is_asked_of_enum(case: Case, node: ast.AST) -> bool:
    holder = case.index.symbols.get(node.value) if isinstance(node, ast.Attribute) else None
    return holder is not None and any(scope.is_enum for scope in holder.definitions)


def _lists_as_states(case: Case) -> Iterator[Finding]:
    """`state == [MENU, OVER]`, where `in` was meant."""
    index, focus = case.index, case.analysis.focus
    has_colours = any(isinstance(state.value, tuple) for state in case.analysis.states.values())
    if focus is None or case.analysis.is_unsure or has_colours:
        return
    for node, _ in index.comparisons:
        operator, listed = node.ops[0], node.comparators[0]
        if not isinstance(listed, (ast.List, ast.Tuple, ast.Set)) or not listed.elts:
            continue
        if not (isinstance(operator, (ast.Eq, ast.NotEq)) and focus.is_named_by(index, node.left)):
            continue
        holds_lists = any(isinstance(v, type(listed)) for v in index.values_of(focus.symbol))
        if not holds_lists and all(label_of(index, each) in focus.labels for each in listed.elts):
            sign = "in" if isinstance(operator, ast.Eq) else "not in"
            wrong = case.program.text(listed)
            meant = f"{case.program.text(node.left)} {sign} {ast.unparse(listed)}"
            case.repairs.append(partial(replace_node, case.program, node, parsed(meant, node)))
            yield case.finding(
                RULE,
                listed,
                say("`{wrong}` is not a state. Did you mean `{meant}`?", wrong=wrong, meant=meant),
                try_it=say("play the game. This test never finds that state."),
                hint=say("Write `{code}`.", code=meant),
            )


def _trailing_commas(case: Case) -> Iterator[Finding]:
    """`state = PLAY,` makes a tuple."""
    focus = case.analysis.focus
    for write in focus.symbol.writes if focus else ():
        match write.value:
            case ast.Tuple([only]) if write.kind == "assign" and case.analysis.states:
                if label_of(case.index, only):
                    yield from _report(case, [write.value], case.program.text(only))


def _forgotten_commas(case: Case) -> Iterator[Finding]:
    """`state in ("play" "pause")`: Python joins the two."""
    index, focus = case.index, case.analysis.focus
    tests = (t for t, _ in index.comparisons if isinstance(t.ops[0], (ast.In, ast.NotIn)))
    groups = (t.comparators[0] for t in tests if focus and focus.is_named_by(index, t.left))
    given = (index.values_of(s) if (s := index.symbols.get(g)) else [g] for g in groups)
    for whole in dict.fromkeys(value for values in given for value in values):
        parts = elements(whole)
        listed = [code for part in parts for code in _taken_apart(case, part)]
        if len(listed) > len(parts):
            yield from _report(case, [whole], f"({', '.join(listed)})")


def _taken_apart(case: Case, part: ast.expr) -> list[str]:
    text = text_of(part)
    pieces = re.findall(r"""["'](\w+)["']""", case.program.text(part)) if text else []
    is_joined = "".join(pieces) == text and not case.analysis.states.keys().isdisjoint(pieces)
    return [f'"{piece}"' for piece in pieces] if is_joined else [ast.unparse(part)]


def _functions_for_names(case: Case) -> Iterator[Finding]:
    """`return menu` for `return "menu"`, where a function has the state's name."""
    states = case.analysis.states.values()
    texts = {state.value for state in states if state.is_plain and state.is_tested}
    functions = (m.value for state in states if not state.is_plain for m in state.mentions[:1])
    for scope in (value.scope for value in functions if isinstance(value, Function)):
        if scope.name in texts and scope.symbol:
            reads = scope.symbol.reads
            given = (node for node, statement in reads if getattr(statement, "value", 0) is node)
            named = next(state for state in states if state.value == scope.name)
            yield from _report(case, list(given), snippets.spelling_of(case, named.name))


def _values_for_members(case: Case) -> Iterator[Finding]:
    """`state == 2` or `State.PLAY.value`, where the state is an Enum's member: no number."""
    states = case.analysis.states.values()
    members = {state.value: state for state in states if not state.is_plain}
    for state in states if members else ():
        if state.is_plain and state.value is not None and state.value in members:
            places = (mention.node for mention in state.mentions)
            nodes = [node for node in places if is_number(node) or last_name(node) == "value"]
            if not (state.is_tested and state.is_assigned):
                meant = snippets.spelling_of(case, members[state.value].name)
                yield from _report(case, list(dict.fromkeys(nodes)), meant)


def _fields_without_self(case: Case) -> Iterator[Finding]:
    """`if has_key:` over a step, where only `self.has_key` exists."""
    index, focus = case.index, case.analysis.focus
    if focus is None or index.star_imports:
        return
    names = [n for n in index.undefined if n in index.attributes and n != focus.symbol.name]
    steps = focus.symbol.writes if names else []
    asked = {p for step in steps for t in index.tests_around(step.statement) for p in ast.walk(t)}
    for name in names:
        reads = index.undefined[name]
        own = (node for node, line in reads if own_field(index, index.scope_of[line], name))
        nodes = [node for node in own if node in asked and node not in index.calls]
        if nodes and not case.analysis.libraries.path_of_undefined(name):
            yield _undefined(case, nodes, f"self.{name}")


def _misspelt_variable(case: Case) -> Iterator[Finding]:
    """`stat == MENU`, where nothing defines `stat`."""
    index, focus = case.index, case.analysis.focus
    if focus is None:
        return
    right = focus.symbol.name
    by_text: dict[str, list[ast.expr]] = {}
    for node, _ in index.comparisons:
        symbol, wrong = index.symbols.get(node.left), last_name(node.left)
        lacks_holder = symbol is None and focus.symbol.scope is None  # `state` for `self.state`
        if (
            not wrong
            or (wrong == right and not lacks_holder)
            or (symbol and (symbol.writes or symbol.path))
        ):
            continue
        label = label_of(index, node.comparators[0])
        is_telling = label is not None and (label.name or isinstance(label.value, str))
        if is_telling and label in focus.assigned and is_slip(wrong, right):
            by_text.setdefault(case.program.text(node.left), []).append(node.left)
    for text, nodes in by_text.items():
        meant = right.join(text.rsplit(last_name(nodes[0]), 1))
        if isinstance(nodes[0], ast.Name) and focus.symbol.scope is None:
            meant = case.state_near(nodes[0])
        yield _undefined(case, nodes, meant)


def _undefined(case: Case, nodes: list[ast.expr], meant: str) -> Finding:
    case.repairs += [partial(replace_node, case.program, n, parsed(meant, n)) for n in nodes]
    wrong = case.program.text(nodes[0])
    return case.finding(
        RULE,
        nodes[0],
        say("`{wrong}` is not defined. Did you mean `{meant}`?", wrong=wrong, meant=meant),
        notes=tuple(case.note(node, say("Here too.")) for node in nodes[1:]),
        try_it=_what_happens(case, nodes[0]),
        hint=say("Write `{code}`.", code=meant),
    )


def _report(case: Case, nodes: list[ast.AST], meant: str | None) -> Iterator[Finding]:
    if not nodes:
        return
    if meant:
        case.repairs += [partial(replace_node, case.program, n, parsed(meant, n)) for n in nodes]
    wrong = case.program.text(nodes[0])
    yield case.finding(
        RULE,
        nodes[0],
        say("`{wrong}` is not a state. Did you mean `{meant}`?", wrong=wrong, meant=meant)
        if meant
        else say("`{wrong}` is not a state: it is not defined anywhere.", wrong=wrong),
        notes=tuple(case.note(node, say("Here too.")) for node in nodes[1:]),
        try_it=_what_happens(case, nodes[0]),
        hint=say("Write `{code}`.", code=meant)
        if meant
        else say("Define it beside the other states."),
    )


def _what_happens(case: Case, node: ast.AST) -> str:
    facts, symbol = case.analysis.facts, case.index.symbols.get(node)
    is_undefined = any(node is other for other, _ in facts.undefined)
    if is_undefined or (last_name(node) not in ("", "value") and not (symbol and symbol.writes)):
        return say("play until this line runs. Python stops with an error.")
    is_assigned = any(mention.node is node and mention.assigned for mention in facts.mentions)
    if is_assigned or (symbol and symbol.definitions):
        return say("play until this line runs. No branch handles that state, so the game is stuck.")
    return say("play the game. This test never finds that state.")
