"""Two or more booleans do the work of one state variable.

A game is in one phase at a time. Two booleans make four combinations and three make eight, and
most of them mean nothing: paused and over at once, or on the menu while playing. Sooner or later
the game gets into one. One variable with one value for each phase cannot.

A single boolean is fine. So are held keys, settings, and facts about one sprite.

Bad:

    paused = False
    game_over = False
    ...
    if not paused and not game_over:
        move_world()

Good:

    PLAYING, PAUSED, GAME_OVER = "playing", "paused", "game_over"
    state = PLAYING
    ...
    if state == PLAYING:
        move_world()
"""

import re
from collections.abc import Iterator

from fsmcheck.analysis.flags import PhaseFlags, find_phase_flags
from fsmcheck.findings import Finding, Note
from fsmcheck.keys import key_label
from fsmcheck.language import say
from fsmcheck.rules.case import Case

RULE = "boolean-flags"


def check(case: Case) -> Iterator[Finding]:
    focus = case.analysis.focus
    is_expected = case.table is not None and focus is None
    holds_phase = case.comparison or len(case.analysis.states) > 2  # unlike a bullet's two
    state = focus.symbol if focus and holds_phase else None
    if flags := find_phase_flags(case.index, is_expected=is_expected, state=state):
        yield case.finding(
            RULE,
            flags.node,
            _message(flags),
            hint=_hint(flags),
            try_it=_way(flags),
            notes=tuple(_notes(case, flags)),
        )


def _message(flags: PhaseFlags) -> str:
    from fsmcheck.rules.phrases import listed  # most scripts start sooner without

    *others, last = flags.names
    first, second = flags.meaningless
    return say(
        "The booleans {others} and `{last}` together say which screen the game is on. "
        "`{first} = {first_value}` together with `{second} = {second_value}` makes no sense.",
        others=listed(others),
        last=last,
        first=first.name,
        first_value=first.value,
        second=second.name,
        second_value=second.value,
    )


def _hint(flags: PhaseFlags) -> str:
    return say(
        "Use one variable, `state`, with one value for each phase. "
        "Write `state = {constant}` for `{flag} = True`, and `if state == {constant}:` to ask.",
        constant=_constant_for(flags.example),
        flag=flags.example,
    )


def _way(flags: PhaseFlags) -> str:
    if not flags.key:
        return ""
    first, second = flags.meaningless
    return say(
        "press {key} while `{first}` is {first_value}. Now `{second}` is {second_value} as well.",
        key=key_label(flags.key),
        first=first.name,
        first_value=first.value,
        second=second.name,
        second_value=second.value,
    )


def _notes(case: Case, flags: PhaseFlags) -> Iterator[Note]:
    for name, value, statement in flags.meaningless:
        if statement:
            text = say("`{flag}` becomes {value} here.", flag=name, value=value)
            yield case.note(statement, text)


def _constant_for(flag: str) -> str:
    """`GAME_OVER` for `self.gameOver`."""
    name = re.findall(r"\w+", flag)[-1] if re.search(r"\w", flag) else "phase"
    return re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name).strip("_").upper()
