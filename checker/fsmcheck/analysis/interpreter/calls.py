"""A call: evaluate its parts, then hand it to whatever knows that kind of callee."""

import ast
import sys

from fsmcheck.analysis import frameworks
from fsmcheck.analysis.facts import Reason
from fsmcheck.analysis.frameworks import Role
from fsmcheck.analysis.inputs import PRESSED
from fsmcheck.analysis.interpreter.builtins import call_builtin
from fsmcheck.analysis.interpreter.cells import function_value
from fsmcheck.analysis.interpreter.classes import call_class
from fsmcheck.analysis.interpreter.comparing import among, contents, imported_action
from fsmcheck.analysis.interpreter.comprehensions import any_key_fits, first_that_fits
from fsmcheck.analysis.interpreter.computing import call_text_method
from fsmcheck.analysis.interpreter.containers import is_known_down, pairs_in, polled
from fsmcheck.analysis.interpreter.functions import call_function
from fsmcheck.analysis.interpreter.libraries import play_role
from fsmcheck.analysis.interpreter.mutating import call_box_method, position_in
from fsmcheck.analysis.interpreter.objects import write_variable
from fsmcheck.analysis.interpreter.recording import record_action, record_doubt
from fsmcheck.analysis.interpreter.registering import hand_over
from fsmcheck.analysis.interpreter.run import Run
from fsmcheck.analysis.interpreter.splitting import as_booleans
from fsmcheck.analysis.interpreter.strangers import call_any_method
from fsmcheck.analysis.interpreter.widgets import call_widget_method, make_own_widget, make_widget
from fsmcheck.analysis.slicing.noise import Need
from fsmcheck.analysis.syntax import last_name
from fsmcheck.analysis.values import (
    FALSE,
    FROM_INPUT,
    NONE,
    UNKNOWN,
    Arguments,
    Box,
    Class,
    Const,
    Function,
    InputName,
    Instance,
    Items,
    Library,
    Method,
    Reading,
    Unknown,
    Value,
    text_in,
)
from fsmcheck.analysis.worlds import Condition, Kind, Outcomes, World
from fsmcheck.spelling import fold, function_name, is_same_function, slips


def evaluate_call(run: Run, node: ast.Call, world: World) -> Outcomes:
    if node.args and world.trace.started and last_name(node.func) in frameworks.STARTS_TASK:
        if (
            isinstance(node.args[0], ast.Call)
            and not node.args[0].keywords
            and not _is_awaited(run, node)
        ):
            return _start_task(run, node.args[0], world)
    if node.args and type(node.args[0]) is ast.GeneratorExp and last_name(node.func) == "next":
        if (found := first_that_fits(run, node, world)) is not None:
            return found
    if node.args and type(node.args[0]) is ast.GeneratorExp and last_name(node.func) == "any":
        if split := any_key_fits(run, node.args[0], world):
            return as_booleans(*split)
    outcomes: Outcomes = []
    parts = node.args
    is_plain = not node.keywords and ast.Starred not in map(type, parts)
    if not is_plain:
        parts = [a.value if isinstance(a, ast.Starred) else a for a in node.args]
        parts += [keyword.value for keyword in node.keywords]
    for before, callee in _callee(run, node.func, world):
        if isinstance(callee, Function):
            before = _named_by_callee(run, callee, node, before)
        for after, values in run.evaluate_all(parts, before):
            given = Arguments(tuple(values)) if is_plain else _arguments(run, node, values, after)
            if after.cause is not before.cause and _is_action(run, callee, values):
                cause = (c for c in after.cause if c.kind is not Kind.OPEN or c in before.cause)
                after = after.because(tuple(cause))
            results = call(run, callee, given, node, after)
            if isinstance(callee, Function) and _is_question(run, callee, node):
                results = [_named_answer(run, callee.scope.name, *result) for result in results]
            outcomes += results
    return outcomes


def _is_action(run: Run, callee: Value, given: list[Value]) -> bool:
    """One of the table's functions, given data. How that came about is not why it is called."""
    is_wanted = (
        isinstance(callee, Function) and function_name(callee.scope.name) in run.wanted.functions
    )
    return is_wanted and all(isinstance(value, (Unknown, Reading)) for value in given)


def _is_awaited(run: Run, making: ast.Call) -> bool:
    """A task that is waited for is as good as a call."""
    statement = run.index.calls[making.func][1]
    if isinstance(statement, ast.Expr):
        return statement.value is not making
    waits = (part for part in ast.walk(run.frame.scope.node) if isinstance(part, ast.Await))
    stored = {last_name(target) for target in getattr(statement, "targets", ())}
    return not stored or any(not stored.isdisjoint(run.words(wait)) for wait in waits)


def _start_task(run: Run, node: ast.Call, world: World) -> Outcomes:
    """The coroutine runs later, as a timer's function does."""
    outcomes: Outcomes = []
    for after, (task, *given) in run.evaluate_all([node.func, *node.args], world):
        if isinstance(task, Function):
            task = run.one(Function, task.scope, (*task.bound, *given), task.given)
        outcomes += play_role(run, Role.ONCE, "", None, Arguments((task,)), node, after)
    return outcomes


def _callee(run: Run, node: ast.expr, world: World) -> Outcomes:
    inner = node.value if isinstance(node, ast.Attribute) else None
    if not isinstance(inner, ast.Call) or last_name(inner.func) != "super":
        return run.evaluate(node, world)
    owner, parameters = run.frame.scope.owner, run.frame.scope.parameters
    if owner is None or not parameters:
        return [(world, UNKNOWN)]
    stored = run.memory.get(world, parameters[0])
    holder = stored if isinstance(stored, Instance) else UNKNOWN
    name = last_name(node)
    method = next((c.methods[name] for c in owner.lineage()[1:] if name in c.methods), None)
    is_widget = run.libraries.has_tk and owner.inherits(*frameworks.WIDGETS)
    if method is None and (is_widget or name in run.libraries.methods):
        return [(world, run.one(Method, holder, name))]
    return [(world, function_value(run, method, world, holder) if method else run.library("super"))]


def _named_by_callee(run: Run, callee: Function, node: ast.Call, world: World) -> World:
    """A button's text, and the name of its stored callback, name the event."""
    names: tuple[str, ...] = ()
    if _is_stored(callee, node) and not _is_question(run, callee, node):
        names = (callee.scope.name,)
    holder = callee.bound[0] if callee.bound else None
    if isinstance(holder, Instance) and holder.of and len(run.instances[holder.of]) > 1:
        names += holder.names
    return world.also(run.fact(names)) if names else world


def _is_stored(callee: Function, call: ast.Call) -> bool:
    return callee.scope.symbol is not None and last_name(call.func) != callee.scope.name


def _is_question(run: Run, callee: Function, call: ast.Call) -> bool:
    """`rule["needs"]()`, which names its event or guard only where it says yes."""
    is_asked = run.slice.needed.get(call) is Need.CONTROL
    return is_asked and callee.scope not in run.slice.effectful and _is_stored(callee, call)


def _named_answer(run: Run, name: str, world: World, answer: Value) -> tuple[World, Value]:
    if isinstance(answer, Unknown):
        return world, run.one(_with_name, answer, name)
    if isinstance(answer, Const) and not answer.value:
        return world.also(run.one(Condition, Kind.FACT, (), (name,))), answer
    return world.also(run.fact((name,))), answer


def _with_name(answer: Unknown, name: str) -> Unknown:
    return Unknown((name, *answer.names), answer.denied, hides_input=answer.hides_input)


def _arguments(run: Run, node: ast.Call, values: list[Value], world: World) -> Arguments:
    positional: list[Value] = []
    for argument, value in zip(node.args, values, strict=False):
        if isinstance(argument, ast.Starred):
            items = contents(run, world, value)
            positional += items.items if items and not items.vague else [UNKNOWN] * 4
        else:
            positional.append(value)
    named: list[tuple[str, Value]] = []
    for keyword, value in zip(node.keywords, values[len(node.args) :], strict=True):
        if keyword.arg:
            named.append((keyword.arg, value))
        elif items := contents(run, world, value):
            named += [(text_in(key) or "", entry) for key, entry in pairs_in(items)]
    return Arguments(tuple(positional), tuple(named))


def call(run: Run, callee: Value, arguments: Arguments, node: ast.AST, world: World) -> Outcomes:
    if isinstance(callee, Function):
        return call_function(run, callee, arguments, node, world)
    if isinstance(callee, Class):
        return call_class(run, callee, arguments, node, world)
    name = last_name(getattr(node, "func", None))
    name = imported_action(run, callee) or name
    if (
        run.wanted.functions
        and function_name(name) in run.wanted.functions
        and not isinstance(callee, (Const, Instance))
        and not _lacks_its_object(run, callee, node)
        and not run.one(_is_spelt_otherwise, run, node)
    ):
        world = record_action(run, world, name, node, world.cause)
    if name in frameworks.POINT_TESTS and _is_nowhere(arguments):
        return [(world, FALSE)]
    if isinstance(callee, Library):
        return _call_library(run, callee.path, arguments, node, world)
    if isinstance(callee, Method):
        return _call_method(run, callee, arguments, node, world)
    if isinstance(callee, Instance) and callee.of and callee.of.scope:
        if method := callee.of.scope.method("__call__"):
            return call_function(
                run, function_value(run, method, world, callee), arguments, node, world
            )
    if isinstance(callee, Const):
        return []  # calling None is a crash
    if isinstance(callee, Unknown) and callee.undefined:
        world = hand_over(run, name, arguments, node, world)
        if run.one(_is_slip_for_class, run, name):
            return [(world, callee)]
    else:
        run.unfollowed_calls.append(node)
    return [(world, _unknown_result(run, arguments))]


def _is_spelt_otherwise(run: Run, call: ast.AST) -> bool:
    """`Reset()` for the script's own `reset`: the table allows either, and Python does not."""
    name = getattr(call, "func", None)
    if not isinstance(name, ast.Name) or name.id not in run.index.undefined:
        return False
    others = {scope.name for scope in run.index.scopes.values()} - {name.id}
    return any(is_same_function(other, name.id) for other in others)


def _is_slip_for_class(run: Run, name: str) -> bool:
    classes = (scope.name for scope in run.index.scopes.values() if scope.is_class)
    return name[:1].isupper() and any(slips(fold(name), fold(other), 1) <= 1 for other in classes)


def _lacks_its_object(run: Run, callee: Value, call: ast.AST) -> bool:
    """`reset()` for `self.reset()`."""
    name = callee.undefined if isinstance(callee, Unknown) else None
    if not isinstance(name, ast.Name) or not run.index.attribute(name.id).definitions:
        return False
    if isinstance(call, ast.Call):
        run.facts.without_object[name.id] = call
    return True


def _is_nowhere(arguments: Arguments) -> bool:
    """`click = (-1, -1)` stands for no click."""
    first = arguments.get(0)
    point = first.items if isinstance(first, Items) else arguments.positional
    numbers = [part.value for part in point if isinstance(part, Const)]
    return len(numbers) == 2 and all(isinstance(n, int) and n <= 0 for n in numbers)


def _unknown_result(run: Run, arguments: Arguments, otherwise: Value = UNKNOWN) -> Value:
    values = arguments.every()
    if len(values) == 1 and isinstance(values[0], InputName) and values[0].key:
        return polled(run, PRESSED, values[0])  # `is_down(K_SPACE)`
    reads = any(isinstance(v, Reading) and v.kind != "position" for v in values)
    return FROM_INPUT if reads or FROM_INPUT in values else otherwise


def _call_library(
    run: Run, path: str, arguments: Arguments, node: ast.AST, world: World
) -> Outcomes:
    library, _, name = path.rpartition(".")
    package = library.partition(".")[0]
    role = frameworks.FUNCTIONS.get(path.replace("pgzero.builtins.", "pgzero."))
    if role is None and package in frameworks.METHODS:
        role = frameworks.METHODS[package].get(name)
    if role:
        return play_role(run, role, path, None, arguments, node, world)
    if isinstance(node, ast.expr):
        if (known := call_builtin(run, path, arguments, node, world)) is not None:
            return known
    if package in frameworks.TK and name.endswith(frameworks.WIDGETS):
        return make_widget(run, path, arguments, node, world)
    if package in frameworks.TK and name == "__init__":
        rest = arguments._replace(positional=arguments.positional[1:])
        if made := make_own_widget(run, arguments.get(0), rest, node, world):
            return made
    world = hand_over(run, path, arguments, node, world)
    if package in frameworks.FRAMEWORKS or package in sys.stdlib_module_names or not package:
        return [(world, _unknown_result(run, arguments, run.library(f"{path}()")))]
    return [(world, _unknown_result(run, arguments, FROM_INPUT if name.islower() else UNKNOWN))]


def _call_method(
    run: Run, method: Method, arguments: Arguments, node: ast.AST, world: World
) -> Outcomes:
    holder, name = method.of, method.name
    if isinstance(holder, Box):
        return call_box_method(run, world, holder, name, arguments, node)
    if isinstance(holder, Items) and name == "index":
        return position_in(run, world, holder, arguments.get(0) or UNKNOWN, node)
    if isinstance(holder, Reading) and holder.kind == "typed" and name == "startswith":
        start = arguments.get(0) or UNKNOWN
        starts = start.items if isinstance(start, Items) else (start,)
        if all(len(text_in(one) or "") == 1 for one in starts):  # "go " leaves the rest open
            return as_booleans(*among(run, world, holder, starts, node))
    if isinstance(holder, Reading) and holder.kind == "text" and name in frameworks.DIGIT_TESTS:
        digits = tuple(map(run.computed, "0123456789"))
        return as_booleans(*among(run, world, holder, digits, node))
    if isinstance(holder, (Const, Reading, Items)):
        return [(world, call_text_method(run, holder, name, arguments))]
    if isinstance(holder, Library) and holder.path in ("builtins.globals()", "builtins.vars()"):
        return (
            _update_globals(run, arguments, node, world) if name == "update" else [(world, UNKNOWN)]
        )
    if run.libraries.has_tk and (done := call_widget_method(run, method, arguments, node, world)):
        return done
    if name in ("cancel", "stop") and isinstance(holder, Function):  # it stands in for its timer
        return play_role(run, Role.CANCEL, name, holder, Arguments((holder,)), node, world)
    role = run.libraries.methods.get(name)
    if role and not (name == "run" and isinstance(holder, (Unknown, Method))):
        return play_role(run, role, name, holder, arguments, node, world)
    world = hand_over(run, name, arguments, node, world)
    result = _unknown_result(run, arguments, holder if holder is FROM_INPUT else UNKNOWN)
    if name == "get" and isinstance(key := arguments.get(0), InputName):
        result = UNKNOWN if is_known_down(world, key, node) else result
    if isinstance(holder, Instance):
        return [(world, result)]
    called = call_any_method(run, method, arguments, node, world)
    # `button.is_clicked(event)` is surely the program's own; `sprites.update()` need not be.
    is_telling = result is FROM_INPUT or run.slice.needed.get(node) is Need.DATA
    is_ours = called and is_telling and isinstance(holder, Unknown)
    return called if is_ours else [(world, result), *called]


def _update_globals(run: Run, arguments: Arguments, node: ast.AST, world: World) -> Outcomes:
    """`globals().update(state=MENU)`, which is how a lambda assigns."""
    if arguments.positional:
        record_doubt(run, world, node, Reason.HIDDEN_CODE)
    worlds, values = [world], dict(arguments.named)
    for keyword in getattr(node, "keywords", ()):
        if symbol := run.index.symbols.get(keyword):
            value = values[keyword.arg]
            worlds = [a for w in worlds for a in write_variable(run, w, symbol, value, keyword)]
    return [(after, NONE) for after in worlds]
