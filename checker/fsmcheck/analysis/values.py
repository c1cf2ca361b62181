"""The values that the interpreter computes with. Equal values are the same object, or a tuple."""

import ast
from typing import Literal, NamedTuple

from fsmcheck.analysis.scopes import Scope, Symbol


class Value:
    __slots__ = ()


class Unknown(Value):
    """Could be anything. If it tests true, then `names` hold and `denied` do not."""

    __slots__ = ("denied", "hides_input", "names", "undefined")

    def __init__(
        self,
        names: tuple[str, ...] = (),
        denied: tuple[str, ...] = (),
        *,
        hides_input: bool = False,
        undefined: ast.expr | None = None,
    ) -> None:
        self.names = names
        self.denied = denied
        self.hides_input = hides_input  # worked out from the input, in a way that is not followed
        self.undefined = undefined  # a name, member or key that does not exist


class Member:
    """A member of an Enum."""

    __slots__ = ("enum", "name", "value")

    def __init__(self, enum: "Class", name: str, value: object) -> None:
        self.enum = enum
        self.name = name
        self.value = value


class Const(Value):
    """A known value. Each mention in the text has its own, so that findings can point at it."""

    __slots__ = ("computed", "home", "is_state", "member", "name", "node", "value")

    def __init__(
        self,
        value: object,
        node: ast.AST | None = None,
        name: str = "",
        home: ast.AST | None = None,
        member: Member | None = None,
    ) -> None:
        self.value = value  # a plain Enum's member stands for itself
        self.node = node
        self.name = name  # of the constant that it came through
        self.home = home  # where that constant is defined
        self.member = member
        self.is_state = False  # it was read from the state variable
        self.computed = False

    def __repr__(self) -> str:
        return self.name or repr(self.value)


class Items(Value):
    """A tuple, or what a list or set holds. A dict holds pairs."""

    __slots__ = ("items", "vague")

    def __init__(self, items: tuple[Value, ...], vague: bool = False) -> None:
        self.items = items
        self.vague = vague  # it holds some of these, in some order


class Box(Value):
    """A list, set or dict. What it holds differs from world to world."""

    __slots__ = ("is_dict", "node")

    def __init__(self, node: ast.AST, is_dict: bool) -> None:
        self.node = node
        self.is_dict = is_dict


class Class(Value):
    __slots__ = ("is_plain_enum", "members", "name", "scope")

    def __init__(self, name: str, scope: Scope | None) -> None:
        self.name = name
        self.scope = scope  # None for an Enum that a call made
        self.members: dict[str, Const] = {}
        self.is_plain_enum = True  # its members do not equal their values


class Instance(Value):
    """The objects made at one place in the code, on one path of calls."""

    __slots__ = ("made_at", "names", "of", "title")

    def __init__(self, of: Class | None, names: tuple[str, ...] = ()) -> None:
        self.of = of  # None for a SimpleNamespace
        self.names = names  # the strings that it was made with, such as a button's text
        self.made_at: ast.AST | None = None  # the `Menu()` of `return Menu()`
        self.title = ""  # as a state, where its class has several objects that would each be one


class Function(Value):
    __slots__ = ("bound", "given", "scope")

    def __init__(
        self, scope: Scope, bound: tuple[Value, ...], given: tuple[tuple[Symbol, Value], ...]
    ) -> None:
        self.scope = scope
        self.bound = bound  # `self`, and what `partial` was given
        self.given = given  # defaults, and variables of the function around it


class Library(Value):
    """Something in a library, by its dotted name. What a call into it returns ends in `()`."""

    __slots__ = ("path",)

    def __init__(self, path: str) -> None:
        self.path = path


class Widget(Library):
    """One of tkinter's buttons or frames."""

    __slots__ = ("is_raised", "made_at", "off", "parent", "shown", "spot")

    def __init__(self, path: str, parent: "Widget | None", made_at: ast.AST) -> None:
        super().__init__(path)
        self.made_at = made_at
        self.parent = parent  # None: the window
        self.off, self.shown = object(), object()  # its cells in memory
        self.spot: object = None  # where frames are stacked, the cell for the top one in its place
        self.is_raised = False  # ever


class Method(Value):
    """A method of something that is not the program's own, ready to be called."""

    __slots__ = ("name", "of")

    def __init__(self, of: Value, name: str) -> None:
        self.of = of
        self.name = name


class InputName(Value):
    """A library's constant for a key, a button or a type of event."""

    __slots__ = ("key", "mask")

    def __init__(self, mask: int, key: str = "") -> None:
        self.mask = mask
        self.key = key


ReadingKind = Literal[
    "queue", "event", "type", "key", "text", "button", "position", "typed", "polled"
]
TextForm = Literal["", "lower", "upper", "number", "keysym", "letter", "key name"]


class Reading(Value):
    """Some view of this frame's input. Comparing it narrows the inputs that are possible."""

    __slots__ = ("form", "kind", "mask", "site")

    def __init__(
        self, kind: ReadingKind, mask: int = -1, site: ast.AST | None = None, form: TextForm = ""
    ) -> None:
        self.kind = kind
        self.mask = mask  # the inputs that it can show
        self.site = site  # for typed text, the `input()` that asked for it
        self.form = form  # what typed text or a key's name has been made into


class Signal(Value):
    """True for some inputs and false for the others, as `keys[K_SPACE]` is."""

    __slots__ = ("mask",)

    def __init__(self, mask: int) -> None:
        self.mask = mask


class Arguments(NamedTuple):
    positional: tuple[Value, ...] = ()
    named: tuple[tuple[str, Value], ...] = ()

    def get(self, number: int, name: str = "") -> Value | None:
        if number < len(self.positional):
            return self.positional[number]
        return next((value for key, value in self.named if key == name), None)

    def every(self) -> list[Value]:
        return [*self.positional, *(value for _, value in self.named)]


UNKNOWN = Unknown()
STALE = Unknown()  # what was polled in an earlier frame
FROM_INPUT = Unknown(hides_input=True)
TYPED_KEYS = Unknown(hides_input=True)  # all that is followed of them is whether there are any
COORDINATE = Unknown(("pos",))  # of the mouse. With a name, a variable recalls the click it is from
TRUE, FALSE, NONE = Const(True), Const(False), Const(None)
EVENT, EVENT_TYPE, KEY = Reading("event"), Reading("type"), Reading("key")
TEXT = Reading("text")  # a key's name or letter; KEY is its code
KEY_NAME, KEYSYM = Reading("text", form="key name"), Reading("text", form="keysym")
LETTER = Reading("text", form="letter")  # what the key types: " ", and never "space"
BUTTON, POSITION = Reading("button"), Reading("position")


def boolean(truth: object) -> Const:
    return TRUE if truth else FALSE


def text_in(value: Value | None) -> str | None:
    return value.value if isinstance(value, Const) and isinstance(value.value, str) else None


def lasting_key(value: Value | None) -> object:
    """As `state_key`, but the same in every run."""
    if isinstance(value, Const):
        return value.member.name if value.member else value.value
    made = value.of if isinstance(value, Instance) else value
    return getattr(made, "scope", None), getattr(value, "title", None)


def state_key(value: Value | None) -> object:
    """What makes two values the same state. An object is mostly the state of its class."""
    if isinstance(value, Const):
        return value.value
    if isinstance(value, Function):
        return value.scope
    if isinstance(value, Instance):
        return (value.of, value.title) if value.title else value.of
    return value
