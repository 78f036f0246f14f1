"""The image and the services of docker-compose.yml, run together without Docker."""

import json
import math
import re
import shutil
import subprocess
from contextlib import ExitStack
from types import SimpleNamespace

import pytest

from newstag.samples import TRAIN, UNSEEN
from newstag.settings import Settings
from tests.deploy.files import DEPLOY, compose_services, pod
from tests.deploy.image import Image
from tests.deploy.stack import ComposeKafka, Prometheus, compose_redis
from tests.support.installation import Installation, Worker
from tests.support.server import HOST, wait_until
from tests.support.tools import run
from tests.web.server import Served

ENRICHED = 'newstag_articles_total{outcome="enriched"} > 0'
PANELS = json.loads((DEPLOY / "grafana/dashboards/newstag.json").read_text())["panels"]
QUERIES = [target["expr"] for panel in PANELS for target in panel["targets"]]


@pytest.fixture(scope="module")
def image(tmp_path_factory):
    root = tmp_path_factory.mktemp("image")
    yield Image(root)
    shutil.rmtree(root)


@pytest.fixture(scope="module")
def stack(image):
    with ExitStack() as running:
        kafka = running.enter_context(ComposeKafka())
        kafka.set_up_topics()
        redis = running.enter_context(compose_redis())
        variables = image.variables | {
            name: kafka.localize(value).replace("redis:6379", redis.address)
            for name, value in compose_services()["traffic-worker"]["environment"].items()
        }
        files = image.files()
        worker = running.enter_context(Worker(image.command(), variables))
        prometheus = running.enter_context(Prometheus(worker.port))

        traffic = compose_services()["traffic"]
        [samples] = traffic["volumes"]
        arguments = [a.replace(samples["target"], samples["source"]) for a in traffic["command"]]
        sender = running.enter_context(subprocess.Popen(image.command(arguments), env=variables))
        running.callback(sender.kill)
        Installation(kafka.bootstrap, redis.url, input_topic="samples.raw").produce([b"not JSON"])
        wait_until(lambda: worker.check() or prometheus.query(ENRICHED), "traffic")
        yield SimpleNamespace(
            kafka=kafka, redis=redis, worker=worker, prometheus=prometheus, files_at_first=files
        )


def test_the_wheel_runs_the_demo_outside_the_checkout(image, tmp_path):
    shown = run(*image.command(["demo"]), cwd=tmp_path, env=image.variables | {"COLUMNS": "300"})
    titles = [json.loads(line)["title"] for line in UNSEEN.read_text().splitlines()]
    assert [title for title in titles if title not in shown] == []


def test_the_image_has_the_registry_extra(image):
    modules = "confluent_kafka.schema_registry.avro, confluent_kafka.schema_registry.json_schema"
    run("python", "-c", f"import {modules}", env=image.variables)


def test_the_image_serves_the_page_and_the_api_as_compose_starts_it(image, stack):
    service = compose_services()["serve"]
    served = Served()
    served.command = lambda: image.command(service["command"])
    served.variables = (
        image.variables
        | service["environment"]
        | {
            "NEWSTAG_REDIS_URL": stack.redis.url,
            "NEWSTAG_HTTP_HOST": HOST,
            "NEWSTAG_HTTP_PORT": str(served.port),
            "NEWSTAG_HTTP_TOKEN": "hunter2",
        }
    )
    with served:
        assert served.get("/page.js")[0] == 200
        assert served.json("/v1/labels", Authorization="Bearer hunter2")["articles"] == 0


def test_the_topics_that_are_set_up_are_the_workers_own(stack):
    defaults = {
        Settings.model_fields[f"{kind}_topic"].default for kind in ("input", "output", "dlq")
    }
    assert defaults <= set(stack.kafka.check_health().split())


def test_the_traffic_leaves_the_real_counts_alone(stack):
    keys = stack.redis.call("keys", "*")
    assert keys
    assert [key for key in keys if "{samples}" not in str(key)] == []


def test_every_dashboard_query_shows_a_number(stack):
    waiting = {q.replace("$job", "newstag").replace("$__rate_interval", "1m") for q in QUERIES}

    def all_answered():
        waiting.difference_update(
            [query for query in waiting if any(map(math.isfinite, stack.prometheus.query(query)))]
        )
        return not waiting

    try:
        wait_until(all_answered, "the dashboard", timeout=45)
    except TimeoutError:
        pytest.fail(f"no data for {waiting}")


def test_every_metric_in_an_alert_is_scraped_and_no_alert_fires(stack):
    names = set(re.findall(r"newstag_\w+", (DEPLOY / "prometheus/alerts.yml").read_text()))
    wait_until(lambda: all(map(stack.prometheus.query, names)), f"each of {names}", timeout=45)
    assert stack.prometheus.query('ALERTS{alertstate="firing"}') == []


def test_the_health_check_and_the_probes_follow_the_worker(image, stack):
    def check(**changed):
        variables = stack.worker.variables | changed
        return subprocess.run(image.health_check(), env=variables, capture_output=True).returncode

    assert check() == 0
    assert check(NEWSTAG_HTTP_PORT=str(stack.prometheus.port)) == 1
    probes = [v for name, v in pod("base")["containers"][0].items() if name.endswith("Probe")]
    assert [stack.worker.get(probe["httpGet"]["path"])[0] for probe in probes] == [200] * 3


def test_a_worker_writes_nothing_to_the_image_or_its_working_folder(image, stack):
    assert image.files() == stack.files_at_first
    assert [path.name for path in stack.worker.folder.iterdir()] == ["server.log"]


def test_the_image_compiles_nothing_when_it_runs(image, tmp_path):
    variables = image.variables | {"NUMBA_CACHE_DIR": str(tmp_path)}
    run(*image.command(["demo"]), env=variables)
    run(*image.command(["evaluate", str(TRAIN)]), env=variables)
    assert list(image.root.rglob("_machine_code/*.code"))
    assert list(tmp_path.rglob("*.code")) == []
