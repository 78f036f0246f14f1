"""A million articles with ever-new words through one worker: does memory stay flat?

Fails unless the worker stays under 600 MB, and neither it nor Redis grows in the second half.
"""

import argparse
import json
import random
from collections.abc import Iterator
from itertools import islice
from string import ascii_lowercase

from benchmarks.rig import Rig, as_message, local_servers, trained_on
from newstag.datatypes.article import Article
from newstag.samples import TRAIN
from newstag.store import open_store

_STEPS, _SLICE = 10, 10_000
_WORKER_LIMIT_MB, _GROWTH_ALLOWED = 600, 1.1
# So that each is reached in the first half.
_SMALL_BOUNDS = {"dedup_window": "30s", "repost_window": "30s", "max_example_mb": "32"}


def endless_news(samples: list[Article]) -> Iterator[Article]:
    """Sample articles, each with six new Latin words and a new name. Every tenth has a label."""
    chance = random.Random(0)
    while True:
        sample = chance.choice(samples)
        words = ["".join(chance.choices(ascii_lowercase, k=9)) for _ in range(6)]
        name = "".join(chr(chance.randrange(0x4E00, 0x9FA6)) for _ in range(5))
        content = f"《{name}》，{'，'.join(words)}。\n{sample.content}"
        yield Article(sample.title, content, sample.label if chance.random() < 0.1 else None)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--articles", type=int, default=1_000_000)
    total = parser.parse_args().articles
    records = map(json.loads, TRAIN.read_bytes().splitlines())
    samples = [Article(one["title"], one["content"], one["label"]) for one in records]
    news, sent, worker_mb, redis_mb = map(as_message, endless_news(samples)), 0, [], []
    print("| Articles | Terms | Fingerprints | Worker, MB | Redis, MB |\n" + "| --- " * 5 + "|")
    with (
        local_servers() as servers,
        Rig(servers, trained_on(samples), **_SMALL_BOUNDS) as rig,
        open_store(rig.settings, default="redis", read_only=True) as store,
    ):
        [worker] = rig.start_workers(1)
        for step in range(1, _STEPS + 1):
            sizes = []
            while sent < total * step // _STEPS:
                rig.produce(islice(news, _SLICE))
                rig.wait_for(sent)  # one slice ahead, so that there is always a backlog
                sent += _SLICE
                sizes.append((worker.memory_info().rss, store.memory()["used_memory"]))
            worker_mb.append(max(size for size, _ in sizes) / 1e6)
            redis_mb.append(max(size for _, size in sizes) / 1e6)
            summary = store.summary()
            figures = (sent, summary.terms, summary.fingerprints, worker_mb[-1], redis_mb[-1])
            print("| " + " | ".join(f"{figure:,.0f}" for figure in figures) + " |", flush=True)
        rig.wait_for(sent)
        counted = store.summary().articles - len(samples)
    half = _STEPS // 2
    grew = any(max(mb[half:]) > max(mb[:half]) * _GROWTH_ALLOWED for mb in (worker_mb, redis_mb))
    if counted != sent or grew or max(worker_mb) > _WORKER_LIMIT_MB:
        raise SystemExit(f"failed: {counted:,} of {sent:,} counted; memory grew: {grew}")


if __name__ == "__main__":
    main()
