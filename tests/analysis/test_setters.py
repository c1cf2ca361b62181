"""A game gets the same verdict whether it assigns its state or has functions set and test it."""

import re
from dataclasses import replace
from functools import cache
from pathlib import Path
from textwrap import indent

import pytest

from tests.cases.judging import verdict
from tests.cases.reading import Case, read_cases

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


def rules_for(case, folder, step=r"state = \1", functions=""):
    script, count = re.subn(r'(?<= )state = ([A-Z]+|"\w+")', step, case.files["game.py"])
    assert count
    rewritten = replace(case, sections=case.sections | {"script": functions + script})
    return [finding.rule for finding in verdict(rewritten, folder).findings]


def function(heading, body):
    return f"def {heading}:\n    global state\n{indent(body, '    ')}\n"


@pytest.mark.parametrize("body", SETTERS.values(), ids=SETTERS)
@pytest.mark.parametrize("name", CASES)
def test_a_setter_is_judged_as_the_lines_that_it_runs(tmp_path, name, body):
    case, setter = all_cases()[name], function("go(new, why='')", body)
    assert rules_for(case, tmp_path, r"go(\1)", setter) == rules_for(case, tmp_path)


@pytest.mark.parametrize("name", [name for name in CASES if "in a function" not in name])
def test_a_function_for_each_target_is_judged_likewise(tmp_path, name):
    case = all_cases()[name]
    targets = sorted(set(re.findall(r" state = ([A-Z]+)\b", case.files["game.py"])))
    functions = "".join(function(f"to_{target}()", f"state = {target}") for target in targets)
    assert rules_for(case, tmp_path, r"to_\1()", functions) == rules_for(case, tmp_path)


@pytest.mark.parametrize(
    "name",
    [
        "an earlier limit takes the game out of a state",
        "a step has slipped out of the test of its guard",
        "a branch written twice",
    ],
)
def test_a_function_that_only_tests_the_state_is_judged_as_that_test(tmp_path, name):
    case = all_cases()[name]
    script, count = re.subn(r'state == ([A-Z]+|"\w+")', r"is_in(\1)", case.files["game.py"])
    assert count
    asking = replace(case, sections=case.sections | {"script": script})
    test = "def is_in(screen):\n    return state == screen\n"
    assert rules_for(asking, tmp_path, functions=test) == rules_for(case, tmp_path)


def test_a_shared_step_keeps_every_place_of_a_bare_string(tmp_path):
    frame = (
        'if state == "play" and crashed():\n    lose()\nif state == "play" and fell():\n    lose()'
    )
    keydown = 'if state == "menu" and event.key == pygame.K_SPACE:\n    state = "play"'
    setup = function("lose()", 'state = "over"') + 'state = "menu"'
    case = Case("shared", {"names": "", "setup": setup, "keydown": keydown, "frame": frame})
    [bare] = [f for f in verdict(case, tmp_path).findings if f.rule == "bare-string"]
    assert len(bare.notes) == 5
