"""One worker process: checks the servers, puts the parts together, and runs them."""

import logging
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from functools import partial
from threading import Event, Thread

from newstag.errors import OutageError
from newstag.pipeline import Pipeline
from newstag.pipeline.fitting.watcher import FitWatcher
from newstag.settings import Settings
from newstag.store import open_store
from newstag.store.redis.store import RedisStore
from newstag.store.refusals import check_method
from newstag.stream.kafka.admin import Admin
from newstag.stream.kafka.broker_version import check_fencing
from newstag.stream.kafka.publisher import Publisher
from newstag.stream.kafka.subscription import Subscription
from newstag.stream.telemetry.endpoints import serve_endpoints
from newstag.stream.telemetry.health import Health
from newstag.stream.telemetry.metrics import Metrics
from newstag.stream.telemetry.monitor import monitor
from newstag.stream.worker.loop import Worker

_RETRY_SECONDS = 2

_log = logging.getLogger(__name__)


def run_worker(settings: Settings, stop: Event, *, wait_for_servers: bool = False) -> None:
    """A server that is away at the start may be a wrong address, so by default that is an error."""
    metrics = Metrics()
    health = Health(metrics)
    port = serve_endpoints(settings.http_host, settings.http_port, metrics, health)
    while not stop.is_set():
        try:
            _run(settings, metrics, health, port, stop)
        except OutageError as outage:
            if not wait_for_servers:
                raise
            health.failed("loop", outage)
            health.turn()
            stop.wait(_RETRY_SECONDS)
    _log.info("stopped")


def _run(settings: Settings, metrics: Metrics, health: Health, port: int, stop: Event) -> None:
    admin = Admin(settings)
    with open_store(settings, default="redis") as store:
        check_method(store.summary().method, settings.method)
        admin.connect()
        loading = ThreadPoolExecutor(1).submit(Pipeline, settings, store)
        if settings.delivery == "exactly-once":
            check_fencing(settings)
        outputs = (settings.output_topic, settings.dlq_topic)
        admin.ensure_topics(settings.input_topic, *outputs)
        traits = {topic: admin.traits(topic) for topic in (settings.input_topic, *outputs)}
        limits = [limit for topic in outputs if (limit := traits[topic].max_message_bytes)]
        compacted = [topic for topic in traits if traits[topic].compacted]
        publisher = Publisher(settings, min(limits, default=None))
        with closing(Subscription(settings, metrics, admin.identify)) as subscription:
            publisher.connect()
            parts = (settings, store, loading, subscription, publisher, metrics, health, stop)
            worker = Worker(*parts, compacted=compacted)
            watched = (settings, admin, subscription, metrics, health, stop)
            Thread(target=monitor, args=watched, daemon=True).start()
            if not settings.no_fit:
                Thread(target=_keep_fit_fresh, args=(settings, stop), daemon=True).start()
            loading.add_done_callback(partial(_log_start, settings, port))
            worker.run()


def _log_start(settings: Settings, port: int, loading: Future[Pipeline]) -> None:
    if not loading.exception():
        where = {"topic": settings.input_topic, "group": settings.group, "http_port": port}
        _log.info("started", extra=where)


def _keep_fit_fresh(settings: Settings, stop: Event) -> None:
    with closing(RedisStore(settings.redis_address, settings.namespace)) as store:
        FitWatcher(settings, store, stop).run()
