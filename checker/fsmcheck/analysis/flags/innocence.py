"""The uses of a boolean that are never a phase of the game, however much hangs on it."""

import ast
from itertools import takewhile

from fsmcheck.analysis.flags.booleans import is_toggle, truth_of, value_written
from fsmcheck.analysis.flags.conditions import INPUT, NOT_HELD, QUIT, RELEASE
from fsmcheck.analysis.flags.survey import Survey
from fsmcheck.analysis.flags.things import belongs_to_a_thing
from fsmcheck.analysis.flags.work import Work
from fsmcheck.analysis.frameworks import CLOCKS
from fsmcheck.analysis.scopes import Symbol, Write
from fsmcheck.analysis.syntax import last_name, position, required_parts, text_of, words


def is_innocent(survey: Survey, flag: Symbol) -> bool:
    return any(test(survey, flag) for test in INNOCENT_USES)


def never_changes(survey: Survey, flag: Symbol) -> bool:
    return not survey.changes(flag)


def is_scratch(survey: Survey, flag: Symbol) -> bool:
    """It is given a new value on every frame or call, so it remembers nothing."""
    if flag.is_local and all(write.scope is flag.scope for write in flag.writes):
        around = (loop for write in flag.writes for loop in survey.index.around(write.statement))
        if not any(map(survey.work.is_frame_loop, around)):
            return True
    changes = survey.changes(flag)
    if loops := {r.statement for r in flag.reads if survey.work.is_frame_loop(r.statement)}:
        # Otherwise it remembers for as long as its own loop runs.
        changes = [write for write in changes if survey.index.parent[write.statement] in loops]
    return any(_runs_every_frame(survey, flag, write) for write in changes)


def is_set_before_each_use(survey: Survey, flag: Symbol) -> bool:
    """`found = False` a few lines above each test of it; or `waiting = True` above each loop."""
    index, is_frame_loop = survey.index, survey.work.is_frame_loop
    writes = {write.statement for write in flag.writes if value_written(write) is not None}
    tests = {read.statement for read in flag.reads}

    def is_prepared(test: ast.stmt) -> bool:
        for holder in (test, *takewhile(lambda s: not is_frame_loop(s), index.around(test))):
            block = index.block_of(holder)
            before = takewhile(lambda s: not is_frame_loop(s), block[: block.index(holder)][::-1])
            if not writes.isdisjoint(before):
                return True
        return False

    loops = list(filter(is_frame_loop, tests))
    if loops and (len(loops) < max(2, len(tests)) or not all(map(index.parent.get, loops))):
        return False  # `stands_for_break` judges a screen's own loop
    return all(map(is_prepared, tests))


def is_up_for_one_call(survey: Survey, flag: Symbol) -> bool:
    """`thinking = True` at the top of a function with no loop of frames, and `False` at its end."""
    start = bool(survey.start_of(flag))
    raising = [write for write in survey.changes(flag) if value_written(write) != start]
    ends = {write.statement for write in flag.writes if value_written(write) == start}
    return bool(raising) and all(
        scope.is_function
        and statement in scope.body
        and scope.body[-1] in ends
        and Work.ENDS_FRAME not in survey.work.of(scope)
        for *_, statement, scope in raising
    )


def is_a_reading(survey: Survey, flag: Symbol) -> bool:
    """`hit = ball.colliderect(bat)` is worked out afresh, whatever it was before."""
    about = survey.conditions.about(flag)
    return not any(
        value_written(write) is not None
        or is_toggle(write)
        or survey.gates[write.statement] & about
        for write in survey.changes(flag)
    )


def mirrors_a_key(survey: Survey, flag: Symbol) -> bool:
    """Pressing gives it one value, and letting go the other."""
    pressed: set[bool | None] = set()
    released: set[bool | None] = set()
    otherwise: set[bool | None] = set()
    for write in survey.changes(flag):
        facts, value = survey.gates[write.statement], value_written(write)
        if facts & RELEASE or facts & (INPUT | NOT_HELD) == NOT_HELD:
            released.add(value)
        else:
            (pressed if facts & INPUT else otherwise).add(value)
    if any(survey.load(survey.conditions.fact(flag, value)).texts for value in (False, True)):
        if any(survey.gates[w.statement] & survey.conditions.about(flag) for w in flag.writes):
            return False  # a screen that is left by letting go of a key
    held = not survey.start_of(flag)
    return held in pressed and released == {not held} and held not in otherwise


def clears_itself(survey: Survey, flag: Symbol) -> bool:
    """`if asked: act(); asked = False` is a request, which is gone once it has been served."""
    for write in survey.changes(flag):
        value, parent = value_written(write), survey.index.parent[write.statement]
        if value is None or not isinstance(parent, (ast.If, ast.While)):
            continue
        facts = survey.conditions.implied(parent.test, write.statement in parent.body)
        asked = facts & survey.conditions.fact(flag, not value)
        if asked and survey.conditions.is_plain(parent.test) and not survey.gates[parent] & INPUT:
            block = survey.gates.block_of[write.statement]
            if not any(Work.ENDS_FRAME in survey.work.of(statement) for statement in block):
                return True
            asking = (other for other in survey.changes(flag) if value_written(other) != value)
            if all(survey.gates[other.statement] & INPUT for other in asking):
                return not survey.load(asked).loops and len(flag.reads) == 1  # `if redraw:`
    return False


def is_shown_for_a_while(survey: Survey, flag: Symbol) -> bool:
    """`if told and get_ticks() - told_at < 2000:` is all that ever asks for it."""
    tests = (read.statement for read in flag.reads)
    parts = [required_parts(s.test) if isinstance(s, ast.If) else [] for s in tests]
    return bool(parts) and all(any(map(_is_within_time, required)) for required in parts)


def _is_within_time(test: ast.expr) -> bool:
    is_below = isinstance(test, ast.Compare) and isinstance(test.ops[0], (ast.Lt, ast.LtE))
    return is_below and any(word in CLOCKS for word in words(getattr(test, "left", test)))


def holds_back_the_keys(survey: Survey, flag: Symbol) -> bool:
    """While something slides or reloads the player must wait, and then it passes by itself."""
    start = bool(survey.start_of(flag))
    usual, waiting = (survey.load(survey.conditions.fact(flag, v)) for v in (start, not start))
    ends = (write for write in survey.changes(flag) if value_written(write) == start)
    passes = any(
        survey.gates[end.statement] & (INPUT | survey.conditions.about(flag))
        == survey.conditions.fact(flag, not start)
        for end in ends
    )
    only_moves = usual.own_steps * 4 < usual.steps and not usual.draws
    return passes and only_moves and not waiting.texts and waiting.steps > 0


def ends_the_program(survey: Survey, flag: Symbol) -> bool:
    if all(survey.gates[write.statement] & QUIT for write in survey.changes(flag)):
        return True
    alive = survey.conditions.fact(flag, bool(survey.start_of(flag)))
    if any(survey.conditions.implied(loop.test, True) & alive for loop in survey.last_loops):
        return True
    return any(
        _only_stops(survey, branch) and survey.conditions.implied(branch.test, False) & alive
        for branch in {read.statement for read in flag.reads}
        if isinstance(branch, ast.If)
    )


def stands_for_break(survey: Survey, flag: Symbol) -> bool:
    """`while waiting: ...` or `if done: break`, and nothing else asks."""
    tests = {read.statement for read in flag.reads}
    if len(tests) != 1:
        return False
    if not isinstance(loop := tests.pop(), ast.While):
        return isinstance(loop, ast.If) and isinstance(loop.body[0], ast.Break) and not loop.orelse
    if not survey.work.is_frame_loop(loop):
        return True
    stay = survey.conditions.implied(loop.test, True) & survey.conditions.fact(flag, True)
    entries = [write.statement for write in flag.writes if value_written(write) == bool(stay)]
    beside = survey.gates.block_of[loop]
    in_a_row = sum(map(survey.work.is_frame_loop, beside)) > 1
    exits = (write for write in flag.writes if value_written(write) == (not stay))
    if (in_a_row or not flag.is_local) and any(_raises_another(survey, w) for w in exits):
        return False  # it hands over to the next screen
    inside = survey.gates[loop.body[0]]
    if in_a_row and any(survey.divides(other, inside) for other in survey.flags):
        return False  # it holds two screens
    elsewhere = [entry for entry in entries if entry not in beside]
    within = survey.calls.reached_from([s for s in ast.walk(loop) if isinstance(s, ast.stmt)])
    later = {write.statement for write in survey.changes(flag)}.intersection(elsewhere)
    if elsewhere and later.issubset(within):
        return True  # only the set-up sets it, or a restart from within the loop
    return elsewhere != entries and survey.running.isdisjoint(elsewhere)


def only_picks_variants(survey: Survey, flag: Symbol) -> bool:
    """`if full_screen: show_menu_big()`, `else: show_menu()`, and so on for other screens."""
    switches = {s for w in flag.writes for s in (w.statement, survey.index.parent[w.statement])}
    tests = {read.statement for read in flag.reads if read.statement not in switches}
    return len(tests) > 1 and all(_calls_alike(survey, test) for test in tests)


def _calls_alike(survey: Survey, branch: ast.stmt) -> bool:
    match branch:
        case ast.If(_, [ast.Expr(ast.Call() as one)], [ast.Expr(ast.Call() as other)]):
            short, long = sorted((last_name(call.func) for call in (one, other)), key=len)
            has_text = any(map(text_of, (*one.args, *other.args)))
            return bool(survey.index.callees(one)) and long.startswith(short) and not has_text
    return False


def mirrors_a_state(survey: Survey, flag: Symbol) -> bool:
    """Each change comes with a change of one variable that holds named states."""
    changes = survey.changes(flag)
    places = set(map(survey.block, changes))
    if len(places) > 1 and len(set(map(value_written, changes))) == 1:
        # A variable that is set only on leaving a menu holds what was chosen there.
        return any(places < blocks for blocks in survey.states_set)
    return any(places <= blocks for blocks in survey.states_set)


INNOCENT_USES = (
    never_changes,
    belongs_to_a_thing,
    is_scratch,
    is_set_before_each_use,
    is_up_for_one_call,
    is_a_reading,
    mirrors_a_key,
    clears_itself,
    is_shown_for_a_while,
    holds_back_the_keys,
    ends_the_program,
    stands_for_break,
    only_picks_variants,
    mirrors_a_state,
)


def _runs_every_frame(survey: Survey, flag: Symbol, write: Write) -> bool:
    gates, statement = survey.gates, write.statement
    value = value_written(write)
    if value is None or survey.block(write) in survey.rounds:
        return False
    if gates[statement] != gates[survey.block(write)]:  # after an early exit
        is_served = gates[statement] & survey.conditions.about(flag)
        return bool(is_served) and write.scope in survey.calls.frame_callbacks
    parent = survey.index.parent[statement]
    if parent is not None:
        return survey.work.is_frame_loop(parent)
    if write.scope in survey.calls.frame_callbacks:
        return True
    # `found = False`, and further down the function finds out.
    near = (other for other in flag.writes if other.scope is write.scope)
    later = (other for other in near if position(other.target) > position(write.target))
    return not gates[statement] & INPUT and any(value_written(w) == (not value) for w in later)


def _raises_another(survey: Survey, write: Write) -> bool:
    if any(survey.block(write) in blocks for blocks in survey.states_set):
        return False  # a state variable says what comes next
    block = survey.gates.block_of[write.statement]
    others = (s for s in block if s is not write.statement and isinstance(s, ast.Assign))
    return not survey.gates[write.statement] & QUIT and any(
        truth_of(other.value) and survey.conditions.is_plain(other.targets[0]) for other in others
    )


def _only_stops(survey: Survey, branch: ast.If) -> bool:
    if survey.gates[branch.body[0]] & INPUT or survey.work.any_draws(branch.body):
        return False
    last = branch.body[-1]
    if isinstance(last, ast.Break):
        return next(iter(survey.index.loops_around(last)), None) in survey.last_loops
    is_direct = all(len(callee.statements) < 4 for callee in survey.calls.made_by.get(last, ()))
    return isinstance(last, ast.Expr) and survey.work.of(last) == Work.EXITS and is_direct
