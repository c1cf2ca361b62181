"""The verdict on one script."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from fsmcheck.findings import Finding
from fsmcheck.machine import Machine, Transition
from fsmcheck.tables.model import Row, Table

Status = Literal["verified", "assumed", "failed", "unknown"]


class RowResult(NamedTuple):
    row: Row
    status: Status


class Score(NamedTuple):
    """The sum behind a score: `met` of `total` (the rows and the initial state), less penalties."""

    met: int
    total: int
    penalties: tuple[tuple[str, float], ...] = ()  # a rule and its cost, for each error

    @property
    def value(self) -> float:
        lost = sum(cost for _, cost in self.penalties)
        return round(max(0.0, self.met / self.total - lost), 4)


class Result(NamedTuple):
    script: str
    passed: bool
    findings: tuple[Finding, ...] = ()
    table_path: str | None = None  # set for a bad table too
    table: Table | None = None
    machine: Machine | None = None
    rows: tuple[RowResult, ...] = ()
    initial_met: bool = False
    score: Score | None = None  # None without a table, or where a person must look
    state_names: Mapping[str, str] = {}  # the script's to the table's
    extra: tuple[Transition, ...] = ()  # changes that the table lacks, in the script's names
    modules: tuple[str, ...] = ()  # local modules that were read as part of the script
    started_by: str | None = None  # the `main.py` that it was read from, if it starts no game
    run: Literal["done", "cut-short", "not-run"] | None = None  # None without `--run`
