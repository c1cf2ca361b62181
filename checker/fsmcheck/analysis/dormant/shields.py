"""`if food < 50:` takes the game out of a state long before `food <= 0` can hold there."""

import ast
from collections.abc import Callable

from fsmcheck.analysis.dormant.fresh import is_repeated
from fsmcheck.analysis.dormant.suspects import Suspect
from fsmcheck.analysis.frameworks import FRAME_TIMES
from fsmcheck.analysis.index import Index
from fsmcheck.analysis.meanings import meaning_of
from fsmcheck.analysis.numbers import Limit, fixed_number, limit_in, number_of, sign_of
from fsmcheck.analysis.syntax import words
from fsmcheck.analysis.ways import Way

_DIRECTIONS: dict[type, int] = {ast.Gt: 1, ast.GtE: 1, ast.Lt: -1, ast.LtE: -1}


def shielded_states(
    index: Index, suspect: Suspect, changes: list[Way], comes_back: Callable[[Way], bool]
) -> set[str]:
    """Those that are left at an earlier limit of the suspect's counter.

    `comes_back`: can the game return to where this step began, with no reset on the way?
    """
    last = limit_in(index, suspect.tests[0]) if len(suspect.tests) == 1 else None
    if last is None or not (direction := _direction_of(index, last)):
        return set()
    if not all(_holds_alone(index, way) for way in suspect.ways):
        return set()
    stride = _longest_stride(index, last, direction)
    limits = ((w, limit_in(index, w.trigger.sites[0])) for w in changes if _holds_alone(index, w))
    return {
        way.source
        for way, limit in limits
        if limit and limit.counter is last.counter and _direction_of(index, limit) == direction
        if (last.bound - limit.bound) * direction > stride
        if limit.kind is not ast.Eq or not comes_back(way)
    }


def _direction_of(index: Index, limit: Limit) -> int:
    """An `==` is a limit for a counter that begins short of it, and goes there one at a time."""
    if limit.kind is not ast.Eq:
        return _DIRECTIONS.get(limit.kind, 0)
    moves = [write for write in limit.counter.writes if write.kind == "update"]
    steps = {sign_of(move) * (fixed_number(index, move.value) or 0) for move in moves}
    if steps not in ({1}, {-1}) or any(is_repeated(index, move.statement) for move in moves):
        return 0
    direction = int(steps.pop())
    starts = (fixed_number(index, w.value) for w in limit.counter.writes if w not in moves)
    gaps = (-1.0 if start is None else (limit.bound - start) * direction for start in starts)
    return direction if all(gap > 0 and gap.is_integer() for gap in gaps) else 0


def _holds_alone(index: Index, way: Way) -> bool:
    """One test is true, and the step waits for nothing else."""
    trigger = way.trigger
    if trigger.inputs or len(trigger.sites) != 1 or len(trigger.tests) != 1:
        return False
    own = {*words(trigger.sites[0]), *words(meaning_of(index, trigger.sites[0]))}
    helpers = {s.name for s in index.symbols_named(*trigger.denied) if s.definitions}
    is_alone = bool(trigger.names) and {*trigger.names} <= own
    return is_alone and _is_about_same(own | helpers, trigger.denied)


def _is_about_same(own: set[str], denied: tuple[str, ...]) -> bool:
    """Only the arms above it have failed, which ask about the same counter."""
    return all(name in own or name.isupper() for name in denied)


def _longest_stride(index: Index, limit: Limit, direction: int) -> float:
    """The most that one frame can move the counter towards the limit."""
    stride = 0.0
    for write in limit.counter.writes:
        number = number_of(index, write.value) if write.value else None
        sign = sign_of(write)
        if sign and number is not None:
            stride += max(0, number * sign * direction)
        elif sign and write.value and not FRAME_TIMES.isdisjoint(words(write.value)):
            continue
        elif write.kind != "assign" or number is None or limit.holds_for(number):
            return float("inf")
    return stride
