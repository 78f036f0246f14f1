"""1, 2, 4 and 8 workers on one topic, each held to the same small share of a core."""

import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random

import psutil

from benchmarks.corpora import mixed_news
from benchmarks.rig import Rig, Servers, as_message, cpu_seconds, trained_on_sogou
from newstag.datatypes.article import Article
from newstag.datatypes.batching import in_batches
from newstag.pipeline import Pipeline
from newstag.settings import Settings
from newstag.store import open_store
from newstag.store.memory.store import MemoryStore
from tests.store.changes import contents

_SHARE = 0.125  # so that eight leave a core to Kafka, Redis and this program
_ARTICLES_EACH = 2000  # so that eight need no article twice
_TICK_SECONDS = 0.02


def scale_out(servers: Servers, data: Path) -> Iterator[tuple[str, ...]]:
    costs = "Worker CPU an article", "Redis CPU an article"
    yield "Workers", "Articles/s", "Of that many times one", *costs, "Counts"
    counts = trained_on_sogou(data)
    calm = Pipeline(Settings(), MemoryStore(counts))
    everything = _dealt_evenly(mixed_news(data)[: 8 * _ARTICLES_EACH])
    alone, counted = 0.0, 0
    for workers in (1, 2, 4, 8):
        articles = everything[: workers * _ARTICLES_EACH]
        for batch in in_batches(articles[counted:], lambda article: article.size):
            calm.train(batch)
        with Rig(servers, counts, partitions="8") as rig:
            rate, *costs_us = _held_back(rig, workers, articles)
            with open_store(rig.settings, default="redis") as store:
                exact = contents(store.snapshot()) == contents(calm.store.snapshot())
        alone, counted = alone or rate, len(articles)
        figures = f"{rate:,.0f}", f"{rate / (workers * alone):.0%}"
        yield (
            str(workers),
            *figures,
            *(f"{us:.0f} µs" for us in costs_us),
            "exact" if exact else "**wrong**",
        )


def _dealt_evenly(articles: Sequence[Article]) -> list[Article]:
    """So that each partition has the same mix of short and long ones, however many are taken."""
    by_size = sorted(articles, key=lambda article: article.size)
    hands = [by_size[start : start + 8] for start in range(0, len(by_size), 8)]
    shares = [hands[share::8] for share in range(8)]
    for share in shares:
        Random(0).shuffle(share)
    return [article for share in shares for hand in share for article in hand]


def _held_back(rig: Rig, workers: int, articles: Sequence[Article]) -> tuple[float, ...]:
    processes = rig.start_workers(workers)
    for process in processes:
        process.suspend()
    rig.produce(map(as_message, articles))
    before = {process: cpu_seconds(process) for process in (rig.redis, *processes)}
    start = time.perf_counter()
    with ThreadPoolExecutor(1) as waiter:
        done = waiter.submit(rig.wait_for, len(articles))
        while not done.done():
            allowed = (time.perf_counter() - start) * _SHARE
            for process in processes:
                over = cpu_seconds(process) - before[process] > allowed
                (psutil.Process.suspend if over else psutil.Process.resume)(process)
            time.sleep(_TICK_SECONDS)
        seconds = time.perf_counter() - start
        for process in processes:
            process.resume()
        done.result()
    redis_us, *worker_us = (
        (cpu_seconds(process) - before[process]) * 1e6 / len(articles) for process in before
    )
    return len(articles) / seconds, sum(worker_us), redis_us
