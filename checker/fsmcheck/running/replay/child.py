"""The child process. It takes its orders from a scratch folder, and leaves its record there."""

import faulthandler
import os
import pickle
from _thread import start_new_thread
from pathlib import Path
from time import monotonic, sleep
from typing import BinaryIO

from fsmcheck.running.replay.confinement import confine
from fsmcheck.running.replay.disk import Disk
from fsmcheck.running.replay.explore import Explorer
from fsmcheck.running.replay.process import LAST_WORDS, ORDERS, RECORD, STEPS
from fsmcheck.running.replay.record import Orders, Record, Step
from fsmcheck.running.replay.stage import Theatre
from fsmcheck.running.replay.survey import needs_pixels
from fsmcheck.running.rewriting import Rewriter
from fsmcheck.running.watching import Stop

_REWIND_EVERY = 0.2  # seconds
_HEAD_START = 0.5  # of the watching thread on `faulthandler`


class _Alarm:
    """Ends the process, and says where it was, if frames stop.

    `faulthandler`'s own timer needs no GIL, and so also ends `9**9**9**9`. But it reads the stack
    while that changes, and may lose the line, so a thread has the first try.
    """

    def __init__(self, seconds: float, file: BinaryIO) -> None:
        self._seconds, self._file = seconds, file
        self._wound = -_REWIND_EVERY
        faulthandler.enable(file)
        self.wind()
        start_new_thread(self._watch, ())  # one that the script's `threading` does not list

    def wind(self) -> None:
        if monotonic() - self._wound > _REWIND_EVERY:
            self._wound = monotonic()
            seconds = self._seconds + _HEAD_START
            faulthandler.dump_traceback_later(seconds, file=self._file, exit=True)

    def _watch(self) -> None:
        while (left := self._wound + self._seconds - monotonic()) > 0:
            sleep(left)
        os.write(self._file.fileno(), b"Timeout\n")
        faulthandler.dump_traceback(self._file)
        os._exit(1)


def serve(folder: str) -> None:
    scratch = Path(folder)
    orders: Orders = pickle.loads((scratch / ORDERS).read_bytes())
    subject, limits = orders.subject, orders.limits
    try:
        rewriter = Rewriter(subject)
    except RecursionError:  # Nested too deeply to watch, so it is not run.
        (scratch / RECORD).write_bytes(pickle.dumps(Record()))
        return
    confine(limits.megabytes)
    with open(scratch / LAST_WORDS, "wb") as last_words, open(scratch / STEPS, "wb", 0) as trail:

        def leave_trail(steps: tuple[Step, ...]) -> None:
            trail.seek(0)
            trail.write(pickle.dumps(steps))

        alarm, end = _Alarm(limits.frame_seconds, last_words), monotonic() + limits.seconds

        def on_frame() -> None:
            alarm.wind()
            if monotonic() > end:
                raise Stop

        pixels = needs_pixels(subject)
        theatre = Theatre(subject, rewriter, Disk(scratch), pixels, on_frame, leave_trail)
        explorer = Explorer(orders, theatre, lambda: monotonic() < end)
        explorer.explore()
        (scratch / RECORD).write_bytes(pickle.dumps(explorer.record))
    os._exit(0)  # without waiting for the script's threads
