"""A world is one way that the program can be at some line: the state is known, most else is not."""

import ast
from enum import Enum, auto
from typing import Literal, NamedTuple

from fsmcheck.analysis.values import Value


class Kind(Enum):
    STATE = auto()  # the state was read
    EVENT = auto()  # the input was tested
    POLL = auto()  # likewise, by a test that stays true while the key is held
    LEFT_OVER = auto()  # likewise, after the event loop: the last event stays in its variable
    FLAG = auto()  # a variable with a known value was tested
    FACT = auto()  # any other test with a known outcome
    OPEN = auto()  # a test that can go either way
    DOUBT = auto()  # a path that may exist only because the analysis lost track


INPUT_KINDS = (Kind.EVENT, Kind.POLL, Kind.LEFT_OVER)
# `lives == 0` names `lives`, as an event, and yet finds it false, as a guard. So it also holds
# this mark followed by the name, which then travels wherever names do.
LACKING = "\0"
# Likewise for a name of which a test does not tell whether it holds, as in `lives == 1`.
UNCLEAR = "\1"


class Condition:
    """One thing that had to be so for the program to get here. Equal ones are the same object."""

    __slots__ = (
        "carries",
        "denied",
        "equals",
        "hides_input",
        "identity",
        "inputs",
        "is_answer",
        "kind",
        "meaning",
        "names",
        "node",
        "old",
        "truth",
    )

    def __init__(
        self,
        kind: Kind,
        names: tuple[str, ...] = (),
        denied: tuple[str, ...] = (),
        inputs: int = 0,
        node: ast.AST | None = None,
    ) -> None:
        self.kind = kind
        self.names = names  # held as true
        self.denied = denied  # held as false
        self.inputs = inputs
        self.node = self.meaning = node  # `meaning`: the comparison that a helper or a flag is for
        self.identity: object = None  # OPEN: shared by tests that must agree
        self.equals: str | None = None  # OPEN: the text that something unknown was found to be
        self.truth = True
        self.is_answer = False  # FACT: what a function of the game's data has just returned
        self.hides_input = False
        self.old = False  # remembered, by a variable, from an earlier frame
        self.carries = False  # and that variable holds the next state

    def __repr__(self) -> str:
        return f"{self.kind.name}{self.names or ''}{f'!{self.denied}' if self.denied else ''}"


Cause = tuple[Condition, ...]
FIRST_READ = Condition(Kind.STATE)  # of the state as the frame found it
AFTER_EVENT_LOOP = Condition(Kind.FACT)  # as LEFT_OVER, for an event that is no input


def has_new_input(cause: Cause) -> bool:
    return any(c.kind in INPUT_KINDS and not c.old for c in cause)


class Change:
    """A write to the state. It becomes a step once a test or the end of the frame observes it."""

    __slots__ = (
        "calls",
        "cause",
        "loop",
        "node",
        "read",
        "source",
        "target",
        "under",
        "weak",
        "written",
    )

    def __init__(
        self,
        source: Value,
        target: Value,
        written: Value,
        node: ast.AST,
        cause: Cause,
        weak: bool,
        spent: Cause = (),
    ) -> None:
        self.source = source
        self.target = target
        self.written = written  # the target, as the text spells it at this place
        self.node = node
        self.cause = cause
        self.under = cause + spent  # with what caused the step before it, if a sleep came between
        self.weak = weak  # it overwrote an unrelated change, so its source is a guess
        self.calls: list[ast.AST] = []  # those that led to the write, as to a setter
        self.loop: ast.AST | None = None  # the frame loop that does it on every turn, if one does
        self.read = Condition(Kind.STATE)  # stands for each read that observes this change


class Action(NamedTuple):
    """A call of a function that the table names."""

    name: str
    node: ast.AST
    cause: Cause


OF_SPEED = ("push", "halt")  # these moves change a speed, and not the data that is tested


class Move(NamedTuple):
    """A change to the game data that some watched tests read."""

    tests: tuple[ast.AST, ...]
    # "on touch" and "once" stand under a `Gate`, and "nearing" changes what that reads.
    # "coast" is `y += speed`, which moves only between a "push" and a "halt" of that speed.
    kind: Literal["change", "reset", "on touch", "once", "nearing", "coast", "push", "halt"]
    gate: ast.AST | None = None  # the test that a "nearing" move is for


class Answer(NamedTuple):
    """What a test of data is known to say. Of a loop's list: whether it has any turn."""

    test: ast.AST
    holds: bool
    lasts: bool = True  # beyond this frame


class Lesson(NamedTuple):
    """What a statement, or the outcome of a test, does to the answers that are known."""

    forgets: frozenset[Answer] = frozenset()
    learns: frozenset[Answer] = frozenset()


class Trace(NamedTuple):
    """What has happened in this frame so far."""

    change: Change | None = None
    actions: tuple[Action, ...] = ()
    drained: ast.AST | None = None  # the call that last read the input
    drained_for: ast.AST | None = None  # the call of the function that did so
    leaving: Cause = ()  # what ended the last frame loop
    came_from: Value | None = None  # the state that the last frame left, where that is of use
    follows: Change | None = None  # the last frame's, where first frames are wanted
    paused_at: int | None = None  # if time has passed since the change: the actions before that
    started: bool = False  # set-up is over
    supposed: bool = False  # this world began in a state that nothing leads to
    shut_down: bool = False
    moves: frozenset[Move] = frozenset()
    answers: frozenset[Answer] = frozenset()

    def answer_to(self, test: ast.AST) -> bool | None:
        return next((known.holds for known in self.answers if known.test is test), None)


class Stamped(NamedTuple):
    """A stored value that remembers why it was stored, as `clicked = True` does."""

    value: Value
    why: Cause
    state: Value | None


Stored = Value | Stamped


class Stores(dict[object, "Store"]):
    """Every store that has been made, and roughly how many steps the making was worth."""

    cost = 0


class Store:
    """The cells that differ from their first value. Equal stores are the same object."""

    __slots__ = ("cells", "known", "next")

    def __init__(self, cells: dict[object, Stored], known: Stores) -> None:
        self.cells = cells
        self.known = known
        self.next: dict[object, Store] = {}  # remembers the changes that were made to it before

    def replaced_by(self, cells: dict[object, Stored]) -> "Store":
        key = frozenset(cells.items())
        self.known.cost += len(cells) >> 3
        if key not in self.known:
            self.known[key] = Store(cells, self.known)
        return self.known[key]

    def changed(self, cell: object, value: Stored | None) -> "Store":
        store = self.next.get((cell, value))
        if store is None:
            cells = dict(self.cells)
            if value is None:
                cells.pop(cell, None)
            else:
                cells[cell] = value
            store = self.next[cell, value] = self.replaced_by(cells)
        return store


class World:
    """Never changed once it is made. Not a NamedTuple: slots are several times quicker to read."""

    __slots__ = ("cause", "inputs", "state", "store", "trace")

    def __init__(
        self, state: Value | None, store: Store, trace: Trace, cause: Cause, inputs: int
    ) -> None:
        self.state = state  # None until the variable is first assigned
        self.store = store
        self.trace = trace
        self.cause = cause
        self.inputs = inputs  # those that can lead here

    def situation(self) -> tuple[object, ...]:
        """All but why and with which inputs the program got here."""
        return self.state, self.store, self.trace

    def without_inputs(self) -> tuple[object, ...]:
        return self.state, self.store, self.trace, self.cause

    def because(self, cause: Cause) -> "World":
        if cause is self.cause:
            return self
        return World(self.state, self.store, self.trace, cause, self.inputs)

    def also(self, condition: Condition) -> "World":
        cause = self.cause
        if condition in cause:
            return self
        return World(self.state, self.store, self.trace, cause + (condition,), self.inputs)

    def without(self, condition: Condition) -> "World":
        return self.because(tuple(other for other in self.cause if other is not condition))

    def given(self, inputs: int) -> "World":
        return World(self.state, self.store, self.trace, self.cause, inputs)

    def storing(self, store: Store) -> "World":
        return World(self.state, store, self.trace, self.cause, self.inputs)

    def tracing(self, trace: Trace) -> "World":
        return World(self.state, self.store, trace, self.cause, self.inputs)

    def taught(self, lesson: Lesson) -> "World":
        answers = (self.trace.answers - lesson.forgets) | lesson.learns
        return self.tracing(self.trace._replace(answers=answers))

    def in_state(self, state: Value) -> "World":
        return World(state, self.store, self.trace, self.cause, self.inputs)


Outcomes = list[tuple[World, Value]]
Split = tuple[list[World], list[World]]  # where a test is true, and where it is false


def all_because(worlds: list[World], cause: Cause) -> list[World]:
    if len(worlds) == 1:
        return [worlds[0].because(cause)]
    return [world.because(cause) for world in worlds]


def merged(worlds: list[World]) -> list[World]:
    """Join the worlds that differ only in their inputs."""
    if len(worlds) < 2:
        return worlds
    found: dict[object, World] = {}
    for world in worlds:
        key = world.state, world.store, world.trace, world.cause
        other = found.setdefault(key, world)
        if other is not world:
            found[key] = world.given(world.inputs | other.inputs)
    return worlds if len(found) == len(worlds) else list(found.values())
