"""tkinter's `StringVar`, whose `get` and `set` become reads and writes of a variable."""

import ast
from collections.abc import Iterator

from fsmcheck.analysis.index import Index
from fsmcheck.analysis.respelling.editing import copied, made_up_variable, placed, replace
from fsmcheck.analysis.scopes import Symbol
from fsmcheck.analysis.syntax import last_name, receiver_of


def respell_tk_variables(index: Index) -> bool:
    replacements: dict[ast.AST, ast.AST | list[ast.stmt]] = {}
    for making, statement in index.calls_named.get("StringVar", ()):
        is_named = isinstance(statement, ast.Assign) and statement.value is making
        symbol = index.symbols.get(getattr(statement, "targets", [making])[0])
        if is_named and symbol and len(symbol.writes) == 1 and _only_code_sets(index, symbol):
            replacements.update(_as_variable(index, symbol, making))
    return replace(index.program, replacements)


def _only_code_sets(index: Index, variable: Symbol) -> bool:
    """A label only shows it; the player can change it through any other widget."""
    harmless = index.holders | index.compared()
    return all(read.node in harmless or _in_label(index, *read) for read in variable.reads)


def _in_label(index: Index, node: ast.expr, statement: ast.stmt) -> bool:
    calls = (part for part in ast.walk(statement) if isinstance(part, ast.Call))
    given = (call.func for call in calls if any(k.value is node for k in call.keywords))
    targets = statement.targets if isinstance(statement, ast.Assign) else []
    takers = list(given) or [target for target in targets if isinstance(target, ast.Subscript)]
    return any(_is_of_label(index, taker) for taker in takers)


def _is_of_label(index: Index, node: ast.expr) -> bool:
    """`tk.Label`, `label.config` or `label["textvariable"]`."""
    makers = index.makers_of(getattr(node, "value", node)) or [last_name(node)]
    return all(getattr(maker, "name", str(maker)).endswith("Label") for maker in makers)


def _as_variable(
    index: Index, variable: Symbol, making: ast.Call
) -> Iterator[tuple[ast.AST, ast.AST | list[ast.stmt]]]:
    name = f"{index.program.text(variable.writes[0].target)}.get()"

    def setting(value: ast.expr, at: ast.AST) -> ast.expr:
        """A call, since a lambda has no room for an assignment."""
        given = [ast.Tuple([], ast.Load()), ast.Constant(name), value]
        return placed(ast.Call(ast.Name("setattr", ast.Load()), given, []), at)

    for first in [*making.args[1:2], *(k.value for k in making.keywords if k.arg == "value")]:
        write = variable.writes[0]
        target = made_up_variable(name, write.target, ast.Store())
        start = placed(ast.Assign([target], first), write.statement)
        is_compared = not index.compared().isdisjoint(read.node for read in variable.reads)
        yield write.statement, [copied(write.statement), start] if is_compared else start
    for call, _ in index.calls_named.get("after", ()):  # `root.after(500, light.set, "red")`
        if len(call.args) == 3 and last_name(call.args[1]) == "set":
            if index.symbols.get(getattr(call.args[1], "value", call)) is variable:
                none = ast.arguments([], [], None, [], [], None, [])
                later = ast.Lambda(none, setting(call.args[2], call))
                yield call, placed(ast.Call(call.func, [call.args[0], later], []), call)
    for method in ("get", "set"):
        for call, _ in index.calls_named.get(method, ()):
            if index.symbols.get(receiver_of(call) or call) is variable:
                if method == "get":
                    yield call, made_up_variable(name, call, ast.Load())
                elif call.args:
                    yield call, setting(call.args[0], call)
