"""Sets of possible inputs, as bit masks. A frame gets one input, or none.

A world starts each frame with every input possible, and each test narrows the set. So a script is
followed once for each state, and not once for each key.
"""

from typing import NamedTuple

from fsmcheck.keys import ANY_KEY

NOTHING, OTHER_EVENT, QUIT = 1, 2, 4
UNCAUSED = NOTHING | OTHER_EVENT  # code that runs for these does not hang on what the player does

# Each button and key has a slot, with a bit in each of three planes.
_SLOTS = 1024
_BUTTONS = 6  # left, middle, right, wheel up, wheel down, any other
DOWN = ((1 << _SLOTS) - 1) << 3
UP = DOWN << _SLOTS
HELD = UP << _SLOTS  # still down from an earlier frame
PRESSED = DOWN | HELD
EVERYTHING = UNCAUSED | QUIT | DOWN | UP | HELD


def _slot(number: int) -> int:
    return (1 | 1 << _SLOTS | 1 << 2 * _SLOTS) << (3 + number)


def button(number: int) -> int:
    """The mouse button that pygame numbers so."""
    return _slot(number - 1 if 0 < number < _BUTTONS else _BUTTONS - 1)


MOUSE = sum(map(_slot, range(_BUTTONS)))
KEYBOARD = (DOWN | UP | HELD) & ~MOUSE
_TYPED_KEYS = ("space", "return", "escape", "tab")
_UNNAMED_KEY = _slot(_SLOTS - 1)  # stands for every key that the script does not mention


def is_just_quit(inputs: int) -> bool:
    """Did closing the window lead here, where other events do not?"""
    return bool(inputs & QUIT) and not inputs & OTHER_EVENT


class InputSet(NamedTuple):
    """A mask, in words."""

    keys: tuple[str, ...] = ()  # ("any",) where the keys that nobody mentions are in it
    but: tuple[str, ...] = ()  # the exceptions to "any"
    click: bool = False
    quit: bool = False

    def __bool__(self) -> bool:
        return bool(self.keys) or self.click or self.quit

    def has_key(self, key: str) -> bool:
        return key in self.keys or (ANY_KEY in self.keys and key not in self.but)


class Keyboard:
    """Gives a slot to each key, and each typed word, that one script mentions."""

    def __init__(self) -> None:
        self._masks: dict[str, int] = {}
        self._words: set[str] = set()

    def mask(self, key: str) -> int:
        if key not in self._masks:
            self._masks[key] = _slot(min(_BUTTONS + len(self._masks), _SLOTS - 2))
        return self._masks[key]

    def mentioned(self) -> list[str]:
        return list(self._masks)

    def typed(self, answer: str) -> int:
        """An answer to `input()` is an input too, but only a short one counts as a key."""
        if not (len(answer) == 1 and answer.isalnum()) and answer not in _TYPED_KEYS:
            self._words.add(answer)
        return self.mask(answer)

    def keys_in(self, mask: int) -> list[str] | None:
        """None where the mask holds more than the keys that were mentioned."""
        if mask & _UNNAMED_KEY:
            return None
        return [key for key, bits in self._masks.items() if bits & mask]

    def describe(self, mask: int) -> InputSet:
        keys, but = self.keys_in(mask), []
        if keys is None:
            keys, but = [ANY_KEY], [key for key, bits in self._masks.items() if not bits & mask]
        return InputSet(
            tuple(key for key in keys if key not in self._words),
            tuple(but),
            bool(mask & MOUSE),
            bool(mask & QUIT),
        )
