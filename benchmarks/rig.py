"""A real worker on real servers of its own, with default settings, and the means to measure it."""

import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from functools import cache
from pathlib import Path
from typing import NamedTuple

import msgspec
import psutil
from confluent_kafka import Consumer, Producer, TopicPartition

from benchmarks.corpora import read_articles
from newstag.datatypes.article import Article
from newstag.pipeline import Pipeline
from newstag.settings import Settings
from newstag.store import open_store
from newstag.store.snapshot import Snapshot
from newstag.stream.kafka.admin import Admin
from tests.support.installation import Installation, Worker
from tests.support.kafka_server import KafkaServer
from tests.support.redis_server import RedisServer
from tests.support.server import wait_until


class Servers(NamedTuple):
    kafka: KafkaServer
    redis: RedisServer


@contextmanager
def local_servers() -> Iterator[Servers]:
    with KafkaServer(jvm_options=("-Xms1g", "-Xmx1g")) as kafka, RedisServer() as redis:
        yield Servers(kafka, redis)


def as_message(article: Article) -> bytes:
    fields = article._asdict()
    fields["gold_keywords"] = fields.pop("keywords")
    return msgspec.json.encode({name: value for name, value in fields.items() if value})


def trained_on(articles: Sequence[Article]) -> Snapshot:
    pipeline = Pipeline(Settings())
    pipeline.train(articles)
    pipeline.refit()
    return pipeline.store.snapshot()


@cache
def trained_on_sogou(data: Path) -> Snapshot:
    """The counts that most tables start from: those of the smaller of the two Sogou sets."""
    return trained_on(read_articles(data, "sogou-test"))


def cpu_seconds(process: psutil.Process) -> float:
    return sum(process.cpu_times()[:2])


class Rig(ExitStack):
    """Fresh topics, and a Redis that holds `counts` and nothing else."""

    def __init__(self, servers: Servers, counts: Snapshot, **settings: str) -> None:
        super().__init__()
        kafka, redis = servers
        self._installation = Installation(
            kafka.bootstrap, redis.url, **{"partitions": "6"} | settings
        )
        self.settings = given = self._installation.settings
        self.redis = psutil.Process(redis.process.pid)
        self.workers: list[Worker] = []
        self._config = self._installation.client_config
        self._group = self.enter_context(closing(self.consumer(given.group)))
        self._partitions = [TopicPartition(given.input_topic, n) for n in range(given.partitions)]
        redis.call("FLUSHALL")
        with open_store(given, default="redis") as store:
            store.restore(counts, replace=False)
        Admin(given).ensure_topics(given.input_topic, given.output_topic, given.dlq_topic)

    def start_workers(self, count: int) -> list[psutil.Process]:
        """Returns once they have shared the partitions out."""
        self.workers += [self.enter_context(self._installation.worker()) for _ in range(count)]
        share = len(self._partitions) // count

        def owned(worker: Worker) -> int:
            return worker.get("/metrics")[1].count("newstag_consumer_lag{")

        wait_until(lambda: all(owned(worker) == share for worker in self.workers), "the group")
        return [psutil.Process(worker.process.pid) for worker in self.workers]

    def new_worker(self) -> Worker:
        worker = self._installation.worker()
        self.push(worker)
        return worker

    def producer(self) -> Producer:
        return Producer(
            self._config
            | {"compression.type": "lz4", "message.max.bytes": 5_000_000, "batch.size": 500_000}
        )

    def consumer(self, group: str) -> Consumer:
        return Consumer(self._config | {"group.id": group, "enable.auto.commit": False})

    def produce(self, messages: Iterable[bytes]) -> None:
        producer = self.producer()
        for number, message in enumerate(messages):
            producer.produce(
                self.settings.input_topic, message, str(number), number % len(self._partitions)
            )
        if producer.flush(60):
            raise SystemExit("Kafka did not take the articles")

    def committed(self) -> int:
        return sum(max(at.offset, 0) for at in self._group.committed(self._partitions, 30))

    def wait_for(self, messages: int) -> None:
        """Until that many are committed, and with them their output."""
        deadline = time.monotonic() + 300
        while self.committed() < messages:
            if time.monotonic() > deadline:
                raise SystemExit(f"the workers did not finish:\n{self.workers[0].log[-2000:]}")
            time.sleep(0.025)

    def output(self, count: int) -> list[dict]:
        messages = self._installation.read(self.settings.output_topic, count)
        return [msgspec.json.decode(message.value()) for message in messages]
