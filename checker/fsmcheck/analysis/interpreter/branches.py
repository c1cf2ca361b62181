"""`if` and `match`: a chain of arms, of which the first that fits is taken."""

import ast
from collections.abc import Iterable
from typing import NamedTuple

from fsmcheck.analysis.interpreter.changes import observing
from fsmcheck.analysis.interpreter.comparing import contents, equal
from fsmcheck.analysis.interpreter.conditions import joined
from fsmcheck.analysis.interpreter.memory import bare
from fsmcheck.analysis.interpreter.objects import get_attribute, write_variable
from fsmcheck.analysis.interpreter.recording import record_branch
from fsmcheck.analysis.interpreter.run import Run
from fsmcheck.analysis.interpreter.splitting import either_way, never
from fsmcheck.analysis.interpreter.twins import find_twins
from fsmcheck.analysis.labels import label_of
from fsmcheck.analysis.syntax import JUMPS, if_chain
from fsmcheck.analysis.values import FALSE, NONE, TRUE, UNKNOWN, Class, Const, Instance, Value
from fsmcheck.analysis.worlds import Cause, Split, World, all_because

_WORTH_INDEXING = 60  # arms times entries; less is quicker to walk
_MOST_ENTRIES = 600  # worlds remembered for each chain, to look for shadowed arms afterwards


class Arm(NamedTuple):
    node: ast.If | ast.match_case
    test: ast.expr | ast.pattern
    body: list[ast.stmt]


class Chain(NamedTuple):
    node: ast.If | ast.Match
    arms: list[Arm]
    otherwise: list[ast.stmt]
    # What follows the chain hangs on these arms (len(arms): on none): the other ways out jump.
    ways_on: list[int]
    is_optional: bool  # where no arm fits, the world goes on just as it came
    twins: dict[int, Arm]  # for an arm that is never taken, the earlier one that is


def chain_of(run: Run, node: ast.If | ast.Match) -> Chain:
    if isinstance(node, ast.Match):
        arms, otherwise = [Arm(case, case.pattern, case.body) for case in node.cases], []
    else:
        links = if_chain(node)
        while len(links) > 1 and links[-1] not in run.slice.kept:
            links.pop()
        arms, otherwise = [Arm(link, link.test, link.body) for link in links], links[-1].orelse
    bodies = [*(arm.body for arm in arms), otherwise]
    going_on = [n for n, body in enumerate(bodies) if not (body and isinstance(body[-1], JUMPS))]
    is_menu = run.libraries.is_console and _turns_rest_away(arms, otherwise)
    ways_on = going_on if len(going_on) == 1 or is_menu else []
    is_optional = isinstance(node, ast.If) and not otherwise and not ways_on
    twins = _twins(run, arms) if len(arms) > 1 else {}
    return Chain(node, arms, otherwise, ways_on, is_optional, twins)


def _turns_rest_away(arms: list[Arm], otherwise: list[ast.stmt]) -> bool:
    """`else: continue`, or `case _: continue`."""
    rest = arms[-1].body if type(arms[-1].test) is ast.MatchAs else otherwise
    return bool(rest) and isinstance(rest[-1], ast.Continue)


def _twins(run: Run, arms: list[Arm]) -> dict[int, Arm]:
    tests = [arm.test for arm in arms if isinstance(arm.test, ast.expr)]
    return {later: arms[earlier] for later, earlier in find_twins(run, tests).items()}


def branch(run: Run, node: ast.If | ast.Match, worlds: list[World]) -> list[World]:
    chain, cause = run.one(chain_of, run, node), worlds[0].cause
    if type(node) is ast.Match:
        outcomes = [outcome for world in worlds for outcome in run.evaluate(node.subject, world)]
        run.memory.first[node] = NONE
        worlds = [run.memory.put(world, node, value) for world, value in outcomes]
    entries = run.chains.setdefault(node, {})
    if len(entries) < _MOST_ENTRIES:
        for world in worlds:
            entries.setdefault((world.state, world.inputs), (world, run.frame))
    run.spend(1)
    if len(chain.arms) * len(entries) < _WORTH_INDEXING:
        return _take_arms(run, chain, range(len(chain.arms)), worlds, cause)
    from fsmcheck.analysis.interpreter.shortcuts import arms_for, find_shortcuts  # seldom needed

    if node not in run.shortcuts:
        run.shortcuts[node] = find_shortcuts(run, node, [arm.node for arm in chain.arms], worlds[0])
    shortcuts, results = run.shortcuts[node], []
    if shortcuts is None:
        return _take_arms(run, chain, range(len(chain.arms)), worlds, cause)
    for world in worlds:
        numbers = arms_for(run, shortcuts, world)
        if numbers is None:
            results += _take_arms(run, chain, range(len(chain.arms)), [world], cause)
        elif not numbers and chain.is_optional:
            results.append(world)
        else:
            results += _take_arms(run, chain, numbers, [observing(world)], cause)
    return results


def _take_arms(
    run: Run, chain: Chain, numbers: Iterable[int], worlds: list[World], cause: Cause
) -> list[World]:
    node = chain.node
    results: list[World] = []
    for number in numbers:
        if number in chain.twins:
            continue
        arm = chain.arms[number]
        run.steps_left -= len(worlds)
        if len(worlds) == 1:
            taken, worlds = test_arm(run, chain, arm, worlds[0])
        else:
            taken, worlds = joined([test_arm(run, chain, arm, world) for world in worlds])
        if taken:
            run.facts.taken.add(arm.test)
            if arm.node in run.slice.watched_tests:
                for world in taken:
                    record_branch(run, world)
            after = run.execute(arm.body, run.merge(_without_subject(run, node, taken)))
            results += after if number in chain.ways_on else all_because(after, cause)
        if not worlds:
            return results
        run.facts.refused.add(arm.test)
        if len(worlds) > 1:
            worlds = run.blur(worlds)
    after = _without_subject(run, node, worlds)
    if chain.otherwise:
        after = run.execute(chain.otherwise, after)
    if len(chain.arms) in chain.ways_on:
        return results + run.blur(after)
    return results + all_because(after, cause)


def _without_subject(run: Run, node: ast.If | ast.Match, worlds: list[World]) -> list[World]:
    return [run.memory.put(w, node, NONE) for w in worlds] if type(node) is ast.Match else worlds


def test_arm(run: Run, chain: Chain, arm: Arm, world: World) -> Split:
    outer, run.chain = run.chain, chain.node
    if isinstance(arm.node, ast.If):
        split = run.test(arm.node.test, world)
    else:
        subject = bare(run.memory.get(world, chain.node) or UNKNOWN)
        split = _matches(run, arm.node.pattern, subject, world)
        if arm.node.guard:
            yes, no = joined([run.test(arm.node.guard, w) for w in split[0]])
            split = yes, split[1] + no
    run.chain = outer
    return split


def _matches(run: Run, pattern: ast.pattern, value: Value, world: World) -> Split:
    if isinstance(pattern, ast.MatchValue):
        options = run.evaluate(pattern.value, world)
        return joined([equal(run, w, value, option, pattern) for w, option in options])
    if isinstance(pattern, ast.MatchSingleton):
        single = NONE if pattern.value is None else TRUE if pattern.value else FALSE
        return equal(run, world, value, single, pattern)
    if isinstance(pattern, ast.MatchAs):
        yes, no = _matches(run, pattern.pattern, value, world) if pattern.pattern else ([world], [])
        if pattern.name:
            symbol = run.index.symbols[pattern]
            yes = [after for w in yes for after in write_variable(run, w, symbol, value, pattern)]
        return yes, no
    if isinstance(pattern, ast.MatchOr):
        found, left = [], [world]
        for option in pattern.patterns:
            yes, left = joined([_matches(run, option, value, w) for w in left])
            found += yes
        return found, left
    if isinstance(pattern, ast.MatchSequence) and isinstance(value, Const):
        if _lists_states(run, pattern):
            return never(run, world, pattern, " | ".join(map(ast.unparse, pattern.patterns)))
        return [], [world]
    if isinstance(pattern, ast.MatchSequence):
        items = contents(run, world, value)
        if (
            items
            and not items.vague
            and not any(isinstance(p, ast.MatchStar) for p in pattern.patterns)
        ):
            if len(items.items) != len(pattern.patterns):
                return [], [world]
            return _all_match(run, list(zip(pattern.patterns, items.items, strict=True)), world)
    if isinstance(pattern, ast.MatchClass) and not pattern.patterns:
        return _class_matches(run, pattern, value, world)
    return either_way(run, world, pattern)


def _lists_states(run: Run, pattern: ast.MatchSequence) -> bool:
    """`case "menu", "play":`, where `|` was meant."""
    states = {label.value for label in run.focus.assigned} if run.focus else set()
    labels = (label_of(run.index, p.value) for p in pattern.patterns if type(p) is ast.MatchValue)
    return sum(label.value in states for label in labels if label) == len(pattern.patterns)


def _all_match(run: Run, parts: list[tuple[ast.pattern, Value]], world: World) -> Split:
    fitting, failed = [world], []
    for pattern, value in parts:
        fitting, no = joined([_matches(run, pattern, value, w) for w in fitting])
        failed += [w.because(world.cause) for w in no]
    return fitting, failed


def _class_matches(run: Run, pattern: ast.MatchClass, value: Value, world: World) -> Split:
    made = next((kind for _, kind in run.evaluate(pattern.cls, world)), UNKNOWN)
    if isinstance(made, Class) and isinstance(value, Instance) and value.of and value.of.scope:
        if made.scope not in value.of.scope.lineage():
            return [], [world]
    elif not pattern.kwd_attrs:
        return either_way(run, world, pattern)
    fields = [
        get_attribute(run, world, value, run.index.attribute(name), pattern.cls)[:1]
        or [(world, UNKNOWN)]
        for name in pattern.kwd_attrs
    ]
    parts = [
        (inner, found[0][1]) for inner, found in zip(pattern.kwd_patterns, fields, strict=True)
    ]
    return _all_match(run, parts, world)
