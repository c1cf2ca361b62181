"""A game is taken not to be over as it starts, unless the text shows that it is."""

import ast
from itertools import takewhile

from fsmcheck.analysis.dormant.suspects import Suspect
from fsmcheck.analysis.index import Index
from fsmcheck.analysis.loops import waiting_loops
from fsmcheck.analysis.meanings import meaning_of
from fsmcheck.analysis.numbers import limit_in, number_of
from fsmcheck.analysis.owners import is_one_thing, sets_fields_by_name
from fsmcheck.analysis.roles import Libraries
from fsmcheck.analysis.scopes import Scope, Symbol
from fsmcheck.analysis.slicing.queues import is_empty_list
from fsmcheck.analysis.syntax import found_empty


def holds_at_start(index: Index, libraries: Libraries, suspect: Suspect) -> bool:
    """`if not rocks: state = WON`, where there are no rocks until the game is played."""
    steps = [write.statement for write in index.writes_at(suspect.ways[0].assignment)]
    tests = index.tests_true_at(steps[0])[:1] if steps else []
    if len(suspect.tests) != 1 or not tests or suspect.tests[0] not in ast.walk(tests[0]):
        return False
    test = meaning_of(index, tests[0])
    start, listed = _Start(index, libraries), index.symbols.get(found_empty(test))
    if listed and is_empty_list(start.value_of(listed)):
        return not start.hands_on(listed)
    limit = limit_in(index, test)
    if limit is None or isinstance(getattr(test, "ops", [None])[0], ast.NotEq):
        return False
    first = start.value_of(limit.counter)
    number = number_of(index, first) if first else None
    return number is not None and limit.holds_for(number)


def _is_set_in_sight(index: Index, constructor: Scope) -> bool:
    """A library moves a sprite, and a saved game may be loaded into any field."""
    is_sprite = constructor.owner and constructor.owner.inherits("Sprite", "Actor")
    return not (is_sprite or sets_fields_by_name(index))


class _Start:
    """What may run before the first frame is over, whatever the player does."""

    def __init__(self, index: Index, libraries: Libraries) -> None:
        self._index = index
        self._loops = waiting_loops(index, libraries)

    def value_of(self, symbol: Symbol) -> ast.expr | None:
        """Of a global, or a field of the one game, that nothing else changes so early."""
        early = [write for write in symbol.writes if self._has(write.statement)]
        is_filled = any(self._has(change.statement) for change in symbol.mutations)
        if len(early) != 1 or is_filled or symbol.is_local:
            return None
        kind, _, value, statement, scope = early[0]
        is_made = scope.name == "__init__" and self._index.parent[statement] is None
        is_made = is_made and _is_set_in_sight(self._index, scope)
        is_first = kind == "assign" and (is_made or self._index.is_at_top(statement))
        return value if is_first and is_one_thing(self._index, symbol) else None

    def hands_on(self, listed: Symbol) -> bool:
        """Under another name, it may be filled."""
        others = (line for node, line in listed.reads if getattr(line, "iter", None) is not node)
        return any(self._has(line) for line in others if not isinstance(line, (ast.If, ast.Return)))

    def _has(self, statement: ast.stmt, seen: tuple[Scope, ...] = (), asks: bool = False) -> bool:
        """Not under a test in a game loop, be that test in a function which the loop calls."""
        around = list(self._index.around(statement))
        asks |= ast.If in map(type, takewhile(lambda s: s not in self._loops, around))
        if not self._loops.isdisjoint(around):
            return not asks
        scope = self._index.scope_of[statement]
        if not scope.is_function or scope in seen:
            return not scope.is_function
        uses = self._index.uses(scope)
        return any(self._has(use.statement, (*seen, scope), asks) for use in uses)
