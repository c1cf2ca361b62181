"""`is_playing()` or `is_in(PLAY)`, written as the test that it returns: `state == PLAY`."""

import ast

from fsmcheck.analysis.focus import Wanted
from fsmcheck.analysis.index import Index
from fsmcheck.analysis.labels import label_of
from fsmcheck.analysis.respelling.copying import copy_to_call, means_the_same_at
from fsmcheck.analysis.respelling.editing import replace
from fsmcheck.analysis.respelling.plain_setters import has_plain_heading, is_idle
from fsmcheck.analysis.scopes import Scope, Symbol
from fsmcheck.analysis.syntax import elements, stands_alone
from fsmcheck.spelling import function_name, spellings


def respell_predicates(index: Index, state: Symbol, functions: list[Scope], wanted: Wanted) -> bool:
    replacements: dict[ast.AST, ast.expr] = {}
    for function in functions:
        if (
            function_name(function.name) in wanted.functions
            or spellings(function.name) & wanted.causes
        ):
            continue  # the table goes by this name
        test = _only_test(index, state, function)
        for call, line in index.call_sites(function) if test else ():
            given = [getattr(call.func, "value", call)] * function.is_method + call.args
            is_plain = not call.keywords and all(label_of(index, arg) for arg in call.args)
            is_unused = stands_alone(call, line)
            if test and is_plain and not is_unused and len(given) == len(function.parameters):
                if means_the_same_at(index, function, call, line):
                    names = dict(zip(function.parameters, given, strict=True))
                    replacements[call] = copy_to_call(index, test, names, call, is_shown_there=True)
    return replace(index.program, replacements)


def _only_test(index: Index, state: Symbol, function: Scope) -> ast.Compare | None:
    """None for one with a slip, such as a misspelt state: a rule must find that where it is."""
    match [line for line in function.body if not is_idle(line)]:
        case [ast.Return(ast.Compare(left, [op], [right]) as test)]:
            others = elements(right)
            fits = (ast.In, ast.NotIn) if others != [right] else (ast.Eq, ast.NotEq)
            is_test = index.symbols.get(left) is state and isinstance(op, fits)
            if is_test and has_plain_heading(function) and not function.borrowed:
                return test if all(_is_a_state(index, function, o) for o in others) else None
    return None


def _is_a_state(index: Index, function: Scope, node: ast.expr) -> bool:
    symbol = index.symbols.get(node)
    is_constant = symbol is not None and bool(symbol.writes) and symbol.is_constant
    return is_constant or symbol in function.parameters
