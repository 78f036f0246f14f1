"""A wrong setting or a missing server is one clear line, from every command."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from newstag.samples import UNSEEN
from tests.stream.support import Site, only_error
from tests.support.server import HOST, free_port

PASSWORD = "hunter2hunter2"
KAFKA_COMMANDS = [("send", UNSEEN), ("tail",), ("resend",)]
PROPERTIES = {
    "enable.auto.commit=true": "newstag sets enable.auto.commit itself",
    "no.such.thing=1": 'No such configuration property: "no.such.thing"',
    "socket.timeout.ms=soon": '"socket.timeout.ms"',
    f"sasl.password:{PASSWORD}": "expected NAME=VALUE",
}


@pytest.fixture
def site(kafka_bootstrap, redis_url):
    return Site(kafka_bootstrap, redis_url)


@pytest.mark.parametrize("command", ["worker", "send", "tail", "resend", "stats"])
def test_a_wrong_setting_is_named(site, command):
    assert "--partitions (NEWSTAG_PARTITIONS)" in only_error(site.call(command, "--partitions", 0))


@pytest.mark.parametrize("command", [*KAFKA_COMMANDS, ("stats",)], ids=lambda words: words[0])
@pytest.mark.parametrize("given", PROPERTIES)
def test_a_reserved_unknown_or_malformed_property_is_named(site, command, given):
    line = only_error(site.call(*command, "--kafka-property", given))
    assert "--kafka-property" in line
    assert PROPERTIES[given] in line
    assert PASSWORD not in line


@pytest.mark.parametrize("given", list(PROPERTIES)[:2])
def test_a_worker_refuses_such_a_property_too(site, given):
    assert PROPERTIES[given] in only_error(site.run("worker", "--kafka-property", given))


def test_a_worker_stops_at_a_word_list_that_it_cannot_load(site, tmp_path):
    (seeds := tmp_path / "seeds.txt").write_text("体育: 足球\n")
    result = site.run("worker", "--seed-words", seeds, "--no-seed-words")
    assert result.returncode == 2
    assert "--seed-words can't be used with" in result.stderr.splitlines()[-1]


def test_unreachable_kafka_is_named(redis_url):
    address = f"{HOST}:{free_port()}"
    site = Site(address, redis_url, kafka_property=f"sasl.password={PASSWORD}")
    with ThreadPoolExecutor() as pool:
        commands = [("stats",), ("worker",), *KAFKA_COMMANDS]
        stats, *results = pool.map(lambda command: site.run(*command), commands)
    for line in map(only_error, results):
        assert f"cannot reach Kafka at {address}" in line
        assert "refused" in line
        assert PASSWORD not in line
    assert stats.returncode == 0
    _, about_kafka = stats.stderr.splitlines()  # after one about the empty namespace
    assert about_kafka.startswith(f"newstag: the lag is unknown: cannot reach Kafka at {address}")


@pytest.mark.parametrize("command", ["worker", "stats", "enrich", "train", "export"])
def test_unreachable_redis_is_named_without_its_password(kafka_bootstrap, command, tmp_path):
    address = f"{HOST}:{free_port()}"
    site = Site(kafka_bootstrap, f"redis://:{PASSWORD}@{address}/0")
    files = {"enrich": [UNSEEN], "train": [UNSEEN], "export": [tmp_path / "copy"]}.get(command, [])
    line = only_error((site.run if command == "worker" else site.call)(command, *files))
    assert "Redis" in line
    assert address in line
    assert PASSWORD not in line


@pytest.mark.parametrize("command", ["tail --no-follow", "resend"])
def test_a_reader_names_a_missing_topic(site, command):
    assert f"there is no topic {site.settings.group}." in only_error(site.call(*command.split()))
