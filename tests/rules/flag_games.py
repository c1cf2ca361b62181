"""Small games for `boolean-flags`: what each kind of guilty and innocent boolean looks like."""

from textwrap import dedent, indent

PRELUDE = """\
import pygame

screen = pygame.display.set_mode((400, 300))
font = pygame.font.Font(None, 30)
ball, bat = pygame.Rect(0, 0, 9, 9), pygame.Rect(0, 290, 60, 9)
score = 0

def write(words):
    screen.blit(font.render(words, True, "white"), (9, 9))

def move():
    global score
    ball.x += 1
    ball.y += 2
    bat.x += 1
    score += 1
    bat.clamp_ip(screen.get_rect())

def paint():
    pygame.draw.rect(screen, "red", ball)
    pygame.draw.rect(screen, "blue", bat)

"""
LOOP = """
running = True
while running:
    for event in pygame.event.get():
        if event.type == pygame.QUIT:
            running = False
{events}
    screen.fill("black")
{frame}
    pygame.display.flip()
"""


def game(setup, frame, events="", **keys):
    """A pygame loop. `p="paused = not paused"` is what the key P does."""
    presses = "".join(
        f"if event.type == pygame.KEYDOWN and event.key == pygame.K_{key}:\n    {action}\n"
        for key, action in keys.items()
    )
    events, frame = indent(dedent(events) + "\n" + presses, " " * 8), indent(dedent(frame), " " * 4)
    return PRELUDE + dedent(setup) + LOOP.format(events=events, frame=frame)


def with_one_ending(setup, play="", shown="", events="", **keys):
    """A game with a lone `over`, which is sound, and room for a second boolean."""
    frame = f"""
if not over:
{indent(dedent(play or "move()"), "    ")}
    if ball.y > 300:
        over = True
paint()
if over:
    write("Game over")
{dedent(shown)}
"""
    return game("over = False\n" + dedent(setup), frame, events, r="over = False", **keys)


FLIGHT = """
if not over:
    bat.y += 1
    bat.x += 1
    bat.w += 1
    if flying:
        move()
if ball.y > 300:
    over, flying = True, False
"""
PAUSE_AND_END = game(
    "paused = over = muted = False",
    """
    if not paused and not over:
        move()
        if ball.y > 300:
            over = True
    if not muted:
        write("Sound on")
    """,
    "if event.type == pygame.KEYDOWN and event.key == pygame.K_r and over:\n    over = False",
    p="paused = not paused",
    m="muted = not muted",
)

BUTTON = """
class Button:
    def clicked(self):
        if pygame.mouse.get_pressed()[0]:
            return True
        return False
again = Button()
"""
WAIT = """
def wait(words):
    while pygame.event.wait().type != pygame.KEYDOWN:
        write(words)
"""

# Name -> the flags that must be named, and the script.
GUILTY = {
    "one test for both": ("paused over", PAUSE_AND_END),
    "early continues": (
        "started over",
        game(
            "started = over = False",
            """
            if not started:
                continue
            if over == True:
                continue
            move()
            if ball.y > 300:
                over = True
            """,
            SPACE="started = True",
        ),
    ),
    "halted in one block": (
        "flying over",
        game(
            "flying = over = False",
            FLIGHT,
            SPACE="flying = True",
        ),
    ),
    "zero and one": (
        "halt lost",
        game(
            "halt = 0\nlost = 0",
            "if halt == 0 and lost != 1:\n    move()\n    if ball.y > 300:\n        lost = 1",
            p="halt = 1",
            c="halt = 0",
        ),
    ),
    "a name for the test": (
        "paused over",
        game(
            "paused = over = False",
            "live = not (paused or over)\nif live:\n    move()\n    over = ball.y > 300",
            p="paused = not paused",
        ),
    ),
    "entries of a dict": (
        "now['paused'] now['over']",
        game(
            "now = {'paused': False, 'over': False}",
            """
            if not now["paused"] and not now["over"]:
                move()
                if ball.y > 300:
                    now["over"] = True
            """,
            p="now['paused'] = not now['paused']",
        ),
    ),
    "a flag for each screen": (
        "menu playing end",
        game(
            "menu, playing, end, hard = True, False, False, False",
            """
            if menu:
                write("Press Space")
                if pygame.key.get_pressed()[pygame.K_SPACE]:
                    menu, playing, hard = False, True, True
            if playing:
                move()
                paint()
                if hard:
                    ball.y += 1
                if ball.y > 300:
                    playing, end = False, True
            if end:
                write("The end")
            """,
        ),
    ),
    "lamps in a ring": (
        "red green amber",
        game(
            "red, green, amber = True, False, False",
            """
            if red:
                pygame.draw.circle(screen, "red", (50, 50), 30)
                if score % 90 == 0:
                    red, green = False, True
            elif green:
                pygame.draw.circle(screen, "green", (50, 190), 30)
                if score % 70 == 0:
                    green, amber = False, True
            elif amber:
                pygame.draw.circle(screen, "orange", (50, 120), 30)
                if score % 20 == 0:
                    amber, red = False, True
            """,
        ),
    ),
    "screens with their own loops": (
        "title playing",
        PRELUDE
        + dedent("""
        title, playing = True, False
        while True:
            while title:
                write("Any key")
                if pygame.event.wait().type == pygame.KEYDOWN:
                    title, playing = False, True
            while playing:
                move()
                pygame.display.flip()
                if ball.y > 300:
                    title, playing = True, False
        """),
    ),
    "loops in two functions that hand over": (
        "title playing",
        PRELUDE
        + dedent("""
        title = playing = False
        def begin():
            global title, playing
            title = False
            playing = True
        def show_title():
            global title
            title = True
            while title:
                write("Any key")
                if pygame.event.wait().type == pygame.KEYDOWN:
                    begin()
        def play():
            global playing
            while playing:
                move()
                pygame.display.flip()
                if ball.y > 300:
                    playing = False
        while True:
            show_title()
            play()
        """),
    ),
    "which ending it was": (
        "over won",
        with_one_ending(
            "won = False",
            "move()\nif score > 99:\n    over = True\n    won = True",
            "if over:\n    write('You win' if won else 'You lose')",
        ),
    ),
    "two endings asked as one": (
        "over won",
        with_one_ending(
            "won = False",
            "move()\nif score > 99:\n    won = True",
            "if over or won:\n    write('Press R')",
        ),
    ),
    "endings that meet only in draw": (
        "lost won",
        dedent("""
        import pgzrun
        lost = won = False
        def draw():
            if lost:
                screen.draw.text("Oh no", (9, 9))
            elif won:
                screen.draw.text("Well done", (9, 9))
            else:
                apple.draw()
        def lose():
            global lost
            lost = True
        def on_mouse_down(pos):
            global won
            if apple.collidepoint(pos):
                won = True
            else:
                lose()
        pgzrun.go()
        """),
    ),
    "attributes, where other classes have the same methods": (
        "self.intro self.paused",
        dedent("""
        import pyxel
        class World:
            def update(self):
                self.time += 1
                self.wind += 2
        class App:
            def __init__(self):
                self.intro, self.paused, self.world = True, False, World()
                pyxel.run(self.update, self.draw)
            def update(self):
                if pyxel.btnp(pyxel.KEY_SPACE):
                    self.intro = False
                if pyxel.btnp(pyxel.KEY_P):
                    self.paused = not self.paused
                if self.intro or self.paused:
                    return
                self.world.update()
            def draw(self):
                pyxel.cls(0)
        App()
        """),
    ),
    "turtle": (
        "paused over",
        dedent("""
        import turtle
        paused = over = False
        def pause():
            global paused
            if paused:
                paused = False
            else:
                paused = True
        def tick():
            global over
            if not paused and not over:
                turtle.forward(3)
                turtle.left(1)
                if turtle.xcor() > 99:
                    over = True
            turtle.ontimer(tick, 20)
        turtle.onkey(pause, "p")
        tick()
        """),
    ),
    "a timer that is set only during play": (
        "paused over",
        dedent("""
        import tkinter
        root = tkinter.Tk()
        paused = over = False
        def tick():
            global over
            canvas.move(ball, 1, 2)
            canvas.move(bat, 1, 0)
            if missed():
                over = True
            if not paused and not over:
                root.after(20, tick)
        def pause(event):
            global paused
            paused = not paused
            tick()
        root.bind("p", pause)
        tick()
        """),
    ),
    "a game class that has a position too": (
        "self.paused self.over",
        dedent("""
        import tkinter
        class App:
            def __init__(self, root):
                self.x, self.y, self.paused, self.over, self.root = 0, 0, False, False, root
                root.bind("p", self.pause)
                self.tick()
            def pause(self, event):
                self.paused = not self.paused
            def tick(self):
                if not self.paused and not self.over:
                    self.x += 1
                    self.y += 2
                    if self.y > 300:
                        self.over = True
                self.root.after(20, self.tick)
        App(tkinter.Tk())
        """),
    ),
    "pictures for the start and the end": (
        "started over",
        game(
            "started = over = False",
            """
            move()
            if ball.y > 300:
                over = True
            if not started:
                screen.blit(cover, (0, 0))
            elif over:
                screen.blit(skull, (0, 0))
            else:
                paint()
                screen.blit(net, (0, 0))
            """,
            SPACE="started = True",
        ),
    ),
    "a restart by a button of its own class": (
        "flying over",
        game(
            BUTTON + "flying = over = False",
            FLIGHT + "if over:\n    if again.clicked():\n        over = False\n",
            SPACE="flying = True",
        ),
    ),
    "a title that is shown the first time only": (
        "active fresh",
        game(
            "active, fresh = False, True",
            """
            if active:
                move()
                active = ball.y < 300
            elif fresh:
                write("Welcome")
            else:
                write("Game over")
            """,
            SPACE="active, fresh = True, False",
        ),
    ),
    "screens that one function waits for": (
        "title over",
        game(
            WAIT + "title, over = True, False",
            """
            if title:
                wait("Welcome")
                title = False
            if over:
                wait("Game over")
                over = False
            move()
            if ball.y > 300:
                over = True
            """,
        ),
    ),
    "no pause after the end": (
        "paused over",
        game(
            "paused = over = False",
            """
            if paused:
                continue
            move()
            if ball.y > 300:
                over = True
            if over:
                write("Game over")
            """,
            **{"p and not over": "paused = not paused"},
        ),
    ),
    "a choice of hero made on leaving the menu": (
        "menu playing",
        game(
            "menu, playing, hero = True, False, None",
            """
            if menu:
                write("A or B")
            elif playing:
                move()
                if hero == "ant":
                    write("Ant")
            """,
            a="hero, menu, playing = 'ant', False, True",
            b="hero, menu, playing = 'bee', False, True",
        ),
    ),
    "a menu with a second page": (
        "started shop",
        PRELUDE
        + dedent("""
        while True:
            started = shop = False
            while not started:
                if shop:
                    write("Shop"); write("Hat"); write("Cape"); write("Boots"); write("Back")
                else:
                    write("Title"); write("Play"); write("Shop"); write("Quit")
                event = pygame.event.wait()
                if event.type == pygame.KEYDOWN:
                    started = True
                if event.type == pygame.MOUSEBUTTONDOWN:
                    shop = not shop
            while ball.y < 300:
                move()
                paint()
                pygame.display.flip()
        """),
    ),
    "endings kept on the hero, under a name that a foe has too": (
        "hero.dead hero.won",
        dedent("""
        import pgzrun
        hero = Actor("hero")
        foe = Actor("foe")
        hero.dead = hero.won = foe.dead = False
        def draw():
            if hero.dead:
                screen.draw.text("Oh no", (9, 9))
            if hero.won:
                screen.draw.text("Well done", (9, 9))
        def update():
            if hero.dead or hero.won:
                return
            hero.x += 1
            foe.x -= 1
            if hero.colliderect(foe):
                hero.dead = foe.dead = True
            if hero.x > 400:
                hero.won = True
        """),
    ),
    "a picture for the hero's death": (
        "started hero.dead",
        game(
            "started = False\nhero = pygame.sprite.Sprite()\nhero.dead = False",
            """
            if started and not hero.dead:
                move()
                if ball.y > 300:
                    hero.dead = True
            if hero.dead:
                screen.blit(skull, (0, 0))
            """,
            SPACE="started = True",
        ),
    ),
    "a picture for each ending": (
        "playing won lost",
        game(
            "playing, won, lost = True, False, False",
            """
            if playing:
                move()
            if score > 99:
                playing, won = False, True
            if ball.y > 300:
                playing, lost = False, True
            paint()
            if won:
                screen.blit(cup, (0, 0))
            if lost:
                screen.blit(skull, (0, 0))
            """,
        ),
    ),
    "a page and an ending that are painted over the game": (
        "rules over",
        game(
            "rules = over = False",
            """
            move()
            if rules or over:
                bat.x += 1
            if ball.y > 300:
                over = True
            if over:
                screen.blit(skull, (0, 0))
            if rules:
                screen.fill("white")
                write("How to play")
            """,
            h="rules = not rules",
        ),
    ),
    "buttons that act on release": (
        "menu shop",
        game(
            "menu, shop = True, False",
            'if shop:\n    write("Shop")\nelif menu:\n    write("Menu")\nelse:\n    move()',
            """
            if event.type == pygame.MOUSEBUTTONUP:
                menu = False
            if event.type == pygame.KEYUP:
                shop = True
            """,
            ESCAPE="menu, shop = True, False",
        ),
    ),
    "two endings that stop a small part of the game": (
        "over won",
        game(
            "over = won = False",
            "clouds.update()\n" * 24
            + dedent("""
            if not over and not won:
                move()
            if score > 99:
                won = True
            if ball.y > 300:
                over = True
            if over:
                write("Game over")
            """),
        ),
    ),
    "a sketch with no library": (
        "paused over",
        dedent("""
        paused = over = False
        while True:
            if pause_pressed():
                paused = not paused
            if not paused and not over:
                update_world()
                if crashed():
                    over = True
        """),
    ),
}

HELD = """
if event.type == pygame.KEYDOWN and event.key == pygame.K_UP:
    held = True
if event.type == pygame.KEYUP and event.key == pygame.K_UP:
    held = False
"""
HERO = """
class Hero:
    def __init__(self):
        self.x, self.y, self.stunned, self.asleep = 0, 0, False, False
    def update(self):
        if not self.stunned and not self.asleep:
            move()
            self.stunned = True if score > 50 else False
hero = Hero()
"""

INNOCENT = {
    "a lone ending": with_one_ending(""),
    "a flash that begins with the ending": game(
        "over = flash = False",
        """
        if not over:
            move()
            paint()
            if ball.y > 300:
                over = True
                flash = True
        elif flash:
            pygame.draw.circle(screen, "white", ball.center, radius)
            if faded():
                flash = False
        if over:
            write("Game over")
        """,
    ),
    "a level's own loop flag, which a restart sets again, and a pause": PRELUDE
    + """
class Level:
    def start(self):
        self.going = True
        self.paused = False
    def play(self):
        while self.going:
            for event in pygame.event.get():
                if event.type == pygame.KEYDOWN and event.key == pygame.K_p:
                    self.paused = not self.paused
                if event.type == pygame.KEYDOWN and event.key == pygame.K_r:
                    self.start()
            if not self.paused:
                move()
                paint()
                if ball.y > 300:
                    self.going = False
        write("Well done")
level = Level()
while True:
    level.start()
    level.play()
    pygame.display.flip()
""",
    "a lone pause, and the loop's flag in the same test": game(
        "paused = False",
        "if running and not paused:\n    move()\nif paused:\n    write('Pause')",
        p="paused = not paused",
        ESCAPE="running = False",
    ),
    "a held key": with_one_ending("held = False", "if held:\n    move()", events=HELD),
    "a polled button, counted once": with_one_ending(
        "down = False",
        """
        if pygame.mouse.get_pressed()[0] and not down:
            down = True
            move()
        if not pygame.mouse.get_pressed()[0]:
            down = False
        """,
    ),
    "a request": with_one_ending(
        "asked = False", "if asked:\n    move()\n    asked = False", SPACE="asked = True"
    ),
    "cleared on every frame": with_one_ending(
        "tick = False", "if tick:\n    move()", "tick = False", SPACE="tick = True"
    ),
    "a setting": with_one_ending(
        "wind = True",
        "move()\nif wind:\n    ball.x += 1\n    ball.y -= 1",
        "if wind:\n    write('Wind')",
        w="wind = not wind",
    ),
    "a theme": with_one_ending(
        "dark = True",
        shown="""
        if dark:
            screen.fill("black")
            write("Night")
        else:
            screen.fill("white")
            write("Day")
        """,
        t="dark = not dark",
    ),
    "a choice of two settings": with_one_ending(
        "easy, hard = True, False",
        shown="if easy:\n    write('Easy')\nif hard:\n    write('Hard')",
        e="easy, hard = True, False",
        h="easy, hard = False, True",
    ),
    "a power-up": with_one_ending(
        "shield = False",
        "move()\nif score == 9:\n    shield = True\nif score == 99:\n    shield = False",
        "if shield and not over:\n    write('Shield')",
    ),
    "something picked up": with_one_ending(
        "has_key = False",
        "move()\nif not has_key and ball.x == 9:\n    has_key = True\n    score += 5",
        "if has_key:\n    write('You have the key')",
    ),
    "a new record": with_one_ending(
        "record = False",
        "move()\nif score > 500:\n    record = True",
        "if over and record:\n    write('New record')",
    ),
    "a sound that plays once": with_one_ending(
        "played = False", shown="if over and not played:\n    boom.play()\n    played = True"
    ),
    "two ways to play": with_one_ending(
        "robot = False",
        "if robot:\n    move()\nelse:\n    bat.x += 1\n    bat.y += 1\n    ball.x += 1",
        a="robot = not robot",
    ),
    "whose turn it is": game(
        "over, mine = False, True",
        """
        if not over and not mine:
            move()
            if score > 9:
                over = True
            else:
                mine = True
        """,
        """
        if event.type == pygame.MOUSEBUTTONDOWN and mine and not over:
            mine = False
            if score > 9:
                over = True
        """,
    ),
    "a computer opponent": game(
        "over = robot = False",
        "if robot and not over and score % 2:\n    move()",
        """
        if event.type == pygame.MOUSEBUTTONDOWN and not over:
            score += 1
            ball.center = event.pos
            click.play()
            if score > 9:
                over = True
        """,
        a="robot = not robot",
    ),
    "a wait while something slides": game(
        "over = sliding = False",
        "if sliding:\n    bat.x += 1\n    if bat.x > 99:\n        sliding = False",
        """
        if event.type == pygame.KEYDOWN and not over and not sliding:
            move()
            sliding = True
            if score > 9:
                over = True
        """,
    ),
    "a sprite kept in a dict": game(
        "rock = {'x': 0, 'y': 0, 'whole': True, 'frozen': False}",
        """
        if rock["whole"] and not rock["frozen"]:
            move()
            if score > 9:
                rock["whole"] = False
        """,
        f="rock['frozen'] = not rock['frozen']",
    ),
    "a search that repeats until it finds nothing": with_one_ending(
        """
        def clear_rows():
            found = True
            while found:
                found = False
                if ball.y % 9:
                    found = True
                if found:
                    move()
                    pygame.display.flip()
        """,
        "clear_rows()",
    ),
    "the loop's flag, cleared again at the end": with_one_ending("", q="running = False")
    + "running = False\n",
    "two settings in one test": game(
        "music = sound = True",
        "if music and sound:\n    tune.play()",
        m="music = not music",
        s="sound = not sound",
    ),
    "a few lines behind two facts": game(
        "jumping = ducking = False",
        """
        move()
        if not jumping and not ducking:
            bat.x += 1
            bat.w += 1
        if bat.y > 290:
            jumping = False
        """,
        UP="jumping = True",
        DOWN="ducking = not ducking",
    ),
    "readings": game(
        """
        near = low = False
        def sense():
            global near, low
            near, low = ball.x > 9, ball.y > 9
        """,
        "sense()\nif near and low:\n    move()",
    ),
    "a sprite's own facts": game(HERO, "hero.update()", z="hero.asleep = not hero.asleep"),
    "poses": with_one_ending(
        "left, right = False, True",
        shown="if left:\n    screen.blit(west, bat)\nelif right:\n    screen.blit(east, bat)",
        LEFT="left, right = True, False",
        RIGHT="left, right = False, True",
    ),
    "to and fro": game(
        "up, down = True, False",
        """
        if up:
            ball.y -= 1
            if ball.y < 0:
                up, down = False, True
        if down:
            ball.y += 1
            if ball.y > 300:
                up, down = True, False
        paint()
        """,
    ),
    "mirrors of a state variable": game(
        "state, paused, over = 'play', False, False",
        """
        if not paused and not over:
            move()
            if ball.y > 300:
                state = "over"
                over = True
        if state == "pause":
            write("Pause")
        """,
        p="state = 'pause'; paused = True",
        c="state = 'play'; paused = False",
    ),
    "a screen that waits for a key": with_one_ending(
        """
        def title():
            waiting = True
            while waiting:
                write("Any key")
                if pygame.event.wait().type == pygame.KEYDOWN:
                    waiting = False
        title()
        """
    ),
    "a lone pause, and an end screen after the loop": game(
        "paused = False",
        "if not paused:\n    move()\nelse:\n    write('Pause')\nif score > 9:\n    running = False",
        p="paused = not paused",
    )
    + "while pygame.event.wait().type != pygame.QUIT:\n    write('The end')\n",
    "a flag that only asks for a break": with_one_ending(
        """
        seen = False
        while pygame.time.get_ticks() < 9000:
            if seen:
                break
            screen.fill("black")
            write("How to play")
            for event in pygame.event.get():
                if event.type == pygame.KEYDOWN:
                    seen = True
        """
    ),
    "a shot in flight": with_one_ending(
        "fired = False",
        "if fired:\n    move()\n    if ball.x > 400:\n        fired = False",
        SPACE="fired = True",
    ),
    "a move that waits for the other player's": game(
        "over = allowed = False",
        "if inbox():\n    allowed = True\nif score > 9:\n    over = True",
        """
        if event.type == pygame.MOUSEBUTTONDOWN:
            if allowed and not over:
                move()
                allowed = False
        """,
    ),
    "a moment of safety": dedent("""
        import pgzrun
        over = hurt = False
        def heal():
            global hurt
            hurt = False
        def update():
            global over, hurt, lives
            if not over and not hurt and hero.colliderect(foe):
                lives -= 1
                hurt = True
                clock.schedule(heal, 1)
                if lives == 0:
                    over = True
        def draw():
            if over:
                screen.draw.text("Oh no", (9, 9))
        """),
    "two players, each alive": game(
        "red = blue = True",
        """
        if red:
            ball.x += 1
            ball.y += 1
            if ball.y > 300:
                red = False
        if blue:
            bat.x += 1
            bat.y += 1
            if bat.y > 300:
                blue = False
        if not red and not blue:
            write("Game over")
        """,
    ),
    "a clock that starts with the first click": game(
        "over = timing = False",
        "if timing and not over:\n    score += 1\nif over:\n    write('Boom')",
        """
        if event.type == pygame.MOUSEBUTTONDOWN and not over:
            timing = True
            move()
            if score > 9:
                over = True
        """,
    ),
    "two tools, each with a button": game(
        "brush, mirror = True, False",
        "if brush and mirror:\n    move()",
        """
        if event.type == pygame.MOUSEBUTTONDOWN:
            if ball.collidepoint(event.pos):
                brush = not brush
            if bat.collidepoint(event.pos):
                mirror = not mirror
        """,
    ),
    "a mark that shows during the turn that made it": game(
        "mine, crossed = True, False",
        """
        if mine:
            screen.fill("white")
            paint()
            if crossed:
                screen.blit(cross, ball)
            elif pygame.mouse.get_pressed()[0]:
                crossed, mine = True, False
        elif score % 2:
            mine = True
        """,
    ),
    "a second player who joins": with_one_ending(
        "two = False",
        "ball.x += 1\nif two:\n    bat.x += 1\n    bat.y += 1\n    screen.blit(ship, bat)",
        j="two = True",
    ),
    "a title, and something to pick up": game(
        "title, has_key = True, False",
        """
        if title:
            write("Press Space")
        else:
            ball.x += 1
            ball.y += 1
            paint()
            if not has_key and ball.x == 9:
                has_key = True
                score += 5
                jingle.play()
            if has_key:
                write("You have the key")
        """,
        SPACE="title = False",
    ),
    "a title, and a boss": game(
        "started = boss = False",
        """
        if started:
            move()
            paint()
            if boss:
                bat.x += 1
                screen.blit(dragon, bat)
            else:
                foes.add(new_foe())
                foes.update()
                score += 1
                if score > 99:
                    boss = True
        else:
            write("Press Space")
        """,
        SPACE="started = True",
    ),
    "two tunes that are stopped together": game(
        """
        drums = flute = False
        state = "play"
        def tunes():
            global drums, flute
            if sound and drums is False:
                start_tune("drums.wav")
                drums = True
            if sound and flute is False:
                start_tune("flute.wav")
                flute = True
            if (drums or flute) and (state == "paused" or state == "over"):
                stop_tune("drums.wav")
                stop_tune("flute.wav")
                drums = False
                flute = False
        """,
        """
        if state == "play":
            move()
        tunes()
        paint()
        """,
        p='state = "paused"',
        SPACE='state = "play"',
    ),
    "a label for a setting in the menu": game(
        "menu = sound = True",
        """
        if menu:
            write("Title")
            if sound:
                write("Sound on")
            else:
                write("Sound off")
        else:
            move()
            paint()
        """,
        SPACE="menu = False",
        s="sound = not sound",
    ),
    "a message that is shown for a while": game(
        "asking = told = False",
        """
        if asking:
            write("Go on?")
        else:
            move()
            paint()
        if told and pygame.time.get_ticks() - told_at < 2000:
            write("Well done")
            paint()
        """,
        SPACE="asking = told = True",
        y="asking = False",
    ),
    "a click that the menu bar has used": game(
        "typing = False",
        """
        if typing:
            write("Name?")
        paint()
        """,
        """
        if typing:
            if event.type == pygame.KEYDOWN:
                typing = False
        elif event.type == pygame.MOUSEBUTTONDOWN:
            used = False
            if bat.collidepoint(event.pos):
                used = True
            if not used:
                move()
                typing = True
        """,
    ),
    "a request for the computer's move": game(
        "over = placed = False",
        """
        if over:
            write("Game over")
        else:
            paint()
            if placed:
                move()
                over = ball.y > 300
                paint()
                pygame.display.flip()
                placed = False
        """,
        SPACE="placed = True",
    ),
    "busy for the length of one call": game(
        """
        over = thinking = False
        def think():
            global thinking, over
            thinking = True
            move()
            if ball.y > 300:
                over = True
            thinking = False
        """,
        """
        paint()
        if over:
            write("Game over")
        """,
        SPACE="if not over and not thinking: think()",
    ),
    "cards that are taken from a list": game(
        'cards = [{"up": False, "found": False} for n in range(8)]',
        """
        card = cards[score]
        if card["found"]:
            write("Found")
            paint()
        elif card["up"]:
            write("Up")
            move()
            if ball.y > 300:
                card["up"] = False
                card["found"] = True
        """,
        SPACE='card["up"] = True',
    ),
    "a setting that picks a variant of each screen": game(
        """
        screen_name, full_screen, paused = "menu", False, False
        def show_menu(): screen.fill("blue"); write("Menu")
        def show_menu_big(): screen.fill("blue"); write("Menu"); write("Play"); paint()
        def show_rules(): screen.fill("red"); write("Rules")
        def show_rules_big(): screen.fill("red"); write("Rules"); write("Back"); paint()
        def play():
            global paused
            while True:
                for event in pygame.event.get():
                    if event.type == pygame.KEYDOWN and event.key == pygame.K_p:
                        paused = not paused
                if paused:
                    screen.fill("grey"); write("Paused")
                else:
                    move(); paint()
                pygame.display.flip()
        """,
        """
        if screen_name == "menu":
            if full_screen:
                show_menu_big()
            else:
                show_menu()
        elif screen_name == "rules":
            if full_screen:
                show_rules_big()
            else:
                show_rules()
        elif screen_name == "game":
            play()
        """,
        f="full_screen = not full_screen",
        g='screen_name = "game"',
        r='screen_name = "rules"',
    ),
    "code that never runs": with_one_ending(
        """
        paused = False
        def pause():
            global paused
            paused = True
        """,
        "if not paused:\n    move()",
    ),
}
