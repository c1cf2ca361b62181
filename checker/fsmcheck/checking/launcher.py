"""A `game.py` that only defines the game is checked as the `main.py` beside it starts it."""

from pathlib import Path

from fsmcheck.analysis.locating import locate_state
from fsmcheck.analysis.program import Program
from fsmcheck.checking.script import Options, check_script
from fsmcheck.errors import InputError
from fsmcheck.matching.wanted import wanted_by
from fsmcheck.results import Result
from fsmcheck.source import read_script
from fsmcheck.tables.model import Table

_LAUNCHERS = ("main.py", "__main__.py", "run.py", "start.py", "app.py")


def check_as_started(script: Path, table: Table | None, options: Options) -> Result:
    """As `check_script`, which is all that a script that runs by itself needs."""
    alone = check_script(script, table, options)
    if not alone.findings or (alone.machine and (alone.machine.transitions or alone.machine.exits)):
        return alone
    beside = (script.with_name(name) for name in _LAUNCHERS if name != script.name)
    launcher = next((path for path in beside if _imports(path, script)), None)
    variable = launcher and _own_state(script, table)
    if not (launcher and variable):
        return alone
    whole = check_script(launcher, table, options._replace(variable=None if table else variable))
    if not (whole.machine and whole.machine.transitions):
        return alone
    modules = tuple(module for module in whole.modules if module != str(script))
    return whole._replace(script=alone.script, modules=modules, started_by=str(launcher))


def _imports(launcher: Path, script: Path) -> bool:
    try:
        return launcher.is_file() and script.stem in Program(launcher, read_script).modules
    except (InputError, OSError, RecursionError):
        return False


def _own_state(script: Path, table: Table | None) -> str | None:
    """Its name, if this very file tests it. A module of sprites or settings is not the game."""
    try:
        program = Program(script, read_script)
        _, focus = locate_state(program, wanted_by(table))
    except (InputError, RecursionError):
        return None
    is_own = focus and any(program.source_of(test) is program.main for test in focus.tests)
    return focus.symbol.name if focus and is_own else None
