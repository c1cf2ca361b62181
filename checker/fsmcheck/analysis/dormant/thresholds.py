"""`if timer < 60: ... elif timer < 120: ...`: a counter passes its thresholds one by one."""

import ast
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import Any

from fsmcheck.analysis.frameworks import CLOCKS, FRAME_TIMES
from fsmcheck.analysis.index import Index
from fsmcheck.analysis.meanings import meaning_of
from fsmcheck.analysis.numbers import DEEPEST, OPERATORS, SIGNS, number_of, samples_around
from fsmcheck.analysis.scopes import Symbol, Write
from fsmcheck.analysis.syntax import last_name, words
from fsmcheck.analysis.ways import Way

_MOST_THRESHOLDS = 64


def out_of_turn(index: Index, state: Symbol, start: list[str], ways: list[Way]) -> Iterator[Way]:
    """The steps that would skip a threshold, or go back over one."""
    by_write: dict[ast.AST, list[Way]] = {}
    for way in ways:
        if way.trigger.tests and not way.trigger.inputs:
            by_write.setdefault(way.assignment, []).append(way)
    spread = {target for target, some in by_write.items() if len({w.source for w in some}) > 1}
    writes = {w.statement: w for w in state.writes if w.target in by_write}
    blocks = (_chains_around(index, s, writes) for s, w in writes.items() if w.target in spread)
    for chains in dict.fromkeys(blocks):
        order, counter = _in_turn(index, chains, writes)
        arms = [by_write[write.target] for write in order if write]
        asking = {name for arm in arms for way in arm for name in way[:2]}
        is_always_asked = order[:1] == [None] and all(way.target in asking for way in ways)
        restarts = [w.statement for w in state.writes if w.statement not in writes]
        excused = _resets_beside(index, counter, restarts) if is_always_asked else set()
        wraps = not _only_counts_on(index, counter, excused)
        targets = [arm[0].target for arm in arms]
        if len(arms) > 1 and all(way.target == arm[0].target for arm in arms for way in arm):
            if order[0] is None and not wraps:  # below the first threshold
                targets = start[:1] + targets
            in_turn = set(pairwise(targets + targets[:1] * wraps))
            steps = (way for arm in arms for way in arm if way.source in targets)
            yield from (way for way in steps if way[:2] not in in_turn)


def _chains_around(
    index: Index, statement: ast.stmt, writes: dict[ast.stmt, Write]
) -> tuple[ast.If, ...]:
    """The `if` chain that holds `statement`, and those beside it that also set the state."""
    head = index.chain_around(statement)
    beside = (s for s in index.block_of(head) if isinstance(s, ast.If)) if head else ()
    return tuple(chain for chain in beside if any(s in writes for s in chain.body))


def _in_turn(
    index: Index, chains: tuple[ast.If, ...], writes: dict[ast.stmt, Write]
) -> tuple[list[Write | None], ast.expr | None]:
    """What the counter brings about, in order, and the counter. Empty if there is none."""
    tests = [part.test for chain in chains for part in ast.walk(chain) if isinstance(part, ast.If)]
    parts = (meaning_of(index, part) for test in tests for part in ast.walk(test))
    compared = (part for part in parts if isinstance(part, ast.Compare))
    sides = {side: number_of(index, side) for c in compared for side in (c.left, *c.comparators)}
    counters = {ast.dump(side): side for side, number in sides.items() if number is None}
    numbers = {number for number in sides.values() if number is not None}
    if len(counters) != 1 or len(numbers) > _MOST_THRESHOLDS:
        return [], None
    (counter,) = counters.values()
    direction = _direction(index, counter)
    samples = samples_around(numbers)
    try:
        last = [_last_write(index, list(chains), writes, sides, sample) for sample in samples]
    except ValueError:
        return [], None
    order = [write for write, _ in groupby(last[::direction])] if direction else []
    return order, counter


def _resets_beside(index: Index, counter: ast.expr | None, steps: list[ast.stmt]) -> set[ast.stmt]:
    """What puts the counter back as the game takes one of these steps. Empty if one leaves it."""
    symbol = index.symbols.get(counter) if counter else None
    resets = {w.statement for w in symbol.writes if w.kind == "assign"} if symbol else set()
    beside = [resets.intersection(index.block_of(s)) for s in steps if not index.is_at_top(s)]
    return {reset for some in beside for reset in some} if all(beside) else set()


def _only_counts_on(index: Index, counter: ast.expr | None, excused: set[ast.stmt]) -> bool:
    """`food += 1`, with nothing but the game's set-up and `excused` to put it back."""
    symbol = index.symbols.get(counter) if counter else None
    writes = (write for write in symbol.writes if not index.is_set_up(write)) if symbol else ()
    later = [write for write in writes if write.statement not in excused]
    operators = (getattr(write.statement, "op", None) for write in later)
    return bool(later) and all(isinstance(op, (ast.Add, ast.Sub)) for op in operators)


def _last_write(
    index: Index,
    block: list[Any],
    writes: dict[ast.stmt, Write],
    sides: dict[ast.expr, Any],
    counter: float,
) -> Write | None:
    found = None
    for statement in block:
        if isinstance(statement, ast.If):
            holds = _holds(index, statement.test, sides, counter)
            arm = statement.body if holds else statement.orelse
            found = _last_write(index, arm, writes, sides, counter) or found
        else:
            found = writes.get(statement, found)
    return found


def _holds(index: Index, test: ast.AST, sides: dict[ast.expr, Any], counter: float) -> bool:
    """Raises ValueError for a test that is about more than the counter."""
    test = meaning_of(index, test)
    if isinstance(test, ast.BoolOp):
        answers = [_holds(index, part, sides, counter) for part in test.values]
        return all(answers) if isinstance(test.op, ast.And) else any(answers)
    if not (isinstance(test, ast.Compare) and OPERATORS.keys() >= set(map(type, test.ops))):
        raise ValueError
    values = [counter if sides[s] is None else sides[s] for s in (test.left, *test.comparators)]
    pairs = zip(test.ops, pairwise(values), strict=True)
    return all(OPERATORS[type(op)](*pair) for op, pair in pairs)


def _direction(index: Index, node: ast.expr, seen: tuple[Symbol, ...] = ()) -> int:
    """1 for what only counts up between resets, -1 for down, and 0 for anything else."""
    if last_name(getattr(node, "func", node)) in CLOCKS and not _is_own(index, node):
        return 1
    if isinstance(node, ast.Call) and last_name(node.func) in ("int", "round") and node.args:
        return _direction(index, node.args[0], seen)
    if isinstance(node, ast.BinOp):  # `now - start`, `frames % 180` and `LENGTH - elapsed`
        if isinstance(node.op, ast.Sub) and number_of(index, node.left) is not None:
            return -_direction(index, node.right, seen)
        return _direction(index, node.left, seen)
    symbol = index.symbols.get(node)
    if symbol is None or symbol in seen or len(seen) > DEEPEST:
        return 0
    moves = (w for w in symbol.writes if w.kind == "update" or not _is_fixed(index, w.value))
    found = {_direction_of_write(index, write, (*seen, symbol)) for write in moves} - {None}
    return (found.pop() or 0) if len(found) == 1 else 0


def _is_own(index: Index, node: ast.expr) -> bool:
    symbol = index.symbols.get(node)
    return bool(symbol and symbol.writes and not symbol.path)


def _is_fixed(index: Index, value: ast.expr | None) -> bool:
    return value is not None and number_of(index, value) is not None


def _direction_of_write(index: Index, write: Write, seen: tuple[Symbol, ...]) -> int | None:
    """None for a write that only wraps the counter round."""
    step: ast.AST | None = write.statement if write.kind == "update" else write.value
    if isinstance(step, ast.BinOp) and isinstance(step.op, ast.Mod):
        step = step.left
    if isinstance(step, (ast.AugAssign, ast.BinOp)):
        changed, by = (
            (step.left, step.right) if isinstance(step, ast.BinOp) else (step.target, step.value)
        )
        if index.symbols.get(changed) is seen[-1]:
            if isinstance(step.op, ast.Mod):
                return None
            is_steady = not FRAME_TIMES.isdisjoint(words(by)) or (number_of(index, by) or 0) > 0
            return SIGNS.get(type(step.op), 0) * is_steady
    return _direction(index, write.value, seen) if write.value else 0
