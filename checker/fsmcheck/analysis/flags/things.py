"""Tell a fact about one thing in the game from a fact about the game."""

import ast
from collections.abc import Set

from fsmcheck.analysis.flags.roles import MOST
from fsmcheck.analysis.flags.survey import Survey
from fsmcheck.analysis.flags.work import Work
from fsmcheck.analysis.scopes import Scope, Symbol, Write
from fsmcheck.analysis.syntax import elements, last_name, text_of

_LIBRARY_SPRITES = ("Sprite", "Actor", "Turtle")
_POSITIONS = ({"x", "y"}, {"rect"}, {"pos"}, {"position"}, {"actor"})  # the libraries' own words


def belongs_to_a_thing(survey: Survey, flag: Symbol) -> bool:
    """Also true where unrelated classes share the name, as the index cannot tell them apart."""
    if flag.scope:
        return False
    holders = [holder for write in flag.writes for holder in _holders(survey, write.target)]
    sources = [getattr(write.target, "value", None) for write in flag.writes]
    if any(map(_is_from_a_list, (*sources, *(holder.value for holder in holders)))):
        return True
    if any(isinstance(holder.statement, ast.For) for holder in holders):
        return True
    owners = {owner for write in survey.changes(flag) for owner in _owners(survey, write)}
    if len({owner.lineage()[-1] for owner in owners}) > 1:
        return True
    if _speaks_for_the_game(survey, flag, owners):
        return False
    if any(_makes_a_sprite(holder.value) for holder in holders):
        return True
    return bool(owners) and all(_is_a_sprite(survey, each) for each in owners)


def _makes_a_sprite(value: ast.expr | None) -> bool:
    if isinstance(value, ast.Dict):
        return _has_a_position({text_of(key) for key in value.keys})
    return isinstance(value, ast.Call) and last_name(value.func) in _LIBRARY_SPRITES


def _has_a_position(fields: Set[str | None]) -> bool:
    return any(names <= fields for names in _POSITIONS)


def _speaks_for_the_game(survey: Survey, flag: Symbol, owners: set[Scope]) -> bool:
    """`if hero.dead:` puts up the end screen, outside the hero's class. No other thing's does."""
    loads = (survey.load(survey.conditions.fact(flag, value)) for value in (False, True))
    idle, busy = sorted(loads, key=lambda load: load.own_steps)
    is_a_picture = idle.draws and busy.own_steps > MOST * survey.total.own_steps
    if not (idle.texts or busy.texts or is_a_picture):
        return False
    shown = Work.DRAWS if is_a_picture else Work.WRITES_TEXT
    speakers = {
        last_name(getattr(node, "value", node))
        for node, test in flag.reads
        if isinstance(test, ast.If)
        and survey.index.scope_of[test].owner not in owners
        and shown in survey.work.of(test)
    }
    return len(speakers) == 1


def _owners(survey: Survey, write: Write) -> list[Scope]:
    if isinstance(write.target, ast.Attribute):
        return survey.calls.classes_of(write.target.value)
    return [write.scope] if write.scope.is_class else []


def _holders(survey: Survey, target: ast.AST) -> list[Write]:
    """Where `coin` comes from, for `coin.taken`."""
    if isinstance(target, (ast.Attribute, ast.Subscript)) and target.value in survey.index.symbols:
        return survey.index.symbols[target.value].writes
    return []


def _is_from_a_list(holder: ast.AST | None) -> bool:
    """The `coins[i]` of `coins[i].taken` and of `coin = coins[i]`."""
    return isinstance(holder, ast.Subscript) and not last_name(holder)


def _is_a_sprite(survey: Survey, owner: Scope) -> bool:
    if owner.inherits(*_LIBRARY_SPRITES):
        return True
    methods = [method for each in owner.lineage() for method in each.methods.values()]
    runs_the_game = any(survey.work.of(m) & (Work.ENDS_FRAME | Work.CLEARS) for m in methods)
    if runs_the_game or owner.inherits(""):
        return False
    statements = (statement for method in methods for statement in method.statements)
    targets = (t for each in statements if isinstance(each, ast.Assign) for t in each.targets)
    fields = {
        part.attr
        for target in targets
        for part in elements(target)
        if isinstance(part, ast.Attribute) and isinstance(part.value, ast.Name)
    }
    return _has_a_position(fields)
