"""The named constants that a program defines, whether or not it uses them."""

import ast
from typing import NamedTuple

from fsmcheck.analysis.frameworks import FUNCTIONS, Role
from fsmcheck.analysis.index import Index
from fsmcheck.analysis.labels import screens_in
from fsmcheck.analysis.scopes import Symbol, Write
from fsmcheck.analysis.syntax import elements, first_text, is_number, last_name, text_of


class Declared(NamedTuple):
    name: str
    value: object  # None where it is not a literal
    node: ast.AST


def declared_constants(index: Index) -> list[Declared]:
    """Variables and members that are set once, and the entries of dicts that are."""
    found = []
    for symbol in index.scoped_symbols():
        for write in symbol.writes if symbol.is_constant else ():
            value = write.value if write.kind == "assign" else None
            if isinstance(value, ast.Dict):
                for key, entry in zip(value.keys, value.values, strict=True):
                    if key and (name := text_of(key)) and isinstance(entry, ast.Constant):
                        found.append(Declared(name, entry.value, key))
            elif isinstance(value, ast.Constant):
                found.append(Declared(symbol.name, value.value, write.target))
            elif value and is_number(value):
                found.append(Declared(symbol.name, ast.literal_eval(value), write.target))
            elif write.kind == "part" and last_name(getattr(write.value, "func", None)) == "range":
                found.append(Declared(symbol.name, _number_of(write), write.target))
            elif value is None or write.scope.is_enum:
                found.append(Declared(symbol.name, None, write.target))
    return found


def declared_colours(index: Index) -> list[Declared]:
    """The constants that are three numbers, as a tuple or as a `pygame.Color`."""
    return [
        Declared(symbol.name, tuple(map(ast.literal_eval, parts)), target)
        for symbol in index.scoped_symbols()
        for kind, target, value, _, _ in symbol.writes
        if symbol.is_constant and kind == "assign"
        if len(parts := _colour_parts(index, value)) == 3 and all(map(is_number, parts))
    ]


def _colour_parts(index: Index, value: ast.expr | None) -> list[ast.expr]:
    if isinstance(value, ast.Call):
        return value.args if FUNCTIONS.get(index.path_of(value.func)) is Role.COLOUR else []
    return value.elts if isinstance(value, ast.Tuple) else []


def names_by_position(index: Index, variable: Symbol) -> dict[object, str]:
    """For the `n` of `NAMES[n]` or `PHASES[n]["name"]`, what the list calls each number."""
    for container, key, _ in index.lookups:
        holder = index.symbols.get(container) if index.symbols.get(key) is variable else None
        listed = holder.writes[0].value if holder and len(holder.writes) == 1 else None
        if isinstance(container, (ast.List, ast.Tuple)) and index.symbols.get(key) is variable:
            listed = container
        if not (holder and holder.mutations) and isinstance(listed, (ast.List, ast.Tuple)):
            names = [name for entry in listed.elts if (name := first_text(entry))]
            if len(set(names)) == len(listed.elts) and all(map(str.isidentifier, names)):
                return dict(enumerate(names))
            if screens := screens_in(index, container):
                return dict(enumerate(screens))
    return {}


def _number_of(write: Write) -> int | None:
    """The value that `A, B, C = range(3)` gives to one of its names."""
    names = elements(getattr(write.statement, "targets", [write.target])[0])
    bounds = getattr(write.value, "args", [])
    start = getattr(bounds[0], "value", None) if len(bounds) == 2 else 0
    numbers = [number for number, name in enumerate(names) if name is write.target]
    return start + numbers[0] if numbers and isinstance(start, int) and len(bounds) < 3 else None
