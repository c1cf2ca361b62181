"""tkinter's buttons and frames: which command a button has, and whether it can be clicked."""

import ast

from fsmcheck.analysis import frameworks
from fsmcheck.analysis.interpreter.callbacks import Listener
from fsmcheck.analysis.interpreter.clickable import LAYOUT, SWITCHES, follows_layout, is_window
from fsmcheck.analysis.interpreter.comparing import contents
from fsmcheck.analysis.interpreter.functions import listen
from fsmcheck.analysis.interpreter.memory import bare
from fsmcheck.analysis.interpreter.registering import hand_over
from fsmcheck.analysis.interpreter.run import Run
from fsmcheck.analysis.roles import names_window, stacks_frames
from fsmcheck.analysis.syntax import receiver_of
from fsmcheck.analysis.values import (
    FALSE,
    NONE,
    TRUE,
    Arguments,
    Const,
    Instance,
    Method,
    Unknown,
    Value,
    Widget,
    text_in,
)
from fsmcheck.analysis.worlds import Outcomes, World

_COORDINATES = {"grid": ("row", "column"), "place": ("x", "y", "relx", "rely")}
_IS_OFF = {"disabled": TRUE, "normal": FALSE, "active": FALSE, "!disabled": FALSE}


def make_widget(run: Run, path: str, arguments: Arguments, node: ast.AST, world: World) -> Outcomes:
    parent = arguments.get(0, "master")
    parent = parent and run.widget_of.get(parent, parent)
    if not (parent is None or isinstance(parent, Widget) or is_window(parent)):
        run.memory.lose(LAYOUT)
    holder = parent if isinstance(parent, Widget) else None
    widget = run.one(_widget_at, f"{path}()", holder, node, run.frame.context)
    run.widgets[widget] = None
    for cell in (widget.off, widget.shown):
        run.memory.first.setdefault(cell, FALSE)
        world = run.memory.put(world, cell, FALSE)
    return [(configure(run, widget, arguments, node, world), widget)]


def make_own_widget(
    run: Run, own: Value | None, arguments: Arguments, node: ast.AST, world: World
) -> Outcomes | None:
    """`super().__init__(parent)`, in a class of frames or buttons. None in any other."""
    if not (own and _is_own_widget(own)):
        return None
    [(world, widget)] = make_widget(run, "tkinter.Frame", arguments, node, world)
    assert isinstance(widget, Widget)
    run.widget_of[own] = widget
    return [(world, NONE)]


def _is_own_widget(value: Value) -> bool:
    made = value.of.scope if isinstance(value, Instance) and value.of else None
    return made is not None and made.inherits(*frameworks.WIDGETS)


def _widget_at(path: str, parent: Widget | None, node: ast.AST, _context: object) -> Widget:
    return Widget(path, parent, node)


def call_widget_method(
    run: Run, method: Method, arguments: Arguments, node: ast.AST, world: World
) -> Outcomes | None:
    """None for a method that does not bear on what can be clicked."""
    holder, name = run.widget_of.get(method.of, method.of), method.name
    if name == "__init__":
        return make_own_widget(run, method.of, arguments, node, world)
    if any(isinstance(value, Widget) or value in run.widget_of for value in arguments.every()):
        run.memory.lose(LAYOUT)  # as in `notebook.add(frame)`
    if name in frameworks.LISTS_WIDGETS and (isinstance(holder, Widget) or is_window(holder)):
        parent = holder if isinstance(holder, Widget) else None
        return [(world, run.items(tuple(w for w in run.widgets if w.parent is parent)))]
    if name == "state" and (flags := contents(run, world, arguments.get(0) or NONE)):  # ttk's way
        name, arguments = "config", Arguments((), tuple(("state", flag) for flag in flags.items))
    if not isinstance(holder, Widget):
        _note_stranger(run, holder, name, arguments, node)
        return None
    if name == "invoke":
        return _invoke(run, holder, node, world)
    if name in frameworks.CONFIGURES:
        return [(configure(run, holder, arguments, node, world), NONE)]
    if name not in frameworks.LAYS_OUT or not follows_layout(run):
        return None
    if name in frameworks.RAISES_WIDGETS:
        return [(_raised(run, holder, world), NONE)]
    if name in ("grid", "place") and run.one(stacks_frames, run.index):
        world = _stacked(run, holder, name, arguments, world)
    return [(_lay_out(run, holder, name, world), NONE)]


def _stacked(run: Run, frame: Widget, how: str, arguments: Arguments, world: World) -> World:
    """Frames that are laid out alike cover each other, and the one made last is on top."""
    options = dict(arguments.named)
    where = [options.get(name) for name in _COORDINATES[how]]
    is_known = all(isinstance(value, Const) for value in where if value)
    if not frame.path.endswith("Frame()") or not is_known or (how == "grid" and not where[0]):
        return world
    numbers = (value.value if isinstance(value, Const) else 0 for value in where)
    frame.spot = run.one(_spot_at, frame.parent, how, *numbers)
    run.memory.first.setdefault(frame.spot, NONE)
    made, top = list(run.widgets), run.memory.get(world, frame.spot)
    is_newest = not isinstance(top, Widget) or made.index(top) < made.index(frame)
    return run.memory.put(world, frame.spot, frame) if is_newest else world


def _spot_at(*_place: object) -> object:
    return object()


def _raised(run: Run, frame: Widget, world: World) -> World:
    """Followed where all that is raised in one parent lies in one place, on top of another."""
    frame.is_raised = True
    beside = [other for other in run.widgets if other.parent is frame.parent and other is not frame]
    is_apart = any(other.is_raised and other.spot is not frame.spot for other in beside)
    spots = {other.spot for other in beside} - {None}
    if frame.spot is None or is_apart or (spots and frame.spot not in spots):
        run.memory.lose(LAYOUT)
        return world
    return run.memory.put(world, frame.spot, frame)


def _invoke(run: Run, button: Widget, node: ast.AST, world: World) -> Outcomes:
    """A key presses the button."""
    cells = (cell for cell in run.listeners if isinstance(cell, Listener) and cell.widget is button)
    commands = (bare(run.memory.get(world, cell) or NONE) for cell in cells)
    command = next((command for command in commands if command is not NONE), None)
    if command is None or run.memory.get(world, button.off) is TRUE:
        return [(world, NONE)]
    return run.call(command, Arguments(), node, world)


def _note_stranger(run: Run, holder: Value, name: str, arguments: Arguments, node: ast.AST) -> None:
    """What is not known may be any widget."""
    if isinstance(holder, (Unknown, Method)) or _is_own_widget(holder):
        is_of_window = name in ("destroy", "lift") and names_window(run.index, receiver_of(node))
        if name in frameworks.LAYS_OUT and not is_of_window:
            run.memory.lose(LAYOUT)
        elif name in frameworks.CONFIGURES and "state" in dict(arguments.named):
            lose_switches(run, node)
    elif name in frameworks.RAISES_WIDGETS and not is_window(holder):
        run.memory.lose(LAYOUT)  # a label or a canvas may cover any button


def lose_switches(run: Run, node: ast.AST) -> None:
    run.memory.lose(SWITCHES)
    run.facts.unknown_switch = node


def configure(run: Run, widget: Widget, arguments: Arguments, node: ast.AST, world: World) -> World:
    options = dict(arguments.named)
    if state := options.get("state"):
        name = text_in(state) or getattr(state, "path", "").rpartition(".")[2]  # `tk.DISABLED`
        if name.lower() in _IS_OFF:
            world = run.memory.put(world, widget.off, _IS_OFF[name.lower()])
        else:
            lose_switches(run, node)
    if "command" in options:
        world = _without_command(run, widget, world)
    return hand_over(run, widget.path, arguments, node, world, widget)


def _lay_out(run: Run, widget: Widget, name: str, world: World) -> World:
    world = run.memory.put(world, widget.shown, TRUE if name in frameworks.SHOWS_WIDGETS else FALSE)
    if name == "destroy":  # nothing is left of it, so that worlds do not differ in their past
        world = _without_command(run, widget, run.memory.put(world, widget.off, FALSE))
        for child in [other for other in run.widgets if other.parent is widget]:
            world = _lay_out(run, child, name, world)
    return world


def _without_command(run: Run, widget: Widget, world: World) -> World:
    for cell in list(run.listeners):
        if isinstance(cell, Listener) and cell.widget is widget:
            world = listen(run, world, cell, NONE)
    return world
