"""What the text around a step shows of it, and its cause does not."""

import ast
from itertools import combinations

from fsmcheck.analysis.dormant.senders import posts_event, senders_of, starts_timer
from fsmcheck.analysis.frameworks import DIGIT_TESTS
from fsmcheck.analysis.index import Index
from fsmcheck.analysis.meanings import meaning_of
from fsmcheck.analysis.reach import if_just_above, is_on_input, key_in, names_asked, stays_in_place
from fsmcheck.analysis.scopes import Scope
from fsmcheck.analysis.slicing.noise import counts, is_difference_of_keys, is_set_up
from fsmcheck.analysis.summary import Analysis
from fsmcheck.analysis.syntax import (
    called_by,
    is_number,
    is_ordering,
    is_point_test,
    last_name,
    receiver_of,
    required_parts,
    words,
)
from fsmcheck.analysis.ways import Way, leads_to
from fsmcheck.keys import ANY_KEY
from fsmcheck.matching.crossing import Crossing
from fsmcheck.matching.events import Events
from fsmcheck.matching.judgement import Arrow
from fsmcheck.matching.wanted import function_name
from fsmcheck.spelling import fold
from fsmcheck.tables.model import Guard, Row


def has_slipped_out(at: Crossing, arrow: Arrow, row: Row) -> bool:
    """The script tests the event by its name, and then takes the step whatever the answer."""
    trigger = arrow.trigger
    if trigger.tests or trigger.names or trigger.inputs or at.analysis.libraries.may_pause:
        return False
    if sum(r.target == row.target and r not in at.result.met_by for r in at.rows) > 1:
        return False  # the other answer may be the other row
    above = if_just_above(at.analysis.index, arrow.way.node)
    return row.event in at.events.named_in(names_asked(above))


def is_turned_round(at: Crossing, arrow: Arrow, row: Row) -> bool:
    """`if not hit:` alone, however `hit` was worked out. A latch is set beside the step."""
    index, step = at.analysis.index, at.analysis.statement_of(arrow.way)
    holder = index.parent[step] if step else None
    if row.event not in at.events.named_in(arrow.trigger.denied) or type(holder) is not ast.If:
        return False
    parts = [p for p in required_parts(holder.test) if p not in at.analysis.facts.state_tests]
    if len(parts) != 1 or not isinstance(parts[0], ast.UnaryOp) or step not in holder.body:
        return False
    asked = getattr(parts[0].operand, "func", parts[0].operand)
    flag = index.symbols.get(asked)
    is_latch = flag is not None and any(write.statement in holder.body for write in flag.writes)
    return row.event in at.events.named_in((last_name(asked),)) and not is_latch


def follows_input_later(at: Crossing, arrow: Arrow, row: Row) -> bool:
    """The row's input posts an event, or starts a timer or a countdown, that takes the step."""
    index, event, sites = at.analysis.index, at.event(row), arrow.trigger.sites
    sending = (line for site in sites for line in senders_of(index, site))
    starts = [line for line in sending if posts_event(line) or starts_timer(line)]
    starts += [] if arrow.trigger.inputs else _starts_of_countdown(index, sites)
    return any(
        is_on_input(index, line, event.keys, click=event.click)
        and not _is_in_other_state(at, arrow, line)
        for line in starts
    )


def is_counted_by(at: Crossing, arrow: Arrow, row: Row) -> bool:
    """`if page >= 3:`, where nothing but the row's own input counts the pages."""
    index, event, sites = at.analysis.index, at.event(row), arrow.trigger.sites
    asked = getattr(meaning_of(index, sites[0]), "left", None) if len(sites) == 1 else None
    counter = index.symbols.get(asked) if asked else None
    writes = [write for write in counter.writes if not is_set_up(index, write)] if counter else []
    counting = [write for write in writes if write.kind == "update"]
    resets = [write for write in writes if write.kind == "assign" and is_number(write.value)]
    comes_back = leads_to(at.analysis.changes, arrow.way.target, arrow.way.source)
    if len(counting + resets) < len(writes) or (comes_back and not resets):
        return False
    lines = [line for write in counting for line in index.places_that_run(write.statement)]
    return bool(lines) and all(
        is_on_input(index, line, event.keys, click=event.click)
        and not _is_in_other_state(at, arrow, line)
        for line in lines
    )


def _starts_of_countdown(index: Index, tests: tuple[ast.AST, ...]) -> list[ast.stmt]:
    """What sets a counter, where the tests ask if it is under way, and then if it has run out."""
    return [
        write.statement
        for first, later in combinations(tests, 2)
        if (counter := index.symbols.get(_found_set(first))) and counts(counter)
        if counter in map(index.symbols.get, ast.walk(later))
        for write in counter.writes
        if write.kind == "assign" and getattr(write.value, "value", True)
    ]


def _found_set(test: ast.AST) -> ast.AST:
    """The `wait` of `wait`, `wait > 0`, `wait != 0` and `wait is not None`."""
    match test:
        case ast.Compare(left, [ast.Gt() | ast.NotEq() | ast.IsNot()], [ast.Constant(0 | None)]):
            return left
    return test


def _is_in_other_state(at: Crossing, arrow: Arrow, line: ast.stmt) -> bool:
    """It stands under `if state == OTHER`."""
    analysis = at.analysis
    own = {mention.node for mention in analysis.states[arrow.way.source].mentions}
    return any(
        isinstance(part.ops[0], (ast.Eq, ast.In, ast.Is)) and own.isdisjoint(ast.walk(part))
        for test in analysis.index.tests_true_at(line)
        for part in required_parts(test)
        if isinstance(part, ast.Compare) and part in analysis.facts.state_tests
    )


def is_about_a_number(at: Crossing, arrow: Arrow) -> bool:
    """`if dx != 0:` or `if guess == SECRET:`. Keys with no row here have only made the number."""
    index, step = at.analysis.index, at.analysis.statement_of(arrow.way)
    keys = arrow.trigger.inputs.keys
    if step is None or not keys or at.keys.intersection(keys):
        return False
    choice = getattr(getattr(step, "value", None), "test", None)  # `A if guess == SECRET else B`
    nearest = choice or next(index.tests_passed(step), None)
    parts = list(ast.walk(nearest)) if nearest else []
    if any(map(_reads_key_as_number, parts)):
        return True
    are_digits = all(key.isdigit() or key == ANY_KEY for key in keys)
    return not any(key_in(index, part) for part in parts) and any(
        are_digits or is_ordering(test) or getattr(test.comparators[0], "value", None) == 0
        for test in parts
        if isinstance(test, ast.Compare) and isinstance(test.left, ast.Name)
        if test not in at.analysis.facts.state_tests
    )


def _reads_key_as_number(node: ast.AST) -> bool:
    if isinstance(node, ast.BinOp):
        return is_difference_of_keys(node)
    return last_name(node) in DIGIT_TESTS


def is_on_every(at: Crossing, arrow: Arrow, row: Row) -> bool:
    """Does nothing but the event itself stand before this step, under any name?"""
    trigger = arrow.trigger
    facts, index = at.analysis.facts, at.analysis.index
    of_data = (site for site in trigger.sites if site not in facts.input_tests)
    if trigger.denied or any(isinstance(site, ast.Compare) for site in of_data):
        return False
    step = at.analysis.shown_at(arrow.way)
    if not isinstance(step, ast.Assign):
        return False
    others = {name for name in trigger.names if fold(name) not in at.event(row).keys}
    if _is_bound_for_good(index, handler := index.scope_of[step]) and trigger.inputs.keys:
        others.discard(handler.name)
    for site in trigger.sites:
        if row.event in at.events.named_in(words(site)):
            others.difference_update(_words_behind(index, site))
    if not all(row.event in at.events.named_in((name,)) for name in others):
        return False
    # A test with a known answer leaves no name in the cause, so the text has to show it too.
    plain = facts.state_tests | facts.input_tests | set(trigger.sites)
    tests = index.tests_around(step)
    is_direct = isinstance(index.parent[step], ast.If) and step.value is arrow.way.node
    return is_direct and _is_alone(at, step) and all(_can_hold_on(plain, test) for test in tests)


def _words_behind(index: Index, test: ast.AST) -> tuple[str, ...]:
    """Those of `hit = distance < 50`, which is one question and so holds no guard as well."""
    meaning = meaning_of(index, test)
    return () if meaning is test else words(meaning)


def _is_bound_for_good(index: Index, handler: Scope) -> bool:
    """Else binding its key, and letting it go again, may be the guard."""
    uses = index.uses(handler) if handler.is_function else []
    binders = (index.calls_named.get(name, ()) for name in {called_by(s) for _, s in uses})
    is_fixed = all(index.is_at_top(statement) for sites in binders for _, statement in sites)
    return bool(uses) and is_fixed and "unbind" not in index.calls_named


def joins_rivals(analysis: Analysis, events: Events, way: Way, row: Row) -> ast.expr | None:
    """`won() and draw()`, where the table takes this step on either. It fails the first's row.

    Returns what was meant.
    """
    step = analysis.statement_of(way) if len(way.trigger.sites) > 1 else None
    if step is None or row.guard or events.table.events[row.event].is_input:
        return None
    alike = (r for r in events.table.rows if (r.source, r.target) == (row.source, row.target))
    rivals = {other.event for other in alike if not other.guard} - {row.event}
    if any(other[:2] == way[:2] and other.node is not way.node for other in analysis.changes):
        return None  # another line may take the step on one of them alone
    for test in analysis.index.tests_around(step)[:1]:
        parts = [part for part in required_parts(test) if part in way.trigger.sites]
        named = [events.named_in(names_asked(part)) for part in parts]
        if len(named) == 2 and row.event in named[0] and not rivals.isdisjoint(named[1]):
            return ast.BoolOp(ast.Or(), parts)
    return None


def _is_alone(at: Crossing, step: ast.stmt) -> bool:
    """Nothing beside the step can keep it from being taken."""
    index = at.analysis.index
    beside = (s for s in index.block_of(step) if isinstance(s, (ast.If, ast.Assert)))
    passed = if_just_above(index, step)
    return all(s.test is passed or (type(s) is ast.If and _only_complains(at, s)) for s in beside)


def _only_complains(at: Crossing, branch: ast.If) -> bool:
    """`if not enough: print(...)`, with no `else`. The call of a row that stays is as good."""
    wanted = {function_name(f) for row in at.rows if row.source == row.target for f in row.do}
    lines = (line for line in branch.body if not isinstance(line, ast.Pass))
    names = [called_by(line) if isinstance(line, ast.Expr) else "" for line in lines]
    return not branch.orelse and wanted.union(["print"]).issuperset(map(fold, names))


def is_never_asked(index: Index, guard: Guard | None) -> bool:
    """The script has a variable or function of the guard's name, and makes no use of it."""
    symbols = index.symbols_named(guard.name) if guard else []
    return bool(symbols) and not any(symbol.reads for symbol in symbols)


def asks_one_flag_at_most(at: Crossing, arrow: Arrow) -> bool:
    trigger, step = arrow.trigger, at.analysis.shown_at(arrow.way)
    if trigger.tests or trigger.denied or trigger.names[1:] or not isinstance(step, ast.Assign):
        return False
    return step.value is arrow.way.node and has_no_hidden_test(at.analysis, step)


def has_no_hidden_test(analysis: Analysis, statement: ast.stmt) -> bool:
    """A `try`, or a loop over anything but the events, can be a guard that leaves no cause."""
    fetching = {site.statement for site in analysis.libraries.calls}
    around = (outer for outer in analysis.index.around(statement) if outer not in fetching)
    return not any(isinstance(outer, (ast.Try, ast.For)) for outer in around)


def is_on_button_alone(at: Crossing, arrow: Arrow, row: Row) -> bool:
    trigger = arrow.trigger
    if len(trigger.sites) != 1 or trigger.denied or not {*trigger.names} <= {*trigger.tests[0]}:
        return False
    return is_point_test(trigger.sites[0]) and row.event in at.named(arrow)


def is_on_every_click(at: Crossing, arrow: Arrow) -> bool:
    """Nothing is asked but where the click is, of buttons that are always in their place."""
    trigger, index, step = arrow.trigger, at.analysis.index, at.analysis.statement_of(arrow.way)
    if step is None or not trigger.sites or not trigger.inputs.click or not _is_alone(at, step):
        return False
    if not has_no_hidden_test(at.analysis, step):
        return False
    tests = index.tests_around(step)
    points = {part for test in tests for part in ast.walk(test) if is_point_test(part)}
    buttons = (index.symbols.get(receiver_of(point) or point) for point in points)
    if not all(button and stays_in_place(index, button) for button in buttons):
        return False
    plain = at.analysis.facts.state_tests | at.analysis.facts.input_tests | points
    asked = {name for point in points for name in words(point)}
    return asked >= {*trigger.names, *trigger.denied} and all(
        _can_hold_on(plain, test) for test in tests
    )


def _can_hold_on(parts: set[ast.AST], test: ast.expr) -> bool:
    if not isinstance(test, ast.BoolOp):
        return test in parts
    enough = all if isinstance(test.op, ast.And) else any
    return enough(_can_hold_on(parts, operand) for operand in test.values)
