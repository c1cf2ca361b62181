"""`case MENU, key:` compares nothing: it makes a variable called MENU. For `always-true`."""

import ast

from fsmcheck.analysis.index import Index
from fsmcheck.analysis.syntax import last_name
from fsmcheck.language import say


def constants_as_patterns(index: Index, match: ast.Match) -> list[ast.MatchAs]:
    """Empty unless one is a key, or is assigned as a state is. A last `case OVER:` is an `else`."""
    last = match.cases[-1]
    parts = (part for case in match.cases for part in ast.walk(case.pattern))
    names = [p for p in parts if isinstance(p, ast.MatchAs) and p.name and p.pattern is None]
    rest = getattr(last.pattern, "patterns", [last.pattern])
    if not last.guard and all(isinstance(part, ast.MatchAs) for part in rest):
        names = [name for name in names if name not in rest]
    given = {last_name(getattr(line, "value", None)) for line in index.parent}
    constants = [name for name in names if _is_constant(index, name.name or "")]
    is_meant = any(c.name in given or str(c.name).startswith("K_") for c in constants)
    return constants if is_meant else []


def _is_constant(index: Index, name: str) -> bool:
    symbols = (module.symbols.get(name) for module in index.modules.values())
    is_defined = any(s and s.writes and index.is_at_top(s.writes[0].statement) for s in symbols)
    return name.startswith("K_") or (name.isupper() and is_defined)


def dotted_name_hint(constant: str) -> str:
    if constant.startswith("K_"):
        return say("Write `{code}`.", code=f"pygame.{constant}")
    return say(
        "Put the constants in a class, and write `{code}`: after `case`, a name needs a dot.",
        code=f"State.{constant}",
    )
