"""Runs `assay bake`."""

import subprocess
from pathlib import Path


def bake(assay: Path, *arguments: object) -> None:
    subprocess.run([assay, "bake", *map(str, arguments)], check=True)
