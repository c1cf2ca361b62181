"""The timers that steps wait for, where all that starts them is to be seen."""

import ast
from collections.abc import Iterator
from typing import NamedTuple

from fsmcheck.analysis.dormant.senders import senders_of, sends_once, starts_timer, stops_timer
from fsmcheck.analysis.frameworks import Role
from fsmcheck.analysis.index import Index
from fsmcheck.analysis.scopes import Scope
from fsmcheck.analysis.summary import Analysis
from fsmcheck.analysis.syntax import last_name, stands_alone
from fsmcheck.analysis.ways import Way


class Alarm(NamedTuple):
    name: str
    ways: list[Way]  # the steps that it takes
    starts: list[ast.stmt]
    renewals: list[ast.stmt]  # by which a loop asks for its next turn
    stops: list[ast.stmt]
    repeats: bool


def find_alarms(analysis: Analysis) -> Iterator[Alarm]:
    """Those that need not be running all the time."""
    timed = [way for way in analysis.changes if not (way.trigger.inputs or way.supposed)]
    alarms = (*_own_events(analysis.index, timed), *_timed_functions(analysis, timed))
    return (alarm for alarm in alarms if alarm.ways and alarm.starts)


def given_to_timers(analysis: Analysis) -> dict[Scope, list[ast.stmt]]:
    """Each function that a timer is to call once, with the lines that ask for that."""
    found: dict[Scope, list[ast.stmt]] = {}
    for site in (site for site in analysis.libraries.calls if site.role is Role.ONCE):
        named = filter(None, map(analysis.index.symbols.get, site.call.args))
        for function in (f for symbol in named for f in symbol.definitions if f.is_function):
            found.setdefault(function, []).append(site.statement)
    return found


def _own_events(index: Index, timed: list[Way]) -> Iterator[Alarm]:
    """`pygame.time.set_timer(NEXT, 2000)`"""
    by_event: dict[str, tuple[set[ast.stmt], list[Way]]] = {}
    for way in timed:
        for test in (test for test in way.trigger.sites if isinstance(test, ast.Compare)):
            name = last_name(test.comparators[0])
            if name in way.trigger.names and (senders := senders_of(index, test)):
                by_event.setdefault(name, (senders, []))[1].append(way)
    for name, (senders, ways) in by_event.items():
        starts = [line for line in index.parent if line in senders and starts_timer(line)]
        stops = [line for line in senders if stops_timer(line)]
        repeats = not all(map(sends_once, starts))
        is_for_good = repeats and not stops and any(map(index.runs_at_start, starts))
        if len(starts) + len(stops) == len(senders) and not is_for_good:
            yield Alarm(name, ways, starts, [], stops, repeats)


def _timed_functions(analysis: Analysis, timed: list[Way]) -> Iterator[Alarm]:
    """`root.after(20, loop)`"""
    index = analysis.index
    for function, setting in given_to_timers(analysis).items():
        uses = index.uses(function)
        if not all(line in setting or _is_call(index, node, line) for node, line in uses):
            continue
        renewals = [line for line in setting if index.scope_of[line] is function]
        starts = [line for _, line in uses if line not in renewals]
        is_for_good = not function.returns and any(line in function.body for line in renewals)
        if not is_for_good and not any(_is_in_lambda(index, line) for line in starts):
            ways = [way for way in timed if _is_taken_only_by(index, way, function)]
            is_direct = not all(line in setting for line in starts)
            is_queued = len({index.block_of(line)[0] for line in starts}) < len(starts)
            if renewals or not (is_direct or is_queued):
                yield Alarm(function.name, ways, starts, renewals, [], repeats=bool(renewals))


def _is_call(index: Index, name: ast.AST, line: ast.stmt) -> bool:
    return name in index.calls and stands_alone(index.calls[name][0], line)


def _is_in_lambda(index: Index, line: ast.stmt) -> bool:
    return isinstance(index.scope_of[line].node, ast.Lambda)


def _is_taken_only_by(index: Index, way: Way, timed: Scope) -> bool:
    """Every chain of calls to its assignment goes through that function."""
    functions = [write.scope for write in index.writes_at(way.assignment)]
    for function in (function for function in functions if function is not timed):
        uses = index.uses(function) if function.is_function else []
        if not uses or not all(use.node in index.calls for use in uses):
            return False
        functions += {index.scope_of[use.statement] for use in uses}.difference(functions)
    return timed in functions
