"""Adds machine code for each processor level to a wheel. `make wheel` turns this hook on; pip leaves it off."""

import sysconfig
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

from lancehead.native.compiler import LEVELS, compile_to_ship


class MachineCodeHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self.app.display_info("Compiling for each processor level; this takes about a minute")
        for path in compile_to_ship(Path(self.root, "build", "machine-code"), [LEVELS]):
            build_data["force_include"][str(path)] = f"lancehead/data/{path.name}"
        build_data["pure_python"] = False
        build_data["tag"] = "py3-none-" + sysconfig.get_platform().replace("-", "_").replace(".", "_")
