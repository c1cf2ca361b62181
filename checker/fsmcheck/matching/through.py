"""`state = MENU; start()`: one input, and a state that is passed on the way to the row's target."""

from collections.abc import Mapping

from fsmcheck.analysis.summary import Analysis
from fsmcheck.analysis.ways import Way
from fsmcheck.analysis.worlds import Change, Kind
from fsmcheck.matching.events import Events

DoubleStep = tuple[Change, Change]


def join_steps(
    analysis: Analysis, events: Events, names: Mapping[str, str]
) -> tuple[list[Way], set[DoubleStep]]:
    """The script's changes, with two made one where a row asks for that; and which those were."""
    ways, joined = list(analysis.changes), set()
    for first, second in analysis.facts.double_steps:
        if any(c.kind is not Kind.STATE and c not in first.cause for c in second.cause):
            continue  # the second step has a test of its own
        for head in _ways_of(analysis, first, ways):
            tails = _ways_of(analysis, second, analysis.changes)
            tail = next((way for way in tails if way.trigger.inputs == head.trigger.inputs), None)
            if tail and head.trigger.inputs and _has_row(events, names, head, tail):
                whole = head._replace(target=tail.target, calls=head.calls + tail.calls)
                passed = (tail, tail._replace(supposed=not tail.supposed))
                ways = [whole if way == head else way for way in ways if way not in passed]
                joined.add((first, second))
    return ways, joined


def _ways_of(analysis: Analysis, change: Change, ways: list[Way]) -> list[Way]:
    ends = (analysis.name_of(change.source), analysis.name_of(change.target))
    return [way for way in ways if way[:2] == ends and way.assignment is change.node]


def _has_row(events: Events, names: Mapping[str, str], head: Way, tail: Way) -> bool:
    """For both steps together, and none for the first alone."""
    rows = (row for row in events.table.rows if row.source == names.get(head.source))
    targets = {row.target for row in rows if events.holds(head.trigger, row.event)}
    middle, last = names.get(head.target), names.get(tail.target)
    return head.source != tail.target and last in targets and middle not in targets
