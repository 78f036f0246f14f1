"""The worker's consumer on a real broker."""

import random
from collections import defaultdict
from contextlib import closing

import pytest

from newstag.errors import NewstagError
from newstag.stream.kafka import subscription as module
from newstag.stream.kafka.admin import Admin
from newstag.stream.telemetry.metrics import Metrics
from tests.stream.support import Site
from tests.support.server import wait_until


def test_partitions_with_a_backlog_take_turns_and_each_message_comes_once(
    kafka_bootstrap, redis_url, monkeypatch
):
    monkeypatch.setattr(module, "_TURN_SECONDS", 0)
    site = Site(kafka_bootstrap, redis_url, partitions="3", batch_size="100")
    site.create(site.raw)
    value = random.Random(0).randbytes(500)
    for partition in range(3):  # in batches that are larger than a fetch and than the queue
        site.put(*[{"value": value, "partition": partition}] * 600, **{"batch.num.messages": 60})
    offsets, fewest_when_one_was_done = defaultdict(list), []
    identify = Admin(site.settings).identify
    with closing(module.Subscription(site.settings, Metrics(), identify)) as subscription:

        def has_all():
            for one in subscription.poll_batch().items:
                offsets[one.partition].append(one.offset)
                if one.offset == 599:
                    fewest_when_one_was_done.append(min(len(offsets[p]) for p in range(3)))
            return len(fewest_when_one_was_done) == 3

        wait_until(has_all, "all messages")
    assert offsets == {partition: [*range(600)] for partition in range(3)}
    assert fewest_when_one_was_done[0] >= 100


def test_a_backlog_ends_in_ever_smaller_batches(kafka_bootstrap, redis_url, monkeypatch):
    monkeypatch.setattr(module, "_FILL_SECONDS", 60)
    site = Site(kafka_bootstrap, redis_url, partitions="1")
    site.create(site.raw)
    site.put(*[{"value": b"{}"}] * 2500)
    sizes, identify = [], Admin(site.settings).identify
    with closing(module.Subscription(site.settings, Metrics(), identify)) as subscription:

        def has_all():
            if (polled := subscription.poll_batch()).items:
                sizes.append((len(polled.items), polled.full))
            return sum(size for size, _ in sizes) == 2500

        wait_until(has_all, "all messages")
    assert sizes == [(1250, True), (750, True), (500, False)]


def test_a_burst_fills_a_batch_from_all_partitions(kafka_bootstrap, redis_url, monkeypatch):
    for name in ("_LINGER_SECONDS", "_LATENCY_SECONDS", "_FETCH_SECONDS"):
        monkeypatch.setattr(module, name, 0)
    monkeypatch.setattr(module, "_FILL_SECONDS", 60)
    site = Site(kafka_bootstrap, redis_url, partitions="2", batch_size="500")
    site.create(site.raw)
    ends, identify = {}, Admin(site.settings).identify
    with closing(module.Subscription(site.settings, Metrics(), identify)) as subscription:
        wait_until(
            lambda: ends.update(subscription.poll_batch().ends) or len(ends) == 2, "the ends"
        )
        subscription.stand_by(0.3)
        value = random.Random(0).randbytes(500)
        site.put(*[{"value": value, "partition": number // 300} for number in range(600)])
        subscription.rewind()
        assert len(wait_until(lambda: subscription.poll_batch().items, "a batch")) == 500


def test_a_batch_that_cannot_be_unpacked_is_named(kafka_bootstrap, redis_url):
    limit = "receive.message.max.bytes=1000000"
    site = Site(kafka_bootstrap, redis_url, partitions="1", kafka_property=limit)
    site.create(site.raw)
    site.put({"value": b"a" * 3_000_000}, **{"compression.type": "zstd"})
    identify = Admin(site.settings).identify
    with (
        closing(module.Subscription(site.settings, Metrics(), identify)) as subscription,
        pytest.raises(NewstagError, match=r"partition 0 .*\b0\b.*receive.message.max.bytes"),
    ):
        wait_until(lambda: subscription.poll_batch().items, "the error", 30)
