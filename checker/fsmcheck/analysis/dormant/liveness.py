"""In which states can a test of data hold?"""

import ast
from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import NamedTuple

from fsmcheck.analysis.dormant.senders import senders_of, sends_once, starts_timer, stops_timer
from fsmcheck.analysis.dormant.shields import shielded_states
from fsmcheck.analysis.dormant.suspects import Suspect
from fsmcheck.analysis.facts import Facts
from fsmcheck.analysis.index import Index
from fsmcheck.analysis.syntax import position
from fsmcheck.analysis.values import Value
from fsmcheck.analysis.ways import Way
from fsmcheck.analysis.worlds import OF_SPEED, Move

Pair = tuple[str | None, str | None]  # a step's source and target


class Blame(NamedTuple):
    """Why tests of data can hold in a state."""

    mover: ast.stmt | None  # what changes the data there; None where it was only never reset
    name: str
    is_reset_later: bool  # as the player leaves the state, which is too late for this step


class Liveness:
    """Where a suspect's tests can hold. `facts` and `name_of` are from a run that watched it."""

    def __init__(
        self,
        index: Index,
        suspect: Suspect,
        changes: list[Way],
        facts: Facts,
        name_of: Callable[[Value | None], str | None],
    ) -> None:
        self._index, self._suspect, self._changes = index, suspect, changes
        self._returns: dict[ast.AST | None, ast.stmt] = {
            leaving.value: leaving for scope in index.scopes.values() for leaving in scope.returns
        }
        sent = filter(None, (senders_of(index, test) for test in suspect.tests))
        self._is_posted = any(all(sends_once(s) or stops_timer(s) for s in some) for some in sent)
        self._made: dict[str, set[str | None]] = defaultdict(set)  # by kind, in which states
        for state, move in facts.moves:
            if move.tests == suspect.tests:
                self._made[move.kind].add(name_of(state))
        self._made["change"] |= self._made["coast"] & self._under_way(facts, name_of)
        stirring = self._made["change"] | self._made["nearing"]
        reset = Move(suspect.tests, "reset")
        self._plain_resets = {
            (name_of(key.source), name_of(key.target))
            for key, step in facts.steps.items()
            if reset in step.moves
        }
        self._resets = {
            (name_of(key.source), name_of(key.target))
            for key, step in facts.steps.items()
            for move in step.moves
            if move.tests == suspect.tests and move.kind not in ("coast", "nearing", *OF_SPEED)
            if move.kind == "reset" or name_of(key.source) not in stirring
        }
        self._resets |= {way[:2] for way in suspect.ways if self._uses_up(way)}
        touching = self._made["on touch"] & self._lasting(self._made["nearing"], set())
        counting = [w for w in changes if not self._is_posted and self._comes_with(w, _counts)]
        late = [way for way in counting if self._comes_with(way, self._counts_late)]
        self._counted_into = {way.target for way in late}
        self.moving = self._made["change"] | touching | (self._made["once"] & self._made["nearing"])
        self.moving |= {way.source for way in counting if way not in late}
        if not self.moving and not self._made["nearing"]:  # a library moves the sprites
            self.moving = self._made["on touch"] | self._made["once"]
        self._past: set[str | None] = {w.target for w in suspect.ways if not self._uses_up(w)}
        self._shielded = shielded_states(index, suspect, changes, self._comes_back)
        self._tested = {way.source for way in suspect.ways}
        self._stale = self._lasting(self._past, self._tested, self._plain_resets)

    def _under_way(
        self, facts: Facts, name_of: Callable[[Value | None], str | None]
    ) -> set[str | None]:
        """The states in which a speed need not be 0."""
        push, halt = Move(self._suspect.tests, "push"), Move(self._suspect.tests, "halt")
        sure = ((key, step) for key, step in facts.steps.items() if not key.weak)
        steps = [(name_of(key.source), name_of(key.target), step.moves) for key, step in sure]
        states = self._made["push"] | {target for _, target, moves in steps if push in moves}
        going_on = [(source, target) for source, target, moves in steps if halt not in moves]
        while more := {target for source, target in going_on if source in states} - states:
            states |= more
        return states

    def dormant_ways(self, true_in: Iterable[str]) -> list[Way]:
        """`true_in`: the first state, if the tests hold as the game starts."""
        ways, changes, tested = self._suspect.ways, self._changes, self._tested
        timed: set[str | None] = {way.target for way in changes if self._starts_timer(way)}
        if tested.isdisjoint(self.moving | timed):
            return []  # then the data changes in some way that was not seen
        live = self.moving - (self._shielded - self._stale)
        live |= self._lasting(timed, set()) | self._past
        live |= self._counted_into
        live |= {*true_in}.difference(*self._made.values())
        live = self._lasting(live, ends=tested)  # a state that asks is left only with a no
        return [way for way in ways if way.source not in live]

    def blame(self, way: Way) -> Blame | None:
        """None where no one line is to blame."""
        index, kinds = self._index, ("change", "once", "on touch", "coast")
        movers = [s for s, move in self._suspect.movers if move.kind in kinds and _counts(s)]
        if len(movers) != 1 or not isinstance(movers[0], ast.AugAssign):
            return None
        if not self.moving or way.source in self._counted_into - self.moving:
            return None
        name = index.program.text(movers[0].target)
        is_moved = way.source in self.moving - (self._shielded & self._stale)
        starts = {w[:2] for w in self._changes if w.source == way.source and w.trigger.inputs}
        is_reset = not starts.isdisjoint(self._plain_resets)
        return Blame(movers[0] if is_moved else None, name, is_reset)

    def _comes_back(self, way: Way) -> bool:
        return way.source in self._lasting({way.target}, set(), self._plain_resets)

    def _lasting(
        self, states: set[str | None], ends: set[str], resets: set[Pair] | None = None
    ) -> set[str | None]:
        """What holds in `states` still holds in the next, but for a reset or one of `ends`."""
        resets = self._resets if resets is None else resets
        while more := {
            way.target
            for way in self._changes
            if way.source in states and way.source not in ends and way.target not in states
            if way[:2] not in resets and way.source not in self._made["reset"]
        }:
            states = states | more
        return states

    def _counts_late(self, statement: ast.stmt) -> bool:
        """`lives -= 1`, where the test does not follow in the same frame whatever the state."""
        index, test = self._index, self._suspect.tests[-1]
        asking = (b for b in index.branches if isinstance(b, ast.If) and test in ast.walk(b.test))
        always = [branch for branch in asking if not index.tests_around(branch)]

        def is_followed(line: ast.stmt) -> bool:
            beside = (branch for branch in always if index.scope_of[branch] is index.scope_of[line])
            return any(position(branch) > position(line) for branch in beside)

        follows = is_followed(statement) or all(map(is_followed, index.callers_of(statement)))
        return _counts(statement) and not follows

    def _uses_up(self, way: Way) -> bool:
        """Is the test false again once it has led along `way`?"""
        return self._is_posted or any(self._is_reset_with(step) for step in self._steps_of(way))

    def _is_reset_with(self, step: ast.stmt) -> bool:
        """Beside the step, or before a further test that chooses between steps."""
        index, tests = self._index, self._suspect.tests
        beside = set(index.block_of(step))
        for outer in index.around(step):
            holder = index.parent[outer]
            if isinstance(holder, ast.If) and holder.test in tests and outer in holder.body:
                beside.update(holder.body)
            elif holder is None and index.scope_of[step].is_function and isinstance(outer, ast.If):
                lines = index.block_of(outer)
                beside.update(lines[: lines.index(outer)])
        return any(mover in beside and move.kind == "reset" for mover, move in self._suspect.movers)

    def _steps_of(self, way: Way) -> list[ast.stmt]:
        """The `return` that names its target; else its assignment."""
        if leaving := self._returns.get(way.node):
            return [leaving]
        return [write.statement for write in self._index.writes_at(way.assignment)]

    def _starts_timer(self, way: Way) -> bool:
        """In the block that changes the state, in an `if` there, or in a helper that it calls."""
        index = self._index
        starts = (mover for mover, _ in self._suspect.movers if starts_timer(mover))
        lines = {line for start in starts for line in (start, *index.places_that_run(start))}
        choices = [outer for line in lines if isinstance(outer := index.parent[line], ast.If)]
        lines.update(c for c in choices if not any(map(stops_timer, (*c.body, *c.orelse))))
        return any(not lines.isdisjoint(index.block_of(step)) for step in self._steps_of(way))

    def _comes_with(self, way: Way, is_wanted: Callable[[ast.stmt], bool]) -> bool:
        """Is there such a mover in the very block that changes the state?"""
        beside = {other for step in self._steps_of(way) for other in self._index.block_of(step)}
        return any(
            mover in beside and move.kind not in ("nearing", *OF_SPEED) and is_wanted(mover)
            for mover, move in self._suspect.movers
        )


def _counts(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.AugAssign)
