"""The variables that could hold the state, and the labels that each is given and tested for."""

import ast
from collections.abc import Iterator
from functools import cached_property

from fsmcheck.analysis.frameworks import CURRENT_VIEW
from fsmcheck.analysis.index import Index
from fsmcheck.analysis.labels import Label, label_of, labels_among, labels_reaching, screens_in
from fsmcheck.analysis.object_holders import object_holders
from fsmcheck.analysis.origins import TELLING_NAME, is_reassigned, trace_back
from fsmcheck.analysis.owners import main_owner, may_belong_to, owner_of
from fsmcheck.analysis.scopes import Scope, Symbol, Write
from fsmcheck.analysis.syntax import called_by, elements, is_ordering, last_name
from fsmcheck.spelling import fold


class Focus:
    """A variable that may hold the state."""

    def __init__(self, symbol: Symbol, owner: Scope | None) -> None:
        self.symbol = symbol
        self.owner = owner  # for an attribute, the class that has it
        self.tests: list[ast.stmt] = []  # the statements that compare it or look it up
        self.tested: set[Label] = set()
        self.assigned: set[Label] = set()
        self.dispatches = False  # it is the key to a dict, or is itself called
        self.only_picks = False  # from a list of screens, which may as well be levels or weapons

    @cached_property
    def labels(self) -> set[Label]:
        return self.tested | self.assigned

    @property
    def is_consulted(self) -> bool:
        return bool(self.tests) or self.dispatches

    @property
    def only_ends_loops(self) -> bool:
        return all(isinstance(test, ast.While) for test in self.tests)

    @cached_property
    def is_view(self) -> bool:
        """Is it the View that an arcade window shows?"""
        writes = self.symbol.writes if self.symbol.name == CURRENT_VIEW else ()
        return any(isinstance(write.target, ast.Call) for write in writes)

    @property
    def slot(self) -> str | None:
        """`-1` for `stack[-1]`, which `respelling` has made a variable."""
        name = self.symbol.name
        return name[name.rindex("[") + 1 : -1] if name.endswith(("[0]", "[-1]")) else None

    def is_named_by(self, index: Index, node: ast.AST) -> bool:
        """Is `node` this variable, and not another class's attribute of the same name?"""
        return (
            index.symbols.get(node) is self.symbol
            and owner_of(index, node) in (None, self.owner)
            and may_belong_to(index, node, self.owner)
        )


def find_candidates(index: Index) -> list[Focus]:
    found: dict[tuple[Symbol, Scope | None], Focus] = {}
    origins: dict[Symbol, list[ast.AST]] = {}
    main_owners: dict[Symbol, Scope | None] = {}

    def note(subject: ast.AST, labels: list[Label], statement: ast.stmt | None) -> list[Focus]:
        noted = []
        for node in origins_of(subject):
            symbol = index.symbols[node]
            if symbol not in main_owners:
                main_owners[symbol] = None if symbol.scope else main_owner(index, symbol)
            is_entry = isinstance(node, ast.Subscript)  # `game["state"]` is no sprite's `state`
            owner = None if is_entry else owner_of(index, node) or main_owners[symbol]
            if not may_belong_to(index, node, owner):
                continue
            if (symbol, owner) not in found:
                found[symbol, owner] = Focus(symbol, owner)
            focus = found[symbol, owner]
            focus.tested.update(labels)
            focus.tests += [statement] if statement else []
            noted.append(focus)
        return noted

    def origins_of(subject: ast.AST) -> list[ast.AST]:
        if not isinstance(subject, ast.Name) or subject not in index.symbols:
            return trace_back(index, subject, set())
        if index.symbols[subject] not in origins:
            origins[index.symbols[subject]] = trace_back(index, subject, set())
        return origins[index.symbols[subject]]

    for subject, labels, statement in equality_tests(index):
        note(subject, labels, statement)
    for container, key, statement in index.lookups:
        if labels := labels_among(index, container):
            for part in elements(key):
                for focus in note(part, labels, statement):
                    focus.dispatches |= _is_dispatch(index, focus, container, statement)
        elif screens := screens_in(index, container):
            for focus in note(key, [Label(name, name) for name in screens], statement):
                focus.dispatches = True
                focus.only_picks = not focus.tested - {Label(name, name) for name in screens}
        elif rooms := _numbers_of_rooms(index, container, key):
            for focus in note(key, [Label(number) for number in rooms], statement):
                focus.dispatches = True
    for piece, statement in _parts_of_looked_up_names(index):
        for focus in note(piece, [], statement):
            focus.dispatches = True
    for symbol in (s for s in object_holders(index) if not _is_made_of_one_class(index, s)):
        owner = main_owner(index, symbol)
        own = [w for w in symbol.writes if owner_of(index, w.target) in (owner, None)]
        first = next((w for w in symbol.writes if w.scope.name == "__init__"), own[0])
        for focus in note(first.target, [], None):
            _note_screen_objects(index, focus)
    if "arcade" in index.libraries and "show_view" in index.calls_named:
        views = Focus(index.attribute(CURRENT_VIEW), None)
        views.dispatches = True
        found[views.symbol, None] = views
    for focus in found.values():
        focus.assigned = labels_reaching(index, focus.symbol)
    return list(found.values())


def find_untested(index: Index) -> list[Focus]:
    """Plain variables that are given several constants, as a light that is only ever drawn is."""
    found = []
    for symbol in (symbol for symbol in index.scoped_symbols() if symbol.scope):
        values = [write.value for write in symbol.writes if write.kind == "assign"]
        loops = (w.statement for w in symbol.writes if isinstance(w.statement, ast.For))
        if TELLING_NAME.search(fold(symbol.name)):  # `for state in (RED, GREEN):`, in a loop
            values += [v for loop in loops if index.parent[loop] for v in elements(loop.iter)]
        if len(values) > 2 or len(symbol.writes) > 2:
            found.append(Focus(symbol, None))
            found[-1].assigned = {label for v in values if v and (label := label_of(index, v))}
    return found


def find_only_stored(index: Index) -> Iterator[Focus]:
    """What a setter stores, as in `self.page = name`; or an Enum's member that is stepped on."""
    for symbol in dict.fromkeys((*index.scoped_symbols(), *index.attributes.values())):
        writes = [write for write in symbol.writes if write.kind == "assign" and write.value]
        if symbol.is_constant or not writes or len(writes) < len(symbol.writes):
            continue
        focus = Focus(symbol, main_owner(index, symbol))
        enum = _enum_of(index, writes[0].value)
        if enum and len(writes) > 1:
            focus.assigned = {Label(name, name) for name in enum.symbols}
            yield focus
        elif not symbol.is_local and any(_is_passed_on(index, write) for write in writes):
            focus.assigned = labels_reaching(index, symbol)
            yield focus


def _enum_of(index: Index, member: ast.expr | None) -> Scope | None:
    named = index.symbols.get(member.value) if isinstance(member, ast.Attribute) else None
    return next((scope for scope in named.definitions if scope.is_enum), None) if named else None


def _is_passed_on(index: Index, write: Write) -> bool:
    """A setter's parameter, or a screen's function."""
    given = index.symbols.get(write.value) if write.value else None
    if given and given.definitions:
        return True
    return given in write.scope.parameters and write.scope.name != "__init__"


def find_only_ranked(index: Index) -> list[Focus]:
    """Variables that are tested as in `level < WON`, whatever their name."""
    found: dict[Symbol, Focus] = {}
    for node, statement in index.comparisons:
        sides = [node.left, *node.comparators] if is_ordering(node) else []
        named = [label for side in sides if (label := label_of(index, side)) and label.name]
        for side in (side for side in sides if named and is_reassigned(index, side)):
            symbol = index.symbols[side]
            focus = found.setdefault(symbol, Focus(symbol, owner_of(index, side)))
            focus.tests.append(statement)
            focus.tested.update(named)
            focus.assigned = labels_reaching(index, symbol)
    return list(found.values())


def _numbers_of_rooms(index: Index, container: ast.expr, key: ast.expr) -> range:
    """`at = rooms[at].north`, perhaps through a variable: each room holds others' numbers."""
    rooms, position = index.symbols.get(container), index.symbols.get(key)
    if not (rooms and position and len(position.writes) > 1):
        return range(0)
    given = index.values_of(position)
    between = [symbol for symbol in map(index.symbols.get, given) if symbol and symbol.scope]
    given += [value for variable in between for value in index.values_of(variable)]
    fields = (value for value in given if isinstance(value, (ast.Attribute, ast.Subscript)))
    if not any(getattr(field.value, "slice", None) is key for field in fields):
        return range(0)
    listed = [room for value in index.values_of(rooms) for room in getattr(value, "elts", ())]
    return range(len(listed) + sum(called_by(m.statement) == "append" for m in rooms.mutations))


def _parts_of_looked_up_names(index: Index) -> Iterator[tuple[ast.AST, ast.stmt]]:
    """`state` in `getattr(self, f"update_{state}")`."""
    for call, statement in index.calls_named.get("getattr", ()):
        for part in ast.walk(call.args[1]) if len(call.args) > 1 else ():
            symbol = index.symbols.get(part)
            if symbol and TELLING_NAME.search(fold(symbol.name)):
                yield part, statement


def _is_made_of_one_class(index: Index, holder: Symbol) -> bool:
    """`level = Level(game)`, and the same again for a new game, is one thing and no screen."""
    values = [value for value in index.values_of(holder) if not isinstance(value, ast.Constant)]
    is_alike = len({ast.dump(value) for value in values}) == 1 < len(values)
    return is_alike and isinstance(values[0], ast.Call) and last_name(values[0].func).istitle()


def _note_screen_objects(index: Index, focus: Focus) -> None:
    """A variable that holds the current screen's function or object is called, not compared."""
    calls = [
        statement
        for callee, (call, statement) in index.calls.items()
        if index.symbols.get(callee) is focus.symbol
        or (
            index.symbols.get(getattr(callee, "value", call)) is focus.symbol
            and index.callees(call)
        )
    ]
    if not focus.tests and not all(_is_set_just_before(index, focus.symbol, c) for c in calls):
        focus.tests += calls
        focus.dispatches = True


def _is_set_just_before(index: Index, symbol: Symbol, use: ast.stmt) -> bool:
    """`screen = Menu()`, then `screen.run()`: the variable takes nothing to the next turn."""
    block = index.block_of(use) if isinstance(index.parent[use], (ast.If, ast.Match)) else [use]
    before = block[: block.index(use)]
    return any(write.statement in before for write in symbol.writes)


def _is_dispatch(index: Index, focus: Focus, container: ast.expr, statement: ast.stmt) -> bool:
    """Is the lookup into a table of transitions, or into one of handlers or screens?"""
    if any(write.statement is statement for write in focus.symbol.writes):
        return True
    row = index.symbols.get(statement.targets[0]) if isinstance(statement, ast.Assign) else None
    picked = (w.value for w in focus.symbol.writes if isinstance(w.value, ast.Subscript))
    if row and any(index.symbols.get(value.value) is row for value in picked):
        return True  # `exits = rooms[room]`, and then `room = exits[way]`
    symbol = index.symbols.get(container)
    literals = index.values_of(symbol) if symbol else [container]
    if any(_leads_to_own_keys(index, d) for d in literals if isinstance(d, ast.Dict)):
        return True
    entries = (entry for d in literals if isinstance(d, ast.Dict) for entry in d.values)
    named = (index.symbols.get(getattr(entry, "func", entry)) for entry in entries)
    return any(symbol and symbol.definitions for symbol in named)


def _leads_to_own_keys(index: Index, table: ast.Dict) -> bool:
    """`{"hall": ["cellar", "attic"], ...}`: for each room, where one can go."""
    lists = [entry.elts for entry in table.values if isinstance(entry, (ast.List, ast.Tuple))]
    targets = {label_of(index, part) for listed in lists for part in listed}
    is_named = all(label and isinstance(label.value, str) for label in targets)
    return len(targets) > 2 and is_named and targets <= {*labels_among(index, table)}


def equality_tests(index: Index) -> Iterator[tuple[ast.expr, list[Label], ast.stmt]]:
    for node, statement in index.comparisons:
        left, right = node.left, node.comparators[0]
        if isinstance(node.ops[0], (ast.In, ast.NotIn)):
            if labels := labels_among(index, right):
                yield from ((part, labels, statement) for part in elements(left))
        elif isinstance(node.ops[0], (ast.Eq, ast.NotEq, ast.Is, ast.IsNot)):
            for one, other in zip(elements(left), elements(right), strict=False):
                if index.path_of(other).startswith("pygame."):
                    continue
                options = other.values if isinstance(other, ast.BoolOp) else [other]
                if labels := [label for part in options if (label := label_of(index, part))]:
                    yield one, labels, statement
                if label := label_of(index, one):
                    yield other, [label], statement
                elif not labels:  # `row.source == self.current`
                    yield from (
                        (side, [], statement) for side in (one, other) if is_reassigned(index, side)
                    )
        else:  # `state < PLAY`, with a constant whose name makes it a state
            sides = [left, *node.comparators]
            named = [label for side in sides if (label := label_of(index, side)) and label.name]
            if named and TELLING_NAME.search(" ".join(map(last_name, sides))):
                yield from ((side, named, statement) for side in sides)
    for branch in index.branches:
        if isinstance(branch, ast.Match):
            parts = (part for case in branch.cases for part in ast.walk(case.pattern))
            found = (label_of(index, p.value) for p in parts if isinstance(p, ast.MatchValue))
            labels = [label for label in found if label]
            yield from ((part, labels, branch) for part in elements(branch.subject))
