"""Counts in Redis. Each call is one script, and so one atomic step."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

from newstag.datatypes.change import Advance, Change
from newstag.datatypes.counts import ClassSums, Summary, TableSize, TermSurvey, TermTotals
from newstag.datatypes.limits import LOSSES_KEPT, Limits
from newstag.datatypes.tables import Blobs, Claim, Keys, Table
from newstag.errors import NewstagError
from newstag.store.classes import sizes_of
from newstag.store.format_1 import plan_upgrade
from newstag.store.protocols import KEYS_PER_CLAIM, Store
from newstag.store.redis import encoding, transfer
from newstag.store.redis.change import encode_blobs, encode_change, encode_claims
from newstag.store.redis.connection import Connection
from newstag.store.redis.encoding import new_version
from newstag.store.redis.namespace import TABLES, Namespace, OutdatedError
from newstag.store.redis.sums_cache import SumsCache
from newstag.store.refusals import check_method, not_empty
from newstag.store.snapshot import Header, Snapshot

_SUMMARY = {
    "fields": [*encoding.HEADER_FIELDS, *(f"bytes:{table}" for table in TABLES)],
    "measured": ["terms", "seen", *TABLES],
}
_DEFAULT_LIMITS = {name: str(getattr(Header(), name)) for name in encoding.LIMITS}
_MERGED_PER_STEP = 5000  # terms
_CACHED_TERMS = 400_000  # about 40 MB


class RedisStore(Store):
    """Any number of processes may share it."""

    def __init__(self, url: str, namespace: str, cached_terms: int = _CACHED_TERMS) -> None:
        self._connection = Connection(url)
        self._namespace = Namespace(self._connection, namespace)
        self._cached_terms = cached_terms

    def close(self) -> None:
        self._connection.close()

    def check_server(self) -> None:
        """Refuse a Redis that could lose our keys, or stop a script halfway."""
        info, denied = self._run("inspect", {})
        if denied:
            raise NewstagError(f"the Redis user may not run {b', '.join(denied).decode()}")
        # The volatile policies evict only keys with a TTL, and ours have none.
        if policy := re.search(rb"maxmemory_policy:(allkeys\S+)", info):
            raise NewstagError(
                f"Redis at {self._connection.address} may evict the counts ({policy[1].decode()}): "
                "set maxmemory-policy noeviction"
            )

    def memory(self) -> dict[str, float]:
        """The numbers of INFO memory; none if the server will not tell."""
        info = self._run("inspect", {})[0].decode()
        return {name: int(number) for name, number in re.findall(r"(\w+):(\d+)\r", info)}

    def summary(self) -> Summary:
        return self.look_up({})[1]

    def look_up(self, keys: Keys) -> tuple[Blobs, Summary]:
        blobs, (meta, classes, (terms, seen, *lengths)) = self._look_up(keys, _SUMMARY)
        fields = dict(zip(_SUMMARY["fields"], meta, strict=True))
        sizes: dict[Table, TableSize] = {
            table: TableSize(length, int(fields[f"bytes:{table}"] or 0))
            for table, length in zip(TABLES, lengths, strict=True)
        }
        labels = sizes_of(encoding.decode_classes(encoding.as_dict(classes)))
        return blobs, encoding.decode_header(fields).summary(terms, seen, labels, sizes)

    def read(self, keys: Keys) -> Blobs:
        return self._look_up(keys, {})[0]

    def scan(self, table: Table) -> Iterator[dict[bytes, bytes]]:
        return transfer.scan(self._namespace, table)

    def prepare(self, method: str, limits: Limits, expire: int) -> None:
        request = {
            "method": method,
            "defaults": _DEFAULT_LIMITS,
            "limits": {name: str(limit) for name, limit in limits.given().items()},
            "expire": expire,
            "expire_claimed": expire * KEYS_PER_CLAIM,
        }
        check_method(self._run("prepare", request).decode(), method)

    def apply(self, change: Change) -> TermTotals:
        articles, records = self._run("apply", *encode_change(change))
        return _totals(articles, b"".join(records))

    def claim(self, claims: Sequence[Claim], progress: dict[str, Advance]) -> list[int]:
        return list(self._run("claim", encode_claims(claims, progress)))

    def merge_class(self, label: str, into: str | None, expected: Blobs) -> None:
        request, binary = encode_blobs({}, expected)
        request |= {"label": label, "into": into, "page": _MERGED_PER_STEP}
        cursor = None
        while cursor != "0":
            step = {"cursor": cursor or "0", "version": new_version()}
            cursor = self._run("merge_class", request | step, binary).decode()

    def totals(self, terms: list[str]) -> TermTotals:
        return _totals(*self._run("totals", {"terms": terms}))

    def class_sums(self, terms: list[str]) -> ClassSums:
        return self._sums.class_sums(terms)

    def cache_class_sums(self) -> None:
        self._sums.fill()

    def scan_terms(self) -> Iterator[TermSurvey]:
        for page in transfer.scan(self._namespace, "terms"):
            yield _survey(b"\n".join(page), b"".join(page.values()))

    def survey(self, count: int) -> TermSurvey:
        return _survey(*self._run("survey", {"count": count}))

    def drop(self, terms: list[str]) -> int:
        return int(self._run("drop", {"terms": terms, "version": new_version()}))

    def progress(self) -> dict[str, int]:
        return encoding.decode_meta(self._run("progress", {})).progress

    def record_loss(self, description: str, from_files: int = 0) -> None:
        request = {"description": description, "from_files": from_files, "kept": LOSSES_KEPT}
        self._run("losses", request)

    def acknowledge_losses(self) -> list[str]:
        return list(self._run("losses", {"kept": LOSSES_KEPT}).decode().splitlines())

    def snapshot(self) -> Snapshot:
        return transfer.download(self._namespace)

    def restore(self, snapshot: Snapshot, *, replace: bool) -> None:
        if not replace and self.summary().articles:
            raise not_empty()
        transfer.upload(self._namespace, snapshot, replace=replace)

    @cached_property
    def _sums(self) -> SumsCache:
        """Not at once, since it loads compiled code that most commands can do without."""
        return SumsCache(self._namespace, self._cached_terms)

    def _look_up(self, keys: Keys, more: dict[str, Any]) -> tuple[Blobs, list[Any]]:
        request = {
            "keys": [(table, encoding.strings(wanted)) for table, wanted in keys.items()],
            **more,
        }
        found, *rest = self._run("look_up", request)
        blobs = {
            table: {key: blob or b"" for key, blob in zip(wanted, own, strict=True)}
            for (table, wanted), own in zip(keys.items(), found, strict=True)
        }
        return blobs, rest

    def _run(self, script: str, request: dict[str, Any], binary: Sequence[bytes] = ()) -> Any:
        while True:
            try:
                return self._namespace.run(script, request, binary)
            except OutdatedError:
                self._upgrade()

    def _upgrade(self) -> None:
        if begun := self._namespace.run("upgrade", {"step": "begin"}):
            meta, sample = begun
            blobs, no_partitions = plan_upgrade(encoding.decode_meta(meta).progress, sample)
            request, binary = encode_blobs(blobs, {})
            request |= {"step": "end", "no_partitions": [f"next:{one}" for one in no_partitions]}
            self._namespace.run("upgrade", request, binary)


def _totals(articles: int, records: bytes) -> TermTotals:
    df, cf, _ = encoding.decode_records(records).T
    return TermTotals(articles, df, cf)


def _survey(terms: bytes, records: bytes) -> TermSurvey:
    listed = terms.decode().split("\n") if records else []
    return TermSurvey(listed, *encoding.decode_records(records).T)
