"""Copies a namespace out of Redis and into it, in small steps, while workers run."""

import struct
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any, cast

import numpy as np

from newstag.errors import NewstagError
from newstag.store.classes import SparseSums, histogram_of
from newstag.store.format_1 import upgrade_snapshot
from newstag.store.redis import encoding
from newstag.store.redis.encoding import new_version
from newstag.store.redis.namespace import HASHES, KEYS, TABLES, Namespace, interrupted
from newstag.store.snapshot import (
    ClaimedPage,
    SeenBatch,
    Snapshot,
    empty_snapshot,
    pack_table,
    split_fingerprints,
    split_keys,
    unpack_table,
)

_PAGE, _PAGE_OF_BLOBS = 10_000, 500
_LEASE_SECONDS = 30
_TIME = struct.Struct("<d")
_Hash = dict[bytes, bytes]


def scan(namespace: Namespace, name: str) -> Iterator[_Hash]:
    cursor = 0
    while True:
        with namespace.connection.client() as client:
            reply = client.hscan(namespace.key(name), cursor, count=_page_size(name))
        cursor, page = cast(tuple[int, _Hash], reply)
        yield page
        if cursor == 0:
            return


def download(namespace: Namespace) -> Snapshot:
    """Scans the live hashes, then puts back the old values that writers have kept meanwhile."""
    lease = {"token": new_version(), "lease": _LEASE_SECONDS}
    if not (begun := namespace.run("export", lease | {"step": "begin", "hashes": HASHES})):
        return empty_snapshot()
    meta, sizes, sample = begun
    tables: dict[str, _Hash] = {name: {} for name in (*HASHES, "undo")}
    try:
        for name, table in tables.items():
            for page in scan(namespace, name):
                table.update(page)
                namespace.run("export", lease | {"step": "renew"})
    finally:
        with suppress(NewstagError):  # the lease lapses by itself
            namespace.run("export", lease | {"step": "end"})
    for field, old in tables.pop("undo").items():
        table = tables[KEYS[field[0] - ord("1")]]
        if old:
            table[field[1:]] = old
        else:
            table.pop(field[1:], None)
    if [len(table) for table in tables.values()] != sizes:
        raise interrupted()
    snapshot = _to_snapshot(meta, tables)
    return snapshot if sample is None else upgrade_snapshot(snapshot, sample)


def upload(namespace: Namespace, snapshot: Snapshot, *, replace: bool) -> None:
    """Fills a second set of keys, and swaps it in."""
    version = new_version()
    tables = _from_snapshot(snapshot)
    tables["meta"]["import"] = version
    staged = [namespace.key(f"staged:{name}") for name in tables]
    try:
        with namespace.connection.client() as client:
            client.unlink(*staged)
            for name, key in zip(tables, staged, strict=True):
                items = iter(tables[name].items())
                while page := dict(islice(items, _page_size(name))):
                    client.hset(key, mapping=page)
        sizes = [(name, len(table)) for name, table in tables.items()]
        request = {"sizes": sizes, "version": version, "replace": replace}
        namespace.run("swap", request, more_keys=staged)
    finally:
        with suppress(NewstagError), namespace.connection.client() as client:
            client.unlink(*staged)


def _page_size(name: str) -> int:
    return _PAGE_OF_BLOBS if name in (*TABLES, "expiry", "claimed", "undo") else _PAGE


def _pages(queue: _Hash) -> Iterator[tuple[float, bytes]]:
    for sequence in sorted(queue, key=int):
        yield _TIME.unpack_from(queue[sequence])[0], queue[sequence][_TIME.size :]


def _to_snapshot(meta: list[bytes], tables: dict[str, _Hash]) -> Snapshot:
    sums = encoding.decode_rows(list(tables["sums"].values()))
    return Snapshot(
        header=encoding.decode_meta(meta),
        terms=[term.decode() for term in tables["terms"]],
        counts=pack_table(encoding.decode_records(b"".join(tables["terms"].values()))),
        labels={one.label: one.articles for one in encoding.decode_classes(tables["classes"])},
        class_terms=[term.decode() for term in tables["sums"]],
        class_sums=pack_table(np.column_stack(sums)),
        seen=[
            SeenBatch(time, keys, [tables["seen"][key] for key in split_fingerprints(keys)])
            for time, keys in _pages(tables["expiry"])
        ],
        claimed=[
            ClaimedPage(time, keys, [tables["reposts"][key] for key in split_keys(keys)])
            for time, keys in _pages(tables["claimed"])
        ],
        tables={table: tables[table] for table in TABLES if tables[table]},
    )


def _from_snapshot(snapshot: Snapshot) -> dict[str, dict[Any, Any]]:
    sums = SparseSums(*unpack_table(snapshot.class_sums).T)
    records = encoding.encode_records(unpack_table(snapshot.counts))
    classes = {}
    histogram: dict[str, int] = {}
    for number, (label, articles) in enumerate(snapshot.labels.items()):
        values = sums.values[sums.classes == number]
        classes[label] = encoding.CLASS.pack(number, articles, values.sum())
        if snapshot.header.histograms:
            histogram |= {f"{number}:{v}": terms for v, terms in histogram_of(values).items()}
    numbers = {
        f"bytes:{table}": sum(map(len, own.values())) for table, own in snapshot.tables.items()
    }
    numbers |= {"expiry_tail": len(snapshot.seen), "claimed_tail": len(snapshot.claimed)}
    return {
        "meta": encoding.encode_header(snapshot.header) | numbers,
        "terms": dict(zip(snapshot.terms, records, strict=True)),
        "seen": {
            fingerprint: history
            for batch in snapshot.seen
            for fingerprint, history in zip(
                split_fingerprints(batch.fingerprints), batch.histories, strict=True
            )
        },
        "expiry": {
            sequence: _TIME.pack(batch.time) + batch.fingerprints
            for sequence, batch in enumerate(snapshot.seen)
        },
        "reposts": {
            key: blob
            for page in snapshot.claimed
            for key, blob in zip(split_keys(page.keys), page.blobs, strict=True)
        },
        "claimed": {
            sequence: _TIME.pack(page.time) + page.keys
            for sequence, page in enumerate(snapshot.claimed)
        },
        "sums": dict(zip(snapshot.class_terms, encoding.encode_rows(sums), strict=True)),
        "classes": classes,
        "histogram": histogram,
        **{table.value: blobs for table, blobs in snapshot.tables.items()},
    }
