"""Find a program's calls into the libraries that the analysis knows."""

import ast
import builtins
import sys
from typing import NamedTuple

from fsmcheck.analysis import frameworks
from fsmcheck.analysis.frameworks import Role
from fsmcheck.analysis.index import Index
from fsmcheck.analysis.syntax import last_name, receiver_of, words
from fsmcheck.spelling import slips

_STAR_MEMBERS = {
    "pygame": ("event", "key", "mouse", "time", "display", "init", "quit"),
    "time": ("sleep",),
    "sys": ("exit",),
    "random": ("choice", "shuffle"),
    "enum": ("auto", "Enum"),
}
_FUNCTION_NAMES = frozenset(path.rpartition(".")[2] for path in frameworks.FUNCTIONS)

_DIALOGS = ("tkinter.messagebox.", "tkinter.simpledialog.")


class LibraryCall(NamedTuple):
    role: Role
    call: ast.Call
    statement: ast.stmt


def hides_widgets(index: Index) -> bool:
    return _calls_on_widget(index, frameworks.HIDES_WIDGETS + frameworks.RAISES_WIDGETS)


def stacks_frames(index: Index) -> bool:
    return _calls_on_widget(index, frameworks.RAISES_WIDGETS)


def _calls_on_widget(index: Index, names: tuple[str, ...]) -> bool:
    """One of these methods is called on something other than the window."""
    calls = (call for name in names for call, _ in index.calls_named.get(name, ()))
    holders = (receiver_of(call) for call in calls)
    return not all(names_window(index, holder) for holder in holders)


def names_window(index: Index, node: ast.expr | None) -> bool:
    """It was made by `Tk()`, or is called what such a window usually is."""
    symbol = index.symbols.get(node) if node else None
    values = index.values_of(symbol) if symbol else []
    is_made_so = any(last_name(getattr(v, "func", None)) in frameworks.WINDOWS for v in values)
    return is_made_so or last_name(node) in frameworks.WINDOW_NAMES


class Libraries:
    """What the libraries that this program imports mean for it."""

    def __init__(self, index: Index) -> None:
        self._index = index
        self.methods: dict[str, Role] = {}
        for name in frameworks.METHODS.keys() & index.libraries:
            self.methods.update(frameworks.METHODS[name])
        self.has_tk = not frameworks.TK.isdisjoint(index.libraries)
        self.is_pgzero = self._looks_like_pgzero()
        has_window = self.is_pgzero or not frameworks.FRAMEWORKS.isdisjoint(index.libraries)
        self.is_console = not has_window and "input" in index.calls_named
        self.calls = [
            LibraryCall(role, call, statement)
            for name, sites in index.calls_named.items()
            if name in _FUNCTION_NAMES or name in self.methods
            for call, statement in sites
            if (role := self._role_of(call, name))
        ]

    @property
    def reads_event_queue(self) -> bool:
        """Then it is up to the script to notice that the window is closed."""
        has_other_window = self.has_tk or "arcade" in self._index.libraries
        if has_other_window and "set_mode" not in self._index.calls_named:
            return False  # it is for the music, or a gamepad
        return any(site.role in (Role.EVENTS, Role.NEXT_EVENT) for site in self.calls)

    @property
    def known_packages(self) -> frozenset[str]:
        """Any other may call the program's functions in ways that the text does not show."""
        local = {name.partition(".")[0] for name in self._index.modules}
        return frameworks.FRAMEWORKS | sys.stdlib_module_names | local | {""}

    @property
    def callbacks(self) -> dict[str, int]:
        """The functions that the framework calls by name, with their inputs."""
        if self.is_pgzero:
            return frameworks.PGZERO_CALLBACKS
        return frameworks.ARCADE_CALLBACKS if "arcade" in self._index.libraries else {}

    @property
    def has_prompt(self) -> bool:
        return any(site.role is Role.ASK for site in self.calls)

    @property
    def may_pause(self) -> bool:
        """Can time pass within one frame: in a sleep, at a prompt, or in a loop that counts?"""
        if any(site.role in (Role.SLEEP, Role.ASK) for site in self.calls):
            return True
        if self.has_tk and any(map(self.waits_for_player, self._index.calls)):
            return True
        reading = (site for site in self.calls if site.role in frameworks.READS_INPUT)
        return any(
            isinstance(outer, ast.For) and "range" in words(outer.iter)
            for site in reading
            for outer in self._index.around(site.statement)
        )

    def waits_for_player(self, function: ast.expr) -> bool:
        """One of tkinter's dialogs, or the wait for a window of the game's own."""
        is_wait = self.has_tk and last_name(function) in ("wait_window", "wait_variable")
        return is_wait or self.path_of(function).startswith(_DIALOGS)

    def _looks_like_pgzero(self) -> bool:
        """A Pygame Zero script may import nothing: `pgzrun game.py` supplies the names."""
        index = self._index
        if not frameworks.PGZERO.isdisjoint(index.libraries):
            return True
        symbols = list(index.modules.values())[-1].symbols
        callbacks = [symbols[name] for name in ("draw", "update", "on_key_down") if name in symbols]
        uses_its_names = not frameworks.PGZERO_NAMES.isdisjoint(index.undefined)
        return any(s.definitions and not s.reads for s in callbacks) and (
            uses_its_names or "WIDTH" in symbols and "pygame" not in index.libraries
        )

    def path_of_undefined(self, name: str) -> str:
        """Where a name comes from that the program does not define; "" if from nowhere."""
        stars = self._index.star_imports
        for library in stars:
            if name in _STAR_MEMBERS.get(library, ()):
                return f"{library}.{name}"
        if hasattr(builtins, name) or name in ("exit", "quit"):
            return f"builtins.{name}"
        if self.is_pgzero and name in frameworks.PGZERO_NAMES:
            return f"pgzero.{name}"
        if name == "pygame":
            return name
        if name.startswith("K_") or name in frameworks.EVENT_TYPES:
            if any(library.startswith("pygame") for library in stars) or name.startswith("K_"):
                return f"pygame.{name}"
        if stars and self._is_slip_for_constant(name):
            return ""
        foreign = [library for library in stars if library not in _STAR_MEMBERS]
        known = [library for library in stars if library.partition(".")[0] in frameworks.FRAMEWORKS]
        return f"{(known or foreign)[-1]}.{name}" if known or foreign else ""

    def _is_slip_for_constant(self, name: str) -> bool:
        """`MENUU` beside `MENU` does not come from `pygame.locals`."""
        symbols = (s for module in self._index.modules.values() for s in module.symbols.values())
        return len(name) > 3 and any(s.is_constant and slips(name, s.name, 1) <= 1 for s in symbols)

    def path_of(self, node: ast.expr) -> str:
        if isinstance(node, ast.Name) and node not in self._index.symbols:
            return self.path_of_undefined(node.id)
        if isinstance(node, ast.Attribute) and (base := self.path_of(node.value)):
            return f"{base}.{node.attr}"
        return self._index.path_of(node)

    def _role_of(self, call: ast.Call, name: str) -> Role | None:
        symbol = self._index.symbols.get(call.func)
        if symbol and symbol.scope and not symbol.path:
            return None
        if name == "after" and self.has_tk and len(call.args) == 1 and not call.keywords:
            return Role.SLEEP  # with no function to call
        return frameworks.FUNCTIONS.get(self.path_of(call.func)) or self.methods.get(name)
