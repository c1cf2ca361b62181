"""Calling the program's own classes."""

import ast

from fsmcheck.analysis.focus import overlap
from fsmcheck.analysis.interpreter.cells import function_value
from fsmcheck.analysis.interpreter.enums import member_with_value
from fsmcheck.analysis.interpreter.functions import VIEW, call_function, listen
from fsmcheck.analysis.interpreter.objects import class_value, set_attribute
from fsmcheck.analysis.interpreter.run import Run
from fsmcheck.analysis.labels import Label
from fsmcheck.analysis.owners import holder_of
from fsmcheck.analysis.scopes import Scope, Write
from fsmcheck.analysis.syntax import last_name
from fsmcheck.analysis.titles import titles_of
from fsmcheck.analysis.values import UNKNOWN, Arguments, Class, Const, Function, Instance, text_in
from fsmcheck.analysis.worlds import Outcomes, World


def call_class(
    run: Run, made: Class, arguments: Arguments, node: ast.AST, world: World
) -> Outcomes:
    if made.members:
        return member_with_value(run, made, arguments.get(0) or UNKNOWN, node, world)
    if made.scope is None:
        return [(world, UNKNOWN)]
    if made.scope.lineage()[-1] in run.slice.sprites:
        return _make_sprite(run, made.scope, arguments, node, world)
    instance = new_instance(run, made, arguments, node, world)
    world = run.memory.made_anew(world, instance)
    worlds = [world]
    if made.scope.inherits("Window") and "arcade" in run.index.libraries:
        worlds = [listen(run, world, VIEW, instance)]
    if world.trace.started and (first := run.one(_state_of_class, run, made.scope, node)):
        worlds = _with_first_state(run, instance, first, worlds[0])
    constructor = made.scope.method("__init__")
    if constructor is None:
        worlds = _fill_fields(run, instance, made.scope, arguments, node, worlds)
        constructor, arguments = made.scope.method("__post_init__"), Arguments()
    if constructor:
        function = function_value(run, constructor, world, instance)
        calls = [call_function(run, function, arguments, node, w) for w in worlds]
        worlds = [after.because(world.cause) for outcomes in calls for after, _ in outcomes]
    return [(after, instance) for after in run.merge(worlds)]


def _state_of_class(run: Run, made: Scope, call: ast.AST) -> Write | None:
    """The `state = MENU` in its body, where `game = Game()` begins again with that."""
    index, writes = run.index, run.state_symbol.writes if run.state_symbol else []
    holders = filter(None, (holder_of(index, write) for write in writes))
    if made.decorators or any(holder.definitions or holder.name == "cls" for holder in holders):
        return None
    line = index.calls[call.func][1] if isinstance(call, ast.Call) else None
    kept = line.targets[0] if isinstance(line, ast.Assign) and line.value is call else None
    keeper = index.symbols.get(kept) if isinstance(kept, (ast.Name, ast.Attribute)) else None
    built = set(index.parts_behind([call]))
    if not (keeper and keeper.writes[1:]) or any(write.target in built for write in writes):
        return None
    return next((w for owner in made.lineage() for w in writes if w.scope is owner), None)


def _with_first_state(run: Run, made: Instance, first: Write, world: World) -> list[World]:
    state, values = run.state_symbol, run.evaluate(first.value, world) if first.value else []
    if state is None or not values:
        return [world]
    return [a for w, v in values for a in set_attribute(run, w, made, state, v, first.target)]


def _make_sprite(
    run: Run, made: Scope, arguments: Arguments, node: ast.AST, world: World
) -> Outcomes:
    constructor = made.method("__init__")
    if constructor is None or constructor not in run.slice.effectful:
        return [(world, UNKNOWN)]
    outcomes = call_function(
        run, function_value(run, constructor, world, UNKNOWN), arguments, node, world
    )
    return [(after.because(world.cause), UNKNOWN) for after, _ in outcomes]


def new_instance(
    run: Run, made: Class | None, arguments: Arguments, node: ast.AST, world: World
) -> Instance:
    given = arguments.every()
    marks = tuple(
        value.scope if isinstance(value, Function) else value
        for value in given
        if isinstance(value, Function) or (isinstance(value, Const) and not value.computed)
    )
    names = tuple(
        value.scope.name if isinstance(value, Function) else text_in(value) or value.name
        for value in given
        if isinstance(value, Function)
        or (isinstance(value, Const) and (text_in(value) or value.member))
    )
    instance = run.one(_instance_at, made, names, node, run.frame.context, marks)
    if made and made.scope:
        instance.title = run.one(_titles, run, made.scope).get(node, "")
    if made:
        run.instances.setdefault(made, {})[instance] = None
    if not world.trace.started:
        run.made_at_set_up.add(instance)
    elif isinstance(node, ast.Call) and isinstance(run.index.calls[node.func][1], ast.Return):
        instance.made_at = node
    return instance


def _titles(run: Run, made: Scope) -> dict[ast.AST, str]:
    """None, where the table has one state for the class and none for its objects."""
    titles = titles_of(run.index, made, run.state_symbol)
    has_own = overlap({Label(title) for title in titles.values()}, run.wanted)
    return {} if titles and not has_own and overlap({Label(made.name)}, run.wanted) else titles


def _instance_at(made: Class | None, names: tuple[str, ...], *_place: object) -> Instance:
    return Instance(made, names)


def _fill_fields(
    run: Run,
    instance: Instance,
    scope: Scope,
    arguments: Arguments,
    node: ast.AST,
    worlds: list[World],
) -> list[World]:
    """What the constructor of a dataclass or a NamedTuple does."""
    fields = {
        last_name(statement.target): (owner, statement)
        for owner in reversed(scope.lineage())
        for statement in owner.body
        if isinstance(statement, ast.AnnAssign) and (owner.decorators or owner.library_bases)
    }
    for number, (name, (owner, statement)) in enumerate(fields.items()):
        symbol = run.index.attribute(name)
        value = arguments.get(number, symbol.name)
        if value is None and statement.value and symbol is run.state_symbol:
            value = next((v for _, v in run.evaluate(statement.value, worlds[0])), None)
        value = value or run.memory.first.get((class_value(run, owner), symbol))
        if value:
            worlds = [
                a
                for w in worlds
                for a in set_attribute(run, w, instance, symbol, value, statement.target)
            ]
    return worlds
