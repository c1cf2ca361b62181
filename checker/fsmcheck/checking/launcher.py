"""A `game.py` that only defines the game is checked as its `main.py` starts it."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from fsmcheck.analysis.locating import locate_state
from fsmcheck.analysis.program import Program
from fsmcheck.checking.script import Options, check_script
from fsmcheck.errors import InputError
from fsmcheck.machine import Machine
from fsmcheck.matching.wanted import wanted_by
from fsmcheck.results import Result
from fsmcheck.source import read_script
from fsmcheck.tables.model import Table

_LAUNCHERS = ("main.py", "__main__.py", "run.py", "start.py", "app.py")
_MOST_FOLDERS_UP = 2
_MOST_BESIDE = 20  # more files in one folder are a class's work, and not one project
_TEST_NAME = re.compile("test|^check(_|$)", re.IGNORECASE)


def check_as_started(script: Path, table: Table | None, options: Options) -> Result:
    """As `check_script`, which is all that a script that runs by itself needs."""
    alone = check_script(script, table, options)
    if not alone.findings or (alone.machine and (alone.machine.transitions or alone.machine.exits)):
        return alone
    for launcher in _launchers(script):
        if launcher != script and (variable := _state_in(script, launcher, table)):
            whole = check_script(launcher, table, options._replace(variable=variable))
            if whole.machine and _is_kept_in(alone.script, whole.machine):
                modules = tuple(module for module in whole.modules if module != alone.script)
                return whole._replace(script=alone.script, modules=modules, started_by=whole.script)
    return alone


def _launchers(script: Path) -> Iterator[Path]:
    folders = list(script.parents)[: _MOST_FOLDERS_UP + 1]
    yield from (folder / name for folder in folders for name in _LAUNCHERS)
    with suppress(OSError, InputError):
        if script.name not in _LAUNCHERS and b"__main__" not in read_script(script):
            yield from _only_importer(script)


def _only_importer(script: Path) -> list[Path]:
    """Beside it, if that is no test, and has no class that might stand in for the script's own."""
    beside = list(islice(script.parent.glob("*.py"), _MOST_BESIDE + 1))
    if len(beside) > _MOST_BESIDE:
        return []
    importing = rb"(?m)^[ \t]*(?:from|import) +%s\b" % re.escape(os.fsencode(script.stem))
    texts = {path: read_script(path) for path in beside if not _TEST_NAME.search(path.stem)}
    importers = [path for path, text in texts.items() if re.search(importing, text)]
    is_new = len(importers) == 1 and importers[0].name not in _LAUNCHERS
    return importers if is_new and not re.search(rb"(?m)^class ", texts[importers[0]]) else []


def _is_kept_in(script: str, machine: Machine) -> bool:
    """The launcher may start another game, whose variable has the same name."""
    places = (machine.holder.place, *(step.place for step in machine.transitions))
    return bool(machine.transitions) and any(place.file == script for place in places)


def _state_in(script: Path, launcher: Path, table: Table | None) -> str | None:
    """Its name, if the launcher imports `script`, and that sets or tests it."""
    with suppress(InputError, OSError, RecursionError):
        game = Program(launcher, read_script) if launcher.is_file() else None
        if game and any(source.path == str(script) for source in game.modules.values()):
            # With no table to name the states, the script itself shows which variable is meant.
            program = game if table else Program(script, read_script)
            _, focus = locate_state(program, wanted_by(table))
            lines = [*(w.statement for w in focus.symbol.writes), *focus.tests] if focus else []
            files = {program.place(line).file for line in lines}
            return focus.symbol.name if focus and str(script) in files else None
    return None
