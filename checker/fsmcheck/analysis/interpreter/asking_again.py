"""When must a test give the answer that it, or one like it, has just given?"""

import ast

from fsmcheck.analysis.frameworks import COLLISION_TESTS
from fsmcheck.analysis.interpreter.run import Run
from fsmcheck.analysis.reach import may_bear_on
from fsmcheck.analysis.syntax import called_by, is_number, last_name, position, words

_FETCHING = ("get", "poll", "wait", "getch", "read", "readline")
_CHANCE = ("rand", "choice", "uniform", "gauss", "input", "next", "pop")


def subject_of(run: Run, test: ast.AST) -> tuple[object, ...]:
    """The `words[1]` of `words[1] in exits` and `exits[words[1]]`, if it is the same in both."""
    asked = getattr(test, "left", None) or getattr(test, "slice", None)
    if isinstance(test, ast.Call) and last_name(test.func) == "get" and test.args:
        asked = test.args[0]
    is_entry = isinstance(asked, ast.Subscript) and is_number(asked.slice)
    name = getattr(asked, "value", None) if is_entry else asked
    symbol = run.index.symbols.get(name) if isinstance(name, ast.Name) else None
    if asked is None or symbol is None or symbol.mutations:
        return ()
    is_settled = all(
        write.kind == "assign"
        and write.scope is symbol.scope
        and position(write.statement) < position(test)
        for write in symbol.writes
    )
    return (symbol, ast.dump(asked)) if is_settled else ()


def is_asked_again(run: Run, first: ast.AST | None, test: ast.AST, chain: ast.AST) -> bool:
    """Did the `if` before or round `chain` ask the same, with nothing since that bears on it?"""
    if first is None or not isinstance(chain, ast.If) or ast.dump(first) != ast.dump(test):
        return False
    block = run.index.block_of(chain)
    above = block[: block.index(chain)]
    asking = (b for b in (*above[-1:], run.index.parent[chain]) if isinstance(b, ast.If))
    before = next((branch for branch in asking if first in ast.walk(branch.test)), None)
    if before is None:
        return False
    between = before.body if before in above else above
    writes = run.state_symbol.writes if run.state_symbol else ()
    steps = [write.statement for write in writes if write.kind == "assign"]
    others = [statement for statement in between if statement not in steps]
    return len(others) < len(between) and not (others and may_bear_on(run.index, others, test))


def is_repeatable(run: Run, node: ast.AST) -> bool:
    """Does this test give the same answer when it is asked again straight away?"""
    if not any(word in name for name in run.words(node) for word in _CHANCE):
        return isinstance(node, ast.expr)
    called = (part.func for part in ast.walk(node) if isinstance(part, ast.Call))
    is_chance = any(word in name for name in map(_name_of, called) for word in _CHANCE)
    return isinstance(node, ast.expr) and not is_chance


def _name_of(callee: ast.expr) -> str:
    """With its object's, as for `rand.uniform`; but `next_button.collidepoint` only looks."""
    return "" if last_name(callee) in COLLISION_TESTS else " ".join(words(callee))


def only_looks(run: Run, test: ast.AST) -> bool:
    """Neither it nor a helper behind it throws a die, fetches anything or changes anything."""
    parts = list(run.index.parts_behind([test]))
    stored = (p for p in parts if isinstance(getattr(p, "ctx", None), ast.Store))
    changes = any(not getattr(run.index.symbols.get(p), "is_local", False) for p in stored)
    has_effect = any(isinstance(part, ast.Expr) and called_by(part) for part in parts)
    calls = (part for part in parts if isinstance(part, ast.Call))
    return not (changes or has_effect) and all(
        is_repeatable(run, call) and last_name(call.func) not in _FETCHING for call in calls
    )
