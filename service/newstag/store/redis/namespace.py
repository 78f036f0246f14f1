"""The keys of one namespace, and the scripts that work on them."""

import json
from collections.abc import Sequence
from functools import cache
from hashlib import sha1
from importlib.resources import files
from typing import Any

import msgspec
from redis.exceptions import NoScriptError, ResponseError

from newstag.datatypes.tables import DISPOSABLE, EXPIRING, Table
from newstag.errors import ConflictError, CountsBehindError, NewstagError
from newstag.store.redis.connection import Connection
from newstag.store.refusals import not_empty, unknown_format
from newstag.store.snapshot import FORMAT

_COUNTS = ("terms", "seen", "expiry", "sums", "classes", "histogram")
TABLES = tuple(table for table in Table if table not in EXPIRING)
_LATER = ("reposts", "claimed", *TABLES)
HASHES = (*_COUNTS, *_LATER)
# Format 1 knows the first ten by their places. Only that format has a `sample`.
KEYS = ("meta", *_COUNTS, "sample", "changes", "undo", *_LATER)
_GUARDED = (*_COUNTS, "sample", *(name for name in _LATER if name not in DISPOSABLE))

_READ, _FREE, _GROW = "#!lua flags=no-writes", "#!lua flags=allow-oom", "#!lua"
# A script's first line decides whether a full or read-only Redis runs it.
_SCRIPTS = {
    "apply": (_GROW, "blobs", "classes", "progress_check"),
    "claim": (_GROW, "progress_check"),
    "class_sums": (_READ,),
    "drop": (_FREE, "classes"),
    "export": (_FREE,),
    "inspect": (_READ,),
    "look_up": (_READ,),
    "losses": (_FREE,),
    "merge_class": (_FREE, "blobs", "classes"),
    "prepare": (_FREE,),
    "progress": (_READ,),
    "survey": (_FREE,),
    "swap": (_FREE,),
    "totals": (_READ,),
    "upgrade": (_FREE, "blobs"),
}


class OutdatedError(Exception):
    """Upgrade the namespace, and run the script again."""


class Namespace:
    def __init__(self, connection: Connection, name: str) -> None:
        self.connection = connection
        self.name = name
        self._keys = [self.key(key).encode() for key in KEYS]

    def key(self, name: str) -> str:
        # The braces put all of a namespace's keys in one slot of a cluster.
        return f"newstag:{{{self.name}}}:{name}"

    def run(
        self,
        script: str,
        request: dict[str, Any],
        binary: Sequence[bytes] = (),
        more_keys: Sequence[str] = (),
    ) -> Any:
        source, digest = _load(script)
        keys = [*self._keys, *more_keys]
        packed = msgspec.msgpack.encode(request | {"format": FORMAT})
        arguments: list[Any] = [len(keys), *keys, packed, *binary]
        with self.connection.client() as client:
            try:
                try:
                    return client.evalsha(digest, *arguments)
                except NoScriptError:
                    return client.eval(source, *arguments)
            except ResponseError as error:
                if not str(error).startswith("NEWSTAG "):
                    raise
                raise self._refusal(str(error).partition(" script: ")[0]) from None

    def _refusal(self, reply: str) -> Exception:
        _, code, detail = reply.split(" ", 2)
        match code:
            case "conflict":
                return ConflictError()
            case "behind":
                stored = {name: int(offset) for name, offset in json.loads(detail).items()}
                return CountsBehindError({n: o if o >= 0 else None for n, o in stored.items()})
            case "format":
                return unknown_format(f"namespace {self.name}", detail)
            case "outdated":
                return OutdatedError()
            case "not_empty":
                return not_empty()
            case "exporting":
                return NewstagError("another export of this namespace is running")
            case "interrupted":
                return interrupted()
        return NewstagError(
            f"keys of namespace {self.name} are missing, so Redis evicts or someone deleted them: "
            "set maxmemory-policy noeviction, then `newstag import --replace` a backup, or delete "
            f"{self.key('*')} to have the workers recount from Kafka"
        )


def interrupted() -> NewstagError:
    return NewstagError("Redis restarted or the namespace was replaced meanwhile: try again")


@cache
def _load(script: str) -> tuple[str, str]:
    first_line, *libraries = _SCRIPTS[script]
    folder = files(__package__) / "scripts"
    parts = [(folder / f"{name}.lua").read_text() for name in ("prelude", *libraries, script)]
    lists = [
        f"local {name} = {{ {', '.join(map(json.dumps, keys))} }}"
        for name, keys in (("NAMES", KEYS), ("GUARDED", _GUARDED))
    ]
    source = "\n".join([first_line, *lists, *parts])
    return source, sha1(source.encode(), usedforsecurity=False).hexdigest()
