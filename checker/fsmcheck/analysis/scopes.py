"""The parts of an index: scopes, the symbols in them, and their reads and writes."""

import ast
from functools import cached_property
from typing import Literal, NamedTuple

from fsmcheck.analysis.syntax import Comprehension

WriteKind = Literal[
    "assign",  # `x = value`
    "part",  # x is some part of value: `x, y = value`, `for x in value`
    "update",  # `x += value`
    "entry",  # `{"x": value}`, `SimpleNamespace(x=value)`
    "parameter",  # value is the default
    "definition",  # `def x`, `class x`
    "import",
    "other",  # `with ... as x`, `except ... as x`
]


class Scope:
    """A module, class, function or comprehension."""

    def __init__(self, node: ast.AST, name: str, parent: "Scope | None") -> None:
        self.node = node
        self.name = name
        self.parent = parent
        self.module: Scope = parent.module if parent else self
        self.is_class = isinstance(node, ast.ClassDef)
        self.is_function = isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda))
        self.is_homebound = False  # a class whose objects are never handed to anything
        self.is_method = self.is_function and parent is not None and parent.is_class
        self.body: list[ast.stmt] = []  # a lambda's is one made-up `return`
        self.statement: ast.stmt | None = None  # the one that defines it
        self.symbol: Symbol | None = None  # the name that it is given
        self.symbols: dict[str, Symbol] = {}
        self.outer_names: dict[str, ast.Global | ast.Nonlocal] = {}
        self.statements: list[ast.stmt] = []  # at any depth, but not in inner scopes
        self.calls: list[ast.Call] = []
        self.returns: list[ast.Return] = []
        self.yields: list[tuple[ast.Yield | ast.YieldFrom, ast.stmt]] = []
        self.parameters: list[Symbol] = []  # the positional ones
        self.borrowed: dict[Symbol, None] = {}  # locals of the functions around it that it reads
        self.decorators: tuple[str, ...] = ()
        self.methods: dict[str, Scope] = {}  # a property's setter is under `name=`
        self.bases: list[Scope] = []  # the program's own classes only
        self.library_bases: list[str] = []

    @property
    def owner(self) -> "Scope | None":
        """The class that this is, or is inside."""
        scope: Scope | None = self
        while scope and not scope.is_class:
            scope = scope.parent
        return scope

    def lineage(self) -> list["Scope"]:
        """A class and those that it inherits from, nearest first."""
        found = [self]
        for scope in found if self.bases else ():
            found.extend(base for base in scope.bases if base not in found)
        return found

    def method(self, name: str) -> "Scope | None":
        for scope in self.lineage():
            if name in scope.methods:
                return scope.methods[name]
        return None

    def takes(self, call: ast.Call) -> bool:
        """Has this method room for the call's arguments, and are they enough for it?"""
        if not isinstance(self.node, ast.FunctionDef) or self.decorators or self.node.args.vararg:
            return True
        room = len(self.parameters) - 1
        is_open = bool(call.keywords) or ast.Starred in map(type, call.args)
        return is_open or room - len(self.node.args.defaults) <= len(call.args) <= room

    def inherits(self, *endings: str) -> bool:
        """Has this class a library's class above it, whose name ends in one of these ways?"""
        if not self.bases and not self.library_bases:
            return False
        return any(base.endswith(endings) for c in self.lineage() for base in c.library_bases)

    @property
    def is_enum(self) -> bool:
        return self.inherits("Enum", "Flag")


class Write(NamedTuple):
    kind: WriteKind
    target: ast.AST
    value: ast.expr | None
    statement: ast.stmt
    scope: Scope


class Read(NamedTuple):
    node: ast.expr
    statement: ast.stmt


def _are_repeats(writes: list[Write]) -> bool:
    """`playing = 0`, and the same line again further down."""
    if not all(isinstance(w.value, ast.Constant) and w.scope.parent is None for w in writes):
        return False
    return len({ast.dump(write.value) for write in writes if write.value}) == 1


class Mutation(NamedTuple):
    """`x.append(v)` or `x[k] = v`. `key` is the symbol for `k`, where that is a string literal."""

    statement: ast.stmt
    parts: tuple[ast.expr, ...]
    key: "Symbol | None" = None


class Symbol:
    """A variable; or, with no scope, every attribute and dict entry that has this name."""

    def __init__(self, name: str, scope: Scope | None) -> None:
        self.name = name
        self.scope = scope
        self.writes: list[Write] = []
        self.reads: list[Read] = []
        self.mutations: list[Mutation] = []
        self.definitions: list[Scope] = []  # the functions and classes of this name
        self.path = ""  # for an imported module, or something in a library: `pygame.K_a`
        self.is_local = scope is not None and scope.parent is not None
        self._is_constant: bool | None = None

    def __repr__(self) -> str:
        return f"{self.scope.name if self.scope else ''}.{self.name}"

    @property
    def is_parameter(self) -> bool:
        return self.scope is not None and self in self.scope.parameters

    @property
    def targets(self) -> set[ast.AST]:
        """The nodes that it is written through."""
        return {write.target for write in self.writes}

    @cached_property
    def is_assigned_entry(self) -> bool:
        """As in `game["lives"] = 3`, and not only an attribute that has a key's name."""
        return any(isinstance(write.target, ast.Subscript) for write in self.writes)

    @property
    def is_constant(self) -> bool:
        """Is it given one value, as a constant is: at the top of a module or class, or in CAPS?"""
        if self._is_constant is None:
            self._is_constant = self._is_set_once()
        return self._is_constant

    def _is_set_once(self) -> bool:
        own = [w for w in self.writes if not isinstance(w.statement, ast.ImportFrom)] or self.writes
        if self.scope and isinstance(self.scope.node, Comprehension):
            return False
        if not own or (len(own) > 1 and not self.name.isupper() and not _are_repeats(own)):
            return False
        is_named_so = self.name.isupper() and len(own) == 1
        is_literal = is_named_so and isinstance(own[0].value, ast.Constant)  # even under an `if`
        return all(
            write.kind in ("assign", "part")
            and isinstance(write.statement, (ast.Assign, ast.AnnAssign, ast.ImportFrom))
            and (not write.scope.is_function or is_named_so)
            and (write.scope.is_class or write.statement in write.scope.body or is_literal)
            for write in own
        )
