import json
import os
import pty
import subprocess
import sys
from contextlib import suppress

import pytest
from typer.testing import CliRunner

from newstag.cli.main import build_app
from newstag.errors import NewstagError
from newstag.pipeline import Pipeline
from newstag.samples import TRAIN
from tests.files.support import FIELDS, JSON_LINES, LINES, table

COMMAND = [sys.executable, "-m", "newstag", "enrich"]
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}


def enrich(*arguments, stdin=JSON_LINES):
    arguments = ["enrich", *map(str, arguments)]
    return CliRunner().invoke(build_app(), arguments, input=stdin, catch_exceptions=False)


def enrichments(result):
    return [json.loads(line)["enrichment"] for line in result.stdout.splitlines()]


def read_and_close(terminal, device):
    os.close(device)
    shown = b""
    with suppress(OSError):  # how Linux says that the other end is closed
        while chunk := os.read(terminal, 4096):
            shown += chunk
    os.close(terminal)
    return shown


def test_each_article_comes_out_with_its_enrichment():
    result = enrich()
    records = [json.loads(line) for line in result.stdout.splitlines()]
    assert all(record.pop("enrichment")["keywords"] for record in records)
    assert (records, result.exit_code, result.stderr) == (FIELDS, 0, "")


def test_files_and_standard_input_share_their_counts(tmp_path):
    (path := tmp_path / "a.csv").write_bytes(table().encode("gbk"))
    duplicates = [each["duplicate"] for each in enrichments(enrich(path, "-"))]
    assert duplicates == [False] * 3 + [True] * 3


def test_bad_lines_are_reported_and_the_rest_is_processed_and_saved(tmp_path):
    state = tmp_path / "counts"
    result = enrich("--state", state, "--labels", "财经,体育", stdin="{oops\n" + JSON_LINES)
    assert (len(enrichments(result)), result.exit_code) == (2, 1)
    assert "stdin:1: not_json" in result.stderr
    assert "stdin:4: label_not_allowed" in result.stderr
    again = enrichments(enrich("--state", state))
    assert [each["duplicate"] for each in again] == [True, True, False]


def test_read_only_tags_but_changes_nothing(tmp_path):
    state = tmp_path / "counts"
    enrich("--state", state, stdin=LINES[0])
    before = state.read_bytes()
    result = enrich("--state", state, "--read-only")
    assert [each["duplicate"] for each in enrichments(result)] == [True, False, False]
    assert state.read_bytes() == before


def test_a_missing_file_stops_the_command_before_any_work(tmp_path):
    with pytest.raises(NewstagError, match=r"no such file: .*missing\.csv"):
        enrich("--state", tmp_path / "counts", "-", tmp_path / "missing.csv")
    assert list(tmp_path.iterdir()) == []


def test_a_pipe_is_answered_line_by_line_and_a_closed_one_ends_the_command_quietly():
    with subprocess.Popen(COMMAND, bufsize=0, **PIPES) as process:
        for line, fields in zip(LINES[:2], FIELDS, strict=False):
            process.stdin.write(line.encode())
            assert json.loads(process.stdout.readline())["title"] == fields["title"]
        process.stdout.close()
        process.stdin.write(LINES[2].encode())
        assert (process.wait(), process.stderr.read()) == (0, b"")


def test_a_terminal_gets_a_progress_bar_and_the_output_stays_clean():
    terminal, device = pty.openpty()
    lines = JSON_LINES + '{"[/bold]": 1}\n'
    environment = os.environ | {"TERM": "xterm", "COLUMNS": "200"}
    done = subprocess.run(
        COMMAND, input=lines.encode(), stdout=subprocess.PIPE, stderr=device, env=environment
    )
    shown = read_and_close(terminal, device)
    assert b"3 articles" in shown
    assert b"'[/bold]'" in shown
    assert len([json.loads(line) for line in done.stdout.splitlines()]) == 3


def test_a_terminal_gets_the_same_json_with_nothing_that_steers_it():
    terminal, device = pty.openpty()
    title = "高铁\x9b2J开通\u202e"
    line = json.dumps({"title": title}, ensure_ascii=False)
    subprocess.run(COMMAND, input=line.encode(), stdout=device, check=True)
    shown = read_and_close(terminal, device).decode()
    assert json.loads(shown)["title"] == title
    assert not {"\x9b", "\u202e"} & set(shown)
    assert title in enrich(stdin=line).stdout


def test_labels_alone_end_in_one_fit_and_no_input_in_none(tmp_path, monkeypatch):
    fits, refit = [], Pipeline.refit
    monkeypatch.setattr(Pipeline, "refit", lambda pipeline: fits.append(refit(pipeline)))
    enrich("--state", tmp_path / "counts", stdin=TRAIN.read_bytes())
    enrich("--state", tmp_path / "counts", stdin=b"")
    assert len(fits) == 1
