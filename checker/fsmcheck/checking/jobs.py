"""One script's share of a run: its table, its options, and the result that comes of them."""

from pathlib import Path
from typing import NamedTuple

from fsmcheck.checking.launcher import check_as_started
from fsmcheck.checking.script import Options
from fsmcheck.errors import InputError
from fsmcheck.findings import Finding, Place
from fsmcheck.language import say
from fsmcheck.results import Result
from fsmcheck.tables import Table, load_table


class Job(NamedTuple):
    script: Path
    options: Options
    table: Path | None
    no_table: Finding | None = None  # why there is none


class Checker:
    """Does jobs, in this process or as a worker's copy, reading a shared table only once."""

    def __init__(self, table: Table | None = None) -> None:
        # Only the last table is kept: scripts that share one come one after another.
        self._table_path = Path(table.path) if table else None
        self._table: Table | InputError | None = table

    def __call__(self, job: Job) -> Result:
        if job.table is None:
            return _without_table(job)
        table = self._load(job.table)
        if isinstance(table, InputError):
            return Result(str(job.script), False, table.findings, table_path=str(job.table))
        # The table stays behind, or a large one would be copied out of a worker for each script.
        return check_as_started(job.script, table, job.options)._replace(table=None)

    def _load(self, path: Path) -> Table | InputError:
        if self._table is None or path != self._table_path:
            try:
                self._table = load_table(path)
            except InputError as error:
                self._table = error
            self._table_path = path
        return self._table


def gave_up(job: Job, reason: str) -> Result:
    """The result for a script that the checker itself could not get through."""
    finding = Finding(
        "cannot-analyze",
        "error",
        Place(str(job.script)),
        say("The checker could not get through this script: {reason}", reason=reason),
        say("This may not be your mistake. Show the script to your teacher."),
    )
    return Result(str(job.script), False, (finding,), str(job.table) if job.table else None)


def _without_table(job: Job) -> Result:
    result = check_as_started(job.script, None, job.options)
    if job.no_table is None or any(f.rule == "syntax-error" for f in result.findings):
        return result
    fails = job.no_table.severity == "error" or job.options.strict
    findings = (*result.findings, job.no_table)
    return result._replace(findings=findings, passed=result.passed and not fails)
