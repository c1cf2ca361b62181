"""Which class's attribute is this, and does that class have many objects?"""

import ast
from typing import Literal

from fsmcheck.analysis.frameworks import SCREEN_CLASSES, SHAPE_PARTS
from fsmcheck.analysis.index import Index
from fsmcheck.analysis.scopes import Scope, Symbol, Write
from fsmcheck.analysis.syntax import ADDING, last_name, receiver_of


def owner_of(index: Index, node: ast.AST) -> Scope | None:
    """The family of classes whose attribute `node` is, where the text shows it."""
    symbol = index.symbols.get(node)
    if symbol is None or symbol.scope is not None:
        return None
    if isinstance(node, ast.Name):
        owner = next((write.scope for write in index.writes_at(node)), None)
    elif isinstance(node, ast.Call) and index.attribute_named_by(node):
        owner = _class_of(index, node.args[0])
    else:
        owner = _class_of(index, node.value) if isinstance(node, ast.Attribute) else None
    return owner.lineage()[-1] if owner else None


def _class_of(index: Index, node: ast.expr) -> Scope | None:
    return next((maker for maker in index.makers_of(node) or () if isinstance(maker, Scope)), None)


def sole_owner(index: Index, node: ast.AST) -> Scope | None:
    """The family of `x` in `x.name`, where it can be no other."""
    makers = index.makers_of(node.value) if isinstance(node, ast.Attribute) else None
    families = {maker.lineage()[-1] if isinstance(maker, Scope) else None for maker in makers or ()}
    return families.pop() if len(families) == 1 and not index.has_mixins else None


def is_own_variable(index: Index, node: ast.AST) -> bool:
    """A name, or a field of a plain class: no library and no made-up constructor sets it."""
    symbol = index.symbols.get(node)
    if not symbol or symbol.path or not isinstance(node, (ast.Name, ast.Attribute)):
        return False
    if symbol.scope or isinstance(node, ast.Name):
        return True
    makers = index.makers_of(node.value) or [""]
    is_plain = all(isinstance(m, Scope) and _leaves_alone(m, node.attr) for m in makers)
    return is_plain and not sets_fields_by_name(index)


def _leaves_alone(made: Scope, field: str) -> bool:
    """A window's library changes its size, and nothing that the game keeps in it."""
    bases = [base for above in made.lineage() for base in above.library_bases]
    is_window = all(base.endswith(SCREEN_CLASSES) for base in bases) and field not in SHAPE_PARTS
    return not made.decorators and (not bases or is_window)


def sets_fields_by_name(index: Index) -> bool:
    """Then any field may change, as when a saved game is loaded."""
    return "setattr" in index.calls_named or "__dict__" in index.attributes


def holder_of(index: Index, write: Write) -> Symbol | None:
    """The `game` of `game.lives = 3` and `game["lives"] = 3`."""
    return index.symbols.get(getattr(write.target, "value", write.target))


def variable_holding(index: Index, made: Scope | None) -> str | None:
    """The one global that has such an object."""
    variables = (s for module in index.modules.values() for s in module.symbols.values())
    names = (t for s in variables for w in s.writes[:1] if isinstance(t := w.target, ast.Name))
    holders = [name.id for name in names if made in (index.makers_of(name) or ())]
    return holders[0] if len(holders) == 1 else None


def may_belong_to(index: Index, node: ast.AST, family: Scope | None) -> bool:
    """False for `x.name`, where `x` is not known and the family's objects never get around."""
    is_strange = isinstance(node, ast.Attribute) and index.makers_of(node.value) is None
    return not (family and family.is_homebound and is_strange)


def writes_beside(index: Index, attribute: Symbol, family: Scope | None) -> list[Write]:
    """`self.state = ...` where only `Game.state` is ever read, and the other way round."""
    nodes = (r.node for r in attribute.reads if owner_of(index, r.node) in (family, None))
    reads = {_holder_kind(index, node) for node in nodes}
    writes = [write for write in attribute.writes if owner_of(index, write.target) is family]
    of_objects = [write for write in writes if _holder_kind(index, write.target) == "object"]
    if reads == {"object"} and any(write.scope.name == "__init__" for write in of_objects):
        return [write for write in writes if _holder_kind(index, write.target) == "class"]
    return of_objects if reads == {"class"} else _writes_to_others(index, attribute)


def _writes_to_others(index: Index, attribute: Symbol) -> list[Write]:
    """`hero.state = ...`, where both are a library's objects and only `ghost.state` is read."""
    asked = {_lone_holder(index, read.node) for read in attribute.reads}
    if len(asked) != 1 or None in asked:
        return []
    return [w for w in attribute.writes if _lone_holder(index, w.target) not in (*asked, None)]


def _lone_holder(index: Index, node: ast.AST) -> Symbol | None:
    """The global that is given one new object, once."""
    holder = index.symbols.get(node.value) if isinstance(node, ast.Attribute) else None
    if holder is None or len(holder.writes) != 1 or not holder.is_constant:
        return None
    maker = last_name(getattr(holder.writes[0].value, "func", None))
    return holder if maker in ("Actor", "Turtle") else None


def _holder_kind(index: Index, node: ast.AST) -> Literal["class", "object", "unknown"]:
    holder = node.value if isinstance(node, ast.Attribute) else None
    symbol = index.symbols.get(holder) if holder else None
    if holder is None or symbol is None or not index.makers_of(holder):
        return "unknown"
    if symbol.definitions:
        return "class" if len(symbol.writes) == 1 else "unknown"
    if symbol.scope and "classmethod" in symbol.scope.decorators:
        return "class" if symbol.scope.parameters[:1] == [symbol] else "unknown"
    return "object"


def main_owner(index: Index, symbol: Symbol) -> Scope | None:
    """The first that sets it, unless only another one reads it."""
    owners = list(filter(None, (owner_of(index, write.target) for write in symbol.writes)))
    if len(set(owners)) > 1:
        readers = {owner_of(index, read.node) for read in symbol.reads}
        owners = owners if None in readers else [o for o in owners if o in readers] or owners
    return next(iter(owners), None)


def made_in_numbers(index: Index, family: Scope) -> bool:
    """Are objects of this class made in a loop or for a collection, as sprites are?"""
    for scope in index.classes_of(family):
        if scope.symbol:
            for node, statement in scope.symbol.reads:
                if node in index.calls and _fills_collection(index, statement):
                    return True
    return False


def is_one_thing(index: Index, symbol: Symbol) -> bool:
    """A variable, or an attribute or entry that only one object has."""
    if symbol.scope is not None or _is_of_one_holder(index, symbol):
        return True
    owners = {owner_of(index, write.target) for write in symbol.writes}
    return len(owners) == 1 and all(owner and is_made_once(index, owner) for owner in owners)


def _is_of_one_holder(index: Index, symbol: Symbol) -> bool:
    """`game["lives"]`, where `game` is only ever one dict, which the script writes out."""
    holders = {holder_of(index, write) for write in symbol.writes if write.kind != "entry"}
    holder = holders.pop() if len(holders) == 1 else None
    if holder is None or holder.is_local or len(holder.writes) != 1:
        return False
    made = holder.writes[0]
    entries = (write for write in symbol.writes if write.kind == "entry")
    return isinstance(made.value, ast.Dict) and all(w.statement is made.statement for w in entries)


def is_made_once(index: Index, family: Scope) -> bool:
    classes = (scope.symbol for scope in index.classes_of(family))
    makings = [r for made in classes if made for r in made.reads if r.node in index.calls]
    return len(makings) == 1 and not made_in_numbers(index, family)


def dicts_holding(index: Index, entry: Symbol) -> set[Symbol]:
    """The `game` of each `game["screen"]` that is read."""
    reads = (node for node, _ in entry.reads if isinstance(node, ast.Subscript))
    return set(filter(None, (index.symbols.get(node.value) for node in reads)))


def is_entry_of_many(index: Index, symbol: Symbol) -> bool:
    """`cell["state"]`, where such dicts are made in a loop or for a collection."""
    displays = [write.statement for write in symbol.writes if write.kind == "entry"]
    return bool(displays) and all(_fills_collection(index, line) for line in displays)


def _fills_collection(index: Index, statement: ast.stmt) -> bool:
    value = getattr(statement, "value", None)
    if isinstance(value, ast.Call) and last_name(value.func) in ADDING:
        return True
    loops = (loop for loop in index.around(statement) if isinstance(loop, ast.For))
    counters = {last_name(getattr(loop.iter, "func", None)) for loop in loops}
    return isinstance(value, ast.ListComp) or not counters.isdisjoint(("range", "enumerate"))


def joins_group(made: Scope) -> bool:
    """`super().__init__(sprites)`, or `sprites.add(self)`."""
    methods = (method for scope in made.lineage() for method in scope.methods.values())
    for call in (call for method in methods for call in method.calls):
        name, given = last_name(call.func), [last_name(argument) for argument in call.args]
        if name == "__init__" and made.inherits("Sprite") and given not in ([], ["self"]):
            return True
        holder = last_name(receiver_of(call))
        if name in ("add", "append") and "self" in (*given, holder):
            return True
    return False
