"""Check one script: analyse it, compare it with its table, and ask every rule."""

import re
from collections.abc import Callable, Iterable
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from fsmcheck.analysis.analysing import analyse
from fsmcheck.analysis.flags import find_phase_flags
from fsmcheck.analysis.focus import Wanted, boolean_candidates, overlap
from fsmcheck.analysis.labels import Label
from fsmcheck.analysis.locating import locate_state
from fsmcheck.analysis.program import MAIN, Program, Reader
from fsmcheck.checking.depth import with_room_to_recurse
from fsmcheck.checking.garbage import collecting_afterwards
from fsmcheck.checking.needs import is_needed
from fsmcheck.errors import InputError
from fsmcheck.findings import Finding, Place
from fsmcheck.language import say
from fsmcheck.matching.comparison import Comparison
from fsmcheck.matching.score import score_for
from fsmcheck.matching.states import Pairing
from fsmcheck.matching.wanted import wanted_by
from fsmcheck.results import Result, RowResult, Status
from fsmcheck.rule_names import RULE_NAMES
from fsmcheck.rules.case import Case
from fsmcheck.source import read_script
from fsmcheck.tables.model import Row, Table

Check = Callable[[Case], Iterable[Finding]]

# Slips of the pen, which these rules know how to mend. They are asked first.
_SLIPS = ("missing-global", "comparison-as-statement", "always-true", "state-typo")
_ABOUT_INPUT = ("syntax-error", "bad-table", "no-table", "run-failed")  # reported elsewhere
_DISAGREEMENTS = (
    *("missing-transition", "extra-transition", "wrong-target", "wrong-event", "wrong-initial"),
    *("missing-state", "renamed-state", "missing-action", "stray-action", "no-state-variable"),
)
_MOST_ROUNDS_OF_MENDING = 3
_MOST_BOOLEANS_TRIED = 6
_IGNORE_COMMENT = r"#\s*fsmcheck:\s*ignore\[([^\]]*)\](?!['\"])"


class Options(NamedTuple):
    strict: bool = False
    ignore: frozenset[str] = frozenset()
    ignore_comments: bool = True  # False: `# fsmcheck: ignore[...]` silences nothing
    variable: str | None = None  # the state, where no table tells


_USUAL = Options()


def check_script(
    path: Path,
    table: Table | None,
    options: Options = _USUAL,
    read: Reader = read_script,
) -> Result:
    """Never raises for a bad script. `read` raises OSError where there is no such file."""
    try:
        with collecting_afterwards():
            return with_room_to_recurse(lambda: _check_twice(path, read, table, options))
    except InputError as error:
        findings = error.findings
    except RecursionError:
        message = say("This script is nested too deeply to follow.")
        hint = say("Split its longest expression or chain of calls into smaller ones.")
        findings = (Finding("cannot-analyze", "error", Place(str(path)), message, hint),)
    return _unread(path, table, options, findings)


def _check_twice(path: Path, read: Reader, table: Table | None, options: Options) -> Result:
    """The verdict is that with `game_over()` written out at each of its calls.

    If the code as it stands fails too, its findings are better: there the calls share one line.
    """
    program = Program(path, read)
    result = _check(program, table, options)
    if program.has_shared_steps and _has_error(result):
        as_it_stands = _check(Program(path, read, keeps_shared_steps=True), table, options)
        return as_it_stands if _has_error(as_it_stands) else result
    return result


def _has_error(result: Result) -> bool:
    return any(finding.severity == "error" for finding in result.findings)


def _unread(
    path: Path, table: Table | None, options: Options, findings: tuple[Finding, ...]
) -> Result:
    if table is None:
        findings = tuple(
            f._replace(severity="warning") if f.rule == "cannot-analyze" else f for f in findings
        )
    rows = tuple(RowResult(row, "unknown") for row in table.rows) if table else ()
    passed = passes(findings, options)
    return Result(str(path), passed, findings, table.path if table else None, table, rows=rows)


def passes(findings: Iterable[Finding], options: Options) -> bool:
    return not any(options.strict or finding.severity == "error" for finding in findings)


@cache
def _checks(rules: tuple[str, ...]) -> list[Check]:
    return [import_module(f"fsmcheck.rules.{rule.replace('-', '_')}").check for rule in rules]


def _ask(rules: tuple[str, ...], case: Case) -> list[Finding]:
    needed = tuple([rule for rule in rules if is_needed(rule, case)])
    return [finding for check in _checks(needed) for finding in check(case)]


def _other_rules(case: Case) -> tuple[str, ...]:
    """A script that agrees with its table is checked sooner without the rules about that."""
    agrees = case.comparison is not None and case.comparison.agrees()
    left_out = _SLIPS + _ABOUT_INPUT + (_DISAGREEMENTS if agrees else ())
    return tuple([rule for rule in RULE_NAMES if rule not in left_out])


def _check(program: Program, table: Table | None, options: Options) -> Result:
    written = _case(program, table, options)
    machine = written.analysis.machine  # before any mending changes the tree under it
    meant, mended, slips = _mend(written, options)
    comparison = _as_written(written, meant)
    statuses = _statuses(table, comparison, meant)
    found = slips + _ask(_other_rules(meant), meant)
    if mended:
        otherwise = _statuses(table, meant.comparison, meant)
        lost = tuple(row for row in statuses if statuses[row] == "failed" != otherwise[row])
        mended = [slip._replace(rows=lost) for slip in mended if not is_silenced(slip, options)]
        if lost and not mended:  # silencing a slip does not bring back the rows that it cost
            found += _ask(("missing-transition",), Case(written.analysis, table, comparison, False))
    # A finding that is silenced hides no others.
    found = [finding for finding in found if not is_silenced(finding, options)]
    if found:
        from fsmcheck.checking.triage import triage

        found = triage(meant, found, mended)
    findings = sorted(found + mended, key=lambda finding: finding.place)
    if program.moved and findings:
        from fsmcheck.checking.triage import once_for_all_copies

        findings = once_for_all_copies(program, findings)
    rows = tuple(RowResult(row, status) for row, status in statuses.items())
    initial_met = bool(comparison and comparison.initial_met)
    return Result(
        script=program.main.path,
        passed=passes(findings, options),
        findings=tuple(findings),
        table_path=table.path if table else None,
        table=table,
        machine=machine,
        rows=rows,
        initial_met=initial_met,
        score=score_for(table, rows, findings, initial_met) if table else None,
        state_names=comparison.names if comparison else {},
        extra=tuple(map(written.analysis.transition, comparison.extra_ways()))
        if comparison
        else (),
        modules=tuple(source.path for name, source in program.modules.items() if name != MAIN),
    )


def _mend(case: Case, options: Options) -> tuple[Case, list[Finding], list[Finding]]:
    """The script as it was meant; the slips that were mended for that; and those that remain."""
    mended: list[Finding] = []
    slips = _ask(_SLIPS, case)
    for _ in range(_MOST_ROUNDS_OF_MENDING):
        if not case.repairs:
            break
        for repair in case.repairs:
            repair()
        case.program.forget_nodes()
        mended += [slip for slip in slips if slip not in mended]
        case = _case(case.program, case.table, options)
        slips = _ask(_SLIPS, case)
    return case, [slip for slip in mended if slip not in slips], slips


def _case(program: Program, table: Table | None, options: Options) -> Case:
    wanted = wanted_by(table) if table else Wanted(variable=options.variable)
    index, focus = locate_state(program, wanted)
    candidates = [focus]
    if table and _fits_a_boolean(table) and not table.variable:
        if focus is None or overlap(focus.labels, wanted) < 2:
            candidates += boolean_candidates(index)[:_MOST_BOOLEANS_TRIED]
    cases = []
    for candidate in candidates:
        analysis = analyse(index, candidate, wanted)
        comparison = Comparison(analysis, table) if table and analysis.states else None
        cases.append(Case(analysis, table, comparison, options.strict))
    if focus and cases[0].comparison and not overlap(focus.labels, wanted) and not wanted.variable:
        if _is_something_else(cases[0].comparison):
            cases[0] = Case(analyse(index, None, wanted), table, None, options.strict)
    return max(cases, key=lambda case: _fit(case, wanted)) if cases[1:] else cases[0]


def _fit(case: Case, wanted: Wanted) -> float:
    """A boolean that bears a state's name has a start on the others."""
    name = case.analysis.focus.symbol.name if case.analysis.focus else ""
    return case.comparison.fit() + 0.5 * overlap({Label(name)}, wanted) if case.comparison else 0


def _fits_a_boolean(table: Table) -> bool:
    return len(table.states) == 2 or len(table.states.keys() - {table.exit}) == 2


def _is_something_else(comparison: Comparison) -> bool:
    """A direction, or the like: nothing fits, or only by chance while booleans hold the state."""
    if "verified" in comparison.status.values():
        return False
    fits = comparison.met_by or comparison.pairing.unclear
    return not fits or find_phase_flags(comparison.analysis.index) is not None


def _as_written(written: Case, meant: Case) -> Comparison | None:
    """The rows are judged by what the script does, with the states paired as it meant them."""
    if written is meant or not (written.comparison and meant.comparison and written.table):
        return written.comparison
    return Comparison(written.analysis, written.table, Pairing(meant.comparison.names, ()))


def _statuses(table: Table | None, comparison: Comparison | None, meant: Case) -> dict[Row, Status]:
    if table is None:
        return {}
    if comparison is None:
        return dict.fromkeys(table.rows, "unknown" if meant.analysis.doubts else "failed")
    # What is unknown only because of a slip has been explained by it.
    known = meant.comparison.status if meant.comparison else {}
    return {
        row: "failed"
        if comparison.status[row] == "unknown" != known.get(row)
        else comparison.status[row]
        for row in table.rows
    }


def is_silenced(finding: Finding, options: Options) -> bool:
    if finding.rule in options.ignore:
        return True
    comment = re.search(_IGNORE_COMMENT, finding.code) if options.ignore_comments else None
    return comment is not None and finding.rule in re.split(r"[\s,]+", comment.group(1))
