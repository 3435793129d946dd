"""The sdist holds only what git tracks: a checkout may also hold stores, exports and bots."""

import subprocess
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

_WITHOUT_GIT = [".ci", "CHANGELOG.md", "cli.py", "docs", "eights", "migrations", "tests"]


class Tracked(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root, names = Path(self.root), _WITHOUT_GIT
        if (root / ".git").exists():
            names = subprocess.check_output(["git", "ls-files"], cwd=root, text=True).splitlines()
        build_data["force_include"] |= {str(root / name): name for name in names}
