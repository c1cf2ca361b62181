"""Can one of tkinter's buttons be clicked? Not if it is switched off, or is not on the screen."""

from fsmcheck.analysis.interpreter.run import Run
from fsmcheck.analysis.roles import hides_widgets
from fsmcheck.analysis.values import TRUE, Widget
from fsmcheck.analysis.worlds import World

# Memory loses these once a widget is shown, hidden or switched in a way that is not followed.
LAYOUT, SWITCHES = "layout", "switches"


def follows_layout(run: Run) -> bool:
    """Where nothing is ever hidden, every button counts as shown."""
    return run.one(hides_widgets, run.index) and LAYOUT not in run.memory.forgotten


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
