"""States that are objects: one class for each screen."""

from fsmcheck.analysis.facts import Mention
from fsmcheck.analysis.focus import overlap
from fsmcheck.analysis.interpreter.objects import class_value
from fsmcheck.analysis.interpreter.run import Run
from fsmcheck.analysis.labels import Label
from fsmcheck.analysis.values import Instance


def mention_unused_screens(run: Run) -> None:
    """A class for one of the table's states is that state, even if nothing leads to it."""
    shown = {m.value.of for m in run.facts.mentions if isinstance(m.value, Instance)}
    classes = {made.scope for made in shown if made and made.scope}
    methods = {name for scope in classes for above in scope.lineage() for name in above.methods}
    labels = {Label(scope.name) for scope in classes}
    for scope in run.index.scopes.values() if classes else ():
        more = labels | {Label(scope.name)}
        is_alike = scope.is_class and not methods.isdisjoint(scope.methods.keys() - {"__init__"})
        is_alike |= scope.inherits("View") and any(other.inherits("View") for other in classes)
        if is_alike and overlap(more, run.wanted) > overlap(labels, run.wanted):
            labels = more
            made = class_value(run, scope)
            screen = Instance(made)
            run.instances.setdefault(made, {})[screen] = None
            run.facts.mentions[Mention(screen, False, scope.node)] = None
