"""`alien = Actor("alien")`, followed by the `alien.image = "alien"` that it stands for."""

import ast

from fsmcheck.analysis.index import Index
from fsmcheck.analysis.respelling.editing import copied, placed, replace, to_read
from fsmcheck.analysis.scopes import Symbol
from fsmcheck.analysis.syntax import last_name


def respell_actor(index: Index, image: Symbol) -> bool:
    """Only where one actor's picture changes, as that alone can be the state."""
    holders = {index.symbols.get(getattr(w.target, "value", w.target)) for w in image.writes}
    actor = holders.pop() if len(holders) == 1 else None
    replacements: dict[ast.AST, list[ast.stmt]] = {}
    for write in actor.writes if actor else ():
        match write.statement:
            case ast.Assign([name], ast.Call(made, [picture, *_])) if last_name(made) == "Actor":
                field = ast.Attribute(to_read(name), image.name, ast.Store())
                first = placed(ast.Assign([field], copied(picture)), write.statement)
                replacements[write.statement] = [write.statement, first]
    return replace(index.program, replacements)
