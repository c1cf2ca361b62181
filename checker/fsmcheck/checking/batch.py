"""Check everything at some paths."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from fsmcheck.checking.discovery import expand_wildcards, find_scripts
from fsmcheck.checking.jobs import Checker, Job, gave_up
from fsmcheck.checking.script import Options
from fsmcheck.checking.settings import Settings, settings_for
from fsmcheck.checking.workers import map_in_workers
from fsmcheck.errors import UsageError
from fsmcheck.language import say
from fsmcheck.results import Result
from fsmcheck.tables import Table
from fsmcheck.tables.locate import TableLocator

Watcher = Callable[[Iterable[Result], int], Iterable[Result]]


class Request(NamedTuple):
    paths: Sequence[Path]
    table: Path | Table | None = None
    tables: Path | None = None
    strict: bool | None = None  # None leaves it to the settings
    ignore: frozenset[str] = frozenset()  # on top of the settings'
    isolated: bool = False  # disregard settings and `ignore` comments
    follow_up: Callable[[Result, Options], Result] | None = None  # for each result, in this process


class Batch(NamedTuple):
    results: list[Result]  # with `table_path`, but without `table`
    errors: list[str]  # what was wrong with the call

    @property
    def exit_code(self) -> int:
        rules = (finding.rule for result in self.results for finding in result.findings)
        if self.errors or "bad-table" in rules:
            return 2
        return 0 if all(result.passed for result in self.results) else 1


def check_paths(request: Request, watch: Watcher = lambda results, total: results) -> Batch:
    """`watch` is handed the results as they come, and how many there will be."""
    errors: list[str] = []
    jobs = plan(request, errors)
    checker = Checker(request.table if isinstance(request.table, Table) else None)
    results = _without_modules(list(watch(map_in_workers(checker, jobs, gave_up), len(jobs))))
    if follow_up := request.follow_up:
        options = {str(job.script): job.options for job in jobs}
        results = list(watch((follow_up(r, options[r.script]) for r in results), len(results)))
    return Batch(results, errors)


def plan(request: Request, errors: list[str]) -> list[Job]:
    """A job for each script. A path that leads to none adds to `errors`."""
    if request.table is not None and request.tables is not None:
        raise UsageError(say("Name a table or a folder of tables, but not both."))
    if request.tables is not None and not os.path.isdir(request.tables):
        raise UsageError(say("There is no folder called {folder}.", folder=request.tables))
    found = list({_identity(s): (s, rules) for s, rules in _scripts(request, errors)}.values())
    if not found and not errors:
        names = ", ".join(map(str, request.paths))
        errors.append(say("No Python script was found in {folder}.", folder=names))
    named_alone = len(found) == 1 and not any(map(os.path.isdir, request.paths))
    given = Path(request.table.path) if isinstance(request.table, Table) else request.table
    locator = TableLocator(request.tables)

    def job(script: Path, settings: Settings) -> Job:
        options = Options(
            strict=settings.strict if request.strict is None else request.strict,
            ignore=settings.ignore | request.ignore,
            ignore_comments=not request.isolated,
        )
        if given is not None:
            return Job(script, options, given)
        located = locator.locate(script, named_alone=named_alone)
        ignored = "no-table" in options.ignore and located.outcome != "ambiguous"
        return Job(script, options, located.table, None if ignored else located.finding(script))

    return [job(script, settings) for script, settings in found]


def _scripts(request: Request, errors: list[str]) -> Iterator[tuple[Path, Settings]]:
    @cache
    def settings_in(folder: Path) -> Settings:
        return Settings() if request.isolated else settings_for(folder)

    for pattern in request.paths:
        for path in expand_wildcards(pattern):
            settings = settings_in(path if os.path.isdir(path) else path.parent)
            for script in find_scripts(path, settings, errors):
                yield script, settings


def _without_modules(results: list[Result]) -> list[Result]:
    """Leave out a module that was read as part of a script, unless it has a table of its own."""
    modules = {result.script: set(map(_identity, result.modules)) for result in results}
    imported = set().union(*modules.values())
    if not imported:
        return results
    covered: set[tuple[str, str | None]] = set()
    kept: set[str] = set()
    # Importers go first. Of scripts that import each other, the one most like the game is kept.
    order = sorted(
        results,
        key=lambda r: (_identity(r.script) in imported, r.table_path is None, r.machine is None),
    )
    for result in order:
        if (_identity(result.script), result.table_path) not in covered:
            kept.add(result.script)
            for module in modules[result.script]:
                covered |= {(module, None), (module, result.table_path)}
    return _without_launchers([result for result in results if result.script in kept])


def _without_launchers(results: list[Result]) -> list[Result]:
    """Leave out a `main.py` with no table, of which the game's own result tells all."""
    games: dict[str, list[Result]] = {}
    for result in results:
        if result.started_by:
            games.setdefault(_identity(result.started_by), []).append(result)
    return [r for r in results if not _only_starts(r, games.get(_identity(r.script), []))]


def _only_starts(launcher: Result, games: list[Result]) -> bool:
    holders = ({r.machine.holder for r in (launcher, game) if r.machine} for game in games)
    return not launcher.table_path and any(len(some) == 1 for some in holders)


def _identity(path: Path | str) -> str:
    return os.path.normcase(os.path.abspath(path))
