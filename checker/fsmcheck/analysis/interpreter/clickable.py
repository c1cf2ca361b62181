"""Can one of tkinter's buttons be clicked? Not if it is switched off, or is not on the screen."""

import ast

from fsmcheck.analysis.frameworks import CONFIGURES, LAYS_OUT, SHOWS_WIDGETS, WINDOWS
from fsmcheck.analysis.index import Index
from fsmcheck.analysis.interpreter.run import Run
from fsmcheck.analysis.roles import hides_widgets
from fsmcheck.analysis.syntax import called_by, last_name, receiver_of, stands_alone
from fsmcheck.analysis.values import TRUE, Instance, Library, Value, Widget
from fsmcheck.analysis.worlds import World

# Memory loses these once a widget is shown, hidden or switched in a way that is not followed.
LAYOUT, SWITCHES = "layout", "switches"


def follows_layout(run: Run) -> bool:
    """Where nothing is ever hidden, every button that may be laid out counts as shown."""
    is_plain = run.one(hides_widgets, run.index) and run.one(_has_plain_layout, run.index)
    return is_plain and LAYOUT not in run.memory.forgotten


def _has_plain_layout(index: Index) -> bool:
    """No frame is lowered, and none is laid out as in `tk.Frame.pack(self)`."""
    for call, statement in index.calls_named.get("lower", ()):
        makers = index.makers_of(receiver_of(call) or call) or [""]
        is_picture = all(isinstance(m, str) and m.endswith(("Label", "Canvas")) for m in makers)
        if stands_alone(call, statement) and not is_picture:
            return False
    names = LAYS_OUT + CONFIGURES
    calls = (call for name in names for call, _ in index.calls_named.get(name, ()))
    return not any(call.args and last_name(call.args[0]) == "self" for call in calls)


def _is_never_laid_out(index: Index, making: ast.AST) -> bool:
    """It is made, and then at most configured. A sketch lays nothing out at all."""
    if index.calls_named.keys().isdisjoint(SHOWS_WIDGETS):
        return False
    if not isinstance(making, ast.Call) or not last_name(making.func).endswith("Button"):
        return False
    line = index.calls[making.func][1]
    if not index.attributes.keys().isdisjoint(("winfo_children", "children")) or index.callees(
        making
    ):
        return False
    match line:
        case ast.Expr(made) | ast.Expr(ast.Attribute(made)) if made is making:
            return True
        case ast.Assign([ast.Name() | ast.Attribute() as target], made) if made is making:
            uses = index.symbols[target].reads
            return all(
                called_by(s) in CONFIGURES and receiver_of(getattr(s, "value", s)) is n
                for n, s in uses
            )
    return False


def can_be_clicked(run: Run, world: World, button: Widget | None) -> bool | None:
    """None where that is not known."""
    memory = run.memory
    if world.trace.supposed:
        return True  # nothing has laid this state out, and no such click is held against it
    if button and SWITCHES not in memory.forgotten:
        if memory.is_forgotten(button.off):
            return None
        if memory.get(world, button.off) is TRUE:
            return False
    if not run.one(hides_widgets, run.index):
        return not (button and run.one(_is_never_laid_out, run.index, button.made_at))
    if button is None or not follows_layout(run):
        return None
    while button:
        if memory.is_forgotten(button.shown) or memory.is_forgotten(button.spot):
            return None
        if memory.get(world, button.shown) is not TRUE:
            return False
        top = memory.get(world, button.spot)
        if isinstance(top, Widget) and top is not button:
            return False if memory.get(world, top.shown) is TRUE else None
        button = button.parent
    return True


def is_window(value: Value | None) -> bool:
    if isinstance(value, Instance):
        return bool(value.of and value.of.scope and value.of.scope.inherits(*WINDOWS))
    return isinstance(value, Library) and value.path.removesuffix("()").endswith(WINDOWS)
