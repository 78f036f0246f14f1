"""Changes to a store's blobs, gathered to be written in one step."""

from collections import defaultdict
from itertools import chain

from newstag.datatypes.tables import Blobs, Keys, Table
from newstag.store.protocols import StoreReader


class Draft:
    """Shows its own changes. What it changes after reading it must be unchanged when written."""

    def __init__(self, store: StoreReader, *wanted: Keys) -> None:
        keys = defaultdict[Table, list[bytes]](list)
        for table, own in chain.from_iterable(one.items() for one in wanted):
            keys[table] += own
        self._store = store
        stored, self.summary = store.look_up(keys)
        self.stored: Blobs = defaultdict(dict, stored)  # as they were read
        self.blobs: Blobs = defaultdict(dict)
        self.expected: Blobs = defaultdict(dict)

    def fetch(self, keys: Keys) -> None:
        """Read in one round trip what `get` would read one by one."""
        missing = {
            table: unread
            for table, wanted in keys.items()
            if (unread := [key for key in wanted if key not in self.stored[table]])
        }
        for table, blobs in (self._store.read(missing) if missing else {}).items():
            self.stored[table] |= blobs

    def get(self, table: Table, key: bytes) -> bytes:
        if (blob := self.blobs[table].get(key, self.stored[table].get(key))) is None:
            self.fetch({table: [key]})
            return self.stored[table][key]
        return blob

    def set(self, table: Table, key: bytes, blob: bytes) -> None:
        self.blobs[table][key] = blob
        if table is not Table.EXAMPLES:  # too large to compare, and its index entry stands for it
            self.rely_on(table, key)

    def rely_on(self, table: Table, key: bytes) -> None:
        if (stored := self.stored[table].get(key)) is not None:
            self.expected[table][key] = stored
