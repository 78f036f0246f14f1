import os
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

import newstag

LOOPS = """
from newstag.compiled import compiled
from steps import scaled

@compiled
def total(count):
    result = 0
    for number in range(count):
        result += scaled(number)
    return result

print(total(4), sum(total._dispatcher.stats.cache_hits.values()))
"""
STEPS = """
from newstag.compiled import compiled_step

FACTOR = {}

@compiled_step
def scaled(number):
    return FACTOR * number
"""


def python(*arguments, **options):
    done = subprocess.run([sys.executable, *arguments], capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout.split()


@pytest.fixture
def program(tmp_path):
    """Runs it, and gives its result and whether it came from kept machine code."""
    (tmp_path / "loops.py").write_text(LOOPS)
    (tmp_path / "steps.py").write_text(STEPS.format(2))
    (package := tmp_path / "newstag").mkdir()
    (package / "__init__.py").touch()
    for name in ("compiled.py", "machine_code.py"):
        shutil.copy(Path(newstag.__file__).with_name(name), package)
    nowhere = {"NUMBA_CACHE_DIR": "", "XDG_CACHE_HOME": os.devnull, "HOME": os.devnull}
    variables = os.environ | nowhere
    return lambda **more: python("-B", "loops.py", cwd=tmp_path, env=variables | more)


def test_machine_code_is_kept_until_a_constant_in_another_file_changes(program, tmp_path):
    assert [program(), program()] == [["12", "0"], ["12", "1"]]
    (tmp_path / "steps.py").write_text(STEPS.format(3))
    assert program() == ["18", "0"]


def test_damaged_machine_code_is_made_again(program, tmp_path):
    program()
    for file in tmp_path.glob("__pycache__/*.code"):
        file.write_bytes(file.read_bytes()[:-100])
    assert [program(), program()] == [["12", "0"], ["12", "1"]]


def test_installed_machine_code_serves_where_nothing_can_be_written(program, tmp_path):
    program(NUMBA_CPU_NAME="generic", NUMBA_CACHE_DIR="newstag/_machine_code")
    (tmp_path / "__pycache__").touch()  # permissions would not stop root
    assert program() == ["12", "1"]
    (tmp_path / "steps.py").write_text(STEPS.format(3))
    assert [program(), program()] == [["18", "0"], ["18", "0"]]


def test_precompiling_reaches_every_loop():
    script = """
        import gc, importlib, pkgutil
        import newstag, newstag.precompile
        from newstag.compiled import _Compiled

        newstag.precompile.precompile()
        for module in pkgutil.walk_packages(newstag.__path__, "newstag."):
            if module.name != "newstag.__main__":
                importlib.import_module(module.name)
        loops = [one for one in gc.get_objects() if type(one) is _Compiled]
        inner = {name for one in loops for name in one._function.__code__.co_names}
        called = [one for one in loops if one.__name__ not in inner]
        print(len(called), *(one.__name__ for one in called if not one._dispatcher.signatures))
    """
    count, *missed = python("-c", textwrap.dedent(script))
    assert int(count) > 10
    assert missed == []
