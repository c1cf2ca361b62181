"""Callbacks that turtle or tkinter is given, and that a slip keeps from ever running."""

import ast

from fsmcheck.analysis.frameworks import Role, misspelt_keysym
from fsmcheck.analysis.interpreter.cells import defaults_of
from fsmcheck.analysis.interpreter.run import Run
from fsmcheck.analysis.scopes import Symbol
from fsmcheck.analysis.syntax import FunctionNode, last_name, receiver_of
from fsmcheck.analysis.values import Arguments, Function, Value, text_in
from fsmcheck.keys import key_name

_GIVE_FOCUS = frozenset({"listen", "focus_set", "focus_force"})
_TAKE_NO_FOCUS = (".Canvas", ".Frame", ".Label")


def is_broken(
    run: Run, role: Role, callback: Value, given: Arguments, arguments: Arguments, node: ast.AST
) -> bool:
    """`given` is what the library will pass to `callback`. Notes what was meant."""
    if role is Role.ON_KEY and _GIVE_FOCUS.isdisjoint(run.index.calls_named):
        run.facts.is_deaf = True
    elif role is Role.BIND and (meant := _for_widget_without_focus(run, arguments, node)):
        run.facts.slips[node] = meant
    elif key := _key_meant(role, _without_tag(arguments, node)):
        run.facts.slips[node] = f'"{key}"'
    elif isinstance(callback, Function) and (heading := _heading_meant(callback, given)):
        run.facts.slips[callback.scope.node] = heading
    else:
        return False
    return True


def _for_widget_without_focus(run: Run, arguments: Arguments, binding: ast.AST) -> str | None:
    """`canvas.bind("<Key>", ...)` hears nothing, unless the canvas is given the focus."""
    index, pattern = run.index, text_in(arguments.get(0, "sequence")) or ""
    widget = receiver_of(binding)
    if not (isinstance(binding, ast.Call) and last_name(binding.func) == "bind" and widget):
        return None
    last = pattern.strip("<>").rpartition("-")[2]
    is_key = pattern.startswith("<Key") or bool(key_name(last) and not last.isdigit())
    makers = index.makers_of(widget) or [""]
    is_passive = all(str(maker).endswith(_TAKE_NO_FOCUS) for maker in makers)
    if not (is_key and is_passive) or pattern == "<Enter>" or "turtle" in index.libraries:
        return None
    has_focus = any("focus" in name for name in (*index.calls_named, *index.attributes))
    return None if has_focus else ast.unparse(binding).replace(".bind(", ".bind_all(", 1)


def _without_tag(arguments: Arguments, binding: ast.AST) -> Arguments:
    """The "help" of `tag_bind("help", ...)` is no key."""
    has_tag = last_name(getattr(binding, "func", None)) == "tag_bind"
    return arguments._replace(positional=arguments.positional[has_tag:])


def _key_meant(role: Role, arguments: Arguments) -> str | None:
    if role is Role.ON_KEY:
        return misspelt_keysym(text_in(arguments.get(1, "key")) or "")
    pattern = text_in(arguments.get(0, "sequence")) if role is Role.BIND else None
    if pattern is None or len(pattern) < 2 or pattern == "<Enter>":  # that is the mouse coming in
        return None
    start, dash, name = pattern.strip("<>").rpartition("-")
    right = misspelt_keysym(name)
    if right or (not pattern.startswith("<") and key_name(name)):
        return f"<{start}{dash}{right or name}>"
    return None


def _heading_meant(callback: Function, given: Arguments) -> str | None:
    """`def start(event):`, where the function takes less than it is given, or more."""
    function = callback.scope
    if not isinstance(function.node, FunctionNode) or function.node.args.vararg:
        return None
    passed = ["event"] if len(given.positional) == 1 else ["x", "y"][: len(given.positional)]
    missing = passed[len(function.parameters) - len(callback.bound) :]
    has_value = {symbol for symbol, _ in (*callback.given, *defaults_of(function))}
    spare = function.parameters[len(callback.bound) + len(passed) :]
    if function.decorators or (not missing and has_value.issuperset(spare)):
        return None
    names = [_with_default(p) if p in spare else p.name for p in function.parameters]
    is_shared = function.symbol and len(function.symbol.reads) > 1  # as a button's `command` too
    heading = ", ".join([*names, *(f"{name}=None" if is_shared else name for name in missing)])
    return f"def {function.name}({heading}):" if function.symbol else f"lambda {heading}:"


def _with_default(parameter: Symbol) -> str:
    """In a loop over `name`, a lambda keeps it by `name=name`."""
    outer = parameter.scope and not parameter.scope.symbol and parameter.scope.parent
    is_outside = outer and parameter.name in outer.symbols
    return f"{parameter.name}={parameter.name if is_outside else None}"
