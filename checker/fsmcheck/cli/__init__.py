"""The command line. Each command is a module here, imported only when it is used.

A command's module offers

    def configure(parser: ArgumentParser) -> None   # adds its arguments; `--lang` is there
    def run(arguments: Namespace) -> int            # returns the exit code

`run` is called in the user's language, with the settings in `arguments.settings`. It may raise
`UsageError`, `InputError` or `OSError`; each becomes a message and exit code 2. For `-o` and
`--force`, see `output.py`.
"""

import argparse
import atexit
import os
import sys
from collections.abc import Sequence
from contextlib import suppress

from fsmcheck.checking.garbage import collect_seldom

COMMANDS = {
    "explain": "say what a rule means, with an example",
    "init": "copy the example games and their tables into a new folder",
    "play": "run a pygame script with its diagram beside it",
    "new": "write a starter script for a table",
    "extract": "draft a table from a script or a Mermaid diagram",
    "diagram": "draw a table or a script as a state diagram",
    "worksheet": "make a worksheet for a table, for a browser or for paper",
    "grade": "mark a whole class, from the download of a learning platform",
    "bundle": "make one file that checks an assignment with nothing installed",
    "gradescope": "make an autograder for Gradescope",
}


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command line, and return its exit code."""
    from fsmcheck.cli.dispatch import Program

    return Program("fsmcheck", COMMANDS, default="check").run(argv)


def launch() -> int:
    """`main`, for a process that ends with it. Tidying up would take a sixth of a check."""
    codes: list[int] = []
    if COMMANDS.keys().isdisjoint(sys.argv):
        collect_seldom()
        # Python has no translations for argparse, and looking for them imports `locale`.
        vars(argparse)["_"] = lambda text: text
        atexit.register(_leave_at_once, codes)  # registered first, so it runs after the others
    codes.append(main())
    return codes[0]


def _leave_at_once(codes: list[int]) -> None:
    with suppress(OSError, ValueError):  # then Python ends in its usual way
        for stream in filter(None, (sys.stdout, sys.stderr)):
            stream.flush()
        if codes:
            os._exit(codes[0])
