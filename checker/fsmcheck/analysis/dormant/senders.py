"""Events of the game's own making: what posts them, or starts and stops their timers."""

import ast

from fsmcheck.analysis.frameworks import EVENT_TYPES
from fsmcheck.analysis.index import Index
from fsmcheck.analysis.numbers import fixed_number
from fsmcheck.analysis.scopes import Symbol
from fsmcheck.analysis.syntax import called_by, last_name, position, words

_SENDING = ("set_timer", "post", "set_endevent")
# At this many frames in a second, a wait this long outlasts any frame.
_FEWEST_FRAMES, _LONG_MS = 10, 500


def posts_event(statement: ast.stmt) -> bool:
    return called_by(statement) == "post"


def sends_once(statement: ast.stmt) -> bool:
    """`post`, or `set_timer` with `loops=1`."""
    call = getattr(statement, "value", None)
    if not (isinstance(call, ast.Call) and starts_timer(statement)):
        return posts_event(statement)
    loops = [*call.args[2:], *(k.value for k in call.keywords if k.arg in ("loops", "once"))]
    return any(getattr(number, "value", None) == 1 for number in loops)


def starts_timer(statement: ast.stmt) -> bool:
    return called_by(statement) == "set_timer" and not stops_timer(statement)


def stops_timer(statement: ast.stmt) -> bool:
    given = getattr(getattr(statement, "value", None), "args", [])
    delay = getattr(given[1], "value", None) if len(given) > 1 else None
    return called_by(statement) == "set_timer" and delay == 0


def own_event(index: Index, node: ast.AST) -> Symbol | None:
    """The constant that `node` names, if that is `USEREVENT + 1` or `custom_type()`."""
    symbol = index.symbols.get(node)
    value = symbol.writes[0].value if symbol and symbol.is_constant else None
    made = getattr(value, "left", None) or getattr(value, "func", value)
    return symbol if last_name(made) in ("USEREVENT", "custom_type") else None


def is_timed(kind: Symbol) -> bool:
    timers = (read for read in kind.reads if starts_timer(read.statement))
    return any(node in getattr(getattr(line, "value", line), "args", ()) for node, line in timers)


def is_never_sent(index: Index, kind: Symbol) -> bool:
    """It is only ever compared, and whatever the program sends has another constant's value."""
    if "pygame_gui" in index.libraries and _offset(kind) == 0:
        return False  # its old versions send USEREVENT
    if not index.compared().issuperset(r.node for r in kind.reads if not stops_timer(r.statement)):
        return False
    sites = (site for name in _SENDING for site in index.calls_named.get(name, ()))
    for call in (call for call, statement in sites if not stops_timer(statement)):
        sent = call.args[0] if call.args else call
        sent = sent.args[0] if isinstance(sent, ast.Call) and sent.args else sent
        if last_name(sent) in EVENT_TYPES:
            continue
        if _offset_sent(index, sent) in (None, _offset(kind)):
            return False
    return True


def restarting_line(index: Index, kind: Symbol) -> ast.stmt | None:
    """Its only `set_timer`, if that begins the wait again in each of the game's short frames."""
    compared = index.compared()
    match [read.statement for read in kind.reads if read.node not in compared]:
        case [ast.Expr(ast.Call(args=[_, delay])) as line] if starts_timer(line):
            loop = index.parent[line]
            if isinstance(loop, ast.While) and (fixed_number(index, delay) or 0) >= _LONG_MS:
                is_awaited_here = {read.node for read in kind.reads} <= set(ast.walk(loop))
                return line if is_awaited_here and _comes_round_soon(index, loop, line) else None
    return None


def _comes_round_soon(index: Index, loop: ast.While, line: ast.stmt) -> bool:
    above = (part for s in loop.body if position(s) < position(line) for part in ast.walk(s))
    if any(isinstance(part, ast.Continue) for part in above):
        return False
    return not any(_may_take_long(index, part) for part in index.parts_behind(loop.body))


def _may_take_long(index: Index, node: ast.AST) -> bool:
    if isinstance(node, ast.For):
        return "tick" in map(last_name, index.parts_behind(node.body))
    if not isinstance(node, ast.Call):
        return isinstance(node, (ast.While, ast.Await))
    name = last_name(node.func)
    if name == "tick" and node.args:
        return (fixed_number(index, node.args[0]) or 0) < _FEWEST_FRAMES
    return name in ("wait", "delay", "sleep", "input")


def _offset_sent(index: Index, sent: ast.expr) -> object:
    if last_name(sent) == "USEREVENT":
        return 0
    kind = own_event(index, sent)
    return _offset(kind) if kind else None


def _offset(kind: Symbol) -> object:
    value = kind.writes[0].value
    if last_name(value) == "USEREVENT":
        return 0
    return getattr(value.right, "value", None) if isinstance(value, ast.BinOp) else kind


def _lines_naming(index: Index, kind: ast.expr) -> set[ast.stmt]:
    """A constant, or a `USEREVENT + 1` that is written out each time."""
    if symbol := index.symbols.get(kind):
        return {read.statement for read in symbol.reads} if symbol.is_constant else set()
    if not (isinstance(kind, ast.BinOp) and last_name(kind.left) == "USEREVENT"):
        return set()
    bases = (read for symbol in index.symbols_named("USEREVENT") for read in symbol.reads)
    lines = {read.statement for read in (*bases, *index.undefined.get("USEREVENT", ()))}
    sums = ((line, part) for line in lines for part in ast.walk(getattr(line, "test", line)))
    return {
        line for line, part in sums if type(part) is ast.BinOp and ast.dump(part) == ast.dump(kind)
    }


def senders_of(index: Index, test: ast.AST) -> set[ast.stmt]:
    """For `event.type == DIED`, the statements that post that event or time it."""
    if not isinstance(test, ast.Compare) or last_name(test.left) != "type":
        return set()
    if last_name(test.comparators[0]) == "USEREVENT":
        sites = (site for name in _SENDING for site in index.calls_named.get(name, ()))
        return {s for call, s in sites if "USEREVENT" in words(call)}
    reading = _lines_naming(index, test.comparators[0])
    for making in [statement for statement in reading if called_by(statement) == "Event"]:
        made = index.symbols.get(getattr(making, "targets", [making])[0])
        uses = {read.statement for read in made.reads} if made else {making}
        reading = reading - {making} | uses
    sending = {s for s in reading if called_by(s) in ("post", "set_timer")}
    return sending if all(isinstance(s, ast.If) for s in reading - sending) else set()
