"""Can one of tkinter's buttons be clicked? Not if it is switched off, or is not on the screen."""

import ast

from fsmcheck.analysis.frameworks import CONFIGURES, LAYS_OUT
from fsmcheck.analysis.index import Index
from fsmcheck.analysis.interpreter.run import Run
from fsmcheck.analysis.roles import hides_widgets
from fsmcheck.analysis.syntax import last_name, receiver_of
from fsmcheck.analysis.values import TRUE, Widget
from fsmcheck.analysis.worlds import World

# Memory loses these once a widget is shown, hidden or switched in a way that is not followed.
LAYOUT, SWITCHES = "layout", "switches"


def follows_layout(run: Run) -> bool:
    """Where nothing is ever hidden, every button counts as shown."""
    is_plain = run.one(hides_widgets, run.index) and run.one(_has_plain_layout, run.index)
    return is_plain and LAYOUT not in run.memory.forgotten


def _has_plain_layout(index: Index) -> bool:
    """No frame is lowered, and none is laid out as in `tk.Frame.pack(self)`."""
    for call, statement in index.calls_named.get("lower", ()):
        makers = index.makers_of(receiver_of(call) or call) or [""]
        is_picture = all(isinstance(m, str) and m.endswith(("Label", "Canvas")) for m in makers)
        if isinstance(statement, ast.Expr) and statement.value is call and not is_picture:
            return False
    names = LAYS_OUT + CONFIGURES
    calls = (call for name in names for call, _ in index.calls_named.get(name, ()))
    return not any(call.args and last_name(call.args[0]) == "self" for call in calls)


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
        return True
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
