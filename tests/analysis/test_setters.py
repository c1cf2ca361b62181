"""A game gets the same verdict whether it assigns its state or hands it to a setter."""

import re
from dataclasses import replace
from functools import cache
from pathlib import Path
from textwrap import indent

import pytest

from tests.cases.judging import verdict
from tests.cases.reading import read_cases

SETTERS = {
    "plain": "state = new",
    "with an entry action": "state = new\nif new == PLAY:\n    music.play()",
    "that asks the new state": "state = new\nif state != PLAY:\n    music.stop()",
    "with a local": "old = state\nstate = new\nprint(old, new, why)",
    "that skips the same state": "if new != state:\n    print(new)\n    state = new",
    "that returns early": "if new == state:\n    return\nstate = new\nmusic.stop()",
}
# Each of these is judged by the tests round its step, or the lines beside it.
CASES = [
    "a timer that is started with play, and stopped with it",
    "a loop over what was hit is a test too",
    "a life is lost in a function, and counted after its call",
    "time that only runs down is still up after a restart that forgets it",
    "a step has slipped out of the test of its guard",
]


@cache
def all_cases():
    paths = Path(__file__).parent.parent.glob("*/*.cases")
    return {case.name: case for path in paths for case in read_cases(path)}


def with_setter(case, body):
    script = re.sub(r"(?<= )state = ([A-Z]+)\b", r"go(\1)", case.files["game.py"])
    assert "go(" in script
    setter = f"def go(new, why=''):\n    global state\n{indent(body, '    ')}\n"
    return replace(case, sections=case.sections | {"script": setter + script})


@pytest.mark.parametrize("setter", SETTERS)
@pytest.mark.parametrize("name", CASES)
def test_a_setter_is_judged_as_the_lines_that_it_runs(tmp_path, name, setter):
    case = all_cases()[name]
    results = [verdict(each, tmp_path) for each in (case, with_setter(case, SETTERS[setter]))]
    plain, called = ([finding.rule for finding in result.findings] for result in results)
    assert called == plain
