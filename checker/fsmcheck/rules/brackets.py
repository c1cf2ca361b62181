"""`and` binds more tightly than `or`, so that `A or B and key` asks for the key only in B."""

import ast

from fsmcheck.analysis.ways import Way
from fsmcheck.language import say
from fsmcheck.rules.case import Case


def brackets_hint(case: Case, way: Way) -> str:
    """Empty unless a test around the step lacks the brackets round an `or`."""
    step = case.analysis.statement_of(way)
    for test in case.index.tests_around(step) if step else ():
        if meant := _with_brackets(case, test):
            return say("Put brackets round the `or`: `{code}`.", code=meant)
    return ""


def _with_brackets(case: Case, test: ast.expr) -> str:
    options = _operands(test, ast.Or)
    if options and (joint := _operands(options[-1], ast.And)):
        before, alike, after = options[:0], [*options[:-1], joint[0]], joint[1:]
    elif options and (joint := _operands(options[0], ast.And)):
        before, alike, after = joint[:-1], [joint[-1], *options[1:]], options[:0]
    else:
        return ""
    facts, text = case.analysis.facts, case.program.text
    if not (facts.state_tests.issuperset(alike) or facts.input_tests.issuperset(alike)):
        return ""
    if any(isinstance(part, ast.BoolOp) for part in before + after):
        return ""
    either = " or ".join(map(text, alike))
    return " and ".join([*map(text, before), f"({either})", *map(text, after)])


def _operands(test: ast.expr, operator: type) -> list[ast.expr]:
    return test.values if isinstance(test, ast.BoolOp) and type(test.op) is operator else []
