"""The processes behind `map_in_workers`.

The standard library's pools lose every item when one crashes, and on Windows they run the
caller's own main script again in each worker. These are plain child processes that trade pickles.
"""

import faulthandler
import gc
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import chain
from queue import SimpleQueue
from typing import Any, NamedTuple

from fsmcheck.checking.garbage import collect_seldom
from fsmcheck.language import current_language, say, speaking

_START = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"
_LARGEST_BATCH = 16
_GONE = (OSError, EOFError, ValueError, pickle.UnpicklingError)


class Failed(NamedTuple):
    reason: str


class NotRun:
    """No process could be started, as on some locked-down computers."""


class Pool:
    def __init__(self, function: Callable[[Any], Any], size: int, seconds: float) -> None:
        orders = pickle.dumps((function, current_language(), seconds))
        crashed = Failed(say("It made Python crash, or it took too long."))
        self._workers = [_Worker(orders, crashed) for _ in range(size)]
        self._idle: SimpleQueue[_Worker] = SimpleQueue()
        for worker in self._workers:
            self._idle.put(worker)
        self._threads = ThreadPoolExecutor(size)

    def __enter__(self) -> "Pool":
        return self

    def __exit__(self, *details: object) -> None:
        for worker in self._workers:
            worker.retire()
        self._threads.shutdown(cancel_futures=True)
        for worker in self._workers:
            worker.stop()

    def map(self, items: Sequence[Any]) -> Iterator[Any]:
        """For each item, its answer, a `Failed` or a `NotRun`."""
        size = max(1, min(_LARGEST_BATCH, len(items) // (8 * len(self._workers))))
        batches = (items[at : at + size] for at in range(0, len(items), size))
        return chain.from_iterable(self._threads.map(self._run, batches))

    def _run(self, batch: Sequence[Any]) -> list[Any]:
        worker = self._idle.get()
        try:
            return worker.run(batch)
        finally:
            self._idle.put(worker)


class _Worker:
    """One child process at a time: another takes its place when it dies."""

    def __init__(self, orders: bytes, crashed: Failed) -> None:
        self._orders = orders
        self._crashed = crashed
        self._process: subprocess.Popen[bytes] | None = None
        self._retired = False
        self._starting = threading.Lock()

    def run(self, batch: Sequence[Any]) -> list[Any]:
        outcomes: list[Any] = []
        while (rest := batch[len(outcomes) :]) and (self._process or self._start()):
            try:
                self._send(pickle.dumps(rest))
                for _ in rest:
                    outcomes.append(self._receive())
            except _GONE:
                outcomes.append(self._crashed)
                self.stop()
        return outcomes + [NotRun() for _ in rest]

    def retire(self) -> None:
        """End the work, from any thread."""
        with self._starting:
            self._retired = True
            if process := self._process:
                process.kill()

    def stop(self) -> None:
        if process := self._process:
            self._process = None
            with suppress(OSError), process:
                process.kill()

    def _start(self) -> bool:
        try:
            with self._starting:
                if self._retired:
                    return False
                self._process = subprocess.Popen(
                    [sys.executable, "-c", _START, *filter(None, sys.path)],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.DEVNULL,
                )
            self._send(self._orders)
            self._receive()
        except _GONE:
            self.retire()
            self.stop()
        return not self._retired

    def _send(self, data: bytes) -> None:
        assert self._process and self._process.stdin
        self._process.stdin.write(data)
        self._process.stdin.flush()

    def _receive(self) -> Any:
        assert self._process and self._process.stdout
        return pickle.load(self._process.stdout)


def serve() -> None:
    """A worker's life. It ends with an `EOFError` when its parent is gone."""
    requests, replies = sys.stdin.buffer, sys.stdout.buffer
    sys.stdout = sys.stderr  # A stray print must not end up among the pickles.

    def reply(answer: object) -> None:
        replies.write(pickle.dumps(answer))
        replies.flush()

    function, language, seconds = pickle.load(requests)
    collect_seldom()  # Collecting after each item is cheaper than in the middle of one.
    reply("ready")
    with speaking(language):
        while True:
            for item in pickle.load(requests):
                # Unlike a thread or a signal, this also ends a hang inside Python's parser.
                faulthandler.dump_traceback_later(seconds, exit=True)
                try:
                    answer = function(item)
                except Exception as error:
                    answer = Failed(repr(error))
                faulthandler.cancel_dump_traceback_later()
                reply(answer)
                gc.collect(0)
