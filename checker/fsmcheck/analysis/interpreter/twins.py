"""Arms that the text shows can never be taken, since an earlier one has all their cases."""

import ast

from fsmcheck.analysis.index import Index
from fsmcheck.analysis.interpreter.asking_again import only_looks
from fsmcheck.analysis.interpreter.run import Run
from fsmcheck.analysis.numbers import joint_answers
from fsmcheck.analysis.syntax import is_ordering, required_parts

_FARTHEST = 8  # limits further up a chain are not compared, or a long one would be slow


def find_twins(run: Run, tests: list[ast.expr]) -> dict[int, int]:
    """For the number of such an arm, that of the earlier one."""
    return _asking_helper_again(run, tests) | _behind_wider_limit(run, tests)


def _asking_helper_again(run: Run, tests: list[ast.expr]) -> dict[int, int]:
    """Each call of a helper is followed apart, and so could seem to give another answer."""
    first: dict[str, int] = {}
    twins = {}
    for number, test in enumerate(tests):
        if any(isinstance(p, ast.Call) and run.index.callees(p) for p in required_parts(test)):
            earlier = first.setdefault(ast.dump(test), number)
            if earlier != number and only_looks(run, test):
                twins[number] = earlier
    return twins


def _behind_wider_limit(run: Run, tests: list[ast.expr]) -> dict[int, int]:
    """`elif hunger > 1200:` below `if hunger > 600:`"""
    parts = [required_parts(test) for test in tests]
    limited = [number for number, some in enumerate(parts) if any(map(is_ordering, some))]
    return {
        later: earlier
        for at, later in enumerate(limited)
        for earlier in reversed(limited[max(0, at - _FARTHEST) : at])
        if all(any(_implies(run.index, p, part) for p in parts[later]) for part in parts[earlier])
        if all(only_looks(run, test) for test in tests[earlier : later + 1])
    }


def _implies(index: Index, narrow: ast.expr, wide: ast.expr) -> bool:
    if not (is_ordering(narrow) and is_ordering(wide)):
        return type(narrow) is type(wide) and ast.dump(narrow) == ast.dump(wide)
    answers = joint_answers(index, narrow, wide)
    return answers is not None and (True, False) not in answers
