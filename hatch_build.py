"""Puts machine code for this machine into the wheel, so that even the first start is quick."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class MachineCode(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._scratch = TemporaryDirectory()
        if version == "editable":
            return
        copy = Path(self._scratch.name)
        skipped = shutil.ignore_patterns("__pycache__")
        shutil.copytree(Path(self.root, "service/newstag"), copy / "newstag", ignore=skipped)
        subprocess.run(
            [sys.executable, "-m", "newstag.precompile"],
            cwd=copy,
            env=os.environ | {"NUMBA_CACHE_DIR": ""},
            check=True,
        )
        for file in copy.rglob("__pycache__/*.nb[ic]"):
            installed = file.parent.with_name("_machine_code") / file.name
            build_data["force_include"][str(file)] = installed.relative_to(copy).as_posix()

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._scratch.cleanup()
