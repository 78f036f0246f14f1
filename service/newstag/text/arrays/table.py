"""Hash tables that are asked about a whole array at once."""

from copy import copy
from typing import Generic, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from newstag.compiled import compiled, compiled_step
from newstag.datatypes.matrix import Ints

Hashes = NDArray[np.uint64]
Marks = NDArray[np.uint8]
Value = TypeVar("Value", np.bool_, np.uint8, np.uint32, np.int64, np.float64)

_MIXER, _HALF = np.uint64(0xD6E8FEB86659FD93), np.uint64(32)
_ZERO = np.uint64(0x2545F4914F6CDD1D)  # stands for the key 0, which marks an empty slot
_SLOTS_PER_KEY = 2


class Table(Generic[Value]):
    """From hashes to numbers. Of equal keys, the first counts."""

    def __init__(self, keys: Hashes, values: NDArray[Value], missing: float) -> None:
        self._dtype: np.dtype[Value] = values.dtype
        self._missing = self._packed(np.array([missing], values.dtype))[0]
        self._used = 0
        # A key and its value side by side, so that one trip to memory fetches both.
        self.slots: Hashes = np.zeros((0, 2), dtype=np.uint64)
        # A bit for each key. They fit in the cache, and spare most absent keys that trip.
        self.marks: Marks = np.zeros(0, dtype=np.uint8)
        self.put(keys, values)

    def get(self, hashes: Hashes) -> NDArray[Value]:
        found = _get(self.slots, self.marks, np.ascontiguousarray(hashes), self._missing)
        return found.view(self._dtype) if self._dtype.itemsize == 8 else found.astype(self._dtype)

    def put(self, keys: Hashes, values: NDArray[Value]) -> None:
        """Overwrites earlier values. To remove a key, give it the missing value."""
        if (self._used + len(keys)) * _SLOTS_PER_KEY >= len(self.slots):
            held = self.slots[(self.slots[:, 0] != 0) & (self.slots[:, 1] != self._missing)]
            room = 3 * len(held) // 2 + len(keys)
            self.slots = np.zeros((room * _SLOTS_PER_KEY + 1, 2), dtype=np.uint64)
            self.marks = np.zeros(len(self.slots), dtype=np.uint8)
            self._used = _put(self.slots, self.marks, held[:, 0].copy(), held[:, 1].copy())
        self._used += _put(self.slots, self.marks, np.ascontiguousarray(keys), self._packed(values))

    def copy(self) -> Self:
        twin = copy(self)
        twin.slots, twin.marks = self.slots.copy(), self.marks.copy()
        return twin

    def _packed(self, values: NDArray[Value]) -> Hashes:
        own = np.ascontiguousarray(values, self._dtype)
        return own.view(np.uint64) if own.itemsize == 8 else own.astype(np.uint64)


def hash_set(keys: Hashes) -> Table[np.bool_]:
    return Table(keys, np.ones(len(keys), dtype=np.bool_), missing=False)


def group(hashes: Hashes, rows: Ints | None = None) -> tuple[Ints, Ints]:
    """Number the distinct hashes as they come. Returns each one's number, and each number's first.

    With `rows`, each row's hashes are numbered apart, after those of the rows before it.
    """
    return group_by_row(hashes, np.zeros(len(hashes), dtype=np.int64) if rows is None else rows)


@compiled_step
def home(key: np.uint64, size: int) -> int:
    """Where the search for a key starts, among `size` slots."""
    return np.int64((key * _MIXER >> _HALF) * np.uint64(size) >> _HALF)  # type: ignore[return-value]


@compiled_step
def slot_of(slots: Hashes, key: np.uint64) -> int:
    """The slot that has the key, or the empty one where it belongs."""
    slot = home(key, len(slots))
    while slots[slot, 0] != key and slots[slot, 0] != 0:
        slot = slot + 1 if slot + 1 < len(slots) else 0
    return slot


@compiled_step
def is_marked(marks: Marks, key: np.uint64) -> bool:
    """False for nearly every key that the table lacks."""
    bit = home(key, 8 * len(marks))
    return bool(marks[bit >> 3] >> (bit & 7) & 1)


@compiled
def _get(slots: Hashes, marks: Marks, keys: Hashes, missing: np.uint64) -> Hashes:
    values, marked, count = np.empty(len(keys), np.uint64), np.empty(len(keys), np.int64), 0
    # The first two loops have no branch, so that their trips to memory overlap.
    for at in range(len(keys)):
        values[at], marked[count] = missing, at
        count += is_marked(marks, keys[at] or _ZERO)
    moved = 0
    for number in range(count):
        at = marked[moved] = marked[number]
        slot = home(keys[at] or _ZERO, len(slots))
        values[at] = slots[slot, 1]
        moved += slots[slot, 0] != (keys[at] or _ZERO)
    for at in marked[:moved]:
        slot = slot_of(slots, keys[at] or _ZERO)
        values[at] = slots[slot, 1] if slots[slot, 0] else missing
    return values


@compiled
def _put(slots: Hashes, marks: Marks, keys: Hashes, values: Hashes) -> int:
    """Returns how many slots it has filled."""
    filled = 0
    for at in range(len(keys) - 1, -1, -1):
        key = keys[at] or _ZERO
        slot, bit = slot_of(slots, key), home(key, 8 * len(marks))
        filled += slots[slot, 0] == 0
        slots[slot, 0], slots[slot, 1] = key, values[at]
        marks[bit >> 3] |= 1 << (bit & 7)
    return filled


@compiled
def group_by_row(hashes: Hashes, rows: Ints) -> tuple[Ints, Ints]:
    count = 0
    for row in rows:
        count = max(count, row + 1)
    # Each row has a stretch of slots to itself, which stays in the processor's cache.
    bounds, distinct = np.zeros(count + 1, np.int64), np.zeros(count + 1, np.int64)
    for row in rows:
        bounds[row + 1] += _SLOTS_PER_KEY
    for row in range(count):
        bounds[row + 1] += bounds[row]
    slots = np.zeros(bounds[count], np.int32)  # the place of a hash's first occurrence, plus 1

    numbers = np.empty(len(hashes), np.int64)
    for at in range(len(hashes)):
        row = rows[at]
        slot = bounds[row] + home(hashes[at], bounds[row + 1] - bounds[row])
        while slots[slot] and hashes[slots[slot] - 1] != hashes[at]:
            slot = slot + 1 if slot + 1 < bounds[row + 1] else bounds[row]
        if slots[slot]:
            numbers[at] = numbers[slots[slot] - 1]
        else:
            slots[slot], numbers[at] = at + 1, distinct[row + 1]
            distinct[row + 1] += 1

    for row in range(count):
        distinct[row + 1] += distinct[row]
    firsts = np.empty(distinct[count], np.int64)
    for at in range(len(hashes) - 1, -1, -1):
        numbers[at] += distinct[rows[at]]
        firsts[numbers[at]] = at
    return numbers, firsts
