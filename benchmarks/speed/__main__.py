"""Prints the tables of docs/speed.md. Run it on an idle machine."""

import argparse
from functools import partial
from pathlib import Path

from benchmarks.rig import local_servers
from benchmarks.speed.commands import time_commands, time_inputs
from benchmarks.speed.profile import profile
from benchmarks.speed.saturation import saturate
from benchmarks.speed.scaling import scale_out
from benchmarks.speed.throughput import against_the_peer, steady_loads, variations


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds the corpora")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--articles", type=int, default=100_000, help="for the commands")
    parser.add_argument("--only", nargs="+", metavar="TABLE")
    arguments = parser.parse_args()
    tables = {
        "worker": partial(against_the_peer, repeats=arguments.repeats),
        "variations": partial(variations, repeats=arguments.repeats),
        "loads": steady_loads,
        "profile": profile,
        "scaling": scale_out,
        "redis": saturate,
        "commands": partial(time_commands, count=arguments.articles),
        "inputs": time_inputs,
    }
    if set(arguments.only or ()) - tables.keys():
        parser.error(f"the tables are: {', '.join(tables)}")
    with local_servers() as servers:
        for name in arguments.only or tables:
            rows = tables[name](servers, arguments.data)
            print("\n|", " | ".join(header := next(rows)), "|\n|", "--- | " * len(header))
            for row in rows:
                print("|", " | ".join(row), "|", flush=True)


if __name__ == "__main__":
    main()
