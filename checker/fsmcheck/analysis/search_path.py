"""The folders below a script that it adds to `sys.path`, to import its modules from."""

import ast
import re

from fsmcheck.analysis.syntax import last_name, position, receiver_of, text_of


def added_folders(script: ast.Module) -> list[tuple[str, ...]]:
    """`sys.path.append("src")`, or the same joined to the script's folder. None that leads up."""
    calls = (getattr(line, "value", line) for line in script.body)
    adding = (c for c in calls if isinstance(c, ast.Call) and c.args and _adds_to_path(c))
    folders = (_steps_in(call.args[-1]) for call in adding)
    return [
        steps for steps in folders if steps and all(re.fullmatch(r"\w[\w -]*", s) for s in steps)
    ]


def _adds_to_path(call: ast.Call) -> bool:
    return last_name(call.func) in ("append", "insert") and last_name(receiver_of(call)) == "path"


def _steps_in(folder: ast.expr) -> tuple[str, ...]:
    texts = filter(None, map(text_of, sorted(ast.walk(folder), key=position)))
    steps = (step for text in texts for step in re.split(r"[/\\]", text))
    return tuple(step for step in steps if step not in ("", "."))
