import re
from pathlib import Path

import pytest

from fsmcheck.analysis.flags import find_phase_flags
from fsmcheck.analysis.indexer import build_index
from fsmcheck.analysis.program import Program
from fsmcheck.checking.script import check_script
from fsmcheck.source import read_script
from tests.generator.samples import faulty_sample, right_sample
from tests.rules.flag_games import GUILTY, INNOCENT, PAUSE_AND_END, game

EXAMPLES = Path(__file__).parents[2] / "examples"


def flags_in(path):
    return find_phase_flags(build_index(Program(path, read_script)))


@pytest.fixture
def saved(tmp_path):
    def save(text):
        path = tmp_path / "game.py"
        path.write_text(text, encoding="utf-8")
        return path

    return save


@pytest.mark.parametrize("kind", GUILTY)
def test_phase_flags_are_named_and_no_others(kind, saved):
    names, script = GUILTY[kind]
    found = flags_in(saved(script))
    assert found
    assert found.names == tuple(names.split())


@pytest.mark.parametrize("kind", INNOCENT)
def test_innocent_booleans_are_left_alone(kind, saved):
    assert flags_in(saved(INNOCENT[kind])) is None


def test_names_play_no_part(saved):
    swaps = {"paused": "muted", "muted": "paused", "over": "running", "running": "over"}
    script = re.sub(r"\w+", lambda word: swaps.get(word[0], word[0]), PAUSE_AND_END)
    assert flags_in(saved(script)).names == ("muted", "running")


@pytest.mark.parametrize(
    ("kind", "combination", "key"),
    [
        ("one test for both", {"over": True, "paused": True}, "p"),
        ("early continues", {"started": False, "over": True}, ""),
        ("which ending it was", {"over": False, "won": True}, "r"),
        ("screens with their own loops", {"title": True, "playing": True}, ""),
        (
            "attributes, where other classes have the same methods",
            {"self.intro": True, "self.paused": True},
            "p",
        ),
    ],
)
def test_the_meaningless_combination_and_the_key_to_it(kind, combination, key, saved):
    found = flags_in(saved(GUILTY[kind][1]))
    assert {flag.name: flag.value for flag in found.meaningless} == combination
    assert found.key == key


def test_what_another_sprite_is_given_makes_no_combination_meant(saved):
    setup = """
    class Sprite:
        pass
    hero, enemy = Sprite(), Sprite()
    hero.dead = hero.won = enemy.dead = False
    """
    frame = """
    if not hero.dead and not hero.won:
        move()
        if ball.y > 300:
            hero.dead = True
        if score > 50:
            enemy.dead = True
            hero.won = True
    paint()
    if hero.dead:
        write("Game over")
    if hero.won:
        write("You win")
    """
    found = flags_in(saved(game(setup, frame)))
    assert [flag.value for flag in found.meaningless] == [True, True]


def test_a_plain_loss_is_not_called_meaningless(saved):
    scenery = "    bat.y += 1\n" * 22  # so that the flags stop only a small part of the game
    frame = f"""\n{scenery}
    paint()
    if not won and not over:
        move()
        write(str(score))
    if ball.y > 300:
        over = True
    if score > 50:
        won = True
        write("You win")
    if over:
        write("Game over")
    """
    found = flags_in(saved(game("won = over = False", frame)))
    assert [flag.value for flag in found.meaningless] == [True, True]


def test_the_end_screen_is_not_called_meaningless(saved):
    frame = """
    if title:
        screen.fill(0)
        write("Press P")
    else:
        screen.fill(0)
        if not over:
            paint()
            write(str(score))
        else:
            write("Game over")
    if pygame.mouse.get_pressed()[0] and not over:
        if ball.y > 300:
            over = True
    if over and pygame.key.get_pressed()[pygame.K_r]:
        over = False
        title = True
    """
    found = flags_in(saved(game("title, over = True, False", frame, p="title = False")))
    assert [flag.value for flag in found.meaningless] == [True, True]


def test_no_way_is_promised_where_the_caller_clears_the_other_flag(saved):
    setup = """
    in_menu, counting = True, False
    def start_counting():
        global counting
        counting = True
    """
    frame = """
    if in_menu:
        screen.fill(0)
        write("Press P")
    elif counting:
        screen.fill(0)
        write(str(seconds))
        if seconds < 1:
            counting = False
    else:
        move()
        paint()
    """
    found = flags_in(saved(game(setup, frame, p="in_menu = False; start_counting()")))
    assert found.key == ""


@pytest.mark.parametrize("guard", ["not over", "ball.y < 300", "not (over and score)"])
def test_no_way_is_promised_through_a_guarded_key(guard, saved):
    script = PAUSE_AND_END.replace("K_p:", f"K_p and {guard}:")
    assert flags_in(saved(script)).key == ""


def test_flags_in_a_module_of_the_script(saved, tmp_path):
    (tmp_path / "now.py").write_text("paused = False\nover = False\n", encoding="utf-8")
    frame = "if not now.paused and not now.over:\n    move()\n    now.over = ball.y > 300"
    script = game("import now", frame, p="now.paused = not now.paused")
    assert flags_in(saved(script)).names == ("now.paused", "now.over")


def test_levels_that_each_have_their_own_flags_are_not_mixed(saved, tmp_path):
    level = """
intro, won = True, False
def update():
    global won
    if intro or won:
        return
    ball.x += 1
    ball.y += 1
    bat.x += 1
    won = ball.y > 300
def on_space():
    global intro
    intro = False
def draw():
    if intro:
        write("Press Space")
    if won:
        write("You win")
"""
    for name in ("sea", "sky"):
        (tmp_path / f"{name}.py").write_text(level, encoding="utf-8")
    frame = "sea.update()\nsea.draw()\nsky.update()\nsky.draw()"
    found = flags_in(saved(game("import sea, sky", frame, p="sea.on_space(); sky.on_space()")))
    assert sorted(found.names) == ["intro", "won"]
    assert [flag.value for flag in found.meaningless] == [True, True]


def test_hundreds_of_flags(saved):
    names = [f"stop_{number}" for number in range(400)]
    raised = "".join(f"if score == {n}:\n    {name} = True\n" for n, name in enumerate(names))
    frame = f"{raised}if not ({' or '.join(names)}):\n    move()"
    assert flags_in(saved(game(" = ".join(names) + " = False", frame))).names == tuple(names)


def test_of_the_examples_only_the_exercise_has_them():
    flagged = [path.name for path in EXAMPLES.rglob("*.py") if flags_in(path)]
    assert flagged == ["01_rakete.py"]


def test_the_exercise_that_adds_a_pause_to_one_boolean(saved):
    script = (EXAMPLES / "06_catch_the_stars.py").read_text(encoding="utf-8")
    toggle = "if event.type == pygame.KEYDOWN and event.key == pygame.K_p: paused = not paused"
    for old, new in {
        "running = True": "running, paused = True, False",
        "if game_over:\n            space": f"{toggle}\n        if game_over:\n            space",
        "if not game_over:": "if not game_over and not paused:",
    }.items():
        script = script.replace(old, new)
    found = flags_in(saved(script))
    assert (found.names, found.key) == (("game_over", "paused"), "p")


@pytest.mark.parametrize("seed", range(20))
def test_generated_scripts(seed, tmp_path):
    assert flags_in(right_sample(seed, clutter="some").save(tmp_path)) is None
    faulty = faulty_sample(seed, "boolean-flags")
    names = flags_in(faulty.save(tmp_path)).names
    assert len(names) == len(faulty.plan.states)
    assert all("in_" in name for name in names)


def test_the_finding(saved):
    findings = check_script(saved(PAUSE_AND_END), None).findings
    [finding] = [each for each in findings if each.severity == "error"]
    assert finding.rule == "boolean-flags"
    assert finding.code.startswith("paused = over")
    assert "`paused` and `over`" in finding.message
    assert "`over = True` together with `paused = True`" in finding.message
    assert finding.try_it.startswith("press P while `over` is True.")
    assert "`state = PAUSED`" in finding.hint
    assert not re.search("muted|running", finding.message + finding.hint + finding.try_it)
