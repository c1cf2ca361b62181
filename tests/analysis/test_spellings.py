"""Ways to write one thing get one verdict, both where the script is right and where it is not."""

from itertools import product

import pytest

from tests.cases.judging import verdict
from tests.cases.reading import Case
from tests.running.games import read

TABLE = """\
initial: menu
transitions:
  - {from: menu, event: space, to: play}
  - {from: play, event: lost, to: over}
  - {from: over, event: r, to: play}
"""
SCRIPT = """\
import pygame, random
MENU, PLAY, OVER = "menu", "play", "over"
state = MENU
lives = 3
def is_dead():
    return lives <= 0
def has_died():
    if lives <= 0:
        return True
    else:
        return False
while True:
    for event in pygame.event.get():
        if event.type == pygame.QUIT:
            raise SystemExit
        if event.type == pygame.KEYDOWN:
            if state == MENU and event.key == pygame.K_SPACE:
                state = PLAY
            elif OVER == state and event.key == pygame.K_r:
                {reset}
                state = PLAY
    if state == PLAY and random.random() < 0.01:
        {loss}
    {test}:
        state = OVER
"""
LOSSES = ["lives -= 1", "lives = lives - 1"]
TESTS = [
    "if lives <= 0",
    "if 0 >= lives",
    "if is_dead()",
    "if is_dead() == True",
    "if has_died()",
    "dead = lives <= 0\n    if dead",
    "dead = lives <= 0\n    if dead != False",
]


@pytest.mark.parametrize(("loss", "test"), list(product(LOSSES, TESTS)))
@pytest.mark.parametrize(("reset", "rules"), [("lives = 3", []), ("pass", ["missing-transition"])])
def test_a_restart_must_reset_the_lives(tmp_path, loss, test, reset, rules):
    result = read(tmp_path, SCRIPT.format(loss=loss, test=test, reset=reset), TABLE)
    assert [f.rule for f in result.findings] == rules


WALRUS = {
    "setup": """\
KEYS = {pygame.K_SPACE: "go", pygame.K_r: "again"}
ROWS = [(MENU, "go", PLAY), (OVER, "again", MENU)]
def send(action):
    global state
    for source, name, target in ROWS:
        if source == state and name == action and allowed():
            state = target
            return
""",
    "keydown": "if action := KEYS.get(event.key):\n    send(action)",
}


def test_lines_that_share_a_place_give_one_machine_in_every_run(tmp_path):
    results = [verdict(Case("walrus", WALRUS), tmp_path) for _ in range(30)]
    assert len({result.machine.transitions for result in results}) == 1
