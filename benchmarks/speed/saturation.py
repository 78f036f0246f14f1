"""Where one Redis primary saturates: many clients replay all that a pipeline once sent it."""

import socket
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from unittest.mock import patch

import hiredis
import psutil
from redis.connection import AbstractConnection

from benchmarks.corpora import mixed_news
from benchmarks.rig import Servers, cpu_seconds, trained_on_sogou
from newstag.datatypes.article import Article
from newstag.datatypes.change import Delivery, Origin
from newstag.pipeline import Pipeline
from newstag.settings import Settings
from newstag.store.redis.store import RedisStore
from newstag.store.snapshot import Snapshot
from tests.support.server import HOST

_ARTICLES = 3000
_CLIENTS = (1, 2, 8)

Request = tuple[bytes, int]  # commands that were sent at once, and their number


def saturate(servers: Servers, data: Path) -> Iterator[tuple[str, ...]]:
    """Each client has a copy of the namespace, since a recording can be counted only once."""
    yield "Articles in a batch", *(f"{clients} replaying" for clients in _CLIENTS)
    counts = trained_on_sogou(data)
    articles, redis = mixed_news(data)[:_ARTICLES], psutil.Process(servers.redis.process.pid)
    for size in (50, 300, 3000):
        servers.redis.call("FLUSHALL")
        requests = _record(servers.redis.url, counts, articles, size)
        cells = []
        for clients in _CLIENTS:
            servers.redis.call("FLUSHALL")
            copies = [_copy(servers.redis.url, counts, requests, n) for n in range(clients)]
            start, busy = time.perf_counter(), cpu_seconds(redis)
            with ThreadPoolExecutor(clients) as threads:
                list(threads.map(_replay, [servers.redis.port] * clients, copies))
            seconds = time.perf_counter() - start
            busy = (cpu_seconds(redis) - busy) / seconds
            cells.append(f"{clients * len(articles) / seconds:,.0f}/s, {busy:.0%} busy")
        yield f"{size:,}", *cells


def _record(url: str, counts: Snapshot, articles: Sequence[Article], size: int) -> list[Request]:
    requests, send = [], AbstractConnection.send_packed_command

    def recording(connection, command, *arguments, **options):
        (reader := hiredis.Reader()).feed(sent := b"".join(command))
        requests.append((sent, len(list(iter(reader.gets, False)))))
        return send(connection, command, *arguments, **options)

    with closing(RedisStore(url, "copy-0")) as store:
        store.restore(counts, replace=True)
        pipeline = Pipeline(Settings(), store)
        pipeline.enrich([Article("铁路", "")], delivery=Delivery([Origin("warm-up", 0, 0)], {}))
        store.restore(counts, replace=True)  # and Redis has the scripts
        with patch.object(AbstractConnection, "send_packed_command", recording):
            for start in range(0, len(articles), size):
                batch = articles[start : start + size]
                origins = [Origin("p", start + row, 0) for row in range(len(batch))]
                pipeline.enrich(batch, delivery=Delivery(origins, {}))
    return requests


def _copy(url: str, counts: Snapshot, requests: list[Request], number: int) -> list[Request]:
    with closing(RedisStore(url, f"copy-{number}")) as store:
        store.restore(counts, replace=True)
    return [(sent.replace(b"{copy-0}", b"{copy-%d}" % number), count) for sent, count in requests]


def _replay(port: int, requests: list[Request]) -> None:
    reader = hiredis.Reader()
    with socket.create_connection((HOST, port)) as connection:
        for sent, count in requests:
            connection.sendall(sent)
            for _ in range(count):
                while (reply := reader.gets()) is False:
                    reader.feed(connection.recv(2**20))
                if isinstance(reply, hiredis.ReplyError):
                    raise SystemExit(f"Redis refused a replayed command: {reply}")
