"""Reading a script for its machine, where its mistakes are not the point."""

from pathlib import Path

from fsmcheck.checking.launcher import check_as_started
from fsmcheck.checking.script import Options
from fsmcheck.errors import InputError, UsageError
from fsmcheck.files import SCRIPT_SUFFIXES
from fsmcheck.language import say
from fsmcheck.results import Result
from fsmcheck.tables import Table


def is_script(path: Path) -> bool:
    return any(suffix.lower() in SCRIPT_SUFFIXES for suffix in path.suffixes[-2:])


def read_result(path: Path, table: Table | None) -> Result:
    """Raises `InputError` for a script that cannot be read at all."""
    result = check_as_started(path, table, Options(ignore_comments=False))
    if unreadable := [finding for finding in result.findings if finding.rule == "syntax-error"]:
        raise InputError(*unreadable)
    return result


def no_machine(result: Result) -> UsageError:
    reasons = [finding.message for finding in result.findings if finding.rule == "boolean-flags"]
    nothing = say("No variable that holds a state was found in {file}.", file=result.script)
    return UsageError("\n".join([nothing, *reasons, *doubts_about(result)]))


def doubts_about(result: Result) -> list[str]:
    """Why transitions may be absent from what was read."""
    return [
        say(
            "Transitions may be absent, because of line {line}: {reason}",
            line=finding.place.line,
            reason=finding.message,
        )
        for finding in result.findings
        if finding.rule == "cannot-analyze"
    ]
