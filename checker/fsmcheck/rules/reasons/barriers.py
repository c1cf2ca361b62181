"""Why the game never gets as far as a line, whatever its tests say."""

import ast
from collections.abc import Iterator
from itertools import chain

from fsmcheck.analysis.frameworks import Role
from fsmcheck.analysis.syntax import JUMPS, called_by, receiver_of, text_of
from fsmcheck.language import say
from fsmcheck.rules.case import Case
from fsmcheck.rules.reasons.dead_steps import Why, is_never_called, lines_leading_to
from fsmcheck.rules.reasons.idle_lines import why_never_called


def why_cut_off(case: Case, step: ast.stmt) -> Iterator[Why]:
    for line in lines_leading_to(case, step):
        function = case.index.scope_of[line]
        if is_never_called(case, function):
            yield why_never_called(case, function)
        yield from chain(_stopped_above(case, step, line), _bound_again(case, line))


def _stopped_above(case: Case, step: ast.stmt, line: ast.stmt) -> Iterator[Why]:
    index = case.index
    for holder in (line, *index.around(line)):
        block = index.block_of(holder)
        for above in block[: block.index(holder)]:
            if _never_goes_on(case, above):
                hint = say(
                    "Line {line} would do it, but the game never gets past line {other}.",
                    line=case.program.place(step).line,
                    other=case.program.place(above).line,
                )
                yield Why(above, hint)


def _never_goes_on(case: Case, line: ast.stmt) -> bool:
    if isinstance(line, ast.While):
        return case.index.is_endless(line)
    # Of several windows, one may be closed to open the next.
    sites = case.analysis.libraries.calls
    loops = [site.statement for site in sites if site.role is Role.MAIN_LOOP]
    may_go_on = len(loops) > 1 and any(site.role is Role.EXIT for site in sites)
    return isinstance(line, JUMPS) or (line in loops and not may_go_on)


def _bound_again(case: Case, line: ast.stmt) -> Iterator[Why]:
    """turtle and tkinter keep one function for each key."""
    if not (own := _key_bound_in(case, line)):
        return
    block = case.index.block_of(line)
    for later in block[block.index(line) + 1 :]:
        if _key_bound_in(case, later) == own:
            hint = say(
                "Line {line} has the key `{key}` again, and Python keeps only the last.",
                line=case.program.place(later).line,
                key=own[0],
            )
            yield Why(later, hint)


def _key_bound_in(case: Case, line: ast.stmt) -> tuple[str, ...]:
    """The key, and how and to what it is bound."""
    for role, call, statement in case.analysis.libraries.calls:
        if statement is line and role in (Role.ON_KEY, Role.BIND) and len(call.args) == 2:
            key = call.args[role is Role.ON_KEY]
            holder = receiver_of(call)
            if text_of(key) and not call.keywords:
                return case.program.text(key), called_by(line), ast.dump(holder) if holder else ""
    return ()
