"""What a binding of turtle's or tkinter's listens for, and which earlier one it replaces."""

import ast
import re

from fsmcheck.analysis import frameworks
from fsmcheck.analysis.index import Index
from fsmcheck.analysis.inputs import DOWN, KEYBOARD, MOUSE, OTHER_EVENT, UP, button
from fsmcheck.analysis.interpreter.callbacks import Listener
from fsmcheck.analysis.interpreter.clickable import is_window
from fsmcheck.analysis.interpreter.readings import key_mask
from fsmcheck.analysis.interpreter.run import Run
from fsmcheck.analysis.owners import is_made_once
from fsmcheck.analysis.syntax import last_name, receiver_of, text_of
from fsmcheck.analysis.values import (
    EVENT,
    NONE,
    UNKNOWN,
    Arguments,
    Instance,
    Library,
    Value,
    text_in,
)

_CHOICES = ("<<ListboxSelect>>", "<<ComboboxSelected>>", "<<TreeviewSelect>>")  # by a click


def turtle_key(run: Run, name: str, arguments: Arguments) -> Listener:
    key = arguments.get(1, "key") or NONE
    keys = KEYBOARD if key is NONE else key_mask(run, key)
    inputs = (keys or KEYBOARD) & (UP if name == "onkeyrelease" else DOWN)
    return Listener("input" if keys else "unknown", inputs, Arguments(), None)


def turtle_click(
    run: Run, name: str, receiver: Value | None, arguments: Arguments, node: ast.AST
) -> Listener:
    number = getattr(arguments.get(1, "btn"), "value", 1)
    inputs = button(number if type(number) is int else 1) & (UP if name == "onrelease" else DOWN)
    given = Arguments((UNKNOWN, UNKNOWN))
    if isinstance(receiver, Library) and receiver.path.endswith("Turtle()"):
        return Listener("widget", inputs, given, (_which_turtle(run, node), _receiver_name(node)))
    if isinstance(receiver, Instance):  # of a class that inherits from `Turtle`
        return Listener("widget", inputs, given, (receiver, *receiver.names))
    return Listener("input", inputs, given, None)


def _which_turtle(run: Run, call: ast.AST) -> object:
    """One that a helper or a loop makes is another on each call or turn."""
    turtle = receiver_of(call) or call
    symbol = run.index.symbols.get(turtle) if isinstance(turtle, ast.Name) else None
    made = symbol.writes[0] if symbol and symbol.writes else None
    if symbol and made and isinstance(made.value, ast.Call):
        if symbol.is_local or isinstance(run.index.parent[made.statement], ast.For):
            return symbol, run.frame.context
    return last_name(turtle) or ast.dump(turtle)


def tk_binding(
    run: Run, name: str, receiver: Value | None, arguments: Arguments, node: ast.AST, called: Value
) -> Listener:
    pattern = text_in(arguments.get(1 if name == "tag_bind" else 0, "sequence"))
    given, label = Arguments((EVENT,)), _receiver_name(node)
    if pattern in _CHOICES:
        return Listener("widget", button(1) & DOWN, given, (called, label))
    inputs = _tk_inputs(run, pattern) if pattern else KEYBOARD
    if name == "tag_bind" and _may_be_deleted(run.index, node):
        run.facts.unknown_switch = node  # it is not followed which items a canvas has
    if name == "tag_bind" or getattr(receiver, "path", "").endswith(("Button()", "Label()")):
        return Listener("widget", inputs, given, (called, text_in(arguments.get(0)) or label))
    if not pattern or pattern.startswith("<<"):
        return Listener("unknown", inputs, given, pattern)
    if name.endswith("_all") or is_window(receiver) or not _is_one_of_several(run, receiver, node):
        return Listener("input", inputs, given, None)
    return Listener("widget" if inputs & MOUSE else "input", inputs, given, (receiver, label))


def _is_one_of_several(run: Run, widget: Value | None, call: ast.AST) -> bool:
    """Another widget is bound to the same event, and neither binding replaces the other."""
    if isinstance(widget, Instance):
        return bool(widget.of and widget.of.scope and not is_made_once(run.index, widget.of.scope))
    event = text_of(next(iter(getattr(call, "args", ())), None))
    others = (other for other, _ in run.index.calls_named.get("bind", ()) if other.args)
    holders = (receiver_of(other) for other in others if text_of(other.args[0]) == event)
    symbols = {run.index.symbols.get(holder) for holder in holders if holder}
    made = [s for s in symbols if s and all(type(w.value) is ast.Call for w in s.writes)]
    return len(made) > 1 and run.index.symbols.get(receiver_of(call) or call) in made


def _may_be_deleted(index: Index, binding: ast.AST) -> bool:
    """By the same canvas, under any name but another tag."""
    tag = text_of(next(iter(getattr(binding, "args", ())), None))
    calls = (call for call, _ in index.calls_named.get("delete", ()))
    own = (call for call in calls if _receiver_name(call) == _receiver_name(binding))
    return any(not tag or text_of(item) in (tag, "all", None) for c in own for item in c.args)


def _tk_inputs(run: Run, pattern: str) -> int:
    """The inputs for `<KeyPress-space>`, `<Button-1>` or `a`."""
    parts = pattern.strip("<>").split("-") if len(pattern) > 1 else ["Key", pattern]
    kind = next((part for part in parts if re.fullmatch("(Key|Button)(Press|Release)?", part)), "")
    plane = UP if kind.endswith("Release") else DOWN
    detail = "" if parts[-1] == kind else parts[-1]
    if kind.startswith("Button") or (not kind and detail in ("1", "2", "3")):
        return plane & (button(int(detail)) if detail.isdigit() else MOUSE)
    if not detail:
        return plane & KEYBOARD
    key = frameworks.key_spelt(detail)
    not_a_key = detail in ("Enter", "Leave", "Motion", "Configure", "MouseWheel", "Destroy")
    return OTHER_EVENT if not_a_key or "Focus" in detail else plane & run.keyboard.mask(key)


def _receiver_name(node: ast.AST) -> str:
    return last_name(receiver_of(node))
