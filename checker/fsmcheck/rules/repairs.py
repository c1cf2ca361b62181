"""Edits to a syntax tree, for rules that know what the script meant. No file is ever changed."""

import ast

from fsmcheck.analysis.program import Program
from fsmcheck.analysis.syntax import position


def replace_node(program: Program, old: ast.AST, new: ast.AST) -> None:
    for part in ast.walk(new):
        if not hasattr(part, "lineno"):
            ast.copy_location(part, old)
        if old in program.moved and position(part) == position(old):
            program.moved.setdefault(part, program.moved[old])
    for parent in ast.walk(program.source_of(old).tree):
        for field, value in ast.iter_fields(parent):
            if value is old:
                setattr(parent, field, new)
            elif isinstance(value, list) and any(item is old for item in value):
                setattr(parent, field, [new if item is old else item for item in value])


def parsed(code: str, at: ast.AST) -> ast.expr:
    """The expression `code`, placed where `at` is."""
    node = ast.parse(code, mode="eval").body
    for part in ast.walk(node):
        ast.copy_location(part, at)
        if part is not node and isinstance(part, ast.expr):
            part.end_lineno = None  # then hints spell it out, as it is not in the text
    return node


def declare(function: ast.AST, name: str, *, is_global: bool) -> None:
    body: list[ast.stmt] = getattr(function, "body", [])
    declaration = ast.Global([name]) if is_global else ast.Nonlocal([name])
    body.insert(0, ast.copy_location(declaration, body[0]))
