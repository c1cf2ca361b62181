"""Names, classes, objects and their attributes."""

import ast

from fsmcheck.analysis.interpreter.cells import function_value, load, named, one_of, save
from fsmcheck.analysis.interpreter.changes import read_state, write_state
from fsmcheck.analysis.interpreter.containers import member_named, undefined
from fsmcheck.analysis.interpreter.enums import add_member
from fsmcheck.analysis.interpreter.memory import bare
from fsmcheck.analysis.interpreter.outside import field_of, library_value
from fsmcheck.analysis.interpreter.run import Run
from fsmcheck.analysis.owners import owner_of, sole_owner, writes_beside
from fsmcheck.analysis.scopes import Scope, Symbol
from fsmcheck.analysis.slicing.noise import Need
from fsmcheck.analysis.syntax import position
from fsmcheck.analysis.values import (
    UNKNOWN,
    Arguments,
    Class,
    Const,
    Function,
    Instance,
    Library,
    Method,
    Reading,
    Unknown,
    Value,
)
from fsmcheck.analysis.worlds import Outcomes, World


def class_value(run: Run, scope: Scope) -> Class:
    return run.one(Class, scope.name, scope)


def read_name(run: Run, node: ast.Name, world: World) -> Outcomes:
    symbol = run.index.symbols.get(node)
    if symbol is None:
        value = run.fixed[node] = run.one(_undefined_name, run, node, run.frame.scope.module)
        return [(world, value)]
    if symbol in run.variables:
        return load(run, world, symbol, symbol, node) or [(world, UNKNOWN)]
    if symbol is run.state_symbol and symbol.scope:
        return [read_state(world)]
    if symbol.scope is None and not symbol.definitions:  # in the body of a class
        owner = run.frame.scope.owner
        return get_attribute(run, world, class_value(run, owner), symbol, node) if owner else []
    outcomes = read_variable(run, world, symbol, node)
    if len(symbol.writes) == 1 and len(outcomes) == 1 and _never_changes(run, symbol):
        run.fixed[node] = outcomes[0][1]
    return outcomes


def _never_changes(run: Run, symbol: Symbol) -> bool:
    if symbol.definitions:
        return not symbol.is_local and run.index.parent[symbol.writes[0].statement] is None
    if symbol.path or symbol not in run.tracked:
        return True
    is_one_value = symbol in run.memory.first and symbol not in run.varied
    return is_one_value and not symbol.is_local and symbol.is_constant


def _undefined_name(run: Run, node: ast.Name, module: Scope) -> Value:
    if node.id == "__name__":
        return Const(module.name)
    path = run.libraries.path_of_undefined(node.id)
    return library_value(run, path) if path else undefined(node)


def read_variable(run: Run, world: World, symbol: Symbol, node: ast.AST) -> Outcomes:
    if symbol is run.state_symbol:
        return [read_state(world)]
    if symbol.path:
        return [(world, library_value(run, symbol.path))]
    if symbol in run.tracked and (found := load(run, world, symbol, symbol, node)):
        return found
    if symbol.definitions:
        return [(world, defined_value(run, _in_force(run, symbol, node), world))]
    return [(world, UNKNOWN)]


def _in_force(run: Run, symbol: Symbol, node: ast.AST) -> Scope:
    """Of several `def`s of one name, code beside them gets the last one above it."""
    beside = symbol.definitions if symbol.scope is run.frame.scope else []
    above = [scope for scope in beside if position(scope.node) < position(node)]
    return (above or symbol.definitions)[-1]


def defined_value(run: Run, scope: Scope, world: World) -> Value:
    return class_value(run, scope) if scope.is_class else function_value(run, scope, world)


def write_variable(
    run: Run, world: World, symbol: Symbol, value: Value, node: ast.AST
) -> list[World]:
    if symbol.scope is None and (owner := run.frame.scope.owner):
        return _define_in_class(run, world, class_value(run, owner), symbol, value, node)
    if symbol is run.state_symbol:
        return write_state(run, world, value, node)
    if symbol not in run.tracked:
        return [world]
    if isinstance(value, Const) and value.node is None and not world.trace.started:
        value = _placed(run, value, node)
    if symbol.is_constant and run.memory.first.get(symbol, value) is not value:
        run.varied.add(symbol)
    if type(value) is Instance and world.trace.started and not run.listeners:
        from fsmcheck.analysis.interpreter.replacing import without_replaced  # seldom needed

        world = without_replaced(run, world, symbol, value)
    return [save(run, world, symbol, value)]


def _placed(run: Run, const: Const, node: ast.AST) -> Const:
    """`A, B = range(2)` makes constants as `A = 0` does."""
    return run.one(Const, const.value, node) if const.computed else const


def _define_in_class(
    run: Run, world: World, owner: Class, symbol: Symbol, value: Value, node: ast.AST
) -> list[World]:
    if owner.scope and owner.scope.is_enum and not symbol.name.startswith("_"):
        owner.is_plain_enum = not owner.scope.inherits(
            "IntEnum", "StrEnum", "IntFlag", "str", "int"
        )
        add_member(owner, symbol.name, value, node, by_name=owner.scope.inherits("StrEnum"))
        return [world]
    if isinstance(value, Const) and value.node is None:
        value = _placed(run, value, node)
    return set_attribute(run, world, owner, symbol, value, node)


def _holds_state(run: Run, holder: Value, node: ast.AST) -> bool:
    """Is the attribute with the state's name, on this object, the state?"""
    assert run.focus is not None
    owner = run.focus.owner
    made = holder.of if isinstance(holder, Instance) else holder
    if isinstance(made, Class) and made.scope and owner:
        if owner not in made.scope.lineage() or node in run.one(_writes_beside_state, run):
            return False
        if isinstance(holder, Instance) and len(run.instances.get(made, ())) > 1:
            run.state_holder = run.state_holder or holder
            # A second game object made during play replaces the first; one made with it does not.
            return holder is run.state_holder or holder not in run.made_at_set_up
        run.state_holder = holder if isinstance(holder, Instance) else run.state_holder
        return True
    if (isinstance(holder, Library) and owner) or node in run.one(_writes_beside_state, run):
        return False
    return not isinstance(holder, (Reading, Const)) and run.focus.is_named_by(run.index, node)


def _writes_beside_state(run: Run) -> set[ast.AST]:
    assert run.focus is not None
    return {write.target for write in writes_beside(run.index, run.focus.symbol, run.focus.owner)}


def get_attribute(
    run: Run, world: World, holder: Value, symbol: Symbol, node: ast.expr
) -> Outcomes:
    if symbol.scope is not None:  # a local module's variable
        return read_variable(run, world, symbol, node)
    if symbol is run.state_symbol and _holds_state(run, holder, node):
        return [read_state(world)]
    name = symbol.name
    if isinstance(holder, Library):
        if holder.path.endswith("()"):
            found = load(run, world, (holder, symbol), symbol, node) if symbol.writes else None
            return found or [(world, run.one(Method, holder, name))]
        path = f"{holder.path}.{name}"
        if holder.path in run.index.modules and path not in run.index.modules:
            return [
                (
                    world,
                    UNKNOWN
                    if run.index.star_imports and name.islower()
                    else run.one(undefined, node),
                )
            ]
        return [(world, library_value(run, path))]
    if name == "__name__" and isinstance(holder, (Function, Class)):
        own = holder.name if isinstance(holder, Class) else holder.scope.name
        return [(world, run.one(Const, own, node))]
    if isinstance(holder, Reading):
        return [(world, field_of(run, holder, name))]
    if isinstance(holder, Const) and holder.member:
        return _member_attribute(run, world, holder, symbol, node)
    if isinstance(holder, (Instance, Class)):
        return _own_attribute(run, world, holder, symbol, node)
    if isinstance(holder, (Unknown, Method)) and symbol in run.tracked:
        return _of_unknown_object(run, world, symbol, node)
    return [(world, run.one(Method, holder, name))]


def _of_unknown_object(run: Run, world: World, symbol: Symbol, node: ast.expr) -> Outcomes:
    """The attribute of any object that has one, if it could be a state or a callback."""
    method: Outcomes = [(world, run.one(Method, UNKNOWN, symbol.name))]
    if run.slice.needed.get(node, 0) < Need.CALLED or len(symbol.writes) == len(symbol.definitions):
        return method
    family = sole_owner(run.index, node)
    classes = (c for c in run.instances if not (family and c.scope) or family in c.scope.lineage())
    cells = [(owner, symbol) for made in classes for owner in run.instances[made]]
    run.spend(len(cells) // 4)
    found: list[Value]
    if run.memory.is_forgotten(symbol):
        found = [v for cell in cells for v in run.memory.pool(cell) if isinstance(v, Function)]
    else:
        found = [bare(value) for cell in cells if (value := run.memory.get(world, cell))]
    values = list(dict.fromkeys(found))
    if not values or (len(values) == 1 and isinstance(values[0], Const)):
        return method
    return one_of(run, world, values, node) + (method if symbol.definitions else [])


def _member_attribute(
    run: Run, world: World, const: Const, symbol: Symbol, node: ast.expr
) -> Outcomes:
    member = const.member
    assert member is not None
    if symbol.name in ("name", "value"):
        plain = member.name if symbol.name == "name" else member.value
        if isinstance(plain, Value):
            return [(world, plain)]
        if isinstance(plain, ast.AST):
            return [(world, UNKNOWN)]
        return [(world, run.one(Const, plain, node, const.name, const.home))]
    return _inherited(run, world, const, member.enum, symbol, node)


def _own_attribute(
    run: Run, world: World, holder: Instance | Class, symbol: Symbol, node: ast.expr
) -> Outcomes:
    if isinstance(holder, Class):
        if holder.members and not (holder.scope and holder.scope.method(symbol.name)):
            special = symbol.name.startswith("_")
            return [(world, UNKNOWN if special else member_named(run, holder, symbol.name, node))]
        return _inherited(run, world, holder, holder, symbol, node)
    is_field = symbol in run.tracked and not _is_game_property(run, holder, symbol)
    if is_field and (found := load(run, world, (holder, symbol), symbol, node)):
        if holder.of is None and isinstance(found[0][1], Const) and symbol.name.isupper():
            return [(found[0][0], named(run, found[0][1], symbol.name, node, node))]
        return found
    if holder.of is None:
        return [(world, UNKNOWN)]
    return _inherited(run, world, holder, holder.of, symbol, node)


def _is_game_property(run: Run, holder: Instance, symbol: Symbol) -> bool:
    """Then it does not matter what is known of other objects' fields of that name."""
    if not symbol.definitions or holder is not run.state_holder:
        return False
    method = holder.of.scope.method(symbol.name) if holder.of and holder.of.scope else None
    return method is not None and "property" in method.decorators


def _inherited(
    run: Run, world: World, holder: Value, made: Class, symbol: Symbol, node: ast.expr
) -> Outcomes:
    lineage = made.scope.lineage() if made.scope else []
    for scope in lineage:
        if method := scope.methods.get(symbol.name):
            return bind_method(run, world, holder, made, method, node)
        if symbol.name in scope.symbols:
            if inner := next((s for s in symbol.definitions if s.parent is scope), None):
                return [(world, class_value(run, inner))]
            given = (w.value for w in symbol.writes if w.scope is scope)
            if method := scope.methods.get(getattr(next(given, None), "id", "")):  # `pause = play`
                return bind_method(run, world, holder, made, method, node)
            cell = (class_value(run, scope), symbol)
            found = load(run, world, cell, symbol, node) if symbol in run.tracked else None
            return found or [(world, UNKNOWN)]
    has_constants = any(name.isupper() for scope in lineage for name in scope.symbols)
    has_constants |= symbol.name in run.frame.scope.module.symbols  # `self.OVER` for `OVER`
    if has_constants and symbol.name.isupper() and not symbol.writes:
        return [(world, run.one(undefined, node))]
    if symbol.name == "window" and made.scope and made.scope.inherits("View"):
        windows = (
            some for c, some in run.instances.items() if c.scope and c.scope.inherits("Window")
        )
        if window := next((instance for some in windows for instance in some), None):
            return [(world, window)]
    if made.scope and made.scope.inherits(""):
        return [(world, run.one(Method, holder, symbol.name))]
    if isinstance(holder, Class) and not symbol.writes and not symbol.name.startswith("_"):
        return [(world, run.one(undefined, node))]
    if isinstance(holder, Class) and symbol in run.tracked:
        return load(run, world, (holder, symbol), symbol, node) or [(world, UNKNOWN)]
    return [(world, UNKNOWN)]


def bind_method(
    run: Run, world: World, holder: Value, made: Class, method: Scope, node: ast.AST
) -> Outcomes:
    if "classmethod" in method.decorators:
        return [(world, function_value(run, method, world, made))]
    if "staticmethod" in method.decorators or isinstance(holder, Class):
        return [(world, function_value(run, method, world))]
    function = function_value(run, method, world, holder)
    if "property" in method.decorators:
        return run.call(function, Arguments(), node, world)
    return [(world, function)]


def set_attribute(
    run: Run, world: World, holder: Value, symbol: Symbol, value: Value, node: ast.AST
) -> list[World]:
    if symbol.scope is not None:
        return write_variable(run, world, symbol, value, node)
    made = holder.of.scope if isinstance(holder, Instance) and holder.of else None
    if made and symbol.definitions and (setter := made.method(f"{symbol.name}=")):
        function = function_value(run, setter, world, holder)
        return [after for after, _ in run.call(function, Arguments((value,)), node, world)]
    if symbol is run.state_symbol and _holds_state(run, holder, node):
        return write_state(run, world, value, node)
    if symbol not in run.tracked:
        return [world]
    if not isinstance(holder, (Instance, Class)):
        # The write may have been to any object, or a library may change the attribute again.
        is_sprite = run.one(owner_of, run.index, node) in run.slice.sprites
        if isinstance(holder, (Unknown, Method)) and not is_sprite:
            run.memory.lose(symbol)
            run.memory.add_to_pool(symbol, value)
        return [world]
    if made and _library_may_change(run, made, symbol, value):
        value = UNKNOWN
    cell = (holder, symbol)
    if cell not in run.memory.first and not _is_setting_up(run, holder):
        # Until this write, other worlds see the class's value.
        inherited = (
            (run.memory.first.get((class_value(run, s), symbol)) for s in made.lineage())
            if made
            else ()
        )
        run.memory.first[cell] = next(filter(None, inherited), UNKNOWN)
    return [save(run, world, cell, value)]


def _is_setting_up(run: Run, holder: Value) -> bool:
    return not run.frame_loops or any(f.scope.name == "__init__" for f in (run.frame, *run.stack))


def _library_may_change(run: Run, made: Scope, symbol: Symbol, value: Value) -> bool:
    """A sprite's `center_x` is moved by its library as well."""
    is_number = isinstance(value, Const) and type(value.value) in (int, float) and not value.name
    return is_number and symbol not in run.precious and made.inherits("Sprite", "Actor", "Rect")
