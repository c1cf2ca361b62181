"""The public `check`, and through it the whole way from paths to results."""

from pathlib import Path

import pytest

import fsmcheck
from tests.command_line import EXCUSED, LAMP, LAMP_TABLE, WITH_WARNING, WRONG_KEY, lay_out


@pytest.fixture
def check(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def check(files, *paths, **options):
        lay_out(tmp_path, files)
        return fsmcheck.check(*(paths or ["."]), **options)

    return check


def rules(report):
    return {Path(r.script).name: [finding.rule for finding in r.findings] for r in report.results}


def test_a_right_script_passes(check):
    report = check({"examples/01_lamp.py": LAMP, "tables/lamp.yaml": LAMP_TABLE}, "examples")
    report.assert_passed()
    assert report
    assert (report.exit_code, report.results[0].score.value) == (0, 1)


def test_a_failed_assertion_reads_well(check):
    report = check({"lamp.py": WRONG_KEY, "lamp.yaml": LAMP_TABLE})
    assert not report
    assert report.exit_code == 1
    assert "wrong-event at line" in repr(report)
    with pytest.raises(AssertionError, match=r"error\[wrong-event\] lamp.py:\d+"):
        report.assert_passed()


@pytest.mark.parametrize(
    ("files", "strict", "severity", "exit_code"),
    [
        ({}, False, "warning", 0),
        ({}, True, "warning", 1),
        ({"tables/other.yaml": LAMP_TABLE}, False, "error", 1),
        ({"tables/lamp.yaml": LAMP_TABLE, "lamp.yml": LAMP_TABLE}, False, "error", 1),
    ],
)
def test_a_script_without_a_table_says_so(check, files, strict, severity, exit_code):
    report = check({"lamp.py": LAMP} | files, strict=strict)
    assert [(f.rule, f.severity) for f in report.findings] == [("no-table", severity)]
    assert report.exit_code == exit_code
    assert "Not compared with a table." in str(report)


def test_ignoring_no_table_does_not_hide_a_choice_between_two(check):
    files = {"lamp.py": LAMP, "lamp.yaml": LAMP_TABLE, "lamp.yml": LAMP_TABLE, "free.py": LAMP}
    assert rules(check(files, ignore=["no-table"])) == {"lamp.py": ["no-table"], "free.py": []}


def test_only_a_script_named_alone_takes_the_only_table_beside_it(check):
    files = {"mine.py": LAMP, "week3.yaml": LAMP_TABLE}
    assert check(files, "mine.py").results[0].table_path == "week3.yaml"
    assert check(files, ".").results[0].table_path is None


def test_bad_input_does_not_stop_the_other_files(check):
    files = {"good.py": LAMP, "good.yaml": LAMP_TABLE, "bad.py": LAMP, "bad.yaml": "initial: ["}
    report = check(files | {"typo.py": "if x\n", "photo.py": b"\x89PNG\0\1\2"}, "gone.py", ".")
    assert rules(report) == {
        "good.py": [],
        "bad.py": ["bad-table"],
        "typo.py": ["syntax-error"],
        "photo.py": ["syntax-error"],
    }
    assert [r.script for r in report.results if r.passed] == ["good.py"]
    assert "gone.py" in report.errors[0]
    assert report.exit_code == 2


def test_a_shared_bad_table_fails_each_script_and_is_told_once(check):
    report = check({"a.py": LAMP, "b.py": LAMP, "t.yaml": "initial: ["}, table="t.yaml")
    assert rules(report) == {"a.py": ["bad-table"], "b.py": ["bad-table"]}
    assert str(report).count("error[bad-table]") == 1
    assert report.exit_code == 2


def test_finding_nothing_is_no_pass(check):
    report = check({"notes.txt": ""})
    assert (report.passed, report.exit_code) == (False, 2)
    assert "No Python script" in repr(report)


def test_a_script_named_twice_is_checked_once(check, tmp_path):
    assert len(check({"lamp.py": LAMP}, "lamp.py", ".", tmp_path).results) == 1


@pytest.mark.parametrize("options", [{}, {"table": "tables/lamp.yaml"}])
@pytest.mark.parametrize("back", ["", "def later():\n    import lamp\n"])
def test_a_local_module_is_part_of_its_script(check, options, back):
    constants = 'DARK = "dark"\nLIT = "lit"\n'
    script = LAMP.replace(constants, "from a_names import DARK, LIT\n")
    files = {"lamp.py": script, "a_names.py": constants + back, "tables/lamp.yaml": LAMP_TABLE}
    assert rules(check(files, **options)) == {"lamp.py": []}


def test_an_imported_script_with_its_own_table_is_still_compared(check):
    files = {"start.py": "import lamp\n", "lamp.py": WRONG_KEY, "lamp.yaml": LAMP_TABLE}
    assert rules(check(files))["lamp.py"] == ["wrong-event"]


def test_settings_are_found_from_the_path_and_arguments_win(check):
    settings = "[tool.fsmcheck]\nstrict = true\nexclude = ['old']"
    files = {"kit/pyproject.toml": settings, "kit/old/x.py": "if", "kit/lamp.yaml": LAMP_TABLE}
    files["kit/lamp.py"] = WITH_WARNING
    assert check(files, "kit").exit_code == 1
    assert check(files, "kit", strict=False).passed
    assert check(files, "kit", ignore=["bare-string"]).passed


@pytest.mark.parametrize(
    "excuse", [{"lamp.py": EXCUSED}, {"pyproject.toml": "tool.fsmcheck.ignore = ['wrong-event']"}]
)
def test_an_isolated_check_takes_no_excuses(check, excuse):
    files = {"lamp.py": WRONG_KEY, "lamp.yaml": LAMP_TABLE} | excuse
    assert rules(check(files)) == {"lamp.py": []}
    assert rules(check(files, isolated=True)) == {"lamp.py": ["wrong-event"]}


def test_workers_give_what_one_process_gives(check):
    scripts = {f"{n:02}_lamp.py": [LAMP, WRONG_KEY, "if"][n % 3] for n in range(60)}
    together = check(scripts | {"lamp.yaml": LAMP_TABLE}, lang="de").results
    assert together == tuple(check({}, name, lang="de").results[0] for name in scripts)


def test_a_fault_in_the_checker_costs_one_script(check, monkeypatch):
    from fsmcheck.checking import jobs

    real = jobs.check_as_started
    monkeypatch.setattr(
        jobs,
        "check_as_started",
        lambda path, *rest: 1 / 0 if path.stem == "a" else real(path, *rest),
    )
    report = check({"a.py": LAMP, "b.py": LAMP, "t.yaml": LAMP_TABLE}, table="t.yaml")
    assert rules(report) == {"a.py": ["cannot-analyze"], "b.py": []}
    assert report.results[0].score is None


@pytest.mark.parametrize(
    "options",
    [{"lang": "fr"}, {"ignore": ["x"]}, {"tables": "gone"}, {"table": "t", "tables": "."}],
)
def test_a_wrong_argument_raises(check, options):
    with pytest.raises(fsmcheck.UsageError):
        check({"lamp.py": LAMP}, **options)
