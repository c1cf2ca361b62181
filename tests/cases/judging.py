"""Check a case's script, and hold the verdict against what the case expects."""

import re
from importlib import import_module
from pathlib import Path
from unittest.mock import patch

import pytest

from fsmcheck.checking.needs import is_needed
from fsmcheck.checking.script import Options, check_script
from fsmcheck.reports.finding import format_finding
from fsmcheck.tables import parse_table
from tests.cases.reading import read_cases

_EXPECT = re.compile(r"# expect: ([a-z, -]+)")


def each_case_beside(test_file):
    """Parametrize `case` over the `.cases` files in a test's folder."""
    return pytest.mark.parametrize(
        "case",
        [
            pytest.param(case, id=f"{path.stem}: {case.name}")
            for path in sorted(Path(test_file).parent.glob("*.cases"))
            for case in read_cases(path)
        ],
    )


def verdict(case, folder):
    for name, text in case.files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text + "\n", encoding="utf-8")
    words = set(case.words("options"))
    options = Options(
        strict="strict" in words,
        ignore=frozenset(words - {"strict", "no-comments"}),
        ignore_comments="no-comments" not in words,
    )
    table = parse_table(case.table, "game.yaml") if case.table else None
    with patch("fsmcheck.checking.script.is_needed", _is_needed_or_silent):
        return check_script(folder / "game.py", table, options)


def _is_needed_or_silent(rule, facts):
    """A rule that grows past its entry in `checking/needs.py` fails here, on its own new case."""
    if is_needed(rule, facts):
        return True
    check = import_module(f"fsmcheck.rules.{rule.replace('-', '_')}").check
    assert not list(check(facts)), f"`{rule}` has a finding, and `needs.py` leaves it unasked"
    return False


def judge(case, folder):
    result = verdict(case, folder)
    texts = [format_finding(finding) for finding in result.findings]
    report = "\n\n".join(texts)
    expected, found = _expected(case), _found(case, result)
    for aspect, wanted in expected.items():
        assert found[aspect] == wanted, f"{aspect}: {found[aspect]}, not {wanted}\n\n{report}"
    advice = " ".join(f"{f.message} {f.hint} {f.try_it}" for f in result.findings)
    advice += " ".join(note.text for finding in result.findings for note in finding.notes)
    for word in case.words("says"):
        assert word in advice, f"no word of {word}\n\n{report}"
    for word in case.words("never"):
        assert word not in advice, f"a word of {word}\n\n{report}"
    for finding, text in zip(result.findings, texts, strict=True):
        assert finding.hint, f"no fix\n\n{text}"
        assert len(text.splitlines()) <= 15, f"too long\n\n{text}"


def _expected(case):
    findings = [
        f"{rule} {name}:{number}"
        for name, text in case.files.items()
        for number, line in enumerate(text.splitlines(), 1)
        for rules in _EXPECT.findall(line)
        for rule in rules.replace(",", " ").split()
    ] + case.words("anywhere")
    expected = {"findings": sorted(findings)}
    if case.table and not findings:
        rows = parse_table(case.table, "game.yaml").rows
        expected |= {"rows": ["verified"] * len(rows), "score": 1}
    if rows := case.words("rows"):
        expected["rows"] = rows
    if score := case.text("score"):
        expected["score"] = None if score == "none" else float(score)
    if "edges" in case.sections:
        expected["edges"] = sorted(case.words("edges"))
    return expected


def _found(case, result):
    folder = Path(result.script).parent
    transitions = result.machine.transitions if result.machine else ()
    return {
        "findings": sorted(
            finding.rule
            if finding.rule in case.words("anywhere")
            else f"{finding.rule} {_spot(finding.place, folder)}"
            for finding in result.findings
        ),
        "rows": [row.status for row in result.rows],
        "score": result.score.value if result.score else None,
        "edges": sorted({f"{step.source}>{step.target}" for step in transitions}),
    }


def _spot(place, folder):
    return f"{Path(place.file).relative_to(folder).as_posix()}:{place.line}"
