"""A module that only defines the game, beside the `main.py` that starts it."""

from pathlib import Path

import pytest

import fsmcheck
from tests.command_line import lay_out

TABLE = """\
initial: menu
transitions: [{from: menu, event: p, to: play}, {from: play, event: m, to: menu}]
"""
GAME = """\
MENU, PLAY = "menu", "play"
class Game:
    def __init__(self):
        self.state = MENU
    def answer(self, text):
        if self.state == MENU and text == "p":
            self.state = PLAY
        elif self.state == PLAY and text == "m":
            self.state = MENU
"""
MAIN = """\
import settings
from game import Game
game = Game()
while True:
    game.answer(input(settings.PROMPT))
"""
FILES = {"game.py": GAME, "main.py": MAIN, "settings.py": "PROMPT = '> '\n", "game.yaml": TABLE}


@pytest.fixture
def verdicts(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def verdicts(changed, path, **options):
        lay_out(tmp_path, FILES | changed)
        results = fsmcheck.check(path, **options).results
        return {Path(r.script).name: [finding.rule for finding in r.findings] for r in results}

    return verdicts


@pytest.mark.parametrize("path", ["game.py", "."])
def test_the_game_is_read_as_it_is_started(verdicts, path):
    assert verdicts({}, path) == {"game.py": []}


def test_its_mistakes_are_still_found(verdicts):
    assert verdicts({"game.py": GAME.replace('"m"', '"x"')}, "game.py") == {
        "game.py": ["wrong-event"]
    }


def test_one_table_for_a_folder_gives_one_result_for_the_launcher(verdicts):
    assert verdicts({}, ".", table="game.yaml") == {"main.py": []}


@pytest.mark.parametrize("main", ["print('hello')\n", "import game\n", "import game\nif\n"])
def test_a_launcher_that_does_not_start_it_earns_nothing(verdicts, main):
    assert verdicts({"main.py": main}, "game.py") == {"game.py": ["no-state-variable"]}


def test_a_module_without_the_state_is_not_the_game(verdicts):
    assert verdicts({}, "settings.py", table="game.yaml") == {"settings.py": ["no-state-variable"]}


def test_the_game_may_be_in_a_folder_below_its_launcher(verdicts):
    changed = {"src/play.py": GAME, "main.py": MAIN.replace("from game", "from src.play")}
    assert verdicts(changed, "src/play.py", table="game.yaml") == {"play.py": []}


def test_another_game_of_the_launcher_earns_it_nothing(verdicts):
    changed = {
        "other.py": GAME,
        "main.py": "import game\n" + MAIN.replace("from game", "from other"),
    }
    assert verdicts(changed, "game.py") == {"game.py": ["no-state-variable"]}


def test_the_only_importer_is_the_launcher(verdicts):
    assert verdicts({"main.py": "pass\n", "oyun.py": MAIN}, "game.py") == {"game.py": []}


@pytest.mark.parametrize(
    "changed",
    [
        {"game_test.py": MAIN},
        {"solution.py": "class Mine: pass\n" + MAIN},
        {"oyun.py": MAIN, "game.py": GAME + "if __name__ == '__main__':\n    Game\n"},
    ],
)
def test_no_test_or_solution_stands_in_for_a_game_that_does_not_start(verdicts, changed):
    assert verdicts({"main.py": "pass\n", **changed}, "game.py")["game.py"]
