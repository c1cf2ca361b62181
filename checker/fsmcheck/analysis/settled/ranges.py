"""How low and how high can a counter get, by all the lines that change it?"""

import ast
from math import inf, nextafter
from typing import NamedTuple

from fsmcheck.analysis.frameworks import FRAME_TIMES
from fsmcheck.analysis.index import Index
from fsmcheck.analysis.numbers import fixed_number, limit_in, longest_frame, rate_of, sign_of
from fsmcheck.analysis.owners import is_own_variable
from fsmcheck.analysis.scopes import Symbol, Write
from fsmcheck.analysis.settled.idle import Idleness
from fsmcheck.analysis.syntax import is_number, last_name
from fsmcheck.spelling import words_in

_DEEPEST = 2  # counters that are moved by one another


class Range(NamedTuple):
    low: float = -inf
    high: float = inf


def only_answer(index: Index, idleness: Idleness, test: ast.Compare) -> bool | None:
    """Of `lives <= 0`, where `lives` never falls. `!=` counts as `==`."""
    limit = limit_in(index, test)
    if limit is None or fixed_number(index, test.comparators[0]) is None:
        return None
    if not idleness.is_all_seen or idleness.never_runs(index.line_of[test]):
        return None
    low, high = _range_of(index, idleness, test.left, ())
    samples = (low, high, min(max(limit.bound, low), high))
    answers = set(map(limit.holds_for, samples))
    return answers.pop() if len(answers) == 1 else None


def _range_of(index: Index, idleness: Idleness, node: ast.expr, seen: tuple[Symbol, ...]) -> Range:
    if (number := fixed_number(index, node)) is not None:
        return Range(number, number)
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.UAdd):  # `moves =+ 1`
        return _range_of(index, idleness, node.operand, seen)
    if (rate := rate_of(index, node)) and not _may_be_difference(index, node):
        return Range(0, inf) if rate > 0 else Range(-inf, 0)
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mod):
        count = fixed_number(index, node.right) or 0
        return Range(0, nextafter(count, 0)) if count > 0 else Range()
    if isinstance(node, ast.Call) and len(node.args) == 2 and not index.callees(node):
        one, other = (_range_of(index, idleness, argument, seen) for argument in node.args)
        if pick := {"max": max, "min": min}.get(last_name(node.func)):
            return Range(pick(one.low, other.low), pick(one.high, other.high))
        is_chance = last_name(node.func) in ("randint", "uniform")
        return _spanning([one, other]) if is_chance else Range()
    if isinstance(node, ast.Call) and (results := _results_of(index, node)):
        return _spanning([_range_of(index, idleness, result, seen) for result in results])
    symbol = index.symbols.get(node)
    if not symbol or symbol in seen or len(seen) > _DEEPEST or not _is_set_in_sight(index, node):
        return Range()
    starts, steps = [], [Range(0, 0)]
    for write in (w for w in symbol.writes if not idleness.never_runs(w.statement)):
        given = _range_of(index, idleness, write.value, (*seen, symbol)) if write.value else Range()
        if is_one_frame(index, write):
            starts.append(Range(0, longest_frame(index)))
        elif write.kind in ("assign", "entry"):
            starts.append(given)
        elif write.kind == "update" and (sign := sign_of(write)):
            steps.append(given if sign > 0 else Range(-given.high, -given.low))
        else:
            return Range()
    start, step = _spanning(starts), _spanning(steps)
    return Range(-inf if step.low < 0 else start.low, inf if step.high > 0 else start.high)


def _results_of(index: Index, call: ast.Call) -> list[ast.expr]:
    """Of `choice([1, 2, 3])`, or of a `roll()` that is one line and calls no other helper."""
    match call, [function.body for function in index.callees(call)]:
        case ast.Call(args=[ast.List(some)]), [] if index.path_of(call.func) == "random.choice":
            return some
        case ast.Call(args=[]), [[ast.Return(ast.Call() as result)]]:
            helper = index.symbols.get(call.func)
            is_plain = helper and not (helper.writes[1:] or index.callees(call)[0].decorators)
            is_chance = index.path_of(result.func).startswith("random.")
            is_alone = not any(isinstance(p, ast.Call) for a in result.args for p in ast.walk(a))
            return [result] if is_plain and is_chance and is_alone else []
    return []


def is_one_frame(index: Index, write: Write) -> bool:
    """`timer = dt`, for a timer that the game resets and that no line adds to."""
    symbol = index.symbols.get(write.target)
    if not (symbol and write.kind == "assign" and write.value and write.value in index.symbols):
        return False
    if not rate_of(index, write.value) or not FRAME_TIMES.isdisjoint(words_in(symbol.name)):
        return False
    moves = (w for w in index.symbols[write.value].writes if w.kind == "update")
    if _may_be_difference(index, write.value) or any(moves):
        return False
    others = [other for other in symbol.writes if other is not write]
    is_reset = not all(index.is_at_top(other.statement) for other in others)
    return is_reset and all(o.kind == "assign" and is_number(o.value) for o in others)


def _may_be_difference(index: Index, rate: ast.expr) -> bool:
    """`dt = end - now` is no frame's time."""
    symbols = filter(None, map(index.symbols.get, ast.walk(rate)))
    parts = (part for s in symbols for value in index.values_of(s) for part in ast.walk(value))
    return any(isinstance(part, (ast.Sub, ast.USub)) for part in parts)


def _spanning(ranges: list[Range]) -> Range:
    lows, highs = [some.low for some in ranges], [some.high for some in ranges]
    return Range(min(lows, default=-inf), max(highs, default=inf))


def _is_set_in_sight(index: Index, node: ast.expr) -> bool:
    """Also `player["hp"]`, of a dict that is written out and only changed by its entries' names."""
    if not isinstance(node, ast.Subscript):
        return is_own_variable(index, node)
    holder = index.symbols.get(node.value) if is_own_variable(index, node.value) else None
    if holder is None or not holder.writes or not all(change.key for change in holder.mutations):
        return False
    displays = (w.value if w.kind == "assign" else None for w in holder.writes)
    return all(isinstance(display, ast.Dict) and all(display.keys) for display in displays)
