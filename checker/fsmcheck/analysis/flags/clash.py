"""A combination of two flags that means nothing, and a key that leads to it."""

import ast
from collections import defaultdict
from collections.abc import Iterator
from functools import reduce
from itertools import combinations, product
from operator import and_, itemgetter
from typing import NamedTuple

from fsmcheck.analysis.flags.booleans import is_toggle, value_written
from fsmcheck.analysis.flags.conditions import ABOUT_INPUT, INPUT
from fsmcheck.analysis.flags.roles import Role, Side
from fsmcheck.analysis.flags.survey import Survey
from fsmcheck.analysis.frameworks import key_constant
from fsmcheck.analysis.scopes import Write
from fsmcheck.analysis.syntax import JUMPS, position

_MOST_FLAGS = 5  # to try pairs of

Setting = tuple[Role, Side]


class Clash(NamedTuple):
    """Where there is a `key`, pressing it while `first` holds brings about `second`."""

    first: Setting
    second: Setting
    key: str = ""


class _Signs(NamedTuple):
    """That the script means a combination, the strongest first."""

    is_written: bool
    has_a_picture: bool
    is_one_step_from_play: bool
    shows_one_screen_at_most: bool
    one_is_in_play: bool
    has_a_false: bool


def find_clash(survey: Survey, roles: list[Role]) -> Clash:
    pairs = combinations(roles[:_MOST_FLAGS], 2)
    found = sorted((_least_meant(survey, *pair) for pair in pairs), key=itemgetter(0))
    for signs, one, other in found:
        for first, second in ((one, other), (other, one)):
            if not any(signs[:3]) and (key := _key_to(survey, first, second)):
                return Clash(first, second, key)
    return Clash(*found[0][1:])


def _least_meant(survey: Survey, one: Role, other: Role) -> tuple[_Signs, Setting, Setting]:
    written: dict[tuple[ast.stmt, str], dict[Role, Side]] = defaultdict(dict)
    shared = set(map(_owner, one.changes)) & set(map(_owner, other.changes))
    for role in (one, other):
        for side in role.sides.values():
            for write in role.writes_of(side):
                # `enemy.dead` says nothing of what goes with `hero.won`, if there is a `hero.dead`.
                owner = _owner(write) if shared else ""
                written[survey.block(write), owner][role] = side
    play = (_in_play(one), _in_play(other))
    meant = {(one.lowered, other.lowered), play}
    meant |= {(sides[one], sides[other]) for sides in written.values() if len(sides) == 2}
    one_step = {(sides.get(one, play[0]), sides.get(other, play[1])) for sides in written.values()}

    def signs(first: Side, second: Side) -> _Signs:
        return _Signs(
            is_written=(first, second) in meant,
            has_a_picture=survey.load(first.fact, given=second.fact).draws > 0,
            is_one_step_from_play=(first, second) in one_step,
            shows_one_screen_at_most=not all(s.value and s.load.draws for s in (first, second)),
            one_is_in_play=first is play[0] or second is play[1],
            has_a_false=not (first.value and second.value),
        )

    first, second = min(product(one.sides.values(), other.sides.values()), key=lambda p: signs(*p))
    return signs(first, second), (one, first), (other, second)


def _in_play(role: Role) -> Side:
    if role.is_final and not role.writes_of(role.lowered):
        return role.lowered  # an ending that takes a message away is not the end of a title screen
    # It starts true, and next to nothing moves until it is false.
    is_intro = role.start is True and role.lowered.load.steps <= 1 < role.raised.load.steps
    return role.raised if is_intro else role.in_play


def _owner(write: Write) -> str:
    return ast.unparse(write.target).rpartition(".")[0]


def _key_to(survey: Survey, first: Setting, second: Setting) -> str:
    (holder, held), (role, wanted) = first, second
    if any(side.load.loops for each in (holder, role) for side in each.sides.values()):
        return ""  # a screen with its own loop takes the keys for itself
    undoing = (survey.gates[write.statement] for write in role.writes_of(role.opposite(wanted)))
    if any(facts & held.fact and not facts & INPUT for facts in undoing):
        return ""
    allowed = held.fact | role.opposite(wanted).fact | ABOUT_INPUT
    # What holds wherever the first flag is used, such as the loop's own flag, holds here too.
    uses = [survey.gates[read.statement] for read in holder.flag.reads]
    uses += [survey.gates[write.statement] for write in holder.changes]
    pair = survey.conditions.about(holder.flag) | survey.conditions.about(role.flag)
    allowed |= reduce(and_, uses) & ~pair
    disturbing = {write.statement for write in holder.changes}
    for write in role.changes:
        leads_there = is_toggle(write) or value_written(write) == wanted.value
        if leads_there and not survey.gates[write.statement] & ~allowed:
            callers = survey.calls.sites.get(write.scope, [])
            beside = [s for at in (write.statement, *callers) for s in survey.gates.block_of[at]]
            block = survey.calls.reached_from(beside)
            if disturbing.isdisjoint(block) and (key := _only_key(survey, write)):
                return key
    return ""


def _only_key(survey: Survey, write: Write) -> str:
    """The key for `write`, where nothing but input and flags stands in its way."""
    keys: list[str] = []
    for test, is_met in _tests_before(survey, write.statement):
        parts = test.values if isinstance(test, ast.BoolOp) else [test]
        if not all(survey.conditions.input_in(p) or survey.conditions.is_plain(p) for p in parts):
            return ""
        found = [key_constant(survey.conditions.library_path(node)) for node in ast.walk(test)]
        named = list(filter(None, found))
        if any(map(survey.conditions.is_plain, parts)) and not named:
            if not survey.conditions.implied(test, is_met):
                return ""  # `a or b`: it is not known which must hold
        keys += named[:1] if is_met else []
    return keys[0] if len(set(keys)) == 1 else ""


def _tests_before(survey: Survey, statement: ast.stmt) -> Iterator[tuple[ast.expr, bool]]:
    """Each test on the way from the loop to `statement`, and whether it must be met."""
    way = [statement]
    for inner in way:
        for earlier in survey.gates.block_of[inner]:
            if isinstance(earlier, ast.If) and position(earlier) < position(inner):
                if isinstance(earlier.body[-1], JUMPS):
                    yield earlier.test, False
        parent = survey.index.parent[inner]
        if isinstance(parent, ast.If) and inner in survey.running and parent in survey.running:
            yield parent.test, inner in parent.body
        elif isinstance(parent, ast.Match):
            yield parent.subject, True
        outer = [parent] if parent else survey.calls.sites.get(survey.index.scope_of[inner], [])
        way += [each for each in outer[:1] if each not in way]
