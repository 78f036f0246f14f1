"""Throughput, latency and start-up time of real workers, from topic to topic."""

import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from typing import NamedTuple

import numpy as np
from confluent_kafka import OFFSET_BEGINNING, Consumer, TopicPartition

from benchmarks.rig import Rig, Servers, as_message, cpu_seconds
from newstag.datatypes.article import Article
from newstag.store.snapshot import Snapshot


class Backlog(NamedTuple):
    rate: float  # articles a second
    worker_us: float  # CPU for one article, in all workers
    redis_us: float
    peak_mb: float


def backlog(
    servers: Servers, counts: Snapshot, articles: Sequence[Article], workers: int = 1
) -> Backlog:
    """The workers have just started and are ready, and find all the articles waiting."""
    with Rig(servers, counts) as rig:
        processes = rig.start_workers(workers)
        for process in processes:
            process.suspend()
        rig.produce(map(as_message, articles))
        before = [cpu_seconds(process) for process in (rig.redis, *processes)]
        start = time.perf_counter()
        for process in processes:
            process.resume()
        rig.wait_for(len(articles))
        seconds = time.perf_counter() - start
        after = [cpu_seconds(process) for process in (rig.redis, *processes)]
        redis_us, *worker_us = np.subtract(after, before) * 1e6 / len(articles)
        peak = max(process.memory_info().rss for process in processes)
        output = rig.output(len(articles))
    tagged = sum(bool(r["enrichment"]["keywords"] and r["enrichment"]["category"]) for r in output)
    # Of unrelated articles that are joined in tens, a fifth rightly get no keyword.
    if len(output) != len(articles) or tagged < 0.75 * len(articles):
        raise SystemExit(f"{len(articles)} went in, {len(output)} came out, {tagged} with tags")
    return Backlog(len(articles) / seconds, sum(worker_us), redis_us, peak / 1e6)


class Steady(NamedTuple):
    latencies: list[float]  # seconds from `produce` to a read_committed reader
    worker_us: float
    redis_us: float


def steady(servers: Servers, counts: Snapshot, articles: Sequence[Article], rate: int) -> Steady:
    """For articles that are sent at an even rate."""
    sent: dict[bytes, float] = {}
    with Rig(servers, counts) as rig, ThreadPoolExecutor(1) as sender:
        processes = [*rig.start_workers(1), rig.redis]
        producer = rig.producer()

        def send() -> None:
            start = time.perf_counter()
            for number, message in enumerate(map(as_message, articles)):
                time.sleep(max(start + number / rate - time.perf_counter(), 0))
                sent[key := str(number).encode()] = time.perf_counter()
                producer.produce(rig.settings.input_topic, message, key)
            producer.flush(30)

        with closing(_output_reader(rig)) as reader:
            before = list(map(cpu_seconds, processes))
            sending = sender.submit(send)
            taken = [-sent[_next_key(reader)] + time.perf_counter() for _ in articles]
            spent = np.subtract(list(map(cpu_seconds, processes)), before)
        sending.result()
    return Steady(taken, *(spent * 1e6 / len(articles)))


def first_record(servers: Servers, counts: Snapshot, article: Article) -> float:
    """Seconds from starting the process to reading its first output."""
    with Rig(servers, counts) as rig, closing(_output_reader(rig)) as reader:
        rig.produce([as_message(article)])
        start = time.perf_counter()
        rig.new_worker().start()
        _next_key(reader)
        return time.perf_counter() - start


def _output_reader(rig: Rig) -> Consumer:
    reader = rig.consumer("reader")
    topic, partitions = rig.settings.output_topic, range(rig.settings.partitions)
    reader.assign([TopicPartition(topic, number, OFFSET_BEGINNING) for number in partitions])
    reader.poll(1)  # connects
    return reader


def _next_key(reader: Consumer) -> bytes:
    message = reader.poll(30)
    if message is None or message.error():
        raise SystemExit("no output came")
    return message.key()
