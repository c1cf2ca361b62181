"""Python's collector walks all that a check holds, again and again, and finds nothing to free."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


def collect_seldom() -> None:
    """Only for a process that is ours alone."""
    gc.set_threshold(200_000)


@contextmanager
def collecting_afterwards() -> Iterator[None]:
    if not gc.isenabled():
        yield
        return
    gc.disable()
    try:
        yield
    finally:
        gc.enable()
