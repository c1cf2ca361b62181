"""Variables, attributes and containers, and forgetting those that take too many values.

A cell's first value is shared by all worlds, and a world stores only where it differs. So
constants and set-up cost nothing when worlds are compared.
"""

from collections.abc import Collection, Mapping

from fsmcheck.analysis.scopes import Scope, Symbol
from fsmcheck.analysis.values import STALE, UNKNOWN, Box, Const, Items, Reading, Signal, Value
from fsmcheck.analysis.worlds import Stamped, Store, Stored, Stores, World

# More different stores than this in one state, and the most varied cell is forgotten.
CROWD = 24


def bare(stored: Stored) -> Value:
    return stored.value if isinstance(stored, Stamped) else stored


def is_perishable(value: Value) -> bool:
    """A polled key says nothing about the next frame."""
    return isinstance(value, Signal) or (isinstance(value, Reading) and value.kind == "polled")


def outlasting(value: Value) -> Value:
    """What is left of it in a later frame."""
    return STALE if is_perishable(value) else value


def without_fields(world: World, holders: Collection[Value]) -> World:
    """`world` with these objects or dicts as they were first made."""
    cells = world.store.cells
    kept = {c: value for c, value in cells.items() if not (type(c) is tuple and c[0] in holders)}
    return world if len(kept) == len(cells) else world.storing(world.store.replaced_by(kept))


def unit_of(cell: object) -> object:
    """What is forgotten with a cell: an attribute goes for all objects at once."""
    return cell[1] if isinstance(cell, tuple) and isinstance(cell[1], Symbol) else cell


class Memory:
    def __init__(self) -> None:
        self.crowd = CROWD
        self.first: dict[object, Value] = {}
        self.empty = Store({}, Stores()).replaced_by({})
        self.forgotten: set[object] = set()
        self.pools: dict[object, dict[Value, None]] = {}  # all that a forgotten cell has held
        self.crowded: set[object] = set()  # forgotten for want of room, not because it is data
        self.unexplained: set[object] = set()  # their values are kept, but not why they have them
        self.must_rerun = False  # something was read that turned out to be too narrow
        self._pools_read: set[object] = set()

    def get(self, world: World, cell: object) -> Stored | None:
        return world.store.cells.get(cell) or self.first.get(cell)

    def is_forgotten(self, cell: object) -> bool:
        return bool(self.forgotten) and unit_of(cell) in self.forgotten

    def pool(self, cell: object) -> list[Value]:
        self._pools_read.update((cell, unit_of(cell)))
        first = [self.first[cell]] if cell in self.first else []
        return list(
            dict.fromkeys([*first, *self.pools.get(cell, ()), *self.pools.get(unit_of(cell), ())])
        )

    def put(self, world: World, cell: object, value: Stored) -> World:
        if self.forgotten and unit_of(cell) in self.forgotten:
            self.add_to_pool(cell, bare(value))
            return world
        if self.unexplained and unit_of(cell) in self.unexplained:
            value = bare(value)
        first = self.first.get(cell)
        if first is None:
            first = self.first[cell] = outlasting(bare(value))
        store = world.store
        if value is first:
            return world.storing(store.changed(cell, None)) if cell in store.cells else world
        return world.storing(store.changed(cell, value))

    def made_anew(self, world: World, holder: Value) -> World:
        """One line makes one object or dict. Its fields go, unless a list has the earlier one."""
        fresh = without_fields(world, [holder])
        if fresh is world or any(holder in p for c, p in self.pools.items() if isinstance(c, Box)):
            return world
        lists = (bare(value) for value in world.store.cells.values())
        is_listed = any(isinstance(some, Items) and holder in some.items for some in lists)
        return world if is_listed else fresh

    def add_to_pool(self, cell: object, value: Value) -> None:
        if isinstance(value, Const) and value.computed:
            value = UNKNOWN
        pool = self.pools.setdefault(cell, {})
        for item in value.items if isinstance(cell, Box) and isinstance(value, Items) else (value,):
            if item not in pool:
                pool[item] = None
                self.must_rerun |= cell in self._pools_read

    def drop(self, world: World, cells: list[Symbol]) -> World:
        store = world.store
        for cell in cells:
            if cell in store.cells:
                store = store.changed(cell, None)
        return world if store is world.store else world.storing(store)

    def drop_locals(self, world: World, function: Scope, borrowed: set[Symbol]) -> World:
        store = world.store
        if not store.cells:
            return world
        if function not in store.next:
            store.next[function] = store.replaced_by(
                {
                    cell: value
                    for cell, value in store.cells.items()
                    if not isinstance(cell, Symbol)
                    or cell.scope is not function
                    or cell in borrowed
                }
            )
        return world.storing(store.next[function])

    def lose(self, unit: object) -> None:
        """It was changed in a way that cannot be followed, so nothing read from it so far holds."""
        if unit not in self.forgotten:
            self.forgotten.add(unit)
            self.must_rerun = True

    def thin_out(self, stores: list[Store], worth: Mapping[object, int]) -> None:
        """Forget the cells that make `stores` so many, those of some `worth` last."""
        while len(stores) > self.crowd // 3:
            # A cell that only mirrors others is worth keeping: forgetting it would gain nothing.
            remaining = _distinct_without_each(stores)
            useful = [unit for unit in remaining if remaining[unit] < len(stores)] or remaining
            worst = min(useful, key=lambda unit: (worth.get(unit, 0), remaining[unit]))
            if worst in worth and len(stores) <= self.crowd:
                return
            if worth.get(worst, 0) < 2 and _differs_in_reasons(stores, worst):
                self.unexplained.add(worst)
            else:
                self.forgotten.add(worst)
                self.crowded.add(worst)
            stores = list(dict.fromkeys(map(self.without_forgotten, stores)))

    def without_forgotten(self, store: Store) -> Store:
        gone = [cell for cell in store.cells if unit_of(cell) in self.forgotten]
        for cell in gone:
            self.add_to_pool(cell, bare(store.cells[cell]))
            store = store.changed(cell, None)
        for cell, stored in store.cells.items() if self.unexplained else ():
            if isinstance(stored, Stamped) and unit_of(cell) in self.unexplained:
                store = store.changed(cell, stored.value)
        return store

    @property
    def losses(self) -> int:
        """How much has been given up for want of room."""
        return len(self.crowded) + len(self.unexplained)


def _differs_in_reasons(stores: list[Store], unit: object) -> bool:
    held = {item for store in stores for item in store.cells.items() if unit_of(item[0]) is unit}
    return len({(cell, bare(stored)) for cell, stored in held}) < len(held)


def _distinct_without_each(stores: list[Store]) -> dict[object, int]:
    """For each unit that differs between `stores`, how many would be left without it."""
    digests: list[dict[object, int]] = []
    bits: dict[object, int] = {}  # not hashes: their sums collide, and differently in each run
    for store in stores:
        digest: dict[object, int] = {}
        digests.append(digest)
        for item in store.cells.items():
            unit, bit = unit_of(item[0]), 1 << bits.setdefault(item, len(bits))
            digest[unit] = digest.get(unit, 0) + bit
    totals = [sum(digest.values()) for digest in digests]
    units = dict.fromkeys(unit for digest in digests for unit in digest)
    return {
        unit: len({total - d.get(unit, 0) for total, d in zip(totals, digests, strict=True)})
        for unit in units
        if len({digest.get(unit) for digest in digests}) > 1
    }
