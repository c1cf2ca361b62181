"""A dict has each key once, and a set each member."""

from fsmcheck.analysis.interpreter.run import Run
from fsmcheck.analysis.values import Class, Const, InputName, Items, Unknown, Value


def without_repeated_keys(run: Run, entries: Items) -> Items:
    """As in Python, the later value counts, in the earlier one's place."""
    if entries.vague:
        return entries
    by_key = {_identity(e.items[0] if isinstance(e, Items) else e): e for e in entries.items}
    return run.items(tuple(by_key.values()))


def as_set(run: Run, items: Items) -> Items:
    """Its size is not known where two of its members may be equal."""
    distinct = tuple({_identity(item): item for item in items.items}.values())
    unknown = (item for item in distinct if isinstance(item, Unknown) and not item.undefined)
    may_repeat = len(distinct) > 1 and any(unknown)
    return run.items(distinct, items.vague or may_repeat)


def are_equal(one: Value, other: Value) -> bool:
    return _identity(one) == _identity(other)


def _identity(value: Value) -> object:
    """Equal for two values that are known to be equal."""
    if isinstance(value, Items):
        return tuple(map(_identity, value.items))
    if isinstance(value, Const):
        return value.value
    return value if isinstance(value, (InputName, Class)) else object()
