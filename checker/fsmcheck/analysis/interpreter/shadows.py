"""Look at the arms that no world took: which states do they name, and does an earlier one win?"""

import ast

from fsmcheck.analysis.interpreter.asking_again import only_looks
from fsmcheck.analysis.interpreter.branches import Arm, Chain, chain_of, test_arm
from fsmcheck.analysis.interpreter.run import Run
from fsmcheck.analysis.scopes import Symbol
from fsmcheck.analysis.syntax import compares_by, required_parts, text_of
from fsmcheck.analysis.values import Value, state_key


def probe_untaken_arms(run: Run) -> None:
    run.facts.shadowed.clear()
    run.probing = True
    for node in list(run.chains):
        chain = run.one(chain_of, run, node)
        for number, arm in enumerate(chain.arms):
            is_else = isinstance(arm.test, ast.MatchAs) and arm.test.pattern is None  # `case _:`
            is_untaken = number and not is_else and arm.test not in run.facts.taken
            if is_untaken and not _is_for_other_states(run, chain, arm):
                if found := _shadowing(run, chain, number):
                    run.facts.shadowed[arm.node] = found
    run.probing = False


def _is_for_other_states(run: Run, chain: Chain, arm: Arm) -> bool:
    """`elif state != PAUSED:`, in code that some states never get to."""
    wide = (other for other in chain.arms if _leaves_out_states(run, other))
    seen = {state_key(world.state) for world, _ in run.chains[chain.node].values()}
    return next(wide, None) is arm and not seen.issuperset(run.facts.reached)


def _leaves_out_states(run: Run, arm: Arm) -> bool:
    asked = (part for part in ast.walk(arm.test) if part in run.facts.state_tests)
    return any(compares_by(part, sign) for part in asked for sign in (ast.NotEq, ast.NotIn))


def _shadowing(run: Run, chain: Chain, number: int) -> tuple[ast.AST, Value | None] | None:
    arm = chain.arms[number]
    variables = _variables(run, arm)
    # An arm that also tests something else, such as a debugging switch, is no duplicate.
    earlier = [
        other
        for other in chain.arms[:number]
        if (used := run.one(_variables_in, run, other.test, getattr(other.node, "guard", None)))
        <= variables
        and (used or isinstance(chain.node, ast.Match))
        and not _differ_in_capitals(other.test, arm.test)
    ]
    for world, frame in list(run.chains[chain.node].values()):
        run.frame = frame
        run.spend(1)
        for fitting in test_arm(run, chain, arm, world)[0]:
            if twin := chain.twins.get(number):
                return twin.node, world.state
            for other in earlier:
                yes, no = test_arm(run, chain, other, fitting)
                if yes and not no:
                    return other.node, world.state
    return _shadowing_by_text(run, chain, number)


def _shadowing_by_text(run: Run, chain: Chain, number: int) -> tuple[ast.AST, Value | None] | None:
    """An earlier arm asks only a part of what this one does, whatever else it lets through."""
    arm = chain.arms[number]
    for other in (o for o in chain.arms[:number] if _asks_less(o, arm) and only_looks(run, o.test)):
        for world, frame in list(run.chains[chain.node].values()):
            run.frame = frame
            run.spend(1)
            if test_arm(run, chain, other, world)[0]:
                return other.node, world.state
    return None


def _asks_less(earlier: Arm, later: Arm) -> bool:
    if not (isinstance(earlier.test, ast.expr) and isinstance(later.test, ast.expr)):
        is_plain = getattr(earlier.node, "guard", None) is None
        return is_plain and ast.dump(earlier.test) == ast.dump(later.test)
    asked = set(map(ast.dump, required_parts(later.test)))
    is_either = isinstance(earlier.test, ast.BoolOp) and isinstance(earlier.test.op, ast.Or)
    options = getattr(earlier.test, "values", []) if is_either else [earlier.test]
    return any(asked.issuperset(map(ast.dump, required_parts(option))) for option in options)


def _differ_in_capitals(one: ast.AST, other: ast.AST) -> bool:
    """ "e" and "E" are one key, and two answers."""
    mine, theirs = ({text_of(part) or "" for part in ast.walk(test)} for test in (one, other))
    return not {text.lower() for text in mine}.isdisjoint(text.lower() for text in theirs - mine)


def _variables(run: Run, arm: Arm) -> frozenset[Symbol | str]:
    return _variables_in(run, arm.test, getattr(arm.node, "guard", None))


def _variables_in(run: Run, *tests: ast.AST | None) -> frozenset[Symbol | str]:
    found: set[Symbol | str] = set()
    for node in (part for test in tests if test for part in ast.walk(test)):
        symbol = run.index.symbols.get(node)
        if symbol is None and isinstance(node, ast.Name) and not node.id.isupper():
            found.add(node.id)
        elif symbol and symbol.writes and not symbol.path and not symbol.is_constant:
            if not (symbol.definitions and symbol.definitions[0].is_class):
                found.add(symbol)
    return frozenset(found)
