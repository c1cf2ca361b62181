"""What a library's constants and an event's fields stand for."""

from fsmcheck.analysis import frameworks
from fsmcheck.analysis.inputs import KEYBOARD, PRESSED
from fsmcheck.analysis.interpreter.run import Run
from fsmcheck.analysis.values import (
    BUTTON,
    EVENT_TYPE,
    FROM_INPUT,
    KEY,
    KEYSYM,
    LETTER,
    POSITION,
    TYPED_KEYS,
    UNKNOWN,
    Const,
    InputName,
    Method,
    Reading,
    Signal,
    Value,
)

_LETTERS = "abcdefghijklmnopqrstuvwxyz"
_ALPHABETS = {
    "ascii_lowercase": _LETTERS,
    "ascii_uppercase": _LETTERS.upper(),
    "digits": "0123456789",
}


def library_value(run: Run, path: str) -> Value:
    return run.one(_library_value, run, path)


def _library_value(run: Run, path: str) -> Value:
    if frameworks.misspelt_key(path):
        return InputName(0)
    if key := frameworks.key_constant(path):
        return InputName(run.keyboard.mask(key), key)
    if buttons := frameworks.button_constant(path):
        return InputName(buttons)
    home, _, name = path.rpartition(".")
    if home in ("pygame", "pygame.locals", "pygame.constants") and name in frameworks.EVENT_TYPES:
        return InputName(frameworks.EVENT_TYPES[name])
    if path in frameworks.WIDGET_EVENTS:
        return InputName(frameworks.WIDGET_EVENTS[path])
    if home in ("pgzero.keyboard", "pgzero.builtins.keyboard", "pgzero.keyboard.keyboard"):
        if name not in ("keys", "keyboard"):
            return Signal(run.keyboard.mask(frameworks.key_spelt(name)) & KEYBOARD & PRESSED)
    if path in frameworks.TYPED_THIS_FRAME:
        return TYPED_KEYS
    if home == "string" and name in _ALPHABETS:
        return Const(_ALPHABETS[name])
    return run.library(path)


def field_of(run: Run, reading: Reading, name: str) -> Value:
    if reading is KEY and name in ("name", "value"):  # Pygame Zero's keys are an Enum
        return run.one(Reading, "text", -1, None, "upper") if name == "name" else KEY
    if reading.kind != "event":
        return run.one(Method, reading, name)
    if name in ("type", "user_type"):  # the second is pygame_gui's, before its version 0.6
        return EVENT_TYPE
    if name in frameworks.KEY_FIELDS:
        return {"key": KEY, "keysym": KEYSYM}.get(name, LETTER)
    if name in frameworks.BUTTON_FIELDS:
        return BUTTON
    if name in frameworks.KEY_NUMBER_FIELDS:
        return FROM_INPUT
    return POSITION if name == "pos" else UNKNOWN
