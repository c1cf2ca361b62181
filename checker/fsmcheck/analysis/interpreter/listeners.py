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
from fsmcheck.analysis.roles import hides_widgets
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
    if isinstance(receiver, Instance) and not run.one(_takes_bindings_away, run.index):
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
    run: Run,
    name: str,
    receiver: Value | None,
    arguments: Arguments,
    node: ast.AST,
    callback: Value,
) -> Listener:
    pattern = text_in(arguments.get(1 if name == "tag_bind" else 0, "sequence"))
    given, label = Arguments((EVENT,)), _receiver_name(node)
    if pattern in _CHOICES:
        return Listener("widget", button(1) & DOWN, given, (callback, label))
    inputs = _tk_inputs(run, pattern) if pattern else KEYBOARD
    if name == "tag_bind" and run.one(_may_be_deleted, run.index, node):
        run.facts.unknown_switch = node  # it is not followed which items a canvas has
    if name == "tag_bind" or getattr(receiver, "path", "").endswith(("Button()", "Label()")):
        return Listener("widget", inputs, given, (callback, text_in(arguments.get(0)) or label))
    if not pattern or pattern.startswith("<<"):
        return Listener("unknown", inputs, given, pattern)
    is_own = name == "bind" and not is_window(receiver) and _is_one_of_several(run, receiver, node)
    if not is_own or run.one(_takes_bindings_away, run.index):
        return Listener("input", inputs, given, None)
    return Listener("widget" if inputs & MOUSE else "input", inputs, given, (receiver, label))


def is_added_for_good(index: Index, name: str, arguments: Arguments) -> bool:
    """`add="+"`, where no later binding can replace it."""
    if getattr(arguments.get(2, "add"), "value", None) not in ("+", True):
        return False
    is_settled = all(index.runs_at_start(line) for _, line in index.calls_named.get(name, ()))
    return is_settled and not _takes_bindings_away(index)


def _takes_bindings_away(index: Index) -> bool:
    """Then each screen has its own widgets, and the last binding stands for those that are left."""
    calls = index.calls_named
    cleared = (index.symbols.get(receiver_of(call) or call) for call, _ in calls.get("clear", ()))
    made = (value for screen in cleared if screen for value in index.values_of(screen))
    if any(last_name(getattr(value, "func", None)) == "Screen" for value in made):
        return True
    return hides_widgets(index) or not calls.keys().isdisjoint(("unbind", "clearscreen"))


def _is_one_of_several(run: Run, widget: Value | None, call: ast.AST) -> bool:
    """Another widget is bound to the same event, and neither binding replaces the other."""
    if isinstance(widget, Instance):
        return bool(widget.of and widget.of.scope and not is_made_once(run.index, widget.of.scope))
    others = (other for other, _ in run.index.calls_named.get("bind", ()))
    holders = (receiver_of(other) for other in others if _text_given(other) == _text_given(call))
    symbols = {run.index.symbols.get(holder) for holder in holders if holder}
    made = [s for s in symbols if s and all(type(w.value) is ast.Call for w in s.writes)]
    return len(made) > 1 and run.index.symbols.get(receiver_of(call) or call) in made


def _may_be_deleted(index: Index, binding: ast.AST) -> bool:
    """By the same canvas, under any name but the tag of other items."""
    tags = (k.value for call, _ in index.calls.values() for k in call.keywords if k.arg == "tags")
    tag = _text_given(binding) if all(text_of(given) for given in tags) else None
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


def _text_given(call: ast.AST) -> str | None:
    return text_of(call.args[0]) if isinstance(call, ast.Call) and call.args else None


def _receiver_name(node: ast.AST) -> str:
    return last_name(receiver_of(node))
