"""Everything that the analysis knows about libraries, as data."""

from enum import Enum, auto

from fsmcheck.analysis.inputs import (
    DOWN,
    HELD,
    KEYBOARD,
    MOUSE,
    NOTHING,
    OTHER_EVENT,
    PRESSED,
    QUIT,
    UP,
    button,
)
from fsmcheck.keys import KEY_NAMES, key_name

TK = frozenset({"tkinter", "Tkinter", "customtkinter", "ttkbootstrap"})
PGZERO = frozenset({"pgzrun", "pgzero"})
FRAMEWORKS = frozenset({"pygame", "arcade", "pyxel", "turtle"}) | TK | PGZERO


class Role(Enum):
    """What a call into a library does."""

    EVENTS = auto()  # empties the event queue and returns what was in it
    NEXT_EVENT = auto()
    PEEK = auto()
    POST = auto()
    POLL_ALL = auto()  # returns something to index by key or button
    POLL_ONE = auto()  # is this key or button pressed?
    ASK = auto()  # waits for typed text
    POSITION = auto()
    SLEEP = auto()
    SAME = auto()  # returns its argument, as far as the analysis cares
    COLOUR = auto()  # as good as its name, or its three numbers
    EXIT = auto()
    SHUT_DOWN = auto()  # the program goes on, but the next frame would crash
    START_UP = auto()
    MAIN_LOOP = auto()
    SHOW_VIEW = auto()
    ON_KEY = auto()
    ON_CLICK = auto()
    BIND = auto()
    UNBIND = auto()
    ON_CLOSE = auto()
    ONCE = auto()  # calls a function later
    REPEAT = auto()  # calls a function again and again
    CANCEL = auto()
    CHOOSE = auto()
    SHUFFLE = auto()
    PARTIAL = auto()
    RUN_TEXT = auto()


READS_INPUT = frozenset({Role.EVENTS, Role.NEXT_EVENT, Role.POLL_ALL, Role.POLL_ONE, Role.ASK})
REGISTERS = frozenset({Role.ON_KEY, Role.ON_CLICK, Role.BIND, Role.ON_CLOSE, Role.PARTIAL})
TIMERS = frozenset({Role.ONCE, Role.REPEAT, Role.CANCEL})
# These matter only where something else needs their result, or the function that they are given.
PASSIVE = {
    *REGISTERS,
    *TIMERS,
    Role.POLL_ALL,
    Role.POLL_ONE,
    Role.POSITION,
    Role.PEEK,
    Role.SAME,
    Role.COLOUR,
    Role.CHOOSE,
    Role.SHUFFLE,
}


def _roles(**names: str) -> dict[str, Role]:
    return {name: Role[role] for role, listed in names.items() for name in listed.split()}


# Functions by their full name. Pygame Zero's built-in `clock` is `pgzero.clock`.
FUNCTIONS = _roles(
    EVENTS="pygame.event.get pygame.fastevent.get pygame.event.clear",
    NEXT_EVENT="pygame.event.poll pygame.event.wait",
    PEEK="pygame.event.peek",
    POST="pygame.event.post",
    POLL_ALL="pygame.key.get_pressed pygame.key.get_just_pressed pygame.key.get_just_released "
    "pygame.mouse.get_pressed pygame.mouse.get_just_pressed pygame.mouse.get_just_released",
    POLL_ONE="pyxel.btn pyxel.btnp pyxel.btnr keyboard.is_pressed",
    ASK="builtins.input",
    POSITION="pygame.mouse.get_pos",
    SLEEP="time.sleep pygame.time.wait pygame.time.delay pyxel.flip",
    SAME="pygame.key.name pygame.key.key_code pygame.event.Event pygame.Event asyncio.run "
    "copy.copy types.MappingProxyType",
    EXIT="sys.exit os._exit builtins.exit builtins.quit pyxel.quit arcade.exit arcade.close_window "
    "pyglet.app.exit",
    COLOUR="pygame.Color pygame.color.Color",
    SHUT_DOWN="pygame.quit pygame.display.quit",
    START_UP="pygame.init pygame.display.init pygame.display.set_mode",
    MAIN_LOOP="pgzrun.go pyxel.run arcade.run",
    ONCE="pgzero.clock.schedule pgzero.clock.schedule_unique pgzero.animate arcade.schedule_once "
    "pyglet.clock.schedule_once threading.Timer",
    REPEAT="pgzero.clock.schedule_interval pgzero.clock.each_tick arcade.schedule "
    "pyglet.clock.schedule_interval",
    CANCEL="pgzero.clock.unschedule arcade.unschedule pyglet.clock.unschedule",
    CHOOSE="random.choice",
    SHUFFLE="random.shuffle",
    PARTIAL="functools.partial",
    RUN_TEXT="builtins.exec",
)

_TK_METHODS = _roles(
    BIND="bind bind_all tag_bind",
    UNBIND="unbind unbind_all",
    ON_CLOSE="protocol",
    ONCE="after after_idle",
    CANCEL="after_cancel",
    MAIN_LOOP="mainloop",
    EXIT="quit destroy",
)
# Methods by their bare name, once the package is imported: turtle's are functions as well.
METHODS: dict[str, dict[str, Role]] = {
    "turtle": _roles(
        ON_KEY="onkey onkeypress onkeyrelease",
        ON_CLICK="onclick onscreenclick onrelease",
        ONCE="ontimer",
        ASK="textinput numinput",
        MAIN_LOOP="mainloop done exitonclick",
        EXIT="bye",
        BIND="bind",
    ),
    "arcade": _roles(SHOW_VIEW="show_view", MAIN_LOOP="run", EXIT="close"),
    **dict.fromkeys(TK, _TK_METHODS),
}
WINDOWS = (
    "Tk",
    "CTk",
    "Window",
    "get_window",
)  # `destroy` ends the program only when it is called on one of these
# A library's class with one of these in its name passes a call such as `update` on to its sprites.
WORDS_FOR_GROUP = ("Group", "SpriteList", "Layered", "Render", "Scene")
# The classes of `pygame.sprite` that are no more than a list of the sprites that they are given.
SPRITE_GROUPS = ("Group", "RenderPlain", "RenderUpdates", "OrderedUpdates", "LayeredUpdates")
WINDOW_NAMES = frozenset({"root", "window", "master", "win", "app"})
LETS_TK_WORK = ("update", "wait_", "mainloop", "dooneevent")  # how their names begin
CONFIGURES = ("config", "configure")
WIDGETS = ("Button", "Frame")  # the endings of those that are told apart
SHOWS_WIDGETS = ("pack", "grid", "place")
HIDES_WIDGETS = ("destroy", "pack_forget", "grid_forget", "grid_remove", "place_forget", "forget")
RAISES_WIDGETS = ("tkraise", "lift")
LAYS_OUT = SHOWS_WIDGETS + HIDES_WIDGETS + RAISES_WIDGETS
LISTS_WIDGETS = ("winfo_children", "pack_slaves", "grid_slaves", "place_slaves")

# Rectangles, sprites and turtles: what tells where they are, and what moves or removes them.
SHAPE_PARTS = frozenset(
    "x y left right top bottom centerx centery center topleft topright bottomleft bottomright "
    "midtop midbottom midleft midright w h width height size rect pos position center_x center_y "
    "xy xcor ycor distance distance_to contains alive sprites get_width get_height get_rect "
    "coords bbox".split()
)
TOUCHING = ("colli", "overlap", "intersect")
MEASURING = ("math.", "pygame.Rect", "pygame.sprite.", "arcade.check_for_collision")
MOVING = frozenset(
    "move_ip clamp_ip inflate_ip setx sety goto setpos setposition forward fd backward back bk "
    "update animate move moveto home reset".split()
)
REMOVING = frozenset("kill empty spritecollide groupcollide remove_from_sprite_lists".split())

CLOCKS = ("get_ticks", "time", "monotonic", "perf_counter", "frame_count")
FRAME_TIMES = frozenset({"dt", "tick", "get_time", "delta", "delta_time"})
MOUSE_PLACES = frozenset({"pos", "get_pos"})
POINT_TESTS = ("collidepoint", "collides_with_point")  # is this place on that button?
COLLISION_TESTS = (*POINT_TESTS, "colliderect")  # True or False, unlike `spritecollide`
# These can set a variable back with no assignment to it.
RESTORING = frozenset("execl execlp execv execvp reload run_path vars deepcopy loads".split())

ENDINGS = ("exit", "quit", "bye", "destroy")  # as they are handed to a timer or a button
SCREEN_CLASSES = ("Window", "View", "Tk", "Frame")
TYPED_THIS_FRAME = ("pyxel.input_keys", "pyxel.input_text")
SHOWS_FRAME = ("pygame.display.flip", "pygame.display.update")
MOVES_TURTLE = ("forward", "fd", "backward", "back", "goto", "setx", "sety", "circle")  # slowly
STARTS_TASK = ("create_task", "ensure_future")

POLLED = {
    **dict.fromkeys(("get_pressed", "btn", "is_pressed"), PRESSED),
    **dict.fromkeys(("get_just_pressed", "btnp"), DOWN),
    **dict.fromkeys(("get_just_released", "btnr"), UP),
}

EVENT_TYPES = {
    "QUIT": QUIT,
    "WINDOWCLOSE": QUIT,
    "KEYDOWN": KEYBOARD & DOWN,
    "TEXTINPUT": KEYBOARD & DOWN,
    "KEYUP": KEYBOARD & UP,
    "MOUSEBUTTONDOWN": MOUSE & DOWN,
    "MOUSEBUTTONUP": MOUSE & UP,
    "NOEVENT": NOTHING,
}
WIDGET_EVENTS = {
    "pygame_gui.UI_BUTTON_START_PRESS": button(1) & DOWN,
    "pygame_gui.UI_BUTTON_PRESSED": button(1) & UP,
}
# pygame_gui sends these after some clicks, or after Enter, as events of their own.
WIDGET_ANSWERS = {
    "UI_TEXT_ENTRY_FINISHED": "return",
    "UI_CONFIRMATION_DIALOG_CONFIRMED": "click",
    "UI_WINDOW_CLOSE": "click",
    "UI_DROP_DOWN_MENU_CHANGED": "click",
    "UI_SELECTION_LIST_NEW_SELECTION": "click",
}
# pygame 2's own numbers, for scripts that copy them from a printed event.
EVENT_NUMBERS = {
    256: "QUIT",
    768: "KEYDOWN",
    769: "KEYUP",
    1025: "MOUSEBUTTONDOWN",
    1026: "MOUSEBUTTONUP",
}
ARROW_NUMBERS = dict(enumerate(("right", "left", "down", "up"), start=1073741903))
OTHER_EVENTS = OTHER_EVENT | HELD  # a timer or a mouse movement can come while a key is held
KEY_FIELDS = frozenset({"key", "unicode", "text", "keysym", "char"})
DIGIT_TESTS = ("isdigit", "isdecimal", "isnumeric")
KEY_NUMBER_FIELDS = ("keycode", "keysym_num", "scancode")  # some differ between keyboards
BUTTON_FIELDS = frozenset({"button", "num"})

# Callbacks that Pygame Zero and arcade find by name, in the order of a frame. 0: on every frame.
PGZERO_CALLBACKS = {
    "on_key_down": KEYBOARD & DOWN,
    "on_key_up": KEYBOARD & UP,
    "on_mouse_down": MOUSE & DOWN,
    "on_mouse_up": MOUSE & UP,
    **dict.fromkeys(("on_mouse_move", "on_music_end"), OTHER_EVENT),
    **dict.fromkeys(("update", "draw"), 0),
}
ARCADE_CALLBACKS = {
    "on_key_press": KEYBOARD & DOWN,
    "on_key_release": KEYBOARD & UP,
    "on_mouse_press": MOUSE & DOWN,
    "on_mouse_release": MOUSE & UP,
    **dict.fromkeys(("on_mouse_motion", "on_mouse_drag", "on_mouse_scroll"), OTHER_EVENT),
    "on_close": QUIT,
    **dict.fromkeys(("update", "on_update", "on_fixed_update", "on_draw"), 0),
}
CALLBACKS = PGZERO_CALLBACKS | ARCADE_CALLBACKS
OLD_ARCADE_UPDATE = "animate"  # whether a window's is called hangs on the version
CURRENT_VIEW = "current_view"  # the attribute of an arcade window that `show_view` sets
ON_SHOWING, ON_HIDING = ("on_show_view", "on_show"), ("on_hide_view",)
PGZERO_NAMES = frozenset({"keys", "keyboard", "mouse", "clock", "animate", "screen", "Actor"})

_KEY_PREFIXES = (
    "pygame.K_",
    "pygame.locals.K_",
    "pygame.constants.K_",
    "pygame.KSCAN_",
    "pyxel.KEY_",
    "arcade.key.",
    "pyglet.window.key.",
    "pgzero.keys.",
    "pgzero.builtins.keys.",
    "pgzero.constants.keys.",
    "pgzero.keyboard.keys.",
)
_OTHER_SPELLINGS = {
    "\r": "return",
    "\n": "return",
    " ": "space",
    "\t": "tab",
    "\b": "backspace",
    "\x1b": "escape",
    "\x7f": "delete",
    "esc": "escape",
    "prior": "pageup",
    "next": "pagedown",
    "num_enter": "kp_enter",
    **{f"num_{digit}": f"kp{digit}" for digit in range(10)},
    "shift_l": "lshift",
    "shift_r": "rshift",
    "control_l": "lctrl",
    "control_r": "rctrl",
    "shift": "lshift",
    "ctrl": "lctrl",
    "+": "plus",
    "-": "minus",
    "=": "equals",
    ",": "comma",
    ".": "period",
    "/": "slash",
    ";": "semicolon",
}
_KEYSYMS = {
    **{
        name.lower(): name
        for name in "space Return Escape Tab Up Down Left Right BackSpace".split()
    },
    "enter": "Return",
    "esc": "Escape",
}
_BUTTON_NUMBERS = {"LEFT": 1, "MIDDLE": 2, "RIGHT": 3}


def key_spelt(text: str) -> str:
    """pygame's name for a key, from any library's. A key that pygame lacks keeps its own."""
    text = text.lower().removeprefix("key_")
    return _OTHER_SPELLINGS.get(text) or key_name(text) or text


def key_constant(path: str) -> str | None:
    """`space` for `pygame.K_SPACE` and `arcade.key.SPACE`."""
    if path.startswith(_KEY_PREFIXES):
        prefix = next(prefix for prefix in _KEY_PREFIXES if path.startswith(prefix))
        return key_spelt(path[len(prefix) :])
    return None


def misspelt_key(path: str) -> str | None:
    """`K_r` for `pygame.K_R`, `K_RETURN` for `pygame.K_ENTER`, `SPACE` for `keys.space`."""
    written = path.rpartition(".")[2]
    if path.startswith("pgzero.") and written in ("ENTER", "ESC") and key_constant(path):
        return key_spelt(written).upper()
    if not path.startswith("pygame.") and key_constant(path):
        return written.upper() if written != written.upper() and key_name(written) else None
    if not path.startswith("pygame.") or not written.startswith("K_"):
        return None
    name = written[2:].lower()
    name = name if name in KEY_NAMES else key_spelt(name)
    right = f"K_{name if len(name) == 1 else name.upper()}"
    return right if right != written and name in KEY_NAMES else None


def misspelt_key_name(name: str) -> str | None:
    """`escape` for `esc`, as `pygame.key.name` has it."""
    right = key_spelt(name) if name.lower() in (*_KEYSYMS, " ") else name
    return right if right != name else None


def misspelt_keysym(name: str) -> str | None:
    """`space` for `Space`, and `Return` for `Enter`: Tk, and so turtle, knows only those."""
    right = _KEYSYMS.get(name.lower(), name)
    return right if right != name else None


def button_constant(path: str) -> int | None:
    """The inputs that `pygame.BUTTON_LEFT` or `pyxel.MOUSE_BUTTON_LEFT` stands for."""
    if path.partition(".")[0] in FRAMEWORKS and ("BUTTON" in path or "mouse." in path):
        for side, number in _BUTTON_NUMBERS.items():
            if side in path and "GAMEPAD" not in path:
                return button(number)
    return None
