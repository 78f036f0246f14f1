"""Puts machine code into the wheel, so that even the first start is quick."""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class MachineCode(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._code = TemporaryDirectory()
        if version != "editable":
            for_any_processor = {"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": ""}
            subprocess.run(
                [sys.executable, "-B", "-m", "newstag.precompile"],
                cwd=Path(self.root, "service"),
                env=os.environ | for_any_processor | {"NUMBA_CACHE_DIR": self._code.name},
                check=True,
            )
            build_data["force_include"][self._code.name] = "newstag/_machine_code"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._code.cleanup()
