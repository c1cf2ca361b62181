"""Set aside the steps that the game's data rules out, by each of the means in turn."""

from fsmcheck.analysis.candidates import Focus
from fsmcheck.analysis.dormant.counters import find_counters
from fsmcheck.analysis.dormant.empty_lists import find_tests_of_members
from fsmcheck.analysis.dormant.fresh import find_fresh_tests
from fsmcheck.analysis.dormant.liveness import Liveness
from fsmcheck.analysis.dormant.starts import holds_at_start
from fsmcheck.analysis.dormant.suspects import Follow, Suspect, find_suspects
from fsmcheck.analysis.dormant.thresholds import out_of_turn
from fsmcheck.analysis.summary import Analysis
from fsmcheck.analysis.ways import Way, in_several_states


def thin_out(analysis: Analysis, focus: Focus, follow: Follow) -> None:
    skipping = out_of_turn(analysis.index, focus.symbol, list(analysis.initial), analysis.changes)
    analysis.set_aside(list(skipping))
    answerable = _with_known_answers(analysis)
    _by_what_moves(analysis, follow)
    if answerable and not _by_answers(analysis, answerable, follow) and len(answerable) > 1:
        # Each test that keeps its answer doubles the worlds, so many are taken one at a time.
        for suspect in answerable:
            if suspect.ways and not _by_answers(analysis, [suspect], follow):
                break
    left = in_several_states(way for way in analysis.changes if way in analysis.undecided)
    analysis.undecided = {way: analysis.undecided[way] for way in left}


def _with_known_answers(analysis: Analysis) -> list[Suspect]:
    index, changes = analysis.index, analysis.changes
    fresh = list(find_fresh_tests(index, [way for way in changes if not way.is_up_to_data]))
    if "threading" in index.libraries:
        return fresh  # a thread may change anything at any time
    of_data = in_several_states(way for way in changes + analysis.stays if way.is_up_to_data)
    taken = {test for suspect in fresh for test in suspect.tests}
    counters = [c for c in find_counters(index, of_data) if taken.isdisjoint(c.tests)]
    counting = {statement for counter in counters for statement in counter.lessons}
    return [*fresh, *counters, *find_tests_of_members(index, changes, counting)]


def _by_answers(analysis: Analysis, suspects: list[Suspect], follow: Follow) -> bool:
    """Set aside the steps that a run no longer finds once it knows these answers, if it ends."""
    knowing = follow(suspects)
    if knowing is None:
        return False
    seen = {way[:4] for way in knowing.changes}
    reached = {name for name, state in knowing.states.items() if state.is_reached}
    kept = {way[:2] for way in knowing.changes}
    lost = [w for w in analysis.changes if w.source in reached and w[:2] not in kept]
    for suspect in suspects:
        asking = [way for way in suspect.ways if way in analysis.changes]
        unseen = [way for way in asking if way[:4] not in seen and way.source in reached]
        if len(unseen) < len(asking):  # else its data changes in a way that was not seen
            _note_undone(analysis, suspect, [] if knowing.is_unsure else lost)
            back = {(way.target, way.source) for way in analysis.undone}
            analysis.set_aside([way for way in unseen if way[:2] not in back])
    return True


def _note_undone(analysis: Analysis, suspect: Suspect, lost: list[Way]) -> None:
    """`state = PLAY` on R, while `if lives == 0: state = OVER` further down still holds."""
    for back in suspect.ways:
        if back.source == back.target:
            leaving = (way for way in lost if way.source == back.source and way.trigger.inputs)
            analysis.undone |= dict.fromkeys(leaving, back)


def _by_what_moves(analysis: Analysis, follow: Follow) -> None:
    index = analysis.index
    suspects = find_suspects(index, analysis.changes + analysis.exits)
    if not suspects:
        return
    watching = follow(suspects)
    if watching is None:
        analysis.undecided |= {way: s.tests[-1] for s in suspects for way in s.ways}
        return
    starting = [s for s in suspects if holds_at_start(index, analysis.libraries, s)]
    for suspect in suspects + suspects[:-1]:  # what one sets aside can clear an earlier one
        liveness = Liveness(index, suspect, analysis.changes, watching.facts, watching.name_of)
        true_in = analysis.initial if suspect in starting else ()
        analysis.set_aside(liveness.dormant_ways(true_in))
        later = (way for way in suspect.ways if way.source not in true_in)
        analysis.blames |= {way: blame for way in later if (blame := liveness.blame(way))}
