"""An enemy's `enemy["state"]`, beside the game's `self.state`, gets a name of its own."""

import ast

from fsmcheck.analysis.bearers import Bearer, bearers_of
from fsmcheck.analysis.candidates import equality_tests
from fsmcheck.analysis.focus import Wanted, overlap
from fsmcheck.analysis.governed import governed_share
from fsmcheck.analysis.index import Index
from fsmcheck.analysis.labels import Label, labels_reaching
from fsmcheck.analysis.owners import sets_fields_by_name
from fsmcheck.analysis.scopes import Scope, Symbol
from fsmcheck.analysis.syntax import children, last_name, text_of
from fsmcheck.spelling import spellings

_Tested = dict[ast.AST, list[Label]]  # what each expression is compared with


def respell_namesakes(index: Index, field: Symbol, wanted: Wanted) -> bool:
    """The table's names tell which is the game's; without one, how much its tests govern."""
    if sets_fields_by_name(index) or index.has_mixins or _mixes_kinds(index):
        return False
    if _is_named_otherwise(index, field):
        return False
    bearers = bearers_of(index, field)
    tested: _Tested = {}
    for node, some, _ in equality_tests(index):
        tested.setdefault(node, []).extend(some)
    labels = [_labels_of(index, field, tested, bearer.uses) for bearer in bearers]
    known = [number for number, bearer in enumerate(bearers) if bearer.sources]
    if known and not wanted.states:
        own = labels[max(known, key=lambda number: _share_of(index, field, bearers[number]))]
        wanted = Wanted(tuple(spellings(label.name or str(label.value)) for label in own))
    best = max(known, key=lambda number: overlap(labels[number], wanted), default=None)
    if best is None or not overlap(labels[best], wanted):
        return False
    game = bearers[best]
    others = [bearer for bearer in bearers if bearer.is_dict != game.is_dict]
    uses = [use for bearer in others for use in bearer.uses]
    alike = (n for n in known if n != best and bearers[n].is_dict == game.is_dict)
    foreign = [n for n in alike if _is_foreign(game, bearers[n], labels[n], wanted)]
    unclear = _unclear_uses(index, field, tested, [b for b in bearers if b not in others], wanted)
    theirs = {label for number in foreign for label in labels[number]}
    if all(given and given <= theirs for given in unclear.values()):
        uses += [*unclear, *(use for number in foreign for use in bearers[number].uses)]
    for use in uses:
        _rename(use, f"{field.name} ")  # it reads the same in a hint
    if uses:
        index.program.forget_nodes()
    return bool(uses)


def _share_of(index: Index, field: Symbol, bearer: Bearer) -> float:
    lines = (line for node, line in field.reads if node in bearer.uses)
    return governed_share(index, [line for line in lines if line in index.branches])


def _mixes_kinds(index: Index) -> bool:
    """A dict may become an object's fields, or an object may be asked as a dict."""
    keywords = (keyword for call, _ in index.calls.values() for keyword in call.keywords)
    unpacks = any(k.arg is None and last_name(k.value) != "kwargs" for k in keywords)
    is_both = any(s.inherits("dict") or s.method("__getitem__") for s in index.scopes.values())
    return unpacks or is_both or "vars" in index.calls_named


def _is_named_otherwise(index: Index, field: Symbol) -> bool:
    """By `"state" in row`, `row.get("state")` or `Row(state=...)`, which are not renamed."""
    uses = {*field.targets, *(read.node for read in field.reads)}
    uses.update(part for use in list(uses) for part in children(use))
    texts = (node for node in index.every_node() if text_of(node) == field.name)
    own_calls = (c for c, _ in index.calls.values() if _may_make_record(index, c))
    keywords = (k for call in own_calls for k in call.keywords if k.arg == field.name)
    return not uses.issuperset((*texts, *keywords))


def _may_make_record(index: Index, call: ast.Call) -> bool:
    """Of the program's own, with no parameters written out for its keywords."""
    called = index.symbols.get(call.func)
    functions = [f.node for f in index.callees(call)]
    is_open = not functions or any(getattr(getattr(f, "args", 0), "kwarg", 0) for f in functions)
    return bool(called and called.writes and not called.path) and is_open


def _labels_of(index: Index, field: Symbol, tested: _Tested, uses: list[ast.AST]) -> set[Label]:
    """What a setter is given comes last: it may hold the arguments of a namesake's setter."""
    copies = {read.node for read in field.reads}
    writes = [write for write in field.writes if write.target in uses and write.value not in copies]
    direct = [write.value for write in writes if write.value and not index.parameter_stored(write)]
    asked = (label for use in uses for label in tested.get(use, ()))
    nothing = Symbol("", None)
    labels = labels_reaching(index, nothing, direct).union(asked)
    return labels or labels_reaching(index, nothing, filter(None, (w.value for w in writes)))


def _unclear_uses(
    index: Index, field: Symbol, tested: _Tested, bearers: list[Bearer], wanted: Wanted
) -> dict[ast.AST, set[Label]]:
    """Unknown objects' writes and tests that are not about the game's states, with their values."""
    telling = {*field.targets, *tested}
    uses = (use for b in bearers if not b.sources for use in b.uses if use in telling)
    labels = {use: _labels_of(index, field, tested, [use]) for use in uses}
    return {use: given for use, given in labels.items() if not overlap(given, wanted)}


def _is_foreign(game: Bearer, other: Bearer, labels: set[Label], wanted: Wanted) -> bool:
    """Of two classes, either may set the other's state by mistake, which a hint explains."""
    if all(isinstance(source, Scope) for source in game.sources | other.sources):
        return not overlap(labels, wanted)
    return not labels or not all(overlap({label}, wanted) for label in labels)


def _rename(use: ast.AST, name: str) -> None:
    match use:
        case ast.Attribute():
            use.attr = name
        case ast.Subscript(slice=ast.Constant() as key) | (ast.Constant() as key):
            key.value = name
        case ast.Call(args=[_, ast.Constant() as key, *_]):
            key.value = name
        case ast.keyword():
            use.arg = name
        case ast.Name():
            use.id = name
        case ast.FunctionDef():
            use.name = name
