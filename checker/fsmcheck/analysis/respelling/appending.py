"""`todo += ["start"]`, written as `todo.append("start")`."""

import ast

from fsmcheck.analysis.index import Index
from fsmcheck.analysis.labels import label_of
from fsmcheck.analysis.respelling.editing import placed, replace, to_read


def respell_appending(index: Index) -> bool:
    replacements: dict[ast.AST, ast.AST] = {}
    for statement in index.parent:
        match statement:
            case ast.AugAssign(listed, ast.Add(), ast.List([item])) if label_of(index, item):
                symbol = index.symbols.get(listed)
                if symbol is None or all(write.kind == "update" for write in symbol.writes):
                    continue  # `global` is missing, which `append` would not mind
                call = ast.Call(ast.Attribute(to_read(listed), "append", ast.Load()), [item], [])
                replacements[statement] = placed(ast.Expr(call), statement)
    return replace(index.program, replacements)
